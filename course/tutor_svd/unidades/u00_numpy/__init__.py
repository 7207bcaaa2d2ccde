"""Unidad 00: los cuadernos, los arrays y la geometría que usa todo el curso."""

from .basics import DIFERENCIA, FAHRENHEIT, OSCILACION
from .gram_schmidt import QR
from .rehearsal import TutorDeEnsayo
from .tables import BARAJAR, REPARAR
from .vectors import COSENOS, SEPARAR

__all__ = ["EJERCICIOS", "TutorDeEnsayo"]

EJERCICIOS = (FAHRENHEIT, OSCILACION, DIFERENCIA, BARAJAR, SEPARAR, REPARAR, COSENOS, QR)
