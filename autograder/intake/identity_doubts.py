"""Why the lecturer should check whose a submission is."""

from autograder.campus.canvas.download import sounds_like_a_team
from autograder.intake.deliveries import Delivery
from autograder.intake.directory import Directory, Person
from autograder.intake.names import alike, words
from autograder.model.remarks import Kind, Remark, remark


def identity_doubts(
    directory: Directory,
    person: Person,
    deliveries: list[Delivery],
    groups: set[Delivery],
    has_list: bool,
) -> list[Remark]:
    """`groups` are the deliveries that are known to be a group's."""
    doubts = []
    first = deliveries[0]
    if has_list and not person.on_a_list:
        doubts.append(_why_not_listed(directory, person, first))
    elif has_list and first not in groups and not first.anonymous:
        if not alike(first.name, person.facts.name):
            doubts.append(remark(Kind.OTHER_NAME, first.name, person.facts.name))
        elif _may_be_a_namesakes(directory, person, first):
            doubts.append(remark(Kind.NAMESAKES))
    if sum(not delivery.doubtful for delivery in deliveries) > 1:
        doubts.append(remark(Kind.JOINED))
    for delivery in deliveries:
        if delivery.kind == "moodle" and not delivery.key:
            doubts.append(remark(Kind.NO_TEAM, delivery.name))
        if delivery not in groups and _looks_like_a_teams(delivery, person):
            doubts.append(remark(Kind.LOOKS_LIKE_TEAM, delivery.name))
    return doubts


def doubt_over_strays(owners: dict[Delivery, list[Person]]) -> None:
    """Ask for a look at «ana.ipynb» if «ana_foto.jpg» lies beside it, and is nobody's."""
    plain = [delivery for delivery in owners if delivery.kind == "plain"]
    strays = {stray: set(words(stray.key)) for stray in plain if not owners[stray]}
    for delivery in (delivery for delivery in plain if strays and owners[delivery]):
        own_words = set(words(delivery.key))
        for stray, its_words in strays.items():
            if own_words and own_words <= its_words:
                delivery.review.append(remark(Kind.MAY_OWN_A_STRAY, stray.entries[0].origin))


def _why_not_listed(directory: Directory, person: Person, delivery: Delivery) -> Remark:
    if person.facts.anonymous:
        return remark(Kind.ANONYMOUS)
    if directory.listed_as(person.facts.name or delivery.key):
        return remark(Kind.NAMESAKES_IN_MOODLE if delivery.kind == "moodle" else Kind.NAMESAKES)
    return remark(Kind.NOT_LISTED)


def _may_be_a_namesakes(directory: Directory, person: Person, delivery: Delivery) -> bool:
    """Whether its name is several people's, and no list given now singles one out."""
    if delivery.dealt_to:
        return False
    if delivery.kind != "plain" or len(directory.listed_as(delivery.key)) < 2:
        return False
    return directory.just_listed_as(delivery.key) != [person]


def _looks_like_a_teams(delivery: Delivery, person: Person) -> bool:
    """Canvas files a group's work under the group's name and one member's number."""
    if delivery.kind != "canvas":
        return False
    if person.on_a_list:
        return not delivery.anonymous and not alike(delivery.name, person.facts.name)
    return sounds_like_a_team(delivery.name)
