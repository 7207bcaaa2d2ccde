"""How many steps the power iteration needs."""

from tutor_svd.taller import *

SECCION = "7.2"
DEVUELVE = ("t",)
PISTAS = (
    "Puedes contar con un bucle: empieza con un error igual a 1 y multiplícalo por el factor de "
    "cada paso mientras siga siendo mayor que tol.",
    "O puedes tomar logaritmos y despejar t. Saldrá un número con decimales: piensa hacia qué lado "
    "hay que redondearlo.",
)


def casos(rng: Azar) -> Casos:
    def case(kind: str, s: Array, whole_steps: int | np.integer, fraction: float) -> Caso:
        # The tolerance is crossed well inside a step, so rounding cannot move the answer.
        tolerance = (s[1] / s[0]) ** (2 * (whole_steps + fraction))
        return Caso(kind, s, float(f"{tolerance:.3g}"))

    def with_ratio(low: float, high: float, count: int) -> Array:
        ratios = [1, rng.uniform(low, high), *rng.uniform(0.4, 0.7, count - 2)]
        return (rng.uniform(5, 20) * np.cumprod(ratios)).round(2)

    yield case("dos valores singulares", with_ratio(0.4, 0.6, 2), rng.integers(3, 8), 0.3)
    yield case("varios valores singulares", with_ratio(0.6, 0.8, 4), rng.integers(8, 20), 0.7)
    integers = np.cumsum(rng.integers(1, 5, 3))[::-1]
    yield case("valores enteros", integers, rng.integers(5, 12), 0.3)
    yield case("σ₂ muy cerca de σ₁", with_ratio(0.97, 0.98, 3), rng.integers(150, 300), 0.4)
    yield case("σ₂ mucho menor que σ₁", with_ratio(0.03, 0.08, 3), 0, 0.6)


def verificar(result: Resultado, s: Array, tol: float) -> None:
    t, factor = como_entero(result, "el número de pasos"), (s[1] / s[0]) ** 2
    exigir(t >= 0, "El número de pasos no puede ser negativo.")
    exigir(factor ** float(t) <= tol, f"Con t = {t}, (σ₂/σ₁)²ᵗ todavía es mayor que tol.")
    exigir(factor ** (t - 1.0) > tol, f"No es el mínimo: con t = {t - 1} ya se alcanza tol.")


def _crosses(t: Array, factor: float, tol: float) -> bool:
    """Whether factorᵗ passes through tol within one step of t."""
    return bool(factor ** (t + 1.0) < tol < factor ** (t - 1.0))


VALORES = {"ratio": lambda s: s[1] / s[0]}

ERRORES = (
    Error("Falta el cuadrado", id="falta-el-cuadrado").si(
        lambda t, tol, ratio: _crosses(t, ratio, tol),
        consejo="Te salen el doble de pasos. Cada uno multiplica por A y por Aᵀ, así que estira "
        "dos veces.",
    ),
    Error("Redondeo de los pasos", id="redondeo-de-los-pasos").si(
        lambda t, tol, ratio: _crosses(t, ratio**2, tol),
        consejo="Te falta un paso, o parte de él. Si hacen falta 4.3, con 4 no se llega: int() y "
        "round() no redondean hacia arriba. Y si cuentas con un bucle, tras 0 pasos el error vale "
        "1.",
    ),
    COCIENTE_INVERTIDO.como("Cociente al revés").si(
        lambda t, tol, ratio: _crosses(-t, ratio**2, tol),
        consejo="Con tu cociente el error crecería: un factor que lo reduce es menor que 1.",
    ),
    Error("Otros valores singulares", id="otros-valores-singulares-en-pasos-de-potencia").si(
        lambda t, s, tol: len(s) > 2 and _crosses(t, (s[-1] / s[0]) ** 2, tol),
        lambda t, s, tol: _crosses(t, (s[2] / s[1]) ** 2, tol),
        consejo="El ritmo lo marcan los dos mayores: las demás direcciones se apagan antes.",
    ),
    Error("t mal despejada", id="t-mal-despejada").si(
        siempre(lambda t, tol, ratio: t == np.ceil(np.log(tol) / 2 * np.log(ratio))),
        siempre(lambda t, tol, ratio: t == np.ceil(2 * np.log(tol) / np.log(ratio))),
        siempre(lambda t, s, tol: t == np.ceil(np.log(tol) / np.log(s[1] / s[0] ** 2))),
        siempre(lambda t, tol, ratio: t == np.ceil(np.log(tol) / np.log(ratio) ** 2)),
        siempre(lambda t, tol, ratio: t == np.ceil(np.log10(tol) / (2 * np.log(ratio)))),
        siempre(lambda t, tol, ratio: t == np.ceil(2 * np.log(ratio) / np.log(tol))),
        siempre(lambda t, tol, ratio: t == np.ceil(tol / ratio**2)),
        consejo="Repasa cómo sale t de factorᵗ = tol: los paréntesis, dónde va el 2 y si tus dos "
        "logaritmos tienen la misma base.",
    ),
    Error("El bucle no arranca", id="bucle-no-arranca", cita=("While", "For")).si(
        siempre(lambda t: t == 0),
        consejo="Siempre te salen 0 pasos. El error empieza en 1, y hay que seguir mientras sea "
        "mayor que tol.",
    ),
    ASTERISCO,
)
