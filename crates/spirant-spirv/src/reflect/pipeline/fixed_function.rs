//! Where the first and the last stage meet the host: "Vertex Input Interface" and "Fragment Output Interface".

use std::ops::Range;

use super::locations::{Interface, Leaf};
use super::{ColorOutput, Entry, PipelineError, VertexAttribute};
use crate::ExecutionModel;
use crate::reflect::ScalarKind;

pub(super) const CHANNELS: [char; 4] = ['R', 'G', 'B', 'A'];

pub(super) fn vertex_attributes(entries: &[Entry<'_>], errors: &mut Vec<PipelineError>) -> Vec<VertexAttribute> {
    let attribute = |leaves: &[Leaf]| {
        let Leaf { location, scalar, bits, .. } = leaves[0];
        let components = leaves.iter().map(|leaf| channels(leaf).end).max().unwrap_or(0);
        let size = components * (bits / 8);
        let format = format(scalar, bits, components);
        VertexAttribute { location, format, size, scalar, bits, components, names: names(leaves) }
    };
    locations(entries, ExecutionModel::Vertex, |interface| &interface.inputs, errors).map(attribute).collect()
}

pub(super) fn color_outputs(entries: &[Entry<'_>], errors: &mut Vec<PipelineError>) -> Vec<ColorOutput> {
    let output = |leaves: &[Leaf]| {
        let Leaf { location, scalar, bits, traits, .. } = leaves[0];
        let write_mask = leaves.iter().flat_map(channels).fold(0, |mask, channel| mask | 1 << channel);
        ColorOutput { location, index: traits.index, scalar, bits, write_mask, names: names(leaves) }
    };
    locations(entries, ExecutionModel::Fragment, |interface| &interface.outputs, errors).map(output).collect()
}

/// What shares each location on one side of a stage.
fn locations<'e>(
    entries: &'e [Entry<'_>],
    stage: ExecutionModel,
    side: fn(&Interface) -> &[Leaf],
    errors: &mut Vec<PipelineError>,
) -> impl Iterator<Item = &'e [Leaf]> {
    let entry = entries.iter().find(|entry| entry.stage == stage);
    let leaves = entry.map_or(&[][..], |entry| side(&entry.interface));
    if let Some((entry, leaf)) = entry.zip(leaves.iter().find(|leaf| leaf.traits.is_incomplete)) {
        errors.push(PipelineError::UnknownLength { file: entry.file.into(), name: leaf.name.clone() });
    }
    leaves.chunk_by(|first, second| (first.location, first.traits.index) == (second.location, second.traits.index))
}

/// The channels of a format that a leaf takes. `Component` counts 32 bits, so a wider channel is two of those.
fn channels(leaf: &Leaf) -> Range<u32> {
    let first = if leaf.bits == 64 { leaf.traits.component / 2 } else { leaf.traits.component };
    first..first.saturating_add(leaf.rows).min(CHANNELS.len() as u32)
}

fn format(scalar: ScalarKind, bits: u32, components: u32) -> String {
    let channels: String = CHANNELS.iter().take(components as usize).map(|name| format!("{name}{bits}")).collect();
    let numbers = match scalar {
        ScalarKind::Float => "SFLOAT",
        ScalarKind::Int => "SINT",
        ScalarKind::Uint | ScalarKind::Bool => "UINT",
    };
    format!("{channels}_{numbers}")
}

/// In the order of their components.
fn names(leaves: &[Leaf]) -> Vec<String> {
    leaves.iter().filter(|leaf| leaf.is_named()).map(|leaf| leaf.name.clone()).collect()
}
