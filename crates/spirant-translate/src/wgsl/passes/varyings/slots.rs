//! Finds what WGSL has for each varying.

use hashbrown::HashMap;
use spirant_ir::{Attribute, Id, Module};
use spirant_spirv::{BuiltIn, ExecutionMode, ExecutionModel, StorageClass};

use super::{Attachment, Carrier, Interface, Leaf, Slot};
use crate::interface::{Qualifiers, Varying};
use crate::legalize::Entry;
use crate::wgsl::passes::built_ins::Row;
use crate::{Refusal, Result};

/// WGSL, "Built-in Inputs and Outputs".
const MOST_CLIP_DISTANCES: u32 = 8;

/// WebGPU has one device, and draws each point as one pixel.
const FIXED: [(BuiltIn, &str, f64); 3] = [
    (BuiltIn::PointSize, "point_size", 1.0),
    (BuiltIn::PointCoord, "point_coord", 0.5),
    (BuiltIn::DeviceIndex, "device_index", 0.0),
];

/// The components of the draw parameters.
const SUPPLIED: [(BuiltIn, &str); 4] = [
    (BuiltIn::BaseVertex, "base_vertex"),
    (BuiltIn::BaseInstance, "base_instance"),
    (BuiltIn::DrawIndex, "draw_index"),
    (BuiltIn::ViewIndex, "view_index"),
];

/// Varyings with one key share a slot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Location(u32, u32),
    BuiltIn(&'static str),
}

struct Assigner<'a> {
    module: &'a mut Module,
    entry: &'a Entry,
    interface: &'a mut Interface,
    /// By whether they are inputs, and their keys.
    slots: HashMap<(bool, Key), Id>,
    /// Above 1 where a location is shared, or has a varying that starts within it.
    crowding: HashMap<(bool, Key), u32>,
}

fn location_key(varying: &Varying) -> (bool, Key) {
    (varying.is_input, Key::Location(varying.location.unwrap_or(0), varying.index))
}

pub(super) fn assign(
    module: &mut Module,
    entry: &Entry,
    mut all: Vec<Varying>,
    interface: &mut Interface,
) -> Result<Vec<Leaf>> {
    for is_input in [true, false] {
        let mut own: Vec<_> = all.iter_mut().filter(|it| it.is_input == is_input && it.built_in.is_none()).collect();
        let first_free = own.iter().filter_map(|it| it.location).max().map_or(0, |last| last.saturating_add(1));
        let unplaced = own.iter_mut().filter(|it| it.location.is_none());
        unplaced.zip(first_free..u32::MAX).for_each(|(varying, free)| varying.location = Some(free));
    }
    let mut assigner = Assigner { module, entry, interface, slots: HashMap::new(), crowding: HashMap::new() };
    for varying in all.iter().filter(|varying| varying.built_in.is_none()) {
        *assigner.crowding.entry(location_key(varying)).or_default() += 1 + varying.component.min(1);
    }
    let leaves = all.into_iter().map(|varying| assigner.leaf(varying)).collect();
    // A vertex shader must give a position, whether or not the module does.
    if let Some(row) = Row::find(BuiltIn::Position, entry.stage, false) {
        let ty = row.ty(assigner.module);
        assigner.slot(&Varying::default(), Attachment::BuiltIn(row), ty, row.name);
    }
    leaves
}

