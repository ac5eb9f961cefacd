//! SPIR-V says of each operation how exactly it is done. GLSL says that of variables.
//!
//! An operation takes the precision of its operands (ESSL 3.20, 4.7.3), and is `precise` if its result goes into a
//! variable that is (GLSL 4.60, 4.9).

use spirant_ir::view::{AccessChain, Glsl, Load, Store, View};
use spirant_ir::{Build, Flags, Id, Module, Section, Table, Type};
use spirant_spirv::{Capability, Class, Decoration, Op, Std450, StorageClass};

use crate::glsl::Target;
use crate::legalize::{Code, rewrite_each};

pub fn keep(module: &mut Module, target: Target) {
    let all = module.code();
    let flags = all.fold(Flags::empty(), |flags, id| flags | module[id].flags);
    if flags.contains(Flags::PRECISE) | mark_strict_math(module) {
        keep_precise(module);
    }
    if target.is_es {
        widen_narrow_results(module);
    }
    let has_bit_fields = || module.code().any(|id| is_bit_field(module, id));
    if target.has_precision() && has_relaxed(module, flags) || target.is_es && has_bit_fields() {
        keep_high(module);
    }
}

/// `precise` is the one way to forbid any of what GLSL allows. Says whether some operation's own flags do that.
fn mark_strict_math(module: &mut Module) -> bool {
    if !module.has_capability(Capability::FloatControls2) {
        return false;
    }
    let is_strict = |&id: &Id| module.has_decoration(id, Decoration::FPFastMathMode) && module.is_float(module[id].ty);
    let strict: Vec<Id> = module.code().filter(is_strict).collect();
    strict.iter().for_each(|&id| module[id].flags |= Flags::PRECISE);
    !strict.is_empty()
}

fn has_relaxed(module: &Module, flags: Flags) -> bool {
    let is_relaxed = |&id: &Id| {
        module[id].flags.contains(Flags::RELAXED)
            || module.member_attributes(id).any(|(_, it)| it == Decoration::RelaxedPrecision.into())
    };
    flags.contains(Flags::RELAXED) || module.section(Section::Globals).iter().any(is_relaxed)
}

/// Whether ESSL declares the result of the function as `lowp` or `mediump` (ESSL 3.20, 8.4 and 8.8).
fn is_narrow_result(module: &Module, id: Id) -> bool {
    const NARROW: [Std450; 6] = [
        Std450::FindILsb,
        Std450::FindSMsb,
        Std450::FindUMsb,
        Std450::UnpackHalf2x16,
        Std450::UnpackUnorm4x8,
        Std450::UnpackSnorm4x8,
    ];
    module[id].op == Op::BitCount || module.get(id).is_some_and(|Glsl { function, .. }| NARROW.contains(&function))
}

/// Whatever took such a result directly would be as narrow, its constants included. Even a store may become an arm of
/// `?:`.
fn widen_narrow_results(module: &mut Module) {
    rewrite_each(
        module,
        |module, id| is_narrow_result(module, id) && !module[id].flags.contains(Flags::RELAXED),
        |code, id| result_through_variable(code, id, Flags::empty()),
    );
}

/// Its offset and its count do not add to its precision (ESSL 3.20, 8.8).
fn is_bit_field(module: &Module, id: Id) -> bool {
    matches!(module[id].op, Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract)
}

/// Passes a value through a new variable, which has these flags.
fn through_variable(code: &mut Code<'_>, value: Id, flags: Flags) -> Id {
    let ty = code.type_of(value);
    let variable = code.variable(ty);
    code.module[variable].flags |= flags;
    code.store(variable, value);
    code.load(variable)
}

fn result_through_variable(code: &mut Code<'_>, id: Id, flags: Flags) -> Id {
    let operation = code.module.duplicate(id);
    code.keep(operation);
    through_variable(code, operation, flags)
}

fn keep_precise(module: &mut Module) {
    let is_precise =
        |module: &Module, id: Id| module[id].flags.contains(Flags::PRECISE) && module[id].op != Op::Variable;
    let mut is_covered = Table::<bool>::new(module);
    for user in module.code().collect::<Vec<_>>() {
        if is_precise(module, user) {
            module.args(user).for_each(|operand| is_covered[operand] = true);
        } else if let Some(Store { pointer, value, .. }) = module.get(user)
            && is_precise(module, value)
            && module[pointer].op == Op::Variable
            && module.storage_class(pointer) == Some(StorageClass::Function)
        {
            module[pointer].flags |= Flags::PRECISE;
            is_covered[value] = true;
        }
    }
    rewrite_each(
        module,
        |module, id| is_precise(module, id) && !is_covered[id],
        |code, id| {
            let flags = code.module[id].flags & (Flags::PRECISE | Flags::RELAXED);
            result_through_variable(code, id, flags)
        },
    );
}

