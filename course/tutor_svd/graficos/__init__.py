"""Las figuras del curso: un módulo por unidad, y en `estilo` lo que comparten."""
