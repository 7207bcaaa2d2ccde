"""Unidad 07: las primeras capas de una matriz enorme, y dos usos que tienen."""
