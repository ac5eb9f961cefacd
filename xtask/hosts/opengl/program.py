"""Compiles and links a text, and binds its resources: at the reported place, or without one, by the reported name."""

import ctypes
import itertools
from collections.abc import Callable, Iterator
from ctypes import byref, c_char_p, c_int

from . import api
from .api import asked, gl
from .job import Binding, Broken, Leaf, Question, Refused, Sampler, Unsupported
from .memory import Buffer, Texture

BLOCKS = {
    "uniform_buffer": (api.UNIFORM_BUFFER, api.UNIFORM_BLOCK, "UniformBlockBinding"),
    "storage_buffer": (api.SHADER_STORAGE_BUFFER, api.SHADER_STORAGE_BLOCK, "ShaderStorageBlockBinding"),
}
LONGEST_NAME = 400
LONGEST_LOG = 1 << 16


def complaint(name: int, get_log: Callable[..., int]) -> Exception:
    log = ctypes.create_string_buffer(LONGEST_LOG)
    get_log(name, len(log), None, log)
    errors = [line for line in log.value.decode(errors="replace").splitlines() if "warning:" not in line]
    text = " ".join(errors[:2])
    is_the_drivers = any(words in text for words in ("unsupported in", "is not supported.", "exceeds", "Too many"))
    return Unsupported(text) if is_the_drivers else Refused(text)


def sampler_object(sampler: Sampler) -> int:
    """Only desktop OpenGL can ask a sampler to filter across the edges of a cube, as Vulkan does."""
    name = asked(gl.GenSamplers, 1)
    is_linear = sampler["is_linear"]
    gl.SamplerParameteri(name, api.MAG_FILTER, api.LINEAR if is_linear else api.NEAREST)
    gl.SamplerParameteri(name, api.MIN_FILTER, api.LINEAR_MIPMAP_LINEAR if is_linear else api.NEAREST_MIPMAP_NEAREST)
    gl.SamplerParameteri(name, api.COMPARE_MODE, api.COMPARE_REF_TO_TEXTURE if sampler["compares"] else 0)
    gl.SamplerParameteri(name, api.COMPARE_FUNC, api.LESS)
    gl.SamplerParameteri(name, api.CUBE_MAP_SEAMLESS, 1)
    return name


def family(binding: Binding) -> str:
    """Kinds of one family share their numbers."""
    return binding["kind"] if binding["kind"] in (*BLOCKS, "storage_texture", "uniform") else "texture"


