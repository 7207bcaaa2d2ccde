# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [02 · La SVD a mano](../02-svd-analitica/02-svd-analitica-leccion.ipynb) · Después: [ejercicios de esta unidad](03-eckart-young-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 03 · La mejor aproximación: Eckart–Young
#
# La fotografía de abajo es una matriz de 427 filas y 640 columnas: 273 280 números entre 0 (negro) y 255 (blanco). Tienes que enviarla por una conexión en la que solo cabe la quinta parte. **¿Qué números envías, y cómo sabes que no podías haber elegido mejor?**
#
# La unidad 01 sugiere un plan: enviar las primeras capas de la SVD y olvidar las demás. Hoy verás que ninguna otra matriz del mismo rango se acerca más a la original, y que el error se conoce de antemano, con solo mirar los valores singulares. Es el teorema de Eckart–Young, la razón de que la SVD aparezca allí donde hay datos que resumir.
#
# Cuando termines sabrás truncar una SVD y medir lo que pierdes, explicar por qué no se puede perder menos, y elegir cuántas capas conservar para comprimir una imagen o limpiarla de ruido. Necesitas la unidad 01 y, para un ejercicio, la 02. Estudiar la lección lleva cerca de una hora y tres cuartos, con unos 20 minutos de partes opcionales que puedes dejar para cuando las pida un ejercicio o tengas tiempo. Los ejercicios llevan unas dos horas más.

# %% id="preparacion" alt="Fotografía en gris, de 427 por 640 píxeles, de un templo chino de varios pisos, rodeado de árboles y con un lago al fondo."
import numpy as np
from numpy.linalg import norm

from tutor_svd import datos
from tutor_svd.graficos import aproximacion as graficos
from tutor_svd.graficos.svd import banderas
from tutor_svd.impresion import fijar_signos, ver

foto = datos.fotografia("templo").astype(float)  # viene como uint8, que se desborda al operar
m, n = foto.shape
graficos.imagenes({f"{m} × {n} = {foto.size} números": foto}, ancho=4.6)

# %% [markdown] id="truncar"
# <small>Fotografía de [danielbuechele](https://www.flickr.com/photos/danielbuechele/) en Flickr, con licencia [CC BY 2.0](https://creativecommons.org/licenses/by/2.0/). Aquí aparece en gris y, más abajo, en versiones aproximadas.</small>

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## Solo puedes enviar la quinta parte
# @figura preparacion
# @negrita ¿Qué números envías
# @notas 3 min. Recoge propuestas: reducir la foto, recortarla, quitar filas. Algunas competirán después contra la SVD.

# %% [markdown] id="seccion-3-1"
# ## 3.1 Quedarse con las primeras capas
#
# La SVD escribe la foto como una suma de 427 capas $\sigma_i u_i v_i^\top$, de mayor a menor. Vamos a sumar solo las primeras. Recuerda que `U * s` es `U @ np.diag(s)` ([sección 1.3](../01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-3)).
#
# > **Predice.** ¿Cuántas de las 427 crees que hacen falta para reconocer el edificio?

# %% id="truncar-figura" alt="La foto con 1, 5 y 20 capas: primero, solo bandas claras y oscuras; después, una silueta borrosa; al final, un templo que se reconoce bien."
U_foto, s_foto, Vt_foto = np.linalg.svd(foto, full_matrices=False)


def foto_con(k):
    """La foto con sus valores singulares puestos a cero, salvo los k primeros."""
    conservados = np.where(np.arange(len(s_foto)) < k, s_foto, 0)
    return (U_foto * conservados) @ Vt_foto


graficos.imagenes({"1 capa": foto_con(1), "5 capas": foto_con(5), "20 capas": foto_con(20)})

# %% [markdown] id="truncar-lectura"
# Con una capa todas las filas son proporcionales, y solo se distingue lo claro de lo oscuro. Con cinco asoma una silueta, y con veinte, menos del 5 % del total, el edificio es inconfundible. Mueve el deslizador y vigila la imagen de la derecha, que muestra lo que todavía falta: las manchas grandes desaparecen enseguida, mientras que los bordes y las hojas resisten hasta el final.

# %% id="truncar-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="La foto con k capas, junto a lo que le falta. Al subir k, la foto gana nitidez y en lo que falta solo quedan bordes y hojas, hasta que todo es gris liso."
graficos.explorar_capas(foto, foto_con)

# %% [markdown] id="truncar-ejemplo"
# Para seguir las cuentas conviene una matriz que quepa en la pantalla. Esta es $6 \times 5$ y volverá a aparecer en la unidad 04. Nos quedamos con tres de sus cinco capas, es decir, con tres columnas de `U`, tres valores de `s` y tres filas de `Vt`.

# %% id="truncar-cuentas"
A = np.array([
    [3, 6, 1, 6, 2],
    [9, 1, 11, 3, 21],
    [1, 2, 3, 7, 2],
    [2, 9, 2, 4, 6],
    [3, 2, 1, 2, 7],
    [9, 3, 2, 5, 6],
])
U, s, Vt = fijar_signos(*np.linalg.svd(A, full_matrices=False))
A3 = U[:, :3] @ np.diag(s[:3]) @ Vt[:3]

