# %% [markdown] id="portada"
# [Mapa del curso](../inicio.ipynb) · Antes: [08 · Proyecto: leer cifras manuscritas](../08-proyecto/08-proyecto-leccion.ipynb) · Después: [ejercicios de esta unidad](09-tus-datos-ejercicios.ipynb) · Para consultar: [formulario](../formulario.ipynb) y [glosario](../glosario.ipynb)
#
# # 09 · Tus propios datos
#
# Hasta ahora, los datos te han llegado limpios y metidos en un array. Fuera de clase llegan en un archivo que alguien tecleó, con casillas vacías, unidades de otro país, columnas de texto y algún número que no puede ser verdad. Hoy abrimos uno: las fichas de 406 automóviles vendidos en Estados Unidos entre 1970 y 1982, los años de las dos crisis del petróleo. **¿En qué se diferenciaban esos autos, y se puede adivinar lo que gastaban sin arrancarlos?**
#
# No hay matemáticas nuevas. Lo nuevo son las decisiones, que ninguna fórmula toma por ti, y las herramientas que se usan para esto en todas partes: pandas, Matplotlib y scikit-learn.
#
# Cuando termines sabrás ir de un archivo a una conclusión, con tus propios gráficos, y decir qué no demuestran tus datos. Necesitas las unidades 04, 06 y 08. Estudiar la lección lleva cerca de una hora y media, con los 5 minutos de la sección 9.7, que es opcional. Los ejercicios llevan alrededor de una hora, y el informe sobre una tabla tuya, unas dos.

# %% id="preparacion"
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from tutor_svd.graficos import tus_datos as graficos
from tutor_svd.impresion import fijar_signos

plt.rcParams.update({"figure.figsize": (4.5, 2.8), "figure.dpi": 140, "figure.constrained_layout.use": True})

# %% [raw] id="diapositivas-inicio" tags=["diapositivas"]
# ## De un archivo a una conclusión
# 406 automóviles de 1970 a 1982, en un archivo que alguien tecleó.
# @negrita ¿En qué se diferenciaban esos autos
# @notas 3 min. Pregunta quién ha abierto alguna vez un archivo de datos ajeno, y qué encontró. Avisa de que la mitad de la nota es un informe sobre una tabla propia: que vayan pensando en cuál.

# %% [markdown] id="seccion-9-1"
# ## 9.1 Abrir el archivo

# %% [markdown] id="archivo"
# Un archivo **CSV** (*comma-separated values*) es texto: una línea por fila, y la primera, con los nombres de las columnas. Cualquier hoja de cálculo puede guardarlo. Antes de dárselo a un programa, mira cómo empieza. El nuestro está en la carpeta `tablas`, junto a este cuaderno.

# %% id="archivo-lineas"
with open("tablas/autos.csv", encoding="utf-8") as archivo:
    lineas = archivo.read().splitlines()
print(lineas[0], lineas[2], lineas[39], sep="\n")

# %% [markdown] id="archivo-predice"
# A pesar del nombre, aquí las casillas se separan con punto y coma, porque la coma hace de separador decimal. Así guarda los CSV una hoja de cálculo configurada en español de España o de casi toda Sudamérica. Y al Ford Pinto le falta la potencia: alguien puso un `?`.
#
# La biblioteca **pandas** lee el archivo y lo convierte en un `DataFrame`, una tabla cuyas columnas tienen nombre y pueden ser de tipos distintos.
#
# > **Predice.** De las nueve columnas, siete contienen números. Si solo le dices a pandas cuál es el separador, ¿cuántas leerá como números?

# %% id="archivo-trampa"
deprisa = pd.read_csv("tablas/autos.csv", sep=";")
print("Numéricas:", *deprisa.select_dtypes("number").columns)
print("Doble de la primera potencia:", 2 * deprisa["potencia_hp"][0])

# %% [markdown] id="archivo-remedio"
# Tres, y sin ningún aviso. Basta un `?` o un `11,5` para que la columna entera se lea como texto, y el doble del texto `130` es `130130`. Hay que decirle cómo está escrito el archivo, y **comprobar después** que cada columna es lo que debe ser.

# %% id="archivo-bien"
fichas = pd.read_csv("tablas/autos.csv", sep=";", decimal=",", na_values="?")
print("Forma:", fichas.shape)
print(fichas.select_dtypes("number").agg(["min", "median", "max"]).T)

