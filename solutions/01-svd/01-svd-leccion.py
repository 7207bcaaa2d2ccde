# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [00 · NumPy para álgebra lineal](../00-numpy/00-numpy-leccion.ipynb) · Después: [ejercicios de esta unidad](01-svd-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 01 · La SVD: girar, estirar, girar
#
# Frente a las costas de Ecuador y Perú, la temperatura del mar decide si habrá pesca y si habrá inundaciones. Tenemos su valor medio en cada mes de 61 años: una tabla de 732 números. **¿Cuántos de esos números hacen falta de verdad para contar lo que pasó?**
#
# En esta lección reconstruirás la tabla entera a partir de solo 73 números, con un error medio inferior a medio grado. La herramienta es la **descomposición en valores singulares** (*singular value decomposition*, SVD), que desmonta cualquier matriz en piezas sencillas y las ordena de más a menos importante. Todo el curso se apoya en ella.
#
# Cuando termines sabrás interpretar los tres factores de la SVD, calcularlos con NumPy sin confundir sus formas, leer en ellos el rango de una matriz y distinguir qué parte del resultado es única. Necesitas la unidad 00, salvo que ya manejes NumPy y los cuadernos. Estudiar la lección lleva cerca de una hora y media, con unos 5 minutos de partes opcionales que puedes dejar para cuando las pida un ejercicio o tengas tiempo. Los ejercicios llevan unas dos horas más.<!-- cuaderno --> Ejecuta cada celda con **Mayús + Intro**.<!-- /cuaderno -->

# %% id="preparacion" alt="Mapa de calor de 61 años por 12 meses. Casi todas las filas son cálidas de enero a abril y frías de agosto a octubre; las de 1983, 1997 y 1998 destacan por cálidas."
import numpy as np

from tutor_svd import datos
from tutor_svd.graficos import svd as graficos
from tutor_svd.impresion import fijar_signos, ver

mar = datos.el_nino()
T = mar.valores  # una fila por año y una columna por mes
graficos.tablas(mar, {"732 temperaturas": T})

# %% [markdown] id="circulo"
# Las filas se parecen mucho entre sí: casi todos los años son cálidos en marzo y fríos en septiembre. Esa repetición es lo que vamos a aprovechar. Pero antes necesitamos entender qué hace una matriz, y eso se ve mejor con una muy pequeña.

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Una tabla de 732 números
# @figura preparacion
# @negrita ¿Cuántos de esos números
# @notas 3 min. Cada fila es un año y cada columna, un mes. Pregunta qué se repite, y pide una apuesta: cuántos números bastan para contarla. Serán 73.

# %% [markdown] id="seccion-1-1"
# ## 1.1 Del círculo a la elipse
#
# Una matriz transforma vectores: recibe $x$ y devuelve otro vector, en general con otra dirección y otra longitud. Tomemos
#
# $$C = \begin{pmatrix} 1.2 & 1.1 \\ 0.4 & 1.2 \end{pmatrix}$$
#
# y démosle todos los vectores de longitud 1, es decir, los puntos del borde del círculo unidad. Las columnas de $C$ son las imágenes de $e_1 = (1, 0)$ y $e_2 = (0, 1)$, y miden 1.26 y 1.63.
#
# > **Predice.** ¿Habrá algún vector de longitud 1 cuya imagen mida más que la columna más larga?

# %% id="circulo-figura" alt="El círculo unidad con un vector x a 53°, y la elipse en que lo convierte C, donde Cx mide 2 y sigue el eje largo. Al lado, la longitud de Cx según la dirección de x oscila entre 0.5 y 2."
C = np.array([[1.2, 1.1], [0.4, 1.2]])
graficos.estiramiento(C, grados=53)

# %% [markdown] id="circulo-lectura"
# Lo hay. El círculo se convierte en una elipse, y el vector que apunta a unos 53° llega a medir 2. Mueve el deslizador y busca también la dirección que *menos* se estira. ¿Qué ángulo forma con la primera?

# %% id="circulo-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="Un vector x gira por el círculo unidad y su imagen recorre una elipse. La imagen mide 2 cuando x está a 53°, y 0.5 cuando está a 143°."
graficos.explorar_estiramiento(C)

