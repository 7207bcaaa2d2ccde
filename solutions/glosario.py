# %% [markdown] id="portada"
# [Mapa del curso](inicio.ipynb) · [Formulario](formulario.ipynb) · [Cuaderno de práctica](practica/practica.ipynb)
#
# # Glosario
#
# Cada término del curso, con su nombre en inglés entre paréntesis, otros que puedes encontrar en los libros y la sección que lo explica. Para buscar uno, en cualquiera de los dos idiomas, pulsa **Ctrl + F** (⌘ + F en un Mac).

# %% [markdown] id="a-b"
# ## A–B

# %% [markdown] id="t-ajustar"
# **ajustar** (*fit*). Aprender de unos datos los números de un modelo; en un PCA, la media y los componentes.
# [Sección 4.6](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-6)

# %% [markdown] id="t-amplificacion"
# **amplificación** (*amplification*). Longitud del vector de cocientes (x · vᵢ)/σᵢ de una observación nueva.
# [Sección 8.6](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-6)

# %% [markdown] id="t-analisis-de-componentes-principales-pca"
# **análisis de componentes principales (PCA)** (*principal component analysis*). La SVD de los datos centrados. También ACP.
# [Sección 4.3](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-3)

# %% [markdown] id="t-analisis-semantico-latente"
# **análisis semántico latente** (*latent semantic analysis, LSA*). Comparar textos por sus coordenadas en los primeros vectores singulares derechos.
# [Sección 7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-6)

# %% [markdown] id="t-anomalia"
# **anomalía** (*anomaly*). Diferencia entre un valor y lo normal para ese mes.
# [Sección 0.3](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-3)

# %% [markdown] id="t-aproximacion-de-rango-bajo"
# **aproximación de rango bajo** (*low-rank approximation*). Matriz de rango pequeño que sustituye a otra.
# [Sección 3.1](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-1)

# %% [markdown] id="t-argumento"
# **argumento** (*argument*). Valor que recibe una función.
# [Sección 0.1](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-1)

# %% [markdown] id="t-arranque"
# **arranque** (*start vector*). Vector del que parte la iteración de potencias.
# [Sección 7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-2)

# %% [markdown] id="t-array"
# **array** (*array*). Vector o tabla de NumPy. También «arreglo», sobre todo en América.
# [Sección 0.2](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-2)

# %% [markdown] id="t-autovalor"
# **autovalor** (*eigenvalue*). El número λ de Sv = λv. También «valor propio» y, en México, «eigenvalor».
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)

# %% [markdown] id="t-autovector"
# **autovector** (*eigenvector*). Vector no nulo que cumple Sv = λv. También «vector propio» y, en México, «eigenvector».
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)

# %% [markdown] id="t-biplot"
# **biplot** (*biplot*). Gráfico con las observaciones como puntos y las variables como flechas.
# [Sección 4.7](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-7)

# %% [markdown] id="t-blanquear"
# **blanquear** (*whiten*). Pasar a componentes principales y estandarizar las puntuaciones.
# [Sección 8.4](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-4)

# %% [markdown] id="t-bolsa-de-palabras"
# **bolsa de palabras** (*bag of words*). Un texto reducido a cuántas veces aparece cada palabra.
# [Sección 7.1](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-1)

# %% [markdown] id="t-broadcasting"
# **broadcasting** (*broadcasting*). Repetición automática de un array para operar con otro. También «difusión».
# [Sección 0.3](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-3)

# %% [markdown] id="c-d"
# ## C–D

# %% [markdown] id="t-cadena"
# **cadena** (*pipeline*). Varios pasos atados en un solo modelo, que los ajusta todos con el entrenamiento.
# [Sección 9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)

# %% [markdown] id="t-capa"
# **capa** (*rank-one layer*). Cada sumando σᵢuᵢvᵢᵀ de la SVD.
# [Sección 1.4](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-4)

# %% [markdown] id="t-carga"
# **carga** (*loading*). Cada entrada de un componente principal; hay una por variable.
# [Sección 9.3](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-3)

# %% [markdown] id="t-celda"
# **celda** (*cell*). Bloque de texto o de código de un cuaderno.
# [Sección 0.1](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-1)

# %% [markdown] id="t-centrar"
# **centrar** (*center*). Restar a cada columna su media.
# [Sección 3.5](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-5) ·
# [Sección 4.2](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-2)

