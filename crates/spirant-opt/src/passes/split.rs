//! Splits local structures and arrays into a variable for each member, where every access says which it means.

use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, ConstantComposite, Load, Store, Variable};
use spirant_ir::{Build, Builder, Draft, Flags, Function, Id, Module, Table};
use spirant_spirv::{Op, StorageClass};

use crate::allowance::Allowance;
use crate::context::Context;
use crate::variables::Variables;

/// Larger arrays are better off in memory than in registers.
pub(super) const MOST_ELEMENTS: u32 = 128;
/// Each walk splits one level of nesting.
const MOST_LEVELS: usize = 6;

pub fn split(module: &mut Module, context: &mut Context) -> bool {
    let mut splitter = Splitter {
        variables: Variables::new(module),
        allowance: &mut context.splitting,
        first_part: Table::new(module),
        parts: Vec::new(),
    };
    context.progress.edit_functions(module, |module, function| {
        let changed = splitter.level(module, function);
        for _ in 1..MOST_LEVELS {
            if splitter.parts.iter().any(|&part| Whole::of(module, part).is_some()) {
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

/// A variable that could be split, going by its declaration.
struct Whole {
    ty: Id,
    count: u32,
    initializer: Option<Id>,
}

impl Whole {
    fn of(module: &Module, variable: Id) -> Option<Self> {
        let Variable { initializer, .. } = module.get(variable)?;
        let ty = module.held_type(variable)?;
        let is_suitable = matches!(module[ty].op, Op::TypeStruct | Op::TypeArray)
            && !module[ty].flags.contains(Flags::HOLDS_POINTER)
            && initializer.is_none_or(|value| module[value].op == Op::ConstantComposite);
        if !is_suitable {
            return None;
        }
        let count = module.element_count(ty).filter(|&count| count <= MOST_ELEMENTS)?;
        Some(Self { ty, count, initializer })
    }

    /// A new variable for one of its elements.
    fn part(&self, module: &mut Module, index: u32) -> Id {
        let part = module.local_variable(module.element_type(self.ty, index).expect("the index is below the count"));
        if let Some(ConstantComposite { parts }) = self.initializer.and_then(|value| module.get(value)) {
            module.rewrite(part, Draft::variable(StorageClass::Function, parts.get(index as usize)));
        }
        part
    }
}

impl Splitter<'_> {
    fn level(&mut self, module: &mut Module, function: &mut Function) -> bool {
        self.parts.clear();
        if function.variables.iter().all(|&variable| Whole::of(module, variable).is_none()) {
            return false;
        }
        self.variables.scan(module, function);
        function.variables.retain(|&variable| !self.make_parts(module, variable));
        if self.parts.is_empty() {
            return false;
        }
        function.variables.extend(&self.parts);
        let mut builder = Builder::new(module, function);
        let mut body = Vec::new();
        for position in 0..builder.function.blocks.len() {
            builder.reopen(position, &mut body);
            for &id in &body {
                builder.cursor.origin = id;
                self.rewrite(&mut builder, id);
                builder.keep(id);
            }
        }
        function.sweep(module);
        true
    }

    fn make_parts(&mut self, module: &mut Module, variable: Id) -> bool {
        let Some(whole) = Whole::of(module, variable) else { return false };
        let usage = self.variables[variable];
        let copies = (usage.loads + usage.stores) as usize;
        let is_wanted = usage.is_indexed && !usage.is_described;
        let is_possible =
            !usage.escapes && !usage.has_unknown_first_index && (copies == 0 || module.is_plain(whole.ty));
        if !is_wanted || !is_possible || !self.allowance.take(whole.count as usize * (1 + 2 * copies)) {
            return false;
        }
        self.first_part[variable] = Some(self.parts.len() as u32);
        for index in 0..whole.count {
            let part = whole.part(module, index);
            module.share_precision(variable, part);
            self.parts.push(part);
        }
        true
    }

    /// The new variables, if a pointer is a variable that has been split.
    #[inline]
    fn parts_of(&self, module: &Module, pointer: Id) -> Option<&[Id]> {
        let first = self.first_part[pointer]? as usize;
        Some(&self.parts[first..][..Whole::of(module, pointer)?.count as usize])
    }

    /// Turns an access to a split variable into accesses to its parts.
    fn rewrite(&self, builder: &mut Builder<'_>, id: Id) -> Option<()> {
        let module = &*builder.module;
        if let Some(Load { pointer, .. }) = module.get(id) {
            let parts = self.parts_of(module, pointer)?;
            let values: SmallVec<[Id; 8]> = parts.iter().map(|&part| builder.load(part)).collect();
            builder.module.rewrite(id, Draft::construct(values));
        } else if let Some(Store { pointer, value, .. }) = module.get(id) {
            for (index, &part) in (0..).zip(self.parts_of(module, pointer)?) {
                let element = builder.add(builder.module.held_type(part)?, Draft::extract(value, [index]));
                builder.store(part, element);
            }
            builder.module.remove(id);
        } else {
            let AccessChain { op, base, indices } = module.get(id)?;
            let part = self.parts_of(module, base)?[module.index(indices.get(0)?)? as usize];
            if indices.len() == 1 {
                builder.module[id].flags -= Flags::NON_UNIFORM;
                builder.module.replace(id, part);
            } else {
                builder.module.rewrite(id, Draft::access_chain(op, part, indices.iter().skip(1)));
            }
        }
        Some(())
    }
}
