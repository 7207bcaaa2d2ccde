# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [lección de esta unidad](08-proyecto-leccion.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 08 · Proyecto: construye tu lector
#
# Son ocho ejercicios y una pregunta escrita: 10 puntos y unas dos horas. Los siete primeros son piezas de un lector de cifras, y el octavo es el lector entero. Van de ★ (una o dos líneas) a ★★★ (hay que pensarlo), y ninguno necesita la respuesta de otro.
#
# <!-- cuaderno -->
#
# En cada uno, sustituye `raise NotImplementedError()` por tu código, ejecuta esa celda y después la comprobación que la sigue. Si algo falla, el tutor te dice qué. Para pedir una pista, que no resta puntos, ejecuta en una celda nueva `tutor.pista("indicadoras", 1)` con el nombre del ejercicio.
#
# <!-- /cuaderno -->
#
# Tus funciones reciben arrays de NumPy, que pueden ser de enteros, y no deben modificarlos. Entregan el resultado con `return`, sin redondearlo. Las tablas tienen una imagen en cada fila, y las etiquetas son vectores de enteros. En este cuaderno **no se usa scikit-learn**; `np.linalg.svd` sí está permitida. Al calificar se prueban los mismos tipos de casos con otros números.

# %% id="preparacion" tags=["preparacion"]
import numpy as np

from tutor_svd import Tutor, datos
from tutor_svd.graficos import proyecto as graficos

tutor = Tutor("08")
# Las figuras usan estos nombres, así que los otros quedan libres para tus variables.
_datos, _graficos = datos, graficos

# %% [markdown] id="indicadoras-enunciado"
# ## 1. Diez preguntas por imagen ★
#
# *0.5 puntos · sección 8.2*
#
# Escribe `indicadoras(y, q)`, que recibe $n$ etiquetas entre $0$ y $q - 1$ y devuelve la matriz $Z$, de tamaño $n \times q$. Su fila $i$ tiene un 1 en la columna `y[i]` y ceros en las demás. Puede que alguna clase no aparezca en `y`.


# %% id="indicadoras" nbgrader={"grade": false, "grade_id": "indicadoras", "locked": false, "schema_version": 3, "solution": true}
def indicadoras(y, q):
    ### BEGIN SOLUTION
    return np.eye(q)[y]
    ### END SOLUTION


# %% id="indicadoras-prueba" nbgrader={"grade": true, "grade_id": "indicadoras-prueba", "locked": true, "points": 0.5, "schema_version": 3, "solution": false}
tutor.comprobar("indicadoras", indicadoras)
### BEGIN HIDDEN TESTS
tutor.comprobar("indicadoras", indicadoras, semilla=281148)
### END HIDDEN TESTS

# %% id="indicadoras-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que ZᵀX suma las imágenes de cada clase: de ahí sale la cifra media.
if tutor.resuelto("indicadoras", indicadoras):
    imagenes, cifras = _datos.digitos()
    tu_Z = np.real(indicadoras(cifras, 10)).astype(float)
    _graficos.cifras(tu_Z.T @ imagenes / tu_Z.sum(axis=0)[:, None], range(10))

# %% [markdown] id="partir_datos-enunciado"
# ## 2. Tres montones ★★
#
# *1 punto · sección 8.1*
#
# Escribe `partir_datos(X, y, n_validacion, n_prueba)`, que reparte las filas y devuelve seis arrays, en este orden: `(X_ent, y_ent, X_val, y_val, X_prueba, y_prueba)`.
#
# - La validación recibe `n_validacion` filas; la prueba, `n_prueba`, y el entrenamiento, las demás. Los tres tamaños son siempre positivos.
# - Cada fila va, con su etiqueta, a un solo montón.
# - Los datos pueden llegar ordenados por cifra, así que barájalos. Vale cualquier semilla.


# %% id="partir_datos" nbgrader={"grade": false, "grade_id": "partir_datos", "locked": false, "schema_version": 3, "solution": true}
def partir_datos(X, y, n_validacion, n_prueba):
    ### BEGIN SOLUTION
    orden = np.random.default_rng(8).permutation(len(X))
    val, prueba, ent = np.split(orden, [n_validacion, n_validacion + n_prueba])
    return X[ent], y[ent], X[val], y[val], X[prueba], y[prueba]
    ### END SOLUTION


