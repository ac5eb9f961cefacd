from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

__all__ = [
    "VERSION",
    "assemble",
    "check",
    "compile",
    "disassemble",
    "optimize",
    "preprocess",
    "reflect",
    "reflect_pipeline",
    "translate",
    "validate",
]

_Shader: TypeAlias = tuple[str, bytes, bool]
_Include: TypeAlias = Callable[[str], bytes | None] | None
_Keywords: TypeAlias = Mapping[str, object]
_Texts: TypeAlias = list[tuple[str, str]]

VERSION: str

def compile(
    shaders: Sequence[_Shader], options: _Keywords, include: _Include
) -> tuple[list[tuple[bytes, _Texts]], str | None, list[str]]: ...
def check(shader: _Shader, options: _Keywords, include: _Include) -> str: ...
def preprocess(shader: _Shader, options: _Keywords, include: _Include) -> str: ...
def translate(module: bytes, options: _Keywords) -> _Texts: ...
def optimize(module: bytes, options: _Keywords) -> bytes: ...
def validate(module: bytes, options: _Keywords) -> None: ...
def assemble(text: bytes, options: _Keywords) -> bytes: ...
def disassemble(module: bytes, options: _Keywords) -> str: ...
def reflect(module: bytes) -> str: ...
def reflect_pipeline(modules: Sequence[tuple[str, bytes]]) -> str: ...
