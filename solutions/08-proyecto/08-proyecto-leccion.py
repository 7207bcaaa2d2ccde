# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [07 · La SVD a gran escala](../07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) · Después: [ejercicios de esta unidad](08-proyecto-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 08 · Proyecto: leer cifras manuscritas
#
# Una oficina de correos quiere una máquina que lea los códigos postales escritos a mano. Te entrega 1797 cifras ya identificadas y te hace dos preguntas. **¿Puedes construir un lector con lo que has aprendido en este curso? ¿Y cuántas cifras acertará mañana, cuando le lleguen otras que nunca ha visto?**
#
# La primera se responde encadenando piezas que ya tienes: el PCA de la unidad 04, el descenso de la 05 y los valores singulares de la 06. La segunda es más delicada, porque hay muchas maneras de engañarse sin querer. Por el camino encontrarás algo que parece imposible: un lector que empeora cuando le das más ejemplos.
#
# Esta lección es la guía del proyecto, y estudiarla lleva algo más de hora y media; no tiene partes opcionales. Cuando termines sabrás llevar un problema de clasificación desde los datos hasta un informe honrado. Necesitas las unidades 04 a 06. Aquí nos apoyaremos a ratos en scikit-learn; en los ejercicios, de unas dos horas, construirás tu propio lector solo con NumPy.

# %% id="preparacion" alt="Treinta y seis cifras manuscritas de 8 por 8 píxeles, toscas pero legibles, cada una con su etiqueta encima."
import numpy as np
from sklearn.decomposition import PCA
from sklearn.metrics import confusion_matrix

from tutor_svd import datos
from tutor_svd.graficos import proyecto as graficos
from tutor_svd.impresion import ver

X, y = datos.digitos()
print("Forma de X:", X.shape)
graficos.cifras(X[:36], y[:36])

# %% [markdown] id="montones"
# Cada imagen tiene 8 × 8 píxeles, con una cantidad de tinta entre 0 y 16. Si ponemos sus ocho filas una detrás de otra, se convierte en una fila de la matriz de datos $X$, de tamaño $n \times d$ con $d = 64$. El vector `y` guarda la **etiqueta** (*label*) de cada fila: la cifra que es. Predecir etiquetas se llama **clasificar** (*classification*), y lo mediremos con la **tasa de aciertos** (*accuracy*), la fracción de imágenes bien leídas. Quien responda al azar acertará el 10 %.

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## 1797 cifras de 64 píxeles
# @figura preparacion
# @negrita ¿Puedes construir un lector
# @notas 3 min. Cada imagen es una fila de la matriz de datos. Pide que propongan un lector con las piezas del curso. Quien responda al azar acierta el 10 %.

# %% [markdown] id="seccion-8-1"
# ## 8.1 Tres montones
#
# Antes de construir nada hay que decidir cómo se va a evaluar. Piensa en un lector tramposo, que memoriza todas las imágenes y, ante una que no está en su lista, responde siempre «cero».
#
# > **Predice.** Si memoriza las mil primeras, ¿qué tasa de aciertos tendrá con ellas? ¿Y con las demás?

# %% id="montones-memoria"
memoria = {tuple(imagen): cifra for imagen, cifra in zip(X[:1000], y[:1000], strict=True)}
acierta = np.array([memoria.get(tuple(imagen), 0) for imagen in X]) == y
print(f"Con las que ha visto: {acierta[:1000].mean():.0%}. Con las demás: {acierta[1000:].mean():.0%}")

# %% [markdown] id="montones-reparto"
# Una nota perfecta y un lector inútil. Acertar con lo ya visto no demuestra que un modelo sepa **generalizar** (*generalize*), así que repartiremos las imágenes en tres montones, cada uno con su oficio.
#
# | Montón | Para qué sirve | Cuántas veces se mira |
# |---|---|---|
# | **Entrenamiento** (*training set*) | Aprender la media, los componentes y los pesos | Todas las que quieras |
# | **Validación** (*validation set*) | Comparar opciones, como el número de componentes | Una por opción |
# | **Prueba** (*test set*) | Estimar los aciertos de mañana | Una sola, al final |
#
# Se baraja antes de cortar, porque los archivos suelen venir ordenados de alguna manera y un montón podría quedarse sin sietes. Y se baraja **una sola lista de índices**, que sirve para `X` y para `y`: si barajas cada array por su cuenta, las imágenes se quedan con la etiqueta de otra.

# %% id="montones-cuentas"
rng = np.random.default_rng(0)
ent, val, prueba = np.split(rng.permutation(len(X)), [1077, 1437])
X_ent, y_ent, X_val, y_val = X[ent], y[ent], X[val], y[val]

print(f"Entrenamiento: {len(ent)}. Validación: {len(val)}. Prueba: {len(prueba)}")
print(f"Etiquetas correctas si las barajas aparte: {np.mean(rng.permutation(y) == y):.0%}")

# %% [markdown] id="indicadoras"
# El montón de prueba queda bajo llave hasta la sección 8.8.

# %% [raw] id="diapositivas-8-1" tags=["diapositivas"]
# ## Un lector tramposo
# Memoriza las imágenes, y ante una nueva responde siempre «cero».
# @texto Si memoriza las mil primeras
# @pausa
# @salida montones-memoria
# @notas 3 min. Acertar con lo ya visto no demuestra nada. Es como examinar con los ejercicios resueltos en clase.
#
# ## Tres montones, tres oficios
# @texto | Montón |
# Se baraja **una sola lista de índices**, para `X` y para `y`.
# @notas 5 min. Pregunta por qué no bastan dos; se verá al hablar de las fugas. Errores habituales: cortar sin barajar, y barajar por separado imágenes y etiquetas.