# %% id="partir_datos-prueba" nbgrader={"grade": true, "grade_id": "partir_datos-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("partir_datos", partir_datos)
### BEGIN HIDDEN TESTS
tutor.comprobar("partir_datos", partir_datos, semilla=140649)
### END HIDDEN TESTS

# %% id="partir_datos-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que tus montones tienen de todo, aunque les demos las cifras ordenadas.
if tutor.resuelto("partir_datos", partir_datos):
    imagenes, cifras = _datos.digitos()
    tus_montones = partir_datos(imagenes[cifras.argsort()], np.sort(cifras), 360, 360)
    rotulos = ["Entrenamiento", "Validación", "Prueba"]
    _graficos.reparto(dict(zip(rotulos, tus_montones[1::2], strict=True)))

# %% [markdown] id="estandarizar_tablas-enunciado"
# ## 3. Estandarizar sin fugas ★★
#
# *1 punto · secciones 8.3 y 8.7*
#
# Escribe `estandarizar_tablas(X_ent, X_nuevo)`, que devuelve `(E_ent, E_nuevo)`: las dos tablas, con sus mismas formas, después de restar a cada columna su media **en el entrenamiento** y dividirla por su desviación típica **en el entrenamiento**. La desviación puede calcularse con $n$ o con $n - 1$, siempre que sea la misma para las dos tablas.
#
# Una columna que sea constante en `X_ent` debe quedar en ceros **en las dos tablas**, tenga lo que tenga en `X_nuevo`. Recuerda que, por el redondeo, su desviación calculada puede no ser exactamente cero. `X_nuevo` puede tener una sola fila.


# %% id="estandarizar_tablas" nbgrader={"grade": false, "grade_id": "estandarizar_tablas", "locked": false, "schema_version": 3, "solution": true}
def estandarizar_tablas(X_ent, X_nuevo):
    ### BEGIN SOLUTION
    media, desviacion = X_ent.mean(axis=0), X_ent.std(axis=0)
    divisor = np.where(X_ent.max(axis=0) > X_ent.min(axis=0), desviacion, np.inf)
    return (X_ent - media) / divisor, (X_nuevo - media) / divisor
    ### END SOLUTION


# %% id="estandarizar_tablas-prueba" nbgrader={"grade": true, "grade_id": "estandarizar_tablas-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("estandarizar_tablas", estandarizar_tablas)
### BEGIN HIDDEN TESTS
tutor.comprobar("estandarizar_tablas", estandarizar_tablas, semilla=805619)
### END HIDDEN TESTS

# %% id="estandarizar_tablas-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás por qué la lección no estandariza los píxeles: los bordes se disparan.
if tutor.resuelto("estandarizar_tablas", estandarizar_tablas):
    imagenes, cifras = _datos.digitos()
    _graficos.pixeles({
        "Solo centrando": abs(imagenes[1::2] - imagenes[::2].mean(axis=0)).max(axis=0),
        "Con tu función": np.abs(estandarizar_tablas(imagenes[::2], imagenes[1::2])[1]).max(axis=0),
    }, "Mayor valor absoluto de cada píxel en las imágenes nuevas")

# %% [markdown] id="reducir_tablas-enunciado"
# ## 4. Reducir sin fugas ★★
#
# *1 punto · secciones 8.3 y 8.7*
#
# Escribe `reducir_tablas(X_ent, X_nuevo, k)`, que ajusta un PCA con el entrenamiento, sin estandarizar, y devuelve `(T_ent, T_nuevo)`: las puntuaciones de las dos tablas en los `k` primeros componentes, de mayor a menor varianza. Cada resultado tiene las filas de su tabla y `k` columnas.
#
# Vale cualquier signo para cada componente, siempre que sea el mismo en las dos tablas. `X_nuevo` puede tener una sola fila, y `k` va de 1 al rango de `X_ent` centrada.


# %% id="reducir_tablas" nbgrader={"grade": false, "grade_id": "reducir_tablas", "locked": false, "schema_version": 3, "solution": true}
def reducir_tablas(X_ent, X_nuevo, k):
    ### BEGIN SOLUTION
    media = X_ent.mean(axis=0)
    Vk = np.linalg.svd(X_ent - media, full_matrices=False)[2][:k].T
    return (X_ent - media) @ Vk, (X_nuevo - media) @ Vk
    ### END SOLUTION


# %% id="reducir_tablas-prueba" nbgrader={"grade": true, "grade_id": "reducir_tablas-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("reducir_tablas", reducir_tablas)
### BEGIN HIDDEN TESTS
tutor.comprobar("reducir_tablas", reducir_tablas, semilla=706541)
### END HIDDEN TESTS

