"""A package's HTML templates, in which any text stays text."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from autograder.base.markup import safe_html
from autograder.base.user_cache import cache_folder


class _CompiledTemplates(FileSystemBytecodeCache):
    """A cache that never fails. Compiling takes longer than filling in a whole class's pages."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # a damaged file
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


def templates_of(package: str, **filters: Callable[..., object]) -> Environment:
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(str(cache_folder() / "plantillas")),
    )
    environment.filters.update(filters, markdown=lambda text: Markup(safe_html(text)))
    return environment