# %% [markdown] id="seccion-8-2"
# ## 8.2 Clasificar con una regresión
#
# Sabemos predecir números, y las etiquetas son números. ¿Por qué no ajustar una regresión de `y` sobre los píxeles y redondear? Para ir deprisa, en esta guía buscaremos a menudo el fondo del cuenco con `np.linalg.lstsq`, sin dar pasos.

# %% id="indicadoras-trampa"
def con_unos(tabla):
    return np.column_stack([tabla, np.ones(len(tabla))])


w = np.linalg.lstsq(con_unos(X_ent), y_ent, rcond=1e-10)[0]
print(f"Aciertos en validación: {np.mean(np.round(con_unos(X_val) @ w) == y_val):.0%}")

# %% [markdown] id="indicadoras-remedio"
# Muy mal, y la culpa es de la pregunta. Le hemos dicho al modelo que un 4 es algo intermedio entre un 3 y un 5, de modo que cuando duda entre un 1 y un 7 responde 4. Pero las etiquetas son nombres, no cantidades.
#
# La solución es hacer diez preguntas: ¿es un 0?, ¿es un 1?… Cada una tiene su columna en $Z$, con un 1 donde la respuesta es sí y un 0 donde es no. Son las **variables indicadoras** (*one-hot encoding*), y convierten el problema en una regresión con $q = 10$ salidas, $Z \approx XW$, como las de la unidad 05.

# %% id="indicadoras-cuentas" alt="La imagen de un 4 y sus diez salidas, en barras. La del 4 vale casi 1; las otras quedan cerca de cero, y algunas son negativas."
Z_ent = (y_ent[:, None] == np.arange(10)).astype(float)
ver(etiquetas=y_ent[2:5], Z=Z_ent[2:5])

W = np.linalg.lstsq(con_unos(X_ent), Z_ent, rcond=1e-10)[0]
salidas = con_unos(X_val) @ W
graficos.lectura(X_val[0], salidas[0])
print(f"Aciertos en validación: {np.mean(salidas.argmax(axis=1) == y_val):.1%}")

# %% [markdown] id="preparar"
# Las salidas no son ceros y unos exactos, ni probabilidades: las hay negativas. No importa, porque **la cifra leída es la posición de la mayor salida** de cada fila, `argmax(axis=1)`. Con los mismos píxeles y el mismo método, hemos pasado del 22 % al 93.3 %. Ya hay un lector. Veamos si podemos hacerlo más pequeño, más fácil de entrenar y, sobre todo, más de fiar.

# %% [raw] id="diapositivas-8-2" tags=["diapositivas"]
# ## Las etiquetas son números
# ¿Y si ajustamos una regresión de la cifra sobre los píxeles, y redondeamos?
# @pausa
# @salida indicadoras-trampa
# Si duda entre un 1 y un 7, responde 4. Son **nombres**, no cantidades.
# @notas 4 min. Pide una apuesta antes. La culpa no es del método, sino de la pregunta.
#
# ## Diez preguntas de sí o no
# @figura indicadoras-cuentas
# Se lee **la posición de la mayor salida**, y los aciertos suben al 93.3 %.
# @notas 5 min. Escribe en la pizarra la fila de indicadoras de un 4. Las salidas no son probabilidades. Error habitual: `argmax` con el eje equivocado.

# %% [markdown] id="seccion-8-3"
# ## 8.3 Centrar y reducir
#
# En la unidad 05, estandarizar las entradas arregló un descenso que se arrastraba. Antes de repetirlo, miremos los datos.

# %% id="preparar-figura" alt="Cuadrícula de 8 por 8 con el número de imágenes que tienen tinta en cada píxel. En las columnas centrales son cientos, hasta más de mil; en las de los bordes, muy pocas, y en tres píxeles, ninguna."
con_tinta = (X_ent > 0).sum(axis=0)
graficos.pixeles({"Imágenes con tinta en cada píxel": con_tinta}, "De las 1077 de entrenamiento")

# %% [markdown] id="preparar-predice"
# Casi nadie escribe en los bordes laterales, y hay tres píxeles en los que no ha escrito nadie.
#
# > **Predice.** Si estandarizas las 64 columnas sin más, ¿a cuántas de las salidas del lector afectarán esos tres píxeles?

# %% id="preparar-trampa"
media, desviacion = X_ent.mean(axis=0), X_ent.std(axis=0, ddof=1)
with np.errstate(invalid="ignore"):  # sin esta línea, NumPy avisa de la división
    estandarizadas = (X_val - media) / desviacion

estropeadas = con_unos(estandarizadas) @ W
print("Columnas constantes:", np.flatnonzero(X_ent.max(axis=0) == X_ent.min(axis=0)))
print("Rango de X_ent:", np.linalg.matrix_rank(X_ent))
print(f"Salidas que son NaN: {np.isnan(estropeadas).mean():.0%}")
print("Primeras cifras leídas:", estropeadas.argmax(axis=1)[:10])
print(f"Una mancha en el píxel que menos varía: {16 / desviacion[desviacion > 0].min():.0f}")

