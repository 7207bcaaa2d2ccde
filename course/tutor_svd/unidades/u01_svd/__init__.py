"""Unidad 01: qué es la SVD y cómo se lee."""

from .geometry import A_MANO, CONTRAEJEMPLO, SEMIEJES
from .layers import CAPA, PERFIL, RECONSTRUIR
from .rank import NUCLEO, RANGO

EJERCICIOS = (CAPA, SEMIEJES, A_MANO, RECONSTRUIR, RANGO, PERFIL, NUCLEO, CONTRAEJEMPLO)
