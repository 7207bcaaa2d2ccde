# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [01 · La SVD: girar, estirar, girar](../01-svd/01-svd-leccion.ipynb) · Después: [ejercicios de esta unidad](02-svd-analitica-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 02 · La SVD a mano
#
# Todos los mapas del mundo deforman, porque una esfera no se puede aplanar. La proyección sinusoidal, en la que la NASA distribuye muchos de los mapas de su sensor MODIS, respeta las áreas, pero convierte los círculos pequeños en elipses. **Si mides con una regla un trayecto corto por Japón en ese mapa, ¿cuánto puedes equivocarte, y en qué dirección?**
#
# Por la unidad 01 ya sabes que la respuesta está en una SVD. Pero el cartógrafo Nicolas Auguste Tissot calculaba estas elipses en el siglo XIX, sin ningún `np.linalg.svd` al que preguntar, y hoy vas a hacer lo mismo: te bastarán un producto de matrices y una ecuación de segundo grado.
#
# Cuando termines sabrás calcular con lápiz y papel la SVD de una matriz pequeña, programar el mismo método sin caer en sus trampas y explicar por qué NumPy usa otro. Necesitas la unidad 01 y la sección 0.7. Estudiar la lección lleva unas dos horas, con unos 10 minutos de partes opcionales que puedes dejar para cuando las pida un ejercicio o tengas tiempo. Los ejercicios llevan unas dos horas más. Ten papel cerca e intenta cada cuenta antes de leerla.

# %% id="preparacion" alt="Mapa sinusoidal con quince círculos iguales de la Tierra. Los del ecuador y los del meridiano central siguen siendo redondos; los demás son elipses inclinadas, y la de Japón es de las más alargadas."
import numpy as np
import sympy as sp

from tutor_svd.graficos import svd_analitica as graficos
from tutor_svd.graficos.svd_analitica import exacto
from tutor_svd.impresion import signos, ver

graficos.mapa()

# %% [markdown] id="mapa"
# En este mapa, un paso hacia el este se dibuja tal cual. Un paso hacia el norte sube lo que debe, pero además se desplaza de lado, porque los meridianos se curvan hacia el polo. Medido en pasos, ese desplazamiento es la longitud geográfica, en radianes, por el seno de la latitud. En Japón, a 140° E y 38° N, vale 1.5 y va hacia la izquierda. Las imágenes de los dos pasos son las columnas de
#
# $$J = \begin{pmatrix} 1 & -1.5 \\ 0 & 1 \end{pmatrix}.$$

# %% id="mapa-matriz"
print(f"Desplazamiento lateral: {np.radians(140) * np.sin(np.radians(38)):.2f}")
J = np.array([[1, -1.5], [0, 1]])

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Todos los mapas deforman
# @figura preparacion
# @negrita Si mides con una regla
# @notas 3 min. Los quince círculos son iguales sobre la Tierra. Pregunta dónde es fiel el mapa (en el ecuador y en el meridiano central) y qué tienen que ver estas elipses con la unidad anterior (sus semiejes los da una SVD).
#
# ## En Japón, el mapa es esta matriz
# @formula J = \begin{pmatrix} 1 & -1.5 \\ 0
# Un paso al este se dibuja tal cual. Un paso al norte se desplaza además hacia la izquierda.
# @notas 2 min. Las columnas son las imágenes de los dos pasos. Pide que saquen papel: hoy cada cuenta se intenta antes de verla.

# %% [markdown] id="seccion-2-1"
# ## 2.1 Las direcciones que no se desvían

# %% [markdown] id="autovectores"
# Buscamos los vectores unitarios que $J$ estira más y menos. En la unidad 01 los encontramos probando ángulos; ahora queremos una ecuación. El cuadrado de la longitud de $Jx$ es
#
# $$\|Jx\|^2 = (Jx)^\top (Jx) = x^\top S x,$$
#
# donde
#
# $$S = J^\top J = \begin{pmatrix} 1 & -1.5 \\ -1.5 & 3.25 \end{pmatrix}.$$
#
# Todo lo que $J$ hace con las longitudes está, pues, guardado en $S$. Se llama **matriz de Gram** (*Gram matrix*), porque sus entradas son los productos escalares de las columnas de $J$, y siempre es **simétrica** (*symmetric*): igual a su traspuesta. Veamos qué hace $S$ con un vector. Lo normal es que lo desvíe de su recta, pero hay excepciones.
#
# > **Predice.** Hay dos direcciones en las que $Sx$ queda alineado con $x$. ¿Qué tendrán de especial para $J$?

# %% id="autovectores-figura" alt="Tres vectores x con sus imágenes Sx. A 60°, S lo desvía 51°. A 117° no lo desvía, y Jx mide 2. A 27° tampoco, y Jx mide 0.5."
S = J.T @ J
graficos.direcciones(J, grados=[60, 116.57, 26.57])

# %% [markdown] id="autovectores-lectura"
# Son justo las direcciones en las que $J$ estira más y menos. Compruébalo con el deslizador: en ninguna otra mide $Jx$ más de 2 ni menos de 0.5.

# %% id="autovectores-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="Un vector x gira por el círculo junto a su imagen Sx. Los dos solo quedan alineados a 26.57° y a 116.57°, donde Jx mide 0.5 y 2."
graficos.explorar_direcciones(J)

