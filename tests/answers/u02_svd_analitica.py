import math

import numpy as np
from numpy.linalg import eig, eigh, eigvalsh, norm, qr
from numpy.linalg import svd as descomponer

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "valores_singulares: cuadrados = np.linalg.eigvalsh(A @ A.T)[::-1][:min(A.shape)]": (
        "both Gram matrices have the same p largest eigenvalues"
    ),
    "emparejar_signos: return np.where(productos <= 0, -U, U)": "either sign serves where σ = 0",
    "svd_analitica: r = np.sum(s > 2e-06 * s[0])": "the statement's non-zero σ exceed 1e-3·σ₁",
    "contraejemplo_gram: return np.array([[1, 100000], [0, 2]])": "another counterexample",
    "contraejemplo_gram: return np.array([[1, 99999], [0, 1]])": "another counterexample",
    "contraejemplo_gram: return np.array([[2, 100000], [0, 1]])": "another counterexample",
}


def small_gram(A):
    A = np.array(A, dtype=float)
    return A @ A.T if len(A) <= A.shape[1] else A.T @ A


def top_pairs(G, p):
    values, vectors = eigh(G * 1.0)
    return np.sqrt(values[::-1][:p].clip(0)), vectors[:, ::-1][:, :p]


def extended(columns, m, count):
    """Gram–Schmidt on the axes, until there are `count` columns."""
    columns = list(columns)
    for axis in np.eye(m):
        for column in columns:
            axis = axis - (axis @ column) * column
        if len(columns) < count and norm(axis) > 1e-3:
            columns.append(axis / norm(axis))
    return np.column_stack(columns)


def pencil_factors():
    Vt = np.array([[1, 2], [2, -1]]) / np.sqrt(5)
    U = np.array([[1, 2], [2, 0], [0, 2]]) @ Vt.T / [3, 2]
    return np.column_stack([U, np.cross(*U.T)]), np.array([3.0, 2.0]), Vt


@right("polinomio_de_gram")
def polynomial_by_poly(A):
    return np.poly(small_gram(A))[1:]


@right("polinomio_de_gram")
def polynomial_from_dot_products(A):
    x, y = A if len(A) == 2 else A.T
    return [-(x @ x + y @ y), (x @ x) * (y @ y) - (x @ y) ** 2]


@wrong("polinomio_de_gram", "El signo de la traza")
def polynomial_with_positive_trace(A):
    return np.trace(small_gram(A)), np.linalg.det(small_gram(A))


@wrong("polinomio_de_gram", "La matriz de Gram grande")
def polynomial_always_of_ata(A):
    return -np.trace(A.T @ A), np.linalg.det(A.T @ A)


@wrong("polinomio_de_gram", "La matriz de Gram grande")
def polynomial_unpacking_aat(A):
    (a, b), (c, d) = A @ A.T
    return -a - d, a * d - b * c


@wrong("polinomio_de_gram", "El polinomio de A")
def polynomial_of_a(A):
    return -(A[0, 0] + A[1, 1]), A[0, 0] * A[1, 1] - A[0, 1] * A[1, 0]


@wrong("polinomio_de_gram", "El signo en el determinante")
def polynomial_adding_products(A):
    G = small_gram(A)
    return -G.trace(), G[0, 0] * G[1, 1] + G[0, 1] * G[1, 0]


@wrong("polinomio_de_gram", "* en lugar de @")
def polynomial_entry_by_entry(A):
    G = A.T * A
    return -G.trace(), np.linalg.det(G)


@wrong("polinomio_de_gram", "Las raíces en lugar de los coeficientes")
def polynomial_solved(A):
    return eigvalsh(small_gram(A))


@wrong("polinomio_de_gram", "Otro número de resultados")
def polynomial_with_its_leading_one(A):
    return np.poly(small_gram(A))


@wrong("polinomio_de_gram", "Convertir a enteros")
def polynomial_cut_to_integers(A):
    G = small_gram(A)
    return int(-np.trace(G)), int(np.linalg.det(G))


@wrong("polinomio_de_gram", "La traza es solo la diagonal")
def polynomial_summing_every_entry(A):
    G = small_gram(A)
    return -G.sum(), np.linalg.det(G)


@wrong("polinomio_de_gram", "Un determinante a medias")
def polynomial_without_the_cross_term(A):
    G = small_gram(A)
    return -np.trace(G), G[0, 0] * G[1, 1]


@wrong("polinomio_de_gram", "Falta trasponer")
def polynomial_of_a_squared(A):
    G = A @ A
    return -np.trace(G), np.linalg.det(G)