ver(s=s)
ver(2, A3=A3)
print("Forma:", A3.shape, " Rango:", np.linalg.matrix_rank(A3))

# %% [markdown] id="normas"
# La primera fila era 3, 6, 1, 6, 2 y ha quedado en 3.08, 6.03, 0.77, 5.93, 2.08; otras han salido peor paradas. Observa que el resultado tiene **la misma forma** que $A$: lo que ha bajado es el rango. En general, la **SVD truncada** (*truncated SVD*) de una matriz $m \times n$ es
#
# $$A_k = \sigma_1 u_1 v_1^\top + \dots + \sigma_k u_k v_k^\top = U_k \Sigma_k V_k^\top,$$
#
# donde $U_k$ y $V_k$ contienen los $k$ primeros vectores de cada lado y $\Sigma_k$ es $k \times k$. En un extremo, $A_0$ es la matriz de ceros; en el otro, en cuanto $k$ alcanza el rango $r$, se tiene $A_k = A$. Entre ambos, $A_k$ es una **aproximación de rango bajo** (*low-rank approximation*).

# %% [raw] id="diapositivas-3-1" tags=["diapositivas"]
# ## Sumemos solo las primeras capas
# @texto ¿Cuántas de las 427
# @pausa
# @figura truncar-figura
# @notas 3 min. Anota algunas apuestas: con 20 ya es inconfundible. Con una capa, todas las filas son proporcionales.
#
# ## Lo que se conserva y lo que falta
# @figura truncar-deslizador
# @notas 4 min. Empieza por una capa. Pide que miren la imagen de la derecha: las manchas grandes se van enseguida, y los bordes resisten.
#
# ## La SVD truncada
# @formula A_k = \sigma_1 u_1
# $A_k$ tiene **la misma forma** que $A$. Lo que baja es el rango.
# @notas 3 min. Dibuja los tres factores y sombrea lo que se conserva. Error habitual: recortar las columnas de `Vt` en lugar de sus filas.

# %% [markdown] id="seccion-3-2"
# ## 3.2 Cuánto se pierde
#
# El error es otra matriz, $E = A - A_k$. Para decir si es grande hay que resumirla en un número, y hay dos maneras naturales de hacerlo, según la veas como una tabla o como una transformación.
#
# La **norma de Frobenius** (*Frobenius norm*) la trata como un vector largo: eleva al cuadrado todas las entradas, las suma y toma la raíz. La **norma espectral** (*spectral norm*) se fija en el peor caso: es la mayor longitud que la matriz puede dar a un vector unitario, o sea, su primer valor singular.
#
# $$\begin{gathered} \|E\|_F = \sqrt{\sum_{i,j} e_{ij}^2}, \\[4pt] \|E\|_2 = \max_{\|x\| = 1} \|Ex\|. \end{gathered}$$
#
# En NumPy son `norm(E)` y `norm(E, 2)`. Con vectores, esas dos llamadas dan lo mismo; con matrices, no.
#
# > **Predice.** Al formar $A_3$ hemos descartado dos capas, de tamaños 5.1531 y 1.8639. ¿Medirá el error la suma de los dos?

# %% id="normas-cuentas"
E = A - A3
ver(espectral=norm(E, 2), Frobenius=norm(E), suma_de_los_descartados=s[3] + s[4])
ver(valores_singulares_de_E=np.linalg.svd(E, compute_uv=False))

# %% [markdown] id="normas-formulas"
# No, en ninguna de las dos normas. El error es la suma de las capas descartadas, y esa suma ya es una SVD: sus valores singulares son los que hemos quitado. La norma espectral es el mayor, 5.1531. La de Frobenius los combina como los catetos de un triángulo rectángulo: $\sqrt{5.1531^2 + 1.8639^2} = 5.4798$.
#
# La razón es que una matriz ortogonal no altera la suma de los cuadrados: al multiplicar por la izquierda conserva la longitud de cada columna, y al multiplicar por la derecha, la de cada fila. Por eso $U\Sigma V^\top$ tiene la misma suma de cuadrados que $\Sigma$, y en cualquier matriz $\|A\|_F^2 = \sigma_1^2 + \dots + \sigma_p^2$, con $p = \min(m, n)$. Aplicado al error,
#
# $$\begin{gathered} \|A - A_k\|_2 = \sigma_{k+1}, \\[4pt] \|A - A_k\|_F = \sqrt{\sigma_{k+1}^2 + \dots + \sigma_p^2}. \end{gathered}$$
#
# Si $k = p$ no se descarta nada y ambos valen cero. Cuidado al pasarlo a Python, que cuenta desde cero: el primer valor descartado, $\sigma_{k+1}$, es `s[k]`.

# %% id="normas-indice"
k = 3
ver(mal=s[k + 1], bien=s[k])

