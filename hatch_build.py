"""Put the course inside the wheel. An editable install uses the checkout's instead."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleCourse(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            for name in ("solutions", "course", "nbgrader_config.py", "LICENSE"):
                build_data["force_include"][name] = f"autograder/bundled/{name}"