# %% [markdown] id="t-clasificar"
# **clasificar** (*classify*). Predecir etiquetas.
# [Inicio de la unidad 08](08-proyecto/08-proyecto-leccion.ipynb)

# %% [markdown] id="t-codo"
# **codo** (*elbow*). Punto en que los valores singulares, o las varianzas, dejan de caer y se aplanan.
# [Sección 3.5](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-5) ·
# [Sección 4.5](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-5)

# %% [markdown] id="t-colineales-casi"
# **colineales, casi** (*nearly collinear*). Columnas que son casi combinación lineal unas de otras.
# [Sección 5.9](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-9)

# %% [markdown] id="t-columna-constante"
# **columna constante** (*constant feature*). Variable de desviación cero; al estandarizar se deja en ceros.
# [Sección 4.7](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-7) ·
# [Sección 8.3](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-3)

# %% [markdown] id="t-coma-flotante"
# **coma flotante** (*floating point*). Forma de guardar números con unas 16 cifras significativas. También «punto flotante».
# [Sección 0.8](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-8)

# %% [markdown] id="t-complecion-de-matrices"
# **compleción de matrices** (*matrix completion*). Estimar las entradas que faltan suponiendo que bastan pocas capas.
# [Sección 7.5](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-5)

# %% [markdown] id="t-completar-la-base"
# **completar la base** (*extend to a basis*). Añadir vectores ortonormales a los que ya se tienen.
# [Sección 2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-5)

# %% [markdown] id="t-componente-principal"
# **componente principal** (*principal component*). Eje unitario vᵢ de la nube centrada. Aquí es masculino; muchos libros dicen «la componente».
# [Sección 4.1](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-1) ·
# [Sección 4.3](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-3)

# %% [markdown] id="t-consulta"
# **consulta** (*query*). El texto que se busca, como vector de recuentos.
# [Sección 7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-6)

# %% [markdown] id="t-correlacion"
# **correlación** (*correlation*). Covarianza dividida entre las dos desviaciones típicas; va de −1 a 1.
# [Sección 4.4](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-4)

# %% [markdown] id="t-covarianza"
# **covarianza** (*covariance*). Medida de cuánto suben y bajan juntas dos variables.
# [Sección 4.4](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-4)

# %% [markdown] id="t-csv"
# **CSV** (*comma-separated values*). Archivo de texto con una fila de la tabla en cada línea.
# [Sección 9.1](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-1)

# %% [markdown] id="t-cuaderno"
# **cuaderno** (*notebook*). Documento formado por celdas.
# [Sección 0.1](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-1)

# %% [markdown] id="t-curva-de-error"
# **curva de error** (*learning curve*). El error de los pesos iniciales y el que hay tras cada paso.
# [Sección 5.4](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-4)

# %% [markdown] id="t-curva-de-nivel"
# **curva de nivel** (*contour line*). Pesos que dan un mismo error.
# [Sección 5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-2)

# %% [markdown] id="t-deflacion"
# **deflación** (*deflation*). Restar la capa hallada para buscar la siguiente.
# [Sección 7.3](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-3)

# %% [markdown] id="t-desbordamiento"
# **desbordamiento** (*overflow*). Salirse de los valores que admite un tipo; en `uint8`, tras 255 viene 0.
# [Sección 0.8](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-8)

# %% [markdown] id="t-descenso-de-gradiente"
# **descenso de gradiente** (*gradient descent*). Repetir pasos en sentido contrario al gradiente. También «descenso por gradiente» o «gradiente descendente».
# [Sección 5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-2)

# %% [markdown] id="t-descenso-de-gradiente-estocastico"
# **descenso de gradiente estocástico** (*stochastic gradient descent*). El que da cada paso con un minilote.
# [Sección 5.8](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-8)

# %% [markdown] id="t-descomposicion-en-valores-singulares-svd"
# **descomposición en valores singulares (SVD)** (*singular value decomposition*). A = UΣVᵀ: girar, estirar y girar. También DVS.
# [Sección 1.2](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2)

# %% [markdown] id="t-desviacion-absoluta-mediana"
# **desviación absoluta mediana** (*median absolute deviation, MAD*). Mediana de las distancias de los datos a su mediana.
# [Sección 9.4](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-4)

