# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [lección de esta unidad](09-tus-datos-leccion.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 09 · Tus propios datos: ejercicios
#
# Son siete ejercicios, que valen 5 puntos y llevan alrededor de una hora, y un informe sobre una tabla que eliges tú, que vale otros 5 y lleva unas dos. Los ejercicios van de ★ (una o dos líneas) a ★★★ (hay que pensarlo), y ninguno necesita la respuesta de otro.
#
# <!-- cuaderno -->
#
# En cada uno, sustituye `raise NotImplementedError()` por tu código, ejecuta esa celda y después la comprobación que la sigue. Si algo falla, el tutor te dice qué. Para pedir una pista, que no resta puntos, ejecuta en una celda nueva `tutor.pista("contar_huecos", 1)` con el nombre del ejercicio.
#
# <!-- /cuaderno -->
#
# Los siete ejercicios se hacen **solo con NumPy**; pandas y scikit-learn quedan para el informe. Tus funciones reciben arrays, que pueden ser de enteros, y no deben modificarlos. Entregan el resultado con `return`, sin redondearlo. Un hueco es un `nan`, y se reconoce con `np.isnan`. Al calificar se prueban los mismos tipos de casos con otros números.

# %% id="preparacion" tags=["preparacion"]
import numpy as np

from tutor_svd import Tutor, datos
from tutor_svd.graficos import tus_datos as graficos

tutor = Tutor("09")
# Las figuras usan estos nombres, así que los otros quedan libres para tus variables.
_datos, _graficos = datos, graficos

# %% [markdown] id="contar_huecos-enunciado"
# ## 1. ¿Cuánto falta? ★
#
# *0.5 puntos · sección 9.2*
#
# Escribe `contar_huecos(X)`, que recibe una tabla $n \times d$ y devuelve `(fracciones, completas)`: un vector con la fracción de huecos de cada columna, entre 0 y 1, y el número de filas que no tienen ningún hueco. Un cero no es un hueco.


# %% id="contar_huecos" nbgrader={"grade": false, "grade_id": "contar_huecos", "locked": false, "schema_version": 3, "solution": true}
def contar_huecos(X):
    ### BEGIN SOLUTION
    huecos = np.isnan(X)
    return huecos.mean(axis=0), np.sum(~huecos.any(axis=1))
    ### END SOLUTION


# %% id="contar_huecos-prueba" nbgrader={"grade": true, "grade_id": "contar_huecos-prueba", "locked": true, "points": 0.5, "schema_version": 3, "solution": false}
tutor.comprobar("contar_huecos", contar_huecos)
### BEGIN HIDDEN TESTS
tutor.comprobar("contar_huecos", contar_huecos, semilla=738204)
### END HIDDEN TESTS

# %% id="contar_huecos-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que unos pocos huecos por columna estropean casi la mitad de las filas.
if tutor.resuelto("contar_huecos", contar_huecos):
    mar = _datos.el_nino()
    con_huecos = np.where(np.random.default_rng(9).random((61, 12)) < 0.05, np.nan, mar.valores)
    tus_fracciones, tus_completas = contar_huecos(con_huecos)
    print(f"Filas completas: {int(tus_completas)} de 61")
    _graficos.barras(mar.columnas, 100 * np.array(tus_fracciones), "Huecos (%)")

# %% [markdown] id="mejora-enunciado"
# ## 2. Ganarle a la media ★
#
# *0.5 puntos · sección 9.5*
#
# El modelo de referencia responde siempre la media de `y_ent`, las salidas del **entrenamiento**. Escribe `mejora_sobre_la_media(y_ent, y_val, predicciones)`, que recibe tres vectores y devuelve un número:
#
# $$1 - \frac{\text{ECM del modelo}}{\text{ECM de la referencia}}.$$
#
# Los dos errores cuadráticos medios se miden con las salidas de la validación, `y_val`; las del modelo son `predicciones`. El resultado es 1 si el modelo acierta del todo, 0 si empata con la referencia y negativo si pierde contra ella. El ECM de la referencia nunca es cero.


# %% id="mejora_sobre_la_media" nbgrader={"grade": false, "grade_id": "mejora_sobre_la_media", "locked": false, "schema_version": 3, "solution": true}
def mejora_sobre_la_media(y_ent, y_val, predicciones):
    ### BEGIN SOLUTION
    return 1 - np.mean((y_val - predicciones) ** 2) / np.mean((y_val - y_ent.mean()) ** 2)
    ### END SOLUTION


