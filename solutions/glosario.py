# %% [markdown] id="portada"
# [Mapa del curso](inicio.ipynb) · [Formulario](formulario.ipynb) · [Cuaderno de práctica](practica/practica.ipynb)
#
# # Glosario
#
# Cada término del curso, con su nombre en inglés, otros que puedes encontrar en los libros y la sección que lo explica. Para buscar uno, en cualquiera de los dos idiomas, pulsa **Ctrl + F** (⌘ + F en un Mac).

# %% [markdown] id="a-b"
# ## A–B
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **ajustar** | *fit* | Aprender de unos datos los números de un modelo; en un PCA, la media y los componentes | [4.6](04-pca/04-pca-leccion.ipynb) |
# | **amplificación** | *amplification* | Longitud del vector de cocientes $(x \cdot v_i)/\sigma_i$ de una observación nueva | [8.6](08-proyecto/08-proyecto-leccion.ipynb) |
# | **análisis de componentes principales (PCA)** | *principal component analysis* | La SVD de los datos centrados. También ACP | [4.3](04-pca/04-pca-leccion.ipynb) |
# | **análisis semántico latente** | *latent semantic analysis, LSA* | Comparar textos por sus coordenadas en los primeros vectores singulares derechos | [7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **anomalía** | *anomaly* | Diferencia entre un valor y lo normal para ese mes | [0.3](00-numpy/00-numpy-leccion.ipynb) |
# | **aproximación de rango bajo** | *low-rank approximation* | Matriz de rango pequeño que sustituye a otra | [3.1](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **argumento** | *argument* | Valor que recibe una función | [0.1](00-numpy/00-numpy-leccion.ipynb) |
# | **arranque** | *start vector* | Vector del que parte la iteración de potencias | [7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **array** | *array* | Vector o tabla de NumPy. También «arreglo», sobre todo en América | [0.2](00-numpy/00-numpy-leccion.ipynb) |
# | **autovalor** | *eigenvalue* | El número $\lambda$ de $Sv = \lambda v$. También «valor propio» y, en México, «eigenvalor» | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **autovector** | *eigenvector* | Vector no nulo que cumple $Sv = \lambda v$. También «vector propio» y, en México, «eigenvector» | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **biplot** | *biplot* | Gráfico con las observaciones como puntos y las variables como flechas | [4.7](04-pca/04-pca-leccion.ipynb) |
# | **blanquear** | *whiten* | Pasar a componentes principales y estandarizar las puntuaciones | [8.4](08-proyecto/08-proyecto-leccion.ipynb) |
# | **bolsa de palabras** | *bag of words* | Un texto reducido a cuántas veces aparece cada palabra | [7.1](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **broadcasting** | *broadcasting* | Repetición automática de un array para operar con otro. También «difusión» | [0.3](00-numpy/00-numpy-leccion.ipynb) |

