# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [06 · Mínimos cuadrados con la SVD](../06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) · Después: [ejercicios de esta unidad](07-svd-a-gran-escala-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 07 · La SVD a gran escala
#
# Buscas «coche» en un foro, pero quien resolvió tu problema escribía desde Buenos Aires y puso «auto», o desde Bogotá y puso «carro». **¿Puede un buscador encontrar un texto que no contiene la palabra que buscas, sin que nadie le dé un diccionario?**
#
# Puede, y le bastan las primeras capas de una SVD. El obstáculo es el tamaño: la matriz de un archivo de textos no suele caber en la memoria, así que no podemos entregársela a `np.linalg.svd`. Hoy aprenderás a obtener esas capas sin hacer con la matriz otra cosa que multiplicarla por vectores.
#
# Cuando termines sabrás trabajar con matrices dispersas, calcular unas pocas capas por iteración de potencias o con una muestra al azar, rellenar los huecos de una tabla y construir ese buscador. Necesitas las unidades 01 a 04 y la sección 0.7. Estudiar la lección lleva cerca de una hora y tres cuartos, con unos 15 minutos de partes opcionales que puedes dejar para cuando las pida un ejercicio o tengas tiempo. Los ejercicios llevan unas dos horas más.

# %% id="preparacion"
import numpy as np
from numpy.linalg import norm

from tutor_svd import datos
from tutor_svd.datos import frases
from tutor_svd.graficos import gran_escala as graficos
from tutor_svd.impresion import ver

coleccion = frases.coleccion()
print(*coleccion.textos[:3], coleccion.textos[13], coleccion.textos[25], sep="\n")

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Coche, auto o carro
# @texto Buscas «coche» en un foro
# @notas 2 min. Pregunta cómo lo dicen en su casa. Bastarán las primeras capas de una SVD; el obstáculo es el tamaño de la matriz.

# %% [markdown] id="seccion-7-1"
# ## 7.1 Una matriz casi vacía

# %% [markdown] id="bolsa"
# Esas son cinco de nuestras 48 frases, que hablan de motor, cocina, fútbol e informática. Para convertirlas en números olvidamos el orden de las palabras, descartamos las que valen para todo, como «el» o «de», y contamos las demás. Es el modelo de la **bolsa de palabras** (*bag of words*), y da una matriz de datos $X$ de tamaño $n \times d$: una fila por texto y una columna por palabra.

# %% id="bolsa-figura" alt="Las entradas no nulas de la matriz de 48 frases por 100 palabras: unos pocos puntos en cada fila, sobre un fondo casi vacío. Cada palabra se repite sobre todo dentro de un mismo tema."
X = frases.contar(coleccion.textos, coleccion.vocabulario)
graficos.entradas_no_nulas(X, coleccion)
print(f"Forma: {X.shape}. Entradas no nulas: {np.count_nonzero(X)} de {X.size}.")

# %% [markdown] id="dispersa"
# Casi todo son ceros, porque cada frase usa solo unas cuatro de las cien palabras. Una matriz así se llama **dispersa** (*sparse*), en oposición a **densa** (*dense*), y lo sensato es guardar solo sus entradas no nulas y la posición de cada una. La biblioteca SciPy lo hace con `csr_array`, que las almacena fila por fila:

# %% id="dispersa-ejemplo"
from scipy.sparse import csr_array

P = csr_array(np.array([[0, 2, 0, 0], [1, 0, 0, 3], [0, 0, 4, 0]]))
ver(valores=P.data, sus_columnas=P.indices, producto=P @ np.array([1, 10, 100, 1000]))

# %% [markdown] id="archivo"
# Una matriz dispersa entiende `@`, `.T`, `.shape` y `.mean(axis=0)`, y al multiplicarla por un array corriente devuelve otro array corriente. En cambio, no sirve para `np.array`, `np.dot`, `len` ni las funciones de `np.linalg`.
#
# Con 48 frases el ahorro da igual. Pasemos a un archivo simulado de 100 000 textos de diez palabras, con un vocabulario de 20 000. Llamaremos $G$, de «grande», a su matriz.
#
# > **Predice.** Cada número ocupa 8 bytes. ¿Cuánta memoria necesitaría $G$ con todos sus ceros? ¿Y sin ellos?

# %% id="archivo-memoria"
G = frases.archivo_simulado()
n, d = G.shape
print(f"Entradas: {n * d}, de las que no son nulas {G.nnz}")
print(f"Densa: {8 * n * d / 1e9:.0f} GB")
print(f"Dispersa: {(G.data.nbytes + G.indices.nbytes + G.indptr.nbytes) / 1e6:.0f} MB")

# %% [markdown] id="centrar"
# Son 16 GB frente a 12 MB. Con el tiempo de cálculo pasa lo mismo: la SVD de la matriz densa exigiría del orden de ${nd^2 = 4 \cdot 10^{13}}$ operaciones, para darnos 20 000 capas de las que queremos cuatro. El producto `G @ v` solo necesita una multiplicación por cada entrada no nula, un millón en total, y tarda milisegundos.
#
# La ventaja se pierde con mucha facilidad. Para hacer PCA, por ejemplo, habría que restar a cada fila el vector $\bar{x}$, que contiene la media de cada columna. Mira qué ocurre con la matriz pequeña:

# %% id="centrar-trampa"
centrada = csr_array(X) - X.mean(axis=0)
print(f"Tipo: {type(centrada).__name__}. No nulas: {np.count_nonzero(centrada)} de {X.size}.")

