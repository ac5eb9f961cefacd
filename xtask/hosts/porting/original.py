"""Draws the scene with OpenGL, from the sources as they are."""

import ctypes
from collections.abc import Callable, Iterator
from ctypes import byref, c_char_p, c_float, c_int

from opengl import api
from opengl.api import Contexts, asked, gl

from . import scene
from .mesa import Unit, build

TEXTURE_2D, TEXTURE_RECTANGLE, WRAP_S, WRAP_T, CLAMP_TO_EDGE = 0x0DE1, 0x84F5, 0x2802, 0x2803, 0x812F
RENDERBUFFER, RGBA, RGBA8, DEPTH32F, UNSIGNED_BYTE = 0x8D41, 0x1908, 0x8058, 0x8CAC, 0x1401
ACTIVE_ATTRIBUTES, COLOR_AND_DEPTH = 0x8B89, 0x4100
SAMPLERS = {0x8B5E: TEXTURE_2D, 0x8B63: TEXTURE_RECTANGLE}
# The rows and the columns of each type.
FLOATS = {api.FLOAT: (1, 1), 0x8B50: (2, 1), 0x8B51: (3, 1), 0x8B52: (4, 1)}
FLOATS |= {0x8B5A: (2, 2), 0x8B5B: (3, 3), 0x8B5C: (4, 4)}
INTEGERS = {api.INT: 1, 0x8B53: 2, 0x8B56: 1}
# The array of each attribute of the fixed-function pipeline, its function, and the arguments before the type.
FIXED_ARRAYS = {
    "gl_Vertex": (0x8074, "VertexPointer", [4]),
    "gl_Normal": (0x8075, "NormalPointer", []),
    "gl_Color": (0x8076, "ColorPointer", [4]),
    "gl_MultiTexCoord0": (0x8078, "TexCoordPointer", [4]),
}
STRIDE = 16

SHADERTOY = """#version 300 es
precision highp float;
precision highp int;
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform highp sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
%s
out vec4 picture;
void main() { mainImage(picture, gl_FragCoord.xy); picture.a = %s; }
"""


def draw(units: list[Unit], blocks: dict[str, bytes], *, is_on_screen: bool) -> bytes:
    """The rows from the bottom up. `blocks` has the contents of uniform blocks, by name."""
    alpha = "1.0" if is_on_screen else "picture.a"
    units = [(stage, SHADERTOY % (text, alpha) if "mainImage" in text else text) for stage, text in units]
    # New contexts have no state from the program before.
    Contexts().enter(is_es=any("precision" in text for _, text in units))
    program = gl.CreateProgram()
    build(program, units)
    gl.UseProgram(program)
    set_uniforms(program)
    set_blocks(program, blocks)
    set_attributes(program)
    prepare_target()
    gl.DrawArraysInstanced(api.TRIANGLES, 0, scene.VERTICES, scene.INSTANCES)
    pixels = ctypes.create_string_buffer(scene.WIDTH * scene.HEIGHT * 4)
    gl.ReadPixels(0, 0, scene.WIDTH, scene.HEIGHT, RGBA, UNSIGNED_BYTE, pixels)
    api.check("drawing")
    return pixels.raw


def prepare_target() -> None:
    gl.BindFramebuffer(api.FRAMEBUFFER, asked(gl.GenFramebuffers, 1))
    for attachment, layout in ((api.COLOR_ATTACHMENT0, RGBA8), (api.DEPTH_ATTACHMENT, DEPTH32F)):
        image = asked(gl.GenRenderbuffers, 1)
        gl.BindRenderbuffer(RENDERBUFFER, image)
        gl.RenderbufferStorage(RENDERBUFFER, layout, scene.WIDTH, scene.HEIGHT)
        gl.FramebufferRenderbuffer(api.FRAMEBUFFER, attachment, RENDERBUFFER, image)
    gl.Viewport(0, 0, scene.WIDTH, scene.HEIGHT)
    gl.Enable(api.DEPTH_TEST)
    gl.Clear(COLOR_AND_DEPTH)


