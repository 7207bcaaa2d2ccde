"""The first layer, in the units of the data."""

from tutor_svd.taller import *

SECCION = "1.5"
DEVUELVE = ("nivel", "perfil")
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Parte de σ₁u₁ y v₁. Su producto exterior ya es la primera capa; solo falta repartir la escala "
    "de otra manera.",
    "Si divides un factor por un número y multiplicas el otro por ese mismo número, el producto no "
    "cambia. ¿Qué número deja la media de v₁ en 1? Piensa qué hace con el signo.",
)


def casos(rng: Azar) -> Casos:
    yield Caso("una tabla alta", rng.uniform(15, 30, (3, 2)).round(1))
    yield Caso("una tabla ancha", rng.uniform(15, 30, (2, 4)).round(1))
    yield Caso("una tabla cuadrada de enteros", rng.integers(5, 30, (3, 3)))
    yield Caso("una tabla de rango uno", np.outer(rng.uniform(1, 5, 4), rng.uniform(1, 5, 3)))
    yield Caso("unos años de El Niño", matrices.de_el_nino(rng, 20))


def _is_first_layer(layer: Array, T: Array) -> bool:
    # A rank-one matrix is the first layer if it has norm σ₁ and takes σ₁² away from T.
    top = norm(T, 2)
    return cerca(norm(layer), top, 1e-7) and cerca(np.sum(layer * T), top**2, 1e-7)


def verificar(result: Resultado, T: Array) -> None:
    level = como_array(result[0], "nivel", (len(T),))
    profile = como_array(result[1], "perfil", (T.shape[1],))
    exigir(cerca(profile.mean(), 1, 1e-7), "La media de perfil no es 1.")
    exigir(
        _is_first_layer(np.outer(level, profile), T)
        and cerca(T @ profile, level * (profile @ profile), 1e-7),
        "El producto exterior de nivel y perfil no es la primera capa de T.",
    )


def _is_along(x: Array, *vectors: Array) -> bool:
    return any(x.shape == v.shape and cerca(abs(x @ v), norm(x) * norm(v), 1e-9) for v in vectors)


VALORES = {
    "layer": lambda nivel, perfil: np.outer(nivel, perfil),
    "is_first": lambda T, layer: _is_first_layer(layer, T),
    "are_parallel": lambda nivel, perfil, U, Vt: (
        _is_along(nivel, U[:, 0]) and _is_along(perfil, Vt[0])
    ),
}

ERRORES = por_orden(
    Error("Factores sin reescalar", id="factores-sin-reescalar").si(
        lambda perfil, is_first: is_first and cerca(norm(perfil), 1),
        consejo="La capa es correcta, pero tu perfil mide 1 de longitud, y se pide que su media "
        "sea 1.",
    ),
    SUMA_POR_MEDIA.si(
        lambda perfil, is_first: is_first and cerca(np.sum(perfil), 1),
        consejo="La capa es correcta, pero las entradas de tu perfil suman 1, y es su media la que "
        "debe valer 1.",
    ),
    Error("El signo que elige NumPy", seccion="1.7", id="signo-que-elige-numpy").si(
        lambda perfil, is_first: is_first and cerca(np.mean(perfil), -1),
        lambda T, layer: _is_first_layer(-layer, T),
        consejo="u₁ y v₁ pueden salir con todas sus entradas negativas. El perfil debe tener media "
        "1, y no −1, y la capa solo se conserva si los dos cambian de signo a la vez.",
    ),
    Error("Otro reparto de la escala", id="otro-reparto-de-la-escala").si(
        lambda perfil, is_first: is_first and not cerca(np.mean(perfil), 1, 0.03),
        consejo="La capa es correcta, pero la media de tu perfil no es 1. Un factor puede encoger "
        "y el otro crecer sin que cambie su producto.",
    ),
    Error("Reescalar un solo factor", id="reescalar-un-solo-factor").si(
        lambda nivel, perfil, T: cerca(np.mean(perfil), 1) and cerca(norm(nivel), norm(T, 2)),
        consejo="Tu perfil tiene media 1, pero el nivel no compensa ese cambio de escala, y su "
        "producto ya no es la capa.",
    ),
    SIN_SIGMAS.si(
        lambda nivel, T, layer, s: _is_first_layer(s[0] * layer, T) or cerca(norm(nivel), 1)
    ),
    Error("Medias en lugar de la SVD", id="medias-en-lugar-de-la-svd").si(
        da("nivel", lambda T: T.mean(axis=1)),
        da("perfil", lambda T: T.mean(axis=0) / T.mean()),
        consejo="Las medias por filas y por columnas se parecen a la primera capa, pero no son "
        "ella. Los dos factores salen de u₁ y v₁.",
    ),
    V_POR_VT.si(con_cualquier_svd(lambda perfil, Vt: _is_along(perfil, Vt[:, 0]))),
    FILAS_DE_U.si(con_cualquier_svd(lambda nivel, U: _is_along(nivel, U[0]))),
    DESFASE.como("La segunda capa", seccion="1.3").si(
        lambda perfil, Vt: _is_along(perfil, Vt[1]),
        consejo="Python cuenta desde cero: la primera capa es la de índice 0.",
    ),
    Error("La escala no se compensa", id="escala-no-se-compensa").si(
        lambda layer, are_parallel, s: are_parallel and not cerca(norm(layer), s[0], 0.01),
        consejo="Tus vectores son múltiplos de u₁ y v₁, pero su producto no tiene el tamaño de la "
        "capa. Lo que le quitas de escala a un factor tiene que ganarlo el otro.",
    ),
    EJE_DE_MAS.si(
        lambda nivel, perfil, is_first: max(nivel.ndim, perfil.ndim) == 2 and is_first,
        consejo="Se piden dos vectores de un solo eje. Una rebanada conserva el eje, aunque mida "
        "1.",
    ),
    SIN_ORDENAR,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
