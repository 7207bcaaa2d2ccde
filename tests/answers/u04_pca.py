import numpy as np

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
_SAME_ROWS = "the full SVD has the same first k rows of Vt"
_MIRRORED = "changing every sign keeps the axes, variances and lengths"
EQUIVALENT_MUTANTS = {
    "ajustar_pca: _, s, Vt = np.linalg.svd(X - media, full_matrices=True)": _SAME_ROWS,
    "ajustar_pca: _, s, Vt = np.linalg.svd(media - X, full_matrices=False)": _MIRRORED,
    "varianza_explicada: Xc = X.mean(axis=0) - X": _MIRRORED,
    "varianza_explicada: Xc = Xc / np.where(desviacion == 0, 2, desviacion)": "it divides zeros",
    "distancia_al_pca: componentes = np.linalg.svd(X - media, full_matrices=True)[2][:k]": (
        _SAME_ROWS
    ),
    "distancia_al_pca: componentes = np.linalg.svd(media - X, full_matrices=False)[2][:k]": (
        _MIRRORED
    ),
    "distancia_al_pca: centrados = media - X_nuevo": _MIRRORED,
    "distancia_al_pca: residuos = centrados @ componentes.T @ componentes - centrados": _MIRRORED,
    "contraejemplo_centrado: pasos = np.arange(4)": "another counterexample",
    "contraejemplo_centrado: return np.column_stack([pasos, pasos + 19])": "another counterexample",
    "contraejemplo_centrado: return np.column_stack([pasos, pasos + 21])": "another counterexample",
    "contraejemplo_centrado: return np.column_stack([pasos, pasos - 20])": "another counterexample",
}


@right("centrar")
def centred_by_loops(X):
    means = [sum(column) / len(column) for column in X.T]
    return [[value - mean for value, mean in zip(row, means, strict=True)] for row in X], means


@right("centrar")
def centred_by_a_projector(X):
    n = len(X)
    return (np.eye(n) - np.ones((n, n)) / n) @ X, np.ones(n) @ X / n


@wrong("centrar", "Medias de las filas")
def centred_along_rows(X):
    media = X.mean(axis=1, keepdims=True)
    return X - media, media


@wrong("centrar", "Medias de las filas")
def centred_along_rows_without_keepdims(X):
    media = np.mean(X, 1)
    return X - media, media


@wrong("centrar", "Una sola media para toda la tabla")
def centred_with_one_mean(X):
    return X - np.mean(X), np.mean(X)


@wrong("centrar", "Un eje de más")
def centred_keeping_dimensions(X):
    media = X.mean(axis=0, keepdims=True)
    return X - media, media


@wrong("centrar", "La media de los datos ya centrados")
def centred_then_averaged(X):
    X = X - X.mean(axis=0)
    return X, X.mean(axis=0)


@wrong("centrar", "Resultados en otro orden")
def centred_mean_first(X):
    return X.mean(0), X - X.mean(0)


@wrong("centrar", "Estandarizar sin que se pida")
def centred_and_scaled(X):
    return (X - X.mean(0)) / X.std(0), X.mean(0)


@wrong("centrar", "Modificar el argumento")
def centred_in_place(X):
    media = X.mean(axis=0)
    X -= media
    return X, media


@wrong("centrar", "Decimales en un array de enteros")
def centred_into_a_copy(X):
    Xc = X.copy()
    for j in range(X.shape[1]):
        Xc[:, j] = X[:, j] - X[:, j].mean()
    return Xc, X.mean(axis=0)


@wrong("centrar", "print en lugar de return")
def centred_and_printed(X):
    print(X - X.mean(axis=0), X.mean(axis=0))


@wrong("centrar", "Signo cambiado")
def centred_backwards(X):
    return X.mean(0) - X, X.mean(0)


@wrong("centrar", "La suma, mal dividida")
def centred_dividing_by_one_less(X):
    media = sum(X) / (len(X) - 1)
    return X - media, media


@wrong("centrar", None)
def centred_on_the_median(X):
    return X - np.median(X, axis=0), np.median(X, axis=0)


@wrong("centrar", "Otro número de resultados")
def centred_without_the_mean(X):
    return X - X.mean(0)


@wrong("centrar", "La tabla sigue sin centrar")
def centred_only_in_name(X):
    return X, X.mean(0)


@wrong("centrar", "La suma, mal dividida")
def centred_by_floor_division(X):
    m = X.sum(0) // len(X)
    return X - m, m


@right("proyectar")
def scores_by_loops(X, media, componentes):
    return [[np.dot(x - media, v) for v in componentes] for x in X]


