import numpy as np
import scipy.linalg

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "pasos_necesarios: rho = np.abs(eta * s ** 2 - 1).max()": "abs ignores the sign",
    "pseudoinversa: U, s, Vt = np.linalg.svd(A, full_matrices=True)": "only r vectors are used",
    "recta_perpendicular: v1 = np.linalg.svd(media - P)[2][0]": "v₁ is the same up to sign",
    "regresion_componentes: U, s, Vt = np.linalg.svd(X - media, full_matrices=True)": (
        "only k vectors are used"
    ),
    "regresion_componentes: return (w, y.mean() - w @ media)": "the dot product commutes",
}


def thin(A):
    return np.linalg.svd(A, full_matrices=False)


def by_svd(X, y, k=None):
    U, s, Vt = thin(X)
    return Vt[:k].T @ (U[:, :k].T @ y / s[:k])


def step_factors(X, eta):
    return 1 - eta * thin(X)[1] ** 2


def through_the_mean(slope, P):
    return slope, P[:, 1].mean() - slope * P[:, 0].mean()


@right("tasa_maxima")
def rate_by_eigenvalues(X):
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


@right("tasa_maxima")
def rate_by_spectral_norm(X):
    return (np.sqrt(2) / np.linalg.norm(X, 2)) ** 2


@wrong("tasa_maxima", "σ en lugar de σ²")
def rate_without_square(X):
    return 2 / np.linalg.norm(X, 2)


@wrong("tasa_maxima", "Elevar al cuadrado dos veces")
def rate_squaring_eigenvalues(X):
    return 2 / np.linalg.eigvalsh(X.T @ X)[-1] ** 2


@wrong("tasa_maxima", "Parar en el factor 0")
def rate_halved(X):
    return thin(X)[1].max() ** -2


@wrong("tasa_maxima", "El valor singular más pequeño")
def rate_from_the_last_sigma(X):
    return 2 / thin(X)[1][-1] ** 2


@wrong("tasa_maxima", "La norma de Frobenius")
def rate_by_default_norm(X):
    return 2 / np.linalg.norm(X) ** 2


@wrong("tasa_maxima", "La tasa óptima no es la máxima")
def rate_optimal(X):
    s = thin(X)[1]
    return 2 / (s.max() ** 2 + s.min() ** 2)


@wrong("tasa_maxima", "No siempre el mayor σ")
def rate_from_unsorted_eig(X):
    return 2 / np.linalg.eig(X.T @ X)[0][0].real


@wrong("tasa_maxima", None)
def rate_rounded(X):
    return round(2 / np.linalg.norm(X, 2) ** 2, 10)


@wrong("tasa_maxima", "Una tasa por dirección")
def rate_for_each_direction(X):
    s = np.linalg.svd(X, compute_uv=False)
    return 2 / s**2


@wrong("tasa_maxima", "Un margen de seguridad")
def rate_with_a_margin(X):
    s = np.linalg.svd(X, compute_uv=False)
    return 1.99 / s[0] ** 2


@wrong("tasa_maxima", "Autovalores de X")
def rate_from_eigenvalues_of_x(X):
    return 2 / max(np.linalg.eigvals(X)) ** 2


@right("norma_minima_a_mano")
def shortest_in_fractions():
    return 6 / 5, 8 / 5


@right("norma_minima_a_mano")
def shortest_from_the_layer():
    u, v = -np.array([1, 2, 2]) / 3, -np.array([3, 4]) / 5
    return u @ [10, 25, 15] / 15 * v


@wrong("norma_minima_a_mano", "Una solución que no es la más corta")
def shortest_with_one_weight():
    return [0, 2.5]


@wrong("norma_minima_a_mano", "El tamaño no cuadra con σ")
def shortest_without_sigma():
    return [18, 24]


@wrong("norma_minima_a_mano", "El tamaño no cuadra con σ")
def shortest_with_a_long_v():
    return [6, 8]