class Program:
    def __init__(self, question: Question) -> None:
        self.name = gl.CreateProgram()
        self.bindings = [binding for binding in question["job"]["bindings"] if binding["memory"] is not None]
        self.samplers: list[int] = []
        if drawing := question["drawing"]:
            self.attach(api.FRAGMENT_SHADER, question["source"])
            self.attach(api.VERTEX_SHADER, drawing["vertex"]["text"])
            for location in range(len(drawing["attributes"])):
                gl.BindAttribLocation(self.name, location, b"attribute_%d" % location)
        else:
            self.attach(api.COMPUTE_SHADER, question["source"])
        gl.LinkProgram(self.name)
        if not asked(gl.GetProgramiv, self.name, api.LINK_STATUS):
            raise complaint(self.name, gl.GetProgramInfoLog)
        api.check("linking")
        gl.UseProgram(self.name)
        self.units = [self.unit(binding) for binding in self.bindings]

    def attach(self, stage: int, text: str) -> None:
        shader = gl.CreateShader(stage)
        gl.ShaderSource(shader, 1, byref(c_char_p(text.encode())), None)
        gl.CompileShader(shader)
        if not asked(gl.GetShaderiv, shader, api.COMPILE_STATUS):
            raise complaint(shader, gl.GetShaderInfoLog)
        gl.AttachShader(self.name, shader)
        gl.DeleteShader(shader)

    def unit(self, binding: Binding) -> int:
        if binding["place"]:
            return binding["place"]["binding"] + binding["element"]
        kin = [other for other in self.bindings if family(other) == family(binding)]
        taken = {other["place"]["binding"] + other["element"] for other in kin if other["place"]}
        free = (unit for unit in itertools.count(1) if unit not in taken)
        unit = next(itertools.islice(free, kin.index(binding), None))
        for name in [f"{binding['name']}[{binding['element']}]", binding["name"]][: 1 if binding["element"] else 2]:
            if binding["kind"] in BLOCKS:
                _, interface, setter = BLOCKS[binding["kind"]]
                if (index := gl.GetProgramResourceIndex(self.name, interface, name.encode())) != api.NOT_FOUND:
                    getattr(gl, setter)(self.name, index, unit)
            elif binding["kind"] != "uniform":
                gl.Uniform1i(gl.GetUniformLocation(self.name, name.encode()), unit)
        return unit

    def create_samplers(self) -> None:
        plain: Sampler = {"is_linear": False, "compares": False}
        self.samplers = [sampler_object(binding["sampler"] or plain) for binding in self.bindings]

    def bind(self, memories: list[Buffer | Texture]) -> None:
        values: dict[str, tuple[Leaf, bytes]] = {}
        for binding, unit in zip(self.bindings, self.units, strict=True):
            memory = memories[binding["memory"] or 0]
            if isinstance(memory, Texture):
                self.bind_texture(binding, unit, memory)
            elif binding["kind"] in BLOCKS:
                gl.BindBufferBase(BLOCKS[binding["kind"]][0], unit, memory.name)
            elif binding["kind"] == "uniform":
                for name in (binding["name"], f"{binding['name']}[{binding['element']}]"):
                    values |= {name + leaf["path"]: (leaf, memory.contents) for leaf in binding["leaves"]}
            else:
                raise Broken(f"a buffer is reported as {binding['kind']}")
        blocks = {binding["name"] for binding in self.bindings if binding["kind"] == "uniform"}
        for name, kind in self.uniforms() if blocks else []:
            if name in values:
                self.set_uniform(name, kind, *values[name])
            elif name.replace("[", ".").split(".")[0] in blocks:
                raise Unsupported(f"a value for {name}, which the module calls otherwise")
        api.check("binding")

    def bind_texture(self, binding: Binding, unit: int, texture: Texture) -> None:
        if binding["kind"] == "storage_texture":
            gl.BindImageTexture(unit, texture.name, 0, 1, 0, api.READ_WRITE, texture.format)
            return
        gl.ActiveTexture(api.TEXTURE0 + unit)
        gl.BindTexture(texture.target, texture.name)
        gl.BindSampler(unit, self.samplers[self.bindings.index(binding)])

    def uniforms(self) -> Iterator[tuple[str, int]]:
        """The name and the type of each that is in use, and of each element of an array."""
        for index in range(asked(gl.GetProgramiv, self.name, api.ACTIVE_UNIFORMS)):
            length, kind = c_int(), c_int()
            text = ctypes.create_string_buffer(LONGEST_NAME)
            gl.GetActiveUniform(self.name, index, len(text), None, byref(length), byref(kind), text)
            name = text.value.decode()
            for element in range(length.value):
                yield f"{name[:-3]}[{element}]" if name.endswith("[0]") else name, kind.value

    def set_uniform(self, name: str, kind: int, leaf: Leaf, block: bytes) -> None:
        if leaf["bits"] != 32:
            raise Unsupported(f"a uniform of {leaf['bits']} bits")
        location = gl.GetUniformLocation(self.name, name.encode())
        value = b"".join(block[offset : offset + 4] for offset in leaf["offsets"])
        rows, columns = leaf["rows"], leaf["columns"]
        if columns > 1:
            getattr(gl, f"UniformMatrix{columns}{f'x{rows}' * (rows != columns)}fv")(location, 1, 0, value)
        else:
            letters = "f" if leaf["is_float"] else "ui" if kind in (api.UNSIGNED_INT, *api.UNSIGNED_VECTORS) else "i"
            getattr(gl, f"Uniform{rows}{letters}v")(location, 1, value)

    def delete(self) -> None:
        gl.UseProgram(0)
        gl.DeleteProgram(self.name)
        gl.DeleteSamplers(len(self.samplers), api.integers(self.samplers))
