"""Unidad 08: un lector de cifras manuscritas, pieza a pieza."""

from tutor_svd.unidades.u08_proyecto.evaluation import CONFUSIONES, VALIDAR
from tutor_svd.unidades.u08_proyecto.labelled import INDICADORAS, PARTIR
from tutor_svd.unidades.u08_proyecto.preparation import ESTANDARIZAR, REDUCIR
from tutor_svd.unidades.u08_proyecto.reader import LEER
from tutor_svd.unidades.u08_proyecto.training import ENTRENAR

EJERCICIOS = (INDICADORAS, PARTIR, ESTANDARIZAR, REDUCIR, ENTRENAR, CONFUSIONES, VALIDAR, LEER)