# %% [markdown] id="archivo-lectura"
# Ahora están las siete. El mínimo, la mediana y el máximo son la primera inspección de cualquier tabla: ahí aparecería un peso negativo o un −999 puesto para decir «no se sabe». Con tu propio archivo, los tropiezos habituales son estos:
#
# | Lo que ves | Lo que falta en `pd.read_csv` |
# |---|---|
# | Una sola columna, o un `ParserError` | `sep=";"` |
# | Números leídos como texto | `decimal=","`, `thousands="."` o `na_values=["?", "-"]` |
# | Un `UnicodeDecodeError` | `encoding="cp1252"`, la codificación de Excel en Windows |
# | Columnas llamadas `Unnamed` | `skiprows=2`, si hay un título encima de la tabla |
# | Un `FileNotFoundError` | El archivo tiene que estar en la carpeta del cuaderno |

# %% [raw] id="diapositivas-9-1" tags=["diapositivas"]
# ## Mira el archivo antes de leerlo
# @salida archivo-lineas
# ¿Qué tres cosas tendrá que saber el programa que lo lea?
# @pausa
# El separador es `;`, los decimales llevan coma y `?` es un hueco.
# @notas 4 min. Deja que las encuentren. Error habitual: abrirlo con la hoja de cálculo y guardarlo de nuevo, que cambia fechas y decimales.
#
# ## Leer mal no da ningún error
# Siete columnas tienen números. Con solo `sep=";"`, ¿cuántas se leen como tales?
# @pausa
# @salida archivo-trampa
# @notas 4 min. Tres. Un solo signo de interrogación convierte la columna en texto, y el doble de un texto es el texto repetido.
#
# ## La primera inspección
# @salida archivo-bien
# @notas 3 min. Pregunta qué delatarían el mínimo y el máximo: un −999, un cero imposible, una unidad cambiada.

# %% [markdown] id="seccion-9-2"
# ## 9.2 Unidades, huecos y texto

# %% [markdown] id="unidades"
# Las fichas usan pulgadas cúbicas, caballos, libras y millas por galón. Pasarlas a unidades que entiendas no es un adorno: solo así notarás que un número es absurdo. `fichas["peso_lb"]` es una columna, y se opera con ella como con un vector de NumPy.

# %% id="unidades-cuentas"
autos = fichas[["modelo", "origen", "año", "cilindros"]].copy()
autos["litros"] = fichas["cilindrada_in3"] * 0.016387  # el tamaño del motor
autos["kW"] = fichas["potencia_hp"] * 0.7457
autos["kg"] = fichas["peso_lb"] * 0.4536
autos["segundos"] = fichas["segundos_0_60"]  # de 0 a 97 km/h
autos["consumo"] = 235.2 / fichas["millas_galon"]  # litros cada 100 km

# %% [markdown] id="dibujar"
# La última conversión no es como las otras: el consumo es el **inverso** de las millas por galón. Para ver si eso importa, dibuja. Casi todos los gráficos de Matplotlib se hacen con las mismas cuatro órdenes: crear unos ejes, poner los datos, rotular y mostrar.

# %% id="unidades-figura" alt="Dos nubes de puntos frente al peso del auto. Las millas por galón bajan siguiendo una curva que se aplana; los litros cada 100 km suben siguiendo aproximadamente una recta."
figura, (arriba, abajo) = plt.subplots(2, 1, sharex=True, figsize=(4.5, 3.6))
arriba.scatter(autos["kg"], fichas["millas_galon"], s=8)
abajo.scatter(autos["kg"], autos["consumo"], s=8)
arriba.set(ylabel="Millas por galón")
abajo.set(xlabel="Peso (kg)", ylabel="L/100 km")
plt.show()

# %% [markdown] id="huecos"
# Son los mismos autos, pero arriba siguen una curva, y abajo, casi una recta. El PCA y la regresión solo ven rectas y planos, así que **la forma de escribir una variable es parte del modelo**. Nos quedamos con el consumo. Por la misma razón, las cantidades que abarcan varios órdenes de magnitud, como la población de los países, suelen ir mejor con su logaritmo.
#
# Vamos con los huecos, o **valores ausentes** (*missing values*). pandas los guarda como `nan`, y con uno solo la SVD se niega a trabajar. Cuenta cuántos hay y, sobre todo, mira a quién le faltan. Una condición entre corchetes elige filas, igual que una máscara de NumPy.

# %% id="huecos-cuentas"
print(autos[["kW", "consumo"]].isna().sum().to_string())
sin_consumo = autos[autos["consumo"].isna()]
print("Años de los que no tienen consumo:", *sin_consumo["año"])

