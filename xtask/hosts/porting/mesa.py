"""Compiles and links sources as they are."""

from collections.abc import Iterable
from ctypes import byref, c_char_p

from opengl import api
from opengl.api import asked, gl
from opengl.program import complaint

STAGES = {
    "vert": api.VERTEX_SHADER,
    "tesc": 0x8E88,
    "tese": 0x8E87,
    "geom": 0x8DD9,
    "frag": api.FRAGMENT_SHADER,
    "comp": api.COMPUTE_SHADER,
}

# The suffix of its stage, and its text.
Unit = tuple[str, str]


def build(program: int, units: Iterable[Unit], *, links: bool = True) -> None:
    """Raises a `Fault` with the driver's message if it refuses them."""
    for stage, text in units:
        shader = gl.CreateShader(STAGES[stage])
        gl.AttachShader(program, shader)
        gl.DeleteShader(shader)
        gl.ShaderSource(shader, 1, byref(c_char_p(text.encode())), None)
        gl.CompileShader(shader)
        if not asked(gl.GetShaderiv, shader, api.COMPILE_STATUS):
            raise complaint(shader, gl.GetShaderInfoLog)
    if links:
        gl.LinkProgram(program)
        if not asked(gl.GetProgramiv, program, api.LINK_STATUS):
            raise complaint(program, gl.GetProgramInfoLog)
