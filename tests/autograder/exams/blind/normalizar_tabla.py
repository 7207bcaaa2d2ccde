"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(linea, centro, medida):
    def normalised(line):
        line = line - {"media": np.mean, "mediana": np.median, "mínimo": np.min}[centro](line)
        order = {"norma euclídea": 2, "suma absoluta": 1, "máximo absoluto": np.inf}[medida]
        size = np.linalg.norm(line, order)
        return line if size == 0 else line / size

    return lambda A: np.apply_along_axis(normalised, 1 if linea == "fila" else 0, A.astype(float))
