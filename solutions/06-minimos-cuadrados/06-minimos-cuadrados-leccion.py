# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [05 · Regresión por descenso de gradiente](../05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) · Después: [ejercicios de esta unidad](06-minimos-cuadrados-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 06 · Mínimos cuadrados con la SVD
#
# La unidad anterior dejó un caso sin resolver. En el ejemplo R, el descenso de gradiente aprendía enseguida ocho pesos y se arrastraba con los dos sesgos, que tras 999 pasos solían conservar un 38 % de su fallo. Subir la tasa ayudaba hasta cierto punto, y entre 0.00058 y 0.00059 el método explotaba. **¿Se podría haber predicho todo eso sin dar un solo paso?**
#
# Sí, y basta con mirar cinco números: los valores singulares de $X$. Hoy se juntan las dos mitades del curso. La idea es una sola: en las coordenadas de la SVD, una regresión con muchos pesos enredados se deshace en problemas de **un** peso, cada uno con su $\sigma$. Con ella resolveremos el caso, sabremos cuántas cifras de un resultado son de fiar y arreglaremos una foto movida.
#
# Cuando termines sabrás resolver una regresión sin iterar, elegir la tasa de aprendizaje sin probar, reconocer un problema mal condicionado y estabilizarlo. Necesitas las unidades 01 y 05 y, para las dos últimas secciones, la 03 y la 04. Estudiar la lección lleva unas dos horas, con unos 15 minutos de partes opcionales que puedes dejar para cuando las pida un ejercicio o tengas tiempo. Los ejercicios llevan unas dos horas más.

# %% id="preparacion"
import numpy as np

from tutor_svd import datos
from tutor_svd.datos.ejemplo_r import ejemplo_r
from tutor_svd.graficos import minimos_cuadrados as graficos
from tutor_svd.impresion import fijar_signos, ver

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Un caso sin resolver
# @texto La unidad anterior dejó un caso
# @notas 2 min. Deja escritas en la pizarra las tres preguntas: por qué el sesgo, por qué el 38 % y dónde está la frontera. Bastarán los valores singulares.

# %% [markdown] id="seccion-6-1"
# ## 6.1 Al fondo del cuenco, de un salto

# %% [markdown] id="sombra"
# Como cada salida se ajusta por su cuenta, trabajaremos casi siempre con una sola: un vector $y$ de $n$ observaciones (una columna de la $Z$ de la unidad 05), una matriz de datos $X$ de tamaño $n \times d$ (con su columna de unos, si hay sesgo) y un vector $w$ de $d$ pesos. El problema de **mínimos cuadrados** (*least squares*) consiste en encontrar el $w^*$ que hace mínimo ${\|Xw - y\|^2}$.
#
# Al variar $w$, las predicciones $Xw$ recorren el espacio de columnas de $X$. Lo normal es que $y$ quede fuera, y el punto más cercano es su proyección ([sección 0.6](../00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)): aquel en el que **el residuo es perpendicular a todas las columnas**.

# %% id="sombra-figura" alt="El vector y sobresale de un plano, el espacio de columnas. Su proyección es Xw*, y el residuo que los une forma un ángulo recto con el plano. Cualquier otro punto del plano queda más lejos de y."
graficos.proyeccion()

# %% [markdown] id="formula"
# Esa condición se escribe $X^\top(y - Xw^*) = 0$, y ya la conoces: dice que la corrección de la regla delta es cero. Reordenada, da las **ecuaciones normales** (*normal equations*), $X^\top X w^* = X^\top y$.
#
# La SVD ofrece un camino mejor. Supón por ahora que las columnas de $X$ son independientes, de modo que hay $d$ valores singulares y ninguno es cero. Escribe los pesos en la base de los vectores singulares derechos, ${w = c_1 v_1 + \dots + c_d v_d}$. Como $Xv_i = \sigma_i u_i$, la predicción es
#
# $$Xw = \sigma_1 c_1\, u_1 + \dots + \sigma_d c_d\, u_d.$$
#
# Cada $c_i$ controla la predicción en una sola dirección, sin estorbar a los demás. En la dirección $u_i$, el vector $y$ tiene coordenada $u_i \cdot y$, y para igualarla basta resolver una ecuación de una incógnita: $\sigma_i c_i = u_i \cdot y$. Lo que $y$ tenga fuera de esas direcciones es inalcanzable, y queda como residuo.
#
# > **Solución de mínimos cuadrados.** Si las columnas de $X$ son independientes,
# >
# > $$w^* = \sum_{i=1}^{d} \frac{u_i \cdot y}{\sigma_i}\, v_i.$$
#
# Es «girar, estirar, girar» marcha atrás: $w^* = V\Sigma^{-1}U^\top y$, con la SVD reducida. Probemos con los tres puntos de la unidad 05, donde cuarenta pasos nos dejaron cerca de $(3/2,\ 5/6)$.

# %% id="formula-cuentas"
X3, y3 = np.array([[0, 1], [1, 1], [2, 1]]), np.array([1, 2, 4])
U, s, Vt = fijar_signos(*np.linalg.svd(X3, full_matrices=False))

coordenadas = U.T @ y3  # los uᵢ · y
c = coordenadas / s
w = c[0] * Vt[0] + c[1] * Vt[1]
ver(s=s, coordenadas=coordenadas, c=c, w=w, columnas_por_residuo=X3.T @ (y3 - X3 @ w))

# %% [raw] id="diapositivas-6-1" tags=["diapositivas"]
# ## El mejor ajuste es una proyección
# @figura sombra-figura
# El residuo es perpendicular a las columnas: $X^\top(y - Xw^*) = 0$.
# @notas 5 min. Aquí cada eje es una observación, no una variable. La condición dice que la corrección de la regla delta es cero.
#
# ## Con la SVD, un peso por dirección
# Escribe $w = c_1 v_1 + \dots + c_d v_d$. Entonces
# @formula Xw = \sigma_1 c_1
# @pausa
# @texto **Solución de mínimos cuadrados.**
# @notas 6 min. Es la idea de toda la unidad: cada coeficiente resuelve una ecuación de una incógnita. Es girar, estirar y girar, marcha atrás.

# %% [markdown] id="seccion-6-2"
# ## 6.2 Cuando un σ es cero: la pseudoinversa