# %% [markdown] id="polinomio"
# Un vector no nulo $v$ que cumple $Sv = \lambda v$ es un **autovector** (*eigenvector*) de $S$, y el número $\lambda$ es su **autovalor** (*eigenvalue*). También se les llama vector propio y valor propio. Lo bueno es que se pueden calcular sin probar ángulos.
#
# **Primero, los autovalores.** La ecuación dice que $(S - \lambda I)\,v = 0$, y una matriz cuadrada anula algún vector no nulo si y solo si su determinante es cero. Ese determinante es el **polinomio característico** (*characteristic polynomial*) de $S$. Para una matriz $2 \times 2$ se escribe de memoria con la **traza** (*trace*), que es la suma de la diagonal:
#
# $$\det(S - \lambda I) = \lambda^2 - (\operatorname{tr} S)\,\lambda + \det S.$$
#
# Aquí la traza es $1 + 3.25 = 4.25$ y el determinante, $1 \cdot 3.25 - 1.5^2 = 1$. Las raíces de $\lambda^2 - 4.25\lambda + 1$ son $\lambda_1 = 4$ y $\lambda_2 = 0.25$. Acostúmbrate a comprobarlas: deben sumar la traza, y su producto debe ser el determinante.
#
# **Después, los autovectores.** Para $\lambda_1 = 4$ hay que resolver
#
# $$(S - 4I)\,v = \begin{pmatrix} -3 & -1.5 \\ -1.5 & -0.75 \end{pmatrix} \begin{pmatrix} x \\ y \end{pmatrix} = 0.$$
#
# Las dos ecuaciones dicen lo mismo, $y = -2x$; si no fuera así, el autovalor estaría mal. Elegimos una solución, ${(-1,\ 2)}$, y la normalizamos. Con $\lambda_2 = 0.25$ sale $x = 2y$. Así que
#
# $$v_1 = \frac{1}{\sqrt5} \begin{pmatrix} -1 \\ 2 \end{pmatrix}, \qquad v_2 = \frac{1}{\sqrt5} \begin{pmatrix} 2 \\ 1 \end{pmatrix}.$$

# %% id="polinomio-cuentas"
v1, v2 = np.array([-1, 2]) / np.sqrt(5), np.array([2, 1]) / np.sqrt(5)
print("¿S v₁ = 4 v₁?", np.allclose(S @ v1, 4 * v1))
print("¿S v₂ = 0.25 v₂?", np.allclose(S @ v2, 0.25 * v2))
ver(producto_escalar=v1 @ v2)

# %% [markdown] id="receta"
# Han salido perpendiculares, y no es casualidad. El **teorema espectral** (*spectral theorem*) asegura que toda matriz real simétrica tiene autovalores reales y una base ortonormal de autovectores.

# %% [raw] id="diapositivas-2-1" tags=["diapositivas"]
# ## Las longitudes están en la matriz de Gram
# @formula \|Jx\|^2 =
# Las columnas de $J$ son $(1,\ 0)$ y $(-1.5,\ 1)$. Calcula $S = J^\top J$.
# @pausa
# @formula S = J^\top J
# $S$ siempre es **simétrica**.
# @notas 4 min. Que calculen ellos las entradas: son los productos escalares de las columnas. Error habitual: elevar al cuadrado cada entrada.
#
# ## Hay dos direcciones que $S$ no desvía
# @figura autovectores-deslizador
# @notas 4 min. Busca con la clase los dos ángulos en que las flechas se alinean, 26.57° y 116.57°, y pregunta cuánto mide allí $Jx$: 0.5 y 2, el mínimo y el máximo. Define entonces autovector y autovalor.
#
# ## Primero, los autovalores
# $Sv = \lambda v$ tiene alguna solución no nula cuando se anula
# @formula \det(S - \lambda I) =
# Hállalos para $S = \begin{pmatrix} 1 & -1.5 \\ -1.5 & 3.25 \end{pmatrix}$.
# @pausa
# Aquí es $\lambda^2 - 4.25\lambda + 1$, con raíces 4 y 0.25.
# @notas 5 min. Dales dos minutos. Enseña la comprobación: las raíces suman la traza, y su producto es el determinante. Error habitual: el signo de la traza.
#
# ## Después, los autovectores
# @formula (S - 4I)\,v =
# Resuélvelo y normaliza. Repite con $\lambda_2 = 0.25$.
# @pausa
# @formula v_1 = \frac{1}{\sqrt5}
# @notas 5 min. Las dos ecuaciones deben decir lo mismo; si solo sale el vector cero, el autovalor está mal. Error habitual: no normalizar. Salen perpendiculares por el teorema espectral.

# %% [markdown] id="seccion-2-2"
# ## 2.2 De los autovalores a la SVD
#
# Ya tenemos las direcciones, y es tentador decir que los estiramientos son 4 y 0.25. O ahorrarse $S$ y usar los autovalores de la propia $J$. Comparemos las dos ideas con lo que de verdad miden $Jv_1$ y $Jv_2$:

# %% id="receta-trampa"
ver(
    autovalores_de_J=np.linalg.eigvals(J).real,
    autovalores_de_S=[v1 @ S @ v1, v2 @ S @ v2],
    longitudes=[np.linalg.norm(J @ v1), np.linalg.norm(J @ v2)],
)

# %% [markdown] id="receta-general"
# Fallan las dos. Los autovalores de $J$ valen 1, como si el mapa fuera perfecto: solo hablan de la dirección este–oeste, la única que $J$ no desvía. Y los de $S$ son las longitudes **al cuadrado**, porque un autovector unitario cumple $\|Jv\|^2 = v^\top S v = \lambda$. Los valores singulares son sus raíces, $\sigma_1 = 2$ y $\sigma_2 = 0.5$. Solo faltan los $u_i$, que se despejan de $Jv_i = \sigma_i u_i$:
#
# $$\begin{gathered} u_1 = \frac{Jv_1}{2} = \frac{1}{\sqrt5} \begin{pmatrix} -2 \\ 1 \end{pmatrix}, \\[4pt] u_2 = \frac{Jv_2}{0.5} = \frac{1}{\sqrt5} \begin{pmatrix} 1 \\ 2 \end{pmatrix}. \end{gathered}$$