@wrong("polinomio_de_gram", "El signo de media traza")
def polynomial_negating_one_term(A):
    G = small_gram(A)
    return -G[0, 0] + G[1, 1], np.linalg.det(G)


@right("autovectores_ordenados")
def eigenpairs_of_the_opposite(S):
    values, V = eigh(-S)
    return -values, V


@right("autovectores_ordenados")
def eigenpairs_sorted_as_lists(S):
    values, V = eigh(S)
    pairs = sorted(zip(values, V.T, strict=True), key=lambda pair: -pair[0])
    return [value for value, _ in pairs], np.array([-v for _, v in pairs]).T + 0j


@wrong("autovectores_ordenados", "Autovalores sin ordenar")
def eigenpairs_ascending(S):
    return eigh(S)


@wrong("autovectores_ordenados", "Autovalores sin ordenar")
def eigenpairs_as_eig_gives_them(S):
    return eig(S)


@wrong("autovectores_ordenados", "Ordenar por el valor absoluto")
def eigenpairs_by_size(S):
    values, V = eigh(S)
    order = np.argsort(-abs(values))
    return values[order], V[:, order]


@wrong("autovectores_ordenados", "Ordenar por el valor absoluto")
def eigenpairs_from_the_svd(S):
    return descomponer(S)[1], descomponer(S)[0]


@wrong("autovectores_ordenados", "Vectores sin reordenar")
def eigenpairs_sorting_only_values(S):
    values, V = eigh(S)
    return sorted(values, reverse=True), V


@wrong("autovectores_ordenados", "Filas en lugar de columnas")
def eigenpairs_reversing_rows(S):
    values, V = eigh(S)
    return values[::-1], V[::-1]


@wrong("autovectores_ordenados", "Filas en lugar de columnas")
def eigenpairs_flipping_both_axes(S):
    return [np.flip(part) for part in eigh(S)]


@wrong("autovectores_ordenados", "Filas en lugar de columnas")
def eigenpairs_in_rows(S):
    values, V = eigh(S)
    return values[::-1], V.T[::-1]


@wrong("autovectores_ordenados", "Autovectores no perpendiculares")
def eigenpairs_by_sorted_eig(S):
    values, V = eig(S)
    order = np.argsort(values)[::-1]
    return values[order], V[:, order]


@wrong("autovectores_ordenados", "Tratar S como una matriz de Gram")
def eigenpairs_of_the_gram_matrix(S):
    w, V = eigh(S.T @ S)
    return w[::-1], V[:, ::-1]


@wrong("autovectores_ordenados", "Tratar S como una matriz de Gram")
def eigenpairs_clipped_at_zero(S):
    w, V = eigh(S)
    return np.maximum(w[::-1], 0), V[:, ::-1]


@wrong("autovectores_ordenados", "Ordenar las entradas de V")
def eigenpairs_sorting_entries(S):
    w, V = eigh(S)
    return np.sort(w)[::-1], np.sort(V)[:, ::-1]


@wrong("autovectores_ordenados", "Faltan autovalores")
def eigenpairs_dropping_the_last(S):
    w, V = eigh(S)
    return w[:-1], V[:, :-1]


@wrong("autovectores_ordenados", "sort no devuelve nada")
def eigenpairs_sorted_in_place(S):
    w, V = eigh(S)
    return w.sort(), V


def on_paper():
    """u₁, u₂ and u₃ in columns, the values, and a Vt that is not symmetric."""
    U = np.array([[5, 0, 2], [2, -2, -1], [4, 1, -2]]) / [45**0.5, 5**0.5, 3]
    return U, np.array([3, 2]), np.array([[1, 2], [-2, 1]]) / 5**0.5


@right("svd_con_lapiz")
def paper_with_other_signs():
    return on_paper()


@right("svd_con_lapiz")
def paper_cut_to_three_decimals():
    U = [[0.745, 0, -0.666], [0.298, 0.894, 0.333], [0.596, -0.447, 0.666]]
    return U, [3, 2], [[0.447, 0.894], [0.894, -0.447]]


@right("svd_con_lapiz")
def paper_in_sympy():
    import sympy as sp

    M, V = sp.Matrix([[1, 2], [2, 0], [0, 2]]), sp.Matrix([[1, 2], [2, -1]]) / sp.sqrt(5)
    U = M * V * sp.diag(3, 2).inv()
    return U.row_join(U[:, 0].cross(U[:, 1])), [sp.sqrt(9), sp.sqrt(4)], V.T


@wrong("svd_con_lapiz", "σ² en lugar de σ")
def paper_with_eigenvalues():
    U, _, Vt = on_paper()
    return U, [9, 4], Vt