# %% id="reducir_tablas-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que con solo dos números las cifras nuevas ya se agrupan.
if tutor.resuelto("reducir_tablas", reducir_tablas):
    imagenes, cifras = _datos.digitos()
    _graficos.mapa(*reducir_tablas(imagenes[150:], imagenes[:150], 2), cifras[:150])

# %% [markdown] id="entrenar_lector-enunciado"
# ## 5. Un descenso que se ajusta solo ★★
#
# *1 punto · sección 8.4*
#
# Escribe `entrenar_lector(X, Z)`, que parte de pesos nulos, aplica la regla delta y devuelve la matriz $W$, de tamaño $d \times q$. Las columnas de `Z` son indicadoras, y `X` se usa tal como llega, **sin añadirle unos**.
#
# Esta vez **la tasa y el número de pasos los eliges tú**. Las entradas de `X` pueden ser grandes o diminutas, pero sus columnas son independientes y $\sigma_1/\sigma_{\min}$ no pasa de 10. El error cuadrático medio de tus pesos puede superar al mínimo en $10^{-4}$ como mucho. No des más de 10 000 pasos, y llega al mínimo bajando: no llames a `lstsq`, `pinv`, `solve` ni `inv`, ni factorices la matriz con `qr`, `cholesky`, `eig`, `eigh` o una SVD con vectores. Sí puedes pedir los valores singulares, con `np.linalg.norm(X, 2)` o con `compute_uv=False`.


# %% id="entrenar_lector" nbgrader={"grade": false, "grade_id": "entrenar_lector", "locked": false, "schema_version": 3, "solution": true}
def entrenar_lector(X, Z):
    ### BEGIN SOLUTION
    eta = 1 / np.linalg.norm(X, 2) ** 2
    W = np.zeros((X.shape[1], Z.shape[1]))
    for _ in range(500):
        W = W + eta * (X.T @ (Z - X @ W))
    return W
    ### END SOLUTION


# %% id="entrenar_lector-prueba" nbgrader={"grade": true, "grade_id": "entrenar_lector-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("entrenar_lector", entrenar_lector)
### BEGIN HIDDEN TESTS
tutor.comprobar("entrenar_lector", entrenar_lector, semilla=402609)
### END HIDDEN TESTS

# %% id="entrenar_lector-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás las plantillas que aprende tu descenso con 5 y con 25 componentes.
if tutor.resuelto("entrenar_lector", entrenar_lector):
    imagenes, cifras = _datos.digitos()
    centradas = imagenes - imagenes.mean(axis=0)
    ejes = np.linalg.svd(centradas, full_matrices=False)[2].T
    deseadas = 1.0 * np.equal.outer(cifras, range(10))
    _graficos.plantillas({
        f"k = {cuantos}": ejes[:, :cuantos] @ entrenar_lector(centradas @ ejes[:, :cuantos], deseadas)
        for cuantos in (5, 25)
    })

# %% [markdown] id="contar_confusiones-enunciado"
# ## 6. En qué se equivoca ★★
#
# *1 punto · secciones 8.2 y 8.8*
#
# Escribe `contar_confusiones(y, salidas)`, que recibe las etiquetas verdaderas de $n$ imágenes y las salidas de un lector, una matriz $n \times q$ sin empates en el máximo de ninguna fila. Devuelve la matriz de confusión $C$, de tamaño $q \times q$: `C[i, j]` es el número de imágenes de la clase `i` que el lector toma por la clase `j`. Puede que alguna clase no aparezca.


# %% id="contar_confusiones" nbgrader={"grade": false, "grade_id": "contar_confusiones", "locked": false, "schema_version": 3, "solution": true}
def contar_confusiones(y, salidas):
    ### BEGIN SOLUTION
    q = salidas.shape[1]
    C = np.zeros((q, q), dtype=int)
    for verdadera, leida in zip(y, salidas.argmax(axis=1), strict=True):
        C[verdadera, leida] += 1
    return C
    ### END SOLUTION


# %% id="contar_confusiones-prueba" nbgrader={"grade": true, "grade_id": "contar_confusiones-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("contar_confusiones", contar_confusiones)
### BEGIN HIDDEN TESTS
tutor.comprobar("contar_confusiones", contar_confusiones, semilla=574514)
### END HIDDEN TESTS