# %% [markdown] id="huecos-decision"
# Los huecos no han caído al azar: seis de los ocho son de 1970. Es lo normal, y por eso quitar filas puede cambiar de quién hablan los datos. No hay una receta única, pero sí estas reglas:
#
# - Si falta **lo que quieres predecir**, quita la fila: inventar la respuesta no enseña nada.
# - Si faltan **unos pocos valores de otra columna**, puedes **imputarlos** (*impute*), es decir, rellenarlos con un valor típico de su columna. La mediana es mejor que la media, porque no la arrastra un valor extremo. Si son muchos, quita la columna, o prueba el método de la [sección 7.5](../07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-5).
# - **No pongas ceros.** Un auto de 0 kW no es un auto del que no sabemos nada: es el más raro de la tabla.
#
# Quedan las columnas de texto. Numerar los orígenes como 1, 2 y 3 inventaría que Europa está a medio camino entre Estados Unidos y Japón. Si hicieran falta en el modelo, llevarían una indicadora por valor, como las cifras de la [sección 8.2](../08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-2). Aquí haremos algo más útil: dejarlas fuera, y usarlas después para rotular y para comprobar si lo que sale tiene sentido.

# %% id="huecos-tabla"
autos = autos.dropna(subset="consumo")
variables = ["cilindros", "litros", "kW", "kg", "segundos", "año"]
X, y = autos[variables], autos["consumo"]
print("Quedan", len(X), "autos, con", X.isna().sum().sum(), "huecos.")

# %% [raw] id="diapositivas-9-2" tags=["diapositivas"]
# ## Los mismos autos, en dos unidades
# @figura unidades-figura
# @notas 5 min. Pregunta con cuál ajustarían una recta. El consumo es el inverso de las millas por galón: cómo se escribe una variable es parte del modelo.
#
# ## ¿A quién le faltan datos?
# @salida huecos-cuentas
# @pausa
# - Si falta la salida, quita la fila.
# - Si faltan pocos valores de una entrada, pon la mediana.
# - **Un hueco no es un cero.**
# @notas 5 min. Seis de los ocho son de 1970: los huecos casi nunca caen al azar. Pide un ejemplo en el que quitar filas cambie la conclusión, como una encuesta de sueldos.
#
# ## Votación
# @pregunta codigo-postal
# @notas 3 min.

# %% [markdown] id="seccion-9-3"
# ## 9.3 Qué escalar, y cómo leer los componentes

# %% [markdown] id="escalar"
# Empecemos por describir. Rellenamos los seis huecos con la mediana, pasamos a NumPy con `to_numpy` y hacemos el PCA de siempre. La mediana de pandas se salta los huecos; la de NumPy que hace lo mismo es `np.nanmedian`, porque `np.median` daría `nan`.
#
# > **Predice.** Si solo centramos, ¿qué parte de la varianza tendrá el primer componente? ¿Y a qué variable se parecerá?

# %% id="escalar-cuentas"
completa = X.fillna(X.median()).to_numpy()
centrada = completa - completa.mean(axis=0)
estandarizada = centrada / centrada.std(axis=0, ddof=1)

for nombre, tabla in [("Centrada", centrada), ("Estandarizada", estandarizada)]:
    s = np.linalg.svd(tabla, compute_uv=False)
    print(f"{nombre:<14}", *(f"{parte:6.1%}" for parte in s[:4] ** 2 / np.sum(s**2)))

# %% [markdown] id="cargas"
# El 99.8 %, y solo porque el peso va en kilos y el motor, en litros: ese componente es el peso con otro nombre. Es la trampa de la [sección 4.7](../04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-7). La pregunta que decide es si **una diferencia de 1 significa lo mismo en todas las columnas**. Si es así, como con las temperaturas de doce meses, basta centrar. Si no, como aquí, estandariza.
#
# Estandarizada, la tabla tiene tres componentes apreciables, que reúnen el 96 %. Para saber qué significan se miran sus entradas, que se llaman **cargas** (*loadings*): una por variable.

# %% id="cargas-figura" alt="Barras con las cargas de los tres primeros componentes. El primero carga por igual en cilindros, litros, kW y kg, y con signo opuesto en segundos y año. El segundo es casi solo el año, y el tercero, casi solo los segundos."
U, s, Vt = fijar_signos(*np.linalg.svd(estandarizada, full_matrices=False))

figura, paneles = plt.subplots(1, 3, sharex=True, sharey=True)
for j, ejes in enumerate(paneles):
    ejes.barh(variables, Vt[j])
    ejes.axvline(0, color="black")
    ejes.set(title=f"Comp. {j + 1}", xlabel="Carga", xlim=(-1, 1))
ejes.invert_yaxis()
plt.show()