# %% [markdown] id="c-d"
# ## C–D
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **capa** | *rank-one layer* | Cada sumando $\sigma_i u_i v_i^\top$ de la SVD | [1.4](01-svd/01-svd-leccion.ipynb) |
# | **celda** | *cell* | Bloque de texto o de código de un cuaderno | [0.1](00-numpy/00-numpy-leccion.ipynb) |
# | **centrar** | *center* | Restar a cada columna su media | [3.5](03-eckart-young/03-eckart-young-leccion.ipynb), [4.2](04-pca/04-pca-leccion.ipynb) |
# | **clasificar** | *classify* | Predecir etiquetas | [08, inicio](08-proyecto/08-proyecto-leccion.ipynb) |
# | **codo** | *elbow* | Punto en que los valores singulares, o las varianzas, dejan de caer y se aplanan | [3.5](03-eckart-young/03-eckart-young-leccion.ipynb), [4.5](04-pca/04-pca-leccion.ipynb) |
# | **colineales, casi** | *nearly collinear* | Columnas que son casi combinación lineal unas de otras | [5.9](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **columna constante** | *constant feature* | Variable de desviación cero; al estandarizar se deja en ceros | [4.7](04-pca/04-pca-leccion.ipynb), [8.3](08-proyecto/08-proyecto-leccion.ipynb) |
# | **coma flotante** | *floating point* | Forma de guardar números con unas 16 cifras significativas. También «punto flotante» | [0.8](00-numpy/00-numpy-leccion.ipynb) |
# | **compleción de matrices** | *matrix completion* | Estimar las entradas que faltan suponiendo que bastan pocas capas | [7.5](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **completar la base** | *extend to a basis* | Añadir vectores ortonormales a los que ya se tienen | [2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **componente principal** | *principal component* | Eje unitario $v_i$ de la nube centrada. Aquí es masculino; muchos libros dicen «la componente» | [4.1](04-pca/04-pca-leccion.ipynb), [4.3](04-pca/04-pca-leccion.ipynb) |
# | **consulta** | *query* | El texto que se busca, como vector de recuentos | [7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **correlación** | *correlation* | Covarianza dividida entre las dos desviaciones típicas; va de −1 a 1 | [4.4](04-pca/04-pca-leccion.ipynb) |
# | **covarianza** | *covariance* | Medida de cuánto suben y bajan juntas dos variables | [4.4](04-pca/04-pca-leccion.ipynb) |
# | **cuaderno** | *notebook* | Documento formado por celdas | [0.1](00-numpy/00-numpy-leccion.ipynb) |
# | **curva de error** | *learning curve* | El error de los pesos iniciales y el que hay tras cada paso | [5.4](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **curva de nivel** | *contour line* | Pesos que dan un mismo error | [5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **deflación** | *deflation* | Restar la capa hallada para buscar la siguiente | [7.3](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **desbordamiento** | *overflow* | Salirse de los valores que admite un tipo; en `uint8`, tras 255 viene 0 | [0.8](00-numpy/00-numpy-leccion.ipynb) |
# | **descenso de gradiente** | *gradient descent* | Repetir pasos en sentido contrario al gradiente. También «descenso por gradiente» o «gradiente descendente» | [5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **descenso de gradiente estocástico** | *stochastic gradient descent* | El que da cada paso con un minilote | [5.8](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **descomposición en valores singulares (SVD)** | *singular value decomposition* | $A = U\Sigma V^\top$: girar, estirar y girar. También DVS | [1.2](01-svd/01-svd-leccion.ipynb) |
# | **desviación típica** | *standard deviation* | Raíz de la varianza. En América, «desviación estándar» | [3.7](03-eckart-young/03-eckart-young-leccion.ipynb), [4.1](04-pca/04-pca-leccion.ipynb) |
# | **diferencia central** | *central difference* | Aproximación de una derivada: ${(f(w + h) - f(w - h))/(2h)}$ | [5.3](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **divergir** | *diverge* | Alejarse cada vez más del mínimo, por una tasa excesiva | [5.5](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **doble descenso** | *double descent* | El error con datos nuevos baja, sube con tantos ejemplos como dimensiones y vuelve a bajar | [8.6](08-proyecto/08-proyecto-leccion.ipynb) |

