import argparse
import sys
from pathlib import Path

from . import pictures, piglit


def main() -> bool:
    parser = argparse.ArgumentParser(prog="cargo xtask porting")
    parser.add_argument("--spirant", required=True, type=lambda path: str(Path(path).resolve()))
    tasks = parser.add_subparsers(dest="task", required=True)
    counting = tasks.add_parser("piglit", help="compile the shaders of piglit that Mesa takes")
    counting.add_argument("folder", type=Path)
    counting.add_argument("--sample", type=int, default=1, help="take every Nth file")
    counting.add_argument("--at-least", type=float, default=0, help="the percentage that must be valid")
    drawing = tasks.add_parser("pictures", help="draw programs with OpenGL, Vulkan and WebGPU")
    drawing.add_argument("--only", default="", help="take those with this in their names")
    options = parser.parse_args()
    if options.task == "pictures":
        return pictures.run(options.spirant, options.only)
    return piglit.run(options.spirant, options.folder, options.sample, options.at_least)


sys.exit(0 if main() else 1)