# %% id="mejora_sobre_la_media-prueba" nbgrader={"grade": true, "grade_id": "mejora_sobre_la_media-prueba", "locked": true, "points": 0.5, "schema_version": 3, "solution": false}
tutor.comprobar("mejora_sobre_la_media", mejora_sobre_la_media)
### BEGIN HIDDEN TESTS
tutor.comprobar("mejora_sobre_la_media", mejora_sobre_la_media, semilla=519377)
### END HIDDEN TESTS

# %% id="mejora_sobre_la_media-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás desde qué mes se puede adivinar la temperatura del mar en diciembre.
if tutor.resuelto("mejora_sobre_la_media", mejora_sobre_la_media):
    mar = _datos.el_nino()
    antes, despues = mar.valores[:30], mar.valores[30:]
    tus_mejoras = []
    for mes in range(11):
        recta = np.polyfit(antes[:, mes], antes[:, 11], 1)
        tus_mejoras.append(mejora_sobre_la_media(antes[:, 11], despues[:, 11], np.polyval(recta, despues[:, mes])))
    _graficos.barras(mar.columnas[:11], tus_mejoras, "Mejora al predecir diciembre")

# %% [markdown] id="rellenar_huecos-enunciado"
# ## 3. Rellenar sin fugas ★★
#
# *1 punto · secciones 9.2 y 9.5*
#
# Escribe `rellenar_huecos(X_ent, X_nuevo)`, que devuelve `(R_ent, R_nuevo)`: las dos tablas, con cada hueco sustituido por la **mediana** de los valores conocidos de su columna **en el entrenamiento**. Lo demás no cambia.
#
# Cada columna de `X_ent` tiene al menos un valor conocido. `X_nuevo` puede tener una sola fila, y huecos en columnas que en el entrenamiento no tenían ninguno.


# %% id="rellenar_huecos" nbgrader={"grade": false, "grade_id": "rellenar_huecos", "locked": false, "schema_version": 3, "solution": true}
def rellenar_huecos(X_ent, X_nuevo):
    ### BEGIN SOLUTION
    medianas = np.nanmedian(X_ent, axis=0)
    return np.where(np.isnan(X_ent), medianas, X_ent), np.where(np.isnan(X_nuevo), medianas, X_nuevo)
    ### END SOLUTION


# %% id="rellenar_huecos-prueba" nbgrader={"grade": true, "grade_id": "rellenar_huecos-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("rellenar_huecos", rellenar_huecos)
### BEGIN HIDDEN TESTS
tutor.comprobar("rellenar_huecos", rellenar_huecos, semilla=264851)
### END HIDDEN TESTS

# %% id="rellenar_huecos-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás el precio de rellenar: esos pingüinos ya no siguen a los demás.
if tutor.resuelto("rellenar_huecos", rellenar_huecos):
    medidas = _datos.pinguinos().valores[:, 2:]
    medidas[::15, 1] = np.nan
    tu_tabla = np.array(rellenar_huecos(medidas, medidas)[0])
    _graficos.destacar(*tu_tabla.T, np.isnan(medidas[:, 1]), ("Aleta (mm)", "Masa (g)"), "Rellenados")

# %% [markdown] id="valores_atipicos-enunciado"
# ## 4. Una regla que no se contagia ★★
#
# *0.75 puntos · sección 9.4*
#
# Escribe `valores_atipicos(x, c)`, que recibe un vector y un número positivo, y devuelve **las posiciones**, de menor a mayor, de los valores cuya distancia a la mediana es mayor que `c` veces la MAD. La MAD es la mediana de todas las distancias a la mediana, sin multiplicarla por ninguna constante; en las comprobaciones nunca es cero.
#
# Puede haber huecos: no entran en ninguna de las dos medianas ni son atípicos, pero sí ocupan su posición. Si no hay ningún atípico, devuelve un vector o una lista vacíos.


# %% id="valores_atipicos" nbgrader={"grade": false, "grade_id": "valores_atipicos", "locked": false, "schema_version": 3, "solution": true}
def valores_atipicos(x, c):
    ### BEGIN SOLUTION
    distancias = np.abs(x - np.nanmedian(x))
    return np.flatnonzero(distancias > c * np.nanmedian(distancias))
    ### END SOLUTION


