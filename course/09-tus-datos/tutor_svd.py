"""Hace que `import tutor_svd` encuentre la biblioteca de la carpeta superior."""

import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
del sys.modules[__name__]
importlib.import_module("tutor_svd.cuadernos").avisar(Path(__file__).resolve().parent)
