# %% [markdown] id="portada"
# [Mapa del curso](inicio.ipynb) · [Glosario](glosario.ipynb) · [Cuaderno de práctica](practica/practica.ipynb)
#
# # Formulario
#
# **Notación.** Una matriz cualquiera $A$ es $m \times n$, tiene rango $r$, y $p = \min(m, n)$. Una tabla de datos $X$ es $n \times d$, con una observación por fila. El subíndice de $U_k$, $\Sigma_k$ y $V_k$ deja los $k$ primeros vectores o valores. Tras `U, s, Vt = np.linalg.svd(A)`, $\sigma_1$ es `s[0]`, $u_1$ es `U[:, 0]` y $v_1$ es `Vt[0]`. Entre paréntesis va la sección.

# %% [markdown] id="describir"
# ## Describir

# %% [markdown] id="unidad-00"
# **[00 · Proyecciones](00-numpy/00-numpy-leccion.ipynb)**
# - $\|x\| = \sqrt{x \cdot x}$; $\cos\theta = x \cdot a / (\|x\|\,\|a\|)$; la proyección de $x$ sobre un $q$ unitario es $(q \cdot x)\,q$ ([0.6](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-6)).
# - Gram–Schmidt: $q_j$ es $a_j - \sum_{i<j} (q_i \cdot a_j)\,q_i$, normalizado. Da $A = QR$, con $Q^\top Q = I$ ([0.7](00-numpy/00-numpy-leccion.ipynb#cell-id=seccion-0-7)).

# %% [markdown] id="unidad-01"
# **[01 · La SVD](01-svd/01-svd-leccion.ipynb)**
# - $A = U\Sigma V^\top = \sum_i \sigma_i u_i v_i^\top$ y $Av_i = \sigma_i u_i$, con $U$ y $V$ ortogonales y $\sigma_1 \ge \dots \ge \sigma_p \ge 0$ ([1.2](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-2), [1.4](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-4)).
# - Hay $r$ valores $\sigma_i$ no nulos. Base del espacio de columnas: $u_1, \dots, u_r$; del núcleo: $v_{r+1}, \dots, v_n$ ([1.6](01-svd/01-svd-leccion.ipynb#cell-id=seccion-1-6)).

# %% [markdown] id="unidad-02"
# **[02 · La SVD a mano](02-svd-analitica/02-svd-analitica-leccion.ipynb)**
# - En tamaño $2 \times 2$, los autovalores de una matriz $S$ son las raíces de $\lambda^2 - (\operatorname{tr} S)\,\lambda + \det S$ ([2.1](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-1)).
# - $A^\top A\,v_i = \lambda_i v_i$ y $\sigma_i = \sqrt{\lambda_i}$. Si $\sigma_i > 0$, $u_i = Av_i/\sigma_i$ y $v_i = A^\top u_i/\sigma_i$ ([2.2](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-2)); si no, completa la base ([2.5](02-svd-analitica/02-svd-analitica-leccion.ipynb#cell-id=seccion-2-5)).

# %% [markdown] id="unidad-03"
# **[03 · Eckart–Young](03-eckart-young/03-eckart-young-leccion.ipynb)**
# - Ninguna matriz de rango $k$ o menor está más cerca de $A$ que $A_k = U_k \Sigma_k V_k^\top$ ([3.1](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-1), [3.4](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-4)).
# - $\|A - A_k\|_2 = \sigma_{k+1}$ y $\|A - A_k\|_F^2 = \sum_{i>k} \sigma_i^2$ ([3.2](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-2)). Energía acumulada: $\sum_{i \le k} \sigma_i^2 / \sum_i \sigma_i^2$ ([3.5](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-5)).
# - $k$ capas ocupan $k(m + n)$ números ([3.6](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-6)). Con ruido de desviación típica $\tau$, conserva los $\sigma_i > \tau(\sqrt{m} + \sqrt{n})$ ([3.7](03-eckart-young/03-eckart-young-leccion.ipynb#cell-id=seccion-3-7)).

# %% [markdown] id="unidad-04"
# **[04 · PCA](04-pca/04-pca-leccion.ipynb)**
# - $X_c = X - \bar{X} = U\Sigma V^\top$. Componentes: $v_i$. Puntuaciones: $T = X_c V_k = U_k \Sigma_k$. Varianzas: $\lambda_i = \sigma_i^2/(n - 1)$ ([4.3](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-3)).
# - Matriz de covarianzas: $S = X_c^\top X_c/(n - 1)$, con $Sv_i = \lambda_i v_i$ ([4.4](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-4)).
# - Datos nuevos, con la media $\bar{x}$ del ajuste: $t_i = (x - \bar{x}) \cdot v_i$ y $\hat{x} = \bar{x} + t_1 v_1 + \dots + t_k v_k$ ([4.6](04-pca/04-pca-leccion.ipynb#cell-id=seccion-4-6)).

