import numpy as np

from tests.answers.registry import right, wrong
from tutor_svd import datos

_SAME = "the same result"
_STILL_READS = "the statement asks only for accuracy, and this reader still has it"
_CANDIDATES = "leer_cifras: candidatos = [k for k in {} if {}]"
_SIZES, _USABLE = np.array([10, 20, 30, 45, 60]), "k < corte and s[k - 1] > 1e-06 * s[0]"

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "partir_datos: orden = np.random.default_rng(7).permutation(len(X))": "any seed will do",
    "partir_datos: orden = np.random.default_rng(9).permutation(len(X))": "any seed will do",
    "reducir_tablas: Vk = np.linalg.svd(X_ent - media, full_matrices=True)[2][:k].T": _SAME,
    "reducir_tablas: Vk = np.linalg.svd(media - X_ent, full_matrices=False)[2][:k].T": "signs",
    "entrenar_lector: W = np.ones((X.shape[1], Z.shape[1]))": "it reaches the same minimum",
    "entrenar_lector: for _ in range(499):": "enough steps",
    "entrenar_lector: for _ in range(501):": "enough steps",
    "contar_confusiones: for verdadera, leida in "
    "zip(y, salidas.argmax(axis=1), strict=False):": _SAME,
    "validar_k: W = np.linalg.lstsq(ent, np.eye(11)[y_ent], rcond=None)[0]": "an unused class",
    "leer_cifras: W = entradas(X, k).T @ Z * corte": "argmax ignores the scale",
    "leer_cifras: X, Z = (X_ent[:corte], np.eye(11)[y_ent[:corte]])": "an unused class",
    "leer_cifras: _, s, Vt = np.linalg.svd(X - media, full_matrices=True)": _SAME,
    "leer_cifras: _, s, Vt = np.linalg.svd(media - X, full_matrices=False)": _SAME,
    "leer_cifras: blanqueadas = (media - imagenes) @ Vt[:k].T / s[:k] * np.sqrt(corte)": _SAME,
    "leer_cifras: mejor = max(candidatos, key=lambda k: "
    "np.sum(leer(X_ent[corte:], k) == y_ent[corte:]))": _SAME,
    **{
        _CANDIDATES.format(tuple((_SIZES + step).tolist()), _USABLE): "other candidates"
        for step in np.vstack([np.eye(5, dtype=int), -np.eye(5, dtype=int)])
    },
    **{
        _CANDIDATES.format(tuple(_SIZES.tolist()), _USABLE.replace(old, new)): "as good a guard"
        for old, new in (
            ("k <", "k <="),
            ("k - 1", "k + 1"),
            ("k - 1", "k - 0"),
            ("k - 1", "k - 2"),
            (">", ">="),
            ("1e-06", "0.0"),
            ("1e-06", "2e-06"),
            ("*", "/"),
            ("s[0]", "s[1]"),
            ("s[0]", "s[-1]"),
        )
    },
    **{
        f"leer_cifras: {line}": _STILL_READS
        for line in (
            "_, s, Vt = np.linalg.svd(X + media, full_matrices=False)",
            "blanqueadas = (imagenes - media) @ Vt[:k].T / s[:k] * np.abs(corte)",
            "media = X.mean()",
            "media = X.sum(axis=0)",
            "return np.column_stack([blanqueadas, np.zeros(len(imagenes))])",
        )
    },
}


def with_bias(T):
    return np.c_[T, np.ones(len(T))]


def con_unos(X):
    return np.hstack([X, np.ones((len(X), 1))])


def una_columna_por_clase(y):
    return (np.asarray(y)[:, None] == np.arange(10)) * 1.0


def componentes_para(X):
    return 20 if len(X) <= 200 else 60


def primeros_ejes(X, k):
    return np.linalg.svd(X - X.mean(axis=0), full_matrices=False)[2][:k].T


def ajustar_y_leer(T, y, nuevas):
    W = np.linalg.lstsq(con_unos(T), una_columna_por_clase(y), rcond=1e-10)[0]
    return np.argmax(con_unos(nuevas) @ W, axis=1)


def bajar(X, Z, eta, pasos):
    W = np.zeros((X.shape[1], Z.shape[1]))
    for _ in range(pasos):
        W += eta * X.T @ (Z - X @ W)
    return W


@right("indicadoras")
def indicators_as_booleans(y, q):
    return y.reshape(-1, 1) == np.arange(q)


@right("indicadoras")
def indicators_as_lists(y, q):
    return [[int(j == etiqueta) for j in range(q)] for etiqueta in y]


@wrong("indicadoras", "Filas por columnas")
def indicators_in_columns(y, q):
    return np.array([y == c for c in range(q)], dtype=float)


@wrong("indicadoras", "Contar las clases en los datos")
def indicators_up_to_the_largest(y, q):
    return np.eye(y.max() + 1)[y]


@wrong("indicadoras", "Contar las clases en los datos")
def indicators_of_those_present(y, q):
    return np.column_stack([y == c for c in np.unique(y)]).astype(int)


@wrong("indicadoras", "Columnas enteras de unos")
def indicators_by_slice(y, q):
    Z = np.zeros((len(y), q))
    Z[:, y] = 1
    return Z


@wrong("indicadoras", "Índice desplazado")
def indicators_from_one(y, q):
    Z = np.zeros((len(y), q))
    for i, c in enumerate(y):
        Z[i, c - 1] = 1
    return Z


@wrong("indicadoras", "Siempre diez columnas")
def indicators_always_ten(y, q):
    return np.eye(10)[y]


@wrong("indicadoras", "Comparar dos vectores")
def indicators_comparing_vectors(y, q):
    return (y == np.arange(q)).astype(float)


@wrong("indicadoras", "La etiqueta en lugar de un 1")
def indicators_holding_the_label(y, q):
    Z = np.zeros((len(y), q))
    Z[np.arange(len(y)), y] = y
    return Z


