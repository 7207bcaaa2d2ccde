"""Changing single values in the text of ajustes.toml, and leaving all else as it was written."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from autograder.base.errors import CourseError
from autograder.model.setting_values import FILE_NAME, parse_toml, setting_key
from autograder.model.settings import UNIT_KEYS

Key = tuple[str, ...]  # such as ("plazo", "04"); a unit is always spelt as `setting_key` does


def values_of(text: str) -> dict[Key, Any]:
    return {_canonical(key): value for key, value in _leaves(parse_toml(text))}


def edited(text: str, changes: Mapping[Key, Any]) -> str:
    """The text with these values. None removes a setting."""
    for key, value in changes.items():
        expected = {k: v for k, v in (values_of(text) | {key: value}).items() if v is not None}
        if expected != values_of(text):
            text = _with_value(text, _as_spelt(key, text), value, expected)
    return text


def _with_value(text: str, key: Key, value: Any, expected: dict[Key, Any]) -> str:
    """TOML has several ways to write a table, and each takes a new value in another place."""
    for candidate in _candidates(text, key, value):
        with suppress(tomllib.TOMLDecodeError):
            if {_canonical(k): v for k, v in _leaves(tomllib.loads(candidate))} == expected:
                return candidate
    raise CourseError(f"No se puede cambiar «{'.'.join(key)}»: edita el texto de {FILE_NAME}.")


def _candidates(text: str, key: Key, value: Any) -> Iterator[str]:
    if value is None:
        without = _through_tomlkit(text, key, None)
        # A table that is left empty goes, but not the comments that were in it.
        comments = (line for line in text.splitlines() if line.lstrip().startswith("#"))
        yield _ending_with(without, [line for line in comments if line not in without])
        return
    line = f"{tomlkit.key(key).as_string()} = {_item(value).as_string()}"
    yield _ending_with(text, [line])
    yield f"{line}\n{text}"
    with suppress(TOMLKitError, ValueError, TypeError):
        yield _through_tomlkit(text, key, _item(value))


def _ending_with(text: str, lines: list[str]) -> str:
    return "\n".join([text.removesuffix("\n"), *lines, ""])


def _through_tomlkit(text: str, key: Key, item: Any) -> str:
    document = tomlkit.parse(text)
    _put(document, key, item)
    return tomlkit.dumps(document)


def _put(table: Any, key: Key, item: Any) -> None:
    name, rest = key[0], key[1:]
    if rest and name in table:
        _put(table[name], rest, item)
        if not list(_leaves(table[name].unwrap())):
            del table[name]
    elif item is None:
        del table[name]
    else:
        for inner in reversed(rest):
            item = _item({inner: item})
        table[name] = item


def _item(value: Any) -> Any:
    if not isinstance(value, dict):
        return tomlkit.item(value)
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _leaves(table: Mapping[str, Any], *path: str) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        is_weighted_marks = path[:1] == ("bloque",) and len(path) == 2
        if isinstance(value, dict) and not is_weighted_marks:
            yield from _leaves(value, *path, name)
        else:
            yield (*path, name), value


def _canonical(key: Key) -> Key:
    return (key[0], setting_key(key[1]), *key[2:]) if key[0] in UNIT_KEYS and key[1:] else key


def _as_spelt(key: Key, text: str) -> Key:
    """With the unit as the file already names it for this setting: 4, 04 or 04-pca."""
    for written, _ in _leaves(parse_toml(text)):
        if _canonical(written)[:2] == key[:2]:
            return (*written[:2], *key[2:])
    return key
