"""Unidad 05: regresión lineal por descenso de gradiente."""
