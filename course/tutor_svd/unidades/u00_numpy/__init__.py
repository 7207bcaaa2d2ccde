"""Unidad 00: los cuadernos, los arrays y la geometría que usa todo el curso."""

from ._ensayo import TutorDeEnsayo as TutorDeEnsayo