@right("proyectar")
def scores_by_least_squares(X, media, componentes):
    return np.linalg.lstsq(componentes.T, (X - media).T, rcond=None)[0].T


@wrong("proyectar", "Sin restar la media")
def scores_from_the_origin(X, media, componentes):
    return np.dot(componentes, X.T).T


@wrong("proyectar", "La media de los datos nuevos")
def scores_with_a_new_mean(X, media, componentes):
    media = np.mean(X, axis=0)
    return (X - media).dot(componentes.T)


@wrong("proyectar", "Sumar la media")
def scores_adding_the_mean(X, media, componentes):
    return np.inner(media + X, componentes)


@wrong("proyectar", "V en lugar de Vᵀ")
def scores_without_transposing(X, media, componentes):
    return np.dot(X - media, componentes)


@wrong("proyectar", "Filas por columnas")
def scores_by_component(X, media, componentes):
    return np.array([(X - media) @ v for v in componentes])


@wrong("proyectar", "El punto proyectado en lugar de sus coordenadas")
def scores_through_the_projector(X, media, componentes):
    P = componentes.T @ componentes
    return (X - media) @ P


@wrong("proyectar", "Modificar el argumento")
def scores_centring_in_place(X, media, componentes):
    X -= media
    return X @ componentes.T


@wrong("proyectar", "Restar la media después de proyectar")
def scores_centred_too_late(X, media, componentes):
    return np.inner(X, componentes) - media


@wrong("proyectar", "* en lugar de @")
def scores_with_a_star(X, media, componentes):
    return componentes * (X - media)


@wrong("proyectar", "Se pierde un eje")
def scores_squeezed(X, media, componentes):
    return np.inner(X - media, componentes).squeeze()


@wrong("proyectar", "Faltan los paréntesis")
def scores_without_brackets(X, media, componentes):
    return X - media @ componentes.T


@wrong("proyectar", "Factores en otro orden")
def scores_with_the_table_on_the_right(X, media, componentes):
    return componentes @ (X - media)


@wrong("proyectar", "Solo el primer componente")
def scores_on_the_first_component(X, media, componentes):
    return (X - media) @ componentes[0]


@wrong("proyectar", "La media de los datos nuevos")
def scores_centred_twice(X, media, componentes):
    return (X - X.mean(0) - media) @ componentes.T


@right("recuperar")
def recovered_by_loops(Z, media, componentes):
    return [list(media + sum(t * v for t, v in zip(z, componentes, strict=True))) for z in Z]


@right("recuperar")
def recovered_by_the_pseudoinverse(Z, media, componentes):
    return (np.linalg.pinv(componentes) @ Z.T).T + media + 0j


@wrong("recuperar", "Falta sumar la media")
def recovered_still_centred(Z, media, componentes):
    return np.dot(Z, componentes)


@wrong("recuperar", "Restar la media otra vez")
def recovered_subtracting(Z, media, componentes):
    return Z.dot(componentes) - media


@wrong("recuperar", "La media, antes de tiempo")
def recovered_adding_first(Z, media, componentes):
    return np.dot(media + Z, componentes)


@wrong("recuperar", "V en lugar de Vᵀ")
def recovered_transposing(Z, media, componentes):
    return media + np.dot(Z, componentes.T)


@wrong("recuperar", "Observaciones en columnas")
def recovered_as_columns(Z, media, componentes):
    return componentes.T @ Z.T + media[:, None]


@wrong("recuperar", None)
def recovered_from_one_component(Z, media, componentes):
    return np.outer(Z[:, 0], componentes[0]) + media


@wrong("recuperar", "* en lugar de @")
def recovered_entry_by_entry(Z, media, componentes):
    return Z * componentes + media


@wrong("recuperar", "Factores en otro orden")
def recovered_with_z_on_the_right(Z, media, componentes):
    return componentes.T @ Z + media


@wrong("recuperar", "Invertir los componentes")
def recovered_by_an_inverse(Z, media, componentes):
    return Z @ np.linalg.inv(componentes.T) + media


@wrong("recuperar", "Sumar otra media")
def recovered_with_the_mean_of_z(Z, media, componentes):
    return Z @ componentes + Z.mean(0)


@right("pca_a_mano")
def by_hand_with_decimals():
    return [5, 4], [[-0.447, -0.894], [0.894, -0.447]], [12.5, 5]


@right("pca_a_mano")
def by_hand_from_the_directions():
    X = np.array([[1, 1], [6, 1], [5, 4], [8, 5], [5, 9]])
    V = np.array([[12, 24], [24, -12]]) / np.hypot(12, 24)
    return X.mean(axis=0), V, (X @ V.T).var(axis=0, ddof=1)


