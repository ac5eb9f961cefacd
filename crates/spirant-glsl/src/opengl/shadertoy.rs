//! The text that Shadertoy puts around a `mainImage`.

use super::words;
use crate::Surface;

/// The uniform whose `y` is the height of the picture.
pub(crate) const RESOLUTION: &str = "iResolution";

/// Every shader has all of these, so that one host serves all. They leave no gaps in `std140` before the arrays.
const INPUTS: &str = "\
#ifndef HW_PERFORMANCE
#define HW_PERFORMANCE 1
#endif
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp samplerCube;
#if __VERSION__ >= 300
precision highp sampler3D;
#endif
#endif
uniform vec3 iResolution;
uniform float iTime;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform float iSampleRate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
";

const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/// Whether a text has a `mainImage` and no `main`.
pub fn is_shadertoy(text: &str) -> bool {
    text.contains("mainImage") && words(text).any(|word| word == "mainImage") && !has_main(text)
}

pub(crate) fn has_main(text: &str) -> bool {
    pairs(text).any(|pair| pair == ("void", "main"))
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    words(text).zip(words(text).skip(1))
}

/// The declarations that go before `texts`. A channel that those declare themselves is left to them.
pub(crate) fn opening(texts: &[&str]) -> String {
    let mut channels = Vec::from(CHANNELS);
    let mut previous = ["", ""];
    for word in texts.iter().flat_map(|text| words(text)) {
        if previous[0] == "uniform" {
            channels.retain(|&channel| channel != word);
        }
        if !matches!(word, "lowp" | "mediump" | "highp") {
            previous = [previous[1], word];
        }
    }
    let channels = channels.iter().map(|channel| format!("uniform sampler2D {channel};\n"));
    std::iter::once(INPUTS.to_owned()).chain(channels).collect()
}

/// The entry point. Shadertoy shows its picture opaque, and keeps the alpha of its buffers.
pub(crate) fn ending(surface: Surface) -> String {
    let alpha = if surface == Surface::Screen { "    shadertoy_color[3] = 1.0;\n" } else { "" };
    format!(
        "\
#if __VERSION__ >= 130
out vec4 shadertoy_color;
#else
#define shadertoy_color gl_FragColor
#endif
void main() {{
    mainImage(shadertoy_color, vec2(gl_FragCoord));
{alpha}}}
"
    )
}
