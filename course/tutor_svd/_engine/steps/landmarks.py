"""What is right so far: lines whose variable holds a quantity that the exercise is about."""

import ast

import numpy as np

from tutor_svd._engine.faults import Defecto
from tutor_svd._engine.steps.rules import Landmarks
from tutor_svd._engine.steps.scene import Scene, same


def right_lines(
    landmarks: Landmarks | None, scene: Scene, decompositions: bool = True
) -> dict[int, str]:
    """A sentence for each line of the answer whose value is known to be useful.

    With `decompositions`, also for one that decomposes the right matrix, whatever it keeps of it.
    """
    if landmarks is None:
        return {}
    quantities = list(landmarks.quantities(scene))
    # A wrong size may come from the right matrix, decomposed in the wrong form.
    is_about_size = scene.trace.error or scene.fails_by(Defecto.FORMA)
    matrix = landmarks.decomposed(scene) if landmarks.decomposed and not is_about_size else None
    found: dict[int, str] = {}
    for step in scene.steps:
        statement = scene.parent(step)
        if not isinstance(statement, ast.Assign) or step.op == "part" or step.crashed:
            continue
        name, number = ast.unparse(statement.targets[0]), scene.code.number(statement.lineno)
        for what, value in quantities:
            if same(step.array, value) and step.shape == np.shape(value):
                found.setdefault(statement.lineno, f"«{name}», en la línea {number}, {what}")
        if decompositions and "svd" in step.op and same(step.first.array, matrix):
            found[statement.lineno] = f"la línea {number} descompone la matriz adecuada"
    return found
