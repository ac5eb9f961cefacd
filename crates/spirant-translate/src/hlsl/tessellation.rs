//! What Direct3D must be told of the tessellator.
//!
//! It takes all of that from the hull shader, where Vulkan lets either stage state it.

use spirant_ir::{Id, Module};
use spirant_spirv::ExecutionMode as Mode;

use super::Options;
use super::facts::mode;
use crate::{Refusal, Result};

#[derive(Clone, Copy)]
pub struct Domain {
    pub name: &'static str,
    pub coordinates: u32,
    pub outer_levels: u32,
    pub inner_levels: u32,
}

const DOMAINS: [(Mode, Domain); 3] = [
    (Mode::Triangles, Domain { name: "tri", coordinates: 3, outer_levels: 3, inner_levels: 1 }),
    (Mode::Quads, Domain { name: "quad", coordinates: 2, outer_levels: 4, inner_levels: 2 }),
    (Mode::Isolines, Domain { name: "isoline", coordinates: 2, outer_levels: 2, inner_levels: 0 }),
];

const PARTITIONINGS: [(Mode, &str); 3] = [
    (Mode::SpacingEqual, "integer"),
    (Mode::SpacingFractionalEven, "fractional_even"),
    (Mode::SpacingFractionalOdd, "fractional_odd"),
];

/// The first that applies counts.
const TOPOLOGIES: [(Mode, &str); 4] = [
    (Mode::PointMode, "point"),
    (Mode::Isolines, "line"),
    (Mode::VertexOrderCw, "triangle_cw"),
    (Mode::VertexOrderCcw, "triangle_ccw"),
];

impl Domain {
    pub fn of(module: &Module, own: &Options) -> Result<Self> {
        stated(module, own, &DOMAINS, "domain")
    }
}

pub fn partitioning(module: &Module, own: &Options) -> Result<&'static str> {
    stated(module, own, &PARTITIONINGS, "spacing")
}

pub fn topology(module: &Module, own: &Options) -> Result<&'static str> {
    stated(module, own, &TOPOLOGIES, "order of vertices")
}

/// How many control points the stage is given.
pub fn control_points(own: &Options) -> Result<u32> {
    own.input_control_points.filter(|count| (1..=32).contains(count)).ok_or_else(|| unknown("number of control points"))
}

fn stated<T: Copy>(module: &Module, own: &Options, table: &[(Mode, T)], what: &str) -> Result<T> {
    let is_stated = |wanted| mode(module, wanted).is_some() || own.tessellation_modes.contains(&wanted);
    table.iter().find(|row| is_stated(row.0)).map(|row| row.1).ok_or_else(|| unknown(what))
}

fn unknown(what: &str) -> Refusal {
    Refusal::new(Id::NONE, format!("tessellation whose {what} is left to another stage; a setting can state it"))
}
