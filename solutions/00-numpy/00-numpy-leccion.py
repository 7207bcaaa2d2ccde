# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Después: [ejercicios de esta unidad](00-numpy-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 00 · NumPy para álgebra lineal
#
# Tenemos la temperatura del océano Pacífico frente a Ecuador y Perú en cada mes de 1950 a 2010. Sube y baja varios grados con las estaciones, y algunos años se dispara. Debajo de todo ese vaivén, **¿se calentó el mar en esos sesenta años? ¿Cuánto?**
#
# Para contestar necesitarás justo las herramientas que usa el resto del curso. Cuando termines sabrás trabajar en un cuaderno, operar con tablas enteras de números sin escribir bucles, proyectar un vector sobre otros y reconocer los errores de los que NumPy no avisa. Solo necesitas matrices y un poco de Python. Estudiar la lección lleva unas dos horas y cuarto, y puedes ahorrarte unos 10 minutos si ya has usado cuadernos. Los ejercicios llevan unas dos horas más.
#
# <!-- cuaderno -->
#
# Haz clic en el recuadro de código de aquí debajo y pulsa **Mayús + Intro** (*Shift + Enter*). Sigue así, de arriba abajo, con todos los demás, aunque ya muestren un resultado.
#
# <!-- /cuaderno -->

# %% id="preparacion" alt="Temperatura mensual del mar de 1950 a 2010. Oscila cada año entre unos 20 y 26 °C, con picos de unos 29 °C en 1983 y 1998. No se aprecia ninguna tendencia."
import numpy as np

from tutor_svd import datos
from tutor_svd.graficos import arrays as graficos
from tutor_svd.impresion import ver

mar = datos.el_nino()
graficos.serie(mar)

# %% [markdown] id="cuaderno"
# Acabas de cargar NumPy, con su abreviatura habitual `np`, y la biblioteca del curso, `tutor_svd`, que trae los datos y los dibujos. En la gráfica, las estaciones lo tapan todo. Antes de quitarlas de en medio, veamos dónde estás trabajando.

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Sesenta años de temperaturas
# @figura preparacion
# Las estaciones lo tapan todo. Debajo de ese vaivén, **¿se calentó el mar? ¿Cuánto?**
# @notas 3 min. Pide una apuesta a mano alzada: se calentó, se enfrió o no se puede saber. Anota el resultado para el final. Conviene que sigan la clase con el cuaderno abierto.

# %% [markdown] id="seccion-0-1"
# ## 0.1 El cuaderno, las funciones y el tutor
#
# ### Celdas y kernel (opcional si ya has usado cuadernos)
#
# Un **cuaderno** (*notebook*) es una lista de **celdas** (*cells*), unas de texto y otras de código. El código lo ejecuta el **kernel**, un Python que sigue en marcha entre celda y celda y recuerda todas las variables. Si la última línea de una celda es un valor, aparece debajo.

# %% id="cuaderno-variable"
grados = 20

# %% id="cuaderno-estado"
grados = grados + 1
grados

# %% [markdown] id="cuaderno-orden"
# > **Predice.** Si vuelves a ejecutar la última celda, ¿saldrá otra vez 21? Pruébalo.
#
# Sale 22, y luego 23. **Al kernel no le importa lo que está escrito en la página, sino lo que has ejecutado y en qué orden**; ese orden es el número entre corchetes que hay a la izquierda de cada celda. Por eso, si corriges una celda, el cambio no cuenta hasta que la ejecutas. Y al abrir el cuaderno otro día verás los resultados antiguos, pero el kernel no recordará nada: un `NameError` suele significar que falta ejecutar alguna celda de arriba. Cuando aparezca un error, empieza a leerlo por su última línea.
#
# | Para… | Haz esto |
# |---|---|
# | Añadir una celda | Pulsa el botón **+** de la barra del cuaderno (**Insertar celda debajo**) |
# | Recuperar una celda borrada | **Editar → Deshacer operación de celda** |
# | Volver a ver bien un texto que has abierto con doble clic | Ejecútalo, con **Mayús + Intro** |
# | Parar una celda que no termina y muestra `[*]` | **Kernel → Interrumpir el intérprete** |
# | Empezar de cero y ejecutarlo todo en orden | **Kernel → Reiniciar el intérprete and Ejecutar todas las celdas**, o el botón ▶▶ |
# | Guardar | **Archivo → Guardar Notebook**, o **Ctrl + S** (⌘ + S en un Mac) |
#
# La traducción de JupyterLab está a medias, y llama al kernel unas veces «intérprete» y otras «núcleo». En este curso siempre diremos kernel, porque el núcleo de una matriz es otra cosa. Reiniciarlo borra las variables, pero nunca lo que has escrito.
#
# ### Funciones: `return` no es `print`
#
# En cada ejercicio escribirás una **función** (*function*): recibe unos **argumentos** (*arguments*) y devuelve un resultado. Su cuerpo son las líneas con sangría que siguen a `def`. Esta pretende dar el punto medio de dos temperaturas.
#
# > **Predice.** ¿Qué valor quedará guardado en `resultado`?


# %% id="funciones-print"
def punto_medio(a, b):
    print((a + b) / 2)


resultado = punto_medio(20, 25)
print("resultado vale", resultado)

# %% [markdown] id="tutor"
# El 22.5 aparece en la pantalla, pero `resultado` vale `None`, que en Python significa «nada». `print` le enseña un valor a una persona; `return` se lo entrega al programa, que puede seguir calculando con él. Además, `return` termina la función en el acto, aunque esté dentro de un bucle. Para entregar dos resultados se escribe `return a, b`, y quien llama los recibe en ese orden.
#
# ### El tutor
#
# Debajo de cada ejercicio hay una celda que le pasa tu función al tutor. El tutor la prueba con varias entradas y, si falla, te dice qué propiedad no se cumple, con qué datos y, cuando reconoce el error, qué sección te conviene repasar. Ensayemos con la función anterior.

