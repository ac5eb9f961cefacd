"""`check [PATH]...` checks files of MSL, or with none the check itself. `serve` answers the jobs of `execute`."""

import itertools
import sys
import tempfile
from pathlib import Path

from opengl.frames import serve

from . import attributes, slips
from .compiler import Compiler
from .running import Processor

BATCH = 100


def complaints(compiler: Compiler, sources: list[str]) -> list[str | None]:
    batches = (sources[start : start + BATCH] for start in range(0, len(sources), BATCH))
    found = itertools.chain.from_iterable(map(compiler.complaints, batches))
    return [complaint or attributes.complaint(source) for complaint, source in zip(found, sources, strict=True)]


def check_files(compiler: Compiler, paths: list[Path]) -> bool:
    files = [file for path in paths for file in (sorted(path.rglob("*.metal")) if path.is_dir() else [path])]
    found = complaints(compiler, [file.read_text(errors="replace") for file in files])
    for file, complaint in zip(files, found, strict=True):
        if complaint:
            print(f"{file}: {complaint}")
    print(f"{found.count(None)} of {len(files)} are taken")
    return bool(files) and not any(found)


def check_itself(compiler: Compiler) -> bool:
    names, right, wrong = zip(*slips.pairs(), strict=True)
    is_sound = True
    verdicts = zip(names, complaints(compiler, list(right)), complaints(compiler, list(wrong)), strict=True)
    for name, of_right, of_wrong in verdicts:
        is_sound &= not of_right and bool(of_wrong)
        print(f"{name}: {f'THE RIGHT TEXT IS REFUSED: {of_right}' if of_right else of_wrong or 'NOT REFUSED'}")
    return is_sound


def main() -> bool:
    command, *paths = sys.argv[1:]
    with tempfile.TemporaryDirectory(prefix="metal-") as folder:
        if command == "serve":
            serve(b"clang, with a stand-in for Metal's library", Processor(Path(folder)).answer)
            return True
        compiler = Compiler(Path(folder))
        return check_files(compiler, list(map(Path, paths))) if paths else check_itself(compiler)


sys.exit(0 if main() else 1)