# %% id="contar_confusiones-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás el caos del lector de la sección 8.6, entrenado con 55 imágenes.
if tutor.resuelto("contar_confusiones", contar_confusiones):
    imagenes, cifras = _datos.digitos()
    pesos_55 = np.linalg.pinv(imagenes[:55], 1e-10) @ np.equal.outer(cifras[:55], range(10))
    _graficos.confusion(contar_confusiones(cifras[-500:], imagenes[-500:] @ pesos_55))

# %% [markdown] id="validar_k-enunciado"
# ## 7. Que elija la validación ★★★
#
# *1 punto · sección 8.5*
#
# Escribe `validar_k(T_ent, y_ent, T_val, y_val, candidatos)`. Recibe las puntuaciones y las etiquetas de los dos montones, y una lista creciente de valores de $k$. Para cada uno, el lector es la regresión por mínimos cuadrados de las indicadoras sobre las $k$ primeras puntuaciones **y una columna de unos**, ajustada con el entrenamiento. Aquí puedes usar `np.linalg.lstsq`. Las etiquetas están entre 0 y 9, aunque puede haber menos de diez clases.
#
# Devuelve `(k, tasas)`: el mejor candidato, y una lista o un vector con la tasa de aciertos de cada uno en la validación, como fracción entre 0 y 1. Si hay empate, gana el menor.


# %% id="validar_k" nbgrader={"grade": false, "grade_id": "validar_k", "locked": false, "schema_version": 3, "solution": true}
def validar_k(T_ent, y_ent, T_val, y_val, candidatos):
    ### BEGIN SOLUTION
    tasas = []
    for k in candidatos:
        ent, val = (np.column_stack([T[:, :k], np.ones(len(T))]) for T in (T_ent, T_val))
        W = np.linalg.lstsq(ent, np.eye(10)[y_ent], rcond=None)[0]
        tasas.append(np.mean((val @ W).argmax(axis=1) == y_val))
    return candidatos[np.argmax(tasas)], tasas
    ### END SOLUTION


# %% id="validar_k-prueba" nbgrader={"grade": true, "grade_id": "validar_k-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("validar_k", validar_k)
### BEGIN HIDDEN TESTS
tutor.comprobar("validar_k", validar_k, semilla=381686)
### END HIDDEN TESTS

# %% id="validar_k-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que con 55 imágenes la validación te aparta del pozo.
if tutor.resuelto("validar_k", validar_k):
    imagenes, cifras = _datos.digitos()
    centradas = imagenes - imagenes[::33].mean(axis=0)
    puntuaciones = centradas @ np.linalg.svd(centradas[::33])[2].T
    opciones = [2, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50]
    tu_k, tus_tasas = validar_k(
        puntuaciones[::33], cifras[::33], puntuaciones[1::3], cifras[1::3], opciones
    )
    _graficos.aciertos_por_k(opciones, {"Validación": tus_tasas}, tu_k)

# %% [markdown] id="leer_cifras-enunciado"
# ## 8. El lector completo ★★★
#
# *2.5 puntos · toda la lección*
#
# Escribe `leer_cifras(X_ent, y_ent, X_nuevo)`, que aprende de las imágenes etiquetadas y devuelve un vector con la etiqueta, de 0 a 9, que lee en cada fila de `X_nuevo`. El camino de la lección es centrar, reducir, entrenar por descenso y elegir $k$ con una parte de `X_ent`. Puedes escribirlo entero, llamar a tus funciones anteriores o probar otra idea, y aquí vuelve a estar permitido `lstsq`: **solo cuentan los aciertos** con unas etiquetas que tu función no ve.
#
# Las imágenes de las comprobaciones son mezclas de cifras reales, y van en clave: en cada llamada, los píxeles están en otro orden, pueden llevar sumado un fondo común a todas las imágenes y las diez clases se han numerado de otra manera. A un lector que aprende de `X_ent` le da igual. Las filas llegan barajadas, y en el entrenamiento están las diez clases, con cantidades parecidas.
#
# | Comprobación | Puntos | Qué recibe tu lector | Aciertos mínimos |
# |---|---|---|---|
# | Primera | 1 | 200 imágenes de entrenamiento y un lote corriente; también con 8 sombras | 70 %; con sombras, 50 % |
# | Segunda | 0.75 | Además del lote corriente, un entrenamiento de solo 55 imágenes, y otro de 400 con 38 sombras | 50 % con esos dos |
# | Tercera | 0.75 | Además del lote corriente y el de 8 sombras, uno de una sola clase y otros con borrones | 70 %; con sombras, 50 % |
#
# Una sombra es un dibujo fijo que se suma a todas las imágenes, también a las de entrenamiento, cada vez con una intensidad distinta. No dice nada de la cifra, pero varía más que los trazos, así que ocupa uno de los primeros componentes. Por eso no basta con buscar la imagen más parecida, y ningún $k$ sirve para todos los casos: deja que lo elija la validación.
#
# Un borrón es una fila de `X_nuevo` con valores disparatados, de hasta $10^{30}$. Lo que respondas para él no cuenta, pero no debe alterar la lectura de las otras filas. En uno de esos casos, todas las imágenes llevan un margen en blanco y tienen 144 píxeles, así que no des por hecho que son 64. Cada llamada debe tardar menos de medio segundo.


