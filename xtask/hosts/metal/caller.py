"""Writes the function that calls an entry point for one thread, or for one pixel."""

import re

from opengl.job import Unsupported

# A thread is given the addresses of the buffers, and from here on those of the colors.
COLORS = 32
ADDRESSES = COLORS + 8
# A pixel is a group of one thread. The triangle that covers the image has the depths 0.25, 0.5 and 0.75.
BUILT_INS = {
    "thread_position_in_grid": "group * wide(it->size) + wide(it->local)",
    "thread_position_in_threadgroup": "wide(it->local)",
    "thread_index_in_threadgroup": "it->index",
    "threadgroup_position_in_grid": "group",
    "threadgroups_per_grid": "wide(it->groups)",
    "position": "float4(center, 0.25f + dot(center / float2(wide(it->groups).xy), float2(0.125f, 0.25f)), 1.0f)",
    "front_facing": "true",
    "sampler": "sampler()",
}
CALLER = """
namespace metal_host {
struct Invocation { uint group[3], groups[3], local[3], size[3], index; device char* device* addresses; };
uint3 wide(const uint* parts) { return uint3(parts[0], parts[1], parts[2]); }
template <typename T> void put(const Invocation* it, int address, T color) {
    auto pixel = (device char*)it->addresses[address] + 16 * (it->group[1] * it->groups[0] + it->group[0]);
    static_assert(sizeof(metal::detail::at(color, 0)) == 4, "only colors of 32 bits are drawn");
    for (int i = 0; i < metal::detail::shape<T>::count; i++) {
        ((device uint*)pixel)[i] = as_type<uint>(metal::detail::at(color, i));
    }
}
extern "C" void metal_thread(const Invocation* it) {
    using namespace metal;
    uint3 group = wide(it->group);
    float2 center = float2(group.xy) + 0.5f;
    %s
}
}
"""


def argument(parameter: str) -> str:
    if buffer := re.fullmatch(r"(.*)([&*]) \w+ \[\[buffer\((\d+)\)\]\]", parameter):
        kind, indirection, index = buffer.groups()
        return f"{'*' if indirection == '&' else ''}({kind}*)it->addresses[{index}]"
    if texture := re.fullmatch(r"((?:texture|depth).*) \w+ \[\[texture\((\d+)\)\]\]", parameter):
        return f"{texture[1]}{{{int(texture[2])}}}"
    attribute = parameter.partition("[[")[2].rstrip("]").partition("(")[0]
    if attribute not in BUILT_INS or parameter.startswith("array<"):
        raise Unsupported(f"running with [[{attribute}]]")
    return BUILT_INS[attribute]


def outputs(source: str, result: str) -> str:
    members = re.findall(rf"^struct {result} \{{(.*?)\}};", source, re.MULTILINE | re.DOTALL)[0].split(";")[:-1]
    colors = [re.search(r"(?:float|u?int)\d? (\w+) \[\[color\((\d)\)\]\]", member) for member in members]
    if not all(colors):
        raise Unsupported("running with outputs other than colors of 32 bits")
    return "".join(f"put(it, {COLORS + int(color[2])}, result.{color[1]});" for color in colors if color)


def caller(source: str, name: str) -> str:
    signature = re.search(rf"^(?:kernel|fragment) (\w+) {name}\((.*?)\)\s\{{", source, re.MULTILINE | re.DOTALL)
    if not signature:
        raise Unsupported("running such stages")
    result, parameters = signature[1], re.findall(r"[\s,]*(.*?\]\])", signature[2])
    call = f"::{name}({', '.join(map(argument, parameters))});"
    if result != "void":
        call = f"auto result = {call} if (!metal_is_discarded()) {{ {outputs(source, result)} }}"
    return CALLER % call
