import numpy as np

from tests.answers.registry import right, wrong

# Mutants of the reference solutions that still meet the statement, and why.
EQUIVALENT_MUTANTS = {
    "error_cuadratico_medio: return np.mean((X @ W - Z) ** 2)": "the square ignores the sign",
}


def mse(X, Z, W):
    return np.mean((Z - X @ W) ** 2)


def delta_rule(X, Z, W):
    return X.T @ (Z - X @ W)


@right("agregar_sesgo")
def ones_by_lists(X):
    return [[*row, 1] for row in X]


@right("agregar_sesgo")
def ones_then_filled(X):
    M = np.ones((X.shape[0], X.shape[1] + 1))
    M[:, :-1] = X
    return M


@wrong("agregar_sesgo", "Los unos, al principio")
def ones_first(X):
    return np.c_[np.ones(len(X)), X]


@wrong("agregar_sesgo", "Una fila en lugar de una columna")
def ones_below(X):
    return np.vstack([X, np.ones(X.shape[1])])


@wrong("agregar_sesgo", "Ceros en lugar de unos")
def zeros_appended(X):
    return np.hstack([X, np.zeros((len(X), 1))])


@wrong("agregar_sesgo", "Sustituir en lugar de añadir")
def ones_over_the_last_column(X):
    M = X.copy()
    M[:, -1] = 1
    return M


@wrong("agregar_sesgo", "Modificar el argumento")
def ones_in_place(X):
    X[:, -1] = 1
    return X


@wrong("agregar_sesgo", None)
def ones_flattened(X):
    return np.append(X, np.ones(len(X)))


@wrong("agregar_sesgo", None)
def ones_only_if_missing(X):
    return X if np.all(X[:, -1] == 1) else np.c_[X, np.ones(len(X))]


@right("error_cuadratico_medio")
def error_by_norm(X, Z, W):
    return np.linalg.norm(X.dot(W) - Z, "fro") ** 2 / (Z.shape[0] * Z.shape[1])


@right("error_cuadratico_medio")
def error_by_loops(X, Z, W):
    squares = [(z[k] - x @ W[:, k]) ** 2 for x, z in zip(X, Z, strict=True) for k in range(len(z))]
    return sum(squares) / len(squares)


@wrong("error_cuadratico_medio", "Suma en lugar de media")
def error_summed(X, Z, W):
    return ((Z - X @ W) ** 2).sum()


@wrong("error_cuadratico_medio", "Dividir solo por las filas")
def error_per_observation(X, Z, W):
    return np.sum(np.square(X @ W - Z)) / len(X)


@wrong("error_cuadratico_medio", "Una raíz de más")
def error_rooted(X, Z, W):
    return np.sqrt(mse(X, Z, W))


@wrong("error_cuadratico_medio", "Un medio de más")
def error_halved(X, Z, W):
    return np.sum((X @ W - Z) ** 2) / (2 * len(X))


@wrong("error_cuadratico_medio", "Promediar sin elevar al cuadrado")
def error_squared_last(X, Z, W):
    return (X @ W - Z).mean() ** 2


@wrong("error_cuadratico_medio", "Promediar sin elevar al cuadrado")
def error_absolute(X, Z, W):
    return np.abs(X @ W - Z).mean()


@wrong("error_cuadratico_medio", "Un error por fila o por columna")
def error_by_builtin_sum(X, Z, W):
    return sum((Z - X @ W) ** 2) / len(Z)


@wrong("error_cuadratico_medio", "print en lugar de return")
def error_printed(X, Z, W):
    print(mse(X, Z, W))


@wrong("error_cuadratico_medio", None)
def error_rounded(X, Z, W):
    return round(mse(X, Z, W), 8)


@right("paso_a_mano")
def by_hand_in_lists():
    return [[2, -1], [2, -2], [1, 2]], [[5, -7], [5, -1]], [[3 / 2, -7 / 10], [1 / 2, 9 / 10]]


@right("paso_a_mano")
def by_hand_computed():
    X, Z = np.array([[1, 1], [2, 1], [-1, 1]]), np.array([[3, 0], [4, -1], [0, 3]])
    return [Z - X, X.T @ (Z - X), np.eye(2) + X.T @ (Z - X) / 10]


@wrong("paso_a_mano", "El residuo, al revés")
def by_hand_reversed():
    return [[-2, 1], [-2, 2], [-1, -2]], [[-5, 7], [-5, 1]], [[0.5, 0.7], [-0.5, 1.1]]


@wrong("paso_a_mano", "ΔW traspuesta")
def by_hand_transposed():
    return [[2, -1], [2, -2], [1, 2]], [[5, 5], [-7, -1]], [[1.5, 0.5], [-0.7, 0.9]]


