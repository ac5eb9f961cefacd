//! In WGSL an atomic is a type. Memory that is used atomically anywhere gets that type, and is then always used so.

use hashbrown::{HashMap, HashSet};
use spirant_ir::view::{AccessChain, Atomic, AtomicCompareExchange, Load, Store, View};
use spirant_ir::{Build, Draft, Id, Module, Section, Table, Type};
use spirant_spirv::{ExecutionModel, Op, Std450, StorageClass};

use crate::legalize::outline;
use crate::legalize::{self, Code, Entry, Layouts, Restatement, rewrite_each};
use crate::wgsl::builtins::Builtin;
use crate::{Refusal, Result};

/// Returns the types that are atomic, or hold one that is.
pub fn lower(module: &mut Module, entry: &Entry, layouts: &mut Layouts) -> Result<Table<bool>> {
    let is_atomic = Table::new(module);
    let mut typer = Typer { marks: HashSet::new(), twins: HashMap::new(), is_atomic, layouts };
    let mut variables = Vec::new();
    for id in module.code_with(|op| op.class() == spirant_spirv::Class::Atomic) {
        if let Some(pointer) = atomic_pointer(module, id) {
            check(module, entry, id, pointer)?;
            typer.marks.insert(holder(module, pointer));
            variables.push(module.root(pointer));
        }
    }
    if variables.is_empty() {
        return Ok(typer.is_atomic);
    }
    variables.sort_unstable();
    variables.dedup();
    let mut restatement = Restatement::default();
    for variable in variables {
        let ty = module.held_type(variable).unwrap_or_default();
        let is_marked = typer.marks.contains(&(variable, 0));
        restatement.variables.push((variable, typer.twin(module, ty, Place { is_marked, is_element: false })));
    }
    legalize::restate(module, &restatement)?;

    let is_atomic = typer.is_atomic;
    let reaches_atomic = |module: &Module, id: Id| {
        let is_access = matches!(module[id].op, Op::Load | Op::Store) || atomic_pointer(module, id).is_some();
        is_access
            && module.args(id).next().and_then(|pointer| module.held_type(pointer)).is_some_and(|ty| is_atomic[ty])
    };
    rewrite_each(module, reaches_atomic, access);
    Ok(is_atomic)
}

fn atomic_pointer(module: &Module, id: Id) -> Option<Id> {
    let swapped = || module.get(id).map(|AtomicCompareExchange { pointer, .. }| pointer);
    module.get(id).map(|Atomic { pointer, .. }| pointer).or_else(swapped)
}

fn check(module: &Module, entry: &Entry, id: Id, pointer: Id) -> Result<()> {
    use StorageClass as Class;
    let value = module.get(id).and_then(|Atomic { value, .. }| value).unwrap_or(id);
    let lacked = match module.storage_class(pointer) {
        _ if entry.stage == ExecutionModel::Vertex => "atomics in vertex shaders",
        _ if module.scalar(module[value].ty).is_none_or(|scalar| scalar.bits() != 32) => {
            "atomics of other than 32 bits"
        }
        Some(Class::Workgroup | Class::Uniform | Class::StorageBuffer) => return Ok(()),
        _ => "atomics outside buffers and workgroup memory",
    };
    Err(Refusal::new(id, lacked))
}

/// The innermost struct on the way to a scalar, with the member that is taken. If there is none, the variable.
fn holder(module: &Module, pointer: Id) -> (Id, u32) {
    let Some(AccessChain { base, indices, .. }) = module.get(pointer) else { return (pointer, 0) };
    let mut ty = module.held_type(base).unwrap_or_default();
    let mut holder = (base, 0);
    for index in indices.iter().map(|index| module.index(index).unwrap_or(0)) {
        if module[ty].op == Op::TypeStruct {
            holder = (ty, index);
        }
        ty = module.element_type(ty, index).unwrap_or_default();
    }
    holder
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    /// Its scalars are used atomically, unless they are within a struct.
    is_marked: bool,
    is_element: bool,
}

struct Typer<'a> {
    marks: HashSet<(Id, u32)>,
    twins: HashMap<(Id, Place), Id>,
    is_atomic: Table<bool>,
    layouts: &'a mut Layouts,
}

