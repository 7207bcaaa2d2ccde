import math

import numpy as np

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "aproximar_rango: U, s, Vt = np.linalg.svd(A, full_matrices=True)": "the factors are sliced",
    "quitar_ruido: U, s, Vt = np.linalg.svd(Y, full_matrices=True)": "the factors are sliced",
    "elegir_rango: return int(np.argmax(energia > umbral - 1e-12)) + 1": (
        "differs only on an equality that round-off decides"
    ),
    "quitar_ruido: k = int(np.sum(s >= tau * (np.sqrt(m) + np.sqrt(n))))": (
        "differs only on an equality that round-off decides"
    ),
}


def thin_svd(A):
    return np.linalg.svd(A, full_matrices=False)


def descending_eigh(S):
    values, vectors = np.linalg.eigh(S)
    return values[::-1].clip(0), vectors[:, ::-1]


def leading_layers(A, k):
    U, s, Vt = thin_svd(A)
    return U[:, :k] * s[:k] @ Vt[:k]


@right("aproximar_rango")
def approximation_by_projection(A, k):
    U = descending_eigh(A @ A.T)[1][:, :k]
    return (U @ U.T @ A).tolist()


@right("aproximar_rango")
def approximation_layer_by_layer(A, k):
    rest = A.astype(complex)
    for _ in range(k):
        rest = rest - leading_layers(rest.real, 1)
    return A - rest


@right("aproximar_rango")
def approximation_breaking_ties_the_other_way(A, k):
    U, s, Vt = thin_svd(A)
    chosen = np.argsort(s.round(9), kind="stable")[::-1][:k]
    return U[:, chosen] @ np.diag(s[chosen]) @ Vt[chosen]


@wrong("aproximar_rango", "Una capa de más")
def approximation_including_index_k(A, k):
    U, s, Vt = thin_svd(A)
    s[k + 1 :] = 0
    return U @ np.diag(s) @ Vt


@wrong("aproximar_rango", "Una capa de más")
def approximation_looping_to_k(A, k):
    U, s, Vt = np.linalg.svd(A)
    return sum(s[i] * np.outer(U[:, i], Vt[i]) for i in range(k + 1))


@wrong("aproximar_rango", "Una capa de menos")
def approximation_stopping_early(A, k):
    return leading_layers(A, k - 1)


@wrong("aproximar_rango", "Una sola capa")
def approximation_overwritten_in_the_loop(A, k):
    U, s, Vt = thin_svd(A)
    B = np.zeros(A.shape)
    for i in range(k):
        B = s[i] * np.outer(U[:, i], Vt[i])
    return B


@wrong("aproximar_rango", "Otras capas")
def approximation_by_ascending_eigh(A, k):
    V = np.linalg.eigh(A.T @ A)[1][:, :k]
    return A @ V @ V.T


@wrong("aproximar_rango", "Otras capas")
def approximation_by_unsorted_eig(A, k):
    V = np.linalg.eig(A.T @ A)[1].real[:, :k]
    return A @ V @ np.linalg.pinv(V)


@wrong("aproximar_rango", "Otras capas")
def approximation_is_the_tail(A, k):
    U, s, Vt = thin_svd(A)
    return U[:, k:] @ np.diag(s[k:]) @ Vt[k:]


@wrong("aproximar_rango", "V en lugar de Vᵀ")
def approximation_from_columns_of_vt(A, k):
    U, s, V = thin_svd(A)
    return U[:, :k] @ np.diag(s[:k]) @ V.T[:k]


@wrong("aproximar_rango", "Faltan los valores singulares")
def approximation_without_sigma(A, k):
    U, _, Vt = np.linalg.svd(A)
    return U[:, :k] @ Vt[:k]


@wrong("aproximar_rango", "Signos sin emparejar")
def approximation_from_two_eigenproblems(A, k):
    values, U = descending_eigh(A @ A.T)
    return U[:, :k] * np.sqrt(values[:k]) @ descending_eigh(A.T @ A)[1][:, :k].T


@wrong("aproximar_rango", "V en lugar de Vᵀ")
def approximation_slicing_every_factor_alike(A, k):
    U, s, Vt = thin_svd(A)
    return U[:, :k] @ np.diag(s[:k]) @ Vt[:, :k]


