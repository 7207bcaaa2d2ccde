"""Outliers that hide each other from the rule of three deviations."""

from tutor_svd.taller import *

SECCION = "9.4"
DEVUELVE = ("x",)
PISTAS = (
    "La desviación típica se calcula con todos los valores, también con los atípicos. ¿Qué le "
    "pasa si hay más de uno?",
    "Prueba con muchos ceros y unos pocos valores enormes, todos iguales. Mira a cuántas "
    "desviaciones quedan cuando son uno, dos o tres, y si cambia algo al hacerlos más grandes.",
)


def verificar(result: Resultado) -> None:
    x = como_array(result, "x", (None,))
    exigir(20 <= len(x) <= 100, f"Tu vector tiene {len(x)} números, y se piden entre 20 y 100.")
    ordinary = np.count_nonzero((x >= 0) & (x <= 10))
    exigir(5 * ordinary >= 4 * len(x), "Menos del 80 % de tus números están entre 0 y 10.")
    exigir(x.max() > 1000, "Ninguno de tus números es mayor que 1000.")
    distance = abs(x - x.mean()).max() / x.std()
    exigir(
        distance <= 3 + 1e-9,
        f"La función sí señala algo: tu valor más lejano está a {distance:.2f} desviaciones.",
    )


ERRORES = (
    Error("Un atípico solo no se esconde", id="un-solo-atipico").si(
        se_ve(lambda x: len(x) >= 20 and x.max() > 1000 and np.count_nonzero(abs(x) > 10) == 1),
        consejo="Hacerlo más grande no sirve, porque la desviación típica crece en la misma "
        "proporción. Lo que cuenta es qué parte de los datos son los atípicos.",
    ),
)
