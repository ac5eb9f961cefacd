"""The jobs that take shaders."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, overload

from . import _native
from ._messages import Error, Message, messages
from ._options import CompileOptions
from ._results import Module, Translation, only_translation

if TYPE_CHECKING:
    from typing_extensions import Unpack

Source = str | bytes | os.PathLike[str]
"""The text of a shader, or a path object that names its file."""

Include = Callable[[str], str | bytes | None]
"""Is given each path at which an included file may be, until it returns the contents."""


@overload
def compile(
    source: Source,
    name: str | None = None,
    *,
    to: None = None,
    include: Include | None = None,
    **options: Unpack[CompileOptions],
) -> Module: ...


@overload
def compile(
    source: Source,
    name: str | None = None,
    *,
    to: str,
    include: Include | None = None,
    **options: Unpack[CompileOptions],
) -> Translation: ...


def compile(
    source: Source,
    name: str | None = None,
    *,
    to: str | None = None,
    include: Include | None = None,
    **options: Unpack[CompileOptions],
) -> Module | Translation:
    """Compiles GLSL, SkSL or OpenCL C to SPIR-V, or on to a language such as `wgsl`, `essl300`, `hlsl` or `msl`.

    The suffix of `name` or of the path, or else the keyword `stage`, tells the language and the stage.
    """
    settings = options if to is None else {**options, "to": to}
    [(module, texts)], warnings, included = _native.compile([_shader(source, name)], settings, _reader(include))
    result = Module(module) if to is None else only_translation(texts)
    if warnings or included:
        _annotate(result, warnings, included)
    return result


def link(
    sources: Mapping[str, Source], *, include: Include | None = None, **options: Unpack[CompileOptions]
) -> list[Module]:
    """Compiles shaders in GLSL, by their names, as one program. It gives a module for each stage, in pipeline order."""
    shaders = [_shader(source, name) for name, source in sources.items()]
    stages, warnings, included = _native.compile(shaders, options, _reader(include))
    modules = [Module(module) for module, _ in stages]
    for module in modules:
        _annotate(module, warnings, included)
    return modules


def check(
    source: Source, name: str | None = None, *, include: Include | None = None, **options: Unpack[CompileOptions]
) -> Sequence[Message]:
    """The errors of a shader and its warnings, with those of likely bugs. They are returned, not raised."""
    try:
        return messages(_native.check(_shader(source, name), options, _reader(include)))
    except Error as error:
        return error.messages


def preprocess(
    source: Source, name: str | None = None, *, include: Include | None = None, **options: Unpack[CompileOptions]
) -> str:
    """The text of a shader in GLSL after preprocessing."""
    return _native.preprocess(_shader(source, name), options, _reader(include))


def _shader(source: Source, name: str | None) -> tuple[str, bytes, bool]:
    if isinstance(source, str):
        return name or "shader", source.encode(), False
    if isinstance(source, os.PathLike):
        with open(source, "rb", buffering=0) as file:
            return name or os.fspath(source), file.read(), True
    return name or "shader", source, False


def _reader(include: Include | None) -> Callable[[str], bytes | None] | None:
    if include is None:
        return None

    def read(path: str) -> bytes | None:
        contents = include(path)
        return contents.encode() if isinstance(contents, str) else contents

    return read


def _annotate(result: Module | Translation, warnings: str | None, included: list[str]) -> None:
    result.warnings = messages(warnings) if warnings else ()
    result.included_files = tuple(included)
