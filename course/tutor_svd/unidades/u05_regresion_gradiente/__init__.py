"""Unidad 05: regresión lineal por descenso de gradiente."""

from .descent import DESCENSO, MINILOTES
from .model import ERROR, PESOS_ORIGINALES, SESGO
from .step import A_MANO, GRADIENTE, PASO

EJERCICIOS = (SESGO, ERROR, A_MANO, PASO, GRADIENTE, DESCENSO, MINILOTES, PESOS_ORIGINALES)