# %% [markdown] id="e-g"
# ## E–G
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **ecuaciones normales** | *normal equations* | $X^\top X w = X^\top y$: el residuo es perpendicular a las columnas | [6.1](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **eje** | *axis* | Cada índice de un array; `axis` nombra el que desaparece al resumir | [0.2](00-numpy/00-numpy-leccion.ipynb) |
# | **empate** | *repeated singular value* | Dos valores singulares iguales; sus vectores admiten un cambio de base | [1.7](01-svd/01-svd-leccion.ipynb) |
# | **energía** | *energy* | Suma de los cuadrados de las entradas; a cada capa le toca $\sigma_i^2$ | [3.5](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **energía acumulada** | *cumulative energy* | Fracción de la energía que reúnen las $k$ primeras capas | [3.5](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **entrada** | *input; entry* | Variable con la que se predice; también, cada número de una matriz | [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **entrenamiento** | *training set* | Los datos con los que se ajusta el modelo | [8.1](08-proyecto/08-proyecto-leccion.ipynb) |
# | **época** | *epoch* | Una pasada por todos los minilotes | [5.8](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **error cuadrático medio (ECM)** | *mean squared error, MSE* | Media de los cuadrados de todos los residuos | [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **error relativo** | *relative error* | Norma del error dividida entre la de la matriz | [3.3](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **error típico** | *root-mean-square error, RMSE* | Raíz de la media de los errores al cuadrado. No es el error estándar de la estadística | [3.6](03-eckart-young/03-eckart-young-leccion.ipynb), [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **espacio de columnas** | *column space* | Todos los resultados $Ax$. También «imagen» | [1.6](01-svd/01-svd-leccion.ipynb) |
# | **espacio de filas** | *row space* | Las combinaciones de las filas, que en México se llaman también «renglones» | [1.6](01-svd/01-svd-leccion.ipynb) |
# | **estandarizar** | *standardize* | Centrar cada columna y dividirla entre su desviación típica. También «tipificar» | [4.7](04-pca/04-pca-leccion.ipynb), [5.7](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **etiqueta** | *label* | La clase a la que pertenece una observación | [08, inicio](08-proyecto/08-proyecto-leccion.ipynb) |
# | **factores latentes** | *latent factors* | Los vectores de una capa: $u_i$ describe las filas y $v_i$, las columnas | [1.5](01-svd/01-svd-leccion.ipynb) |
# | **factorización QR** | *QR factorization* | $A = QR$, con $Q$ de columnas ortonormales y $R$ triangular superior | [0.7](00-numpy/00-numpy-leccion.ipynb) |
# | **fallo** | *weight error* | Lo que separa los pesos de la solución, $w - w^*$ | [6.3](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **filtro** | *filter* | Fracción $f_i$ que se conserva de cada término de la solución | [6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **forma** | *shape* | Número de entradas de un array a lo largo de cada eje | [0.2](00-numpy/00-numpy-leccion.ipynb) |
# | **fuga de datos** | *data leakage* | Influencia de los datos de evaluación en el modelo | [8.7](08-proyecto/08-proyecto-leccion.ipynb) |
# | **función** | *function* | Código que recibe argumentos y entrega un resultado con `return` | [0.1](00-numpy/00-numpy-leccion.ipynb) |
# | **generador** | *generator* | Fuente de números aleatorios | [0.9](00-numpy/00-numpy-leccion.ipynb) |
# | **generalizar** | *generalize* | Acertar con datos no vistos | [8.1](08-proyecto/08-proyecto-leccion.ipynb) |
# | **gradiente** | *gradient* | Las derivadas del error respecto de cada peso; apunta cuesta arriba | [5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **gráfico de sedimentación** | *scree plot* | El que muestra la proporción de varianza de cada componente | [4.5](04-pca/04-pca-leccion.ipynb) |
# | **Gram–Schmidt** | *Gram–Schmidt process* | Restar a cada vector sus proyecciones sobre los anteriores, ya ortonormales, y normalizar | [0.7](00-numpy/00-numpy-leccion.ipynb) |

# %% [markdown] id="h-m"
# ## H–M
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **hiperparámetro** | *hyperparameter* | Número que decides tú y no aprende el modelo, como $k$ | [8.5](08-proyecto/08-proyecto-leccion.ipynb) |
# | **iteración de potencias** | *power iteration* | Multiplicar por $A$ y por $A^\top$ y normalizar, una y otra vez. También «método de la potencia» | [7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **kernel** | *kernel* | El Python que ejecuta las celdas; en los menús, también «intérprete» o «núcleo» | [0.1](00-numpy/00-numpy-leccion.ipynb) |
# | **mal condicionada** | *ill-conditioned* | Matriz con un número de condición grande | [6.4](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **margen de error** | *margin of error* | Cuánto puede variar una tasa de aciertos al medirla con otros ejemplos | [8.8](08-proyecto/08-proyecto-leccion.ipynb) |
# | **máscara** | *mask* | Array de `True` y `False` que elige entradas | [0.2](00-numpy/00-numpy-leccion.ipynb) |
# | **matriz alta, ancha** | *tall, wide matrix* | Con más filas que columnas, o con más columnas que filas | [1.3](01-svd/01-svd-leccion.ipynb) |
# | **matriz de confusión** | *confusion matrix* | Su entrada $(i, j)$ cuenta los casos de la clase $i$ leídos como $j$ | [8.8](08-proyecto/08-proyecto-leccion.ipynb) |
# | **matriz de covarianzas** | *covariance matrix* | Varianzas en la diagonal y covarianzas fuera de ella | [4.4](04-pca/04-pca-leccion.ipynb) |
# | **matriz de Gram** | *Gram matrix* | $A^\top A$ o $AA^\top$: los productos escalares de las columnas o de las filas | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb), [2.2](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **matriz densa** | *dense matrix* | La que se guarda con todas sus entradas | [7.1](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **matriz dispersa** | *sparse matrix* | Casi toda de ceros; solo se guardan las demás entradas. También «rala» | [7.1](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **matriz ortogonal** | *orthogonal matrix* | Cuadrada y de columnas ortonormales: gira o refleja | [1.2](01-svd/01-svd-leccion.ipynb) |
# | **matriz simétrica** | *symmetric matrix* | La que es igual a su traspuesta | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **matriz triangular superior** | *upper triangular matrix* | Con ceros bajo la diagonal | [0.7](00-numpy/00-numpy-leccion.ipynb) |
# | **media** | *mean* | Suma de los valores dividida entre $n$. También «promedio» | [4.1](04-pca/04-pca-leccion.ipynb) |
# | **minilote** | *mini-batch* | Grupo de filas con el que se da un paso | [5.8](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **mínimos cuadrados** | *least squares* | Buscar los pesos que minimizan la suma de los cuadrados de los residuos | [6.1](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **mínimos cuadrados totales** | *total least squares* | Ajuste que mide las distancias en perpendicular | [6.8](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **muestra** | *sample, sketch* | $A\Omega$: unas pocas mezclas al azar de las columnas de $A$ | [7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |

# %% [markdown] id="n-p"
# ## N–P
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **`nan`** | *not a number* | Resultado de una cuenta sin sentido, como 0/0; también marca un dato ausente | [0.8](00-numpy/00-numpy-leccion.ipynb), [7.5](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **norma** | *norm* | Longitud de un vector. También «módulo» | [0.6](00-numpy/00-numpy-leccion.ipynb) |
# | **norma de Frobenius** | *Frobenius norm* | Raíz de la suma de los cuadrados de las entradas; `norm(A)` | [3.2](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **norma espectral** | *spectral norm* | Lo máximo que la matriz estira un vector unitario, $\sigma_1$; `norm(A, 2)` | [3.2](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **norma mínima, solución de** | *minimum-norm solution* | La más corta de las que dan el error mínimo | [6.2](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **normalizar** | *normalize* | Dividir un vector entre su norma | [0.6](00-numpy/00-numpy-leccion.ipynb) |
# | **núcleo** | *null space, kernel* | Los $x$ con $Ax = 0$. También «espacio nulo» | [1.6](01-svd/01-svd-leccion.ipynb) |
# | **núcleo izquierdo** | *left null space* | Los $y$ con $A^\top y = 0$ | [1.6](01-svd/01-svd-leccion.ipynb) |
# | **número de condición** | *condition number* | $\kappa = \sigma_1/\sigma_{\min}$ | [6.4](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **observación** | *sample* | Una fila de la tabla de datos | [04, inicio](04-pca/04-pca-leccion.ipynb) |
# | **ortogonales** | *orthogonal* | Vectores perpendiculares: su producto escalar es cero | [0.6](00-numpy/00-numpy-leccion.ipynb) |
# | **ortonormales** | *orthonormal* | Vectores unitarios y perpendiculares entre sí | [0.7](00-numpy/00-numpy-leccion.ipynb) |
# | **parada temprana** | *early stopping* | Detener el descenso antes de que aprenda el ruido | [6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **permutación** | *permutation* | Los índices de 0 a $n - 1$, en otro orden | [0.9](00-numpy/00-numpy-leccion.ipynb) |
# | **peso** | *weight* | Número que multiplica a una entrada. También «coeficiente» | [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **polinomio característico** | *characteristic polynomial* | $\det(S - \lambda I)$; sus raíces son los autovalores | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **producto de matrices** | *matrix product* | Filas por columnas: `A @ B` | [0.4](00-numpy/00-numpy-leccion.ipynb) |
# | **producto escalar** | *dot product* | Suma de los productos entrada a entrada. En América, también «producto punto» | [0.4](00-numpy/00-numpy-leccion.ipynb) |
# | **producto exterior** | *outer product* | $uv^\top$, la tabla de multiplicar de dos vectores | [1.4](01-svd/01-svd-leccion.ipynb) |
# | **producto vectorial** | *cross product* | Vector perpendicular a otros dos de tres coordenadas. En América, también «producto cruz» | [2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **proporción de varianza explicada** | *explained variance ratio* | La parte de la varianza total que tiene un componente; no es acumulada | [4.3](04-pca/04-pca-leccion.ipynb) |
# | **proyección** | *projection* | El punto de una recta o de un subespacio más cercano a un vector | [0.6](00-numpy/00-numpy-leccion.ipynb) |
# | **proyectar** | *transform* | En un PCA, pasar de las variables a las puntuaciones | [4.6](04-pca/04-pca-leccion.ipynb) |
# | **prueba** | *test set* | Los datos que se miran una sola vez, al final, para medir | [8.1](08-proyecto/08-proyecto-leccion.ipynb) |
# | **prueba de permutación** | *permutation test* | Comparar con datos barajados; en un PCA, «análisis paralelo» (*parallel analysis*) | [4.5](04-pca/04-pca-leccion.ipynb) |
# | **pseudoinversa** | *pseudoinverse* | $X^+$: deshace las capas con $\sigma_i > 0$ y anula lo demás. También «seudoinversa» o «inversa de Moore–Penrose» | [6.2](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **punto de equilibrio** | *break-even point* | El $k$ con el que los factores ocupan tanto como la matriz | [3.6](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **puntuaciones** | *scores* | Coordenadas de las observaciones sobre los componentes. En América, también «puntajes» | [4.3](04-pca/04-pca-leccion.ipynb) |

# %% [markdown] id="r-s"
# ## R–S
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **rango** | *rank* | Máximo número de filas independientes, y número de valores singulares no nulos. No es el inglés *range* | [1.4](01-svd/01-svd-leccion.ipynb), [1.6](01-svd/01-svd-leccion.ipynb) |
# | **rango deficiente** | *rank-deficient* | Con algún valor singular igual a cero | [2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **rango numérico** | *numerical rank* | Cuántos valores singulares superan un umbral relativo a $\sigma_1$ | [1.6](01-svd/01-svd-leccion.ipynb) |
# | **rebanada** | *slice* | Tramo `i:j` de un eje, sin incluir `j` | [0.2](00-numpy/00-numpy-leccion.ipynb) |
# | **recuperar** | *reconstruct* | Volver de las puntuaciones a las variables; en scikit-learn, `inverse_transform` | [4.6](04-pca/04-pca-leccion.ipynb) |
# | **reducir la dimensión** | *dimensionality reduction* | Describir cada observación con menos números | [04, inicio](04-pca/04-pca-leccion.ipynb) |
# | **regla delta** | *delta rule* | Corregir cada peso según el producto de su entrada por el residuo | [5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **regresión lineal** | *linear regression* | Predecir las salidas como combinaciones de las entradas: $Z \approx XW$ | [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **regresión ridge** | *ridge regression* | Mínimos cuadrados que penalizan los pesos grandes. También «regularización de Tíjonov» | [6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **regresión sobre componentes principales** | *principal component regression* | Regresión sobre las $k$ primeras puntuaciones | [6.7](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **regularizar** | *regularize* | Apagar las direcciones en las que manda el ruido | [6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **residuo** | *residual* | Lo observado menos su aproximación; en la unidad 07, lo que falta para cumplir $A^\top u = \sigma v$ | [0.6](00-numpy/00-numpy-leccion.ipynb), [4.6](04-pca/04-pca-leccion.ipynb), [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb), [7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **ruido** | *noise* | Errores al azar sumados a cada entrada | [3.7](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **salida** | *output* | Variable que se predice; una columna de $Z$ | [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **semiejes** | *semi-axes* | Los vectores $\sigma_i u_i$, que describen la elipse | [1.2](01-svd/01-svd-leccion.ipynb) |
# | **semilla** | *seed* | Entero que fija la secuencia de un generador | [0.9](00-numpy/00-numpy-leccion.ipynb) |
# | **señal** | *signal* | La matriz sin ruido, la que querríamos observar | [3.7](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **sesgo** | *bias, intercept* | Peso de la columna de unos. También «ordenada en el origen» o «intercepto»; no es el sesgo de un estimador | [5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **signos emparejados** | *paired signs* | Los de $u_i$ y $v_i$ cuando $Av_i = \sigma_i u_i$, y no $-\sigma_i u_i$ | [2.4](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **similitud coseno** | *cosine similarity* | Coseno del ángulo entre dos vectores | [7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **sobreajuste** | *overfitting* | Ajustarse a los datos conocidos a costa de los nuevos | [6.7](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb), [7.5](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **sobremuestreo** | *oversampling* | Las $\ell - k$ columnas de más que se ponen en $\Omega$ | [7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **SVD aleatorizada** | *randomized SVD* | SVD de la proyección de $A$ sobre una muestra de su espacio de columnas | [7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb) |
# | **SVD completa** | *full SVD* | Aquella en la que $U$ y $V$ son cuadradas | [1.3](01-svd/01-svd-leccion.ipynb) |
# | **SVD reducida** | *thin SVD* | La que conserva solo $\min(m, n)$ vectores de cada lado; no pierde nada | [1.3](01-svd/01-svd-leccion.ipynb) |
# | **SVD truncada** | *truncated SVD* | $A_k$, la suma de las $k$ primeras capas | [3.1](03-eckart-young/03-eckart-young-leccion.ipynb) |

# %% [markdown] id="t-v"
# ## T–V
#
# | Término | En inglés | Qué es | Sección |
# |:--|:--|:--|:--|
# | **tasa de aciertos** | *accuracy* | Fracción de observaciones bien clasificadas. También «exactitud» | [08, inicio](08-proyecto/08-proyecto-leccion.ipynb) |
# | **tasa de aprendizaje** | *learning rate* | El número $\eta$ que multiplica la corrección en cada paso | [5.2](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **teorema de Eckart–Young** | *Eckart–Young theorem* | Ninguna matriz de rango $k$ o menor está más cerca de $A$ que $A_k$ | [3.4](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **teorema espectral** | *spectral theorem* | Toda matriz real simétrica tiene autovalores reales y una base ortonormal de autovectores | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **testigo** | *witness* | Vector unitario que un rival de rango $k$ anula y que $A$ estira al menos $\sigma_{k+1}$ | [3.4](03-eckart-young/03-eckart-young-leccion.ipynb) |
# | **tipo** | *dtype* | Clase de número que guarda un array: `float`, `int`, `uint8` | [0.8](00-numpy/00-numpy-leccion.ipynb) |
# | **tolerancia** | *tolerance* | Diferencia que se admite al comparar, o error con el que se da por terminado el descenso | [0.8](00-numpy/00-numpy-leccion.ipynb), [5.4](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb) |
# | **traspuesta** | *transpose* | $A^\top$, con las filas y las columnas intercambiadas. También «transpuesta» | [0.4](00-numpy/00-numpy-leccion.ipynb) |
# | **traza** | *trace* | Suma de la diagonal, que es también la de los autovalores | [2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb) |
# | **truncar** | *truncate* | Descartar los términos de valor singular pequeño | [3.1](03-eckart-young/03-eckart-young-leccion.ipynb), [6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb) |
# | **unitario, vector** | *unit vector* | El de longitud 1. En el Río de la Plata, también «versor» | [0.6](00-numpy/00-numpy-leccion.ipynb) |
# | **validación** | *validation set* | Los datos con los que se comparan opciones, como $k$ | [8.1](08-proyecto/08-proyecto-leccion.ipynb) |
# | **valores singulares** | *singular values* | Los $\sigma_i$: cuánto estira la matriz cada $v_i$ | [1.2](01-svd/01-svd-leccion.ipynb) |
# | **variable** | *feature* | Una columna de la tabla de datos. También «característica» o «atributo» | [04, inicio](04-pca/04-pca-leccion.ipynb) |
# | **variables indicadoras** | *one-hot encoding* | Una columna de ceros y unos por clase | [8.2](08-proyecto/08-proyecto-leccion.ipynb) |
# | **varianza** | *variance* | Suma de los cuadrados de las desviaciones a la media, dividida entre $n - 1$ | [4.1](04-pca/04-pca-leccion.ipynb) |
# | **varianza explicada** | *explained variance* | Varianza de las puntuaciones de un componente | [4.3](04-pca/04-pca-leccion.ipynb) |
# | **varianza total** | *total variance* | Suma de las varianzas de todas las variables | [4.1](04-pca/04-pca-leccion.ipynb) |
# | **vectores singulares** | *singular vectors* | Los derechos (*right*), $v_i$, y los izquierdos (*left*), $u_i$, con $Av_i = \sigma_i u_i$ | [1.2](01-svd/01-svd-leccion.ipynb) |
# | **vista** | *view* | Array que comparte sus datos con otro | [0.5](00-numpy/00-numpy-leccion.ipynb) |
