"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(subespacio, resultado):
    def answer(A, x):
        M = A if subespacio in ("columnas", "núcleo izquierdo") else A.T
        p = M @ np.linalg.lstsq(M, x, rcond=1e-6)[0]
        if subespacio.startswith("núcleo"):
            p = x - p
        distance = np.linalg.norm(x - p)
        return {
            "proyección": p,
            "reflejo": 2 * p - x,
            "distancia": distance,
            "ángulo": np.degrees(np.arctan2(distance, np.linalg.norm(p))),
        }[resultado]

    return answer