# %% id="tutor-falla"
from tutor_svd.unidades.u00_numpy import TutorDeEnsayo

tutor = TutorDeEnsayo()
tutor.comprobar("punto_medio", punto_medio)

# %% [markdown] id="tutor-pistas"
# Si no ves cómo seguir, pide una pista. Hay dos o tres por ejercicio, cada una más concreta que la anterior. Ni las pistas ni los intentos restan puntos.

# %% id="tutor-pista"
tutor.pista("punto_medio", 1)

# %% [markdown] id="tutor-corregir"
# Corregimos la función, la ejecutamos para que el kernel conozca la nueva versión y volvemos a comprobar. Después, estropéala tú: quita los paréntesis de `(a + b)`, con lo que Python dividirá antes de sumar, y lee lo que dice el tutor.


# %% id="tutor-acierta"
def punto_medio(a, b):
    return (a + b) / 2


tutor.comprobar("punto_medio", punto_medio)

# %% [markdown] id="entregar"
# ### Entregar
#
# Cada unidad tiene dos cuadernos: el de la lección, que puedes modificar a tu gusto, y el de ejercicios, que es el que se entrega. Este último termina con `tutor.progreso(globals())`, que marca cada ejercicio como resuelto (✔), todavía con fallos (✘) o sin intentar (○). Para entregar:
#
# 1. Reinicia el kernel y ejecuta todas las celdas, con el botón ▶▶. Así descubres si algo funcionaba solo gracias a una celda que ya has borrado.
# 2. Mira el progreso y comprueba que has contestado la pregunta escrita, que corrige una persona.
# 3. Guarda, y sube el archivo que termina en `-ejercicios.ipynb` adonde te indiquen en tu asignatura. **Archivo → Descargar** te da una copia. No lo conviertas en PDF.
#
# Al calificar, tus funciones se prueban con los mismos tipos de casos que ves tú, pero con otros números.

# %% [raw] id="diapositivas-0-1" tags=["diapositivas"]
# ## La misma celda, dos veces
# @codigo cuaderno-variable
# @codigo cuaderno-estado
# @texto Si vuelves a ejecutar la última celda
# @pausa
# Sale 22, y luego 23. El kernel no recuerda lo que está escrito, sino **lo que has ejecutado**.
# @notas 4 min. Hazlo en directo, reinicia el kernel y provoca un `NameError`. Error habitual: corregir una celda y no volver a ejecutarla.
#
# ## `return` no es `print`
# @codigo funciones-print
# @texto ¿Qué valor quedará guardado
# @pausa
# @salida funciones-print
# @notas 4 min. Como el número aparece en pantalla, muchos dan la función por buena. Enseña en el cuaderno qué responde el tutor y cómo se pide una pista.
#
# ## Antes de entregar
# @texto 1. Reinicia el kernel
# @notas 2 min. Di dónde y cuándo se entrega en tu asignatura. Errores habituales: subir la lección en lugar de los ejercicios, o un PDF.

# %% [markdown] id="seccion-0-2"
# ## 0.2 Formas y ejes
#
# NumPy guarda vectores y matrices en un mismo tipo de objeto, el **array**. Lo primero que hay que mirar de un array es su **forma** (*shape*): cuántas entradas tiene a lo largo de cada **eje** (*axis*). Una matriz $m \times n$ tiene forma `(m, n)`; el eje 0 recorre las filas y el eje 1, las columnas. Las operaciones aritméticas actúan entrada a entrada, sin bucles, y la potencia se escribe `**`. (La función `ver` es un `print` que pone nombre y redondea; `ver(1, …)` deja un solo decimal.)

# %% id="formas-array"
M = np.array([[1, 2, 6], [3, 8, 4]])
print("Forma:", M.shape, "  Filas:", len(M), "  Entradas:", M.size)
ver(M=M, por_diez_más_uno=10 * M + 1, al_cuadrado=M**2)

# %% [markdown] id="formas-indices"
# Nuestros datos son una matriz `T` con una fila por año y una columna por mes. Los índices van entre corchetes, primero la fila y luego la columna, y **cuentan desde cero**; los negativos cuentan desde el final. Una **rebanada** (*slice*) `i:j` toma desde `i` hasta `j` sin incluirlo, y los dos puntos solos significan «todo». Con un único índice, como en `T[0]`, se toma la fila entera.

# %% id="formas-tabla"
T, años = mar.valores, mar.filas
ver(marzo_de_1950=T[0, 2], diciembre_de_2010=T[-1, -1], enero_a_marzo_de_1950=T[0, 0:3])
print(f"La tabla: {T.shape}. Un año: {T[0].shape}. Todos los marzos: {T[:, 2].shape}")

# %% [markdown] id="formas-ejes"
# Tanto una fila como una columna salen con un solo eje, con formas como `(12,)`. Un array así es un vector a secas: **no es ni fila ni columna**.
#
# Los métodos `sum`, `mean`, `min` y `max` resumen el array entero en un número. Con `axis` resumen a lo largo de un solo eje, y la regla es que **`axis` nombra el eje que desaparece**.

# %% id="formas-ejes-figura" alt="Una matriz con filas 1, 2, 6 y 3, 8, 4. Con axis=0, las flechas bajan por las columnas y dan tres medias: 2, 5 y 5. Con axis=1, recorren las filas y dan dos: 3 y 5."
graficos.ejes(M)

