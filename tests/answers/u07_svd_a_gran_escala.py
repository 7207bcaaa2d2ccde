import math

import numpy as np
from numpy.linalg import norm, qr, svd

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "producto_centrado: return X @ v - v @ X.mean(axis=0)": "the dot product is symmetric",
    "svd_por_deflacion: for _ in range(39):": "enough steps",
    "svd_por_deflacion: for _ in range(41):": "enough steps",
    "completar_matriz: M = np.where(huecos, np.nanmean(A), A)": "settles on the same filling",
    "completar_matriz: U, s, Vt = np.linalg.svd(M, full_matrices=True)": "only k layers are used",
    "completar_matriz: for _ in range(49):": "enough steps",
    "completar_matriz: for _ in range(51):": "enough steps",
    "similitud_latente: Vk = np.linalg.svd(X, full_matrices=True)[2][:k].T": "only k rows are used",
    "svd_aleatorizada: U_B, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=True)": "only k are used",
}


def after_steps(A, v, steps):
    for _ in range(steps):
        w = A.T @ (A @ v)
        v = w / norm(w)
    return v


def cut_to_rank(M, k):
    U, s, Vt = svd(M, full_matrices=False)
    return U[:, :k] * s[:k] @ Vt[:k]


@right("pasos_de_potencia")
def steps_by_counting(s, tol):
    error, t = 1, 0
    while error > tol:
        error *= (s[1] / s[0]) ** 2
        t += 1
    return t


@right("pasos_de_potencia")
def steps_as_a_float(s, tol):
    return np.floor(np.log10(1 / tol) / np.log10(s[0] ** 2 / s[1] ** 2)) + 1


@wrong("pasos_de_potencia", "Falta el cuadrado")
def steps_without_the_square(s, tol):
    return math.ceil(math.log(tol, s[1] / s[0]))


@wrong("pasos_de_potencia", "Redondeo de los pasos")
def steps_truncated(s, tol):
    return int(np.log(tol) / np.log(s[1] / s[0]) / 2)


@wrong("pasos_de_potencia", "Redondeo de los pasos")
def steps_rounded(s, tol):
    return round(np.log(tol) / np.log(s[1] / s[0]) / 2)


@wrong("pasos_de_potencia", "Redondeo de los pasos")
def steps_with_decimals(s, tol):
    return np.log(tol) / (2 * np.log(s[1] / s[0]))


@wrong("pasos_de_potencia", "Uno de más")
def steps_counted_from_one(s, tol):
    t, error = 1, 1.0
    while error > tol:
        t, error = t + 1, error * s[1] ** 2 / s[0] ** 2
    return t


@wrong("pasos_de_potencia", "Cociente al revés")
def steps_negative(s, tol):
    return math.ceil(np.log(tol) / (2 * np.log(s[0] / s[1])))


@wrong("pasos_de_potencia", "Otros valores singulares")
def steps_from_the_condition_number(s, tol):
    return math.ceil(np.log(tol) / (2 * np.log(min(s) / max(s))))


@wrong("pasos_de_potencia", "Otros valores singulares")
def steps_counting_from_one(s, tol):
    return math.ceil(np.log(tol) / (2 * np.log(s[2] / s[1])))


@wrong("pasos_de_potencia", "t mal despejada")
def steps_without_brackets(s, tol):
    return int(np.ceil(np.log(tol) / 2 * np.log(s[1] / s[0])))


@wrong("pasos_de_potencia", "t mal despejada")
def steps_mixing_logarithms(s, tol):
    return int(np.ceil(np.log10(tol) / (2 * np.log(s[1] / s[0]))))


@wrong("pasos_de_potencia", "El bucle no arranca")
def steps_with_the_test_reversed(s, tol):
    e, t = 1, 0
    while e < tol:
        e *= (s[1] / s[0]) ** 2
        t += 1
    return t


@right("producto_centrado")
def centring_the_product(X, v):
    y = X.dot(v)
    return list(y - y.mean())


@right("producto_centrado")
def centring_from_the_stored_entries(X, v):
    # No X.toarray() here.
    entries, y = X.tocoo(), np.zeros(X.shape[0])
    for i, j, value in zip(entries.row, entries.col, entries.data, strict=True):
        y[i] += value * v[j]
        y -= value * v[j] / len(y)
    return y


