# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [03 · La mejor aproximación: Eckart–Young](../03-eckart-young/03-eckart-young-leccion.ipynb) · Después: [ejercicios de esta unidad](04-pca-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 04 · PCA: la SVD de los datos centrados
#
# En la unidad 01, una sola capa reprodujo casi entera la tabla de temperaturas del mar frente a Ecuador y Perú. Pero casi todo lo que contaba esa capa ya lo sabe cualquier pescador: que el agua está templada en marzo y fría en septiembre. Lo que le preocupa es lo que cambia. **¿En qué se distingue un año de otro, y cuántos números hacen falta para decirlo?**
#
# Cada año son doce temperaturas, es decir, un punto en un espacio de doce dimensiones que nadie puede dibujar. Si bastaran dos números, veríamos los 61 años en un plano, dejaríamos fuera parte del ruido y cualquier cálculo posterior sería más rápido. Eso es **reducir la dimensión** (*dimensionality reduction*), y su método más usado es el **análisis de componentes principales** (*principal component analysis*, PCA). No necesitas un algoritmo nuevo: es una resta seguida de una SVD.
#
# Cuando termines sabrás calcular un PCA a mano, con NumPy y con scikit-learn, interpretar sus componentes, decidir cuántos conservar y aplicarlo a datos nuevos. Necesitas las unidades 01 a 03. Estudiar la lección lleva cerca de una hora y tres cuartos, con unos 5 minutos de partes opcionales que puedes dejar para cuando las pida un ejercicio o tengas tiempo. Los ejercicios llevan unas dos horas más.

# %% id="preparacion" alt="Las 61 curvas anuales de temperatura, agrupadas en torno al año medio. La de 1954 va siempre por debajo; la de 1997 empieza normal y acaba muy por encima, y la de 1998 hace lo contrario."
import numpy as np

from tutor_svd import datos
from tutor_svd.graficos import pca as graficos
from tutor_svd.impresion import fijar_signos, signos, ver

mar = datos.el_nino()
X = mar.valores  # una fila por año y una columna por mes
graficos.curvas(mar, X, "Temperatura del mar (°C)", destacados=[1954, 1997, 1998])

# %% [markdown] id="direccion"
# A partir de ahora las matrices son tablas de datos, y cambiamos de letras: en lugar de una $A$ de tamaño $m \times n$ tendremos una $X$ de tamaño $n \times d$, con $n$ **observaciones** (*samples*) en las filas y $d$ **variables** (*features*) en las columnas. Aquí $n = 61$ y $d = 12$.

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Cada año es un punto en doce dimensiones
# @figura preparacion
# @negrita ¿En qué se distingue un año
# @notas 3 min. Pide que describan con palabras en qué se distinguen los tres años destacados. Guarda las respuestas, que serán los dos componentes: cuánto calor hubo, y si llegaba o se iba. Avisa del cambio de letras: *n* observaciones y *d* variables.

# %% [markdown] id="seccion-4-1"
# ## 4.1 La dirección de mayor varianza
#
# Empecemos con solo dos meses, marzo y agosto, para poder dibujar cada año como un punto. La **media** (*mean*) de una variable dice dónde están sus valores, y la **varianza** (*variance*), cuánto se dispersan:
#
# $$\begin{gathered} \bar{x} = \frac{1}{n} \sum_{i=1}^n x_i, \\[4pt] \operatorname{var}(x) = \frac{1}{n-1} \sum_{i=1}^n (x_i - \bar{x})^2. \end{gathered}$$
#
# Se divide por $n - 1$ porque las desviaciones ${x_i - \bar{x}}$ suman cero, así que solo $n - 1$ de ellas son libres; NumPy divide por $n$ si no le pasas `ddof=1`. La raíz cuadrada de la varianza es la **desviación típica** (*standard deviation*), y la suma de las varianzas de todas las variables, la **varianza total**.

# %% id="direccion-varianzas"
dos_meses = X[:, [2, 7]]
varianzas = dos_meses.var(axis=0, ddof=1)
ver(3, medias=dos_meses.mean(axis=0), varianzas=varianzas, varianza_total=varianzas.sum())

# %% [markdown] id="direccion-sombra"
# Queremos resumir cada año con un solo número. Para ello trazamos una recta por el centro de la nube y sustituimos cada punto por su sombra, su proyección perpendicular sobre ella. Una recta horizontal equivale a quedarse con marzo, y conserva una varianza de 0.804; una vertical, a quedarse con agosto, y conserva 1.297. Pero también podemos inclinarla, y hay dos criterios razonables: que las sombras queden lo más **dispersas** posible, para seguir distinguiendo unos años de otros, o que los puntos queden lo más **cerca** posible de la recta, para perder poco.
#
# > **Predice.** ¿Elegirán los dos criterios la misma recta?

# %% id="direccion-figura" alt="Nube de temperaturas de marzo y agosto, con sus sombras sobre una recta a 57°. Al lado, la varianza conservada y la perdida según el ángulo: a 57°, la primera es máxima, 1.676, y la segunda, mínima, 0.425."
nombres = ("Marzo (°C)", "Agosto (°C)")
graficos.sombra(dos_meses, 57, nombres)

