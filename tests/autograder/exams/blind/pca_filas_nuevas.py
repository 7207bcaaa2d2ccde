"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(escala, cuantos, resultado):
    def answer(X, X_nuevo, number=None):
        scales = {"desviación típica": X.std(axis=0, ddof=1), "recorrido": np.ptp(X, axis=0)}
        mean, scale = X.mean(axis=0), scales.get(escala, 1)
        variances, V = np.linalg.eigh(np.cov((X / scale).T))
        if cuantos == "k dado":
            k = number
        elif cuantos == "por fracción":
            k = next(k for k in range(1, 99) if variances[-k:].sum() >= number * variances.sum())
        else:
            k = (variances > variances.mean()).sum()
        P = (X_nuevo - mean) / scale
        projected = P @ V[:, -k:] @ V[:, -k:].T
        if resultado == "distancias":
            return np.linalg.norm(P - projected, axis=1)
        return projected * scale + mean

    return answer