# %% [raw] id="diapositivas-3-2" tags=["diapositivas"]
# ## Dos maneras de medir el error
# @formula \|E\|_F = \sqrt
# La de **Frobenius** ve una tabla. La **espectral** ve una transformación, en su peor dirección.
# @notas 4 min. Error habitual: creer que `norm(E)` y `norm(E, 2)` son lo mismo, porque con vectores lo son.
#
# ## ¿Cuánto se pierde?
# @texto Al formar $A_3$ hemos descartado
# @pausa
# @salida normas-cuentas
# @notas 4 min. Que busquen cómo sale 5.4798 de los dos valores descartados: son los catetos de un triángulo rectángulo.
#
# ## El error se conoce de antemano
# @formula \|A - A_k\|_2 =
# En Python, $\sigma_{k+1}$ es `s[k]`.
# @notas 4 min. El error es la suma de las capas descartadas, que ya es una SVD, y girar no altera la suma de los cuadrados. Error habitual: escribir `s[k + 1]`.

# %% [markdown] id="seccion-3-3"
# ## 3.3 Un concurso de aproximaciones (opcional)

# %% [markdown] id="concurso"
# Ya sabemos cuánto se equivoca $A_k$, pero no si otra matriz del mismo rango lo haría mejor. Empecemos por un caso que se puede dibujar. Si una matriz tiene dos columnas, cada fila es un punto del plano, y que tenga rango uno significa que todos los puntos están en una recta que pasa por el origen. Aproximarla con rango uno es elegir una recta y llevar cada punto al lugar más cercano de ella, su proyección. El error de Frobenius es la raíz de la suma de los cuadrados de esos desplazamientos.

# %% id="concurso-rectas" alt="Seis puntos proyectados sobre una recta casi vertical, con error 7.43, y sobre la de v₁, con error 2.52. Debajo, el error de todas las rectas según su ángulo: el mínimo es σ₂ = 2.52."
puntos = np.array([[4, 1], [3, 3], [1, 2], [-1, 1], [-2, -2], [-4, -2]])
graficos.rectas(puntos, grados=100)

# %% [markdown] id="concurso-rivales"
# La curva de abajo da el error de todas las rectas posibles. Nunca baja de $\sigma_2$, y la recta que alcanza ese mínimo es la de $v_1$.
#
# Con rango 20 y una foto ya no podemos probarlo todo, pero sí convocar a unos rivales razonables. Cada uno dispone de 20 patrones, y debe formar todas las filas de la foto combinándolos:
#
# - **Franjas** corta la foto en 20 bandas horizontales y sustituye cada fila por la media de su banda.
# - **Filas de muestra** toma como patrones 20 filas de la propia foto, repartidas de arriba abajo, y busca para cada fila su mejor combinación.
# - **Ondas** hace lo mismo con 20 cosenos de frecuencia creciente, una idea emparentada con la del formato JPEG.
#
# > **Predice.** ¿Ganará alguno a la SVD truncada, al menos en una de las dos normas?

# %% id="concurso-foto" alt="Cuatro aproximaciones de rango 20 de la foto. La de franjas sale escalonada; la de filas de muestra, rayada; la de ondas, borrosa en horizontal. La SVD truncada es la más nítida."
def foto_combinando(patrones):
    """Proyecta cada fila de la foto sobre las combinaciones de unos patrones, dados por filas."""
    Q, _ = np.linalg.qr(patrones.T)  # una base ortonormal de esas combinaciones (sección 0.7)
    return foto @ Q @ Q.T


bandas = np.array_split(foto, 20)
cosenos = np.cos(np.pi * np.outer(np.arange(20), np.arange(n) + 0.5) / n)
concursantes = {
    "Franjas": np.vstack([np.ones_like(banda) * banda.mean(axis=0) for banda in bandas]),
    "Filas de muestra": foto_combinando(foto[np.linspace(0, m - 1, 20).astype(int)]),
    "Ondas": foto_combinando(cosenos),
    "SVD truncada": foto_con(20),
}
graficos.imagenes(concursantes, ancho=2.5)

print("Error relativo    rango espectral Frobenius")
for nombre, B in concursantes.items():
    espectral, frobenius = norm(foto - B, 2) / norm(foto, 2), norm(foto - B) / norm(foto)
    print(f"{nombre:<18}{np.linalg.matrix_rank(B):>5}{espectral:>10.1%}{frobenius:>10.1%}")

# %% [markdown] id="concurso-retoques"
# La tabla da **errores relativos** (*relative errors*): cada error dividido por la norma de la foto. La SVD gana en las dos columnas. Los rivales eligen sus patrones con una regla fija, sea cual sea la imagen; los de la SVD, $v_1, \dots, v_{20}$, están hechos a medida de esta foto.
#
# Quizá el rival peligroso no sea uno muy distinto, sino la propia SVD con un pequeño retoque. Volvamos a $A$ y alteremos al azar los factores de $A_3$, dos mil veces.

# %% id="concurso-azar"
rng = np.random.default_rng(3)
errores = []
for _ in range(2000):
    izquierda = U[:, :3] + rng.normal(0, 0.01, (6, 3))
    derecha = Vt[:3] + rng.normal(0, 0.01, (3, 5))
    errores.append(norm(A - izquierda @ np.diag(s[:3]) @ derecha))

