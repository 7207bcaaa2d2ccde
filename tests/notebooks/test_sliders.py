"""nbval never moves a slider, and students move them after running any cell in any order."""

import json

import ipywidgets
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output

from tests.helpers.marking import COURSE, UNITS
from tutor_svd.graficos import deslizador as module


@pytest.fixture
def boxes(monkeypatch):
    """The sliders made from here on, in an IPython that shows figures as a kernel does."""
    import matplotlib.pyplot as plt
    from IPython.core.pylabtools import print_figure

    def show():
        if shell.display_pub is not publisher:  # outside a slider nobody looks
            display({"image/png": print_figure(plt.gcf(), bbox_inches=None)}, raw=True)
        plt.close("all")

    shell, made, widget = InteractiveShell.instance(), [], module._widget
    publisher = shell.display_pub
    plt.switch_backend("Agg")
    monkeypatch.setattr(plt, "show", show)
    monkeypatch.setattr(module, "_widget", lambda *a: made.append(widget(*a)) or ipywidgets.HTML())
    yield made
    InteractiveShell.clear_instance()


def view_at(box, index):
    slider, view = box.children
    slider.index = index
    return view.value


@pytest.mark.slow
@pytest.mark.parametrize("unit", UNITS)
def test_a_slider_draws_the_same_whatever_happens_to_the_variables(unit, boxes, monkeypatch):
    monkeypatch.chdir(COURSE.released / unit)
    namespace = {}
    lesson = json.loads((COURSE.released / unit / f"{unit}-leccion.ipynb").read_bytes())
    for cell in lesson["cells"]:
        if cell["cell_type"] == "code" and not boxes:
            exec("".join(cell["source"]), namespace)
    (box,) = boxes
    start, before = box.children[0].index, box.children[1].value
    for value in namespace.values():
        if isinstance(value, np.ndarray) and value.flags.writeable:
            value[...] = 0
    namespace.clear()
    last = view_at(box, len(box.children[0].options) - 1)
    assert "<img" in last and last.split('"')[3] != before.split('"')[3]
    assert view_at(box, start) == before


def draw(number):
    print(1 / number)
    display({"image/png": b"picture"}, raw=True)


def test_a_failed_redraw_replaces_the_picture_with_the_reason(boxes):
    module.deslizador(draw, "n", {0: (0,), 1: (1,)}, 1)
    failed = view_at(boxes[0], 0)
    assert "No se ha podido dibujar el valor 0" in failed and "<img" not in failed
    assert "<img" in view_at(boxes[0], 1)


def test_the_site_gets_every_frame_in_order(boxes, monkeypatch):
    monkeypatch.setenv("TUTOR_SVD_FOTOGRAMAS", "1")
    with capture_output() as shown:
        module.deslizador(draw, "n", {4: (4,), 0.5: (0.5,)}, 4)
    slider = shown.outputs[0].data["application/json"]
    assert [(f["valor"], f["texto"]) for f in slider["fotogramas"]] == [
        ("0.5", "2.0\n"),
        ("4", "0.25\n"),
    ]
    assert slider["inicial"] == 1