# %% [markdown] id="circulo-ejemplo"
# El mínimo está a unos 143°, justo 90° más allá del máximo. Esas dos direcciones son $v_1 = (0.6,\ 0.8)$ y $v_2 = {(-0.8,\ 0.6)}$, y sus imágenes se calculan a mano:
#
# $$\begin{gathered} Cv_1 = \begin{pmatrix} 1.6 \\ 1.2 \end{pmatrix} = 2 \begin{pmatrix} 0.8 \\ 0.6 \end{pmatrix}, \\[4pt] Cv_2 = \begin{pmatrix} -0.3 \\ 0.4 \end{pmatrix} = 0.5 \begin{pmatrix} -0.6 \\ 0.8 \end{pmatrix}. \end{gathered}$$
#
# Hemos escrito cada imagen como una longitud por un vector unitario. Llamaremos $\sigma_1 = 2$ y $\sigma_2 = 0.5$ a las longitudes, y $u_1 = (0.8,\ 0.6)$ y $u_2 = (-0.6,\ 0.8)$ a los vectores. Fíjate en que $u_1$ y $u_2$ **también son perpendiculares**. No es lo habitual: $e_1$ y $e_2$ son perpendiculares, y sus imágenes no.

# %% id="circulo-cuentas"
v1, v2 = np.array([0.6, 0.8]), np.array([-0.8, 0.6])
print("Producto escalar de las imágenes (0 si son perpendiculares)")
ver(de_e1_y_e2=C[:, 0] @ C[:, 1], de_v1_y_v2=(C @ v1) @ (C @ v2))

# %% [raw] id="diapositivas-1-1" tags=["diapositivas"]
# ## Una matriz transforma vectores
# @formula C = \begin{pmatrix}
# Sus columnas, las imágenes de $e_1$ y $e_2$, miden 1.26 y 1.63.
# @texto ¿Habrá algún vector de longitud 1
# @notas 3 min. Muchos creen que el máximo está en una columna. Deja que lo discutan por parejas; en la diapositiva siguiente encontrarán uno cuya imagen mide 2.
#
# ## El círculo se convierte en una elipse
# @figura circulo-deslizador
# ¿Qué dirección se estira más? ¿Y menos?
# @notas 5 min. Deja que la clase te guíe hasta el máximo, a 53°, y el mínimo, a 143°. Que sean ellos quienes noten los 90° de diferencia.
#
# ## ¿Adónde van esas dos direcciones?
# $C$ tiene filas $(1.2,\ 1.1)$ y $(0.4,\ 1.2)$. Multiplícala por $v_1 = (0.6,\ 0.8)$ y por $v_2 = (-0.8,\ 0.6)$.
# @pausa
# @formula Cv_1 =
# Cada imagen es $\sigma_i$ por un vector unitario $u_i$, y **siguen siendo perpendiculares**.
# @notas 5 min. Que hagan las dos cuentas y el producto escalar de las imágenes, que es cero. Error habitual: tomarlos por autovectores. No lo son: cambian de dirección.

# %% [markdown] id="seccion-1-2"
# ## 1.2 Girar, estirar, girar

# %% [markdown] id="tres-pasos"
# Las igualdades $Cv_1 = \sigma_1 u_1$ y $Cv_2 = \sigma_2 u_2$ permiten descomponer la acción de $C$ en tres movimientos. Primero giramos el plano hasta que $v_1$ y $v_2$ caen sobre los ejes. Después estiramos cada eje por su $\sigma$. Por último giramos otra vez, para llevar los ejes a $u_1$ y $u_2$.
#
# Cada movimiento es una matriz. La primera, $V^\top$, tiene los $v_i$ en sus filas, así que lleva $v_1$ a ${(v_1 \cdot v_1,\ v_2 \cdot v_1)} = e_1$, y $v_2$ a $e_2$. La segunda, $\Sigma$, tiene los $\sigma_i$ en la diagonal y ceros en el resto; la construye `np.diag`. La tercera, $U$, tiene los $u_i$ en sus columnas.

# %% id="tres-pasos-figura" alt="Cuatro etapas: el círculo con v₁ y v₂; el círculo girado, con los dos sobre los ejes; una elipse horizontal de semiejes 2 y 0.5, y esa elipse girada hasta las direcciones u₁ y u₂."
U = np.array([[0.8, -0.6], [0.6, 0.8]])  # u₁ y u₂ en las columnas
s = np.array([2.0, 0.5])
Vt = np.array([v1, v2])  # v₁ y v₂ en las filas

