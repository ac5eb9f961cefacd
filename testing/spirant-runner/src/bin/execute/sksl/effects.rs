//! Compares the example effects and the blend functions with what Skia draws on the CPU.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{Bench, Cases, filled, float_bytes, picture};
use crate::Result;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const SIZE: u32 = 256;
/// By how many 255ths a channel may differ.
const TOLERANCE: u8 = 2;

const BLEND_MODES: &str = "clear src dst src_over dst_over src_in dst_in src_out dst_out src_atop dst_atop xor plus \
    modulate screen overlay darken lighten color_dodge color_burn hard_light soft_light difference exclusion multiply \
    hue saturation color luminosity";

pub fn run(bench: &mut Bench, cases: &mut Cases, python: Option<&Path>) -> Result {
    // The script finds each value in a file of its name.
    for name in ["size", "time", "image", "sk_Source", "sk_Destination"] {
        fs::write(bench.tools.scratch().join(name), float_bytes(value(name).unwrap_or_default()))?;
    }
    let mut paths: Vec<_> = fs::read_dir(Path::new(ROOT).join("examples/effects"))?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<_>>()?;
    paths.sort();
    for path in paths {
        let (name, extension) = (path.file_name().unwrap_or_default(), path.extension().unwrap_or_default());
        cases.run(bench, &name.to_string_lossy(), "draws what Skia does", |bench| {
            compare(bench, python, &path.to_string_lossy(), &extension.to_string_lossy(), &fs::read_to_string(&path)?)
        });
    }
    for mode in BLEND_MODES.split(' ') {
        let text = format!(
            "/*#pragma settings NoRTFlip*/
            layout(binding = 1) sampler2D sk_Source;
            layout(binding = 2) sampler2D sk_Destination;
            void main() {{
                float2 at = sk_FragCoord.xy / {SIZE};
                sk_FragColor = blend_{mode}(sample(sk_Source, at), sample(sk_Destination, at));
            }}"
        );
        cases.run(bench, &format!("blend_{mode}"), "blends as Skia does", |bench| {
            compare(bench, python, mode, "sksl", &text)
        });
    }
    Ok(())
}

/// `subject` is what the script is to draw: the path of an effect, or the name of a blend mode.
fn compare(bench: &mut Bench, python: Option<&Path>, subject: &str, extension: &str, text: &str) -> Result {
    let (tools, script) = (bench.tools, Path::new(ROOT).join("xtask/skia_peer.py"));
    let mut expected = Vec::new();
    if let Some(python) = python {
        tools.call(Command::new(python).arg(script).args(["draw", subject, &SIZE.to_string()]).arg(tools.scratch()))?;
        expected = fs::read(tools.scratch().join("picture"))?;
    }
    bench.execute(
        extension,
        text,
        |words| filled(words, SIZE, value),
        |outputs| {
            let drawn = picture(outputs)?;
            tools.keep(&format!("{subject}.rgba"), &drawn)?;
            let differences = drawn.iter().zip(&expected).map(|(ours, theirs)| ours.abs_diff(*theirs));
            match differences.enumerate().max_by_key(|&(_, difference)| difference) {
                Some((_, ..=TOLERANCE)) if drawn.len() == expected.len() => Ok(()),
                worst => Err(format!("the channel that differs most from Skia's, and by how much: {worst:?}").into()),
            }
        },
    )
}

fn value(name: &str) -> Option<Vec<f32>> {
    let image = |texel: fn(u32, u32) -> [u32; 4]| {
        let premultiplied =
            |[r, g, b, a]: [u32; 4]| [r * a / 255, g * a / 255, b * a / 255, a].map(|channel| channel as f32 / 255.0);
        (0..SIZE * SIZE).flat_map(|index| premultiplied(texel(index % SIZE, index / SIZE))).collect()
    };
    Some(match name {
        "size" => vec![SIZE as f32; 2],
        "time" => vec![1.25],
        "image" => image(|x, y| [x, y, (x / 16 + y / 16) % 2 * 255, 255]),
        "sk_Source" => image(|x, y| [x, y * 5 % 256, 255 - x, (y + 64).min(255)]),
        "sk_Destination" => image(|x, y| [y * 3 % 256, x * 7 % 256, y, (x * 2).min(255)]),
        _ => return None,
    })
}