# %% id="valores_atipicos-prueba" nbgrader={"grade": true, "grade_id": "valores_atipicos-prueba", "locked": true, "points": 0.75, "schema_version": 3, "solution": false}
tutor.comprobar("valores_atipicos", valores_atipicos)
### BEGIN HIDDEN TESTS
tutor.comprobar("valores_atipicos", valores_atipicos, semilla=905163)
### END HIDDEN TESTS

# %% id="valores_atipicos-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás unos atípicos que no son erratas: los grandes años de El Niño.
if tutor.resuelto("valores_atipicos", valores_atipicos):
    mar = _datos.el_nino()
    tus_posiciones = np.array(valores_atipicos(mar.valores[:, 11], 4), dtype=int)
    _graficos.destacar(mar.filas, mar.valores[:, 11], tus_posiciones, ("Año", "Diciembre (°C)"), "A más de 4 MAD")

# %% [markdown] id="elegir_con_margen-enunciado"
# ## 5. El más simple que empata ★★
#
# *0.75 puntos · sección 9.5*
#
# La matriz `errores` tiene una fila por candidato, empezando por $k = 1$, y una columna por cada uno de los $F \ge 2$ pliegues. El mejor candidato es el de menor error medio, y es único. Su error estándar es la desviación típica de su fila, calculada con $F - 1$, dividida entre $\sqrt{F}$.
#
# Escribe `elegir_con_margen(errores)`, que devuelve `(k, liston)`. El listón es el error medio del mejor más su error estándar, y `k` es el menor número de componentes cuyo error medio no lo supera.


# %% id="elegir_con_margen" nbgrader={"grade": false, "grade_id": "elegir_con_margen", "locked": false, "schema_version": 3, "solution": true}
def elegir_con_margen(errores):
    ### BEGIN SOLUTION
    medias = errores.mean(axis=1)
    mejor = errores[medias.argmin()]
    liston = mejor.mean() + mejor.std(ddof=1) / np.sqrt(len(mejor))
    return np.argmax(medias <= liston) + 1, liston
    ### END SOLUTION


# %% id="elegir_con_margen-prueba" nbgrader={"grade": true, "grade_id": "elegir_con_margen-prueba", "locked": true, "points": 0.75, "schema_version": 3, "solution": false}
tutor.comprobar("elegir_con_margen", elegir_con_margen)
### BEGIN HIDDEN TESTS
tutor.comprobar("elegir_con_margen", elegir_con_margen, semilla=381942)
### END HIDDEN TESTS

# %% id="elegir_con_margen-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás cuántos componentes bastan para predecir diciembre con los otros meses.
if tutor.resuelto("elegir_con_margen", elegir_con_margen):
    mar, por_pliegue = _datos.el_nino().valores, np.zeros((11, 5))
    for pliegue in range(5):
        fuera = np.arange(61) % 5 == pliegue
        centrado = mar - mar[~fuera].mean(axis=0)
        puntuaciones = centrado[:, :11] @ np.linalg.svd(centrado[~fuera, :11])[2].T
        for cuantos in range(1, 12):
            pesos = np.linalg.lstsq(puntuaciones[~fuera, :cuantos], centrado[~fuera, 11])[0]
            fallos = puntuaciones[fuera, :cuantos] @ pesos - centrado[fuera, 11]
            por_pliegue[cuantos - 1, pliegue] = np.sqrt(np.mean(fallos**2))
    tu_k = int(elegir_con_margen(por_pliegue)[0])
    _graficos.destacar(range(1, 12), por_pliegue.mean(axis=1), [tu_k - 1], ("Componentes, k", "Error típico (°C)"), "Tu elección")

# %% [markdown] id="correlaciones-enunciado"
# ## 6. Cargas que se leen solas ★★★
#
# *1 punto · sección 9.3*
#
# Escribe `correlaciones_con_componentes(X, k)`, que hace el PCA de la tabla **estandarizada** y devuelve una matriz `C` de tamaño $d \times k$: `C[i, j]` es la correlación entre la columna `i` de `X` y las puntuaciones del componente `j`. Los componentes van de mayor a menor varianza, y vale cualquier signo para cada uno.
#
# La tabla es $n \times d$, puede tener más columnas que filas, y no tiene huecos ni columnas constantes. Los `k` primeros componentes tienen varianzas distintas y no nulas.


