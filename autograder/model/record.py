"""All that an aula remembers of one student in one unit.

A person's mark is filed under the answer that they judged, so it leaves and returns with it.
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from autograder.model.definitions import fingerprint
from autograder.model.final_marks import spanish_number
from autograder.model.findings import Findings
from autograder.model.hand_mark import Answer, HandMark
from autograder.model.remarks import Kind, Remark, remark, sentences, stored_remarks
from autograder.model.template import Template
from autograder.model.unit_results import Item
from autograder.model.versions import Version, admit, now, surely_replaces

_ONE_SITTING = timedelta(seconds=30)


@dataclass
class Judged:
    """An answer and a person's word on it."""

    answer: str = ""
    mark: HandMark = field(default_factory=HandMark)
    # By cell, as in the gradebook. Any `mark.points` are spread over `manual`.
    manual: dict[str, float] = field(default_factory=dict)
    extra: dict[str, float] = field(default_factory=dict)
    score: float | None = None  # when it was set aside

    @property
    def is_empty(self) -> bool:
        return self.mark.is_empty and not self.manual and not self.extra

    def as_mark(self) -> HandMark:
        """The whole mark of an answer that was set aside, with its extra credit apart."""
        points, extra = self.mark.points, sum(self.extra.values())
        if points is None and self.manual and self.score is not None:
            points = round(self.score - extra, 9)
        return replace(self.mark, points=points, extra=extra)