ver(error_del_mejor_retoque=min(errores), error_de_A3=norm(A - A3))

# %% [markdown] id="teorema"
# Ni uno solo mejora a $A_3$. Pero dos mil derrotas no demuestran nada: quedan infinitos rivales.

# %% [raw] id="diapositivas-3-3" tags=["diapositivas"]
# ## Rango uno: elegir una recta por el origen
# @figura concurso-rectas
# Ninguna baja de $\sigma_2$, y la mejor es la de $v_1$.
# @notas 4 min. Cada fila de la matriz es un punto. Asegúrate de que ven por qué rango uno significa puntos alineados con el origen.
#
# ## Cuatro concursantes de rango 20
# @figura concurso-foto
# @notas 2 min. Cada rival combina 20 patrones: las medias de 20 franjas, 20 filas de la foto o 20 cosenos. Pregunta si alguno ganará a la SVD en alguna norma.
#
# ## La SVD gana en las dos normas
# @salida concurso-foto
# @notas 2 min. Los patrones de los rivales son fijos; los de la SVD están hechos a medida. Pero ganar a tres no demuestra nada.

# %% [markdown] id="seccion-3-4"
# ## 3.4 El teorema de Eckart–Young
#
# > **Teorema (Eckart–Young).** Sea $A$ una matriz $m \times n$ y sea $k < \min(m, n) = p$. Toda matriz $B$ de la misma forma y de rango menor o igual que $k$ cumple
# >
# > $$\begin{gathered} \|A - B\|_2 \ge \sigma_{k+1}, \\[4pt] \|A - B\|_F \ge \sqrt{\sigma_{k+1}^2 + \dots + \sigma_p^2}. \end{gathered}$$
# >
# > Como $A_k$ alcanza las dos cotas, es una mejor aproximación de rango como mucho $k$ en ambas normas.
#
# Esto da un significado nuevo a los valores singulares: $\sigma_{k+1}$ es **la distancia, en norma espectral, de $A$ a las matrices de rango $k$ o menor**. Por eso en la unidad 01 tenía sentido ignorar los diminutos al contar el rango: indican que hay una matriz de rango menor casi idéntica a la nuestra.
#
# ### Por qué es cierto (opcional)
#
# La idea es que una matriz de rango $k$ solo puede atender a $k$ direcciones, mientras que $A$ tiene $k + 1$ direcciones perpendiculares que estira al menos $\sigma_{k+1}$. Alguna combinación de ellas se le tiene que escapar al rival. Vamos a encontrar ese vector, al que llamaremos **testigo** (*witness*).
#
# **Primero: hay una combinación que $B$ anula.** Los $k + 1$ vectores $Bv_1, \dots, Bv_{k+1}$ están en el espacio de columnas de $B$, cuya dimensión no pasa de $k$, así que son linealmente dependientes. Existen, pues, unos coeficientes $c_i$, no todos nulos, con $c_1 Bv_1 + \dots + c_{k+1} Bv_{k+1} = 0$. Los escalamos para que sus cuadrados sumen 1. Entonces
#
# $$x = c_1 v_1 + \dots + c_{k+1} v_{k+1}$$
#
# mide 1, porque los $v_i$ son ortonormales, y cumple $Bx = 0$.
#
# **Segundo: $A$ estira ese vector al menos $\sigma_{k+1}$.** Como $Av_i = \sigma_i u_i$ y los $u_i$ también son ortonormales,
#
# $$\begin{aligned} \|Ax\|^2 &= c_1^2 \sigma_1^2 + \dots + c_{k+1}^2 \sigma_{k+1}^2 \\ &\ge (c_1^2 + \dots + c_{k+1}^2)\, \sigma_{k+1}^2 \\ &= \sigma_{k+1}^2. \end{aligned}$$
#
# **Conclusión.** La norma espectral es el máximo sobre todos los vectores unitarios, y $x$ es uno de ellos:
#
# $$\begin{aligned} \|A - B\|_2 &\ge \|(A - B)x\| \\ &= \|Ax\| \ge \sigma_{k+1}. \quad \blacksquare \end{aligned}$$
#
# <details><summary>Si quieres ver también el caso de Frobenius</summary>
#
# Sale del anterior. Llama $E = A - B$ al error del rival y $E_j$ a la SVD truncada de $E$ con $j$ capas. La matriz $B + E_j$ tiene rango $k + j$ como mucho, así que, mientras $k + j < p$, podemos aplicarle lo que acabamos de demostrar:
#
# $$\begin{aligned} \sigma_{j+1}(E) &= \|E - E_j\|_2 \\ &= \|A - (B + E_j)\|_2 \\ &\ge \sigma_{k+j+1}(A). \end{aligned}$$
#
# Es decir, el primer valor singular de $E$ es al menos $\sigma_{k+1}$, el segundo es al menos $\sigma_{k+2}$, y así sucesivamente. Al elevar al cuadrado y sumar resulta $\|E\|_F^2 \ge \sigma_{k+1}^2 + \dots + \sigma_p^2$.
#
# </details>
#
# ### Lo que el teorema no dice
#
# Dice «una» mejor aproximación, y no «la» mejor, porque puede haber empates. Si $\sigma_k = \sigma_{k+1} > 0$, el corte cae entre dos capas del mismo tamaño y da igual cuál conserves; incluso puedes conservar una dirección intermedia. Estas tres matrices de rango uno están igual de cerca de la identidad:

