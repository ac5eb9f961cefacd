"""What Metal asks of attributes, which mean nothing to clang."""

import re
from collections import Counter

# The type that each built-in has.
BUILT_INS = {
    "float4": "position",
    "float3": "barycentric_coord",
    "float2": "point_coord",
    "float": "point_size clip_distance depth",
    "bool": "front_facing primitive_culled",
    "uint3": "thread_position_in_grid thread_position_in_threadgroup threadgroup_position_in_grid "
    "threadgroups_per_grid grid_origin",
    "uint": "vertex_id instance_id base_vertex base_instance sample_id sample_mask stencil primitive_id "
    "render_target_array_index viewport_array_index thread_index_in_threadgroup thread_execution_width "
    "threads_per_simdgroup thread_index_in_simdgroup simdgroup_index_in_threadgroup simdgroups_per_threadgroup "
    "thread_index_in_quadgroup quadgroup_index_in_threadgroup quadgroups_per_threadgroup",
}
# How many indices each table has.
TABLES = {"buffer": 31, "texture": 128, "sampler": 16, "attribute": 31, "color": 8, "function_constant": 1 << 16}
OTHERS = {"user", "id", "stage_in", "payload", "maybe_unused", "flat"}
ATTRIBUTE = re.compile(r"([\w>&*]+) \w+ \[\[(([\w-]+)(?:\((\w+)\))?(?:, index\(\d\))?)[^\]]*\]\]")
SCOPE = re.compile(r"^(?=struct |(?:\[\[.*\]\] )?(?:vertex|fragment|kernel|void) )", re.MULTILINE)


def complaint(source: str) -> str | None:
    for scope in SCOPE.split(source):
        found = ATTRIBUTE.findall(scope)
        for kind, whole, name, index in found:
            if name in TABLES and int(index) >= TABLES[name]:
                return f"`{whole}` is out of bounds"
            if name not in TABLES and name not in OTHERS and name not in BUILT_INS.get(kind, "").split():
                return f"no `{kind}` has the attribute `{name}`"
        counts = Counter(whole for _, whole, name, _ in found if name not in ("maybe_unused", "barycentric_coord"))
        for whole, count in counts.items():
            if count > 1:
                return f"`{whole}` is used twice"
    if (vertex := re.search(r"^vertex (?!void)(\w+)", source, re.MULTILINE)) and "[[position" not in source:
        return f"`{vertex[1]}` has no position"
    if re.search(r"^\[\[ ?early_fragment_tests", source, re.MULTILINE) and "[[depth(" in source:
        return "a depth is written after early tests"
    return None