# %% [markdown] id="nulos"
# La fórmula divide por cada $\sigma_i$. Llevemos al extremo los dos termómetros de la unidad 05: ahora marcan **exactamente** lo mismo, y $X$ tiene rango 1. Con las lecturas 1, 2 y 3 y las salidas 3, 2 y 7, la mejor predicción es el doble de la lectura.
#
# > **Predice.** El mejor ajuste solo exige que los dos pesos sumen 2. ¿Cuál de las infinitas parejas dará la fórmula?

# %% id="nulos-trampa"
gemelos, y = np.array([[1, 1], [2, 2], [3, 3]]), np.array([3, 2, 7])
U, s, Vt = fijar_signos(*np.linalg.svd(gemelos, full_matrices=False))

with np.errstate(all="ignore"):  # sin avisos, por si σ₂ sale exactamente cero
    a_ciegas = Vt.T @ (U.T @ y / s)
print("¿Es σ₂ menor que 1e-14?", s[1] < 1e-14)
print("¿Son los pesos menores que mil millones?", np.all(np.abs(a_ciegas) < 1e9))
ver(Vt=Vt, solo_el_primer_término=(U[:, 0] @ y) / s[0] * Vt[0])

# %% [markdown] id="pseudoinversa"
# Ninguna razonable: hemos dividido por un resto de redondeo. La dirección $v_2$, que quita peso a un termómetro para dárselo al otro, está en el núcleo de $X$, y su coeficiente $c_2$ no influye en la predicción. Ya que los datos no dicen nada de él, lo más prudente es ponerlo a cero. Como $\|w\|^2 = c_1^2 + c_2^2$, así se obtiene la más corta de todas las soluciones, la de **norma mínima** (*minimum norm*): $(1, 1)$.

# %% id="pseudoinversa-figura" alt="En el plano de los dos pesos, la recta de los que suman 2. Una circunferencia centrada en el origen la toca en (1, 1), la solución de norma mínima."
graficos.soluciones((U[:, 0] @ y) / s[0] * Vt[0])

# %% [markdown] id="pseudoinversa-definicion"
# En general, la suma se detiene en el rango $r$, y se puede escribir como una matriz que multiplica a $y$.
#
# > **Pseudoinversa** (*pseudoinverse*). Para cualquier matriz $X$, de rango $r$,
# >
# > $$X^+ = \sum_{i=1}^{r} \frac{1}{\sigma_i}\, v_i u_i^\top,$$
# >
# > y $X^+ y$ es la solución de mínimos cuadrados de norma mínima.
#
# $X^+$ tiene la forma de $X^\top$: lleva cada uno de esos $u_i$ a $v_i/\sigma_i$ y anula lo que es perpendicular a todos ellos. Si $X$ tiene inversa, es su inversa. En el ordenador, $r$ es el rango numérico de la [sección 1.6](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6): se descartan los $\sigma_i$ que no superan una fracción `rtol` de $\sigma_1$. NumPy calcula $X^+$ con `pinv` y $X^+ y$ con `lstsq`, que llama `rcond` a esa fracción y devuelve varios resultados, de los que el primero son los pesos:

# %% id="pseudoinversa-numpy"
ver(pinv=np.linalg.pinv(gemelos, 1e-12), lstsq=np.linalg.lstsq(gemelos, y, rcond=1e-12)[0])

# %% [raw] id="diapositivas-6-2" tags=["diapositivas"]
# ## Si un $\sigma$ es cero, sobran soluciones
# Con dos columnas idénticas, basta que los pesos sumen 2. ¿Qué pareja eliges?
# @pausa
# @figura pseudoinversa-figura
# @notas 4 min. La fórmula a ciegas divide por un resto de redondeo; poner ese coeficiente a cero da la solución más corta, (1, 1).
#
# ## La pseudoinversa se detiene en el rango
# @texto **Pseudoinversa**
# @notas 3 min. Tiene la forma de la traspuesta. Error habitual: comparar los valores singulares con cero, o con un umbral absoluto.
#
# ## Votación
# @pregunta norma-minima
# @notas 3 min.

# %% [markdown] id="seccion-6-3"
# ## 6.3 Por qué se arrastraba el descenso

# %% [markdown] id="caso"
# Volvamos al caso. Estos son los valores singulares de la $X$ del ejemplo R, con el mismo sorteo de la unidad 05, y su último vector singular derecho.

# %% id="caso-pistas"
X, Z, W_verdadera, W0 = ejemplo_r()
U, s, Vt = fijar_signos(*np.linalg.svd(X, full_matrices=False))
ver(2, s=s, último_v=Vt[-1], longitud_de_las_columnas=np.linalg.norm(X, axis=0))

# %% [markdown] id="caso-deduccion"
# Hay cuatro valores parecidos y uno mucho menor, al que llamaremos $\sigma_{\min}$. Su vector es casi exactamente $(0, 0, 0, 0, 1)$: **la dirección del sesgo**. No es casualidad. Unas columnas sorteadas alrededor de cero son casi perpendiculares, así que los valores singulares se parecen a sus longitudes; y la de unos mide $\sqrt{100} = 10$, mientras que las otras miden unos 50.
#
# Ya tenemos un sospechoso. Para ver cómo actúa, llamemos **fallo** de los pesos a $e = w - w^*$. Como $X^\top y = X^\top X w^*$, la corrección de la regla delta es
#
# $$\begin{aligned} X^\top(y - Xw) &= X^\top X (w^* - w) \\ &= -X^\top X e, \end{aligned}$$
#
# y un paso convierte $e$ en $e - \eta X^\top X e$. Supón ahora que el fallo apunta en la dirección $v_i$. Al predecir, $X$ lo convierte en $\sigma_i u_i$; al corregir, $X^\top$ lo trae de vuelta y lo estira otra vez: $X^\top X v_i = \sigma_i^2 v_i$. El paso lo deja en ${(1 - \eta\sigma_i^2)\, v_i}$, en la misma dirección. Y cualquier fallo es una suma de piezas así.
#
# > **El ritmo del descenso.** En cada paso, la coordenada del fallo en la dirección $v_i$ se multiplica por ${1 - \eta\sigma_i^2}$. Tras $t$ pasos,
# >
# > $$v_i \cdot e_t = (1 - \eta\sigma_i^2)^t\ (v_i \cdot e_0).$$
#
# Es una afirmación muy concreta, y se puede poner a prueba. Repetimos los 999 pasos con $\eta = 10^{-5}$, medimos el fallo de la primera salida en cada dirección y lo comparamos con la fórmula.