# %% id="receta-cuentas"
u1, u2 = J @ v1 / 2, J @ v2 / 0.5
ver(suma_de_las_capas=2 * np.outer(u1, v1) + 0.5 * np.outer(u2, v2))
print(f"v₁ apunta {np.degrees(np.arctan2(-v1[0], v1[1])):.0f}° al oeste del norte")

# %% [markdown] id="receta-teorema"
# Hemos recuperado $J$, y con ella la respuesta. En Japón, 10 km con rumbo 27° al oeste del norte parecen 20 en el mapa, y 10 km en la dirección perpendicular parecen 5: **la regla puede dar el doble o la mitad de la distancia real**. Las áreas se multiplican por $\sigma_1 \sigma_2 = |\det J| = 1$, así que no cambian, que es lo que el mapa prometía.
#
# El método sirve para cualquier matriz $A$ de tamaño $m \times n$, con $p = \min(m, n)$.
#
# > **La SVD a mano.**
# >
# > 1. Forma $A^\top A$ y halla sus autovalores. Ordénalos de mayor a menor.
# > 2. Los valores singulares son las raíces de los $p$ primeros: $\sigma_i = \sqrt{\lambda_i}$.
# > 3. Los $v_i$ son autovectores ortonormales de $A^\top A$, en ese mismo orden.
# > 4. Para cada $\sigma_i > 0$, calcula $u_i = Av_i / \sigma_i$.
# > 5. Si faltan vectores, completa la base con otros ortonormales.
#
# ### Por qué funciona (opcional)
#
# El teorema espectral garantiza que existen los $v_i$ del paso 3. (Si un autovalor se repite, sus autovectores no salen perpendiculares por sí solos: hay que elegirlos así, por ejemplo con Gram–Schmidt.) El producto escalar de dos de sus imágenes es
#
# $$(Av_i) \cdot (Av_j) = v_i^\top A^\top A\, v_j = \lambda_j\,(v_i \cdot v_j).$$
#
# Si $i \ne j$, vale cero: las imágenes son perpendiculares. Si $i = j$, dice que $\|Av_i\|^2 = \lambda_i$, de modo que ningún autovalor es negativo y $Av_i$ mide $\sigma_i$. Por tanto, los $u_i$ del paso 4 son ortonormales y cumplen $Av_i = \sigma_i u_i$, que es la definición de la SVD. Como en el espacio de llegada no caben más de $m$ direcciones perpendiculares, los autovalores que siguen a los $p$ primeros son cero.
#
# Esto explica además lo que viste con el deslizador. Para un $x$ unitario, $\|Ax\|^2 = \sum_i \lambda_i\,(v_i \cdot x)^2$ es una media ponderada de los autovalores, con pesos que suman $\|x\|^2 = 1$, de modo que nunca supera al mayor ni baja del menor.
#
# ### Hay dos matrices de Gram
#
# El método también se puede leer al revés. Si $A = U\Sigma V^\top$, al multiplicarla por su traspuesta desaparece uno de los dos giros:
#
# $$\begin{gathered} A^\top A = V\,(\Sigma^\top \Sigma)\,V^\top, \\[4pt] AA^\top = U\,(\Sigma \Sigma^\top)\,U^\top. \end{gathered}$$
#
# Así que hay **dos** matrices de Gram, una $n \times n$ y otra $m \times m$, con los mismos autovalores no nulos, los $\sigma_i^2$. Empieza siempre por la más pequeña. Si es $AA^\top$, sus autovectores son los $u_i$, y el paso 4 pasa a ser $v_i = A^\top u_i / \sigma_i$.

# %% [raw] id="diapositivas-2-2" tags=["diapositivas"]
# ## ¿Cuánto estira $J$?
# Los autovalores de $J$ son 1 y 1; los de $S$, 4 y 0.25. ¿Cuáles dan los estiramientos?
# @pausa
# @salida receta-trampa
# Ni unos ni otros: $\sigma_i = \sqrt{\lambda_i}$, con los autovalores de $S$.
# @notas 4 min. Pide que voten antes. Son los dos errores más comunes en los exámenes: usar los autovalores de la propia matriz y olvidar la raíz.
#
# ## Los $u_i$ se despejan
# @formula u_1 = \frac{Jv_1}{2}
# En Japón, la regla puede dar **el doble o la mitad** de la distancia real.
# @notas 4 min. Es la respuesta a la pregunta inicial. El producto de los dos valores singulares es 1: el mapa respeta las áreas.
#
# ## La receta
# @texto **La SVD a mano.**
# @notas 3 min. Pide que identifiquen cada paso en lo que acaban de hacer. El quinto aún no ha hecho falta.
#
# ## Por qué funciona
# @formula (Av_i) \cdot (Av_j)
# - Si $i \ne j$, vale cero: las imágenes son perpendiculares.
# - Si $i = j$, dice que $Av_i$ mide $\sqrt{\lambda_i}$.
# @notas 4 min. De paso queda demostrado que ningún autovalor de una matriz de Gram es negativo.
#
# ## Hay dos matrices de Gram
# @formula A^\top A = V
# Tienen los mismos autovalores no nulos. **Empieza por la más pequeña.**
# @notas 3 min. Error habitual: no saber de qué lado son los autovectores obtenidos. Basta contar sus entradas.
#
# ## Votación
# @pregunta autovalores-de-a
# @notas 3 min. Si das la unidad en dos clases, corta después de esta votación.

