"""Una carpeta por unidad, `uNN_tema`, y en ella un archivo por ejercicio, con su nombre."""

import importlib
import pkgutil
import re
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from tutor_svd import datos
from tutor_svd._engine.exercise import Caso, Exercise, Mistake
from tutor_svd._engine.faults import Fallo, exigir
from tutor_svd.errores.algebra import MatrixScene
from tutor_svd.errores.comunes import COMMON
from tutor_svd.sintomas import alguno
from tutor_svd.sintomas.valores import Valores
from tutor_svd.taller import Azar, Casos
from tutor_svd.taller.propiedades import como_array, shape_text


class EnunciadoInvalido(ValueError):
    """Los números que da el cuaderno no sirven para ese ejercicio a mano."""


def folders() -> dict[str, str]:
    """The package of each unit, by its number. A folder needs no `__init__.py`."""
    names = {module.name for module in pkgutil.iter_modules(__path__)}
    names |= {file.parent.name for root in __path__ for file in Path(root).glob("u*/*.py")}
    numbered = filter(None, (re.fullmatch(r"u(\d+)_\w+", name) for name in sorted(names)))
    return {found[1].zfill(2): f"{__name__}.{found[0]}" for found in numbered}


@cache  # every look at an answer's steps asks, and listing the folders is slow
def package_of(unidad: str) -> str:
    """The package of a unit, which can be written "04-pca", "04" or "4"."""
    package = folders().get(str(unidad).partition("-")[0].zfill(2))
    if package is None:
        raise ValueError(f"El curso no tiene la unidad «{unidad}».")
    return package


def ejercicios(unidad: str) -> tuple[Exercise, ...]:
    """Los de una unidad, en el orden de su cuaderno."""
    return _loaded(package_of(unidad))


def de_la_carpeta(paquete: str) -> tuple[Exercise, ...]:
    """Un ejercicio por cada archivo que defina `verificar` y que el cuaderno de la unidad nombre.

    Mientras no se haya construido el cuaderno, cuentan todos los archivos.
    """
    found = pkgutil.iter_modules(importlib.import_module(paquete).__path__)
    files = [module.name for module in found if not module.name.startswith("_")]
    in_notebook = datos.del_enunciado(_number_of(paquete))
    names = [name for name in in_notebook if name in files] if in_notebook else files
    modules = [importlib.import_module(f"{paquete}.{name}") for name in names]
    return tuple(declared_in(module) for module in modules if hasattr(module, "verificar"))


_loaded = cache(de_la_carpeta)


def declared_in(module: ModuleType) -> Exercise:
    """The exercise that a file declares, which takes the file's name."""
    declared = vars(module)
    section = declared.get("SECCION", "")

    def completed(mistake: Mistake) -> Mistake:
        symptom = alguno(mistake.sintoma) if mistake.sintoma else None
        return replace(mistake, seccion=mistake.seccion or section, sintoma=symptom)

    return Exercise(
        nombre=module.__name__.rpartition(".")[2],
        casos=declared.get("casos", partial(_by_hand, module)),
        verificar=module.verificar,
        devuelve=declared.get("DEVUELVE", ("resultado",)),
        pistas=declared.get("PISTAS", ()),
        prohibido=declared.get("PROHIBIDO", ()),
        seccion=section,
        errores=tuple(map(completed, declared.get("ERRORES", ()))),
        hitos=declared.get("HITOS"),
        prescindibles=declared.get("PRESCINDIBLES", ()),
        common=COMMON,
        values_of=partial(Valores, formulas=declared.get("VALORES", {})),
        scene_class=MatrixScene,
    )


def _number_of(package: str) -> str:
    return package.rpartition(".")[2].partition("_")[0].removeprefix("u").zfill(2)


def _by_hand(module: ModuleType, rng: Azar) -> Casos:
    """One call with no arguments, checked against the numbers that the statement gives."""
    package, _, name = module.__name__.rpartition(".")
    found = datos.del_enunciado(_number_of(package)).get(name, {})
    given: dict[str, Any] = {}
    try:
        for symbol, shape in getattr(module, "ENUNCIADO", {}).items():
            exigir(symbol in found, f"No encuentro {symbol}, escrito una vez y solo con números.")
            given[symbol] = como_array(found[symbol], symbol, shape)
        if hasattr(module, "admitir"):
            module.admitir(**given)
    except Fallo as failure:
        reason = failure.fault.text
        if wrong := failure.fault.shape:
            asked, written = shape_text(wrong.asked), shape_text(wrong.found)
            reason = f"Falla la forma de {wrong.part}: se pide {asked}, y es {written}."
        raise EnunciadoInvalido(f"Revisa los datos del enunciado de {name}. {reason}") from None
    return [Caso("los datos del enunciado", **given)]
