from collections.abc import Callable, Sequence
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
_Texts: TypeAlias = list[tuple[str, str]]

VERSION: str

def compile(
    shaders: Sequence[_Shader], options: str, include: _Include
) -> tuple[list[tuple[bytes, _Texts]], str | None, list[str]]: ...
def check(shader: _Shader, options: str, include: _Include) -> str: ...
def preprocess(shader: _Shader, options: str, include: _Include) -> str: ...
def translate(module: bytes, options: str) -> _Texts: ...
def optimize(module: bytes, options: str) -> bytes: ...
def validate(module: bytes, options: str) -> None: ...
def assemble(text: bytes, options: str) -> bytes: ...
def disassemble(module: bytes, options: str) -> str: ...
def reflect(module: bytes) -> str: ...
def reflect_pipeline(modules: Sequence[tuple[str, bytes]]) -> str: ...