@wrong("indicadoras", "Una columna de más")
def indicators_with_an_extra_column(y, q):
    return np.eye(q + 1)[y]


@wrong("indicadoras", "La forma, sin sus paréntesis")
def indicators_with_a_bare_shape(y, q):
    Z = np.zeros(len(y), q)
    return Z


@wrong("indicadoras", "return dentro del bucle")
def indicators_returned_in_the_loop(y, q):
    Z = np.zeros((len(y), q))
    for i in range(len(y)):
        Z[i, y[i]] = 1
        return Z


@right("partir_datos")
def split_a_joined_table(X, y, n_validacion, n_prueba):
    tabla = np.column_stack([X, y])
    np.random.shuffle(tabla)
    n = len(X) - n_validacion - n_prueba
    a, b, c = tabla[:n], tabla[n:-n_prueba], tabla[-n_prueba:]
    return a[:, :-1], a[:, -1], b[:, :-1], b[:, -1], c[:, :-1], c[:, -1]


@right("partir_datos")
def split_by_masks(X, y, n_validacion, n_prueba):
    monton = np.repeat([0, 1, 2], [len(X) - n_validacion - n_prueba, n_validacion, n_prueba])
    np.random.default_rng(3).shuffle(monton)
    return [tabla[monton == m].tolist() for m in range(3) for tabla in (X, y)]


@wrong("partir_datos", "Cortar sin barajar")
def split_in_order(X, y, n_validacion, n_prueba):
    a, b = len(X) - n_validacion - n_prueba, len(X) - n_prueba
    return X[:a], y[:a], X[a:b], y[a:b], X[b:], y[b:]


@wrong("partir_datos", "Imágenes y etiquetas por separado")
def split_with_two_shuffles(X, y, n_validacion, n_prueba):
    rng = np.random.default_rng(0)
    X, y = rng.permutation(X), rng.permutation(y)
    a, b = len(X) - n_validacion - n_prueba, len(X) - n_prueba
    return X[:a], y[:a], X[a:b], y[a:b], X[b:], y[b:]


@wrong("partir_datos", "Imágenes y etiquetas por separado")
def split_shuffling_only_images(X, y, n_validacion, n_prueba):
    X = X[np.random.permutation(len(X))]
    a, b = n_validacion, n_validacion + n_prueba
    return X[b:], y[b:], X[:a], y[:a], X[a:b], y[a:b]


@wrong("partir_datos", "Filas repetidas")
def split_with_replacement(X, y, n_validacion, n_prueba):
    i = np.random.default_rng(1).choice(len(X), len(X))
    v, p, e = np.split(i, [n_validacion, n_validacion + n_prueba])
    return X[e], y[e], X[v], y[v], X[p], y[p]


@wrong("partir_datos", "Filas repetidas")
def split_with_overlap(X, y, n_validacion, n_prueba):
    i = np.random.permutation(len(X))
    v, p, e = i[:n_validacion], i[:n_prueba], i[n_validacion + n_prueba :]
    return X[e], y[e], X[v], y[v], X[p], y[p]


@wrong("partir_datos", "Validación y prueba intercambiadas")
def split_with_test_second(X, y, n_validacion, n_prueba):
    p, v, e = np.split(np.random.permutation(len(X)), [n_prueba, n_validacion + n_prueba])
    return X[e], y[e], X[p], y[p], X[v], y[v]


@wrong("partir_datos", "Los resultados, en otro orden")
def split_with_tables_first(X, y, n_validacion, n_prueba):
    v, p, e = np.split(np.random.permutation(len(X)), [n_validacion, n_validacion + n_prueba])
    return X[e], X[v], X[p], y[e], y[v], y[p]


@wrong("partir_datos", "Modificar el argumento")
def split_shuffling_in_place(X, y, n_validacion, n_prueba):
    np.random.default_rng(0).shuffle(X)
    np.random.default_rng(0).shuffle(y)
    a, b = n_validacion, n_validacion + n_prueba
    return X[b:], y[b:], X[:a], y[:a], X[a:b], y[a:b]


@wrong("partir_datos", "shuffle no devuelve nada")
def split_assigning_shuffle(X, y, n_validacion, n_prueba):
    p = np.random.shuffle(np.arange(len(X)))
    n = len(X) - n_validacion - n_prueba
    a, b, c = np.split(p, [n, n + n_validacion])
    return X[a], y[a], X[b], y[b], X[c], y[c]


@wrong("partir_datos", "Cortes mal situados")
def split_with_training_last(X, y, n_validacion, n_prueba):
    p = np.random.default_rng(0).permutation(len(X))
    a, b, c = np.split(p, [n_validacion, n_validacion + n_prueba])
    return X[a], y[a], X[b], y[b], X[c], y[c]


@right("estandarizar_tablas")
def standardise_column_by_column(X_ent, X_nuevo):
    A, B = np.zeros(X_ent.shape), np.zeros(X_nuevo.shape)
    for j, columna in enumerate(X_ent.T):
        if columna.min() != columna.max():
            A[:, j] = (columna - columna.mean()) / columna.std(ddof=1)
            B[:, j] = (X_nuevo[:, j] - columna.mean()) / columna.std(ddof=1)
    return A, B


@right("estandarizar_tablas")
def standardise_with_a_threshold(X_ent, X_nuevo):
    media, desviacion = X_ent.mean(0), X_ent.std(0)
    viva = desviacion > 1e-12
    return [(viva * (X - media) / np.where(viva, desviacion, 1)).tolist() for X in (X_ent, X_nuevo)]