def active(program: int, count: int, describe: Callable[..., int]) -> Iterator[tuple[str, int]]:
    """The name and the type of each uniform or attribute, and of each element of an array."""
    for index in range(asked(gl.GetProgramiv, program, count)):
        length, kind, text = c_int(), c_int(), ctypes.create_string_buffer(200)
        describe(program, index, len(text), None, byref(length), byref(kind), text)
        name = text.value.decode()
        for element in range(length.value):
            yield f"{name[:-3]}[{element}]" if name.endswith("[0]") else name, kind.value


def set_uniforms(program: int) -> None:
    for unit, (name, kind) in enumerate(active(program, api.ACTIVE_UNIFORMS, gl.GetActiveUniform)):
        location = gl.GetUniformLocation(program, name.encode())
        if name.startswith("gl_ModelViewProjectionMatrix"):
            gl.LoadMatrixf((c_float * 16)(*scene.floats("gl_ModelViewProjectionMatrix", 4, 4)))
        elif kind in SAMPLERS:
            bind_texture(unit, SAMPLERS[kind], scene.texture(name))
            gl.Uniform1i(location, unit)
        elif kind in INTEGERS:
            getattr(gl, f"Uniform{INTEGERS[kind]}iv")(location, 1, api.integers(scene.integers(name, INTEGERS[kind])))
        else:
            rows, columns = FLOATS[kind]
            values = (c_float * (rows * columns))(*scene.floats(name, rows, columns))
            if columns > 1:
                getattr(gl, f"UniformMatrix{rows}fv")(location, 1, 0, values)
            else:
                getattr(gl, f"Uniform{rows}fv")(location, 1, values)


def bind_texture(unit: int, target: int, texels: bytes) -> None:
    gl.ActiveTexture(api.TEXTURE0 + unit)
    gl.BindTexture(target, asked(gl.GenTextures, 1))
    gl.TexImage2D(target, 0, RGBA8, scene.TEXTURE_SIZE, scene.TEXTURE_SIZE, 0, RGBA, UNSIGNED_BYTE, texels)
    for setting, value in ((api.MIN_FILTER, api.LINEAR), (WRAP_S, CLAMP_TO_EDGE), (WRAP_T, CLAMP_TO_EDGE)):
        gl.TexParameteri(target, setting, value)


def bind_buffer(target: int, contents: bytes) -> int:
    buffer = asked(gl.GenBuffers, 1)
    gl.BindBuffer(target, buffer)
    gl.BufferData(target, ctypes.c_ssize_t(len(contents)), contents, api.STATIC_DRAW)
    return buffer


def set_blocks(program: int, blocks: dict[str, bytes]) -> None:
    for name, contents in blocks.items():
        if (index := gl.GetUniformBlockIndex(program, c_char_p(name.encode()))) != api.NOT_FOUND:
            gl.UniformBlockBinding(program, index, index)
            gl.BindBufferBase(api.UNIFORM_BUFFER, index, bind_buffer(api.UNIFORM_BUFFER, contents))


def set_attributes(program: int) -> None:
    gl.BindVertexArray(asked(gl.GenVertexArrays, 1))
    for name, _ in active(program, ACTIVE_ATTRIBUTES, gl.GetActiveAttrib):
        bind_buffer(api.ARRAY_BUFFER, scene.attribute(name))
        if name in FIXED_ARRAYS:
            array, pointer, size = FIXED_ARRAYS[name]
            gl.EnableClientState(array)
            getattr(gl, pointer)(*size, api.FLOAT, STRIDE, None)
        elif not name.startswith("gl_"):
            location = gl.GetAttribLocation(program, name.encode())
            gl.EnableVertexAttribArray(location)
            gl.VertexAttribPointer(location, 4, api.FLOAT, 0, STRIDE, None)