# %% [markdown] id="cargas-lectura"
# Un componente se lee buscando qué variables tienen cargas grandes, y cuáles van **juntas o enfrentadas**. El signo de conjunto no dice nada, porque $-v_j$ vale tanto como $v_j$. En el primero, cilindros, litros, potencia y peso suben a la vez, mientras bajan los segundos: es el **tamaño**, y los autos grandes aceleraban más deprisa. El segundo es sobre todo el año, y el tercero, la lentitud. Los nombres los pones tú, y son una interpretación.
#
# Hay una escala más cómoda para las cargas. En una tabla estandarizada, la correlación entre una variable y las puntuaciones de un componente es su carga por la desviación típica de esas puntuaciones, $\sigma_j/\sqrt{n - 1}$. En el primer componente esa desviación es 2.06, así que la carga del peso, 0.446, se convierte en una correlación de 0.92.
#
# Ahora entra la columna de texto. El PCA no ha visto el origen de los autos; si las puntuaciones lo reflejan, es que han captado algo real. `groupby` reparte las filas según los valores de una columna.

# %% id="puntuaciones-figura" alt="Los autos según sus dos primeras puntuaciones, con una marca distinta por origen. Los europeos y los japoneses se concentran a la izquierda, entre los pequeños; los de Estados Unidos ocupan todo el ancho, y son los únicos a la derecha."
puntuaciones = U * s
autos["tamaño"], autos["época"] = puntuaciones[:, 0], puntuaciones[:, 1]

figura, ejes = plt.subplots(figsize=(4.5, 3.2))
for (origen, grupo), marca in zip(autos.groupby("origen"), "o^x", strict=True):
    ejes.scatter(grupo["tamaño"], grupo["época"], marker=marca, s=16, label=origen)
ejes.set(xlabel="Componente 1: tamaño", ylabel="Componente 2: época")
figura.legend(loc="outside upper center", ncols=3, columnspacing=0.6, handletextpad=0)
plt.show()

# %% [markdown] id="puntuaciones-lectura"
# Los europeos y los japoneses son pequeños o medianos, y todos los grandes son estadounidenses. El gráfico enseña además algo que no dice ningún porcentaje: el tamaño no varía de forma continua. Hay tres grupos, que resultan ser los motores de cuatro, seis y ocho cilindros.

# %% [raw] id="diapositivas-9-3" tags=["diapositivas"]
# ## ¿Centrar o estandarizar?
# ¿Significa lo mismo una diferencia de 1 en todas las columnas?
# @pausa
# @salida escalar-cuentas
# @notas 4 min. No: kilos, litros y años. El 99.8 % de la primera fila es el peso con otro nombre. Error habitual: celebrarlo como un buen resumen.
#
# ## Ponle nombre a cada componente
# @figura cargas-figura
# @pausa
# Tamaño, época y lentitud.
# @notas 6 min. Dos minutos por parejas antes de mostrar los nombres. Importa qué variables van juntas o enfrentadas; el signo de conjunto es arbitrario.
#
# ## El PCA no ha visto el origen
# @figura puntuaciones-figura
# @notas 4 min. La columna de texto sirve para comprobar: los grandes son todos de Estados Unidos. Pregunta qué son los tres grupos: cuatro, seis y ocho cilindros.
#
# ## Votación
# @pregunta leer-cargas
# @notas 3 min.

# %% [markdown] id="seccion-9-4"
# ## 9.4 La fila que no encaja

# %% [markdown] id="errata"
# Un **valor atípico** (*outlier*) es el que queda muy lejos de los demás. Todos nuestros métodos suman cuadrados, así que uno solo puede pesar más que el resto de la tabla. Imagina que a quien tecleó las fichas se le escapa un cero en el peso de un único auto.
#
# > **Predice.** Es un auto entre 398. ¿Cuánto cambiará la recta del consumo frente al peso?

# %% id="errata-figura" alt="Consumo frente a peso, con un auto cuyo peso se ha multiplicado por diez. Ese único punto, muy a la derecha, tumba la recta de regresión, que pasa de subir 0.90 litros cada 100 kg a subir 0.21."
def con_errata(factor):
    pesos = autos["kg"].to_numpy(copy=True)
    pesos[0] *= factor
    return pesos, y.to_numpy()


graficos.recta_con_errata(*con_errata(10))

# %% [markdown] id="errata-explorar"
# La pendiente se queda en menos de la cuarta parte. Estandarizar no lo arregla, porque la media y la desviación típica también se contagian. Mueve el factor para ver a partir de dónde manda ese punto.

# %% id="errata-deslizador" tags=["deslizador", "nbval-ignore-output"] alt="La misma nube para cada factor de la errata. Hasta el doble, la recta apenas se mueve; con diez veces el peso pierde tres cuartas partes de su pendiente, y con veinte, casi toda."
graficos.explorar_errata(con_errata)

