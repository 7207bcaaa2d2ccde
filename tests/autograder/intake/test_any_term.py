"""Random terms of a class with namesakes, in which the true author of each file is known."""

import random

import pytest

NAMES = ["Ana Inventada", "Ana Inventada", "Luis Inventado", "Eva Inventada", "Pau Inventado"]
UNITS = ["01-svd", "02-svd-analitica", "03-eckart-young"]


def number(unit, who):
    return 100 * (UNITS.index(unit) + 1) + who


def download(unit, authors):
    return {
        f"{NAMES[who]}_{number(unit, who)}_assignsubmission_file/x.ipynb": bytes([who])
        for who in authors
    }


def worksheet(term, unit):
    rows = [(number(unit, who), name, f"e{who}@example.edu") for who, name in enumerate(NAMES)]
    return term.worksheet(*rows)


@pytest.mark.parametrize("seed", range(20))
def test_nobody_is_merged_no_id_changes_and_worksheets_settle_everything(term, seed):
    chance = random.Random(seed)
    rows = "".join(f"{name},e{who}@example.edu\n" for who, name in enumerate(NAMES))
    own_list = term.table(f"Nombre,Correo\n{rows}")
    id_of, author_of = {}, {}

    def receive(unit, authors, class_list):
        got = term.receive(download(unit, authors), class_list, unit)
        assert len(got.ids) == len(authors) and not got.withdrawn
        for student_id, files in got.files.items():
            (who,) = files["x.ipynb"]
            assert id_of.setdefault((unit, who), student_id) == student_id
            assert author_of.setdefault(student_id, who) == who
        for records in term.roster.people():
            assert len({author_of[r.id] for r in records if r.id in author_of}) <= 1
        return got

    for unit in chance.choices(UNITS, k=5):
        class_list = chance.choice([None, None, own_list, worksheet(term, unit)])
        receive(unit, chance.sample(range(len(NAMES)), chance.randint(1, 4)), class_list)
    for unit in UNITS:
        got = receive(unit, range(len(NAMES)), worksheet(term, unit))
        assert (got.absent, got.to_review) == ([], {})
    assert len(term.roster.people()) == len(NAMES)
