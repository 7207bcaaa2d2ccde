import math

import numpy as np
from numpy.linalg import qr as factorizar

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "diferencia_media: return np.abs(G - F.astype(float)).mean()": "|a − b| = |b − a|",
    "separar_vector: paralela = x @ a / (a @ a) * a": "the dot product commutes",
    "cosenos_entre_filas: unitarias = X / np.where(normas == 0, 2, normas)": "0/2 is also 0",
    "qr_gram_schmidt: Q = np.ones(A.shape)": "each column is written before it is read",
    "qr_gram_schmidt: w = Q[:, i] @ w * Q[:, i] - w": "only the sign of a column changes",
    "qr_gram_schmidt: w = w - w @ Q[:, i] * Q[:, i]": "the dot product commutes",
}


def own_qr(A):
    R = np.linalg.cholesky(A.T @ A).T
    return A @ np.linalg.inv(R), R


@right("a_fahrenheit")
def fahrenheit_from_minus_forty(C):
    return (C + 40) * 1.8 - 40


@right("a_fahrenheit")
def fahrenheit_by_loop(C):
    F = np.empty(C.shape)
    for index, value in np.ndenumerate(C):
        F[index] = 32 + value * 9 / 5
    return F.tolist()


@wrong("a_fahrenheit", "print en lugar de return")
def fahrenheit_printed(C):
    print(9 / 5 * C + 32)


@wrong("a_fahrenheit", "Falta el return")
def fahrenheit_not_returned(C):
    C = 9 / 5 * C + 32


@wrong("a_fahrenheit", "Modificar el argumento")
def fahrenheit_in_place(C):
    C *= 1.8
    C += 32
    return C


@wrong("a_fahrenheit", "La conversión contraria")
def fahrenheit_backwards(C):
    return (C - 32) / 1.8


@wrong("a_fahrenheit", "Sumar antes de multiplicar")
def fahrenheit_with_brackets(C):
    return 1.8 * (32 + C)


@wrong("a_fahrenheit", "La fracción al revés")
def fahrenheit_dividing(C):
    return C / 1.8 + 32


@wrong("a_fahrenheit", "Falta sumar 32")
def fahrenheit_only_scaled(C):
    return 1.8 * C


@wrong("a_fahrenheit", "División entera")
def fahrenheit_floor_division(C):
    return 9 // 5 * C + 32


@wrong("a_fahrenheit", "Redondear el resultado")
def fahrenheit_rounded(C):
    return np.round(1.8 * C + 32, 1)


@wrong("a_fahrenheit", "Falta el asterisco")
def fahrenheit_without_the_asterisk(C):
    factor = 9 / 5
    return factor(C) + 32


@wrong("a_fahrenheit", "Coma en lugar de punto")
def fahrenheit_with_a_decimal_comma(C):
    return 1, 8 * C + 32


@wrong("a_fahrenheit", "El bucle no lo recorre todo")
def fahrenheit_returning_in_the_loop(C):
    for c in C:
        return 9 / 5 * c + 32


@wrong("a_fahrenheit", "float() con un array")
def fahrenheit_through_float(C):
    return float(C) * 9 / 5 + 32


@wrong("a_fahrenheit", "C en el denominador")
def fahrenheit_dividing_by_c(C):
    return 9 / (5 * C) + 32


@wrong("a_fahrenheit", "Solo vale para una forma")
def fahrenheit_for_vectors_only(C):
    F = np.zeros(len(C))
    for i in range(len(C)):
        F[i] = C[i] * 1.8 + 32
    return F


@wrong("a_fahrenheit", "Solo vale para una forma")
def fahrenheit_for_tables_only(C):
    F = np.zeros(C.shape)
    for i in range(C.shape[0]):
        for j in range(C.shape[1]):
            F[i, j] = C[i, j] * 1.8 + 32
    return F


@wrong("a_fahrenheit", "Devolver el argumento")
def fahrenheit_returning_its_argument(C):
    9 / 5 * C + 32
    return C


@wrong("a_fahrenheit", "Redondear el resultado")
def fahrenheit_through_builtin_round(C):
    return round(9 / 5 * C + 32, 2)


@right("oscilacion_anual")
def range_by_ptp(T):
    return np.ptp(T, axis=-1)