# %% id="teorema-empate"
print("Error de                 espectral Frobenius")
for B in ([[1, 0], [0, 0]], [[0, 0], [0, 1]], [[0.5, 0.5], [0.5, 0.5]]):
    error = np.eye(2) - B
    print(f"{B!s:<24}{norm(error, 2):>10.2f}{norm(error):>10.2f}")

# %% [markdown] id="energia"
# Si $\sigma_k > \sigma_{k+1}$, la mejor aproximación en norma de Frobenius sí es única. En la espectral puede haber varias incluso sin empate, porque esa norma solo mira la peor dirección y no nota pequeños cambios en las demás.
#
# El teorema tampoco promete nada sobre otras maneras de medir. Si lo que te importa es la entrada con mayor error, o lo que percibe el ojo, puede haber aproximaciones mejores que $A_k$. Y deja sin responder la pregunta más práctica: cuánto debe valer $k$.

# %% [raw] id="diapositivas-3-4" tags=["diapositivas"]
# ## Nadie puede ganar
# @texto **Teorema (Eckart–Young).**
# @notas 4 min. Subraya «toda matriz». Da un significado nuevo a cada valor singular: es una distancia a las matrices de rango menor.
#
# ## Demostración: el rival anula un testigo
# $Bv_1, \dots, Bv_{k+1}$ están en un espacio de dimensión $k$ o menor, así que son dependientes.
# @pausa
# Hay, pues, un vector unitario
# @formula x = c_1 v_1
# que cumple $Bx = 0$.
# @notas 5 min. Cuenta antes la idea: el rival solo puede atender a *k* direcciones, y hay una más que importa. Dibújalo con rango uno en el plano.
#
# ## Demostración: $A$ estira el testigo
# @formula \|Ax\|^2 &=
# @pausa
# @formula \blacksquare
# @notas 5 min. Pregunta dónde se usa que los vectores son ortonormales: en la primera igualdad, que es Pitágoras con los $u_i$, y en que los $c_i^2$ suman 1. El caso de Frobenius está en la lección. Con un empate en el corte hay varias mejores aproximaciones.
#
# ## Votación
# @pregunta error-con-rango-uno
# @notas 3 min. Si das la unidad en dos clases, corta después de esta votación.

# %% [markdown] id="seccion-3-5"
# ## 3.5 Elegir k: la energía
#
# A $\|A\|_F^2$, la suma de los cuadrados de las entradas, se le llama **energía** (*energy*) de la matriz. Hemos visto que se reparte sin resto entre las capas, y que a cada una le toca $\sigma_i^2$. La **energía acumulada** (*cumulative energy*) es la fracción que reúnen las $k$ primeras:
#
# $$\frac{\sigma_1^2 + \dots + \sigma_k^2}{\sigma_1^2 + \dots + \sigma_p^2} = 1 - \left(\frac{\|A - A_k\|_F}{\|A\|_F}\right)^2.$$
#
# Una regla habitual es fijar un umbral, como 0.9 o 0.99, y tomar el menor $k$ que lo alcanza. Aquí hay una trampa muy extendida: acumular los $\sigma_i$ sin elevarlos al cuadrado y llamar al resultado «varianza explicada». Comparemos las dos cuentas con lo que de verdad conserva cada $A_k$, medido entrada a entrada.

# %% id="energia-trampa"
print("k   con σ    con σ²   medido en las entradas")
for k in range(1, 6):
    Ak = U[:, :k] @ np.diag(s[:k]) @ Vt[:k]
    con_sigma, con_cuadrados = sum(s[:k]) / sum(s), sum(s[:k] ** 2) / sum(s**2)
    print(f"{k}   {con_sigma:.4f}   {con_cuadrados:.4f}   {np.sum(Ak**2) / np.sum(A**2):.4f}")

# %% [markdown] id="energia-varianza"
# Solo los cuadrados coinciden con la medida. Y la diferencia importa: para llegar a 0.9 bastan dos capas, pero quien acumule los $\sigma_i$ creerá que necesita cuatro.
#
# El nombre «varianza» tampoco es correcto, ni siquiera con cuadrados. La energía mide cuánto se alejan las entradas **del cero**; la varianza, que estudiaremos en la unidad 04, mide cuánto se alejan **de la media** de su columna. Solo se reparten igual después de **centrar** (*center*) la matriz, es decir, de restar a cada columna su media. Para verlo, sumemos 100 a todas las entradas, algo que no altera ninguna varianza.

# %% id="energia-centrar"
for nombre, M in {"A": A, "A + 100": A + 100}.items():
    print(nombre)
    for version, matriz in {"sin centrar": M, "centrada": M - M.mean(axis=0)}.items():
        cuadrados = np.linalg.svd(matriz, compute_uv=False) ** 2
        print(f"  {version:<12} primera capa: {cuadrados[0] / cuadrados.sum():.2%}")