@wrong("svd_con_lapiz", "Valores singulares sin ordenar")
def paper_ascending():
    U, _, Vt = on_paper()
    return U[:, [1, 0, 2]], [2, 3], Vt[::-1]


@wrong("svd_con_lapiz", "Signos sin emparejar")
def paper_from_two_eigenproblems():
    return on_paper()[0].round(4), [3, 2], np.array([[1, 2], [2, -1]]) / np.sqrt(5)


@wrong("svd_con_lapiz", "Vectores sin normalizar")
def paper_with_integer_vectors():
    return [[5, 0, -2], [2, 2, 1], [4, -1, 2]], [3, 2], [[1, 2], [2, -1]]


@wrong("svd_con_lapiz", "Vectores sin normalizar")
def paper_with_a_raw_cross_product():
    U, s, Vt = on_paper()
    return np.column_stack([U[:, :2], [4, -2, -4]]), s, Vt


@wrong("svd_con_lapiz", "Filas en lugar de columnas")
def paper_with_u_in_rows():
    U, s, Vt = on_paper()
    return np.array([U[:, 0], U[:, 1], U[:, 2]]), s, Vt


@wrong("svd_con_lapiz", "Filas en lugar de columnas")
def paper_with_v():
    U, s, Vt = on_paper()
    return U, s, Vt.T


@wrong("svd_con_lapiz", "Vectores sin reordenar")
def paper_with_swapped_vectors():
    U, s, Vt = on_paper()
    return U[:, [1, 0, 2]], s, Vt[::-1]


@wrong("svd_con_lapiz", "Falta completar la base")
def paper_thin():
    U, s, Vt = on_paper()
    return U[:, :2], s, Vt


@wrong("svd_con_lapiz", "Falta completar la base")
def paper_padded_with_zeros():
    U, s, Vt = on_paper()
    return U * [1, 1, 0], s, Vt


@wrong("svd_con_lapiz", "Demasiado redondeo")
def paper_to_two_decimals():
    return [part.round(2) for part in on_paper()]


@wrong("svd_con_lapiz", "Σ en lugar de s")
def paper_with_the_whole_sigma():
    U, _, Vt = on_paper()
    return U, [[3, 0], [0, 2], [0, 0]], Vt


@wrong("svd_con_lapiz", None)
def paper_by_eigh():
    M = np.array([[1, 2], [2, 0], [0, 2]])
    s, V = top_pairs(M.T @ M, 2)
    return extended((M @ V / s).T, 3, 3), s, V.T


@wrong("svd_con_lapiz", "u₃ no es perpendicular")
def by_hand_with_a_slip_in_u3():
    U, s, Vt = pencil_factors()
    U[:, 2] = np.array([2, 1, -2]) / 3
    return U, s, Vt


@wrong("svd_con_lapiz", "Un error en los uᵢ")
def by_hand_with_a_slip_in_u2():
    U, s, Vt = pencil_factors()
    U[1, 1] *= -1
    return U, s, Vt


@wrong("svd_con_lapiz", "Un error en los autovectores")
def by_hand_with_a_slip_in_v2():
    U, s, Vt = pencil_factors()
    return U, s, np.array([[1, 2], [2, 1]]) / 5**0.5


@wrong("svd_con_lapiz", "Un error en los autovalores")
def by_hand_with_a_slip_in_the_roots():
    U, s, Vt = pencil_factors()
    return U, [10**0.5, 3**0.5], Vt


@wrong("svd_con_lapiz", "U y V intercambiadas")
def by_hand_of_the_transpose():
    U, s, Vt = pencil_factors()
    return Vt.T, s, U.T


@right("valores_singulares")
def values_by_eigvals(A):
    return sorted(np.sqrt(abs(np.linalg.eigvals(small_gram(A)))), reverse=True)


@right("valores_singulares")
def values_as_lengths(A):
    A = A.astype(float)
    return np.sort(norm(A @ eigh(A.T @ A)[1], axis=0))[::-1][: min(A.shape)]


@right("valores_singulares")
def values_without_a_gram_matrix(A):
    m, n = A.shape
    doubled = np.block([[np.zeros((m, m)), A], [A.T, np.zeros((n, n))]])
    return eigvalsh(doubled)[::-1][: min(m, n)]


@wrong("valores_singulares", "σ² en lugar de σ")
def values_without_the_root(A):
    return eigvalsh(small_gram(A))[::-1]


@wrong("valores_singulares", "Valores singulares sin ordenar")
def values_ascending(A):
    return np.sqrt(eigvalsh(small_gram(A)).clip(0))


