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


@wrong("capa", "Falta el valor singular")
def layer_without_sigma(U, s, Vt, i):
    return U[:, [i]] @ Vt[[i]]


@wrong("capa", "Índice desplazado")
def layer_counting_from_one(U, s, Vt, i):
    i -= 1
    return np.outer(s[i] * U[:, i], Vt[i])


@wrong("capa", "Otro producto en lugar del exterior")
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


@wrong("semiejes", None)
def semiaxes_are_the_columns(A):
    return A[:, : min(A.shape)]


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


@right("rango_numerico")
def rank_by_loop(A, rtol):
    # Not np.linalg.matrix_rank(A): the statement forbids it.
    values = np.linalg.svd(A)[1]
    return len([value for value in values if value > rtol * max(values)])


@right("rango_numerico")
def rank_by_ratio(A, rtol):
    return np.count_nonzero(np.linalg.svdvals(A) / np.linalg.norm(A, 2) > rtol)


@wrong("rango_numerico", "Comparar con cero")
def rank_of_nonzeros(A, rtol):
    return np.count_nonzero(np.linalg.svd(A)[1])


@wrong("rango_numerico", "Umbral absoluto")
def rank_with_absolute_threshold(A, rtol):
    return (np.linalg.svd(A)[1] > rtol).sum()


@wrong("rango_numerico", "La matriz nula")
def rank_not_strict(A, rtol):
    s = np.linalg.svd(A, compute_uv=False)
    return sum(s >= s.max() * rtol)


@wrong("rango_numerico", None)
def rank_by_the_forbidden_routine(A, rtol):
    return rango(A, rtol=rtol)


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


@wrong("nivel_y_perfil", "Falta el valor singular")
def profile_without_sigma(T):
    U, _, Vt = np.linalg.svd(T)
    return U[:, 0] * Vt[0].mean(), Vt[0] / Vt[0].mean()


@wrong("nivel_y_perfil", "Medias en lugar de la SVD")
def profile_from_means(T):
    return np.mean(T, 1), np.mean(T, 0) / np.mean(T)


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