# %% [markdown] id="preparar-remedio"
# A todas, sean cuales sean los pesos. Una **columna constante** (*constant feature*) tiene desviación cero, $0/0$ es `nan` y cualquier suma que contenga un `nan` es `nan`. Lo peor es que `argmax` no protesta, y el lector responde «cero» a todo. Tampoco lleves una tabla así a la SVD: con un `nan` da un error, y con un `inf` puede no terminar nunca.
#
# Si estandarizas, deja esas columnas en ceros, **también en los datos nuevos**: el entrenamiento no ha enseñado nada sobre ellas. Sumar un número diminuto a la desviación no es un buen arreglo, porque la primera mota de tinta que caiga ahí se volverá gigantesca. Ya ocurre con las columnas casi constantes: una mancha valdría 525, cuando lo normal tras estandarizar es no pasar de 3.
#
# Queda saber qué columnas son constantes, y preguntar si la desviación es cero no basta.
#
# > **Predice.** Una columna vale 0.1 en todas las filas. ¿Qué desviación le calculará NumPy?

# %% id="preparar-constante"
columna = np.full(3, 0.1)
print("¿Desviación mayor que cero?", columna.std() > 0)
print(f"Un 0.2 nuevo, estandarizado: {(0.2 - columna.mean()) / columna.std():.0e}")
print("¿Máximo mayor que el mínimo?", columna.max() > columna.min())

# %% [markdown] id="preparar-reducir"
# El 0.1 no tiene una escritura exacta en binario, así que la media sale con un error de redondeo, y la desviación, del orden de $10^{-17}$. Pasa la prueba `desviacion > 0`, y al dividir por ella un valor nuevo se dispara. Con los píxeles no ocurría porque eran ceros exactos. La prueba fiable no hace ninguna cuenta: **una columna es constante si su máximo y su mínimo coinciden**.
#
# Como todos los píxeles tienen las mismas unidades, haremos algo mejor: centrarlos, sin dividir, y quedarnos con sus $k$ primeros componentes principales. Las tres columnas constantes, que dejan el rango en 61, dan direcciones con $\sigma = 0$, que quedan las últimas y desaparecen solas. **La media $\bar{x}$ y los componentes se calculan solo con el entrenamiento**, y se aplican tal cual a cualquier otra imagen:
#
# $$\begin{gathered} T_{\text{ent}} = (X_{\text{ent}} - \bar{x})\, V_k, \\[4pt] T_{\text{val}} = (X_{\text{val}} - \bar{x})\, V_k. \end{gathered}$$

# %% id="preparar-pca" alt="Un 4 recuperado con cada vez más componentes, de 1 a 50, junto al original. Empieza como una mancha, y con 20 ya se parece mucho a él."
pca = PCA(svd_solver="full").fit(X_ent)
T_ent, T_val = pca.transform(X_ent), pca.transform(X_val)  # para usar k, toma las k primeras columnas

ks = [1, 2, 3, 5, 8, 10, 15, 20, 30, 40, 50]
recuperadas = [pca.mean_ + T_val[0, :k] @ pca.components_[:k] for k in ks]
graficos.cifras([*recuperadas, X_val[0]], [*(f"k = {k}" for k in ks), "Original"])
print(f"Varianza explicada con k = 20: {pca.explained_variance_ratio_[:20].sum():.0%}")

# %% [raw] id="diapositivas-8-3" tags=["diapositivas"]
# ## Hay tres píxeles en los que nadie escribe
# @figura preparar-figura
# Si estandarizas, ¿a cuántas salidas afectarán?
# @notas 3 min. Que localicen los tres ceros, y que digan cuánto vale su desviación típica: cero. Afectarán a todas las salidas.
#
# ## Tres píxeles estropean todas las salidas
# @salida preparar-trampa
# Una columna constante **se deja en ceros**, también en los datos nuevos. Se reconoce porque su máximo y su mínimo coinciden.
# @notas 3 min. `argmax` no protesta ante un `nan`. Errores habituales: sumar un número diminuto a la desviación, que vuelve gigantesca la primera mota de tinta, y fiarse de `desviacion > 0`, que una columna de 0.1 cumple por redondeo.
#
# ## Mejor: centrar y reducir
# @figura preparar-pca
# En $T = (X - \bar{x})\, V_k$, la media y los componentes salen **solo del entrenamiento**.
# @notas 4 min. Todos los píxeles tienen las mismas unidades, y las columnas constantes desaparecen solas. Pregunta desde qué *k* reconocen la cifra: con 20, el 4 ya está claro.
#
# ## Votación
# @pregunta lote-nuevo
# @notas 3 min.

# %% [markdown] id="seccion-8-4"
# ## 8.4 Entrenar por descenso de gradiente

# %% [markdown] id="entrenar"
# Con 20 componentes la cifra se reconoce bien, así que empecemos por ahí. Las entradas son las 20 puntuaciones y la columna de unos, y el paso es la regla delta: se suma a los pesos $\eta\, X^\top (Z - XW)$, donde $X$ es ahora esa tabla de entradas.
#
# Ya no hace falta buscar la tasa a ciegas. Por la unidad 06, cada paso multiplica el fallo de los pesos en la dirección $v_i$ por $1 - \eta\sigma_i^2$. Con $\eta \ge 2/\sigma_1^2$ el descenso no converge, y $\eta = 1/\sigma_1^2$ es una elección segura. El ritmo lo marca entonces la dirección más lenta: tras $t$ pasos conserva una fracción $(1 - \sigma_{\min}^2/\sigma_1^2)^t$ de su fallo. Con un número de condición $\kappa = \sigma_1/\sigma_{\min}$ de 10, por ejemplo, 500 pasos la dejan por debajo del 1 %.
#
# Probemos con las puntuaciones tal cual y con las puntuaciones estandarizadas, que aquí no tienen peligro porque ninguna de las 20 es constante.
#
# > **Predice.** Las columnas de $T$ son perpendiculares entre sí, y también a la de unos, porque tienen media cero. Si además todas miden lo mismo, ¿cuántos pasos harán falta?

