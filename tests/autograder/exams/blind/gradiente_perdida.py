"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(termino, penalizacion, total):
    def answer(X, y, w, *rest):
        def loss(w):
            r = X @ w - y
            if termino == "cuadrados ponderados":
                terms = rest[0] * r**2
            else:
                terms = np.log(np.cosh(r)) if termino == "log cosh" else np.sqrt(1 + r**2)
            penalised = w[:-1] if penalizacion == "sin el sesgo" else w - rest[-2]
            data = terms.sum() if total == "suma" else terms.mean()
            return data + rest[-1] * penalised @ penalised

        return [(loss(w + h) - loss(w - h)) / 2e-5 for h in 1e-5 * np.eye(len(w))]

    return answer