# %% [markdown] id="seccion-2-3"
# ## 2.3 Un ejemplo completo y exacto
#
# Vamos con la matriz que en la unidad 01 le encargamos a NumPy:
#
# $$B = \begin{pmatrix} 1 & 0 & 1 \\ 2 & 3 & 0 \end{pmatrix}.$$
#
# Como es ancha, nos conviene $BB^\top$, que es $2 \times 2$. Esta vez los números no serán redondos, así que nos acompañará **SymPy**, una biblioteca que opera con fracciones y raíces como tú en el papel, sin redondear. La función `exacto` solo escribe sus resultados como fórmulas.
#
# **La matriz de Gram y su polinomio.** Las entradas de $BB^\top$ son los productos escalares de las filas de $B$. La traza es $2 + 13 = 15$ y el determinante, $26 - 4 = 22$.

# %% id="b-polinomio"
B = sp.Matrix([[1, 0, 1], [2, 3, 0]])
lam = sp.Symbol("lambda")

G = B @ B.T
polinomio = sp.expand((G - lam * sp.eye(2)).det())
exacto({r"BB^\top": G, r"\det(BB^\top - \lambda I)": polinomio})

# %% [markdown] id="b-valores-texto"
# **Los valores singulares.** El discriminante es $15^2 - 4 \cdot 22 = 137$, de modo que $\lambda = (15 \pm \sqrt{137})/2$.

# %% id="b-valores"
lambdas = sorted(sp.solve(polinomio, lam), reverse=True)
sigmas = [sp.sqrt(valor) for valor in lambdas]

exacto({r"\sigma_1": sigmas[0], r"\sigma_2": sigmas[1]})
ver(autovalores=np.array(lambdas, dtype=float), valores_singulares=np.array(sigmas, dtype=float))

# %% [markdown] id="b-izquierdos-texto"
# **Los vectores izquierdos.** La primera ecuación de $(BB^\top - \lambda I)\,u = 0$ es $(2 - \lambda)\,x + 2y = 0$, y una solución es $(2,\ \lambda - 2)$. Dejar $\lambda$ sin sustituir ahorra trabajo, porque la misma cuenta vale para los dos autovalores. Llamamos $w_1$ y $w_2$ a estos vectores, y los normalizamos al final.

# %% id="b-izquierdos"
w = [sp.Matrix([2, valor - 2]) for valor in lambdas]
u = [vector.normalized() for vector in w]

exacto({"w_1": w[0], "w_2": w[1], r"w_1 \cdot w_2": sp.expand(w[0].dot(w[1]))})
U = np.array(sp.Matrix.hstack(*u), dtype=float)  # los uᵢ, en columnas
ver(u1=U[:, 0], u2=U[:, 1])

# %% [markdown] id="b-derechos-texto"
# **Los vectores derechos.** Ya no hay que resolver nada más: $v_i = B^\top u_i / \sigma_i$. Sobre el papel es más cómodo multiplicar el vector sin normalizar, $B^\top w = (2\lambda - 2,\ 3\lambda - 6,\ 2)$, y dividir después por su longitud.

# %% id="b-derechos"
v = [B.T @ u[i] / sigmas[i] for i in range(2)]

exacto({r"B^\top w_1": B.T @ w[0], r"B^\top w_2": B.T @ w[1]})
Vt = np.array(sp.Matrix.hstack(*v).T, dtype=float)  # los vᵢ, en filas
ver(v1=Vt[0], v2=Vt[1])

# %% [markdown] id="b-comprobacion-texto"
# **La comprobación.** Son los números que dio NumPy en la [sección 1.3](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-3). Pero ahora tenemos algo mejor que unos decimales: al sumar las dos capas, todas las raíces se cancelan y queda exactamente $B$. De paso, mira lo que habría ocurrido al empezar por $B^\top B$.

# %% id="b-comprobacion"
suma = sigmas[0] * u[0] @ v[0].T + sigmas[1] * u[1] @ v[1].T
exacto({r"\sigma_1 u_1 v_1^\top + \sigma_2 u_2 v_2^\top": sp.simplify(suma)})

H = B.T @ B
exacto({r"B^\top B": H, r"\det(B^\top B - \lambda I)": sp.factor((H - lam * sp.eye(3)).det())})

# %% [markdown] id="signos"
# Un determinante $3 \times 3$ para llegar al mismo polinomio, multiplicado por $-\lambda$. El tercer autovalor es un cero de relleno, y no un valor singular: $B$ solo tiene $p = 2$.

# %% [raw] id="diapositivas-2-3" tags=["diapositivas"]
# ## Un ejemplo exacto: los valores singulares
# @formula B = \begin{pmatrix} 1 & 0 & 1
# ¿Con cuál de las dos matrices de Gram empiezas?
# @pausa
# @salida b-polinomio
# @pausa
# @salida b-valores
# @notas 7 min. Que lo hagan ellos, y descubre cada línea cuando la tenga la mayoría. Quien empiece por la matriz grande encontrará un tercer autovalor, cero, que no es un valor singular.
#
# ## Un ejemplo exacto: los vectores
# Un autovector de $BB^\top$ es $w = (2,\ \lambda - 2)$. Normalizado, da $u$:
# @salida b-izquierdos
# @pausa
# Sin resolver nada más, $v_i = B^\top u_i / \sigma_i$:
#
# $v_1 = (0.5865,\ 0.8085,\ 0.0475)$ y $v_2 = (0.4969,\ -0.4055,\ 0.7672)$.
# @notas 6 min. Dejar el autovalor sin sustituir ahorra la mitad del trabajo. Aconseja normalizar al final y comprobar que los vectores son perpendiculares.

