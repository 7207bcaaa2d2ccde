"""Problemas para resolver a mano, tantos como quieras, con corrección y solución paso a paso.

p = practica.problema("svd 2x3", semilla=7)   # escribe p para ver el enunciado
p.comprobar(s="5√2, √5")                      # corrige toda tu respuesta o una parte
p.pista(1)
p.solucion()

p = practica.que_me_toca()                    # lo que más te conviene practicar ahora
s = practica.simulacro(unidades=[1, 2, 3])    # un examen de prueba, con el tiempo contado
"""

from .choosing import items_for_section, pose_next
from .items import all_units, checked_seed, items_of, named_units, studied_units
from .kinds import KINDS, kind_named
from .mock_notebook import Simulacro
from .posed import Pregunta, ProblemaPlanteado
from .problem import Problema

__all__ = ["TIPOS", "Pregunta", "Problema", "Simulacro", "problema", "que_me_toca", "simulacro"]

TIPOS = tuple(KINDS)


def problema(tipo: str = "", semilla: int | None = None, recordar: bool = True) -> Problema:
    """Un problema con números cómodos para hacerlo a mano.

    `tipo` es uno de `practica.TIPOS`, como "svd 2x2" o "pca". La misma `semilla` da siempre el
    mismo problema. Sin ella sale uno nuevo, y su enunciado dice cuál le tocó. Con
    `recordar=False`, `que_me_toca` no tiene en cuenta cómo te ha ido.
    """
    kind, seed = kind_named(tipo), checked_seed(semilla)
    return ProblemaPlanteado(kind, seed) if recordar else Problema(kind, seed)


def que_me_toca(
    unidades: object = None, seccion: object = None, otro: bool = False
) -> Problema | Pregunta:
    """El problema o la pregunta que más te conviene ahora, y por qué.

    Primero va lo que has fallado; luego, lo que tiene que ver con tus errores en los ejercicios,
    lo que hace días que no ves y lo que aún no has visto. Elige entre las unidades que has
    empezado, o entre las que digas: `unidades=[1, 2]` o `seccion="2.4"`. Hasta que lo respondas
    vuelve a salir lo mismo, salvo con `otro=True`.
    """
    if seccion is not None:
        return pose_next(items_for_section(seccion, all_units()), otro)
    units = studied_units() if unidades is None else named_units(unidades)
    return pose_next(items_of(units), otro)


def simulacro(
    unidades: object = None, minutos: float = 45, semilla: int | None = None
) -> Simulacro:
    """Un examen de prueba, con preguntas y problemas. El tiempo empieza a contar ya.

    Sin `unidades`, entran las que has empezado. Anota cada respuesta con `.responder(…)` y, al
    terminar, usa `.entregar()`.
    """
    units = studied_units() if unidades is None else named_units(unidades)
    return Simulacro(units, minutos, checked_seed(semilla))
