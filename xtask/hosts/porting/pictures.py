"""Each program must draw the same picture from its source, from its SPIR-V and from its WGSL."""

import json
import struct
import subprocess
import tempfile
from pathlib import Path

from . import original, scene
from .ported import Ported, port

HERE = Path(__file__).parent
VULKAN_STAGES = {"vert": 0x1, "geom": 0x8, "frag": 0x10}
TOLERANCE = 2
# A picture with fewer colors would show little.
LEAST_COLORS = 40


def programs() -> dict[str, list[Path]]:
    """A fragment shader without a vertex shader of its name covers the screen."""
    found = {}
    for fragment in sorted((HERE / "programs").glob("*.frag")):
        earlier = [path for stage in (".vert", ".geom") if (path := fragment.with_suffix(stage)).exists()]
        found[fragment.stem] = [*(earlier or [fragment.with_name("screen.vert")]), fragment]
    return found


def on_vulkan(drawer: Path, ported: Ported, *, is_on_screen: bool) -> bytes:
    def words(*values: int) -> bytes:
        return struct.pack(f"{len(values)}I", *values)

    def listed(items: list[bytes]) -> bytes:
        return words(len(items)) + b"".join(items)

    def sized(contents: bytes) -> bytes:
        return words(len(contents)) + contents

    resources = ported.resources.values()
    job = [
        words(scene.WIDTH, scene.HEIGHT, scene.TEXTURE_SIZE, scene.VERTICES, scene.INSTANCES, not is_on_screen),
        listed([words(VULKAN_STAGES[stage]) + sized(module) for stage, module in ported.modules.items()]),
        listed([words(location) + sized(values) for location, values in ported.attributes.items()]),
        listed([words(one.binding, one.is_texture) + listed([*map(sized, one.contents)]) for one in resources]),
    ]
    return subprocess.run([drawer], input=b"".join(job), stdout=subprocess.PIPE, check=True).stdout


def on_webgpu(ported: Ported, *, is_on_screen: bool) -> bytes:
    job = {
        "size": [scene.WIDTH, scene.HEIGHT],
        "textureSize": scene.TEXTURE_SIZE,
        "counts": [scene.VERTICES, scene.INSTANCES],
        "frontFace": "ccw" if is_on_screen else "cw",
        "sources": ported.wgsl,
        "attributes": [[location, values.hex()] for location, values in ported.attributes.items()],
        "resources": [[kind, to, ported.resources[was].contents[0].hex()] for kind, was, to in set(ported.places)],
    }
    command = ["node", str(HERE.parent / "webgpu/picture.mjs")]
    # Dawn has warnings about the device every time.
    drawn = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True, check=False)
    if drawn.returncode:
        raise RuntimeError(drawn.stderr.decode())
    return drawn.stdout


def turned_over(pixels: bytes) -> bytes:
    row = 4 * scene.WIDTH
    return b"".join(pixels[start : start + row] for start in reversed(range(0, len(pixels), row)))


def check(spirant: str, drawer: Path, paths: list[Path], surface: str) -> dict[str, int]:
    """The greatest difference of a channel, for each API."""
    is_on_screen = surface == "screen"
    flags = [f"--from-opengl={surface}", *([] if is_on_screen else ["-O"])]
    with tempfile.TemporaryDirectory() as folder:
        ported = port(spirant, paths, flags, Path(folder))
    blocks = {one.name: one.contents[0] for one in ported.resources.values() if not one.is_texture}
    expected = original.draw([(path.suffix[1:], path.read_text()) for path in paths], blocks, is_on_screen=is_on_screen)
    if len(set(struct.iter_unpack("I", expected))) < LEAST_COLORS or expected == turned_over(expected):
        raise ValueError(f"{paths[-1].name} draws too plain a picture")
    pictures = {"Vulkan": on_vulkan(drawer, ported, is_on_screen=is_on_screen)}
    if ported.wgsl:
        pictures["WebGPU"] = on_webgpu(ported, is_on_screen=is_on_screen)
    expected = turned_over(expected) if is_on_screen else expected
    return {api: max(abs(a - b) for a, b in zip(expected, found, strict=True)) for api, found in pictures.items()}


def run(spirant: str, only: str) -> bool:
    worst = []
    with tempfile.TemporaryDirectory() as folder:
        drawer = Path(folder, "draw")
        subprocess.run(["cc", "-Wall", "-Werror", HERE / "draw.c", "-lvulkan", "-o", drawer], check=True)
        for name, paths in programs().items():
            for surface in ("screen", "texture") if only in name else ():
                differences = check(spirant, drawer, paths, surface)
                print(f"{name}, for a {surface}: {differences}", flush=True)
                worst.append(max(differences.values()))
    print(f"{sum(one <= TOLERANCE for one in worst)} of {len(worst)} pictures are within {TOLERANCE}/255")
    return max(worst) <= TOLERANCE