@right("oscilacion_anual")
def range_by_sorting(T):
    return [sorted(fila)[-1] - sorted(fila)[0] for fila in T]


@wrong("oscilacion_anual", "El otro eje")
def range_of_columns(T):
    return np.max(T, 0) - np.min(T, 0)


@wrong("oscilacion_anual", "Falta axis")
def range_of_everything(T):
    return np.ptp(T)


@wrong("oscilacion_anual", "Falta axis")
def range_with_one_axis_missing(T):
    return np.max(T, axis=1) - np.min(T)


@wrong("oscilacion_anual", "Un eje de más")
def range_as_column(T):
    return np.ptp(T, axis=1, keepdims=True)


@wrong("oscilacion_anual", "Signo cambiado")
def range_negative(T):
    return [min(fila) - max(fila) for fila in T]


@wrong("oscilacion_anual", "Los extremos por su posición")
def range_of_the_ends(T):
    return [fila[0] - fila[-1] for fila in T]


@wrong("oscilacion_anual", "return dentro del bucle")
def range_returning_early(T):
    for fila in T:
        return fila.max() - fila.min()


@wrong("oscilacion_anual", "Modificar el argumento")
def range_sorting_in_place(T):
    T.sort(axis=1)
    return T[:, -1] - T[:, 0]


@wrong("oscilacion_anual", "Empezar a buscar desde cero")
def range_with_maximum_from_zero(T):
    return T.max(axis=1, initial=0) - T.min(axis=1)


@wrong("oscilacion_anual", "El max de Python en lugar del de NumPy")
def range_with_builtins(T):
    return np.array(max(T)) - np.array(min(T))


@wrong("oscilacion_anual", "Posiciones en lugar de valores")
def range_of_positions(T):
    return [np.argmax(fila) - np.argmin(fila) for fila in T]


@wrong("oscilacion_anual", "Solo vale con tablas cuadradas")
def range_counting_columns(T):
    return [np.ptp(T[i]) for i in range(T.shape[1])]


@wrong("oscilacion_anual", "Un método sin llamar")
def range_with_uncalled_methods(T):
    return T.max - T.min


@wrong("oscilacion_anual", "El otro eje")
def range_mixing_axes(T):
    return T.max(axis=1) - T.min(axis=0)


@wrong("oscilacion_anual", "Un eje que no existe")
def range_along_a_third_axis(T):
    return T.max(axis=2) - T.min(axis=2)


@wrong("oscilacion_anual", "Falta restar el mínimo")
def range_as_the_maximum(T):
    return T.max(axis=1)


@wrong("oscilacion_anual", "Suponer que hay doce meses")
def range_of_twelve_months(T):
    return [max(T[i, j] for j in range(12)) - min(T[i]) for i in range(len(T))]


@wrong("oscilacion_anual", "Solo queda la última fila")
def range_of_the_last_row(T):
    for f in T:
        r = f.max() - f.min()
    return r


@wrong("oscilacion_anual", "El bucle se salta una fila")
def range_from_the_second_row(T):
    return [T[i].max() - T[i].min() for i in range(1, len(T))]


@wrong("oscilacion_anual", "Valores absolutos que sobran")
def range_of_absolute_values(T):
    return abs(T.max(1)) - abs(T.min(1))


@wrong("oscilacion_anual", "Falta restar")
def range_as_two_results(T):
    return T.max(1), T.min(1)


@right("diferencia_media")
def difference_without_leaving_uint8(F, G):
    return np.where(F > G, F - G, G - F).mean()


@right("diferencia_media")
def difference_by_loops(F, G):
    return sum(abs(int(f) - int(g)) for f, g in zip(F.flat, G.flat, strict=True)) / F.size


@right("diferencia_media")
def difference_in_single_precision(F, G):
    return np.abs(np.float32(F) - np.float32(G)).mean()


@wrong("diferencia_media", "Desbordamiento de uint8")
def difference_in_bytes(F, G):
    return np.mean(np.abs(F - G))


@wrong("diferencia_media", "Desbordamiento de uint8")
def difference_converted_too_late(F, G):
    return abs((G - F).astype(float)).mean()


@wrong("diferencia_media", "Diferencias que se compensan")
def difference_with_signs(F, G):
    return (F - G).mean()


