"""A first look at the grader."""

from pathlib import Path

from autograder.aula.folder import Aula
from autograder.cli.app import command
from autograder.cli.isolation import Isolation, NoIsolation, chosen_isolation

_AULA = Path("aula-demo")  # not an option, so that nobody invented joins a real class


@command
def demo(aislamiento: Isolation = "", sin_aislamiento: NoIsolation = False) -> None:
    """Inventa una clase de doce, con tres semanas y dos exámenes, y la califica en ./aula-demo."""
    from autograder.cli import terminal
    from autograder.workflows.demo.running import demo_news, run_demo

    isolation = chosen_isolation(aislamiento, sin_aislamiento)
    with terminal.ProgressBar() as progress:
        done = run_demo(Aula(_AULA), isolation, progress.show)
    terminal.show_export(done.exported)
    terminal.say_all(demo_news(done))