# %% id="caso-prueba" alt="Fracción del fallo que queda en cada dirección; los puntos medidos caen sobre las líneas de la fórmula. Cuatro direcciones llegan casi a cero en 200 pasos. La de σ = 9.9 conserva 0.38 tras 999."
eta, W, fallos = 1e-5, W0, []
for _ in range(1000):
    fallos.append(Vt @ (W - W_verdadera)[:, 0])
    W = W + eta * X.T @ (Z - X @ W)

medido = np.array(fallos) / fallos[0]
predicho = (1 - eta * s**2) ** np.arange(1000)[:, None]
graficos.direcciones(medido, predicho, s)
ver(factores=1 - eta * s**2, medido_tras_999=medido[999], predicho_tras_999=predicho[999])

# %% [markdown] id="caso-limite"
# Coinciden. Las cuatro direcciones rápidas pierden un 2 o un 3 % de su fallo en cada paso, y a los doscientos ya casi no queda nada: es el desplome inicial de la curva de error. La del sesgo pierde un 0.1 %, y tras 999 pasos conserva 0.377. **Ahí está el 38 %.** Un valor singular seis veces menor da una dirección unas 35 veces más lenta, porque va al cuadrado.
#
# La misma fórmula explica la explosión. Un fallo encoge solo si su factor está entre −1 y 1; si es negativo, cambia de signo en cada paso, y ese era el zigzag. Al subir $\eta$, el primer factor que llega a −1 es el de $\sigma_1$. (Si algún $\sigma_i$ es cero, su factor es 1 y esa coordenada no se mueve, pero tampoco influye en la predicción.) Por tanto, el descenso converge a una solución desde cualquier punto de partida si y solo si
#
# $$0 < \eta < \frac{2}{\sigma_1^2}.$$
#
# > **Predice.** Con $\sigma_1 = 58.28$, ¿caerá esa frontera entre 0.00058 y 0.00059?

# %% id="caso-frontera"
print(f"Frontera en el ejemplo R: {2 / s[0] ** 2:.7f}")
for eta in [0.00058, 0.00059]:
    print(f"Con η = {eta}, el factor de v₁ es {1 - eta * s[0] ** 2:.3f}")
print(f"Frontera con los tres puntos: {2 / np.linalg.norm(X3, 2) ** 2:.3f}")

# %% [markdown] id="tasa"
# Caso cerrado, y de paso sale la frontera que buscaste con el deslizador, entre 0.27 y 0.28. Dicho en una frase: **$\sigma_1$ limita la tasa y $\sigma_{\min}$ marca el ritmo**.

# %% [raw] id="diapositivas-6-3" tags=["diapositivas"]
# ## El sospechoso del ejemplo R
# @salida caso-pistas
# Un valor singular es mucho menor que los otros. ¿A qué peso apunta su vector?
# @notas 3 min. Al sesgo. La columna de unos mide 10, y las demás, unos 50.
#
# ## Cada dirección lleva su ritmo
# Con el fallo $e = w - w^*$, la corrección es $-X^\top X e$.
# @pausa
# @texto **El ritmo del descenso.**
# @notas 6 min. Dedúcelo con un fallo en una sola dirección: se estira al predecir y otra vez al corregir. Error habitual: olvidar el cuadrado.
#
# ## Ahí está el 38 %
# @figura caso-prueba
# @notas 3 min. Los puntos son el descenso y las líneas, la fórmula, sin ajustar nada. Un valor singular seis veces menor da una dirección unas 35 veces más lenta.
#
# ## Y ahí está la explosión
# Un fallo solo encoge si su factor está entre −1 y 1:
# @formula 0 < \eta <
# En el ejemplo R, $\sigma_1 = 58.28$. ¿Dónde está la frontera?
# @pausa
# @salida caso-frontera
# @notas 4 min. Cae entre 0.00058 y 0.00059. La última línea es la frontera que buscaron con el deslizador de la unidad 05. El mayor valor singular limita la tasa, y el menor marca el ritmo.
#
# ## Votación
# @pregunta tasa-limite
# @notas 3 min.

# %% [markdown] id="seccion-6-4"
# ## 6.4 La mejor tasa y el número de condición
#
# Volvamos a suponer que ningún $\sigma$ es cero. Una sola tasa tiene que servir a todas las direcciones. La de $\sigma_{\min}$ pide que la subas; la de $\sigma_1$ empieza a oscilar si lo haces. El descenso va tan despacio como su peor factor en valor absoluto, $\rho = \max_i |1 - \eta\sigma_i^2|$: tras $t$ pasos, la dirección más lenta conserva una fracción $\rho^t$ de su fallo.

# %% id="tasa-figura" alt="A la izquierda, el valor absoluto de dos factores según la tasa: el de σ₁ dibuja una uve y el de σ mínimo baja muy despacio; se cruzan en η = 0.000572. A la derecha, con esa tasa los dos fallos encogen al mismo ritmo, y el de σ₁ alterna de signo."
eta_optima = 2 / (s[0] ** 2 + s[-1] ** 2)
graficos.factores(s, eta_optima)
ver(3, factores=1 - eta_optima * s**2, cociente_de_los_extremos=s[0] / s[-1])

# %% [markdown] id="condicion"
# El mejor compromiso está donde se cruzan las dos líneas de la izquierda, es decir, donde los factores extremos son opuestos: $1 - \eta\sigma_{\min}^2 = -(1 - \eta\sigma_1^2)$. Al despejar,
#
# $$\begin{gathered} \eta_{\text{ópt}} = \frac{2}{\sigma_1^2 + \sigma_{\min}^2}, \\[4pt] \rho_{\text{ópt}} = \frac{\kappa^2 - 1}{\kappa^2 + 1}, \quad \text{con } \kappa = \frac{\sigma_1}{\sigma_{\min}}. \end{gathered}$$
#
# El cociente $\kappa$ («kappa») es el **número de condición** (*condition number*) de $X$. Mide lo alargado que es el cuenco: sus curvas de nivel son elipses con ejes según los $v_i$, y el más largo mide $\kappa$ veces el más corto. Si es grande, se dice que $X$ está **mal condicionada** (*ill-conditioned*), y ninguna tasa la arregla: dividir el fallo por diez cuesta del orden de $\kappa^2$ pasos.
#
# Lo que sí se puede cambiar es $X$. **Estandarizar sirve porque suele reducir $\kappa$**: dividir por la desviación iguala las longitudes de las columnas, y centrar las hace perpendiculares a la de unos.