# %% [markdown] id="energia-foto"
# La primera capa de `A + 100` acapara el 99.90 % de la energía solo por decir que todo vale más o menos cien. Al centrar, las dos matrices dan el mismo 80.16 %: eso sí es varianza, y es el punto de partida de la unidad 04.
#
# > **Predice.** ¿Cuántas capas de la foto hacen falta para conservar el 90 % de su energía?

# %% id="energia-figura" alt="A la izquierda, los valores singulares de la foto caen deprisa al principio y luego poco a poco. A la derecha, la energía acumulada alcanza el 90 % con 1 capa, el 99 % con 56 y el 99.9 % con 217."
energia = np.array([norm(s_foto[:k]) ** 2 for k in range(1, m + 1)]) / norm(foto) ** 2
graficos.valores_y_energia(s_foto, energia, umbrales=[0.9, 0.99, 0.999])
for k in [1, 20, 56]:
    relativo = norm(foto - foto_con(k)) / norm(foto)
    print(f"k = {k:<3} energía: {energia[k - 1]:.1%}   error relativo: {relativo:.0%}")

# %% [markdown] id="comprimir"
# Una sola: aquel borrón del principio tiene el 91.4 % de la energía. Ocurre lo mismo que con `A + 100`, porque todos los píxeles son positivos y la primera capa se lleva el brillo general. Además, los cuadrados engañan a la intuición: con el 99 % de la energía, que aquí exige 56 capas, el error relativo no es del 1 %, sino de $\sqrt{0.01}$, el 10 %. Ningún umbral sirve para todo; mira siempre el resultado. Si los valores singulares caen de golpe y luego se aplanan, ese **codo** (*elbow*) es un buen lugar para cortar, pero en una foto el descenso es gradual.
#
# Al programar la regla, recuerda que la posición 0 de la energía acumulada corresponde a $k = 1$, y deja un margen para el redondeo. Si hay diez capas iguales, cada una tiene 0.1 de la energía y entre todas suman 1, pero el ordenador no lo ve así:

# %% id="energia-margen"
acumulada = np.cumsum([0.1] * 10)  # las sumas parciales: 0.1, 0.2, 0.3…
print("¿Llega a 1?", acumulada[-1] >= 1, "  ¿Y a 1 - 1e-12?", acumulada[-1] >= 1 - 1e-12)

# %% [raw] id="diapositivas-3-5" tags=["diapositivas"]
# ## La energía se reparte según los $\sigma_i^2$
# @formula \frac{\sigma_1^2 + \dots
# @pausa
# @salida energia-trampa
# @notas 5 min. Error habitual, también en muchos tutoriales: acumular los valores sin elevarlos al cuadrado. Para llegar a 0.9 bastan dos capas, y así parecerían hacer falta cuatro.
#
# ## Energía no es varianza
# Sumar 100 a todas las entradas no cambia ninguna varianza.
# @salida energia-centrar
# Solo coinciden después de **centrar** las columnas.
# @notas 4 min. La energía mide la distancia al cero, y la varianza, a la media. Es el punto de partida de la unidad 04.
#
# ## ¿Cuánta energía hay que conservar?
# @texto ¿Cuántas capas de la foto hacen falta
# @pausa
# @figura energia-figura
# @notas 4 min. Una sola: el borrón del principio. Error habitual: creer que el 99 % de la energía deja un error del 1 %, cuando es del 10 %.
#
# ## Votación
# @pregunta energia-o-varianza
# @notas 3 min.

# %% [markdown] id="seccion-3-6"
# ## 3.6 Comprimir la fotografía

# %% [markdown] id="comprimir-cuentas"
# La matriz $A_k$ tiene tantas entradas como $A$, así que enviarla no ahorraría nada. Lo que se envía son dos factores estrechos, y quien los recibe los multiplica:
#
# $$A_k = \underbrace{U_k \Sigma_k}_{L\ (m \times k)}\ \underbrace{V_k^\top}_{R\ (k \times n)}.$$
#
# Cada capa cuesta una columna de $L$ y una fila de $R$, que son $m + n$ números. (Si guardas los $\sigma_i$ aparte, uno más.) Por tanto, solo hay ahorro mientras $k(m + n) < mn$, es decir, por debajo del **punto de equilibrio** (*break-even point*) $k = mn/(m + n)$.
#
# > **Predice.** Si envías las 427 capas, ¿ocuparán más o menos que la foto?

# %% id="comprimir-tabla"
print(f"Cada capa cuesta {m + n} números. Punto de equilibrio: k = {m * n / (m + n):.1f}")
print("  k   números   tamaño   error típico")
for k in [5, 20, 51, 52, 256, 427]:
    numeros, tipico = k * (m + n), norm(s_foto[k:]) / np.sqrt(m * n)
    print(f"{k:>3}{numeros:>10}{numeros / foto.size:>9.1%}{tipico:>9.1f}")