# %% id="correlaciones_con_componentes" nbgrader={"grade": false, "grade_id": "correlaciones_con_componentes", "locked": false, "schema_version": 3, "solution": true}
def correlaciones_con_componentes(X, k):
    ### BEGIN SOLUTION
    estandarizada = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    _, s, Vt = np.linalg.svd(estandarizada, full_matrices=False)
    return Vt[:k].T * s[:k] / np.sqrt(len(X) - 1)
    ### END SOLUTION


# %% id="correlaciones_con_componentes-prueba" nbgrader={"grade": true, "grade_id": "correlaciones_con_componentes-prueba", "locked": true, "points": 1, "schema_version": 3, "solution": false}
tutor.comprobar("correlaciones_con_componentes", correlaciones_con_componentes)
### BEGIN HIDDEN TESTS
tutor.comprobar("correlaciones_con_componentes", correlaciones_con_componentes, semilla=647028)
### END HIDDEN TESTS

# %% id="correlaciones_con_componentes-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que el primer componente de los pingüinos es casi la longitud de la aleta.
if tutor.resuelto("correlaciones_con_componentes", correlaciones_con_componentes):
    aves = _datos.pinguinos()
    tus_correlaciones = np.real(correlaciones_con_componentes(aves.valores, 1))[:, 0]
    _graficos.barras(aves.columnas, tus_correlaciones * np.sign(tus_correlaciones[2]), "Correlación")

# %% [markdown] id="contraejemplo_atipicos-enunciado"
# ## 7. Engaña a las tres desviaciones ★★★
#
# *0.5 puntos · sección 9.4*
#
# Mucha gente busca los valores atípicos así:
#
# ```python
# def a_tres_desviaciones(x):
#     return np.abs(x - x.mean()) > 3 * x.std()
# ```
#
# Escribe `contraejemplo_atipicos()`, sin argumentos, que devuelva un vector con el que esa función **no señale ningún valor**, aunque salte a la vista que los hay. Debe tener entre 20 y 100 números. Al menos el 80 % tienen que estar entre 0 y 10, y alguno tiene que ser mayor que 1000.


# %% id="contraejemplo_atipicos" nbgrader={"grade": false, "grade_id": "contraejemplo_atipicos", "locked": false, "schema_version": 3, "solution": true}
def contraejemplo_atipicos():
    ### BEGIN SOLUTION
    return np.append(np.linspace(1, 9, 17), [2000, 2000, 2000])
    ### END SOLUTION


# %% id="contraejemplo_atipicos-prueba" nbgrader={"grade": true, "grade_id": "contraejemplo_atipicos-prueba", "locked": true, "points": 0.5, "schema_version": 3, "solution": false}
tutor.comprobar("contraejemplo_atipicos", contraejemplo_atipicos)
### BEGIN HIDDEN TESTS
tutor.comprobar("contraejemplo_atipicos", contraejemplo_atipicos, semilla=172596)
### END HIDDEN TESTS

# %% id="contraejemplo_atipicos-demo" tags=["demostracion"]
# Cuando lo resuelvas, verás que tus atípicos han inflado la vara con la que se les mide.
if tutor.resuelto("contraejemplo_atipicos", contraejemplo_atipicos):
    tu_x = np.real(contraejemplo_atipicos()).astype(float)
    _graficos.destacar(
        range(len(tu_x)), abs(tu_x - tu_x.mean()) / tu_x.std(), tu_x > 1000,
        ("Posición", "Desviaciones típicas"), "Mayores que 1000",
    )

