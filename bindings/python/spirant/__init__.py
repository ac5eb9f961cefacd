"""A fast shader compiler: GLSL, SkSL and OpenCL C to SPIR-V, and from there to WGSL, GLSL, HLSL and MSL.

A wrong shader or module raises `Error`, and a wrong option `ValueError`. Other threads run during a job.
"""

from ._messages import Error, Label, Location, Message, Suggestion
from ._modules import assemble, disassemble, optimize, reflect, reflect_pipeline, translate, translate_all, validate
from ._native import VERSION
from ._options import (
    AssembleOptions,
    CompileOptions,
    DisassembleOptions,
    OptimizeOptions,
    TextOptions,
    ValidateOptions,
)
from ._results import Module, Translation
from ._shaders import Include, Source, check, compile, link, preprocess

__version__ = VERSION

__all__ = [
    "AssembleOptions",
    "CompileOptions",
    "DisassembleOptions",
    "Error",
    "Include",
    "Label",
    "Location",
    "Message",
    "Module",
    "OptimizeOptions",
    "Source",
    "Suggestion",
    "TextOptions",
    "Translation",
    "ValidateOptions",
    "assemble",
    "check",
    "compile",
    "disassemble",
    "link",
    "optimize",
    "preprocess",
    "reflect",
    "reflect_pipeline",
    "translate",
    "translate_all",
    "validate",
]

# A traceback then names the class as users import it.
Error.__module__ = __name__
