"""Answers each frame of JSON on standard input with one on standard output."""

from contextlib import ExitStack

from . import api
from .api import Contexts, gl
from .drawing import draw
from .frames import serve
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
        contexts.enter(is_es=False)
        program.create_samplers()
        return [run_once(contexts, question, program, run) for run in question["job"]["runs"]]
    finally:
        contexts.enter(is_es=is_es)
        program.delete()


def main() -> None:
    contexts = Contexts()

    def answer_cleanly(question: Question) -> list[list[str]]:
        try:
            return answer(contexts, question)
        except Fault:
            gl.GetError()
            raise

    serve(b"OpenGL " + contexts.version, answer_cleanly)


main()