graficos.tres_pasos(U, s, Vt)
ver(producto=U @ np.diag(s) @ Vt)

# %% [markdown] id="teorema"
# El producto de los tres movimientos, que se lee de derecha a izquierda, devuelve $C$. Lo notable es que esto se puede hacer siempre, aunque la matriz no sea cuadrada ni tenga inversa.
#
# > **Teorema (SVD).** Toda matriz real $A$ de tamaño $m \times n$ se puede escribir como
# >
# > $$A = U \Sigma V^\top,$$
# >
# > donde $U$ ($m \times m$) y $V$ ($n \times n$) son ortogonales, y $\Sigma$ ($m \times n$) es nula salvo en su diagonal, que contiene $\sigma_1 \ge \sigma_2 \ge \dots \ge \sigma_p \ge 0$, con $p = \min(m, n)$.
#
# Una matriz $Q$ es **ortogonal** (*orthogonal*) si es cuadrada y sus columnas son ortonormales: miden 1 y son perpendiculares entre sí. Eso equivale a $Q^\top Q = I$, así que su inversa es su traspuesta. Conserva longitudes y ángulos, de modo que solo puede girar o reflejar; diremos «girar» para abreviar.
#
# Los $\sigma_i$ son los **valores singulares** (*singular values*). Las columnas $u_i$ de $U$ son los **vectores singulares izquierdos** y las columnas $v_i$ de $V$, los **derechos** (*left and right singular vectors*). Al multiplicar por $V$, el teorema queda como $AV = U\Sigma$, que columna a columna dice
#
# $$A v_i = \sigma_i u_i, \qquad i = 1, \dots, p.$$
#
# Si $n > p$, los $v_i$ restantes cumplen $Av_i = 0$. Los $v_i$ viven en el espacio de partida, y los $u_i$, en el de llegada. Los vectores $\sigma_i u_i$ son los **semiejes** (*semi-axes*) de la elipse (en más dimensiones, de un elipsoide), y $\sigma_1$ es lo máximo que $A$ puede estirar un vector unitario.
#
# ### Por qué es cierto (opcional)
#
# Elige como $v_1$ un vector unitario que se estire lo máximo posible. Existe, porque los vectores unitarios forman un conjunto cerrado y acotado, y en él toda función continua alcanza su máximo. Toma ahora cualquier vector unitario $w$ perpendicular a $v_1$. Al girar $v_1$ un ángulo $t$ hacia $w$ obtienes $x(t) = v_1 \cos t + w \operatorname{sen} t$, cuya imagen cumple
#
# $$\begin{aligned} \|Ax(t)\|^2 = {} & \|Av_1\|^2 \cos^2 t \\ & + 2\,(Av_1 \cdot Aw) \operatorname{sen} t \cos t \\ & + \|Aw\|^2 \operatorname{sen}^2 t. \end{aligned}$$
#
# Esta función tiene un máximo en $t = 0$, así que su derivada allí, que vale $2\,(Av_1 \cdot Aw)$, es cero. Por tanto, **todo lo que era perpendicular a $v_1$ acaba perpendicular a $Av_1$**. Ahora elige como $v_2$ el que más se estira entre los perpendiculares a $v_1$, y repite el argumento. Salen unos $v_i$ ortonormales con imágenes perpendiculares entre sí; sus longitudes son los $\sigma_i$ y sus direcciones, los $u_i$. Si alguna imagen es nula o faltan vectores, $U$ se completa con otros unitarios y perpendiculares a los anteriores. Así se cumple $AV = U\Sigma$, y solo queda multiplicar por $V^\top$.