@wrong("estandarizar_tablas", "Una desviación que no llega a ser cero")
def standardise_and_clean_up(X_ent, X_nuevo):
    tablas = [(X - X_ent.mean(0)) / X_ent.std(0) for X in (X_ent, X_nuevo)]
    return [np.nan_to_num(E, posinf=0, neginf=0).tolist() for E in tablas]


@wrong("estandarizar_tablas", "Las filas nuevas, con sus propias estadísticas")
def standardise_each_table(X_ent, X_nuevo):
    def una(X):
        s = X.std(axis=0)
        return (X - X.mean(axis=0)) / np.where(s == 0, 1, s)

    return una(X_ent), una(X_nuevo)


@wrong("estandarizar_tablas", "Las filas nuevas, con sus propias estadísticas")
def standardise_with_own_mean(X_ent, X_nuevo):
    s = X_ent.std(axis=0, ddof=1)
    s[s == 0] = np.inf
    return (X_ent - X_ent.mean(axis=0)) / s, (X_nuevo - X_nuevo.mean(axis=0)) / s


@wrong("estandarizar_tablas", "Fuga: las filas nuevas entran en el ajuste")
def standardise_together(X_ent, X_nuevo):
    X = np.concatenate([X_ent, X_nuevo])
    E = np.nan_to_num((X - X.mean(axis=0)) / X.std(axis=0))
    return E[: len(X_ent)], E[len(X_ent) :]


@wrong("estandarizar_tablas", "Dividir por una desviación nula")
def standardise_without_a_guard(X_ent, X_nuevo):
    m, s = X_ent.mean(axis=0), X_ent.std(axis=0)
    return (X_ent - m) / s, (X_nuevo - m) / s


@wrong("estandarizar_tablas", "Tinta en una columna constante")
def standardise_with_epsilon(X_ent, X_nuevo):
    m, s = X_ent.mean(axis=0), X_ent.std(axis=0) + 1e-9
    return (X_ent - m) / s, (X_nuevo - m) / s


@wrong("estandarizar_tablas", "Tinta en una columna constante")
def standardise_dividing_by_one(X_ent, X_nuevo):
    m, s = X_ent.mean(axis=0), X_ent.std(axis=0, ddof=1)
    s[s == 0] = 1
    return (X_ent - m) / s, (X_nuevo - m) / s


@wrong("estandarizar_tablas", "Varianza en lugar de desviación típica")
def standardise_by_variance(X_ent, X_nuevo):
    m, v = X_ent.mean(axis=0), X_ent.var(axis=0)
    v[v == 0] = np.inf
    return (X_ent - m) / v, (X_nuevo - m) / v


@wrong("estandarizar_tablas", "Decimales en un array de enteros")
def standardise_into_integers(X_ent, X_nuevo):
    A, B = np.zeros_like(X_ent), np.zeros_like(X_nuevo)
    m, s = X_ent.mean(axis=0), X_ent.std(axis=0)
    ok = s > 1e-12
    A[:, ok], B[:, ok] = (X_ent - m)[:, ok] / s[ok], (X_nuevo - m)[:, ok] / s[ok]
    return A, B


@wrong("estandarizar_tablas", "Una sola media y una sola desviación")
def standardise_without_an_axis(X_ent, X_nuevo):
    m, s = np.mean(X_ent), np.std(X_ent)
    return (X_ent - m) / s, (X_nuevo - m) / s


@wrong("estandarizar_tablas", "Quitar las columnas constantes")
def standardise_dropping_columns(X_ent, X_nuevo):
    vivas = X_ent.std(axis=0) > 0
    A, B = X_ent[:, vivas], X_nuevo[:, vivas]
    return (A - A.mean(0)) / A.std(0), (B - A.mean(0)) / A.std(0)


