"""Small integer matrices, built from an SVD that is chosen first."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..dice import Dice

# Any change to a table, a bound or the order of the draws changes what every seed gives.
CASES = ["general"] * 10 + ["deficient", "repeated"]
DIRECTIONS = [(1, 1), (1, -1)] * 2 + [(1, 2), (1, -2), (2, 1), (2, -1)] * 2
DIRECTIONS += [(1, 3), (1, -3), (3, 1), (3, -1)]
WIDE_DIRECTIONS = [(a, b) for a in range(1, 5) for b in range(-4, 5) if b and math.gcd(a, b) == 1]


@dataclass(frozen=True)
class Factors:
    """The 2×n matrix B = Σ kᵢ·pᵢqᵢᵀ/‖pᵢ‖², so that Bᵀpᵢ = kᵢqᵢ.

    The rows of `p` and of `q` are orthogonal integer vectors: singular vectors but for length.
    Those of `p` begin with a positive entry.
    """

    p: np.ndarray
    q: np.ndarray
    k: np.ndarray

    @property
    def matrix(self) -> np.ndarray:
        return (self.p.T * self.k) @ self.q[:2] // (self.p[0] @ self.p[0])

    @property
    def eigenvalues(self) -> np.ndarray:
        return self.k**2 * (self.q[:2] ** 2).sum(axis=1) // (self.p[0] @ self.p[0])

    @property
    def short(self) -> np.ndarray:
        """The singular vectors of length 2, in rows."""
        return self.p / np.linalg.norm(self.p[0])

    @property
    def long(self) -> np.ndarray:
        return self.q / np.linalg.norm(self.q, axis=1, keepdims=True)

    @property
    def repeated(self) -> bool:
        return bool(self.eigenvalues[0] == self.eigenvalues[1])

    @property
    def special(self) -> bool:
        return self.repeated or self.rank == 1

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.k))


@cache
def _pool(size: int, centred: bool, wide: bool) -> np.ndarray:
    """Short integer vectors with no common factor; `centred` ones add up to zero."""
    longest = 25 if size == 2 else 20 if centred else 14
    if wide:
        longest = 41
    vectors = np.indices([9] * size).reshape(size, -1).T - 4
    vectors = vectors[(np.gcd.reduce(vectors, axis=1) == 1) & ((vectors**2).sum(axis=1) <= longest)]
    if wide:  # zeros here become zeros in the results
        vectors = vectors[vectors.all(axis=1)]
    return vectors[vectors.sum(axis=1) == 0] if centred else vectors


def _weights(p: np.ndarray, q: np.ndarray, case: str, dice: Dice) -> np.ndarray:
    """Every (k₁, k₂) that gives a small integer matrix of the wanted case."""
    p_square, largest = p[0] @ p[0], dice.bound(9 if q.shape[1] == 2 else 6)
    eigenvalue_bound = dice.bound(10) ** 2
    k = np.indices((40, 1 if case == "deficient" else 30)).reshape(2, -1).T
    first, second = (k**2 * (q**2).sum(axis=1)).T
    order = first == second if case == "repeated" else first > second
    # λ₁ and λ₁λ₂ stay small enough to solve the characteristic polynomial with no calculator.
    product_bound = eigenvalue_bound**2 // 10
    small = (first <= eigenvalue_bound * p_square) & (first * second <= product_bound * p_square**2)
    k = k[order & small & ((second > 0) | (case == "deficient"))]
    scaled = np.einsum("ci,ij,ik->cjk", k, p, q)
    return k[((scaled % p_square == 0) & (abs(scaled) <= largest * p_square)).all(axis=(1, 2))]


def draw_factors(dice: Dice, columns: int, centred: bool = False) -> Factors:
    """Factors of a 2×`columns` matrix; if `centred`, of distinct points whose mean is zero."""
    case = dice.pick(CASES)
    pool = _pool(columns, centred, dice.wide)
    directions = WIDE_DIRECTIONS if dice.wide else DIRECTIONS
    while True:
        a, b = (1, 0) if case == "repeated" else dice.pick(directions)
        p = np.array([(a, b), (b, -a) if b > 0 else (-b, a)])
        first = pool[dice.below(len(pool))]
        others = pool[pool @ first == 0]
        if not len(others):
            continue
        if case == "deficient":  # q₂ is free, so take one that a student would think of
            lengths = (others**2).sum(axis=1)
            others = others[lengths == lengths.min()]
        q = np.array([first, others[dice.below(len(others))]])
        weights = _weights(p, q, case, dice)
        if not len(weights):
            continue
        if columns == 3 and not centred:
            normal = np.cross(q[0], q[1])
            q = np.vstack([q, normal // math.gcd(*normal)])
        factors = Factors(p, q, weights[dice.below(len(weights))])
        B = factors.matrix
        varied = len(set(zip(*B, strict=True))) == columns if centred else B.any(axis=0).all()
        is_short = dice.wide or (q**2).sum(axis=1).max() <= 70
        if varied and np.count_nonzero(B) > B.size / 2 and is_short:
            return factors
