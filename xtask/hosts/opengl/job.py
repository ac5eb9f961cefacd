"""What the runner sends. `testing/spirant-runner/src/bin/execute/translate` says what the fields mean."""

from typing import TypedDict


class Image(TypedDict):
    format: str
    texel_bytes: int
    dim: str
    arrayed: bool
    multisampled: bool
    levels: list[list[int]]
    mask: int


class Memory(TypedDict):
    place: str | dict[str, int]
    is_writable: bool
    image: Image | None


class Sampler(TypedDict):
    is_linear: bool
    compares: bool


class Leaf(TypedDict):
    path: str
    is_float: bool
    bits: int
    rows: int
    columns: int
    offsets: list[int]


class Binding(TypedDict):
    name: str
    kind: str
    place: dict[str, int] | None
    element: int
    memory: int | None
    sampler: Sampler | None
    leaves: list[Leaf]


class Run(TypedDict):
    groups: list[int]
    size: list[int]
    first_vertex: int
    contents: list[str]


class Constant(TypedDict):
    id: int
    value: int


class Job(TypedDict):
    language: str
    entry_point: str
    stage: str
    workgroup_size: list[int]
    constants: list[Constant]
    bindings: list[Binding]
    memories: list[Memory]
    runs: list[Run]


class Attribute(TypedDict):
    scalar: str
    count: int
    words: list[int]


class Drawing(TypedDict):
    vertex: dict[str, str]
    attributes: list[Attribute]
    has_second_source: bool


class Question(TypedDict):
    job: Job
    source: str
    drawing: Drawing | None


class Fault(Exception):
    """Ends a job. The name of its class is the reply."""


class Refused(Fault):
    """The compiler or the linker does not take the text."""


class Unsupported(Fault):
    """The driver or this host lacks something."""


class Broken(Fault):
    """The text is not bound as its translation says."""