# %% [markdown] id="seccion-2-4"
# ## 2.4 Los signos van por parejas
#
# Si los $u_i$ son autovectores de $BB^\top$ y los $v_i$ lo son de $B^\top B$, parece natural resolver los dos problemas por separado y juntar los resultados. Hagámoslo: conservamos los $u_i$ y sacamos los $v_i$ de $B^\top B$. Cada autovector se puede multiplicar por cualquier número no nulo, así que fijamos su segunda coordenada en 1 antes de normalizarlo.
#
# > **Predice.** Los valores singulares son correctos, y todos los vectores son autovectores unitarios de la matriz adecuada. ¿Dará $B$ el producto?

# %% id="signos-trampa"
s = np.array(sigmas, dtype=float)
V_aparte = []
for valor in lambdas:
    autovector = (H - valor * sp.eye(3)).nullspace(simplify=True)[0]
    V_aparte.append(list((autovector / autovector[1]).normalized()))
Vt_aparte = np.array(V_aparte, dtype=float)

B_np = np.array(B, dtype=float)  # a partir de aquí seguimos con NumPy
ver(Vt_aparte=Vt_aparte, producto=U * s @ Vt_aparte)
ver(B_v2=B_np @ Vt_aparte[1], sigma2_u2=s[1] * U[:, 1])

# %% [markdown] id="signos-lectura"
# No da $B$. Ha salido $-v_2$ en lugar de $v_2$, un autovector igual de legítimo, y ahora $Bv_2 = -\sigma_2 u_2$: la segunda capa se resta en vez de sumarse. En la [sección 1.7](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-7) viste que $u_i$ y $v_i$ pueden cambiar de signo, pero solo **a la vez**, y dos cálculos independientes no tienen forma de ponerse de acuerdo.
#
# En el mapa de Japón, el mismo despiste da la elipse correcta con el dibujo reflejado:

# %% id="signos-figura" alt="Una letra F dentro de un círculo. Con los signos emparejados queda inclinada dentro de una elipse. Con v₂ cambiado de signo, la elipse es la misma, pero la F aparece reflejada."
capa_1, capa_2 = 2 * np.outer(u1, v1), 0.5 * np.outer(u2, v2)
graficos.letras({
    "Sobre el terreno": np.eye(2),
    "Con los signos emparejados": capa_1 + capa_2,
    "Con v₂ cambiado de signo": capa_1 - capa_2,
})

# %% [markdown] id="signos-frecuencia-texto"
# ¿Ha sido mala suerte? Repitamos el experimento con miles de matrices al azar. Los autovectores los calcula `np.linalg.eigh`, que estudiaremos en la sección 2.6, y `signos` les aplica una regla de aspecto sensato: que la mayor entrada de cada uno, en valor absoluto, sea positiva.
#
# > **Predice.** ¿En qué porcentaje de las matrices $4 \times 3$ saldrá mal el producto?

# %% id="signos-frecuencia"
rng = np.random.default_rng(2)
for m, n in [(2, 2), (4, 3)]:
    fallos = []
    for A in rng.normal(size=(3000, m, n)):
        cuadrados, derechos = np.linalg.eigh(A.T @ A)
        izquierdos = np.linalg.eigh(A @ A.T)[1][:, m - n :]
        izquierdos, derechos = izquierdos * signos(izquierdos.T), derechos * signos(derechos.T)
        producto = izquierdos * np.sqrt(cuadrados) @ derechos.T
        fallos.append(not np.allclose(producto, A, atol=1e-6))
    print(f"Matrices {m} × {n}: falla el {100 * np.mean(fallos):.0f} %")

# %% [markdown] id="signos-remedio"
# Cada pareja es como lanzar una moneda: sale bien la mitad de las veces. Con tres parejas, el producto solo sale bien en uno de cada ocho casos, y de ahí ese 87 % de fallos. Con dos sale bien más o menos en uno de cada cuatro, lo bastante a menudo como para que un programa equivocado supere la única prueba que le hizo su autor.
#
# El remedio es el paso 4: **resuelve un solo problema de autovectores y obtén el otro lado con $u_i = Av_i/\sigma_i$**. Si $v_i$ cambia de signo, $u_i$ cambia con él. Y si te dan los vectores ya calculados, el número $u_i \cdot Av_i$ delata a las parejas mal avenidas, porque vale $-\sigma_i$ en lugar de $\sigma_i$.
#
# Cuando hay **empates**, ni siquiera basta con retocar los signos. Las dos matrices de Gram de la matriz siguiente son $25I$, así que cualquier vector es autovector de ambas. Si eliges $V = I$ y, por separado, $U = I$, el producto es diagonal, pongas los signos que pongas. El paso 4, en cambio, encuentra la $U$ que corresponde a tu $V$.

# %% id="signos-empates"
A = np.array([[3, -4], [4, 3]])
Sigma, V = 5 * np.eye(2), np.eye(2)
U_aparte, U_del_paso_4 = np.eye(2), A @ V / 5
ver(gram=A.T @ A, por_separado=U_aparte @ Sigma @ V.T, con_el_paso_4=U_del_paso_4 @ Sigma @ V.T)