@wrong("estandarizar_tablas", "Faltan los paréntesis")
def standardise_without_brackets(X_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    s = X_ent.std(axis=0)
    k = s > 0
    s = np.where(k, s, 1)
    return (X_ent - m / s) * k, (X_nuevo - m / s) * k


@wrong("estandarizar_tablas", "Estadísticas por filas")
def standardise_by_rows(X_ent, X_nuevo):
    m = X_ent.mean(axis=1)
    s = X_ent.std(axis=1)
    k = s > 0
    s = np.where(k, s, 1)
    return (X_ent - m) / s * k, (X_nuevo - m) / s * k


@wrong("estandarizar_tablas", "Falta restar la media")
def standardise_without_centring(X_ent, X_nuevo):
    s = X_ent.std(axis=0)
    k = s > 0
    s = np.where(k, s, 1)
    return (X_ent) / s * k, (X_nuevo) / s * k


@wrong("estandarizar_tablas", "Las filas nuevas, sin tocar")
def standardise_training_only(X_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    s = X_ent.std(axis=0)
    k = s > 0
    s = np.where(k, s, 1)
    return (X_ent - m) / s * k, X_nuevo


@wrong("estandarizar_tablas", "Un if para todas las columnas")
def standardise_with_one_if(X_ent, X_nuevo):
    m = X_ent.mean(0)
    s = X_ent.std(0)
    if s == 0:
        s = 1
    return (X_ent - m) / s, (X_nuevo - m) / s


@right("reducir_tablas")
def reduce_by_sorted_eig(X_ent, X_nuevo, k):
    valores, vectores = np.linalg.eig(np.cov(X_ent, rowvar=False))
    V = vectores[:, np.argsort(-valores)[:k]]
    return (X_ent - X_ent.mean(0)) @ V, (X_nuevo - X_ent.mean(0)) @ V


@right("reducir_tablas")
def reduce_by_covariance(X_ent, X_nuevo, k):
    V = np.linalg.eigh(np.cov(X_ent.T))[1][:, ::-1][:, :k]
    return [(X - X_ent.mean(0)) @ V for X in (X_ent, X_nuevo)]


@right("reducir_tablas")
def reduce_with_flipped_signs(X_ent, X_nuevo, k):
    U, s, Vt = np.linalg.svd(X_ent - X_ent.mean(0))
    nuevas = [[-v @ (x - X_ent.mean(0)) for v in Vt[:k]] for x in X_nuevo]
    return -U[:, :k] * s[:k], nuevas


@wrong("reducir_tablas", "Falta restar la media")
def reduce_uncentred(X_ent, X_nuevo, k):
    Vt = np.linalg.svd(X_ent)[2]
    return X_ent @ Vt[:k].T, X_nuevo @ Vt[:k].T


@wrong("reducir_tablas", "Falta restar la media")
def reduce_raw_rows(X_ent, X_nuevo, k):
    V = primeros_ejes(X_ent, k)
    return X_ent @ V, X_nuevo @ V


@wrong("reducir_tablas", "Falta restar la media")
def reduce_raw_new_rows(X_ent, X_nuevo, k):
    U, s, Vt = np.linalg.svd(X_ent - X_ent.mean(0), full_matrices=False)
    return (U * s)[:, :k], X_nuevo @ Vt[:k].T


@wrong("reducir_tablas", "La media de los datos nuevos")
def reduce_with_own_mean(X_ent, X_nuevo, k):
    V = primeros_ejes(X_ent, k)
    return (X_ent - X_ent.mean(0)) @ V, (X_nuevo - X_nuevo.mean(0)) @ V


@wrong("reducir_tablas", "Un PCA para cada tabla")
def reduce_each_table(X_ent, X_nuevo, k):
    return tuple((X - X.mean(0)) @ primeros_ejes(X, k) for X in (X_ent, X_nuevo))


@wrong("reducir_tablas", "Fuga: las filas nuevas entran en el ajuste")
def reduce_together(X_ent, X_nuevo, k):
    X = np.vstack([X_ent, X_nuevo])
    T = (X - X.mean(0)) @ primeros_ejes(X, k)
    return T[: len(X_ent)], T[len(X_ent) :]


@wrong("reducir_tablas", "V en lugar de Vᵀ")
def reduce_on_columns(X_ent, X_nuevo, k):
    m = X_ent.mean(0)
    _, _, V = np.linalg.svd(X_ent - m, full_matrices=False)
    return (X_ent - m) @ V[:, :k], (X_nuevo - m) @ V[:, :k]


@wrong("reducir_tablas", "Puntuaciones sin su σ")
def reduce_to_u(X_ent, X_nuevo, k):
    U, _, Vt = np.linalg.svd(X_ent - X_ent.mean(0))
    return U[:, :k], (X_nuevo - X_ent.mean(0)) @ Vt[:k].T


@wrong("reducir_tablas", "Los componentes de menor varianza")
def reduce_by_unsorted_eigh(X_ent, X_nuevo, k):
    V = np.linalg.eigh(np.cov(X_ent, rowvar=False))[1][:, :k]
    return (X_ent - X_ent.mean(0)) @ V, (X_nuevo - X_ent.mean(0)) @ V


@wrong("reducir_tablas", "Falta restar la media")
def reduce_on_uncentred_axes(X_ent, X_nuevo, k):
    V = np.linalg.svd(X_ent)[2].T[:, :k]
    return (X_ent - X_ent.mean(0)) @ V, (X_nuevo - X_ent.mean(0)) @ V


@wrong("reducir_tablas", "Un componente de más o de menos")
def reduce_to_one_more(X_ent, X_nuevo, k):
    V = primeros_ejes(X_ent, k + 1)
    return (X_ent - X_ent.mean(0)) @ V, (X_nuevo - X_ent.mean(0)) @ V


@wrong("reducir_tablas", "Una sola media para toda la tabla")
def reduce_without_an_axis(X_ent, X_nuevo, k):
    A, B = X_ent - np.mean(X_ent), X_nuevo - np.mean(X_ent)
    V = np.linalg.svd(A)[2][:k].T
    return A @ V, B @ V


@wrong("reducir_tablas", "V en lugar de Vᵀ")
def reduce_without_transpose(X_ent, X_nuevo, k):
    m = X_ent.mean(axis=0)
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k]
    return (X_ent - m) @ V, (X_nuevo - m) @ V


@wrong("reducir_tablas", "Estandarizar sin que se pida")
def reduce_after_standardising(X_ent, X_nuevo, k):
    s = X_ent.std(0)
    s[s == 0] = 1
    X_ent = X_ent / s
    X_nuevo = X_nuevo / s
    m = X_ent.mean(axis=0)
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k].T
    return (X_ent - m) @ V, (X_nuevo - m) @ V


@wrong("reducir_tablas", "Todos los componentes")
def reduce_keeping_everything(X_ent, X_nuevo, k):
    m = X_ent.mean(axis=0)
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2].T
    return (X_ent - m) @ V, (X_nuevo - m) @ V


@wrong("reducir_tablas", "Imágenes en lugar de puntuaciones")
def reduce_and_rebuild(X_ent, X_nuevo, k):
    m = X_ent.mean(axis=0)
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k].T
    return (X_ent - m) @ V @ V.T, (X_nuevo - m) @ V @ V.T


@wrong("reducir_tablas", "U en lugar de V")
def reduce_onto_u(X_ent, X_nuevo, k):
    m = X_ent.mean(axis=0)
    V = np.linalg.svd(X_ent - m, full_matrices=False)[0][:, :k]
    return (X_ent - m) @ V, (X_nuevo - m) @ V


@right("entrenar_lector")
def train_with_the_best_rate(X, Z):
    s = np.linalg.svd(X, compute_uv=False)
    return bajar(X, Z, 2 / (s[0] ** 2 + s[-1] ** 2), 300).tolist()


