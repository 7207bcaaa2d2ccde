"""Las comprobaciones de la unidad 09-tus-datos."""
