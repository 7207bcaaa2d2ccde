"""The mistakes of Python and NumPy, which apply to every exercise without its listing them."""

from tutor_svd._engine.exercise import CommonMistakes, TellingEdit
from tutor_svd.errores import bucles, formas, funciones, lineas, numeros
from tutor_svd.errores.a_un_paso import near_misses

COMMON = CommonMistakes(
    printed=funciones.PRINT_POR_RETURN,
    no_return=funciones.SIN_RETURN,
    mutation=funciones.ARGUMENTO_MODIFICADO,
    overflow=numeros.DESBORDAMIENTO_COMPROBADO,
    integers=numeros.ENTEROS_COMPROBADO,
    by_edit={
        TellingEdit.INDENTATION: bucles.SANGRIA,
        TellingEdit.RETURN_OUT_OF_LOOP: bucles.RETURN_EN_EL_BUCLE,
        TellingEdit.STAR_TO_MATMUL: formas.ASTERISCO,
        TellingEdit.ACCUMULATE: bucles.SOLO_LA_ULTIMA_VUELTA,
        TellingEdit.TRUE_DIVISION: numeros.DIVISION_ENTERA,
        TellingEdit.CARET_TO_POWER: numeros.CIRCUNFLEJO,
    },
    by_rule=(
        funciones.FALTA_LA_COMA,
        formas.ASTERISCO_CON_MATRIX,
        formas.TRES_FACTORES,
        formas.COLUMNA_CON_VECTOR,
        formas.SIN_RESUMIR,
        formas.TAMANO_FIJO,
        numeros.CIRCUNFLEJO,
        numeros.ENTEROS,
        numeros.DESBORDAMIENTO,
        numeros.COMPARAR_CON_NAN,
        funciones.ARGUMENTO_SIN_USAR,
        funciones.VARIABLE_DE_FUERA,
        funciones.ARGUMENTO_MODIFICADO,
        funciones.COMA_DECIMAL,
        funciones.OTRO_NUMERO_DE_RESULTADOS,
        funciones.METODO_SIN_LLAMAR,
        funciones.LISTA_POR_ARRAY,
        funciones.RESULTADO_PERDIDO,
        funciones.FILAS_COMPARTIDAS,
        bucles.RETURN_EN_EL_BUCLE,
        bucles.INDICE_DE_OTRO_BUCLE,
        bucles.INDICE_SIN_USAR,
        bucles.DESFASE,
        bucles.SOLO_LA_ULTIMA_VUELTA,
        bucles.BUCLE_QUE_NO_AVANZA,
    ),
    pointers=(
        lineas.nan_is_born,
        lineas.never_assigned,
        lineas.shapes_clash,
        lineas.shape_is_chosen,
        lineas.shape_is_kept,
        lineas.shape_is_unfinished,
    ),
    near_misses=near_misses,
)