# %% id="condicion-tabla"
def estandarizada(X):
    entradas = X[:, :-1]
    return np.column_stack([(entradas - entradas.mean(axis=0)) / entradas.std(axis=0), X[:, -1]])


pinguinos = datos.pinguinos().valores
rng = np.random.default_rng(9)
lectura = rng.normal(size=100)
problemas = {
    "Ejemplo R": X,
    "Pingüinos": np.column_stack([pinguinos[:, 2], np.ones(342)]),
    "Termómetros": np.column_stack([lectura, lectura + rng.normal(0, 0.01, 100), np.ones(100)]),
}
print("κ             Tal cual  Estandarizando")
for nombre, matriz in problemas.items():
    antes, despues = np.linalg.cond(matriz), np.linalg.cond(estandarizada(matriz))
    print(f"{nombre:<12}{antes:10.1f}{despues:16.1f}")

# %% [markdown] id="condicion-lectura"
# Toda la unidad 05 cabe en esta tabla. Los pingüinos, con $\kappa$ cerca de 2900, habrían necesitado millones de pasos; estandarizados tienen los dos $\sigma$ iguales a $\sqrt{n}$, así que la tasa $1/n$ anula los dos factores, y por eso bastó uno. Con varias entradas estandarizadas, los $\sigma_i^2$ suman $nd$, así que $\sigma_1^2 \le nd$ y la tasa $1/(nd)$ siempre queda dentro de la frontera. Con los termómetros no hay mejora, porque sus columnas no diferían en tamaño, sino que apuntaban casi en la misma dirección. El factor de su dirección lenta es casi 1, de modo que el reparto inicial de los pesos apenas cambia.
#
# La fórmula permite incluso contar pasos sin darlos. En el ejemplo R, que no tiene ruido, el residuo es $-Xe$, y su coordenada en cada $u_i$ encoge con el mismo factor que el fallo. Calculemos así cuándo llega el ECM a 0.01, en nuestro sorteo y en otros mil, de tres maneras: con la tasa óptima, con una algo menor y con la óptima de los datos estandarizados.
#
# > **Predice.** ¿Puede alguna tasa llegar antes que la «óptima»?

# %% id="condicion-pasos"
def pasos_de_tres_estrategias(X, Z, W_verdadera, W0):
    pasos = []
    for matriz, es_optima in [(X, True), (X, False), (estandarizada(X), True)]:
        U, s, _ = np.linalg.svd(matriz, full_matrices=False)
        eta = 2 / (s[0] ** 2 + s[-1] ** 2) if es_optima else 1.8 / s[0] ** 2
        ecm_inicial = np.sum((U.T @ (Z - matriz @ W0)) ** 2, axis=1) / Z.size  # por direcciones
        ecm = ((1 - eta * s**2) ** 2) ** np.arange(150)[:, None] @ ecm_inicial
        pasos.append(np.sum(ecm > 0.01))
    return pasos


nuestro = pasos_de_tres_estrategias(*ejemplo_r())
medianas = np.median([pasos_de_tres_estrategias(*ejemplo_r(i)) for i in range(1000)], axis=0)
print("Pasos          Nuestro sorteo  Mediana")
for i, nombre in enumerate(["Tasa óptima", "η = 1.8/σ₁²", "Estandarizando"]):
    print(f"{nombre:<15}{nuestro[i]:14d}{medianas[i]:9.0f}")

# %% [markdown] id="longley"
# Sí. La tasa óptima es la mejor a largo plazo, pero trata igual de mal a las dos direcciones extremas, y el ECM no las valora igual: el cuadrado del fallo en $v_i$ cuenta multiplicado por $\sigma_i^2$. Para una tolerancia modesta compensa bajar un poco la tasa y liquidar antes la dirección de $\sigma_1$. Aun así, afinar la tasa deja 32 pasos, y arreglar $\kappa$, solo 3.

# %% [raw] id="diapositivas-6-4" tags=["diapositivas"]
# ## Una sola tasa para todas las direcciones
# @figura tasa-figura
# El mejor compromiso está donde se cruzan las dos líneas.
# @notas 4 min. Una dirección pide subir la tasa, y la otra empieza a oscilar. Manda el peor factor en valor absoluto.
#
# ## El número de condición
# @formula \eta_{\text{ópt}}
# Mide lo alargado que es el cuenco. Ninguna tasa arregla un $\kappa$ grande.
# @notas 3 min. Despeja la tasa en la pizarra, igualando un factor al opuesto del otro.
#
# ## Estandarizar sirve cuando reduce $\kappa$
# @salida condicion-tabla
# @notas 3 min. Toda la unidad 05 cabe en esta tabla: pregunta por qué estandarizar no ayuda con los termómetros. Sus columnas no difieren en tamaño: apuntan casi en la misma dirección.
#
# ## Votación
# @pregunta factor-que-manda
# @notas 3 min. Si das la unidad en dos clases, corta después de esta votación.

# %% [markdown] id="seccion-6-5"
# ## 6.5 ¿Cuántas cifras son de fiar?
#
# Un $\kappa$ grande tampoco sale gratis cuando resuelves de un salto. El ordenador guarda unas 16 cifras, y los redondeos cometidos a la escala de $\sigma_1$ acaban divididos por $\sigma_{\min}$. Como regla práctica, si el modelo ajusta bien **se pierden unas $\log_{10} \kappa$ cifras**. Las ecuaciones normales parten de $X^\top X$, cuyos valores singulares son los $\sigma_i^2$ y cuyo número de condición es $\kappa^2$: es el precio de elevar al cuadrado que viste en la [sección 2.7](../02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-7). Pero $\kappa$ cambia con las unidades de las columnas, y no a todos los métodos les afectan igual. Vamos a comparar cuatro:
#
# - Las **ecuaciones normales**, $X^\top X w = X^\top y$.
# - La **factorización QR** de la [sección 0.7](../00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7). Si $X = QR$, la proyección de $y$ es $QQ^\top y$, y los pesos que la dan cumplen $Rw = Q^\top y$.
# - La **SVD**, con la fórmula de la sección 6.1 y sin descartar ningún $\sigma$.
# - **`lstsq`**, con el umbral que trae por defecto.
#
# En 1967, James Longley probó los programas de regresión de su época con una tabla pequeña: el empleo en Estados Unidos durante 16 años, frente a seis variables económicas, varias de las cuales crecen casi a la par. Algunos no acertaban ni las primeras cifras. Hoy el NIST, el instituto de metrología estadounidense, publica los pesos con 15 cifras certificadas para que cualquiera examine su programa. Examinemos los nuestros, con los unos en la primera columna por una vez, como los pone el NIST.

