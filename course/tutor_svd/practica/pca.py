"""The PCA of a few points in the plane."""

from collections.abc import Iterator

import numpy as np

from . import eigen_steps
from .dice import Dice
from .document import Formula
from .exact import SUB, chain, column, matrix, ratio, scaled, unit_vector, vector
from .factors import draw_factors, unit_rows
from .problem import Answer, Part, Problema, step
from .properties import Mistake, basis_faults, diagnosis, is_image, normalised, swapped
from .reading import as_matrix, as_vector
from .rounding import Numbers

GRAM = "X_cᵀX_c"
NOT_UNIQUE = (
    "Como las dos varianzas son iguales, ninguna dirección destaca: vale cualquier base "
    "ortonormal, con las puntuaciones que le correspondan."
)


class PcaProblem(Problema):
    def _draw(self, dice: Dice) -> None:
        self._n = n = dice.pick([4, 4, 5])
        self.titulo = f"PCA de {n} puntos"
        self._factors = draw_factors(dice, n, centred=True)
        self.especial = self._factors.special
        self._mean = dice.integers(1, 6, 2)
        # With the mean along a component, forgetting to centre would give the same directions.
        while not (self._factors.p @ self._mean).all():
            self._mean = dice.integers(1, 6, 2)
        self._centred = self._factors.matrix.T
        self._X = self._centred + self._mean
        self._givens = {"X": self._X}

        def first_scores(given: Numbers) -> Numbers:
            return given[:, 0] if given.shape == (n, 2) else as_vector(n)(given)

        self._parts = [
            Part("media", as_vector(2), ("medias", "mu", "μ")),
            Part("componentes", as_matrix((2, 2)), ("vt",)),
            Part("varianzas", as_vector(2), ("varianza",)),
            Part("puntuaciones", first_scores, ("t", "t1", "z", "z1", "scores")),
        ]

    def _statement(self) -> Iterator[str]:
        yield (
            "Cada fila de $X$ es una observación. Calcula la media, los dos componentes "
            "principales (unitarios, uno por fila), sus varianzas (con $n − 1$, de mayor a menor) "
            "y las puntuaciones de las observaciones en el primer componente."
        )
        yield Formula(f"X = {matrix(self._X)}")

    def _scores(self) -> tuple[int, np.ndarray]:
        """The first scores are these integers over the root of this number."""
        return self._factors.p_square, self._factors.k[0] * self._factors.q[0]

    def _steps(self) -> Iterator[str]:
        factors, n = self._factors, self._n
        yield step("Centrar", "Restamos a cada columna su media.")
        yield Formula(f"x̄ = 1/{n} · {vector(self._X.sum(axis=0))} = {vector(self._mean)}")
        yield Formula(f"X_c = {matrix(self._centred)}")
        yield step(
            "La matriz de Gram",
            f"El PCA es la SVD de $X_c$: los componentes son los autovectores de ${GRAM}$. Dejamos "
            "para el final la división entre $n − 1$, que la convertiría en la matriz de "
            "covarianzas $S$: así trabajamos con enteros, y los $λ$ de abajo son los $σ²$.",
        )
        yield eigen_steps.gram_product(factors, GRAM)
        yield from eigen_steps.eigenvalue_step(factors, GRAM)
        yield from eigen_steps.eigenvector_step(factors, GRAM, "v")
        first, second = factors.eigenvalues
        yield step(
            "Varianzas",
            f"Son los autovalores de $S$, es decir, $σ²/(n − 1) = λ/{n - 1}$. "
            "El primer componente explica "
            + (
                f"${ratio(first, first + second)}$ de la varianza total."
                if second
                else "toda la varianza, porque los puntos están alineados."
            ),
        )
        yield Formula(
            ",  ".join(
                chain(f"λ{SUB[i]}/(n − 1)", f"{value}/{n - 1}", ratio(value, n - 1))
                for i, value in enumerate(factors.eigenvalues)
            )
        )
        yield step("Puntuaciones", "Proyectamos los datos centrados sobre el primer componente.")
        square, scores = self._scores()
        yield Formula(
            f"T = X_cv₁ = {matrix(self._centred)} · {scaled(square, column(factors.p[0]))} = "
            f"{scaled(square, column(scores))}"
        )
        yield (
            NOT_UNIQUE
            if factors.repeated
            else "Cada componente vale también con el signo contrario; si cambias el de $v₁$, "
            "cambia el de las puntuaciones."
        )

    def _results(self) -> Iterator[str]:
        factors, (square, scores) = self._factors, self._scores()
        first, second = (ratio(value, self._n - 1) for value in factors.eigenvalues)
        yield Formula(f"x̄ = {vector(self._mean)}")
        yield Formula(
            f"{GRAM} = {matrix(eigen_steps.gram(factors))},  "
            f"v₁ = {unit_vector(factors.p[0])},  v₂ = {unit_vector(factors.p[1])}"
        )
        T = scaled(square, vector(scores))
        yield f"Varianzas: ${first}$ y ${second}$. Puntuaciones: ${T}$."
        if factors.repeated:
            yield NOT_UNIQUE

    def _faults(self, answer: Answer) -> Iterator[str]:
        if (mean := answer.get("media")) is not None and not mean.equals(self._mean):
            total = self._X.sum(axis=0)
            yield diagnosis(
                "4.1",
                "La `media` no coincide con el promedio de cada columna.",
                [
                    Mistake(
                        "4.1",
                        "En la `media` has sumado cada columna, pero falta dividir entre $n$.",
                        mean.equals(total),
                    ),
                    Mistake(
                        "4.1",
                        "La `media` se divide entre $n$; el $n − 1$ es solo para las varianzas.",
                        mean.equals(total / (self._n - 1)),
                    ),
                ],
            )
        components = answer.get("componentes")
        if components is not None and (fault := self._component_fault(components)):
            yield diagnosis(
                "4.4", f"En las filas de `componentes`, {fault}", self._mistakes(components)
            )
            components = None
        if "varianzas" in answer:
            yield from self._variance_faults(answer["varianzas"])
        if "puntuaciones" in answer:
            yield from self._score_faults(answer["puntuaciones"], components)

    def _component_fault(self, rows: Numbers) -> str:
        known = unit_rows(self._factors.p)
        return next(basis_faults(rows, "v", known, self._factors.eigenvalues, GRAM), "")

    def _mistakes(self, rows: Numbers) -> list[Mistake]:
        values, vectors = np.linalg.eigh(self._X.T @ self._X)
        transposed = not self._component_fault(rows.T)
        reordered = not self._component_fault(swapped(rows))
        return [
            Mistake(
                "4.2",
                "Los `componentes` son los de $X$ sin centrar. Resta primero la media a cada fila.",
                not any(basis_faults(rows, "v", vectors.T[::-1], values[::-1], GRAM)),
            ),
            Mistake(
                "4.3",
                "Has puesto los `componentes` en las columnas, y van en las filas.",
                transposed,
            ),
            Mistake(
                "4.4",
                "Los `componentes` están en otro orden: el primero es el de mayor varianza.",
                reordered,
            ),
            Mistake(
                "4.3",
                "Los `componentes` tienen la dirección correcta, pero falta dividir cada uno "
                "entre su norma.",
                not self._component_fault(normalised(rows)),
            ),
        ]

    def _variance_faults(self, given: Numbers) -> Iterator[str]:
        squares, n = self._factors.eigenvalues, self._n
        if given.equals(squares / (n - 1)):
            return
        uncentred = np.linalg.eigvalsh(self._X.T @ self._X)[::-1]
        yield diagnosis(
            "4.3",
            "Las `varianzas` no coinciden con las de los datos a lo largo de cada componente.",
            [
                Mistake(
                    "4.1",
                    "En las `varianzas` has dividido entre $n$, y se divide entre $n − 1$.",
                    given.equals(squares / n),
                ),
                Mistake(
                    "4.4",
                    f"Como `varianzas` has dado los autovalores de ${GRAM}$: falta dividir entre "
                    "$n − 1$.",
                    given.equals(squares),
                ),
                Mistake(
                    "4.4",
                    "Las `varianzas` son esas, pero van de mayor a menor.",
                    given.equals(squares[::-1] / (n - 1)),
                ),
                Mistake(
                    "4.3",
                    "En las `varianzas` has usado $σ$ donde va $σ²$.",
                    given.equals(squares**0.5) or given.equals(squares**0.5 / (n - 1)),
                ),
                Mistake(
                    "4.3",
                    "Has dado la proporción de varianza que explica cada componente, no las "
                    "`varianzas`.",
                    given.equals(squares / squares.sum()),
                ),
                Mistake(
                    "4.2",
                    "Las `varianzas` son las de $X$ sin centrar. Resta primero la media a cada "
                    "fila.",
                    given.equals(uncentred / (n - 1)),
                ),
            ],
        )

    def _score_faults(self, given: Numbers, components: Numbers | None) -> Iterator[str]:
        """`components` are the student's, if right: they fix the sign or the basis."""
        if not self._factors.repeated:
            first = unit_rows(self._factors.p)[0]
            options = [first, -first]
            if components is not None:
                options = [first * np.sign(components.values[0] @ first)]
            candidates = [Numbers(option, np.zeros(2)) for option in options]
        elif components is not None:
            candidates = [components[0]]
        else:  # any unit vector will do, so take the one that these scores point to
            direction = Numbers(given.values @ self._centred, np.full(2, given.slack.max()))
            candidates = [normalised(direction[None])[0]] if direction.values.any() else []

        def projects(data: np.ndarray) -> bool:
            # A score worked out from a rounded component inherits its error.
            slack = given.slack.max() / 2
            return any(
                is_image(given, data, Numbers(v.values, v.slack + slack)) for v in candidates
            )

        if not projects(self._centred):
            yield diagnosis(
                "4.3",
                "Las `puntuaciones` no coinciden con $X_cv₁$.",
                [
                    Mistake(
                        "4.3",
                        "Las `puntuaciones` tienen el signo contrario al que da tu primer "
                        "componente.",
                        projects(-self._centred),
                    ),
                    Mistake(
                        "4.3",
                        "En las `puntuaciones` has proyectado $X$ sin centrar. Resta primero la "
                        "media a cada fila.",
                        projects(self._X),
                    ),
                ],
            )
