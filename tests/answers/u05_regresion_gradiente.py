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
def bias_as_a_block_in_front(X):
    return np.hstack([np.ones(X.shape), X])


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


@wrong("agregar_sesgo", "La matriz, aplanada")
def ones_flattened(X):
    return np.append(X, np.ones(len(X)))


@wrong("agregar_sesgo", "Unos solo si faltan")
def ones_only_if_missing(X):
    return X if np.all(X[:, -1] == 1) else np.c_[X, np.ones(len(X))]


@wrong("agregar_sesgo", "Los unos, como vector")
def ones_as_a_vector(X):
    return np.hstack([X, np.ones(len(X))])


@wrong("agregar_sesgo", "La forma, sin sus paréntesis")
def ones_with_a_bare_shape(X):
    return np.hstack([X, np.ones(len(X), 1)])


@wrong("agregar_sesgo", "Demasiados unos")
def ones_like_the_table(X):
    return np.hstack([X, np.ones_like(X)])


@wrong("agregar_sesgo", "Unir hacia abajo")
def ones_joined_downwards(X):
    return np.concatenate([X, np.ones((len(X), 1))])


@wrong("agregar_sesgo", "No hay un uno por fila")
def ones_counted_by_columns(X):
    return np.c_[X, np.ones(X.shape[1])]


@wrong("agregar_sesgo", "Los unos, en penúltimo lugar")
def ones_inserted_before_the_last(X):
    return np.insert(X, -1, 1, axis=1)


@wrong("agregar_sesgo", "Las piezas, sin agrupar")
def ones_joined_without_a_list(X):
    return np.hstack(X, np.ones((len(X), 1)))


@right("error_cuadratico_medio")
def error_by_norm(X, Z, W):
    return np.linalg.norm(X.dot(W) - Z, "fro") ** 2 / (Z.shape[0] * Z.shape[1])


@right("error_cuadratico_medio")
def error_by_loops(X, Z, W):
    squares = [(z[k] - x @ W[:, k]) ** 2 for x, z in zip(X, Z, strict=True) for k in range(len(z))]
    return sum(squares) / len(squares)


@wrong("error_cuadratico_medio", "La suma en lugar de la media")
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


@wrong("error_cuadratico_medio", "Promediar sin elevar antes al cuadrado")
def error_squared_last(X, Z, W):
    return (X @ W - Z).mean() ** 2


@wrong("error_cuadratico_medio", "Promediar sin elevar antes al cuadrado")
def error_absolute(X, Z, W):
    return np.abs(X @ W - Z).mean()


@wrong("error_cuadratico_medio", "Un error por fila o por columna")
def error_by_builtin_sum(X, Z, W):
    return sum((Z - X @ W) ** 2) / len(Z)


@wrong("error_cuadratico_medio", "print en lugar de return")
def error_printed(X, Z, W):
    print(mse(X, Z, W))


@wrong("error_cuadratico_medio", "Resultado redondeado")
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


@wrong("paso_a_mano", "Un desliz en una cuenta")
def by_hand_with_a_slip():
    return [[2, -1], [2, -2], [1, 2]], [[5, -3], [5, -1]], [[1.5, -0.3], [0.5, 0.9]]


@wrong("paso_a_mano", "El gradiente en lugar de ΔW")
def by_hand_with_the_gradient():
    X = np.array([[1, 1], [2, 1], [-1, 1]])
    Z = np.array([[3, 0], [4, -1], [0, 3]])
    W = np.eye(2)
    R = Z - X @ W
    D = -X.T @ R
    return R, D, W + 0.1 * D


@wrong("paso_a_mano", "Un factor de más")
def by_hand_averaged():
    X = np.array([[1, 1], [2, 1], [-1, 1]])
    Z = np.array([[3, 0], [4, -1], [0, 3]])
    W = np.eye(2)
    R = Z - X @ W
    D = X.T @ R / 3
    return R, D, W + 0.1 * D


@wrong("paso_a_mano", "Las salidas en lugar de los residuos")
def by_hand_from_the_outputs():
    X = np.array([[1, 1], [2, 1], [-1, 1]])
    Z = np.array([[3, 0], [4, -1], [0, 3]])
    W = np.eye(2)
    R = Z - X @ W
    D = X.T @ Z
    return R, D, W + 0.1 * D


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


@wrong("paso_gradiente", "Un producto mal montado")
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


@wrong("descenso_gradiente", "Un paso cuesta arriba")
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


