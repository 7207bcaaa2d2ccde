import numpy as np

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
_SQUARED = "the difference is squared, or its sign is dropped"
_HIDDEN = "three huge values still hide each other"
EQUIVALENT_MUTANTS = {
    "mejora_sobre_la_media: return 1 - np.mean((predicciones - y_val) ** 2) / "
    "np.mean((y_val - y_ent.mean()) ** 2)": _SQUARED,
    "mejora_sobre_la_media: return 1 - np.mean((y_val - predicciones) ** 2) / "
    "np.mean((y_ent.mean() - y_val) ** 2)": _SQUARED,
    "valores_atipicos: distancias = np.abs(np.nanmedian(x) - x)": _SQUARED,
    "correlaciones_con_componentes: _, s, Vt = np.linalg.svd(estandarizada, full_matrices=True)": (
        "the full SVD has the same first k rows of Vt"
    ),
    "correlaciones_con_componentes: estandarizada = (X.mean(axis=0) - X) / X.std(axis=0, ddof=1)": (
        "either sign is accepted for a component"
    ),
    **{
        f"contraejemplo_atipicos: return np.append(np.linspace({small}), [{huge}])": _HIDDEN
        for small, huge in (
            *((s, "2000, 2000, 2000") for s in ("0, 9, 17", "2, 9, 17", "1, 8, 17", "1, 10, 17")),
            ("1, 9, 18", "2000, 2000, 2000"),
            *(("1, 9, 17", f"{n}, 2000, 2000") for n in (1999, 2001)),
            *(("1, 9, 17", f"2000, {n}, 2000") for n in (1999, 2001)),
            *(("1, 9, 17", f"2000, 2000, {n}") for n in (1999, 2001)),
        )
    },
}


@right("contar_huecos")
def count_with_loops(X):
    fracciones = [sum(np.isnan(v) for v in columna) / len(X) for columna in X.T]
    return fracciones, len([fila for fila in X if not np.isnan(fila).any()])


@right("contar_huecos")
def count_what_differs_from_itself(X):
    return (X != X).sum(axis=0) / X.shape[0], float((X == X).all(axis=1).sum())


@wrong("contar_huecos", "Recuentos en lugar de fracciones")
def count_without_dividing(X):
    return np.isnan(X).sum(axis=0), np.sum(~np.isnan(X).any(axis=1))


@wrong("contar_huecos", "Porcentaje en lugar de fracción")
def count_in_percent(X):
    return 100 * np.isnan(X).mean(axis=0), np.sum(~np.isnan(X).any(axis=1))


@wrong("contar_huecos", "El eje equivocado")
def count_along_rows(X):
    return np.isnan(X).mean(axis=1), np.sum(~np.isnan(X).any(axis=1))


@wrong("contar_huecos", "El complemento")
def count_incomplete_rows(X):
    return np.isnan(X).mean(axis=0), np.isnan(X).any(axis=1).sum()


@wrong("contar_huecos", "Contar huecos en lugar de filas")
def count_a_row_for_each_gap(X):
    return np.isnan(X).mean(axis=0), len(X) - np.isnan(X).sum()


@wrong("contar_huecos", "Comparar con NaN")
def count_by_comparing(X):
    huecos = np.nan == X
    return huecos.mean(axis=0), np.sum(~huecos.any(axis=1))


def ecm(a, b):
    return np.mean((a - b) ** 2)


@right("mejora_sobre_la_media")
def gain_from_sums(y_ent, y_val, predicciones):
    referencia = sum((y - sum(y_ent) / len(y_ent)) ** 2 for y in y_val)
    return float((referencia - sum((y_val - predicciones) ** 2)) / referencia)


@right("mejora_sobre_la_media")
def gain_from_norms(y_ent, y_val, predicciones):
    return 1 - (np.linalg.norm(predicciones - y_val) / np.linalg.norm(y_val - np.mean(y_ent))) ** 2


@wrong("mejora_sobre_la_media", "La media de la validación")
def gain_as_r_squared(y_ent, y_val, predicciones):
    return 1 - ecm(y_val, predicciones) / ecm(y_val, y_val.mean())


@wrong("mejora_sobre_la_media", "El complemento")
def gain_as_the_ratio(y_ent, y_val, predicciones):
    return ecm(y_val, predicciones) / ecm(y_val, y_ent.mean())


@wrong("mejora_sobre_la_media", "Comparar errores típicos")
def gain_with_roots(y_ent, y_val, predicciones):
    return 1 - np.sqrt(ecm(y_val, predicciones)) / np.sqrt(ecm(y_val, y_ent.mean()))


