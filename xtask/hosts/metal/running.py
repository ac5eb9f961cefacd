"""Runs a kernel on the processor. Its buffers are bound by the indices that the translation reports."""

import ctypes
import mmap
import os
import re
import signal
import struct
import subprocess
from pathlib import Path

from opengl.job import Broken, Job, Question, Refused, Run, Unsupported

from . import attributes
from .compiler import HERE, Compiler, give_constants

BUFFERS = 31
SECONDS = 20
# A shader may read a little past the end of a buffer, where Vulkan's robust access gives zero.
SLACK = 1 << 20
ARGUMENTS = {
    "thread_position_in_grid": "wide(it->group) * wide(it->size) + wide(it->local)",
    "thread_position_in_threadgroup": "wide(it->local)",
    "thread_index_in_threadgroup": "it->index",
    "threadgroup_position_in_grid": "wide(it->group)",
    "threadgroups_per_grid": "wide(it->groups)",
}
CALLER = """
namespace metal_host {
struct Invocation { uint group[3], groups[3], local[3], size[3], index; device void* device* buffers; };
uint3 wide(const uint* parts) { return uint3(parts[0], parts[1], parts[2]); }
extern "C" void metal_thread(const Invocation* it) { ::%s(%s); }
}
"""
SIGNALS = {signal.SIGILL: "a signed integer overflows", signal.SIGALRM: "it does not end"}


def argument(parameter: str) -> str:
    if buffer := re.fullmatch(r"(.*)([&*]) \w+ \[\[buffer\((\d+)\)\]\]", parameter):
        kind, indirection, index = buffer.groups()
        return f"{'*' if indirection == '&' else ''}({kind}*)it->buffers[{index}]"
    attribute = parameter.partition("[[")[2].rstrip("]").partition("(")[0]
    if attribute not in ARGUMENTS:
        raise Unsupported(f"running with [[{attribute}]]")
    return ARGUMENTS[attribute]


def caller(source: str, name: str) -> str:
    signature = re.search(rf"^kernel void {name}\((.*?)\)\s\{{", source, re.MULTILINE | re.DOTALL)
    if not signature:
        raise Unsupported("running stages other than compute")
    parameters = re.findall(r"[\s,]*(.*?\]\])", signature[1])
    return CALLER % (name, ", ".join(map(argument, parameters)))


class Processor:
    def __init__(self, folder: Path) -> None:
        self.compiler = Compiler(folder)
        self.library = folder / "kernel.so"
        runtime = folder / "runtime.so"
        subprocess.run(["clang", "-O1", "-shared", "-fPIC", str(HERE / "runtime.c"), "-o", str(runtime)], check=True)
        ctypes.CDLL("libm.so.6", ctypes.RTLD_GLOBAL)
        self.runtime = ctypes.CDLL(str(runtime), ctypes.RTLD_GLOBAL)

    def answer(self, question: Question) -> list[list[str]]:
        job, source = question["job"], question["source"]
        if complaint := attributes.complaint(source):
            raise Refused(complaint)
        try:
            call = caller(source, job["entry_point"])
        except Unsupported:
            if complaint := self.compiler.complaints([source])[0]:
                raise Refused(complaint) from None
            if job["runs"]:
                raise
            return []
        source = give_constants(source, {constant["id"]: constant["value"] for constant in job["constants"]})
        if complaint := self.compiler.build(source + call, self.library):
            raise Refused(complaint)
        return [self.run(job, run) for run in job["runs"]]

    def run(self, job: Job, run: Run) -> list[str]:
        contents = [bytes.fromhex(digits) for digits in run["contents"]]
        memories = [mmap.mmap(-1, len(content) + SLACK) for content in contents]
        for memory, content in zip(memories, contents, strict=True):
            memory.write(content)
        addresses = (ctypes.c_void_p * BUFFERS)()
        sizes = (ctypes.c_uint32 * BUFFERS)()
        for binding in job["bindings"]:
            place, number = binding["place"], binding["memory"]
            if place and number is not None:
                index = place["binding"] + binding["element"]
                addresses[index] = ctypes.addressof(ctypes.c_char.from_buffer(memories[number]))
                sizes[index] = len(contents[number])
            elif place and binding["name"] == "spvBufferSizeConstants":
                addresses[place["binding"]] = ctypes.addressof(sizes)
        self.dispatch(run["groups"], job["workgroup_size"], addresses)
        described = zip(job["memories"], memories, contents, strict=True)
        return [memory[: len(content)].hex() if about["is_writable"] else "" for about, memory, content in described]

    def dispatch(self, groups: list[int], size: list[int], addresses: ctypes.Array[ctypes.c_void_p]) -> None:
        """In a process of its own, which may crash."""
        if not (child := os.fork()):
            signal.alarm(SECONDS)
            try:
                kernel = ctypes.CDLL(str(self.library)).metal_thread
            except OSError:
                os._exit(1)
            self.runtime.metal_dispatch(kernel, struct.pack("3I", *groups), struct.pack("3I", *size), addresses)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status > 0:
            raise Unsupported("running what the stand-in only declares")
        if status < 0:
            raise Broken(SIGNALS.get(signal.Signals(-status), f"it ends with {signal.Signals(-status).name}"))