@wrong("norma_minima_a_mano", "Signos sin emparejar")
def shortest_reversed():
    return [-1.2, -1.6]


@wrong("norma_minima_a_mano", None)
def shortest_by_pinv():
    return np.linalg.pinv([[3, 4], [6, 8], [6, 8]]) @ [10, 25, 15]


@wrong("norma_minima_a_mano", "Una columna en lugar de un vector")
def shortest_as_a_column():
    return np.array([[1.2], [1.6]])


@wrong("norma_minima_a_mano", "Solo la dirección")
def shortest_direction_only():
    return [0.6, 0.8]


@wrong("norma_minima_a_mano", "Un número por fila")
def shortest_prediction():
    return [10, 20, 20]


@right("pseudoinversa")
def inverse_layer_by_layer(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A)
    P = np.zeros(A.shape[::-1])
    for i, sigma in enumerate(s):
        if sigma > rtol * s[0]:
            P += np.outer(Vt[i], U[:, i]) / sigma
    return P.tolist()


@right("pseudoinversa")
def inverse_of_the_transpose(A, rtol=1e-12):
    V, s, Ut = scipy.linalg.svd(A.T, full_matrices=False, lapack_driver="gesvd")
    return V @ np.diag(np.where(s > rtol * s.max(), 1 / s, 0)) @ Ut


