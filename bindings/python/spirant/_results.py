"""What the jobs return. Each is the built-in type that a graphics library takes, with more attributes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ._messages import Message


class Module(bytes):
    """SPIR-V."""

    warnings: Sequence[Message] = ()
    included_files: Sequence[str] = ()
    """What `#include` read, for a build or a reloader to watch."""


class Translation(str):
    """One entry point in another language."""

    warnings: Sequence[Message] = ()
    included_files: Sequence[str] = ()
    _json: str

    @cached_property
    def _facts(self) -> dict[str, Any]:
        return dict(json.loads(self._json))

    @property
    def entry_point(self) -> str:
        """What the entry point is called in the text."""
        return str(self._facts["entry_point"])

    @property
    def module_entry_point(self) -> str:
        """What it was called before."""
        return str(self._facts["module_entry_point"])

    @property
    def resources(self) -> list[dict[str, Any]]:
        """All that the host binds or sets, each with its `name`, `kind`, `origin` and `place`."""
        return list(self._facts["resources"])


def translation(text: str, facts: str) -> Translation:
    result = Translation(text)
    result._json = facts
    return result


def only_translation(texts: list[tuple[str, str]]) -> Translation:
    if len(texts) > 1:
        names = ", ".join(translation(*text).module_entry_point for text in texts)
        raise ValueError(f"there are several entry points, so give one as `entry_point`: {names}")
    return translation(*texts[0])
