"""Every variant of every family: what must pass, and what must not."""

import ast
import copy
import runpy
import shutil
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest

from autograder.base.errors import CourseError
from autograder.exams import wording
from autograder.exams.cases import draw_cases, passes
from autograder.exams.families import Family, read_families
from autograder.model import exam_check
from autograder.model.course import INSTALLED_ROOT, Course

FAMILIES = read_families(Course(INSTALLED_ROOT))
STARTER = files("autograder.exams") / "templates" / "familia.py.txt"
each_family = pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)


@cache
def cases_of(variant, seed="test"):
    return draw_cases(variant, seed)


def all_cases(variant, seed="test"):
    cases = cases_of(variant, seed)
    return [*cases.examples, *cases.ordinary, *cases.edges]


def compiled(variant, source):
    namespace = {"np": np}
    exec(source, namespace)
    return namespace[variant.family.name]


def test_each_unit_with_exercises_to_examine_has_a_family():
    assert {family.unit[:2] for family in FAMILIES} >= {f"0{number}" for number in range(9)}
    assert sum(len(family.variants) for family in FAMILIES) >= 214


@each_family
def test_the_printed_solution_passes_and_its_siblings_earn_nothing(family):
    for variant in family.variants:
        assert "variante" not in variant.solution
        assert passes(compiled(variant, variant.solution), all_cases(variant))
        passing = [v for v in family.variants if passes(v.solve, cases_of(variant).ordinary)]
        assert passing == [variant]


@each_family
def test_a_solver_written_from_the_statement_alone_agrees(family):
    path = Path(__file__).parent / "blind" / family.path.name
    if not path.exists():
        pytest.skip("nobody has solved this family from its statements")
    solver = runpy.run_path(str(path))["solver"]
    for variant in family.variants:
        for case in all_cases(variant) + all_cases(variant, "again"):
            result = solver(*variant.choices.values())(*copy.deepcopy(case.arguments))
            assert exam_check.coincide(result, case.expected), (variant.label, vars(case), result)


@each_family
def test_a_constant_or_the_examples_learnt_by_heart_earn_nothing(family):
    for variant in family.variants:
        cases = cases_of(variant)
        for answer in [0, *(case.expected for case in all_cases(variant))]:
            assert not passes(lambda *_, answer=answer: answer, cases.ordinary)
        known = {repr(case.arguments): case.expected for case in cases.examples}

        def recited(*arguments, known=known):
            return known[repr(arguments)]

        assert passes(recited, cases.examples)
        assert not any(passes(recited, [case]) for case in cases.ordinary)


@each_family
def test_signs_types_and_rounding_do_not_matter(family, monkeypatch):
    for variant in family.variants:
        all_cases(variant)
    svd, eigh, chance = np.linalg.svd, np.linalg.eigh, np.random.default_rng(0)

    def other_svd(A, **options):
        U, s, Vt = svd(A, **options)
        signs = chance.choice([-1, 1], max(A.shape))
        return U * signs[: U.shape[1]], s, Vt * signs[: len(Vt), None]

    def other_eigh(S):
        values, vectors = eigh(S)
        return values, vectors * chance.choice([-1, 1], len(S))

    monkeypatch.setattr(np.linalg, "svd", other_svd)
    monkeypatch.setattr(np.linalg, "eigh", other_eigh)
    finishes = [
        lambda result: result.tolist(),
        lambda result: result.astype(np.float32),
        lambda result: result.round(2),
        lambda result: result.round(4)[..., None],
    ]
    for variant in family.variants:
        for case in all_cases(variant):
            result = np.asarray(variant.solve(*copy.deepcopy(case.arguments)))
            assert all(exam_check.coincide(f(result), case.expected) for f in finishes)
            if case.edge and all(np.asarray(a).dtype.kind != "f" for a in case.arguments[:1]):
                floats = (case.arguments[0].astype(float), *case.arguments[1:])
                is_labels = family.name == "informe_por_clases"
                assert is_labels or exam_check.coincide(variant.solve(*floats), case.expected)


SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.Gt: ast.Lt,
    ast.Lt: ast.Gt,
    ast.GtE: ast.Lt,
    ast.LtE: ast.Gt,
}


def mutants(source):
    """The solution with one operator, transpose, axis or `ddof` changed."""
    for position in range(len(list(ast.walk(ast.parse(source))))):
        tree = ast.parse(source)
        node = list(ast.walk(tree))[position]
        if isinstance(node, ast.BinOp) and type(node.op) in SWAPS:
            node.op = SWAPS[type(node.op)]()
        elif isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            node.ops = [SWAPS[type(node.ops[0])]()]
        elif isinstance(node, ast.Attribute) and node.attr == "T":
            node.attr = "real"
        elif isinstance(node, ast.keyword) and node.arg in ("axis", "ddof"):
            node.value = ast.BinOp(ast.Constant(1), ast.Sub(), node.value)
        else:
            continue
        yield ast.unparse(tree)


@each_family
def test_a_mutant_earns_full_marks_only_if_it_is_right_on_other_data_too(family):
    failed = 0
    for variant in family.variants:
        cases = cases_of(variant)
        for source in mutants(variant.solution):
            mutant = compiled(variant, source)
            if passes(mutant, cases.ordinary + cases.edges):
                assert passes(mutant, all_cases(variant, "again")), source
            else:
                failed += 1
    assert failed >= len(family.variants)


@each_family
def test_the_check_cell_passes_the_solution_and_names_every_argument(family, capsys):
    namespace = {}
    exec(wording.setup_cell(), namespace)
    capsys.readouterr()
    for variant in family.variants:
        dealt = wording.dealt_variant(variant, cases_of(variant))
        exec(f"{dealt.solution}\n{dealt.check}", namespace)
        assert capsys.readouterr().out == "✔ Ejemplo 1\n✔ Ejemplo 2\n"
        exec(f"{dealt.stub}\n{dealt.check}", namespace)
        assert capsys.readouterr().out.startswith("○")
        assert "{{" not in dealt.statement
        prose = dealt.statement.replace(variant.signature, "")
        assert all(name in prose for name in variant.arguments)


def own_family(folder, old="", new="", name="longitudes"):
    path = folder / "solutions" / "10-mia" / "examen" / f"{name}.py"
    path.parent.mkdir(parents=True, exist_ok=True)
    (path.parents[1] / "10-mia-ejercicios.py").touch()
    path.write_text(STARTER.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return path


def test_a_lecturers_family_is_found_in_their_unit(tmp_path):
    own_family(tmp_path)
    (family,) = read_families(Course(tmp_path), ["10-mia"])
    variant = family.variants[-1]
    assert variant.solution == "def longitudes(A):\n    eje = 0\n    return np.abs(A).sum(axis=eje)"
    assert passes(variant.solve, all_cases(variant))
    shutil.copytree(family.path.parents[1], tmp_path / "solutions" / "11-otra")
    with pytest.raises(CourseError, match="se llama igual"):
        read_families(Course(tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("MINUTOS = 5", "", "no define bien MINUTOS"),
        ("def entradas(", "def entradas((", "SyntaxError"),
        ("cada {{linea}}", "cada línea", "no lleva {{linea}}"),
        ("np.abs(A).sum(axis=eje)", "np.linalg.norm(A, axis=eje)", "da lo mismo en las variantes"),
        ("np.abs(A).sum(axis=eje)", "7", "da siempre el mismo resultado"),
        ("np.abs(A).sum(axis=eje)", "A, A", "un solo número o un solo array"),
        ("np.abs(A).sum(axis=eje)", "np.log(-np.abs(A))", "un resultado claro"),
        ("np.abs(A).sum(axis=eje)", "ayudante(A)", r"falla en la línea 26 \(NameError"),
        ('{"A": azar', '{"B": azar', "no da «A»"),
    ],
)
def test_a_faulty_family_is_refused_with_the_cause(tmp_path, old, new, said):
    with pytest.raises(CourseError, match=said):
        for variant in Family(own_family(tmp_path, old, new)).variants:
            draw_cases(variant, "test")
