//! What comes before the module's own declarations: the headers, and those of our helpers that are in use.

use spirant_spirv::ExecutionModel;

use crate::msl::Options;
use crate::print::Text;

/// Each after those that it calls. In the text, `$G` is `simd` or `quad`.
const HELPERS: &[(&str, &str)] = &[
    (
        "Array",
        "// An array that is a value, in any address space.
template <typename T, size_t N>
struct Array {
    T elements[N];
    thread T& operator[](size_t i) thread { return elements[i]; }
    device T& operator[](size_t i) device { return elements[i]; }
    threadgroup T& operator[](size_t i) threadgroup { return elements[i]; }
    const thread T& operator[](size_t i) const thread { return elements[i]; }
    const device T& operator[](size_t i) const device { return elements[i]; }
    const threadgroup T& operator[](size_t i) const threadgroup { return elements[i]; }
    const constant T& operator[](size_t i) const constant { return elements[i]; }$O
};",
    ),
    (
        "exact",
        "// Keeps an operation from being fused with the next.
template <typename T>
[[clang::optnone]] T exact(T x) { return x; }",
    ),
    ("mod", "template <typename T>\nT mod(T x, T y) { return x - y * floor(x / y); }"),
    ("find_lsb", "template <typename T>\nT find_lsb(T x) { return select(ctz(x), T(-1), x == T(0)); }"),
    ("find_msb", "template <typename T>\nT find_msb(T x) { return clz(T(0)) - T(1) - clz(x); }"),
    (
        "find_signed_msb",
        "template <typename T>\nT find_signed_msb(T x) { return find_msb(select(x, T(~x), x < T(0))); }",
    ),
    (
        "split_exponent",
        "template <typename Parts, typename Exponent, typename Int, typename T>
Parts split_exponent(T x) {
    Int exponent;
    T fraction = frexp(x, exponent);
    return Parts{fraction, Exponent(exponent)};
}",
    ),
    (
        "compare_exchange",
        "// Metal's may fail although the values are equal.
template <typename Pointer, typename T>
T compare_exchange(Pointer object, T expected, T desired) {
    T found = expected;
    while (!atomic_compare_exchange_weak_explicit(object, &found, desired, memory_order_relaxed, memory_order_relaxed)
        && found == expected) {}
    return found;
}",
    ),
    ("fenced", "template <typename T>\nT fenced(T texture) { texture.fence(); return texture; }"),
    ("array_layer", "static inline uint array_layer(float layer) { return uint(max(rint(layer), 0.0)); }"),
    ("texel_position", "static inline uint2 texel_position(uint i) { return uint2(i % $W, i / $W); }"),
    ("all_equal", "template <typename T>\nbool all_equal(T x) { return $G_all(all(x == $G_broadcast_first(x))); }"),
    (
        "lanes_below",
        "static inline uint4 lanes_below(uint n) {
    return uint4(extract_bits(~0u, 0u, min(n, 32u)), extract_bits(~0u, 0u, max(n, 32u) - 32u), 0u, 0u);
}",
    ),
    ("count_lanes", "static inline uint count_lanes(uint4 lanes) { return popcount(lanes.x) + popcount(lanes.y); }"),
    ("has_lane", "static inline bool has_lane(uint4 lanes, uint n) { return (lanes[n / 32u] >> n % 32u & 1u) != 0u; }"),
    (
        "first_lane",
        "static inline uint first_lane(uint4 lanes) { return lanes.x != 0u ? ctz(lanes.x) : 32u + ctz(lanes.y); }",
    ),
    (
        "last_lane",
        "static inline uint last_lane(uint4 lanes) { return lanes.y != 0u ? 63u - clz(lanes.y) : 31u - clz(lanes.x); }",
    ),
    (
        "query_params",
        "static inline raytracing::intersection_params query_params(uint flags) {
    using namespace raytracing;
    intersection_params params;
    if (flags & 1u) params.force_opacity(forced_opacity::opaque);
    if (flags & 2u) params.force_opacity(forced_opacity::non_opaque);
    if (flags & 4u) params.accept_any_intersection(true);
    if (flags & 64u) params.set_opacity_cull_mode(opacity_cull_mode::opaque);
    if (flags & 128u) params.set_opacity_cull_mode(opacity_cull_mode::non_opaque);
    return params;
}",
    ),
];

/// What `Array` has in the stages that have a payload, in place of `$O`.
const PAYLOAD_ACCESS: &str = "
    object_data T& operator[](size_t i) object_data { return elements[i]; }
    const object_data T& operator[](size_t i) const object_data { return elements[i]; }";

fn position(name: &str) -> Option<usize> {
    HELPERS.iter().position(|row| row.0 == name)
}

pub(super) fn is_helper(name: &str) -> bool {
    position(name).is_some()
}

#[derive(Default)]
pub(super) struct Helpers {
    is_needed: [bool; HELPERS.len()],
    pub traces_rays: bool,
}

impl Helpers {
    pub fn need(&mut self, name: &str) {
        self.is_needed[position(name).expect("patterns name only helpers that exist")] = true;
        if name == "find_signed_msb" {
            self.need("find_msb");
        }
    }

    pub fn preamble(&self, stage: ExecutionModel, options: &Options) -> Text {
        let mut text = Text::default();
        text.push("#include <metal_stdlib>\n");
        text.push(if self.traces_rays { "#include <metal_raytracing>\n" } else { "" });
        text.push("\nusing namespace metal;");
        let has_payload = matches!(stage, ExecutionModel::TaskEXT | ExecutionModel::MeshEXT);
        for ((_, helper), _) in HELPERS.iter().zip(self.is_needed).filter(|&(_, is_needed)| is_needed) {
            let helper = helper.replace("$G", super::subgroups::prefix(options));
            let helper = helper.replace("$W", &format!("{}u", options.texel_buffer_width.max(1)));
            text.push("\n\n");
            text.push(&helper.replace("$O", if has_payload { PAYLOAD_ACCESS } else { "" }));
        }
        text
    }
}
