"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(regla, umbral, resultado):
    def answer(Y, c):
        U, s, Vt = np.linalg.svd(Y)
        sizes = {"por el tamaño": sum(np.sqrt(Y.shape)), "por la mediana": np.median(s)}
        t = c * sizes.get(umbral, s.max())
        L = np.zeros(Y.shape)
        for i, sigma in enumerate(s[s > t]):
            shrunk = {"resta": sigma - t, "cociente": sigma - t * t / sigma}
            L += shrunk.get(regla, np.sqrt(sigma**2 - t**2)) * np.outer(U[:, i], Vt[i])
        return L if resultado == "limpia" else Y - L

    return answer
