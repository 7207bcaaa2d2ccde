"""An SVD by sight."""

from tutor_svd.taller import *

SECCION = "1.2"
DEVUELVE = ("U", "s", "Vt")
PROHIBIDO = SIN_SVD
ENUNCIADO = {"M": (2, 2)}
PISTAS = (
    "Calcula M·(1, 0) y M·(0, 1). ¿Son perpendiculares los resultados? ¿Cuál es más largo?",
    "v₁ es el vector que más se estira, σ₁ es la longitud de Mv₁, y u₁ es Mv₁ dividido por esa "
    "longitud, con su signo incluido.",
    "Al escribir el resultado, los uᵢ van en las columnas de U y los vᵢ en las filas de Vt.",
)


def verificar(result: Resultado, M: Array) -> None:
    U, Vt = como_array(result[0], "U", (2, 2)), como_array(result[2], "Vt", (2, 2))
    s = como_array(result[1], "s", (2,))
    exigir(
        columnas_ortonormales(U), "Las columnas de U no son ortonormales.", Defecto.ORTONORMALIDAD
    )
    exigir(
        columnas_ortonormales(Vt.T), "Las filas de Vt no son ortonormales.", Defecto.ORTONORMALIDAD
    )
    exigir(s.min() >= 0, "Hay un valor singular negativo.")
    exigir(s[0] >= s[1], "Los valores singulares no van de mayor a menor.", Defecto.ORDEN)
    exigir(cerca(U * s @ Vt, M), "U y V son ortogonales, pero UΣVᵀ no es M.")


def _on_paper(condition: Formula) -> Sintoma:
    return a_la_vez(lambda U, s, Vt: U.shape == Vt.shape == 2 * s.shape == (2, 2), condition)


ERRORES = por_orden(
    ORDEN_DE_FACTORES,
    SIGMA_POR_S.si(lambda s: s.shape == (2, 2)),
    Error("Un signo dentro de Σ", id="signo-dentro-de-sigma").si(
        _on_paper(lambda s: s.min() < 0),
        consejo="Los valores singulares son longitudes. El signo debe ir en el vector uᵢ.",
    ),
    SIGMA_AL_CUADRADO.si(
        _on_paper(lambda s, sigmas: cerca(np.sort(s)[::-1], sigmas**2) and sigmas[0] != 1),
        consejo="Has escrito los cuadrados de las longitudes. σᵢ es lo que mide Mvᵢ.",
    ),
    Error(
        "Otros valores singulares", seccion="1.1", id="otros-valores-singulares-en-svd-a-mano"
    ).si(
        _on_paper(lambda s, sigmas: not cerca(np.sort(s)[::-1], sigmas)),
        consejo="σ₁ y σ₂ son lo máximo y lo mínimo que M estira un vector unitario. Mira cuánto "
        "miden las imágenes de e₁ y e₂.",
    ),
    SIGMA_1_NO_ES_EL_MAYOR.si(_on_paper(lambda s: s[0] < s[1])),
    SIN_NORMALIZAR.si(
        _on_paper(lambda U, Vt: not cerca([*norm(U, axis=0), *norm(Vt, axis=1)], np.ones(4)))
    ),
    SIGNOS.si(_on_paper(lambda U, s, Vt, M: cerca(abs(U * s @ Vt), abs(M)))),
    Error("Cada vᵢ con su σᵢ", id="cada-vi-con-su-sigmai").si(
        _on_paper(lambda s, Vt, M: not cerca(norm(M @ Vt.T, axis=0), s)),
        consejo="La primera fila de Vt debe ser el vector de partida que más se estira, y la "
        "segunda, el que menos. Comprueba cuánto mide M por cada una.",
    ),
    Error("uᵢ no es la imagen de vᵢ", id="ui-no-es-la-imagen-de-vi").si(
        _on_paper(lambda U, s, Vt, M: not cerca(M @ Vt.T, U * s)),
        consejo="s y Vt son correctos. Cada columna de U debe medir 1 y apuntar hacia donde M "
        "lleva a su vᵢ.",
    ),
    Error("Faltan corchetes", seccion="0.2", id="faltan-corchetes").si(
        siempre_lanza("Field elements|as a data type"),
        consejo="np.array recibe una sola lista, con las filas dentro: np.array([[a, b], [c, d]]).",
    ),
)