# %% [markdown] id="atipicos"
# Para buscar atípicos en una columna conviene, pues, medir con algo que no se contagie: la distancia a la mediana, comparada con la mediana de todas esas distancias, que se llama **desviación absoluta mediana** (*median absolute deviation*, MAD). En datos con forma de campana, casi nada queda a más de 5 MAD.
#
# Pero hay filas raras en las que ningún número lo es por separado: lo raro es la **combinación**. Esas las encuentra el PCA, porque quedan lejos del subespacio en el que viven las demás ([sección 4.6](../04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-6)). Esa distancia es la norma de las puntuaciones que descartamos.

# %% id="atipicos-cuentas"
autos["distancia"] = np.linalg.norm(puntuaciones[:, 3:], axis=1)
print(f"Distancia mediana: {autos['distancia'].median():.1f}")
print(autos.nlargest(2, "distancia")[["modelo", "distancia"]].round(1).to_string(index=False))

motores_grandes = autos[autos["litros"] > 7]
print(motores_grandes[["litros", "kW", "kg"]].round(1).to_string(index=False))

# %% [markdown] id="atipicos-lectura"
# El primero es una camioneta Buick de 1970. Pesa 1400 kg, que es un peso de lo más corriente, y lleva uno de los motores más grandes de la tabla. Pero los otros ocho autos con más de siete litros de motor pasan todos de 1900 kg. Huele a errata.
#
# ¿Qué se hace con una fila así? Primero, **volver a la fuente**, si puedes. Si es un error seguro, corrígela o quítala, y dilo en el informe. Si no lo sabes, haz el análisis con ella y sin ella, y cuenta si cambia la conclusión. Lo que no vale es borrar lo que estorba: a veces la fila rara es el descubrimiento, como el año 1997 en las temperaturas de El Niño. Nosotros no podemos pesar el Buick, así que lo dejamos, y más abajo comprobaremos si importa.

# %% [raw] id="diapositivas-9-4" tags=["diapositivas"]
# ## Un cero de más, en un auto entre 398
# ¿Cuánto cambia la recta del consumo frente al peso?
# @pausa
# @figura errata-deslizador
# @notas 5 min. Que apuesten antes. Con el factor 10, la pendiente baja de 0.90 a 0.21. Los cuadrados dan todo el poder al punto más lejano, y estandarizar no lo arregla.
#
# ## Lo raro puede ser la combinación
# @salida atipicos-cuentas
# @notas 5 min. Pide que encuentren al Buick en la tabla: es el de 1400 kg. Ningún número suyo es absurdo. Pregunta qué harían con él; error habitual: borrarlo sin decirlo. Aquí termina la primera clase.

# %% [markdown] id="seccion-9-5"
# ## 9.5 Predecir: una cadena, cinco pliegues y un rival

# %% [markdown] id="cadena"
# Para predecir el consumo hacen falta cuatro pasos: rellenar, estandarizar, reducir y ajustar la regresión. Los cuatro aprenden algo de los datos, y sabes por la [sección 8.7](../08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-7) que deben aprenderlo solo del entrenamiento. En scikit-learn, una **cadena** (*pipeline*) los ata en un solo modelo: `fit` los ajusta por orden, y `predict` aplica a las filas nuevas lo aprendido, sin volver a aprender. Si le das los datos sin preparar, esa fuga no puede ocurrir.

# %% id="cadena-modelo"
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def cadena(k):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), PCA(k), LinearRegression())


# %% [markdown] id="pliegues"
# Con 398 filas, apartar un montón de validación duele, y la nota dependería mucho de cuáles le toquen. La **validación cruzada** (*cross-validation*) las aprovecha todas: las reparte en cinco **pliegues** (*folds*), y cada uno hace una vez de validación mientras los otros cuatro entrenan una cadena nueva. Salen cinco notas, y su dispersión dice cuánto fiarse de su media. Nuestras filas vienen ordenadas por año, así que pedimos que se barajen.
#
# Una nota sola no significa nada: ¿es mucho equivocarse en 1.4 litros? Hace falta un **modelo de referencia** (*baseline*), un rival tan simple que dé vergüenza perder contra él. El más sencillo responde siempre la media del entrenamiento. Uno más exigente es la recta con la mejor variable.
#
# > **Predice.** ¿Cuánto mejorará la cadena, con sus seis variables, a una recta que solo conoce el peso?

# %% id="pliegues-cuentas"
pliegues = KFold(5, shuffle=True, random_state=9)


def errores(modelo, X, y):
    """El error típico en cada pliegue. scikit-learn lo da con signo menos, para que más sea mejor."""
    return -cross_val_score(modelo, X, y, cv=pliegues, scoring="neg_root_mean_squared_error")


print(f"La media:      {errores(DummyRegressor(), X, y).mean():.2f} L/100 km")
print(f"Solo el peso:  {errores(LinearRegression(), X[['kg']], y).mean():.2f}")
print(f"La cadena:     {errores(cadena(6), X, y).mean():.2f}")

