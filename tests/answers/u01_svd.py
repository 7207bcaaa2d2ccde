import numpy as np
from numpy.linalg import matrix_rank as rango
from numpy.linalg import svd as descomponer

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "nivel_y_perfil: U, s, Vt = np.linalg.svd(T, full_matrices=True)": "only u₁ and v₁ are used",
    "contraejemplo_columnas: return np.ones((1, 9))": "another counterexample",
    "contraejemplo_columnas: return np.ones((3, 9))": "another counterexample",
    "contraejemplo_columnas: return np.ones((2, 10))": "another counterexample",
}


@right("capa")
def layer_by_slices(U, s, Vt, i):
    return U[:, i : i + 1] @ (s[i] * Vt[i : i + 1])


@right("capa")
def layer_by_loops(U, s, Vt, i):
    return [[s[i] * u * v for v in Vt[i]] for u in U[:, i]]


@wrong("capa", "V en lugar de Vᵀ")
def layer_from_a_column_of_vt(U, s, Vt, i):
    return s[i] * U[:, i][:, None] * Vt.T[i][None, :]


@wrong("capa", "Filas de U en lugar de columnas")
def layer_from_a_row_of_u(U, s, Vt, i):
    return np.outer(U[i, :], Vt[i, :]) * s[i]


@wrong("capa", "Faltan los valores singulares")
def layer_without_sigma(U, s, Vt, i):
    return U[:, [i]] @ Vt[[i]]


@wrong("capa", "Índice desplazado")
def layer_counting_from_one(U, s, Vt, i):
    i -= 1
    return np.outer(s[i] * U[:, i], Vt[i])


@wrong("capa", "Falta el producto exterior")
def layer_by_dot(U, s, Vt, i):
    return s[i] * np.dot(U[:, i], Vt[i].T)


@wrong("capa", "print en lugar de return")
def layer_printed(U, s, Vt, i):
    print(s[i] * np.outer(U[:, i], Vt[i]))


@wrong("capa", "Modificar el argumento")
def layer_scaling_in_place(U, s, Vt, i):
    u = U[:, i]
    u *= s[i]
    return np.outer(u, Vt[i])


@wrong("capa", "Filas y columnas, al revés")
def layer_with_both_sides_misread(U, s, Vt, i):
    return s[i] * np.outer(U[i], Vt[:, i])


@wrong("capa", "Siempre el mismo índice")
def layer_always_the_first(U, s, Vt, i):
    return s[0] * np.outer(U[:, 0], Vt[0])


@wrong("capa", "Otro factor en lugar de σᵢ")
def layer_with_the_first_sigma(U, s, Vt, i):
    return s[0] * np.outer(U[:, i], Vt[i])


@wrong("capa", "Índice desplazado")
def layer_one_ahead(U, s, Vt, i):
    return s[i + 1] * np.outer(U[:, i + 1], Vt[i + 1])


@wrong("capa", "Varias capas en lugar de una")
def layer_summed_up_to_i(U, s, Vt, i):
    return U[:, : i + 1] * s[: i + 1] @ Vt[: i + 1]


@wrong("capa", "Matrices enteras en lugar de vectores")
def layer_of_whole_factors(U, s, Vt, i):
    return s[i] * np.outer(U, Vt)


@wrong("capa", "Una rebanada en lugar de un índice")
def layer_without_the_comma(U, s, Vt, i):
    return s[i] * np.outer(U[:i], Vt[i])


@right("semiejes")
def semiaxes_as_images(A):
    return -A @ np.linalg.svd(A, full_matrices=False)[2].T


@right("semiejes")
def semiaxes_by_eigh(A):
    values, vectors = np.linalg.eigh(A @ A.T)
    return (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, : min(A.shape)]


@wrong("semiejes", "Direcciones sin estirar")
def semiaxes_of_unit_length(A):
    return np.linalg.svd(A, full_matrices=False)[0]


