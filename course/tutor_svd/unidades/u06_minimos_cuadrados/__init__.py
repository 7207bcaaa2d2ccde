"""Unidad 06: mínimos cuadrados con la SVD."""

from .minimos_cuadrados import longley_certificado as longley_certificado