# %% [markdown] id="direccion-lectura"
# La misma. La recta a unos 57° conserva una varianza de 1.676, más que cualquiera de los dos meses, y es también la que menos pierde. Es el teorema de Pitágoras: el centro, un punto y su sombra forman un triángulo rectángulo, con un cateto sobre la recta, que es lo que se conserva, y otro perpendicular a ella, que es lo que se pierde. Al sumar los cuadrados de todos los puntos y dividir por $n - 1$ resulta
#
# $$\text{varianza total} = \text{conservada} + \text{perdida},$$
#
# y el total, 2.101, no depende de la recta. La dirección ganadora es el **primer componente principal** (*first principal component*). Gira la recta con el deslizador y busca la peor. ¿Qué ángulo forma con la mejor?

# %% id="direccion-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="Una recta gira por el centro de la nube de marzo y agosto. La varianza conservada es máxima a 57° y mínima a 147°; la perdida hace justo lo contrario."
graficos.explorar_sombra(dos_meses, nombres)

# %% [markdown] id="centrar"
# La peor está a 90° de la mejor. Un máximo y un mínimo en direcciones perpendiculares: es lo mismo que vimos al estirar el círculo en la [sección 1.1](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-1), y hace sospechar que la SVD puede encontrar la recta sin probar ángulos.

# %% [raw] id="diapositivas-4-1" tags=["diapositivas"]
# ## Dónde está una variable, y cuánto se dispersa
# @formula \bar{x} = \frac
# La **varianza total** es la suma de las de todas las variables.
# @notas 3 min. Las desviaciones suman cero, así que una de ellas no es libre. Error habitual: olvidar `ddof=1` en NumPy.
#
# ## ¿Qué recta resume mejor la nube?
# ¿La que deja las sombras más dispersas, o la que pasa más cerca de los puntos?
# @pausa
# @figura direccion-deslizador
# @notas 5 min. Dibuja en la pizarra una nube, una recta y una sombra, y pide que voten antes de avanzar. La mejor está a 57° con los dos criterios, y la peor, a 90° de ella, como en la elipse de la unidad 01.
#
# ## Los dos criterios son el mismo
# @figura direccion-figura
# @formula \text{varianza total}
# @notas 3 min. Dibuja el triángulo rectángulo que forman el centro, un punto y su sombra. La hipotenusa no depende de la recta.

# %% [markdown] id="seccion-4-2"
# ## 4.2 Primero, centrar
#
# Probemos con cinco puntos que bajan claramente de izquierda a derecha: $(3, 8)$, $(5, 10)$, $(6, 7)$, $(7, 4)$ y $(9, 6)$.
#
# > **Predice.** Si los ponemos en las filas de una matriz y calculamos su SVD, ¿hacia dónde apuntará $v_1$?

# %% id="centrar-trampa" alt="Cinco puntos lejos del origen, que bajan de izquierda a derecha. La recta de v₁ sin centrar sube desde el origen hasta la media, casi perpendicular al eje de la nube."
P = np.array([[3, 8], [5, 10], [6, 7], [7, 4], [9, 6]])
U, s, Vt = fijar_signos(*np.linalg.svd(P, full_matrices=False))
ver(2, v1=Vt[0], fracción_de_la_varianza=(P @ Vt[0]).var() / P.var(axis=0).sum())
graficos.sin_centrar(P)

# %% [markdown] id="centrar-remedio"
# Casi en la peor dirección: atraviesa la nube y conserva solo el 20 % de su varianza. La SVD busca la mejor recta **que pasa por el origen**, y vista desde el origen, lo más llamativo de la nube no es su forma, sino dónde está.
#
# El remedio es llevar la nube al origen. **Centrar** (*center*) una tabla es restar a cada columna su propia media. Si $\bar{x}$ es ahora el vector de las $d$ medias, y $\bar{X}$, la matriz que lo repite en todas sus filas, la tabla centrada es ${X_c = X - \bar{X}}$. En NumPy hay tres maneras de restar «la media» sin que Python proteste, y solo una deja todas las columnas con media cero:

# %% id="centrar-ejes"
print("Media de cada columna después de restar…")
ver(
    2,
    la_media_global=(P - P.mean()).mean(axis=0),
    la_media_de_cada_fila=(P - P.mean(axis=1, keepdims=True)).mean(axis=0),
    la_media_de_cada_columna=(P - P.mean(axis=0)).mean(axis=0),
)

# %% [markdown] id="centrar-mar"
# ¿Y la capa de la unidad 01, que calculamos sin centrar? Reúne el 99.9 % de la energía de la tabla, es decir, de la suma de los $\sigma_i^2$. Suena a éxito, hasta que comparamos su $v_1$ con el año medio, reescalado para que también mida 1:

# %% id="centrar-energia"
U, s, Vt = fijar_signos(*np.linalg.svd(X, full_matrices=False))
media = X.mean(axis=0)
ver(2, v1_sin_centrar=Vt[0], media_unitaria=media / np.linalg.norm(media))
energia = np.sum(s**2)
print(f"Energía de la primera capa: {100 * s[0] ** 2 / energia:.1f} %")
print(f"Energía del año medio repetido 61 veces: {100 * 61 * (media @ media) / energia:.1f} %")

# %% [markdown] id="componentes"
# Son prácticamente el mismo vector. Una tabla que repitiera 61 veces el año medio, sin rastro de El Niño, ya tendría el 99.8 % de la energía. Todo lo que buscamos está en el 0.2 % restante, y centrar es quedarse con esa parte.