@wrong("pca_a_mano", "Sin centrar")
def by_hand_uncentred():
    return [5, 4], [[0.7483, 0.6634], [-0.6634, 0.7483]], [62.58, 6.17]


@wrong("pca_a_mano", "Componentes en columnas")
def by_hand_in_columns():
    return [5, 4], np.array([[1, -2], [2, 1]]) / 5**0.5, [12.5, 5]


@wrong("pca_a_mano", "Componentes sin ordenar")
def by_hand_smallest_first():
    return [5, 4], np.array([[2, -1], [1, 2]]) / 5**0.5, [5, 12.5]


@wrong("pca_a_mano", "Vectores sin normalizar")
def by_hand_with_integer_vectors():
    return [5, 4], [[1, 2], [-2, 1]], [12.5, 5]


@wrong("pca_a_mano", "n en lugar de n − 1")
def by_hand_dividing_by_five():
    return [5, 4], [[0.4472, 0.8944], [-0.8944, 0.4472]], [10, 4]


@wrong("pca_a_mano", "Falta dividir por n − 1")
def by_hand_with_sums_of_squares():
    return [5, 4], [[0.4472, 0.8944], [0.8944, -0.4472]], [50, 20]


@wrong("pca_a_mano", "σ en lugar de σ²")
def by_hand_with_singular_values():
    return [5, 4], [[0.4472, 0.8944], [0.8944, -0.4472]], [7.071, 4.472]


@wrong("pca_a_mano", "Proporciones en lugar de varianzas")
def by_hand_with_shares():
    return [5, 4], [[0.4472, 0.8944], [0.8944, -0.4472]], [5 / 7, 2 / 7]


@wrong("pca_a_mano", "Varianzas de las columnas")
def by_hand_reading_the_diagonal():
    return [5, 4], [[0.4472, 0.8944], [0.8944, -0.4472]], [6.5, 11]


@wrong("pca_a_mano", "Un cuadrado o una división de más")
def by_hand_dividing_twice():
    return [5, 4], [[0.4472, 0.8944], [0.8944, -0.4472]], [3.125, 1.25]


@wrong("pca_a_mano", "Demasiado redondeo")
def by_hand_with_two_decimals():
    return [5, 4], [[0.45, 0.89], [0.89, -0.45]], [12.5, 5]


@wrong("pca_a_mano", "Componentes sin ordenar")
def by_hand_with_swapped_variances():
    return [5, 4], [[0.4472, 0.8944], [0.8944, -0.4472]], [5, 12.5]


@wrong("pca_a_mano", None)
def by_hand_with_the_computer():
    values, vectors = np.linalg.eigh([[6.5, 3], [3, 11]])
    return [5, 4], vectors.T[::-1], values[::-1]


@wrong("pca_a_mano", "No es el autovector")
def by_hand_with_swapped_entries():
    return [5, 4], np.array([[2, 1], [1, -2]]) / np.sqrt(5), [12.5, 5]


@wrong("pca_a_mano", "El segundo no es perpendicular")
def by_hand_forgetting_a_sign():
    return [5, 4], np.array([[1, 2], [2, 1]]) / np.sqrt(5), [12.5, 5]


@wrong("pca_a_mano", "Resultados en otro orden")
def by_hand_variances_second():
    return [5, 4], [12.5, 5], np.array([[1, 2], [2, -1]]) / np.sqrt(5)


@wrong("pca_a_mano", "Faltan los paréntesis")
def by_hand_without_brackets():
    return [5, 4], np.array([[1, 2], [2, -1]]) / np.sqrt(5), [50 / 5 - 1, 20 / 5 - 1]


@right("ajustar_pca")
def fit_by_covariance(X, k):
    values, vectors = np.linalg.eigh(np.cov(X, rowvar=False))
    order = np.argsort(values)[::-1][:k]
    return X.mean(axis=0), vectors[:, order].T, values[order]


@right("ajustar_pca")
def fit_with_other_signs(X, k):
    Vt = np.linalg.svd(X - X.mean(axis=0))[2]
    rows = [v * (-1) ** i for i, v in enumerate(Vt[:k], 1)]
    return [list(X.mean(axis=0)), rows, [np.var(X @ v, ddof=1) for v in rows]]


@right("ajustar_pca")
def fit_by_orthogonal_iteration(X, k):
    S = np.cov(X.T)
    Q = np.linalg.qr(np.random.normal(size=S.shape))[0]
    for _ in range(150):
        Q = np.linalg.qr(S @ Q)[0]
    return X.mean(axis=0), Q.T[:k] + 0j, np.diag(Q.T @ S @ Q)[:k]


