//! Gives variables other types, and converts what is loaded from them and stored to them.

use hashbrown::HashSet;
use smallvec::SmallVec;
use spirant_ir::view::{AccessChain, Store, View};
use spirant_ir::{Build, Builder, Draft, Id, Module, Table};
use spirant_spirv::Op;

use super::transposed_type;
use crate::legalize::{part_of, try_rewrite_each};
use crate::{Refusal, Result};

/// How many loads and stores the copies of whole arrays and structs may come to in one module.
const MOST_PARTS: usize = 1 << 18;

/// New types for variables. Each has the shape of the old one, but that an array may stand for a vector or a matrix,
/// and that another scalar or vector type may stand for one.
#[derive(Default)]
pub struct Restatement {
    /// Each with the type that it is to hold.
    pub variables: Vec<(Id, Id)>,
    /// Structs that stand for their one member.
    pub wrappers: HashSet<Id>,
    /// Members of new structs that hold the transposes of their matrices.
    pub transposed: HashSet<(Id, u32)>,
}

/// A part of a variable.
#[derive(Clone)]
struct Part {
    variable: Id,
    /// Into the new type.
    indices: SmallVec<[Id; 8]>,
    /// Its type as the code knows it.
    known: Id,
    stored: Id,
    is_transposed: bool,
    /// It is this column of a matrix whose rows are `stored`.
    column: Option<Id>,
}

struct Converter<'a> {
    restatement: &'a Restatement,
    /// What each restated variable held.
    known: &'a Table<Id>,
    parts: usize,
}

pub fn restate(module: &mut Module, restatement: &Restatement) -> Result<()> {
    if restatement.variables.is_empty() {
        return Ok(());
    }
    let mut known = Table::new(module);
    for &(variable, stored) in &restatement.variables {
        known[variable] = module.held_type(variable).expect("a variable is a pointer");
        let class = module.storage_class(variable).expect("a variable is a pointer");
        module[variable].ty = module.pointer_type(class, stored);
    }
    let mut converter = Converter { restatement, known: &known, parts: 0 };
    let pointer_of = |module: &Module, id| module.args(id).find(|&operand| known[module.root(operand)].is_some());
    let mut old_chains = Vec::new();
    try_rewrite_each(
        module,
        |module, id| pointer_of(module, id).is_some(),
        |code, id| match pointer_of(code.module, id) {
            Some(pointer) if !code.module[id].is_access_chain() => converter.convert(code, id, pointer),
            _ => Ok(*old_chains.push_mut(id)),
        },
    )?;
    old_chains.into_iter().for_each(|chain| module.remove(chain));
    module.edit_functions(|module, function| {
        function.sweep(module);
        true
    });
    Ok(())
}

impl Part {
    /// Whether one load or store does for it.
    fn is_whole(&self, module: &Module) -> bool {
        let is_aggregate = matches!(module[self.stored].op, Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray);
        !self.is_transposed && self.column.is_none() && (self.stored == self.known || !is_aggregate)
    }

    fn pointer(&self, builder: &mut Builder<'_>) -> Id {
        if self.indices.is_empty() {
            return self.variable;
        }
        let class = builder.module.storage_class(self.variable).expect("a variable is a pointer");
        let ty = builder.module.pointer_type(class, self.stored);
        builder.add(ty, Draft::access_chain(Op::AccessChain, self.variable, self.indices.iter().copied()))
    }

    /// The transpose that is in memory, if this is a row-major matrix.
    fn transpose(&self, module: &mut Module) -> Option<Self> {
        let known = if self.is_transposed { transposed_type(module, self.known)? } else { return None };
        Some(Self { known, is_transposed: false, ..self.clone() })
    }
}

