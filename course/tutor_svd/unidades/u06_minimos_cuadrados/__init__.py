"""Unidad 06: mínimos cuadrados con la SVD."""

from .accuracy import MINIMOS_CUADRADOS, longley_certificado
from .components import COMPONENTES, PERPENDICULAR
from .inverses import A_MANO, PSEUDOINVERSA, RIDGE
from .pace import PASOS, TASA

__all__ = ["EJERCICIOS", "longley_certificado"]

EJERCICIOS = (
    TASA,
    A_MANO,
    PSEUDOINVERSA,
    PASOS,
    RIDGE,
    MINIMOS_CUADRADOS,
    PERPENDICULAR,
    COMPONENTES,
)