# %% [markdown] id="comprimir-respuesta"
# Ocupan un 67 % más, y a partir de 257 capas ya sale más barato enviar la foto. La última columna es el error de Frobenius repartido entre los píxeles, $\|A - A_k\|_F / \sqrt{mn}$. Lo llamaremos **error típico** (*root-mean-square error*): es la raíz de la media de los errores al cuadrado. (No lo confundas con el error estándar de la estadística, al que algunos libros dan el mismo nombre.)
#
# En la tabla está también la respuesta a la pregunta del principio. En la quinta parte caben 51 capas, y no 52. Envías los 54 417 números de sus dos factores, y cada píxel llega con un error típico de unos 17 niveles de gris, de los 255 que separan el negro del blanco. **Ningún otro par de factores de ese tamaño da un error menor**, porque su producto tendría rango 51 como mucho.

# %% id="comprimir-figura" alt="La foto original, de 273 280 números, y la de 51 capas, de 54 417. Son muy parecidas; la segunda tiene algo de grano en el cielo y menos detalle en los árboles."
L, R = U_foto[:, :51] * s_foto[:51], Vt_foto[:51]
graficos.imagenes({
    f"Original: {foto.size} números": foto,
    f"51 capas: {L.size + R.size} números": L @ R,
}, ancho=4.2)

# %% [markdown] id="ruido"
# ¿Por qué, entonces, tu teléfono no guarda así las fotos? Porque hemos contado números, no bytes: un píxel ocupa un byte, y una entrada de $L$ ocupa ocho si no se le recortan cifras. Y porque el teorema solo habla de rivales de rango bajo. JPEG no es uno de ellos: trabaja con bloques pequeños, usa unos cosenos que no necesita enviar y comprime bastante más. La SVD destaca cuando los datos sí son casi de rango bajo, y entonces puede hacer algo mejor que ahorrar espacio.

# %% [raw] id="diapositivas-3-6" tags=["diapositivas"]
# ## Se envían dos factores estrechos
# @formula A_k = \underbrace
# Cada capa cuesta $m + n$ números. ¿Cuántas caben en un quinto de $427 \times 640$?
# @pausa
# @salida comprimir-tabla
# @notas 5 min. Caben 51. Pregunta también si las 427 capas ocupan más o menos que la foto: un 67 % más.
#
# ## La respuesta: 51 capas
# @figura comprimir-figura
# Ningún otro par de factores de ese tamaño da un error menor.
# @notas 3 min. Alguien preguntará por JPEG. Comprime más, y no contradice el teorema, porque no es un rival de rango bajo.
#
# ## Votación
# @pregunta mitad-de-las-capas
# @notas 3 min.

# %% [markdown] id="seccion-3-7"
# ## 3.7 Quitar ruido
#
# En la unidad 01 vimos que la bandera dominicana, sin el escudo, es una matriz $60 \times 90$ de rango 3. Llamémosla $S$, la **señal** (*signal*), y sumemos a cada píxel un **ruido** (*noise*) independiente, de media cero. Su tamaño lo da la **desviación típica** (*standard deviation*), que es el error típico que introduce en un píxel: aquí ${\tau = 0.2}$, en una escala en la que el blanco vale 1. Si $N$ es la matriz del ruido, lo que observamos es $Y = S + N$, que ya tiene rango 60.
#
# > **Predice.** Si truncamos $Y$ con cada vez más capas, ¿nos acercaremos cada vez más a la bandera limpia?

# %% id="ruido-curvas" alt="Dos distancias según el número de capas. La distancia a la imagen con ruido baja siempre, hasta cero. La distancia a la bandera limpia tiene un mínimo marcado en k = 3 y después sube."
S = banderas()["R. Dominicana, sin escudo"]
tau = 0.2
Y = S + np.random.default_rng(3).normal(0, tau, S.shape)

U_Y, s_Y, Vt_Y = np.linalg.svd(Y, full_matrices=False)
truncadas = {k: U_Y[:, :k] @ np.diag(s_Y[:k]) @ Vt_Y[:k] for k in range(1, 61)}
distancias = {
    "A la imagen con ruido, Y": [norm(Yk - Y) for Yk in truncadas.values()],
    "A la bandera limpia, S": [norm(Yk - S) for Yk in truncadas.values()],
}
graficos.curvas(list(truncadas), distancias, "Distancia de Frobenius", marca=3)

# %% [markdown] id="ruido-espectro"
# No. La distancia a $Y$ baja siempre, como manda el teorema, pero la distancia a $S$ es mínima en $k = 3$ y luego **sube**: a partir de ahí, cada capa nueva copia ruido. Eckart–Young garantiza el mejor parecido con la matriz que le das, errores incluidos.
#
# En la práctica no conocemos $S$ y no podemos dibujar esa curva. Por suerte, los valores singulares de $Y$ avisan de dónde cortar. La señal concentra su energía en tres capas, mientras que el ruido no tiene direcciones preferidas y reparte la suya entre todas.

