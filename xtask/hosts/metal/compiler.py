"""Has clang read MSL as C++ for OpenCL, after the few changes of spelling that this takes."""

import itertools
import re
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
CLANG = [
    *("clang", "-cc1", "-triple", "x86_64-pc-linux-gnu", "-target-feature", "+f16c", "-pic-level", "2"),
    *("-x", "clcpp", "-cl-std=clc++2021", "-cl-single-precision-constant", "-cl-opt-disable", "-fdeclspec"),
    *("-ffp-contract=off", "-fno-threadsafe-statics", "-fsanitize=signed-integer-overflow"),
    *("-fsanitize-trap=signed-integer-overflow", "-Wno-everything", "-Werror=return-type", "-Werror=c++11-narrowing"),
]
SHARED = re.compile(r"^( +)threadgroup ([^=&(\n]+?) (\w+)((?:\[.*\])*);$", re.MULTILINE)
# Overloads that differ from others only in spaces that are one here. As `volatile` they are never chosen.
OVERLOADS = {
    ") const constant": ") const volatile device",
    ") const object_data": ") const volatile threadgroup",
    ") object_data": ") volatile threadgroup",
}


def adapt(source: str) -> str:
    """Keeps the numbers of the lines."""
    numbers = itertools.count()

    def share(match: re.Match[str]) -> str:
        indent, element, name, lengths = match.groups()
        memory = f"*(threadgroup {name}_type*)metal_shared({next(numbers)}, sizeof({name}_type))"
        return f"{indent}typedef {element} {name}_type{lengths}; threadgroup {name}_type& {name} = {memory};"

    def copy_arms(match: re.Match[str]) -> str:
        return match[0].replace(" ? ", " ? metal_copy = ").replace(" : ", " : metal_copy = ")

    source = re.sub(r"^#include <(metal_\w+|simd/simd.h)>", "", source, flags=re.MULTILINE)
    for overload, replacement in OVERLOADS.items():
        source = source.replace(overload, replacement)
    # In OpenCL a temporary is in no address space, so arrays get an overload for those.
    source = re.sub(r"(operator ?\[\] ?\(.*?\)[a-z ]* (?:thread|device|threadgroup))\b", r"\1&", source)
    source = re.sub(r"T elements\[.*\];", r"\g<0> T operator[](size_t i) && { return elements[i]; }", source)
    source = re.sub(r" \[\[(clip_distance|id\(\d+\).*?)\]\] ?\[", "[", source)
    source = re.sub(r" \? .*", copy_arms, SHARED.sub(share, source))
    return "#define is_function_constant_defined(name) false\n#line 1\n" + give_constants(source, {})


def give_constants(source: str, values: dict[int, int]) -> str:
    """Sets function constants to the bits that `values` has for them, or if it has none, to zero."""
    for kind, name, number in re.findall(r"constant (\w+) (\w+) \[\[function_constant\((\d+)\)\]\];", source):
        bits = values.get(int(number))
        value = "{}" if bits is None else f"*(constant {kind}*)&{name}_bits"
        declaration = f"constant {kind} {name} [[function_constant({number})]];"
        definition = f"constant ulong {name}_bits = {bits or 0}ul; constant {kind} {name} = {value};"
        source = source.replace(declaration, definition)
        if bits is not None:
            source = source.replace(f"is_function_constant_defined({name})", "true")
    return source


class Compiler:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        header = folder / "metal_stdlib.pch"
        make = ["-emit-pch", "-fpch-instantiate-templates", str(HERE / "include/metal_stdlib"), "-o", str(header)]
        subprocess.run([*CLANG, *make], check=True)
        self.command = [*CLANG, "-include-pch", str(header), "-fno-validate-pch", "-fno-caret-diagnostics"]

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*self.command, *arguments], capture_output=True, text=True, check=False)

    def complaints(self, sources: list[str]) -> list[str | None]:
        """The first error in each source. One process reads them all."""
        paths = [self.folder / f"{number}.metal" for number in range(len(sources))]
        for path, source in zip(paths, sources, strict=True):
            path.write_text(adapt(source))
        done = self.run("-fsyntax-only", *paths)
        found: dict[int, str] = {}
        error = ""
        for line in done.stderr.splitlines():
            # An error within the header is followed by a note on where the source led to it.
            error = line.partition("error: ")[2] or error
            if error and (place := re.match(re.escape(str(self.folder)) + r"/(\d+)\.metal:(\d+)", line)):
                found.setdefault(int(place[1]), f"line {place[2]}: {error}")
                error = ""
        if done.returncode not in (0, 1) or done.returncode and not found:
            raise RuntimeError(f"clang failed: {done.stderr}")
        return [found.get(number) for number in range(len(sources))]

    def build(self, source: str, library: Path) -> str | None:
        """Makes a shared library, or says why not."""
        path, code = self.folder / "kernel.metal", self.folder / "kernel.o"
        path.write_text(adapt(source))
        done = self.run("-emit-obj", path, "-o", code)
        if done.returncode:
            return done.stderr
        subprocess.run(["ld", "-shared", str(code), "-o", str(library)], check=True)
        return None
