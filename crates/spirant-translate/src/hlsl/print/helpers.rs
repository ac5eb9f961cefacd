//! The functions that the translation adds. Each is written when it is first called.

use spirant_ir::Id;

use super::Printer;
use crate::Result;
use crate::print::Syntax;

/// A name, a result, parameters, and statements, which are templates.
type Helper = (&'static str, &'static str, &'static str, &'static [&'static str]);

const HELPERS: &[Helper] = &[
    ("double_words", "uint2", "double value", &["uint2 words", "asuint(value, words.x, words.y)", "return words"]),
    (
        "truncate_double",
        "double",
        "double value",
        &[
            "uint2 words = {@double_words}(value)",
            "int fraction_bits = max(1075 - int(words.y >> 20 & 0x7ffu), 0)",
            "uint low = fraction_bits >= 32 ? 0u : ~0u << fraction_bits",
            "uint high = fraction_bits > 52 ? 0x80000000u : ~0u << max(fraction_bits - 32, 0)",
            "return asdouble(words.x & low, words.y & high)",
        ],
    ),
    ("pack_halves", "uint", "float2 value", &["uint2 bits = f32tof16(value)", "return bits.x | bits.y << 16"]),
    ("unpack_halves", "float2", "uint bits", &["return f16tof32(uint2(bits & 0xffffu, bits >> 16))"]),
    ("sum_of", "uint", "uint4 parts", &["return parts.x + parts.y + parts.z + parts.w"]),
    (
        "lanes_below",
        "uint4",
        "uint end",
        &[
            "uint4 counts = uint4(clamp(int(end) - int4(0, 32, 64, 96), 0, 32))",
            "return ((1u << (counts & 31u)) - 1u) | (0u - (counts >> 5))",
        ],
    ),
    ("lane_range", "uint4", "uint start, uint end", &["return {@lanes_below}(end) & ~{@lanes_below}(start)"]),
    ("has_lane", "bool", "uint4 lanes, uint lane", &["return (lanes[lane / 32u] >> lane % 32u & 1u) != 0u"]),
    ("count_lanes", "uint", "uint4 lanes, uint end", &["return {@sum_of}(countbits(lanes & {@lanes_below}(end)))"]),
    (
        "lowest_lane",
        "uint",
        "uint4 lanes",
        &[
            "uint4 found = firstbitlow(lanes) | uint4(0u, 32u, 64u, 96u)",
            "return min(min(found.x, found.y), min(found.z, found.w))",
        ],
    ),
    (
        "highest_lane",
        "uint",
        "uint4 lanes",
        &[
            "int4 found = int4(firstbithigh(lanes & {@lanes_below}(WaveGetLaneCount())) | uint4(0u, 32u, 64u, 96u))",
            "return uint(max(max(found.x, found.y), max(found.z, found.w)))",
        ],
    ),
    (
        "make_ray",
        "RayDesc",
        "float3 origin, float nearest, float3 direction, float farthest",
        &[
            "RayDesc ray",
            "ray.Origin = origin",
            "ray.TMin = nearest",
            "ray.Direction = direction",
            "ray.TMax = farthest",
            "return ray",
        ],
    ),
];

impl Printer<'_> {
    /// Writes the name of the function that is `wanted` for some `kind` of argument. The first time, `define` writes
    /// the function, given that name.
    pub(super) fn added_function(
        &mut self,
        wanted: &'static str,
        kind: String,
        define: impl FnOnce(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        let key = (wanted, kind);
        if !self.helper_names.contains_key(&key) {
            let name =
                self.names.fresh_global(&if wanted.ends_with('_') { [wanted, &key.1].concat() } else { wanted.into() });
            let definition = self.aside(|printer| define(printer, &name))?;
            self.helpers.append(&definition);
            self.helper_names.insert(key.clone(), name);
        }
        self.text.push(&self.helper_names[&key]);
        Ok(())
    }

    /// The block of a function, from templates.
    pub(super) fn statements(&mut self, statements: &[&str]) -> Result<()> {
        self.text.open();
        for statement in statements {
            self.text.line();
            self.expand(statement, Id::NONE, &[], "")?;
            self.push(";");
        }
        self.text.close();
        Ok(())
    }

    pub(super) fn helper(&mut self, wanted: &str) -> Result<()> {
        let &(wanted, result, parameters, body) = HELPERS.iter().find(|row| row.0 == wanted).expect("it is listed");
        self.added_function(wanted, String::new(), |printer, name| {
            printer.line(&[result, " ", name, "(", parameters, ")"]);
            printer.statements(body)
        })
    }

    /// HLSL has no expression that makes a struct.
    pub(super) fn constructor(&mut self, ty: Id) -> Result<()> {
        let type_name = self.spelled(|printer| printer.type_name(ty))?;
        self.added_function("make_", type_name.clone(), |printer, name| {
            let parts: Vec<(Id, String)> = printer.module.args(ty).map(|ty| (ty, printer.names.make_up())).collect();
            let whole = printer.names.make_up();
            printer.line(&[&type_name, " ", name]);
            printer.enclosed(|it| it.list(&parts, |it, (ty, name)| it.declarator_named(*ty, name)))?;
            printer.text.open();
            printer.line(&[&type_name, " ", &whole, " "]);
            printer.braces(ty, parts.len(), |printer, index| {
                printer.push(&parts[index].1);
                Ok(())
            })?;
            printer.push(";");
            printer.line(&["return ", &whole, ";"]);
            printer.text.close();
            Ok(())
        })
    }
}
