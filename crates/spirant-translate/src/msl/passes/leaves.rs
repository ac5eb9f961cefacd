//! Metal's inputs and outputs are scalars and vectors, so each of those gets a variable of its own.
//!
//! An access with constant indices goes straight to that. For any other, the old variable stays as a private one, which
//! is filled at the start of the entry point or emptied at its ends.

use std::ops::Range;

use spirant_ir::view::{AccessChain, Glsl};
use spirant_ir::{Build, Builder, Draft, Id, Module, Table};
use spirant_spirv::{Op, Std450, StorageClass};

use super::built_ins::AddedInputs;
use crate::interface::{Varying, varyings};
use crate::legalize::{Code, Entry, before_returns, rewrite_each, try_rewrite_each};
use crate::{Refusal, Result};

pub(in crate::msl) struct Leaf {
    pub varying: Varying,
    /// It holds just the varying. For the outputs of a mesh, it is the module's own.
    pub variable: Id,
    /// What the `InterpolateAt` functions name, if any does.
    pub interpolant: Id,
}

pub(super) fn split(module: &mut Module, entry: &Entry, added: AddedInputs) -> Result<Vec<Leaf>> {
    let mut splitter = Splitter { leaves: Vec::new(), spans: Table::new(module) };
    for varying in varyings(module, entry)?.into_iter().chain(added.0) {
        splitter.add(module, varying);
    }
    let mut is_kept = Table::<bool>::new(module);
    if splitter.leaves.iter().any(|leaf| leaf.variable != leaf.varying.variable) {
        module.code().for_each(|user| {
            let is_whole = |&id: &Id| splitter.is_split(id) && splitter.leaf_of(module, user).is_none();
            module.args(user).filter(is_whole).for_each(|whole| is_kept[whole] = true);
        });
        splitter.redirect(module, &is_kept);
        splitter.copy(module, entry, &is_kept);
    }
    separate_interpolants(module, &mut splitter.leaves)?;
    Ok(splitter.leaves)
}

struct Splitter {
    leaves: Vec<Leaf>,
    /// The first leaf of each variable that is split, and the one after its last.
    spans: Table<(usize, usize)>,
}

impl Splitter {
    fn add(&mut self, module: &mut Module, varying: Varying) {
        let mut variable = varying.variable;
        if !varying.path.is_empty() && !varying.is_arrayed {
            let start = if self.is_split(variable) { self.spans[variable].0 } else { self.leaves.len() };
            self.spans[variable] = (start, self.leaves.len() + 1);
            let class = if varying.is_input { StorageClass::Input } else { StorageClass::Output };
            variable = module.global_variable(class, varying.ty, None);
            module.name(variable, &varying.name);
        }
        self.leaves.push(Leaf { varying, variable, interpolant: Id::NONE });
    }

    fn span(&self, variable: Id) -> Range<usize> {
        self.spans[variable].0..self.spans[variable].1
    }

    fn is_split(&self, variable: Id) -> bool {
        !self.span(variable).is_empty()
    }

    /// The leaf that an access chain leads to, or into.
    fn leaf_of(&self, module: &Module, chain: Id) -> Option<&Leaf> {
        let AccessChain { base, indices, .. } = module.get(chain)?;
        let leaves = &self.leaves[self.span(base)];
        let path: Vec<u32> =
            indices.iter().take(leaves.first().map(|_| usize::MAX)?).map_while(|it| module.index(it)).collect();
        let after = leaves.partition_point(|leaf| leaf.varying.path[..] <= path[..]);
        leaves[..after].last().filter(|leaf| path.starts_with(&leaf.varying.path))
    }

    fn redirect(&self, module: &mut Module, is_kept: &Table<bool>) {
        let is_wanted = |module: &Module, id| module.get::<AccessChain>(id).is_some_and(|it| self.is_split(it.base));
        rewrite_each(module, is_wanted, |code, chain| {
            // An input never changes, so its two copies may both be read.
            match self.leaf_of(code.module, chain).filter(|it| it.varying.is_input || !is_kept[it.varying.variable]) {
                Some(leaf) => {
                    let rest: Vec<Id> = code.module.args(chain).skip(1 + leaf.varying.path.len()).collect();
                    code.chain(leaf.variable, &rest)
                }
                None => {
                    make_private(code.module, chain);
                    chain
                }
            }
        });
    }

    fn copy(&self, module: &mut Module, entry: &Entry, is_kept: &Table<bool>) {
        let copied = || self.leaves.iter().filter(|leaf| is_kept[leaf.varying.variable] && leaf.varying.is_used);
        for Leaf { varying, .. } in copied() {
            make_private(module, varying.variable);
            module.rewrite(varying.variable, Draft::variable(StorageClass::Private, None));
        }
        let copy = |code: &mut Code<'_>, is_input: bool| {
            for Leaf { varying, variable, .. } in copied().filter(|leaf| leaf.varying.is_input == is_input) {
                let part = code.part_pointer(varying.variable, &varying.path);
                let [from, to] = if is_input { [*variable, part] } else { [part, *variable] };
                let value = code.load(from);
                code.store(to, value);
            }
        };
        before_returns(module, entry, |code| copy(code, false));
        module.edit_functions(|module, function| {
            if function.id == entry.function {
                let mut code = Code(Builder::new(module, function));
                let mut body = Vec::new();
                code.reopen(0, &mut body);
                copy(&mut code, true);
                code.block().body.append(&mut body);
            }
            true
        });
    }
}

fn make_private(module: &mut Module, pointer: Id) {
    let held = module.held_type(pointer).unwrap_or_default();
    module[pointer].ty = module.pointer_type(StorageClass::Private, held);
}

/// An input that is interpolated on demand has another type in MSL, so it gets a second variable.
fn separate_interpolants(module: &mut Module, leaves: &mut [Leaf]) -> Result<()> {
    let interpolates = |module: &Module, id| {
        use Std450 as F;
        matches!(
            module.get(id),
            Some(Glsl { function: F::InterpolateAtCentroid | F::InterpolateAtSample | F::InterpolateAtOffset, .. })
        )
    };
    let separate = |code: &mut Code<'_>, id| {
        let pointer = code.module.args(id).nth(1).unwrap_or_default();
        let root = code.module.root(pointer);
        let Some(leaf) = leaves.iter_mut().find(|leaf| leaf.variable == root && leaf.varying.location.is_some()) else {
            return Err(Refusal::new(id, "interpolation of an input that is chosen at run time"));
        };
        if !leaf.interpolant.is_some() {
            leaf.interpolant = code.module.global_variable(StorageClass::Input, leaf.varying.ty, None);
        }
        code.module.replace_arg(id, pointer, leaf.interpolant);
        let Some(index) = code.module.get::<AccessChain>(pointer).and_then(|chain| chain.indices.get(0)) else {
            return Ok(id);
        };
        let whole = code.add(leaf.varying.ty, code.module.draft_of(id));
        let component = code.type_of(id);
        Ok(code.emit(Op::VectorExtractDynamic, component, &[whole, index]))
    };
    try_rewrite_each(module, interpolates, separate).map(drop)
}