@wrong("diferencia_media", "Diferencias que se compensan")
def difference_abs_after_mean(F, G):
    return abs(np.mean(1.0 * G - F))


@wrong("diferencia_media", "La suma en lugar de la media")
def difference_summed(F, G):
    return np.abs(F.astype(int) - G).sum()


@wrong("diferencia_media", "Dividir entre un solo lado")
def difference_over_len(F, G):
    return np.abs(F - G).sum() / len(F)


@wrong("diferencia_media", "Promediar un solo eje")
def difference_by_rows(F, G):
    return np.abs(1.0 * F - G).mean(axis=1)


@wrong("diferencia_media", "Cuadrados en lugar de valores absolutos")
def difference_as_rms(F, G):
    return np.linalg.norm(1.0 * F - G) / math.sqrt(F.size)


@wrong("diferencia_media", "Falta promediar")
def difference_of_each_pixel(F, G):
    return np.abs(G.astype(float) - F)


@wrong("diferencia_media", "Promediar un solo eje")
def difference_with_the_builtin_sum(F, G):
    return sum(abs(1.0 * F - G)) / F.size


@wrong("diferencia_media", "Un tipo demasiado estrecho")
def difference_in_signed_bytes(F, G):
    return np.abs(F.astype(np.int8) - G.astype(np.int8)).mean()


@wrong("diferencia_media", "float() con un array")
def difference_through_float(F, G):
    return np.abs(float(F) - float(G)).mean()


@wrong("diferencia_media", "Perder los decimales")
def difference_by_floor_division(F, G):
    return np.abs(1.0 * F - G).sum() // F.size


@wrong("diferencia_media", "Contar mal los píxeles")
def difference_without_parentheses(F, G):
    m, n = F.shape
    return np.abs(1.0 * F - G).sum() / m * n


@wrong("diferencia_media", "Un método sin llamar")
def difference_with_an_uncalled_method(F, G):
    return np.abs(1.0 * F - G).sum / F.size


@wrong("diferencia_media", "Otra escala de brillos")
def difference_on_a_unit_scale(F, G):
    return np.abs(F / 255 - G / 255).mean()


@right("barajar_juntos")
def shuffle_with_twin_generators(X, y, semilla):
    return [np.random.default_rng(semilla).permutation(datos) for datos in (X, y)]


@right("barajar_juntos")
def shuffle_side_by_side(X, y, semilla):
    tabla = np.column_stack([X, y])
    np.random.default_rng(seed=semilla).shuffle(tabla)
    return tabla[:, :-1], tabla[:, -1]


@wrong("barajar_juntos", "Cada array por su lado")
def shuffle_twice(X, y, semilla):
    rng = np.random.default_rng(semilla)
    return rng.permutation(X), rng.permutation(y)


@wrong("barajar_juntos", "Cada array por su lado")
def shuffle_only_the_table(X, y, semilla):
    return X[np.random.default_rng(semilla).permutation(len(X))], y


@wrong("barajar_juntos", "Otro sorteo")
def shuffle_with_the_global_generator(X, y, semilla):
    np.random.seed(semilla)
    orden = np.random.permutation(len(y))
    return X[orden], y[orden]


@wrong("barajar_juntos", "Otro sorteo")
def shuffle_with_a_fixed_seed(X, y, semilla):
    orden = np.random.default_rng(42).permutation(len(y))
    return X[orden], y[orden]


@wrong("barajar_juntos", "Sin barajar")
def shuffle_thrown_away(X, y, semilla):
    rng = np.random.default_rng(semilla)
    rng.permutation(X)
    rng.permutation(y)
    return X, y


@wrong("barajar_juntos", "Filas repetidas")
def shuffle_with_replacement(X, y, semilla):
    orden = np.random.default_rng(semilla).choice(len(y), len(y))
    return X[orden], y[orden]


@wrong("barajar_juntos", "Modificar el argumento")
def shuffle_in_place(X, y, semilla):
    np.random.default_rng(semilla).shuffle(X)
    np.random.default_rng(semilla).shuffle(y)
    return X, y


@wrong("barajar_juntos", "shuffle no devuelve nada")
def shuffle_returning_none(X, y, semilla):
    rng = np.random.default_rng(semilla)
    return rng.shuffle(X.copy()), rng.shuffle(y.copy())


