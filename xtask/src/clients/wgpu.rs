//! Runs `integrations/wgpu-example`, and compares its picture with the same lighting worked out here.

use std::fs;
use std::path::Path;

use super::ensure;
use crate::process::{command, output, target_folder};
use crate::{Result, root};

const SIDE: usize = 256;
const HEADER: &[u8] = b"P6 256 256 255\n";
const AMBIENT: f32 = 0.1;
/// The position and the color of each.
const LIGHTS: [([f32; 2], [f32; 3]); 2] = [([-0.5, -0.5], [0.9, 0.3, 0.0]), ([0.25, 0.25], [0.0, 0.4, 0.9])];

pub fn example(folder: &Path) -> Result {
    let file = folder.join("triangle.ppm");
    let mut cargo = command(&root().join("integrations/wgpu-example"), "cargo run --locked --");
    output(cargo.arg(&file).env("CARGO_TARGET_DIR", target_folder().join("wgpu-example")))?;
    let bytes = fs::read(file)?;
    let pixels = bytes.strip_prefix(HEADER).filter(|pixels| pixels.len() == 3 * SIDE * SIDE);
    for (index, found) in pixels.ok_or("the picture has another size")?.chunks(3).enumerate() {
        let centre = |pixel: usize| (2 * pixel + 1) as f32 / SIDE as f32 - 1.0;
        let (x, y) = (centre(index % SIDE), -centre(index / SIDE));
        let Some(expected) = color(x, y) else { continue };
        let is_near = found.iter().zip(expected).all(|(&found, value)| (f32::from(found) - 255.0 * value).abs() < 2.0);
        ensure(is_near, &format!("at ({x}, {y}) the picture has {found:?}, and not {expected:?}"))?;
    }
    Ok(())
}

/// None at the edge of the triangle, where the device decides.
fn color(x: f32, y: f32) -> Option<[f32; 3]> {
    let depth_inside = (y + 0.7).min((0.9 - y) / 2.0 - x.abs());
    let channel = |index: usize| {
        let shares = LIGHTS.map(|(at, color)| color[index] * (1.0 - (x - at[0]).hypot(y - at[1])).max(0.0));
        (AMBIENT + shares.iter().sum::<f32>()).min(1.0)
    };
    (depth_inside.abs() > 0.01).then(|| if depth_inside > 0.0 { [0, 1, 2].map(channel) } else { [0.0; 3] })
}