@wrong("valores_singulares", "Valores singulares sin ordenar")
def values_in_the_order_of_eig(A):
    return np.sqrt(np.abs(eig(small_gram(A))[0]))


@wrong("valores_singulares", "Valores singulares sin ordenar")
def values_cut_before_sorting(A):
    A = A.astype(float)
    return np.sqrt(eigvalsh(A.T @ A)[: min(A.shape)].clip(0))[::-1]


@wrong("valores_singulares", "Sobran los ceros de relleno")
def values_of_the_large_gram(A):
    return np.sqrt(eigvalsh(A.T @ A))[::-1]


@wrong("valores_singulares", "Raíz de un autovalor negativo")
def values_with_nan(A):
    return np.sqrt(eigvalsh(small_gram(A)))[::-1]


@wrong("valores_singulares", "Raíz de un autovalor negativo")
def values_with_nan_sorted_first(A):
    return np.sort(eigvalsh(A.T @ A * 1.0) ** 0.5)[::-1][: min(A.shape)]


@wrong("valores_singulares", "Faltan los valores nulos")
def values_only_positive(A):
    return [x**0.5 for x in eigvalsh(small_gram(A))[::-1] if x > 1e-12]


@wrong("valores_singulares", "Valores pequeños convertidos en cero")
def values_with_a_fixed_threshold(A):
    squares = eigvalsh(small_gram(A))[::-1]
    return np.sqrt(np.where(squares < 1e-10, 0, squares))


@wrong("valores_singulares", "Autovalores de A")
def values_as_eigenvalues(A):
    return np.sort(abs(np.linalg.eigvals(A)))[::-1]


@wrong("valores_singulares", "Desbordamiento de uint8")
def values_converting_too_late(A):
    squares = eigvalsh((A.T @ A).astype(float))
    return np.sqrt(np.abs(squares[::-1][: min(A.shape)]))


@wrong("valores_singulares", "Raíz de un autovalor negativo")
def values_by_math_sqrt(A):
    return [math.sqrt(x) for x in eigvalsh(small_gram(A))[::-1]]


@wrong("valores_singulares", "Redondear o recortar los valores")
def values_widening_to_int(A):
    return np.sqrt(eigvalsh(small_gram(A.astype(int))).clip(0))[::-1]


@wrong("valores_singulares", None)
def values_by_an_alias(A):
    return descomponer(A)[1]


@wrong("valores_singulares", "* en lugar de @")
def values_by_entrywise_product(A):
    return np.sqrt(abs(eigvalsh(1.0 * A.T * A)))[::-1]


@wrong("valores_singulares", "Los dos resultados de eigh")
def values_from_both_results_of_eigh(A):
    return np.sqrt(np.maximum(eigh(small_gram(A)), 0))[::-1]


@wrong("valores_singulares", "max en lugar de maximum")
def values_through_max(A):
    return np.sqrt(np.max(eigvalsh(small_gram(A)), 0))


@wrong("valores_singulares", "Las longitudes de las columnas")
def values_as_column_lengths(A):
    return np.sort(norm(A, axis=0))[::-1][: min(A.shape)]


@wrong("valores_singulares", "Autovalores de A")
def values_by_eigvalsh_of_a(A):
    return np.sqrt(abs(eigvalsh(A)))[::-1]


@wrong("valores_singulares", "Ceros convertidos en valores pequeños")
def values_with_a_positive_floor(A):
    return np.sqrt(np.maximum(eigvalsh(small_gram(A)), 1e-12))[::-1]


@right("emparejar_signos")
def pairing_by_comparison(A, U, s, Vt):
    columns = [u if np.allclose(A @ v, x * u) else -u for u, x, v in zip(U.T, s, Vt, strict=True)]
    return np.array(columns).T.tolist()


@right("emparejar_signos")
def pairing_by_recomputing(A, U, s, Vt):
    U = U.astype(float)
    U[:, s > 0] = A @ Vt[s > 0].T / s[s > 0]
    return U


@right("emparejar_signos")
def pairing_that_flips_the_free_columns(A, U, s, Vt):
    return U * np.where(np.diag(U.T @ A @ Vt.T) > 0, 1, -1)


@wrong("emparejar_signos", "División entre σ = 0")
def pairing_by_dividing(A, U, s, Vt):
    return A @ Vt.T / s


@wrong("emparejar_signos", "Columnas de ceros en U")
def pairing_by_sign(A, U, s, Vt):
    return U * np.sign(np.diag(U.T @ A @ Vt.T))


@wrong("emparejar_signos", "Filas de U en lugar de columnas")
def pairing_flipping_rows(A, U, s, Vt):
    W = U.copy()
    for i in range(len(s)):
        if U[:, i] @ A @ Vt[i] < 0:
            W[i] *= -1
    return W


