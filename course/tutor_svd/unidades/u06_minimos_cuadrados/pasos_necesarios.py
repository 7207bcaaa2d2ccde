"""How many steps the slowest direction needs."""

from tutor_svd.taller import *

SECCION = "6.4"
DEVUELVE = ("k",)
HITOS = HITOS_DE_LA_SVD
PISTAS = (
    "Calcula el factor de cada dirección. Algunos pueden ser negativos: ¿cuál encoge más despacio, "
    "uno de 0.5 o uno de −0.9?",
    "Cuando tengas el factor más lento, ρ, busca el menor entero t con ρᵗ ≤ fraccion. Puedes "
    "multiplicar en un bucle o tomar logaritmos; piensa hacia dónde hay que redondear.",
)


def _factors(X: Array, eta: float) -> Array:
    return np.abs(1 - eta * valores_singulares_de(X) ** 2)


def casos(rng: Azar) -> Casos:
    def spread(n: int, *ratios: float) -> Array:
        return matrices.en_proporcion(rng, n, len(ratios), *ratios)

    def case(kind: str, X: Array, reach: float, steps: Any) -> Caso:
        """The slowest direction gets there after about `steps`, never near a whole number."""
        eta = float(f"{reach * rng.uniform(0.98, 1.02) / norm(X, 2) ** 2:.3g}")
        fraction = _factors(X, eta).max() ** (steps + rng.uniform(-0.05, 0.05))
        return Caso(kind, X, eta, float(f"{fraction:.6g}"))

    few, many = rng.integers(5, 20, 4), rng.integers(99, 300)
    yield case("una tasa pequeña", matrices.de_enteros(rng, 3, 2) * 1.0, 0.4, few[0] + 0.3)
    yield case("una tasa casi máxima", spread(3, 1, 0.6), 1.9, 2 * few[1] + 0.7)
    yield case("una matriz cuadrada de enteros", matrices.de_enteros(rng, 3, 3), 0.7, 12.7)
    yield case("una tasa grande y un σ muy pequeño", spread(5, 1, 0.5, 0.1), 1.5, many + 0.3)
    yield case("valores singulares repetidos", spread(4, 1, 1, 0.6), 1.8, few[2] + 0.3)
    yield case("una sola columna", spread(4, 1), 0.3, few[3] - 1.3)
    yield case("un objetivo que se alcanza en un paso", spread(3, 1, 0.8), 0.9, 0.3)
    yield case("una matriz mal condicionada", spread(6, 1, 0.3, 0.03), 0.9, 7 * many + 0.7)


def verificar(result: Resultado, X: Array, eta: float, fraccion: float) -> None:
    k, slowest = como_entero(result, "el número de pasos"), _factors(X, eta).max()
    exigir(k >= 1, "Hace falta al menos un paso.")
    exigir(
        slowest ** float(k) <= fraccion,
        f"Con k = {k}, alguna dirección conserva todavía una fracción {slowest ** float(k):.6g} de "
        "su fallo, más de lo pedido.",
    )
    exigir(slowest ** (k - 1.0) > fraccion, "Con menos pasos también se consigue.")


VALORES = {
    "factors": lambda X, eta: _factors(X, eta),
    "rho": lambda factors: factors.max(),
    "paced_by": lambda k, fraccion: lambda x: k % 1 == 0 and x**k <= fraccion < x ** (k - 1),
    "near": lambda k: lambda goal, factor: abs(k - np.log(goal) / np.log(factor)) <= 1,
}

ERRORES = (
    Error("Mirar solo el σ más pequeño", id="mirar-solo-el-sigma-mas-pequeno").si(
        lambda factors, paced_by: paced_by(factors[-1]),
        consejo="Con una tasa cercana a la máxima, el factor de σ₁ se acerca a −1 y esa dirección "
        "pasa a ser la más lenta.",
    ),
    Error("Mirar solo σ₁", seccion="6.3", id="mirar-solo-sigma1").si(
        lambda factors, paced_by: paced_by(factors[0]),
        consejo="σ₁ limita la tasa, pero el ritmo lo marca la dirección cuyo factor es mayor en "
        "valor absoluto, que suele ser la del σ más pequeño.",
    ),
    Error("El logaritmo de un factor negativo", id="logaritmo-de-un-factor-negativo").si(
        lambda k, X, eta: np.isnan(k) and eta * norm(X, 2) ** 2 > 1,
        consejo="Con una tasa grande hay factores negativos, que no tienen logaritmo. Lo que "
        "cuenta es su valor absoluto.",
    ),
    PASO_DE_MAS.si(lambda vale, k: vale(k - 1)),
    DESFASE.como("Un paso de menos").si(
        lambda vale, k: vale(k + 1),
        consejo="Te quedas justo antes de llegar. Si hacen falta 7.3 pasos, con 7 no basta.",
    ),
    Error("Pasos con decimales", id="pasos-con-decimales").si(
        lambda k, fraccion, rho: cerca(rho**k, fraccion, 1e-6),
        consejo="La cuenta es correcta, pero los pasos son enteros. ¿Con cuántos se llega?",
    ),
    X_ACTUA_DOS_VECES.si(
        lambda eta, paced_by, s: paced_by(abs(1 - eta * s).max()),
        lambda eta, paced_by, s: paced_by(1 - eta * s[-1]),
    ),
    Error("El factor más rápido", id="factor-mas-rapido").si(
        siempre(lambda fraccion, factors, near: near(fraccion, factors.min())),
        consejo="Cuanto más cerca de 0 está un factor, antes desaparece su fallo. Hay que esperar "
        "al más lento: el mayor en valor absoluto.",
    ),
    COCIENTE_INVERTIDO.como("El cociente de logaritmos, invertido").si(
        siempre(lambda fraccion, rho, near: near(rho, fraccion)),
        consejo="Tu k no cumple ρᵏ = fraccion: repasa qué logaritmo divide a cuál al despejar.",
    ),
    Error(
        "Lo que se pierde y lo que queda", seccion="6.3", id="lo-que-se-pierde-y-lo-que-queda"
    ).si(
        siempre(lambda fraccion, rho, near: near(1 - fraccion, rho)),
        siempre(lambda eta, fraccion, near, s: near(fraccion, eta * s[0] ** 2)),
        consejo="Un paso quita una parte del fallo y deja el resto. Tanto el factor como fraccion "
        "miden lo que queda.",
    ),
    Error("El ritmo de la tasa óptima", id="ritmo-de-la-tasa-optima").si(
        siempre(lambda fraccion, near, s: near(fraccion, 1 - 2 / (1 + (s[0] / s[-1]) ** 2))),
        consejo="(κ² − 1)/(κ² + 1) solo vale con la tasa óptima: los factores dependen de eta.",
    ),
    Error("El factor, al cuadrado", id="factor-al-cuadrado").si(
        lambda rho, paced_by: paced_by(rho**2),
        consejo="El error cuadrático encoge con ρ², pero aquí se mide el fallo, que encoge con ρ.",
    ),
    SIN_RESUMIR.como("Un número de pasos por dirección").si(
        lambda k, X: k.shape == (X.shape[1],),
        consejo="Se pide un solo número: el de la dirección que más tarda.",
    ),
    GRAM_REESCALADA,
    ASTERISCO,
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
)