# %% [markdown] id="t-desviacion-tipica"
# **desviación típica** (*standard deviation*). Raíz de la varianza. En América, «desviación estándar».
# [Sección 3.7](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-7) ·
# [Sección 4.1](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-1)

# %% [markdown] id="t-diferencia-central"
# **diferencia central** (*central difference*). Aproximación de una derivada: (f(w + h) − f(w − h))/(2h).
# [Sección 5.3](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-3)

# %% [markdown] id="t-divergir"
# **divergir** (*diverge*). Alejarse cada vez más del mínimo, por una tasa excesiva.
# [Sección 5.5](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-5)

# %% [markdown] id="t-doble-descenso"
# **doble descenso** (*double descent*). El error con datos nuevos baja, sube con tantos ejemplos como dimensiones y vuelve a bajar.
# [Sección 8.6](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-6)

# %% [markdown] id="e-g"
# ## E–G

# %% [markdown] id="t-ecuaciones-normales"
# **ecuaciones normales** (*normal equations*). XᵀXw = Xᵀy: el residuo es perpendicular a las columnas.
# [Sección 6.1](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-1)

# %% [markdown] id="t-eje"
# **eje** (*axis*). Cada índice de un array; `axis` nombra el que desaparece al resumir.
# [Sección 0.2](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-2)

# %% [markdown] id="t-empate"
# **empate** (*repeated singular value*). Dos valores singulares iguales; sus vectores admiten un cambio de base.
# [Sección 1.7](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-7)

# %% [markdown] id="t-energia"
# **energía** (*energy*). Suma de los cuadrados de las entradas; a cada capa le toca σᵢ².
# [Sección 3.5](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-5)

# %% [markdown] id="t-energia-acumulada"
# **energía acumulada** (*cumulative energy*). Fracción de la energía que reúnen las k primeras capas.
# [Sección 3.5](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-5)

# %% [markdown] id="t-entrada"
# **entrada** (*input; entry*). Variable con la que se predice; también, cada número de una matriz.
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-entrenamiento"
# **entrenamiento** (*training set*). Los datos con los que se ajusta el modelo.
# [Sección 8.1](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-1)

# %% [markdown] id="t-epoca"
# **época** (*epoch*). Una pasada por todos los minilotes.
# [Sección 5.8](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-8)

# %% [markdown] id="t-error-cuadratico-medio-ecm"
# **error cuadrático medio (ECM)** (*mean squared error, MSE*). Media de los cuadrados de todos los residuos.
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-error-estandar"
# **error estándar** (*standard error*). Incertidumbre de una media; con validación cruzada, la desviación típica de los errores entre la raíz del número de pliegues.
# [Sección 9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)

# %% [markdown] id="t-error-relativo"
# **error relativo** (*relative error*). Norma del error dividida entre la de la matriz.
# [Sección 3.3](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-3)

# %% [markdown] id="t-error-tipico"
# **error típico** (*root-mean-square error, RMSE*). Raíz de la media de los errores al cuadrado. No es el error estándar de la estadística.
# [Sección 3.6](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-6) ·
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-espacio-de-columnas"
# **espacio de columnas** (*column space*). Todos los resultados Ax. También «imagen».
# [Sección 1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)

# %% [markdown] id="t-espacio-de-filas"
# **espacio de filas** (*row space*). Las combinaciones de las filas, que en México se llaman también «renglones».
# [Sección 1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)

# %% [markdown] id="t-estandarizar"
# **estandarizar** (*standardize*). Centrar cada columna y dividirla entre su desviación típica. También «tipificar».
# [Sección 4.7](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-7) ·
# [Sección 5.7](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-7)

# %% [markdown] id="t-etiqueta"
# **etiqueta** (*label*). La clase a la que pertenece una observación.
# [Inicio de la unidad 08](08-proyecto/08-proyecto-leccion.ipynb)

# %% [markdown] id="t-extrapolacion"
# **extrapolación** (*extrapolation*). Predicción para una fila distinta de todas las del entrenamiento.
# [Sección 9.6](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-6)

# %% [markdown] id="t-factores-latentes"
# **factores latentes** (*latent factors*). Los vectores de una capa: uᵢ describe las filas y vᵢ, las columnas.
# [Sección 1.5](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-5)

# %% [markdown] id="t-factorizacion-qr"
# **factorización QR** (*QR factorization*). A = QR, con Q de columnas ortonormales y R triangular superior.
# [Sección 0.7](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7)

