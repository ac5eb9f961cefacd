//! Splits local structures and arrays into a variable for each member, where every access says which it means.

use spirant_spirv::Op;

use super::Allowance;
use crate::analysis::{Usage, Variables};
use spirant_ir::{Flags, Function, Id, Module, Operand, Operands, Table};

/// Larger arrays are better off in memory than in registers.
pub(super) const MOST_ELEMENTS: u32 = 128;
/// Each walk splits one level of nesting.
const MOST_LEVELS: usize = 6;

pub fn split(module: &mut Module, allowance: &mut Allowance) -> bool {
    let variables = Variables::new(module);
    let mut splitter = Splitter { variables, allowance, first_part: Table::new(module), parts: Vec::new() };
    module.edit_functions(|module, function| {
        let changed = splitter.level(module, function);
        for _ in 1..MOST_LEVELS {
            if splitter.parts.iter().any(|&part| part_count(module, part).is_some()) {
                splitter.level(module, function);
            }
        }
        changed
    })
}

struct Splitter<'a> {
    variables: Variables,
    allowance: &'a mut Allowance,
    /// Where the new variables of each split one start in `parts`.
    first_part: Table<Option<u32>>,
    parts: Vec<Id>,
}

fn held_type(module: &Module, variable: Id) -> Id {
    module.pointee(module[variable].ty)
}

/// How many parts a variable could have, going by its declaration.
fn part_count(module: &Module, variable: Id) -> Option<u32> {
    let (ty, initializer) = (held_type(module, variable), module.arg(variable, 1));
    let is_suitable = module[variable].op == Op::Variable
        && matches!(module[ty].op, Op::TypeStruct | Op::TypeArray)
        && !module[ty].flags.contains(Flags::HOLDS_POINTER)
        && (!initializer.is_some() || module[initializer].op == Op::ConstantComposite);
    module.element_count(ty).filter(|&count| is_suitable && count <= MOST_ELEMENTS)
}

impl Splitter<'_> {
    fn level(&mut self, module: &mut Module, function: &mut Function) -> bool {
        self.parts.clear();
        if function.variables.iter().all(|&variable| part_count(module, variable).is_none()) {
            return false;
        }
        self.variables.scan(module, function);
        function.variables.retain(|&variable| !self.make_parts(module, variable));
        if self.parts.is_empty() {
            return false;
        }
        function.variables.extend(&self.parts);
        let mut body = Vec::new();
        for block in &mut function.blocks {
            body.clear();
            for &id in &block.body {
                self.rewrite(module, id, &mut body);
                body.push(id);
            }
            block.body.clone_from(&body);
        }
        function.sweep(module);
        true
    }

    fn make_parts(&mut self, module: &mut Module, variable: Id) -> bool {
        let Usage { escapes, is_indexed, has_unknown_first_index, is_described, loads, stores, .. } =
            self.variables[variable];
        let (ty, initializer) = (held_type(module, variable), module.arg(variable, 1));
        let Some(count) = part_count(module, variable) else { return false };
        let cost = count as usize * (1 + 2 * (loads + stores) as usize);
        let can_copy = module.is_plain(ty) || loads + stores == 0;
        if escapes || !is_indexed || has_unknown_first_index || is_described || !can_copy || !self.allowance.take(cost)
        {
            return false;
        }
        self.first_part[variable] = Some(self.parts.len() as u32);
        for index in 0..count {
            let part = module.local_variable(module.element_type(ty, index));
            module.share_precision(variable, part);
            if initializer.is_some() {
                module.set_operands(part, &[module.operands(part)[0], module.operands(initializer)[index as usize]]);
            }
            self.parts.push(part);
        }
        true
    }

    /// Turns an access to a split variable into accesses to its parts. New instructions go to `body`.
    fn rewrite(&self, module: &mut Module, id: Id, body: &mut Vec<Id>) {
        let variable = module.arg(id, 0);
        let Some(first) = self.first_part[variable] else { return };
        let parts = &self.parts[first as usize..][..part_count(module, variable).unwrap_or(0) as usize];
        let mut emit = |module: &mut Module, op, ty, operands: &[Operand]| {
            let new = module.derive(id, op, ty, operands);
            body.push(new);
            Operand::Id(new)
        };
        match module[id].op {
            Op::Load => {
                let load = |&part: &Id| {
                    let ty = held_type(module, part);
                    emit(module, Op::Load, ty, &[part.into()])
                };
                let values: Operands = parts.iter().map(load).collect();
                module.rewrite(id, Op::CompositeConstruct, &values);
            }
            Op::Store => {
                for (index, &part) in (0u32..).zip(parts) {
                    let (ty, whole) = (held_type(module, part), module.arg(id, 1));
                    let value = emit(module, Op::CompositeExtract, ty, &[whole.into(), index.into()]);
                    emit(module, Op::Store, Id::NONE, &[part.into(), value]);
                }
                module.remove(id);
            }
            _ => {
                let mut operands = Operands::from(&module.operands(id)[1..]);
                let part = parts[module.index(module.arg(id, 1)).unwrap_or(0) as usize];
                operands[0] = part.into();
                module.set_operands(id, &operands);
                if operands.len() == 1 {
                    module[id].flags -= Flags::NON_UNIFORM;
                    module.replace(id, part);
                }
            }
        }
    }
}
