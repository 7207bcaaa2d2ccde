# %% [markdown] id="portada"
# # La SVD, de la geometría a los datos
#
# Comprimir una fotografía, resumir sesenta años de clima, averiguar por qué un modelo aprende tan despacio: parecen tres problemas distintos, y se resuelven con la misma idea. Toda matriz **gira, estira y vuelve a girar**, y saber cuánto estira en cada dirección dice casi todo lo que importa de ella. Esa idea es la descomposición en valores singulares, o SVD.
#
# Para seguir el curso basta con saber multiplicar matrices, derivar y escribir algo de Python. Cada unidad ocupa una semana: una lección de entre hora y media y algo más de dos horas, y unas dos de ejercicios.
#
# ## El mapa
#
# | Unidad | Qué aprendes | Necesitas | |
# |:--|:--|:--|:--|
# | [00 · NumPy para álgebra lineal](00-numpy/00-numpy-leccion.ipynb) | Cuadernos, arrays, proyecciones y las trampas del cálculo numérico | Matrices y un poco de Python | [Ejercicios](00-numpy/00-numpy-ejercicios.ipynb) |
# | [01 · La SVD: girar, estirar, girar](01-svd/01-svd-leccion.ipynb) | Qué son $U$, $\Sigma$ y $V$, y cómo se leen | La unidad 00 | [Ejercicios](01-svd/01-svd-ejercicios.ipynb) |
# | [02 · La SVD a mano](02-svd-analitica/02-svd-analitica-leccion.ipynb) | Calcularla de forma exacta con autovalores | La unidad 01 y la sección 0.7 | [Ejercicios](02-svd-analitica/02-svd-analitica-ejercicios.ipynb) |
# | [03 · La mejor aproximación: Eckart–Young](03-eckart-young/03-eckart-young-leccion.ipynb) | Comprimir y quitar ruido con unas pocas capas | La unidad 01 y, para un ejercicio, la 02 | [Ejercicios](03-eckart-young/03-eckart-young-ejercicios.ipynb) |
# | [04 · PCA: la SVD de los datos centrados](04-pca/04-pca-leccion.ipynb) | Describir muchas variables con pocas | Las unidades 01 a 03 | [Ejercicios](04-pca/04-pca-ejercicios.ipynb) |
# | [05 · Regresión por descenso de gradiente](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) | Ajustar un modelo corrigiendo su error paso a paso | La unidad 00; ayudan las secciones 3.2 y 4.1 | [Ejercicios](05-regresion-gradiente/05-regresion-gradiente-ejercicios.ipynb) |
# | [06 · Mínimos cuadrados con la SVD](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) | Por qué el descenso se arrastra, y cómo arreglarlo | Las unidades 01 y 05 y, para las dos últimas secciones, la 03 y la 04 | [Ejercicios](06-minimos-cuadrados/06-minimos-cuadrados-ejercicios.ipynb) |
# | [07 · La SVD a gran escala](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) | Matrices enormes, con huecos o hechas de palabras | Las unidades 01 a 04 y la sección 0.7 | [Ejercicios](07-svd-a-gran-escala/07-svd-a-gran-escala-ejercicios.ipynb) |
# | [08 · Proyecto: leer cifras manuscritas](08-proyecto/08-proyecto-leccion.ipynb) | Un problema completo, de los píxeles al informe | Las unidades 04 a 06 | [Ejercicios](08-proyecto/08-proyecto-ejercicios.ipynb) |
# | [09 · Tus propios datos](09-tus-datos/09-tus-datos-leccion.ipynb) | De un archivo a una conclusión, con pandas y tus propios gráficos | Las unidades 04, 06 y 08 | [Ejercicios](09-tus-datos/09-tus-datos-ejercicios.ipynb) |
#
# El curso tiene dos hilos. Las unidades 01 a 04 usan la SVD para **describir** datos; la 05 empieza de nuevo y aprende a **predecir**. Se encuentran en la 06, que es el corazón del curso. Si ya manejas NumPy, puedes empezar por la 01 y volver a la 00 cuando el tutor te remita a ella, pero no te saltes sus secciones 0.6 y 0.7: las proyecciones y Gram–Schmidt reaparecen en casi todo el curso.

# %% [markdown] id="progreso-texto"
# ## Tu progreso
#
# <!-- cuaderno -->
#
# Guarda tus cuadernos y ejecuta esta celda: verás qué llevas de cada unidad y por dónde seguir. Lo que el tutor recuerda de ti está en el archivo `mi-progreso.jsonl` de esta carpeta, y no sale de tu ordenador.
#
# <!-- /cuaderno -->

# %% id="progreso" tags=["nbval-ignore-output"]
from tutor_svd import progreso

progreso.mostrar()

# %% [markdown] id="a-mano"
# ## Para tener a mano
#
# - [Cuaderno de práctica](practica/practica.ipynb): problemas de examen nuevos cada vez y preguntas de concepto, con corrección y solución paso a paso. «Qué me toca» elige por ti, y el simulacro te pone un examen con reloj.
# - [Ensayos de examen](ensayos/ensayo-1.ipynb): tienen la forma del examen de programación, y están en la carpeta `ensayos`.
# - [Formulario](formulario.ipynb): la notación y las fórmulas del curso, unidad por unidad.
# - [Glosario](glosario.ipynb): cada término en español y en inglés.
# - [LEEME](LEEME.md): cómo instalar, trabajar y entregar.
#
# ## Cómo sacarle partido
#
# Cuando una lección diga **Predice**, para y apuesta por una respuesta antes de seguir: equivocarse ahí es la forma más rápida de aprender. En los ejercicios, ejecuta la comprobación tantas veces como quieras. El tutor no compara tu código con una solución, sino que mira si el resultado cumple las propiedades matemáticas que debe cumplir; cuando reconoce un error típico, te dice cuál es y qué sección repasar.
