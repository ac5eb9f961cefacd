//! What is known of an input or an output as a whole.

use spirant_ir::{Attribute, Id, Module, Type};
use spirant_spirv::{BuiltIn, Decoration, ExecutionModel as Stage, Op, StorageClass};

use super::Target;
use super::tables::built_ins;

/// What a variable connects a stage to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attribute,
    Color,
    Varying,
}

pub fn is_stage_variable(module: &Module, id: Id) -> bool {
    module[id].op == Op::Variable
        && matches!(module.storage_class(id), Some(StorageClass::Input | StorageClass::Output))
}

pub fn is_input(module: &Module, variable: Id) -> bool {
    module.storage_class(variable) == Some(StorageClass::Input)
}

pub fn is_block(module: &Module, ty: Id) -> bool {
    module[ty].op == Op::TypeStruct
        && (module.has_decoration(ty, Decoration::Block) || module.has_decoration(ty, Decoration::BufferBlock))
}

pub fn role(module: &Module, variable: Id, stage: Stage) -> Role {
    match (stage, is_input(module, variable)) {
        (Stage::Vertex, true) => Role::Attribute,
        (Stage::Fragment, false) => Role::Color,
        _ => Role::Varying,
    }
}

/// Whether a variable has a decoration, or the members of its block do.
pub fn is_decorated(module: &Module, variable: Id, decoration: Decoration) -> bool {
    let mut members = module.member_attributes(module.innermost_held(variable));
    module.has_decoration(variable, decoration) || members.any(|(_, it)| it == Attribute::Other(decoration))
}

/// Whether the outermost dimension of a variable is that of vertices or primitives.
pub fn is_arrayed(module: &Module, variable: Id, target: Target) -> bool {
    let has = |decoration| is_decorated(module, variable, decoration);
    let is_input = is_input(module, variable);
    let sees_several = match target.stage {
        Stage::TessellationControl => true,
        Stage::TessellationEvaluation | Stage::Geometry => is_input,
        Stage::MeshEXT | Stage::MeshNV => !is_input,
        Stage::Fragment => has(Decoration::PerVertexKHR),
        _ => false,
    };
    let is_owned = |built_in: BuiltIn| built_ins::owner(built_in, target).is_some();
    sees_several
        && matches!(module.ty(module.held_type(variable).unwrap_or_default()), Type::Array { .. })
        && !has(Decoration::Patch)
        && !has(Decoration::PerTaskNV)
        && module.built_in(variable).is_none_or(is_owned)
}

/// The type of a variable, less the dimension of vertices or primitives.
pub fn own_type(module: &Module, variable: Id, target: Target) -> Id {
    let held = module.held_type(variable).unwrap_or_default();
    if is_arrayed(module, variable, target) { module.element_type(held, 0).unwrap_or(held) } else { held }
}

/// The decorations that have a number.
#[derive(Clone, Copy, Default)]
pub struct Numbers {
    pub location: Option<u32>,
    pub component: Option<u32>,
    pub index: Option<u32>,
    pub offset: Option<u32>,
    pub stream: Option<u32>,
    pub feedback_buffer: Option<u32>,
    pub feedback_stride: Option<u32>,
    pub attachment: Option<u32>,
}

impl Numbers {
    pub fn of(attributes: impl IntoIterator<Item = Attribute>) -> Self {
        let mut numbers = Self::default();
        for attribute in attributes {
            match attribute {
                Attribute::Location(number) => numbers.location = Some(number),
                Attribute::Component(number @ 1..) => numbers.component = Some(number),
                Attribute::Index(number @ 1..) => numbers.index = Some(number),
                Attribute::Offset(number) => numbers.offset = Some(number),
                Attribute::Stream(number @ 1..) => numbers.stream = Some(number),
                Attribute::XfbBuffer(number) => numbers.feedback_buffer = Some(number),
                Attribute::XfbStride(number) => numbers.feedback_stride = Some(number),
                Attribute::InputAttachmentIndex(number) => numbers.attachment = Some(number),
                _ => {}
            }
        }
        numbers
    }
}

/// The decorations of each member of a struct.
pub fn attributes_by_member(module: &Module, ty: Id) -> Vec<Vec<Attribute>> {
    let mut lists = vec![Vec::new(); module.element_count(ty).unwrap_or(0) as usize];
    module.member_attributes(ty).for_each(|(index, attribute)| lists[index as usize].push(attribute));
    lists
}