# %% [raw] id="diapositivas-1-2" tags=["diapositivas"]
# ## Girar, estirar, girar
# @figura tres-pasos-figura
# El producto $U \Sigma V^\top$ se lee de derecha a izquierda.
# @notas 5 min. Sigue la flecha azul por los cuatro dibujos. Pregunta por qué el primer giro lleva los vectores en las filas, y el último, en las columnas: las filas miden cuánto hay de cada $v_i$, y las columnas dicen adónde va cada eje.
#
# ## Se puede hacer siempre
# @texto **Teorema (SVD).**
# @pausa
# Columna a columna:
# @formula A v_i = \sigma_i u_i
# @notas 6 min. Dibuja los tres rectángulos para una matriz alta y para una ancha. «Girar» incluye reflejar. Error habitual: creer que hace falta una matriz cuadrada o con inversa.
#
# ## Por qué las imágenes son perpendiculares
# Toma el $v_1$ que más se estira, y gíralo un ángulo $t$ hacia un $w$ perpendicular:
# @formula \|Ax(t)\|^2
# @pausa
# El máximo está en $t = 0$, así que la derivada se anula: $Av_1 \cdot Aw = 0$.
# @notas 7 min. Deriva en la pizarra. Después se repite el argumento entre los vectores perpendiculares al primero. Si vas con prisa, esta demostración puede quedar como lectura.

# %% [markdown] id="seccion-1-3"
# ## 1.3 La SVD en NumPy
#
# Probemos con una matriz que no es cuadrada. En la unidad 02 calcularás a mano la SVD de esta misma matriz $B$; hoy se la pedimos a `np.linalg.svd`. La función `fijar_signos` solo hace que en tu pantalla salgan los mismos signos que aquí (verás por qué en la sección 1.7); el asterisco le pasa los tres resultados de la SVD como tres argumentos.

# %% id="numpy-completa"
B = np.array([[1, 0, 1], [2, 3, 0]])
U, s, Vt = fijar_signos(*np.linalg.svd(B))
ver(U=U, s=s, Vt=Vt)

# %% [markdown] id="numpy-sigma"
# NumPy no devuelve exactamente los factores del teorema. En lugar de $\Sigma$ da el vector `s` con su diagonal, y en lugar de $V$ da $V^\top$. Como además Python cuenta desde cero, $\sigma_1$ es `s[0]`, $u_1$ es la **columna** `U[:, 0]` y $v_1$ es la **fila** `Vt[0]`.
#
# El despiste más frecuente consiste en llamar `V` al tercer resultado y trasponerlo para seguir la fórmula. Las formas encajan y Python no protesta:

# %% id="numpy-trampa"
Sigma = np.array([[s[0], 0, 0], [0, s[1], 0]])
ver(mal=U @ Sigma @ Vt.T, bien=U @ Sigma @ Vt)

# %% [markdown] id="numpy-reducida"
# Observa la última columna de `Sigma`: solo tiene ceros, así que la tercera fila de `Vt` no influye en el producto. Si quitamos todo lo que se multiplica por esos ceros de relleno, queda la **SVD reducida** (*thin SVD*), frente a la **completa** (*full SVD*) del teorema.
#
# | | `U` | `s` | `Vt` |
# |---|---|---|---|
# | Completa: `np.linalg.svd(A)` | $m \times m$ | $p$ | $n \times n$ |
# | Reducida: `np.linalg.svd(A, full_matrices=False)` | $m \times p$ | $p$ | $p \times n$ |
# | Solo los valores: `np.linalg.svd(A, compute_uv=False)` | | $p$ | |
#
# En una matriz **ancha** ($m < n$) sobran filas de `Vt`, y en una **alta** ($m > n$) sobran columnas de `U`. Con datos casi siempre querrás la reducida: para una tabla de 100 000 filas y 10 columnas, su `U` ocupa 8 MB, y la completa, 80 GB. Además, con la reducida $\Sigma$ es simplemente `np.diag(s)`. Multiplicar por ella a la derecha estira cada columna de `U` por su $\sigma_i$, lo mismo que `U * s`.

# %% id="numpy-formas"
for nombre, completa in [("Completa", True), ("Reducida", False)]:
    U, s, Vt = np.linalg.svd(T, full_matrices=completa)
    print(f"{nombre}: U {U.shape}, s {s.shape}, Vt {Vt.shape}")

print("¿Recupera T la reducida?", np.allclose(U @ np.diag(s) @ Vt, T))