# %% [raw] id="diapositivas-2-4" tags=["diapositivas"]
# ## ¿Y si calculo $U$ y $V$ por separado?
# Los $u_i$, de $JJ^\top$; los $v_i$, de $J^\top J$. ¿Será $U\Sigma V^\top$ igual a $J$?
# @pausa
# @figura signos-figura
# **No siempre.** Si sale $-v_2$ en lugar de $v_2$, la segunda capa se resta.
# @notas 5 min. Muchos apuntes lo hacen así. Los dos signos dan autovectores igual de legítimos. La elipse es la correcta, pero la letra sale reflejada.
#
# ## No es mala suerte
# @texto ¿En qué porcentaje de las matrices
# @pausa
# @salida signos-frecuencia
# Resuelve **un solo** problema de autovectores, y usa $u_i = Av_i/\sigma_i$.
# @notas 4 min. Cada pareja es una moneda al aire. Con empates, ni siquiera basta con retocar los signos.

# %% [markdown] id="seccion-2-5"
# ## 2.5 Completar la base

# %% [markdown] id="completar"
# De $B$ tenemos la SVD reducida. Para la completa falta $v_3$, un vector unitario perpendicular a $v_1$ y $v_2$. Esos dos generan el mismo plano que las filas de $B$ ([sección 1.6](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)), así que podemos olvidarnos de sus raíces y resolver $Bv = 0$, es decir, $x + z = 0$ y $2x + 3y = 0$. Con tres coordenadas hay además un atajo: el **producto vectorial** (*cross product*) de las dos filas. De las dos maneras sale, tras normalizar,
#
# $$v_3 = \frac{1}{\sqrt{22}} \begin{pmatrix} -3 \\ 2 \\ 3 \end{pmatrix}.$$

# %% id="completar-v3"
perpendicular = np.cross(B_np[0], B_np[1])
v3 = perpendicular / np.sqrt(22)
V = np.column_stack([Vt[0], Vt[1], v3])
ver(perpendicular=perpendicular, v3=v3)
print("¿Es V ortogonal?", np.allclose(V.T @ V, np.eye(3)))

# %% [markdown] id="completar-nulo"
# El signo de $v_3$ es libre, porque no tiene pareja.
#
# Si el rango $r$ es menor que $p$, se dice que la matriz tiene **rango deficiente** (*rank-deficient*), y entonces hay que completar incluso la SVD reducida. En
#
# $$D = \begin{pmatrix} 1 & 2 \\ 2 & 4 \\ 2 & 4 \end{pmatrix}, \qquad D^\top D = \begin{pmatrix} 9 & 18 \\ 18 & 36 \end{pmatrix},$$
#
# los autovalores son 45 y 0, con autovectores $(1,\ 2)/\sqrt5$ y $(2,\ {-1})/\sqrt5$. El paso 4 da $u_1 = (1,\ 2,\ 2)/3$, pero para $u_2$ pide dividir el vector cero entre cero. NumPy responde con `nan` (*not a number*), que contamina todo lo que toca. El arreglo fácil es dejar ahí una columna de ceros:

# %% id="completar-trampa"
D = np.array([[1, 2], [2, 4], [2, 4]])
s_D = np.sqrt([45, 0])
autovectores = np.array([[1, 2], [2, -1]])  # en columnas; miden √5

with np.errstate(invalid="ignore"):  # calla el aviso de NumPy
    U_D = (D @ autovectores / np.sqrt(5)) / s_D
ver(dividiendo=U_D)

U_D[:, 1] = 0
ver(producto_con_ceros=U_D * s_D @ autovectores.T / np.sqrt(5), Ut_U=U_D.T @ U_D)

# %% [markdown] id="completar-gram-schmidt"
# El producto es $D$, pero $U^\top U$ no es la identidad, y eso no es una SVD. La ecuación $Dv_2 = 0 \cdot u_2$ no dice nada de $u_2$: sirve **cualquier** vector unitario perpendicular a $u_1$, y hay que fabricar uno.
#
# Lo hace Gram–Schmidt ([sección 0.7](../00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7)). Toma un candidato, por ejemplo $e_1$, réstale su proyección sobre cada vector que ya tengas y normaliza lo que quede:
#
# $$\begin{gathered} e_1 - (e_1 \cdot u_1)\,u_1 = \frac19 \begin{pmatrix} 8 \\ -2 \\ -2 \end{pmatrix}, \\[4pt] u_2 = \frac{1}{\sqrt{18}} \begin{pmatrix} 4 \\ -1 \\ -1 \end{pmatrix}. \end{gathered}$$
#
# Si no queda nada, es que el candidato era combinación de los anteriores, y se prueba con el siguiente. En NumPy, la factorización QR con `mode="complete"` entrega de una vez una base de todo el espacio, cuyas últimas columnas son las que faltaban. Pero fíjate en la primera:

# %% id="completar-qr"
e1, primero = np.array([1, 0, 0]), U_D[:, 0]
resto = e1 - (e1 @ primero) * primero
U_D[:, 1] = resto / np.linalg.norm(resto)
ver(u2=U_D[:, 1], Ut_U=U_D.T @ U_D)

base, _ = np.linalg.qr(U_D[:, :1], mode="complete")
print("Forma de la base que da QR:", base.shape)
ver(u1=primero, su_primera_columna=base[:, 0])

# %% [markdown] id="numpy"
# QR puede cambiar de signo los vectores que recibe, y eso desharía las parejas. Conserva los tuyos y toma de QR solo los nuevos; `np.hstack([X, Y])` pone las columnas de `Y` a la derecha de las de `X`.

