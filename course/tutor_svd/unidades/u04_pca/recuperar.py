"""Observations back from their scores."""

from tutor_svd.taller import *

from ._common import model_cases

SECCION = "4.6"
DEVUELVE = ("X",)
PISTAS = (
    "Cada fila de Z es una receta: cuánto hay que avanzar a lo largo de cada componente. ¿Desde "
    "qué punto se empieza?",
    "Deshaz los dos pasos de la proyección en orden inverso. Tienes una matriz n × k y otra k × d, "
    "y quieres una n × d.",
)


def casos(rng: Azar) -> Casos:
    return model_cases(rng, scores=True)


def verificar(result: Resultado, Z: Array, media: Array, componentes: Array) -> None:
    X = como_array(result, "los datos recuperados", (len(Z), len(media)))
    coordinates, scale = (X - media) @ componentes.T, media.max()
    exigir(
        cerca(coordinates, Z, escala=scale),
        "Al proyectar tu resultado no vuelven a salir las puntuaciones Z.",
    )
    exigir(
        cerca(norm(X - media, axis=1), norm(Z, axis=1), escala=scale)
        and cerca(coordinates @ componentes, X - media, escala=scale),
        "Tus filas no son media más una combinación de los componentes.",
    )


VALORES = {"C": lambda componentes: componentes}

ERRORES = (
    Error("Falta sumar la media", id="falta-sumar-la-media").si(
        lambda vale, r, media: vale(r + media),
        consejo="Has recuperado los datos centrados. Falta devolver la nube a su sitio.",
    ),
    Error("Restar la media otra vez", id="restar-la-media-otra-vez").si(
        lambda vale, r, media: vale(r + 2 * media),
        consejo="La media se restó al proyectar. Al restarla de nuevo alejas la nube de su sitio, "
        "en vez de devolverla a él.",
    ),
    Error("La media, antes de tiempo", id="media-antes-de-tiempo").si(
        actua_como(lambda Z, media, C: (Z + media) @ C, lambda Z, media, C: Z + media @ C),
        actua_como(lambda Z, media, C: (Z - media) @ C),
        consejo="La media tiene una entrada por variable, no por componente: no encaja con las "
        "puntuaciones, sino con los puntos de d variables.",
    ),
    V_POR_VT.si(
        imita(lambda Z, media, C: Z @ C.T + media),
        imita(lambda Z, C: Z @ C.T),
        consejo="A la vuelta se combinan las filas de componentes, y tú combinas sus columnas.",
    ),
    OBSERVACIONES_EN_COLUMNAS.si(
        lambda vale, r: vale(r.T), imita(lambda Z, media, C: C.T @ Z.T + media)
    ),
    ASTERISCO.si(
        actua_como(lambda Z, media, C: Z * C + media, lambda Z, media, C: Z * C.T + media)
    ),
    TABLA_A_LA_DERECHA.si(
        actua_como(lambda Z, media, C: C @ Z + media, lambda Z, media, C: C.T @ Z + media)
    ),
    Error("Invertir los componentes", cita=("inv", "solve"), id="invertir-los-componentes").si(
        siempre_lanza("must be square"),
        consejo="Con k < d no hay inversa, ni hace falta: las filas son ortonormales, y basta con "
        "combinarlas según las puntuaciones.",
    ),
    Error("Sumar otra media", id="sumar-otra-media").si(
        actua_como(lambda Z, C: Z @ C + Z.mean(axis=0), lambda Z, C: Z @ C + Z.mean()),
        imita(lambda Z, C: (Z + Z.mean(axis=0)) @ C),
        imita(lambda Z, media, C: Z @ C + media.mean()),
        consejo="Hay que sumar el vector media que recibes, entrada a entrada. La de Z o la del "
        "resultado no dicen dónde estaba la nube.",
    ),
    *CON_VECTORES_SINGULARES,
    *AL_CALCULAR,
)