@wrong("ajustar_pca", "Sin centrar")
def fit_uncentred(X, k):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return X.mean(axis=0), Vt[:k], s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "Sin centrar")
def fit_of_the_second_moments(X, k):
    values, vectors = np.linalg.eigh(X.T @ X / len(X))
    return X.mean(axis=0), vectors.T[::-1][:k], values[::-1][:k]


@wrong("ajustar_pca", "Centrar con otra media")
def fit_with_one_mean(X, k):
    media = X.mean()
    _, s, Vt = np.linalg.svd(X - media)
    return media, Vt[:k], s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "Centrar con otra media")
def fit_with_row_means(X, k):
    media = X.mean(axis=1)
    _, s, Vt = np.linalg.svd(X - media[:, None])
    return media, Vt[:k], s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "Estandarizar sin que se pida")
def fit_of_the_correlations(X, k):
    values, vectors = np.linalg.eigh(np.corrcoef(X.T))
    return X.mean(axis=0), vectors.T[::-1][:k], values[::-1][:k]


@wrong("ajustar_pca", "Componentes en columnas")
def fit_in_columns(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), vectors[:, ::-1][:, :k], values[::-1][:k]


@wrong("ajustar_pca", "Componentes sin ordenar")
def fit_ascending(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), vectors.T[:k], values[:k]


@wrong("ajustar_pca", "Componentes sin ordenar")
def fit_by_unsorted_eig(X, k):
    values, vectors = np.linalg.eig(np.cov(X.T))
    return X.mean(axis=0), vectors[:, :k].T, values[:k]


@wrong("ajustar_pca", "Componentes sin ordenar")
def fit_sorting_only_the_values(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    return X.mean(axis=0), vectors[:, -k:].T, sorted(values, reverse=True)[:k]


@wrong("ajustar_pca", "Vectores sin normalizar")
def fit_with_stretched_components(X, k):
    U, s, _ = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), U[:, :k].T @ (X - X.mean(axis=0)), s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "n en lugar de n − 1")
def fit_with_numpy_variance(X, k):
    Vt = np.linalg.svd(X - X.mean(axis=0))[2][:k]
    return X.mean(axis=0), Vt, np.var(X @ Vt.T, axis=0)


@wrong("ajustar_pca", "Falta dividir por n − 1")
def fit_with_sums_of_squares(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[:k], s[:k] ** 2


@wrong("ajustar_pca", "Falta dividir por n − 1")
def fit_counting_columns(X, k):
    m, n = X.shape
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[:k], s[:k] ** 2 / (n - 1)


@wrong("ajustar_pca", "σ en lugar de σ²")
def fit_without_squaring(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[:k], s[:k] / (X.shape[0] - 1)


@wrong("ajustar_pca", "Proporciones en lugar de varianzas")
def fit_with_shares(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[:k], (s**2 / sum(s**2))[:k]


@wrong("ajustar_pca", "Observaciones en lugar de variables")
def fit_from_u(X, k):
    U, s, _ = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), U[:, :k].T, s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "Observaciones en lugar de variables")
def fit_without_rowvar(X, k):
    values, vectors = np.linalg.eigh(np.cov(X - X.mean(axis=0)))
    return X.mean(axis=0), vectors.T[::-1][:k], values[::-1][:k]


@wrong("ajustar_pca", "V en lugar de Vᵀ")
def fit_transposing_vt(X, k):
    _, s, V = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), V[:, :k].T, s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "V en lugar de Vᵀ")
def fit_from_rows_of_eigh(X, k):
    values, vectors = np.linalg.eigh(np.cov(X.T))
    order = np.argsort(-values)[:k]
    return X.mean(axis=0), vectors[order], values[order]