# %% [markdown] id="informe_analisis-enunciado"
# ## 8. Tu informe: el análisis
#
# *2 puntos · toda la lección*
#
# Elige una tabla que te interese, con al menos 30 filas y 4 columnas numéricas: de un laboratorio, de un deporte, del instituto de estadística de tu país. **No uses datos personales de nadie**, ni los autos de la lección. Si no tienes ninguna, en la carpeta `tablas` hay tres, que se leen con `pd.read_csv` sin más opciones:
#
# | Archivo | Cada fila es | Una pregunta posible |
# |---|---|---|
# | `tablas/vinos.csv` | Uno de 178 vinos italianos, de tres variedades de uva, con 13 medidas químicas | ¿Se distinguen las variedades sin probarlos? |
# | `tablas/fecundidad.csv` | Uno de 214 países o territorios, con su nombre en inglés y los hijos por mujer cada cinco años, de 1960 a 2010. Tiene huecos | ¿De cuántas maneras ha bajado la fecundidad? |
# | `tablas/tiempo.csv` | Un día en Seattle, de 2012 a 2015, con su lluvia, sus temperaturas y su viento | ¿Se puede predecir la máxima de mañana? |
#
# Trabaja en la celda siguiente y en las que añadas justo debajo de ella, con las bibliotecas que quieras. Aquí solo está importado NumPy: copia de la lección los `import` que necesites.
#
# 1. Lee la tabla, mira sus tipos, sus extremos y sus huecos, y prepárala (0.5 puntos).
# 2. Haz su PCA, con la escala que le convenga (0.5 puntos).
# 3. Dibuja al menos dos gráficos tuyos, con los ejes rotulados: uno de las cargas y otro de las puntuaciones (0.5 puntos).
# 4. Compara con una referencia (0.5 puntos). Puedes predecir una columna con validación cruzada, frente a la media, o comparar tus valores singulares con los de la tabla barajada, como en la sección 4.5. Si predices el futuro, valida sin barajar (sección 9.6) y compárate también con «mañana, como hoy».
#
# Estas órdenes de pandas no salen en la lección, y te pueden hacer falta:
#
# | Para | Escribe |
# |---|---|
# | Ver las primeras filas y los tipos | `tabla.head()`, `tabla.dtypes` |
# | Dejar fuera una columna | `tabla.drop(columns="variedad")` |
# | Quitar las filas con algún hueco | `tabla.dropna()` |
# | Traer a cada fila el valor de la siguiente | `tabla["maxima_C"].shift(-1)`, que deja un hueco en la última |
#
# Esta parte la puntúa una persona, que lee **lo que quede guardado en el cuaderno**: ejecútala antes de guardar, para que se vean los gráficos. No hace falta que entregues la tabla. Si trabajas en la web del curso, que no tiene pandas ni Matplotlib, usa su página «Tu foto y tu tabla», explica aquí en un comentario qué has hecho y adjunta capturas de los gráficos al texto del informe.

# %% id="informe_analisis" tags=["raises-exception"] nbgrader={"grade": true, "grade_id": "informe_analisis", "locked": false, "points": 2, "schema_version": 3, "solution": true}
### BEGIN SOLUTION
import matplotlib.pyplot as plt
import pandas as pd

paises = pd.read_csv("tablas/fecundidad.csv", index_col="pais")
print("Países:", len(paises), "· con algún hueco:", paises.isna().any(axis=1).sum())
paises = paises.dropna()
centrada = (paises - paises.mean()).to_numpy()
U, s, Vt = np.linalg.svd(centrada, full_matrices=False)
signos = np.sign(Vt[:, -1])
cargas, puntuaciones = Vt.T * signos, U * s * signos

azar = np.random.default_rng(0)
barajadas = [np.linalg.svd(azar.permuted(centrada, axis=0), compute_uv=False) for _ in range(100)]
print("Varianza (%):", (100 * s[:3] ** 2 / np.sum(s**2)).round())
print("σ:", s[:3].round(), "· el mayor al barajar:", np.max(barajadas, axis=0)[:3].round())

figura, (izquierda, derecha) = plt.subplots(1, 2, figsize=(8, 3), layout="constrained")
izquierda.plot(paises.columns.astype(int), cargas[:, 0], "o-", label="Componente 1")
izquierda.plot(paises.columns.astype(int), cargas[:, 1], "s--", label="Componente 2")
izquierda.set(xlabel="Año", ylabel="Carga")
izquierda.legend()
derecha.scatter(puntuaciones[:, 0], puntuaciones[:, 1], s=10)
derecha.set(xlabel="Componente 1: nivel", ylabel="Componente 2: bajada tardía")
plt.show()

# **Rúbrica.**
# - 0.5: lee la tabla, la inspecciona y trata sus huecos y sus columnas de texto.
# - 0.5: hace bien el PCA, con una escala adecuada a sus unidades.
# - 0.5: dibuja, con los ejes rotulados, las cargas (0.25) y las puntuaciones (0.25).
# - 0.5: compara con una referencia, sin fugas.
### END SOLUTION