# %% [markdown] id="elegir"
# Frente a la media parece un triunfo, pero cuatro quintas partes de esa mejora ya las daba el peso solo. Las dos comparaciones deben ir en el informe.
#
# Falta elegir $k$. Para cada candidato tenemos $F = 5$ errores. La incertidumbre de su media es, más o menos, su **error estándar** (*standard error*): su desviación típica, calculada con $F - 1$, dividida entre $\sqrt{F}$.

# %% id="elegir-figura" alt="Error de validación cruzada según el número de componentes, con barras de un error estándar. Baja de 1.70 con uno a 1.43 con tres y 1.38 con cuatro, y ya casi no cambia. Una línea marca el mejor error más su error estándar; el primer punto por debajo es el de cuatro."
candidatos = np.arange(1, 7)
por_pliegue = np.array([errores(cadena(k), X, y) for k in candidatos])
medias = por_pliegue.mean(axis=1)
margenes = por_pliegue.std(axis=1, ddof=1) / np.sqrt(5)
liston = medias.min() + margenes[medias.argmin()]

figura, ejes = plt.subplots()
ejes.errorbar(candidatos, medias, margenes, marker="o", capsize=4)
ejes.axhline(liston, color="black", linestyle="--", label="El mejor, más su margen")
ejes.set(xlabel="Componentes, k", ylabel="Error típico (L/100 km)")
ejes.legend()
plt.show()

# %% [markdown] id="elegir-lectura"
# Entre cuatro, cinco y seis componentes, la diferencia es mucho menor que las barras: quedarse con el mínimo sería elegir por el ruido. La **regla de un error estándar** (*one-standard-error rule*) toma el modelo más simple cuyo error no supere al del mejor en más de un error estándar de este. Aquí da $k = 4$, y el 3 se queda fuera por muy poco.
#
# No es el $k$ de la sección 9.3, y no tiene por qué serlo. Para **describir** se conservan los componentes que destacan y se entienden; para **predecir**, los que bajan el error en filas no vistas. Y como hemos elegido mirando estos pliegues, su nota es un poco optimista. Con seis candidatos casi empatados importa poco; si pruebas cientos, aparta antes un montón de prueba. Por último, la comprobación que debíamos:

# %% id="elegir-sin-buick"
otros = autos["distancia"] < autos["distancia"].max()
print(f"Con el Buick: {errores(cadena(4), X, y).mean():.1f} L/100 km")
print(f"Sin él:       {errores(cadena(4), X[otros], y[otros]).mean():.1f}")

# %% [raw] id="diapositivas-9-5" tags=["diapositivas"]
# ## Una cadena aprende solo del entrenamiento
# 1. Rellenar con la mediana
# 2. Estandarizar
# 3. Reducir con el PCA
# 4. Ajustar la regresión
#
# ¿Cuáles de los cuatro pasos aprenden algo de los datos?
# @pausa
# Todos. Por eso van dentro de la validación cruzada.
# @notas 6 min. Empieza aquí la segunda clase. Dibuja los cinco pliegues en la pizarra. Error habitual: estandarizar o rellenar la tabla entera, y validar solo la regresión.
#
# ## ¿Es mucho un error de 1.4 litros?
# Depende del rival.
# @pausa
# @salida pliegues-cuentas
# @notas 5 min. Cuatro quintas partes de la mejora sobre la media las da el peso solo. Un resultado sin modelo de referencia no dice nada.
#
# ## El más simple que empata con el mejor
# @figura elegir-figura
# @notas 6 min. Pregunta qué k elegirían. La regla de un error estándar da 4. Describir y predecir piden valores de k distintos.
#
# ## Votación
# @pregunta sin-rival
# @notas 3 min.

# %% [markdown] id="seccion-9-6"
# ## 9.6 Lo que los datos no dicen

# %% [markdown] id="extrapolar"
# El modelo funciona, y es el momento de más peligro. Ajustémoslo con todos los autos y preguntémosle por uno de hoy: cuatro cilindros, litro y medio, 90 kW y 1300 kg.
#
# > **Predice.** Un auto así gasta unos 6 litros cada 100 km. ¿Qué dirá el modelo, que suele fallar en 1.4?

# %% id="extrapolar-cuentas"
modelo = cadena(4).fit(X, y)
nuevos = pd.DataFrame([[4, 1.5, 90, 1300, 10, año] for año in (1980, 2025)], columns=variables)
for año, consumo in zip(nuevos["año"], modelo.predict(nuevos), strict=True):
    print(f"Si fuera de {año}: {consumo:.1f} L/100 km")

