"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(decision, medida):
    def answer(y, salidas, extra=None):
        q = salidas.shape[1]
        C = np.zeros((q, q + 1))  # the last column counts abstentions
        for true, row in zip(y, salidas, strict=True):
            row = row - extra if decision == "con ajustes" else row
            second, first = np.argsort(row)[-2:]
            abstains = decision == "con abstención" and row[first] - row[second] < extra
            C[true, q if abstains else first] += 1
        hits, cases, read = np.diag(C), C.sum(axis=1), C.sum(axis=0)[:q]
        wrong = C[:, :q] - np.diag(hits)
        return {
            "sensibilidad": hits / cases,
            "precisión": hits / np.maximum(read, 1),
            "falsas alarmas": (read - hits) / (len(y) - cases),
            "confusión": [row.argmax() if row.any() else -1 for row in wrong],
        }[medida]

    return answer
