"""How many of piglit's shaders that Mesa takes become valid Vulkan modules."""

import functools
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from multiprocessing import Pool, TimeoutError
from pathlib import Path

from opengl.api import Contexts, gl
from opengl.job import Fault

from .mesa import STAGES, Unit, build

MOST_SECONDS = 5
VERSIONS = {100, 110, 120, 130, 140, 150, 300, 330}
SECTIONS = {
    "vertex shader": "vert",
    "tessellation control shader": "tesc",
    "tessellation evaluation shader": "tese",
    "geometry shader": "geom",
    "fragment shader": "frag",
    "compute shader": "comp",
}
PASSTHROUGH = """
#if __VERSION__ >= 130
in vec4 piglit_vertex;
#else
attribute vec4 piglit_vertex;
#endif
void main() { gl_Position = piglit_vertex; }
"""
# What a stage must have besides, if a test of the parser leaves it out.
COMPLETIONS = [
    (None, r"\bvoid\s+main\b", "void main() {}"),
    ("geom", r"\b(points|lines|triangles)(_adjacency)?\b[^;]*\bin\s*;", "layout(triangles) in;"),
    ("geom", r"\b(points|line_strip|triangle_strip)\b[^;]*\bout\s*;", "layout(points) out;"),
    ("geom", r"\bmax_vertices\b", "layout(max_vertices = 3) out;"),
    ("tesc", r"\bvertices\s*=", "layout(vertices = 3) out;"),
    ("tese", r"\b(quads|isolines|triangles)\b[^;]*\bin\s*;", "layout(triangles) in;"),
    ("comp", r"\blocal_size", "layout(local_size_x = 1) in;"),
]


@dataclass
class Case:
    path: Path
    units: list[Unit]
    is_program: bool

    def version(self) -> int:
        stated = (re.search(r"^\s*#\s*version\s+(\d+)", text, re.MULTILINE) for _, text in self.units)
        return max(int(found[1]) if found else 110 for found in stated)

    def family(self) -> str:
        has_extension = any(re.search(r"^\s*#\s*extension\s+GL_", text, re.MULTILINE) for _, text in self.units)
        return "with extensions" if has_extension else "without extensions"


def program(path: Path, text: str) -> Case:
    """A test for piglit's shader_runner, which adds the `#version` that the test requires."""
    parts = re.split(r"^\[([a-z ]+)\].*\n", text, flags=re.MULTILINE)
    required = re.search(r"^GLSL( ES)? *>= *(\d)\.(\d\d)", text, re.MULTILINE)
    number = required[2] + required[3] if required else "110"
    line = f"#version {number}{' es' * (number in ('300', '310', '320'))}\n"
    units = []
    for name, body in zip(parts[1::2], parts[2::2], strict=True):
        source = PASSTHROUGH if name.endswith(" passthrough") else body
        if stage := SECTIONS.get(name.removesuffix(" passthrough")):
            units.append((stage, source if "#version" in source else line + source))
    return Case(path, units, is_program=True)


def lone_shader(path: Path, text: str) -> Case:
    stage = path.suffix[1:]
    code = re.sub(r"//.*|/\*[\s\S]*?\*/", "", text)
    added = [line for only, has, line in COMPLETIONS if only in (None, stage) and not re.search(has, code)]
    return Case(path, [(stage, "\n".join([text, *added, ""]))], is_program=False)


def cases(folder: Path, step: int) -> Iterator[Case]:
    paths = sorted(path for path in folder.rglob("*") if path.suffix[1:] in (*STAGES, "shader_test"))
    for path in paths[::step]:
        case = (program if path.suffix == ".shader_test" else lone_shader)(path, path.read_text(errors="replace"))
        if case.units and case.version() in VERSIONS:
            yield case


@functools.cache
def contexts() -> Contexts:
    return Contexts()


def is_built(case: Case) -> bool:
    contexts().enter(is_es=case.version() in (100, 300))
    name = gl.CreateProgram()
    try:
        build(name, case.units, links=case.is_program)
    except Fault:
        return False
    finally:
        gl.DeleteProgram(name)
    return True


def taken_by_mesa(candidates: Iterator[Case]) -> Iterator[Case]:
    """The driver has a process of its own, since it crashes or hangs on a few."""
    pool = Pool(1)
    for case in candidates:
        try:
            if pool.apply_async(is_built, [case]).get(MOST_SECONDS):
                yield case
        except TimeoutError:
            print(f"left out, as Mesa gives no answer: {case.path.name}")
            pool.terminate()
            pool = Pool(1)
    pool.terminate()


def refusal(spirant: str, case: Case) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{index}.{stage}" for index, (stage, _) in enumerate(case.units)]
        for file, (_, text) in zip(files, case.units, strict=True):
            Path(folder, file).write_text(text)
        flags = ["--from-opengl", "--link", "--validate", "--message-format=short"]
        run = subprocess.run([spirant, *flags, *files], cwd=folder, capture_output=True, text=True, check=False)
    errors = [line.partition("error: ")[2] for line in run.stderr.splitlines() if "error: " in line]
    return None if run.returncode == 0 else errors[0] if run.returncode == 1 and errors else f"CRASH {run.stderr}"


def run(spirant: str, folder: Path, step: int, at_least: float) -> bool:
    taken: Counter[str] = Counter()
    valid: Counter[str] = Counter()
    has_crashed = False
    for case in taken_by_mesa(cases(folder, step)):
        reason = refusal(spirant, case)
        taken[case.family()] += 1
        valid[case.family()] += reason is None
        if reason is not None:
            has_crashed |= reason.startswith("CRASH")
            print(f"{case.path.relative_to(folder)}: {reason}", flush=True)
    for family, count in taken.items():
        print(f"{family}: {valid[family]} of {count}")
    share = 100 * valid.total() / max(taken.total(), 1)
    print(f"{valid.total()} of the {taken.total()} that Mesa takes: {share:.1f}%")
    return share >= at_least and not has_crashed