# %% [markdown] id="potencias"
# Cada cero de la columna $j$ se ha convertido en $-\bar{x}_j$, y SciPy ha devuelto un array denso sin avisar. Con $G$, esa línea habría pedido los 16 GB. La solución es **no formar nunca la matriz centrada**. Como $X_c = X - \mathbf{1}\bar{x}^\top$, donde $\mathbf{1}$ es un vector de unos, para calcular $X_c v$ basta con multiplicar por $v$ cada uno de los dos términos y restar los resultados; lo harás en los ejercicios.
#
# Esta es la regla del juego para el resto de la lección: de una matriz grande solo podemos pedir productos. Los métodos valen para cualquier matriz, así que volvemos a llamarla $A$, de tamaño $m \times n$.

# %% [raw] id="diapositivas-7-1" tags=["diapositivas"]
# ## Un texto es una fila casi vacía
# @figura bolsa-figura
# Una fila por frase y una columna por palabra.
# @notas 4 min. Construye en la pizarra la matriz de «el coche va al taller» y «el auto va al taller», con columnas auto, coche y taller: sus filas son (0, 1, 1) y (1, 0, 1).
#
# ## Una matriz dispersa no guarda los ceros
# Con 100 000 textos de diez palabras y un vocabulario de 20 000, ¿cuánta memoria hace falta?
# @pausa
# @salida archivo-memoria
# @notas 4 min. Que lo estimen, con 8 bytes por número. Multiplicarla por un vector solo cuesta una operación por entrada no nula.
#
# ## La regla del juego: solo productos
# ¿Qué pasa si le restas a una matriz dispersa la media de cada columna?
# @pausa
# @salida centrar-trampa
# Se vuelve **densa**, y sin avisar.
# @notas 3 min. Con la matriz grande, esa línea pediría 16 GB. No des el remedio: es la votación siguiente.
#
# ## Votación
# @pregunta centrar-una-dispersa
# @notas 3 min.

# %% [markdown] id="seccion-7-2"
# ## 7.2 La iteración de potencias
#
# Toma un vector $v$ cualquiera, multiplícalo por $A$, multiplica el resultado por $A^\top$ y divide lo que salga por su longitud. A eso lo llamaremos un **paso**:
#
# $$v \leftarrow \frac{A^\top (A v)}{\|A^\top (A v)\|}.$$
#
# Al vector del que partimos lo llamaremos **arranque**. La figura muestra el efecto de dos pasos sobre 36 arranques repartidos por el círculo.

# %% id="potencias-figura" alt="Treinta y seis vectores repartidos por el círculo. Tras un paso se agrupan cerca de la diagonal, y tras dos están casi todos sobre la recta de v₁, en uno u otro sentido."
A = np.array([[3.0, 0.0], [4.0, 5.0]])
graficos.atraccion(A)

# %% [markdown] id="potencias-ejemplo"
# Todos se amontonan sobre una misma recta, la de $v_1$. Repetir el paso hasta que el vector deje de moverse es la **iteración de potencias** (*power iteration*).
#
# Sigamos a mano el arranque $(1, 0)$. Al multiplicar por $A$ da $(3, 4)$, y al volver por $A^\top$, $(25, 20)$, que tiene la dirección de $(5, 4)$. Otro paso lo lleva a la de $(41, 40)$, y otro, a la de $(365, 364)$. Se acerca a $v_1 = (1, 1)/\sqrt{2}$. Una vez conocido $v$, el resto de la capa sale de $Av_1 = \sigma_1 u_1$: tomamos $\sigma = \|Av\|$ y $u = Av/\sigma$.

# %% id="potencias-cuentas"
v = np.array([1.0, 0.0])
print("Paso  Error     ‖Av‖      ‖w‖")
for paso in range(1, 5):
    w = A.T @ (A @ v)
    v = w / norm(w)
    error = (v[0] - v[1]) / (v[0] + v[1])  # la tangente del ángulo entre v y v₁
    print(f"{paso:4}  1/{1 / error:<4.0f}  {norm(A @ v):.4f}  {norm(w):.4f}")

ver(valores_singulares=np.linalg.svd(A, compute_uv=False))

# %% [markdown] id="potencias-teoria"
# En tres pasos, $\|Av\|$ ya da $\sigma_1 = 6.7082$. No lo confundas con $\|w\|$, que ha pasado por $A$ y por $A^\top$ y tiende a ${\sigma_1^2 = 45}$. Fíjate también en que el error, medido como la tangente del ángulo que falta por girar, se divide exactamente entre 9 en cada paso.
#
# ### Por qué funciona, y a qué ritmo
#
# Escribe el arranque en la base de los vectores singulares derechos: $c_1 v_1 + c_2 v_2 + \dots + c_n v_n$. Como ${A^\top A v_i = \sigma_i^2 v_i}$, cada paso multiplica el coeficiente $c_i$ por $\sigma_i^2$; la normalización los reescala todos por igual. Tras $t$ pasos, y sacando factor común $\sigma_1^{2t}$, el vector tiene la dirección de
#
# $$c_1 v_1 + c_2 \left(\frac{\sigma_2}{\sigma_1}\right)^{2t} v_2 + c_3 \left(\frac{\sigma_3}{\sigma_1}\right)^{2t} v_3 + \cdots$$
#
# > Si $\sigma_1 > \sigma_2$ y $c_1 \ne 0$, la iteración converge a $\pm v_1$, y **cada paso multiplica el error por $(\sigma_2/\sigma_1)^2$** o por un factor menor.
#
# En el ejemplo, $\sigma_2^2/\sigma_1^2 = 5/45$: ahí está el 9. El número de pasos depende muy poco del tamaño de la matriz y mucho de lo que destaque $\sigma_1$. Con $\sigma_2/\sigma_1 = 0.9$, ganar seis cifras cuesta 66 pasos, y con 0.99, casi 700.