@wrong("barajar_juntos", "Resultados en otro orden")
def shuffle_labels_first(X, y, semilla):
    orden = np.random.default_rng(semilla).permutation(len(y))
    return y[orden], X[orden]


@wrong("barajar_juntos", "Contar columnas en lugar de filas")
def shuffle_counting_columns(X, y, semilla):
    orden = np.random.default_rng(semilla).permutation(X.shape[1])
    return X[orden], y[orden]


@wrong("barajar_juntos", "Índices que no son los de las filas")
def shuffle_indexed_by_the_data(X, y, semilla):
    p = np.random.default_rng(semilla).permutation(X)
    return X[p], y[p]


@wrong("barajar_juntos", "Índices que no son los de las filas")
def shuffle_of_every_entry(X, y, semilla):
    p = np.random.default_rng(semilla).permutation(X.size)
    return X[p], y[p]


@wrong("barajar_juntos", "Barajar las columnas")
def shuffle_of_the_columns(X, y, semilla):
    p = np.random.default_rng(semilla).permutation(len(X))
    return X[:, p], y[p]


@wrong("barajar_juntos", "Los índices en lugar de las etiquetas")
def shuffle_returning_the_order(X, y, semilla):
    p = np.random.default_rng(semilla).permutation(len(X))
    return X[p], p


@wrong("barajar_juntos", "Se pierde una fila")
def shuffle_one_row_short(X, y, semilla):
    p = np.random.default_rng(semilla).permutation(len(X) - 1)
    return X[p], y[p]


@right("separar_vector")
def split_with_a_projector(x, a):
    q = a / np.linalg.norm(a)
    P = np.outer(q, q)
    return P @ x, (np.eye(len(x)) - P) @ x


@right("separar_vector")
def split_with_lists(x, a):
    t = sum(u * v for u, v in zip(x, a, strict=True)) / sum(v**2 for v in a)
    return [[t * v for v in a], [u - t * v for u, v in zip(x, a, strict=True)]]


@wrong("separar_vector", "Suponer que a mide 1")
def split_as_if_unit(x, a):
    p = np.dot(x, a) * a
    return p, x - p


@wrong("separar_vector", "Dividir una sola vez entre la norma")
def split_with_one_norm(x, a):
    p = np.dot(x, a / np.linalg.norm(a)) * a
    return p, x - p


@wrong("separar_vector", "* en lugar de @")
def split_entrywise(x, a):
    p = (a * x) / (a * a) * a
    return p, x - p


@wrong("separar_vector", "* en lugar de @")
def split_entrywise_with_a_unit_vector(x, a):
    q = a / np.linalg.norm(a)
    return q * x * q, x - q * x * q


@wrong("separar_vector", "Dividir entre la norma de x")
def split_over_x(x, a):
    p = x.dot(a) / x.dot(x) * a
    return p, x - p


@wrong("separar_vector", "Proyectar a sobre x")
def split_the_other_vector(x, a):
    p = x.dot(a) / x.dot(x) * x
    return p, a - p


@wrong("separar_vector", "El coeficiente en lugar del vector")
def split_with_the_coefficient(x, a):
    t = x.dot(a) / a.dot(a)
    return t, x - t * a


@wrong("separar_vector", "Resultados en otro orden")
def split_swapped(x, a):
    p = x.dot(a) / a.dot(a) * a
    return x - p, p


@wrong("separar_vector", "La resta al revés")
def split_subtracting_backwards(x, a):
    p = x.dot(a) / a.dot(a) * a
    return p, p - x


@wrong("separar_vector", "Modificar el argumento")
def split_normalising_in_place(x, a):
    a /= np.linalg.norm(a)
    return (a @ x) * a, x - (a @ x) * a


@wrong("separar_vector", "Perder el signo del producto escalar")
def split_with_a_length(x, a):
    q = a / np.linalg.norm(a)
    p = abs(np.dot(x, q)) * q
    return p, x - p


@wrong("separar_vector", "Restar a la dirección")
def split_subtracting_from_a(x, a):
    p = x.dot(a) / a.dot(a) * a
    return p, a - p


