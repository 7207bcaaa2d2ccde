"""Unidad 03: truncar la SVD, medir lo que se pierde y elegir cuántas capas conservar."""