impl Typer<'_> {
    /// The type with atomics where they are needed, which may be `ty` itself.
    fn twin(&mut self, module: &mut Module, ty: Id, place: Place) -> Id {
        let is_struct = module[ty].op == Op::TypeStruct;
        let place = if is_struct { Place { is_marked: false, is_element: false } } else { place };
        if let Some(&twin) = self.twins.get(&(ty, place)) {
            return twin;
        }
        let twin = self.make_twin(module, ty, place).unwrap_or(ty);
        if twin != ty {
            self.is_atomic[twin] = true;
            self.layouts.add_twin(ty, twin);
        }
        self.twins.insert((ty, place), twin);
        twin
    }

    fn make_twin(&mut self, module: &mut Module, ty: Id, place: Place) -> Option<Id> {
        let within = Place { is_element: true, ..place };
        let parts: Vec<Id> = match module.ty(ty) {
            Type::Int { .. } if place.is_marked => return Some(module.duplicate(ty)),
            Type::Float { .. } if place.is_marked => {
                let uint = module.int_type(32, false);
                return Some(module.duplicate(uint));
            }
            Type::Vector { component: part, count } | Type::Matrix { column: part, count } if place.is_marked => {
                let element = self.twin(module, part, within);
                // In an array, a vector of three takes the room of four.
                let is_padded = place.is_element && module.is_vector(ty);
                let length = module.uint(if is_padded { count.next_power_of_two() } else { count });
                return Some(module.add(Section::Globals, Id::NONE, Draft::new(Op::TypeArray, [element, length])));
            }
            Type::Array { element, length } => vec![self.twin(module, element, within), length],
            Type::RuntimeArray { element } => vec![self.twin(module, element, within)],
            Type::Struct { members } => {
                let members: Vec<Id> = members.iter().collect();
                let twin = |(index, member)| {
                    self.twin(module, member, Place { is_marked: self.marks.contains(&(ty, index)), is_element: false })
                };
                (0..).zip(members).map(twin).collect()
            }
            _ => return None,
        };
        (!module.args(ty).eq(parts.iter().copied())).then(|| {
            let twin = module.duplicate(ty);
            module.rewrite(twin, Draft::new(module[ty].op, parts));
            twin
        })
    }
}

/// An atomic variable, and the integer type that it holds.
#[derive(Clone, Copy)]
struct Cell {
    pointer: Id,
    ty: Id,
}

impl Cell {
    fn new(code: &mut Code<'_>, pointer: Id) -> Self {
        let held = code.module.held_type(pointer).unwrap_or_default();
        let is_signed = matches!(code.module.ty(held), Type::Int { signed: true, .. });
        Self { pointer, ty: code.module.int_type(32, is_signed) }
    }

    /// Calls a function that returns the old value, and gives that as a `ty`.
    fn apply(self, code: &mut Code<'_>, builtin: Builtin, value: Option<Id>, ty: Id) -> Id {
        let value = value.map(|value| code.cast(self.ty, value));
        let arguments: Vec<Id> = [self.pointer].into_iter().chain(value).collect();
        if builtin == Builtin::AtomicStore {
            return builtin.call(code, Id::NONE, &arguments);
        }
        let old = builtin.call(code, self.ty, &arguments);
        code.cast(ty, old)
    }

    /// The old value, and whether it was replaced. That can fail even if it was `expected`.
    fn try_exchange(self, code: &mut Code<'_>, expected: Id, value: Id) -> (Id, Id) {
        let boolean = code.module.bool_type();
        let value = code.cast(self.ty, value);
        let outcome = Builtin::TryExchange.call(code, self.ty, &[self.pointer, expected, value]);
        (Builtin::OldValue.call(code, self.ty, &[outcome]), Builtin::Exchanged.call(code, boolean, &[outcome]))
    }
}