# %% [markdown] id="formas-predice"
# > **Predice.** Queremos la media de cada año, es decir, de cada fila, y las filas son el eje 0. ¿Cuántos números dará `T.mean(axis=0)`?

# %% id="formas-medias"
normal = T.mean(axis=0)
print("Con axis=0:", normal.shape, "  Con axis=1:", T.mean(axis=1).shape)
ver(1, normal=normal, media_de_todo=T.mean())

# %% [markdown] id="formas-mascaras"
# Da 12, y no 61: han desaparecido los años y queda un número por mes. No era lo que buscábamos, pero nos servirá, porque es el año *normal*, que va de 26.2 °C en marzo a 20.6 °C en septiembre. Las medias anuales salen con `axis=1`.
#
# Comparar un array con un número (con `>`, `<=`, `==` o `!=`) da una **máscara** (*mask*): un array de `True` y `False`. Sumarla cuenta los `True`, y ponerla entre corchetes elige esas entradas. `np.where(mascara, a, b)` toma de `a` donde hay `True` y de `b` en el resto.

# %% id="formas-mascara"
marzos = T[:, 2]
calidos = marzos > 28
ver(cuántos=calidos.sum(), cuáles=años[calidos], sus_temperaturas=marzos[calidos])
ver(M_sin_pasar_de_5=np.where(M > 5, 5, M))

# %% [raw] id="diapositivas-0-2" tags=["diapositivas"]
# ## Una fila por año, una columna por mes
# `T[0, 2]` es una entrada; `T[0]`, una fila, y `T[:, 2]`, una columna.
# @salida formas-tabla
# Los índices cuentan **desde cero**, y `i:j` no incluye `j`.
# @notas 3 min. Pregunta cómo se pide agosto del primer año: `T[0, 7]`. Insiste en que un array de un solo eje no es ni fila ni columna.
#
# ## `axis` nombra el eje que desaparece
# @figura formas-ejes-figura
# `T` tiene 61 años por 12 meses. ¿Cuántos números da `T.mean(axis=0)`?
# @pausa
# Doce: desaparecen los años y queda el año *normal*.
# @notas 4 min. Casi todos esperan 61, porque «las filas son el eje 0». Haz que escriban la forma de la tabla y tachen el eje nombrado.

# %% [markdown] id="seccion-0-3"
# ## 0.3 Broadcasting: operar con formas distintas

# %% [markdown] id="broadcasting"
# Para quitar las estaciones hay que restar el año normal, de forma `(12,)`, a cada una de las 61 filas de `T`. NumPy lo hace solo: repite el array pequeño hasta que tiene la forma del grande. Este mecanismo se llama ***broadcasting*** (difusión). En el dibujo, las casillas punteadas son las repeticiones.

# %% id="broadcasting-figura" alt="Dos restas a una matriz de forma (2, 3). Arriba, el vector 2, 5, 5 se repite en las dos filas. Abajo, la columna 3, 5 se repite en las tres columnas. Los dos resultados tienen forma (2, 3)."
graficos.broadcasting(M, np.array([2, 5, 5]), np.array([[3], [5]]))

# %% [markdown] id="broadcasting-regla"
# > **Regla.** Las dos formas se alinean **por la derecha**. En cada eje, los tamaños deben coincidir, o bien uno de ellos debe ser 1 o faltar; en ese caso, se repite.
#
# Así, `(61, 12)` y `(12,)` encajan. Lo que queda al restar se llama **anomalía** (*anomaly*): cuánto se apartó cada mes de lo normal para ese mes.

# %% id="broadcasting-anomalias" alt="Anomalía de cada mes de 1950 a 2010, por encima o por debajo de cero. Destacan dos picos de más de 4 °C, hacia 1983 y 1997. Antes de 1976 abundan los meses fríos."
anomalias = T - normal
graficos.anomalias(mar, anomalias)

# %% [markdown] id="broadcasting-trampa"
# Ahora se ven los calentamientos pasajeros que se conocen como **El Niño**, sobre todo los de 1982–1983 y 1997–1998, y parece que la izquierda de la gráfica es algo más fría que la derecha.
#
# Si quisiéramos restar a cada fila *su propia* media, `T - T.mean(axis=1)` daría un error, porque `(61, 12)` y `(61,)` no encajan por la derecha. Ese error sería una suerte, porque nos avisaría. Quedémonos con los doce primeros años, para que la tabla sea cuadrada.
#
# > **Predice.** Tras restar a cada fila su media, todas las filas deberían tener media cero. ¿Qué pasará con la primera de estas dos restas?

# %% id="broadcasting-cuadrada"
doce = T[:12]
mal = doce - doce.mean(axis=1)  # (12, 12) con (12,)
bien = doce - doce.mean(axis=1, keepdims=True)  # (12, 12) con (12, 1)
ver(2, medias_mal=mal.mean(axis=1), medias_bien=bien.mean(axis=1))

# %% [markdown] id="broadcasting-columna"
# Python no protesta, pero el resultado es incorrecto: a todos los eneros se les ha restado la media de 1950, a los febreros la de 1951… Un vector siempre se alinea con las columnas. Para que vaya con las filas hay que darle forma de columna, `(m, 1)`, bien con `keepdims=True`, que conserva con tamaño 1 el eje resumido, bien escribiendo `v[:, None]`. De aquí sale un buen hábito: **prueba tu código con matrices que no sean cuadradas**.
#
# Cuando se encuentran una columna y un vector, se repiten los dos y sale la tabla de todas las parejas. Es muy útil si lo buscas, y una sorpresa si esperabas restar tres números de otros tres:

# %% id="broadcasting-parejas"
v = np.array([1, 2, 3])
ver(vector_menos_vector=v - v, columna_menos_vector=v[:, None] - v)

# %% [raw] id="diapositivas-0-3" tags=["diapositivas"]
# ## *Broadcasting*: el array pequeño se repite
# @figura broadcasting-figura
# @texto **Regla.**
# @notas 4 min. Escribe en la pizarra dos formas, una bajo otra y alineadas por la derecha. Pregunta si `(61, 12)` encaja con `(12,)`, con `(61,)` y con `(61, 1)`: sí, no y sí.
#
# ## Una resta quita las estaciones
# @codigo broadcasting-anomalias
# @figura broadcasting-anomalias
# @notas 2 min. Los dos grandes picos son episodios de El Niño. Pregunta si alguien quiere cambiar su apuesta.
#
# ## Con una matriz cuadrada, el error no avisa
# @codigo broadcasting-cuadrada
# ¿Quedan todas las filas con media cero en las dos restas?
# @pausa
# @salida broadcasting-cuadrada
# Un vector se alinea con las columnas. **Prueba con matrices no cuadradas.**
# @notas 4 min. Pide que predigan las medias antes de mostrarlas. A todos los eneros se les ha restado la media del primer año.
#
# ## Votación
# @pregunta dividir-filas
# @notas 3 min.

# %% [markdown] id="seccion-0-4"
# ## 0.4 Dos productos: `@` y `*`

# %% [markdown] id="productos"
# El asterisco multiplica entrada a entrada. El **producto de matrices** (*matrix product*) del álgebra, filas por columnas, se escribe `@`. Con matrices cuadradas los dos funcionan, así que confundirlos no hace saltar ningún error. Multiplicar por la identidad, `np.eye(2)`, debería dejar la matriz como está:

# %% id="productos-trampa"
A = np.array([[1, 2], [3, 4]])
ver(con_asterisco=A * np.eye(2), con_arroba=A @ np.eye(2))

# %% [markdown] id="productos-formas"
# En `@`, el último eje del factor izquierdo y el primero del derecho deben medir lo mismo, y desaparecen al sumar sobre ellos.
#
# | Operación | Formas | Resultado |
# |---|---|---|
# | Matriz por matriz, `A @ B` | `(m, n)` y `(n, k)` | `(m, k)` |
# | Matriz por vector, `A @ x` | `(m, n)` y `(n,)` | `(m,)` |
# | **Producto escalar** (*dot product*) $x \cdot y$, `x @ y` | `(n,)` y `(n,)` | Un número |
#
# El producto escalar multiplica las entradas por parejas y las suma: $x \cdot y = x_1 y_1 + \dots + x_n y_n$. La **traspuesta** (*transpose*) $A^\top$, que cambia filas por columnas, es `A.T`. A un vector de un solo eje, `.T` no le hace nada. Como cada entrada de un producto es el producto escalar de una fila por una columna, `M @ M.T` reúne los productos escalares entre las filas de `M`, y `M.T @ M`, entre sus columnas.
#
# Usemos `@` para calcular bien la temperatura de cada año. Febrero debe pesar menos que enero, así que multiplicamos cada mes por la fracción del año que ocupa y sumamos: eso es el producto escalar de cada fila de `T` por un vector de fracciones.