@wrong("emparejar_signos", "Una regla que no mira A")
def pairing_by_the_first_row(A, U, s, Vt):
    return np.column_stack([-u if u[0] < 0 else u for u in U.T])


@wrong("emparejar_signos", "Una regla que no mira A")
def pairing_by_the_largest_entry(A, U, s, Vt):
    return np.column_stack([u * np.sign(max(u, key=abs)) for u in U.T])


@wrong("emparejar_signos", "El criterio al revés")
def pairing_backwards(A, U, s, Vt):
    return np.column_stack([-u if u @ A @ v > 0 else u for u, v in zip(U.T, Vt, strict=True)])


@wrong("emparejar_signos", "Cambiar columnas que estaban bien")
def pairing_all_at_once(A, U, s, Vt):
    return U if np.allclose(U * s @ Vt, A) else -U


@wrong("emparejar_signos", "Cambiar columnas que estaban bien")
def pairing_by_equality(A, U, s, Vt):
    return U * np.where((U * s == A @ Vt.T).all(axis=0), 1, -1)


@wrong("emparejar_signos", "Mirar una sola entrada")
def pairing_by_one_entry(A, U, s, Vt):
    return U * np.where((A @ Vt.T)[0] * U[0] < 0, -1, 1)


@wrong("emparejar_signos", "V en lugar de Vᵀ")
def pairing_with_columns_of_vt(A, U, s, Vt):
    U = U.copy()
    for i in range(len(s)):
        if np.dot(U[:, i], A @ Vt[:, i]) < 0:
            U[:, i] = -U[:, i]
    return U


@wrong("emparejar_signos", "Los vectores, en filas")
def pairing_stacked_in_rows(A, U, s, Vt):
    return np.array([u if u @ A @ v >= 0 else -u for u, v in zip(U.T, Vt, strict=True)])


@wrong("emparejar_signos", "Quedan parejas sin revisar")
def pairing_returning_early(A, U, s, Vt):
    U = U.copy()
    for i, v in enumerate(Vt):
        if U[:, i] @ A @ v < 0:
            U[:, i] *= -1
            return U
    return U


@wrong("emparejar_signos", "Modificar el argumento")
def pairing_in_place(A, U, s, Vt):
    U[:, np.diag(U.T @ A @ Vt.T) < 0] *= -1
    return U


@wrong("emparejar_signos", "V en lugar de Vᵀ")
def pairing_looping_over_columns_of_vt(A, U, s, Vt):
    U = U.copy()
    for i in range(len(s)):
        if U[:, i] @ A @ Vt[:, i] < 0:
            U[:, i] *= -1
    return U


@wrong("emparejar_signos", "Devolver más de lo pedido")
def pairing_returning_three_factors(A, U, s, Vt):
    return U * np.where(np.diag(U.T @ A @ Vt.T) < 0, -1, 1), s, Vt


@wrong("emparejar_signos", "Filas de U en lugar de columnas")
def pairing_comparing_rows_of_u(A, U, s, Vt):
    U = U.copy()
    for i in range(len(s)):
        if U[i] @ A @ Vt[i] < 0:
            U[:, i] *= -1
    return U


@wrong("emparejar_signos", "Vectores de espacios distintos")
def pairing_comparing_u_with_v(A, U, s, Vt):
    U = U.copy()
    for i in range(len(s)):
        if U[:, i] @ Vt[i] < 0:
            U[:, i] *= -1
    return U


@wrong("emparejar_signos", "Más de p parejas")
def pairing_looping_over_m(A, U, s, Vt):
    U = U.copy()
    for i in range(len(U)):
        if U[:, i] @ A @ Vt[i] < 0:
            U[:, i] *= -1
    return U


@wrong("emparejar_signos", "Comparar vectores en un if")
def pairing_comparing_vectors_in_an_if(A, U, s, Vt):
    U = U.copy()
    for i in range(len(s)):
        if A @ Vt[i] != s[i] * U[:, i]:
            U[:, i] *= -1
    return U


@wrong("emparejar_signos", "Columnas multiplicadas por σ")
def pairing_scaled_by_the_products(A, U, s, Vt):
    return U * np.diag(U.T @ A @ Vt.T)


@right("completar_base")
def basis_by_gram_schmidt(Q):
    return extended(Q.T, len(Q), len(Q))


@right("completar_base")
def basis_from_the_projector(Q):
    return np.c_[Q, eigh(np.eye(len(Q)) - Q @ Q.T)[1][:, Q.shape[1] :]]