@wrong("mejora_sobre_la_media", "Una mejora que nunca es negativa")
def gain_clipped(y_ent, y_val, predicciones):
    return max(0, 1 - ecm(y_val, predicciones) / ecm(y_val, y_ent.mean()))


@wrong("mejora_sobre_la_media", "La referencia, medida en el entrenamiento")
def gain_over_the_training_variance(y_ent, y_val, predicciones):
    return 1 - ecm(y_val, predicciones) / ecm(y_ent, y_ent.mean())


def con_relleno(valores, *tablas):
    return [np.where(np.isnan(X), valores, X) for X in tablas]


@right("rellenar_huecos")
def fill_column_by_column(X_ent, X_nuevo):
    A, B = X_ent.astype(float), X_nuevo.astype(float)
    for j in range(A.shape[1]):
        mediana = np.median(A[~np.isnan(A[:, j]), j])
        A[np.isnan(A[:, j]), j] = mediana
        B[np.isnan(B[:, j]), j] = mediana
    return A, B


@right("rellenar_huecos")
def fill_with_a_percentile(X_ent, X_nuevo):
    return con_relleno(np.nanpercentile(X_ent, 50, axis=0), X_ent, X_nuevo)


@wrong("rellenar_huecos", "La media en lugar de la mediana")
def fill_with_means(X_ent, X_nuevo):
    return con_relleno(np.nanmean(X_ent, axis=0), X_ent, X_nuevo)


@wrong("rellenar_huecos", "Cada tabla, con sus propias medianas")
def fill_each_table_alone(X_ent, X_nuevo):
    return [np.where(np.isnan(X), np.nanmedian(X, axis=0), X) for X in (X_ent, X_nuevo)]


@wrong("rellenar_huecos", "Fuga: las filas nuevas entran en el ajuste")
def fill_from_both_tables(X_ent, X_nuevo):
    return con_relleno(np.nanmedian(np.vstack([X_ent, X_nuevo]), axis=0), X_ent, X_nuevo)


@wrong("rellenar_huecos", "Una sola mediana para toda la tabla")
def fill_with_one_median(X_ent, X_nuevo):
    return con_relleno(np.nanmedian(X_ent), X_ent, X_nuevo)


@wrong("rellenar_huecos", "Un hueco no es un cero")
def fill_with_zeros(X_ent, X_nuevo):
    return np.nan_to_num(X_ent), np.nan_to_num(X_nuevo)


@wrong("rellenar_huecos", "Los huecos entran en la mediana")
def fill_with_the_plain_median(X_ent, X_nuevo):
    return con_relleno(np.median(X_ent, axis=0), X_ent, X_nuevo)


@wrong("rellenar_huecos", "Comparar con NaN")
def fill_what_equals_nan(X_ent, X_nuevo):
    return [np.where(np.nan == X, np.nanmedian(X_ent, axis=0), X) for X in (X_ent, X_nuevo)]


def lejanos(x, c):
    distancias = np.abs(x - np.nanmedian(x))
    return distancias > c * np.nanmedian(distancias)


@right("valores_atipicos")
def outliers_in_a_list(x, c):
    conocidos = x[~np.isnan(x)]
    mediana = np.median(conocidos)
    mad = np.median(abs(conocidos - mediana))
    return [i for i, valor in enumerate(x) if abs(valor - mediana) > c * mad]


@right("valores_atipicos")
def outliers_with_where(x, c):
    return np.where(lejanos(x, c))[0]


@wrong("valores_atipicos", "Confundir una posición con su valor")
def outliers_themselves(x, c):
    return x[lejanos(x, c)]


@wrong("valores_atipicos", "Una máscara en lugar de posiciones")
def outliers_as_a_mask(x, c):
    return lejanos(x, c)


@wrong("valores_atipicos", "La tupla de np.where")
def outliers_in_a_tuple(x, c):
    return np.where(lejanos(x, c))


@wrong("valores_atipicos", "Medir con la media y la desviación típica")
def outliers_by_deviations(x, c):
    return np.flatnonzero(abs(x - np.nanmean(x)) > c * np.nanstd(x))


@wrong("valores_atipicos", "Quitar los huecos mueve las posiciones")
def outliers_after_dropping_gaps(x, c):
    return np.flatnonzero(lejanos(x[~np.isnan(x)], c))


@wrong("valores_atipicos", "Los huecos entran en la mediana")
def outliers_with_the_plain_median(x, c):
    distancias = np.abs(x - np.median(x))
    return np.flatnonzero(distancias > c * np.median(distancias))


@wrong("valores_atipicos", "Solo por arriba")
def outliers_above(x, c):
    return np.flatnonzero(x - np.nanmedian(x) > c * np.nanmedian(abs(x - np.nanmedian(x))))