@right("entrenar_lector")
def train_until_flat(X, Z):
    W = np.zeros((X.shape[1], Z.shape[1]))
    for _ in range(10_000):
        G = X.T @ (Z - X @ W)
        if np.linalg.norm(G) < 1e-4 * np.linalg.norm(X.T @ Z):
            break
        W = W + G / np.sum(X**2)
    return W


@wrong("entrenar_lector", "El descenso diverge")
def train_uphill(X, Z):
    return bajar(X, Z, -1 / np.linalg.norm(X, 2) ** 2, 300)


@wrong("entrenar_lector", "El descenso diverge")
def train_by_the_smallest_sigma(X, Z):
    return bajar(X, Z, 1 / np.linalg.svd(X, compute_uv=False)[-1] ** 2, 500)


@wrong("entrenar_lector", "El descenso se queda corto")
def train_briefly(X, Z):
    return bajar(X, Z, 1 / np.linalg.norm(X, 2) ** 2, 100)


@wrong("entrenar_lector", "El descenso se queda corto")
def train_with_the_mean_gradient(X, Z):
    return bajar(X, Z, 1 / np.linalg.norm(X, 2) ** 2 / len(X), 500)


@wrong("entrenar_lector", "Una tasa que no se adapta a los datos")
def train_with_a_fixed_rate(X, Z):
    return bajar(X, Z, 0.001, 500)


@wrong("entrenar_lector", "Una tasa que no se adapta a los datos")
def train_without_squaring_sigma(X, Z):
    return bajar(X, Z, 1 / np.linalg.norm(X, 2), 500)


@wrong("entrenar_lector", "La tasa, justo en el límite")
def train_at_the_limit(X, Z):
    return bajar(X, Z, 2 / np.linalg.norm(X, 2) ** 2, 500)


@wrong("entrenar_lector", "Un residuo que no se actualiza")
def train_on_the_first_residual(X, Z):
    W = np.zeros((X.shape[1], Z.shape[1]))
    R, eta = Z - X @ W, 1 / np.linalg.norm(X, 2) ** 2
    for _ in range(500):
        W += eta * X.T @ R
    return W


@wrong("entrenar_lector", "Una columna de unos de más")
def train_adding_ones(X, Z):
    return bajar(con_unos(X), Z, 1 / np.linalg.norm(con_unos(X), 2) ** 2, 500)


@wrong("entrenar_lector", None)
def train_by_normal_equations(X, Z):
    return np.linalg.solve(X.T @ X, X.T @ Z)


@wrong("entrenar_lector", "Pesos iniciales con otra forma")
def train_from_a_vector(X, Z):
    eta = 1 / np.linalg.svd(X, compute_uv=False)[0] ** 2
    W = np.zeros(X.shape[1])
    for _ in range(2000):
        W = W + eta * X.T @ (Z - X @ W)
    return W


@wrong("entrenar_lector", "Filas donde van columnas")
def train_with_a_row_per_image(X, Z):
    eta = 1 / np.linalg.svd(X, compute_uv=False)[0] ** 2
    W = np.zeros((X.shape[0], Z.shape[1]))
    for _ in range(2000):
        W = W + eta * X.T @ (Z - X @ W)
    return W


@wrong("entrenar_lector", "La forma, sin sus paréntesis")
def train_with_a_bare_shape(X, Z):
    eta = 1 / np.linalg.svd(X, compute_uv=False)[0] ** 2
    W = np.zeros(X.shape[1], Z.shape[1])
    for _ in range(2000):
        W = W + eta * X.T @ (Z - X @ W)
    return W


@right("contar_confusiones")
def confusion_as_a_product(y, salidas):
    return np.eye(salidas.shape[1])[y].T @ (salidas == salidas.max(axis=1, keepdims=True))


@right("contar_confusiones")
def confusion_cell_by_cell(y, salidas):
    clases, leidas = range(len(salidas[0])), np.argmax(salidas, 1)
    return [[np.sum((y == i) & (leidas == j)) for j in clases] for i in clases]


@wrong("contar_confusiones", "Filas por columnas")
def confusion_transposed(y, salidas):
    C = np.zeros((salidas.shape[1],) * 2)
    for i in range(len(y)):
        C[np.argmax(salidas[i]), y[i]] += 1
    return C


@wrong("contar_confusiones", "Cada casilla cuenta una sola vez")
def confusion_by_fancy_indexing(y, salidas):
    C = np.zeros((salidas.shape[1],) * 2)
    C[y, salidas.argmax(axis=1)] += 1
    return C


@wrong("contar_confusiones", "No es la mayor salida")
def confusion_by_absolute_value(y, salidas):
    identidad = np.eye(salidas.shape[1])
    return identidad[y].T @ identidad[np.abs(salidas).argmax(axis=1)]


@wrong("contar_confusiones", "Contar las clases en los datos")
def confusion_of_those_present(y, salidas):
    q = len(set(y))
    C = np.zeros((q, q), int)
    np.add.at(C, (y, salidas.argmax(axis=1)), 1)
    return C


@wrong("contar_confusiones", "Proporciones en lugar de recuentos")
def confusion_by_rows(y, salidas):
    identidad = np.eye(salidas.shape[1])
    C = identidad[y].T @ identidad[salidas.argmax(axis=1)]
    return C / C.sum(axis=1, keepdims=True)


@wrong("contar_confusiones", "El máximo, por columnas")
def confusion_by_column_maxima(y, salidas):
    q = salidas.shape[1]
    p = salidas.argmax(axis=0)
    C = np.zeros((q, q), int)
    for i, j in zip(y, p, strict=False):
        C[i, j] += 1
    return C


@wrong("contar_confusiones", "Un índice con decimales")
def confusion_indexed_by_max(y, salidas):
    q = salidas.shape[1]
    p = salidas.max(axis=1)
    C = np.zeros((q, q), int)
    for i, j in zip(y, p, strict=False):
        C[i, j] += 1
    return C


