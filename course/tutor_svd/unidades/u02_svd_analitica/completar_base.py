"""Complete some orthonormal vectors to a basis."""

from tutor_svd.taller import *

from ._common import ACCURACY, only_signs_differ

SECCION = "2.5"
DEVUELVE = ("base",)
PROHIBIDO = SIN_SVD
PISTAS = (
    "La sección 2.5 ofrece dos caminos: Gram–Schmidt con los ejes como candidatos, o la "
    "factorización QR completa.",
    "Con Gram–Schmidt, resta las proyecciones sobre todos los vectores que ya tengas, también los "
    "recién añadidos, y descarta el candidato si queda casi cero.",
    "Con QR, compara sus primeras columnas con las de Q. ¿Cuáles de las suyas te interesan?",
)


def casos(rng: Azar) -> Casos:
    Q = matrices.ortogonal(rng, 3)
    # Householder's QR flips a first column that starts with a positive entry.
    yield Caso("dos vectores de tres coordenadas", Q[:, :2] * np.sign(Q[0, 0]))
    yield Caso("un vector de tres coordenadas", matrices.ortogonal(rng, 3)[:, :1])
    yield Caso("un vector de dos coordenadas", matrices.ortogonal(rng, 2)[:, :1])
    yield Caso("unos vectores de muchas coordenadas", matrices.ortogonal(rng, 7)[:, :3])
    yield Caso("una base que ya está completa", matrices.ortogonal(rng, 3))
    axes = np.diag(rng.choice([-1, 1], 4))
    yield Caso("los primeros ejes, como enteros", axes[:, :2])
    yield Caso("los últimos ejes, como enteros", axes[:, 2:])
    plane = matrices.ortogonal(rng, 2)
    yield Caso("un vector con una coordenada nula", np.pad(plane[:, :1], ((0, 1), (0, 0))))
    yield Caso("dos vectores de un plano de coordenadas", np.pad(plane, ((1, 1), (0, 0))))


def verificar(result: Resultado, Q: Array) -> None:
    kept, new = np.hsplit(como_array(result, "la base", (len(Q), len(Q))), [Q.shape[1]])
    exigir(cerca(kept, Q, ACCURACY), "Las primeras columnas de tu base no son las de Q.")
    exigir(
        np.all(abs(norm(new, axis=0) - 1) <= ACCURACY),
        "Alguna columna nueva no mide 1.",
        Defecto.LONGITUD,
    )
    exigir(
        np.all(abs(Q.T @ new) <= ACCURACY), "Alguna columna nueva no es perpendicular a las de Q."
    )
    exigir(
        columnas_ortonormales(new, ACCURACY), "Las columnas nuevas no son perpendiculares entre sí."
    )


VALORES = {
    "extends": lambda r, Q, n: cerca(r[:, :n], Q, ACCURACY),
    # None unless Q was kept and gave the answer no zeros to trip on.
    "new": lambda r, Q, keeps, n: r[:, n:] if keeps and Q.all() else None,
    "lengths": lambda new: norm(new, axis=0),
    "misread": lambda Q: np.vstack([Q.T, qr(Q, mode="complete")[0]]),
    "keeps": lambda r, extends, m: extends and r.shape == (m, m),
}