# %% [markdown] id="t-fallo"
# **fallo** (*weight error*). Lo que separa los pesos de la solución, w − w∗.
# [Sección 6.3](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-3)

# %% [markdown] id="t-filtro"
# **filtro** (*filter*). Fracción fᵢ que se conserva de cada término de la solución.
# [Sección 6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-6)

# %% [markdown] id="t-forma"
# **forma** (*shape*). Número de entradas de un array a lo largo de cada eje.
# [Sección 0.2](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-2)

# %% [markdown] id="t-fuga-de-datos"
# **fuga de datos** (*data leakage*). Influencia de los datos de evaluación en el modelo.
# [Sección 8.7](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-7)

# %% [markdown] id="t-funcion"
# **función** (*function*). Código que recibe argumentos y entrega un resultado con `return`.
# [Sección 0.1](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-1)

# %% [markdown] id="t-generador"
# **generador** (*generator*). Fuente de números aleatorios.
# [Sección 0.9](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-9)

# %% [markdown] id="t-generalizar"
# **generalizar** (*generalize*). Acertar con datos no vistos.
# [Sección 8.1](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-1)

# %% [markdown] id="t-gradiente"
# **gradiente** (*gradient*). Las derivadas del error respecto de cada peso; apunta cuesta arriba.
# [Sección 5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-2)

# %% [markdown] id="t-grafico-de-sedimentacion"
# **gráfico de sedimentación** (*scree plot*). El que muestra la proporción de varianza de cada componente.
# [Sección 4.5](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-5)

# %% [markdown] id="t-gram-schmidt"
# **Gram–Schmidt** (*Gram–Schmidt process*). Restar a cada vector sus proyecciones sobre los anteriores, ya ortonormales, y normalizar.
# [Sección 0.7](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7)

# %% [markdown] id="h-m"
# ## H–M

# %% [markdown] id="t-hiperparametro"
# **hiperparámetro** (*hyperparameter*). Número que decides tú y no aprende el modelo, como k.
# [Sección 8.5](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-5)

# %% [markdown] id="t-imputar"
# **imputar** (*impute*). Rellenar un hueco con un valor estimado, como la mediana de su columna.
# [Sección 9.2](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-2)

# %% [markdown] id="t-iteracion-de-potencias"
# **iteración de potencias** (*power iteration*). Multiplicar por A y por Aᵀ y normalizar, una y otra vez. También «método de la potencia».
# [Sección 7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-2)

# %% [markdown] id="t-kernel"
# **kernel** (*kernel*). El Python que ejecuta las celdas; en los menús, también «intérprete» o «núcleo».
# [Sección 0.1](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-1)

# %% [markdown] id="t-mal-condicionada"
# **mal condicionada** (*ill-conditioned*). Matriz con un número de condición grande.
# [Sección 6.4](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-4)

# %% [markdown] id="t-margen-de-error"
# **margen de error** (*margin of error*). Cuánto puede variar una tasa de aciertos al medirla con otros ejemplos.
# [Sección 8.8](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-8)

# %% [markdown] id="t-mascara"
# **máscara** (*mask*). Array de `True` y `False` que elige entradas.
# [Sección 0.2](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-2)

# %% [markdown] id="t-matriz-alta-ancha"
# **matriz alta, ancha** (*tall, wide matrix*). Con más filas que columnas, o con más columnas que filas.
# [Sección 1.3](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-3)

# %% [markdown] id="t-matriz-de-confusion"
# **matriz de confusión** (*confusion matrix*). Su entrada (i, j) cuenta los casos de la clase i leídos como j.
# [Sección 8.8](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-8)

# %% [markdown] id="t-matriz-de-covarianzas"
# **matriz de covarianzas** (*covariance matrix*). Varianzas en la diagonal y covarianzas fuera de ella.
# [Sección 4.4](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-4)

# %% [markdown] id="t-matriz-de-gram"
# **matriz de Gram** (*Gram matrix*). AᵀA o AAᵀ: los productos escalares de las columnas o de las filas.
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1) ·
# [Sección 2.2](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-2)

# %% [markdown] id="t-matriz-densa"
# **matriz densa** (*dense matrix*). La que se guarda con todas sus entradas.
# [Sección 7.1](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-1)