# %% id="potencias-ritmo"
for cociente in [0.5, 0.9, 0.99]:
    factor = cociente ** (2 * np.arange(1000))  # lo que queda del error tras 0, 1, 2… pasos
    print(f"σ₂/σ₁ = {cociente:<4}: {np.sum(factor > 1e-6)} pasos")

# %% [markdown] id="potencias-trampas"
# Hay dos maneras de estropear el método. La primera es pensar que, como solo importa la dirección, basta con normalizar al final. La segunda es arrancar con $c_1 = 0$.
#
# > **Predice.** La matriz $D$ de la celda siguiente es diagonal, con valores singulares 3 y 1. ¿Qué $\sigma$ encontrará el método si arranca en $(0, 1)$?

# %% id="potencias-trampas-cuentas"
v, pasos = np.array([1.0, 0.0]), 0
with np.errstate(all="ignore"):  # silencia el aviso de desbordamiento
    while np.isfinite(v).all():
        v, pasos = A.T @ (A @ v), pasos + 1
print(f"Sin normalizar, el vector se desborda en el paso {pasos}.")

D = np.diag([3.0, 1.0])
for arranque in [(0, 1), (0.000001, 1)]:
    v = np.array(arranque)
    for _ in range(20):
        w = D.T @ (D @ v)
        v = w / norm(w)
    print(f"Desde {arranque}: σ = {norm(D @ v):.4f}")

# %% [markdown] id="potencias-grande"
# Sin normalizar, la longitud se multiplica por 45 en cada paso y acaba superando el mayor número que el ordenador puede guardar. Y desde $(0, 1)$ el método se queda en $\sigma_2$ para siempre, porque multiplicar un cero no lo hace crecer. En cambio, una millonésima de $v_1$ basta para que se imponga. Por eso **se arranca con un vector al azar**: la probabilidad de que sea exactamente perpendicular a $v_1$ es nula.
#
# Ya podemos atacar $G$. No conocemos la solución, así que para saber cuándo parar medimos el **residuo** $\|A^\top u - \sigma v\|$, que aquí no compara datos con predicciones, sino los dos lados de una igualdad, y vale cero en una capa exacta; la otra igualdad de la SVD, $Av = \sigma u$, se cumple por construcción. Los paréntesis de `G.T @ (G @ v)` importan: sin ellos, Python calcularía primero `G.T @ G`, un producto de dos matrices enormes.

# %% id="potencias-grande-cuentas"
rng = np.random.default_rng(0)
v1 = rng.normal(size=d)
for paso in range(1, 61):
    w = G.T @ (G @ v1)
    v1 = w / norm(w)
    if paso in (1, 5, 20, 60):
        sigma1 = norm(G @ v1)
        u1 = G @ v1 / sigma1
        residuo = norm(G.T @ u1 - sigma1 * v1) / sigma1
        print(f"Paso {paso:2}: σ = {sigma1:6.2f}, residuo relativo = {residuo:.0e}")

# %% [markdown] id="deflacion"
# Tenemos la primera capa de una matriz de dos mil millones de entradas, en una fracción de segundo.

# %% [raw] id="diapositivas-7-2" tags=["diapositivas"]
# ## Ir por $A$, volver por $A^\top$ y normalizar
# @formula v \leftarrow \frac
# @pausa
# @figura potencias-figura
# @notas 4 min. Pregunta qué les pasará a unos vectores repartidos por el círculo. Se amontonan en los dos sentidos de una recta: el signo es libre.
#
# ## La iteración de potencias, paso a paso
# $A$ tiene filas $(3, 0)$ y $(4, 5)$. Da dos pasos desde $(1, 0)$, sin normalizar.
# @pausa
# Salen las direcciones de $(5, 4)$ y $(41, 40)$: se acerca a la de $(1, 1)$.
# @salida potencias-cuentas
# $\|Av\|$ tiende a $\sigma_1$. ¿Por qué el error se divide entre 9?
# @notas 5 min. El primer paso va a (3, 4) y vuelve a (25, 20). El 9 es $\sigma_1^2/\sigma_2^2 = 45/5$, y lo explica la diapositiva siguiente. Error habitual: tomar por valor singular la norma tras ir y volver, que es su cuadrado.
#
# ## Cada paso multiplica $c_i$ por $\sigma_i^2$
# Si el arranque es $c_1 v_1 + c_2 v_2 + \cdots$, tras $t$ pasos apunta hacia
# @formula c_1 v_1 + c_2 \left
# @texto la iteración converge a $\pm v_1$
# @notas 3 min. Es la misma idea que en el descenso: cada dirección lleva su factor.
#
# ## ¿Cuántos pasos cuesta ganar seis cifras?
# Cada paso multiplica el error por $(\sigma_2/\sigma_1)^2$. Apuesta para $\sigma_2/\sigma_1 = 0.5$, $0.9$ y $0.99$.
# @pausa
# @salida potencias-ritmo
# @notas 2 min. No dependen casi del tamaño, sino de cuánto destaca el primer valor.
#
# ## Dos maneras de estropearla
# - Con la $A$ de antes, que tiene $\sigma_1^2 = 45$, ¿qué pasa si no normalizas?
# - Con una $D$ diagonal de valores 3 y 1, ¿qué $\sigma$ sale si arrancas en $(0, 1)$?
# @pausa
# @salida potencias-trampas-cuentas
# Por eso **se arranca al azar**.
# @notas 3 min. La primera línea es de $A$: la longitud se multiplica por 45 en cada paso. Las otras dos son de $D$. Multiplicar un cero no lo hace crecer, pero una millonésima basta. Otro error habitual: olvidar los paréntesis y formar el producto de las dos matrices.
#
# ## Votación
# @pregunta ritmo-de-las-potencias
# @notas 3 min.