# %% id="entrenar-descenso" alt="Dos curvas de error. Con las puntuaciones estandarizadas cae al mínimo, 0.0372, en el primer paso. Sin estandarizar se acerca a ese mismo valor poco a poco, a lo largo de 300 pasos."
T20 = T_ent[:, :20]
errores = {}
for nombre, tabla in {"Puntuaciones": T20, "Estandarizadas": T20 / T20.std(axis=0)}.items():
    entradas = con_unos(tabla)
    s = np.linalg.svd(entradas, compute_uv=False)
    W, errores[nombre] = np.zeros((21, 10)), []
    for _ in range(301):
        R = Z_ent - entradas @ W
        errores[nombre].append(np.mean(R**2))
        W = W + entradas.T @ R / s[0] ** 2
    tras = ", ".join(f"{errores[nombre][t]:.4f}" for t in [1, 10, 100, 300])
    print(f"{nombre}: σ₁/σ_min = {s[0] / s[-1]:.1f}. ECM tras 1, 10, 100 y 300 pasos: {tras}")
graficos.curvas_de_error(errores)

# %% [markdown] id="entrenar-plantillas"
# Uno. Con columnas perpendiculares y de longitud $\sqrt{n}$, todos los $\sigma_i$ valen $\sqrt{n}$: el cuenco es redondo, y la tasa $1/n$ anula a la vez todos los factores $1 - \eta\sigma_i^2$. Pasar a componentes principales y estandarizarlos se llama **blanquear** (*whitening*). Sin blanquear se llega al mismo error, pero tras unos cientos de pasos.
#
# ¿Qué ha aprendido el lector? Cada salida es una combinación de puntuaciones, y cada puntuación, una combinación de píxeles. Al multiplicar las dos queda un peso por píxel y por cifra, que se puede dibujar.

# %% id="entrenar-figura" alt="Diez plantillas de 8 por 8, una por cifra, con zonas oscuras a favor y claras en contra. La del 0 es un anillo oscuro con el centro claro."
por_pixel = (pca.components_[:20].T / T20.std(axis=0)) @ W[:-1]
graficos.plantillas({"k = 20": por_pixel})

# %% [markdown] id="validar"
# Son diez plantillas. La tinta que cae en zona oscura vota a favor de esa cifra, y la que cae en zona clara, en contra. Para ser un 0, por ejemplo, lo decisivo es tener el centro vacío.

# %% [raw] id="diapositivas-8-4" tags=["diapositivas"]
# ## Blanquear: estandarizar las puntuaciones
# Columnas perpendiculares y de igual longitud. ¿Cuántos pasos hacen falta?
# @pausa
# @figura entrenar-descenso
# @notas 5 min. Que lo deduzcan con los factores de la unidad 06: todos los valores singulares son iguales, el cuenco es redondo y basta un paso.
#
# ## El lector ha aprendido diez plantillas
# @figura entrenar-figura
# La tinta en zona oscura vota a favor, y en zona clara, en contra.
# @notas 3 min. Pregunta qué es lo decisivo para ser un 0: tener el centro vacío.

# %% [markdown] id="seccion-8-5"
# ## 8.5 Elegir k con la validación
#
# El número de componentes es un **hiperparámetro** (*hyperparameter*): no lo aprende el descenso, lo decides tú. No sirve elegirlo por el ECM de entrenamiento, que nunca sube al añadir una columna, porque siempre se le puede dar peso cero. Para eso apartamos el segundo montón: con cada candidato se ajustan unos pesos **con el entrenamiento** y se cuentan los aciertos **en la validación**. Si hay empate, gana el $k$ menor.

# %% id="validar-cuentas" alt="Aciertos según el número de componentes. Suben deprisa hasta k = 15 y luego se aplanan. En el entrenamiento siguen subiendo; en la validación alcanzan el máximo, 94.2 %, con k = 40."
def nota(entradas, Z, nuevas, etiquetas):
    """Ajusta con (entradas, Z) y devuelve la tasa de aciertos con las nuevas."""
    W = np.linalg.lstsq(con_unos(entradas), Z, rcond=1e-10)[0]
    return np.mean((con_unos(nuevas) @ W).argmax(axis=1) == etiquetas)


candidatos = [2, 5, 10, 15, 20, 30, 40, 50, 60]
en_ent = [nota(T_ent[:, :k], Z_ent, T_ent[:, :k], y_ent) for k in candidatos]
en_val = [nota(T_ent[:, :k], Z_ent, T_val[:, :k], y_val) for k in candidatos]
mejor_k = candidatos[np.argmax(en_val)]

ver(1, k=candidatos, entrenamiento=100 * np.array(en_ent), validación=100 * np.array(en_val))
graficos.aciertos_por_k(candidatos, {"Validación": en_val, "Entrenamiento": en_ent}, mejor_k)

# %% [markdown] id="sorpresa"
# Gana $k = 40$, con un 94.2 %, aunque la diferencia con $k = 30$ es una sola imagen de las 360. Más allá, los componentes solo ayudan con las imágenes ya vistas. Es el **sobreajuste** de la unidad 06: aprender detalles del entrenamiento que no se repiten fuera. Con más de mil imágenes es leve, y reducir apenas mejora el 93.3 % de los píxeles. Con pocas, la historia cambia.

# %% [raw] id="diapositivas-8-5" tags=["diapositivas"]
# ## La validación elige $k$
# @figura validar-cuentas
# @notas 5 min. El ECM de entrenamiento nunca sube al añadir una columna, así que no sirve para elegir. La ventaja sobre 30 componentes es una sola imagen. Si das la unidad en dos clases, corta aquí.