# %% [raw] id="diapositivas-4-2" tags=["diapositivas"]
# ## ¿Encuentra la SVD esa recta?
# Con filas $(3, 8)$, $(5, 10)$, $(6, 7)$, $(7, 4)$ y $(9, 6)$, ¿hacia dónde apunta $v_1$?
# @pausa
# @figura centrar-trampa
# @notas 4 min. Que dibujen los puntos y una flecha. La SVD busca la mejor recta que pasa por el origen, y conserva solo el 20 % de la varianza.
#
# ## Centrar es restar a cada columna su media
# @codigo centrar-ejes
# @salida centrar-ejes
# @notas 3 min. Las tres restas funcionan sin dar error, y solo una deja las columnas con media cero. Recuerda que sin centrar la primera capa del mar era, casi exactamente, el año medio.

# %% [markdown] id="seccion-4-3"
# ## 4.3 Componentes, puntuaciones y varianza explicada
#
# > **El PCA de $X$ es la SVD de $X - \bar{X}$.** Si $X_c = U \Sigma V^\top$, entonces:
# >
# > - los **componentes principales** son los vectores $v_1, v_2, \dots$, las filas de `Vt`: los ejes de la nube;
# > - las **puntuaciones** (*scores*) son las coordenadas de cada observación en los $k$ primeros ejes, y forman la matriz $T = X_c V_k = U_k \Sigma_k$, de tamaño $n \times k$;
# > - la **varianza explicada** (*explained variance*) por el componente $i$ es la varianza de sus puntuaciones, $\lambda_i = \sigma_i^2 / (n - 1)$.
#
# El subíndice $k$ indica que conservamos solo los $k$ primeros vectores y valores singulares. Un componente tiene $d$ entradas, una por variable, y mide 1. Su signo es arbitrario, como en toda SVD ([sección 1.7](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-7)): si lo cambias, cambian con él sus puntuaciones. Hagamos el PCA de la matriz $A$ de la unidad 03, leída como seis observaciones de cinco variables.

# %% id="componentes-a"
A = np.array([
    [3, 6, 1, 6, 2],
    [9, 1, 11, 3, 21],
    [1, 2, 3, 7, 2],
    [2, 9, 2, 4, 6],
    [3, 2, 1, 2, 7],
    [9, 3, 2, 5, 6],
])
Ac = A - A.mean(axis=0)
U, s, Vt = fijar_signos(*np.linalg.svd(Ac, full_matrices=False))
ver(s=s)
ver(2, v1=Vt[0], puntuaciones_como_Ac_por_v1=Ac @ Vt[0], puntuaciones_como_σ1_por_u1=s[0] * U[:, 0])

# %% [markdown] id="componentes-lectura"
# El primer componente es una receta: 0.31 de la primera variable, −0.18 de la segunda… y, sobre todo, 0.82 de la quinta. La segunda observación, con su 21 en esa columna, obtiene una puntuación de 16.58 y queda muy lejos de las otras.
#
# La **proporción de varianza explicada** (*explained variance ratio*) de un componente es su parte del total, $\sigma_i^2 / \sum_j \sigma_j^2$. Es la energía de la unidad 03, que solo merece llamarse varianza cuando la tabla está centrada. No olvides los cuadrados: repartir los $\sigma_i$ da otros números, que no son proporciones de varianza.

# %% id="componentes-varianza"
varianzas = s**2 / (len(A) - 1)
ver(2, varianzas=varianzas, suma=varianzas.sum(), suma_por_columnas=A.var(axis=0, ddof=1).sum())
ver(proporciones=s**2 / np.sum(s**2), acumuladas=np.cumsum(s**2) / np.sum(s**2))
ver(mal_sin_los_cuadrados=s / s.sum())

# %% [markdown] id="covarianza"
# Las varianzas de los componentes suman 89.7, lo mismo que las de las cinco columnas. El PCA no crea ni destruye varianza: gira los ejes para concentrarla en los primeros. Aquí uno solo reúne el 80.16 %, y tres, el 95.74 %.
#
# ### Por qué es cierto (opcional)
#
# Las sombras de las observaciones sobre una dirección unitaria $w$ son las entradas de $X_c w$. Tienen media cero, porque combinan columnas de media cero, así que su varianza es $\|X_c w\|^2 / (n - 1)$. Buscar la mayor varianza es, por tanto, buscar el vector unitario que más se alarga al multiplicarlo por $X_c$. Por la [sección 1.2](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2), ese vector es $v_1$, y $\|X_c v_1\| = \sigma_1$. Entre los perpendiculares a él gana $v_2$, y así sucesivamente.
#
# El otro criterio, el de perder poco, es el teorema de Eckart–Young. Las sombras sobre los $k$ primeros componentes forman la matriz $U_k \Sigma_k V_k^\top$, y ninguna otra de rango $k$ está más cerca de $X_c$.

# %% [raw] id="diapositivas-4-3" tags=["diapositivas"]
# ## Una resta y una SVD
# @texto **El PCA de $X$ es la SVD
# @notas 6 min. Escribe la forma de cada objeto. Error habitual: confundir los componentes, con una entrada por variable, y las puntuaciones, con una fila por observación.
#
# ## Por qué gana $v_1$
# Las sombras sobre una dirección unitaria $w$ son las entradas de $X_c w$.
# @pausa
# Su varianza es $\|X_c w\|^2/(n - 1)$.
# @pausa
# Y el vector unitario que más se estira es $v_1$.
# @notas 4 min. Pregunta dónde se usa que la tabla está centrada: las sombras tienen media cero, y por eso su varianza es una suma de cuadrados. El otro criterio, perder poco, es Eckart–Young.
#
# ## Votación
# @pregunta varianza-del-primero
# @notas 3 min.

