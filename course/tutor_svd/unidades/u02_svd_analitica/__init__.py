"""Unidad 02: la SVD a partir de los autovalores de AᵀA."""