# %% [markdown] id="seccion-8-6"
# ## 8.6 Más ejemplos, peor lector
#
# Etiquetar imágenes cuesta dinero, y la oficina pregunta cuántas hacen falta. Para averiguarlo volvemos al lector más simple: mínimos cuadrados sobre los píxeles tal cual, sin centrar ni añadir unos, $W = X^+ Z$, donde $X^+$ es la pseudoinversa de la unidad 06. Repetiremos cada medida con cien sorteos de las imágenes, para que no decida la suerte.
#
# > **Predice.** Con 20 imágenes de entrenamiento acierta el 58 %, y con 200, el 87 %. ¿Cuánto acertará con 55?

# %% id="sorpresa-curva" alt="Aciertos según el número de imágenes. En el entrenamiento rondan el 100 %. En la validación suben al 58 % con 20, caen en un pozo hasta cerca del 22 % con 52 y se recuperan hasta el 87 % con 200."
def svd_util(tabla):
    """La SVD reducida, sin los valores singulares que son cero."""
    U, s, Vt = np.linalg.svd(tabla, full_matrices=False)
    r = np.sum(s > 1e-10 * s[0])
    return U[:, :r], s[:r], Vt[:r]


def aciertos(salidas, etiquetas):
    return np.mean(salidas.argmax(axis=1) == etiquetas)


rng = np.random.default_rng(2)
sorteos = [rng.permutation(len(X_ent)) for _ in range(100)]
tamanos = [10, 15, 20, 30, 40, 45, 50, 52, 55, 60, 70, 100, 200, 400]
ensayos = {n: [(filas[:n], *svd_util(X_ent[filas[:n]])) for filas in sorteos] for n in tamanos}


def pesos(filas, U, s, Vt, k=None):
    """X⁺Z para esas filas, con todas las capas o solo con las k primeras."""
    return (Vt[:k].T / s[:k]) @ (U[:, :k].T @ Z_ent[filas])


vistas, nuevas = {}, {}
for n in tamanos:
    lectores = [(ensayo[0], pesos(*ensayo)) for ensayo in ensayos[n]]
    vistas[n] = np.mean([aciertos(X_ent[filas] @ W, y_ent[filas]) for filas, W in lectores])
    nuevas[n] = np.mean([aciertos(X_val @ W, y_val) for _, W in lectores])

for n in (20, 55, 200):
    print(f"n = {n:3}: entrenamiento {vistas[n]:4.0%}, validación {nuevas[n]:.0%}")
graficos.aciertos_por_n({"Validación": nuevas, "Entrenamiento": vistas})

# %% [markdown] id="sorpresa-formula"
# El 29 %. Con casi el triple de ejemplos, la mitad de aciertos, mientras en el entrenamiento no falla ni uno. La curva tiene un pozo, con el fondo un poco antes de las 55 imágenes, y no se debe a un error de programación ni de redondeo. El fenómeno se llama **doble descenso** (*double descent*), porque el error baja, sube y vuelve a bajar; el nombre no tiene que ver con el descenso de gradiente. Se ha observado también en redes neuronales.
#
# Para explicarlo, escribe la pseudoinversa por capas. Las diez salidas de una imagen nueva $x$ son
#
# $$x^\top W = \sum_{i=1}^{r} \frac{x \cdot v_i}{\sigma_i}\; u_i^\top Z.$$
#
# Cada cociente compara cuánto se adentra $x$ en la dirección $v_i$ con cuánto la exploró el entrenamiento, que es $\sigma_i$. Si el entrenamiento apenas la rozó y la imagen nueva entra de lleno, el cociente es enorme, y ese término, aprendido casi sin datos, tapa a todos los demás. Llamemos **amplificación** a la longitud del vector de cocientes, y miremos su mediana junto a la de $\sigma_{\min}$, el menor valor singular no nulo.

# %% id="sorpresa-sigma" alt="Dos curvas según el número de imágenes. El menor valor singular cae casi a cero cerca de 55 y se recupera muy poco. La amplificación tiene un pico agudo en ese mismo lugar."
def medir(filas, U, s, Vt):
    cocientes = X_val @ Vt.T / s
    return len(s), s[-1], np.median(np.linalg.norm(cocientes, axis=1))


rango, sigma_min, amplificacion = {}, {}, {}
for n in tamanos:
    rango[n], sigma_min[n], amplificacion[n] = np.median([medir(*e) for e in ensayos[n]], axis=0)

for n in (20, 55, 200):
    print(f"n = {n}: rango {rango[n]:.0f}, σ_min {sigma_min[n]:.2f},", end=" ")
    print(f"amplificación {amplificacion[n]:.1f}")
graficos.causas({"σ mínimo (mediana)": sigma_min, "Amplificación (mediana)": amplificacion})

