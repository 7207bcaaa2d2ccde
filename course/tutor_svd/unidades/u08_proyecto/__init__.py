"""Unidad 08: un lector de cifras manuscritas, pieza a pieza."""