# %% [markdown] id="seccion-4-4"
# ## 4.4 La ruta de la covarianza
#
# Muchos libros presentan el PCA sin nombrar la SVD. Parten de la **matriz de covarianzas** (*covariance matrix*), de tamaño $d \times d$:
#
# $$S = \frac{X_c^\top X_c}{n - 1} = V\, \frac{\Sigma^\top \Sigma}{n - 1}\, V^\top.$$
#
# En su diagonal están las varianzas de las variables. Fuera de ella están las **covarianzas**, positivas si dos variables tienden a subir juntas y negativas si una sube cuando la otra baja. Dividida por las dos desviaciones típicas, una covarianza se convierte en la **correlación** (*correlation*), que va de −1 a 1. La segunda igualdad sale de sustituir $X_c = U\Sigma V^\top$, como en la unidad 02, y dice que **los componentes son los autovectores de $S$, y sus varianzas, los autovalores**.
#
# Es la ruta cómoda para calcular a mano. Ojo: esta $S$ es la matriz de Gram de $X_c$ dividida por $n - 1$, así que aquí $\lambda_i$ no es $\sigma_i^2$, sino $\sigma_i^2/(n - 1)$. Los cinco puntos de antes tienen media $(6, 7)$, y al restarla queda
#
# $$X_c = \begin{pmatrix} -3 & 1 \\ -1 & 3 \\ 0 & 0 \\ 1 & -3 \\ 3 & -1 \end{pmatrix},$$
#
# de donde
#
# $$\begin{gathered} X_c^\top X_c = \begin{pmatrix} 20 & -12 \\ -12 & 20 \end{pmatrix}, \\[4pt] S = \begin{pmatrix} 5 & -3 \\ -3 & 5 \end{pmatrix}. \end{gathered}$$
#
# El polinomio característico de $S$ es $\lambda^2 - 10\lambda + 16$, con raíces $\lambda_1 = 8$ y $\lambda_2 = 2$. La primera fila de ${(S - 8I)v = 0}$ dice que $-3a - 3b = 0$ para $v = (a, b)$, así que $v_1 = (-1,\ 1)/\sqrt{2}$, y $v_2 = (1,\ 1)/\sqrt{2}$ es su perpendicular. Ahora el primer componente sí sigue la nube, y conserva $8/10$ de la varianza, el 80 %.

# %% id="covarianza-eigh" alt="Los cinco puntos, con dos flechas perpendiculares que salen de su media, (6, 7). La de v₁ sigue la nube, hacia arriba y a la izquierda, y mide el doble que la de v₂."
S = np.cov(P, rowvar=False)  # sin rowvar=False, np.cov toma las filas como variables
autovalores, autovectores = np.linalg.eigh(S)
autovectores = autovectores * signos(autovectores.T)
ver(S=S, autovalores=autovalores, autovectores=autovectores)
graficos.ejes_de_la_nube(P, (P.mean(axis=0), autovectores.T[::-1], autovalores[::-1]))

# %% [markdown] id="covarianza-trampas"
# Recuerda la [sección 2.6](../02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-6): `eigh` ordena **de menor a mayor**, así que quien se queda con el primer autovector se lleva el peor, el de varianza 2. Además los guarda en **columnas**, mientras que en `Vt` son filas. En el ordenador es más seguro usar la SVD, que ordena sola, da vectores ortonormales aunque haya varianzas nulas y no pierde los $\sigma$ pequeños al elevarlos al cuadrado.
#
# Volvamos a $A$. Algunas de sus variables están muy relacionadas: la correlación entre la tercera y la quinta es 0.92.
#
# > **Predice.** Cada puntuación mezcla esas mismas cinco variables. ¿Estarán muy correlacionadas las puntuaciones de un componente con las de otro?

# %% id="covarianza-puntuaciones"
ver(2, correlación_entre_la_tercera_y_la_quinta=np.corrcoef(A[:, 2], A[:, 4])[0, 1])
ver(2, covarianzas_de_T=np.cov(Ac @ Vt[:3].T, rowvar=False))

# %% [markdown] id="mar"
# Nada en absoluto: fuera de la diagonal solo hay ceros. Las columnas de $T$ son los vectores $\sigma_i u_i$, que tienen media cero y son perpendiculares entre sí, de modo que las puntuaciones **no están correlacionadas** (*uncorrelated*). El PCA cambia unas variables que en parte dicen lo mismo por otras entre las que no queda ninguna relación lineal.

# %% [raw] id="diapositivas-4-4" tags=["diapositivas"]
# ## La ruta de la covarianza
# @formula S = \frac{X_c^\top X_c}
# Los componentes son los **autovectores** de $S$, y sus varianzas, los **autovalores**.
# @notas 4 min. Así lo presentan muchos libros. Ojo: aquí el autovalor no es el cuadrado del valor singular, porque se ha dividido por *n* − 1.
#
# ## A mano: los cinco puntos, centrados
# @formula X_c = \begin{pmatrix} -3
# Calcula $S$, sus autovalores y el primer componente.
# @pausa
# $S = \begin{pmatrix} 5 & -3 \\ -3 & 5 \end{pmatrix}$, con autovalores 8 y 2, y $v_1 = (-1,\ 1)/\sqrt{2}$.
# @notas 6 min. Déjalos trabajar. Se divide por 4, y el polinomio es $\lambda^2 - 10\lambda + 16$. Error habitual: multiplicar en el orden contrario, que da una matriz con una fila por observación.
#
# ## Ahora $v_1$ sí sigue la nube
# @figura covarianza-eigh
# Las varianzas son 8 y 2, y las puntuaciones **no están correlacionadas**.
# @notas 4 min. Con `eigh`, quien toma el primer autovector se lleva el peor. Si das la unidad en dos clases, corta aquí.