# %% [markdown] id="causas"
# Un auto que fabrica gasolina. El modelo aprendió que cada año se gastaba un poco menos, y nada le dice que eso tenga un final. Es una **extrapolación** (*extrapolation*): la validación solo responde de filas parecidas a las que vio. Por lo mismo, si lo que quieres es predecir el futuro, no barajes: entrena con el pasado y valida con lo que vino después. Eso hacen los pliegues `TimeSeriesSplit(5)`, que se usan igual que `KFold`.
#
# La segunda tentación es leer una causa donde solo hay una asociación. Comparemos los orígenes, primero sin más y después con lo que el modelo, que conoce el tamaño y el año, deja sin explicar.

# %% id="causas-cuentas"
autos["residuo"] = y - modelo.predict(X)
print(autos.groupby("origen")[["consumo", "residuo"]].mean().round(1))

# %% [markdown] id="causas-lectura"
# Los autos de Estados Unidos gastaban casi cinco litros más que los japoneses, pero eso no demuestra que sus motores fueran peores: a igualdad de tamaño y de año, la diferencia queda en un par de décimas. El tamaño es una **variable de confusión** (*confounder*), ligada a la vez al origen y al consumo. Esta la teníamos en la tabla; de las que no se midieron, los datos no pueden avisarte.
#
# La tercera es olvidar **quién está en la tabla**. Cada fila es un modelo, se vendieran mil unidades o un millón, y solo de un mercado. La media de la columna no es el consumo medio de los autos que circulaban.

# %% [raw] id="diapositivas-9-6" tags=["diapositivas"]
# ## ¿Cuánto gasta un auto de hoy?
# Cuatro cilindros, 1.5 litros, 90 kW y 1300 kg. El modelo suele fallar en 1.4 L/100 km.
# @pausa
# @salida extrapolar-cuentas
# @notas 4 min. Uno real gasta unos 6. La validación solo responde de filas parecidas a las que vio, y la recta del año no tiene final.
#
# ## ¿Eran peores los motores de Estados Unidos?
# @salida causas-cuentas
# @pausa
# A igualdad de tamaño y de año, apenas hay diferencia.
# @notas 5 min. El residuo es lo que no explican las seis variables. Pide otras variables de confusión que no estén en la tabla, como el cambio automático.
#
# ## Votación
# @pregunta que-se-puede-decir
# @notas 3 min.

# %% [markdown] id="seccion-9-7"
# ## 9.7 Una foto también es una tabla (opcional)

# %% [markdown] id="foto"
# Una foto en color es un array de forma `(alto, ancho, 3)`, con el rojo, el verde y el azul de cada píxel. Para abrir una tuya, déjala junto al cuaderno y cambia la primera asignación por `foto = plt.imread("mi_foto.jpg")[::4, ::4] / 255`, que además la reduce. Cada color es una matriz, que podrías comprimir como en la unidad 03. Pero hay otra manera de verla: una tabla con **un píxel por fila** y tres columnas. Las tres tienen las mismas unidades, así que solo centramos.
#
# > **Predice.** ¿Qué quedará de la foto con un solo componente?

# %% id="foto-figura" alt="Una dalia naranja sobre hojas verdes, recuperada con uno, dos y tres componentes de color. Con uno, toda la foto queda en una sola gama, de verde oscuro a naranja; con dos ya casi no se distingue del original."
from sklearn.datasets import load_sample_image

foto = load_sample_image("flower.jpg")[40:400:2, 140:500:2] / 255
pixeles = foto.reshape(-1, 3)

figura, paneles = plt.subplots(1, 3, figsize=(4.5, 1.8))
for k, ejes in enumerate(paneles, 1):
    pca = PCA(k).fit(pixeles)
    recuperada = pca.inverse_transform(pca.transform(pixeles))
    ejes.imshow(recuperada.reshape(foto.shape).clip(0, 1))
    ejes.set(title=f"k = {k}: {pca.explained_variance_ratio_.sum():.0%}", xticks=[], yticks=[])
plt.show()

# %% [markdown] id="foto-lectura"
# Queda la foto entera, pintada con una sola gama de colores: los de una recta del espacio rojo, verde y azul. Con dos números por píxel cuesta distinguirla del original. El formato JPEG aprovecha una idea parecida: gira los colores hacia unos ejes fijos, el brillo y otros dos, y guarda esos dos con menos detalle. La lección para tus datos es que **tú decides qué es una fila**, y con eso, qué pregunta le haces a la SVD.

# %% [raw] id="diapositivas-9-7" tags=["diapositivas"]
# ## Un píxel por fila, un color por columna
# ¿Qué queda de una foto con un solo componente?
# @pausa
# @figura foto-figura
# @notas 5 min. Es opcional. Esperan una foto borrosa, como en la unidad 03, y sale nítida pero con una sola gama: allí las filas eran las de la imagen, y aquí son los píxeles.

