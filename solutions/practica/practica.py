# %% [markdown] id="titulo"
# [Mapa del curso](../inicio.ipynb) · [Formulario](../formulario.ipynb) · [Glosario](../glosario.ipynb)
#
# # Cuaderno de práctica
#
# En un examen no tendrás NumPy: tendrás papel, lápiz y una matriz pequeña. Este cuaderno te da
# tantos problemas como quieras, con números pensados para hacerlos a mano. Tú los resuelves en
# papel y escribes aquí el resultado; el cuaderno lo corrige y, si se lo pides, te enseña la
# solución exacta paso a paso. Nada de esto se entrega ni cuenta para la nota.
#
# | Después de la unidad | Tipo | Qué calculas |
# |:--|:--|:--|
# | [01 · La SVD](../01-svd/01-svd-leccion.ipynb) | `"normas"` | El rango, la dimensión del núcleo y dos normas |
# |  | `"imagen"` | La imagen de un vector: girar, estirar, girar |
# |  | `"capas"` | Una matriz, a partir de sus capas |
# | [02 · La SVD a mano](../02-svd-analitica/02-svd-analitica-leccion.ipynb) | `"svd 2x2"`, `"svd 2x3"`, `"svd 3x2"` | Una descomposición en valores singulares |
# | [03 · Eckart–Young](../03-eckart-young/03-eckart-young-leccion.ipynb) | `"rango 1"` | La mejor aproximación de rango 1 y su error |
# |  | `"errores"` | Los errores de truncar y la energía que se conserva |
# |  | `"elegir k"` | Cuántas capas hacen falta y cuánto ocupan |
# | [04 · PCA](../04-pca/04-pca-leccion.ipynb) | `"pca"` | Los componentes principales de cuatro o cinco puntos |
# |  | `"varianza"` | La varianza que explican los componentes |
# |  | `"proyectar"` | Las puntuaciones de un dato nuevo, y lo que se recupera |
# | [05 · Regresión](../05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) | `"gradiente"` | Un paso de descenso de gradiente |
# |  | `"ecm"` | Los residuos y el error cuadrático medio |
# | [06 · Mínimos cuadrados](../06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) | `"mínimos cuadrados"` | La recta que mejor se ajusta a cuatro puntos |
# |  | `"pseudoinversa"` | Una pseudoinversa y la solución de norma mínima |
# |  | `"condición"` | El número de condición y las tasas máxima y óptima |
# |  | `"ridge"` | Los filtros de ridge y la solución que dan |
# | [07 · A gran escala](../07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) | `"potencias"` | Un paso de la iteración de potencias |
# |  | `"deflación"` | Lo que queda al quitar la primera capa |
#
# Empieza por ejecutar la celda siguiente.

# %% id="preparacion"
import numpy as np

from tutor_svd import practica

# %% [markdown] id="que-me-toca"
# ## Qué me toca
#
# Si no sabes qué practicar, deja que elija el cuaderno. Primero sale lo que has fallado; después,
# lo que tiene que ver con tus errores en los ejercicios, lo que hace días que no ves y lo que aún
# no has visto. Puede ser un problema o una pregunta de concepto, de las unidades que has empezado;
# para elegirlas tú, escribe `unidades=[1, 2]` o `seccion="2.4"` entre los paréntesis.

# %% id="que-me-toca-enunciado" tags=["nbval-ignore-output"]
toca = practica.que_me_toca()
toca

# %% [markdown] id="que-me-toca-como"
# La última línea del enunciado dice cómo se responde, y más abajo tienes un ejemplo completo. También
# valen `toca.pista(1)` y `toca.solucion()`. Cuando acabes, vuelve a ejecutar la celda de arriba.

# %% id="que-me-toca-respuesta" tags=["nbval-ignore-output"]
toca.comprobar()

# %% [markdown] id="ejemplo"
# ## Un ejemplo de principio a fin
#
# Pides un problema por su tipo. La **semilla** (*seed*) es su número de catálogo: la
# misma semilla da el mismo problema en cualquier equipo, así que puedes volver a él otro día o
# comentarlo con alguien. Como este es solo un ejemplo, lleva `recordar=False`: así «Qué me toca» no
# toma sus fallos por tuyos.

# %% id="ejemplo-enunciado"
p = practica.problema("svd 2x3", semilla=7, recordar=False)
p

# %% [markdown] id="ejemplo-por-partes"
# No hace falta llegar al final para saber si vas bien. Supón que ya tienes los autovalores de
# $AA^\top$, que son 50 y 5, y quieres comprobar los valores singulares antes de seguir.