# %% id="productos-medias" alt="Temperatura media de cada año, de 1950 a 2010. Casi todas están entre 22 y 24 °C, con saltos irregulares; 1983 y 1997 se acercan a 26 °C."
dias = np.array([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
y = T @ (dias / 365)  # (61, 12) @ (12,) da (61,)
graficos.por_fecha(años, y)

# %% [markdown] id="vistas"
# Hemos reducido el problema a un vector $y$ de 61 temperaturas. Antes de seguir, una precaución: en NumPy es muy fácil estropear unos datos sin darse cuenta.

# %% [raw] id="diapositivas-0-4" tags=["diapositivas"]
# ## `*` no es el producto de matrices
# @codigo productos-trampa
# @pausa
# @salida productos-trampa
# @notas 3 min. Multiplicar por la identidad debería dejar la matriz igual. Con matrices cuadradas, confundir los dos productos no da ningún error.
#
# ## En `@`, los ejes que se tocan desaparecen
# @texto | Operación | Formas |
# @notas 2 min. Que digan la forma de `(61, 12) @ (12,)`, de `(12, 61) @ (61, 12)` y de `(61, 12) @ (61,)`: son `(61,)`, `(12, 12)` y un error.
#
# ## Un solo producto da las 61 medias anuales
# @codigo productos-medias
# @figura productos-medias
# @notas 2 min. Cada mes pesa la fracción del año que ocupa. El problema queda reducido a un vector de 61 temperaturas.

# %% [markdown] id="seccion-0-5"
# ## 0.5 Vistas y copias
#
# > **Predice.** La celda siguiente toma la primera fila de `A` y le resta 100. ¿Cambia `A`?

# %% id="vistas-trampa"
A = np.array([[1, 2], [3, 4]])
fila = A[0]
fila -= 100
ver(A=A)

# %% [markdown] id="vistas-regla"
# Sí. Para ahorrar memoria, una rebanada no copia los números: es una **vista** (*view*), otra ventana a los mismos datos. Y `-=` escribe sobre esos datos, mientras que `fila = fila - 100` habría creado un array nuevo.
#
# | Comparten los datos con `A` | Son arrays nuevos | Escriben sobre `A` |
# |---|---|---|
# | `B = A` | `A.copy()`, `A.astype(float)` | `A -= 1`, `A *= 2`, `A /= 2` |
# | `A[0]`, `A[:, 1]`, `A[:2]` | `A - 1`, `A @ B`, `np.where(…)` | `A[0] = 7`, `A[A < 0] = 0` |
# | `A.T` | `A[A < 0]`, `A[[1, 0]]` | `A.sort()` |
#
# Esto importa sobre todo en las funciones, porque un argumento no es una copia, sino el propio array de quien llama. Las dos funciones siguientes devuelven lo mismo, pero una de ellas destruye los datos que recibe.


# %% id="vistas-funciones"
def sin_negativos_mal(x):
    x[x < 0] = 0
    return x


def sin_negativos(x):
    x = x.copy()
    x[x < 0] = 0
    return x


lecturas = np.array([-2, 5, -1])
ver(con_copia=sin_negativos(lecturas), lecturas_quedan=lecturas)
ver(sin_copia=sin_negativos_mal(lecturas), lecturas_quedan=lecturas)

# %% [markdown] id="normas"
# En este curso, **ninguna función debe modificar sus argumentos**, y el tutor lo comprueba.

# %% [raw] id="diapositivas-0-5" tags=["diapositivas"]
# ## ¿Una copia, o los mismos datos?
# @codigo vistas-trampa
# ¿Cambia `A`?
# @pausa
# @salida vistas-trampa
# Una rebanada es una **vista**. Un argumento tampoco es una copia: ninguna función debe modificar los suyos.
# @notas 3 min. Quien viene de las listas de Python espera una copia. El tutor comprueba en todos los ejercicios que los argumentos quedan intactos.
#
# ## Votación
# @pregunta vista-o-copia
# @notas 3 min. Si das la unidad en dos clases, corta después de esta votación.

# %% [markdown] id="seccion-0-6"
# ## 0.6 Normas, ángulos y proyecciones
#
# La **norma** (*norm*) de un vector es su longitud, $\|x\| = \sqrt{x \cdot x}$, y la distancia entre dos vectores es la norma de su diferencia. Los cuadrados impiden que las diferencias positivas cancelen a las negativas; el valor absoluto, `np.abs`, es otra manera de lograrlo. Al dividir un vector no nulo entre su norma lo **normalizas** (*normalize*): queda un vector **unitario** (*unit vector*), de longitud 1. El producto escalar mide también el ángulo $\theta$ entre dos vectores no nulos:
#
# $$\cos\theta = \frac{x \cdot a}{\|x\|\,\|a\|}.$$
#
# El coseno vale 1 si apuntan en el mismo sentido, −1 si apuntan en sentidos opuestos y 0 si son perpendiculares u **ortogonales** (*orthogonal*). Todo esto sirve igual con 2 entradas que con 61. La función `np.linalg.norm` admite `axis` y `keepdims`; sin ellos, trata una matriz como un solo vector largo.

# %% id="normas-cuentas"
x, a = np.array([3.0, 4.0]), np.array([2.0, 1.0])
norma = np.linalg.norm
ver(norma_de_x=norma(x), x_normalizado=x / norma(x), coseno=x @ a / (norma(x) * norma(a)))

# %% [markdown] id="proyeccion"
# Ahora, la pregunta de la que sale medio curso: de todos los múltiplos $t\,a$ de un vector, ¿cuál queda más cerca de $x$?
#
# > **Predice.** Cuando $t\,a$ esté lo más cerca posible de $x$, ¿qué ángulo formará con la recta el trazo que los une? Búscalo con el deslizador.

# %% id="proyeccion-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="El punto t por a recorre la recta de a, unido por un trazo a la punta de x. Al lado, la longitud del trazo según t: baja hasta t = 2 y vuelve a subir."
graficos.explorar_sombra(x, a)

# %% id="proyeccion-figura" alt="El vector x = (3, 4) y la recta de a = (2, 1). El trazo de x al punto (4, 2) es perpendicular a la recta. Al lado, la curva de la distancia alcanza su mínimo, 2.24, en t = 2."
graficos.sombra(x, a, t=2)

# %% [markdown] id="proyeccion-formula"
# El mínimo está en $t = 2$, el punto $(4, 2)$. Lo que le falta para llegar a $x$, el **residuo** (*residual*), es $(-1, 2)$, que es perpendicular a $a = (2, 1)$. En general, al imponer $a \cdot (x - t\,a) = 0$ y despejar $t$ se obtiene la **proyección** (*projection*) de $x$ sobre $a$:
#
# $$\frac{a \cdot x}{a \cdot a}\; a.$$
#
# Sobre un vector unitario $q$ se reduce a $(q \cdot x)\, q$. La proyección es el punto más cercano por el teorema de Pitágoras: para ir de $x$ a cualquier otro punto de la recta hay que recorrer la hipotenusa de un triángulo que tiene el residuo como cateto. Ojo con la fórmula corta, que solo vale si el vector mide 1:

# %% id="proyeccion-trampa"
q = a / norma(a)
ver(sin_normalizar=(a @ x) * a, normalizando=(q @ x) * q)

# %% [markdown] id="proyeccion-media"
# Volvamos al mar. Decir «la temperatura no cambió» es aproximar $y$ por un múltiplo del vector $(1, 1, \dots, 1)$. Con ese vector, la fórmula da como $t$ la suma de las temperaturas dividida entre 61: **la media es una proyección**.

# %% id="proyeccion-unos"
unos = np.ones(61)
ver(2, mejor_t=(unos @ y) / (unos @ unos), media=y.mean())

# %% [raw] id="diapositivas-0-6" tags=["diapositivas"]
# ## El producto escalar mide longitudes y ángulos
# La **norma** de $x$ es su longitud, la raíz de $x \cdot x$.
# @formula \cos\theta
# Si el producto escalar es cero, los vectores son **ortogonales**.
# @notas 3 min. Subraya que todo esto vale igual con 2 entradas que con 61.
#
# ## ¿Qué múltiplo de $a$ queda más cerca de $x$?
# @figura proyeccion-deslizador
# @notas 4 min. Mueve el deslizador y deja que la clase diga cuándo parar. El mínimo está en $t = 2$. Pregunta entonces por el ángulo entre el trazo y la recta: es recto.
#
# ## La proyección deja un residuo perpendicular
# Al imponer $a \cdot (x - t\,a) = 0$ y despejar $t$, queda
# @formula \frac{a \cdot x}{a \cdot a}
# Si el vector mide 1, el denominador desaparece.
# @notas 5 min. Dedúcela en la pizarra, imponiendo que el residuo sea perpendicular. Error habitual: usar la fórmula corta con un vector que no mide 1. Como ejemplo, proyectar sobre un vector de unos da la media.
#
# ## Votación
# @pregunta proyeccion
# @notas 3 min.

# %% [markdown] id="seccion-0-7"
# ## 0.7 Gram–Schmidt y la factorización QR

# %% [markdown] id="gram-schmidt"
# Decir «la temperatura subió a ritmo constante» es aproximar $y$ por una recta, es decir, por una combinación de dos vectores: `unos` y `años`. Parece natural proyectar sobre cada uno y sumar.
#
# > **Predice.** ¿Pasará esa suma por en medio de los datos, a unos 23 °C?

# %% id="gram-schmidt-trampa"
suma = (unos @ y) / (unos @ unos) * unos + (años @ y) / (años @ años) * años
ver(1, en_1950=suma[0], en_2010=suma[-1])
ver(5, coseno_entre_unos_y_años=unos @ años / (norma(unos) * norma(años)))

# %% [markdown] id="gram-schmidt-metodo"
# ¡Un mar a 46 °C! Los dos vectores son casi paralelos, de modo que las dos proyecciones cuentan casi lo mismo y lo hemos sumado dos veces. **Las proyecciones se pueden sumar cuando las direcciones son perpendiculares**, porque entonces avanzar por una no cambia la proyección sobre las otras.
#
# La solución es quitarle al segundo vector su proyección sobre el primero y quedarse con el residuo, que es perpendicular. En el plano ya lo has hecho: de $a = (2, 1)$ y $x = (3, 4)$ salieron $(2, 1)$ y $(-1, 2)$. Con nuestros dos vectores:

# %% id="gram-schmidt-cuentas"
q1 = unos / norma(unos)
resto = años - (q1 @ años) * q1
q2 = resto / norma(resto)
ver(resto_empieza=resto[:3], resto_acaba=resto[-3:], q1_por_q2=q1 @ q2)

# %% [markdown] id="qr"
# El residuo son los años contados desde 1980, el centro del periodo. Los vectores $q_1$ y $q_2$ son **ortonormales** (*orthonormal*), unitarios y perpendiculares entre sí, y sus combinaciones dan las mismas rectas que las de `unos` y `años`.
#
# > **Método de Gram–Schmidt.** Dados unos vectores linealmente independientes $a_1, \dots, a_n$, a cada uno se le restan sus proyecciones sobre **todos** los $q_i$ ya calculados, y se normaliza lo que queda:
# >
# > $$\begin{gathered} w_j = a_j - \sum_{i<j} (q_i \cdot a_j)\, q_i, \\[4pt] q_j = \frac{w_j}{\|w_j\|}. \end{gathered}$$
#
# Funciona porque, al multiplicar $w_j$ por un $q_k$ anterior, de toda la suma solo sobrevive el término $q_k \cdot a_j$, que cancela al primero. Y $w_j$ nunca es nulo, porque entonces $a_j$ sería combinación de los anteriores. Leída al revés, la fórmula dice que cada $a_j$ es una combinación de $q_1, \dots, q_j$. Si los $a_j$ son las columnas de una matriz $A$, eso es la **factorización QR** (*QR factorization*):
#
# $$A = QR.$$
#
# Las columnas de $Q$ son los $q_j$, así que $Q^\top Q = I$. La matriz $R$ guarda los coeficientes $r_{ij} = q_i \cdot a_j$ y es **triangular superior** (*upper triangular*): bajo la diagonal solo tiene ceros. En la diagonal están las normas $\|w_j\|$.
#
# Con `np.column_stack` ponemos nuestros dos vectores como columnas de una matriz. NumPy calcula su QR por otro método, y puede darte cambiados de signo un $q_j$ y su fila de $R$; por eso imprimimos valores absolutos. Como devuelve dos resultados, los recogemos con dos nombres.

# %% id="qr-numpy"
A = np.column_stack([unos, años])
Q, R = np.linalg.qr(A)
print("A:", A.shape, "  Q:", Q.shape, "  R:", R.shape)
ver(2, R_sin_signos=np.abs(R), norma_de_unos=norma(unos), norma_del_resto=norma(resto))

# %% [markdown] id="qr-recta"
# Ahora sí podemos sumar las proyecciones. El producto `Q.T @ y` da de una vez todos los coeficientes $q_i \cdot y$, y al multiplicar por `Q` se combinan con ellos las columnas. El resultado es la recta más cercana a los datos: la que hace mínima la suma de los cuadrados de las 61 diferencias.

# %% id="qr-tendencia" alt="Las 61 temperaturas anuales y la recta más cercana a ellas, que sube suavemente de unos 22.7 °C en 1950 a unos 23.5 °C en 2010."
recta = Q @ (Q.T @ y)
subida = recta[-1] - recta[0]
graficos.por_fecha(años, y, curvas={"La recta más cercana": recta})
ver(2, en_1950=recta[0], en_2010=recta[-1], subida=subida)

# %% [markdown] id="coma-flotante"
# La recta sube **0.81 °C** en sesenta años. Antes de creerlo quedan dos dudas: si podemos fiarnos de las cuentas del ordenador, y si una subida así podría ser casualidad.

# %% [raw] id="diapositivas-0-7" tags=["diapositivas"]
# ## ¿Se pueden sumar dos proyecciones?
# Una recta es una combinación de `unos` y `años`. Proyectamos las temperaturas sobre cada uno, y sumamos.
# @texto ¿Pasará esa suma
# @pausa
# @salida gram-schmidt-trampa
# Solo se pueden sumar si las direcciones son **perpendiculares**.
# @notas 4 min. Deja que el mar a 46 °C haga su efecto. Los dos vectores son casi paralelos, y hemos contado lo mismo dos veces.
#
# ## Gram–Schmidt las hace perpendiculares
# @texto **Método de Gram–Schmidt.**
# En forma de matriz es $A = QR$, y la proyección de $y$ es $QQ^\top y$.
# @notas 6 min. Hazlo con $a = (2, 1)$ y $x = (3, 4)$: la proyección es $(4, 2)$, y queda $(-1, 2)$. Errores habituales: restar solo la proyección sobre el último vector, o proyectar sobre los vectores originales.
#
# ## La recta más cercana a los datos
# @figura qr-tendencia
# Sube **0.81 °C** en sesenta años. ¿Nos lo creemos?
# @notas 3 min. Quedan dos dudas, y son las dos últimas secciones: las cuentas del ordenador y el azar.

# %% [markdown] id="seccion-0-8"
# ## 0.8 Los números del ordenador
#
# ### Coma flotante
#
# > **Predice.** La teoría dice que $QR = A$, y también que $0.1 + 0.2 = 0.3$. ¿Estará de acuerdo el ordenador con lo segundo?

# %% id="coma-flotante-trampa"
print("¿0.1 + 0.2 == 0.3?", 0.1 + 0.2 == 0.3)
print("¿Difieren en menos de 1e-15?", abs(0.1 + 0.2 - 0.3) < 1e-15)
print("¿1 + 1e-17 == 1?", 1 + 1e-17 == 1)
print("¿Es Q @ R igual a A, salvo redondeo?", np.allclose(Q @ R, A))

# %% [markdown] id="enteros"
# Los números con decimales, de tipo `float`, se guardan en **coma flotante** (*floating point*), con unas 16 cifras significativas. Cada operación redondea, y un sumando unas $10^{16}$ veces menor que otro se pierde (`1e-17` significa $10^{-17}$). Por eso los resultados de un cálculo **no se comparan con `==`**, sino con una **tolerancia** (*tolerance*), como hacen `np.allclose` y el tutor. Nuestro 0.81 no corre peligro: nos sobran más de diez cifras. Para no perderlas, redondea solo al imprimir.
#
# Si en un array divides 0 entre 0, NumPy avisa y sigue adelante con el valor `nan` (*not a number*), que contagia a toda cuenta en la que entre. Cuando veas un `nan`, busca una división entre cero o la raíz de un negativo.
#
# ### Enteros
#
# Todas las entradas de un array son del mismo **tipo** (*dtype*). Si lo creas sin ningún punto decimal, será de enteros, y sus copias también. La división `/` da un array nuevo con decimales (`//` redondea hacia abajo), pero lo que escribas *dentro* de un array de enteros se trunca sin aviso:

# %% id="enteros-truncar"
enteros = np.array([20, 21, 22])
copia, convertida = enteros.copy(), enteros.astype(float)
copia[0] = 23.9
convertida[0] = 23.9
ver(copia=copia, convertida=convertida)

# %% [markdown] id="enteros-foto"
# Para reservar sitio a un resultado usa `np.zeros((m, n))`, que es de tipo `float`; `np.zeros_like(A)` hereda el tipo de `A`. Después puedes rellenarlo por columnas: un bucle `for j in range(n)` da a `j` los valores de 0 a $n - 1$, y `Z[:, j] = v` escribe el vector `v` en la columna `j` de `Z`.
#
# Las fotografías suelen usar un tipo aún más estrecho, `uint8`, que solo admite enteros de 0 (negro) a 255 (blanco).
#
# > **Predice.** Para aclarar una foto le sumamos 80 a cada píxel. ¿Qué le pasará al cielo, que ya era casi blanco?

# %% id="enteros-desbordar" alt="Tres versiones de la foto de un templo: la original; la aclarada en uint8, con el cielo casi negro, y la aclarada en float, con el cielo blanco."
foto = datos.fotografia()
graficos.fotos({"Original": foto, "En uint8": foto + 80, "En float": foto.astype(float) + 80})

pixeles = np.array([10, 200], dtype=np.uint8)
ver(píxeles=pixeles, más_80=pixeles + 80, menos_20=pixeles - 20)

# %% [markdown] id="azar"
# Se vuelve negro. Después de 255 viene otra vez el 0, como en un cuentakilómetros: 200 + 80 da 24, y 10 − 20 da 246. Es un **desbordamiento** (*overflow*), y tampoco avisa. Los dos problemas de los enteros tienen el mismo remedio: **convierte con `.astype(float)` antes de operar**, porque después ya es tarde.

# %% [raw] id="diapositivas-0-8" tags=["diapositivas"]
# ## El ordenador guarda unas 16 cifras
# @texto La teoría dice que
# @pausa
# @salida coma-flotante-trampa
# Los resultados se comparan con **tolerancia**, no con `==`.
# @notas 3 min. Evita la conclusión contraria, que el ordenador no es de fiar: aquí sobran más de diez cifras.
#
# ## Una foto son enteros de 0 a 255
# @texto Para aclarar una foto
# @pausa
# @figura enteros-desbordar
# Se desbordan sin avisar: convierte con `.astype(float)` **antes** de operar.
# @notas 3 min. Después de 255 viene el 0, como en un cuentakilómetros. Cuenta también que un decimal escrito en un array de enteros se trunca.
#
# ## Votación
# @pregunta restar-fotos
# @notas 3 min.

# %% [markdown] id="seccion-0-9"
# ## 0.9 Azar que se puede repetir
#
# Queda la segunda duda. Unos años son cálidos y otros fríos, y bastaría con que unos cuantos cálidos hubieran caído al final para inclinar la recta. Podemos medir cuánto la inclina el puro azar: barajamos las 61 temperaturas, con lo que destruimos cualquier tendencia, y repetimos el cálculo.
#
# Los números aleatorios salen de un **generador** (*generator*), que se crea a partir de un entero, la **semilla** (*seed*). Con la misma semilla se repite la misma secuencia, y así otra persona puede reproducir tu resultado. El método `permutation(n)` da una **permutación** (*permutation*): los índices de 0 a $n - 1$, desordenados. Otros métodos, como `normal`, `uniform` e `integers`, sortean números.
#
# > **Predice.** ¿Cuáles de estas tres permutaciones serán iguales?

# %% id="azar-semilla"
rng = np.random.default_rng(5)
primera = rng.permutation(6)
segunda = rng.permutation(6)
con_otro_generador = np.random.default_rng(5).permutation(6)
ver(primera=primera, segunda=segunda, con_otro_generador=con_otro_generador)
ver(seis_años_barajados=años[primera])

# %% [markdown] id="azar-sorteos"
# La primera y la tercera. **Cada llamada hace avanzar al generador**, así que, si necesitas dos veces el mismo orden, guárdalo en una variable. Y si necesitas muchos distintos, crea el generador una sola vez, fuera del bucle. En código antiguo verás `np.random.seed`, que controla otro generador, compartido por todo el programa, y da otra secuencia.
#
# La última línea muestra cómo se usa una permutación: un array de índices entre corchetes elige esas entradas en ese orden (o esas filas, si es una matriz). Barajemos 5000 veces.

# %% id="azar-barajar" alt="Histograma de la subida en 5000 sorteos: una campana centrada en cero. La subida observada, 0.81 °C, y su opuesta quedan en las colas, con muy pocos sorteos más allá."
rng = np.random.default_rng(2010)
subidas = np.zeros(5000)
for i in range(5000):
    barajada = y[rng.permutation(61)]
    recta_al_azar = Q @ (Q.T @ barajada)
    subidas[i] = recta_al_azar[-1] - recta_al_azar[0]

graficos.azar(subidas, subida)
extremos = np.abs(subidas) >= subida
print(f"Suben o bajan tanto como el mar: {extremos.sum()} sorteos, el {100 * extremos.mean():.1f} %")

# %% [markdown] id="cierre"
# Ya tenemos la respuesta. **Entre 1950 y 2010, esta zona del Pacífico se calentó unos 0.8 °C**, y un cambio así, hacia arriba o hacia abajo, aparece por azar en solo el 3.3 % de los sorteos. Es un indicio serio, aunque no una certeza: la anchura del histograma dice que la cifra podría errar en varias décimas, y al barajar hemos supuesto que un año no influye en el siguiente.
#
# Para llegar aquí hemos elegido nosotros las direcciones sobre las que proyectar, `unos` y `años`. En la unidad 01 será la propia tabla la que diga cuáles son sus mejores direcciones.

# %% [raw] id="diapositivas-0-9" tags=["diapositivas"]
# ## ¿Podría ser casualidad?
# Barajamos los años 5000 veces y repetimos el cálculo.
# @pausa
# @figura azar-barajar
# @salida azar-barajar
# @notas 5 min. Pide que dibujen el histograma antes de verlo, y recupera la apuesta inicial. Es un indicio serio, no una certeza. Error habitual: crear el generador dentro del bucle, con lo que todos los sorteos salen iguales.

# %% [markdown] id="resumen"
# ## Resumen
#
# - El kernel recuerda lo que has ejecutado, no lo que está escrito. Antes de entregar, reinícialo y ejecútalo todo.
# - Una función entrega su resultado con `return` y no modifica sus argumentos. Una rebanada es una vista, no una copia.
# - `axis` nombra el eje que desaparece. El *broadcasting* alinea las formas por la derecha; para ir con las filas hace falta una columna `(m, 1)`.
# - `*` multiplica entrada a entrada, y `@` es el producto de matrices o el escalar.
# - La proyección es el punto más cercano, y deja un residuo perpendicular. Gram–Schmidt da columnas ortonormales, $A = QR$, y con ellas la proyección de $y$ es $QQ^\top y$.
# - Compara con tolerancia, convierte los enteros a `float` antes de operar y da una semilla a cada generador.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - El kernel recuerda
# @notas 2 min. Hoy hemos elegido nosotros las direcciones. En la próxima unidad las elegirá la propia tabla.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("00-numpy")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 00](00-numpy-ejercicios.ipynb).
#
# <small>Temperaturas: NOAA, región Niño 1+2, dominio público. Fotografía: [danielbuechele](https://www.flickr.com/photos/danielbuechele/), [CC BY 2.0](https://creativecommons.org/licenses/by/2.0/), pasada a gris y alterada.</small>