@right("completar_base")
def basis_from_random_vectors(Q):
    basis, R = qr(np.c_[Q, np.random.normal(size=(len(Q), len(Q) - Q.shape[1]))])
    return basis * np.sign(np.diag(R))


@wrong("completar_base", "Signos cambiados")
def basis_straight_from_qr(Q):
    return qr(Q, mode="complete")[0]


@wrong("completar_base", "Signos cambiados")
def basis_from_qr_with_the_identity(Q):
    return qr(np.hstack([Q, np.eye(len(Q))]))[0]


@wrong("completar_base", "No se añade ninguna columna")
def basis_from_reduced_qr(Q):
    return np.hstack([Q, qr(Q)[0][:, Q.shape[1] :]])


@wrong("completar_base", "Columnas de ceros")
def basis_padded(Q):
    return np.pad(Q, ((0, 0), (0, len(Q) - Q.shape[1])))


@wrong("completar_base", "Vectores sin normalizar")
def basis_of_raw_residuals(Q):
    for axis in np.eye(len(Q))[Q.shape[1] :]:
        Q = np.c_[Q, axis - Q @ (Q.T @ axis)]
    return Q


@wrong("completar_base", "Faltan proyecciones por restar")
def basis_with_bare_axes(Q):
    return np.hstack([Q, np.eye(len(Q))[:, Q.shape[1] :]])


@wrong("completar_base", "Faltan proyecciones por restar")
def basis_projecting_only_on_q(Q):
    rest = (np.eye(len(Q)) - Q @ Q.T)[:, Q.shape[1] :]
    return np.hstack([Q, rest / norm(rest, axis=0)])


@wrong("completar_base", "Un candidato que no aporta nada")
def basis_trusting_every_axis(Q):
    for axis in np.eye(len(Q))[: len(Q) - Q.shape[1]]:
        rest = axis - Q @ (Q.T @ axis)
        Q = np.c_[Q, rest / norm(rest)]
    return Q


@wrong("completar_base", "Solo vale en tres dimensiones")
def basis_by_cross_product(Q):
    return np.c_[Q, np.cross(Q[:, 0], Q[:, 1])]


@wrong("completar_base", "La base, en filas")
def basis_in_rows(Q):
    return list(extended(Q.T, len(Q), len(Q)).T)


@wrong("completar_base", "Solo las columnas nuevas")
def basis_without_q(Q):
    return qr(Q, mode="complete")[0][:, Q.shape[1] :]


@wrong("completar_base", "Sobran columnas")
def completion_appending_all_of_qr(Q):
    return np.c_[Q, np.linalg.qr(Q, mode="complete")[0]]


@wrong("completar_base", "Otra parte de la base de QR")
def completion_from_the_start_of_qr(Q):
    return np.c_[Q, np.linalg.qr(Q, mode="complete")[0][:, : len(Q) - Q.shape[1]]]


@wrong("completar_base", "Los dos resultados de QR")
def completion_returning_both_factors(Q):
    return np.linalg.qr(Q, mode="complete")


@wrong("completar_base", "Sobran columnas")
def completion_keeping_round_off(Q):
    b = list(Q.T)
    for e in np.eye(len(Q)):
        w = e - sum((q @ e) * q for q in b)
        if norm(w) > 0:
            b.append(w / norm(w))
    return np.array(b).T


@wrong("completar_base", "Faltan columnas")
def completion_of_one_vector_only(Q):
    b = list(Q.T)
    for e in np.eye(len(Q)):
        w = e - sum((q @ e) * q for q in b)
        if norm(w) > 1e-6:
            b.append(w / norm(w))
            break
    return np.array(b).T


@wrong("completar_base", "Q no va al principio")
def completion_with_q_last(Q):
    B = np.linalg.qr(Q, mode="complete")[0]
    return np.c_[B[:, Q.shape[1] :], Q]