@wrong("producto_centrado", "Sin centrar")
def product_uncentred(X, v):
    return X.dot(v)


@wrong("producto_centrado", "Otra media")
def product_with_row_means(X, v):
    return X @ v - np.dot(X.mean(1), v)


@wrong("producto_centrado", "Otra media")
def product_with_the_grand_mean(X, v):
    return X @ v - np.sum(X.mean() * v)


@wrong("producto_centrado", "La media no se multiplica por v")
def product_minus_the_means(X, v):
    media = np.mean(X, axis=0)
    return X @ v - media


@wrong("producto_centrado", "La media no se multiplica por v")
def product_entry_by_entry(X, v):
    return X @ v - v * X.mean(axis=0)


@wrong("producto_centrado", "El signo de la media")
def product_adding_the_mean(X, v):
    return X @ v + (X @ v).mean()


@wrong("producto_centrado", "Centrar el vector")
def product_centring_v(X, v):
    return X @ (v - np.mean(X, 0))


@wrong("producto_centrado", None)
def product_made_dense_by_subtracting(X, v):
    return (X - X.mean(axis=0)) @ v


@wrong("producto_centrado", "Modificar el argumento")
def product_centring_the_stored_entries(X, v):
    X.data = X.data - X.mean(axis=0)[X.indices]
    return X @ v


@wrong("producto_centrado", "Operaciones que una matriz dispersa no admite")
def product_by_np_dot(X, v):
    return np.dot(X, v) - np.dot(X.mean(axis=0), v)


@wrong("producto_centrado", "Operaciones que una matriz dispersa no admite")
def product_using_len(X, v):
    return X @ v - (X.sum(axis=0) / len(X)) @ v


@wrong("producto_centrado", "Un vector de unos de otra longitud")
def product_with_d_ones(X, v):
    return X @ v - np.ones(len(v)) * (X.mean(axis=0) @ v)


def power_triple(A, v):
    v = v / norm(v)
    return norm(A @ v), A @ v / norm(A @ v), v