# %% [markdown] id="seccion-4-5"
# ## 4.5 El Niño: cuántos componentes conservar
#
# Ya podemos ir a las doce dimensiones. El **gráfico de sedimentación** (*scree plot*) muestra la proporción de varianza de cada componente, y la curva acumulada, cuánta reúnen los $k$ primeros.

# %% id="mar-sedimentacion" alt="Varianza explicada por cada uno de los doce componentes: 71 % el primero, 16 % el segundo, 6 % el tercero y muy poco los demás. Al lado, la curva acumulada pasa del 90 % con tres."
Xc = X - media
U, s, Vt = fijar_signos(*np.linalg.svd(Xc, full_matrices=False))
porcentajes = 100 * s**2 / np.sum(s**2)
ver(0, porcentajes=porcentajes[:5], acumulados=np.cumsum(porcentajes)[:5])
graficos.proporciones({"El Niño": porcentajes / 100})

# %% [markdown] id="mar-lectura"
# El 99.9 % se ha quedado en un 71 %, pero ahora es el 71 % de lo que distingue a unos años de otros. Con dos componentes llegamos al 87 %. Para elegir $k$ se suele fijar un umbral (el 90 % pediría tres) o buscar el **codo** (*elbow*) a partir del cual el gráfico se aplana. Veamos qué dicen los dos primeros.

# %% id="mar-mapa" alt="A la izquierda, v₁ es positivo en todos los meses, y v₂ pasa de negativo a positivo a mitad de año. A la derecha, los años según sus dos puntuaciones: 1997 y 1982 arriba, 1983 y 1998 abajo a la derecha, y 1954 en el extremo izquierdo."
T = U[:, :2] * s[:2]
print("Mayores puntuaciones en el primer componente:", mar.filas[np.argsort(-T[:, 0])[:3]])
graficos.mapa_anual(mar, Vt, T, nombrados=[1954, 1982, 1983, 1997, 1998])

# %% [markdown] id="barajar"
# Todas las entradas de $v_1$ son positivas, así que la primera puntuación mide **cuánto más cálido de lo normal** fue el año, sobre todo de mayo a agosto. La encabezan 1997, 1983 y 1998, y en el otro extremo está 1954, un año de La Niña, la fase fría. En cambio, $v_2$ opone el final del año al principio: dice **si el calor llegaba o se iba**. En el mapa se leen los dos grandes episodios de El Niño, que empezaron en 1982 y 1997, arriba, y se apagaron en 1983 y 1998, abajo.
#
# Conviene desconfiar de una historia tan redonda. El PCA siempre devuelve un primer componente, incluso con números al azar. ¿Cómo sabemos que el nuestro es real? **Barajando cada columna por separado**: así cada mes conserva sus valores, su media y su varianza, pero se rompe toda relación entre meses. Lo que el PCA encuentre en esas tablas será obra del azar. Es una **prueba de permutación** (*permutation test*), conocida aquí como análisis paralelo (*parallel analysis*).

# %% id="barajar-figura" alt="Los valores singulares reales frente a la banda de las tablas barajadas. El primero, 24.7, casi la duplica; el segundo la supera por muy poco, y los demás quedan por debajo."
rng = np.random.default_rng(0)
tablas_barajadas = [rng.permuted(Xc, axis=0) for _ in range(1000)]  # cada columna por su lado
barajados = np.array([np.linalg.svd(tabla, compute_uv=False) for tabla in tablas_barajadas])
ver(1, s_real=s[:3], umbral_del_azar=np.percentile(barajados, 95, axis=0)[:3])
graficos.frente_al_azar(s, barajados)

# %% [markdown] id="barajar-lectura"
# El umbral es el percentil 95: solo una de cada veinte tablas barajadas lo supera. Nuestro $\sigma_1$ vale 24.7 frente a 12.7, así que no es casualidad. El segundo pasa por muy poco, pero la comparación es injusta con él, porque las tablas barajadas reparten entre todos sus componentes la enorme varianza del primero. Podemos darle otra oportunidad, y también al tercero, si restamos las capas anteriores y barajamos solo lo que queda:

# %% id="barajar-resto"
for k in [1, 2]:
    resto = Xc - (U[:, :k] * s[:k]) @ Vt[:k]
    mayores = [np.linalg.norm(rng.permuted(resto, axis=0), 2) for _ in range(1000)]
    print(f"Componente {k + 1}: σ = {s[k]:.1f}, umbral del azar = {np.percentile(mayores, 95):.1f}")

# %% [markdown] id="nuevos"
# Ahora el segundo destaca con claridad, y pasa también el tercero. Pero esta prueba peca de generosa: el resto ocupa menos de doce dimensiones, y al barajarlo su varianza se reparte entre las doce, lo que rebaja el umbral. Nos fiaremos de los componentes que superan las dos pruebas.
#
# Ya tenemos la respuesta a la pregunta del principio. **Dos números, cuánto calor de más hubo y si llegaba o se iba, explican el 87 % de la varianza entre años**, y ninguno de los dos es obra del azar. Los siguientes no tienen por qué ser ruido, pero el mayor de ellos solo añade un 6 %.