# %% [markdown] id="predecir"
# ## Predecir, y a gran escala

# %% [markdown] id="unidad-05"
# **[05 · Descenso de gradiente](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb)**
# - $Z \approx XW$, con $Z$ de $n \times q$, $W$ de $d \times q$ y unos en la última columna de $X$. Su error es ${\text{ECM} = \|Z - XW\|_F^2/(nq)}$ ([5.1](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-1), [5.3](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-3)).
# - Regla delta: $W \leftarrow W + \eta\,\Delta W$, donde $\Delta W = X^\top(Z - XW)$ es el gradiente del ECM por $-nq/2$ ([5.3](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-3)).
# - Con las entradas estandarizadas, $\eta = 1/(nd)$ nunca diverge ([5.7](05-regresion-gradiente/05-regresion-gradiente-leccion.ipynb#cell-id=seccion-5-7)).

# %% [markdown] id="unidad-06"
# **[06 · Mínimos cuadrados](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb)**
# - $X^\top X w^* = X^\top y$ ([6.1](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-1)). La solución de norma mínima es $X^+ y$, con $X^+ = \sum_{i \le r} v_i u_i^\top/\sigma_i$ ([6.2](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-2)).
# - Cada paso multiplica el fallo en $v_i$ por $1 - \eta\sigma_i^2$, y el descenso converge si $0 < \eta < 2/\sigma_1^2$ ([6.3](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-3)).
# - $\kappa = \sigma_1/\sigma_{\min}$. La tasa óptima, $2/(\sigma_1^2 + \sigma_{\min}^2)$, da el factor $(\kappa^2 - 1)/(\kappa^2 + 1)$ ([6.4](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-4)). Se pierden unas $\log_{10}\kappa$ cifras, con el $\kappa$ de las columnas escaladas, y el doble con las ecuaciones normales; antes de la SVD o de `lstsq`, escala las columnas ([6.5](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-5)).
# - $w = \sum_i f_i\,(u_i \cdot y)\,v_i/\sigma_i$. Al truncar, $f_i$ es 1 o 0; en ridge, $\sigma_i^2/(\sigma_i^2 + \alpha)$; al parar tras $t$ pasos, ${1 - (1 - \eta\sigma_i^2)^t}$ ([6.6](06-minimos-cuadrados/06-minimos-cuadrados-leccion.ipynb#cell-id=seccion-6-6)).

# %% [markdown] id="unidad-07"
# **[07 · A gran escala](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb)**
# - Potencias: $v \leftarrow A^\top(Av)$, normalizado, y $\sigma = \|Av\|$; el error baja como $(\sigma_2/\sigma_1)^{2t}$ ([7.2](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-2)). Deflación: ${A - \sigma_1 u_1 v_1^\top}$ ([7.3](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-3)).
# - SVD aleatorizada: $Q$ sale de la QR de $(AA^\top)^q A\Omega$; después, $Q^\top A = U_B \Sigma V^\top$ y $U = QU_B$ ([7.4](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-4)).
# - Análisis semántico latente: coseno entre $V_k^\top c$, para la consulta $c$, y cada fila de $XV_k$, sin centrar ([7.6](07-svd-a-gran-escala/07-svd-a-gran-escala-leccion.ipynb#cell-id=seccion-7-6)).

# %% [markdown] id="unidad-08"
# **[08 · Clasificar](08-proyecto/08-proyecto-leccion.ipynb)**
# - La clase de $x$ es la posición de la mayor salida de $x^\top W$ ([8.2](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-2)). Margen de una tasa de aciertos $a$ con $N$ casos: $2\sqrt{a(1 - a)/N}$ ([8.8](08-proyecto/08-proyecto-leccion.ipynb#cell-id=seccion-8-8)).

# %% [markdown] id="unidad-09"
# **[09 · Tus datos](09-tus-datos/09-tus-datos-leccion.ipynb)**
# - Con la tabla estandarizada, la correlación entre una variable y el componente $j$ es su carga por $\sigma_j/\sqrt{n - 1}$ ([9.3](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-3)). La MAD es la mediana de las distancias a la mediana ([9.4](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-4)).
# - Error estándar con $F$ pliegues: la desviación típica de sus errores, entre $\sqrt{F}$ ([9.5](09-tus-datos/09-tus-datos-leccion.ipynb#cell-id=seccion-9-5)).
