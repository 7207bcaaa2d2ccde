"""Textos para la unidad 07.

Las frases las escribió para este curso un modelo de lenguaje, que también las etiquetó por temas.
Repiten vocabulario a propósito, para que con tan pocas se vea lo que suele necesitar miles.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

_BY_TOPIC = {
    "motor": (
        "El mecánico revisa el motor del coche en el taller.",
        "Mi auto tiene una rueda pinchada y voy al taller.",
        "El carro se quedó sin gasolina en la carretera.",
        "Este coche gasta poca gasolina en carretera.",
        "El motor del auto pierde aceite.",
        "La mecánica cambió el freno y una rueda del carro.",
        "El coche no arranca porque el motor está frío.",
        "En el taller revisan el freno del auto.",
        "El carro no arranca y el mecánico cambia la batería.",
        "Un camión perdió una rueda en la carretera.",
        "Sin gasolina, el motor no arranca.",
        "El mecánico del taller ajusta el freno del camión.",
    ),
    "cocina": (
        "Fríe la patata y la cebolla en la sartén.",
        "Esta sopa lleva papa, cebolla y sal.",
        "La tortilla lleva huevo, patata y aceite.",
        "Asa la papa en el horno con ajo y sal.",
        "Calienta aceite en la sartén y añade el ajo.",
        "La receta de la sopa pide ajo y un huevo.",
        "Bate el huevo con sal para la tortilla.",
        "Mi abuela tiene una receta de pollo al horno con patata.",
        "Corta la papa y añade el pollo a la sopa.",
        "Da la vuelta a la tortilla en la sartén.",
        "Dora el pollo con cebolla y ajo.",
        "Según la receta, el pan necesita sal y una hora de horno.",
    ),
    "fútbol": (
        "El portero detuvo un penalti al final del partido.",
        "El arquero no llegó al balón y fue gol.",
        "La delantera marcó un gol para su equipo.",
        "El árbitro pitó penalti y el estadio protestó.",
        "El equipo ganó el partido gracias a su arquero.",
        "El balón entró en la red y el estadio gritó gol.",
        "La delantera engañó al portero en el penalti.",
        "El árbitro anuló un gol al final del partido.",
        "El equipo entrena con balón en el estadio.",
        "El árbitro expulsó al arquero del equipo.",
        "El portero saca el balón de la red.",
        "La delantera marcó en su primer partido.",
    ),
    "informática": (
        "El ordenador no tiene memoria para abrir el archivo.",
        "Instala el programa y reinicia la computadora.",
        "La pantalla del ordenador muestra un error.",
        "La computadora guarda cada archivo en el disco.",
        "El programa da un error de memoria.",
        "Conecta el teclado y la pantalla a la computadora.",
        "Un virus borró el disco del ordenador.",
        "El programa envía el archivo por la red.",
        "Este portátil tiene buena pantalla, buen teclado y poca batería.",
        "El virus llegó en un archivo y bloqueó el programa.",
        "Amplía la memoria y el disco del portátil.",
        "Si el teclado da error, reinicia el portátil.",
    ),
}
_STOP_WORDS = """a al buen buena cada con da de del el en esta este está fue gracias la mi no para
poca por porque se según si sin su tiene un una y"""


class Coleccion(NamedTuple):
    """Las frases, el tema de cada una y las palabras que aparecen, en el orden de las columnas."""

    textos: list[str]
    temas: np.ndarray
    vocabulario: list[str]


def coleccion() -> Coleccion:
    """48 frases sobre cuatro temas. El vocabulario omite palabras como «el», «de» o «con»."""
    texts = [text for group in _BY_TOPIC.values() for text in group]
    topics = np.array([topic for topic, group in _BY_TOPIC.items() for _ in group])
    words = {word for text in texts for word in _words(text)}
    return Coleccion(texts, topics, sorted(words - set(_STOP_WORDS.split())))


def contar(textos: Sequence[str], vocabulario: Sequence[str]) -> np.ndarray:
    """Cuántas veces aparece cada palabra (columna) en cada texto (fila)."""
    return np.array([[words.count(w) for w in vocabulario] for words in map(_words, textos)], float)


def archivo_simulado() -> Any:
    """Los recuentos de 100 000 textos ficticios de diez palabras, entre 20 000, en matriz dispersa.

    Cada texto trata de uno de cuatro temas, y cada tema tiene sus palabras favoritas.
    """
    from scipy.sparse import csr_array

    texts, words, length = 100_000, 20_000, 10
    rng = np.random.default_rng(7)
    topic = rng.choice(4, size=(texts, 1), p=[0.34, 0.27, 0.22, 0.17])
    # Zipf's law, flattened at the top: a few words are common and most are rare.
    frequency = 1 / (np.arange(words) + 30) ** 1.3
    popularity = rng.choice(words, size=(texts, length), p=frequency / frequency.sum())
    columns = ((popularity + topic * (words // 4)) % words).astype(np.int32).ravel()
    rows = np.repeat(np.arange(texts, dtype=np.int32), length)
    return csr_array((np.ones(rows.size), (rows, columns)), shape=(texts, words))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