# %% id="leer_cifras" nbgrader={"grade": false, "grade_id": "leer_cifras", "locked": false, "schema_version": 3, "solution": true}
def leer_cifras(X_ent, y_ent, X_nuevo):
    ### BEGIN SOLUTION
    corte = int(0.8 * len(X_ent))
    X, Z = X_ent[:corte], np.eye(10)[y_ent[:corte]]
    media = X.mean(axis=0)
    _, s, Vt = np.linalg.svd(X - media, full_matrices=False)

    def entradas(imagenes, k):
        blanqueadas = (imagenes - media) @ Vt[:k].T / s[:k] * np.sqrt(corte)
        return np.column_stack([blanqueadas, np.ones(len(imagenes))])

    def leer(imagenes, k):
        W = entradas(X, k).T @ Z / corte  # un paso desde cero con tasa 1/n llega al fondo
        return (entradas(imagenes, k) @ W).argmax(axis=1)

    candidatos = [k for k in (10, 20, 30, 45, 60) if k < corte and s[k - 1] > 1e-6 * s[0]]
    mejor = max(candidatos, key=lambda k: np.mean(leer(X_ent[corte:], k) == y_ent[corte:]))
    return leer(X_nuevo, mejor)
    ### END SOLUTION


# %% id="leer_cifras-prueba" nbgrader={"grade": true, "grade_id": "leer_cifras-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("leer_cifras", leer_cifras, parte="aciertos")
### BEGIN HIDDEN TESTS
tutor.comprobar("leer_cifras", leer_cifras, parte="aciertos", semilla=592297)
### END HIDDEN TESTS

# %% id="leer_cifras-prueba-pocas" nbgrader={"grade": true, "grade_id": "leer_cifras-prueba-pocas", "locked": true, "points": 0.75, "schema_version": 3, "solution": false}
tutor.comprobar("leer_cifras", leer_cifras, parte="pocas")
### BEGIN HIDDEN TESTS
tutor.comprobar("leer_cifras", leer_cifras, parte="pocas", semilla=921741)
### END HIDDEN TESTS

# %% id="leer_cifras-prueba-lotes" nbgrader={"grade": true, "grade_id": "leer_cifras-prueba-lotes", "locked": true, "points": 0.75, "schema_version": 3, "solution": false}
tutor.comprobar("leer_cifras", leer_cifras, parte="lotes")
### BEGIN HIDDEN TESTS
tutor.comprobar("leer_cifras", leer_cifras, parte="lotes", semilla=227541)
### END HIDDEN TESTS

# %% id="leer_cifras-demo" tags=["demostracion"]
# Cuando pases la primera comprobación, verás tu informe, con cifras reales y el reparto de la lección.
if tutor.resuelto("leer_cifras", leer_cifras, parte="aciertos"):
    imagenes, cifras = _datos.digitos()
    conocidas, bajo_llave = np.split(np.random.default_rng(0).permutation(1797), [1437])
    tus_lecturas = leer_cifras(imagenes[conocidas], cifras[conocidas], imagenes[bajo_llave])
    tu_tasa = np.mean(tus_lecturas == cifras[bajo_llave])
    tu_margen = 2 * np.sqrt(tu_tasa * (1 - tu_tasa) / 360)
    print(f"Tu lector acierta el {tu_tasa:.1%} ± {tu_margen:.1%} de las 360 imágenes de prueba.")
    _graficos.fallos(imagenes[bajo_llave], cifras[bajo_llave], tus_lecturas)

