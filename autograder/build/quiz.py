"""A concept question that answers with no script: each option unfolds its own explanation."""

from collections.abc import Callable

from autograder.model.questions import Question


def question_html(question: Question, render: Callable[[str], str], number: int = 0) -> str:
    """`render` turns Markdown into HTML. Inline styles are all that an untrusted notebook keeps."""
    parts = [render(f"**{number}.** {question.text}" if number else question.text)]
    for position, option in enumerate(question.options):
        kind, verdict = ("correcta", "✔ Correcto.") if option.right else ("incorrecta", "✘ No.")
        label = render(f"**({chr(ord('a') + position)})** {option.text}").strip()
        parts.append(
            f'<details class="opcion {kind}" style="margin: 0.4em 0">'
            f"<summary>{label.removeprefix('<p>').removesuffix('</p>')}</summary>"
            f"<blockquote>{render(f'**{verdict}** {option.explanation}')}</blockquote></details>"
        )
    return '<div class="pregunta" style="margin-bottom: 1.5em">\n' + "\n".join(parts) + "\n</div>\n"
