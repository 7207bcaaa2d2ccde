"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(peso, coordenadas, medida):
    def answer(X, consulta, k):
        rows = np.vstack([X, consulta]).astype(float)
        if peso == "logaritmo":
            rows = np.log(1 + rows)
        elif peso == "presencia":
            rows = np.sign(rows)
        else:
            rows = rows * np.log(len(X) / np.count_nonzero(X, axis=0))
        squares, V = np.linalg.eigh(rows[:-1].T @ rows[:-1])
        reduced = rows @ V[:, -k:]
        if coordenadas == "divididas":
            reduced = reduced / np.sqrt(squares[-k:])
        *texts, query = reduced
        if medida == "distancia":
            return [np.linalg.norm(text - query) for text in texts]
        return [text @ query / np.sqrt((text @ text) * (query @ query)) for text in texts]

    return answer
