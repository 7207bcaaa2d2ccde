"""Ask a course's own library whether every symptom and rule in a unit's checks can work."""

from nbformat.v4 import new_code_cell, new_notebook

from autograder.build import kernel
from autograder.model.course import Course
from autograder.model.template import SETUP_TAG, Template, has_tag, is_answer, is_code

_AUDIT = """from tutor_svd._engine.entry import audit
solutions = {{name: globals()[name] for name in {names!r}}}
display({{"application/json": {{"faults": audit({unit!r}, solutions)}}}}, raw=True)"""


def faults_in_checks(course: Course, template: Template) -> list[str]:
    """A sentence for each fault. They would pass unseen, as the tutor hides them from students."""
    if not course.checks_folder(template.unit).is_dir():
        return []
    code = filter(is_code, template.source["cells"])
    sources = [cell["source"] for cell in code if is_answer(cell) or has_tag(cell, SETUP_TAG)]
    sources.append(_AUDIT.format(names=list(template.functions), unit=template.unit))
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    kernel.execute(course, course.solution(template.unit).with_suffix(".py"), notebook)
    shown = (output.get("data", {}) for output in notebook.cells[-1].outputs)
    return next(data["application/json"]["faults"] for data in shown if "application/json" in data)