@wrong("ajustar_pca", "No son los k primeros")
def fit_with_one_too_many(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[: k + 1], s[: k + 1] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "No son los k primeros")
def fit_counting_from_one(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[1 : k + 1], s[1 : k + 1] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "No son los k primeros")
def fit_with_every_variance(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[:k], s**2 / (len(X) - 1)


@wrong("ajustar_pca", "Autovectores no perpendiculares")
def fit_by_sorted_eig(X, k):
    values, vectors = np.linalg.eig(np.cov(X.T))
    order = np.argsort(-values.real)[:k]
    return X.mean(axis=0), vectors[:, order].T, values[order]


@wrong("ajustar_pca", "Se pierden los componentes de varianza nula")
def fit_dividing_by_sigma(X, k):
    Xc = X - X.mean(axis=0)
    values, U = np.linalg.eigh(Xc @ Xc.T)
    values, U = values[::-1][:k], U[:, ::-1][:, :k]
    return X.mean(axis=0), (Xc.T @ U / np.sqrt(values)).T, values / (len(X) - 1)


@wrong("ajustar_pca", "Varianzas de las columnas")
def fit_with_column_variances(X, k):
    return *_model(X, k), X.var(axis=0, ddof=1)[:k]


@wrong("ajustar_pca", "Un cuadrado o una división de más")
def fit_squaring_eigenvalues(X, k):
    _, s, Vt = np.linalg.svd(np.cov(X.T))
    return X.mean(axis=0), Vt[:k], s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "Demasiado redondeo")
def fit_rounded(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), Vt[:k].round(4), np.round(s[:k] ** 2 / (len(X) - 1), 4)


@wrong("ajustar_pca", "La media de los datos ya centrados")
def fit_averaging_too_late(X, k):
    X = X - X.mean(axis=0)
    _, s, Vt = np.linalg.svd(X)
    return X.mean(axis=0), Vt[:k], s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "La media, como matriz")
