//! Whether each stage gets its inputs from the stage before: "Interface Matching".

use hashbrown::HashMap;

use super::locations::{Leaf, Rate};
use super::{Entry, PipelineError, Subject};
use crate::ExecutionModel as Model;
use crate::reflect::{Element, Type};

pub(super) fn check(entries: &[Entry<'_>], errors: &mut Vec<PipelineError>) {
    for [producer, consumer] in entries.array_windows().filter(|[first, second]| feeds(first.stage, second.stage)) {
        let passed = producer.interface.inputs.iter().filter(|input| input.traits.passes_through);
        let outputs: HashMap<_, _> = passed.chain(&producer.interface.outputs).map(|it| (place(it), it)).collect();
        let mut reported = None;
        for input in &consumer.interface.inputs {
            let output = match outputs.get(&place(input)) {
                Some(output) if suits(output, input) => continue,
                Some(output) => claim("output", output),
                None if input.traits.is_used => "no output there".into(),
                None => continue,
            };
            // One error is enough for all the locations of a matrix or an array.
            let wanted = claim("input", input);
            if reported.replace(wanted.clone()).as_ref() != Some(&wanted) {
                let (location, component) = place(input);
                let claims = [producer.has(output), consumer.has(wanted)];
                errors.push(Subject::Location { location, component }.between(claims));
            }
        }
    }
}

/// Whether two neighbours among the stages that were given are neighbours in a whole pipeline.
fn feeds(first: Model, second: Model) -> bool {
    match first {
        Model::Vertex => second != Model::TessellationEvaluation,
        Model::TessellationControl => second == Model::TessellationEvaluation,
        Model::TessellationEvaluation | Model::Geometry | Model::MeshEXT | Model::MeshNV => true,
        _ => false,
    }
}

fn place(leaf: &Leaf) -> (u32, u32) {
    (leaf.location, leaf.traits.component)
}

fn suits(output: &Leaf, input: &Leaf) -> bool {
    let is_vector = |leaf: &Leaf| leaf.rows > 1 && columns(&leaf.declared) == 1 && leaf.declared.dimensions.is_empty();
    // `maintenance4` allows that.
    let is_shortened = is_vector(input) && output.rows > input.rows;
    let [written, read] = [output, input].map(|leaf| {
        let lengths = Vec::from_iter(leaf.declared.dimensions.iter().map(|dimension| dimension.length.value));
        (leaf.scalar, leaf.bits, leaf.traits.rate, columns(&leaf.declared), lengths)
    });
    written == read && (output.rows == input.rows || is_shortened)
}

fn columns(ty: &Type) -> u32 {
    if let Element::Numeric { columns, .. } = ty.element { columns } else { 1 }
}

fn claim(direction: &str, leaf: &Leaf) -> String {
    let rate = match leaf.traits.rate {
        Rate::Vertex => "",
        Rate::Patch => "per-patch ",
        Rate::Primitive => "per-primitive ",
    };
    format!("the {rate}{direction} {}", leaf.declaration())
}