impl Converter<'_> {
    fn convert(&mut self, builder: &mut Builder<'_>, id: Id, pointer: Id) -> Result<Id> {
        let part = self.locate(builder.module, pointer);
        match builder.module.view(id) {
            View::Load(_) if !part.is_whole(builder.module) => self.load(builder, &part),
            View::Store(Store { value, .. }) if !part.is_whole(builder.module) => {
                self.store(builder, &part, value).map(|()| Id::NONE)
            }
            _ => {
                let new = part.pointer(builder);
                builder.module.replace_arg(id, pointer, new);
                Ok(id)
            }
        }
    }

    fn locate(&self, module: &mut Module, pointer: Id) -> Part {
        let (variable, path): (Id, SmallVec<[Id; 8]>) = match module.get(pointer) {
            Some(AccessChain { base, indices, .. }) => (base, indices.iter().collect()),
            None => (pointer, SmallVec::new()),
        };
        let stored = module.held_type(variable).expect("a variable is a pointer");
        let known = self.known[variable];
        let whole = Part { variable, indices: SmallVec::new(), known, stored, is_transposed: false, column: None };
        path.into_iter().fold(whole, |part, index| {
            let index = module.resolve(index);
            self.step(module, part, index)
        })
    }

    fn step(&self, module: &mut Module, mut part: Part, index: Id) -> Part {
        let number = module.index(index).unwrap_or(0);
        if part.is_transposed && module[part.known].op == Op::TypeMatrix {
            part.is_transposed = false;
            part.column = Some(index);
        } else {
            part.is_transposed |= self.restatement.transposed.contains(&(part.stored, number));
            for index in [index].into_iter().chain(part.column.take()) {
                self.descend(module, &mut part, index, number);
            }
        }
        part.known = module.element_type(part.known, number).expect("the chain is valid");
        part
    }

    fn descend(&self, module: &mut Module, part: &mut Part, index: Id, number: u32) {
        part.indices.push(index);
        part.stored = module.element_type(part.stored, number).expect("the types have one shape");
        if self.restatement.wrappers.contains(&part.stored) {
            let first = module.uint(0);
            self.descend(module, part, first, 0);
        }
    }

    fn load(&mut self, builder: &mut Builder<'_>, part: &Part) -> Result<Id> {
        if let Some(transpose) = part.transpose(builder.module) {
            let rows = self.load(builder, &transpose)?;
            return Ok(builder.emit(Op::Transpose, part.known, &[rows]));
        }
        if part.is_whole(builder.module) {
            let pointer = part.pointer(builder);
            return Ok(builder.add(part.known, Draft::load(pointer)));
        }
        let mut values = Vec::new();
        for index in 0..self.count(builder, part)? {
            let inner = self.inner(builder.module, part, index);
            values.push(self.load(builder, &inner)?);
        }
        Ok(builder.add(part.known, Draft::construct(values)))
    }

    fn store(&mut self, builder: &mut Builder<'_>, part: &Part, value: Id) -> Result<()> {
        if let Some(transpose) = part.transpose(builder.module) {
            let rows = builder.emit(Op::Transpose, transpose.known, &[value]);
            return self.store(builder, &transpose, rows);
        }
        if part.is_whole(builder.module) {
            let pointer = part.pointer(builder);
            builder.store(pointer, value);
            return Ok(());
        }
        for index in 0..self.count(builder, part)? {
            let inner = self.inner(builder.module, part, index);
            let value = part_of(builder, value, index);
            self.store(builder, &inner, value)?;
        }
        Ok(())
    }

    fn inner(&self, module: &mut Module, part: &Part, index: u32) -> Part {
        let index = module.uint(index);
        self.step(module, part.clone(), index)
    }

    fn count(&mut self, builder: &Builder<'_>, part: &Part) -> Result<u32> {
        let refuse = |what: &str| Refusal::new(builder.cursor.origin, what);
        let count = builder.module.element_count(part.known);
        let count =
            count.ok_or_else(|| refuse("copies of a whole array in a buffer, where its length is not fixed"))?;
        self.parts += count as usize;
        if self.parts > MOST_PARTS { Err(refuse("copies of so large a part of a buffer")) } else { Ok(count) }
    }
}