# %% [markdown] id="seccion-7-3"
# ## 7.3 La capa siguiente: deflación
#
# Si repetimos el método con otro arranque, volverá a salir $v_1$. Para llegar a $v_2$ hay que quitar de en medio la primera capa. Como viste en la [sección 1.4](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-4), lo que queda,
#
# $$\begin{aligned} R &= A - \sigma_1 u_1 v_1^\top \\ &= \sigma_2 u_2 v_2^\top + \sigma_3 u_3 v_3^\top + \cdots, \end{aligned}$$
#
# es una matriz cuya primera capa es la segunda de $A$. La buscamos con la iteración de potencias, se la restamos a $R$ y seguimos. Esto es la **deflación** (*deflation*). En el ejemplo, $u_1 = (1, 3)/\sqrt{10}$, y podemos comparar la resta correcta con dos descuidos:

# %% id="deflacion-ejemplo"
v_exacto, v_tosco = np.array([1, 1]) / np.sqrt(2), np.array([5, 4]) / np.sqrt(41)
capas = {
    "la capa exacta": np.outer(A @ v_exacto, v_exacto),  # Av es σu
    "la capa sin su σ": np.outer(A @ v_exacto / norm(A @ v_exacto), v_exacto),
    "la capa de un solo paso": np.outer(A @ v_tosco, v_tosco),
}
for nombre, capa in capas.items():
    print(f"Tras restar {nombre}, el mayor valor singular es {norm(A - capa, 2):.4f}")

# %% [markdown] id="deflacion-grande"
# Con la capa exacta aparece $\sigma_2 = 2.2361$. Si olvidas $\sigma_1$, solo rebajas la primera capa en una unidad, y sigue siendo la mayor. Y si la calculas con prisa, su error **contamina las siguientes**: 2.3426 no es ningún valor singular de $A$, y no se arregla dando más pasos sobre el resto.
#
# Con $G$ hay una dificultad más: una capa es una matriz densa, así que no podemos restarla. Usamos el mismo recurso que para centrar, y multiplicamos término a término: $Rv = Gv - \sigma_1 (v_1 \cdot v)\, u_1$.

# %% id="deflacion-grande-cuentas"
v2 = rng.normal(size=d)
for _ in range(60):
    y = G @ v2 - sigma1 * (v1 @ v2) * u1  # R @ v2
    w = G.T @ y - sigma1 * (u1 @ y) * v1  # R.T @ y
    v2 = w / norm(w)
ver(2, sigma2=norm(G @ v2), v1_por_v2=v1 @ v2)

# %% [markdown] id="aleatorizada"
# Sale $\sigma_2 = 90.82$, con un vector perpendicular a $v_1$. El cociente $\sigma_2/\sigma_1$ es casi 0.9, y eso explica que la primera capa necesitara unos sesenta pasos.

# %% [raw] id="diapositivas-7-3" tags=["diapositivas"]
# ## Deflación: restar la capa y repetir
# @formula R &= A -
# Nuestra $A$ tiene valores singulares 6.7082 y 2.2361. ¿Cuál es el mayor de $R$?
# @pausa
# @salida deflacion-ejemplo
# @notas 5 min. Solo la primera línea da el segundo valor singular. Una capa calculada con prisa contamina las siguientes. Con una matriz dispersa no se resta: se multiplica término a término.

# %% [markdown] id="seccion-7-4"
# ## 7.4 Todas a la vez: la SVD aleatorizada
#
# Cada capa nos ha costado 120 productos, y no se puede empezar una sin haber afinado la anterior. ¿Y si lanzamos muchos vectores al azar a la vez? Lo probaremos con una fotografía, que es lo bastante pequeña para comparar con la SVD exacta. Queremos $k = 20$ capas.
#
# Colocamos $\ell = 30$ vectores al azar en las columnas de una matriz $\Omega$, de tamaño $n \times \ell$, y calculamos la **muestra** (*sketch*) $Y = A\Omega$. Cada columna de $Y$ es una mezcla al azar de las columnas de la foto.
#
# > **Predice.** Con 20 capas exactas, el error relativo es del 13.9 %, y por el teorema de Eckart–Young nada de rango 20 puede mejorarlo. ¿Qué error tendremos si solo usamos 30 mezclas al azar de las 640 columnas?

# %% id="aleatorizada-muestra" alt="La foto del templo con 20 capas exactas, con un error del 13.9 %, y con 20 capas obtenidas de la muestra, algo más rayada, con un error del 16.9 %."
F = datos.fotografia() / 255
k = 20
Omega = np.random.default_rng(0).normal(size=(F.shape[1], 30))

Q, _ = np.linalg.qr(F @ Omega)  # una base ortonormal de la muestra
B = Q.T @ F  # las coordenadas de cada columna de F en esa base
U_B, s_B, Vt_B = np.linalg.svd(B, full_matrices=False)
aleatorizada = Q @ (U_B[:, :k] * s_B[:k]) @ Vt_B[:k]