@wrong("aproximar_rango", "σ² en lugar de σ")
def approximation_scaled_by_eigenvalues(A, k):
    U, _, Vt = thin_svd(A)
    return U[:, :k] @ np.diag(descending_eigh(A.T @ A)[0][:k]) @ Vt[:k]


@wrong("aproximar_rango", "s no es Σ")
def approximation_without_diag(A, k):
    U, s, Vt = np.linalg.svd(A)
    return np.dot(np.dot(U[:, :k], s[:k]), Vt[:k, :])


@wrong("aproximar_rango", "Factores sin multiplicar")
def approximation_as_scores(A, k):
    return A @ thin_svd(A)[2][:k].T


@wrong("aproximar_rango", "Factores sin multiplicar")
def approximation_as_three_factors(A, k):
    U, s, Vt = thin_svd(A)
    return U[:, :k], s[:k], Vt[:k]


@wrong("aproximar_rango", "Cortar por valor en un empate")
def approximation_by_comparing_values(A, k):
    U, s, Vt = thin_svd(A)
    if k < len(s):
        s[s <= s[k]] = 0
    return U * s @ Vt


@wrong("aproximar_rango", "El caso k = 0")
def approximation_from_an_empty_sum(A, k):
    U, s, Vt = thin_svd(A)
    return sum(s[i] * np.outer(U[:, i], Vt[i]) for i in range(k))


@wrong("aproximar_rango", "Capas con σ = 0")
def approximation_dividing_by_zero(A, k):
    values, V = descending_eigh(A.T @ A)
    s = np.sqrt(values[:k])
    return (A @ V[:, :k] / s) @ np.diag(s) @ V[:, :k].T


@wrong("aproximar_rango", "Solo vale con matrices cuadradas")
def approximation_from_full_factors(A, k):
    U, s, Vt = np.linalg.svd(A)
    s[k:] = 0
    return U @ np.diag(s) @ Vt


@wrong("aproximar_rango", "Decimales en un array de enteros")
def approximation_into_integers(A, k):
    return leading_layers(A, k).astype(A.dtype)


@wrong("aproximar_rango", None)
def approximation_of_centred_data(A, k):
    return leading_layers(A - A.mean(axis=0), k) + A.mean(axis=0)


@wrong("aproximar_rango", None)
def approximation_rounded(A, k):
    return leading_layers(A, k).round(4)


@wrong("aproximar_rango", "Sin truncar")
def approximation_is_the_matrix(A, k):
    return A


