"""Judging a student's U, s and Vt against the factors that the matrix was built from."""

from collections.abc import Iterator

import numpy as np

from .exact import SUB
from .factors import unit_rows
from .problem import Answer, Part, listed
from .properties import Mistake, basis_faults, diagnosis, is_image, normalised, swapped
from .reading import Shaper, WrongShape, as_matrix, as_vector
from .rounding import Numbers

# The rows of each entry are the vectors; the keys are "u" and "v".
Vectors = dict[str, Numbers]
PLACES = {"u": "las columnas de $U$", "v": "las filas de $Vᵀ$"}


def _vectors(size: int, rank: int, in_columns: bool) -> Shaper:
    """Full, thin or compact factors, as one vector a row."""
    counts = range(size, rank - 1, -1)
    shapes = [(size, count) if in_columns else (count, size) for count in counts]
    sizes = " o de ".join(f"{r}×{c}" for r, c in shapes if min(r, c) > 1)
    place = "columna" if in_columns else "fila"
    shaper = as_matrix(*shapes, wanted=f"una matriz de {sizes}, con un vector en cada {place},")
    return (lambda given: shaper(given).T) if in_columns else shaper


def parts(rows: int, columns: int, rank: int) -> list[Part]:
    def singular_values(given: Numbers) -> Numbers:
        if given.shape in ((2, 2), (rows, columns)):
            if not given[~np.eye(*given.shape, dtype=bool)].equals(0):
                raise WrongShape(given, "una lista de 2 números o una matriz diagonal", most=2)
            return given[[0, 1], [0, 1]]
        if given.shape == (3,) and max(rows, columns) == 3 and given[2].equals(0):
            return given[:2]  # the third eigenvalue of the larger Gram matrix
        values = as_vector(2, rank)(given)
        return values if len(values) == 2 else Numbers.stack([values[0], Numbers.scalar(0, True)])

    return [
        Part("U", _vectors(rows, rank, in_columns=True)),
        Part("s", singular_values, ("σ", "sigma", "sigmas", "d", "valores_singulares")),
        Part(
            "Vt",
            _vectors(columns, rank, in_columns=False),
            ("vh", "v_t"),
            other_forms={"v": _vectors(columns, rank, in_columns=True)},
        ),
    ]