@wrong("pseudoinversa", "Invertir los σ nulos")
def inverse_of_everything(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return Vt.T @ np.diag(1 / s) @ U.T


@wrong("pseudoinversa", "Invertir los σ nulos")
def inverse_of_all_but_exact_zeros(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return Vt.T @ np.diag([1 / x if x != 0 else 0 for x in s]) @ U.T


@wrong("pseudoinversa", "Umbral absoluto")
def inverse_with_absolute_threshold(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return Vt.T * np.where(s > rtol, 1 / s, 0) @ U.T


@wrong("pseudoinversa", "Un umbral fijo")
def inverse_ignoring_rtol(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return Vt.T * np.where(s > 1e-12 * s[0], 1 / s, 0) @ U.T


@wrong("pseudoinversa", "Conservar el σ que iguala al umbral")
def inverse_keeping_ties(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return Vt.T * np.where(s < rtol * s[0], 0, 1 / s) @ U.T


@wrong("pseudoinversa", "Los σ descartados siguen ahí")
def inverse_leaving_small_sigmas(A, rtol=1e-12):
    U, s, Vt = thin(A)
    large = s > rtol * s[0]
    s[large] = 1 / s[large]
    return Vt.T * s @ U.T


@wrong("pseudoinversa", "Los factores, en el orden de A")
def inverse_in_the_same_order(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return U * np.where(s > rtol * s[0], 1 / s, 0) @ Vt


@wrong("pseudoinversa", "Vᵀ en lugar de V")
def inverse_with_vt(A, rtol=1e-12):
    U, s, V = thin(A)
    return V @ np.diag(np.where(s > rtol * s[0], 1 / s, 0)) @ U.T


@wrong("pseudoinversa", "La fórmula del rango completo")
def inverse_by_normal_equations(A, rtol=1e-12):
    return np.linalg.inv(A.T @ A) @ A.T


@wrong("pseudoinversa", None)
def inverse_by_pinv(A, rtol=1e-12):
    return np.linalg.pinv(A, rtol)


@right("pasos_necesarios")
def steps_by_counting(X, eta, fraccion):
    factors, left, k = step_factors(X, eta), 1, 0
    while np.max(np.abs(left)) > fraccion:
        left, k = left * factors, k + 1
    return k


@right("pasos_necesarios")
def steps_by_the_iteration_matrix(X, eta, fraccion):
    slowest = np.linalg.norm(np.eye(X.shape[1]) - eta * X.T @ X, 2)
    return np.floor(np.log10(fraccion) / np.log10(slowest)) + 1


@wrong("pasos_necesarios", "Mirar solo el σ más pequeño")
def steps_of_the_last_direction(X, eta, fraccion):
    return np.ceil(np.log(fraccion) / np.log(step_factors(X, eta)[-1]))


@wrong("pasos_necesarios", "Mirar solo el σ más pequeño")
def steps_without_abs(X, eta, fraccion):
    k = 0
    while step_factors(X, eta).max() ** k > fraccion:
        k += 1
    return k


@wrong("pasos_necesarios", "Mirar solo σ₁")
def steps_of_the_first_direction(X, eta, fraccion):
    return np.ceil(np.log(fraccion) / np.log(abs(step_factors(X, eta)[0])))


@wrong("pasos_necesarios", "Un paso de menos")
def steps_truncated(X, eta, fraccion):
    return int(np.log(fraccion) / np.log(abs(step_factors(X, eta)).max()))


@wrong("pasos_necesarios", "Un paso de menos")
def steps_rounded(X, eta, fraccion):
    return round(np.log(fraccion) / np.log(abs(step_factors(X, eta)).max()))


@wrong("pasos_necesarios", "Un paso de más")
def steps_plus_one(X, eta, fraccion):
    return np.ceil(np.log(fraccion) / np.log(abs(step_factors(X, eta)).max())) + 1


@wrong("pasos_necesarios", "Pasos con decimales")
def steps_unrounded(X, eta, fraccion):
    return np.log(fraccion) / np.log(abs(step_factors(X, eta)).max())


@wrong("pasos_necesarios", "σ en lugar de σ²")
def steps_without_square(X, eta, fraccion):
    return np.ceil(np.log(fraccion) / np.log(abs(1 - eta * thin(X)[1]).max()))


@right("ridge_svd")
def ridge_by_normal_equations(X, y, alfa):
    return np.linalg.solve(X.T @ X + alfa * np.eye(X.shape[1]), X.T @ y)


@right("ridge_svd")
def ridge_layer_by_layer(X, y, alfa):
    U, s, Vt = np.linalg.svd(X)
    return list(sum(s[i] * (U[:, i] @ y) / (s[i] ** 2 + alfa) * Vt[i] for i in range(len(s))))


@wrong("ridge_svd", "El filtro, sin dividir por σ")
def ridge_with_the_bare_filter(X, y, alfa):
    U, s, Vt = thin(X)
    return Vt.T @ np.diag(s**2 / (s**2 + alfa)) @ U.T @ y


@wrong("ridge_svd", "σ en lugar de σ²")
def ridge_shifting_sigma(X, y, alfa):
    U, s, Vt = thin(X)
    return Vt.T @ (U.T @ y / (s + alfa))


@wrong("ridge_svd", "Falta σ en el numerador")
def ridge_without_numerator(X, y, alfa):
    U, s, Vt = thin(X)
    return Vt.T @ (U.T @ y / (s**2 + alfa))


@wrong("ridge_svd", "Otra penalización")
def ridge_with_alpha_squared(X, y, alfa):
    U, s, Vt = thin(X)
    return Vt.T @ (s / (s**2 + alfa**2) * (U.T @ y))


@wrong("ridge_svd", "Un argumento sin usar")
def ridge_ignoring_alpha(X, y, alfa):
    return np.linalg.pinv(X) @ y


@wrong("ridge_svd", "Vᵀ en lugar de V")
def ridge_with_vt(X, y, alfa):
    U, s, V = thin(X)
    return V @ (s / (s**2 + alfa) * (U.T @ y))


@right("minimos_cuadrados")
def fit_with_another_svd_routine(X, y):
    lengths = np.sqrt((X**2).sum(axis=0))
    U, s, Vt = scipy.linalg.svd(X / lengths, lapack_driver="gesvd")
    return np.diag(1 / lengths) @ Vt.T @ np.diag(1 / s) @ U[:, : len(s)].T @ y


@right("minimos_cuadrados")
def fit_layer_by_layer(X, y):
    sizes = np.abs(X).max(axis=0)
    V, s, Ut = thin((X / sizes).T)
    return list(sum(Ut[i] @ y / s[i] * V[:, i] for i in range(len(s))) / sizes)


@right("minimos_cuadrados")
def fit_by_qr(X, y):
    Q, R = np.linalg.qr(X)
    return scipy.linalg.solve_triangular(R, Q.T @ y)


@wrong("minimos_cuadrados", "Pesos de las columnas escaladas")
def fit_left_scaled(X, y):
    return by_svd(X / np.linalg.norm(X, axis=0), y)


@wrong("minimos_cuadrados", "Deshacer la escala al revés")
def fit_scaled_twice(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return by_svd(X / lengths, y) * lengths


@wrong("minimos_cuadrados", "Un sesgo que no se pedía")
def fit_with_intercept(X, y):
    return by_svd(np.c_[X, np.ones(len(X))], y)


@wrong("minimos_cuadrados", "Vᵀ en lugar de V")
def fit_with_vt(X, y):
    lengths = np.linalg.norm(X, axis=0)
    U, s, V = thin(X / lengths)
    return V @ np.diag(1 / s) @ U.T @ y / lengths


@wrong("minimos_cuadrados", "Ecuaciones normales")
def fit_by_normal_equations(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


@wrong("minimos_cuadrados", "Ecuaciones normales")
def fit_by_scaled_eigh(X, y):
    lengths = np.linalg.norm(X, axis=0)
    values, V = np.linalg.eigh((X / lengths).T @ (X / lengths))
    return V @ (y @ (X / lengths) @ V / values) / lengths


@wrong("minimos_cuadrados", "Columnas sin escalar")
def fit_unscaled(X, y):
    return by_svd(X, y)


@wrong("minimos_cuadrados", "Columnas sin escalar")
def fit_with_one_scale(X, y):
    return by_svd(X / np.linalg.norm(X), y) / np.linalg.norm(X)


@wrong("minimos_cuadrados", "Columnas sin escalar")
def fit_unscaled_with_threshold(X, y):
    s = thin(X)[1]
    return by_svd(X, y, np.sum(s > 1e-12 * s[0]))


@wrong("minimos_cuadrados", "Descartar valores singulares")
def fit_truncated(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return by_svd(X / lengths, y, np.sum(thin(X / lengths)[1] > 1e-3)) / lengths


@wrong("minimos_cuadrados", None)
def fit_by_lstsq(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return np.linalg.lstsq(X / lengths, y, rcond=None)[0] / lengths


@wrong("minimos_cuadrados", "Modificar el argumento")
def fit_scaling_in_place(X, y):
    X = np.asarray(X, dtype=float)
    lengths = np.linalg.norm(X, axis=0)
    X /= lengths
    return by_svd(X, y) / lengths


@right("recta_perpendicular")
def line_by_the_normal(P):
    a, b = np.linalg.eigh(np.cov(P.T))[1][:, 0]
    return through_the_mean(-a / b, P)


@right("recta_perpendicular")
def line_by_the_angle(P):
    (xx, xy), (_, yy) = np.cov(P.T)
    return np.array(through_the_mean(np.tan(np.arctan2(2 * xy, xx - yy) / 2), P))


@wrong("recta_perpendicular", "Residuos verticales")
def line_by_polyfit(P):
    return np.polyfit(P[:, 0], P[:, 1], 1)


@wrong("recta_perpendicular", "Sin centrar")
def line_uncentred(P):
    a, b = thin(P)[2][0]
    return through_the_mean(b / a, P)


@wrong("recta_perpendicular", "La dirección más corta")
def line_along_the_normal(P):
    a, b = thin(P - P.mean(axis=0))[2][-1]
    return through_the_mean(b / a, P)


@wrong("recta_perpendicular", "La dirección más corta")
def line_from_ascending_eigh(P):
    a, b = np.linalg.eigh(np.cov(P.T))[1][:, 0]
    return through_the_mean(b / a, P)


@wrong("recta_perpendicular", "La pendiente, invertida")
def line_upside_down(P):
    a, b = thin(P - P.mean(axis=0))[2][0]
    return through_the_mean(a / b, P)


@wrong("recta_perpendicular", "La pendiente, con el signo cambiado")
def line_from_a_column_of_vt(P):
    a, b = thin(P - P.mean(axis=0))[2][:, 0]
    return through_the_mean(b / a, P)


@wrong("recta_perpendicular", "La pendiente, con el signo cambiado")
def line_always_rising(P):
    a, b = abs(thin(P - P.mean(axis=0))[2][0])
    return through_the_mean(b / a, P)


@wrong("recta_perpendicular", "La ordenada de la nube centrada")
def line_at_the_mean_height(P):
    a, b = thin(P - P.mean(axis=0))[2][0]
    return b / a, P[:, 1].mean()


@wrong("recta_perpendicular", "La ordenada, mal despejada")
def line_adding_the_mean(P):
    m = P.mean(axis=0)
    v = np.linalg.svd(P - m)[2][0]
    a = v[1] / v[0]
    return a, m[1] + a * m[0]


@wrong("recta_perpendicular", "Estandarizar los puntos")
def line_of_standardised_points(P):
    m = P.mean(axis=0)
    v = np.linalg.svd((P - m) / P.std(0))[2][0]
    a = v[1] / v[0]
    return a, m[1] - a * m[0]


@wrong("recta_perpendicular", "Centrar con otra media")
def line_around_the_grand_mean(P):
    m = P.mean(axis=0)
    v = np.linalg.svd(P - P.mean())[2][0]
    a = v[1] / v[0]
    return a, m[1] - a * m[0]


@wrong("recta_perpendicular", "U en lugar de V")
def line_along_u(P):
    m = P.mean(axis=0)
    v = np.linalg.svd(P - m)[0][:, 0]
    a = v[1] / v[0]
    return a, m[1] - a * m[0]


@wrong("recta_perpendicular", "Una entrada de v₁ como pendiente")
def line_with_an_entry_for_slope(P):
    m = P.mean(axis=0)
    v = np.linalg.svd(P - m)[2][0]
    a = v[1]
    return a, m[1] - a * m[0]


@right("regresion_componentes")
def components_by_covariance(X, y, k):
    V = np.linalg.eigh(np.cov(X.T))[1][:, -k:]
    *weights, bias = np.linalg.lstsq(np.c_[X @ V, np.ones(len(X))], y, rcond=None)[0]
    return V @ weights, bias


@right("regresion_componentes")
def components_by_the_truncated_table(X, y, k):
    U, s, Vt = thin(X - X.mean(axis=0))
    w = np.linalg.pinv(U[:, :k] * s[:k] @ Vt[:k], 1e-10) @ y
    return [list(w), np.mean(y - X @ w)]


@wrong("regresion_componentes", "Sin centrar")
def components_uncentred(X, y, k):
    w = by_svd(X, y, k)
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Sin centrar")
def components_centring_only_y(X, y, k):
    w = by_svd(X, y - y.mean(), k)
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Centrar con otra media")
def components_about_the_grand_mean(X, y, k):
    w = by_svd(X - X.mean(), y - y.mean(), k)
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Un peso por componente")
def components_left_as_scores(X, y, k):
    Xc = X - X.mean(axis=0)
    return by_svd(Xc @ thin(Xc)[2][:k].T, y), y.mean()


@wrong("regresion_componentes", "Un sesgo que olvida el centrado")
def components_with_the_mean_as_bias(X, y, k):
    return by_svd(X - X.mean(axis=0), y - y.mean(), k), y.mean()


@wrong("regresion_componentes", "Un componente de más o de menos")
def components_one_short(X, y, k):
    w = by_svd(X - X.mean(axis=0), y - y.mean(), k - 1)
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Un componente de más o de menos")
def components_one_over(X, y, k):
    w = by_svd(X - X.mean(axis=0), y - y.mean(), k + 1)
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "El peso no cuadra con σ")
def components_without_sigma(X, y, k):
    U, _, Vt = thin(X - X.mean(axis=0))
    w = Vt[:k].T @ U[:, :k].T @ y
    return w, np.mean(y - X @ w)


@wrong("pseudoinversa", "Solo vale con matrices cuadradas")
def inverse_from_full_factors(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A)
    return Vt.T @ np.diag([1 / x if x > rtol * s[0] else 0 for x in s]) @ U.T


@wrong("pseudoinversa", "Los σ, sin invertir")
def inverse_stretching_again(A, rtol=1e-12):
    U, s, Vt = thin(A)
    return Vt.T @ np.diag(s * (s > rtol * s[0])) @ U.T


@wrong("pseudoinversa", "Vᵀ en lugar de V")
def inverse_from_columns_of_vt(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.sum(s > rtol * s[0])
    return Vt[:, :r] @ np.diag(1 / s[:r]) @ U[:, :r].T


@wrong("pseudoinversa", "U en lugar de Uᵀ")
def inverse_from_rows_of_u(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.sum(s > rtol * s[0])
    return Vt[:r].T @ np.diag(1 / s[:r]) @ U[:r]


@wrong("pseudoinversa", "s no es Σ")
def inverse_without_diag(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.sum(s > rtol * s[0])
    return Vt[:r].T @ (1 / s[:r]) @ U[:, :r].T


@wrong("pseudoinversa", "Recortar solo los σ")
def inverse_cutting_only_sigmas(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.sum(s > rtol * s[0])
    return Vt.T @ np.diag(1 / s[:r]) @ U.T


@wrong("pseudoinversa", "Un umbral fijo")
def inverse_by_matrix_rank(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.linalg.matrix_rank(A)
    return Vt[:r].T @ np.diag(1 / s[:r]) @ U[:, :r].T


@wrong("pseudoinversa", "Invertir los ceros de Σ")
def inverse_of_every_entry_of_sigma(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    r = np.sum(s > rtol * s[0])
    return Vt[:r].T @ (1 / np.diag(s[:r])) @ U[:, :r].T


@wrong("pseudoinversa", "U en lugar de Uᵀ")
def inverse_by_layers_of_rows(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A)
    P = np.zeros(A.T.shape)
    for i in np.flatnonzero(s > rtol * s[0]):
        P += np.outer(Vt[i], U[i]) / s[i]
    return P


@wrong("pseudoinversa", "Dividir antes de descartar")
def inverse_masked_after_dividing(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt.T @ np.diag((s > rtol * s[0]) / s) @ U.T


@wrong("pasos_necesarios", "El logaritmo de un factor negativo")
def steps_with_negative_logarithms(X, eta, fraccion):
    return np.ceil(np.log(fraccion) / np.log(step_factors(X, eta))).max()


@wrong("pasos_necesarios", "El factor más rápido")
def steps_of_the_fastest(X, eta, fraccion):
    s = np.linalg.svd(X, compute_uv=False)
    rho = np.min(np.abs(1 - eta * s**2))
    return int(np.ceil(np.log(fraccion) / np.log(rho)))


@wrong("pasos_necesarios", "El cociente de logaritmos, invertido")
def steps_with_logs_exchanged(X, eta, fraccion):
    s = np.linalg.svd(X, compute_uv=False)
    rho = np.max(np.abs(1 - eta * s**2))
    return int(np.ceil(np.log(rho) / np.log(fraccion)))


@wrong("pasos_necesarios", "Lo que se pierde y lo que queda")
def steps_to_lose_the_fraction(X, eta, fraccion):
    s = np.linalg.svd(X, compute_uv=False)
    rho = np.max(np.abs(1 - eta * s**2))
    return int(np.ceil(np.log(1 - fraccion) / np.log(rho)))


@wrong("pasos_necesarios", "El ritmo de la tasa óptima")
def steps_at_the_best_rate(X, eta, fraccion):
    s = np.linalg.svd(X, compute_uv=False)
    rho = ((s[0] / s[-1]) ** 2 - 1) / ((s[0] / s[-1]) ** 2 + 1)
    return int(np.ceil(np.log(fraccion) / np.log(rho)))


@wrong("pasos_necesarios", "El factor, al cuadrado")
def steps_of_the_squared_error(X, eta, fraccion):
    s = np.linalg.svd(X, compute_uv=False)
    rho = np.max(np.abs(1 - eta * s**2))
    return int(np.ceil(np.log(fraccion) / np.log(rho**2)))


@wrong("pasos_necesarios", "Un número de pasos por dirección")
def steps_for_each_direction(X, eta, fraccion):
    s = np.linalg.svd(X, compute_uv=False)
    rho = np.abs(1 - eta * s**2)
    return np.ceil(np.log(fraccion) / np.log(rho))


@wrong("ridge_svd", "Solo vale con matrices cuadradas")
def ridge_from_full_factors(X, y, alfa):
    U, s, Vt = np.linalg.svd(X)
    return Vt.T @ (s / (s**2 + alfa) * (U.T @ y))


@wrong("ridge_svd", "Dividir entre un σ nulo")
def ridge_unsimplified(X, y, alfa):
    U, s, Vt = thin(X)
    return Vt.T @ (s**2 / (s**2 + alfa) * (U.T @ y) / s)


@wrong("ridge_svd", "alfa, sumado a todas las entradas")
def ridge_without_identity(X, y, alfa):
    return np.linalg.solve(X.T @ X + alfa, X.T @ y)


@wrong("ridge_svd", "Un divisor sin paréntesis")
def ridge_without_brackets(X, y, alfa):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ ((s / s**2 + alfa) * (U.T @ y))


@wrong("ridge_svd", "Restar la penalización")
def ridge_subtracting(X, y, alfa):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 - alfa) * (U.T @ y))


@wrong("ridge_svd", "U en lugar de Uᵀ")
def ridge_with_u_untransposed(X, y, alfa):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 + alfa) * (U @ y))


@wrong("ridge_svd", "Coordenadas en lugar de pesos")
def ridge_coordinates(X, y, alfa):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return s / (s**2 + alfa) * (U.T @ y)


@wrong("ridge_svd", "Falta una Xᵀ")
def ridge_solving_for_y(X, y, alfa):
    return np.linalg.inv(X.T @ X + alfa * np.eye(X.shape[1])) @ y


@wrong("ridge_svd", "@ entre dos vectores")
def ridge_with_a_dot_product(X, y, alfa):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 + alfa) @ (U.T @ y))


@wrong("minimos_cuadrados", "Solo vale con matrices cuadradas")
def fit_from_full_factors(X, y):
    lengths = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd(X / lengths)
    return Vt.T @ np.diag(1 / s) @ U.T @ y / lengths


@wrong("minimos_cuadrados", "Escalar con la desviación típica")
def fit_by_deviations(X, y):
    return by_svd(X / X.std(axis=0), y) / X.std(axis=0)


@wrong("minimos_cuadrados", None)
def fit_rounded(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return np.round(by_svd(X / lengths, y) / lengths, 12)


@wrong("minimos_cuadrados", None)
def fit_scaling_rows(X, y):
    lengths = np.linalg.norm(X, axis=1)
    return by_svd(X / lengths[:, None], y / lengths)


@wrong("minimos_cuadrados", "La longitud de las filas")
def fit_with_row_lengths(X, y):
    L = np.linalg.norm(X, axis=1)
    U, s, Vt = np.linalg.svd(X / L, full_matrices=False)
    return Vt.T @ (U.T @ y / s) / L


@wrong("minimos_cuadrados", "Deshacer una escala que no se hizo")
def fit_unscaling_without_scaling(X, y):
    L = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (U.T @ y / s) / L


@wrong("minimos_cuadrados", "Falta dividir por σ")
def fit_multiplying_by_sigma(X, y):
    L = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd(X / L, full_matrices=False)
    return Vt.T @ (U.T @ y * s) / L


@wrong("minimos_cuadrados", "U en lugar de Uᵀ")
def fit_with_u_untransposed(X, y):
    L = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd(X / L, full_matrices=False)
    return Vt.T @ (U @ y / s) / L


@wrong("minimos_cuadrados", "Deshacer la escala antes de tiempo")
def fit_unscaling_the_coordinates(X, y):
    L = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd(X / L, full_matrices=False)
    return Vt.T @ (U.T @ y / s / L)


@wrong("minimos_cuadrados", "Centrar las columnas")
def fit_of_centred_columns(X, y):
    L = np.linalg.norm(X, axis=0)
    U, s, Vt = np.linalg.svd((X - X.mean(0)) / L, full_matrices=False)
    return Vt.T @ (U.T @ y / s) / L


@wrong("regresion_componentes", "Sumar la media en lugar de restarla")
def components_adding_the_mean(X, y, k):
    w = by_svd(X - X.mean(axis=0), y, k)
    return w, y.mean() + X.mean(axis=0) @ w


@wrong("regresion_componentes", "V en lugar de Vᵀ")
def components_from_columns_of_vt(X, y, k):
    Xc = X - X.mean(axis=0)
    V = np.linalg.svd(Xc)[2][:, :k]
    w = V @ by_svd(Xc @ V, y)
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Todos los componentes")
def components_all_kept(X, y, k):
    m = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - m, full_matrices=False)
    c = U.T @ (y - y.mean()) / s
    w = Vt.T @ c
    return w, y.mean() - m @ w


@wrong("regresion_componentes", "Estandarizar sin que se pida")
def components_of_standardised_table(X, y, k):
    m = X.mean(axis=0)
    U, s, Vt = np.linalg.svd((X - m) / X.std(0), full_matrices=False)
    c = U[:, :k].T @ (y - y.mean()) / s[:k]
    w = Vt[:k].T @ c
    return w, y.mean() - m @ w


@wrong("regresion_componentes", "Falta la media de y")
def components_without_output_mean(X, y, k):
    m = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - m, full_matrices=False)
    c = U[:, :k].T @ (y - y.mean()) / s[:k]
    w = Vt[:k].T @ c
    return w, -m @ w


@wrong("regresion_componentes", "k pesos para d variables")
def components_never_mapped_back(X, y, k):
    C = X - X.mean(axis=0)
    V = np.linalg.eigh(C.T @ C)[1][:, -k:]
    w = np.linalg.lstsq(C @ V, y, rcond=None)[0]
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Los componentes de menor varianza")
def components_in_eigh_order(X, y, k):
    C = X - X.mean(axis=0)
    V = np.linalg.eigh(C.T @ C)[1][:, :k]
    w = V @ np.linalg.lstsq(C @ V, y, rcond=None)[0]
    return w, np.mean(y - X @ w)


@wrong("regresion_componentes", "Filas de U en lugar de columnas")
def components_from_rows_of_u(X, y, k):
    m = X.mean(axis=0)
    U, s, Vt = np.linalg.svd(X - m, full_matrices=False)
    c = U[:k] @ (y - y.mean()) / s[:k]
    w = Vt[:k].T @ c
    return w, y.mean() - m @ w


@wrong("ridge_svd", "Falta una Xᵀ")
def ridge_by_an_inverse_times_x(X, y, alfa):
    A = X.T.dot(X) + alfa * np.eye(X.shape[1])
    return np.linalg.inv(A).dot(X).dot(y)


@wrong("recta_perpendicular", None)
def line_in_closed_form(P):
    (xx, xy), (_, yy) = np.cov(P.T)
    pendiente = (yy - xx + np.sqrt((yy - xx) ** 2 + 4 * xy**2)) / (2 * xy)
    return pendiente, P[:, 1].mean() - pendiente * P[:, 0].mean()
