"""The formulas that students read, evaluated here and compared with NumPy."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tutor_svd import practica
from tutor_svd.practica import typeset
from tutor_svd.practica.document import Document, Formula
from tutor_svd.practica.kinds import KINDS

SEEDS = range(60)
LAMBDA = 1.7  # polynomials are compared at this point


def evaluate(side, plus_minus):
    code = side.replace("−", "-").replace("·", "*").replace("²", "**2").replace("±", plus_minus)
    code = re.sub(r"(?<=[\d)λ])(?=[√(λ])", "*", code)
    code = re.sub(r"√(\d+|\([^)]*\))", r"sqrt(\1)", code)
    code = re.sub(r"(\([^()]*\)) × (\([^()]*\))", r"cross(\1, \2)", code)
    code = re.sub(r"(?<![a-z])(\([^()]*,[^()]*\))", r"array(\1)", code)
    code = re.sub(r"\[(.*?)\]", r"Matrix([[\1]])", code.replace("] [", "] * ["))
    names = {"sqrt": np.sqrt, "cross": np.cross, "array": np.array, "Matrix": Matrix, "λ": LAMBDA}
    return np.asarray(eval(code.replace(";", "], ["), names), dtype=float)


class Matrix(np.ndarray):
    """`*` is the matrix product, as on paper."""

    def __new__(cls, rows):
        return np.array(rows, dtype=float).view(cls)

    def __mul__(self, other):
        return self @ other if isinstance(other, Matrix) else super().__mul__(other)


def claims(document):
    """The value that each name is given, once every numeric equality has been checked."""
    values = {}
    for formula in (block for block in document.blocks if isinstance(block, Formula)):
        for equation in formula.split(",  "):
            name, *_ = sides = equation.split(" = ")
            if re.search("λ[²( ]", name) and "I" not in name and sides[-1] == "0":
                values["polynomial"] = evaluate(name, "")
                continue
            if re.fullmatch("[xyz\\d −+]+ = 0", equation):
                continue
            if "[x; y]" in name:
                values.setdefault("systems", []).append(evaluate(name.split(" [x")[0], ""))
                continue
            numeric = [side for side in sides if not re.search("[A-Za-zσΣηκα₁₂]|^λ$", side)]
            for sign in "+-" if numeric and "≈" not in equation else "":
                first, *others = (evaluate(side, sign) for side in numeric)
                for other in others:
                    assert_allclose(other.squeeze(), first.squeeze(), atol=1e-9, err_msg=equation)
                values[name + sign if "±" in equation else name] = first
    return values


def close(found, expected):
    assert_allclose(np.squeeze(found), np.squeeze(expected), atol=1e-9)


def check_eigenproblem(said, name, gram, letter):
    eigenvalues = np.linalg.eigvalsh(gram)[::-1]
    close(said[name], gram)
    close([said["λ₁"], said["λ₂"]], eigenvalues)
    close(said[f"det({name} − λI)"], np.linalg.det(gram - LAMBDA * np.eye(2)))
    if "polynomial" in said:
        close(said["polynomial"], said[f"det({name} − λI)"])
    else:
        close([said["λ+"], said["λ-"]], eigenvalues)
    for system, value in zip(said.get("systems", []), eigenvalues, strict=False):
        close(system, gram - value * np.eye(2))
    close(gram @ said[letter + "₁"], eigenvalues[0] * said[letter + "₁"])


def check_first_steps(said, A):
    wide = A.shape == (2, 3)
    check_eigenproblem(said, *(("AAᵀ", A @ A.T, "u") if wide else ("AᵀA", A.T @ A, "v")))
    close([said["σ₁"], said["σ₂"]], np.linalg.svd(A, compute_uv=False))


@pytest.mark.parametrize("kind", ["svd 2x2", "svd 2x3", "svd 3x2"])
def test_worked_svd(kind):
    for seed in SEEDS:
        p = practica.problema(kind, seed)
        A, said = p.datos["A"], claims(p.solucion())
        close(claims(p.enunciado())["A"], A)
        check_first_steps(said, A)
        U, S, Vt = said["U"], said["Σ"], said["Vᵀ"]
        close(U @ S @ Vt, A)
        close(np.diag(S), np.linalg.svd(A, compute_uv=False))
        for letter, rows in (("u", U.T), ("v", Vt)):
            close(rows @ rows.T, np.eye(len(rows)))
            close([said[letter + n].ravel() for n in "₁₂₃"[: len(rows)]], rows)
        close(next(value for name, value in said.items() if name.startswith("σ₁u₁")), A)
        assert p.comprobar(U, S, Vt).correcta


def test_worked_rank_one():
    for seed in SEEDS:
        p = practica.problema("rango 1", seed)
        A, said = p.datos["A"], claims(p.solucion())
        check_first_steps(said, A)
        assert np.linalg.matrix_rank(said["A₁"], tol=1e-9) == 1
        close(np.linalg.norm(A - said["A₁"]), np.linalg.svd(A, compute_uv=False)[1])
        close(said["‖A − A₁‖_F"], np.linalg.norm(A - said["A₁"]))
        close(said["A − A₁"], A - said["A₁"])
        assert p.comprobar(said["A₁"], said["‖A − A₁‖_F"]).correcta


def test_worked_pca():
    for seed in SEEDS:
        p = practica.problema("pca", seed)
        X, said = p.datos["X"], claims(p.solucion())
        Xc = X - X.mean(axis=0)
        close(said["x̄"], X.mean(axis=0))
        close(said["X_c"], Xc)
        check_eigenproblem(said, "X_cᵀX_c", Xc.T @ Xc, "v")
        V = np.column_stack([said["v₁"], said["v₂"]])
        variances = [said["λ₁/(n − 1)"], said["λ₂/(n − 1)"]]
        close(V.T @ V, np.eye(2))
        close(V.T @ np.cov(X.T) @ V, np.diag(variances))
        close(said["T"], Xc @ V[:, 0])
        assert p.comprobar(said["x̄"], V.T, variances, said["T"]).correcta


def test_worked_gradient_step():
    for seed in SEEDS:
        p = practica.problema("gradiente", seed)
        given, said = claims(p.enunciado()), claims(p.solucion())
        X, Z, W, eta = (given[name] for name in ("X", "Z", "W₀", "η"))
        assert (X[:, -1] == 1).all()
        new = W + eta * X.T @ (Z - X @ W)
        close(said["W₁"], new)
        before, after = map(float, re.search(r"de (\S+) a (\S+)\.$", repr(p.solucion())).groups())
        close([before, after], [((Z - X @ weights) ** 2).sum() for weights in (W, new)])
        assert after < before


@pytest.mark.parametrize("kind", practica.TIPOS)
def test_every_equality_in_the_working_holds(kind):
    for seed in range(25):
        assert claims(practica.problema(kind, seed).pasos())


@pytest.mark.parametrize("kind", practica.TIPOS)
def test_every_formula_is_typeset_whole(kind):
    for seed in range(12):
        p = practica.problema(kind, seed)
        advice = Document(wrong.message for ask in p.variant.asks for wrong in ask.wrong)
        for document in (p.enunciado(), p.solucion(), p.resultado(), advice):
            ElementTree.fromstring(f"<body>{document.__html__()}</body>")
            for formula in re.findall(r"\$+([^$]+)\$+", document._repr_markdown_()):
                assert formula.isascii() and "/" not in formula
                assert formula.count("{") == formula.count("}")
            assert not set(repr(document)) & set("$\\*#")


def test_three_looks_of_a_formula():
    formula = "v₁ᵀ = 1/(2√5) · [1, −10; 3, 4]"
    assert typeset.latex(formula) == (
        r"v_{1}^{\top }=\frac{1}{2\sqrt{5}}\cdot "
        r"\begin{pmatrix} 1 & -10 \\ 3 & 4 \end{pmatrix}"
    )
    assert "<mfrac><mn>1</mn><mrow><mrow><mn>2</mn><msqrt>" in typeset.mathml(formula)
    assert typeset.plain(formula).splitlines() == [
        "    v₁ᵀ = 1/(2√5) · [ 1  −10 ]",
        "                    [ 3    4 ]",
    ]


@pytest.mark.parametrize("kind", practica.TIPOS)
def test_the_working_holds_with_the_wider_numbers_of_a_quiz(kind):
    for seed in range(25):
        assert claims(practica.Problema(KINDS[kind], seed, wide=True).pasos())