# %% [raw] id="diapositivas-1-3" tags=["diapositivas"]
# ## NumPy devuelve `U`, `s` y `Vt`
# @codigo numpy-completa
# @salida numpy-completa
# @pausa
# $u_1$ es la **columna** `U[:, 0]`, y $v_1$ es la **fila** `Vt[0]`.
# @notas 4 min. Antes de avanzar, pide que señalen en la pantalla el primer vector de cada lado. `s` es un vector, no una matriz.
#
# ## El despiste más frecuente
# @codigo numpy-trampa
# @salida numpy-trampa
# El tercer resultado **ya viene traspuesto**, y Python no protesta.
# @notas 3 min. Recomienda llamarlo siempre `Vt`, nunca `V`, y comprobar el producto.
#
# ## Completa o reducida
# @texto | Completa: `np.linalg.svd(A)`
# Con 100 000 filas y 10 columnas, la `U` reducida ocupa 8 MB, y la completa, 80 GB.
# @notas 3 min. La reducida no pierde nada: solo quita lo que se multiplica por ceros. Error habitual: confundirla con la truncada de la unidad 03.
#
# ## Votación
# @pregunta mas-estirado
# @notas 3 min. Si das la unidad en dos clases, corta después de esta votación.

# %% [markdown] id="seccion-1-4"
# ## 1.4 Una suma de capas

# %% [markdown] id="capas"
# Hasta ahora la matriz era una transformación. Para mirarla como una tabla de datos conviene leer el mismo producto de otra manera.
#
# El **producto exterior** (*outer product*) $uv^\top$ de dos vectores es su tabla de multiplicar: en la fila $j$ y la columna $k$ está el producto de la entrada $j$ de $u$ por la entrada $k$ de $v$. No lo confundas con el producto vectorial: aquí el resultado es una matriz. Todas sus filas son múltiplos de una sola. El **rango** (*rank*) de una matriz es el máximo número de filas linealmente independientes que contiene, así que esta tiene rango uno, salvo que sea nula.

# %% id="capas-exterior"
ver(tabla=np.outer([1, 2, 3], [10, 0, 5, 1]))

# %% [markdown] id="capas-suma"
# Al multiplicar $U\Sigma$ por $V^\top$, cada columna $\sigma_i u_i$ se encuentra solo con su fila $v_i^\top$, y resulta
#
# $$A = \sigma_1 u_1 v_1^\top + \sigma_2 u_2 v_2^\top + \dots + \sigma_p u_p v_p^\top.$$
#
# Toda matriz es, pues, una suma de **capas** de rango uno (*rank-one layers*). Como los $u_i$ y los $v_i$ miden 1, el tamaño de cada capa lo pone su $\sigma_i$, y las capas vienen ordenadas de mayor a menor. Estas son las dos de $B$:

# %% id="capas-b"
U, s, Vt = np.linalg.svd(B, full_matrices=False)
primera = s[0] * np.outer(U[:, 0], Vt[0])
segunda = B - primera
ver(primera=primera, segunda=segunda, valores_singulares_de_la_segunda=np.linalg.svd(segunda)[1])

# %% [markdown] id="banderas"
# Al quitar la primera capa queda una matriz con un solo valor singular no nulo, que es justo $\sigma_2$.
#
# Una imagen en gris también es una matriz, con el brillo de un píxel en cada entrada.
#
# > **Predice.** ¿Cuántas capas hacen falta para dibujar exactamente cada una de estas banderas? Cuenta cuántas filas esencialmente distintas tiene cada una.

# %% id="banderas-figura" alt="Cuatro banderas en gris. Colombia: tres franjas horizontales. Chile: dos franjas y un cuadrado en una esquina. República Dominicana: una cruz y cuatro rectángulos alternos. Cuba: cinco franjas y un triángulo."
banderas = graficos.banderas()
graficos.imagenes(banderas)

# %% id="banderas-rango"
for nombre, bandera in banderas.items():
    print(f"{nombre}: {np.linalg.matrix_rank(bandera)}")

# %% [markdown] id="factores"
# En la de Colombia todas las filas son múltiplos de una fila constante, y basta una capa. En la de Chile hay dos tipos de fila, y en la dominicana, tres. Lo caro son las líneas oblicuas: el triángulo de Cuba cambia en cada fila de la mitad superior, y necesita 30 capas, aunque la mitad inferior sale gratis porque repite esas filas.