# %% [markdown] id="sorpresa-por-que"
# Ahí está el culpable: entre 20 y 55 imágenes, $\sigma_{\min}$ cae de 6.91 a 0.10, y la amplificación sube de 1.2 a 5.2. ¿Y por qué justo ahí? Una muestra de ese tamaño solo tiene tinta en unos 53 píxeles, así que sus filas viven en un espacio de unas 53 dimensiones. La caída llega cuando **hay tantas imágenes como dimensiones**, es decir, tantas ecuaciones como incógnitas.
#
# - **Con menos imágenes**, sobra sitio. Hay infinitos pesos que aciertan el entrenamiento, y la pseudoinversa elige los más pequeños. Pero cada imagen añadida tiene menos direcciones libres en las que distinguirse de las anteriores. Y si queda a distancia $\delta$ de una combinación de ellas, entonces $\sigma_{\min} \le \delta$. En efecto, la imagen menos esa combinación es $X^\top c$, para un vector $c$ que tiene un 1 entre sus entradas y, por tanto, mide al menos 1. Mientras las filas sean independientes, $X^\top$ multiplica toda longitud al menos por $\sigma_{\min}$, así que ${\delta = \|X^\top c\| \ge \sigma_{\min}}$.
# - **Con tantas como dimensiones**, ya no queda sitio ni elección. Las últimas imágenes son casi combinaciones de las otras, pero sus etiquetas no, y para cumplir todas las ecuaciones hacen falta pesos enormes.
# - **Con más**, ya no se pueden cumplir todas, y los mínimos cuadrados promedian. Cada fila añade un cuadrado a $\|Xv\|^2$, de modo que las direcciones débiles se van reforzando. Si $\sigma_{\min}$ se recupera despacio es porque se siguen estrenando píxeles del borde; pero casi ninguna imagen nueva los usa, y la amplificación típica se desploma.
#
# Los pesos lo cuentan sin fórmulas. Estos son los de un mismo sorteo, con la misma escala de grises:

# %% id="sorpresa-plantillas" alt="Las diez plantillas con 20, 55 y 200 imágenes. Con 20 son de un gris suave; con 55, un ruido de blancos y negros; con 200 vuelven a ser suaves, salvo en algunos píxeles del borde."
def con_las_primeras(n):
    filas = sorteos[0][:n]
    U, s, Vt = svd_util(X_ent[filas])
    W = pesos(filas, U, s, Vt)
    return W, s[-1], aciertos(X_val @ W, y_val)


graficos.plantillas({f"n = {n}": con_las_primeras(n)[0] for n in (20, 55, 200)}, limite=0.1)

# %% [markdown] id="sorpresa-explora"
# Con 20 imágenes son pequeños (y nulos para el 5 y el 9, que no salieron en el sorteo); con 55, puro ruido que se sale de la escala; con 200 vuelve la calma, salvo en los bordes. Recorre los tamaños con el deslizador y vigila $\sigma_{\min}$.

# %% id="sorpresa-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="Las diez plantillas para cada número de imágenes. Son suaves con pocas, se convierten en ruido de blancos y negros cerca de 55 y se calman de nuevo con más."
graficos.explorar_tamano(con_las_primeras)

# %% [markdown] id="sorpresa-remedio"
# Si el diagnóstico es correcto, la cura tiene que ser no dividir por los $\sigma$ pequeños. Cortemos la suma en sus 20 primeros términos, que es lo que hace, tras centrar, quedarse con 20 componentes.

# %% id="sorpresa-truncar" alt="Aciertos según el número de imágenes. Con todas las capas hay un pozo cerca de 55. Con 20 capas como máximo, la curva sube sin interrupción y pasa por el 78 % con 55."
truncando = {
    n: np.mean([aciertos(X_val @ pesos(*e, k=20), y_val) for e in ensayos[n]]) for n in tamanos
}
print(f"Con 55 imágenes y 20 capas: {truncando[55]:.0%}")
graficos.aciertos_por_n({"Con todas las capas": nuevas, "Con 20 como máximo": truncando})

# %% [markdown] id="fugas"
# El pozo desaparece: con las mismas 55 imágenes, pasamos del 29 % al 78 %. Los otros filtros de la unidad 06, la regresión *ridge* y la parada temprana, curan por la misma razón. Así que reducir la dimensión no solo ahorra tiempo: **protege de las direcciones que los datos no han explorado**. Con pocas imágenes, mantén $k$ muy por debajo de $n$.

# %% [raw] id="diapositivas-8-6" tags=["diapositivas"]
# ## ¿Cuántas imágenes hacen falta?
# @texto Con 20 imágenes de entrenamiento acierta
# @pausa
# @figura sorpresa-curva
# @notas 5 min. Anota las apuestas: casi todas caerán entre las dos cifras. Sale el 29 %. Aquí se ajusta sobre los píxeles, sin reducir, y no es un error de programación ni de redondeo.
#
# ## El culpable es $\sigma_{\min}$
# @formula x^\top W = \sum
# @figura sorpresa-sigma
# @notas 6 min. Cada cociente compara cuánto entra la imagen nueva en una dirección con cuánto la exploró el entrenamiento. El pozo llega con tantas imágenes como dimensiones, unas 53.
#
# ## Los pesos lo cuentan sin fórmulas
# @figura sorpresa-deslizador
# @notas 4 min. Recorre los tres casos: con pocas imágenes sobra sitio; con tantas como dimensiones no hay elección; con más, se promedia.
#
# ## ¿Cómo lo curarías?
# @pausa
# @figura sorpresa-truncar
# Sin dividir por los $\sigma$ pequeños: con 55 imágenes, del 29 % al 78 %.
# @notas 3 min. Pide que propongan ellos el remedio. Ridge y la parada temprana curan por la misma razón.
#
# ## Votación
# @pregunta peor-tamano
# @notas 3 min.

# %% [markdown] id="seccion-8-7"
# ## 8.7 Fugas de datos
#
# Hay una **fuga de datos** (*data leakage*) cuando las imágenes que sirven para evaluar han influido en el lector. No produce ningún mensaje de error; solo una nota que deja de significar lo que crees. Veamos tres maneras de estropear una evaluación, sin abrir todavía el montón de prueba.
#
# **Copiar antes de repartir.** Alguien tiene solo 100 imágenes y, para tener más, hace cinco copias de cada una con un poco de ruido. Después baraja y aparta la quinta parte para evaluar.

