"""Cómo se declara un error típico, y las formas de reconocerlo por lo que devuelve la respuesta."""

# ruff: noqa: F403
from tutor_svd.sintomas.error import *
from tutor_svd.sintomas.excepciones import *
from tutor_svd.sintomas.resultados import *
