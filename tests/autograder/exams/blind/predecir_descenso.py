"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(tasa, resultado):
    def answer(X, y, w, *numbers):
        smallest, *_, largest = np.linalg.eigvalsh(X.T @ X)
        if tasa == "óptima":
            eta = 2 / (largest + smallest)
        else:
            eta = numbers[0] / (largest if tasa == "por el mayor" else (X**2).sum())
        for _ in range(numbers[-1]):
            w = w + eta * X.T @ (y - X @ w)
        return {
            "pesos": w,
            "error": np.mean((y - X @ w) ** 2),
            "distancia": np.linalg.norm(w - np.linalg.solve(X.T @ X, X.T @ y)),
            "paso": np.linalg.norm(eta * X.T @ (y - X @ w)),
        }[resultado]

    return answer