@wrong("valores_atipicos", None)
def outliers_with_the_normal_constant(x, c):
    return np.flatnonzero(lejanos(x, 1.4826 * c))


def liston_de(errores, ddof=1, raiz=True):
    mejor = errores[errores.mean(axis=1).argmin()]
    return mejor.mean() + mejor.std(ddof=ddof) / (np.sqrt(len(mejor)) if raiz else 1)


def primero_bajo(errores, liston):
    return int(np.flatnonzero(errores.mean(axis=1) <= liston)[0]) + 1, liston


@right("elegir_con_margen")
def choose_in_a_loop(errores):
    liston = liston_de(errores)
    for k, fila in enumerate(errores, 1):
        if np.mean(fila) <= liston:
            return k, liston


@right("elegir_con_margen")
def choose_with_every_margin(errores):
    medias, F = errores.mean(axis=1), errores.shape[1]
    listones = medias + np.sqrt(errores.var(axis=1) / (F - 1))
    return primero_bajo(errores, listones[medias.argmin()])


@wrong("elegir_con_margen", "La fila en lugar de k")
def choose_a_row(errores):
    return np.argmax(errores.mean(axis=1) <= liston_de(errores)), liston_de(errores)


@wrong("elegir_con_margen", "El mejor, sin margen")
def choose_the_best(errores):
    return errores.mean(axis=1).argmin() + 1, liston_de(errores)


@wrong("elegir_con_margen", "La desviación típica en lugar del error estándar")
def choose_with_a_deviation(errores):
    return primero_bajo(errores, liston_de(errores, raiz=False))


@wrong("elegir_con_margen", "F en lugar de F − 1")
def choose_with_the_default_std(errores):
    return primero_bajo(errores, liston_de(errores, ddof=0))


@wrong("elegir_con_margen", "Promediar los candidatos")
def choose_along_folds(errores):
    liston = liston_de(errores.T)
    return np.argmax(errores.mean(axis=0) <= liston) + 1, liston


def capas(X, k, ddof=1):
    _, s, Vt = np.linalg.svd((X - X.mean(axis=0)) / X.std(axis=0, ddof=ddof), full_matrices=False)
    return Vt[:k].T, s[:k]


@right("correlaciones_con_componentes")
def correlate_with_the_scores(X, k):
    T = (X - X.mean(axis=0)) / X.std(axis=0) @ capas(X, k)[0]
    return [[np.corrcoef(columna, t)[0, 1] for t in -T.T] for columna in X.T]


@right("correlaciones_con_componentes")
def correlate_through_eigh(X, k):
    valores, V = np.linalg.eigh(np.corrcoef(X, rowvar=False))
    return V[:, ::-1][:, :k] * np.sqrt(valores[::-1][:k])


@wrong("correlaciones_con_componentes", "Cargas en lugar de correlaciones")
def correlate_as_loadings(X, k):
    return capas(X, k)[0]


@wrong("correlaciones_con_componentes", "La varianza en lugar de la desviación típica")
def correlate_with_variances(X, k):
    V, s = capas(X, k)
    return V * s**2 / (len(X) - 1)


@wrong("correlaciones_con_componentes", "Falta el número de filas")
def correlate_with_bare_sigmas(X, k):
    V, s = capas(X, k)
    return V * s


@wrong("correlaciones_con_componentes", "n en un sitio y n − 1 en otro")
def correlate_with_two_denominators(X, k):
    V, s = capas(X, k, ddof=0)
    return V * s / np.sqrt(len(X) - 1)


@wrong("correlaciones_con_componentes", "Sin estandarizar")
def correlate_with_raw_components(X, k):
    U = np.linalg.svd(X - X.mean(axis=0))[0]
    return np.corrcoef(X.T, U[:, :k].T)[: X.shape[1], X.shape[1] :]


@wrong("correlaciones_con_componentes", "Filas por columnas")
def correlate_in_rows(X, k):
    V, s = capas(X, k)
    return (V * s).T / np.sqrt(len(X) - 1)


@right("contraejemplo_atipicos")
def a_fifth_of_huge_values():
    return [5] * 80 + [10**6] * 20


@right("contraejemplo_atipicos")
def huge_values_of_both_signs():
    return np.array([1.0] * 16 + [5000, 5000, -5000, -5000])


@wrong("contraejemplo_atipicos", "Un atípico solo no se esconde")
def one_huge_value():
    return [1] * 19 + [1e9]


@wrong("contraejemplo_atipicos", None)
def half_of_them_huge():
    return [1] * 10 + [2000] * 10


@wrong("contraejemplo_atipicos", None)
def too_few_values():
    return [1, 2, 3, 4, 5000]
