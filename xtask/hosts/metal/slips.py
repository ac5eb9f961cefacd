"""Mistakes that a translator could make, each beside the text that is right. They show what the check is worth."""

KERNEL = """#include <metal_stdlib>
using namespace metal;
struct Data { float4 v; packed_float3 p; uint n; float4x3 m; };
void bump(thread float& x) { x += 1.0; }
void fill(device Data& data) { data.n = 0u; }
kernel void main0(device Data& data [[buffer(0)]], constant Data& given [[buffer(1)]],
    texture2d<float> color [[texture(0)]], depth2d<float> depth [[texture(1)]],
    sampler nearest [[sampler(0)]], uint3 id [[thread_position_in_grid]]) {
    threadgroup float shared;
    float x = 0.0;
    float3 v = float3(x);
    STATEMENT;
}
"""

# What is wrong; the right text; the wrong one.
STATEMENTS = [
    ("a reference to another address space", "bump(x)", "bump(shared)"),
    ("a buffer as thread memory", "bump(x)", "bump(data.m[0][0])"),
    ("constant memory as device memory", "fill(data)", "fill(given)"),
    ("a store to constant memory", "data.n = 1u", "given.n = 1u"),
    ("a cast between address spaces", "(device float*)&data.n", "(threadgroup float*)&data.n"),
    ("a reference to a component", "bump(x)", "bump(v.x)"),
    ("the address of a component", "(device uint*)&data.v + 1", "(device uint*)&data.v.y"),
    ("a vector that is cut short", "v = data.v.xyz", "v = data.v"),
    ("a vector of another type", "v = float3(id)", "v = id"),
    ("too few components", "data.v = float4(v, x)", "data.v = float4(v)"),
    ("a component that is not there", "x = v.z", "x = v.w"),
    ("a component that is written twice", "v.xy = v.yz", "v.xx = v.yz"),
    ("operands of two types", "v = v * float3(id)", "v = v * id"),
    ("arguments of two types", "data.n = max(data.n, 1u)", "data.n = max(data.n, 1)"),
    ("a vector as a condition", "if (all(v < x)) x = 1.0", "if (v < x) x = 1.0"),
    ("a product in the wrong order", "v = data.m * data.v", "v = data.v * data.m"),
    ("a cast of bits to another size", "x = as_type<float>(id.x)", "x = as_type<float>(id.xy)"),
    ("the length of a scalar", "x = length(v)", "x = length(x)"),
    ("a function of GLSL", "x = rsqrt(x)", "x = inversesqrt(x)"),
    ("a double", "float y = x", "double y = x"),
    ("a name that hides a function", "float size = length(v)", "float length = length(v)"),
    ("a keyword as a name", "float unit = x", "float device = x"),
    (
        "an atomic on a plain type",
        "atomic_fetch_add_explicit((device atomic_uint*)&data.n, 1u, memory_order_relaxed)",
        "atomic_fetch_add_explicit(&data.n, 1u, memory_order_relaxed)",
    ),
    ("a coordinate too many", "color.sample(nearest, v.xy)", "color.sample(nearest, v)"),
    ("a signed coordinate", "color.read(id.xy)", "color.read(int2(id.xy))"),
    ("a comparison of colors", "depth.sample_compare(nearest, v.xy, x)", "color.sample_compare(nearest, v.xy, x)"),
    ("a write to a sampled texture", "color.read(id.xy)", "color.write(data.v, id.xy)"),
    ("a shuffle of booleans", "simd_shuffle(id.x, 0)", "simd_shuffle(x > 0.0, 0)"),
]
ATTRIBUTES = [
    ("an index that is used twice", "buffer(1)", "buffer(0)"),
    ("an index past the table", "sampler(0)", "sampler(16)"),
    ("a built-in of another type", "uint3 id", "int3 id"),
]


def pairs() -> list[tuple[str, str, str]]:
    """What is wrong, and the two sources."""
    plain = KERNEL.replace("STATEMENT", "")
    statements = [(what, *(KERNEL.replace("STATEMENT", text) for text in texts)) for what, *texts in STATEMENTS]
    attributes = [(what, plain, plain.replace(right, wrong)) for what, right, wrong in ATTRIBUTES]
    return [(what, right, wrong) for what, right, wrong in statements + attributes]