# %% [raw] id="diapositivas-2-5" tags=["diapositivas"]
# ## Si $\sigma_i = 0$, no se puede dividir
# @formula D^\top D =
# Los autovalores son 45 y 0, y $u_1 = (1,\ 2,\ 2)/3$. ¿Y $u_2$?
# @notas 3 min. Deja la pregunta abierta y pasa a la votación: sirve cualquier vector unitario perpendicular a $u_1$.
#
# ## Votación
# @pregunta sigma-nulo
# @notas 3 min.
#
# ## La base se completa con Gram–Schmidt
# Con $u_1 = (1,\ 2,\ 2)/3$, quítale a $e_1$ su proyección y normaliza.
# @pausa
# @formula e_1 - (e_1 \cdot u_1)
# Si no queda nada, se prueba con otro candidato.
# @notas 4 min. Pide a media clase que empiece por $e_2$: sale $(-2,\ 5,\ -4)/\sqrt{45}$, igual de válido. En NumPy lo hace la QR completa, que puede cambiar de signo los vectores que recibe.

# %% [markdown] id="seccion-2-6"
# ## 2.6 El método en NumPy
#
# Con matrices mayores, los autovalores se le encargan al ordenador. NumPy tiene dos rutinas: `np.linalg.eig`, para cualquier matriz cuadrada, y `np.linalg.eigh`, solo para las simétricas. Las dos devuelven los autovalores y una matriz de autovectores; si solo quieres los primeros, existen `eigvals` y `eigvalsh`.

# %% id="numpy-eigh"
gram = B_np.T @ B_np
valores, W = np.linalg.eigh(gram)
W = W * signos(W.T)  # para que veas los mismos signos que aquí
ver(con_eig=np.linalg.eig(gram)[0].real, con_eigh=valores, W=W)

# %% [markdown] id="numpy-orden"
# Usa siempre `eigh` con una matriz de Gram. `eig` no sigue ningún orden, aunque a menudo acierte por casualidad; con autovalores repetidos puede dar vectores que no son perpendiculares, y hasta números complejos. `eigh` garantiza valores reales y vectores ortonormales, pero los ordena **de menor a mayor**, al revés que la SVD.
#
# Busca ahora en `W` nuestro $v_1 = (0.5865,\ 0.8085,\ 0.0475)$. Es la última **columna**: a diferencia de `Vt`, esta matriz no viene traspuesta. La rebanada `::-1` recorre un eje al revés, así que `valores[::-1]` va de mayor a menor; pero entonces hay que invertir también el orden de las columnas. `W[::-1]` invierte las filas, y lo que queda sigue siendo una matriz ortogonal, pero ya no contiene autovectores. Para saber si un candidato $x$ es de verdad $v_1$, mira si $\|B^\top Bx - \lambda_1 x\|$ vale cero:

# %% id="numpy-columnas"
candidatos = {
    "W[:, 0]        sin reordenar": W[:, 0],
    "W[-1]          una fila": W[-1],
    "W[::-1][:, 0]  filas invertidas": W[::-1][:, 0],
    "W[:, -1]       la última columna": W[:, -1],
}
for nombre, candidato in candidatos.items():
    print(f"{nombre:33} {np.linalg.norm(gram @ candidato - valores[-1] * candidato):7.4f}")

# %% [markdown] id="numpy-negativos-texto"
# Quedan dos trampas que no existen sobre el papel. La primera es el redondeo: un autovalor que debería ser cero sale como un número diminuto de cualquier signo, y la raíz de un negativo es `nan`. Como sabemos que los autovalores verdaderos no son negativos, es legítimo subirlos a cero con `np.maximum` antes de sacar la raíz.

# %% id="numpy-negativos"
menores = np.array([np.linalg.eigvalsh(A.T @ A)[0] for A in rng.normal(size=(1000, 2, 3))])
print("En 1000 matrices 2 × 3, el menor autovalor de AᵀA debería ser 0.")
print("¿Sale negativo más de 300 veces?", np.sum(menores < 0) > 300)

with np.errstate(invalid="ignore"):
    ver(sin_cuidado=np.sqrt([4, -1e-16]), con_maximum=np.sqrt(np.maximum([4, -1e-16], 0)))

# %% [markdown] id="numpy-uint8-texto"
# La segunda aparece con las imágenes, que suelen guardarse como `uint8`: enteros de 0 a 255 ([sección 0.8](../00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-8)). Su matriz de Gram hereda el tipo y se desborda sin avisar. Hay que convertir a `float` **antes** de multiplicar, porque después el daño ya está hecho.

# %% id="numpy-uint8"
pixeles = np.array([[200, 100], [50, 250]], dtype=np.uint8)
reales = pixeles.astype(float)
ver(en_uint8=pixeles.T @ pixeles, en_float=reales.T @ reales)

# %% [raw] id="diapositivas-2-6" tags=["diapositivas"]
# ## Los autovectores, con `eigh`
# @codigo numpy-eigh
# @salida numpy-eigh
# ¿Dónde está $v_1$?
# @pausa
# En la **última columna**: `eigh` ordena de menor a mayor.
# @notas 4 min. Errores habituales: tomar una fila, invertir las filas en lugar de las columnas y fiarse del orden de `eig`. Avisa también de los autovalores negativos por redondeo y de `uint8`.
#
# ## Votación
# @pregunta de-eigh-a-s
# @notas 2 min.
#
# ## Votación
# @pregunta formar-pareja
# @notas 3 min.

# %% [markdown] id="seccion-2-7"
# ## 2.7 El precio de elevar al cuadrado (opcional)

