//! The inputs and outputs that have locations.

use std::collections::BTreeMap;

use spirant_ir::{Attribute, Id, Type};
use spirant_spirv::{Decoration, ExecutionModel, Op};

use super::{Group, Planner, Port, Slot};
use crate::hlsl::facts::{has_workgroup, location_count, shaped};
use crate::{Refusal, Result};

/// Direct3D has 32 registers between stages, and packs up to four locations into each.
const MOST_LOCATIONS: u32 = 128;
const MOST_RENDER_TARGETS: u32 = 8;

#[derive(Clone, Copy)]
struct Varying {
    port: Port,
    /// Its first location. The second source for blending counts as the next one.
    first: u32,
    count: u32,
    component: u32,
}

/// What variables make of one location.
#[derive(Default)]
struct Usage {
    users: u32,
    /// One more than the last component that is used.
    end: u32,
    has_gap: bool,
    /// A template for the member that they share.
    slot: Option<String>,
}

impl Planner<'_> {
    /// They are all of one group.
    pub(super) fn add_varyings(&mut self, ports: Vec<Port>) -> Result<()> {
        let is_mesh_output = |port: &Port| self.stage == ExecutionModel::MeshEXT && !port.group.is_input();
        if has_workgroup(self.stage) && !ports.iter().all(is_mesh_output) {
            let used = ports.iter().find(|port| self.is_used[port.variable]);
            return used
                .map_or(Ok(()), |port| Err(Refusal::new(port.variable, "such inputs or outputs in this stage")));
        }
        let mut varyings = self.locate(ports)?;
        varyings.sort_by_key(|varying| (varying.first, varying.component));
        let mut usages = BTreeMap::<u32, Usage>::new();
        for &Varying { port, first, count, component } in &varyings {
            for location in first..first + count {
                let usage = usages.entry(location).or_default();
                usage.users += 1;
                usage.end = usage.end.max(component + self.module.component_count(self.module.innermost(port.ty)));
                usage.has_gap |= component > 0;
            }
        }
        for varying in varyings {
            let mut own_usages = usages.range(varying.first..varying.first + varying.count);
            if own_usages.any(|(_, usage)| usage.users > 1 || usage.has_gap) {
                self.add_shared(varying, &mut usages)?;
            } else {
                self.add_whole(varying)?;
            }
        }
        Ok(())
    }

    /// Those that state no location, as OpenGL allows, follow the others.
    fn locate(&mut self, mut ports: Vec<Port>) -> Result<Vec<Varying>> {
        ports.sort_by_key(|port| self.module.location(port.variable).is_none());
        let mut next = 0;
        let mut total = 0u32;
        let mut varyings = Vec::new();
        for port in ports {
            let module = &*self.module;
            let of_vertices = module.has_decoration(port.variable, Decoration::PerVertexKHR);
            let port = Port { ty: module.element_type(port.ty, 0).filter(|_| of_vertices).unwrap_or(port.ty), ..port };
            let first = module.location(port.variable).unwrap_or(next);
            let mut varying = Varying { port, first, count: location_count(module, port.ty), component: 0 };
            for attribute in module.attributes(port.variable) {
                match attribute {
                    Attribute::Component(component) => varying.component = component.min(3),
                    Attribute::Index(index) => varying.first = first.saturating_add(index),
                    _ => {}
                }
            }
            total = total.saturating_add(varying.count);
            let end = varying.first.checked_add(varying.count).filter(|_| total <= 4 * MOST_LOCATIONS);
            next = next.max(end.ok_or_else(|| Refusal::new(port.variable, "room for so many inputs or outputs"))?);
            if module.width(module.innermost(port.ty)) == 64 {
                return Err(Refusal::new(port.variable, "64-bit inputs or outputs"));
            }
            if self.is_render_target(port) {
                if next > MOST_RENDER_TARGETS {
                    return Err(Refusal::new(port.variable, "more than 8 render targets"));
                }
                self.interface.render_targets = next;
            }
            varyings.push(varying);
        }
        Ok(varyings)
    }

    fn is_render_target(&self, port: Port) -> bool {
        self.stage == ExecutionModel::Fragment && port.group == Group::Output
    }

    fn is_attribute(&self, port: Port) -> bool {
        self.stage == ExecutionModel::Vertex && port.group == Group::Input
    }

    fn semantic(&self, port: Port, number: u32) -> Result<String> {
        let name = self.module.stated_name(port.variable);
        let by_name = self.own.named_vertex_semantics.iter().rfind(|row| row.0 == name).map(|row| &row.1);
        let by_name = by_name.filter(|_| self.module.location(port.variable) == Some(number));
        let by_location = self.own.vertex_semantics.iter().rfind(|row| row.0 == number).map(|row| &row.1);
        match by_name.or(by_location).filter(|_| self.is_attribute(port)) {
            Some(chosen) if is_identifier(chosen) => Ok(chosen.clone()),
            Some(chosen) => Err(Refusal::new(port.variable, format!("semantic called {chosen:?}"))),
            None if self.is_render_target(port) => Ok(format!("SV_Target{number}")),
            None if matches!(port.group, Group::PatchInput | Group::PatchOutput) => Ok(format!("PATCH{number}")),
            None => Ok(format!("TEXCOORD{number}")),
        }
    }

    fn add_slot(&mut self, port: Port, ty: Id, name: String, semantic: String) -> String {
        let is_between_stages = !self.is_attribute(port) && !self.is_render_target(port);
        let has_matrices = self.module[self.module.innermost(ty)].op == Op::TypeMatrix;
        let modifiers = if is_between_stages || has_matrices { self.modifiers(port, ty) } else { String::new() };
        self.add(port.group, Slot { modifiers, ty, name, semantic })
    }

    fn add_whole(&mut self, Varying { port, first, .. }: Varying) -> Result<()> {
        let name = match self.module.stated_name(port.variable) {
            name if name.starts_with("gl_") || !name.contains(char::is_alphabetic) => format!("location_{first}"),
            name => name,
        };
        if let Type::Matrix { column, count } = self.module.ty(port.ty)
            && self.is_attribute(port)
        {
            for index in 0..count {
                let semantic = match self.own.flatten_matrix_inputs {
                    true => self.semantic(port, first + index)?,
                    false => format!("{}_{index}", self.semantic(port, first)?),
                };
                let slot = self.add_slot(port, column, format!("{name}_{index}"), semantic);
                self.link(port, format!("[{index}]"), slot);
            }
            return Ok(());
        }
        let slot = self.add_slot(port, port.ty, name, self.semantic(port, first)?);
        self.link_varying(port, "", slot)
    }

    /// A semantic stands for a whole location, so those that share one share a member.
    fn add_shared(&mut self, varying: Varying, usages: &mut BTreeMap<u32, Usage>) -> Result<()> {
        let Varying { port, first, count, component } = varying;
        let is_array = self.module[port.ty].op == Op::TypeArray;
        let ty = self.module.element_type(port.ty, 0).filter(|_| is_array).unwrap_or(port.ty);
        let end = (component + self.module.component_count(ty)) as usize;
        let swizzle = "xyzw".get(component as usize..end).filter(|_| self.module.width(ty) > 0);
        let swizzle = swizzle.ok_or_else(|| Refusal::new(port.variable, "composites that share a location"))?;
        for (location, usage) in usages.range_mut(first..first + count) {
            if usage.slot.is_none() {
                let whole = shaped(self.module, self.module.component_type(ty), usage.end.min(4));
                let semantic = self.semantic(port, *location)?;
                usage.slot = Some(self.add_slot(port, whole, format!("location_{location}"), semantic));
            }
            let part = if is_array { format!("[{}]", location - first) } else { String::new() };
            self.link_varying(port, &part, format!("{}.{swizzle}", usage.slot.as_deref().unwrap_or_default()))?;
        }
        Ok(())
    }

    fn link_varying(&mut self, port: Port, part: &str, slot: String) -> Result<()> {
        if !self.module.has_decoration(port.variable, Decoration::PerVertexKHR) {
            self.link(port, part, slot);
            return Ok(());
        }
        if self.own.shader_model < 61 || self.module.width(port.ty) == 0 {
            return Err(Refusal::new(port.variable, "such input from each vertex"));
        }
        let vertices = self.module.held_type(port.variable).and_then(|held| self.module.element_count(held));
        for vertex in 0..vertices.unwrap_or(3).min(3) {
            self.link(port, format!("[{vertex}]{part}"), format!("GetAttributeAtVertex({slot}, {vertex})"));
        }
        Ok(())
    }
}

fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
