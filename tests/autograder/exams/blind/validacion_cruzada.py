"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(reparto, modelo, escala):
    def error(X, y, held_out, number):
        known = X[~held_out]
        P = (X - known.mean(axis=0)) / (1 if escala == "sin escalar" else known.std(axis=0))
        z = y - y[~held_out].mean()
        gram, moments = P[~held_out].T @ P[~held_out], P[~held_out].T @ z[~held_out]
        if modelo == "ridge":
            w = np.linalg.solve(gram + number * np.eye(len(gram)), moments)
        else:
            squares, V = np.linalg.eigh(gram)
            kept = slice(-number, None) if modelo == "componentes" else squares > number**2
            w = V[:, kept] @ (V[:, kept].T @ moments / squares[kept])
        return np.mean((P[held_out] @ w - z[held_out]) ** 2)

    def answer(X, y, pliegues, number):
        rows = np.arange(len(X))
        folds = rows // (len(X) // pliegues) if reparto == "consecutivos" else rows % pliegues
        return [error(X, y, folds == fold, number) for fold in range(pliegues)]

    return answer