# %% [markdown] id="t-matriz-dispersa"
# **matriz dispersa** (*sparse matrix*). Casi toda de ceros; solo se guardan las demás entradas. También «rala».
# [Sección 7.1](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-1)

# %% [markdown] id="t-matriz-ortogonal"
# **matriz ortogonal** (*orthogonal matrix*). Cuadrada y de columnas ortonormales: gira o refleja.
# [Sección 1.2](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2)

# %% [markdown] id="t-matriz-simetrica"
# **matriz simétrica** (*symmetric matrix*). La que es igual a su traspuesta.
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)

# %% [markdown] id="t-matriz-triangular-superior"
# **matriz triangular superior** (*upper triangular matrix*). Con ceros bajo la diagonal.
# [Sección 0.7](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7)

# %% [markdown] id="t-media"
# **media** (*mean*). Suma de los valores dividida entre n. También «promedio».
# [Sección 4.1](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-1)

# %% [markdown] id="t-minilote"
# **minilote** (*mini-batch*). Grupo de filas con el que se da un paso.
# [Sección 5.8](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-8)

# %% [markdown] id="t-minimos-cuadrados"
# **mínimos cuadrados** (*least squares*). Buscar los pesos que minimizan la suma de los cuadrados de los residuos.
# [Sección 6.1](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-1)

# %% [markdown] id="t-minimos-cuadrados-totales"
# **mínimos cuadrados totales** (*total least squares*). Ajuste que mide las distancias en perpendicular.
# [Sección 6.8](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-8)

# %% [markdown] id="t-modelo-de-referencia"
# **modelo de referencia** (*baseline*). Modelo muy simple con el que se compara otro. También línea base.
# [Sección 9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)

# %% [markdown] id="t-muestra"
# **muestra** (*sample, sketch*). AΩ: unas pocas mezclas al azar de las columnas de A.
# [Sección 7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-4)

# %% [markdown] id="n-p"
# ## N–P

# %% [markdown] id="t-nan"
# **`nan`** (*not a number*). Resultado de una cuenta sin sentido, como 0/0; también marca un dato ausente.
# [Sección 0.8](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-8) ·
# [Sección 7.5](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-5)

# %% [markdown] id="t-norma"
# **norma** (*norm*). Longitud de un vector. También «módulo».
# [Sección 0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)

# %% [markdown] id="t-norma-de-frobenius"
# **norma de Frobenius** (*Frobenius norm*). Raíz de la suma de los cuadrados de las entradas; `norm(A)`.
# [Sección 3.2](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-2)

# %% [markdown] id="t-norma-espectral"
# **norma espectral** (*spectral norm*). Lo máximo que la matriz estira un vector unitario, σ₁; `norm(A, 2)`.
# [Sección 3.2](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-2)

# %% [markdown] id="t-norma-minima-solucion-de"
# **norma mínima, solución de** (*minimum-norm solution*). La más corta de las que dan el error mínimo.
# [Sección 6.2](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-2)

# %% [markdown] id="t-normalizar"
# **normalizar** (*normalize*). Dividir un vector entre su norma.
# [Sección 0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)

# %% [markdown] id="t-nucleo"
# **núcleo** (*null space, kernel*). Los x con Ax = 0. También «espacio nulo».
# [Sección 1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)

# %% [markdown] id="t-nucleo-izquierdo"
# **núcleo izquierdo** (*left null space*). Los y con Aᵀy = 0.
# [Sección 1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)

# %% [markdown] id="t-numero-de-condicion"
# **número de condición** (*condition number*). El cociente κ entre el mayor valor singular y el menor.
# [Sección 6.4](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-4)

# %% [markdown] id="t-observacion"
# **observación** (*sample*). Una fila de la tabla de datos.
# [Inicio de la unidad 04](04-pca/04-pca-leccion.ipynb)

# %% [markdown] id="t-ortogonales"
# **ortogonales** (*orthogonal*). Vectores perpendiculares: su producto escalar es cero.
# [Sección 0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)

# %% [markdown] id="t-ortonormales"
# **ortonormales** (*orthonormal*). Vectores unitarios y perpendiculares entre sí.
# [Sección 0.7](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7)

# %% [markdown] id="t-parada-temprana"
# **parada temprana** (*early stopping*). Detener el descenso antes de que aprenda el ruido.
# [Sección 6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-6)

