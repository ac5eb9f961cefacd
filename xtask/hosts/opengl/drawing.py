"""Draws one triangle as Vulkan would. In a framebuffer object the rows are in Vulkan's order already."""

import struct
from ctypes import byref, c_int, c_ssize_t

from . import api
from .api import asked, gl
from .job import Broken, Drawing, Memory, Run
from .memory import Buffer, Texture

SCALARS = {"float": api.FLOAT, "sint": api.INT, "uint": api.UNSIGNED_INT}
# Flat inputs come from the last vertex in OpenGL, and from the first in Vulkan.
CORNERS = (1, 2, 0)


def draw(drawing: Drawing, run: Run, targets: list[tuple[Memory, Buffer | Texture]]) -> None:
    framebuffer = asked(gl.GenFramebuffers, 1)
    gl.BindFramebuffer(api.FRAMEBUFFER, framebuffer)
    attach(run, targets)
    (gl.Enable if drawing["has_second_source"] else gl.Disable)(api.BLEND)
    gl.BlendFunc(api.ONE, api.SRC1_COLOR if drawing["has_second_source"] else api.ONE)
    gl.Enable(api.DEPTH_TEST)
    gl.DepthFunc(api.ALWAYS)
    gl.FrontFace(api.CLOCKWISE)
    gl.Viewport(0, 0, *run["size"])
    array = asked(gl.GenVertexArrays, 1)
    gl.BindVertexArray(array)
    buffers = feed(drawing, run["first_vertex"])
    api.check("preparing to draw")
    gl.DrawArrays(api.TRIANGLES, 0, len(CORNERS))
    gl.DeleteVertexArrays(1, byref(c_int(array)))
    gl.DeleteBuffers(len(buffers), api.integers(buffers))
    gl.DeleteFramebuffers(1, byref(c_int(framebuffer)))
    api.check("drawing", Broken)


def attach(run: Run, targets: list[tuple[Memory, Buffer | Texture]]) -> None:
    gl.FramebufferParameteri(api.FRAMEBUFFER, api.DEFAULT_WIDTH, run["size"][0])
    gl.FramebufferParameteri(api.FRAMEBUFFER, api.DEFAULT_HEIGHT, run["size"][1])
    colors: list[int] = []
    for memory, texture in targets:
        place, image = memory["place"], memory["image"]
        if place == "Depth":
            gl.FramebufferTexture(api.FRAMEBUFFER, api.DEPTH_ATTACHMENT, texture.name, 0)
        elif image and isinstance(place, dict) and "Color" in place:
            location = place["Color"]
            colors += [0] * (location - len(colors)) + [api.COLOR_ATTACHMENT0 + location]
            gl.FramebufferTexture(api.FRAMEBUFFER, colors[-1], texture.name, 0)
            gl.ColorMaski(location, *(image["mask"] >> channel & 1 for channel in range(4)))
    gl.DrawBuffers(len(colors), api.integers(colors))


def feed(drawing: Drawing, first_vertex: int) -> list[int]:
    """Makes a buffer for each attribute."""
    buffers = []
    for location, attribute in enumerate(drawing["attributes"]):
        count = attribute["count"]
        words = [
            attribute["words"][(first_vertex + corner) * count + index] for corner in CORNERS for index in range(count)
        ]
        contents = struct.pack(f"<{len(words)}I", *words)
        buffers.append(asked(gl.GenBuffers, 1))
        gl.BindBuffer(api.ARRAY_BUFFER, buffers[-1])
        gl.BufferData(api.ARRAY_BUFFER, c_ssize_t(len(contents)), contents, api.STATIC_DRAW)
        gl.EnableVertexAttribArray(location)
        if attribute["scalar"] == "float":
            gl.VertexAttribPointer(location, count, api.FLOAT, 0, 0, None)
        else:
            gl.VertexAttribIPointer(location, count, SCALARS[attribute["scalar"]], 0, None)
    return buffers