@wrong("aproximar_rango", "U mal recortada")
def approximation_from_rows_of_u(A, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U[:k] @ np.diag(s[:k]) @ Vt[:k]


@wrong("aproximar_rango", "U mal recortada")
def approximation_from_layers_of_rows(A, k):
    U, s, V = np.linalg.svd(A)
    return sum((s[i] * np.outer(U[i], V[i]) for i in range(k)), np.zeros(A.shape))


@wrong("aproximar_rango", "Vt mal recortada")
def approximation_transposing_the_cut_vt(A, k):
    U, s, V = np.linalg.svd(A)
    return U[:, :k] @ np.diag(s[:k]) @ V[:k].T


@wrong("aproximar_rango", "Vt mal recortada")
def approximation_with_the_whole_vt(A, k):
    U, s, V = np.linalg.svd(A)
    return U[:, :k] @ np.diag(s[:k]) @ V


@wrong("aproximar_rango", "* en lugar de @")
def approximation_entry_by_entry(A, k):
    U, s, V = np.linalg.svd(A)
    return U[:, :k] * np.diag(s[:k]) * V[:k]


@wrong("aproximar_rango", "Falta el producto exterior")
def approximation_from_inner_products(A, k):
    U, s, V = np.linalg.svd(A)
    return sum(s[i] * U[:, i] @ V[i] for i in range(k))


@right("energia_acumulada")
def energy_by_a_loop(s):
    return [sum(x * x for x in s[: i + 1]) / sum(x * x for x in s) for i in range(len(s))]


@right("energia_acumulada")
def energy_from_what_is_lost(s):
    return (
        1 - np.array([np.linalg.norm(s[i + 1 :]) / np.linalg.norm(s) for i in range(len(s))]) ** 2
    )


@wrong("energia_acumulada", "σ en lugar de σ²")
def energy_of_plain_values(s):
    return (s / sum(s)).cumsum()


@wrong("energia_acumulada", "Sin acumular")
def energy_of_each_layer(s):
    return [x**2 / np.sum(s**2) for x in s]


@wrong("energia_acumulada", "Sin dividir por la energía total")
def energy_in_absolute_terms(s):
    return np.cumsum(s**2)


@wrong("energia_acumulada", "Sin dividir por la energía total")
def energy_over_the_squared_sum(s):
    return np.cumsum(s**2) / np.sum(s) ** 2


@wrong("energia_acumulada", "Porcentaje en lugar de fracción")
def energy_per_cent(s):
    return 100 * np.cumsum(s**2) / np.sum(s**2)


@wrong("energia_acumulada", "El cuadrado de la suma")
def energy_squaring_last(s):
    return np.cumsum(s) ** 2 / np.sum(s) ** 2


@wrong("energia_acumulada", "Cociente de normas")
def energy_as_norms(s):
    return [np.linalg.norm(s[: i + 1]) / np.linalg.norm(s) for i in range(len(s))]


@wrong("energia_acumulada", "Empezar con cero capas")
def energy_from_an_empty_slice(s):
    return np.array([np.sum(s[:k] ** 2) / np.sum(s**2) for k in range(len(s))])


@wrong("energia_acumulada", "Modificar el argumento")
def energy_squaring_in_place(s):
    s **= 2
    return np.cumsum(s) / np.sum(s)


@wrong("energia_acumulada", "Un solo número")
def energy_as_one_number(s):
    return np.sum(s**2) / np.sum(s**2)


@wrong("energia_acumulada", "Falta la última capa")
def energy_stopping_short(s):
    return np.array([np.sum(s[:k] ** 2) / np.sum(s**2) for k in range(1, len(s))])


@wrong("energia_acumulada", "s ya son los valores singulares")
def energy_decomposing_s(s):
    s = np.linalg.svd(s)[1]
    return np.cumsum(s**2) / np.sum(s**2)


@wrong("energia_acumulada", "σ en lugar de σ²")
def energy_squared_only_below(s):
    return np.cumsum(s) / np.sum(s**2)


@right("error_truncamiento")
def errors_in_plain_python(s, k):
    return [max(s[k:], default=0), math.hypot(*s[k:])]


@right("error_truncamiento")
def errors_by_subtraction(s, k):
    lost = max(np.linalg.norm(s) ** 2 - np.sum(s[:k] ** 2), 0)
    return np.array([np.append(s, 0)[k], lost**0.5])


@wrong("error_truncamiento", "Índice desplazado")
def errors_copying_the_subscript(s, k):
    return s[k + 1], np.sqrt(np.sum(s[k + 1 :] ** 2))


@wrong("error_truncamiento", "Índice desplazado")
def errors_from_the_last_kept_value(s, k):
    return s[k - 1], np.linalg.norm(s[k:])


@wrong("error_truncamiento", "Falta la raíz")
def errors_without_the_root(s, k):
    return s[k], np.sum(s[k:] ** 2)


@wrong("error_truncamiento", "σ en lugar de σ²")
def errors_adding_values(s, k):
    return max(s[k:], default=0), sum(s[k:])


@wrong("error_truncamiento", "σ en lugar de σ²")
def errors_without_the_squares(s, k):
    return max(s[k:], default=0), math.sqrt(sum(s[k:]))


@wrong("error_truncamiento", "Las capas conservadas en lugar de las descartadas")
def errors_of_the_head(s, k):
    return s[k], np.linalg.norm(s[:k])


@wrong("error_truncamiento", "Resultados en otro orden")
def errors_swapped(s, k):
    return np.linalg.norm(s[k:]), max(s[k:], default=0)


@wrong("error_truncamiento", "La norma espectral de un vector")
def errors_as_vector_norms(s, k):
    return np.linalg.norm(s[k:], 2), np.linalg.norm(s[k:])


@wrong("error_truncamiento", "El caso k = 0")
def errors_zero_at_both_ends(s, k):
    return (s[k], np.linalg.norm(s[k:])) if 0 < k < len(s) else (0, 0)


@wrong("error_truncamiento", "Error relativo")
def errors_relative(s, k):
    return max(s[k:], default=0) / s[0], np.linalg.norm(s[k:]) / np.linalg.norm(s)


@wrong("error_truncamiento", "Ninguna capa descartada")
def errors_past_the_end(s, k):
    return s[k], np.linalg.norm(s[k:])


@wrong("error_truncamiento", "La raíz de un redondeo negativo")
def errors_by_unguarded_subtraction(s, k):
    return max(s[k:], default=0), np.sqrt(np.linalg.norm(s) ** 2 - np.sum(s[:k] ** 2))


@wrong("error_truncamiento", "El menor de los descartados")
def errors_from_the_smallest_value(s, k):
    return (s[-1] if k < len(s) else 0), np.linalg.norm(s[k:])


@wrong("error_truncamiento", "Restar las normas")
def errors_subtracting_norms(s, k):
    return (s[k] if k < len(s) else 0), np.linalg.norm(s) - np.linalg.norm(s[:k])


@wrong("error_truncamiento", "Falta el último valor singular")
def errors_without_the_last_value(s, k):
    return (s[k] if k < len(s) else 0), np.linalg.norm(s[k:-1])


@wrong("error_truncamiento", "Falta el último valor singular")
def errors_ending_too_soon(s, k):
    if k >= len(s) - 1:
        return 0, 0
    return s[k], np.linalg.norm(s[k:])


def shares(s):
    return np.cumsum(s**2) / np.sum(s**2)


@right("elegir_rango")
def choice_by_a_loop(s, umbral):
    k = 1
    while sum(s[:k] ** 2) < (umbral - 1e-12) * sum(s**2):
        k += 1
    return k


@right("elegir_rango")
def choice_by_bisection(s, umbral):
    return np.searchsorted(shares(s) + 1e-12, umbral) + 1.0


@wrong("elegir_rango", "Una capa de menos")
def choice_is_the_position(s, umbral):
    return np.argmax(shares(s) >= umbral)


@wrong("elegir_rango", "Una capa de menos")
def choice_counting_those_below(s, umbral):
    return max(1, np.sum(shares(s) < umbral - 1e-12))


@wrong("elegir_rango", "Uno de más")
def choice_indexing_by_k(s, umbral):
    for k in range(1, len(s) + 1):
        if shares(s)[k - 1] >= umbral - 1e-12:
            return k + 1


@wrong("elegir_rango", "σ en lugar de σ²")
def choice_by_plain_values(s, umbral):
    return np.where(np.cumsum(s / s.sum()) >= umbral - 1e-12)[0][0] + 1


@wrong("elegir_rango", "Contar las que superan el umbral")
def choice_counting_those_above(s, umbral):
    return np.count_nonzero(shares(s) >= umbral - 1e-12)


@wrong("elegir_rango", "Falta el margen")
def choice_without_margin(s, umbral):
    return np.argmax(shares(s) >= umbral) + 1


@wrong("elegir_rango", "Falta el margen")
def choice_strictly_above(s, umbral):
    return np.flatnonzero(shares(s) > umbral)[0] + 1


@wrong("elegir_rango", "Un margen demasiado ancho")
def choice_by_isclose(s, umbral):
    return np.argmax((shares(s) > umbral) | np.isclose(shares(s), umbral)) + 1


@wrong("elegir_rango", "k no depende del umbral")
def choice_without_dividing(s, umbral):
    return np.argmax((s**2).cumsum() >= umbral - 1e-12) + 1


@wrong("elegir_rango", "La energía más cercana al umbral")
def choice_of_the_nearest_share(s, umbral):
    return np.argmin(abs(shares(s) - umbral)) + 1


@wrong("elegir_rango", "El umbral 0")
def choice_starting_from_none(s, umbral):
    k, energy = 0, 0
    while energy < umbral - 1e-12:
        energy += s[k] ** 2 / np.sum(s**2)
        k += 1
    return k


@wrong("elegir_rango", "k no depende del umbral")
def rank_looping_over_single_shares(s, umbral):
    e = s**2 / np.sum(s**2)
    for i in range(len(s)):
        if e[i] >= umbral - 1e-12:
            return i + 1
    return len(s)


@wrong("elegir_rango", "Cociente de normas")
def rank_from_a_ratio_of_norms(s, umbral):
    return np.argmax(np.sqrt(np.cumsum(s**2)) / np.linalg.norm(s) >= umbral - 1e-12) + 1


@wrong("elegir_rango", "Todas las posiciones")
def rank_as_every_position(s, umbral):
    return np.where(np.cumsum(s**2) / np.sum(s**2) >= umbral - 1e-12)[0] + 1


@wrong("elegir_rango", "La energía en lugar de k")
def rank_as_its_energy(s, umbral):
    e = np.cumsum(s**2) / np.sum(s**2)
    return e[np.argmax(e >= umbral - 1e-12)]


@right("rango_uno_a_mano")
def by_hand_with_four_decimals():
    return 6.7082 * np.outer([-0.4472, -0.8944], [-0.6667, -0.3333, -0.6667]), 3.16


@right("rango_uno_a_mano")
def by_hand_as_a_projection():
    M = np.array([[4, 1, 0], [3, 2, 5]])
    M1 = np.outer([1, 2], [1, 2]) @ M / 5
    return [M1.tolist(), np.linalg.norm(M - M1)]


@wrong("rango_uno_a_mano", "La capa pequeña")
def by_hand_with_the_small_eigenvalue():
    return [[2, 0, -2], [-1, 0, 1]], math.sqrt(45)


@wrong("rango_uno_a_mano", "Signos sin emparejar")
def by_hand_with_one_sign_flipped():
    return np.outer([1, 2], [-2, -1, -2]), math.sqrt(10)


@wrong("rango_uno_a_mano", "Una capa de otro tamaño")
def by_hand_with_the_eigenvalue_for_sigma():
    return 45 * np.outer(np.array([1, 2]) / 5**0.5, np.array([2, 1, 2]) / 3), 10


@wrong("rango_uno_a_mano", "Una capa de otro tamaño")
def by_hand_without_normalising():
    return np.outer([1, 2], [10, 5, 10]), math.sqrt(10)


@wrong("rango_uno_a_mano", "El error, al cuadrado")
def by_hand_with_squared_error():
    return [[2, 1, 2], [4, 2, 4]], 10


@wrong("rango_uno_a_mano", "La capa conservada en lugar de la descartada")
def by_hand_with_sigma_one_as_error():
    return [[2, 1, 2], [4, 2, 4]], 3 * math.sqrt(5)


@wrong("rango_uno_a_mano", "No es el autovector")
def by_hand_keeping_the_longer_row():
    return [[0, 0, 0], [3, 2, 5]], math.sqrt(17)


@wrong("rango_uno_a_mano", None)
def by_hand_with_numpy():
    return leading_layers(np.array([[4, 1, 0], [3, 2, 5]]), 1), math.sqrt(10)


@wrong("rango_uno_a_mano", "La capa, traspuesta")
def by_hand_from_the_other_side():
    return np.array([[2, 1, 2], [4, 2, 4]]).T, np.sqrt(10)


@wrong("rango_uno_a_mano", "Resultados en otro orden")
def by_hand_error_first():
    return np.sqrt(10), np.array([[2, 1, 2], [4, 2, 4]])


@wrong("rango_uno_a_mano", "No es el autovector")
def by_hand_with_u_upside_down():
    return np.array([[4, 2, 4], [2, 1, 2]]), np.sqrt(10)


@wrong("rango_uno_a_mano", "Demasiado redondeo")
def by_hand_to_one_decimal():
    return np.array([[2, 1, 2], [4, 2, 4]]), 3.2


@wrong("rango_uno_a_mano", "Otra medida del error")
def by_hand_adding_absolute_values():
    return np.array([[2, 1, 2], [4, 2, 4]]), 6


def factors_with(imagen, k):
    U, s, Vt = thin_svd(imagen)
    return U[:, :k], np.diag(s[:k]) @ Vt[:k]


@right("comprimir_imagen")
def factors_sharing_sigma(imagen, presupuesto):
    U, s, Vt = thin_svd(imagen)
    k = int(presupuesto / sum(imagen.shape))
    return (U * np.sqrt(s))[:, :k].tolist(), (np.sqrt(s)[:, None] * Vt)[:k].tolist()


@right("comprimir_imagen")
def factors_by_eigh(imagen, presupuesto):
    A, k = imagen.astype(float), min(imagen.shape)
    while k * sum(A.shape) > presupuesto:
        k -= 1
    V = descending_eigh(A.T @ A)[1][:, :k][:, ::-1]
    return [A @ V, V.T]


@wrong("comprimir_imagen", "Faltan los valores singulares")
def factors_without_sigma(imagen, presupuesto):
    U, _, Vt = thin_svd(imagen)
    k = presupuesto // sum(imagen.shape)
    return U[:, :k], Vt[:k]


@wrong("comprimir_imagen", "Los valores singulares, dos veces")
def factors_both_scaled(imagen, presupuesto):
    U, s, Vt = thin_svd(imagen)
    k = presupuesto // sum(imagen.shape)
    return U[:, :k] @ np.diag(s[:k]), np.diag(s[:k]) @ Vt[:k]


@wrong("comprimir_imagen", "R, traspuesta")
def factors_both_in_columns(imagen, presupuesto):
    L, R = factors_with(imagen, presupuesto // sum(imagen.shape))
    return L, R.T


@wrong("comprimir_imagen", "V en lugar de Vᵀ")
def factors_from_columns_of_vt(imagen, presupuesto):
    U, s, V = thin_svd(imagen)
    k = presupuesto // sum(imagen.shape)
    return U[:, :k] * s[:k], V[:, :k].T


@wrong("comprimir_imagen", "Pagar aparte los valores singulares")
def factors_paying_for_sigma(imagen, presupuesto):
    return factors_with(imagen, presupuesto // (sum(imagen.shape) + 1))


@wrong("comprimir_imagen", "Redondear k hacia arriba")
def factors_rounding(imagen, presupuesto):
    return factors_with(imagen, int(np.round(presupuesto / sum(imagen.shape))))


@wrong("comprimir_imagen", "Redondear k hacia arriba")
def factors_overshooting_in_a_loop(imagen, presupuesto):
    k = 0
    while k * sum(imagen.shape) <= presupuesto:
        k += 1
    return factors_with(imagen, k)


@wrong("comprimir_imagen", "Presupuesto sin agotar")
def factors_strictly_under_budget(imagen, presupuesto):
    k = 0
    while (k + 1) * sum(imagen.shape) < presupuesto:
        k += 1
    return factors_with(imagen, k)


@wrong("comprimir_imagen", "El precio de una capa")
def factors_paying_for_one_side(imagen, presupuesto):
    return factors_with(imagen, presupuesto // len(imagen))


@wrong("comprimir_imagen", "Más capas de las que hay")
def factors_without_a_cap(imagen, presupuesto):
    U, s, Vt = np.linalg.svd(imagen)
    k = presupuesto // sum(imagen.shape)
    return U[:, :k] * s[:k], Vt[:k]


@wrong("comprimir_imagen", "Desbordamiento de uint8")
def factors_from_an_overflowing_product(imagen, presupuesto):
    k = min(presupuesto // sum(imagen.shape), *imagen.shape)
    V = descending_eigh(imagen.T @ imagen)[1][:, :k]
    return imagen @ V, V.T


@wrong("comprimir_imagen", "k con decimales")
def factors_with_true_division(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto / (m + n), m, n)
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k] * s[:k], Vt[:k]


@wrong("comprimir_imagen", "Siempre todas las capas")
def factors_taking_the_larger_count(imagen, presupuesto):
    m, n = imagen.shape
    k = max(presupuesto // (m + n), min(m, n))
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k] * s[:k], Vt[:k]


@wrong("comprimir_imagen", "s no es Σ")
def factors_times_a_vector(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto // (m + n), m, n)
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k] @ s[:k], Vt[:k]


@wrong("comprimir_imagen", "s no es Σ")
def factors_scaling_columns_of_vt(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto // (m + n), m, n)
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k], s[:k] * Vt[:k]


@wrong("comprimir_imagen", "No son dos factores")
def factors_all_three(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto // (m + n), m, n)
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k], s[:k], Vt[:k]


@wrong("comprimir_imagen", "No son dos factores")
def factors_already_multiplied(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto // (m + n), m, n)
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k] * s[:k] @ Vt[:k]


@wrong("comprimir_imagen", "Imagen reescalada")
def factors_of_a_rescaled_image(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto // (m + n), m, n)
    U, s, Vt = np.linalg.svd(imagen / 255)
    return U[:, :k] * s[:k], Vt[:k]


@wrong("comprimir_imagen", "Parar en el punto de equilibrio")
def factors_up_to_break_even(imagen, presupuesto):
    m, n = imagen.shape
    k = min(presupuesto // (m + n), m * n // (m + n))
    U, s, Vt = np.linalg.svd(imagen)
    return U[:, :k] * s[:k], Vt[:k]


def edge(Y, tau):
    return tau * (math.sqrt(Y.shape[0]) + math.sqrt(Y.shape[1]))


def cut_at(Y, threshold):
    U, s, Vt = thin_svd(Y)
    return U @ np.diag(np.where(s > threshold, s, 0)) @ Vt, np.sum(s > threshold)


@right("quitar_ruido")
def denoising_with_a_mask(Y, tau):
    return cut_at(Y, edge(Y, tau))


@right("quitar_ruido")
def denoising_by_eigh(Y, tau):
    values, V = np.linalg.eigh(Y.T @ Y)
    V = V[:, values > edge(Y, tau) ** 2]
    return [(Y @ V @ V.T).tolist(), V.shape[1]]


@wrong("quitar_ruido", "Comparar con τ")
def denoising_at_tau(Y, tau):
    return cut_at(Y, tau)


@wrong("quitar_ruido", "Otro umbral")
def denoising_with_one_root(Y, tau):
    return cut_at(Y, tau * np.sqrt(sum(Y.shape)))


@wrong("quitar_ruido", "Otro umbral")
def denoising_without_brackets(Y, tau):
    m, n = Y.shape
    return cut_at(Y, tau * np.sqrt(m) + np.sqrt(n))


@wrong("quitar_ruido", "Umbral relativo a σ₁")
def denoising_as_numerical_rank(Y, tau):
    return cut_at(Y, edge(Y, tau) * np.linalg.norm(Y, 2))


@wrong("quitar_ruido", "σ² en lugar de σ")
def denoising_by_energy(Y, tau):
    k = np.sum(thin_svd(Y)[1] ** 2 > edge(Y, tau))
    return leading_layers(Y, k), k


@wrong("quitar_ruido", "Quedarse con el ruido")
def denoising_backwards(Y, tau):
    U, s, Vt = thin_svd(Y)
    s[s > edge(Y, tau)] = 0
    return U * s @ Vt, np.count_nonzero(s)


@wrong("quitar_ruido", "k desplazado")
def denoising_to_the_last_index(Y, tau):
    k = np.where(thin_svd(Y)[1] > edge(Y, tau))[0][-1]
    return leading_layers(Y, k), k


@wrong("quitar_ruido", "Ninguna capa supera el umbral")
def denoising_keeping_at_least_one(Y, tau):
    k = max(1, cut_at(Y, edge(Y, tau))[1])
    return leading_layers(Y, k), k


@wrong("quitar_ruido", "Todas las capas superan el umbral")
def denoising_to_the_first_below(Y, tau):
    k = np.argmax(thin_svd(Y)[1] <= edge(Y, tau))
    return leading_layers(Y, k), k


@wrong("quitar_ruido", None)
def denoising_by_shrinking(Y, tau):
    U, s, Vt = thin_svd(Y)
    s = np.maximum(s - edge(Y, tau), 0)
    return U * s @ Vt, np.count_nonzero(s)


@wrong("quitar_ruido", "Contar con len")
def denoising_measuring_the_mask(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    m, n = Y.shape
    k = len(s > tau * (m**0.5 + n**0.5))
    return U[:, :k] * s[:k] @ Vt[:k], k


@wrong("quitar_ruido", "Contar con len")
def denoising_measuring_a_tuple(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    m, n = Y.shape
    k = len(np.where(s > tau * (m**0.5 + n**0.5)))
    return U[:, :k] * s[:k] @ Vt[:k], k


@wrong("quitar_ruido", "Solo vale con matrices cuadradas")
def denoising_with_uncut_factors(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    m, n = Y.shape
    b = s > tau * (m**0.5 + n**0.5)
    return U @ np.diag(s * b) @ Vt, b.sum()


@wrong("quitar_ruido", "Sumar los σ en lugar de contarlos")
def denoising_adding_the_values(Y, tau):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    m, n = Y.shape
    b = s > tau * (m**0.5 + n**0.5)
    return U * (s * b) @ Vt, s[b].sum()


@wrong("quitar_ruido", "Faltan los valores singulares")
def denoising_without_the_values(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    m, n = Y.shape
    k = np.sum(s > tau * (m**0.5 + n**0.5))
    return U[:, :k] @ Vt[:k], k


@wrong("quitar_ruido", "V en lugar de Vᵀ")
def denoising_from_columns_of_vt(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    m, n = Y.shape
    k = np.sum(s > tau * (m**0.5 + n**0.5))
    return U[:, :k] * s[:k] @ Vt[:, :k].T, k


@wrong("quitar_ruido", "La matriz no tiene k capas")
def denoising_with_an_extra_layer(Y, tau):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    m, n = Y.shape
    k = np.sum(s > tau * (m**0.5 + n**0.5))
    return U[:, : k + 1] * s[: k + 1] @ Vt[: k + 1], k


@wrong("quitar_ruido", "Quedarse con el ruido")
def denoising_counting_those_below(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    m, n = Y.shape
    k = np.sum(s < tau * (m**0.5 + n**0.5))
    return U[:, :k] * s[:k] @ Vt[:k], k


def least_stretched(M):
    return np.linalg.svd(M)[2][-1]


@right("vector_testigo")
def witness_as_the_best_of_the_null_space(A, B, k):
    N = np.linalg.svd(B)[2][np.linalg.matrix_rank(B) :].T
    return N @ np.linalg.svd(A @ N)[2][0]


@right("vector_testigo")
def witness_as_an_intersection(A, B, k):
    return list(-least_stretched(np.vstack([B, np.linalg.svd(A)[2][k + 1 :]])))


@right("vector_testigo")
def witness_by_eigh(A, B, k):
    W = descending_eigh(A.T @ A)[1][:, : k + 1]
    return W @ np.linalg.eigh(W.T @ B.T @ B @ W)[1][:, 0]


@wrong("vector_testigo", "Estar en el núcleo no basta")
def witness_anywhere_in_the_null_space(A, B, k):
    return least_stretched(B)


@wrong("vector_testigo", "Estar en el núcleo no basta")
def witness_among_columns_of_vt(A, B, k):
    W = np.linalg.svd(A)[2][:, : k + 1]
    return W @ least_stretched(B @ W)


@wrong("vector_testigo", "Un vector singular de A")
def witness_is_the_next_singular_vector(A, B, k):
    return np.linalg.svd(A)[2][k]


@wrong("vector_testigo", "Un vector singular de A")
def witness_chosen_among_singular_vectors(A, B, k):
    return min(np.linalg.svd(A)[2][: k + 1], key=lambda v: np.linalg.norm(B @ v))


@wrong("vector_testigo", "Solo k vectores")
def witness_from_k_vectors(A, B, k):
    W = np.linalg.svd(A)[2][:k].T
    return W @ least_stretched(B @ W)


@wrong("vector_testigo", "Los coeficientes en lugar del vector")
def witness_left_as_coefficients(A, B, k):
    return least_stretched(B @ np.linalg.svd(A)[2][: k + 1].T)


@wrong("vector_testigo", "Unos coeficientes que B no anula")
def witness_from_a_column_of_vt(A, B, k):
    W = np.linalg.svd(A)[2][: k + 1].T
    return W @ np.linalg.svd(B @ W)[2][:, -1]


@wrong("vector_testigo", "Vectores sin normalizar")
def witness_with_largest_coefficient_one(A, B, k):
    W = np.linalg.svd(A)[2][: k + 1].T
    c = least_stretched(B @ W)
    return W @ (c / abs(c).max())


@wrong("vector_testigo", "La dirección de mayor error")
def witness_of_the_largest_error(A, B, k):
    return np.linalg.svd(A - B)[2][0]


@wrong("vector_testigo", "Los vᵢ están en filas")
def witness_from_untransposed_rows(A, B, k):
    V = np.linalg.svd(A)[2][: k + 1]
    return V @ np.linalg.svd(B @ V)[2][-1]


@wrong("vector_testigo", "La solución nula")
def witness_by_solving_the_system(A, B, k):
    V = np.linalg.svd(A)[2][: k + 1].T
    return V @ np.linalg.lstsq(B @ V, np.zeros(len(B)), rcond=None)[0]


@wrong("vector_testigo", "Una matriz en lugar de un vector")
def witness_as_a_column(A, B, k):
    from scipy.linalg import null_space

    V = np.linalg.svd(A)[2][: k + 1].T
    return V @ null_space(B @ V, 1e-9)


@wrong("error_truncamiento", None)
def errors_with_a_nan_from_zero_over_zero(s, k):
    if k == len(s):
        return 0, 0
    return s[k], s[k] * np.linalg.norm(s[k:] / s[k])


@wrong("aproximar_rango", "Solo vale con matrices cuadradas")
def approximation_in_a_square_accumulator(A, k):
    U, s, Vt = np.linalg.svd(A)
    total = np.zeros((len(A), len(A)))
    for i in range(k):
        total += s[i] * np.outer(U[:, i], Vt[i])
    return total