/// The least precision that an expression may have in the text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// A constant or a truth value, which takes that of its context.
    #[default]
    None,
    Medium,
    High,
}

struct Levels {
    values: Table<Level>,
    relaxed_members: hashbrown::HashSet<(Id, u32)>,
}

/// Gives a `highp` operand to each operation that must be done in full, and would have only `mediump` ones.
fn keep_high(module: &mut Module) {
    let members = |&ty: &Id| {
        let relaxed = module.member_attributes(ty).filter(|&(_, it)| it == Decoration::RelaxedPrecision.into());
        relaxed.map(move |(index, _)| (ty, index))
    };
    let relaxed_members = module.section(Section::Globals).iter().flat_map(members).collect();
    let mut levels = Levels { values: Table::new(module), relaxed_members };
    let mut is_raised = Table::<bool>::new(module);
    for function in &module.functions {
        for id in function.parameters.iter().copied().chain(function.insts()) {
            let level = levels.of(module, id);
            let is_relaxed = module[id].flags.contains(Flags::RELAXED);
            // Mesa takes a bit field of constants for `mediump`, whatever its context is.
            let is_low = level == Level::Medium || level == Level::None && is_bit_field(module, id);
            is_raised[id] = is_low && !is_narrow_result(module, id) && !is_relaxed && rounds(module, id);
            levels.values[id] = match level {
                _ if is_relaxed => Level::Medium,
                _ if is_raised[id] => Level::High,
                _ => level,
            };
        }
    }
    rewrite_each(
        module,
        |_, id| is_raised[id],
        |code, id| {
            let takes_first = is_bit_field(code.module, id);
            let operand = code.module.uses(id).find(|used| takes_first || levels.values[used.value] == Level::Medium);
            if let Some(used) = operand {
                let raised = through_variable(code, used.value, Flags::empty());
                code.module.redirect(used, raised);
            }
            id
        },
    );
}

/// Whether an instruction could give another result at a lower precision.
fn rounds(module: &Module, id: Id) -> bool {
    match module[id].op {
        Op::FNegate | Op::Transpose => false,
        Op::ExtInst => module.args(id).all(|operand| module.storage_class(operand).is_none()),
        // The functions on the bits of a float take `highp`. A negative integer has fewer bits at `mediump`.
        Op::Bitcast => module.args(id).chain([id]).all(|value| !module.is_float(module[value].ty)),
        // A constant is cut to the precision of the values beside it.
        Op::CompositeConstruct | Op::Select => module.args(id).any(|operand| module.is_constant(operand)),
        op => matches!(op.class(), Class::Arithmetic | Class::Bit | Class::Conversion | Class::Derivative),
    }
}

impl Levels {
    fn of(&self, module: &Module, id: Id) -> Level {
        let stated = |id: Id| if module[id].flags.contains(Flags::RELAXED) { Level::Medium } else { Level::High };
        match module.view(id) {
            _ if !has_precision(module, module[id].ty) && !module.is_handle(module[id].ty) => Level::None,
            View::Load(Load { pointer, .. }) => match module.get(pointer) {
                Some(AccessChain { base, indices, .. }) => {
                    let path = indices.iter().map(|index| module.index(index).unwrap_or(0));
                    self.of_part(module, module.held_type(base).unwrap_or_default(), path, stated(base))
                }
                None => stated(pointer),
            },
            View::CompositeExtract(it) => {
                self.of_part(module, module[it.composite].ty, it.indices.iter(), self.values[it.composite])
            }
            View::Call(call) => stated(call.function),
            View::Phi(_) => stated(id),
            _ if module[id].op == Op::FunctionParameter => stated(id),
            View::ImageQuery(_) | View::Atomic(_) => Level::High,
            _ if module[id].op.class() == Class::Image => {
                module.args(id).next().map_or(Level::High, |it| self.values[it])
            }
            _ if is_bit_field(module, id) => module.args(id).next().map_or(Level::None, |base| self.values[base]),
            _ => module.args(id).map(|operand| self.values[operand]).max().unwrap_or_default(),
        }
    }

    /// That of the last member on a path, or else that of the whole.
    fn of_part(&self, module: &Module, mut ty: Id, path: impl Iterator<Item = u32>, mut level: Level) -> Level {
        for index in path {
            if module[ty].op == Op::TypeStruct {
                level = if self.relaxed_members.contains(&(ty, index)) { Level::Medium } else { Level::High };
            }
            ty = module.element_type(ty, index).unwrap_or_default();
        }
        level
    }
}

/// Whether a type is made of 32-bit numbers alone.
pub fn has_precision(module: &Module, ty: Id) -> bool {
    match module.ty(module.innermost(ty)) {
        Type::Vector { component: part, .. } | Type::Matrix { column: part, .. } => has_precision(module, part),
        Type::Int { width, .. } | Type::Float { width, .. } => width == 32,
        _ => false,
    }
}
