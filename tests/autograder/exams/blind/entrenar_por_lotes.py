"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(reparto, tasa, resultado):
    def answer(X, y, w0, eta, gamma, epocas, lotes):
        rows = np.arange(len(X))
        batches = (
            rows.reshape(lotes, -1) if reparto == "consecutivos" else rows.reshape(-1, lotes).T
        )
        w, history = w0, []
        for e in range(epocas):
            rate = eta * gamma**e if tasa == "geométrica" else eta / (1 + gamma * e)
            for batch in batches:
                w = w + rate * sum((y[i] - X[i] @ w) * X[i] for i in batch)
            history.append(w)
        if resultado == "errores":
            return [np.mean((y - X @ w) ** 2) for w in history]
        return w if resultado == "pesos finales" else sum(history) / epocas

    return answer