# %% id="ejemplo-valores"
p.comprobar(s="5√2, √5")

# %% [markdown] id="ejemplo-con-error"
# Ahora, la respuesta completa. Esta lleva un error muy frecuente: cada vector es un autovector
# correcto, pero los de $U$ y los de $V$ se han calculado por separado. El cuaderno te dice qué
# falla y qué sección repasar: la 2.4 es la cuarta de la unidad 02.

# %% id="ejemplo-signos"
p.comprobar(
    U="1/√5 [[2, 1], [-1, 2]]",
    s="5√2, √5",
    Vt="[[3/√10, -1/√10, 0], [0, 0, 1]]",
)

# %% [markdown] id="ejemplo-corregido"
# Basta cambiar el signo de $v_1$, la primera fila de `Vt`. De paso, escribimos los números de
# otras maneras que también valen.

# %% id="ejemplo-correcto"
p.comprobar(
    U=[[0.89, 0.45], [-0.45, 0.89]],
    s=["raiz(50)", "sqrt 5"],
    Vt="-3/√10, 1/√10, 0; 0, 0, 1",
)

# %% [markdown] id="ejemplo-pasos"
# Si te atascas, pide una pista: hay una por cada paso, y dice cómo se da sin hacer las cuentas.

# %% id="ejemplo-pista"
p.pista(5)

# %% [markdown] id="ejemplo-comparar"
# Y cuando quieras comparar tu camino con otro, pide la solución.

# %% id="ejemplo-solucion"
p.solucion()

# %% [markdown] id="como-escribir"
# ## Cómo escribir tu respuesta
#
# | Para escribir | Puedes poner |
# |:--|:--|
# | Fracciones y raíces, entre comillas | `"2/3"`, `"1/raiz(2)"`, `"sqrt 5"`, `"2√3"`, `"1/(3√5)"` |
# | Un número redondeado | `0.71`, con punto y al menos dos decimales; cuatro si es pequeño, como `0.0247` |
# | Un vector | `[1, 2]` o `"1/3, 2/3"` |
# | Una matriz, fila a fila | `[[1, 2], [3, 4]]` o `"1, 2; 3, 4"` |
# | Una matriz con un factor común | `"1/raiz(2) [[1, 1], [1, -1]]"` |
#
# También sirven los arrays de NumPy y las matrices de SymPy. Se acepta cualquier signo o base que
# sea válido, y tanto la SVD completa como la reducida. En `s` puedes dar la lista de valores
# singulares o la matriz $\Sigma$; si prefieres dar $V$ sin trasponer, escribe `V=` en vez de `Vt=`.
# Una celda solo muestra el resultado de su última línea, así que deja ahí la llamada.
#
# ## Tu turno
#
# Cada problema tiene tres celdas. La primera lo plantea: **cambia la semilla para obtener otro**,
# o quítala y saldrá uno al azar cada vez que la ejecutes. **Cambia el tipo** por cualquiera de la
# tabla del principio para practicar otra cosa. En la segunda, sustituye los puntos suspensivos por
# tus resultados; la última línea del enunciado dice cómo se llama cada uno. En la tercera, borra el
# `#` cuando quieras ver la solución.
#
# ### Leer una SVD
#
# Repasa las secciones 1.2, 1.4 y 1.6 de la [unidad 01](../01-svd/01-svd-leccion.ipynb). Prueba después con `"imagen"` y `"capas"`.

# %% id="normas-enunciado"
lectura = practica.problema("normas", semilla=1)
lectura

# %% id="normas-respuesta"
lectura.comprobar(rango=..., nucleo=..., espectral=..., frobenius=...)

# %% id="normas-solucion"
# lectura.solucion()

# %% [markdown] id="svd-2x2"
# ### SVD de 2×2
#
# El método está en las secciones 2.1, 2.2 y 2.4 de la [unidad 02](../02-svd-analitica/02-svd-analitica-leccion.ipynb).
# Desde aquí hasta el PCA, cerca de una de cada seis matrices trae un valor singular nulo o repetido,
# y el enunciado no avisa.

# %% id="svd-2x2-enunciado"
cuadrada = practica.problema("svd 2x2", semilla=1)
cuadrada

# %% id="svd-2x2-respuesta"
cuadrada.comprobar(U=..., s=..., Vt=...)

# %% id="svd-2x2-solucion"
# cuadrada.solucion()

# %% [markdown] id="svd-2x3"
# ### SVD de 2×3
#
# Tienes un ejemplo completo en la sección 2.3 de la [unidad 02](../02-svd-analitica/02-svd-analitica-leccion.ipynb).

