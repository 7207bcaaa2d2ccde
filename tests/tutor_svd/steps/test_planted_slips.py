"""With a slip planted in a solution, the tutor names no absent cause and blames no other line.

This is a seeded sample; `python -m tests.tools.slips` tries them all.
"""

import random

import pytest

from tests.helpers.marking import UNITS
from tests.helpers.planted import objection, slips_of, true_names

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]
SAMPLE = 8


@pytest.mark.parametrize("unit", UNITS)
def test_no_message_names_an_absent_cause(unit):
    slips, reviewed = slips_of(unit), true_names()
    verdicts = [(slip, slip.verdict()) for slip in random.Random(unit).sample(slips, SAMPLE)]
    assert not all(verdict.solved for _, verdict in verdicts)
    for slip, verdict in verdicts:
        assert objection(slip, verdict, reviewed) is None, slip.text