@wrong("separar_vector", "Faltan los paréntesis del denominador")
def split_without_any_parentheses(x, a):
    p = a @ x / a @ a * a
    return p, x - p


@wrong("separar_vector", "^ en lugar de **")
def split_with_a_caret(x, a):
    p = (a @ x) / np.linalg.norm(a) ^ 2 * a
    return p, x - p


@wrong("separar_vector", "Otra parte perpendicular")
def split_adding_the_projection(x, a):
    p = (a @ x) / (a @ a) * a
    return p, x + p


@right("reparar_lecturas")
def repair_with_nan(T):
    return np.where(T == -99, np.nanmean(np.where(T == -99, np.nan, T), axis=0), T)


@right("reparar_lecturas")
def repair_with_lists(T):
    columnas = []
    for columna in T.T.tolist():
        buenas = [t for t in columna if t != -99]
        columnas.append([sum(buenas) / len(buenas) if t == -99 else t for t in columna])
    return list(zip(*columnas, strict=True))


@wrong("reparar_lecturas", "Modificar el argumento")
def repair_through_a_view(T):
    R = T[:]
    for columna in R.T:
        columna[columna == -99] = columna[columna != -99].mean()
    return R


@wrong("reparar_lecturas", "Decimales en un array de enteros")
def repair_in_an_integer_copy(T):
    R = T.copy()
    for columna in R.T:
        columna[columna == -99] = columna[columna != -99].mean()
    return R


@wrong("reparar_lecturas", "El −99 entra en la media")
def repair_with_the_whole_column(T):
    return np.where(T == -99, np.mean(T, axis=0), T)


@wrong("reparar_lecturas", "El −99 entra en la media")
def repair_cell_by_cell(T):
    R = T.copy()
    for i, j in np.argwhere(T == -99):
        R[i, j] = R[:, j].mean()
    return R


@wrong("reparar_lecturas", "Los huecos cuentan como ceros")
def repair_after_zeroing(T):
    R = np.where(T == -99, 0.0, T)
    return R + (T == -99) * R.mean(axis=0)


@wrong("reparar_lecturas", "La media de la fila")
def repair_by_rows(T):
    R = T.astype(float)
    for fila in R:
        fila[fila == -99] = fila[fila != -99].mean()
    return R


@wrong("reparar_lecturas", "Una misma media para toda la tabla")
def repair_with_one_mean(T):
    R = T.astype(float)
    R[R == -99] = R[R != -99].mean(axis=0)
    return R


@wrong("reparar_lecturas", "Los huecos siguen ahí")
def repair_a_discarded_column(T):
    for j in range(T.shape[1]):
        columna = T[:, j].astype(float)
        columna[columna == -99] = columna[columna != -99].mean()
    return T


@wrong("reparar_lecturas", "Descartar lecturas frías")
def repair_every_negative(T):
    R = T.astype(float)
    for columna in R.T:
        columna[columna < 0] = columna[columna >= 0].mean()
    return R


@wrong("reparar_lecturas", "return dentro del bucle")
def repair_returning_early(T):
    R = T.astype(float)
    for columna in R.T:
        columna[columna == -99] = columna[columna != -99].mean()
        return R


@wrong("reparar_lecturas", "Una misma media para toda la tabla")
def repair_everything_at_the_first_column(T):
    R = T.astype(float)
    for columna in R.T:
        R[R == -99] = columna[columna != -99].mean()
    return R


@wrong("reparar_lecturas", "Un nan contagia la media")
def repair_averaging_nan(T):
    R = np.where(T == -99, np.nan, T)
    return np.where(np.isnan(R), R.mean(axis=0), R)


@wrong("reparar_lecturas", "Rellenar con ceros")
def repair_with_zeros(T):
    return np.where(T == -99, 0, T)


@wrong("reparar_lecturas", "Una media por columna, un valor por hueco")
def repair_assigning_all_means_at_once(T):
    R = T.astype(float)
    m = np.where(T == -99, 0, T).sum(0) / (T != -99).sum(0)
    R[T == -99] = m
    return R


@wrong("reparar_lecturas", "Promediar la máscara")
def repair_averaging_the_mask(T):
    R = T.astype(float)
    for c in R.T:
        c[c == -99] = (c != -99).mean()
    return R


