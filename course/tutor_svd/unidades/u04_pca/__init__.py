"""Unidad 04: el PCA es la SVD de los datos centrados."""