# %% [raw] id="diapositivas-4-5" tags=["diapositivas"]
# ## ¿Cuántos componentes tiene El Niño?
# @figura mar-sedimentacion
# Uno explica el 71 % de la varianza, y dos, el 87 %.
# @notas 3 min. Sin centrar era el 99.9 %. Pregunta por qué este número menor dice más: aquel era casi todo el año medio, y este habla de lo que distingue a unos años de otros.
#
# ## Cuánto calor, y si llegaba o se iba
# @figura mar-mapa
# @notas 5 min. Compara los dos patrones con lo que dijeron al principio. Sigue en el mapa los dos episodios, que empiezan arriba y terminan abajo. El signo de cada eje es arbitrario.
#
# ## ¿Y si fuera casualidad?
# Barajamos **cada columna por separado**, mil veces.
# @figura barajar-figura
# @notas 4 min. El PCA da un primer componente incluso con números al azar. Pregunta por qué no sirve barajar filas enteras: la nube sería la misma. La comparación es injusta con el segundo, y la lección la afina.

# %% [markdown] id="seccion-4-6"
# ## 4.6 Proyectar, recuperar y datos nuevos
#
# **Ajustar** (*fit*) un PCA es aprender dos cosas de unos datos: su media $\bar{x}$ y sus componentes. Con ellas podemos **proyectar** (*transform*) cualquier observación $x$, aunque no estuviera en la tabla, y **recuperar** (*reconstruct*) una aproximación $\hat{x}$ a partir de sus puntuaciones:
#
# $$\begin{gathered} t_i = (x - \bar{x}) \cdot v_i, \\[4pt] \hat{x} = \bar{x} + t_1 v_1 + \dots + t_k v_k. \end{gathered}$$
#
# A la ida se resta la media, y a la vuelta se suma. Lo que se pierde por el camino es el **residuo** (*residual*), $x - \hat{x}$: en la sección 4.1, el segmento entre un punto y su sombra. Imaginemos que ajustamos el PCA al acabar 1996, y que después llegan los datos de 1997.

# %% id="nuevos-recuperar" alt="La curva de 1997 y tres aproximaciones. La media queda muy por debajo. Con un componente sube toda la curva, demasiado al principio del año. Con dos, casi coincide con la real."
conocidos = X[mar.filas <= 1996]
media_conocida = conocidos.mean(axis=0)
U, s, Vt = fijar_signos(*np.linalg.svd(conocidos - media_conocida, full_matrices=False))

x = X[mar.filas == 1997][0]
aproximacion = media_conocida
curvas = {"1997": x, "Solo la media": aproximacion}
for k, v in enumerate(Vt[:2], start=1):
    t = (x - media_conocida) @ v
    aproximacion = aproximacion + t * v
    curvas[f"Con k = {k}"] = aproximacion
    residuo = np.linalg.norm(x - aproximacion)
    print(f"k = {k}: puntuación {t:.1f}, longitud del residuo {residuo:.1f} °C")
graficos.comparar_curvas(mar.columnas, curvas, "Un año que el PCA no había visto")

# %% [markdown] id="nuevos-trampa"
# El primer componente sube la curva entera y el segundo la inclina. Con dos números, un PCA que nunca vio 1997 lo dibuja bastante bien.
#
# Fíjate en que hemos restado la media de los años **conocidos**. Cuando llegan varios datos nuevos, es tentador centrarlos con la suya.
#
# > **Predice.** Llegan juntos 1997 y 1998, dos de los tres años más cálidos de la tabla. Si los centras con su propia media, ¿qué primera puntuación tendrá 1998?

# %% id="nuevos-media"
nuevos = X[(mar.filas == 1997) | (mar.filas == 1998)]
ver(1, mal_con_su_propia_media=(nuevos - nuevos.mean(axis=0)) @ Vt[0])
ver(1, bien_con_la_media_del_ajuste=(nuevos - media_conocida) @ Vt[0])

# %% [markdown] id="estandarizar"
# Negativa: parecería un año frío, porque solo lo estás comparando con 1997. Y una observación sola, centrada con su propia media, daría siempre cero. **La media es parte del modelo**: se calcula una vez, con los datos del ajuste, y se guarda junto a los componentes.

# %% [raw] id="diapositivas-4-6" tags=["diapositivas"]
# ## A la ida se resta la media; a la vuelta, se suma
# $t_i = (x - \bar{x}) \cdot v_i$, y $\hat{x} = \bar{x} + t_1 v_1 + \dots + t_k v_k$.
# @figura nuevos-recuperar
# @notas 4 min. El PCA se ajustó sin ver 1997. El primer componente sube la curva y el segundo la inclina. Error habitual: no sumar la media al recuperar.
#
# ## La media es parte del modelo
# @texto Llegan juntos 1997 y 1998
# @pausa
# @salida nuevos-media
# @notas 3 min. Centrado con su propia media, 1998 parece un año frío. Pregunta qué pasaría con una sola observación nueva: daría siempre cero.
#
# ## Votación
# @pregunta pacientes-nuevos
# @notas 3 min.

# %% [markdown] id="seccion-4-7"
# ## 4.7 Estandarizar
#
# Las doce columnas del mar estaban en grados. Pasemos a una tabla con unidades mezcladas: el largo y el alto del pico y el largo de la aleta, en milímetros, y la masa, en gramos, de 342 pingüinos de la Antártida.
#
# > **Predice.** Si anotamos la masa en kilos en lugar de gramos, los pingüinos son los mismos. ¿Lo será su primer componente?

# %% id="estandarizar-unidades"
pinguinos = datos.pinguinos()
Mc = pinguinos.valores - pinguinos.valores.mean(axis=0)
desviaciones = Mc.std(axis=0, ddof=1)
print(", ".join(pinguinos.columnas))
ver(1, desviaciones=desviaciones)

