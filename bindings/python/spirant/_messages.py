"""Errors and warnings."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Location:
    """A range of a file. Lines and columns count from 1. `start` and `end` are offsets into its text as UTF-8."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    start: int
    end: int


@dataclass(frozen=True)
class Label:
    """A place that helps to explain a message."""

    text: str
    location: Location


@dataclass(frozen=True)
class Suggestion:
    """An edit that is likely to mend what a message tells of."""

    replacement: str
    location: Location


@dataclass(frozen=True)
class Message:
    """One error or warning. As a string it is what the program shows, with the lines of source."""

    severity: Literal["error", "warning"]
    code: str | None
    """Such as `glsl-undeclared`. It stays the same when the wording changes."""
    message: str
    location: Location | None
    labels: tuple[Label, ...]
    expansions: tuple[Label, ...]
    """The places in macros that led to the problem, the outermost first."""
    included_from: tuple[Location, ...]
    notes: tuple[str, ...]
    suggestions: tuple[Suggestion, ...]
    rendered: str

    def __str__(self) -> str:
        return self.rendered


class Error(Exception):
    """A shader or a module is wrong, or has what its target lacks."""

    messages: tuple[Message, ...]
    """At least one error, among any warnings."""

    def __init__(self, messages: tuple[Message, ...]) -> None:
        super().__init__(messages)
        self.messages = messages

    def __str__(self) -> str:
        return "\n\n".join(message.rendered for message in self.messages)


def messages(text: str) -> tuple[Message, ...]:
    return tuple(map(_message, json.loads(text)))


def exception(text: str) -> Exception:
    """What the native module raises when a job fails."""
    failure = json.loads(text)
    found = tuple(map(_message, failure["messages"]))
    return ValueError(found[0].message) if failure["cause"] == "options" else Error(found)


def _message(fields: dict[str, Any]) -> Message:
    return Message(
        severity=fields["severity"],
        code=fields["code"],
        message=fields["message"],
        location=fields["location"] and Location(**fields["location"]),
        labels=tuple(map(_label, fields["labels"])),
        expansions=tuple(map(_label, fields["expansions"])),
        included_from=tuple(Location(**place) for place in fields["included_from"]),
        notes=tuple(fields["notes"]),
        suggestions=tuple(Suggestion(it["replacement"], Location(**it["location"])) for it in fields["suggestions"]),
        rendered=fields["rendered"],
    )


def _label(fields: dict[str, Any]) -> Label:
    return Label(fields["text"], Location(**fields["location"]))
