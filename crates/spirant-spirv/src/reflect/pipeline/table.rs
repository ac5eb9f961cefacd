//! A pipeline as tables for people to read.

use std::fmt::{self, Display, Formatter};

use super::fixed_function::CHANNELS;
use super::{ColorOutput, LayoutBinding, Pipeline, Specialization, Stage};
use crate::ExecutionModel;
use crate::reflect::table::{cell, section};

impl Display for Pipeline {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let stage = |it: &Stage| {
            let name = self.reflection.entry_points.get(it.entry_point).map(|entry| &entry.name);
            [it.stage.name().into(), cell(name), it.file.clone()]
        };
        let bindings =
            self.set_layouts.iter().flat_map(|layout| layout.bindings.iter().map(|it| binding(layout.set, it)));
        let ranges = self.push_constant_ranges.iter();
        let ranges = ranges.map(|it| [it.offset.to_string(), known(it.size), stages(&it.stages)]);
        let attributes = self.vertex_attributes.iter();
        let attributes =
            attributes.map(|it| [it.location.to_string(), it.format.clone(), it.size.to_string(), it.names.join(", ")]);
        let outputs = self.color_outputs.iter().map(output);
        let constants = self.specialization.iter().map(constant);
        let sections = [
            section("Stages", ["stage", "entry point", "file"], self.stages.iter().map(stage)),
            section("Set layouts", ["set", "binding", "kind", "count", "stages", "name"], bindings),
            section("Push-constant ranges", ["offset", "size", "stages"], ranges),
            section("Vertex attributes", ["location", "format", "size", "name"], attributes),
            section("Color outputs", ["location", "index", "type", "channels", "name"], outputs),
            section("Specialization", ["id", "offset", "size", "type", "default", "stages", "name"], constants),
        ];
        f.write_str(&Vec::from_iter(sections.into_iter().flatten()).join("\n"))
    }
}

fn binding(set: u32, it: &LayoutBinding) -> [String; 6] {
    let allowed = if it.mutable_kinds.is_empty() { String::new() } else { format!(" {:?}", it.mutable_kinds) };
    let kind = format!("{:?}{allowed}", it.kind);
    [set.to_string(), it.binding.to_string(), kind, known(it.count), stages(&it.stages), it.names.join(", ")]
}

fn output(it: &ColorOutput) -> [String; 5] {
    let channels = (0..).zip(CHANNELS).filter(|(bit, _)| it.write_mask & 1 << bit != 0).map(|(_, name)| name);
    let index = cell(Some(it.index).filter(|&index| index > 0));
    let ty = format!("{:?}{}", it.scalar, it.bits).to_lowercase();
    [it.location.to_string(), index, ty, channels.collect(), it.names.join(", ")]
}

fn constant(it: &Specialization) -> [String; 7] {
    let [id, offset, size] = [it.id.into(), it.offset, it.size.into()].map(|number| number.to_string());
    let default = it.default.clone().unwrap_or_else(|| "various".into());
    [id, offset, size, it.ty.to_string(), default, stages(&it.stages), it.names.join(", ")]
}

fn known(number: Option<u64>) -> String {
    number.map_or_else(|| "unknown".into(), |number| number.to_string())
}

fn stages(stages: &[ExecutionModel]) -> String {
    if stages.is_empty() { "none".into() } else { Vec::from_iter(stages.iter().map(|stage| stage.name())).join(", ") }
}