# %% id="longley-cuentas" alt="Cuatro barras con las cifras correctas en los datos de Longley: unas 7 con las ecuaciones normales y unas 11 con la QR, con la SVD y con lstsq."
tabla = datos.longley().valores
X_l, empleo = np.column_stack([np.ones(16), tabla[:, 1:]]), tabla[:, 0]
certificados = np.array([
    -3482258.63459582, 15.0618722713733, -0.0358191792925910, -2.02022980381683,
    -1.03322686717359, -0.0511041056535807, 1829.15146461355,
])


def cifras(w, exactos):
    """Cifras correctas del peor peso: un error relativo de 1e-7 son 7 cifras."""
    return -np.log10(np.max(np.abs(w / exactos - 1)))


def cuatro_soluciones(X, y):
    Q, R = np.linalg.qr(X)
    return {
        "Ecuaciones normales": np.linalg.solve(X.T @ X, X.T @ y),
        "QR": np.linalg.solve(R, Q.T @ y),
        "SVD": np.linalg.pinv(X, 0) @ y,  # el 0: no descartar ningún σ
        "lstsq": np.linalg.lstsq(X, y, rcond=None)[0],
    }


soluciones = cuatro_soluciones(X_l, empleo)
en_longley = {metodo: cifras(w, certificados) for metodo, w in soluciones.items()}
graficos.cifras(en_longley, "Longley")
print("Pasan de 9 cifras:", ", ".join(m for m in en_longley if en_longley[m] > 9))
print(f"κ = {np.linalg.cond(X_l):.1e}")
print(f"Con columnas de longitud 1, κ = {np.linalg.cond(X_l / np.linalg.norm(X_l, axis=0)):.1e}")

# %% [markdown] id="cubica"
# Unas 7 cifras con las ecuaciones normales y unas 11 con los otros tres (los decimales cambian de un ordenador a otro). Con $\kappa = 4.9 \cdot 10^9$ cabía temer algo peor, pero buena parte de ese número se debe solo a las unidades. Si se divide cada columna por su longitud, baja a $4.3 \cdot 10^4$. Llamaremos a este el **$\kappa$ escalado**, y con él la regla cuadra: se pierden unas cinco cifras, y con las ecuaciones normales, unas nueve.
#
# Podrías concluir que la SVD siempre gana a las ecuaciones normales, y sería un error. Ajustemos un polinomio cúbico en 40 puntos entre cien mil y tres millones, como podrían ser poblaciones de ciudades. Sigue siendo una regresión lineal, con columnas $1, x, x^2, x^3$: la primera vale 1 y la última llega a superar $10^{19}$.
#
# > **Predice.** Fabricamos $y$ sin ruido, con pesos conocidos. ¿Cuál de los cuatro métodos recuperará menos cifras?

# %% id="cubica-cuentas" alt="Cuatro barras con las cifras correctas en el polinomio cúbico sin escalar: unas 12 con las ecuaciones normales, 14 con la QR, 3 con la SVD y ninguna con lstsq."
potencias = np.vander(np.linspace(1e5, 3e6, 40), 4, increasing=True)
exactos = np.array([2, 3e-6, -4e-12, 1e-18])
y = potencias @ exactos

soluciones = cuatro_soluciones(potencias, y)
sin_escalar = {metodo: cifras(w, exactos) for metodo, w in soluciones.items()}
graficos.cifras(sin_escalar, "La cúbica, sin escalar")
print("Pasan de 9 cifras:", ", ".join(m for m in sin_escalar if sin_escalar[m] > 9))
print("Valores singulares que usa lstsq:", np.linalg.lstsq(potencias, y, rcond=None)[2], "de 4")

# %% [markdown] id="cubica-por-que"
# Se han vuelto las tornas, y sin ningún aviso: unas 12 cifras con las ecuaciones normales, 14 con la QR, 3 con la SVD y ninguna con `lstsq`. La diferencia está en **a qué escala redondea cada método**.
#
# - Las ecuaciones normales y la QR tratan cada columna a su propia escala: si multiplicas una por mil, sus redondeos se multiplican también por mil, y en proporción quedan igual. Para ellas cuenta el $\kappa$ escalado, aunque tú no escales nada.
# - La SVD mezcla unas columnas con otras, y solo garantiza errores pequeños comparados con $\sigma_1$. El redondeo de la columna gigante puede tapar a las pequeñas, así que el $\kappa$ que hay que temer es el de la matriz tal como se la das, que aquí pasa de $10^{19}$. Con Longley hubo suerte.
# - `lstsq` usa la SVD y, además, descarta los $\sigma$ menores que unos $10^{-14}\sigma_1$, porque los toma por restos de redondeo. Aquí tira uno que solo era pequeño por las unidades, y resuelve otro problema.
#
# Si la explicación es correcta, dividir cada columna por su longitud curará a los dos últimos y dejará como estaban a los dos primeros. Como al estandarizar, si divides una columna por un número, el peso que obtengas hay que dividirlo por ese mismo número.

# %% id="cubica-escalada" alt="Cuatro barras con las cifras correctas en el polinomio cúbico, tras escalar las columnas: unas 12 con las ecuaciones normales y unas 14 con la QR, con la SVD y con lstsq."
longitudes = np.linalg.norm(potencias, axis=0)
escalada = potencias / longitudes

soluciones = cuatro_soluciones(escalada, y)
escalando = {metodo: cifras(w / longitudes, exactos) for metodo, w in soluciones.items()}
graficos.cifras(escalando, "La cúbica, escalando")
print("Pasan de 9 cifras:", ", ".join(m for m in escalando if escalando[m] > 9))
print(f"Con columnas de longitud 1, κ = {np.linalg.cond(escalada):.0f}")

