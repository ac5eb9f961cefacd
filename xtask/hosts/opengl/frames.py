"""How a host talks to the runner: in frames that start with their lengths."""

import json
import sys
from collections.abc import Callable

from .job import Fault, Question


def send(frame: bytes) -> None:
    sys.stdout.buffer.write(len(frame).to_bytes(4, "little") + frame)
    sys.stdout.buffer.flush()


def serve(device: bytes, answer: Callable[[Question], list[list[str]]]) -> None:
    """Says what the device is, and then answers each question on standard input."""
    send(device)
    while length := sys.stdin.buffer.read(4):
        question = json.loads(sys.stdin.buffer.read(int.from_bytes(length, "little")))
        try:
            send(json.dumps({"contents": answer(question)}).encode())
        except Fault as fault:
            send(json.dumps({type(fault).__name__.lower(): str(fault)}).encode())