@wrong("reparar_lecturas", "Solo vale con tablas cuadradas")
def repair_counting_rows(T):
    R = T.astype(float)
    for j in range(len(R)):
        c = R[:, j]
        c[c == -99] = c[c != -99].mean()
    return R


@wrong("reparar_lecturas", "Sobrescribir las lecturas válidas")
def repair_with_where_reversed(T):
    return np.where(T == -99, T, np.mean(T, 0, where=T != -99))


@wrong("reparar_lecturas", "La suma en lugar de la media")
def repair_with_the_sum(T):
    R = T.astype(float)
    for j in range(T.shape[1]):
        c = R[:, j]
        c[c == -99] = c[c != -99].sum()
    return R


@right("cosenos_entre_filas")
def cosines_by_loops(X):
    def coseno(u, v):
        return u @ v / math.hypot(*u) / math.hypot(*v) if u.any() and v.any() else 0

    return [[coseno(u, v) for v in X] for u in X]


@right("cosenos_entre_filas")
def cosines_cleaning_nan(X):
    G = X @ X.T
    return np.nan_to_num(G / np.sqrt(np.outer(np.diag(G), np.diag(G))))


@wrong("cosenos_entre_filas", "Un épsilon en el divisor")
def cosines_with_an_epsilon(X):
    U = X / (np.linalg.norm(X, axis=1)[:, None] + 1e-8)
    return U @ U.T


@wrong("cosenos_entre_filas", "Productos escalares sin normalizar")
def cosines_as_dot_products(X):
    return [[np.dot(u, v) for v in X] for u in X]


@wrong("cosenos_entre_filas", "Columnas en lugar de filas")
def cosines_of_columns(X):
    U = X / np.linalg.norm(X, axis=0)
    return U.T @ U


@wrong("cosenos_entre_filas", "Columnas en lugar de filas")
def cosines_with_the_transpose_on_the_left(X):
    U = X / np.linalg.norm(X, axis=1)[:, None]
    return U.T @ U


@wrong("cosenos_entre_filas", "Una sola norma para toda la matriz")
def cosines_with_one_norm(X):
    return X @ X.T / (np.linalg.norm(X) * np.linalg.norm(X.T))


@wrong("cosenos_entre_filas", "Las normas, alineadas con las columnas")
def cosines_without_keepdims(X):
    normas = np.sqrt((X**2).sum(axis=1))
    normas[normas == 0] = 1
    return (X / normas) @ (X / normas).T


@wrong("cosenos_entre_filas", "La norma de una sola de las dos filas")
def cosines_transposing_a_vector(X):
    normas = np.linalg.norm(X, axis=1)
    return X @ X.T / (normas * normas.T)


@wrong("cosenos_entre_filas", "Falta la raíz cuadrada")
def cosines_with_squared_norms(X):
    return [[u @ v / ((u @ u) * (v @ v)) for v in X] for u in X]


@wrong("cosenos_entre_filas", "Dividir entre cero")
def cosines_unguarded(X):
    U = X / np.linalg.norm(X, axis=1, keepdims=True)
    return U @ U.T


@wrong("cosenos_entre_filas", "Un 1 en la diagonal de una fila nula")
def cosines_with_ones_on_the_diagonal(X):
    U = np.nan_to_num(X / np.linalg.norm(X, axis=1, keepdims=True))
    C = U @ U.T
    np.fill_diagonal(C, 1)
    return C


@wrong("cosenos_entre_filas", "Tomar por nula una fila que no lo es")
def cosines_taking_a_zero_sum_for_a_zero_row(X):
    normas = np.where(X.sum(axis=1) == 0, np.inf, np.linalg.norm(X, axis=1))
    return X @ X.T / np.outer(normas, normas)


@wrong("cosenos_entre_filas", "Un divisor sin paréntesis")
def cosines_without_brackets(X):
    return [[u @ v / np.linalg.norm(u) * np.linalg.norm(v) for v in X] for u in X]


@wrong("cosenos_entre_filas", "El ángulo en lugar del coseno")
def cosines_as_angles(X):
    U = X / np.linalg.norm(X, axis=1, keepdims=True)
    return np.arccos(U @ U.T)