class Judge:
    def __init__(self, left: np.ndarray, eigenvalues: np.ndarray, right: np.ndarray) -> None:
        self.known = {"u": unit_rows(left), "v": unit_rows(right)}
        self.eigenvalues = eigenvalues
        self.rank = np.count_nonzero(eigenvalues)
        # A with each positive σ set to one: it takes v to u, in any valid basis.
        self.pairing = self.known["u"][: self.rank].T @ self.known["v"][: self.rank]

    def faults(self, answer: Answer) -> Iterator[str]:
        vectors = {name[0].lower(): answer[name] for name in ("U", "Vt") if name in answer}
        s, sigma = answer.get("s"), np.sqrt(self.eigenvalues)
        if s is not None and not s.equals(sigma):
            yield self._value_fault(s, sigma)
            other_order = {letter: swapped(rows) for letter, rows in vectors.items()}
            if s.values[0] < s.values[1] and self._right(other_order):
                return  # the vectors follow the student's order, so they need no second message
            if s.values.min() < 0:
                return  # nor can their signs be judged against a negative σ
        if not self._right(vectors):
            yield diagnosis(
                self._section(vectors), next(self._vector_faults(vectors)), self._mistakes(vectors)
            )

    def _value_fault(self, s: Numbers, sigma: np.ndarray) -> str:
        wrong = [f"$σ{SUB[i]}$" for i in np.flatnonzero(s.differs(sigma))]
        return diagnosis(
            "2.2",
            f"En `s`, {listed(wrong)} no {'coinciden' if len(wrong) > 1 else 'coincide'}.",
            [
                Mistake(
                    "2.2",
                    "En `s` has puesto los autovalores $λ$. Los valores singulares son sus "
                    "raíces: $σ = √λ$.",
                    s.equals(self.eigenvalues) or s.equals(self.eigenvalues[::-1]),
                ),
                Mistake(
                    "2.2",
                    "Los valores singulares son esos, pero van de mayor a menor. Al reordenarlos, "
                    "mueve con ellos las columnas de $U$ y las filas de $Vᵀ$.",
                    s.equals(sigma[::-1]),
                ),
                Mistake(
                    "1.7",
                    "Un valor singular nunca es negativo: pasa ese signo a su vector $u$.",
                    s.times(np.sign(s.values)).equals(sigma),
                ),
            ],
        )

    def _basis_faults(self, vectors: Vectors) -> Iterator[str]:
        for letter, rows in vectors.items():
            gram = "AAᵀ" if letter == "u" else "AᵀA"
            for fault in basis_faults(rows, letter, self.known[letter], self.eigenvalues, gram):
                yield f"En {PLACES[letter]}, {fault}"

    def _unpaired(self, vectors: Vectors, sign: int = 1) -> list[int]:
        if len(vectors) < 2:
            return []
        u, v = vectors["u"], vectors["v"]
        return [i for i in range(self.rank) if not is_image(u[i], sign * self.pairing, v[i])]

    def _vector_faults(self, vectors: Vectors) -> Iterator[str]:
        yield from self._basis_faults(vectors)
        for n in (SUB[i] for i in self._unpaired(vectors)):
            yield f"$U$ y $V$ son ortonormales, pero $UΣVᵀ$ no da $A$: falla $Av{n} = σ{n}u{n}$."

    def _right(self, vectors: Vectors) -> bool:
        return not any(self._vector_faults(vectors))

    def _section(self, vectors: Vectors) -> str:
        """Where the step that failed is taught: eigenvectors, completing a basis or pairing."""
        if any(self._basis_faults({letter: rows[: self.rank] for letter, rows in vectors.items()})):
            return "2.2"
        return "2.5" if any(self._basis_faults(vectors)) else "2.4"

    def _mistakes(self, vectors: Vectors) -> list[Mistake]:
        """A mistake fits when undoing it, and nothing else, makes the vectors right."""

        def right_if_transposed(letter: str) -> bool:
            rows = vectors.get(letter)
            if rows is None or rows.shape != rows.T.shape:
                return False
            return self._right(vectors | {letter: rows.T})

        mistakes = [
            Mistake(
                "1.3",
                "Has dado $V$ en lugar de $Vᵀ$, o al revés: los vectores $v$ son las columnas "
                "de $V$ y las filas de `Vt`.",
                right_if_transposed("v"),
            ),
            Mistake(
                "1.3",
                "Has dado $Uᵀ$ en lugar de $U$: los vectores $u$ van en las columnas.",
                right_if_transposed("u"),
            ),
            Mistake(
                "2.1",
                "Las direcciones son correctas, pero falta normalizar: divide cada vector "
                "entre su norma.",
                self._right({letter: normalised(rows) for letter, rows in vectors.items()}),
            ),
            Mistake(
                "2.2",
                "Los vectores están en otro orden: el primero es el del mayor valor singular.",
                self._right({letter: swapped(rows) for letter, rows in vectors.items()}),
            ),
        ]
        if unpaired := self._unpaired(vectors):
            pairs = ", ni los de ".join(f"$u{SUB[i]}$ y $v{SUB[i]}$" for i in unpaired)
            message = (
                f"$U$ y $V$ son ortonormales, pero $UΣVᵀ$ no da $A$: no están emparejados los "
                f"signos de {pairs}. Elige el signo de $v$ y calcula $u = Av/σ$."
            )
            only_signs = not any(self._basis_faults(vectors)) and not (
                set(unpaired) & set(self._unpaired(vectors, sign=-1))
            )
            mistakes.append(Mistake("2.4", message, only_signs))
        return mistakes
