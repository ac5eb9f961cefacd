"""Answers each frame of JSON on standard input with one on standard output."""

import json
import sys
from contextlib import ExitStack

from . import api
from .api import Contexts, gl
from .drawing import draw
from .job import Broken, Fault, Question, Run
from .memory import Buffer, Texture
from .program import Program


def run_once(contexts: Contexts, question: Question, program: Program, run: Run) -> list[str]:
    job = question["job"]
    is_es = job["language"].startswith("essl")
    with ExitStack() as cleanup:
        contexts.enter(is_es=False)
        memories: list[Buffer | Texture] = []
        for memory, digits in zip(job["memories"], run["contents"], strict=True):
            image, contents = memory["image"], bytes.fromhex(digits)
            memories.append(Texture(image, contents, is_es=is_es) if image else Buffer(contents))
            cleanup.callback(memories[-1].delete)
        described = list(zip(job["memories"], memories, strict=True))
        api.check("filling memory")
        gl.Finish()

        contexts.enter(is_es=is_es)
        program.bind(memories)
        if question["drawing"]:
            draw(question["drawing"], run, described)
        else:
            gl.DispatchCompute(*run["groups"])
            api.check("dispatching", Broken)
        gl.MemoryBarrier(api.ALL_BARRIERS)
        gl.Finish()

        contexts.enter(is_es=False)
        written = [made.read().hex() if memory["is_writable"] else "" for memory, made in described]
        api.check("reading memory")
        return written


def answer(contexts: Contexts, question: Question) -> list[list[str]]:
    is_es = question["job"]["language"].startswith("essl")
    contexts.enter(is_es=is_es)
    program = Program(question)
    try:
        return [run_once(contexts, question, program, run) for run in question["job"]["runs"]]
    finally:
        contexts.enter(is_es=is_es)
        program.delete()


def send(frame: bytes) -> None:
    sys.stdout.buffer.write(len(frame).to_bytes(4, "little") + frame)
    sys.stdout.buffer.flush()


def main() -> None:
    contexts = Contexts()
    send(b"OpenGL " + contexts.version)
    while length := sys.stdin.buffer.read(4):
        question = json.loads(sys.stdin.buffer.read(int.from_bytes(length, "little")))
        try:
            send(json.dumps({"contents": answer(contexts, question)}).encode())
        except Fault as fault:
            gl.GetError()
            send(json.dumps({type(fault).__name__.lower(): str(fault)}).encode())


main()