# %% [markdown] id="informe-enunciado"
# ## 9. Tu informe: las conclusiones
#
# *3 puntos · sección 9.8*
#
# Cuenta tu análisis en unas 300 palabras, para alguien que no va a leer tu código. Usa los cuatro apartados de la lección:
#
# - **Datos** (0.5 puntos): de dónde salen, qué es una fila y qué quieres saber.
# - **Decisiones** (0.75 puntos): qué hiciste con los huecos y los atípicos, o cómo viste que no había; si estandarizaste, y por qué.
# - **Resultados** (1.25 puntos): cuántos componentes conservas y por qué, qué significan según sus cargas y cómo sale la comparación, con sus números.
# - **Límites** (0.5 puntos): algo concreto que estos datos no permiten afirmar.
#
# No se puntúa que el resultado sea bonito. «Mi modelo no le gana a la media» es una conclusión tan buena como cualquier otra, si está bien medida.

# %% [markdown] id="informe" nbgrader={"grade": true, "grade_id": "informe", "locked": false, "points": 3, "schema_version": 3, "solution": true}
# ### BEGIN SOLUTION
# **Respuesta modelo.** Cada informe trata de una tabla distinta; este es un ejemplo del nivel esperado.
#
# *Datos.* Son los hijos por mujer de 214 países y territorios, cada cinco años de 1960 a 2010, según el Banco Mundial. Quiero saber de cuántas maneras distintas ha bajado la fecundidad.
#
# *Decisiones.* Quité los 25 con algún hueco, porque a muchos les falta la serie entera y la mediana del mundo no los representa. Solo centré: todas las columnas tienen la misma unidad. En las puntuaciones no hay ningún país aislado, así que no quité más.
#
# *Resultados.* Dos componentes reúnen el 97 % de la varianza. El primero, con el 88 %, tiene todas las cargas del mismo signo: es el nivel del país durante el medio siglo. El segundo enfrenta los primeros años con los últimos: separa a los que bajaron mucho de los que bajaron poco o tarde. Al barajar cada columna cien veces, σ₁ nunca llega ni a la mitad del real, así que el primero no es azar. El segundo queda por debajo de los barajados: es pequeño, y lo conservo porque sus cargas cambian con suavidad y se entienden.
#
# *Límites.* Los datos no dicen por qué bajó la fecundidad. China cuenta lo mismo que una isla pequeña, y los territorios que quité son sobre todo pequeños, así que nada de esto describe a la población mundial.
#
# **Rúbrica.**
# - 0.5: dice de dónde salen los datos y qué es una fila (0.25), y plantea una pregunta (0.25).
# - 0.75: justifica qué hace con los huecos (0.25), con los atípicos (0.25) y con la escala (0.25).
# - 0.25: justifica cuántos componentes conserva.
# - 0.5: interpreta los componentes a partir de sus cargas.
# - 0.5: da el resultado de la comparación con sus números, y lo lee bien.
# - 0.5: señala un límite concreto de sus datos, y no afirma más de lo que muestran.
# ### END SOLUTION

# %% [markdown] id="entrega"
# <!-- cuaderno -->
#
# ## Antes de entregar
#
# En el menú **Kernel**, elige la opción que reinicia el intérprete y ejecuta todas las celdas: así compruebas que el cuaderno funciona de principio a fin, y tus gráficos quedan guardados. Mira tu progreso aquí debajo, guarda y entrega este archivo.
#
# <!-- /cuaderno -->

# %% id="progreso" tags=["demostracion"]
tutor.progreso(globals())

# %% [markdown] id="siguiente"
# ## Fin del curso
#
# Empezaste viendo cómo una matriz convierte un círculo en una elipse, y terminas sacando conclusiones de una tabla que nadie había preparado para ti. Entre una cosa y otra ha habido una sola idea: toda matriz gira, estira y vuelve a girar. Los valores singulares grandes te dijeron qué conservar de una fotografía o de una tabla, y el mayor de todos, cuánto podía medir un paso. Los pequeños explicaron por qué un descenso se arrastra, por qué un lector empeora con más ejemplos y qué fila no encaja.
#
# La próxima vez que una matriz haga algo que no entiendes, empieza por mirar sus valores singulares. Y si quieres repasar, vuelve al [mapa del curso](../inicio.ipynb) o pide problemas nuevos en el [cuaderno de práctica](../practica/practica.ipynb).
#
# <small>Vinos: S. Aeberhard y M. Forina, *Wine*, repositorio UCI, CC BY 4.0. Fecundidad: Banco Mundial, *World Development Indicators*, CC BY 4.0. Tiempo en Seattle y temperaturas del mar: NOAA, dominio público. Pingüinos: Kristen Gorman y Palmer Station LTER, CC0. Las cabeceras están traducidas.</small>
