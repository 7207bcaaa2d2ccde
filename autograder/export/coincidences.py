"""The page of submissions that deserve a look side by side, for the instructor alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from autograder.export.coincidences_evidence import (
    LEAST_WORK,
    Evidence,
    Reason,
    Search,
    published,
    result,
    work,
)
from autograder.export.pages import render
from autograder.model.people import LARGEST_TEAM, distinct_names
from autograder.model.template import Template
from autograder.model.unit_results import Item, StudentResult, UnitResults

Owners = list[StudentResult]  # of one same file


@dataclass(frozen=True)
class Comparison:
    item: Item
    reasons: list[Reason]
    sides: list[Owners]
    published: str  # empty unless it is one of the sides


@dataclass(frozen=True)
class Case:
    rows: list[StudentResult]
    same_files: list[Owners]
    comparisons: list[Comparison]


def coincidences_page(results: UnitResults, template: Template) -> str:
    cases = find_cases(results, template)
    names = distinct_names(row.student for row in results.rows)
    return render("coincidences.html", unit=results, cases=cases, result=result, name_of=names)


def find_cases(results: UnitResults, template: Template) -> list[Case]:
    by_file = defaultdict(list)
    for row in results.rows:
        if row.outcome == "graded":
            by_file[row.version or row.student.id].append(row)
    files, team_of = list(by_file.values()), _teams(results)
    found, mates = [], defaultdict(list)
    for position, owners in enumerate(files):
        teams = {team_of[row.student.id] for row in owners}
        for team in teams:
            mates[team].append(position)
        if len(teams) > 1 and work(owners[0], template) >= LEAST_WORK:
            found.append(Evidence(Reason.SAME_FILE, None, frozenset([position])))
    found += Search([owners[0] for owners in files], list(mates.values()), template).evidence()
    return [_case(group, files, template) for group in _connected(found, len(files))]


def _teams(results: UnitResults) -> dict[str, str]:
    """Whoever works alone is a team of one."""
    sizes = Counter(row.student.group for row in results.rows)
    small = {group for group, size in sizes.items() if size <= LARGEST_TEAM and len(sizes) > 1}
    return {
        who.id: who.handin_of(results.unit).moodle_group
        or (who.group if who.group in small else "")
        or f"/{who.id}"
        for who in (row.student for row in results.rows)
    }


def _connected(found: list[Evidence], published_position: int) -> list[list[Evidence]]:
    """Evidence that shares a submission goes together."""
    groups: dict[frozenset[int], list[Evidence]] = {}
    for evidence in found:
        people, joined = evidence.between - {published_position}, [evidence]
        for others in [others for others in groups if not others.isdisjoint(people)]:
            people, joined = people | others, groups.pop(others) + joined
        groups[people] = joined
    return [groups[people] for people in sorted(groups, key=min)]


def _case(found: list[Evidence], files: list[Owners], template: Template) -> Case:
    def sides(evidence: list[Evidence]) -> list[Owners]:
        positions = {position for one in evidence for position in one.between}
        return [files[position] for position in sorted(positions - {len(files)})]

    comparisons = []
    for item in template.items:
        if here := [one for one in found if one.item == item]:
            reasons = list(dict.fromkeys(one.reason for one in here))
            cited = any(len(files) in one.between for one in here)
            comparisons.append(
                Comparison(item, reasons, sides(here), published(template, item) if cited else "")
            )
    rows = [row for owners in sides(found) for row in owners]
    return Case(rows, sides([one for one in found if not one.item]), comparisons)