# %% [markdown] id="t-permutacion"
# **permutación** (*permutation*). Los índices de 0 a n − 1, en otro orden.
# [Sección 0.9](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-9)

# %% [markdown] id="t-peso"
# **peso** (*weight*). Número que multiplica a una entrada. También «coeficiente».
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-pliegue"
# **pliegue** (*fold*). Cada una de las partes en que la validación cruzada reparte las filas.
# [Sección 9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)

# %% [markdown] id="t-polinomio-caracteristico"
# **polinomio característico** (*characteristic polynomial*). det(S − λI); sus raíces son los autovalores.
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)

# %% [markdown] id="t-producto-de-matrices"
# **producto de matrices** (*matrix product*). Filas por columnas: `A @ B`.
# [Sección 0.4](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-4)

# %% [markdown] id="t-producto-escalar"
# **producto escalar** (*dot product*). Suma de los productos entrada a entrada. En América, también «producto punto».
# [Sección 0.4](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-4)

# %% [markdown] id="t-producto-exterior"
# **producto exterior** (*outer product*). uvᵀ, la tabla de multiplicar de dos vectores.
# [Sección 1.4](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-4)

# %% [markdown] id="t-producto-vectorial"
# **producto vectorial** (*cross product*). Vector perpendicular a otros dos de tres coordenadas. En América, también «producto cruz».
# [Sección 2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-5)

# %% [markdown] id="t-proporcion-de-varianza-explicada"
# **proporción de varianza explicada** (*explained variance ratio*). La parte de la varianza total que tiene un componente; no es acumulada.
# [Sección 4.3](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-3)

# %% [markdown] id="t-proyeccion"
# **proyección** (*projection*). El punto de una recta o de un subespacio más cercano a un vector.
# [Sección 0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)

# %% [markdown] id="t-proyectar"
# **proyectar** (*transform*). En un PCA, pasar de las variables a las puntuaciones.
# [Sección 4.6](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-6)

# %% [markdown] id="t-prueba"
# **prueba** (*test set*). Los datos que se miran una sola vez, al final, para medir.
# [Sección 8.1](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-1)

# %% [markdown] id="t-prueba-de-permutacion"
# **prueba de permutación** (*permutation test*). Comparar con datos barajados; en un PCA, «análisis paralelo» (*parallel analysis*).
# [Sección 4.5](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-5)

# %% [markdown] id="t-pseudoinversa"
# **pseudoinversa** (*pseudoinverse*). X⁺: deshace las capas con σᵢ > 0 y anula lo demás. También «seudoinversa» o «inversa de Moore–Penrose».
# [Sección 6.2](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-2)

# %% [markdown] id="t-punto-de-equilibrio"
# **punto de equilibrio** (*break-even point*). El k con el que los factores ocupan tanto como la matriz.
# [Sección 3.6](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-6)

# %% [markdown] id="t-puntuaciones"
# **puntuaciones** (*scores*). Coordenadas de las observaciones sobre los componentes. En América, también «puntajes».
# [Sección 4.3](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-3)

# %% [markdown] id="r-s"
# ## R–S

# %% [markdown] id="t-rango"
# **rango** (*rank*). Máximo número de filas independientes, y número de valores singulares no nulos. No es el inglés *range*.
# [Sección 1.4](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-4) ·
# [Sección 1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)

# %% [markdown] id="t-rango-deficiente"
# **rango deficiente** (*rank-deficient*). Con algún valor singular igual a cero.
# [Sección 2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-5)

# %% [markdown] id="t-rango-numerico"
# **rango numérico** (*numerical rank*). Cuántos valores singulares superan un umbral relativo a σ₁.
# [Sección 1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)

# %% [markdown] id="t-rebanada"
# **rebanada** (*slice*). Tramo `i:j` de un eje, sin incluir `j`.
# [Sección 0.2](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-2)

# %% [markdown] id="t-recuperar"
# **recuperar** (*reconstruct*). Volver de las puntuaciones a las variables; en scikit-learn, `inverse_transform`.
# [Sección 4.6](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-6)

# %% [markdown] id="t-reducir-la-dimension"
# **reducir la dimensión** (*dimensionality reduction*). Describir cada observación con menos números.
# [Inicio de la unidad 04](04-pca/04-pca-leccion.ipynb)

# %% [markdown] id="t-regla-de-un-error-estandar"
# **regla de un error estándar** (*one-standard-error rule*). Elegir el modelo más simple cuyo error no supera al del mejor en más de un error estándar.
# [Sección 9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)

