"""Unidad 02: la SVD a partir de los autovalores de AᵀA."""

from tutor_svd.unidades.u02_svd_analitica.decomposition import BY_HAND, WHOLE_METHOD
from tutor_svd.unidades.u02_svd_analitica.eigen import EIGENPAIRS, POLYNOMIAL
from tutor_svd.unidades.u02_svd_analitica.values import COUNTEREXAMPLE, SINGULAR_VALUES
from tutor_svd.unidades.u02_svd_analitica.vectors import COMPLETION, PAIRING

EJERCICIOS = (
    POLYNOMIAL,
    EIGENPAIRS,
    BY_HAND,
    SINGULAR_VALUES,
    PAIRING,
    COMPLETION,
    WHOLE_METHOD,
    COUNTEREXAMPLE,
)