U_F, s_F, Vt_F = np.linalg.svd(F, full_matrices=False)
exacta = (U_F[:, :k] * s_F[:k]) @ Vt_F[:k]
graficos.fotos(F, {"20 capas exactas": exacta, "20 capas de la muestra": aleatorizada})
print(f"F {F.shape}, Q {Q.shape}, B {B.shape}")

# %% [markdown] id="aleatorizada-teoria"
# Un 16.9 %, con solo dos productos por la foto y la SVD de una matriz de 30 filas. El método se llama **SVD aleatorizada** (*randomized SVD*), y consta de cuatro etapas:
#
# 1. **Muestrear.** $Y = A\Omega$, con $\ell$ algo mayor que $k$.
# 2. **Ortonormalizar.** $Q$, de tamaño $m \times \ell$, es el primer factor de la QR de $Y$.
# 3. **Reducir.** $B = Q^\top A$ es solo $\ell \times n$, y su SVD, $B = U_B \Sigma V^\top$, es barata.
# 4. **Volver.** $U = QU_B$. De $U$, $\Sigma$ y $V$ se conservan las $k$ primeras capas.
#
# ### Por qué funciona
#
# Si $\omega$ es una columna de $\Omega$, entonces $A\omega = \sigma_1 (v_1 \cdot \omega)\, u_1 + \sigma_2 (v_2 \cdot \omega)\, u_2 + \cdots$. Los productos $v_i \cdot \omega$ son números al azar de tamaño parecido, así que en la mezcla mandan los $u_i$ con $\sigma_i$ grande. El espacio de la muestra casi los contiene, y proyectar sobre él apenas cambia la matriz:
#
# $$A \approx QQ^\top A = QB = (QU_B)\, \Sigma V^\top.$$
#
# Lo último es una SVD, porque $QU_B$ tiene columnas ortonormales. Si $A$ tiene rango $\ell$ o menor, la muestra abarca todo su espacio de columnas y el resultado es exacto. Las $\ell - k$ columnas de más son el **sobremuestreo** (*oversampling*): un seguro por si alguna dirección importante sale poco representada. Suelen bastar diez.
#
# ### Afinar con unos pasos de potencias
#
# En la foto, los valores singulares bajan despacio, y los cientos de capas pequeñas ensucian la muestra. Ya conocemos el remedio: multiplicarla $q$ veces por $AA^\top$ (es la letra habitual; no tiene que ver con las $q$ salidas de la unidad 05). En $(AA^\top)^q A\Omega$, cada $u_i$ pesa $\sigma_i^{2q+1}$ en lugar de $\sigma_i$, de modo que una capa que era la mitad de otra pasa a ser, con $q = 2$, 32 veces menor.
#
# > **Predice.** Si dos pasos ayudan, ¿qué pasará con veinte?

# %% id="aleatorizada-trampa"
Y = F @ Omega
for q in range(21):
    if q in (0, 1, 2, 20):
        Q, _ = np.linalg.qr(Y)
        s_B = np.linalg.svd(Q.T @ F, compute_uv=False)
        error = 100 * np.sqrt(1 - np.sum(s_B[:k] ** 2) / norm(F) ** 2)  # la energía que falta
        print(f"q = {q:2}: error", f"del {error:.1f} %" if error < 18 else "de más del 18 %")
    Y = F @ (F.T @ Y)
print("Rango numérico de la muestra final:", np.linalg.matrix_rank(Y, 1e-10 * norm(Y, 2)))

# %% [markdown] id="aleatorizada-arreglo"
# Con dos pasos igualamos el 13.9 % de la SVD exacta, y con veinte quedamos peor que sin ninguno. Cada columna hace su propia iteración de potencias, y las treinta acaban apuntando hacia $u_1$. En aritmética exacta conservarían diferencias diminutas, suficientes para que la QR las separase; con 16 cifras, esas diferencias se pierden. Normalizar cada columna no lo evita. Hay que **ortonormalizar en cada paso**, lo que no cambia el espacio generado y mantiene las columnas apartadas unas de otras. Hagámoslo con la matriz grande, de la que queremos cuatro capas:

# %% id="aleatorizada-grande"
Y = G @ np.random.default_rng(0).normal(size=(d, 14))
for q in range(5):
    Q, _ = np.linalg.qr(Y)
    B = Q.T @ G
    print(f"q = {q}:", np.linalg.svd(B, compute_uv=False)[:4].round(1))
    Y = G @ B.T  # es G @ (G.T @ Q)

# %% [markdown] id="aleatorizada-bibliotecas"
# Aquí los pasos son imprescindibles: con $q = 0$, las cuatro capas buenas quedan ahogadas entre otras veinte mil. Las estimaciones **nunca superan a los valores verdaderos**, porque proyectar no alarga ningún vector, y suben hasta estabilizarse. Si no tienes la SVD exacta, para saber si has dado bastantes pasos mira esa estabilidad y el residuo, que aquí es $\|Av - \sigma u\|$, porque ahora la igualdad que se cumple por construcción es la otra.
#
# En la práctica recurrirás a una biblioteca. `TruncatedSVD`, de scikit-learn, usa este método. `svds`, de SciPy, usa el de Lanczos, un refinamiento de la iteración de potencias que aprovecha todos los vectores intermedios; ten cuidado con él, porque no devuelve los valores de mayor a menor.

# %% id="aleatorizada-svds"
from scipy.sparse.linalg import svds

