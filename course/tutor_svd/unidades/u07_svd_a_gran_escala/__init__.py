"""Unidad 07: las primeras capas de una matriz enorme, y dos usos que tienen."""

from tutor_svd.unidades.u07_svd_a_gran_escala import (
    centring,
    completion,
    deflation,
    power,
    search,
    sketch,
)

EJERCICIOS = (
    power.PASOS,
    centring.PRODUCTO,
    power.ITERACION,
    deflation.DEFLACION,
    completion.COMPLETAR,
    search.SIMILITUD,
    sketch.ALEATORIZADA,
    power.CONTRAEJEMPLO,
)
