"""Unidad 04: el PCA es la SVD de los datos centrados."""

from tutor_svd.unidades.u04_pca.centring import CENTRAR, CONTRAEJEMPLO
from tutor_svd.unidades.u04_pca.fitting import A_MANO, AJUSTAR
from tutor_svd.unidades.u04_pca.projection import DISTANCIA, PROYECTAR, RECUPERAR
from tutor_svd.unidades.u04_pca.variance import VARIANZA

EJERCICIOS = (CENTRAR, PROYECTAR, RECUPERAR, A_MANO, AJUSTAR, VARIANZA, DISTANCIA, CONTRAEJEMPLO)