@dataclass
class Record:
    versions: list[Version] = field(default_factory=list)  # the oldest first
    counting: str = ""  # digest of the version that `findings` is about
    tests: str = ""  # digest of what graded it; empty if it has to be graded again
    waiting: bool = False  # a command was about to grade it
    findings: Findings = field(default_factory=Findings)
    fingerprints: dict[str, str] = field(default_factory=dict)  # of each item's present answer
    judged: dict[str, dict[str, Judged]] = field(default_factory=dict)  # by item and fingerprint
    comments: list[str] = field(default_factory=list)  # all that have been sent to a campus
    replaced: dict[str, Any] = field(default_factory=dict)  # the last hand-in's points and changes
    settled: list[Remark] = field(default_factory=list)  # reasons that a person has looked into
    flagged: bool = False  # as last written to the gradebook
    flagged_by_hand: bool = False
    log: list[list[str]] = field(default_factory=list)  # moment, Spanish sentence and topic

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Record":
        record = cls(**stored)
        record.versions = [Version.from_stored(version) for version in stored["versions"]]
        record.settled = stored_remarks(stored["settled"])
        record.findings = Findings.from_stored(stored["findings"])
        record.judged = {
            item: {key: Judged(**j | {"mark": HandMark(**j["mark"])}) for key, j in answers.items()}
            for item, answers in stored["judged"].items()
        }
        return record

    @property
    def version(self) -> Version:
        """The one that counts."""
        return self.version_of(self.counting)

    def version_of(self, digest: str) -> Version:
        return next(version for version in self.versions if version.digest == digest)

    def note(self, event: str, topic: str = "") -> None:
        """Add an event to the log.

        It replaces one on its topic from a moment ago, as marks are saved while they are typed.
        """
        moment = datetime.fromisoformat(now())
        for entry in self.log[-2:] if topic else ():
            if entry[2] == topic and moment - datetime.fromisoformat(entry[0]) < _ONE_SITTING:
                self.log.remove(entry)
        self.log.append([now(), event, topic])

    def receive(self, arrival: Version, files_were_missing: bool = False) -> None:
        """Add a hand-in, or what a download says of one that is known."""
        if admit(self.versions, arrival, self.counting):
            self.note(f"Llega la entrega {arrival.digest[:6]}, en «{arrival.source}».")
        elif files_were_missing:
            self.tests = ""
            for version in self.versions:
                version.unreadable_by = ""
        if arrival.chosen_at and arrival.digest != self.counting:
            self.note(f"Se elige la entrega {arrival.digest[:6]} con --estudiante.")

    def inherit(self, group: "Record") -> None:
        """Take a group's hand-ins and marks, where this member has none of their own."""
        group, known = copy.deepcopy(group), {version.digest for version in self.versions}
        if not known:
            vars(self).update(vars(group))
            return
        self.versions += [version for version in group.versions if version.digest not in known]
        self.comments += group.comments
        for item, answers in group.judged.items():
            self._adopt(item, answers)

    def hand_over(self, version: Version, heirs: list["Record"]) -> None:
        """Give up somebody else's hand-in, with the marks on answers that it alone has."""
        if self.counting:
            self.version.fingerprints = dict(self.fingerprints)
        self.versions.remove(version)
        for item, key in version.fingerprints.items():
            own = (other.fingerprints.get(item) for other in self.versions)
            if key not in own and (judged := self.judged.get(item, {}).pop(key, None)):
                for heir in heirs:
                    heir._adopt(item, {key: copy.deepcopy(judged)})
        self.note(f"Se retira la entrega {version.digest[:6]}, que es de otra persona.")
        self.replaced = {}
        if version.digest == self.counting:
            self.counting, self.settled = "", []
            for other in self.versions:
                other.doubt = other.doubt or remark(Kind.TAKEN_AWAY)

    def _adopt(self, item: str, answers: dict[str, Judged]) -> None:
        own = self.judged.setdefault(item, {})
        own |= {key: j for key, j in answers.items() if own.get(key, Judged()).is_empty}

    def due(self, tests: str) -> Version | None:
        """The version to run next: the newest that may count, unless it has been run."""
        candidates = (v for v in reversed(self.versions) if not self._is_ruled_out(v, tests))
        best = next(candidates, None) or self._least_unreadable()
        return None if (best.digest, tests) == (self.counting, self.tests) else best

    def _is_ruled_out(self, version: Version, tests: str) -> bool:
        if version.unreadable_by == tests:
            return True
        return version.compared_by == tests and self._may_not_lower(version)

    def _may_not_lower(self, version: Version) -> bool:
        """Whether only the order of arrival says that it replaces the one that counts."""
        if not self.counting or not self.findings.readable or self.version.unreadable_by:
            return False
        return version in self._later_versions() and not surely_replaces(version, self.version)

    def _later_versions(self) -> list[Version]:
        return self.versions[self.versions.index(self.version) + 1 :]

    def items_lowered_by(self, findings: Findings, template: Template) -> list[str]:
        """The items that would lose points if these were the findings for the present answers."""
        regraded = replace(self, findings=findings)
        return [
            item.name
            for item in template.items
            if (regraded.answer(item, template).score or 0)
            < (self.answer(item, template).score or 0)
        ]

    def store(self, digest: str, findings: Findings, tests: str, template: Template) -> None:
        """Take in what a judge found in one version, which counts unless another has to."""
        version = self.version_of(digest)
        version.unreadable_by = "" if findings.readable else tests
        version.cause = "" if findings.readable else " ".join(sentences(findings.notes))
        version.other_unit = findings.other_unit
        version.would_lower = (
            findings.readable
            and self._may_not_lower(version)
            and _earns_less(findings, self.findings, template)
        )
        version.compared_by = tests if version.would_lower and not findings.faulty else ""
        if version.would_lower:
            return
        others_may_be_read = any(other.unreadable_by != tests for other in self.versions)
        if findings.readable or (not others_may_be_read and version is self._least_unreadable()):
            self._count(version, findings, tests, template)

    def _count(self, version: Version, findings: Findings, tests: str, template: Template) -> None:
        """Make it the version that counts, with these findings."""
        digest, before = version.digest, self.total(template)
        is_same_version = digest == self.counting
        replaces_another = bool(self.counting) and not is_same_version
        lowered = self.items_lowered_by(findings, template) if replaces_another else []
        if replaces_another:
            self.version.fingerprints = dict(self.fingerprints)
        changed = [
            item.name
            for item in template.items
            if self._refile(item, template, findings, digest, is_same_version)
        ]
        if replaces_another:
            self.settled = []
            if not self.version.other_unit:
                self.replaced = {"points": before, "items": changed}
        if tests != self.tests:
            unchanged = (name for name in lowered if name not in changed)
            findings.review += [remark(Kind.TESTS_ALSO_CHANGED, name) for name in unchanged]

        scores_differ = findings.scores != self.findings.scores
        self.counting, self.findings = digest, findings
        if is_same_version and scores_differ:
            for later in self._later_versions():  # they were compared with the earlier scores
                later.compared_by = ""
        self.tests = "" if findings.faulty else tests
        after = self.total(template)
        if not is_same_version:
            self.note(f"Cuenta la entrega {digest[:6]}: {version.cause or points(after) + '.'}")
        elif after != before:
            self.note(f"Al calificar de nuevo pasa de {points(before)} a {points(after)}.")

    def _least_unreadable(self) -> Version:
        return max(reversed(self.versions), key=lambda version: not version.other_unit)

    def _refile(
        self, item: Item, template: Template, findings: Findings, digest: str, same_version: bool
    ) -> bool:
        """Point the item at its answer in `findings`, and say whether that is another one."""
        old, new = self.fingerprints.get(item.name, ""), answer_key(item, findings, digest)
        answers = self.judged.setdefault(item.name, {})
        judged = answers.get(old, Judged())
        if old != new:
            judged.score = self.answer(item, template).score
            answers.pop(old, None)
            if not judged.is_empty:
                # Reading the same files otherwise does not undo what a person made of them.
                answers[new if same_version else old] = judged
                if not same_version:
                    self.note(f"{item.name}: cambia la respuesta, y se aparta lo puesto a mano.")
            if new in answers and not same_version:
                self.note(f"{item.name}: vuelve una respuesta ya revisada, con su nota.")
        self.fingerprints[item.name] = new
        return old != new

    def present(self, item: Item) -> Judged:
        """What a person has said of the answer that counts now."""
        return self.judged.get(item.name, {}).get(self.fingerprints.get(item.name, ""), Judged())

    def file(self, item: Item, judged: Judged, template: Template) -> None:
        """Make `judged` the person's word on the item's present answer."""
        before = self.answer(item, template)
        judged = replace(judged, answer=self.findings.answers.get(item.name, ""))
        key = self.fingerprints.setdefault(item.name, "")
        self.judged.setdefault(item.name, {})[key] = judged
        after, by = self.answer(item, template), judged.mark.by or "a mano"
        topic = judged.mark.by and f"{item.name} {key} {by}"
        if (before.score, before.mark.points) != (after.score, after.mark.points):
            self.note(f"{item.name}: {points(after.score)} ({by}).", topic and f"points {topic}")
        if (comment := judged.mark.comment) != before.mark.comment:
            said = f"comentario «{comment}»" if comment else "se quita el comentario"
            self.note(f"{item.name}: {said} ({by}).", topic and f"comment {topic}")

    def restate(
        self, item: Item, restated: Callable[[HandMark], HandMark], template: Template
    ) -> bool:
        """Rewrite the item's marks, also those that may yet come back. Says if any changed."""
        changed = False
        for judged in list(self.judged.get(item.name, {}).values()):
            if (mark := restated(judged.mark)) == judged.mark:
                continue
            changed = True
            if judged is self.present(item):
                self.file(item, replace(judged, mark=mark), template)
                continue
            if mark.points is not None:
                judged.score = _sum([mark.points, *judged.extra.values()])
            judged.mark = mark
        return changed

    def remember_comments(self, template: Template) -> None:
        """Keep the present comments, so that a later upload can tell them from other people's."""
        present = (self.present(item).mark.comment for item in template.items)
        self.comments = list(filter(None, dict.fromkeys([*self.comments, *present])))

    def set_aside(self, item: Item) -> list[Judged]:
        """What a person said of the item's other answers."""
        answers, key = self.judged.get(item.name, {}), self.fingerprints.get(item.name)
        return [judged for other, judged in answers.items() if other != key and not judged.is_empty]

    def automatic(self, item: Item, cell: str) -> float | None:
        # Even a blank waits for a person, if it replaces an answer that they had judged.
        return None if item.written and self.set_aside(item) else self.findings.scores.get(cell)

    def answer(self, item: Item, template: Template) -> Answer:
        judged, cells = self.present(item), template.graded_cells(item)
        automatic = {cell: self.automatic(item, cell) for cell in cells}
        mark = replace(judged.mark, extra=_sum([judged.extra.get(c, 0) for c in cells]) or 0)
        if mark.points is None and judged.manual.keys() & automatic.keys():
            mark = replace(mark, points=_sum([judged.manual.get(c, automatic[c]) for c in cells]))
        earned = _sum(list(automatic.values())) if mark.points is None else mark.points
        return Answer(
            self.fingerprints.get(item.name, ""),
            _sum(list(automatic.values())),
            mark,
            _sum([earned, mark.extra]),
            [(earlier.answer, earlier.as_mark()) for earlier in self.set_aside(item)],
        )

    def total(self, template: Template) -> float | None:
        scores = [self.answer(item, template).score for item in template.items]
        return _sum([s for s in scores if s is not None]) if set(scores) != {None} else None

    @property
    def so_far(self) -> list[Version]:
        """The version that counts and those before it."""
        versions = self.versions[: self.versions.index(self.version) + 1]
        return [version for version in versions if not version.other_unit]

    @property
    def sent_at(self) -> datetime | None:
        """The campus's time. A file that comes by other means is no earlier than the last one."""
        times = [version.sent_at for version in self.so_far if version.sent_at]
        return datetime.fromisoformat(times[-1]) if times else None

    @property
    def notes(self) -> tuple[str, ...]:
        return sentences([*self.version.notes, *self.findings.notes])

    def change(self, template: Template) -> str:
        """A sentence on what the last hand-in changed, if there were several."""
        if not self.replaced:
            return ""
        before, after = points(self.replaced["points"]), points(self.total(template))
        changed = ", ".join(self.replaced["items"])
        what = f"cambia {changed}" if changed else "no cambia ninguna respuesta"
        sentence = f"Entrega de nuevo: pasa de {before} a {after}; {what}."
        if waiting := [item.name for item in template.items if self._awaits_a_person(item)]:
            sentence += f" Se aparta lo puesto a mano en {', '.join(waiting)}."
        return sentence

    def _awaits_a_person(self, item: Item) -> bool:
        return bool(self.set_aside(item)) and self.present(item).is_empty

    def reasons(self, template: Template) -> list[Remark]:
        """Why a person should look, leaving out what one has settled."""
        if not self.counting:
            return []
        version = self.version
        reasons = [*version.review, *filter(None, [version.doubt]), *self.findings.review]
        for later in self._later_versions() if self.findings.readable else ():
            if later.would_lower:
                reasons.append(remark(Kind.LATER_WOULD_LOWER, later.digest[:6], later.source))
            elif later.unreadable_by and not later.other_unit:
                reasons.append(remark(Kind.LATER_UNREADABLE, later.digest[:6], detail=later.cause))
        reasons += [
            remark(Kind.MARKED_ANSWER_CHANGED, item.name)
            for item in template.items
            if not item.written and self._awaits_a_person(item)
        ]
        if self.flagged_by_hand:
            reasons.append(remark(Kind.FLAGGED))
        return [reason for reason in reasons if reason not in self.settled]

    def settle(self, settled: bool, by: str, template: Template) -> None:
        """Take the row out of review, or put it back there."""
        before = self.reasons(template)
        self.flagged_by_hand = False
        if settled:
            self.settled += self.reasons(template)
        else:
            self.settled = []
            self.flagged_by_hand = not self.reasons(template)
        if self.reasons(template) != before:
            event = "Se da por revisada" if settled else "Vuelve a revisión"
            self.note(f"{event} ({by or 'a mano'}).")


def _earns_less(new: Findings, old: Findings, template: Template) -> bool:
    """Whether it gets less from the tests, or could get less once a person has marked the rest."""

    def tested(findings: Findings) -> float:
        return round(sum(findings.scores.get(test.grade_id) or 0 for test in template.tests), 9)

    def at_best(findings: Findings) -> float:
        answered = (i for i in template.items if i.written and findings.scores.get(i.name) is None)
        return round(tested(findings) + sum(item.points for item in answered), 9)

    return tested(new) < tested(old) or at_best(new) < at_best(old)


def answer_key(item: Item, findings: Findings, digest: str) -> str:
    """The fingerprint under which a person's mark on this answer is filed."""
    if item.name not in findings.answers:  # whoever marks it has looked at the files themselves
        return digest
    text = "\n".join([findings.helpers.get(item.name, ""), findings.answers[item.name]])
    return fingerprint(text, item.is_code)


def points(value: float | None) -> str:
    if value is None:
        return "sin nota"
    return f"{spanish_number(value)} {'punto' if value == 1 else 'puntos'}"


def _sum(scores: list[float | None]) -> float | None:
    return None if None in scores else round(sum(filter(None, scores)), 9)