ver(1, svds=svds(G, k=4, v0=rng.normal(size=d), return_singular_vectors=False))

# %% [raw] id="diapositivas-7-4" tags=["diapositivas"]
# ## ¿Y si lanzamos muchos vectores a la vez?
# Con 20 capas exactas, el error es del 13.9 %. ¿Y si solo miramos 30 mezclas al azar de las 640 columnas de la foto?
# @pausa
# @figura aleatorizada-muestra
# @notas 4 min. Pide una apuesta: sale el 16.9 %, y han bastado dos productos por la foto.
#
# ## La SVD aleatorizada
# @texto 1. **Muestrear.**
# @formula A \approx QQ^\top A
# @notas 7 min. Dibuja las formas de todas las matrices. En cada mezcla mandan las capas grandes. Error habitual: olvidar la última etapa. Si das la unidad en dos clases, corta aquí.
#
# ## Unos pasos de potencias afinan la muestra
# La multiplicamos $q$ veces por $AA^\top$.
# @texto Si dos pasos ayudan
# @pausa
# @salida aleatorizada-trampa
# @notas 5 min. Cada columna hace su propia iteración de potencias, y todas acaban paralelas. Deja el remedio para la votación.
#
# ## Votación
# @pregunta demasiados-pasos
# @notas 3 min.

# %% [markdown] id="seccion-7-5"
# ## 7.5 Cuando faltan entradas (opcional)

# %% [markdown] id="completar"
# Hay otras matrices casi vacías, y por un motivo muy distinto. En una tabla de personas y películas, la casilla de una película que no has visto no vale cero: **no se sabe cuánto vale**, y adivinarlo es el trabajo de un sistema de recomendación. El problema se llama **compleción de matrices** (*matrix completion*), y se puede abordar si la tabla se explica con pocas capas. En
#
# $$\begin{pmatrix} 1 & 2 & 3 \\ 2 & 4 & ? \end{pmatrix}$$
#
# cabe cualquier número, pero solo el 6 deja la matriz con rango uno.
#
# Para poder medir el error usaremos una tabla que conocemos entera, la de temperaturas del mar, y le borraremos al azar algo más de la cuarta parte. Un dato ausente se marca con `np.nan` (*not a number*). Cualquier cuenta con él da otro NaN, y ni siquiera es igual a sí mismo, así que se localiza con `np.isnan`. La SVD no admite huecos: hay que poner algo en ellos. Probemos con ceros, como en una matriz dispersa, y con la media de cada mes.

# %% id="completar-trampa"
mar = datos.el_nino()
huecos = np.random.default_rng(0).random(mar.valores.shape) < 0.3
incompleta = np.where(huecos, np.nan, mar.valores)
print(f"Faltan {np.isnan(incompleta).sum()} de {incompleta.size} temperaturas.")


def error_en_huecos(M):
    return np.abs(M - mar.valores)[huecos].mean()


con_ceros = np.where(huecos, 0, incompleta)
con_medias = np.where(huecos, np.nanmean(incompleta, axis=0), incompleta)
print(f"Con la media del mes, el error medio es de {error_en_huecos(con_medias):.2f} °C")
for nombre, M in [("ceros", con_ceros), ("medias", con_medias)]:
    U, s, Vt = np.linalg.svd(M, full_matrices=False)
    print(f"Con {nombre} y tres capas: {error_en_huecos((U[:, :3] * s[:3]) @ Vt[:3]):.2f} °C")

# %% [markdown] id="completar-metodo"
# Con ceros es un desastre: la SVD da por hecho que el mar estuvo a 0 °C y se esfuerza en reproducirlo. Con las medias, en cambio, las tres capas *mejoran* el relleno, de 0.87 a 0.59 °C, porque los meses conocidos de un año cálido tiran hacia arriba de los que faltan. Y si el relleno nuevo es mejor, podemos repetir con él:
#
# 1. Rellena cada hueco con la media de los datos conocidos de su columna.
# 2. Aproxima con $k$ capas la matriz rellena.
# 3. Copia de esa aproximación **solo los huecos**, conserva los datos conocidos y vuelve al punto 2.
#
# Ninguna vuelta aumenta la distancia entre la matriz rellena y su aproximación: el punto 2 elige la matriz de rango $k$ más cercana, por Eckart–Young, y el 3 anula la diferencia en los huecos. Si no repusieras los datos, la matriz ya tendría rango $k$ tras la primera vuelta y no volvería a cambiar.
#
# > **Predice.** Con más capas, la aproximación se ajusta mejor a los datos conocidos. ¿Acertará también más en los huecos?

# %% id="completar-cuentas" alt="Error medio según el número de capas. En los datos conocidos baja siempre, hasta cero. En los huecos es mínimo con tres capas, 0.32 °C, y sube hasta 0.87 °C con doce."
rellenas, en_conocidas = {}, []
for k in range(1, 13):
    M = con_medias
    for _ in range(50):
        U, s, Vt = np.linalg.svd(M, full_matrices=False)
        M_k = (U[:, :k] * s[:k]) @ Vt[:k]
        M = np.where(huecos, M_k, incompleta)
    rellenas[k] = M
    en_conocidas.append(np.abs(M_k - incompleta)[~huecos].mean())

en_huecos = [error_en_huecos(M) for M in rellenas.values()]
errores = {"En los huecos": en_huecos, "En los datos conocidos": en_conocidas}
graficos.curvas(range(1, 13), errores, "Capas (k)", "Error medio (°C)")
print(f"Error en los huecos: {en_huecos[2]:.2f} °C con k = 3 y {en_huecos[11]:.2f} °C con k = 12")

