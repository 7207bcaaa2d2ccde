"""The libraries that an answer may use besides NumPy. They are readied only for who asks."""

import re

# Imported before the student's clock starts, and outside the native sandbox: so a fixed list.
OFFERED = {
    "matplotlib": ["pyplot"],
    "pandas": [],
    "PIL": ["Image"],
    "scipy": ["linalg", "sparse", "sparse.linalg", "optimize", "stats"],
    "sklearn": ["datasets", "decomposition", "linear_model", "preprocessing"],
    "sympy": [],
}
# Uses with no import: drawing, scikit-learn's tables, and what only SciPy's sparse matrices have.
_IMPLIED = {
    "matplotlib.pyplot": r"\bpylab\b|\bgraficos\.\w+\(",
    "pandas": r"\bas_frame *= *True|\bset_output\(",
    "scipy.sparse": r"\.(to(coo|csr|csc|lil|dok)|indptr|getrow|getcol)\b",
}


def imported_by(code: str) -> list[str]:
    """The modules to have ready before running `code`."""
    code += "".join(f"\nimport {name}" for name, use in _IMPLIED.items() if re.search(use, code))
    statements = " ".join(re.findall(r"\bfrom +[\w.]+ +import\b|\bimport +[\w., ]+", code))
    modules = []
    for library, parts in OFFERED.items():
        if re.search(rf"\b{library}\b", statements):
            modules += [library, *(f"{library}.{part}" for part in parts if part in code)]
    return modules


def glimpsed_in(file: bytes) -> list[str]:
    """A quick guess, for a file that has not been read as a notebook yet."""
    verbs = ("import", "from")
    return [name for name in OFFERED if any(f"{verb} {name}".encode() in file for verb in verbs)]