@wrong("paso_a_mano", "La tasa, dentro de ΔW")
def by_hand_with_early_rate():
    return [[2, -1], [2, -2], [1, 2]], [[0.5, -0.7], [0.5, -0.1]], [[1.5, -0.7], [0.5, 0.9]]


@wrong("paso_a_mano", "Un paso cuesta arriba")
def by_hand_subtracting():
    return [[2, -1], [2, -2], [1, 2]], [[5, -7], [5, -1]], [[0.5, 0.7], [-0.5, 1.1]]


@wrong("paso_a_mano", "Falta la tasa")
def by_hand_without_rate():
    return [[2, -1], [2, -2], [1, 2]], [[5, -7], [5, -1]], [[6, -7], [5, 0]]


@wrong("paso_a_mano", "Solo la corrección")
def by_hand_without_start():
    return [[2, -1], [2, -2], [1, 2]], [[5, -7], [5, -1]], [[0.5, -0.7], [0.5, -0.1]]


@wrong("paso_a_mano", None)
def by_hand_with_a_slip():
    return [[2, -1], [2, -2], [1, 2]], [[5, -3], [5, -1]], [[1.5, -0.3], [0.5, 0.9]]


@right("paso_gradiente")
def step_against_the_gradient(X, Z, W, eta):
    return W - eta * (X.T @ X @ W - X.T @ Z)


@right("paso_gradiente")
def step_entry_by_entry(X, Z, W, eta):
    new = W.astype(float)
    for i, j, k in np.ndindex(len(X), *W.shape):
        new[j, k] += eta * X[i, j] * (Z[i, k] - X[i] @ W[:, k])
    return new.tolist()


@wrong("paso_gradiente", "Un paso cuesta arriba")
def step_subtracted(X, Z, W, eta):
    return W - eta * delta_rule(X, Z, W)


@wrong("paso_gradiente", "Un paso cuesta arriba")
def step_with_reversed_residual(X, Z, W, eta):
    return W + eta * X.T @ (X @ W - Z) / len(X)


@wrong("paso_gradiente", "Un factor de más")
def step_averaged(X, Z, W, eta):
    return W - eta / len(X) * X.T @ (X @ W - Z)


@wrong("paso_gradiente", "Un factor de más")
def step_doubled(X, Z, W, eta):
    return W + 2 * eta * delta_rule(X, Z, W)


@wrong("paso_gradiente", "Falta la tasa")
def step_without_rate(X, Z, W, eta):
    return W + delta_rule(X, Z, W)


@wrong("paso_gradiente", "Solo la corrección")
def step_alone(X, Z, W, eta):
    return eta * delta_rule(X, Z, W)


@wrong("paso_gradiente", "Modificar el argumento")
def step_in_place(X, Z, W, eta):
    W += eta * delta_rule(X, Z, W)
    return W


@wrong("paso_gradiente", "Decimales en un array de enteros")
def step_into_integers(X, Z, W, eta):
    new = W.copy()
    new[:] = W + eta * delta_rule(X, Z, W)
    return new


@wrong("paso_gradiente", None)
def step_without_transpose(X, Z, W, eta):
    return W + eta * X @ (Z - X @ W)


@right("gradiente_ecm")
def gradient_by_outer_products(X, Z, W):
    return 2 * sum(np.outer(x, x @ W - z) for x, z in zip(X, Z, strict=True)) / Z.size


@right("gradiente_ecm")
def gradient_by_forward_differences(X, Z, W):
    G = np.zeros(W.shape)
    for position in np.ndindex(W.shape):
        moved = W.astype(float)
        moved[position] += 1e-7
        G[position] = (mse(X, Z, moved) - mse(X, Z, W)) / 1e-7
    return G


@wrong("gradiente_ecm", "El signo del gradiente")
def gradient_downhill(X, Z, W):
    return 2 * delta_rule(X, Z, W) / Z.size


@wrong("gradiente_ecm", "Derivar la suma en lugar de la media")
def gradient_of_the_sum(X, Z, W):
    return 2 * X.T @ (X @ W - Z)


@wrong("gradiente_ecm", "Derivar la suma en lugar de la media")
def gradient_of_half_the_sum(X, Z, W):
    return -delta_rule(X, Z, W)


@wrong("gradiente_ecm", "La regla delta no es el gradiente")
def gradient_is_delta(X, Z, W):
    return delta_rule(X, Z, W)


@wrong("gradiente_ecm", "Falta el 2")
def gradient_without_two(X, Z, W):
    return X.T @ (X @ W - Z) / Z.size


@wrong("gradiente_ecm", "Dividir solo por las filas")
def gradient_per_observation(X, Z, W):
    return 2 / X.shape[0] * X.T @ (X @ W - Z)