# %% id="ruido-figura" alt="Los quince primeros valores singulares de la bandera, con y sin ruido. Los tres primeros casi coinciden. Los demás valen cero sin ruido, y con ruido forman un suelo justo por debajo del umbral, 3.45."
umbral = tau * (np.sqrt(60) + np.sqrt(90))
graficos.suelo_de_ruido(np.linalg.svd(S, compute_uv=False)[:15], s_Y[:15], umbral)
ver(2, primeros_valores_de_Y=s_Y[:6], umbral=umbral, norma_espectral_del_ruido=norm(Y - S, 2))

# %% [markdown] id="ruido-umbral"
# Aquí sí hay un codo: tres valores sobresalen y el resto forma un suelo casi plano. Su altura se puede prever. Un resultado sobre matrices aleatorias, que no demostraremos, dice que una matriz $m \times n$ de puro ruido, si no es muy pequeña, tiene norma espectral
#
# $$\|N\|_2 \approx \tau\,(\sqrt{m} + \sqrt{n}).$$
#
# Es mucho más que $\tau$, porque una capa reúne el ruido de muchas entradas. Y aquí vuelve a servirnos Eckart–Young: $S$ es un rival de rango 3 para $Y$, así que $\sigma_4(Y) \le \|Y - S\|_2 = \|N\|_2$. Ninguna de las capas que añade el ruido puede superar esa altura. De ahí la regla: **conserva las capas cuyo valor singular supere $\tau(\sqrt{m} + \sqrt{n})$**. Como la fórmula es aproximada, alguna vez se colará una capa de ruido que roce el umbral. Comparemos esta regla con la del 99 % de la energía.

# %% id="ruido-resultado" alt="La bandera con ruido, la de 37 capas, casi igual de granulada, y la de 3 capas, mucho más limpia, con solo unas rayas tenues."
k_energia = min(k for k, Yk in truncadas.items() if norm(Yk) ** 2 >= 0.99 * norm(Y) ** 2)
versiones = {
    "Con ruido": Y,
    f"99 % de la energía: k = {k_energia}": truncadas[k_energia],
    "Sobre el umbral: k = 3": truncadas[3],
}
graficos.imagenes(versiones, maximo=1)
print("Error típico por píxel")
for nombre, version in versiones.items():
    print(f"{nombre:<28} {norm(version - S) / np.sqrt(S.size):.3f}")

# %% [markdown] id="cierre"
# La regla de la energía conserva 37 capas y casi todo el ruido, porque el ruido también tiene energía. Con tres, el error baja de 0.201 a 0.055. No llega a cero, porque parte del ruido cae dentro de esas tres capas; y si la señal tuviera capas más débiles que el umbral, se perderían con él. Aun así, hemos tirado 57 capas y lo que queda se parece **más** a la realidad que los propios datos.

# %% [raw] id="diapositivas-3-7" tags=["diapositivas"]
# ## ¿Más capas es siempre mejor?
# Truncamos una bandera de rango 3 con ruido. ¿Nos acerca cada capa a la limpia?
# @pausa
# @figura ruido-curvas
# @notas 4 min. Solo hasta la tercera. El teorema promete parecido con la matriz que le das, errores incluidos. Es el primer sobreajuste del curso.
#
# ## El ruido forma un suelo previsible
# @figura ruido-figura
# @formula \|N\|_2 \approx
# @notas 4 min. La fórmula no se demuestra. Error habitual: cortar en la desviación típica del ruido, sin ver que una capa reúne el de muchas entradas.
#
# ## Tirar capas acerca a la realidad
# @figura ruido-resultado
# @salida ruido-resultado
# @notas 2 min. La regla de la energía falla porque el ruido también tiene energía.
#
# ## Votación
# @pregunta capas-con-ruido
# @notas 3 min.

# %% [markdown] id="resumen"
# ## Resumen
#
# - La SVD truncada $A_k$ es la suma de las $k$ primeras capas. Tiene la forma de $A$ y rango $k$ como mucho.
# - Su error es $\sigma_{k+1}$ en norma espectral y $\sqrt{\sigma_{k+1}^2 + \dots + \sigma_p^2}$ en norma de Frobenius. Ninguna matriz de rango $k$ o menor lo mejora, aunque puede igualarlo.
# - La energía se reparte según los $\sigma_i^2$, no según los $\sigma_i$, y solo se puede llamar varianza si las columnas están centradas.
# - Guardar $k$ capas cuesta $k(m + n)$ números, y compensa mientras $k < mn/(m + n)$.
# - Con ruido, más capas no es mejor: conserva las que sobresalen de $\tau(\sqrt{m} + \sqrt{n})$.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - La SVD truncada $A_k$ es la suma
# @notas 2 min. En la próxima unidad, este mismo teorema aplicado a una tabla centrada será el PCA.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("03-eckart-young")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 03](03-eckart-young-ejercicios.ipynb). Para entrenarte con lápiz y papel, el [cuaderno de práctica](../practica/practica.ipynb) inventa todos los problemas de mejor aproximación de rango uno que quieras, los corrige y los resuelve paso a paso.
#
# <small>La matriz $A$ es un ejemplo del cuaderno sobre PCA de Ricardo Moya García.</small>
