import numpy as np

TITULO = "El gradiente de otra pérdida"
MINUTOS = 15
ENUNCIADO = r"""
La tabla $X$, de $n \times d$, ya trae una última columna de unos, así que el último de los $d$ pesos de $w$ es el sesgo. El vector $y$ tiene $n$ entradas, y los residuos son $r = Xw - y$. Se quiere minimizar

$$L(w) = {{total}} \ell_i + \alpha\,R(w),$$

donde $\alpha$ es el número `alfa`, y además:

- {{coste}};
- {{castigo}}.

Escribe {{firma}}, que devuelve **el gradiente de $L$ en `w`**: un vector con sus $d$ derivadas parciales.
"""
OPCIONES = {
    "coste": {
        "cuadrados ponderados": r"$\ell_i = p_i\,r_i^2$, y `p` es un vector de $n$ números positivos",
        "log cosh": r"$\ell_i = \ln(\cosh r_i)$; recuerda que la derivada de $\cosh$ es $\sinh$",
        "raíz": r"$\ell_i = \sqrt{1 + r_i^2}$",
    },
    "castigo": {
        "sin el sesgo": r"$R(w) = w_1^2 + \dots + w_{d-1}^2$, que **deja fuera el sesgo**",
        "hacia w0": r"$R(w) = \|w - w_0\|^2$, **con el sesgo incluido**, y `w0` es un vector de $d$ entradas",
    },
    "total": {"suma": r"\sum_{i=1}^{n}", "media": r"\frac{1}{n}\sum_{i=1}^{n}"},
}
LIMITES = {"enteros": "todos los arrays son de enteros", "una_fila": "`X` tiene una sola fila"}


def solucion(X, y, w, p, w0, alfa, variante):
    r = X @ w - y
    if variante.coste == "cuadrados ponderados":
        gradiente = X.T @ (2 * p * r)
    elif variante.coste == "log cosh":
        gradiente = X.T @ np.tanh(r)
    else:
        gradiente = X.T @ (r / np.sqrt(1 + r**2))
    if variante.total == "media":
        gradiente = gradiente / len(y)
    if variante.castigo == "sin el sesgo":
        return gradiente + 2 * alfa * np.append(w[:-1], 0)
    else:
        return gradiente + 2 * alfa * (w - w0)


def entradas(azar, variante, caso):
    n, d = {"ejemplo": (4, 3), "una_fila": (1, 3)}.get(caso, (azar.entero(5, 8), azar.entero(3, 4)))
    X = np.array([[*azar.vector(caso, d - 1), 1] for _ in range(n)])
    w, p = azar.vector(caso, d), azar.integers(1, 5, n)
    if caso == "enteros":
        y = X @ w + azar.integers(-2, 3, n)
    else:
        y, p = np.round(X @ w + azar.normal(0, 1.5, n), 1), p / 2
    return {"X": X, "y": y, "w": w, "p": p, "w0": azar.vector(caso, d), "alfa": azar.decimal(0.2, 0.9)}