fn access(code: &mut Code<'_>, id: Id) -> Id {
    let ty = code.type_of(id);
    let (op, pointer, value) = match code.module.view(id) {
        View::Load(Load { pointer, .. }) => (Op::AtomicLoad, pointer, None),
        View::Store(Store { pointer, value, .. }) => (Op::AtomicStore, pointer, Some(value)),
        View::Atomic(Atomic { op: Op::AtomicIIncrement, pointer, .. }) => {
            (Op::AtomicIAdd, pointer, Some(code.number(ty, 1)))
        }
        View::Atomic(Atomic { op: Op::AtomicIDecrement, pointer, .. }) => {
            (Op::AtomicISub, pointer, Some(code.number(ty, 1)))
        }
        View::Atomic(Atomic { op, pointer, value, .. }) => (op, pointer, value),
        View::AtomicCompareExchange(exchange) => return compare_and_exchange(code, id, exchange),
        _ => return id,
    };
    let cell = Cell::new(code, pointer);
    let is_signed = code.module.scalar(cell.ty).is_some_and(|scalar| scalar.is_signed());
    let builtin = match (op, is_signed) {
        (Op::AtomicLoad, _) => Builtin::AtomicLoad,
        (Op::AtomicStore, _) => Builtin::AtomicStore,
        (Op::AtomicExchange, _) => Builtin::AtomicExchange,
        (Op::AtomicIAdd, _) => Builtin::AtomicAdd,
        (Op::AtomicISub, _) => Builtin::AtomicSub,
        (Op::AtomicAnd, _) => Builtin::AtomicAnd,
        (Op::AtomicOr, _) => Builtin::AtomicOr,
        (Op::AtomicXor, _) => Builtin::AtomicXor,
        (Op::AtomicSMin, true) | (Op::AtomicUMin, false) => Builtin::AtomicMin,
        (Op::AtomicSMax, true) | (Op::AtomicUMax, false) => Builtin::AtomicMax,
        _ => return update(code, id, op, pointer, value.unwrap_or_default()),
    };
    cell.apply(code, builtin, value, ty)
}

/// Repeats `round` until it gives true, and returns the value that it gave with that.
fn retry(code: &mut Code<'_>, round: impl FnOnce(&mut Code<'_>) -> (Id, Id)) -> Id {
    let [header, body, again, after] = code.labels();
    code.begin(header);
    code.head_loop(after, again);
    code.begin(body);
    let (is_done, value) = round(code);
    code.branch_if(is_done, after, again);
    code.begin(again);
    code.branch(header);
    code.begin(after);
    value
}

fn compare_and_exchange(code: &mut Code<'_>, id: Id, exchange: AtomicCompareExchange) -> Id {
    let ty = code.type_of(id);
    outline(code, "compare_and_exchange", id, |code, inputs| {
        let [pointer, value, comparator] =
            [exchange.pointer, exchange.value, exchange.comparator].map(|operand| inputs.get(code, operand));
        let cell = Cell::new(code, pointer);
        let expected = code.cast(cell.ty, comparator);
        let old = retry(code, |code| {
            let (old, is_exchanged) = cell.try_exchange(code, expected, value);
            let differs = code.compare(Op::INotEqual, old, expected);
            (code.binary(Op::LogicalOr, is_exchanged, differs), old)
        });
        Some(code.cast(ty, old))
    })
}

/// An operation on floats, or one whose sign is not that of the memory.
fn update(code: &mut Code<'_>, id: Id, op: Op, pointer: Id, value: Id) -> Id {
    let ty = code.type_of(id);
    let function = match op {
        Op::AtomicSMin => Some(Std450::SMin),
        Op::AtomicUMin => Some(Std450::UMin),
        Op::AtomicSMax => Some(Std450::SMax),
        Op::AtomicUMax => Some(Std450::UMax),
        Op::AtomicFMinEXT => Some(Std450::FMin),
        Op::AtomicFMaxEXT => Some(Std450::FMax),
        _ => None,
    };
    outline(code, "update_atomically", id, |code, inputs| {
        let [pointer, value] = [pointer, value].map(|operand| inputs.get(code, operand));
        let cell = Cell::new(code, pointer);
        Some(retry(code, |code| {
            let bits = cell.apply(code, Builtin::AtomicLoad, None, cell.ty);
            let old = code.cast(ty, bits);
            let new = match function {
                Some(function) => code.math(function, &[old, value]),
                None => code.binary(Op::FAdd, old, value),
            };
            (cell.try_exchange(code, bits, new).1, old)
        }))
    })
}