# %% [raw] id="diapositivas-1-4" tags=["diapositivas"]
# ## Una capa es una tabla de multiplicar
# @codigo capas-exterior
# @salida capas-exterior
# Todas las filas de $uv^\top$ son múltiplos de una sola: tiene **rango uno**.
# @notas 3 min. Cambio de mirada: la matriz deja de ser una transformación y pasa a ser una tabla. Error habitual: confundir el producto exterior con el escalar o el vectorial.
#
# ## Toda matriz es una suma de capas
# @formula A = \sigma_1 u_1 v_1^\top +
# Los $u_i$ y los $v_i$ miden 1, así que el tamaño de cada capa lo pone su $\sigma_i$.
#
# Vienen ordenadas **de mayor a menor**.
# @notas 4 min. Muestra en la pizarra que cada columna se encuentra solo con su fila. Es la fórmula que más se usará en el curso.
#
# ## ¿Cuántas capas tiene cada bandera?
# @figura banderas-figura
# @pausa
# @salida banderas-rango
# @notas 5 min. Dales dos minutos por parejas. Suelen decir tres para Colombia, porque cuentan colores. Lo caro son las líneas oblicuas.
#
# ## Votación
# @pregunta tablero
# @notas 3 min.

# %% [markdown] id="seccion-1-5"
# ## 1.5 Lo que dicen las capas de una tabla real
#
# Volvamos al mar. Estos son los doce valores singulares de la tabla de temperaturas:

# %% id="factores-valores"
U, s, Vt = fijar_signos(*np.linalg.svd(T, full_matrices=False))
ver(1, s=s)

# %% [markdown] id="factores-primera"
# El primero es cincuenta veces mayor que el segundo, en buena parte porque todas las temperaturas rondan los 23 °C (en la unidad 04 restaremos la media antes de empezar). La primera capa debería, pues, parecerse mucho a la tabla. Para guardarla basta un número por año, $\sigma_1 u_1$, y uno por mes, $v_1$: en total, $61 + 12 = 73$.

# %% id="factores-comparacion" alt="Dos mapas de calor casi iguales: la tabla de temperaturas y su primera capa. La capa conserva las estaciones y los años cálidos, y solo es algo más lisa."
primera = s[0] * np.outer(U[:, 0], Vt[0])
graficos.tablas(mar, {"La tabla: 732 números": T, "La primera capa: 73 números": primera})
print(f"Error medio: {np.abs(T - primera).mean():.2f} °C")
print(f"Error máximo: {np.abs(T - primera).max():.2f} °C")

# %% [markdown] id="factores-latentes"
# Ahí está la respuesta a la pregunta del principio. Además, los dos vectores de la capa tienen significado, aunque nadie le ha explicado a la SVD qué es un año ni qué es un mes. Se les llama **factores latentes** (*latent factors*): $u_1$ describe las filas y $v_1$, las columnas.

# %% id="factores-figura" alt="Arriba, u₁ año por año, con picos en 1983, 1997 y 1998. Abajo, v₁ mes por mes: una onda con el máximo en marzo y el mínimo en septiembre."
graficos.factores(mar, U[:, 0], Vt[0], ("u₁ (sin unidades)", "v₁ (sin unidades)"))

# %% [markdown] id="factores-lectura"
# El vector $v_1$ es el ciclo de las estaciones del hemisferio sur, y $u_1$ dice lo cálido que fue cada año. Sus tres picos, 1983, 1997 y 1998, corresponden a los dos episodios más intensos de **El Niño** de esas seis décadas. La escala se puede repartir entre los dos factores como convenga: si multiplicas uno por un número y divides el otro por ese mismo número, la capa no cambia.
#
# Una sola capa obliga a todos los años a tener la misma forma, y por eso llega a equivocarse en más de tres grados: 1997 empezó con temperaturas normales y terminó muy cálido, y a 1998 le pasó lo contrario. De eso se ocupa la segunda capa, que enfrenta el principio del año con el final. Cuántas capas conviene conservar es el tema de la unidad 03.

# %% [raw] id="diapositivas-1-5" tags=["diapositivas"]
# ## Una sola capa: 73 números
# @figura factores-comparacion
# @salida factores-comparacion
# @notas 4 min. Es la respuesta a la pregunta inicial: un número por año y otro por mes. Pregunta qué no puede dibujar una sola capa: un año que empieza normal y acaba cálido.
#
# ## Los dos vectores tienen significado
# @figura factores-figura
# $u_1$ describe las filas, y $v_1$, las columnas.
# @notas 4 min. Que los interpreten ellos: los años de El Niño y las estaciones del hemisferio sur. Nadie le ha dicho a la SVD qué es un mes.

