"""The hand method that the SVD, the rank-one and the PCA solutions share."""

import math
from collections.abc import Iterator

import numpy as np

from .document import Formula
from .exact import (
    SUB,
    chain,
    column,
    combination,
    matrix,
    over_root,
    root,
    scaled,
    unit_vector,
    vector,
)
from .factors import Factors
from .problem import step


def gram(factors: Factors) -> np.ndarray:
    return factors.matrix @ factors.matrix.T


def gram_product(factors: Factors, name: str) -> Formula:
    B = factors.matrix
    return Formula(f"{name} = {matrix(B)} {matrix(B.T)} = {matrix(gram(factors))}")


def polynomial(factors: Factors) -> str:
    first, second = factors.eigenvalues
    return combination((1, "λ²"), (-first - second, "λ"), (first * second, ""))


def eigenvalue_step(factors: Factors, name: str) -> Iterator[str]:
    (a, b), (_, d) = gram(factors)
    first, second = factors.eigenvalues
    yield step("Polinomio característico", f"Sus raíces son los autovalores de ${name}$.")
    determinant = f"({a} − λ)²" if a == d else f"({a} − λ)({d} − λ)"
    determinant += f" − {b * b}" if b else ""
    yield Formula(f"det({name} − λI) = {determinant} = {polynomial(factors)}")
    if factors.repeated or not second:
        working = f"(λ − {first})² = 0" if second else f"λ(λ − {first}) = 0"
    else:
        working = f"λ = ({a + d} ± √({(a + d) ** 2} − {4 * first * second}))/2"
        working += f" = ({a + d} ± {first - second})/2"
    yield Formula(f"{working},  λ₁ = {first},  λ₂ = {second}")


def singular_value_step(factors: Factors) -> Iterator[str]:
    yield step("Valores singulares", "Son las raíces de los autovalores, de mayor a menor.")
    yield Formula(
        ",  ".join(
            chain(f"σ{SUB[i]}", f"√{value}", root(value))
            for i, value in enumerate(factors.eigenvalues)
        )
    )


def eigenvector_step(factors: Factors, name: str, letter: str, count: int = 2) -> Iterator[str]:
    title = "Autovectores" if count == 2 else "Primer autovector"
    if factors.repeated:
        yield step(
            title,
            f"El autovalor está repetido y ${name} = {factors.eigenvalues[0]}I$, así que todo "
            "vector no nulo es autovector y sirve cualquier base ortonormal. Elegimos la canónica:",
        )
        yield Formula(
            ",  ".join(f"{letter}{SUB[i]} = {vector(factors.p[i])}" for i in range(count))
        )
        return
    yield step(title, f"Resolvemos $({name} − λI){letter} = 0$ y dividimos entre la norma.")
    for i in range(count):
        value, direction = factors.eigenvalues[i], factors.p[i]
        shifted = gram(factors) - value * np.eye(2, dtype=int)
        a, b = shifted[0] // math.gcd(*shifted[0]) * np.sign(shifted[0, 0])
        yield (
            f"Con $λ{SUB[i]} = {value}$, las dos ecuaciones se reducen a "
            f"${combination((a, 'x'), (b, 'y'))} = 0$, y una solución es ${vector(direction)}$:"
        )
        yield Formula(
            f"{matrix(shifted)} [x; y] = [0; 0],  {letter}{SUB[i]} = {unit_vector(direction)}"
        )


def partner(factors: Factors, i: int, letter: str) -> Formula:
    """u = Av/σ if `letter` is "v", and v = Aᵀu/σ if it is "u"."""
    other, operator = ("u", "A") if letter == "v" else ("v", "Aᵀ")
    value, q, n = factors.eigenvalues[i], factors.q[i], SUB[i]
    known = scaled(factors.p_square, column(factors.p[i]))
    return Formula(
        chain(
            f"{other}{n}",
            f"{operator}{letter}{n}/σ{n}",
            f"{over_root(1, value)} · {matrix(factors.matrix.T)} · {known}".removeprefix("1 · "),
            scaled(value * factors.p_square, column(factors.k[i] * q)),
            scaled(q @ q, column(q)),
        )
    )