@wrong("cosenos_entre_filas", "Solo media matriz")
def cosines_of_one_triangle(X):
    C = np.eye(len(X))
    for i, u in enumerate(X):
        for j, v in enumerate(X[:i]):
            C[i, j] = u @ v / np.sqrt((u @ u) * (v @ v))
    return C


@wrong("cosenos_entre_filas", "Correlaciones en lugar de cosenos")
def cosines_by_corrcoef(X):
    return np.atleast_2d(np.corrcoef(X))


@wrong("cosenos_entre_filas", "* en lugar de @")
def cosines_by_entrywise_product(X):
    Q = X / np.linalg.norm(X, axis=1, keepdims=True)
    return Q * Q.T


@wrong("cosenos_entre_filas", "Falta trasponer")
def cosines_without_transposing(X):
    Q = X / np.linalg.norm(X, axis=1, keepdims=True)
    return Q @ Q


@wrong("cosenos_entre_filas", "Perder el signo")
def cosines_without_sign(X):
    n = np.linalg.norm(X, axis=1, keepdims=True)
    Q = X / np.where(n == 0, 1, n)
    return abs(Q @ Q.T)


@wrong("cosenos_entre_filas", "C con la forma de X")
def cosines_shaped_like_x(X):
    C = np.zeros(X.shape)
    for i in range(len(X)):
        for j in range(len(X)):
            C[i, j] = X[i] @ X[j] / (np.linalg.norm(X[i]) * np.linalg.norm(X[j]))
    return C


@wrong("cosenos_entre_filas", "El coseno del coseno")
def cosines_taken_twice(X):
    n = np.linalg.norm(X, axis=1, keepdims=True)
    Q = X / np.where(n == 0, 1, n)
    return np.cos(Q @ Q.T)


@wrong("cosenos_entre_filas", "La diagonal sin calcular")
def cosines_skipping_the_diagonal(X):
    C = np.zeros((len(X), len(X)))
    for i in range(len(X)):
        for j in range(i):
            C[i, j] = C[j, i] = X[i] @ X[j] / (np.linalg.norm(X[i]) * np.linalg.norm(X[j]))
    return C


@wrong("cosenos_entre_filas", "Sumar las normas")
def cosines_over_a_sum_of_norms(X):
    n = np.linalg.norm(X, axis=1)
    return X @ X.T / (n[:, None] + n)


@right("qr_gram_schmidt")
def qr_modified_with_other_signs(A):
    Q, R = A.astype(float), np.zeros((A.shape[1], A.shape[1]))
    for j in range(len(R)):
        R[j, j] = -np.linalg.norm(Q[:, j])
        Q[:, j] /= R[j, j]
        R[j, j + 1 :] = Q[:, j] @ Q[:, j + 1 :]
        Q[:, j + 1 :] -= np.outer(Q[:, j], R[j, j + 1 :])
    return Q, R


@right("qr_gram_schmidt")
def qr_normalising_at_the_end(A):
    base = []
    for a in A.T:
        base.append(a - sum((v @ a) / (v @ v) * v for v in base))
    Q = np.array([v / np.linalg.norm(v) for v in base]).T
    return [Q.tolist(), Q.T @ A]


@right("qr_gram_schmidt")
def qr_by_cholesky(A):
    R = np.linalg.cholesky(A.T @ A).T
    return A @ np.linalg.inv(R), R


@wrong("qr_gram_schmidt", None)
def qr_with_an_alias(A):
    return factorizar(A)


@wrong("qr_gram_schmidt", "Modificar el argumento")
def qr_subtracting_in_a_view(A):
    Q = np.zeros(A.shape)
    for j in range(A.shape[1]):
        v = A[:, j]
        v -= Q @ (Q.T @ v)
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Decimales en un array de enteros")
def qr_into_integers(A):
    Q = np.zeros_like(A)
    for j in range(A.shape[1]):
        v = A[:, j] - Q @ (Q.T @ A[:, j])
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Columnas mal normalizadas")
def qr_not_normalised(A):
    base = []
    for a in A.T:
        base.append(a - sum((v @ a) / (v @ v) * v for v in base))
    return np.array(base).T, np.array(base) @ A


@wrong("qr_gram_schmidt", "Normalizar sin restar las proyecciones")
def qr_only_normalised(A):
    normas = np.linalg.norm(A, axis=0)
    return A / normas, np.diag(normas)