ERRORES = por_orden(
    Error("Signos cambiados", id="signos-cambiados").si(
        se_ve(lambda vale, r, Q, n: vale(Q=r[:, :n]) and only_signs_differ(r[:, :n], Q).all()),
        consejo="Tu base es ortonormal, pero algún vector de Q ha cambiado de signo, como suele "
        "hacer QR. Las k primeras columnas deben ser las de Q, tal como llegan.",
    ),
    BASE_EN_FILAS.si(se_ve(lambda vale, r: vale(r.T))),
    Error("Solo las columnas nuevas", id="solo-las-columnas-nuevas").si(
        se_ve(lambda vale, r, Q: vale(np.hstack([Q, r]))),
        consejo="Son las que faltaban, pero se pide la base entera, que empieza por las de Q.",
    ),
    Error("No se añade ninguna columna", id="no-se-anade-ninguna-columna").si(
        lambda r, Q: r.shape == Q.shape and only_signs_differ(r, Q).all(),
        consejo="Hacen falta tantas columnas como filas tiene Q. Si usas np.linalg.qr, su modo "
        "habitual da solo las que recibe.",
    ),
    Error("Columnas de ceros", id="columnas-de-ceros").si(
        se_ve(lambda new: not new.any()),
        consejo="El vector cero es perpendicular a todos, pero no mide 1 ni sirve para una base.",
    ),
    SIN_NORMALIZAR.si(se_ve(lambda vale, r, extends: extends and vale(r / norm(r, axis=0)))),
    Error("Otra parte de la base de QR", cita=("qr",), id="otra-parte-de-la-base-de-qr").si(
        se_ve(lambda new, misread, m, n: cerca(abs(misread @ new).max(axis=0), np.ones(m - n))),
        consejo="En la base que da QR, las k primeras columnas repiten las de Q. Esas no aportan "
        "ninguna dirección nueva.",
    ),
    Error("Faltan proyecciones por restar", id="faltan-proyecciones-por-restar").si(
        se_ve(lambda lengths, m, n: cerca(lengths, np.ones(m - n), ACCURACY)),
        consejo="A cada candidato hay que restarle su proyección sobre todas las columnas "
        "anteriores: las de Q y las que ya hayas añadido.",
    ),
    Error("Un candidato que no aporta nada", id="candidato-que-no-aporta-nada").si(
        a_la_vez(solo_falla_donde(lambda Q: not Q.all()), se_ve(lambda keeps: keeps)),
        consejo="Solo fallas cuando Q está alineada con los ejes. Si un candidato es combinación "
        "de las columnas anteriores, de él queda cero, o casi: ninguna dirección nueva.",
    ),
    Error("Solo vale en tres dimensiones", cita=("cross",), id="solo-vale-en-tres-dimensiones").si(
        solo_falla_si(lambda Q: Q.shape != (3, 2)),
        solo_falla_si(lambda Q: Q.shape != (3, 2) and len(Q) > Q.shape[1]),
        consejo="El producto vectorial solo completa dos vectores de tres coordenadas. Para el "
        "caso general necesitas Gram–Schmidt o QR.",
    ),
    Error("Sobran columnas", id="sobran-columnas").si(
        se_ve(lambda r, extends, m: extends and r.shape[1] > m),
        consejo="La base tiene m columnas. La que da QR ya incluye las k direcciones de Q. Con "
        "Gram–Schmidt, un candidato que no aporta nada deja un resto diminuto, no un cero exacto, "
        "y la proyección (q·a) q solo vale si q mide 1.",
    ),
    Error("Faltan columnas", id="faltan-columnas").si(
        se_ve(lambda r, extends, m: extends and r.shape[1] < m),
        consejo="Hay que añadir m − k columnas, que pueden ser varias. Revisa dónde termina tu "
        "bucle o dónde empieza tu rebanada.",
    ),
    TUPLA_SIN_ABRIR.como("Los dos resultados de QR", seccion="0.7", cita=("qr",)).si(
        se_ve(lambda devuelto, Q: isinstance(devuelto, tuple) and np.shape(devuelto[1]) == Q.shape),
        consejo="np.linalg.qr devuelve dos matrices, y la base es solo la primera.",
    ),
    Error("Q no va al principio", id="q-no-va-al-principio").si(
        se_ve(lambda r, Q, n: columnas_ortonormales(r, ACCURACY) and cerca(r[:, -n:], Q)),
        consejo="Tu base es ortonormal, pero las columnas de Q deben ser las primeras.",
    ),
    MAL_NORMALIZADO,
    UNA_SOLA_NORMA,
    RESTAR_EL_COEFICIENTE,
    *AL_CALCULAR,
)
