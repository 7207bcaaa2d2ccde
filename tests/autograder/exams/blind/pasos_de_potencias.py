"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(matriz, resultado):
    def answer(A, *rest):
        *given, v, t = rest[:-1] if resultado == "proyección" else rest
        if matriz == "centrada":
            M = A - A.mean(axis=0)
        elif matriz == "sin una capa":
            M = A - given[0] * np.outer(given[1], given[2])
        else:
            M = A @ given[0] if matriz == "producto" else np.diag(given[0]) @ A
        v = np.linalg.matrix_power(1.0 * M.T @ M, t) @ v
        v = v / np.linalg.norm(v)
        sigma = np.linalg.norm(M @ v)
        if resultado == "proyección":
            return (rest[-1] @ v) * v
        return sigma if resultado == "sigma" else np.linalg.norm(M.T @ M @ v / sigma - sigma * v)

    return answer
