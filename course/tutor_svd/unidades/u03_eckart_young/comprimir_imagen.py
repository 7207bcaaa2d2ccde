"""Two factors that fit a budget."""

from tutor_svd.taller import *

from ._common import is_best, require_best

SECCION = "3.6"
DEVUELVE = ("L", "R")
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Cada capa añade una columna a L y una fila a R. ¿Cuántos números son? La división entera se "
    "escribe //.",
    "La aproximación es un producto de tres factores recortados, y solo puedes guardar dos. Junta "
    "los valores singulares con uno de los otros.",
)


def casos(rng: Azar) -> Casos:
    def image(m: int, n: int) -> Array:
        return rng.integers(0, 256, (m, n)).astype(float)

    yield Caso("una imagen ancha", image(3, 4), int(rng.integers(8, 11)))
    yield Caso("una imagen alta", image(5, 4), int(rng.integers(20, 23)))
    yield Caso("un presupuesto que da justo para unas capas", image(5, 5), 20)
    yield Caso("un presupuesto al que le falta un número para otra capa", image(4, 6), 29)
    yield Caso("un presupuesto que da justo para una capa", image(4, 3), 7)
    yield Caso("una imagen de tipo uint8", image(6, 8).astype(np.uint8), int(rng.integers(45, 55)))
    yield Caso("un presupuesto mayor de lo necesario", image(4, 2), int(rng.integers(19, 40)))
    yield Caso("un presupuesto mayor de lo necesario", image(2, 4), int(rng.integers(19, 40)))
    yield Caso("una imagen de rango deficiente", image(3, 7)[[0, 0, 1, 1, 2]], 25)
    yield Caso("una imagen de muchos píxeles", image(14, 21), int(rng.integers(140, 280)))


def verificar(result: Resultado, imagen: Array, presupuesto: int) -> None:
    (m, n), p = imagen.shape, min(imagen.shape)
    L = como_array(result[0], "L", (m, None))
    k = L.shape[1]
    R = como_array(result[1], "R", (k, n))
    exigir(
        L.size + R.size <= presupuesto,
        f"Tus factores ocupan {L.size + R.size} números, y el presupuesto es de {presupuesto}.",
    )
    exigir(k <= p, f"Tus factores tienen {k} capas, y esta imagen solo tiene {p}.")
    exigir(
        k == p or (k + 1) * (m + n) > presupuesto,
        f"Usas k = {k}, y en el presupuesto cabe alguna capa más.",
    )
    require_best(L @ R, imagen * 1.0, k, "El producto L @ R")


def _uses_columns_of_vt(R: Array, Vt: Array, k: int) -> bool:
    # With all of Vt, its rows and columns cannot be told apart.
    columns = abs(Vt[:, :k])
    fits = cerca(abs(R), columns) or cerca(abs(R.T) / norm(R, axis=1), columns)
    return fits and R.shape[0] != R.shape[1]


_tight = filtro(lambda p, fit: fit < p)
_STOPS_SHORT = caso_limite(lambda R, k, p, fit: fit >= p > k == len(R))
VALORES = {
    "b": lambda presupuesto: presupuesto,
    "p": lambda m, n: min(m, n),
    "fit": lambda b, m, n: b // (m + n),
    "k": lambda L: L.shape[1],
    "product_values": lambda L, R, k: valores_singulares_de(L @ R)[:k],
}