@wrong("semiejes", "Vectores de partida en lugar de los de llegada")
def semiaxes_from_v(A):
    _, s, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt.T * s


@wrong("semiejes", "Escalar filas en lugar de columnas")
def semiaxes_scaling_rows(A):
    U, s, _ = np.linalg.svd(A, full_matrices=False)
    return np.diag(s) @ U


@wrong("semiejes", "Decimales en un array de enteros")
def semiaxes_into_integers(A):
    U, s, _ = np.linalg.svd(A)
    E = np.zeros_like(A[:, : len(s)])
    for i in range(len(s)):
        E[:, i] = s[i] * U[:, i]
    return E


@wrong("semiejes", "Las columnas de A")
def semiaxes_are_the_columns(A):
    return A[:, : min(A.shape)]


@wrong("semiejes", "Más de p semiejes")
def semiaxes_from_the_full_svd(A):
    U, s, Vt = np.linalg.svd(A)
    return U @ np.diag(s)


@wrong("semiejes", "Solo las longitudes")
def semiaxes_as_lengths(A):
    return np.linalg.svd(A)[1]


@wrong("semiejes", "s no es Σ")
def semiaxes_added_together(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U @ s


@wrong("semiejes", "Una potencia de σ")
def semiaxes_squared(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * s**2


@wrong("semiejes", "V en lugar de Vᵀ")
def semiaxes_from_columns_of_vt(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return A @ Vt


@wrong("semiejes", "Filas de U en lugar de columnas")
def semiaxes_from_rows_of_u(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return np.column_stack([s[i] * U[i] for i in range(len(s))])


@wrong("semiejes", "Vectores de partida en lugar de los de llegada")
def semiaxes_from_rows_of_vt(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return np.diag(s) @ Vt


@wrong("semiejes", "Faltan los semiejes nulos")
def semiaxes_without_the_null_ones(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return (U * s)[:, s > 1e-10]


@wrong("semiejes", "* en lugar de @")
def semiaxes_by_entrywise_product(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * np.diag(s)


@wrong("semiejes", "Transformar los uᵢ")
def semiaxes_as_images_of_u(A):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return A @ U


@right("svd_a_mano")
def by_hand_with_other_signs():
    return [[1, 0], [0, -1]], [5, 2], [[0, -1], [-1, 0]]


@right("svd_a_mano")
def by_hand_from_the_definition():
    V = np.array([[0.0, 1.0], [1.0, 0.0]])
    return np.array([[0, -5], [2, 0]]) @ V / [5, 2], (5.0, 2.0), V.T


@wrong("svd_a_mano", "Un signo dentro de Σ")
def by_hand_with_negative_sigma():
    return np.eye(2), [-5, 2], [[0, 1], [1, 0]]


@wrong("svd_a_mano", "Valores singulares sin ordenar")
def by_hand_unsorted():
    return [[0, -1], [1, 0]], [2, 5], np.eye(2)


@wrong("svd_a_mano", "Signos sin emparejar")
def by_hand_dropping_the_sign():
    return np.eye(2), [5, 2], [[0, 1], [1, 0]]


@wrong("svd_a_mano", None)
def by_hand_with_an_alias():
    return descomponer([[0, -5], [2, 0]])


@wrong("svd_a_mano", "Σ en lugar de s")
def by_hand_with_the_sigma_matrix():
    return np.eye(2), np.diag([5, 2]), [[0, -1], [1, 0]]


@wrong("svd_a_mano", "Cada vᵢ con su σᵢ")
def by_hand_sorting_only_s():
    return [[0, -1], [1, 0]], [5, 2], np.eye(2)


@wrong("svd_a_mano", "σ² en lugar de σ")
def by_hand_squared():
    return [[-1, 0], [0, 1]], [25, 4], [[0, 1], [1, 0]]


@wrong("svd_a_mano", "Vectores sin normalizar")
def by_hand_unnormalised():
    return [[-5, 0], [0, 2]], [5, 2], [[0, 1], [1, 0]]


@wrong("svd_a_mano", "Otros valores singulares")
def by_hand_from_eigenvalues():
    return np.eye(2), [10**0.5, 10**0.5], np.eye(2)


@wrong("svd_a_mano", "Los factores, en otro orden")
def by_hand_with_s_first():
    return [5, 2], [[-1, 0], [0, 1]], [[0, 1], [1, 0]]


@wrong("svd_a_mano", "uᵢ no es la imagen de vᵢ")
def by_hand_with_u_misplaced():
    return [[0, -1], [1, 0]], [5, 2], [[0, 1], [1, 0]]


@wrong("svd_a_mano", "Faltan corchetes")
def by_hand_short_of_brackets():
    return np.array([-1, 0], [0, 1]), [5, 2], [[0, 1], [1, 0]]


@right("reconstruir")
def product_with_padded_sigma(U, s, Vt):
    Sigma = np.zeros((U.shape[1], Vt.shape[0]))
    np.fill_diagonal(Sigma, s)
    return U @ Sigma @ Vt


@right("reconstruir")
def product_as_layers(U, s, Vt):
    return sum(sigma * np.outer(u, v) for sigma, u, v in zip(s, U.T, Vt, strict=False)) + 0j


@wrong("reconstruir", "V en lugar de Vᵀ")
def product_transposing_again(U, s, Vt):
    return U[:, : len(s)] @ np.diag(s) @ Vt[: len(s)].T


@wrong("reconstruir", "Solo vale con factores reducidos")
def product_of_thin_factors(U, s, Vt):
    return U @ np.diag(s) @ Vt


@wrong("reconstruir", "Solo vale con factores reducidos")
def product_trimming_only_u(U, s, Vt):
    return (U[:, : len(s)] * s) @ Vt


@wrong("reconstruir", "Falta Σ")
def product_without_sigma(U, s, Vt):
    return np.dot(U[:, : s.size], Vt[: s.size])


@wrong("reconstruir", "s no es Σ")
def product_with_the_vector(U, s, Vt):
    return U.dot(s).dot(Vt)


@wrong("reconstruir", "Solo vale con factores completos")
def product_of_full_factors(U, s, Vt):
    S = np.zeros((len(U), Vt.shape[1]))
    np.fill_diagonal(S, s)
    return U @ S @ Vt


@wrong("reconstruir", "Confundir m, n y p")
def product_trimming_columns_of_vt(U, s, Vt):
    p = len(s)
    return U[:, :p] @ np.diag(s) @ Vt[:, :p]


@wrong("reconstruir", "* en lugar de @")
def product_entry_by_entry(U, s, Vt):
    return U * s * Vt


@wrong("reconstruir", "Faltan capas")
def product_one_layer_short(U, s, Vt):
    return sum(s[i] * np.outer(U[:, i], Vt[i]) for i in range(len(s) - 1))


@wrong("reconstruir", "Filas de U en lugar de columnas")
def product_from_rows_of_u(U, s, Vt):
    return sum(s[i] * np.outer(U[i], Vt[i]) for i in range(len(s)))


@wrong("reconstruir", "V en lugar de Vᵀ")
def product_padded_and_transposed(U, s, Vt):
    S = np.zeros((U.shape[1], len(Vt)))
    np.fill_diagonal(S, s)
    return U @ S @ Vt.T


@wrong("reconstruir", "Σ de enteros")
def product_with_an_integer_sigma(U, s, Vt):
    S = np.zeros((U.shape[1], len(Vt)), int)
    np.fill_diagonal(S, s)
    return U @ S @ Vt


@wrong("reconstruir", "Σ fuera de su sitio")
def product_scaling_columns_of_vt(U, s, Vt):
    p = len(s)
    return U[:, :p] @ (s * Vt[:p])


@wrong("reconstruir", "s repetido en todas las filas de Σ")
def product_with_s_in_every_row(U, s, Vt):
    S = np.zeros((U.shape[1], len(Vt)))
    S[: len(s), : len(s)] = s
    return U @ S @ Vt


@right("rango_numerico")
def rank_by_loop(A, rtol):
    # Not np.linalg.matrix_rank(A): the statement forbids it.
    values = np.linalg.svd(A)[1]
    return len([value for value in values if value > rtol * max(values)])


@right("rango_numerico")
def rank_by_ratio(A, rtol):
    return np.count_nonzero(np.linalg.svdvals(A) / np.linalg.norm(A, 2) > rtol)


@wrong("rango_numerico", "Un umbral que no descarta nada")
def rank_of_nonzeros(A, rtol):
    return np.count_nonzero(np.linalg.svd(A)[1])


@wrong("rango_numerico", "Umbral absoluto")
def rank_with_absolute_threshold(A, rtol):
    return (np.linalg.svd(A)[1] > rtol).sum()


@wrong("rango_numerico", "Mayor o igual en lugar de mayor")
def rank_not_strict(A, rtol):
    s = np.linalg.svd(A, compute_uv=False)
    return sum(s >= s.max() * rtol)


@wrong("rango_numerico", None)
def rank_by_the_forbidden_routine(A, rtol):
    return rango(A, rtol=rtol)


@wrong("rango_numerico", "σ₁ es s[0]")
def rank_relative_to_the_second(A, rtol):
    s = np.linalg.svd(A)[1]
    return np.sum(s > rtol * s[1])


@wrong("rango_numerico", "Contar también los False")
def rank_as_the_length_of_the_mask(A, rtol):
    s = np.linalg.svd(A)[1]
    return len(s > rtol * s[0])


@wrong("rango_numerico", "Sumar en lugar de contar")
def rank_as_a_sum_of_values(A, rtol):
    s = np.linalg.svd(A)[1]
    return np.sum(s[s > rtol * s[0]])


@wrong("rango_numerico", "Falta contar")
def rank_as_a_mask(A, rtol):
    s = np.linalg.svd(A)[1]
    return s > rtol * s[0]


@wrong("rango_numerico", "Contar los que no llegan")
def rank_of_the_small_ones(A, rtol):
    s = np.linalg.svd(A)[1]
    return np.sum(s < rtol * s[0])


@wrong("rango_numerico", "Un umbral que no descarta nada")
def rank_relative_to_the_smallest(A, rtol):
    s = np.linalg.svd(A)[1]
    return np.sum(s > rtol * s[-1])


@wrong("rango_numerico", "Un argumento sin usar")
def rank_ignoring_rtol(A, rtol):
    s = np.linalg.svd(A)[1]
    return np.sum(s > 1e-10 * s[0])


@wrong("rango_numerico", "Los resultados de svd")
def rank_unpacking_the_values(A, rtol):
    U, s, Vt = np.linalg.svd(A, compute_uv=False)
    return np.sum(s > rtol * s[0])


@wrong("rango_numerico", "La cuenta no pasa de 1")
def rank_as_the_length_of_where(A, rtol):
    s = np.linalg.svd(A)[1]
    return len(np.where(s > rtol * s[0]))


@wrong("rango_numerico", "Dejar fuera un valor")
def rank_skipping_the_first(A, rtol):
    s = np.linalg.svd(A)[1]
    return np.sum(s[1:] > rtol * s[0])


@wrong("rango_numerico", "Mayor o igual en lugar de mayor")
def rank_by_a_ratio_not_strict(A, rtol):
    s = np.linalg.svd(A)[1]
    return int(np.sum(s / s[0] >= rtol))


@wrong("rango_numerico", "Los resultados de svd")
def rank_of_u(A, rtol):
    s = np.linalg.svd(A)[0]
    return np.sum(s > rtol * s[0])


@wrong("rango_numerico", "Autovalores en lugar de valores singulares")
def rank_by_eigenvalues(A, rtol):
    s = abs(np.linalg.eigvals(A))
    return np.sum(s > rtol * s.max())


@right("nivel_y_perfil")
def profile_from_the_layer(T):
    U, s, Vt = np.linalg.svd(T)
    layer = s[0] * np.outer(U[:, 0], Vt[0])
    return [layer.mean(axis=1), layer.mean(axis=0) / layer.mean()]


@right("nivel_y_perfil")
def profile_by_power_iteration(T):
    v = np.ones(T.shape[1])
    for _ in range(200):
        v = T.T @ (T @ v)
        v /= v.mean()
    return T @ v / (v @ v), v


@wrong("nivel_y_perfil", "Factores sin reescalar")
def profile_of_unit_length(T):
    U, s, Vt = np.linalg.svd(T)
    return s[0] * U[:, 0], Vt[0]


@wrong("nivel_y_perfil", "Reescalar un solo factor")
def profile_rescaled_alone(T):
    U, s, Vt = np.linalg.svd(T)
    return s[0] * abs(U[:, 0]), Vt[0] / Vt[0].mean()


@wrong("nivel_y_perfil", "Faltan los valores singulares")
def profile_without_sigma(T):
    U, _, Vt = np.linalg.svd(T)
    return U[:, 0] * Vt[0].mean(), Vt[0] / Vt[0].mean()


@wrong("nivel_y_perfil", "Medias en lugar de la SVD")
def profile_from_means(T):
    return np.mean(T, 1), np.mean(T, 0) / np.mean(T)


@wrong("nivel_y_perfil", "La suma en lugar de la media")
def profile_summing_to_one(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[0].sum()
    return s[0] * U[:, 0] * c, Vt[0] / c


@wrong("nivel_y_perfil", "V en lugar de Vᵀ")
def profile_from_a_column_of_vt(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[:, 0].mean()
    return s[0] * U[:, 0] * c, Vt[:, 0] / c


@wrong("nivel_y_perfil", "La escala no se compensa")
def profile_dividing_both(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[0].mean()
    return s[0] * U[:, 0] / c, Vt[0] / c


@wrong("nivel_y_perfil", "Otro reparto de la escala")
def profile_scaled_the_other_way(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[0].mean()
    return s[0] * U[:, 0] / c, Vt[0] * c


@wrong("nivel_y_perfil", "El signo que elige NumPy")
def profile_with_an_unsigned_mean(T):
    U, s, Vt = np.linalg.svd(T)
    c = abs(Vt[0].mean())
    return s[0] * U[:, 0] * c, Vt[0] / c


@wrong("nivel_y_perfil", "Filas de U en lugar de columnas")
def profile_from_a_row_of_u(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[0].mean()
    return s[0] * U[0] * c, Vt[0] / c


@wrong("nivel_y_perfil", "La segunda capa")
def profile_of_the_second_layer(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[1].mean()
    return s[1] * U[:, 1] * c, Vt[1] / c


@wrong("nivel_y_perfil", "Resultado redondeado")
def profile_rounded(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[0].mean()
    return (s[0] * U[:, 0] * c).round(4), (Vt[0] / c).round(4)


@wrong("nivel_y_perfil", "Un eje de más")
def profile_with_two_axes(T):
    U, s, Vt = np.linalg.svd(T)
    c = Vt[0].mean()
    return s[0] * U[:, :1] * c, Vt[:1] / c


@right("base_nucleo")
def null_space_rotated(A):
    N = np.linalg.svd(A)[2][np.linalg.matrix_rank(A, rtol=1e-10) :].T
    return N @ np.linalg.qr(np.random.normal(size=(N.shape[1], N.shape[1])))[0]


@right("base_nucleo")
def null_space_by_loop(A):
    _, s, Vt = np.linalg.svd(A)
    kept = [i for i in range(len(Vt)) if i >= len(s) or s[i] <= 1e-10 * s[0]]
    return Vt.T[:, kept]


@wrong("base_nucleo", "La base, en filas")
def null_space_in_rows(A):
    _, s, Vt = np.linalg.svd(A)
    return Vt[(s > 1e-10 * s[0]).sum() :]


@wrong("base_nucleo", "Falta parte del núcleo en las matrices anchas")
def null_space_from_the_thin_svd(A):
    _, s, Vt = np.linalg.svd(A, full_matrices=False)
    return Vt[s <= 1e-10 * s[0]].T


@wrong("base_nucleo", "V en lugar de Vᵀ")
def null_space_from_columns(A):
    _, s, V = np.linalg.svd(A)
    return V[:, (s > 1e-10 * s[0]).sum() :]


@wrong("base_nucleo", "Umbral absoluto")
def null_space_with_absolute_threshold(A):
    _, s, Vt = np.linalg.svd(A)
    return Vt[(s > 1e-10).sum() :].T


@wrong("base_nucleo", "El núcleo izquierdo")
def null_space_on_the_left(A):
    U, s, Vt = np.linalg.svd(A)
    return U[:, np.sum(s > 1e-10 * s[0]) :]


@wrong("base_nucleo", "El espacio de filas")
def null_space_from_the_first_rows(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[: np.sum(s > 1e-10 * s[0])].T


@wrong("base_nucleo", "Cortar Vt por otro sitio")
def null_space_one_row_late(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[np.sum(s > 1e-10 * s[0]) + 1 :].T


@wrong("base_nucleo", "Comparar con cero")
def null_space_comparing_with_zero(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[np.sum(s > 0) :].T


@wrong("base_nucleo", "La matriz nula")
def null_space_not_strict(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[np.sum(s >= 1e-10 * s[0]) :].T


@wrong("base_nucleo", "Otro umbral")
def null_space_with_the_default_threshold(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[np.linalg.matrix_rank(A) :].T


@wrong("base_nucleo", "Suponer que el rango es completo")
def null_space_assuming_full_rank(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[len(s) :].T


@wrong("base_nucleo", "Un solo vector")
def null_space_as_the_last_vector(A):
    U, s, Vt = np.linalg.svd(A)
    return Vt[-1:].T


@wrong("base_nucleo", "El núcleo sin vectores")
def null_space_counted_from_the_end(A):
    U, s, Vt = np.linalg.svd(A)
    k = len(Vt) - np.sum(s > 1e-10 * s[0])
    return Vt[-k:].T


@wrong("base_nucleo", "Un solo vector")
def null_space_as_one_row(A):
    U, s, Vt = np.linalg.svd(A)
    r = np.sum(s > 1e-10 * s[0])
    return Vt[r].T


@right("contraejemplo_columnas")
def counterexample_of_one_row():
    return [[1, -1] * 5]


@right("contraejemplo_columnas")
def counterexample_of_full_rank():
    return np.ones((20, 20)) + np.eye(20)


@wrong("contraejemplo_columnas", "Columnas perpendiculares")
def counterexample_diagonal():
    return np.diag([100, 1, 1])


@wrong("contraejemplo_columnas", "Pocas columnas")
def counterexample_too_narrow():
    return np.ones((9, 3))


@wrong("contraejemplo_columnas", None)
def counterexample_of_zeros():
    return np.zeros((3, 9))


@wrong("contraejemplo_columnas", "Pocas columnas")
def counterexample_of_one_column():
    return np.ones((20, 1))


@wrong("contraejemplo_columnas", "Un vector en lugar de una matriz")
def counterexample_of_one_axis():
    return np.ones(10)


@wrong("contraejemplo_columnas", "Columnas que no se refuerzan")
def counterexample_triangular():
    return np.triu(np.ones((10, 10)))


@wrong("contraejemplo_columnas", "Columnas desiguales")
def counterexample_with_one_long_column():
    A = np.ones((20, 20))
    A[:, 0] = 100
    return A