# %% [markdown] id="seccion-1-6"
# ## 1.6 El rango y los cuatro subespacios
#
# Las capas con $\sigma_i = 0$ no aportan nada, y cada una de las demás añade a las filas una dirección nueva, $v_i$, perpendicular a las anteriores. Por tanto, **el rango $r$ es el número de valores singulares distintos de cero**. En la matriz siguiente, la tercera fila es la suma de las otras dos, así que su rango es 2.
#
# > **Predice.** ¿Cuántos de los valores singulares que calcula el ordenador serán mayores que cero?

# %% id="rango-trampa"
D = np.array([[0.1, 0.2, 0.7, 0.3], [0.7, 0.1, 0.2, 0.6], [0.8, 0.3, 0.9, 0.9]])
U, s, Vt = np.linalg.svd(D)
print("Mayores que cero:", np.sum(s > 0))
print("¿Es el tercero menor que 1e-15?", s[2] < 1e-15)

# %% [markdown] id="rango-umbral"
# Los tres. El ordenador guarda unas 16 cifras de cada número, y donde debería haber un cero queda un error de redondeo del orden de $10^{-16}\,\sigma_1$. Por eso se usa el **rango numérico** (*numerical rank*): cuántos valores singulares superan un umbral. El umbral debe ser **relativo**, una fracción pequeña de $\sigma_1$. Con uno fijo, bastaría cambiar de unidades para cambiar el rango:

# %% id="rango-unidades"
print("Escala  Rango con umbral fijo  Con relativo")
for escala in [1, 1e-12, 1e12]:
    valores = np.linalg.svd(escala * D, compute_uv=False)
    fijo, relativo = valores > 1e-10, valores > 1e-10 * valores[0]
    print(f"{escala:<6g}{fijo.sum():>23}{relativo.sum():>14}")

# %% [markdown] id="subespacios"
# Conocido el rango, la SVD **completa** reparte sus vectores en cuatro grupos, y cada grupo es una base ortonormal de un subespacio.
#
# | Subespacio | Qué contiene | Base | Dimensión |
# |---|---|---|---|
# | Espacio de columnas (*column space*) | Todos los resultados $Ax$ | $u_1, \dots, u_r$ | $r$ |
# | Núcleo izquierdo (*left null space*) | Los $y$ con $A^\top y = 0$ | $u_{r+1}, \dots, u_m$ | $m - r$ |
# | Espacio de filas (*row space*) | Las combinaciones de las filas | $v_1, \dots, v_r$ | $r$ |
# | Núcleo (*null space*) | Los $x$ con $Ax = 0$ | $v_{r+1}, \dots, v_n$ | $n - r$ |
#
# La razón está en la suma de capas: $Ax = \sigma_1 (v_1 \cdot x)\, u_1 + \dots + \sigma_r (v_r \cdot x)\, u_r$. Al variar $x$ se obtienen todas las combinaciones de $u_1, \dots, u_r$ y ninguna otra cosa, y el resultado vale cero justo cuando $x$ es perpendicular a $v_1, \dots, v_r$. Eso da la primera fila de la tabla y la última. Las otras dos salen de aplicar lo mismo a $A^\top = V \Sigma^\top U^\top$.
#
# Nuestra $D$ tiene cuatro columnas y rango 2, así que anula dos direcciones. Una es $v_3$, cuyo valor singular es cero. La otra es $v_4$, que ni siquiera tiene valor singular y que la SVD reducida no habría calculado. Y el núcleo izquierdo descubre cómo construimos la matriz: fila 1 + fila 2 − fila 3 = 0.

# %% id="subespacios-cuentas"
ver(D_por_v3=D @ Vt[2], D_por_v4=D @ Vt[3], u3_reescalado=U[:, 2] / U[0, 2])

