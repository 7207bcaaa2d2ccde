"""Unidad 03: truncar la SVD, medir lo que se pierde y elegir cuántas capas conservar."""

from .applications import COMPRIMIR, QUITAR_RUIDO
from .spectrum import ELEGIR_RANGO, ENERGIA, ERROR
from .theorem import A_MANO, APROXIMAR, TESTIGO

EJERCICIOS = (APROXIMAR, ENERGIA, ERROR, ELEGIR_RANGO, A_MANO, COMPRIMIR, QUITAR_RUIDO, TESTIGO)
