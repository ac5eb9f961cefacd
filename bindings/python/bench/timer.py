"""The benchmark's client of the Python package: `timer.py FEATURE FILE...` prints the seconds of one warm call."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import spirant

LEAST_SECONDS = 0.01

TOOLS: dict[str, Callable[[bytes], object]] = {
    "as": spirant.assemble,
    "dis": spirant.disassemble,
    "val": lambda module: spirant.validate(module, target_env="vulkan1.2"),
    "opt": spirant.optimize,
    "to-wgsl": lambda module: spirant.translate(module, "wgsl"),
    "to-glsl450": lambda module: spirant.translate(module, "glsl450"),
}


def job(feature: str, paths: list[str]) -> Callable[[], object]:
    if tool := TOOLS.get(feature):
        module = Path(paths[0]).read_bytes()
        return lambda: tool(module)
    # A program gives a path where there are files to include, and otherwise may have the text at hand.
    texts = {path: Path(path).read_text() for path in paths}
    sources: dict[str, spirant.Source] = {path: Path(path) if "#include" in it else it for path, it in texts.items()}
    options: spirant.CompileOptions = {"target_env": "vulkan1.2"}
    if feature == "-O":
        options["optimize"] = "speed"
    calls = [partial(spirant.compile, source, name, **options) for name, source in sources.items()]
    return calls[0] if len(calls) == 1 else lambda: [call() for call in calls]


def seconds(call: Callable[[], object]) -> float:
    call()
    start = perf_counter()
    calls = 0
    while (elapsed := perf_counter() - start) < LEAST_SECONDS:
        call()
        calls += 1
    return elapsed / calls


if __name__ == "__main__":
    print(seconds(job(sys.argv[1], sys.argv[2:])))