# %% [markdown] id="foto"
# Así es. El $\kappa$ escalado es 95, y la regla vuelve a cuadrar: se pierden dos cifras, y con las ecuaciones normales, cuatro. Hay, pues, dos peligros distintos. Las **columnas de tamaños dispares** dañan a la SVD y a `lstsq`, y se arreglan escalando. Las **columnas casi dependientes**, como las de Longley, no se arreglan escalando, y a las ecuaciones normales les cuestan el doble de cifras que a los demás.
#
# Si las columnas son independientes y solo quieres los pesos, la QR sale bien parada en los dos casos. La SVD da además los $\sigma$, que te dicen cuánto fiarte y permiten regularizar, pero su receta tiene tres pasos: **escalar las columnas, resolver y deshacer la escala**. Y no descartes nada si las columnas son independientes: un $\sigma$ pequeño no siempre es un resto de redondeo.

# %% [raw] id="diapositivas-6-5" tags=["diapositivas"]
# ## ¿Cuántas cifras son de fiar?
# Los datos de Longley tienen columnas casi dependientes, y pesos certificados.
# @figura longley-cuentas
# Se pierden unas $\log_{10} \kappa$ cifras, y el doble con $X^\top X$.
# @notas 4 min. Presenta los cuatro métodos; con la QR se resuelve $Rw = Q^\top y$. Aquí cuenta el κ de las columnas escaladas, $4.3 \cdot 10^4$: de 16 cifras se pierden unas cinco, o unas nueve.
#
# ## ¿Gana siempre la SVD?
# Columnas $1, x, x^2, x^3$, con $x$ de hasta tres millones. ¿Qué método dará menos cifras?
# @pausa
# @figura cubica-cuentas
# @notas 4 min. Casi todos apuestan por las ecuaciones normales. Ellas y la QR redondean cada columna a su propia escala; la SVD, a la de la mayor. Y `lstsq`, además, descarta un valor singular que solo era pequeño por las unidades.
#
# ## Escalar, resolver y deshacer la escala
# @figura cubica-escalada
# Escalar cura los **tamaños dispares**, pero no las columnas **casi dependientes**.
# @notas 3 min. El κ escalado es 95: se pierden dos cifras, y cuatro con las ecuaciones normales. Error habitual: multiplicar por las longitudes al deshacer la escala, en lugar de dividir.
#
# ## Votación
# @pregunta columnas-dispares
# @notas 3 min.

# %% [markdown] id="seccion-6-6"
# ## 6.6 Tres filtros y una foto movida
#
# Los datos reales traen un ruido mucho mayor que el redondeo, y la fórmula también lo divide por $\sigma_i$. Veámoslo con una foto en la que la cámara se movió en vertical, de modo que cada fila es un promedio de unas diez filas vecinas. Promediar filas es multiplicar a la izquierda por una matriz, así que tenemos una regresión $Z \approx XW$ en toda regla: $Z$ es la foto movida, $X$ es el movimiento y los «pesos» $W$ son la foto nítida. Añadimos un ruido invisible, del 0.3 % del blanco.
#
# > **Predice.** Conocemos $X$ exactamente, y tiene inversa. ¿Cómo quedará la solución exacta?

# %% id="foto-trampa" alt="La foto nítida del templo, la movida en vertical y la solución exacta, tan llena de rayas y ruido que apenas se ve el edificio."
nitida = datos.fotografia()[60:380, 60:380].reshape(160, 2, 160, 2).mean(axis=(1, 3)) / 255
fila = np.arange(160)
movimiento = np.clip(5.3 - np.abs(fila[:, None] - fila), 0, 1)
movimiento = movimiento / movimiento.sum(axis=1, keepdims=True)
movida = movimiento @ nitida + np.random.default_rng(6).normal(0, 0.003, nitida.shape)

exacta = np.linalg.solve(movimiento, movida)
graficos.fotos({"Nítida": nitida, "Movida": movida, "Solución exacta": exacta})
U_m, s_m, Vt_m = np.linalg.svd(movimiento)
ver(sigma_1=s_m[0], sigma_min=s_m[-1])

# %% [markdown] id="filtros"
# Peor que antes. El movimiento casi borra ciertos patrones de rayas, cuyos $\sigma$ bajan hasta 0.0002. En esas direcciones apenas queda más que ruido, y deshacer el movimiento lo multiplica por miles. El remedio es **regularizar** (*regularize*): renunciar a lo que los datos no pueden decir. Multiplicamos cada término de la solución por un **filtro** (*filter*) $f_i$, cercano a 1 si $\sigma_i$ es grande y a 0 si es pequeño:
#
# $$w = \sum_i f_i\, \frac{u_i \cdot y}{\sigma_i}\, v_i.$$
#
# Hay tres formas clásicas de hacerlo, que a primera vista no tienen nada que ver entre sí.
#
# **Truncar** (*truncated SVD*) es lo que hace la pseudoinversa, pero con un umbral más alto, el corte $\gamma$: $f_i = 1$ si $\sigma_i > \gamma$, y 0 si no.
#
# La **regresión ridge** (*ridge regression*) penaliza los pesos grandes: minimiza $\|Xw - y\|^2 + \alpha\|w\|^2$, con $\alpha > 0$. También este problema se separa por direcciones. En cada una hay que minimizar $(\sigma_i c_i - u_i \cdot y)^2 + \alpha c_i^2$, y al igualar la derivada a cero sale $(\sigma_i^2 + \alpha)\, c_i = \sigma_i\, (u_i \cdot y)$. Comparado con el $c_i$ de mínimos cuadrados, eso es un filtro $f_i = \sigma_i^2/(\sigma_i^2 + \alpha)$.
#
# La **parada temprana** (*early stopping*) consiste en hacer descenso de gradiente desde $w = 0$ y detenerlo tras $t$ pasos. A cada dirección le falta entonces una fracción $(1 - \eta\sigma_i^2)^t$ del camino, así que ha recorrido ${f_i = 1 - (1 - \eta\sigma_i^2)^t}$.
#
# Para compararlas, hagamos que las tres corten hacia el mismo $\gamma$, con $\alpha = \gamma^2$ y $t \approx 1/(\eta\gamma^2)$. Aquí $\sigma_1$ es casi 1, y podemos tomar $\eta = 1$.