# %% [markdown] id="completar-lectura"
# No. Con tres capas el error baja a 0.32 °C, pero con doce la aproximación copia cualquier cosa que le demos, relleno incluido, y los huecos se quedan en las medias. Ajustarse a lo conocido a costa de lo desconocido es el **sobreajuste** (*overfitting*), que también apareció en la [sección 6.7](../06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-7). Con huecos de verdad no podrías medir el error en ellos; lo que se hace es esconder una parte de los datos conocidos y elegir el $k$ que mejor los recupera.

# %% id="completar-figura" alt="Tres mapas de calor: la tabla de temperaturas salpicada de huecos, la completada con tres capas y la verdadera. Las dos últimas casi no se distinguen."
tablas = {"Con huecos": incompleta, "Con k = 3": rellenas[3]}
graficos.temperaturas(mar, tablas | {"La verdad": mar.valores})

# %% [markdown] id="semantica"
# El método tiene límites. De un año sin ningún dato no puede decir nada, y con demasiados huecos puede estancarse en un mal relleno. Además, los nuestros estaban repartidos al azar: si el termómetro fallase justo cuando el mar está más caliente, los datos restantes no lo contarían.

# %% [raw] id="diapositivas-7-5" tags=["diapositivas"]
# ## Un hueco no es un cero
# @formula 2 & 4 & ?
# ¿Qué número deja la matriz con rango uno?
# @pausa
# El 6. Borremos ahora parte de la tabla del mar, y midamos el error al rellenarla:
# @salida completar-trampa
# @notas 5 min. Es el problema de un sistema de recomendación. Con ceros, la SVD se esfuerza en reproducir un mar helado. Con medias, truncar mejora el relleno.
#
# ## Truncar, reponer los datos y repetir
# @texto 1. Rellena cada hueco
# @notas 3 min. Pregunta por qué ninguna vuelta empeora el ajuste: truncar da la matriz más cercana, por Eckart–Young, y copiar los huecos anula en ellos la diferencia. Error habitual: no reponer los datos conocidos, con lo que nada cambia tras la primera vuelta.
#
# ## La tabla del mar, completada
# @figura completar-figura
# @notas 2 min. Con tres capas, el error en los huecos baja de 0.87 a 0.32 °C.
#
# ## ¿Más capas rellenan mejor?
# Con más capas se ajustan mejor los datos conocidos. ¿Y los huecos?
# @pausa
# @figura completar-cuentas
# @notas 4 min. Con todas las capas se copia el relleno inicial. Pregunta cómo elegir *k* con huecos de verdad: escondiendo datos conocidos.

# %% [markdown] id="seccion-7-6"
# ## 7.6 Buscar por el significado
#
# Volvamos a las frases. Una **consulta** (*query*) es un texto más, y se convierte en un vector de recuentos $c$. Para compararlo con una fila $x$ de $X$ se usa el coseno del ángulo que forman, o **similitud coseno** (*cosine similarity*):
#
# $$\cos(x, c) = \frac{x \cdot c}{\|x\|\, \|c\|}.$$
#
# Vale 1 si apuntan en la misma dirección y 0 si son perpendiculares, y al dividir por las longitudes evita que un texto gane solo por ser largo. Pero cada palabra tiene su propio eje, y el de «coche» es tan perpendicular al de «auto» como al de «cebolla». Veamos qué encuentra la SVD en $X$. Estas son las palabras que más pesan en sus cuatro primeros vectores derechos:

# %% id="semantica-temas" alt="Las palabras de más peso en cuatro vectores. En v₁: sal, ajo, papa y horno. En v₂: gol, balón, equipo y partido. En v₃: taller, motor, mecánico, freno, coche y auto. En v₄: archivo, programa, memoria y computadora."
U, s, Vt = np.linalg.svd(X, full_matrices=False)
graficos.palabras(coleccion.vocabulario, s[:4], Vt[:4])

# %% [markdown] id="semantica-metodo"
# Son los cuatro temas, y la SVD no ha visto ninguna etiqueta. «Coche» y «auto» no coinciden en ninguna frase, pero ambas aparecen con «taller» y con «motor». Con solo cuatro capas no hay sitio para distinguirlas, y la manera más económica de aproximar $X$ es ponerlas en la misma.
#
# El **análisis semántico latente** (*latent semantic analysis*, LSA) aprovecha esa confusión. Si $V_k$ tiene por columnas $v_1, \dots, v_k$, cada texto se sustituye por sus $k$ coordenadas en esas direcciones, y **la consulta pasa por la misma transformación**:
#
# $$T = XV_k = U_k \Sigma_k, \qquad z = V_k^\top c.$$
#
# Después se mide el coseno entre $z$ y cada fila de $T$. Se parece a las puntuaciones de PCA, pero aquí no se centra: la matriz sigue siendo dispersa, y el origen sigue siendo el texto vacío.

# %% id="semantica-busqueda" alt="Coseno de cada frase con la consulta «coche». En la búsqueda literal, solo tres frases de motor se separan de cero. Con cuatro capas, las doce de motor valen casi 1, y las demás, casi 0."
from sklearn.metrics.pairwise import cosine_similarity

c = frases.contar(["coche"], coleccion.vocabulario)  # una matriz de una fila
literal = cosine_similarity(X, c)[:, 0]
latente = {k: cosine_similarity(X @ Vt[:k].T, c @ Vt[:k].T)[:, 0] for k in range(1, 49)}