# %% [markdown] id="pregunta_pozo-enunciado"
# ## 9. Pregunta escrita: ¿sobran datos?
#
# *1 punto · secciones 8.6 a 8.8*
#
# Otro equipo lee letras de 12 × 12 píxeles, de los que unos 120 llevan tinta alguna vez, por mínimos cuadrados sobre los píxeles. Con 40 imágenes de entrenamiento acierta el 60 % de las de prueba. Etiqueta 80 más, y baja al 25 %, aunque el entrenamiento lo sigue acertando entero. Su informe dice: «Las 80 imágenes nuevas deben de estar mal etiquetadas. Al reducir con PCA, probamos 50 valores de $k$ con las imágenes de prueba y el mejor acertó el 84 %, que es lo que esperamos en adelante».
#
# Contéstales en uno o dos párrafos. Explica la caída con los valores singulares, di por qué el PCA la remedia y señala qué falla en ese 84 % y cómo deberían obtener una estimación de fiar.
#
# Termina con el **informe de tu lector**, en tres o cuatro frases que les sirvan de ejemplo: cómo eligió $k$, cuánto acierta, con qué margen y en qué imágenes se midió, y dónde deja de valer. Esos datos aparecen bajo el ejercicio 8 cuando lo resuelves; si no lo has resuelto, usa los del lector de la lección.

# %% [markdown] id="pregunta_pozo" nbgrader={"grade": true, "grade_id": "pregunta_pozo", "locked": false, "points": 1, "schema_version": 3, "solution": true}
# ### BEGIN SOLUTION
# **Respuesta modelo.** La caída no exige ninguna etiqueta equivocada. Con 120 imágenes y unos 120 píxeles útiles hay tantas ecuaciones como incógnitas: las últimas filas son casi combinaciones de las otras, y σ_min es diminuto. La pseudoinversa divide por él, así que los pesos cumplen exactamente el entrenamiento, pero son enormes y amplifican lo que cualquier imagen nueva tenga en esa dirección. Con 40 imágenes sobraban dimensiones y σ_min era grande. El PCA con k muy por debajo de 120 descarta las direcciones de σ pequeño, y ya no se divide por ellas.
#
# El 84 % es optimista: es el máximo de 50 notas, medido con las mismas imágenes que eligieron al ganador, que ganó en parte por suerte. Deben elegir k con un montón de validación, y medir una sola vez, con su margen de error, en imágenes que no hayan intervenido en nada. Las de prueba que tenían ya no sirven para eso.
#
# Mi lector centra, reduce con PCA y ajusta una regresión; eligió k con una quinta parte del entrenamiento, apartada como validación. Acierta en torno al 93 % de 360 imágenes de prueba que no intervinieron en nada, con un margen de unos 2.5 puntos. Solo vale para cifras como estas, de 8 × 8 píxeles y ya centradas, y no se ha medido con la letra de otras personas.
#
# **Rúbrica.**
# - 0.3: relaciona que haya tantas imágenes como píxeles útiles con un σ_min muy pequeño (0.15), y este, con pesos enormes o ruido amplificado (0.15).
# - 0.2: dice que el PCA descarta las direcciones de σ pequeño.
# - 0.3: explica que elegir k con la prueba infla la nota (0.15), y propone elegirlo con validación y medir con imágenes no usadas (0.15).
# - 0.2: su informe da la tasa de aciertos con su margen, las imágenes en que se midió y algún límite.
# ### END SOLUTION

# %% [markdown] id="entrega"
# <!-- cuaderno -->
#
# ## Antes de entregar
#
# En el menú **Kernel**, elige la opción que reinicia el intérprete y ejecuta todas las celdas: así compruebas que el cuaderno funciona de principio a fin. Mira tu progreso aquí debajo, guarda y entrega este archivo.
#
# <!-- /cuaderno -->

# %% id="progreso" tags=["demostracion"]
tutor.progreso(globals())

# %% [markdown] id="siguiente"
# ## Lo que viene
#
# Has construido un programa que lee cifras escritas a mano, con unos datos que te llegaron limpios. En la [unidad 09](../09-tus-datos/09-tus-datos-leccion.ipynb) harás el mismo camino desde un archivo de verdad, y después con una tabla tuya.
#
# <small>Cifras: E. Alpaydin y C. Kaynak, *Optical Recognition of Handwritten Digits*, repositorio UCI, CC BY 4.0; se cargan de scikit-learn. Las comprobaciones del ejercicio 8 usan versiones mezcladas y alteradas.</small>
