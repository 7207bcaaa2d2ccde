"""Solved from the statements alone, without seeing the family's code."""

import numpy as np


def solver(dato, resultado):
    def answer(G, *numbers):
        if dato == "dividida":
            gram = G * (numbers[0] - 1)
        elif dato == "desplazada":
            gram = G - numbers[0] * np.eye(len(G))
        else:
            gram = np.linalg.inv(G)
        squares, V = np.linalg.eigh((gram + gram.T) / 2)
        if resultado == "valores singulares":
            return sorted(np.sqrt(squares), reverse=True)
        if resultado == "raíz":
            return V @ np.diag(np.sqrt(squares)) @ V.T
        k = numbers[-1]
        if resultado == "energía":
            return squares[-k:].sum() / np.trace(gram)
        return gram @ V[:, -k:] @ V[:, -k:].T

    return answer