versiones = {"En gramos": Mc, "En kilos": Mc / [1, 1, 1, 1000], "Estandarizada": Mc / desviaciones}
for nombre, tabla in versiones.items():
    U, s, Vt = fijar_signos(*np.linalg.svd(tabla, full_matrices=False))
    print(f"\n{nombre}: el primer componente explica el {100 * s[0] ** 2 / np.sum(s**2):.2f} %")
    ver(2, v1=Vt[0])

# %% [markdown] id="estandarizar-lectura"
# En gramos, el primer componente explica el 99.99 %, pero no es más que la columna de la masa, cuyos números varían en centenares. En kilos, el mando pasa a la aleta. El PCA busca varianza, y la varianza depende de las unidades.
#
# Para que ninguna variable gane de antemano se **estandariza** (*standardize*): después de centrar, cada columna se divide por su desviación típica. Todas quedan sin unidades y con varianza 1, y la matriz de covarianzas pasa a ser la de correlaciones. Ahora el primer componente explica un 69 %, más modesto y mucho más informativo, y en él participan las cuatro medidas.
#
# Estandariza cuando las unidades sean distintas. Si son comparables, como los grados de cada mes, suele ser mejor no hacerlo, porque inflarías las variables que apenas cambian. En el caso extremo, una columna constante tiene desviación cero y no se puede dividir por ella: se deja en ceros. Las desviaciones, como la media, se guardan para los datos nuevos.
#
# Un **biplot** dibuja a la vez las observaciones, con sus dos primeras puntuaciones, y las variables, como flechas. La flecha de cada variable indica hacia dónde crece esta: sus coordenadas son las entradas que le corresponden en $v_1$ y $v_2$, aquí multiplicadas por 4 para que se vean.

# %% id="estandarizar-biplot" alt="Biplot de los pingüinos. Los papúa forman un grupo aparte a la derecha, hacia donde apuntan las flechas de la masa y la aleta. Los de Adelia y los barbijos se solapan a la izquierda. El alto del pico apunta arriba a la izquierda, y su largo, arriba a la derecha."
graficos.biplot(pinguinos, U * s, Vt)  # la última SVD es la de la tabla estandarizada

# %% [markdown] id="sklearn"
# Las flechas de la aleta y la masa casi coinciden, señal de que esas dos variables van juntas. A la derecha quedan los pingüinos papúa, grandes y de pico fino; a la izquierda, el largo del pico separa en parte a los barbijos de los de Adelia. El PCA nunca supo de qué especie era cada pingüino: los colores los hemos puesto después. Es frecuente que los grupos aparezcan así, pero nada lo garantiza, porque lo que más varía no tiene por qué ser lo que te interesa.

# %% [raw] id="diapositivas-4-7" tags=["diapositivas"]
# ## ¿Importan las unidades?
# @texto Si anotamos la masa en kilos
# @pausa
# @salida estandarizar-unidades
# @notas 4 min. Error habitual: celebrar el 99.99 %. Estandarizar es dividir cada columna centrada por su desviación, y conviene cuando las unidades son distintas.
#
# ## Observaciones y variables en un mismo dibujo
# @figura estandarizar-biplot
# @notas 3 min. Pregunta qué dos variables van juntas (la aleta y la masa) y cómo es un pingüino papúa (grande y de pico fino). El PCA no conocía las especies, y nada garantiza que los grupos aparezcan.
#
# ## Votación
# @pregunta sueldo-y-edad
# @notas 3 min.

# %% [markdown] id="seccion-4-8"
# ## 4.8 El PCA en scikit-learn
#
# En la práctica usarás la clase `PCA` de scikit-learn. Al crearla eliges $k$ con `n_components`. El método `fit` ajusta, `transform` proyecta, `fit_transform` hace las dos cosas e `inverse_transform` recupera. Lo aprendido queda en atributos que terminan en guion bajo, y todos son viejos conocidos:
#
# | Atributo | Qué es | En NumPy |
# |---|---|---|
# | `mean_` | La media | `X.mean(axis=0)` |
# | `components_` | Los componentes, en filas | `Vt[:k]` |
# | `singular_values_` | Los valores singulares de $X_c$ | `s[:k]` |
# | `explained_variance_` | Las varianzas | `s[:k]**2 / (n - 1)` |
# | `explained_variance_ratio_` | La proporción de cada componente | `s[:k]**2 / np.sum(s**2)` |

# %% id="sklearn-pca"
from sklearn.decomposition import PCA, TruncatedSVD

pca = PCA(n_components=3)
T = pca.fit_transform(A)
signo = signos(pca.components_)[0]
ver(2, v1=signo * pca.components_[0], puntuaciones=signo * T[:, 0])
ver(valores_singulares=pca.singular_values_, proporciones=pca.explained_variance_ratio_)
ver(mal_la_última=pca.explained_variance_ratio_[-1], bien_la_suma=pca.explained_variance_ratio_.sum())

# %% [markdown] id="sklearn-truncada"
# Son los números de la sección 4.3 (hemos fijado el signo para compararlos). Ojo con `explained_variance_ratio_`, que **no es acumulada**: los tres componentes no conservan el 6.6 % de su última entrada, sino el 95.74 % de la suma. Recuerda también que `PCA` centra pero no estandariza, y que con datos nuevos se llama a `transform`; `fit_transform` volvería a aprender la media y los componentes.
#
# La biblioteca tiene otra clase muy parecida, `TruncatedSVD`, que **no centra**.
#
# > **Predice.** ¿Cuáles de estas tres líneas darán los mismos valores singulares?

