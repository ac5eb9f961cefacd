"""Tests of the installed package."""

import pickle
import subprocess
import sys
import sysconfig
import threading
from array import array
from importlib.metadata import version
from pathlib import Path
from types import MappingProxyType

import pytest
import spirant

RED = "#version 450\nlayout(location = 0) out vec4 tint;\nvoid main() { tint = vec4(1, 0, 0, 1); }\n"
INCLUDING = '#version 450\n#include "size.h"\nvoid main() { int a[size]; }\n'
SIZE = "const int size = 2;"
SHADERS = {
    "a.frag": RED,
    "a.rts": "half4 main(float2 at) { return half4(at, 0, 1); }",
    "a.cl": "kernel void fill(global int* p) { p[get_global_id(0)] = 7; }",
}
MARKS = {"wgsl": "fn ", "glsl": "#version", "hlsl": "main(", "msl": "metal_stdlib"}


@pytest.mark.parametrize("name", SHADERS)
def test_each_language_gives_what_the_program_does(name, tmp_path):
    (tmp_path / name).write_text(SHADERS[name])
    subprocess.run([Path(sysconfig.get_path("scripts"), "spirant"), name, "-o", "out"], cwd=tmp_path, check=True)
    module = spirant.compile(SHADERS[name], name)
    assert isinstance(module, bytes) and module == (tmp_path / "out").read_bytes()
    spirant.validate(module, target_env="vulkan1.0")


@pytest.mark.parametrize("language", MARKS)
def test_source_and_modules_translate_alike(language):
    text = spirant.compile(RED, stage="frag", to=language)
    assert isinstance(text, str) and MARKS[language] in text and text.entry_point in text
    assert text == spirant.translate(spirant.compile(RED, "a.frag"), language)


def test_one_of_several_kernels_is_chosen():
    kernels = "kernel void one(global int* p) { *p = 1; } kernel void two(global int* p) { *p = 2; }"
    with pytest.raises(ValueError, match="one, two"):
        spirant.compile(kernels, "a.cl", to="wgsl")
    text = spirant.compile(kernels, "a.cl", to="wgsl", entry_point="two")
    assert text.module_entry_point == "two" and text.resources[0]["kind"] == "storage_buffer"
    assert len(spirant.translate_all(spirant.compile(kernels, "a.cl"), "wgsl")) == 2


def test_an_error_has_its_place_and_survives_pickling():
    with pytest.raises(spirant.Error, match="cannot find `tnit`") as raised:
        spirant.compile(RED.replace("tint =", "tnit ="), "a.frag")
    [message] = pickle.loads(pickle.dumps(raised.value)).messages
    assert (message.severity, message.code) == ("error", "glsl-undeclared")
    assert (message.location.file, message.location.line, message.location.column) == ("a.frag", 3, 15)
    assert message.suggestions[0].replacement == "tint"


def test_check_returns_what_compile_raises_or_keeps():
    unused = RED.replace("{ tint", "{ int spare; tint")
    [warning] = spirant.check(unused, "a.frag")
    assert spirant.compile(unused, "a.frag", lints={"all": "warn"}).warnings == (warning,)
    assert spirant.check("#version 450\nbroken", "a.frag")[0].severity == "error"


@pytest.mark.parametrize("options", [{"optimise": "speed"}, {"target_env": "metal"}, {"strip": "yes"}, {"to": "c"}])
def test_a_wrong_option_is_a_value_error(options):
    with pytest.raises(ValueError):
        spirant.compile(RED, "a.frag", **options)


def test_every_typed_keyword_is_known():
    module = spirant.compile(RED, "a.frag")
    jobs = {
        spirant.CompileOptions: lambda **options: spirant.compile(RED, "a.frag", **options),
        spirant.TextOptions: lambda **options: spirant.translate(module, "wgsl", **options),
        spirant.OptimizeOptions: lambda **options: spirant.optimize(module, **options),
        spirant.ValidateOptions: lambda **options: spirant.validate(module, **options),
        spirant.AssembleOptions: lambda **options: spirant.assemble("", **options),
        spirant.DisassembleOptions: lambda **options: spirant.disassemble(module, **options),
    }
    for keywords, job in jobs.items():
        with pytest.raises(ValueError) as raised:
            job(unknown=1)
        assert set(str(raised.value).split("`")[3::2]) - {"to"} == keywords.__optional_keys__


def test_macros_are_defined():
    text = spirant.preprocess("#version 450\nA B C", "a.frag", defines=MappingProxyType({"A": 2, "B": True, "C": "x"}))
    assert "2 1 x" in text


def test_a_callback_gives_included_files():
    module = spirant.compile(INCLUDING, "post/a.frag", include={"post/size.h": SIZE}.get)
    assert module.included_files == ("post/size.h",)
    assert spirant.compile(INCLUDING, "a.frag", include=lambda _: SIZE.encode("utf-16")) == module


@pytest.mark.parametrize("include, error", [({}.__getitem__, KeyError), (lambda _: 3, TypeError)])
def test_what_a_callback_raises_comes_through(include, error):
    with pytest.raises(error):
        spirant.compile(INCLUDING, "a.frag", include=include)


def test_text_reads_only_the_search_path_and_a_file_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("size.h").write_text(SIZE)
    Path("my a.frag").write_bytes(INCLUDING.replace("\n", "\r\n").encode("utf-8-sig"))
    with pytest.raises(spirant.Error):
        spirant.compile(INCLUDING, "a.frag")
    assert spirant.compile(INCLUDING, "a.frag", search_path=[tmp_path]) == spirant.compile(Path("my a.frag"))


def test_stages_link_and_reflect():
    vertex = "#version 450\nlayout(location = 0) in vec4 at;\nvoid main() { gl_Position = at; }"
    first, second = spirant.link({"a.frag": RED, "a.vert": vertex})
    assert "OpEntryPoint Vertex" in spirant.disassemble(first)
    assert spirant.reflect(second)["entry_points"][0]["name"] == "main"
    assert "pipeline" in spirant.reflect_pipeline({"a.vert": first, "a.frag": second})


def test_modules_come_in_any_buffer():
    module = spirant.compile(RED, "a.frag")
    text = spirant.disassemble(array("I", module), raw_id=True)
    assert spirant.assemble(text, preserve_numeric_ids=True)[20:] == module[20:]
    assert len(spirant.optimize(bytearray(module), strip=True)) < len(module)
    with pytest.raises(spirant.Error):
        spirant.validate(module[:-4])


def test_other_threads_run_during_a_job():
    long = RED.replace("tint = ", "tint += tint.wzyx;" * 20_000 + "tint = ")
    started, events = threading.Event(), []

    def work():
        started.set()
        spirant.compile(long, "a.frag")
        events.append("compiled")

    # The worker then keeps the GIL until it gives it up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        worker = threading.Thread(target=work)
        worker.start()
        started.wait()
        events.append("woken")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["woken", "compiled"]


def test_the_package_has_the_version_of_the_library():
    assert spirant.__version__ == version("spirant")