ERRORES = (
    SIN_SIGMAS.si(
        _tight(lambda k, product_values: cerca(product_values, np.ones(k))),
        consejo="L y R solo guardan direcciones. Los σ tienen que ir multiplicados en uno de los "
        "dos.",
    ),
    Error("Los valores singulares, dos veces", id="valores-singulares-dos-veces").si(
        _tight(lambda k, product_values, s: cerca(product_values, s[:k] ** 2)),
        consejo="En tu L @ R cada capa lleva σ², y en la imagen lleva su σ una sola vez.",
    ),
    VECTORES_AL_REVES.como("R, traspuesta").si(
        _tight(lambda L, R, imagen, k: is_best(L @ R.T, imagen * 1.0, k)),
        consejo="Los vectores son los correctos, pero en R van en las filas: su forma es k × n.",
    ),
    V_POR_VT.si(entre(lambda m, n: m >= n > 2, _uses_columns_of_vt)),
    Error("Pagar aparte los valores singulares", id="pagar-aparte-los-valores-singulares").si(
        _tight(siempre(lambda b, p, k, m, n: k == min(p, b // (m + n + 1)))),
        _tight(siempre(lambda b, p, k, m, n: k == min(p, max(1, b // (m + n + 1))))),
        consejo="Aquí los σ viajan dentro de un factor, así que una capa cuesta m + n, no m + n + "
        "1.",
    ),
    Error("Redondear k hacia arriba", id="redondear-k-hacia-arriba").si(
        _tight(siempre(lambda b, k, m, n: k == round(b / (m + n)))),
        _tight(siempre(lambda b, k, m, n: k == np.ceil(b / (m + n)))),
        _tight(siempre(lambda fit, k: k == fit + 1)),
        consejo="Una capa que no cabe entera no se puede guardar.",
    ),
    MAYOR_O_IGUAL.como("Presupuesto sin agotar").si(
        _tight(siempre(lambda b, p, k, m, n: k == min(p, (b - 1) // (m + n)))),
        consejo="Solo fallas cuando las capas caben justas. El presupuesto se puede gastar entero.",
    ),
    Error("El precio de una capa", id="precio-de-una-capa").si(
        _tight(siempre(lambda b, p, k, m: k == min(p, b // m))),
        _tight(siempre(lambda b, p, k, n: k == min(p, b // n))),
        _tight(siempre(lambda b, p, k: k == min(p, b // p))),
        _tight(siempre(lambda b, p, k, m, n: k == min(p, b // max(m, n)))),
        _tight(siempre(lambda b, k, m, n: k == b // (m * n))),
        consejo="Una capa se guarda como una columna de L y una fila de R: cuesta m + n números.",
    ),
    Error("Más capas de las que hay", id="mas-capas-de-las-que-hay").si(
        salvo(_STOPS_SHORT, solo_falla_donde(lambda p, fit: fit >= p)),
        consejo="Solo fallas cuando sobra presupuesto: k no puede pasar de min(m, n).",
    ),
    Error("Parar en el punto de equilibrio", id="parar-en-el-punto-de-equilibrio").si(
        _STOPS_SHORT,
        consejo="Solo fallas cuando sobra presupuesto. Aquí se piden todas las capas que quepan, "
        "hasta min(m, n), aunque ocupen más que la imagen.",
    ),
    Error("k con decimales", id="k-con-decimales").si(
        siempre_lanza("slice indices must be integers|cannot be interpreted as an integer"),
        consejo="Para recortar, k debe ser un entero. La división / y np.floor dan un float aunque "
        "el resultado sea exacto.",
    ),
    TODOS_LOS_COMPONENTES.como("Siempre todas las capas").si(
        _tight(siempre(lambda p, k: k == p)),
        consejo="Tu k no atiende al presupuesto. ¿Cuántos números cuesta una capa, y cuántas "
        "caben? Revisa también los paréntesis.",
    ),
    S_NO_ES_SIGMA.si(
        lambda r, L, R: isinstance(r, tuple) and 1 in (L.ndim, R.ndim),
        _tight(entre(lambda fit: fit > 1, actua_como(lambda fit, s, Vt: s[:fit] * Vt[:fit]))),
        consejo="s[:k] es un vector. Con @ hace desaparecer un eje, y con * multiplica columnas, "
        "lo que sirve para U pero no para Vt.",
    ),
    OTRO_NUMERO_DE_RESULTADOS.como("No son dos factores").si(
        lambda r, imagen: (isinstance(r, tuple) and len(r) == 3) or np.shape(r) == imagen.shape,
        consejo="Se envían exactamente dos matrices estrechas, sin multiplicarlas entre sí. Los "
        "valores singulares van dentro de una de ellas.",
    ),
    Error("Imagen reescalada", id="imagen-reescalada").si(
        lambda L, R, imagen, k: is_best(L @ R, imagen / 255, k),
        consejo="L @ R aproxima la imagen dividida por 255. Debe aproximarla en sus propias "
        "unidades.",
    ),
    SIN_ORDENAR,
    MINIMO_Y_MAXIMO,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    *AL_CALCULAR,
)