# %% [markdown] id="t-regla-delta"
# **regla delta** (*delta rule*). Corregir cada peso según el producto de su entrada por el residuo.
# [Sección 5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-2)

# %% [markdown] id="t-regresion-lineal"
# **regresión lineal** (*linear regression*). Predecir las salidas como combinaciones de las entradas: Z ≈ XW.
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-regresion-ridge"
# **regresión ridge** (*ridge regression*). Mínimos cuadrados que penalizan los pesos grandes. También «regularización de Tíjonov».
# [Sección 6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-6)

# %% [markdown] id="t-regresion-sobre-componentes-principales"
# **regresión sobre componentes principales** (*principal component regression*). Regresión sobre las k primeras puntuaciones.
# [Sección 6.7](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-7)

# %% [markdown] id="t-regularizar"
# **regularizar** (*regularize*). Apagar las direcciones en las que manda el ruido.
# [Sección 6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-6)

# %% [markdown] id="t-residuo"
# **residuo** (*residual*). Lo observado menos su aproximación; en la unidad 07, lo que falta para cumplir Aᵀu = σv.
# [Sección 0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6) ·
# [Sección 4.6](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-6) ·
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1) ·
# [Sección 7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-2)

# %% [markdown] id="t-ruido"
# **ruido** (*noise*). Errores al azar sumados a cada entrada.
# [Sección 3.7](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-7)

# %% [markdown] id="t-salida"
# **salida** (*output*). Variable que se predice; una columna de Z.
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-semiejes"
# **semiejes** (*semi-axes*). Los vectores σᵢuᵢ, que describen la elipse.
# [Sección 1.2](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2)

# %% [markdown] id="t-semilla"
# **semilla** (*seed*). Entero que fija la secuencia de un generador.
# [Sección 0.9](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-9)

# %% [markdown] id="t-senal"
# **señal** (*signal*). La matriz sin ruido, la que querríamos observar.
# [Sección 3.7](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-7)

# %% [markdown] id="t-sesgo"
# **sesgo** (*bias, intercept*). Peso de la columna de unos. También «ordenada en el origen» o «intercepto»; no es el sesgo de un estimador.
# [Sección 5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1)

# %% [markdown] id="t-signos-emparejados"
# **signos emparejados** (*paired signs*). Los de uᵢ y vᵢ cuando Avᵢ = σᵢuᵢ, y no −σᵢuᵢ.
# [Sección 2.4](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-4)

# %% [markdown] id="t-similitud-coseno"
# **similitud coseno** (*cosine similarity*). Coseno del ángulo entre dos vectores.
# [Sección 7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-6)

# %% [markdown] id="t-sobreajuste"
# **sobreajuste** (*overfitting*). Ajustarse a los datos conocidos a costa de los nuevos.
# [Sección 6.7](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-7) ·
# [Sección 7.5](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-5)

# %% [markdown] id="t-sobremuestreo"
# **sobremuestreo** (*oversampling*). Las ℓ − k columnas de más que se ponen en Ω.
# [Sección 7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-4)

# %% [markdown] id="t-svd-aleatorizada"
# **SVD aleatorizada** (*randomized SVD*). SVD de la proyección de A sobre una muestra de su espacio de columnas.
# [Sección 7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-4)

# %% [markdown] id="t-svd-completa"
# **SVD completa** (*full SVD*). Aquella en la que U y V son cuadradas.
# [Sección 1.3](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-3)

# %% [markdown] id="t-svd-reducida"
# **SVD reducida** (*thin SVD*). La que conserva solo min(m, n) vectores de cada lado; no pierde nada.
# [Sección 1.3](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-3)

# %% [markdown] id="t-svd-truncada"
# **SVD truncada** (*truncated SVD*). Aₖ, la suma de las k primeras capas.
# [Sección 3.1](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-1)

# %% [markdown] id="t-v"
# ## T–V

# %% [markdown] id="t-tasa-de-aciertos"
# **tasa de aciertos** (*accuracy*). Fracción de observaciones bien clasificadas. También «exactitud».
# [Inicio de la unidad 08](08-proyecto/08-proyecto-leccion.ipynb)

