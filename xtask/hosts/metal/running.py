"""Runs a kernel or a fragment function on the processor. Resources are bound as the translation reports."""

import ctypes
import mmap
import os
import signal
import struct
import subprocess
from pathlib import Path

from opengl.job import Broken, Job, Question, Refused, Run, Unsupported

from . import attributes
from .caller import ADDRESSES, COLORS, caller
from .compiler import HERE, Compiler, give_constants
from .images import Texture

BUFFERS = 31
SECONDS = 20
# A shader may read a little past the end of a buffer, where Vulkan's robust access gives zero.
SLACK = 1 << 20
SIGNALS = {signal.SIGILL: "a signed integer overflows", signal.SIGALRM: "it does not end"}


Words = ctypes.c_uint32 * 4
Texels = ctypes.CFUNCTYPE(None, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_bool)
Extents = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_int, ctypes.c_int, ctypes.c_uint32)


def address(memory: mmap.mmap) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(memory))


class Processor:
    def __init__(self, folder: Path) -> None:
        self.compiler = Compiler(folder)
        self.library = folder / "kernel.so"
        runtime = folder / "runtime.so"
        subprocess.run(["clang", "-O1", "-shared", "-fPIC", str(HERE / "runtime.c"), "-o", str(runtime)], check=True)
        ctypes.CDLL("libm.so.6", ctypes.RTLD_GLOBAL)
        self.runtime = ctypes.CDLL(str(runtime), ctypes.RTLD_GLOBAL)
        self.textures: dict[int, Texture] = {}
        self.callbacks = Texels(self.move_texel), Extents(lambda index, *rest: self.textures[index].extent(*rest))
        self.runtime.metal_connect(*self.callbacks)

    def move_texel(self, index: int, at: int, texel: int, is_written: bool) -> None:
        position = list(Words.from_address(at))
        if is_written:
            self.textures[index].write(position, ctypes.string_at(texel, ctypes.sizeof(Words)))
        else:
            ctypes.memmove(texel, self.textures[index].read(position), ctypes.sizeof(Words))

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
        addresses = (ctypes.c_void_p * ADDRESSES)()
        sizes = (ctypes.c_uint32 * BUFFERS)()
        self.textures.clear()
        for binding in job["bindings"]:
            if not (place := binding["place"]):
                continue
            index, number = place["binding"] + binding["element"], binding["memory"]
            if number is not None and (image := job["memories"][number]["image"]):
                self.textures[index] = Texture(image, memories[number])
            elif number is not None:
                addresses[index] = address(memories[number])
                sizes[index] = len(contents[number])
            elif binding["name"] == "spvBufferSizeConstants":
                addresses[index] = ctypes.addressof(sizes)
            elif binding["kind"].endswith("buffer"):
                raise Unsupported("running with the buffers under images")
        for about, memory in zip(job["memories"], memories, strict=True):
            if isinstance(about["place"], dict) and "Color" in about["place"]:
                addresses[COLORS + about["place"]["Color"]] = address(memory)
        if job["stage"] == "fragment":
            self.dispatch([*run["size"], 1], [1, 1, 1], addresses)
        else:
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
        if status == -signal.SIGFPE:
            raise Unsupported("running a division by zero")
        if status < 0:
            raise Broken(SIGNALS.get(signal.Signals(-status), f"it ends with {signal.Signals(-status).name}"))