# %% [markdown] id="seccion-9-8"
# ## 9.8 Contarlo en una página

# %% [markdown] id="informe"
# Un informe no es el diario de lo que probaste. Dice de dónde salen los datos, qué les hiciste y por qué, qué encontraste y hasta dónde vale. Este sería el nuestro, acompañado de los gráficos de las cargas y de las puntuaciones:
#
# > **Datos.** Son 406 modelos de automóvil vendidos en Estados Unidos de 1970 a 1982 (*Auto MPG*, repositorio UCI). Quiero saber en qué se diferencian, y si su ficha permite predecir el consumo.
# >
# > **Decisiones.** Quité los 8 sin consumo y rellené 6 potencias con la mediana. Pasé las millas por galón a L/100 km, que crecen en línea recta con el peso. Estandaricé las seis variables, porque sus unidades no son comparables. Un Buick tiene un peso sospechoso; lo conservo, y sin él el error no cambia.
# >
# > **Resultados.** Tres componentes reúnen el 96 % de la varianza. El primero, con el 71 %, es el tamaño: cilindros, cilindrada, potencia y peso van juntos. Los otros dos son sobre todo el año y la lentitud. Con cuatro componentes, una regresión predice el consumo con un error típico de 1.4 L/100 km en validación cruzada, frente a 3.9 de la media y 1.8 del peso solo.
# >
# > **Límites.** No vale para autos de otra época: a uno de 2025 le asigna un consumo negativo. Tampoco dice qué pasaría al aligerar un auto sin cambiarle el motor, porque en la tabla las dos cosas casi siempre van juntas.
#
# Ahora te toca a ti, con una tabla que te importe. En los ejercicios tienes las instrucciones, y tres tablas por si no encuentras ninguna.

# %% [raw] id="diapositivas-9-8" tags=["diapositivas"]
# ## Un informe cabe en una página
# - **Datos:** de dónde salen, qué es una fila y qué preguntas.
# - **Decisiones:** huecos, unidades, escala y atípicos, con su porqué.
# - **Resultados:** los componentes, con nombre, y una comparación.
# - **Límites:** qué no demuestran.
# @notas 7 min. Son los cuatro apartados que se puntúan. Deja cinco minutos para que cada cual escriba qué tabla usará y qué es una fila. Recuerda que no entreguen datos personales de nadie.

# %% [markdown] id="resumen"
# ## Resumen
#
# - Mira el archivo antes de leerlo, y los tipos, mínimos y máximos después. Leer mal no suele dar ningún error.
# - Un hueco no es un cero, y una categoría no es un número. Cómo escribes una variable es parte del modelo.
# - Estandariza si una diferencia de 1 no significa lo mismo en todas las columnas. Un componente se lee por las variables que van juntas o enfrentadas.
# - Un solo valor atípico puede decidir el resultado. Búscalo con medianas y con la distancia al subespacio, y no lo borres sin decirlo.
# - Todo lo que aprende va dentro de la cadena. Compárala con un modelo de referencia, y elige el $k$ más simple que empate con el mejor.
# - Los datos no responden de filas distintas de las suyas, ni demuestran causas.
#
# Tienes las fórmulas de todo el curso en el [formulario](../formulario.ipynb), y los términos, en el [glosario](../glosario.ipynb).

# %% [raw] id="diapositivas-resumen" tags=["diapositivas"]
# ## Resumen
# - Mira el archivo, los tipos y los extremos.
# - Un hueco no es un cero, ni una categoría un número.
# - Lee las cargas, y busca la fila que no encaja.
# - Valida la cadena entera, y contra un rival.
# - Di qué no demuestran tus datos.
# @notas 2 min. Vuelve a la pregunta del principio, y pide que la contesten en dos frases.

# %% [markdown] id="repaso"
# ## Comprueba que lo has entendido
#
# Decide tu respuesta y pulsa sobre ella para ver si has acertado. Después abre las demás: cada una explica un error frecuente.

# %% id="preguntas" tags=["nbval-ignore-output"]
from tutor_svd.preguntas import preguntas

preguntas("09-tus-datos")

# %% [markdown] id="despedida"
# Continúa con los [ejercicios de la unidad 09](09-tus-datos-ejercicios.ipynb).
#
# <small>Automóviles: *Auto MPG*, de R. Quinlan (1993), a partir de los datos de E. Ramos y D. Donoho; repositorio UCI, CC BY 4.0. Hemos traducido las cabeceras y los orígenes, y guardado el archivo como lo haría una hoja de cálculo en español; los números y los huecos son los originales. Fotografía: vultilion, en Flickr, CC BY 2.0; recortada y alterada.</small>
