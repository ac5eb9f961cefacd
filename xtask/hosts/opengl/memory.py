"""Buffers and images: creates, fills and reads them, all in the context of desktop OpenGL."""

import ctypes
import re
from collections.abc import Iterator
from ctypes import byref, c_int, c_ssize_t

from . import api
from .api import asked, gl
from .job import Image, Unsupported

# By bits and kind of number: the type of a component, and the internal formats with one, two and four.
FORMATS = {
    "8_UNORM": (0x1401, 0x8229, 0x822B, 0x8058),
    "8_SNORM": (0x1400, 0x8F94, 0x8F95, 0x8F97),
    "8_UINT": (0x1401, 0x8232, 0x8238, 0x8D7C),
    "8_SINT": (0x1400, 0x8231, 0x8237, 0x8D8E),
    "16_UNORM": (0x1403, 0x822A, 0x822C, 0x805B),
    "16_SNORM": (0x1402, 0x8F98, 0x8F99, 0x8F9B),
    "16_UINT": (0x1403, 0x8234, 0x823A, 0x8D76),
    "16_SINT": (0x1402, 0x8233, 0x8239, 0x8D88),
    "16_SFLOAT": (0x140B, 0x822D, 0x822F, 0x881A),
    "32_UINT": (0x1405, 0x8236, 0x823C, 0x8D70),
    "32_SINT": (0x1404, 0x8235, 0x823B, 0x8D82),
    "32_SFLOAT": (0x1406, 0x822E, 0x8230, 0x8814),
}
# How one, two and four components are handed over.
ORDERS = (0x1903, 0x8227, 0x1908)
INTEGER_ORDERS = (0x8D94, 0x8228, 0x8D99)
DEPTH_FORMAT = (0x8CAC, 0x1902, api.FLOAT)

# By dimension: the target and the number of its sides, plain and arrayed.
TARGETS = {
    "1D": ((0x0DE0, 1), (0x8C18, 2)),
    "2D": ((0x0DE1, 2), (0x8C1A, 3)),
    "3D": ((0x806F, 3), (0x806F, 3)),
    "Cube": ((0x8513, 2), (0x9009, 3)),
    "Buffer": ((0x8C2A, 1), (0x8C2A, 1)),
    "Multisampled": ((0x9100, 2), (0x9102, 3)),
}
SAMPLES = 4


def formats(name: str) -> tuple[int, int, int]:
    """The internal format, and the order and the type in which texels are handed over."""
    if name == "D32_SFLOAT":
        return DEPTH_FORMAT
    found = re.fullmatch(r"R(8|16|32)(G\1)?(B\1A\1)?(_[A-Z]+)", name)
    if not found:
        raise Unsupported(f"the format {name}")
    component, *internal = FORMATS[found[1] + found[4]]
    width = bool(found[2]) + bool(found[3])
    return internal[width], (INTEGER_ORDERS if "INT" in name else ORDERS)[width], component


class Buffer:
    def __init__(self, contents: bytes) -> None:
        self.contents = contents
        self.name = asked(gl.CreateBuffers, 1)
        gl.NamedBufferData(self.name, c_ssize_t(len(contents)), contents, api.STATIC_DRAW)

    def read(self) -> bytes:
        contents = ctypes.create_string_buffer(len(self.contents))
        gl.GetNamedBufferSubData(self.name, c_ssize_t(0), c_ssize_t(len(contents)), contents)
        return contents.raw

    def delete(self) -> None:
        gl.DeleteBuffers(1, byref(c_int(self.name)))


class Texture:
    def __init__(self, image: Image, contents: bytes, *, is_es: bool) -> None:
        self.image = image
        self.format, *self.transfer = formats(image["format"])
        # A subpass input is a plain image, and so in OpenGL ES is one of one dimension.
        is_plain = image["dim"] not in TARGETS or is_es and image["dim"] == "1D"
        self.dim = "Multisampled" if image["multisampled"] else "2D" if is_plain else image["dim"]
        self.target, self.sides = TARGETS[self.dim][image["arrayed"]]
        self.name = asked(gl.CreateTextures, self.target, 1)
        self.buffer = Buffer(contents) if self.dim == "Buffer" else None
        if self.buffer:
            gl.TextureBuffer(self.name, self.format, self.buffer.name)
        elif self.dim == "Multisampled":
            storage = getattr(gl, f"TextureStorage{self.sides}DMultisample")
            storage(self.name, SAMPLES, self.format, *image["levels"][0][: self.sides], 1)
            gl.ClearTexImage(self.name, 0, *self.transfer, contents)
        else:
            self.fill(contents)

    def levels(self) -> Iterator[tuple[list[int], int]]:
        """The sides of each, and its size in bytes."""
        for width, height, depth in self.image["levels"]:
            sides = [width, depth] if self.dim == "1D" else [width, height, depth]
            yield sides, width * height * depth * self.image["texel_bytes"]

    def fill(self, contents: bytes) -> None:
        storage = getattr(gl, f"TextureStorage{self.sides}D")
        storage(self.name, len(self.image["levels"]), self.format, *next(self.levels())[0][: self.sides])
        count = 3 if self.dim == "Cube" else self.sides
        for level, (sides, size) in enumerate(self.levels()):
            getattr(gl, f"TextureSubImage{count}D")(
                self.name, level, *[0] * count, *sides[:count], *self.transfer, contents
            )
            contents = contents[size:]

    def read(self) -> bytes:
        if self.buffer:
            return self.buffer.read()
        contents = ctypes.create_string_buffer(next(self.levels())[1])
        gl.GetTextureImage(self.name, 0, *self.transfer, len(contents), contents)
        return contents.raw

    def delete(self) -> None:
        gl.DeleteTextures(1, byref(c_int(self.name)))
        if self.buffer:
            self.buffer.delete()
