"""What every program is given. A value depends only on a name, so each API can look it up in its own way."""

import math
import random
import struct

WIDTH, HEIGHT = 48, 32
TEXTURE_SIZE = 16
INSTANCES = 2

# The second is wound the other way, and is in front of the first in a part. The third crosses the near plane.
POSITIONS = [
    (-0.93, -0.87, -0.52), (0.71, -0.63, 0.41), (-0.37, 0.91, -0.13),
    (0.89, 0.77, 0.63), (0.57, -0.93, -0.71), (-0.61, 0.13, 0.19),
    (0.13, 0.37, -0.57), (0.97, 0.21, -1.63), (0.53, 0.95, -0.23),
]  # fmt: skip
VERTICES = len(POSITIONS)
POSITION_NAMES = ("position", "gl_Vertex")


def attribute(name: str) -> bytes:
    """Four floats for each vertex."""
    generator = random.Random(name)
    rows = [(*corner, 1) if name in POSITION_NAMES else [generator.random() for _ in range(4)] for corner in POSITIONS]
    return b"".join(struct.pack("4f", *row) for row in rows)


def floats(name: str, rows: int, columns: int) -> list[float]:
    """By columns. A matrix is close to the identity."""
    if name == "iResolution":
        return [WIDTH, HEIGHT, 1]
    generator = random.Random(name)
    if columns == 1:
        return [generator.uniform(0.2, 0.9) for _ in range(rows)]
    return [(row == column) + generator.uniform(-0.1, 0.1) for column in range(columns) for row in range(rows)]


def integers(name: str, rows: int) -> list[int]:
    generator = random.Random(name)
    return [generator.randint(2, 3) for _ in range(rows)]


def texture(name: str) -> bytes:
    """Smooth, so that filters round alike, and without a symmetry."""
    phase = random.Random(name).uniform(0, 6)
    texels = ((x, y) for y in range(TEXTURE_SIZE) for x in range(TEXTURE_SIZE))
    colors = ((x * 16, y * 16, 128 + 100 * math.sin(phase + x * 0.2 + y * 0.3), 255 - y * 8) for x, y in texels)
    return bytes(int(channel) for color in colors for channel in color)
