"""A matrix on which a start of all ones fails."""

from tutor_svd.taller import *

SECCION = "7.2"
DEVUELVE = ("A",)
PISTAS = (
    "Cada paso multiplica por σᵢ² el coeficiente de vᵢ en el arranque. ¿Qué coeficiente no crece "
    "nunca, por mucho que se multiplique?",
    "No busques la matriz a ciegas: constrúyela como una suma de capas. Elige primero v₁ y v₂, "
    "pensando en el ángulo que forman con (1, 1), y después σ₁ y σ₂.",
    "Basta una matriz 2 × 2. Si sus filas son perpendiculares, sus direcciones son v₁ y v₂, y sus "
    "longitudes, σ₁ y σ₂. Pon una fila perpendicular a (1, 1), es decir, con entradas que sumen "
    "cero, y otra paralela a (1, 1). El método solo verá la paralela: haz que la otra mida al "
    "menos el doble.",
)


def _reach(matrix: Any) -> float:
    """The largest σᵢ/σ₁ whose direction is present in a start of all ones; 0 if there is none."""
    A = np.real(matrix)
    _, s, Vt = svd(A / abs(A).max(), full_matrices=False)
    present = (abs(Vt.sum(axis=1)) > 1e-9) & (s > 1e-9 * s[0])
    return float(s[present].max(initial=0) / s[0])


def verificar(result: Resultado) -> None:
    A = como_array(result, "el resultado", (None, None))
    exigir(A.any(), "La matriz no puede ser nula.")
    exigir(max(A.shape) <= 10, "La matriz tiene más de 10 filas o columnas.")
    exigir(_reach(A) > 0, "Tu matriz anula el vector de unos, y la función dividiría entre cero.")
    exigir(
        _reach(A) <= 0.5 + 1e-9,
        f"Con tu matriz, la estimación tiende al {100 * _reach(A):.4g} % de σ₁, y no debe pasar "
        "del 50 %.",
    )


VALORES = {
    "reaches": lambda A: _reach(A) > 1 - 1e-9,
    "fools_u": lambda A: _reach(A.T) <= 0.5 + 1e-9,
    "tied": lambda A: sum(valores_singulares_de(A) > 0.9 * norm(A, 2)) > 1,
}

ERRORES = (
    Error("El arranque está en el núcleo", id="arranque-esta-en-el-nucleo").si(
        lambda A: np.any(A) and _reach(A) == 0,
        consejo="Vas bien: el arranque es perpendicular a v₁. Pero tu matriz lo anula, y la "
        "función divide entre cero. ¿Qué otra capa podría encontrar?",
    ),
    U_Y_V.como("Perpendicular a u₁ en lugar de a v₁").si(
        lambda reaches, fools_u: reaches and fools_u,
        consejo="El arranque vive en el espacio de partida, donde están los vᵢ, y tú lo has hecho "
        "perpendicular a u₁.",
    ),
    Error("Falla, pero por poco", id="falla-pero-por-poco").si(
        lambda A: 0.5 + 1e-9 < _reach(A) < 1 - 1e-9,
        consejo="El método ya se queda en otra capa, pero su σ aún supera la mitad de σ₁.",
    ),
    Error("Valores singulares próximos", id="valores-singulares-proximos").si(
        lambda reaches, tied: reaches and tied,
        consejo="Acercar σ₂ a σ₁ no engaña al método: cualquier mezcla de v₁ y v₂ se estira casi "
        "tanto como v₁. El fallo tiene que venir del arranque.",
    ),
    Error("El arranque contiene algo de v₁", id="arranque-contiene-algo-de-v1").si(
        lambda reaches, fools_u, tied: reaches and not (fools_u or tied),
        consejo="El vector de unos no es perpendicular al v₁ de tu matriz, y por poco que tenga de "
        "él, acaba imponiéndose. ¿Qué cumplen las entradas de un vector perpendicular al de unos?",
    ),
)