# %% id="fugas-copias"
rng = np.random.default_rng(1)
origen = rng.permutation(np.repeat(np.arange(100), 5))
copias = X_ent[origen] + rng.normal(0, 0.5, (500, 64))
aprendidas = copias[:400], Z_ent[origen[:400]]

print(f"Con las copias apartadas: {nota(*aprendidas, copias[400:], y_ent[origen[400:]]):.0%}")
print(f"Con imágenes nuevas de verdad: {nota(*aprendidas, X_val, y_val):.0%}")

# %% [markdown] id="fugas-elegir"
# Las apartadas tenían gemelas en el entrenamiento, y la nota promete un 98 % a un lector del 82 %. Primero se reparte, y después se hace todo lo demás.
#
# **Elegir y evaluar con las mismas imágenes.** Entrenemos 200 lectores de calidad parecida, cada uno con 400 imágenes al azar, y quedémonos con el que mejor lee un examen de 60. Lo repetimos con muchos exámenes distintos, sacados de la validación.
#
# > **Predice.** ¿Mantendrá el ganador su nota con las otras 300 imágenes?

# %% id="fugas-ganador"
entradas, bien_leidas = con_unos(T20), []
for _ in range(200):
    filas = rng.permutation(len(entradas))[:400]
    W = np.linalg.lstsq(entradas[filas], Z_ent[filas], rcond=1e-10)[0]
    bien_leidas.append((con_unos(T_val[:, :20]) @ W).argmax(axis=1) == y_val)

notas = []
for _ in range(300):
    examen, resto = np.split(np.array(bien_leidas)[:, rng.permutation(360)], [60], axis=1)
    ganador = examen.sum(axis=1).argmax()
    notas.append([examen[ganador].mean(), resto[ganador].mean()])
en_su_examen, con_otras = np.mean(notas, axis=0)
print(f"El ganador, en su examen: {en_su_examen:.0%}. Con las otras imágenes: {con_otras:.0%}")

# %% [markdown] id="fugas-preparar"
# No: baja del 96 % al 91 %. Ganó en parte por suerte, y la suerte no se repite. Por eso la nota de validación del $k$ elegido tiende a ser optimista, y por eso existe un tercer montón. Si eliges $k$ mirando la prueba, la conviertes en otra validación.
#
# **Preparar los datos con las imágenes nuevas.** Es la más fácil de cometer: ajustar el PCA con todas las imágenes juntas, o centrar las nuevas con su propia media. Cuando las nuevas se parecen a las conocidas casi no se nota, y por eso sobrevive en tantos programas. Se descubre el día en que llega un lote distinto: uno en el que el escáner ha colado veinte borrones, o uno en el que todas las cifras son sietes.

# %% id="fugas-lotes"
juntas = np.vstack([X_ent, X_val])
con_borrones = np.vstack([juntas, rng.uniform(0, 255, (20, 64))])
for nombre, tabla in [("el entrenamiento", X_ent), ("todas", juntas), ("borrones", con_borrones)]:
    reducir = PCA(20, svd_solver="full").fit(tabla).transform
    print(f"PCA con {nombre}: {nota(reducir(X_ent), Z_ent, reducir(X_val), y_val):.0%}")

sietes = X_val[y_val == 7]
for nombre, centro in [("del entrenamiento", pca.mean_), ("del lote", sietes.mean(axis=0))]:
    T_sietes = (sietes - centro) @ pca.components_[:20].T
    print(f"Sietes, con la media {nombre}: {nota(T20, Z_ent, T_sietes, 7):.0%}")

# %% [markdown] id="informe"
# Los borrones se adueñan de los componentes, y la lectura de unas imágenes que estaban limpias baja del 91 % al 88 %. Con los sietes es mucho peor, del 97 % al 13 %: restarles el siete medio les quita justo lo que tenían de siete. Hay una regla que detecta los dos fallos: **lo que el lector dice de una imagen no puede depender de qué otras lleguen con ella**.

# %% [raw] id="diapositivas-8-7" tags=["diapositivas"]
# ## Votación
# @pregunta copias-con-ruido
# @notas 3 min. Haz la votación antes de explicar qué es una fuga de datos.
#
# ## Primera fuga: copiar antes de repartir
# Cien imágenes, cinco copias de cada una, y la quinta parte apartada para evaluar.
# @salida fugas-copias
# @notas 2 min. Una fuga no da ningún mensaje de error. Pide otros casos de gemelas: varias radiografías de un mismo paciente, por ejemplo.
#
# ## Segunda fuga: elegir y evaluar con lo mismo
# De 200 lectores parecidos, nos quedamos con el que mejor lee un examen de 60 imágenes.
# @texto ¿Mantendrá el ganador
# @pausa
# @salida fugas-ganador
# @notas 4 min. Ganó en parte por suerte, y la suerte no se repite. Esta es la razón del tercer montón.
#
# ## Tercera fuga: preparar con los datos nuevos
# @salida fugas-lotes
# Lo que el lector dice de una imagen **no puede depender de qué otras lleguen con ella**.
# @notas 4 min. Con datos parecidos casi no se nota, y por eso sobrevive en tantos programas. Se descubre con un lote distinto, como uno de solo sietes.