impl Assigner<'_> {
    fn leaf(&mut self, varying: Varying) -> Result<Leaf> {
        let (name, carrier) = match varying.built_in {
            Some(built_in) if varying.is_used => self.built_in(&varying, built_in).map(|it| (it.0.into(), it.1))?,
            Some(_) => (String::new(), Carrier::Nothing),
            None => {
                let unnamed = || format!("location_{}", varying.location.unwrap_or(0));
                let name = if varying.name.is_empty() { unnamed() } else { varying.name.clone() };
                let carrier = self.located(&varying, &name)?;
                (name, carrier)
            }
        };
        Ok(Leaf { varying, name, carrier, home: None })
    }

    fn located(&mut self, varying: &Varying, name: &str) -> Result<Carrier> {
        let component = self.module.component_type(varying.ty);
        let is_narrow = self.module.scalar(component).is_some_and(|scalar| scalar.bits() <= 32);
        // The next stage may read an output that this one never writes.
        if !varying.is_used && (varying.is_input || !is_narrow) {
            return Ok(Carrier::Nothing);
        }
        if varying.qualifiers.intersects(Qualifiers::PER_VERTEX | Qualifiers::PER_PRIMITIVE | Qualifiers::PER_VIEW) {
            return Err(Refusal::new(varying.variable, "inputs for each vertex, primitive or view"));
        }
        if self.entry.stage == ExecutionModel::GLCompute {
            return Err(Refusal::new(varying.variable, "locations in compute shaders"));
        }
        if !is_narrow {
            return Err(Refusal::new(varying.variable, "inputs or outputs of 64 bits"));
        }
        let is_shared = self.crowding[&location_key(varying)] > 1;
        // WebGPU wants a color to have every channel of its target, and no target has three.
        let is_color = !varying.is_input && self.entry.stage == ExecutionModel::Fragment;
        let ty = if is_shared || is_color { self.module.vector_type(component, 4) } else { varying.ty };
        let slot = self.slot(varying, Attachment::Location(varying.location.unwrap_or(0), varying.index), ty, name);
        Ok(if is_shared { Carrier::Part(slot) } else { own_slot(slot, ty, varying) })
    }

    fn built_in(&mut self, varying: &Varying, built_in: BuiltIn) -> Result<(&'static str, Carrier)> {
        let refuse = |lacked: &str| Err(Refusal::new(varying.variable, lacked));
        if let Some(&(_, name, value)) = FIXED.iter().find(|row| row.0 == built_in) {
            return Ok((name, Carrier::Fixed(value)));
        }
        if let Some((component, &(_, name))) = (0..).zip(&SUPPLIED).find(|(_, row)| row.0 == built_in) {
            return Ok((name, Carrier::Supplied(self.draw_parameters(), component)));
        }
        let Some(row) = Row::find(built_in, self.entry.stage, varying.is_input) else {
            return refuse(&format!("built-in {} {built_in:?}", if varying.is_input { "input" } else { "output" }));
        };
        let has_mode = |mode| self.entry.has_mode(self.module, mode);
        let ty = match built_in {
            // The depth has been tested and written by then (Vulkan, "Fragment Operations").
            BuiltIn::FragDepth if has_mode(ExecutionMode::EarlyFragmentTests) => {
                return Ok((row.name, Carrier::Nothing));
            }
            BuiltIn::FragCoord if has_mode(ExecutionMode::PixelCenterInteger) => {
                return refuse("pixel centers at whole numbers");
            }
            BuiltIn::ClipDistance => match self.module.element_count(varying.ty) {
                Some(..=MOST_CLIP_DISTANCES) => varying.ty,
                _ => return refuse("more than 8 clip distances"),
            },
            _ => row.ty(self.module),
        };
        Ok((row.name, own_slot(self.slot(varying, Attachment::BuiltIn(row), ty, row.name), ty, varying)))
    }

    fn slot(&mut self, varying: &Varying, attachment: Attachment, ty: Id, name: &str) -> Id {
        let Varying { is_input, qualifiers, .. } = *varying;
        let key = match attachment {
            Attachment::Location(location, index) => Key::Location(location, index),
            Attachment::BuiltIn(row) => Key::BuiltIn(row.name),
        };
        *self.slots.entry((is_input, key)).or_insert_with(|| {
            let class = if is_input { StorageClass::Input } else { StorageClass::Output };
            let variable = self.module.global_variable(class, ty, None);
            self.module[variable].place = self.module[varying.variable].place;
            if let Attachment::BuiltIn(row) = attachment {
                self.module.decorate(variable, Attribute::BuiltIn(row.built_in));
            }
            let name = name.into();
            self.interface.slots.push(Slot { variable, is_input, attachment, qualifiers, name, is_copied: false });
            variable
        })
    }

    fn draw_parameters(&mut self) -> Id {
        *self.interface.draw_parameters.get_or_insert_with(|| {
            let int = self.module.int_type(32, true);
            let ty = self.module.vector_type(int, 4);
            let variable = self.module.global_variable(StorageClass::Uniform, ty, None);
            self.module.name(variable, "draw_parameters");
            variable
        })
    }
}

fn own_slot(slot: Id, ty: Id, varying: &Varying) -> Carrier {
    if ty == varying.ty { Carrier::Whole(slot) } else { Carrier::Converted(slot) }
}