# %% [markdown] id="precision"
# Con todas estas precauciones, ¿hemos reinventado `np.linalg.svd`? Pongamos a prueba el método con una matriz de columnas casi iguales:
#
# $$\begin{gathered} A = \begin{pmatrix} 1 & 1 \\ \varepsilon & 0 \\ 0 & \varepsilon \end{pmatrix}, \\[4pt] A^\top A = \begin{pmatrix} 1 + \varepsilon^2 & 1 \\ 1 & 1 + \varepsilon^2 \end{pmatrix}. \end{gathered}$$
#
# Los autovectores son $(1,\ 1)$ y $(1,\ {-1})$, y los autovalores, $2 + \varepsilon^2$ y $\varepsilon^2$. Por tanto, $\sigma_2$ es exactamente $\varepsilon$.
#
# > **Predice.** El ordenador trabaja con unas 16 cifras. ¿Encontrará nuestro método $\sigma_2$ cuando $\varepsilon = 10^{-9}$?

# %% id="precision-trampa" alt="σ₂ calculado frente al verdadero, en escala logarítmica. El de np.linalg.svd sigue la diagonal en todo el recorrido. El que sale de AᵀA la sigue hasta diez elevado a −8, y por debajo cae a cero."
A = np.array([[1, 1], [1e-9, 0], [0, 1e-9]])
print("¿Valen exactamente 1 todas las entradas de AᵀA?", np.all(A.T @ A == 1))
print(f"σ₂ según np.linalg.svd: {np.linalg.svd(A, compute_uv=False)[1]:.3e}")

epsilons = np.logspace(-12, -3, 37)
familia = [np.array([[1, 1], [e, 0], [0, e]]) for e in epsilons]
graficos.perdida(
    epsilons,
    por_gram=[np.sqrt(max(np.linalg.eigvalsh(A.T @ A)[0], 0)) for A in familia],
    por_svd=[np.linalg.svd(A, compute_uv=False)[1] for A in familia],
)

# %% [markdown] id="cierre"
# No lo encuentra. Para distinguir $1 + 10^{-18}$ de 1 harían falta 19 cifras, así que $A^\top A$ se guarda como una matriz de unos, de rango 1. La información se pierde **al formar el producto**, y ninguna rutina de autovalores puede recuperarla. Por eso `np.linalg.svd` nunca forma $A^\top A$: va aplicando giros y reflexiones a la propia $A$ hasta dejarla diagonal.
#
# En general, los autovalores de $A^\top A$ llevan un error del orden de $10^{-16}\,\sigma_1^2$, cuya raíz es $10^{-8}\,\sigma_1$. Un valor singular menor que eso puede perderse por completo, y uno que debería ser cero puede salir de ese tamaño. Si programas el método, el umbral para decidir que un $\sigma_i$ es cero tiene que quedar bien por encima: $10^{-6}\,\sigma_1$ es una buena elección.
#
# Para el mapa, donde $\sigma_2$ es la cuarta parte de $\sigma_1$, nada de esto importa, y tampoco cuando solo interesan los valores singulares grandes. En la unidad 06 verás un problema real en el que importa mucho.

# %% [raw] id="diapositivas-2-7" tags=["diapositivas"]
# ## Una matriz de columnas casi iguales
# @formula \varepsilon & 0
# Su $\sigma_2$ es exactamente $\varepsilon$.
# @texto ¿Encontrará nuestro método
# @notas 3 min. Pregunta qué guarda el ordenador en la diagonal de la matriz de Gram: un 1 exacto, así que el método da $\sigma_2 = 0$.
#
# ## Elevar al cuadrado borra los $\sigma$ pequeños
# @figura precision-trampa
# Por eso `np.linalg.svd` nunca forma $A^\top A$.
# @notas 3 min. La información se pierde al formar el producto, así que no sirve cambiar de rutina de autovalores. Volverá en la unidad 06.

# %% [markdown] id="resumen"
# ## Resumen
#
# - Los $v_i$ son autovectores de $A^\top A$; los $u_i$, de $AA^\top$; y $\sigma_i = \sqrt{\lambda_i}$. Empieza por la matriz de Gram más pequeña.
# - En tamaño $2 \times 2$, los autovalores son las raíces de $\lambda^2 - (\operatorname{tr} S)\,\lambda + \det S$.
# - Resuelve un solo problema de autovectores. El otro lado sale de $u_i = Av_i/\sigma_i$ o de $v_i = A^\top u_i/\sigma_i$, con los signos ya emparejados.
# - Donde $\sigma_i = 0$ no se divide ni se dejan ceros: se completa la base.
# - `eigh` ordena de menor a mayor y pone los autovectores en columnas. Convierte a `float` antes de multiplicar, y sube a cero los autovalores negativos.
# - Formar $A^\top A$ puede borrar los valores singulares menores que $10^{-8}\,\sigma_1$, más o menos. Con datos, usa `np.linalg.svd`.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - Los $v_i$ son autovectores de $A^\top A$;
# @notas 2 min. Recomienda el cuaderno de práctica, que inventa problemas y los resuelve paso a paso.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("02-svd-analitica")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 02](02-svd-analitica-ejercicios.ipynb). Y para ganar soltura con el lápiz, el [cuaderno de práctica](../practica/practica.ipynb) te propone tantos problemas nuevos como quieras, corrige tu respuesta y te enseña la solución paso a paso.
#
# <small>La matriz B procede del cuaderno sobre PCA de Ricardo Moya García. Sobre el mapa: NASA, [*MODIS Grids*](https://modis-land.gsfc.nasa.gov/MODLAND_grid.html). Sobre Tissot, que publicó su análisis en 1859 y 1881: Wikipedia, [*Nicolas Auguste Tissot*](https://en.wikipedia.org/wiki/Nicolas_Auguste_Tissot).</small>