# %% [markdown] id="seccion-8-8"
# ## 8.8 El informe
#
# Todas las decisiones están tomadas: centrar, 40 componentes y una regresión de diez salidas. Ahora, y solo ahora, abrimos el montón de prueba.
#
# Una tasa de aciertos $a$ medida con $N$ imágenes es como una encuesta: con otras $N$ saldría algo distinta. Su **margen de error** (*margin of error*) es aproximadamente $2\sqrt{a(1 - a)/N}$, lo que significa que, unas 19 veces de cada 20, la tasa medida dista de la verdadera menos que eso.

# %% id="informe-prueba"
X_prueba, y_prueba = X[prueba], y[prueba]
W = np.linalg.lstsq(con_unos(T_ent[:, :mejor_k]), Z_ent, rcond=1e-10)[0]
leidas = (con_unos(pca.transform(X_prueba)[:, :mejor_k]) @ W).argmax(axis=1)

a = np.mean(leidas == y_prueba)
margen = 2 * np.sqrt(a * (1 - a) / len(leidas))
print(f"Aciertos: {np.sum(leidas == y_prueba)} de {len(leidas)}, el {a:.1%} ± {margen:.1%}")
print(f"Cinco cifras seguidas, si los fallos son independientes: {a**5:.0%}")

# %% [markdown] id="informe-confusion"
# Un solo número no dice *en qué* se equivoca el lector. La **matriz de confusión** (*confusion matrix*) sí: su entrada $(i, j)$ cuenta las imágenes que eran un $i$ y se leyeron como $j$. Cada fila es una cifra verdadera, y los aciertos están en la diagonal.

# %% id="informe-figura" alt="Matriz de confusión de 10 por 10. Casi todas las imágenes están en la diagonal, y fuera de ella ninguna casilla pasa de 2. El 8 es la cifra peor leída, con 25 aciertos de 30."
C = confusion_matrix(y_prueba, leidas)
graficos.confusion(C)
ver(bien_leídas=np.diag(C), de_un_total=C.sum(axis=1))

# %% id="informe-fallos" alt="Las 21 imágenes mal leídas, cada una con su cifra verdadera y la leída. Abundan los ochos, los nueves y los unos, muchos de trazo grueso o ambiguo."
graficos.fallos(X_prueba, y_prueba, leidas)

# %% [markdown] id="cierre"
# Ya podemos contestar a la oficina de correos. Un buen informe dice qué se hizo, con qué datos se midió, cuánto puede variar el resultado y dónde deja de valer:
#
# > El lector reduce cada imagen a 40 componentes principales y les aplica una regresión lineal de diez salidas. Se entrenó con 1077 imágenes, y el número de componentes se eligió con otras 360. En 360 más, que no intervinieron en ninguna decisión, **acierta el 94 %, con un margen de 2.5 puntos**. La cifra peor leída es el 8, con 25 aciertos de 30. Con esa tasa global, y si los fallos son independientes, solo el 74 % de los códigos de cinco cifras saldría entero, así que hará falta revisión humana. Las imágenes de prueba son de las mismas personas que escribieron las de entrenamiento: con otra caligrafía u otro escáner, cabe esperar menos aciertos.
#
# No es el mejor lector posible. Una sola plantilla por cifra no puede recoger todas las maneras de escribirla, y en la unidad 04 viste que buscar la imagen conocida más cercana acierta más, a cambio de guardarlas todas. Lo que no cambia con el modelo es el método: repartir, aprender con un montón, decidir con otro y medir con el tercero.

# %% [raw] id="diapositivas-8-8" tags=["diapositivas"]
# ## Ahora, y solo ahora, la prueba
# Una tasa $a$, medida con $N$ imágenes, tiene un margen de $2\sqrt{a(1 - a)/N}$.
# @salida informe-prueba
# @notas 4 min. Es como una encuesta. Error habitual: dar por real una diferencia de una o dos imágenes entre dos lectores.
#
# ## ¿En qué se equivoca?
# @figura informe-figura
# @notas 3 min. Cada fila es una cifra verdadera. Que busquen la peor leída: el 8, con 25 aciertos de 30. Error habitual: leer la matriz traspuesta.
#
# ## El informe
# @texto > El lector reduce cada imagen
# @notas 3 min. Que localicen las cuatro partes: qué se hizo, con qué se midió, cuánto puede variar y dónde deja de valer.
#
# ## Votación
# @pregunta que-va-al-informe
# @notas 3 min.

# %% [markdown] id="resumen"
# ## Resumen
#
# - Se baraja y se reparte antes de hacer nada más. El entrenamiento ajusta, la validación elige y la prueba se mira una vez.
# - Para clasificar con una regresión, $Z$ lleva una indicadora por clase y se lee la posición de la mayor salida.
# - La media, las desviaciones y los componentes salen solo del entrenamiento. Una columna constante no se puede dividir por su desviación.
# - La tasa $1/\sigma_1^2$ siempre converge, y con las puntuaciones blanqueadas basta un paso.
# - Con tantas imágenes como dimensiones, $\sigma_{\min}$ se hunde y los mínimos cuadrados amplifican el ruido. Truncar lo cura.
# - Un informe da la tasa de aciertos con su margen, los fallos y los límites.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# @texto - Se baraja y se reparte antes
# @notas 2 min. En los ejercicios construirán su propio lector, solo con NumPy.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("08-proyecto")

# %% [markdown] id="despedida"
# Ahora te toca construirlo: continúa con los [ejercicios de la unidad 08](08-proyecto-ejercicios.ipynb).
#
# <small>Cifras: E. Alpaydin y C. Kaynak, *Optical Recognition of Handwritten Digits*, repositorio UCI, CC BY 4.0, en la versión de scikit-learn.</small>