@wrong("contar_confusiones", "Un tamaño que no es q")
def confusion_always_ten(y, salidas):
    q = 10
    p = salidas.argmax(axis=1)
    C = np.zeros((q, q), int)
    for i, j in zip(y, p, strict=False):
        C[i, j] += 1
    return C


@wrong("contar_confusiones", "argmax sin eje")
def confusion_without_axis(y, salidas):
    q = salidas.shape[1]
    p = salidas.argmax()
    C = np.zeros((q, q), int)
    for i, j in zip(y, p, strict=False):
        C[i, j] += 1
    return C


@wrong("contar_confusiones", "Solo los aciertos")
def confusion_of_hits_only(y, salidas):
    q = salidas.shape[1]
    p = salidas.argmax(axis=1)
    C = np.zeros((q, q), int)
    for i, j in zip(y, p, strict=False):
        C[i, j] += i == j
    return C


@wrong("contar_confusiones", "Índice desplazado")
def confusion_counting_from_one(y, salidas):
    q = salidas.shape[1]
    p = salidas.argmax(axis=1)
    C = np.zeros((q, q), int)
    for i, j in zip(y, p, strict=False):
        C[i - 1, j - 1] += 1
    return C


@wrong("contar_confusiones", "La forma, sin sus paréntesis")
def confusion_with_a_bare_shape(y, salidas):
    q = salidas.shape[1]
    p = salidas.argmax(axis=1)
    C = np.zeros(q, q)
    for i, j in zip(y, p, strict=False):
        C[i, j] += 1
    return C


@right("validar_k")
def validate_by_whitened_descent(T_ent, y_ent, T_val, y_val, candidatos):
    Z, s, tasas = np.eye(y_ent.max() + 1)[y_ent], T_ent.std(axis=0), {}
    for k in candidatos:
        W = bajar(con_unos((T_ent / s)[:, :k]), Z, 0.5 / len(Z), 20)
        tasas[k] = sum(np.argmax(con_unos((T_val / s)[:, :k]) @ W, 1) == y_val) / len(y_val)
    return max(tasas, key=tasas.get), list(tasas.values())


@right("validar_k")
def validate_with_one_fit(T_ent, y_ent, T_val, y_val, candidatos):
    W = np.linalg.pinv(con_unos(T_ent)) @ una_columna_por_clase(y_ent)
    fallos = np.array(
        [np.mean((T_val[:, :k] @ W[:k] + W[-1]).argmax(1) != y_val) for k in candidatos]
    )
    return np.array(candidatos)[fallos.argmin()], 1 - fallos


@wrong("validar_k", "Validar con el entrenamiento")
def validate_on_training(T_ent, y_ent, T_val, y_val, candidatos):
    t = [np.mean(ajustar_y_leer(T_ent[:, :k], y_ent, T_ent[:, :k]) == y_ent) for k in candidatos]
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Fuga: la validación entra en el ajuste")
def validate_after_refitting(T_ent, y_ent, T_val, y_val, candidatos):
    t = [np.mean(ajustar_y_leer(T_val[:, :k], y_val, T_val[:, :k]) == y_val) for k in candidatos]
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Falta el sesgo")
def validate_without_ones(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(y_ent.max() + 1)[y_ent]
    salidas = [T_val[:, :k] @ np.linalg.pinv(T_ent[:, :k]) @ Z for k in candidatos]
    t = [np.mean(S.argmax(axis=1) == y_val) for S in salidas]
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Las tasas, en otra escala")
def validate_by_counts(T_ent, y_ent, T_val, y_val, candidatos):
    t = [np.sum(ajustar_y_leer(T_ent[:, :k], y_ent, T_val[:, :k]) == y_val) for k in candidatos]
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "La posición en lugar del candidato")
def validate_returning_the_position(T_ent, y_ent, T_val, y_val, candidatos):
    t = [np.mean(ajustar_y_leer(T_ent[:, :k], y_ent, T_val[:, :k]) == y_val) for k in candidatos]
    return np.argmax(t), t


@wrong("validar_k", "El empate, para el mayor")
def validate_keeping_the_last_tie(T_ent, y_ent, T_val, y_val, candidatos):
    t = [np.mean(ajustar_y_leer(T_ent[:, :k], y_ent, T_val[:, :k]) == y_val) for k in candidatos]
    return max(zip(t, candidatos, strict=True))[1], t


@wrong("validar_k", "Filas que no se corresponden")
def validate_slicing_rows(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:k]) @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Las etiquetas en lugar de las indicadoras")
def validate_on_raw_labels(T_ent, y_ent, T_val, y_val, candidatos):
    Z = y_ent
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "lstsq devuelve cuatro cosas")
def validate_with_all_of_lstsq(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Otras columnas")
def validate_ignoring_k(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for _ in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val) @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "El máximo, por columnas")
def validate_by_column_maxima(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=0) == y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "La tasa en lugar del candidato")
def validate_returning_the_rate(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) == y_val))
    return max(t), t


@wrong("validar_k", "El peor candidato")
def validate_picking_the_worst(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmin(t)], t


