"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(filtro, resultado):
    def weights(X, y, *constants):
        w = np.zeros(X.shape[1])
        squares, V = np.linalg.eigh(X.T @ X)
        for square, v in zip(squares, V.T, strict=True):
            if square < 1e-12 * squares[-1]:
                continue
            if filtro == "corte":
                f = float(square**0.5 > constants[0])
            elif filtro == "ridge":
                f = square / (square + constants[0])
            elif filtro == "parada temprana":
                f = 1 - (1 - constants[0] * square) ** constants[1]
            else:
                f = square**2 / (square**2 + constants[0] ** 4)
            w += f * (X @ v @ y) / square * v
        return w

    if resultado == "predicciones":
        return lambda X, y, X_nuevo, *constants: X_nuevo @ weights(X, y, *constants)
    if resultado == "residuo":
        return lambda X, y, *constants: np.linalg.norm(y - X @ weights(X, y, *constants))
    return weights