# %% id="sklearn-comparacion"
ver(
    PCA_de_A=PCA(3).fit(A).singular_values_,
    TruncatedSVD_de_A=TruncatedSVD(3, random_state=0).fit(A).singular_values_,
    TruncatedSVD_de_Ac=TruncatedSVD(3, random_state=0).fit(Ac).singular_values_,
)

# %% [markdown] id="coste"
# La primera y la tercera: una vez más, el PCA es la SVD de los datos centrados. La segunda da los valores de la unidad 03. `TruncatedSVD` es útil cuando centrar sale caro, como en las enormes matrices de la unidad 07, que solo caben en la memoria porque casi todo son ceros y los perderían al centrarlas (allí verás también cómo sortear ese problema).
#
# ### Tiempo ganado, información perdida (opcional)
#
# Terminemos midiendo qué se gana al reducir. Tenemos 1797 imágenes de cifras manuscritas, de 64 píxeles cada una. Ajustamos un PCA con la mitad, y a cada imagen de la otra mitad le asignamos la cifra de la imagen conocida más cercana. Con $k$ puntuaciones por imagen, cada distancia cuesta $k$ restas, así que el trabajo de la búsqueda es proporcional a $k$.

# %% id="coste-tabla"
from scipy.spatial.distance import cdist

imagenes, cifras = datos.digitos()
reducidas = {}
print(" k   trabajo   varianza   aciertos")
for k in [2, 5, 10, 20, 64]:
    pca = PCA(k, svd_solver="full").fit(imagenes[::2])
    reducidas[k] = pca.transform(imagenes[1::2]), pca.transform(imagenes[::2])
    mas_cercana = cdist(*reducidas[k]).argmin(axis=1)  # cdist da todas las distancias
    aciertos = np.mean(cifras[::2][mas_cercana] == cifras[1::2])
    print(f"{k:2} {k / 64:9.0%} {pca.explained_variance_ratio_.sum():10.0%} {aciertos:10.0%}")

# %% [markdown] id="coste-lectura"
# Con 10 componentes hacemos el 16 % del trabajo y perdemos una cuarta parte de la varianza, pero los aciertos solo bajan del 99 % al 97 %. Con 2 se pierde demasiado. Si el PCA es un paso previo a otra tarea, el mejor criterio para elegir $k$ es el resultado de esa tarea con datos que no hayan intervenido en el ajuste, y así lo harás en el proyecto de la unidad 08. Al ejecutarla en tu ordenador, la celda siguiente mide el ahorro; será algo menor que el de la tabla, porque hay costes que no dependen de $k$.

# %% id="coste-tiempo" tags=["nbval-ignore-output"]
from time import perf_counter

for k, tablas in reducidas.items():
    inicio = perf_counter()
    cdist(*tablas)
    print(f"k = {k:2}: {1000 * (perf_counter() - inicio):5.1f} ms")

# %% [raw] id="diapositivas-4-8" tags=["diapositivas"]
# ## En scikit-learn, todos son viejos conocidos
# @texto | Atributo |
# `PCA` centra, pero no estandariza. `TruncatedSVD` no centra.
# @notas 3 min. Error habitual: llamar a `fit_transform` con los datos nuevos, que vuelve a aprender la media y los componentes.
#
# ## Votación
# @pregunta proporciones-de-sklearn
# @notas 2 min.
#
# ## Tiempo ganado, información perdida
# Leemos cifras manuscritas buscando la imagen conocida más cercana, con $k$ puntuaciones.
# @salida coste-tabla
# @notas 3 min. Pregunta qué *k* elegirían: con 10 se hace el 16 % del trabajo y se acierta el 97 %. Si el PCA prepara otra tarea, decide el resultado de esa tarea, y no la varianza.

# %% [markdown] id="resumen"
# ## Resumen

# %% [markdown] id="cierre"
# - El PCA de $X$ es la SVD de $X_c$, la tabla con la media de cada columna restada. Sin centrar, $v_1$ tiende a apuntar hacia la media.
# - Los componentes son las filas de `Vt`, y también los autovectores de la matriz de covarianzas. Conservan la mayor varianza posible y dejan el menor residuo.
# - Las puntuaciones son $T = X_c V_k = U_k \Sigma_k$. No están correlacionadas, y sus varianzas son $\sigma_i^2 / (n - 1)$.
# - Para elegir $k$, mira la varianza acumulada, compara con tablas barajadas o mide el resultado de tu tarea.
# - Los datos nuevos se centran con la media del ajuste, y al recuperarlos se vuelve a sumar.
# - Si las variables tienen unidades distintas, estandariza.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - El PCA de $X$ es la SVD de $X_c$
# @notas 2 min. Aquí termina la mitad del curso dedicada a describir. La próxima unidad empieza a predecir.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("04-pca")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 04](04-pca-ejercicios.ipynb). Para preparar un examen, el [cuaderno de práctica](../practica/practica.ipynb) te propone tantos PCA a mano como quieras, con su solución paso a paso.
#
# <small>Temperaturas: NOAA, región Niño 1+2, dominio público. Pingüinos: Kristen Gorman y Palmer Station LTER, CC0. Cifras: E. Alpaydin y C. Kaynak, CC BY 4.0. La matriz A procede del cuaderno sobre PCA de Ricardo Moya García.</small>
