"""The jobs that take or make finished modules."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import AssembleOptions, DisassembleOptions, OptimizeOptions, TextOptions, ValidateOptions
from ._results import Module, Translation, only_translation, translation

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack


def translate(module: Buffer, to: str, **options: Unpack[TextOptions]) -> Translation:
    """The one entry point of a module, or the one that the options choose, in a language such as `wgsl`."""
    return only_translation(_native.translate(_bytes(module), {**options, "to": to}))


def translate_all(module: Buffer, to: str, **options: Unpack[TextOptions]) -> list[Translation]:
    """A translation for each entry point."""
    return [translation(*text) for text in _native.translate(_bytes(module), {**options, "to": to})]


def optimize(module: Buffer, **options: Unpack[OptimizeOptions]) -> Module:
    """A module that does the same in fewer instructions."""
    return Module(_native.optimize(_bytes(module), options))


def validate(module: Buffer, **options: Unpack[ValidateOptions]) -> None:
    """Raises an `Error` that tells of the first rule that the module breaks."""
    _native.validate(_bytes(module), options)


def assemble(text: str | bytes, **options: Unpack[AssembleOptions]) -> Module:
    """A module, from its text."""
    return Module(_native.assemble(text.encode() if isinstance(text, str) else text, options))


def disassemble(module: Buffer, **options: Unpack[DisassembleOptions]) -> str:
    """The text of a module."""
    return _native.disassemble(_bytes(module), options)


def reflect(module: Buffer) -> dict[str, Any]:
    """What a module declares, with the keys of `spirant reflect --json`."""
    return dict(json.loads(_native.reflect(_bytes(module))))


def reflect_pipeline(modules: Mapping[str, Buffer]) -> dict[str, Any]:
    """The same for the modules of one pipeline, by their names. What a host creates is under the key `pipeline`."""
    return dict(json.loads(_native.reflect_pipeline([(name, _bytes(module)) for name, module in modules.items()])))


def _bytes(module: Buffer) -> bytes:
    """Any other buffer is copied, as another thread could change it during the job."""
    return module if isinstance(module, bytes) else memoryview(module).tobytes()
