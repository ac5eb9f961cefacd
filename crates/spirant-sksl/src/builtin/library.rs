//! Built-in declarations that are written in SkSL. Each is compiled when a program first names it.
//!
//! The blend modes follow the W3C's "Compositing and Blending Level 1", multiplied through for premultiplied colors.

use super::Availability::{self, *};

/// Those that an editor offers. The others serve Skia's own code.
pub const NAMES: &str = "unpremul toLinearSrgb fromLinearSrgb IndirectDispatchArgs proj perp cross_length_2d";

/// The declarations of this name.
pub fn named(name: &str) -> Option<(Availability, &'static str)> {
    Some(match name {
        "unpremul" => (
            Everywhere,
            "half4 unpremul(half4 c) { return half4(c.rgb / max(c.a, 0.0001), c.a); }
             float4 unpremul(float4 c) { return float4(c.rgb / max(c.a, 0.0001), c.a); }",
        ),
        "toLinearSrgb" => (
            Effects,
            "half3 toLinearSrgb(half3 c) {
                 half3 m = abs(c);
                 return sign(c) * mix(pow((m + 0.055) / 1.055, half3(2.4)), m / 12.92, lessThan(m, half3(0.04045)));
             }",
        ),
        "fromLinearSrgb" => (
            Effects,
            "half3 fromLinearSrgb(half3 c) {
                 half3 m = abs(c);
                 return sign(c) * mix(1.055 * pow(m, half3(1 / 2.4)) - 0.055, m * 12.92, lessThan(m, half3(0.0031308)));
             }",
        ),
        "IndirectDispatchArgs" => (Gpu, "struct IndirectDispatchArgs { int x, y, z; };"),
        _ => (Gpu, geometry(name).or_else(|| blend(name.strip_prefix("blend_")?)).or_else(|| private(name))?),
    })
}

fn geometry(name: &str) -> Option<&'static str> {
    Some(match name {
        "proj" => "float2 proj(float3 p) { return p.xy / p.z; }",
        "perp" => {
            "float2 perp(float2 v) { return float2(-v.y, v.x); }
             half2 perp(half2 v) { return half2(-v.y, v.x); }"
        }
        "cross_length_2d" => {
            "float cross_length_2d(float2 a, float2 b) { return a.x * b.y - a.y * b.x; }
             half cross_length_2d(half2 a, half2 b) { return a.x * b.y - a.y * b.x; }"
        }
        "coverage_bias" => "float coverage_bias(float scale) { return 1 - scale / 2; }",
        _ => return None,
    })
}

macro_rules! modes {
    ($mode:expr; $($name:literal => $formula:literal $(, with $more:literal)?;)*) => {
        match $mode {
            $($name => Some(concat!($($more,)? "half4 blend_", $name, "(half4 s, half4 d) { return ", $formula, "; }")),)*
            _ => None,
        }
    };
}

