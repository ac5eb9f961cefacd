//! The inputs and outputs that have locations, as members of `in` and `out`.

use spirant_ir::Id;
use spirant_numeric::Scalar;
use spirant_spirv::ExecutionModel;

use super::Printer;
use super::entry::Members;
use super::types::Shape;
use crate::interface::{Qualifiers, Varying};
use crate::msl::options::Since;
use crate::msl::passes::Leaf;
use crate::{Refusal, Result};

const ATTRIBUTES: u32 = 31;
const COLORS: u32 = 8;

/// How a varying is matched between stages.
pub(super) fn user_attribute(varying: &Varying) -> Option<String> {
    let location = varying.location?;
    Some(match varying.component {
        0 => format!("user(locn{location})"),
        component => format!("user(locn{location}_{component})"),
    })
}

fn interpolation(qualifiers: Qualifiers) -> Option<&'static str> {
    let is_linear = qualifiers.contains(Qualifiers::NO_PERSPECTIVE);
    Some(match qualifiers {
        _ if qualifiers.contains(Qualifiers::FLAT) => "flat",
        _ if qualifiers.contains(Qualifiers::SAMPLE) => {
            ["sample_perspective", "sample_no_perspective"][usize::from(is_linear)]
        }
        _ if qualifiers.contains(Qualifiers::CENTROID) => {
            ["centroid_perspective", "centroid_no_perspective"][usize::from(is_linear)]
        }
        _ if is_linear => "center_no_perspective",
        _ => return None,
    })
}