@wrong("epoca_minilotes", "Un paso cuesta arriba")
def epoch_uphill(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        W = W - eta * delta_rule(X[i : i + tam], Z[i : i + tam], W)
    return W


@wrong("epoca_minilotes", "Lotes que se solapan")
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


@wrong("error_cuadratico_medio", "* en lugar de @")
def error_with_star(X, Z, W):
    return np.mean((Z - X * W) ** 2)


@wrong("error_cuadratico_medio", "Un producto mal montado")
def error_with_weights_first(X, Z, W):
    return np.mean((Z - W @ X) ** 2)


@wrong("error_cuadratico_medio", "El cuadrado, mal colocado")
def error_squaring_the_prediction(X, Z, W):
    return np.mean(Z - (X @ W) ** 2)


@wrong("error_cuadratico_medio", "Un divisor sin paréntesis")
def error_with_unbracketed_divisor(X, Z, W):
    return np.sum((Z - X @ W) ** 2) / Z.shape[0] * Z.shape[1]


@wrong("error_cuadratico_medio", "RᵀR es una matriz")
def error_as_a_gram_matrix(X, Z, W):
    R = Z - X @ W
    return R.T @ R / Z.size


@wrong("error_cuadratico_medio", "Una columna de unos de más")
def error_adding_ones(X, Z, W):
    return np.mean((Z - np.c_[X, np.ones(len(X))] @ W) ** 2)


@wrong("paso_gradiente", "Un paso por cada observación")
def step_row_after_row(X, Z, W, eta):
    for x, z in zip(X, Z, strict=True):
        W = W + eta * np.outer(x, z - x @ W)
    return W


@wrong("paso_gradiente", "* en lugar de @")
def step_with_star(X, Z, W, eta):
    return W + eta * X.T * (Z - X @ W)


@wrong("paso_gradiente", "Xᵀ no multiplica al residuo")
def step_without_brackets(X, Z, W, eta):
    return W + eta * X.T @ Z - X @ W


@wrong("paso_gradiente", "La corrección, traspuesta")
def step_with_transposed_correction(X, Z, W, eta):
    return W + eta * (Z - X @ W).T @ X


@wrong("paso_gradiente", "Las salidas en lugar de los residuos")
def step_from_the_outputs(X, Z, W, eta):
    return W + eta * X.T @ Z


@wrong("paso_gradiente", "Los pesos de partida")
def step_returning_the_start(X, Z, W, eta):
    W + eta * X.T @ (Z - X @ W)
    return W


@wrong("gradiente_ecm", "El factor, invertido")
def gradient_with_the_factor_upside_down(X, Z, W):
    return -Z.size / 2 * delta_rule(X, Z, W)


@wrong("gradiente_ecm", "Falta dividir por h")
def gradient_multiplied_by_h(X, Z, W):
    h = 1e-5
    G = np.zeros(W.shape)
    for j in range(W.shape[0]):
        for k in range(W.shape[1]):
            E = np.zeros(W.shape)
            E[j, k] = h
            G[j, k] = (np.mean((Z - X @ (W + E)) ** 2) - np.mean((Z - X @ (W - E)) ** 2)) / 2 * h
    return G


@wrong("gradiente_ecm", "Contar las entradas de otra matriz")
def gradient_over_input_size(X, Z, W):
    return -2 / X.size * X.T @ (Z - X @ W)


@wrong("gradiente_ecm", "Un divisor sin paréntesis")
def gradient_with_unbracketed_divisor(X, Z, W):
    return -2 / Z.shape[0] * Z.shape[1] * X.T @ (Z - X @ W)


@wrong("gradiente_ecm", "Un producto mal montado")
def gradient_without_transpose(X, Z, W):
    return -2 / Z.size * X @ (Z - X @ W)


@wrong("gradiente_ecm", "Un solo número")
def gradient_averaged_to_a_number(X, Z, W):
    return np.mean(-2 * X.T @ (Z - X @ W))


@wrong("gradiente_ecm", "* en lugar de @")
def gradient_with_star(X, Z, W):
    return -2 / Z.size * X.T * (Z - X @ W)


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


@wrong("descenso_gradiente", "Volver siempre a W0")
def descent_adding_to_w0(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] <= tol:
            break
        W = W0 + eta * X.T @ (Z - X @ W)
        e.append(np.mean((Z - X @ W) ** 2))
    return W, e


@wrong("descenso_gradiente", "Devolver los pesos iniciales")
def descent_returning_w0(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] <= tol:
            break
        W = W + eta * X.T @ (Z - X @ W)
        e.append(np.mean((Z - X @ W) ** 2))
    return W0, e


@wrong("descenso_gradiente", "Medir siempre el error de W0")
def descent_measuring_w0(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] <= tol:
            break
        W = W + eta * X.T @ (Z - X @ W)
        e.append(np.mean((Z - X @ W0) ** 2))
    return W, e


@wrong("descenso_gradiente", "Solo el último error")
def descent_with_last_error_only(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] <= tol:
            break
        W = W + eta * X.T @ (Z - X @ W)
        e.append(np.mean((Z - X @ W) ** 2))
    return W, e[-1]


@wrong("descenso_gradiente", "La condición de parada, al revés")
def descent_with_inverted_test(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] > tol:
            break
        W = W + eta * X.T @ (Z - X @ W)
        e.append(np.mean((Z - X @ W) ** 2))
    return W, e


@wrong("descenso_gradiente", "Falta la tasa")
def descent_without_rate(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] <= tol:
            break
        W = W + X.T @ (Z - X @ W)
        e.append(np.mean((Z - X @ W) ** 2))
    return W, e


@wrong("descenso_gradiente", "return dentro del bucle")
def descent_returning_in_the_loop(X, Z, W0, eta, tol, max_iter):
    W, errors = W0, [mse(X, Z, W0)]
    while errors[-1] > tol and len(errors) <= max_iter:
        W = W + eta * delta_rule(X, Z, W)
        errors.append(mse(X, Z, W))
        return W, errors


@wrong("descenso_gradiente", "Un producto mal montado")
def descent_without_transpose(X, Z, W0, eta, tol, max_iter):
    W = W0
    e = [np.mean((Z - X @ W) ** 2)]
    for _ in range(max_iter):
        if e[-1] <= tol:
            break
        W = W + eta * X @ (Z - X @ W)
        e.append(np.mean((Z - X @ W) ** 2))
    return W, e


@wrong("epoca_minilotes", "Todos los datos en cada paso")
def epoch_without_slicing(X, Z, W, eta, tam):
    for _ in range(0, len(X), tam):
        W = W + eta * delta_rule(X, Z, W)
    return W


@wrong("epoca_minilotes", "Una fila de más o de menos")
def epoch_with_short_slices(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        A = X[i : i + tam - 1]
        C = Z[i : i + tam - 1]
        W = W + eta * A.T @ (C - A @ W)
    return W


@wrong("epoca_minilotes", "Un lote mal cortado")
def epoch_with_whole_outputs(X, Z, W, eta, tam):
    for i in range(0, len(X), tam):
        A = X[i : i + tam]
        C = Z
        W = W + eta * A.T @ (C - A @ W)
    return W


@wrong("epoca_minilotes", "Repartir con array_split")
def epoch_by_array_split(X, Z, W, eta, tam):
    for A, C in zip(np.array_split(X, tam), np.array_split(Z, tam), strict=True):
        W = W + eta * A.T @ (C - A @ W)
    return W


@wrong("pesos_originales", "La misma corrección para todas las salidas")
def units_summing_everything(W, media, desviacion):
    V = W[:-1] / desviacion[:, None]
    return np.vstack([V, W[-1] - np.sum(V * media[:, None])])


@wrong("pesos_originales", "Faltan los sesgos")
def units_without_biases(W, media, desviacion):
    w = W[:-1] / desviacion[:, None]
    return w


@wrong("pesos_originales", "Pesos y sesgos, por separado")
def units_as_a_pair(W, media, desviacion):
    w = W[:-1] / desviacion[:, None]
    b = W[-1] - media @ w
    return w, b


@wrong("pesos_originales", "El sesgo, en la primera fila")
def units_with_bias_first(W, media, desviacion):
    w = W[:-1] / desviacion[:, None]
    b = W[-1] - media @ w
    return np.vstack([b, w])


@wrong("pesos_originales", "Falta sumar sobre las entradas")
def units_without_summing(W, media, desviacion):
    w = W[:-1] / desviacion[:, None]
    b = W[-1] - media * w
    return np.vstack([w, b])


@wrong("pesos_originales", "Falta dividir por la desviación")
def units_without_dividing(W, media, desviacion):
    w = W[:-1]
    b = W[-1] - media @ w
    return np.vstack([w, b])


@wrong("pesos_originales", "Dividir también los sesgos")
def units_dividing_every_row(W, media, desviacion):
    w = W / desviacion[:, None]
    b = W[-1] - media @ w
    return np.vstack([w, b])


@wrong("gradiente_ecm", None)
def gradient_in_an_accumulator_shaped_like_x(X, Z, W):
    total = np.zeros(X.shape)
    for x, z in zip(X, Z, strict=True):
        total = total - 2 * np.outer(x, z - x @ W)
    return total / Z.size


@wrong("epoca_minilotes", "Decimales en un array de enteros")
def epoch_converting_only_with_integer_inputs(X, Z, W, eta, tam):
    W = W.astype(float) if X.dtype.kind == "i" else W.copy()
    for i in range(0, len(X), tam):
        W += eta * X[i : i + tam].T @ (Z[i : i + tam] - X[i : i + tam] @ W)
    return W