@wrong("qr_gram_schmidt", "Restar una sola proyección")
def qr_overwriting_the_remainder(A):
    Q = np.zeros(A.shape)
    for j in range(A.shape[1]):
        v = A[:, j]
        for i in range(j):
            v = A[:, j] - (Q[:, i] @ A[:, j]) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Proyectar sobre las columnas de A")
def qr_against_the_original_columns(A):
    Q = np.zeros(A.shape)
    for j, a in enumerate(A.T):
        v = a - sum((b @ a) / (b @ b) * b for b in A.T[:j])
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Proyectar sobre un vector que no mide 1")
def qr_normalising_too_late(A):
    Q = A.astype(float)
    for j in range(A.shape[1]):
        for i in range(j):
            Q[:, j] -= (Q[:, i] @ A[:, j]) * Q[:, i]
    Q /= np.linalg.norm(Q, axis=0)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Filas en lugar de columnas")
def qr_of_the_rows(A):
    Q = np.zeros(A.shape)
    for j in range(A.shape[1]):
        v = A[j] - Q.T @ (Q @ A[j])
        Q[j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Filas en lugar de columnas")
def qr_stacked_as_rows(A):
    base = []
    for a in A.T:
        v = a - sum((q @ a) * q for q in base)
        base.append(v / np.linalg.norm(v))
    return np.array(base), np.array(base) @ A


@wrong("qr_gram_schmidt", "R traspuesta")
def qr_with_a_lower_triangle(A):
    Q = np.zeros(A.shape)
    for j, a in enumerate(A.T):
        v = a - Q @ (Q.T @ a)
        Q[:, j] = v / np.linalg.norm(v)
    return Q, A.T @ Q


@wrong("qr_gram_schmidt", "La diagonal de R")
def qr_without_the_diagonal(A):
    Q, R = np.zeros(A.shape), np.eye(A.shape[1])
    for j, a in enumerate(A.T):
        R[:j, j] = a @ Q[:, :j]
        v = a - Q[:, :j] @ R[:j, j]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, R


@wrong("qr_gram_schmidt", "Columnas mal normalizadas")
def qr_with_the_norm_from_before(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(j):
            v = v - (Q[:, i] @ v) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(A[:, j])
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "El bucle se salta una columna")
def qr_stopping_short(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(j - 1):
            v = v - (Q[:, i] @ v) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "El bucle se salta una columna")
def qr_counting_from_one(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(1, j):
            v = v - (Q[:, i] @ v) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Sumar la proyección")
def qr_adding(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(j):
            v = v + np.dot(v, Q[:, i]) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "* en lugar de @")
def qr_entrywise(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(j):
            v = v - (v * Q[:, i]) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "El coeficiente en lugar del vector")
def qr_subtracting_a_number(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(j):
            v = v - np.dot(v, Q[:, i])
        Q[:, j] = v / np.linalg.norm(v)
    return Q, Q.T @ A


@wrong("qr_gram_schmidt", "R solo tiene la diagonal")
def qr_with_a_diagonal_r(A):
    Q = np.zeros(A.shape)
    for j, v in enumerate(A.T):
        for i in range(j):
            v = v - (Q[:, i] @ v) * Q[:, i]
        Q[:, j] = v / np.linalg.norm(v)
    return Q, np.diag((Q * A).sum(axis=0))


@wrong("qr_gram_schmidt", "Solo la primera columna")
def qr_returning_early(A):
    Q = np.zeros(A.shape)
    for j, a in enumerate(A.T):
        v = a - Q @ (Q.T @ a)
        Q[:, j] = v / np.linalg.norm(v)
        return Q, Q.T @ A


@wrong("qr_gram_schmidt", "Solo vale con matrices cuadradas")
def qr_with_a_tall_r(A):
    Q, R = own_qr(A)
    S = np.zeros(A.shape)
    S[: len(R)] = R
    return Q, S


@wrong("qr_gram_schmidt", "Otros coeficientes en R")
def qr_with_r_from_the_other_side(A):
    Q, R = own_qr(A)
    return Q, A @ Q.T


@wrong("qr_gram_schmidt", "Otro número de resultados")
def qr_returning_q_alone(A):
    return own_qr(A)[0]