@right("svd_analitica")
def method_by_loops(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    left = [A @ v / x for x, v in zip(s, V.T, strict=True) if x > 1e-6 * s[0]]
    return extended(left, len(A), len(s)).tolist(), list(s), V.T.tolist()


@right("svd_analitica")
def method_from_aat(A):
    s, U = top_pairs(A @ A.T, min(A.shape))
    s[s <= 1e-6 * s[0]] = 0
    right_vectors = (A.T @ U[:, s > 0] / s[s > 0]).T
    return U + 0j, s, extended(right_vectors, A.shape[1], len(s)).T


def factors_by_qr(A):
    _, V = top_pairs(A.T @ A, min(A.shape))
    U, R = qr(A @ V)
    return U * np.where(np.diag(R) < 0, -1, 1), abs(np.diag(R)), V.T


@right("svd_analitica")
def method_with_no_threshold(A):
    return factors_by_qr(A)


@wrong("svd_analitica", "Signos sin emparejar")
def method_by_two_eigenproblems(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return top_pairs(A @ A.T, len(s))[1], s, V.T


@wrong("svd_analitica", "Signos sin emparejar")
def method_through_qr(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return qr(A @ V)[0], s, V.T


@wrong("svd_analitica", "Bases distintas en un empate")
def method_mending_signs(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    U = top_pairs(A @ A.T, len(s))[1]
    return U * np.where(np.diag(U.T @ A @ V) < 0, -1, 1), s, V.T


@wrong("svd_analitica", "σ² en lugar de σ")
def method_without_the_root(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V / s**2, s**2, V.T


@wrong("svd_analitica", "Valores singulares sin ordenar")
def method_ascending(A):
    squares, V = eigh(A.T @ A)
    return A @ V / np.sqrt(squares), np.sqrt(squares), V.T


@wrong("svd_analitica", "Valores singulares sin ordenar")
def method_trusting_eig(A):
    squares, V = eig(A.T @ A)
    s, V = np.sqrt(abs(squares[: min(A.shape)])), V[:, : min(A.shape)]
    return A @ V / s, s, V.T


@wrong("svd_analitica", "V en lugar de Vᵀ")
def method_returning_v(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V / s, s, V


@wrong("svd_analitica", "Filas en lugar de columnas")
def method_reversing_rows(A):
    squares, V = eigh(A.T @ A)
    s, V = np.sqrt(squares[::-1][: min(A.shape)]), V[::-1][:, : min(A.shape)]
    return A @ V / s, s, V.T


@wrong("svd_analitica", "Filas en lugar de columnas")
def method_reading_rows(A):
    squares, W = eigh(A.T @ A)
    order = np.argsort(-squares)[: min(A.shape)]
    s, Vt = np.sqrt(squares[order]), W[order]
    return A @ Vt.T / s, s, Vt


@wrong("svd_analitica", "Vectores sin reordenar")
def method_sorting_only_values(A):
    squares, V = eigh(A.T @ A)
    s, V = np.sqrt(squares[::-1][: min(A.shape)]), V[:, : min(A.shape)]
    return A @ V / s, s, V.T


@wrong("svd_analitica", "Vectores sin normalizar")
def method_without_dividing(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V, s, V.T


@wrong("svd_analitica", "No es la SVD reducida")
def method_keeping_every_eigenvector(A):
    s, V = top_pairs(A.T @ A, A.shape[1])
    return A @ V / s, s, V.T


@wrong("svd_analitica", "Autovectores no perpendiculares")
def method_by_sorted_eig(A):
    squares, V = eig(A.T @ A)
    order = np.argsort(-squares.real)[: min(A.shape)]
    s, V = np.sqrt(squares[order]), V[:, order]
    return A @ V / s, s, V.T


@wrong("svd_analitica", "Raíz de un autovalor negativo")
def method_with_nan(A):
    squares, V = eigh(A.T @ A)
    s, V = np.sqrt(squares[::-1][: min(A.shape)]), V[:, ::-1][:, : min(A.shape)]
    kept = s > 1e-6 * s[0]
    return extended((A @ V[:, kept] / s[kept]).T, len(A), len(s)), s, V.T


@wrong("svd_analitica", "División entre σ = 0")
def method_for_full_rank(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V / s, s, V.T


@wrong("svd_analitica", "División entre σ = 0")
def method_for_full_rank_from_aat(A):
    squares, U = eigh(A @ A.T)
    s, U = np.sqrt(squares[::-1][: min(A.shape)]), U[:, ::-1][:, : min(A.shape)]
    return U, s, np.array([A.T @ U[:, i] / s[i] for i in range(len(s))])


@wrong("svd_analitica", "Columnas de ceros")
def method_leaving_zeros(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    U = np.zeros((len(A), len(s)))
    for i in np.flatnonzero(s > 1e-10):
        U[:, i] = A @ V[:, i] / s[i]
    return U, s, V.T


@wrong("svd_analitica", "Columnas de ceros")
def method_with_an_epsilon(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V / (s + 1e-15), s, V.T


@wrong("svd_analitica", "Faltan los vectores de σ = 0")
def method_compact(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    r = np.sum(s > 1e-6 * s[0])
    return A @ V[:, :r] / s[:r], s[:r], V[:, :r].T


@wrong("svd_analitica", "Base mal completada")
def method_filling_with_axes(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    U, kept = np.eye(len(A), len(s)), s > 1e-6 * s[0]
    U[:, kept] = A @ V[:, kept] / s[kept]
    return U, s, V.T


@wrong("svd_analitica", "Un umbral inadecuado")
def method_with_a_tiny_threshold(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    kept = s > 1e-12 * s[0]
    return extended((A @ V[:, kept] / s[kept]).T, len(A), len(s)), s, V.T


@wrong("svd_analitica", "Un umbral inadecuado")
def method_with_a_fixed_threshold(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return extended((A @ V[:, s > 1e-6] / s[s > 1e-6]).T, len(A), len(s)), s, V.T


@wrong("svd_analitica", "La matriz nula")
def method_not_strict(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    kept = s >= 1e-6 * s[0]
    return extended((A @ V[:, kept] / s[kept]).T, len(A), len(s)), s, V.T


@wrong("svd_analitica", "Σ en lugar de s")
def method_with_a_diagonal_matrix(A):
    U, s, Vt = factors_by_qr(A)
    return U, np.diag(s), Vt


@wrong("svd_analitica", "Redondear o recortar los valores")
def method_rounded(A):
    return [part.round(4) for part in factors_by_qr(A)]


@wrong("svd_analitica", "U y V intercambiadas")
def method_swapping_sides(A):
    s, U = top_pairs(A.T @ A, min(A.shape))
    return U, s, (A @ U / s).T


@wrong("svd_analitica", "Filas en lugar de columnas")
def method_multiplying_by_vt(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V.T / s, s, V.T


@wrong("svd_analitica", None)
def method_by_an_alias(A):
    return descomponer(A, full_matrices=False)


@wrong("svd_analitica", "Confundir m, n y p")
def method_cutting_rows_of_v(A):
    w, V = eigh(1.0 * A.T @ A)
    p = min(A.shape)
    s = np.sqrt(abs(w[::-1][:p]))
    V = V[:, ::-1][:p]
    return A @ V / s, s, V.T


@wrong("svd_analitica", "Los factores, en otro orden")
def method_with_s_first(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return s, A @ V / s, V.T


@wrong("svd_analitica", "Autovalores de A")
def method_by_eigh_of_a(A):
    w, V = eigh(A)
    return V, w, V.T


@right("contraejemplo_gram")
def counterexample_of_neighbours():
    return [[100000, 99999], [99999, 99998]]


@right("contraejemplo_gram")
def counterexample_of_fibonacci():
    return np.array([[75025.0, 46368.0], [46368.0, 28657.0]])


@wrong("contraejemplo_gram", "Rango deficiente de verdad")
def counterexample_singular():
    return [[1, 2], [50000, 100000]]


@wrong("contraejemplo_gram", "Columnas perpendiculares")
def counterexample_diagonal():
    return np.diag([100000, 1])


@wrong("contraejemplo_gram", "σ₂ todavía sobrevive")
def counterexample_with_a_large_determinant():
    return [[100000, 100000], [100000, 99999]]


@wrong("contraejemplo_gram", "Entradas con decimales")
def counterexample_with_decimals():
    return [[1, 1], [0, 1e-9]]


@wrong("contraejemplo_gram", "Entradas con decimales")
def counterexample_with_an_epsilon():
    return np.array([[1, 1], [1, 1 + 1e-9]])


@wrong("contraejemplo_gram", "Entradas demasiado grandes")
def counterexample_past_the_limit():
    return np.array([[10**9, 0], [0, 1]])


@wrong("contraejemplo_gram", "Lejos del rango 1")
def counterexample_of_small_integers():
    return [[1, 2], [3, 4]]


@wrong("valores_singulares", None)
def values_with_a_nan_from_zero_over_zero(A):
    squares = eigh(1.0 * A.T @ A)[0][::-1][: min(A.shape)].clip(0)
    return squares / np.sqrt(squares)


@wrong("svd_analitica", None)
def method_scaling_the_zero_matrix_by_its_norm(A):
    s, V = top_pairs(A.T @ A, min(A.shape))
    return A @ V / s, s * s / s, V.T


@wrong("autovectores_ordenados", "Filas en lugar de columnas")
def eigenpairs_by_eig_sorting_the_rows(S):
    values, V = np.linalg.eig(S)
    order = np.argsort(values)[::-1]
    return values[order], V[order]


@wrong("autovectores_ordenados", None)
def sort_pairs_of_value_and_vector(S):
    valores, V = np.linalg.eigh(S)
    pares = sorted(zip(valores, V.T, strict=True), reverse=True)
    return np.array([valor for valor, _ in pares]), np.array([v for _, v in pares]).T