@wrong("validar_k", "Fallos en lugar de aciertos")
def validate_counting_misses(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) != y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Los unos, en una sola tabla")
def validate_with_ones_in_training_only(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((T_val[:, :k] @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(t)], t


@wrong("validar_k", "Una sola tasa")
def validate_with_one_rate(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(t)], max(t)


@wrong("validar_k", "Comparar con las etiquetas de entrenamiento")
def validate_against_training_labels(T_ent, y_ent, T_val, y_val, candidatos):
    Z = np.eye(10)[y_ent]
    t = []
    for k in candidatos:
        W = np.linalg.lstsq(with_bias(T_ent[:, :k]), Z, rcond=None)[0]
        t.append(np.mean((with_bias(T_val[:, :k]) @ W).argmax(axis=1) == y_ent))
    return candidatos[np.argmax(t)], t


@wrong("leer_cifras", "Un k que no se adapta a los datos")
def read_by_plain_descent(X_ent, y_ent, X_nuevo):
    m, V = X_ent.mean(0), primeros_ejes(X_ent, 20)
    T = con_unos((X_ent - m) @ V)
    W = bajar(T, una_columna_por_clase(y_ent), 1 / np.linalg.norm(T, 2) ** 2, 100)
    return (con_unos((X_nuevo - m) @ V) @ W).argmax(axis=1)


@right("leer_cifras")
def read_standardised_pixels(X_ent, y_ent, X_nuevo):
    m, s = X_ent.mean(0), X_ent.std(0)
    s[s == 0] = np.inf
    V = primeros_ejes((X_ent - m) / s, componentes_para(X_ent))
    return ajustar_y_leer((X_ent - m) / s @ V, y_ent, (X_nuevo - m) / s @ V)


@right("leer_cifras")
def read_validating_many_candidates(X_ent, y_ent, X_nuevo):
    n = 3 * len(X_ent) // 4
    m, V = X_ent[:n].mean(0), primeros_ejes(X_ent[:n], 60)

    def leer(X, k):
        return ajustar_y_leer((X_ent[:n] - m) @ V[:, :k], y_ent[:n], (X - m) @ V[:, :k])

    k = max([2, 5, 10, 20, 30, 40, 60], key=lambda k: np.sum(leer(X_ent[n:], k) == y_ent[n:]))
    return leer(X_nuevo, k)


@right("leer_cifras")
def read_by_ridge(X_ent, y_ent, X_nuevo):
    A = X_ent.T @ X_ent + 100 * np.eye(X_ent.shape[1])
    return (X_nuevo @ np.linalg.solve(A, X_ent.T @ una_columna_por_clase(y_ent))).argmax(1) * 1.0


@wrong("leer_cifras", "Las sombras deciden la lectura")
def read_by_nearest_neighbour(X_ent, y_ent, X_nuevo):
    return list(y_ent[(np.sum(X_ent**2, axis=1) - 2 * X_nuevo @ X_ent.T).argmin(axis=1)])


@wrong("leer_cifras", "Las salidas en lugar de las etiquetas")
def read_without_argmax(X_ent, y_ent, X_nuevo):
    return X_nuevo @ np.linalg.pinv(X_ent) @ una_columna_por_clase(y_ent)


@wrong("leer_cifras", "El máximo, por columnas")
def read_along_columns(X_ent, y_ent, X_nuevo):
    return np.argmax(X_nuevo @ np.linalg.pinv(X_ent) @ una_columna_por_clase(y_ent), axis=0)


@wrong("leer_cifras", "La etiqueta como cantidad")
def read_by_rounding(X_ent, y_ent, X_nuevo):
    m, V = X_ent.mean(0), primeros_ejes(X_ent, 20)
    w = np.linalg.lstsq(con_unos((X_ent - m) @ V), y_ent)[0]
    return np.clip(np.round(con_unos((X_nuevo - m) @ V) @ w), 0, 9)


@wrong("leer_cifras", "La misma respuesta para todo")
def read_dividing_by_zero(X_ent, y_ent, X_nuevo):
    m, s = X_ent.mean(0), X_ent.std(0)
    W = bajar(con_unos((X_ent - m) / s), una_columna_por_clase(y_ent), 1e-4, 20)
    return (con_unos((X_nuevo - m) / s) @ W).argmax(axis=1)


@wrong("leer_cifras", "El pozo de las pocas imágenes")
def read_raw_pixels(X_ent, y_ent, X_nuevo):
    return ajustar_y_leer(X_ent, y_ent, X_nuevo)


@wrong("leer_cifras", "El pozo de las pocas imágenes")
def read_with_every_component(X_ent, y_ent, X_nuevo):
    m, V = X_ent.mean(0), primeros_ejes(X_ent, 60)
    return ajustar_y_leer((X_ent - m) @ V, y_ent, (X_nuevo - m) @ V)


@wrong("leer_cifras", "Las imágenes nuevas, con su propia media")
def read_with_own_mean(X_ent, y_ent, X_nuevo):
    V = primeros_ejes(X_ent, componentes_para(X_ent))
    return ajustar_y_leer((X_ent - X_ent.mean(0)) @ V, y_ent, (X_nuevo - X_nuevo.mean(0)) @ V)


@wrong("leer_cifras", "Fuga: las imágenes nuevas entran en el ajuste")
def read_after_a_joint_pca(X_ent, y_ent, X_nuevo):
    X = np.vstack([X_ent, X_nuevo])
    T = (X - X.mean(0)) @ primeros_ejes(X, componentes_para(X_ent))
    return ajustar_y_leer(T[: len(X_ent)], y_ent, T[len(X_ent) :])


@wrong("leer_cifras", "Fuga: las imágenes nuevas entran en el ajuste")
def read_after_joint_whitening(X_ent, y_ent, X_nuevo):
    X = np.vstack([X_ent, X_nuevo])
    T = np.linalg.svd(X - X.mean(0), full_matrices=False)[0][
        :, : componentes_para(X_ent)
    ] * np.sqrt(len(X))
    A = con_unos(T[: len(X_ent)])
    W = bajar(A, una_columna_por_clase(y_ent), 1 / np.linalg.norm(A, 2) ** 2, 50)
    return (con_unos(T[len(X_ent) :]) @ W).argmax(axis=1)


@wrong("leer_cifras", "Fuga: las imágenes nuevas entran en el ajuste")
def read_after_joint_standardising(X_ent, y_ent, X_nuevo):
    X = np.vstack([X_ent, X_nuevo])
    E = np.nan_to_num((X - X.mean(0)) / X.std(0))
    A, B = E[: len(X_ent)], E[len(X_ent) :]
    V = primeros_ejes(A, componentes_para(X_ent))
    return ajustar_y_leer(A @ V, y_ent, B @ V)


@wrong("leer_cifras", "Fuga: las imágenes nuevas entran en el ajuste")
def read_whitening_each_table(X_ent, y_ent, X_nuevo):
    T, nuevas = (
        (X - X_ent.mean(0)) @ primeros_ejes(X_ent, componentes_para(X_ent))
        for X in (X_ent, X_nuevo)
    )
    return ajustar_y_leer(T / T.std(0), y_ent, nuevas / nuevas.std(0))


@wrong("leer_cifras", "Centrar solo una tabla")
def read_without_centring_new_images(X_ent, y_ent, X_nuevo):
    V = primeros_ejes(X_ent, 20)
    return ajustar_y_leer((X_ent - X_ent.mean(0)) @ V, y_ent, X_nuevo @ V)


@wrong("leer_cifras", "Como al azar, o peor")
def read_by_looking_up(X_ent, y_ent, X_nuevo):
    imagenes, cifras = datos.digitos()
    return cifras[(np.sum(imagenes**2, axis=1) - 2 * X_nuevo[:, :64] @ imagenes.T).argmin(axis=1)]


@wrong("leer_cifras", "Como al azar, o peor")
def read_by_looking_up_sorted_pixels(X_ent, y_ent, X_nuevo):
    imagenes, cifras = datos.digitos()
    huellas = np.sort(imagenes, axis=1)

    def buscar(X):
        return cifras[(np.sum(huellas**2, 1) - 2 * np.sort(X)[:, -64:] @ huellas.T).argmin(axis=1)]

    votos = una_columna_por_clase(buscar(X_ent)).T @ una_columna_por_clase(y_ent)
    return votos.argmax(axis=1)[buscar(X_nuevo)]


@wrong("leer_cifras", "NaN dentro de la SVD")
def read_after_standardising_pixels(X_ent, y_ent, X_nuevo):
    s = X_ent.std(0)
    X_ent = X_ent / s
    X_nuevo = X_nuevo / s
    m = X_ent.mean(axis=0)
    k = 20
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k].T
    W = np.linalg.lstsq(with_bias((X_ent - m) @ V), np.eye(10)[y_ent], rcond=None)[0]
    return (with_bias((X_nuevo - m) @ V) @ W).argmax(axis=1)


@wrong("leer_cifras", "V en lugar de Vᵀ")
def read_along_columns_of_vt(X_ent, y_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    k = 20
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:, :k]
    W = np.linalg.lstsq(with_bias((X_ent - m) @ V), np.eye(10)[y_ent], rcond=None)[0]
    return (with_bias((X_nuevo - m) @ V) @ W).argmax(axis=1)


@wrong("leer_cifras", "Un lector que se queda corto")
def read_with_three_components(X_ent, y_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    k = 3
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k].T
    W = np.linalg.lstsq(with_bias((X_ent - m) @ V), np.eye(10)[y_ent], rcond=None)[0]
    return (with_bias((X_nuevo - m) @ V) @ W).argmax(axis=1)


@wrong("leer_cifras", "Leer el entrenamiento")
def read_the_training_images(X_ent, y_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    k = 20
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k].T
    W = np.linalg.lstsq(with_bias((X_ent - m) @ V), np.eye(10)[y_ent], rcond=None)[0]
    return (with_bias((X_ent - m) @ V) @ W).argmax(axis=1)


@wrong("leer_cifras", "El valor en lugar de la posición")
def read_the_top_output(X_ent, y_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    k = 20
    V = np.linalg.svd(X_ent - m, full_matrices=False)[2][:k].T
    W = np.linalg.lstsq(with_bias((X_ent - m) @ V), np.eye(10)[y_ent], rcond=None)[0]
    return (with_bias((X_nuevo - m) @ V) @ W).max(axis=1)


@wrong("leer_cifras", "Dar por hecho que hay 64 píxeles")
def read_assuming_64_pixels(X_ent, y_ent, X_nuevo):
    m = X_ent.mean(axis=0)
    k = componentes_para(X_ent)
    V = np.linalg.svd(X_ent.reshape(-1, 64) - m, full_matrices=False)[2][:k].T
    W = np.linalg.lstsq(with_bias((X_ent.reshape(-1, 64) - m) @ V), np.eye(10)[y_ent], rcond=None)[
        0
    ]
    return (with_bias((X_nuevo - m) @ V) @ W).argmax(axis=1)


@wrong("leer_cifras", "NaN dentro de la SVD")
def read_dividing_without_centring(X_ent, y_ent, X_nuevo):
    s = X_ent.std(0)
    X = X_ent / s
    V = np.linalg.svd(X, full_matrices=False)[2][:20].T
    W = np.linalg.lstsq(X @ V, np.eye(10)[y_ent], rcond=None)[0]
    return (X_nuevo / s @ V @ W).argmax(1)


@wrong("estandarizar_tablas", "Una desviación que no llega a ser cero")
def standardise_where_the_deviation_is_positive(X_ent, X_nuevo):
    media, desviacion = X_ent.mean(axis=0), X_ent.std(axis=0)
    divisor = np.where(desviacion > 0, desviacion, np.inf)
    return (X_ent - media) / divisor, (X_nuevo - media) / divisor


@wrong("contar_confusiones", None)
def count_in_bytes(y, salidas):
    C = np.zeros((salidas.shape[1],) * 2, dtype=np.uint8)
    np.add.at(C, (y, salidas.argmax(axis=1)), 1)
    return C


@wrong("entrenar_lector", None)
def train_with_no_descent(X, Z):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T / s @ U.T @ Z