graficos.similitudes(coleccion, {"Búsqueda literal": literal, "Con k = 4": latente[4]})
print("Coseno literal → con k = 4")
for i in [0, 1, 2, 9, 13, 44]:
    print(f"{literal[i]:.2f} → {latente[4][i]:+.2f} {coleccion.textos[i]}")

# %% [markdown] id="semantica-lectura"
# Ahí está la respuesta a la pregunta del principio. Con «coche», la búsqueda literal encuentra tres frases; la latente, las doce de motor, incluidas las del auto y el carro, que no comparten ni una palabra con la consulta.
#
# Mira también lo que no hace. La frase del camión puntúa igual que las del coche: el método ha descubierto **temas**, no sinónimos. Y la del portátil se cuela un poco porque contiene «batería», una palabra con dos usos y una sola columna.
#
# > **Predice.** ¿Mejorará la búsqueda si conservas las 48 capas? Compruébalo con el deslizador.

# %% id="semantica-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="Coseno de cada frase con «coche» según el número de capas. Con menos de cuatro se mezclan los temas, con cuatro destacan las doce frases de motor, y con 48 solo quedan las tres que contienen la palabra."
graficos.explorar_similitudes(coleccion, latente, inicial=4)

# %% id="semantica-rangos"
print("Con un coseno mayor que 0.5")
for k in [3, 4, 16, 48]:
    acertadas = np.sum((latente[k] > 0.5) & (coleccion.temas == "motor"))
    coladas = np.sum((latente[k] > 0.5) & (coleccion.temas != "motor"))
    print(f"k = {k:2}: {acertadas:2} frases de motor y {coladas} de otros temas")

# %% [markdown] id="cierre"
# Con pocas capas se mezclan los temas, y con todas no se pierde nada de $X$ y volvemos a encontrar solo coincidencias literales. Igual que al rellenar huecos, **lo útil no es la matriz, sino lo que queda de ella al truncarla**.
#
# Nuestras frases se escribieron para que esto se viera con claridad. En un archivo real los temas se solapan, se conservan unos cientos de capas y los recuentos se ponderan antes para que las palabras frecuentes pesen menos (lo habitual es la ponderación *tf-idf*). Esas capas se calculan como las de $G$, en la sección 7.4.

# %% [raw] id="diapositivas-7-6" tags=["diapositivas"]
# ## Dos textos se comparan por su ángulo
# @formula \cos(x, c)
# Pero «coche» es tan perpendicular a «auto» como a «cebolla».
# @notas 3 min. Dividir por las longitudes evita que un texto gane solo por ser largo.
#
# ## ¿De qué habla cada capa?
# @figura semantica-temas
# @notas 3 min. Que les pongan nombre: cocina, fútbol, motor e informática. «Coche» y «auto» no coinciden en ninguna frase, pero comparten vecinas.
#
# ## El análisis semántico latente
# Los textos y la consulta $c$ pasan por la misma transformación:
# @formula T = XV_k
# Después se mide el coseno entre $z$ y cada fila de $T$.
# @notas 2 min. Se parece a las puntuaciones del PCA, pero aquí no se centra.
#
# ## Buscar «coche» y encontrar «auto»
# @figura semantica-busqueda
# @notas 2 min. Es la respuesta a la pregunta inicial: la búsqueda literal encuentra tres frases de motor, y la latente, las doce.
#
# ## Encuentra temas, no sinónimos
# El coseno de seis frases con «coche»:
# @salida semantica-busqueda
# @notas 2 min. La frase del camión puntúa igual que las del coche, y la del portátil se cuela un poco por «batería».
#
# ## ¿Mejorará con todas las capas?
# @figura semantica-deslizador
# @notas 3 min. Pide que voten, y recorre los valores. Con todas vuelve la búsqueda literal: lo útil es lo que queda al truncar.
#
# ## Votación
# @pregunta papa-y-patata
# @notas 3 min.

# %% [markdown] id="resumen"
# ## Resumen
#
# - Una matriz dispersa guarda solo sus entradas no nulas. Centrarla o restarle una capa la vuelve densa: en lugar de hacer la resta, multiplica término a término.
# - La iteración de potencias repite $v \leftarrow A^\top(Av)$, normalizando, desde un arranque al azar. El error se multiplica por $(\sigma_2/\sigma_1)^2$ en cada paso, y $\sigma = \|Av\|$.
# - La deflación resta la capa hallada para buscar la siguiente, y arrastra sus errores.
# - La SVD aleatorizada proyecta $A$ sobre una muestra $A\Omega$ y descompone la matriz pequeña $Q^\top A$. Si los $\sigma_i$ bajan despacio, necesita pasos de potencias, con una QR en cada uno.
# - Un hueco no es un cero. Se rellena alternando entre truncar la SVD y reponer los datos conocidos.
# - El análisis semántico latente compara textos y consultas por el coseno de sus coordenadas en $V_k$.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - Una matriz dispersa guarda solo
# @notas 2 min. En la práctica usarán `TruncatedSVD` o `svds`. Avisa de que este último no ordena de mayor a menor.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("07-svd-a-gran-escala")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 07](07-svd-a-gran-escala-ejercicios.ipynb).
#
# <small>Frases: escritas para este curso y etiquetadas por un modelo de lenguaje. Temperaturas: NOAA, región Niño 1+2, dominio público. Fotografía: [danielbuechele](https://www.flickr.com/photos/danielbuechele/), [CC BY 2.0](https://creativecommons.org/licenses/by/2.0/), en gris y comprimida.</small>