# %% [raw] id="diapositivas-1-6" tags=["diapositivas"]
# ## El rango cuenta los $\sigma_i$ no nulos
# En esta matriz, la tercera fila es la suma de las otras dos.
# @codigo rango-trampa
# @pausa
# @salida rango-trampa
# @notas 4 min. Pide que predigan la primera línea. Donde debería haber un cero queda un error de redondeo.
#
# ## El umbral debe ser relativo
# @codigo rango-unidades
# @salida rango-unidades
# Con un umbral fijo, cambiar de unidades cambiaría el rango.
# @notas 3 min. Las tres matrices tienen rango 2, y el umbral fijo da tres respuestas distintas.
#
# ## Votación
# @pregunta rango-numerico
# @notas 3 min.
#
# ## La SVD completa da los cuatro subespacios
# @texto | Subespacio |
# @notas 5 min. Dedúcelo de la suma de capas aplicada a un vector. Error habitual: buscar el núcleo en la SVD reducida de una matriz ancha, donde faltan vectores.

# %% [markdown] id="seccion-1-7"
# ## 1.7 Qué es único y qué no

# %% [markdown] id="unicidad"
# Si comparas tu SVD con la de otra persona, los valores singulares coincidirán, porque son las longitudes de los semiejes de una misma elipse. Los vectores pueden no coincidir, y por dos motivos.
#
# El primero son los **signos**. Como $(-u_i)(-v_i)^\top = u_i v_i^\top$, puedes cambiar de signo $u_i$ y $v_i$ **a la vez** sin alterar la capa. Si cambias solo uno, la capa se resta en lugar de sumarse y obtienes otra matriz.

# %% id="unicidad-signos"
U, s, Vt = np.linalg.svd(C)
cambio = np.diag([1, -1])  # cambia el signo del segundo vector
ver(
    cambiando_u2_y_v2=(U @ cambio) @ np.diag(s) @ (cambio @ Vt),
    cambiando_solo_u2=(U @ cambio) @ np.diag(s) @ Vt,
)

# %% [markdown] id="cierre"
# El segundo son los **empates**. Si en el plano $\sigma_1 = \sigma_2$, la elipse es una circunferencia y cualquier par de direcciones perpendiculares sirve de ejes: la identidad, por ejemplo, es $Q I Q^\top$ para cualquier $Q$ ortogonal. Lo mismo ocurre con los vectores del núcleo y del núcleo izquierdo, donde vale cualquier base ortonormal.
#
# Así que una SVD no se comprueba comparándola con otra, sino viendo que cumple la definición: vectores ortonormales, valores no negativos y ordenados, y producto igual a $A$. El tutor de los ejercicios hace exactamente eso, y acepta cualquier elección válida de signos o de base.

# %% [raw] id="diapositivas-1-7" tags=["diapositivas"]
# ## Los valores son únicos; los vectores, no
# - **Signos:** $u_i$ y $v_i$ pueden cambiar de signo, pero solo a la vez.
# - **Empates:** si $\sigma_1 = \sigma_2$, la elipse es una circunferencia y sirven otros ejes.
# @pausa
# Una SVD se comprueba con **la definición**, no comparándola con otra.
# @notas 4 min. Avisa de que sus signos pueden no coincidir con los del compañero, y de que el tutor acepta cualquier elección válida.
#
# ## Votación
# @pregunta otra-svd
# @notas 3 min.

# %% [markdown] id="resumen"
# ## Resumen
#
# - Toda matriz gira, estira y vuelve a girar: $A = U\Sigma V^\top$, o bien $Av_i = \sigma_i u_i$.
# - NumPy devuelve `U`, `s` y `Vt`. Los $u_i$ son columnas de `U`; los $v_i$, filas de `Vt`.
# - $A$ es una suma de capas $\sigma_i u_i v_i^\top$, ordenadas por tamaño. En una tabla, $u_i$ habla de las filas y $v_i$, de las columnas.
# - El rango es el número de valores singulares que superan un umbral relativo a $\sigma_1$. En la SVD completa, los vectores que vienen después son bases de los dos núcleos.
# - Los valores singulares son únicos. Los vectores no: admiten cambios de signo por parejas, y de base en los empates y en los núcleos.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - Toda matriz gira, estira
# @notas 2 min. Hoy la SVD la ha calculado NumPy. En la próxima unidad la calcularán con lápiz y papel.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("01-svd")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 01](01-svd-ejercicios.ipynb).
#
# <small>Temperaturas: NOAA, región Niño 1+2, dominio público.</small>
