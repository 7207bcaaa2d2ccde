"""The one error that commands show without a traceback."""

import errno


class CourseError(Exception):
    """A problem that the user can mend, told in one Spanish sentence."""


def system_problem(error: OSError) -> str:
    """What the system refused, in a Spanish sentence."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "El disco está lleno: libera espacio y repite la orden, que seguirá donde iba."
    if error.filename is None:
        return f"El sistema no ha permitido terminar la orden: {error}"
    path = str(error.filename2 or error.filename).removeprefix("\\\\?\\")
    problem = f"No se puede acceder a «{path}»: {error.strerror}."
    if isinstance(error, PermissionError):
        return f"{problem} Si está abierto en otro programa, ciérralo."
    return problem
