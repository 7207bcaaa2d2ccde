"""El catálogo de errores típicos, por temas. Cada uno se declara una vez, con un id estable.

Un ejercicio pone en sus ERRORES los que le afectan. Los de Python y NumPy (`comunes.py`) valen
para todos. docs/diagnosis.md explica cómo añadir uno.
"""

# ruff: noqa: F403, F405
from tutor_svd.errores.a_un_paso import *
from tutor_svd.errores.autovalores import *
from tutor_svd.errores.bucles import *
from tutor_svd.errores.clasificacion import *
from tutor_svd.errores.descenso import *
from tutor_svd.errores.formas import *
from tutor_svd.errores.funciones import *
from tutor_svd.errores.geometria import *
from tutor_svd.errores.hitos import *
from tutor_svd.errores.iteraciones import *
from tutor_svd.errores.minimos_cuadrados import *
from tutor_svd.errores.numeros import *
from tutor_svd.errores.tablas import *
from tutor_svd.errores.valores_singulares import *
from tutor_svd.errores.vectores_singulares import *

# Groups that many exercises list whole: `ERRORES = (…, *AL_CALCULAR)`.

#: The result is made of real numbers, to be given with all their digits.
AL_CALCULAR = (ASTERISCO, REDONDEAR, EPSILON)
#: The answer has singular vectors or eigenvectors in its hands.
CON_VECTORES_SINGULARES = (VECTORES_AL_REVES, CAPAS_DESIGUALES)
#: The answer may reach singular values through `eig` or `eigh`.
CON_AUTOVALORES = (
    AUTOVALORES_DE_A,
    VALORES_POR_VECTORES,
    SIN_REORDENAR,
    OBLICUOS,
    AUTOVALORES_COMPLEJOS,
    SIGNOS,
)
#: The answer finds the principal components of a table.
EN_UN_PCA = (
    *CON_VECTORES_SINGULARES,
    *CON_AUTOVALORES,
    SIN_CENTRAR,
    OTRO_EJE,
    OBSERVACIONES_POR_VARIABLES,
    DATOS_TRANSFORMADOS,
    MINIMO_Y_MAXIMO,
    MEDIANA,
)
