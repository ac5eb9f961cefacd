"""Compiles a program, and finds from its reflection alone what Vulkan and WebGPU must be given."""

import json
import struct
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import scene

Json = dict[str, Any]


@dataclass
class Resource:
    name: str
    binding: int
    is_texture: bool
    contents: list[bytes]


@dataclass
class Ported:
    modules: dict[str, bytes] = field(default_factory=dict)
    wgsl: dict[str, str] = field(default_factory=dict)
    attributes: dict[int, bytes] = field(default_factory=dict)
    resources: dict[int, Resource] = field(default_factory=dict)
    # Where WGSL has the texture, the sampler and the buffer of each binding.
    places: list[tuple[str, int, int]] = field(default_factory=list)


def port(spirant: str, paths: list[Path], flags: list[str], folder: Path) -> Ported:
    has_geometry = any(path.suffix == ".geom" for path in paths)
    # A build links the files that differ only in their stages.
    sources = [folder / f"program{path.suffix}" for path in paths]
    for path, source in zip(paths, sources, strict=True):
        source.write_bytes(path.read_bytes())
    languages = [] if has_geometry else ["--to=wgsl"]
    subprocess.run([spirant, "build", *flags, *languages, "--reflect", "-o", folder, *sources], check=True)
    ported = Ported()
    for source in sources:
        stage = source.suffix[1:]
        ported.modules[stage] = Path(f"{source}.spv").read_bytes()
        if languages:
            ported.wgsl[stage] = Path(f"{source}.wgsl").read_text()
        add_interface(ported, json.loads(Path(f"{source}.json").read_text()))
    return ported


def add_interface(ported: Ported, reflection: Json) -> None:
    entry = reflection["entry_points"][0]
    for variable in entry["inputs"] if entry["stage"] == "Vertex" else []:
        if variable["location"] is not None:
            ported.attributes[variable["location"]] = scene.attribute(variable["name"])
    for binding in reflection["bindings"]:
        number, kind = binding["binding"], binding["type"]
        if binding["kind"] == "uniform_buffer":
            ported.resources[number] = Resource(kind["name"], number, False, [block(reflection, kind)])
        else:
            textures = [scene.texture(name) for name, _ in elements(binding["name"], 0, kind["dimensions"])]
            ported.resources[number] = Resource(binding["name"], number, True, textures)
    for translation in reflection.get("translations", []):
        for resource in translation["resources"]:
            ported.places.append((resource["kind"], resource["origin"]["binding"], resource["place"]["binding"]))


def elements(name: str, offset: int, dimensions: list[Json]) -> Iterator[tuple[str, int]]:
    if not dimensions:
        yield name, offset
        return
    for index in range(dimensions[0]["length"]["value"]):
        yield from elements(f"{name}[{index}]", offset + index * (dimensions[0]["stride"] or 0), dimensions[1:])


def block(reflection: Json, kind: Json) -> bytes:
    structure = reflection["structs"][kind["index"]]
    contents = bytearray(-(-structure["size"] // 16) * 16)
    fill(contents, reflection, structure, "", 0)
    return bytes(contents)


def fill(contents: bytearray, reflection: Json, structure: Json, prefix: str, start: int) -> None:
    for member in structure["members"]:
        kind = member["type"]
        for name, offset in elements(prefix + member["name"], start + member["offset"], kind["dimensions"]):
            if kind["kind"] == "struct":
                fill(contents, reflection, reflection["structs"][kind["index"]], f"{name}.", offset)
            elif name == "gl_TargetHeight":
                struct.pack_into("f", contents, offset, scene.HEIGHT)
            elif kind["scalar"] != "float":
                struct.pack_into(f"{kind['rows']}i", contents, offset, *scene.integers(name, kind["rows"]))
            else:
                for index, value in enumerate(scene.floats(name, kind["rows"], kind["columns"])):
                    column, row = divmod(index, kind["rows"])
                    struct.pack_into("f", contents, offset + column * (member["matrix_stride"] or 0) + 4 * row, value)