# %% id="svd-2x3-enunciado"
ancha = practica.problema("svd 2x3", semilla=1)
ancha

# %% id="svd-2x3-respuesta"
ancha.comprobar(U=..., s=..., Vt=...)

# %% id="svd-2x3-solucion"
# ancha.solucion()

# %% [markdown] id="svd-3x2"
# ### SVD de 3×2
#
# Si te falta algún vector, repasa la sección 2.5 de la [unidad 02](../02-svd-analitica/02-svd-analitica-leccion.ipynb).

# %% id="svd-3x2-enunciado"
alta = practica.problema("svd 3x2", semilla=1)
alta

# %% id="svd-3x2-respuesta"
alta.comprobar(U=..., s=..., Vt=...)

# %% id="svd-3x2-solucion"
# alta.solucion()

# %% [markdown] id="rango-1"
# ### Mejor aproximación de rango 1
#
# Calcula la primera capa como en los problemas anteriores. Lo demás está en las secciones 3.1 y 3.2
# de la [unidad 03](../03-eckart-young/03-eckart-young-leccion.ipynb). Prueba después con `"errores"` y `"elegir k"`.

# %% id="rango-1-enunciado"
rango = practica.problema("rango 1", semilla=1)
rango

# %% id="rango-1-respuesta"
rango.comprobar(A1=..., error=...)

# %% id="rango-1-solucion"
# rango.solucion()

# %% [markdown] id="pca"
# ### PCA de unos pocos puntos
#
# El método está en las secciones 4.2 a 4.4 de la [unidad 04](../04-pca/04-pca-leccion.ipynb). Prueba después con `"varianza"` y `"proyectar"`.

# %% id="pca-enunciado"
pca = practica.problema("pca", semilla=1)
pca

# %% id="pca-respuesta"
pca.comprobar(media=..., componentes=..., varianzas=..., puntuaciones=...)

# %% id="pca-solucion"
# pca.solucion()

# %% [markdown] id="gradiente"
# ### Un paso de gradiente
#
# Es la regla delta, de las secciones 5.2 y 5.3 de la [unidad 05](../05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb). Prueba también con `"ecm"`.

# %% id="gradiente-enunciado"
paso = practica.problema("gradiente", semilla=1)
paso

# %% id="gradiente-respuesta"
paso.comprobar(W1=...)

# %% id="gradiente-solucion"
# paso.solucion()

# %% [markdown] id="minimos-cuadrados"
# ### Una recta de mínimos cuadrados
#
# Las ecuaciones normales están en la sección 6.1 de la [unidad 06](../06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb). Prueba después con `"pseudoinversa"`, `"condición"` y `"ridge"`.

# %% id="minimos-cuadrados-enunciado"
recta = practica.problema("mínimos cuadrados", semilla=1)
recta

# %% id="minimos-cuadrados-respuesta"
recta.comprobar(w=..., suma=...)

# %% id="minimos-cuadrados-solucion"
# recta.solucion()

# %% [markdown] id="potencias"
# ### Un paso de la iteración de potencias
#
# Tienes un ejemplo en la sección 7.2 de la [unidad 07](../07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb). Prueba después con `"deflación"`.

# %% id="potencias-enunciado"
potencias = practica.problema("potencias", semilla=1)
potencias

# %% id="potencias-respuesta"
potencias.comprobar(w=..., v=..., sigma=...)

# %% id="potencias-solucion"
# potencias.solucion()

# %% [markdown] id="simulacro"
# ## Simulacro
#
# Un examen de prueba con el tiempo contado, hecho de preguntas y problemas de las unidades que
# elijas. Ten papel a mano, borra los `#` de la celda siguiente y ejecútala **una sola vez**: el
# reloj empieza ahí, y cada vez que la ejecutas sale un simulacro nuevo.

# %% id="simulacro-enunciado"
# examen = practica.simulacro(unidades=[1, 2, 3], minutos=45)
# examen

# %% [markdown] id="simulacro-como"
# Anota cada respuesta como dice su enunciado; puedes cambiarla mientras quede tiempo. Nada se
# corrige todavía.

# %% id="simulacro-respuesta"
# examen.responder(1, "a")

# %% [markdown] id="simulacro-al-final"
# Al entregar verás tu nota por temas, qué secciones repasar y todas las soluciones. Lo que falles
# volverá a salir en «Qué me toca».

# %% id="simulacro-entrega"
# examen.entregar()
