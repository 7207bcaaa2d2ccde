"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(eleccion, accion):
    def answer(A, *numbers):
        U, s, Vt = np.linalg.svd(A)
        if eleccion == "sobre un umbral":
            chosen = np.flatnonzero(s > numbers[0] * s[0])
        elif eleccion == "sobre la media":
            chosen = np.flatnonzero(s > s.mean())
        else:
            chosen = np.argsort(s)[: numbers[0]]
        part = sum(np.outer(A @ Vt[i], Vt[i]) for i in chosen)
        if accion == "conservarlas":
            return part
        if accion == "borrarlas":
            return A - part
        if accion == "multiplicarlas":
            return A - part + numbers[-1] * part
        return A - part + numbers[-1] * U[:, chosen] @ Vt[chosen]

    return answer
