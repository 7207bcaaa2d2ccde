"""Say in plain Spanish what the commonest Python errors mean."""

import re
import unicodedata

import numpy as np

from tutor_svd._engine.incidents import Incident

_FUNCTION = r"'(?:builtin_function_or_method|function|method|numpy\.ufunc|[\w.]*Dispatcher)'"
_COMMA = "Parece que falta la coma entre dos filas."
_LIST = (
    "Una lista de Python no es un array: no tiene sus operaciones, sus atributos ni sus índices "
    "[i, j]. Conviértela antes con np.array."
)
# What a word processor or a PDF puts in place of a character of Python's, and that character.
_LOOKALIKES = {
    "“”„«»": ("unas comillas tipográficas", 'las comillas rectas, "'),
    "‘’´": ("una comilla tipográfica", "la comilla recta, '"),
    "–—−‐‑": ("una raya tipográfica", "el signo menos del teclado, -"),
    "×·⋅∗": ("un signo de multiplicar tipográfico", "* o @"),
    "÷": ("un signo de dividir tipográfico", "la barra, /"),
    "²³": ("un exponente volado", "** y el exponente"),
    "≤≥≠": ("un signo matemático", "<=, >= o !="),
}
# (exception, pattern in «message ⏎ line of code», explanation); the first match wins.
_EXPLANATIONS = (
    (
        "NameError",
        r"name '(\w+)'",
        "El nombre {0} no está definido. Revisa cómo lo has escrito, y que la celda que lo define "
        "o lo importa sigue en el cuaderno y se ha ejecutado.",
    ),
    ("TypeError", r"list indices.*not tuple ⏎ .*\w\[[^\[\]]*,", _LIST),
    ("TypeError", r"list indices.*not tuple|'tuple' object is not callable ⏎ .*\d\) *\(", _COMMA),
    (
        "TypeError",
        r"(?:Field elements|data type|positional arg|Tuple must).* ⏎ .*array\(",
        "np.array recibe un solo argumento: todas las entradas, o todas las filas, van juntas "
        "dentro de unos corchetes exteriores.",
    ),
    (
        "ValueError",
        r"inhomogeneous.* ⏎ .*\d +-\d",
        "Las filas no tienen la misma longitud. Revisa las comas: [2 -1] es una resta, "
        "y da una sola entrada.",
    ),
    ("ValueError", r"inhomogeneous", "Las filas o piezas que juntas no tienen la misma longitud."),
    (
        "TypeError",
        _FUNCTION + " object is not subscriptable",
        "Pones corchetes tras una función. Se llama con paréntesis; los corchetes son para elegir "
        "entradas de un array.",
    ),
    (
        "",
        _FUNCTION,
        "Operas con una función, y no con su resultado: le faltan los paréntesis que la llaman.",
    ),
    (
        "",
        r"multiply sequence|concatenate list|operand type.*'list'|'list' object has no attr",
        _LIST,
    ),
    (
        "TypeError",
        r"'[\w.]*int\d*' object is not iterable ⏎ .*\bfor\b",
        "Un for recorre una colección, y le das un solo número. Para contar hasta él está range.",
    ),
    ("TypeError", r"^(?!.*NoneType).*no[nt].iterable", "Llega un valor, y hacen falta varios."),
    (
        "",
        r"(?:output array|Output operand|(?:dot|matmul)\(\) takes).* ⏎ .*(?:dot|matmul)\(",
        "np.dot y np.matmul multiplican solo dos factores; un tercer argumento es el array donde "
        "escriben el resultado.",
    ),
    (
        "FloatingPointError",
        "",
        "Alguna celda ha llamado a np.seterr, y NumPy trata ahora sus avisos como errores. Quita "
        "esa llamada y reinicia el kernel.",
    ),
    ("UnboundLocalError", r"'(\w+)'", "Usas la variable {0} antes de darle un valor."),
    (
        "ValueError",
        r"^matmul|not aligned",
        "Las formas no encajan en un producto de matrices: el factor izquierdo debe tener tantas "
        "columnas como filas tiene el derecho.",
    ),
    (
        "ValueError",
        r"broadcast",
        "Las formas no encajan en una operación entrada a entrada o en una asignación.",
    ),
    ("ValueError", r"concatenation|same number of dim", "Las piezas que unes no encajan."),
    (
        "ValueError",
        r"truth value",
        "if, while, and y or necesitan un solo verdadero o falso, y aquí llega todo un array.",
    ),
    (
        "ValueError",
        r"values to unpack",
        "A la izquierda del = no hay tantos nombres como valores llegan por la derecha.",
    ),
    (
        "",
        r"NoneType",
        "Operas con None. Suele venir de una función sin return, o de un método como .sort(), "
        "que modifica el array y no devuelve nada.",
    ),
    (
        "TypeError",
        r"positional argument.* ⏎ $",
        "Tu función no recibe los argumentos que debe: conserva la línea def del enunciado.",
    ),
    ("TypeError", r"positional argument", "Llamas a una función con argumentos de más o de menos."),
    ("TypeError", r"keyword argument '(\w+)'", "Esa función no tiene ningún argumento {0}."),
    (
        "",
        r"Cannot cast ufunc",
        "Intentas guardar el resultado en un array cuyo tipo no lo admite, como decimales en uno "
        "de enteros.",
    ),
    ("TypeError", r"bitwise_xor|for \^", "En Python la potencia se escribe **, no ^."),
    ("TypeError", r"not callable", "Pones paréntesis tras algo que no es una función."),
    (
        "IndexError",
        r"out of (?:bounds|range)",
        "Pides una posición que no existe: con n elementos, los índices van de 0 a n − 1.",
    ),
    ("IndexError", r"too many indices", "Usas más índices que ejes tiene el array."),
    (
        "AttributeError",
        r"ndarray' object has no attribute '(isna|isnull|notna|fillna|dropna|iloc|loc|to_numpy)'",
        "{0} es de pandas, y aquí tienes un array de NumPy.",
    ),
    (
        "AttributeError",
        r"ndarray' object has no attribute 'median'",
        "Los arrays no tienen el método median: usa np.median, o np.nanmedian si hay huecos.",
    ),
    ("AttributeError", r"no attribute '(\w+)'", "Ese objeto no tiene nada que se llame {0}."),
    ("IndexError", r"boolean index", "La máscara no mide lo mismo que el eje al que la aplicas."),
    ("SyntaxError", r"expected ':'", "A esa línea le faltan los dos puntos del final."),
    ("SyntaxError", r"'(.)' was never closed", "Ahí se abre un {0} que no llega a cerrarse."),
    ("SyntaxError", r"unmatched '(.)'", "Ahí se cierra un {0} que no se había abierto."),
    (
        "SyntaxError",
        r"'return' outside function",
        "Ese return queda fuera de la función: le falta la sangría.",
    ),
    (
        "SyntaxError",
        "",
        "Python no entiende esa línea. Revisa los paréntesis, los dos puntos y la sangría.",
    ),
    ("TabError", "", "La sangría mezcla tabuladores y espacios, y Python no sabe compararlos."),
    ("IndentationError", "", "La sangría no cuadra: cada bloque va cuatro espacios más adentro."),
    ("AssertionError", "", "No se cumple lo que exige ese assert."),
    ("ZeroDivisionError", "", "Divides entre cero."),
    ("LinAlgError", r"Singular", "La matriz que intentas invertir no tiene inversa."),
    (
        "LinAlgError",
        r"not converge|infs or NaNs",
        "La matriz que le pasas tiene NaN o infinitos, que vienen de antes.",
    ),
    ("LinAlgError", r"imension(?!.*square)", "Esa rutina recibe arrays cuyas formas no admite."),
    ("AxisError", "", "Pides un eje que ese array no tiene: los ejes se cuentan desde 0."),
    (
        "",
        r"(?:only integers|must be integers|'[\w.]*float\d*'.* as an integer).* ⏎ .*[^/]/[^/]",
        "Un índice o un tamaño debe ser entero. La división / da decimales: usa // o int().",
    ),
    (
        "",
        r"only integer|must be integers|of integer|as an integer",
        "Un índice o un tamaño debe ser un entero, y ahí llega otra cosa.",
    ),
    (
        "TypeError",
        r"as a data type.* ⏎ .*(?:zeros|ones|empty)\(",
        "La forma va en un solo argumento, como en np.ones((3, 2)).",
    ),
    ("ValueError", r"cannot reshape", "Esa forma no tiene tantas entradas como el array."),
    (
        "",
        r"with a sequence|to Python scalars",
        "Donde hace falta un solo número llega todo un array.",
    ),
    ("LinAlgError", r"be square", "Esa rutina solo admite matrices cuadradas."),
    ("ModuleNotFoundError", r"'([\w.]+)'", "{0} está mal escrito o no está instalado."),
    ("RecursionError", "", "La función se llama a sí misma sin terminar nunca."),
    ("EOFError", "", "Los datos llegan como argumentos: no los pidas con input()."),
    ("SystemExit", "", "Para terminar una función usa return, no exit()."),
    ("NotImplementedError", "^ ⏎", "Queda un raise NotImplementedError() por borrar."),
)