# %% id="filtros-figura" alt="Los tres filtros según el valor singular. Todos pasan de 0 a 1 cerca de 0.05: truncar, con un salto; la parada temprana, con una curva en ese, y ridge, con otra más tendida."
def filtros(sigma, corte):
    return {
        "Truncar": 1.0 * (sigma > corte),
        "Ridge": sigma**2 / (sigma**2 + corte**2),
        "Parada temprana": 1 - (1 - sigma**2) ** round(1 / corte**2),
    }


sigmas = np.geomspace(0.002, 1, 400)
graficos.filtros(sigmas, filtros(sigmas, corte=0.05))

# %% [markdown] id="filtros-lectura"
# Son tres versiones del mismo escalón. La lentitud que nos desesperaba en la unidad 05 resulta tener un lado bueno: el descenso aprende primero las direcciones fiables y deja para el final las que traen el ruido. Apliquemos los tres filtros a la foto, y midamos el error típico de cada píxel en una escala de 0 (negro) a 1 (blanco).

# %% id="filtros-fotos" alt="La foto restaurada truncando, con ridge y con parada temprana. Las tres se parecen mucho y recuperan los tejados y las columnas, con unas ondas tenues en el cielo."
def restaurar(corte):
    coordenadas = U_m.T @ movida
    return {nombre: (Vt_m.T * f / s_m) @ coordenadas for nombre, f in filtros(s_m, corte).items()}


graficos.fotos(restaurar(0.05))
for nombre, foto in ({"Movida": movida, "Solución exacta": exacta} | restaurar(0.05)).items():
    print(f"{nombre:<16} {np.sqrt(np.mean((foto - nitida) ** 2)):.2f}")

# %% [markdown] id="filtros-explorar"
# Los tres reducen el error de la foto movida a la mitad, mientras que la solución exacta lo multiplicaba por diez. Mueve el corte: si es demasiado alto, la foto sigue borrosa; si es demasiado bajo, vuelven las rayas.

# %% id="filtros-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="Las tres restauraciones para cada corte. Con uno muy bajo se llenan de rayas, hacia 0.05 salen nítidas y con uno alto vuelven a quedar borrosas."
graficos.explorar_corte(restaurar)

# %% [raw] id="diapositivas-6-6" tags=["diapositivas"]
# ## Deshacer una foto movida
# La foto movida es $Z = XW$ más un ruido invisible, y $W$ es la nítida.
# @texto Conocemos $X$ exactamente
# @pausa
# @figura foto-trampa
# @notas 5 min. Promediar filas es multiplicar por una matriz, y los pesos son la foto nítida. Un ruido invisible acaba dividido por valores singulares diminutos.
#
# ## Regularizar es filtrar
# @formula w = \sum_i f_i
# - **Truncar:** $f_i$ vale 1 por encima de un corte, y 0 por debajo.
# - **Ridge:** $f_i = \sigma_i^2/(\sigma_i^2 + \alpha)$.
# - **Parada temprana:** $f_i = 1 - (1 - \eta\sigma_i^2)^t$.
# @notas 7 min. Deduce el de ridge en una dirección: es derivar una parábola. El de la parada temprana ya lo tienen, del ritmo del descenso.
#
# ## Tres versiones del mismo escalón
# @figura filtros-figura
# @notas 3 min. La lentitud del descenso tiene un lado bueno: deja para el final las direcciones que traen el ruido.
#
# ## Entre el borrón y el ruido
# @figura filtros-deslizador
# @notas 4 min. Ve a los dos extremos y deja que la clase elija el corte. Hacia 0.05 salen nítidas. Pregunta cómo lo elegirían sin conocer la foto nítida: apartando datos y viendo qué corte los predice mejor.

# %% [markdown] id="seccion-6-7"
# ## 6.7 Regresión sobre componentes (opcional)

# %% [markdown] id="componentes"
# Si truncas la SVD de los datos **centrados**, estás haciendo un PCA. La **regresión sobre componentes principales** (*principal component regression*) resume las entradas en sus $k$ primeras puntuaciones, $T = X_c V_k = U_k\Sigma_k$, y ajusta con ellas la salida centrada. Aquí $X$ no lleva columna de unos, y $V_k$ tiene los componentes en sus columnas. Como las columnas de $T$ son perpendiculares, el peso de cada una es nuestro $c_i$ de siempre, calculado con la salida centrada $y_c = y - \bar{y}$: vale $c_i = (u_i \cdot y_c)/\sigma_i$.
#
# Esos $k$ pesos multiplican a las puntuaciones, y queremos uno por variable. Una observación $x$ tiene puntuaciones $V_k^\top (x - \bar{x})$, así que su predicción es $\bar{y} + (x - \bar{x}) \cdot V_k c$. Al separar lo que depende de $x$ queda $x \cdot w + b$, con
#
# $$w = V_k\, c, \qquad b = \bar{y} - \bar{x} \cdot w.$$
#
# El sesgo $b$ hace que la observación media reciba como predicción la media de $y$.
#
# Intentemos predecir la temperatura del mar en diciembre a partir de los once meses anteriores, que se parecen mucho entre sí. Aprenderemos con solo 15 años, los de **entrenamiento**, y probaremos con los otros 46.
#
# > **Predice.** ¿Con cuántos componentes será menor el error en los años de entrenamiento? ¿Y en los nuevos?

# %% id="componentes-cuentas" alt="Error típico según el número de componentes. En el entrenamiento baja siempre. En los años nuevos baja hasta 0.58 °C con seis, y sube a 0.87 °C con once."
mar = datos.el_nino().valores
centrado = mar - mar[:15].mean(axis=0)  # siempre con la media de entrenamiento
meses, diciembre = centrado[:, :11], centrado[:, 11]
T = meses @ np.linalg.svd(meses[:15])[2].T

errores = {"Entrenamiento": [], "Años nuevos": []}
for k in range(1, 12):
    c = np.linalg.lstsq(T[:15, :k], diciembre[:15], rcond=None)[0]
    cuadrados = (diciembre - T[:, :k] @ c) ** 2
    errores["Entrenamiento"].append(np.sqrt(cuadrados[:15].mean()))
    errores["Años nuevos"].append(np.sqrt(cuadrados[15:].mean()))
