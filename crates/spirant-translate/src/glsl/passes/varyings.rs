//! Gives a variable of its own to each member of a built-in block, and to each part of an input or an output that the
//! version cannot declare, or could not link, as a whole.

use spirant_ir::view::{AccessChain, Load, Store, View};
use spirant_ir::{Attribute, Build, Draft, Flags, Id, Module, Section, Table, Type, Use};
use spirant_spirv::{Decoration, ExecutionModel as Stage, Op, StorageClass};

use crate::glsl::layout::{default_length, scalar_size};
use crate::glsl::stage_variables::{self, Role, attributes_by_member, is_block, is_stage_variable};
use crate::glsl::tables::features::{IO_BLOCKS, MEMBER_LOCATIONS};
use crate::glsl::tables::qualifiers::AUXILIARIES;
use crate::glsl::{Options, Target, VaryingNames};
use crate::interface::locations_of;
use crate::legalize::{Code, part_of, try_rewrite_each};
use crate::{Refusal, Result};

const MOST_PARTS: usize = 4096;

enum Node {
    Variable(Id),
    Parts { ty: Id, parts: Vec<Node> },
}

struct Split {
    root: Node,
    is_arrayed: bool,
}

pub fn split(module: &mut Module, target: Target, options: &Options) -> Result<()> {
    let mut splits = Vec::new();
    let mut numbers = Table::<Option<usize>>::new(module);
    let mut made = 0;
    for variable in module.variables() {
        if is_stage_variable(module, variable) && is_split(module, variable, target, options) {
            numbers[variable] = Some(splits.len());
            splits.push(Divider::new(module, variable, target, &mut made).divide(variable)?);
        }
    }
    if splits.is_empty() {
        return Ok(());
    }
    let split_of = |module: &Module, pointer: Id| numbers[module.root(pointer)].map(|number| &splits[number]);
    let mut chains = Vec::new();
    let is_wanted = |module: &Module, id: Id| module.args(id).any(|operand| split_of(module, operand).is_some());
    try_rewrite_each(module, is_wanted, |code, id| {
        let used = code.module.uses(id).find_map(|used| Some((used, split_of(code.module, used.value)?)));
        match used {
            Some((used, split)) if !code.module[id].is_access_chain() => split.redirect(code, used),
            _ => Ok(*chains.push_mut(id)),
        }
    })?;
    chains.into_iter().for_each(|chain| module.remove(chain));
    module.sweep();
    module.retain(Section::Globals, |_, id| numbers[id].is_none());
    Ok(())
}

fn is_split(module: &Module, variable: Id, target: Target, options: &Options) -> bool {
    let ty = stage_variables::own_type(module, variable, target);
    let Some(members) = module.members(module.innermost(ty)) else {
        return module.built_in(variable).is_none()
            && splits_array(
                module,
                ty,
                stage_variables::role(module, variable, target.stage),
                is_control_point(module, variable, target),
                target,
            );
    };
    let has_locations = members.iter().any(|member| member.location.is_some());
    let is_nested = module[ty].op != Op::TypeStruct || members.iter().any(|it| module.is_aggregate(it.ty));
    let is_lacked = if is_block(module, module.innermost(ty)) {
        !target.has(&IO_BLOCKS)
            || (has_locations || target.is_vulkan || target.locates_varyings(options))
                && !target.has_core(&MEMBER_LOCATIONS)
    } else {
        !target.is_es && target.version < 150 || target.is_legacy() || target.is_es && is_nested
    };
    let is_wanted = options.flatten_io_blocks || options.varying_names == VaryingNames::ByLocation && !target.is_vulkan;
    members.is_empty()
        || members.iter().any(|member| member.built_in.is_some())
        || stage_variables::role(module, variable, target.stage) != Role::Varying
        || (is_lacked || is_wanted) && !stage_variables::is_decorated(module, variable, Decoration::PerTaskNV)
}

/// Whether it passes from each invocation of a control shader to the evaluation shader.
fn is_control_point(module: &Module, variable: Id, target: Target) -> bool {
    let stage = if stage_variables::is_input(module, variable) {
        Stage::TessellationEvaluation
    } else {
        Stage::TessellationControl
    };
    target.stage == stage && stage_variables::is_arrayed(module, variable, target)
}