def explain(incident: Incident) -> str:
    """What the error means; empty if we have nothing to add to Python's own message."""
    if incident.cause or incident.is_stop:
        return incident.cause
    if particular := _foreign_character(incident) or _missing_prefix(incident):
        return particular
    said = f"{incident.message} ⏎ {incident.line}".replace("\n", " ")
    for kind, pattern, explanation in _EXPLANATIONS:
        text = said if "⏎" in pattern else incident.message
        if kind in ("", incident.kind) and (match := re.search(pattern, text)):
            return explanation.format(*match.groups())
    return ""


def _foreign_character(incident: Incident) -> str | None:
    found = re.match(r"invalid (?:non-printable )?character.*U\+(\w+)", incident.message)
    if not (found and incident.is_syntax_error):
        return None
    character = chr(int(found[1], 16))
    if not unicodedata.category(character).startswith(("C", "Z")):
        for characters, (what, instead) in _LOOKALIKES.items():
            if character in characters:
                return (
                    f"El carácter {character} es {what}, como al copiar de un PDF o de un "
                    f"procesador de textos. Python solo entiende {instead}"
                )
        return f"Python no admite el carácter {character} fuera de un texto o de un comentario."
    return (
        f"En esa línea hay un carácter invisible (U+{found[1]}). Escríbela de nuevo, sin pegarla."
    )


def _missing_prefix(incident: Incident) -> str | None:
    """For a function of NumPy's that is called by its bare name."""
    found = re.match(r"name '(\w+)'", incident.message) if incident.kind == "NameError" else None
    if not found:
        return None
    name = found[1]
    if name == "linalg" or re.search(rf"(?<![\w.]){name} *\(", incident.line):
        for prefix, module in (("np", np), ("np.linalg", np.linalg)):
            if name in module.__all__:
                return f"{name} es de NumPy, y necesita su nombre completo: {prefix}.{name}."
    return None