@right("iterar_potencia")
def power_by_half_steps(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        u = A.dot(v) / norm(A.dot(v))
        v = u @ A
        v = v / abs(v).max()
    sigma, u, v = power_triple(A, v)
    return [sigma, list(-u), list(-v)]


@right("iterar_potencia")
def power_with_a_scaled_gram_matrix(A, v0, pasos):
    gram = (A.T @ A) @ np.eye(len(v0))
    return power_triple(A, np.linalg.matrix_power(gram / np.trace(gram), pasos) @ v0)


@wrong("iterar_potencia", "σ² en lugar de σ")
def power_returning_the_last_length(A, v0, pasos):
    v = v0 / norm(v0)
    for _ in range(pasos):
        w = A.T @ (A @ v)
        sigma = norm(w)
        v = w / sigma
    return sigma, A @ v / sigma, v


@wrong("iterar_potencia", "σ² en lugar de σ")
def power_returning_the_eigenvalue(A, v0, pasos):
    _, u, v = power_by_half_steps(A, v0, pasos)
    return np.dot(v, A.T @ (A @ np.array(v))), u, v


@wrong("iterar_potencia", "σ sale del paso anterior")
def power_with_the_root_of_the_length(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        w = A.T @ (A @ v)
        v = w / norm(w)
    return np.sqrt(norm(w)), A @ v / np.sqrt(norm(w)), v


@wrong("iterar_potencia", "Resultados en otro orden")
def power_in_numpy_order(A, v0, pasos):
    sigma, u, v = power_by_half_steps(A, v0, pasos)
    return u, sigma, v


@wrong("iterar_potencia", "Resultados en otro orden")
def power_with_v_before_u(A, v0, pasos):
    sigma, u, v = power_by_half_steps(A, v0, pasos)
    return sigma, v, u


@wrong("iterar_potencia", "La capa exacta")
def power_by_the_svd(A, v0, pasos):
    U, s, Vt = svd(A @ np.eye(len(v0)))
    return s[0], U[:, 0], Vt[0]


@wrong("iterar_potencia", "Normalizar solo al final")
def power_overflowing(A, v0, pasos):
    for _ in range(pasos):
        v0 = A.T @ (A @ v0)
    return power_triple(A, v0)


@wrong("iterar_potencia", "Falta la vuelta por Aᵀ")
def power_of_a_alone(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        v = A @ v
        v = v / norm(v)
    return power_triple(A, v)


@wrong("iterar_potencia", "Un solo paso")
def power_always_from_the_start(A, v0, pasos):
    for _ in range(pasos):
        v = A.T @ (A @ v0)
    return power_triple(A, v)


@wrong("iterar_potencia", "Un paso de más o de menos")
def power_counting_from_one(A, v0, pasos):
    v = v0
    for _ in range(1, pasos):
        v = A.T @ (A @ v) / norm(v)
    return power_triple(A, v)


@wrong("iterar_potencia", "Un paso de más o de menos")
def power_with_an_extra_step(A, v0, pasos):
    return power_by_half_steps(A, v0, pasos + 1)


@wrong("iterar_potencia", "u sin normalizar")
def power_with_a_long_u(A, v0, pasos):
    sigma, _, v = power_by_half_steps(A, v0, pasos)
    return sigma, A @ np.array(v), v


@wrong("iterar_potencia", "u se queda un paso atrás")
def power_with_a_stale_u(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        u = A @ v / norm(A @ v)
        sigma = norm(A.T @ u)
        v = A.T @ u / sigma
    return sigma, u, v


@wrong("iterar_potencia", "Solo vale con matrices densas")
def power_converting_to_an_array(A, v0, pasos):
    return power_by_half_steps(np.array(A, dtype=float), v0, pasos)


@wrong("iterar_potencia", "σ² en lugar de σ")
def iteration_with_the_last_length(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        w = A.T @ (A @ v)
        v = w / norm(w)
    s = norm(w)
    return s, A @ v / s, v


@wrong("iterar_potencia", "v sin normalizar")
def iteration_dividing_by_the_old_length(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        v = A.T @ (A @ v) / norm(v)
    s = norm(A @ v)
    return s, A @ v / s, v


@wrong("iterar_potencia", "A y Aᵀ, intercambiadas")
def iteration_transposing_first(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        w = A @ (A.T @ v)
        v = w / norm(w)
    s = norm(A @ v)
    return s, A @ v / s, v


@wrong("iterar_potencia", "σ es la longitud de v")
def iteration_measuring_v(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        w = A.T @ (A @ v)
        v = w / norm(w)
    s = norm(v)
    return s, A @ v / s, v


def top_layer(A, v, steps=60):
    for _ in range(steps):
        v = A.T @ (A @ v)
        v = v / norm(v)
    return power_triple(A, v)


def stacked(layers):
    s, us, vs = zip(*layers, strict=True)
    return np.column_stack(us), list(s), np.vstack(vs)


def deflating(A, Omega, remainder, steps=60):
    layers, R = [], A
    for start in Omega.T:
        layers.append(top_layer(R, start, steps))
        R = remainder(R, *layers[-1])
    return stacked(layers)


@right("svd_por_deflacion")
def deflation_by_projection(A, Omega):
    return deflating(A, Omega, lambda R, sigma, u, v: R - np.outer(R @ v, v), steps=40)


@right("svd_por_deflacion")
def deflation_until_it_settles(A, Omega):
    gram, layers = A.T @ A, []
    for v in Omega.T:
        for _ in range(1000):
            previous, v = v, gram @ v / norm(gram @ v)
            if norm(v - previous) < 1e-9:
                break
        layers.append(power_triple(A, -v))
        gram = gram - layers[-1][0] ** 2 * np.outer(v, v)
    return stacked(layers)


@wrong("svd_por_deflacion", "Siempre la misma capa")
def deflation_forgotten(A, Omega):
    return stacked([top_layer(A, start) for start in Omega.T])


@wrong("svd_por_deflacion", "Restar la capa sin su σ")
def deflation_without_sigma(A, Omega):
    return deflating(A, Omega, lambda R, sigma, u, v: R - u[:, None] * v)


@wrong("svd_por_deflacion", "Sumar la capa")
def deflation_adding(A, Omega):
    return deflating(A, Omega, lambda R, sigma, u, v: R + sigma * np.outer(u, v))


@wrong("svd_por_deflacion", "Restar de más")
def deflation_with_sigma_twice(A, Omega):
    return deflating(A, Omega, lambda R, sigma, u, v: R - sigma * np.outer(R @ v, v))


@wrong("svd_por_deflacion", "Restar solo la última capa")
def deflation_from_the_original(A, Omega):
    return deflating(A, Omega, lambda R, sigma, u, v: A - sigma * np.outer(u, v))


@wrong("svd_por_deflacion", "σ² en lugar de σ")
def deflation_returning_eigenvalues(A, Omega):
    U, _, Vt = deflation_by_projection(A, Omega)
    return U, [v @ A.T @ A @ v for v in Vt], Vt


@wrong("svd_por_deflacion", "Un factor traspuesto")
def deflation_with_u_in_rows(A, Omega):
    U, s, Vt = deflation_by_projection(A, Omega)
    return list(U.T), s, Vt


@wrong("svd_por_deflacion", "Un factor traspuesto")
def deflation_returning_v(A, Omega):
    U, s, Vt = deflation_by_projection(A, Omega)
    return U, s, Vt.T


@wrong("svd_por_deflacion", "Pocos pasos")
def deflation_in_a_hurry(A, Omega):
    return deflating(A, Omega, lambda R, sigma, u, v: R - sigma * np.outer(u, v), steps=8)


@wrong("svd_por_deflacion", "Modificar el argumento")
def deflation_in_place(A, Omega):
    layers = []
    for start in Omega.T:
        sigma, u, v = top_layer(A, start)
        layers.append((sigma, u, v))
        A -= sigma * np.outer(u, v)
    return stacked(layers)


@wrong("svd_por_deflacion", None)
def deflation_by_eigh(A, Omega):
    vectors = np.linalg.eigh(A.T @ A)[1].T[::-1]
    return stacked([power_triple(A, v) for v in vectors[: Omega.shape[1]]])


@wrong("svd_por_deflacion", "Falta el producto exterior")
def deflation_by_an_inner_product(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega.T:
        v = after_steps(R, v, 40)
        s = norm(R @ v)
        u = R @ v / s
        R = R - s * u @ v.T
        U.append(u)
        S.append(s)
        V.append(v)
    return np.array(U).T, S, V


@wrong("svd_por_deflacion", "Falta el producto exterior")
def deflation_with_v_before_u(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega.T:
        v = after_steps(R, v, 40)
        s = norm(R @ v)
        u = R @ v / s
        R = R - s * np.outer(v, u)
        U.append(u)
        S.append(s)
        V.append(v)
    return np.array(U).T, S, V


@wrong("svd_por_deflacion", "Filas de Omega en lugar de columnas")
def deflation_over_rows_of_omega(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega:
        v = after_steps(R, v, 40)
        s = norm(R @ v)
        u = R @ v / s
        R = R - s * np.outer(u, v)
        U.append(u)
        S.append(s)
        V.append(v)
    return np.array(U).T, S, V


@wrong("svd_por_deflacion", "Iterar con A en lugar del resto")
def deflation_iterating_on_a(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega.T:
        v = after_steps(A, v, 40)
        s = norm(R @ v)
        u = R @ v / s
        R = R - s * np.outer(u, v)
        U.append(u)
        S.append(s)
        V.append(v)
    return np.array(U).T, S, V


@wrong("svd_por_deflacion", "u sin normalizar")
def deflation_with_long_u(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega.T:
        v = after_steps(R, v, 40)
        s = norm(R @ v)
        u = R @ v
        R = R - np.outer(u, v)
        U.append(u)
        S.append(s)
        V.append(v)
    return np.array(U).T, S, V


@wrong("svd_por_deflacion", "return dentro del bucle")
def deflation_returning_early(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega.T:
        v = after_steps(R, v, 40)
        s = norm(R @ v)
        u = R @ v / s
        R = R - s * np.outer(u, v)
        U.append(u)
        S.append(s)
        V.append(v)
        return np.array(U).T, S, V


@wrong("svd_por_deflacion", None)
def deflation_transposing_first(A, Omega):
    R = A * 1.0
    U, S, V = [], [], []
    for v in Omega.T:
        v = after_steps(R.T, v, 40)
        s = norm(R @ v)
        u = R @ v / s
        R = R - s * np.outer(u, v)
        U.append(u)
        S.append(s)
        V.append(v)
    return np.array(U).T, S, V


def truncated(M, k):
    U, s, Vt = svd(M)
    return U[:, :k] @ np.diag(s[:k]) @ Vt[:k]


def mean_filled(A):
    M = np.array(A, dtype=float)
    for column in M.T:
        column[np.isnan(column)] = np.nanmean(column)
    return M


@right("completar_matriz")
def completion_until_it_settles(A, k):
    M, holes = mean_filled(A), np.isnan(A)
    for _ in range(500):
        new = truncated(M, k)[holes]
        if np.allclose(new, M[holes]):
            break
        M[holes] = new
    return M.tolist()


@right("completar_matriz")
def completion_by_alternating_least_squares(A, k):
    known = ~np.isnan(A)
    right_factor = svd(mean_filled(A))[2][:k].T

    def fit(data, mask, factor):
        gram = np.einsum("ij,ja,jb->iab", mask, factor, factor)
        return np.linalg.solve(gram, (np.nan_to_num(data) @ factor)[..., None])[..., 0]

    for _ in range(40):
        left_factor = fit(A, known, right_factor)
        right_factor = fit(A.T, known.T, left_factor)
    return np.where(known, A, left_factor @ right_factor.T)


@wrong("completar_matriz", "Quedan NaN")
def completion_comparing_with_nan(A, k):
    holes = np.equal(A, np.nan)
    return np.where(holes, truncated(np.where(holes, 0, A), k), A)


@wrong("completar_matriz", "Quedan NaN")
def completion_multiplying_by_the_mask(A, k):
    holes, M = np.isnan(A), mean_filled(A)
    for _ in range(50):
        M = holes * truncated(M, k) + ~holes * A
    return M


@wrong("completar_matriz", "No reponer los datos")
def completion_only_truncating(A, k):
    M = mean_filled(A)
    for _ in range(50):
        M = truncated(M, k)
    return M


@wrong("completar_matriz", "No reponer los datos")
def completion_returning_the_approximation(A, k):
    return truncated(completion_until_it_settles(A, k), k)


@wrong("completar_matriz", "El relleno no se mueve")
def completion_losing_the_mask(A, k):
    M = mean_filled(A)
    for _ in range(50):
        M = np.where(np.isnan(M), truncated(M, k), M)
    return M


@wrong("completar_matriz", "Pocas vueltas")
def completion_never_updating(A, k):
    start = mean_filled(A)
    for _ in range(50):
        M = np.where(np.isnan(A), truncated(start, k), A)
    return M


@wrong("completar_matriz", "Pocas vueltas")
def completion_in_k_steps(A, k):
    M = mean_filled(A)
    for _ in range(k):
        M = np.where(np.isnan(A), truncated(M, k), A)
    return M


@wrong("completar_matriz", "Una capa de más o de menos")
def completion_with_an_extra_layer(A, k):
    M = mean_filled(A)
    for _ in range(50):
        M = np.where(np.isnan(A), truncated(M, k + 1), A)
    return M


@wrong("completar_matriz", "Una capa de más o de menos")
def completion_with_a_layer_missing(A, k):
    return completion_until_it_settles(A, k - 1)


@wrong("completar_matriz", "Pocas vueltas")
def completion_nearly_there(A, k):
    M = mean_filled(A)
    for _ in range(25):
        M = np.where(np.isnan(A), truncated(M, k), A)
    return M


@wrong("completar_matriz", "Pocas vueltas")
def completion_once_from_zeros(A, k):
    return np.where(np.isnan(A), truncated(np.nan_to_num(A), k), A)


@wrong("completar_matriz", "Modificar el argumento")
def completion_in_place(A, k):
    holes = np.isnan(A)
    A[holes] = mean_filled(A)[holes]
    for _ in range(50):
        A[holes] = truncated(A, k)[holes]
    return A


@wrong("completar_matriz", "No reponer los datos")
def completion_with_where_reversed(A, k):
    h = np.isnan(A)
    M = np.where(h, np.nanmean(A, 0), A)
    for _ in range(50):
        M = np.where(h, M, cut_to_rank(M, k))
    return M


@wrong("completar_matriz", "Medias de las filas")
def completion_from_row_means(A, k):
    h = np.isnan(A)
    M = np.where(h, np.nanmean(A, 1), A)
    for _ in range(50):
        M = np.where(h, cut_to_rank(M, k), A)
    return M


@wrong("completar_matriz", "Asignar a los huecos una matriz entera")
def completion_assigning_a_whole_matrix(A, k):
    h = np.isnan(A)
    M = np.where(h, np.nanmean(A, 0), A)
    for _ in range(50):
        M[h] = cut_to_rank(M, k)
    return M


def cosines(rows, vector):
    return [row @ vector / (norm(row) * norm(vector)) if any(vector) else 0 for row in rows]


@right("similitud_latente")
def similarity_by_eigh(X, consulta, k):
    V = np.linalg.eigh(X.T @ X)[1][:, -k:]
    return cosines(X @ V, consulta @ V)


@right("similitud_latente")
def similarity_with_a_tiny_guard(X, consulta, k):
    U, s, Vt = svd(X)
    T, z = U[:, :k] * s[:k], Vt[:k] @ consulta
    return T @ z / (np.sqrt((T**2).sum(1) * (z @ z)) + 1e-12)


@wrong("similitud_latente", "Búsqueda literal")
def similarity_of_the_counts(X, consulta, k):
    return cosines(X, consulta)


@wrong("similitud_latente", "Productos escalares en lugar de cosenos")
def similarity_unnormalised(X, consulta, k):
    return truncated(X, k) @ consulta


@wrong("similitud_latente", "Una sola norma para todos los textos")
def similarity_without_axis(X, consulta, k):
    V = svd(X)[2][:k].T
    return (X @ V) @ (consulta @ V) / norm(X @ V) / norm(consulta @ V)


@wrong("similitud_latente", "Longitudes de antes de reducir")
def similarity_with_the_raw_query(X, consulta, k):
    return cosines(truncated(X, k), consulta)


@wrong("similitud_latente", "Σ sobra o falta")
def similarity_from_u(X, consulta, k):
    U, _, Vt = svd(X)
    return cosines(U[:, :k], Vt[:k] @ consulta)


@wrong("similitud_latente", "Σ sobra o falta")
def similarity_whitened(X, consulta, k):
    U, s, Vt = svd(X)
    return cosines(U[:, :k], np.diag(1 / s[:k]) @ Vt[:k] @ consulta)


@wrong("similitud_latente", "Una capa de más o de menos")
def similarity_with_a_layer_missing(X, consulta, k):
    return similarity_by_eigh(X, consulta, k - 1)


@wrong("similitud_latente", "Una capa de más o de menos")
def similarity_with_an_extra_layer(X, consulta, k):
    V = svd(X, full_matrices=False)[2][: k + 1].T
    return cosines(X @ V, consulta @ V)


@wrong("similitud_latente", "V en lugar de Vᵀ")
def similarity_from_columns(X, consulta, k):
    _, _, V = svd(X)
    return cosines(X @ V[:, :k], consulta @ V[:, :k])


@wrong("similitud_latente", "Cosenos sin signo")
def similarity_in_absolute_value(X, consulta, k):
    return np.abs(similarity_by_eigh(X, consulta, k))


@wrong("similitud_latente", "Centrar los recuentos")
def similarity_by_pca(X, consulta, k):
    return similarity_by_eigh(X - X.mean(0), consulta - X.mean(0), k)


@wrong("similitud_latente", "La consulta nula")
def similarity_dividing_by_zero(X, consulta, k):
    V = svd(X)[2][:k].T
    return (X @ V) @ (consulta @ V) / norm(X @ V, axis=1) / norm(consulta @ V)


@wrong("similitud_latente", "Un divisor sin paréntesis")
def similarity_without_brackets(X, consulta, k):
    V = svd(X)[2][:k]
    z = V @ consulta
    T = X @ V.T
    if not consulta.any():
        return np.zeros(len(X))
    return T @ z / norm(T, axis=1) * norm(z)


@wrong("similitud_latente", "Una sola norma para todos los textos")
def similarity_with_column_lengths(X, consulta, k):
    V = svd(X)[2][:k]
    z = V @ consulta
    T = X @ V.T
    if not consulta.any():
        return np.zeros(len(X))
    return T @ z / norm(T, axis=0) / norm(z)


@wrong("similitud_latente", "Mezclar k entradas con d")
def similarity_with_the_whole_query(X, consulta, k):
    V = svd(X)[2][:k]
    z = consulta
    T = X @ V.T
    if not consulta.any():
        return np.zeros(len(X))
    return T @ z / norm(T, axis=1) / norm(z)


@wrong("similitud_latente", "Cómo saber si la consulta es nula")
def similarity_comparing_an_array(X, consulta, k):
    V = svd(X)[2][:k]
    z = V @ consulta
    T = X @ V.T
    if consulta == 0:
        return np.zeros(len(X))
    return T @ z / norm(T, axis=1) / norm(z)


@wrong("similitud_latente", "Cómo saber si la consulta es nula")
def similarity_testing_with_all(X, consulta, k):
    V = svd(X)[2][:k]
    z = V @ consulta
    T = X @ V.T
    if consulta.all() == 0:
        return np.zeros(len(X))
    return T @ z / norm(T, axis=1) / norm(z)


@wrong("similitud_latente", "Cosenos ordenados")
def similarity_as_a_ranking(X, consulta, k):
    V = svd(X)[2][:k]
    z = V @ consulta
    T = X @ V.T
    if not consulta.any():
        return np.zeros(len(X))
    return np.sort(T @ z / norm(T, axis=1) / norm(z))[::-1]


def sample_basis(A, Omega, q):
    Y = A @ Omega
    for _ in range(q):
        Y = A @ (A.T @ qr(Y)[0])
    return qr(Y)[0]


def layers_within(Q, A, k):
    small, s, Vt = svd(Q.T @ A)
    return Q @ small[:, :k], s[:k], Vt[:k]


@right("svd_aleatorizada")
def sketch_by_eigh(A, Omega, k, q):
    Q = sample_basis(A, Omega, q)
    B = (A.T @ Q).T
    values, vectors = np.linalg.eigh(B @ B.T)
    s, U = np.sqrt(values[::-1][:k]), Q @ vectors[:, ::-1][:, :k]
    return U.tolist(), list(s), (A.T @ U / s).T


@right("svd_aleatorizada")
def sketch_with_svd_bases(A, Omega, k, q):
    Q = svd(A @ Omega, full_matrices=False)[0]
    for _ in range(q):
        Q = svd(A @ A.T @ Q, full_matrices=False)[0]
    U, s, Vt = svd(Q @ Q.T @ A)
    return -U[:, :k], s[:k], -Vt[:k]


@wrong("svd_aleatorizada", "La SVD exacta")
def sketch_ignoring_omega(A, Omega, k, q):
    U, s, Vt = svd(A)
    return U[:, :k], s[:k], Vt[:k]


@wrong("svd_aleatorizada", "La SVD exacta")
def sketch_with_a_complete_qr(A, Omega, k, q):
    return layers_within(qr(A @ Omega, mode="complete")[0], A, k)


@wrong("svd_aleatorizada", "Falta volver con Q")
def sketch_left_small(A, Omega, k, q):
    U, s, Vt = svd(sample_basis(A, Omega, q).T @ A)
    return U[:, :k], s[:k], Vt[:k]


@wrong("svd_aleatorizada", "Q no es U")
def sketch_returning_q(A, Omega, k, q):
    Q = sample_basis(A, Omega, q)
    _, s, Vt = svd(Q.T @ A)
    return Q[:, :k], s[:k], Vt[:k]


@wrong("svd_aleatorizada", "V en lugar de Vᵀ")
def sketch_cutting_columns(A, Omega, k, q):
    Q = sample_basis(A, Omega, q)
    U, s, V = svd(Q.T @ A, full_matrices=False)
    return Q @ U[:, :k], s[:k], V[:, :k]


@wrong("svd_aleatorizada", "Sobran capas")
def sketch_untrimmed(A, Omega, k, q):
    return layers_within(sample_basis(A, Omega, q), A, Omega.shape[1])


@wrong("svd_aleatorizada", "Recortar antes de tiempo")
def sketch_trimming_q(A, Omega, k, q):
    return layers_within(sample_basis(A, Omega, q)[:, :k], A, k)


@wrong("svd_aleatorizada", "Muestra sin ortonormalizar")
def sketch_without_qr(A, Omega, k, q):
    return layers_within(A @ Omega, A, k)


@wrong("svd_aleatorizada", "Otro número de pasos")
def sketch_ignoring_q(A, Omega, k, q):
    return layers_within(qr(A @ Omega)[0], A, k)


@wrong("svd_aleatorizada", "Otro número de pasos")
def sketch_never_updating(A, Omega, k, q):
    Y = A @ Omega
    Q = qr(Y)[0]
    for _ in range(q):
        Q = qr(A @ (A.T @ Y))[0]
    return layers_within(Q, A, k)


@wrong("svd_aleatorizada", "Ortonormalizar solo al final")
def sketch_collapsing(A, Omega, k, q):
    Y = A @ Omega
    for _ in range(q):
        Y = A @ (A.T @ Y)
        Y = Y / norm(Y, axis=0)
    return layers_within(qr(Y)[0], A, k)


@wrong("svd_aleatorizada", "Solo vale con matrices densas")
def sketch_converting_to_an_array(A, Omega, k, q):
    return sketch_by_eigh(np.asarray(A, dtype=float), Omega, k, q)


@wrong("svd_aleatorizada", "Otra muestra")
def sketch_with_its_own_omega(A, Omega, k, q):
    return sketch_by_eigh(A, np.random.randn(*Omega.shape), k, q)


@wrong("svd_aleatorizada", "qr devuelve dos matrices")
def sketch_keeping_both_qr_factors(A, Omega, k, q):
    Q = qr(A @ Omega)
    for _ in range(q):
        Q = qr(A @ (A.T @ Q))
    U, s, V = svd(Q.T @ A, full_matrices=False)
    return (Q @ U)[:, :k], s[:k], V[:k]


@wrong("svd_aleatorizada", "Un producto con Q no encaja")
def sketch_without_transposing_q(A, Omega, k, q):
    Q = qr(A @ Omega)[0]
    for _ in range(q):
        Q = qr(A @ (A.T @ Q))[0]
    U, s, V = svd(Q @ A, full_matrices=False)
    return (Q @ U)[:, :k], s[:k], V[:k]


@wrong("svd_aleatorizada", "A y Aᵀ, intercambiadas")
def sketch_stepping_the_wrong_way(A, Omega, k, q):
    Q = qr(A @ Omega)[0]
    for _ in range(q):
        Q = qr(A.T @ (A @ Q))[0]
    U, s, V = svd(Q.T @ A, full_matrices=False)
    return (Q @ U)[:, :k], s[:k], V[:k]


@wrong("svd_aleatorizada", "La SVD de la muestra")
def sketch_decomposing_the_sample(A, Omega, k, q):
    Q = qr(A @ Omega)[0]
    for _ in range(q):
        Q = qr(A @ (A.T @ Q))[0]
    U, s, V = svd(Q.T @ A @ Omega, full_matrices=False)
    return (Q @ U)[:, :k], s[:k], V[:k]


@wrong("svd_aleatorizada", "Filas de U en lugar de columnas")
def sketch_cutting_rows_of_u(A, Omega, k, q):
    Q = qr(A @ Omega)[0]
    for _ in range(q):
        Q = qr(A @ (A.T @ Q))[0]
    U, s, V = svd(Q.T @ A, full_matrices=False)
    return (Q @ U)[:k], s[:k], V[:k]


@wrong("svd_aleatorizada", "Muestra sin ortonormalizar")
def sketch_without_the_last_qr(A, Omega, k, q):
    Q = qr(A @ Omega)[0]
    for _ in range(q):
        Q = A @ (A.T @ qr(Q)[0])
    U, s, V = svd(Q.T @ A, full_matrices=False)
    return (Q @ U)[:, :k], s[:k], V[:k]


@right("contraejemplo_arranque")
def start_fooled_by_a_symmetric_matrix():
    return [[2, -1], [-1, 2]]


@right("contraejemplo_arranque")
def start_fooled_by_layers():
    v1, v2 = np.array([1, 1, -2]) / np.sqrt(6), np.ones(3) / np.sqrt(3)
    return 2 * np.outer([0.6, 0.8], v1) + np.outer([-0.8, 0.6], v2)


@wrong("contraejemplo_arranque", "El arranque está en el núcleo")
def start_annihilated():
    return [[1, -1], [-1, 1]]


@wrong("contraejemplo_arranque", "Perpendicular a u₁ en lugar de a v₁")
def start_perpendicular_to_u():
    return np.array([[5, 1], [-5, 1]])


@wrong("contraejemplo_arranque", "Falla, pero por poco")
def start_fooled_a_little():
    return [[3, -3], [2, 2]]


@wrong("contraejemplo_arranque", "Valores singulares próximos")
def start_slowed_by_a_near_tie():
    return np.diag([1, 0.999])


@wrong("contraejemplo_arranque", "El arranque contiene algo de v₁")
def start_as_in_the_lesson():
    return np.diag([3, 1])
