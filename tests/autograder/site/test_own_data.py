"""A student's own photo and table, as the browser's Python treats them."""

import base64

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from autograder.base.errors import CourseError
from autograder.site.browser import own_photo, own_table

VALUES = [[1200.5, 0.25, -3], [980.25, 0.5, 7], [1500, 0.75, 2], [700.75, 0.1, 5], [1100, 0.9, -1]]
CLEAN = """país,renta,tasa,saldo
Perú,1200.5,0.25,-3
Chile,980.25,0.5,7
España,1500,0.75,2
Cuba,700.75,0.1,5
México,1100,0.9,-1
"""
SPANISH = CLEAN.replace(",", ";").replace(".", ",")
HEADER, BODY = CLEAN.split("\n", 1)


def analysed(text, mark=""):
    content = base64.b64encode(text if isinstance(text, bytes) else text.encode()).decode()
    table = own_table.describe("t.csv", content, mark)
    chosen = [column["position"] for column in table["numeric"] if not column["reason"]]
    return table, own_table.analyse("t.csv", content, mark, chosen, True, None)


def test_the_result_is_scikit_learns():
    _, result = analysed(CLEAN)
    reference = PCA().fit(scaled := StandardScaler().fit_transform(VALUES))
    assert np.allclose(result["shares"], reference.explained_variance_ratio_)
    assert np.allclose([pair for _, *pair in result["weights"]], reference.components_[:2].T)
    points = [[point["x"], point["y"]] for point in result["points"]]
    assert np.allclose(points, reference.transform(scaled)[:, :2])
    assert result["points"][0]["label"] == "Perú"


@pytest.mark.parametrize(
    "text",
    [
        SPANISH.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + SPANISH.replace("1200,5", "1.200,5 €").replace("1500", "1.500"),
        CLEAN.replace("1200.5", '"$1,200.50"').replace("-3", "−3").replace("-1", "(1)"),
        f"Encuesta de 2024,,,\nAño,2024,,\n,,,\n{CLEAN},,,\nTotal,5481.5,2.5,10\nFuente: inventada",
        f"Encuesta,,Economía,Economía\n{CLEAN}",
        f"{HEADER}\n,euros,%,millones\n{BODY}",
        f"{HEADER}\n{BODY.replace('Cuba', HEADER + chr(10) + 'Cuba')}",
        CLEAN.replace(",", " , ").replace("\n", ",,\n\n"),
        CLEAN.replace("1200.5", "１２００．５"),
        "".join(f"{45000 + n if n else 'Fecha'},{row}\n" for n, row in enumerate(CLEAN.split())),
        CLEAN + "Haití,NA,0.3,1\nBelice,3,,\n",
        "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
        "".join(
            f"{line},{'fija' if n == 0 else 0.1}\n" for n, line in enumerate(CLEAN.splitlines())
        ),
    ],
)
def test_a_table_as_people_save_it_gives_the_same(text):
    result, clean = analysed(text)[1], analysed(CLEAN)[1]
    assert result["weights"] == [
        [n, pytest.approx(a), pytest.approx(b)] for n, a, b in clean["weights"]
    ]


@pytest.mark.parametrize(("header", "name"), [("", "columna 2"), ("país,2020,2021,2022\n", "2020")])
def test_a_missing_header_or_one_of_years_costs_no_row(header, name):
    _, result = analysed(header + BODY)
    assert (result["rows"], result["weights"][0][0]) == (5, name)


def test_what_is_left_out_or_could_be_read_two_ways_is_said():
    table, result = analysed("a;b\n1.200;3\n950;1\n2.300;9\n4.100;2\n12;7\nmucho;5\n")
    assert table["ambiguous"] == {"column": "a", "text": "1.200"}
    assert "«mucho»" in result["notes"][0] and "hueco: 1" in result["notes"][1]
    thousands = analysed("a;b\n1.200;3\n950;1\n2.300;9\n", mark=",")[1]
    assert thousands["shares"] == analysed("a;b\n1200;3\n950;1\n2300;9\n")[1]["shares"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "vacío"),
        ("nombre,color\nAna,rojo\n", "no veo ninguna"),
        ("nombre,edad\nAna,3\nLuis,4\n", "solo veo una, «edad»"),
        ("a,b\n1,2\n3,5\n", "Solo hay 2 filas"),
        ("a,b\n1,2\n1,5\n1,7\n", "al menos dos"),
    ],
)
def test_a_table_that_will_not_do_says_why(text, cause):
    with pytest.raises(CourseError, match=cause):
        analysed(text)


def test_a_photos_error_is_that_of_its_pixels_and_all_its_layers_give_it_back():
    image = np.random.default_rng(0).integers(60, 200, (12, 20, 4), dtype=np.uint8)
    image[:, :, 3] = 255
    pixels = base64.b64encode(image.tobytes()).decode()
    assert own_photo.compressed(pixels, 20, 12)["pixels"] == pixels
    result = own_photo.compressed(pixels, 20, 3)
    rebuilt = np.frombuffer(base64.b64decode(result["pixels"]), np.uint8).reshape(image.shape)
    error = np.linalg.norm(rebuilt - image.astype(float)) / np.linalg.norm(image[:, :, :3])
    assert result["error"] == pytest.approx(error, abs=1e-3)
    assert (result["numbers"], result["originalNumbers"]) == (3 * 3 * 33, 3 * 240)
