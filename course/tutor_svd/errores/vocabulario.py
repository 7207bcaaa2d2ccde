"""All that a file of the catalogue needs: `from tutor_svd.errores.vocabulario import *`."""

# ruff: noqa: F401, F403
import ast
from typing import Any

import numpy as np

from tutor_svd._engine.faults import Defecto
from tutor_svd._engine.steps.rules import Finding, Landmarks, Rule, rule
from tutor_svd._engine.steps.scene import ancestors, digits, ratio, same
from tutor_svd._engine.steps.trace import TraceStep
from tutor_svd.errores.algebra import (
    DECOMPOSITIONS,
    EIGEN,
    FLIPS,
    TABLE,
    Layout,
    MatrixScene,
    is_diagonal,
    is_symmetric,
)
from tutor_svd.sintomas import *
