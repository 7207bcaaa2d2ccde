"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(criterio, resultado):
    def answer(A, umbral):
        norm, Vt = np.linalg.norm, np.linalg.svd(A)[2]
        for k in range(1, min(A.shape) + 1):
            Ak = A @ Vt[:k].T @ Vt[:k]
            is_enough = {
                "energía": (norm(Ak) / norm(A)) ** 2 >= umbral,
                "Frobenius": norm(A - Ak) / norm(A) <= umbral,
                "espectral": norm(A - Ak, 2) / norm(A, 2) <= umbral,
                "por entrada": np.sqrt(np.mean((A - Ak) ** 2)) <= umbral,
            }
            if is_enough[criterio]:
                break
        if resultado == "matriz":
            return Ak
        return norm(A - Ak, axis=1 if resultado == "error por filas" else 0)

    return answer
