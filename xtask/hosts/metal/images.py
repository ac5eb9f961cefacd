"""The texels of images, which the stand-in's textures read and write through calls back to here."""

import math
import mmap
import re
import struct
from collections.abc import Sequence

from opengl.job import Image, Unsupported

CODES = {"UINT": "BHI", "SINT": "bhi", "UNORM": "BH", "SNORM": "bh", "SFLOAT": " ef"}


class Texture:
    """A texel is handed over as four words. A position is x, y, the depth or layer or face, and the level."""

    def __init__(self, image: Image, memory: mmap.mmap) -> None:
        found = re.fullmatch(r"[RD](8|16|32)(G\1)?(B\1A\1)?_([A-Z]+)", image["format"])
        if not found or found[4] not in CODES or image["multisampled"]:
            raise Unsupported(f"running with images of {image['format']}")
        bits, kind = int(found[1]), found[4]
        self.memory = memory
        self.levels = image["levels"]
        self.faces = 6 if image["dim"] == "Cube" else 1
        self.count = 4 if found[3] else 2 if found[2] else 1
        self.stored = struct.Struct(f"<{self.count}{CODES[kind][bits // 16]}")
        self.words = struct.Struct("<4" + {"UINT": "I", "SINT": "i"}.get(kind, "f"))
        self.is_whole = kind.endswith("INT")
        is_signed = kind.startswith("S")
        self.most = (1 << bits - is_signed) - 1
        self.least = -self.most - self.is_whole if is_signed else 0
        self.is_scaled = kind.endswith("NORM")

    def extent(self, axis: int, level: int) -> int:
        """The axes after the third are the number of layers, and that of levels."""
        sides = self.levels[min(level, len(self.levels) - 1)]
        return [*sides, sides[2] // self.faces, len(self.levels)][axis]

    def offset(self, position: Sequence[int]) -> int | None:
        x, y, z, level = position
        if level >= len(self.levels):
            return None
        width, height, depth = self.levels[level]
        before = sum(map(math.prod, self.levels[:level]))
        is_within = x < width and y < height and z < depth
        return (before + (z * height + y) * width + x) * self.stored.size if is_within else None

    def read(self, position: Sequence[int]) -> bytes:
        offset = self.offset(position)
        values = self.stored.unpack_from(self.memory, offset) if offset is not None else (0,) * self.count
        if self.is_scaled:
            values = tuple(max(value / self.most, -1.0) for value in values)
        return self.words.pack(*values, *(0, 0, 0, 1)[self.count :])

    def write(self, position: Sequence[int], texel: bytes) -> None:
        if (offset := self.offset(position)) is not None:
            self.stored.pack_into(self.memory, offset, *map(self.narrow, self.words.unpack(texel)[: self.count]))

    def narrow(self, value: float) -> float:
        if self.is_scaled:
            value = 0 if math.isnan(value) else round(min(max(value, -1.0), 1.0) * self.most)
        if self.is_scaled or self.is_whole:
            return min(max(value, self.least), self.most)
        is_too_large = self.stored.size == 2 * self.count and abs(value) >= 65520
        return math.copysign(math.inf, value) if is_too_large else value
