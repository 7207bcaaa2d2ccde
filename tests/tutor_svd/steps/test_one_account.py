"""A message says nothing that its evidence does not bear, and all of it is about one mistake."""

import re

import pytest

from tests.helpers.cells import said_of

# Unit, cell, what the message must hold, and what it must not.
ANSWERS = {
    "a formula that fits one degenerate case names nothing": (
        "08",
        """def estandarizar_tablas(X_ent, X_nuevo):
    m, d = X_ent.mean(axis=0), X_ent.std(axis=0)
    f = np.divide(1, d, out=np.zeros(len(d)), where=d > 1e-9)
    return (X_ent - m) * f, (X_nuevo - m) * f * (len(X_nuevo) > 1)""",
        "una sola fila nueva",
        "sus propias estadísticas",
    ),
    "nor does the only case that does not raise": (
        "03",
        """def quitar_ruido(Y, tau):
    U, s, Vt = np.linalg.svd(Y)
    k = int(sum(s > tau * sum(np.sqrt(Y.shape))))
    return sum(s[i] * U[:, i] @ Vt[:1, :1] for i in range(k)), k""",
        "línea 4",
        "Sumar los σ",
    ),
    "a name from where it fails is only a guess": (
        "03",
        """def elegir_rango(s, umbral):
    if umbral > 0.999999:
        return s.size
    return 1 + int(np.argmax(np.cumsum(s * s) / (s @ s) >= umbral))""",
        "Posible causa: Falta el margen",
        "Mira la línea 2",
    ),
    "sizes that clash in solve are not a product's": (
        "06",
        """def minimos_cuadrados(X, y):
    U, s, Vt = np.linalg.svd(X[:, ::-1])
    return Vt.T @ np.linalg.solve(np.diag(s), U.T @ y[:, None])""",
        "línea",
        "U en lugar de Uᵀ",
    ),
    "eig is not blamed for vectors that are not returned": (
        "04",
        """def ajustar_pca(X, k):
    D = X - X.mean(axis=0)
    w, P = np.linalg.eig(D @ D.T)
    orden = np.argsort(-w.real)[:k]
    return X.mean(axis=0), 3 * P.real[:, orden].T @ D, w.real[orden]""",
        "todavía falla",
        "no perpendiculares",
    ),
    "the spectral error needs no squares": (
        "03",
        """def error_truncamiento(s, k):
    resto = s[k:]
    return 2 * resto.sum(), np.linalg.norm(resto)""",
        "no es el error espectral",
        "σ en lugar de σ²",
    ),
    "a line that only makes up for the slip is not given alone": (
        "00",
        """def separar_vector(x, a):
    norma = np.sum(a * a)
    u = a / norma
    sombra = u * (x @ u)
    return sombra, x - sombra""",
        "Mira la línea 2, la 3 y la 4",
        "en esa línea",
    ),
    "a slice with a size of its own does not blame the array": (
        "01",
        """def reconstruir(U, s, Vt):
    S = np.zeros((U.shape[1], len(Vt)))
    S[:9, :1] = np.diag(s)
    return U @ S @ Vt""",
        "Se detiene en la línea 3",
        "O este tamaño",
    ),
    "the line of a second mistake does not go under the name of the first": (
        "02",
        """def svd_analitica(A):
    p = min(A.shape)
    w, V = np.linalg.eigh(A.T @ A)
    _, U = np.linalg.eigh(A @ A.T)
    return U[:, ::-1][:, :p], w[::-1][:p], V[:, ::-1][:, :p].T""",
        "σ² en lugar de σ",
        "dos problemas",
    ),
    "a wrong factor does not explain a wrong shape": (
        "05",
        """def gradiente_ecm(X, Z, W):
    G = 7 * X.T @ (X @ W - Z)
    return G.ravel()""",
        "línea 3",
        "otro factor",
    ),
    "the case shown has the mistake named": (
        "05",
        """def gradiente_ecm(X, Z, W):
    return X.T @ (X @ W - Z) / len(Z)""",
        "Dividir solo por las filas",
        "una entrada y una salida",
    ),
    "the large Gram matrix is not praised": (
        "02",
        """def polinomio_de_gram(A):
    G = A @ A.T
    return -G[0, 0] - G[1, 1], G[0, 0] * G[1, 1] - G[0, 1] ** 2""",
        "La matriz de Gram grande",
        "Lo que va bien",
    ),
    "nor a full SVD whose factors then clash": (
        "06",
        """def pseudoinversa(A, rtol=1e-12):
    U, s, Vt = np.linalg.svd(A)
    return Vt @ np.diag(1 / s) @ U""",
        "Se detiene",
        "matriz adecuada",
    ),
    "an edit that mends only some cases blames no line": (
        "03",
        """def elegir_rango(s, umbral):
    cuadrados = s ** 2
    for j in range(len(s)):
        if np.sum(cuadrados[:j]) / np.sum(cuadrados) >= umbral:
            return j + 1""",
        "todavía falla",
        "Mira la línea 2",
    ),
    "a conversion is not where a transpose is missing": (
        "00",
        """def cosenos_entre_filas(X):
    X = np.asarray(X, dtype=float)
    largos = np.sqrt((X ** 2).sum(axis=0))
    largos[largos == 0] = 1
    return X.T @ X / np.outer(largos, largos)""",
        "Columnas en lugar de filas",
        "Mira la línea 2",
    ),
    "values that are not trimmed are not the decomposition's fault": (
        "02",
        """def valores_singulares(A):
    w = np.linalg.eigvalsh(A.T @ (A * 1.0))
    s = np.sqrt(np.maximum(w[::-1], 0))
    return s""",
        "Mira la línea 4",
        "Mira la línea 2",
    ),
    "a size is followed to where it was counted": (
        "08",
        """def contar_confusiones(y, salidas):
    q = len(set(y))
    C = np.zeros((q, q))
    np.add.at(C, (y, salidas.argmax(axis=1) % q), 1)
    return C""",
        "q = len(set(y))",
        "argumento sin usar",
    ),
    "a row that only fixes signs is not a vector taken amiss": (
        "02",
        """def autovectores_ordenados(S):
    w, V = np.linalg.eigh(S)
    V = V * np.where(V[0, :] < 0, -1, 1)
    return abs(w)[::-1], V[:, ::-1]""",
        "línea 4",
        "Filas en lugar",
    ),
    "a filling that settles elsewhere needs no more rounds": (
        "07",
        """def completar_matriz(A, k):
    visto, medias = np.isfinite(A), np.nanmean(A, axis=0)
    M = R = np.nan_to_num(A - medias)
    for _ in range(60):
        U, s, Vt = np.linalg.svd(M, full_matrices=False)
        M = np.where(visto, R, U[:, :k] * s[:k] @ Vt[:k])
    return M + medias""",
        "Mira la línea 3",
        "Pocas vueltas",
    ),
    "lines that are known to be right leave the others": (
        "03",
        """def quitar_ruido(Y, tau):
    Y = np.asarray(Y, dtype=float)
    corte = tau * (len(Y) ** 0.5 + len(Y.T) ** 0.5)
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    s = np.maximum(s - corte, 0)
    return U * s @ Vt, np.count_nonzero(s)""",
        "Mira la línea 5 y la 6 ",
        "Repasa",
    ),
    "what np.empty holds is not where a NaN is born": (
        "00",
        """def cosenos_entre_filas(X):
    np.full((len(X), len(X)), np.nan)
    C = np.empty((len(X), len(X)))
    for i, j in np.ndindex(C.shape):
        C[i, j] = X[i] * 1.0 @ X[j] / (np.linalg.norm(X[i]) * np.linalg.norm(X[j]))
    return C""",
        "Mira la línea 5",
        "Mira la línea 3",
    ),
    "a total that is a little off is still divided by": (
        "03",
        """def energia_acumulada(s):
    total = float(np.sum(s ** 2)) + 1e-12
    return np.cumsum(s ** 2) / total""",
        "Mira la línea 2",
        "Sin dividir",
    ),
    "an argument's line is not the def": (
        "03",
        """def quitar_ruido(Y, tau):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    s[s < tau] = 0
    return U * s @ Vt, np.count_nonzero(s)""",
        "Mira la línea 3",
        "línea 1",
    ),
    "what comes after an error is not missing": (
        "07",
        """def iterar_potencia(A, v0, pasos):
    v = v0
    for _ in range(pasos):
        w = np.matmul(A, v)
        w = np.matmul(A.transpose(), w)
        v = w / np.linalg.norm(w)
    return np.linalg.norm(A @ v), A @ v / np.linalg.norm(A @ v), v""",
        "línea 4",
        "Falta la vuelta",
    ),
    "an argument that is never read has no line": (
        "08",
        """def indicadoras(y, q):
    return np.eye(y.max() + 1)[y].T""",
        "recibe «q» y no lo usa",
        "Mira la",
    ),
    "weights that go astray lead to where their correction is made": (
        "05",
        """def paso_gradiente(X, Z, W, eta):
    g = []
    for j in range(len(W)):
        g.append(np.sum([(X[i] @ W - Z[i]) * X[i][j] for i in range(len(X))]))
    nuevos = W.astype(float)
    for j in range(len(W)):
        nuevos[j] = W[j] - eta * g[j]
    return nuevos""",
        "Mira la línea 4 ",
        "Repasa",
    ),
    "a norm kept in integers is not a norm taken amiss": (
        "00",
        """def qr_gram_schmidt(A):
    Q, R = A * 1.0, np.zeros((A.shape[1],) * 2, dtype=int)
    for j in range(len(R)):
        Q[:, j] -= Q[:, :j] @ (Q[:, :j].T @ Q[:, j])
        R[j, j] = np.linalg.norm(Q[:, j])
        Q[:, j] /= R[j, j]
    return Q, Q.T @ A""",
        "«R» es de enteros",
        "mal normalizadas",
    ),
    "a floor under the threshold does not pass": (
        "01",
        """def rango_numerico(A, rtol):
    s = np.linalg.svd(A)[1]
    return sum(s > max(rtol * s[0], np.finfo(float).eps))""",
        "muy pequeñas",
        "✔",
    ),
    "a name that cites len needs a len": (
        "03",
        """def quitar_ruido(Y, tau):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    k = 0
    for sigma in s:
        k += 1
    return U * (s * (s > tau * np.sqrt(np.shape(Y)).sum())) @ Vt, k""",
        "todavía falla",
        "Contar con len",
    ),
    "weights that are overwritten are not the rate's fault": (
        "08",
        """def entrenar_lector(X, Z):
    eta = 1 / np.linalg.norm(X, 2) ** 2
    W = np.zeros((X.shape[1], Z.shape[1]))
    for _ in range(3000):
        W = eta * X.T @ (Z - X @ W)
    return W""",
        "Mira la línea 5 ",
        "tasa",
    ),
    "a value from another line shows which one is wrong": (
        "06",
        """def regresion_componentes(X, y, k):
    Vt = np.linalg.svd(X - X.mean(0))[2][:k]
    T = X @ Vt.T
    w = Vt.T @ np.linalg.solve(T.T @ T, T.T @ (y - y.mean()))
    return w, y.mean() - X.mean(0) @ w""",
        "T = X @ Vt.T",
        "Repasa",
    ),
    "a count outside its if": (
        "03",
        """def quitar_ruido(Y, tau):
    U, s, Vt = np.linalg.svd(Y, full_matrices=False)
    limpia, k = np.zeros(Y.shape), 0
    for i in range(len(s)):
        if s[i] > tau * np.sqrt(Y.shape).sum():
            limpia += s[i] * np.outer(U[:, i], Vt[i])
        k += 1
    return limpia, k""",
        "Mira la línea 7 ",
        "Contar con len",
    ),
    "a star in the last product is not the coefficients' fault": (
        "03",
        """def vector_testigo(A, B, k):
    W = np.linalg.svd(A)[2][: k + 1].T
    c = np.linalg.svd(B @ W)[2][-1]
    return W * c""",
        "* en lugar de @",
        "coeficientes",
    ),
    "a return indented into a branch": (
        "03",
        """def error_truncamiento(s, k):
    if k == len(s):
        espectral = 0.0
    else:
        espectral = s[k]
        return espectral, np.linalg.norm(s[k:])""",
        "La sangría.",
        "Ninguna capa",
    ),
    "a return that is never reached": (
        "03",
        """def comprimir_imagen(imagen, presupuesto):
    U, s, Vt = np.linalg.svd(imagen, full_matrices=False)
    k = presupuesto // sum(imagen.shape)
    if k > len(s):
        k = len(s)
        return U[:, :k] * s[:k], Vt[:k]""",
        "Mira la línea 6 ",
        "Posible causa",
    ),
    "a missing comma is not about eig": (
        "03",
        """def aproximar_rango(A, k):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U[: :k] @ np.diag(s[:k]) @ Vt[:k]""",
        "Falta la coma",
        "eig",
    ),
    "what is never summed is not the prediction's fault": (
        "05",
        """def error_cuadratico_medio(X, Z, W):
    coste = 0
    for i in range(len(X)):
        coste += (X[i] @ W - Z[i]) ** 2
    return coste / Z.size""",
        "no se llegan a sumar",
        "«X[i] @ W»",
    ),
    "thin factors get no advice on trimming": (
        "01",
        """def reconstruir(U, s, Vt):
    S = np.zeros((U.shape[0], Vt.shape[1]))
    S[: len(s), : len(s)] = np.diag(s)
    return U @ S @ Vt""",
        "Con los factores reducidos",
        "recortar",
    ),
    "the wrong one of two sizes is not only the unpacking's fault": (
        "04",
        """def centrar(X):
    filas, columnas = X.shape
    media = np.sum(X, 0) / columnas
    return X - media, media""",
        "Mira la línea 2 y la 3 ",
        "en esa línea",
    ),
    "right components are not blamed because others would make up for the slip": (
        "04",
        """def distancia_al_pca(X, X_nuevo, k):
    ejes = np.linalg.svd(X - X.mean(0))[2][:k]
    return np.linalg.norm((X_nuevo - X.mean(0)) @ ejes.T, axis=1)""",
        "Distancia a la media",
        "Mira la línea 2",
    ),
    "a wrong size is followed to the positions that pick it": (
        "08",
        """def partir_datos(X, y, n_validacion, n_prueba):
    orden = np.random.permutation(len(y))
    v, e = orden[:n_validacion], orden[n_validacion + n_prueba :]
    p = orden[n_validacion:n_prueba]
    return X[e], y[e], X[v], y[v], X[p], y[p]""",
        "Mira la línea 4 ",
        "línea 2",
    ),
    "a comparison written for an assignment": (
        "02",
        """def emparejar_signos(A, U, s, Vt):
    U = U.copy()
    for i in range(len(s)):
        if U[:, i] @ A @ Vt[i] < 0:
            U[:, i] == -U[:, i]
    return U""",
        "Mira la línea 5 ",
        "línea 4",
    ),
    "an overflow neither hangs the SVD nor is put down to the gaps": (
        "07",
        """def completar_matriz(A, k):
    M = np.where(np.isnan(A), np.nanmean(A, axis=0), A)
    for _ in range(100):
        U, s, Vt = np.linalg.svd(M, full_matrices=False)
        M = np.where(np.isnan(A), U[:, :k] @ np.diag(s[:k] ** 2) @ Vt[:k], A)
    return M""",
        "NaN o infinitos",
        "Quedan NaN",
    ),
    "the wrong factor is not the decomposition's fault": (
        "01",
        """def base_nucleo(A):
    U, s, Vt = np.linalg.svd(A)
    return U[:, np.sum(s > 1e-10 * s[0]) :]""",
        "El núcleo izquierdo",
        "Mira la línea 2 de",
    ),
    "a mask does not take vectors amiss": (
        "07",
        """def completar_matriz(A, k):
    huecos = np.isnan(A)
    M = np.where(huecos, np.nanmean(A, axis=0), A)
    for _ in range(100):
        U, s, Vt = np.linalg.svd(M, full_matrices=False)
        capas = U[:, :k] @ np.diag(s[:k] ** 2) @ Vt[:k]
        M[huecos] = capas[huecos]
    return M""",
        "Mira la línea 6 ",
        "en columnas",
    ),
    "values returned for positions, beside another mistake": (
        "09",
        """def valores_atipicos(x, c):
    desvio = x - np.nanmedian(x)
    return x[desvio > c * np.nanmedian(abs(desvio))]""",
        "Devuelves valores de x",
        "Solo por arriba",
    ),
}


@pytest.mark.parametrize("kind", ANSWERS)
def test_the_message_is_one_true_account(kind):
    unit, cell, true, false = ANSWERS[kind]
    said = said_of(unit, re.match(r"def (\w+)", cell)[1], cell)
    assert true in said and false not in said, said