# %% [markdown] id="t-tasa-de-aprendizaje"
# **tasa de aprendizaje** (*learning rate*). El número η que multiplica la corrección en cada paso.
# [Sección 5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-2)

# %% [markdown] id="t-teorema-de-eckart-young"
# **teorema de Eckart–Young** (*Eckart–Young theorem*). Ninguna matriz de rango k o menor está más cerca de A que Aₖ.
# [Sección 3.4](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-4)

# %% [markdown] id="t-teorema-espectral"
# **teorema espectral** (*spectral theorem*). Toda matriz real simétrica tiene autovalores reales y una base ortonormal de autovectores.
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)

# %% [markdown] id="t-testigo"
# **testigo** (*witness*). Vector unitario que un rival de rango k anula y que A estira al menos σₖ₊₁.
# [Sección 3.4](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-4)

# %% [markdown] id="t-tipo"
# **tipo** (*dtype*). Clase de número que guarda un array: `float`, `int`, `uint8`.
# [Sección 0.8](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-8)

# %% [markdown] id="t-tolerancia"
# **tolerancia** (*tolerance*). Diferencia que se admite al comparar, o error con el que se da por terminado el descenso.
# [Sección 0.8](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-8) ·
# [Sección 5.4](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-4)

# %% [markdown] id="t-traspuesta"
# **traspuesta** (*transpose*). Aᵀ, con las filas y las columnas intercambiadas. También «transpuesta».
# [Sección 0.4](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-4)

# %% [markdown] id="t-traza"
# **traza** (*trace*). Suma de la diagonal, que es también la de los autovalores.
# [Sección 2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)

# %% [markdown] id="t-truncar"
# **truncar** (*truncate*). Descartar los términos de valor singular pequeño.
# [Sección 3.1](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-1) ·
# [Sección 6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-6)

# %% [markdown] id="t-unitario-vector"
# **unitario, vector** (*unit vector*). El de longitud 1. En el Río de la Plata, también «versor».
# [Sección 0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)

# %% [markdown] id="t-validacion"
# **validación** (*validation set*). Los datos con los que se comparan opciones, como k.
# [Sección 8.1](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-1)

# %% [markdown] id="t-validacion-cruzada"
# **validación cruzada** (*cross-validation*). Medir un modelo varias veces, apartando cada vez un pliegue distinto.
# [Sección 9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)

# %% [markdown] id="t-valor-atipico"
# **valor atípico** (*outlier*). Dato que queda muy lejos de los demás.
# [Sección 9.4](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-4)

# %% [markdown] id="t-valor-ausente"
# **valor ausente** (*missing value*). Casilla sin dato. También hueco o dato faltante.
# [Sección 9.2](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-2)

# %% [markdown] id="t-valores-singulares"
# **valores singulares** (*singular values*). Los σᵢ: cuánto estira la matriz cada vᵢ.
# [Sección 1.2](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2)

# %% [markdown] id="t-variable"
# **variable** (*feature*). Una columna de la tabla de datos. También «característica» o «atributo».
# [Inicio de la unidad 04](04-pca/04-pca-leccion.ipynb)

# %% [markdown] id="t-variable-de-confusion"
# **variable de confusión** (*confounder*). Variable ligada a otras dos, que las hace parecer causa y efecto.
# [Sección 9.6](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-6)

# %% [markdown] id="t-variables-indicadoras"
# **variables indicadoras** (*one-hot encoding*). Una columna de ceros y unos por clase.
# [Sección 8.2](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-2)

# %% [markdown] id="t-varianza"
# **varianza** (*variance*). Suma de los cuadrados de las desviaciones a la media, dividida entre n − 1.
# [Sección 4.1](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-1)

# %% [markdown] id="t-varianza-explicada"
# **varianza explicada** (*explained variance*). Varianza de las puntuaciones de un componente.
# [Sección 4.3](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-3)

# %% [markdown] id="t-varianza-total"
# **varianza total** (*total variance*). Suma de las varianzas de todas las variables.
# [Sección 4.1](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-1)

# %% [markdown] id="t-vectores-singulares"
# **vectores singulares** (*singular vectors*). Los derechos (*right*), vᵢ, y los izquierdos (*left*), uᵢ, con Avᵢ = σᵢuᵢ.
# [Sección 1.2](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2)

# %% [markdown] id="t-vista"
# **vista** (*view*). Array que comparte sus datos con otro.
# [Sección 0.5](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-5)
