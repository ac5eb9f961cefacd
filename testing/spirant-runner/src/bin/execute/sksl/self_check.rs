//! Skia's tests that draw green if their own checks hold.
//!
//! A listing has a heading, and then a path and flags on each line. The files are in `resources/sksl` beside it.

use std::fs;
use std::path::Path;

use super::{Bench, Cases, filled, picture};
use crate::Result;

const GREEN: [u8; 4] = [0, 255, 0, 255];

pub fn run(bench: &mut Bench, cases: &mut Cases, listing: &Path) -> Result {
    for line in fs::read_to_string(listing)?.lines().skip(1) {
        let mut columns = line.split('\t');
        let (name, flags) = columns.next().zip(columns.next()).ok_or("a line has no flags")?;
        if flags == "CPU" {
            cases.leave_out(name, "is not meant for a GPU");
            continue;
        }
        cases.run(bench, name, "draws green", |bench| {
            let text = fs::read_to_string(listing.with_file_name("resources/sksl").join(name))?;
            // Skia runs each as a runtime shader, and some with the ES2 rules switched off.
            let version = if flags.contains("ES3") && !text.contains("#version") { "#version 300\n" } else { "" };
            let extension = if flags.contains("Priv") { "privrts" } else { "rts" };
            draw(bench, extension, &format!("{version}{text}"))?;
            if !name.ends_with(".sksl") {
                return Ok(());
            }
            // It is a fragment program too, whose `main` would not be given the position.
            let text =
                text.replace(" main(", " effect(") + "\nvoid main() { sk_FragColor = half4(effect(sk_FragCoord.xy)); }";
            draw(bench, "sksl", &text).map_err(|error| format!("as a fragment program: {error}").into())
        });
    }
    Ok(())
}

fn draw(bench: &mut Bench, extension: &str, text: &str) -> Result {
    let is_green = |outputs: &_| match picture(outputs)? {
        picture if picture == GREEN.repeat(4) => Ok(()),
        picture => Err(format!("it draws {picture:?}").into()),
    };
    bench.execute(extension, text, |words| filled(words, 2, value), is_green)
}

fn value(name: &str) -> Option<Vec<f32>> {
    let counting = |step: f32| (1..=16).map(|number| number as f32 * step).collect();
    Some(match name {
        "colorBlack" => vec![0.0, 0.0, 0.0, 1.0],
        "colorRed" | "shaderRed" => vec![1.0, 0.0, 0.0, 1.0],
        "colorGreen" | "shaderGreen" => vec![0.0, 1.0, 0.0, 1.0],
        "colorBlue" => vec![0.0, 0.0, 1.0, 1.0],
        "colorWhite" => vec![1.0; 4],
        "testInputs" => vec![-1.25, 0.0, 0.75, 2.25],
        "u_skRTFlip" => vec![0.0, 1.0],
        "unknownInput" | "testMatrix2x2" | "testMatrix3x3" | "testMatrix4x4" | "testArray" => counting(1.0),
        "testArrayNegative" => counting(-1.0),
        _ => return None,
    })
}