impl Printer<'_> {
    pub fn varyings(&mut self) -> Result<()> {
        let stage = self.entry.stage;
        let leaves = self.plan.leaves.iter().filter(|leaf| stage != ExecutionModel::MeshEXT || leaf.varying.is_input);
        let (built_in, mut located): (Vec<&Leaf>, Vec<&Leaf>) =
            leaves.partition(|leaf| leaf.varying.built_in.is_some());
        // The next stage may read an output that this one never writes.
        let mut is_used = spirant_ir::Table::<bool>::default();
        located.iter().for_each(|leaf| is_used[leaf.varying.variable] |= leaf.varying.is_used);
        located
            .retain(|leaf| is_used[leaf.varying.variable] || !leaf.varying.is_input && stage == ExecutionModel::Vertex);

        // An attribute or a color is one vector, however many variables share it.
        let key = |leaf: &&Leaf| {
            let Varying { is_input, location, index, component, .. } = leaf.varying;
            let is_whole = is_input == (stage == ExecutionModel::Vertex);
            (is_input, location, index, if is_whole { 0 } else { component })
        };
        located.sort_by_key(key);
        if located.iter().any(|leaf| leaf.interpolant.is_some()) {
            self.frame.inputs.taken.insert("interpolant");
        }
        for group in located.chunk_by(|one, other| key(one) == key(other) && one.varying.location.is_some()) {
            self.located(group)?;
        }
        self.built_ins(&built_in)
    }

    pub fn varying_shape(&self, varying: &Varying) -> Result<Shape> {
        match Shape::of(self.module, varying.ty) {
            _ if varying.qualifiers.contains(Qualifiers::PER_VERTEX) => {
                Err(Refusal::new(varying.variable, "translation of inputs for each vertex"))
            }
            Some(shape) if shape.scalar.bits() <= 32 => Ok(shape),
            _ => Err(Refusal::new(varying.variable, "inputs or outputs of this type")),
        }
    }

    /// Adds a member to `in` or to `out`, and returns the text that reaches it.
    pub fn stage_member(&mut self, is_input: bool, ty: &str, wanted: &str, attribute: &str) -> String {
        let members = if is_input { &mut self.frame.inputs } else { &mut self.frame.outputs };
        let Members { mut taken, mut lines, variables } = std::mem::take(members);
        let name = self.member_name(wanted, lines.len(), &mut taken);
        lines.push(if attribute.is_empty() { format!("{ty} {name}") } else { format!("{ty} {name} {attribute}") });
        *(if is_input { &mut self.frame.inputs } else { &mut self.frame.outputs }) =
            Members { lines, taken, variables };
        format!("{}.{name}", if is_input { "in" } else { "out" })
    }

    /// Has a variable be a member of `in` or `out` itself.
    pub fn bind_member(&mut self, is_input: bool, variable: Id, member: &str) {
        self.names.set(variable, member);
        (if is_input { &mut self.frame.inputs } else { &mut self.frame.outputs }).variables.push(variable);
    }

    /// The leaves of one member.
    fn located(&mut self, group: &[&Leaf]) -> Result<()> {
        let first = &group[0].varying;
        let is_fragment = self.entry.stage == ExecutionModel::Fragment;
        let is_color = is_fragment && !first.is_input;
        if is_color && first.location.is_some_and(|it| self.options.color_mask.checked_shr(it).unwrap_or(1) & 1 == 0) {
            return group.iter().try_for_each(|leaf| self.local(leaf.variable, &leaf.varying.name, None).map(drop));
        }
        let start = if first.is_input == is_fragment { first.component } else { 0 };
        let mut shape = self.varying_shape(first)?;
        for leaf in group {
            shape.count = shape.count.max(leaf.varying.component - start + self.varying_shape(&leaf.varying)?.count);
        }
        if let Some(input) =
            self.options.inputs.iter().rfind(|it| first.is_input && Some(it.location) == first.location)
        {
            shape.count = shape.count.max(input.components.saturating_sub(start));
            if input.is_unsigned && shape.scalar.is_signed() {
                shape.scalar = Scalar::integer(shape.scalar.bits(), false);
            }
        }
        shape.count = if is_color && self.options.pads_colors { 4 } else { shape.count.min(4) };
        if group[0].interpolant.is_some() && !first.qualifiers.contains(Qualifiers::FLAT) {
            return self.interpolant(group[0], shape);
        }
        let name = match first.location {
            Some(location) if group.len() > 1 => format!("m_location_{location}"),
            _ => self.varying_name(first),
        };
        let member = self.stage_member(first.is_input, &shape.to_string(), &name, &self.location_attribute(first)?);
        group.iter().try_for_each(|leaf| self.connect(leaf, &member, shape, start))
    }

    /// As in SPIRV-Cross, a prefix marks the names that a host cannot know from the source.
    pub fn varying_name(&self, varying: &Varying) -> String {
        match varying.name.as_str() {
            name if name.starts_with("gl_") => format!("_{name}"),
            name if !name.contains(|letter: char| letter.is_ascii_alphabetic()) => {
                format!("m_{}", varying.location.unwrap_or(0))
            }
            name if self.identifier(varying.variable).is_empty() => format!("m_{name}"),
            name => name.into(),
        }
    }

    fn location_attribute(&self, varying: &Varying) -> Result<String> {
        let lacked = |what: &str| Err(Refusal::new(varying.variable, what));
        let parts = match (self.entry.stage == ExecutionModel::Fragment, varying.is_input, varying.location) {
            (false, true, Some(location @ ..ATTRIBUTES)) => [Some(format!("attribute({location})")), None],
            (false, true, _) => return lacked("attributes but those from 0 to 30"),
            (true, false, Some(COLORS..)) => return lacked("colors but those from 0 to 7"),
            (true, false, location) => {
                let index = Some(varying.index).filter(|&index| index > 0 || self.blends_two());
                [location.map(|location| format!("color({location})")), index.map(|index| format!("index({index})"))]
            }
            (true, true, _) => [user_attribute(varying), interpolation(varying.qualifiers).map(String::from)],
            (false, false, _) => [user_attribute(varying), None],
        };
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        Ok(if parts.is_empty() { String::new() } else { format!("[[{}]]", parts.join(", ")) })
    }

    fn blends_two(&self) -> bool {
        self.plan.leaves.iter().any(|leaf| leaf.varying.index > 0)
    }

    /// Makes a leaf the member, or if it is only a part of that, a copy. `start` is the member's first component.
    fn connect(&mut self, leaf: &Leaf, member: &str, whole: Shape, start: u32) -> Result<()> {
        let Leaf { varying, variable, interpolant } = leaf;
        let shape = self.varying_shape(varying)?;
        if interpolant.is_some() {
            return Err(Refusal::new(*variable, "interpolation of a flat input"));
        }
        if shape == whole {
            self.bind_member(varying.is_input, *variable, member);
            return Ok(());
        }
        let letters =
            "xyzw".get((varying.component - start) as usize..).and_then(|rest| rest.get(..shape.count as usize));
        let letters = letters.ok_or_else(|| Refusal::new(*variable, "components past the fourth"))?;
        let part = if shape.count == whole.count { member.into() } else { format!("{member}.{letters}") };
        if varying.is_input {
            let value = if shape.scalar == whole.scalar { part } else { format!("{shape}({part})") };
            self.local(*variable, &varying.name, Some(&value))?;
        } else {
            let name = self.local(*variable, &varying.name, Some("{}"))?;
            self.frame.epilogue.push(format!("{part} = {name}"));
        }
        Ok(())
    }

    /// An input that the shader interpolates itself.
    fn interpolant(&mut self, leaf: &Leaf, shape: Shape) -> Result<()> {
        let Leaf { varying, variable, interpolant } = leaf;
        self.options.require(Since(23, 23), *variable, "interpolation on demand")?;
        let mode =
            if varying.qualifiers.contains(Qualifiers::NO_PERSPECTIVE) { "no_perspective" } else { "perspective" };
        let ty = format!("interpolant<{}, interpolation::{mode}>", shape.times(self.varying_shape(varying)?.count));
        let attribute = format!("[[{}]]", user_attribute(varying).unwrap_or_default());
        let member = self.stage_member(true, &ty, &self.varying_name(varying), &attribute);
        self.bind_member(true, *interpolant, &member);
        let call = match varying.qualifiers {
            it if it.contains(Qualifiers::SAMPLE) => self.fill("interpolate_at_sample({sample_id})", *variable)?,
            it if it.contains(Qualifiers::CENTROID) => "interpolate_at_centroid()".into(),
            _ => "interpolate_at_center()".into(),
        };
        self.local(*variable, &varying.name, Some(&format!("{member}.{call}"))).map(drop)
    }
}
