"""Unidad 01: qué es la SVD y cómo se lee."""