@right("descenso_gradiente")
def descent_with_break(X, Z, W0, eta, tol, max_iter):
    W, errors = np.array(W0, dtype=float), []
    for step in range(max_iter + 1):
        R = X @ W - Z
        errors.append(np.linalg.norm(R) ** 2 / R.size)
        if errors[-1] <= tol or step == max_iter:
            break
        W -= eta * X.T @ R
    return W, np.array(errors)


@right("descenso_gradiente")
def descent_cut_afterwards(X, Z, W0, eta, tol, max_iter):
    path = [W0]
    for _ in range(max_iter):
        path.append(path[-1] + eta * (X.T @ Z - X.T @ X @ path[-1]))
    errors = [mse(X, Z, W) for W in path]
    last = next((k for k, error in enumerate(errors) if error <= tol), max_iter)
    return [path[last].tolist(), tuple(errors[: last + 1])]


@wrong("descenso_gradiente", "Pasos cuesta arriba")
def descent_uphill(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W - eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Un residuo que no se actualiza")
def descent_with_one_residual(X, Z, W0, eta, tol, max_iter):
    W, R, errors = W0, Z - X @ W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W + eta * X.T @ R
        errors.append(np.mean(R**2))
    return W, errors


@wrong("descenso_gradiente", "Un residuo que no se actualiza")
def descent_with_the_residual_of_w0(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W + eta * delta_rule(X, Z, W0)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Un factor de más")
def descent_on_the_mean(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W + eta * 2 / Z.size * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Falta el error inicial")
def descent_without_first_error(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, []
    for _ in range(max_iter):
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
        if errors[-1] <= tol:
            break
    return W, errors


@wrong("descenso_gradiente", "Falta el error del último paso")
def descent_without_last_error(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, []
    for _ in range(max_iter):
        errors.append(mse(X, Z, W))
        if errors[-1] <= tol:
            break
        W = W + eta * delta_rule(X, Z, W)
    return W, errors


@wrong("descenso_gradiente", "Errores con un paso de retraso")
def descent_one_error_behind(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        R = Z - X @ W
        W = W + eta * X.T @ R
        errors.append(np.mean(R**2))
    return W, errors


@wrong("descenso_gradiente", "Otro error en lugar del medio")
def descent_with_summed_errors(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [np.sum((Z - X @ W0) ** 2)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W + eta * delta_rule(X, Z, W)
        errors.append(np.sum((Z - X @ W) ** 2))
    return W, errors


@wrong("descenso_gradiente", "Un paso de más o de menos")
def descent_one_step_short(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) < max_iter:
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Un paso de más o de menos")
def descent_one_step_over(X, Z, W0, eta, tol, max_iter):
    W, errors, step = W0, [mse(X, Z, W0)], 0
    while errors[-1] > tol and step <= max_iter:
        W, step = W + eta * delta_rule(X, Z, W), step + 1
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "No parar en max_iter")
def descent_with_or(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol or len(errors) <= max_iter:
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "No parar en la tolerancia")
def descent_without_tolerance(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    for _ in range(max_iter):
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Un paso que no hacía falta")
def descent_stepping_first(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    for _ in range(max_iter):
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
        if errors[-1] <= tol:
            break
    return W, errors


@wrong("descenso_gradiente", "Un paso que no hacía falta")
def descent_with_strict_tolerance(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    for _ in range(max_iter):
        if errors[-1] < tol:
            break
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Parar cuando el error cambia poco")
def descent_until_flat(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    for _ in range(max_iter):
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
        if abs(errors[-2] - errors[-1]) < tol:
            break
    return W, errors


@wrong("descenso_gradiente", "Modificar el argumento")
def descent_in_place(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W += eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Decimales en un array de enteros")
def descent_on_an_integer_copy(X, Z, W0, eta, tol, max_iter):
    W, errors = W0.copy(), [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W += eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
    return W, errors


@right("epoca_minilotes")
def epoch_by_labels(X, Z, W, eta, tam):
    labels = np.arange(len(X)) // tam
    for label in np.unique(labels):
        W = W + eta * delta_rule(X[labels == label], Z[labels == label], W)
    return W


@right("epoca_minilotes")
def epoch_by_accumulating(X, Z, W, eta, tam):
    W, pending = W.astype(float), 0
    for i in range(len(X)):
        pending = pending + np.outer(X[i], Z[i] - X[i] @ W)
        if (i + 1) % tam == 0 or i == len(X) - 1:
            W, pending = W + eta * pending, 0
    return W.tolist()


@wrong("epoca_minilotes", "El último lote se pierde")
def epoch_of_whole_batches(X, Z, W, eta, tam):
    for b in range(len(X) // tam):
        rows = slice(b * tam, (b + 1) * tam)
        W = W + eta * delta_rule(X[rows], Z[rows], W)
    return W


@wrong("epoca_minilotes", "Un residuo que no se actualiza")
def epoch_with_one_residual(X, Z, W, eta, tam):
    R = Z - X @ W
    for i in range(0, len(X), tam):
        W = W + eta * X[i : i + tam].T @ R[i : i + tam]
    return W


@wrong("epoca_minilotes", "Solo cuenta un lote")
def epoch_restarting(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        new = W + eta * delta_rule(X[i : i + tam], Z[i : i + tam], W)
    return new


@wrong("epoca_minilotes", "Solo cuenta un lote")
def epoch_returning_early(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        return W + eta * delta_rule(X[i : i + tam], Z[i : i + tam], W)


@wrong("epoca_minilotes", "Promediar dentro del lote")
def epoch_averaged(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        W = W + eta * delta_rule(X[i : i + tam], Z[i : i + tam], W) / tam
    return W


@wrong("epoca_minilotes", "Pasos cuesta arriba")
def epoch_uphill(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        W = W - eta * delta_rule(X[i : i + tam], Z[i : i + tam], W)
    return W


@wrong("epoca_minilotes", None)
def epoch_of_overlapping_batches(X, Z, W, eta, tam):
    for i in range(len(X)):
        W = W + eta * delta_rule(X[i : i + tam], Z[i : i + tam], W)
    return W


@right("pesos_originales")
def units_by_a_change_of_basis(W, media, desviacion):
    M = np.diag([*(1 / desviacion), 1])
    M[-1, :-1] = -media / desviacion
    return M @ W


@right("pesos_originales")
def units_by_loops(W, media, desviacion):
    V = W.astype(float)
    for j, k in np.ndindex(len(media), W.shape[1]):
        V[j, k] = W[j, k] / desviacion[j]
        V[-1, k] -= V[j, k] * media[j]
    return V.tolist()


@wrong("pesos_originales", "El sesgo, sin corregir")
def units_with_the_same_bias(W, media, desviacion):
    return W / np.append(desviacion, 1)[:, None]


@wrong("pesos_originales", "Sumar la media en lugar de restarla")
def units_adding_the_mean(W, media, desviacion):
    V = (W[:-1].T / desviacion).T
    return np.vstack([V, W[-1] + media @ V])


@wrong("pesos_originales", "Corregir el sesgo con los pesos antiguos")
def units_with_old_weights(W, media, desviacion):
    return np.vstack([W[:-1] / desviacion[:, None], W[-1] - media @ W[:-1]])


@wrong("pesos_originales", "Multiplicar por la desviación")
def units_as_if_data(W, media, desviacion):
    V = W[:-1] * desviacion[:, None]
    return np.vstack([V, W[-1] - media @ V])


@wrong("pesos_originales", "Dividir columnas en lugar de filas")
def units_along_columns(W, media, desviacion):
    V = W[:-1] / desviacion
    return np.vstack([V, W[-1] - media @ V])


@wrong("pesos_originales", "Decimales en un array de enteros")
def units_into_integers(W, media, desviacion):
    V = W.copy()
    V[:-1] = W[:-1] / desviacion[:, None]
    V[-1] = W[-1] - media @ V[:-1]
    return V


@wrong("error_cuadratico_medio", "Contar las entradas de X")
def error_over_the_size_of_x(X, Z, W):
    return np.sum((Z - X @ W) ** 2) / X.size


@wrong("error_cuadratico_medio", "La norma espectral")
def error_by_spectral_norm(X, Z, W):
    return np.linalg.norm(X @ W - Z, ord=2) ** 2 / Z.size


@wrong("paso_gradiente", "Un paso por cada observación")
def step_row_after_row(X, Z, W, eta):
    for x, z in zip(X, Z, strict=True):
        W = W + eta * np.outer(x, z - x @ W)
    return W


@wrong("gradiente_ecm", "El factor, invertido")
def gradient_with_the_factor_upside_down(X, Z, W):
    return -Z.size / 2 * delta_rule(X, Z, W)


@wrong("descenso_gradiente", "Volver siempre a W0")
def descent_always_from_w0(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W0 + eta * delta_rule(X, Z, W0)
        errors.append(mse(X, Z, W))
    return W, errors


@wrong("descenso_gradiente", "Ceros al final de errores")
def descent_with_spare_room(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, np.zeros(max_iter + 1)
    for step in range(max_iter + 1):
        errors[step] = mse(X, Z, W)
        if errors[step] <= tol or step == max_iter:
            return W, errors
        W = W + eta * delta_rule(X, Z, W)


@wrong("epoca_minilotes", "Todos los datos en cada paso")
def epoch_without_slicing(X, Z, W, eta, tam):
    for _ in range(0, len(X), tam):
        W = W + eta * delta_rule(X, Z, W)
    return W


@wrong("pesos_originales", "La misma corrección para todas las salidas")
def units_summing_everything(W, media, desviacion):
    V = W[:-1] / desviacion[:, None]
    return np.vstack([V, W[-1] - np.sum(V * media[:, None])])
