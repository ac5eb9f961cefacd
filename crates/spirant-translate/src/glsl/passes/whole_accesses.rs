//! Blocks, built-in arrays and arrays of vertices are not values in GLSL, so they are loaded and stored by parts.

use spirant_ir::view::{AccessChain, Load, Store, View};
use spirant_ir::{Build, Draft, Id, Module, Type};
use spirant_spirv::{BuiltIn, ExecutionModel, Op, StorageClass};

use crate::glsl::resources::BlockKind;
use crate::glsl::stage_variables::{is_arrayed, is_block, is_stage_variable};
use crate::glsl::{Options, Target};
use crate::legalize::{Code, part_of, try_rewrite_each};
use crate::{Refusal, Result};

const MOST_PARTS: u32 = 1 << 14;

#[derive(Clone, Copy)]
struct Splitter<'a> {
    target: Target,
    options: &'a Options,
    parts: u32,
}

pub fn split(module: &mut Module, target: Target, options: &Options) -> Result<()> {
    let rules = Splitter { target, options, parts: 0 };
    let mut splitter = rules;
    let is_wanted = |module: &Module, id: Id| {
        matches!(module[id].op, Op::Load | Op::Store)
            && module.args(id).next().is_some_and(|it| rules.splits(module, it))
    };
    try_rewrite_each(module, is_wanted, |code, id| match code.module.view(id) {
        View::Load(Load { pointer, .. }) => splitter.load(code, pointer),
        View::Store(Store { pointer, value, .. }) => splitter.store(code, pointer, value).map(|()| Id::NONE),
        _ => Ok(id),
    })?;
    Ok(())
}

/// A pointer to a part of what `pointer` points to, as one access chain.
pub fn extend(code: &mut Code<'_>, pointer: Id, index: Id) -> Id {
    match code.module.get(pointer) {
        Some(AccessChain { base, indices, .. }) => {
            let indices: Vec<Id> = indices.iter().chain([index]).collect();
            code.chain(base, &indices)
        }
        None => code.chain(pointer, &[index]),
    }
}

impl Splitter<'_> {
    #[inline]
    fn splits(&self, module: &Module, pointer: Id) -> bool {
        module
            .held_type(pointer)
            .is_some_and(|ty| module.is_aggregate(ty) && self.splits_aggregate(module, pointer, ty))
    }

    fn splits_aggregate(&self, module: &Module, pointer: Id, ty: Id) -> bool {
        let root = module.root(pointer);
        if is_stage_variable(module, root) {
            let is_built_in =
                |ty| module.members(ty).is_some_and(|members| members.iter().any(|it| it.built_in.is_some()));
            return is_block(module, module.innermost(ty))
                || module.built_in(root).is_some()
                || is_built_in(module.innermost_held(root))
                || pointer == root && is_arrayed(module, root, self.target);
        }
        module.innermost(ty) == module.innermost_held(root)
            && match module.storage_class(root) {
                Some(StorageClass::PhysicalStorageBuffer) => is_block(module, module.innermost(ty)),
                Some(StorageClass::Function | StorageClass::Private) => false,
                _ => BlockKind::of(module, root, self.target, self.options).is_some(),
            }
    }

    fn parts(&mut self, code: &mut Code<'_>, pointer: Id) -> Result<Vec<Id>> {
        let count = code.module.held_type(pointer).and_then(|ty| code.module.element_count(ty));
        self.parts = self.parts.saturating_add(count.unwrap_or(u32::MAX));
        if self.parts > MOST_PARTS {
            return Err(Refusal::new(code.cursor.origin, "copies of so large a block or array of vertices"));
        }
        let indices = code.indices(&(0..count.unwrap_or(0)).collect::<Vec<_>>());
        Ok(indices.into_iter().map(|index| extend(code, pointer, index)).collect())
    }

    fn load(&mut self, code: &mut Code<'_>, pointer: Id) -> Result<Id> {
        if !self.splits(code.module, pointer) {
            return Ok(code.load(pointer));
        }
        let values: Vec<Id> =
            self.parts(code, pointer)?.into_iter().map(|it| self.load(code, it)).collect::<Result<_>>()?;
        let ty = code.module.held_type(pointer).unwrap_or_default();
        Ok(code.add(ty, Draft::construct(values)))
    }

    fn store(&mut self, code: &mut Code<'_>, pointer: Id, value: Id) -> Result<()> {
        if !self.splits(code.module, pointer) {
            code.store(pointer, value);
        } else if self.target.stage == ExecutionModel::TessellationControl
            && code.module[pointer].op == Op::Variable
            && is_arrayed(code.module, pointer, self.target)
        {
            return self.store_own_vertex(code, pointer, value);
        } else {
            for (part, index) in self.parts(code, pointer)?.into_iter().zip(0..) {
                let value = part_of(code, value, index);
                self.store(code, part, value)?;
            }
        }
        Ok(())
    }

    /// An invocation of a control shader may write only its own vertex. With an initializer, each does its share.
    fn store_own_vertex(&mut self, code: &mut Code<'_>, variable: Id, value: Id) -> Result<()> {
        let int = code.module.int_type(32, true);
        let built_in = super::built_in_input(code.module, BuiltIn::InvocationId, int);
        let index = code.load(built_in);
        let own = match code.module.ty(code.type_of(value)) {
            Type::Array { element, .. } if code.module[value].op == Op::ConstantNull => code.module.zero(element),
            _ => {
                let ty = code.type_of(value);
                let copy = code.variable(ty);
                code.store(copy, value);
                let pointer = code.chain(copy, &[index]);
                code.load(pointer)
            }
        };
        let pointer = code.chain(variable, &[index]);
        self.store(code, pointer, own)
    }
}
