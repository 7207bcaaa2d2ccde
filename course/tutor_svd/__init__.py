"""El tutor del curso: comprueba tus respuestas, explica los fallos y da pistas."""

from tutor_svd.tutor import Tutor

__all__ = ["Tutor"]