fn blend(mode: &str) -> Option<&'static str> {
    match mode {
        "porter_duff" => Some(
            "half4 blend_porter_duff(half4 k, half4 s, half4 d) {
                 return min(s * (k.x + k.z * d.a) + d * (k.y + k.w * s.a), 1);
             }",
        ),
        "hslc" => Some(
            "half4 blend_hslc(half2 k, half4 s, half4 d) {
                 half3 tint = s.rgb * d.a, tone = d.rgb * s.a;
                 if (k.x != 0) { tint = tone; tone = s.rgb * d.a; }
                 if (k.y != 0) {
                     half3 above = tint - $lowest(tint);
                     half spread = $highest(above);
                     tint = spread > 0 ? above * $divide($highest(tone) - $lowest(tone), spread) : half3(0);
                     tone = d.rgb * s.a;
                 }
                 half light = $luminance(tone), alpha = s.a * d.a;
                 half3 offset = tint - $luminance(tint);
                 half low = $lowest(offset), high = $highest(offset), scale = 1;
                 if (light + low < 0 && low < 0) scale *= $divide(light, -low);
                 if (light + high > alpha && high > 0) scale *= $divide(alpha - light, high);
                 return $composite(light + offset * scale, s, d);
             }",
        ),
        _ => modes! { mode;
            "clear" => "half4(0)";
            "src" => "s";
            "dst" => "d";
            "src_over" => "s + (1 - s.a) * d";
            "dst_over" => "d + (1 - d.a) * s";
            "src_in" => "s * d.a";
            "dst_in" => "d * s.a";
            "src_out" => "s * (1 - d.a)";
            "dst_out" => "d * (1 - s.a)";
            "src_atop" => "s * d.a + d * (1 - s.a)";
            "dst_atop" => "d * s.a + s * (1 - d.a)";
            "xor" => "s * (1 - d.a) + d * (1 - s.a)";
            "plus" => "min(s + d, 1)";
            "modulate" => "s * d";
            "screen" => "s + d - s * d";
            "multiply" => "$composite(s.rgb * d.rgb, s, d)";
            "difference" => "$composite(abs(s.rgb * d.a - d.rgb * s.a), s, d)";
            "exclusion" => "$composite(s.rgb * d.a + d.rgb * s.a - 2 * s.rgb * d.rgb, s, d)";
            "lighten" => "blend_darken(-1, s, d)";
            "darken" => "blend_darken(1, s, d)", with
                "half4 blend_darken(half m, half4 s, half4 d) {
                     return $composite(m * min(m * s.rgb * d.a, m * d.rgb * s.a), s, d);
                 }";
            "overlay" => "blend_hard_light(d, s)", with
                "half4 blend_overlay(half flip, half4 s, half4 d) {
                     return blend_hard_light(flip != 0 ? s : d, flip != 0 ? d : s);
                 }";
            "hard_light" => "$composite(mix(s.a * d.a - 2 * (s.a - s.rgb) * (d.a - d.rgb), 2 * s.rgb * d.rgb,
                                            lessThanEqual(2 * s.rgb, s.aaa)), s, d)";
            "color_dodge" => "$composite(half3($dodge(s.ra, d.ra), $dodge(s.ga, d.ga), $dodge(s.ba, d.ba)), s, d)";
            "color_burn" => "$composite(half3($burn(s.ra, d.ra), $burn(s.ga, d.ga), $burn(s.ba, d.ba)), s, d)";
            "soft_light" => "d.a == 0 ? s
                             : $composite(half3($soften(s.ra, d.ra), $soften(s.ga, d.ga), $soften(s.ba, d.ba)), s, d)";
            "color" => "blend_hslc(half2(0, 0), s, d)";
            "luminosity" => "blend_hslc(half2(1, 0), s, d)";
            "hue" => "blend_hslc(half2(0, 1), s, d)";
            "saturation" => "blend_hslc(half2(1, 1), s, d)";
        },
    }
}

/// What only the compiler and the other declarations here can name.
fn private(name: &str) -> Option<&'static str> {
    Some(match name {
        "$fragCoord" => {
            "float4 $fragCoord() { return float4(sk_FragCoord.x, $flip.x + $flip.y * sk_FragCoord.y, sk_FragCoord.zw); }"
        }
        "$clockwise" => "bool $clockwise() { return $flip.y > 0 ^^ sk_Clockwise; }",
        "$direction" => "float $direction() { return $flip.y; }",
        "$pixel" => "float2 $pixel() { return sk_FragCoord.xy; }",
        "$eval" => "half4 $eval(shader s, float2 p) { return $childSample(s, p / float2($childSize(s, 0)), 0); }",
        "$lowest" => "half $lowest(half3 c) { return min(c.r, min(c.g, c.b)); }",
        "$highest" => "half $highest(half3 c) { return max(c.r, max(c.g, c.b)); }",
        "$luminance" => "half $luminance(half3 c) { return dot(c, half3(0.3, 0.59, 0.11)); }",
        "$divide" => {
            "half $divide(half a, half b) {
                 return a / (sk_Caps.mustGuardDivisionEvenAfterExplicitZeroCheck ? b + 1e-8 : b);
             }"
        }
        // `both` is the color where the two overlap.
        "$composite" => {
            "half4 $composite(half3 both, half4 s, half4 d) {
                 return half4(both, s.a * d.a) + s * (1 - d.a) + d * (1 - s.a);
             }"
        }
        // These take one channel and its alpha.
        "$dodge" => {
            "half $dodge(half2 s, half2 d) {
                 return d.x == 0 ? 0 : s.y * (s.x == s.y ? d.y : min(d.y, $divide(d.x * s.y, s.y - s.x)));
             }"
        }
        "$burn" => {
            "half $burn(half2 s, half2 d) {
                 return d.x == d.y ? s.y * d.y : s.x == 0 ? 0 : s.y * max(0, d.y - $divide((d.y - d.x) * s.y, s.x));
             }"
        }
        "$soften" => {
            "half $soften(half2 s, half2 d) {
                 half b = $divide(d.x, d.y), k = 2 * s.x - s.y;
                 half change = k <= 0 ? b * (1 - b) : (b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b)) - b;
                 return d.x * s.y + d.y * k * change;
             }"
        }
        _ => return None,
    })
}