/// Whether it is an array that is declared element by element.
fn splits_array(module: &Module, ty: Id, role: Role, is_control_point: bool, target: Target) -> bool {
    let Type::Array { element, .. } = module.ty(ty) else { return false };
    let is_nested = module[element].op == Op::TypeArray;
    module[module.innermost(ty)].op == Op::TypeStruct
        || is_nested && (target.is_es || target.version < 430 || role == Role::Color)
        || role == Role::Attribute && (target.is_es || target.version < 150)
        || role == Role::Color && target.is_legacy()
        || is_control_point && target.is_es
}

struct Divider<'a> {
    module: &'a mut Module,
    class: StorageClass,
    role: Role,
    is_control_point: bool,
    target: Target,
    /// The number of vertices or primitives, if there are several.
    vertices: Option<Id>,
    location: Option<u32>,
    made: &'a mut usize,
}

impl<'a> Divider<'a> {
    fn new(module: &'a mut Module, variable: Id, target: Target, made: &'a mut usize) -> Self {
        let vertices = match module.ty(module.held_type(variable).unwrap_or_default()) {
            Type::Array { length, .. } if stage_variables::is_arrayed(module, variable, target) => Some(length),
            _ => None,
        };
        let class = module.storage_class(variable).unwrap_or(StorageClass::Input);
        let role = stage_variables::role(module, variable, target.stage);
        let is_control_point = is_control_point(module, variable, target);
        Self { module, class, role, is_control_point, target, vertices, location: None, made }
    }

    fn divide(&mut self, variable: Id) -> Result<Split> {
        let ty = stage_variables::own_type(self.module, variable, self.target);
        let name = self.module.stated_name(variable);
        let mut attributes: Vec<Attribute> = self.module.attributes(variable).collect();
        if self.module[variable].flags.contains(Flags::RELAXED) {
            attributes.push(Decoration::RelaxedPrecision.into());
        }
        let root = self.node(ty, &name, &[], &attributes);
        let root =
            root.ok_or_else(|| Refusal::new(variable, "way to take apart an input or an output of this size"))?;
        Ok(Split { root, is_arrayed: self.vertices.is_some() })
    }

    fn node(&mut self, ty: Id, name: &str, inherited: &[Attribute], own: &[Attribute]) -> Option<Node> {
        *self.made += 1;
        let mut attributes = inherited.to_vec();
        for &attribute in own.iter().filter(|_| *self.made <= MOST_PARTS) {
            match attribute {
                Attribute::Location(location) => self.location = Some(location),
                _ if is_inherited(attribute) => attributes.push(attribute),
                _ => {}
            }
        }
        let is_built_in = attributes.iter().any(|it| matches!(it, Attribute::BuiltIn(_)));
        let parts: Vec<(Id, String, Vec<Attribute>)> = match self.module.members(ty) {
            _ if *self.made > MOST_PARTS => return None,
            Some(members) => {
                let members = members.iter().zip(attributes_by_member(self.module, ty)).enumerate();
                let name = |index, name: Option<String>| name.unwrap_or_else(|| format!("m{index}"));
                members.map(|(index, (it, own))| (it.ty, name(index, it.name.map(|it| it.to_string())), own)).collect()
            }
            None if !is_built_in && splits_array(self.module, ty, self.role, self.is_control_point, self.target) => {
                let element = self.module.element_type(ty, 0)?;
                let count = self.module.element_count(ty).filter(|&count| count as usize <= MOST_PARTS)?;
                (0..count).map(|index| (element, index.to_string(), Vec::new())).collect()
            }
            None => return Some(Node::Variable(self.variable(ty, name, &attributes))),
        };
        let mut nodes = Vec::new();
        for (ty, part, own) in parts {
            let name = if name.is_empty() { part } else { [name, &part].join("_") };
            nodes.push(self.node(ty, &name, &attributes, &own)?);
            advance_offset(&mut attributes, captured_size(self.module, ty));
        }
        Some(Node::Parts { ty, parts: nodes })
    }

    fn variable(&mut self, ty: Id, name: &str, attributes: &[Attribute]) -> Id {
        let held = self.vertices.map_or(ty, |length| self.module.array_type(ty, length));
        let variable = self.module.global_variable(self.class, held, None);
        self.module.name(variable, name);
        attributes.iter().for_each(|&attribute| self.module.decorate(variable, attribute));
        if let Some(location) = self.location {
            self.module.decorate(variable, Attribute::Location(location));
            self.location = Some(location.saturating_add(total(self.module, ty, locations_of)));
        }
        variable
    }
}