graficos.errores_por_k(errores, "°C")
ver(2, **errores)

# %% [markdown] id="perpendicular"
# En el entrenamiento, cada componente ayuda. En los años nuevos lo mejor son seis, con 0.58 °C; con los once, que dan la solución de mínimos cuadrados, el error sube a 0.87 °C. Los últimos han servido para memorizar el ruido de 15 años: es el **sobreajuste** (*overfitting*). Por eso $k$, igual que $\alpha$ o el número de pasos, se elige con datos que no se hayan usado para ajustar, como harás en el proyecto de la unidad 08. Ten en cuenta, además, que el PCA ordena los componentes sin mirar $y$: uno de poca varianza podría ser justo el que importa.

# %% [markdown] id="componentes-pesos-texto"
# Hasta aquí hemos trabajado con datos centrados. Pasemos el modelo de seis componentes a las unidades originales, y comprobemos que predice lo mismo a partir de las temperaturas sin centrar:

# %% id="componentes-pesos"
medias = mar[:15].mean(axis=0)
V6 = np.linalg.svd(meses[:15])[2][:6].T  # 11 × 6: un componente en cada columna
c = np.linalg.lstsq(T[:15, :6], diciembre[:15], rcond=None)[0]  # 6 pesos, uno por componente
w = V6 @ c  # 11 pesos, uno por mes
b = medias[11] - medias[:11] @ w

ver(2, w=w, b=b)
ver(2, centrando=medias[11] + T[-3:, :6] @ c, con_w_y_b=mar[-3:, :11] @ w + b)

# %% [raw] id="diapositivas-6-7" tags=["diapositivas"]
# ## Regresión sobre componentes
# Predecimos diciembre con los otros once meses y 15 años. ¿Cuántos componentes convienen?
# @pausa
# @figura componentes-cuentas
# En las variables originales, $w = V_k\, c$ y $b = \bar{y} - \bar{x} \cdot w$.
# @notas 5 min. Pide que dibujen el error en esos años y en los nuevos: en estos ganan seis componentes. La fórmula devuelve los pesos a las variables originales. Los últimos componentes memorizan el ruido: es el sobreajuste. Error habitual: elegir *k* por el error de entrenamiento.

# %% [markdown] id="seccion-6-8"
# ## 6.8 ¿En vertical o en perpendicular? (opcional)
#
# Ya conoces dos maneras de pasar una recta por una nube de puntos: la regresión y el primer componente principal. Las dos minimizan una suma de distancias al cuadrado, y las dos pasan por el punto medio.
#
# > **Predice.** ¿Son la misma recta?

# %% id="perpendicular-figura" alt="La misma nube con dos rectas. La de regresión, de pendiente 0.75, se une a los puntos con trazos verticales. La del PCA, de pendiente 1, con trazos perpendiculares."
muestra = pinguinos[::9, [0, 3]]  # largo del pico y masa de uno de cada nueve pingüinos
P = (muestra - muestra.mean(axis=0)) / muestra.std(axis=0)

de_regresion = (P[:, 0] @ P[:, 1]) / (P[:, 0] @ P[:, 0])
v1 = np.linalg.svd(P)[2][0]
de_pca = v1[1] / v1[0]
graficos.residuos(P, de_regresion, de_pca)
ver(2, pendiente_de_regresión=de_regresion, pendiente_de_PCA=de_pca)

# %% [markdown] id="cierre"
# No lo son. La regresión da por buena la $x$ y mide los residuos **en vertical**, y su recta sale más tendida. El PCA trata igual las dos coordenadas y mide **en perpendicular**; por el teorema de Eckart–Young, la mejor recta en ese sentido sigue el $v_1$ de la nube centrada. Este segundo ajuste se llama **mínimos cuadrados totales** (*total least squares*). Usa la regresión para predecir $y$ a partir de $x$, y la recta perpendicular para describir la relación entre dos medidas con errores parecidos. Esta última depende de las unidades: con las dos variables estandarizadas, como aquí, su pendiente es 1 o −1, según el signo de la correlación.

# %% [raw] id="diapositivas-6-8" tags=["diapositivas"]
# ## ¿Es la regresión el primer componente?
# Las dos rectas minimizan distancias al cuadrado. ¿Son la misma?
# @pausa
# @figura perpendicular-figura
# @notas 4 min. Casi todos dicen que sí. Una mide en vertical, para predecir; la otra, en perpendicular, para describir.

# %% [markdown] id="resumen"
# ## Resumen
#
# - En las coordenadas de la SVD, mínimos cuadrados es una división por dirección: $w^* = \sum_i (u_i \cdot y)\, v_i/\sigma_i$. Al omitir los $\sigma$ nulos se obtiene la pseudoinversa, que da la solución de norma mínima.
# - Cada paso del descenso multiplica el fallo en $v_i$ por $1 - \eta\sigma_i^2$. Por eso $\sigma_1$ limita la tasa, $\eta < 2/\sigma_1^2$, y $\sigma_{\min}$ marca el ritmo.
# - El número de condición $\kappa = \sigma_1/\sigma_{\min}$ dice cuántos pasos harán falta y cuántas cifras se perderán. Las ecuaciones normales elevan al cuadrado el $\kappa$ de las columnas escaladas, y la QR no. Antes de usar la SVD o `lstsq`, escala las columnas.
# - Truncar, ridge y la parada temprana son filtros que apagan las direcciones de $\sigma$ pequeño, donde manda el ruido. La regresión sobre componentes es truncar después de centrar.
# - La regresión minimiza residuos verticales, y el PCA, perpendiculares.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - En las coordenadas de la SVD, mínimos
# @notas 2 min. Vuelve a las tres preguntas del principio, y pide que las contesten con una sola fórmula: la del factor $1 - \eta\sigma_i^2$.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("06-minimos-cuadrados")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 06](06-minimos-cuadrados-ejercicios.ipynb).
#
# <small>Datos de Longley y pesos certificados: NIST, Statistical Reference Datasets, dominio público. Temperaturas: NOAA, dominio público. Pingüinos: Kristen Gorman y Palmer Station LTER, CC0. Fotografía: danielbuechele, en Flickr, CC BY 2.0; recortada, en gris y alterada.</small>
