"""A student who knows nothing, but reads the options shrewdly, gains little."""

import re

import pytest

from autograder.model.questions import read_questions
from tests.helpers.marking import COURSE, UNITS

RESERVED = [q for unit in UNITS for q in read_questions(COURSE, unit) if q.for_tests]
REASON = r"\bporque\b"
ABSOLUTE = r"\b(nada|ningun\w*|siempre|nunca|tod[oa]s?|cualquier\w*|solo)\b"


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def shared_with_the_others(question, option):
    return sum(len(words(option.text) & words(o.text)) for o in question.options if o is not option)


def length_rank(question, option):
    return sum(len(other.text) > len(option.text) for other in question.options)


def distance_from_the_middle(question, option):
    numbers = [re.search(r"\d+(\.\d+)?", o.text) for o in question.options]
    if not all(numbers):
        return 0
    values = [float(number[0]) for number in numbers]
    own = values[question.options.index(option)]
    return abs(sum(value > own for value in values) - sum(value < own for value in values))


def has(pattern):
    return lambda _, option: bool(re.search(pattern, option.text, re.IGNORECASE))


CUES = {
    "length": lambda _, option: len(option.text),
    "words": lambda _, option: len(option.text.split()),
    "second longest": lambda question, option: length_rank(question, option) == 1,
    "third longest": lambda question, option: length_rank(question, option) == 2,
    "words shared with the other options": shared_with_the_others,
    "share of its words in the others": lambda q, o: (
        shared_with_the_others(q, o) / len(words(o.text))
    ),
    "words shared with the question": lambda q, o: len(words(o.text) & words(q.text)),
    "a middle number": distance_from_the_middle,
    "a reason": has(REASON),
    "an absolute": has(ABSOLUTE),
    "a comma or a colon": has("[,:] "),
    "no reason or absolute, and then shared words": lambda q, o: (
        shared_with_the_others(q, o) - 100 * has(f"{REASON}|{ABSOLUTE}")(q, o)
    ),
}


def chance_of_being_right(question, cue, best):
    scores = [cue(question, option) for option in question.options]
    tied = [o for o, score in zip(question.options, scores, strict=True) if score == best(scores)]
    return sum(option.right for option in tied) / len(tied)


@pytest.mark.parametrize("best", [max, min])
@pytest.mark.parametrize("cue", CUES)
def test_no_cue_of_wording_or_length_scores_over_35_percent(cue, best):
    chances = [chance_of_being_right(question, CUES[cue], best) for question in RESERVED]
    assert sum(chances) / len(chances) <= 0.35


@pytest.mark.parametrize("pattern", [REASON, ABSOLUTE])
def test_a_reason_or_an_absolute_says_little_of_an_option(pattern):
    rights = [o.right for q in RESERVED for o in q.options if has(pattern)(q, o)]
    assert 0.15 <= sum(rights) / len(rights) <= 0.35