fn is_inherited(attribute: Attribute) -> bool {
    match attribute {
        Attribute::Other(Decoration::RelaxedPrecision | Decoration::PassthroughNV | Decoration::ViewportRelativeNV) => {
            true
        }
        Attribute::Other(decoration) => AUXILIARIES.iter().any(|row| row.decoration == decoration),
        _ => true,
    }
}

/// The sum of some measure over the scalars and vectors of a type.
fn total(module: &Module, ty: Id, measure: fn(&Module, Id) -> u32) -> u32 {
    match module.ty(ty) {
        Type::Matrix { column, count } => count * measure(module, column),
        Type::Array { element, .. } => {
            total(module, element, measure).saturating_mul(default_length(module, ty).unwrap_or(1))
        }
        Type::Struct { members } => members.iter().fold(0, |sum, it| sum.saturating_add(total(module, it, measure))),
        _ => measure(module, ty),
    }
}

/// The bytes that a type takes in transform feedback.
fn captured_size(module: &Module, ty: Id) -> u32 {
    total(module, ty, |module, ty| scalar_size(module, ty).unwrap_or(0) as u32 * module.component_count(ty))
}

fn advance_offset(attributes: &mut [Attribute], bytes: u32) {
    for attribute in attributes {
        if let Attribute::Offset(offset) = attribute {
            *offset = offset.saturating_add(bytes);
        }
    }
}

impl Split {
    /// Has an instruction use the new variables in place of one pointer.
    fn redirect(&self, code: &mut Code<'_>, Use { user, value: pointer, .. }: Use) -> Result<Id> {
        let indices: Vec<Id> =
            code.module.get(pointer).map_or(Vec::new(), |it: AccessChain<'_>| it.indices.iter().collect());
        let refusal = || Refusal::new(user, "such use of an input or an output as a whole");
        let (vertex, mut rest) = indices.split_at_checked(self.is_arrayed.into()).ok_or_else(refusal)?;
        let mut node = &self.root;
        while let (Node::Parts { parts, .. }, [first, others @ ..]) = (node, rest)
            && let Some(part) = code.module.index(*first).and_then(|index| parts.get(index as usize))
        {
            node = part;
            rest = others;
        }
        if let Node::Variable(variable) = *node {
            let new = code.chain(variable, &[vertex, rest].concat());
            code.module.replace_arg(user, pointer, new);
            return Ok(user);
        }
        match code.module.view(user) {
            View::Load(Load { .. }) if rest.is_empty() => Ok(node.load(code, vertex)),
            View::Load(Load { .. }) => {
                let (_, part) = node.copy(code, vertex, rest);
                Ok(code.load(part))
            }
            View::Store(Store { mut value, .. }) => {
                if !rest.is_empty() {
                    let (copy, part) = node.copy(code, vertex, rest);
                    code.store(part, value);
                    value = code.load(copy);
                }
                node.store(code, vertex, value);
                Ok(Id::NONE)
            }
            _ => Err(refusal()),
        }
    }
}

impl Node {
    fn load(&self, code: &mut Code<'_>, vertex: &[Id]) -> Id {
        match self {
            Self::Variable(variable) => {
                let pointer = code.chain(*variable, vertex);
                code.load(pointer)
            }
            Self::Parts { ty, parts } => {
                let values: Vec<Id> = parts.iter().map(|part| part.load(code, vertex)).collect();
                code.add(*ty, Draft::construct(values))
            }
        }
    }

    fn store(&self, code: &mut Code<'_>, vertex: &[Id], value: Id) {
        match self {
            Self::Variable(variable) => {
                let pointer = code.chain(*variable, vertex);
                code.store(pointer, value);
            }
            Self::Parts { parts, .. } => {
                for (part, index) in parts.iter().zip(0..) {
                    let value = part_of(code, value, index);
                    part.store(code, vertex, value);
                }
            }
        }
    }

    /// A local copy, for indices that are known only at run time, and a pointer to the part that those lead to.
    fn copy(&self, code: &mut Code<'_>, vertex: &[Id], indices: &[Id]) -> (Id, Id) {
        let value = self.load(code, vertex);
        let ty = code.type_of(value);
        let copy = code.variable(ty);
        code.store(copy, value);
        (copy, code.chain(copy, indices))
    }
}