def fit_keeping_dimensions(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0, keepdims=True), Vt[:k], s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", "Resultados en otro orden")
def fit_mean_last(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return Vt[:k], s[:k] ** 2 / (len(X) - 1), X.mean(axis=0)


@wrong("ajustar_pca", "Puntuaciones en lugar de componentes")
def fit_returning_scores(X, k):
    _, s, Vt = np.linalg.svd(X - X.mean(axis=0))
    return X.mean(axis=0), (X - X.mean(axis=0)) @ Vt[:k].T, s[:k] ** 2 / (len(X) - 1)


@wrong("ajustar_pca", None)
def fit_by_scikit_learn(X, k):
    from sklearn.decomposition import PCA

    model = PCA(k).fit(X)
    return model.mean_, model.components_, model.explained_variance_


@wrong("ajustar_pca", "Faltan los paréntesis")
def fit_without_brackets(X, k):
    U, s, Vt = np.linalg.svd(X - X.mean(0))
    return X.mean(0), Vt[:k], s[:k] ** 2 / len(X) - 1


@wrong("ajustar_pca", "Invertir el eje equivocado")
def fit_flipping_the_rows(X, k):
    w, V = np.linalg.eigh(np.cov(X.T))
    return X.mean(0), V[::-1][:, :k].T, w[::-1][:k]


@wrong("ajustar_pca", "Un índice en lugar de una rebanada")
def fit_indexing_row_k(X, k):
    U, s, Vt = np.linalg.svd(X - X.mean(0))
    return X.mean(0), Vt[k], s[k] ** 2 / (len(X) - 1)


def _table(X, estandarizar):
    Xc = X - X.mean(axis=0)
    if estandarizar:
        for j in range(X.shape[1]):
            if Xc[:, j].std() > 0:
                Xc[:, j] /= Xc[:, j].std()
    return Xc


@right("varianza_explicada")
def shares_by_covariance(X, estandarizar):
    S = np.nan_to_num(np.corrcoef(X.T)) if estandarizar else np.cov(X.T)
    return sorted(np.linalg.eigvals(S).real / np.trace(S), reverse=True)[: min(X.shape)]


@right("varianza_explicada")
def shares_by_scikit_learn(X, estandarizar):
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import StandardScaler

    table = StandardScaler(with_std=estandarizar).fit_transform(X)
    return PCA().fit(table).explained_variance_ratio_


@right("varianza_explicada")
def shares_with_an_epsilon(X, estandarizar):
    Xc = (X - X.mean(0)) / (X.std(0) + 1e-8 if estandarizar else 1)
    return np.linalg.svd(Xc)[1] ** 2 / np.sum(Xc**2)


@wrong("varianza_explicada", "σ en lugar de σ²")
def shares_of_sigma(X, estandarizar):
    s = np.linalg.svd(_table(X, estandarizar))[1]
    return s / s.sum()


@wrong("varianza_explicada", "Sin centrar")
def shares_of_energy(X, estandarizar):
    s = np.linalg.svd(X / X.std(axis=0) if estandarizar else X)[1]
    return s**2 / sum(s**2)


@wrong("varianza_explicada", "Sin centrar")
def shares_centring_only_to_standardise(X, estandarizar):
    if estandarizar:
        X = _table(X, True)
    s = np.linalg.svd(X)[1]
    return s**2 / sum(s**2)


@wrong("varianza_explicada", "Sobra acumular")
def shares_accumulated(X, estandarizar):
    s = np.linalg.svd(_table(X, estandarizar))[1]
    return np.cumsum(s**2) / np.sum(s**2)


@wrong("varianza_explicada", "Falta dividir por el total")
def shares_as_variances(X, estandarizar):
    return np.linalg.svd(_table(X, estandarizar))[1] ** 2 / (len(X) - 1)


@wrong("varianza_explicada", "Falta dividir por el total")
def shares_as_percentages(X, estandarizar):
    s = np.linalg.svd(_table(X, estandarizar))[1]
    return 100 * s**2 / (s @ s)


@wrong("varianza_explicada", "Componentes sin ordenar")
def shares_ascending(X, estandarizar):
    values = np.linalg.eigvalsh(np.cov(_table(X, estandarizar).T))
    return values / values.sum()


@wrong("varianza_explicada", "Varianzas de las columnas")
def shares_of_the_columns(X, estandarizar):
    variances = _table(X, estandarizar).var(axis=0)
    return np.sort(variances)[::-1] / variances.sum()


@wrong("varianza_explicada", "No atender a estandarizar")
def shares_with_one_deviation(X, estandarizar):
    Xc = X - X.mean(axis=0)
    s = np.linalg.svd(Xc / Xc.std() if estandarizar else Xc)[1]
    return s**2 / sum(s**2)


@wrong("varianza_explicada", "Dividir por la varianza")
def shares_dividing_by_the_variance(X, estandarizar):
    Xc = X - X.mean(axis=0)
    s = np.linalg.svd(Xc / X.var(axis=0) if estandarizar else Xc)[1]
    return s**2 / sum(s**2)


@wrong("varianza_explicada", "Sobran valores en las tablas anchas")
def shares_of_every_eigenvalue(X, estandarizar):
    values = np.linalg.eigvalsh(np.cov(_table(X, estandarizar).T))[::-1]
    return values / values.sum()


@wrong("varianza_explicada", "La columna constante")
def shares_without_a_guard(X, estandarizar):
    Xc = X - X.mean(axis=0)
    s = np.linalg.svd(Xc / X.std(axis=0, ddof=1) if estandarizar else Xc)[1]
    return s**2 / sum(s**2)


@wrong("varianza_explicada", "La columna constante")
def shares_dropping_the_constant(X, estandarizar):
    s = np.linalg.svd(_table(X[:, X.std(axis=0) > 0], estandarizar))[1]
    return s**2 / sum(s**2)


@wrong("varianza_explicada", "Un if para todas las columnas")
def shares_testing_a_whole_vector(X, estandarizar):
    C = X - X.mean(0)
    d = C.std(0)
    if estandarizar and d != 0:
        C = C / d
    s = np.linalg.svd(C)[1]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Centrar con otra media")
def shares_about_the_global_mean(X, estandarizar):
    C = X - X.mean()
    d = C.std(0)
    d[d == 0] = 1
    if estandarizar:
        C = C / d
    s = np.linalg.svd(C)[1]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Centrar con otra media")
def shares_about_row_means(X, estandarizar):
    C = X - X.mean(1)
    d = C.std(0)
    d[d == 0] = 1
    if estandarizar:
        C = C / d
    s = np.linalg.svd(C)[1]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Desviaciones de las filas")
def shares_scaling_each_row(X, estandarizar):
    C = X - X.mean(0)
    if estandarizar:
        C = C / C.std(1, keepdims=True)
    s = np.linalg.svd(C)[1]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Desviaciones de las filas")
def shares_with_row_deviations(X, estandarizar):
    C = X - X.mean(0)
    d = C.std(1)
    d[d == 0] = 1
    if estandarizar:
        C = C / d
    s = np.linalg.svd(C)[1]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Un cuadrado de más")
def shares_of_squared_eigenvalues(X, estandarizar):
    C = X - X.mean(0)
    d = C.std(0)
    d[d == 0] = 1
    if estandarizar:
        C = C / d
    s = np.linalg.eigvalsh(np.cov(C.T))[::-1][: min(X.shape)]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Faltan los paréntesis")
def shares_without_brackets(X, estandarizar):
    m = X.mean(0)
    d = X.std(0)
    d[d == 0] = 1
    C = X - m / d if estandarizar else X - m
    s = np.linalg.svd(C)[1]
    return s**2 / (s @ s)


@wrong("varianza_explicada", "Observaciones en lugar de variables")
def shares_without_rowvar(X, estandarizar):
    C = X - X.mean(0)
    d = C.std(0)
    d[d == 0] = 1
    if estandarizar:
        C = C / d
    s = np.linalg.eigvalsh(np.cov(C))[::-1][: min(X.shape)]
    return s / s.sum()


@wrong("varianza_explicada", "Sin centrar")
def shares_of_the_original_table(X, estandarizar):
    C = X - X.mean(0)
    d = C.std(0)
    d[d == 0] = 1
    if estandarizar:
        C = C / d
    s = np.linalg.svd(X)[1]
    return s**2 / (s @ s)


def _model(X, k):
    return X.mean(axis=0), np.linalg.svd(X - X.mean(axis=0))[2][:k]


@right("distancia_al_pca")
def distances_by_pythagoras(X, X_nuevo, k):
    Y = X_nuevo - X.mean(axis=0)
    V = np.linalg.eigh(np.cov(X.T))[1][:, -k:]
    return [max(y @ y - sum((y @ V) ** 2), 0) ** 0.5 for y in Y]


@right("distancia_al_pca")
def distances_by_scikit_learn(X, X_nuevo, k):
    from sklearn.decomposition import PCA

    model = PCA(k).fit(X)
    return np.sqrt(((model.inverse_transform(model.transform(X_nuevo)) - X_nuevo) ** 2).sum(1))


@wrong("distancia_al_pca", "La media de los datos nuevos")
def distances_with_a_new_mean(X, X_nuevo, k):
    _, C = _model(X, k)
    Y = X_nuevo - X_nuevo.mean(axis=0)
    return np.linalg.norm(Y - Y @ C.T @ C, axis=1)


@wrong("distancia_al_pca", "Ajustar con los datos nuevos")
def distances_fitting_everything(X, X_nuevo, k):
    media, C = _model(np.concatenate([X, X_nuevo]), k)
    return np.linalg.norm(X_nuevo - ((X_nuevo - media) @ C.T @ C + media), axis=1)


@wrong("distancia_al_pca", "Ajustar con los datos nuevos")
def distances_fitting_the_new_rows(X, X_nuevo, k):
    media, C = _model(X_nuevo, k)
    return np.linalg.norm(X_nuevo - ((X_nuevo - media) @ C.T @ C + media), axis=1)


@wrong("distancia_al_pca", "Sin centrar")
def distances_uncentred(X, X_nuevo, k):
    C = np.linalg.svd(X)[2][:k]
    return np.linalg.norm(X_nuevo - X_nuevo @ C.T @ C, axis=1)


@wrong("distancia_al_pca", "La media se queda por el camino")
def distances_not_adding_the_mean_back(X, X_nuevo, k):
    media, C = _model(X, k)
    return np.linalg.norm(X_nuevo - (X_nuevo - media) @ C.T @ C, axis=1)


@wrong("distancia_al_pca", "La media se queda por el camino")
def distances_not_centring_the_new_rows(X, X_nuevo, k):
    _, C = _model(X, k)
    return np.linalg.norm(X_nuevo - X_nuevo @ C.T @ C, axis=1)


@wrong("distancia_al_pca", "Falta la raíz")
def distances_squared(X, X_nuevo, k):
    media, C = _model(X, k)
    return np.sum((X_nuevo - media - (X_nuevo - media) @ C.T @ C) ** 2, axis=1)


@wrong("distancia_al_pca", "No es una distancia por fila")
def distances_as_one_number(X, X_nuevo, k):
    media, C = _model(X, k)
    return np.linalg.norm(X_nuevo - media - (X_nuevo - media) @ C.T @ C)


@wrong("distancia_al_pca", "Distancia a la media")
def distances_of_the_scores(X, X_nuevo, k):
    media, C = _model(X, k)
    return np.linalg.norm((X_nuevo - media) @ C.T, axis=1)


@wrong("distancia_al_pca", "Un componente de más o de menos")
def distances_with_one_component_fewer(X, X_nuevo, k):
    media, C = _model(X, k - 1)
    return np.linalg.norm((X_nuevo - media) @ (np.eye(len(media)) - C.T @ C), axis=1)


@wrong("distancia_al_pca", "Un componente de más o de menos")
def distances_with_one_component_more(X, X_nuevo, k):
    media, C = _model(X, k + 1)
    return np.linalg.norm((X_nuevo - media) @ (np.eye(len(media)) - C.T @ C), axis=1)


@right("distancia_al_pca")
def distances_from_two_sums_of_squares(X, X_nuevo, k):
    media, C = _model(X, k)
    Y = X_nuevo - media
    return np.sqrt(np.sum(Y**2, axis=1) - np.sum((Y @ C.T) ** 2, axis=1))


@wrong("distancia_al_pca", "Otra medida del residuo")
def distances_as_root_mean_squares(X, X_nuevo, k):
    media, C = _model(X, k)
    Y = X_nuevo - media
    return np.sqrt(np.mean((Y - Y @ C.T @ C) ** 2, axis=1))


@wrong("distancia_al_pca", "V en lugar de Vᵀ")
def distance_from_columns_of_vt(X, X_nuevo, k):
    m = X.mean(0)
    V = np.linalg.svd(X - m)[2][:, :k].T
    C = X_nuevo - m
    return np.linalg.norm(C - C @ V.T @ V, axis=1)


@wrong("distancia_al_pca", "Todos los componentes")
def distance_keeping_every_component(X, X_nuevo, k):
    m = X.mean(0)
    V = np.linalg.svd(X - m)[2]
    C = X_nuevo - m
    return np.linalg.norm(C - C @ V.T @ V, axis=1)


@wrong("distancia_al_pca", "Las distancias de los datos conocidos")
def distance_of_the_known_rows(X, X_nuevo, k):
    m = X.mean(0)
    V = np.linalg.svd(X - m)[2][:k]
    C = X - m
    return np.linalg.norm(C - C @ V.T @ V, axis=1)


@wrong("distancia_al_pca", "Falta el camino de vuelta")
def distance_to_the_scores(X, X_nuevo, k):
    m = X.mean(0)
    V = np.linalg.svd(X - m)[2][:k]
    C = X_nuevo - m
    return np.linalg.norm(C - C @ V.T, axis=1)


@wrong("distancia_al_pca", "Los componentes de menor varianza")
def distance_in_eigh_order(X, X_nuevo, k):
    m = X.mean(0)
    V = np.linalg.eigh(np.cov(X.T))[1][:, :k].T
    C = X_nuevo - m
    return np.linalg.norm(C - C @ V.T @ V, axis=1)


@wrong("distancia_al_pca", "Una sola media para toda la tabla")
def distance_about_the_global_mean(X, X_nuevo, k):
    m = X.mean()
    V = np.linalg.svd(X - m)[2][:k]
    C = X_nuevo - m
    return np.linalg.norm(C - C @ V.T @ V, axis=1)


@wrong("distancia_al_pca", "No es una distancia por fila")
def distance_with_a_positional_axis(X, X_nuevo, k):
    m = X.mean(0)
    V = np.linalg.svd(X - m)[2][:k]
    C = X_nuevo - m
    return np.linalg.norm(C - C @ V.T @ V, 1)


@right("contraejemplo_centrado")
def counterexample_with_noise():
    rng = np.random.default_rng(3)
    return rng.normal(size=(20, 1)) + rng.normal([500, -40], 0.05, (20, 2))


@right("contraejemplo_centrado")
def counterexample_of_a_list():
    return [[0, 100], [1, 101], [3, 102], [4, 105]]


@wrong("contraejemplo_centrado", "Columnas con la misma media")
def counterexample_only_far_away():
    return [[99, 101], [100, 100], [101, 99]]


@wrong("contraejemplo_centrado", "La nube está mal orientada")
def counterexample_lying_flat():
    return [[1, 100], [2, 100], [3, 100]]


@wrong("contraejemplo_centrado", "Medias demasiado próximas")
def counterexample_barely_shifted():
    return [[0, 1], [5, 6], [10, 11]]


@wrong("contraejemplo_centrado", "Una nube poco alargada")
def counterexample_of_a_round_cloud():
    return [[0, 100], [1, 100], [0, 101], [1, 101]]


@wrong("contraejemplo_centrado", None)
def counterexample_of_one_point():
    return [[0.1, 7]] * 3


@wrong("contraejemplo_centrado", "Observaciones en columnas")
def counterexample_in_two_rows():
    return np.array([[100, 101, 102], [0, 1, 2]])


@wrong("ajustar_pca", "Filas en lugar de columnas")
def fit_by_eig_sorting_the_rows(X, k):
    values, vectors = np.linalg.eig(np.cov(X.T))
    order = np.argsort(values)[::-1]
    return X.mean(axis=0), vectors[order][:, :k].T, values[order][:k]


@wrong("ajustar_pca", None)
def fit_sorting_pairs_of_variance_and_component(X, k):
    valores, V = np.linalg.eigh(np.cov(X.T))
    pares = sorted(zip(valores, V.T, strict=True), reverse=True)[:k]
    return X.mean(axis=0), np.array([v for _, v in pares]), np.array([max(a, 0) for a, _ in pares])
