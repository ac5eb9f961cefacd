//! What declarations must know of the code.

use spirant_ir::view::{Call, ImageRead, ImageWrite, Load, MemoryOperands, Store, View};
use spirant_ir::{Flags, Id, Inst, Module, Section, Table};
use spirant_spirv::{Class, ImageOperands, MemoryAccess, Op, StorageClass};

use crate::legalize::{ImageUses, count_uses};

pub struct Survey {
    /// How many operands name each id, in functions and in the globals that those need.
    pub uses: Table<u32>,
    /// For each variable and parameter, and for each type of physical pointer.
    pub access: Table<Access>,
    pub images: ImageUses,
    /// The access chains that choose a resource by an index on which invocations may differ.
    pub is_divergent: Table<bool>,
}

#[derive(Clone, Copy, Default)]
pub struct Access {
    pub is_read: bool,
    pub is_written: bool,
    /// It goes to a function, an atomic or the like, which may write it.
    pub is_passed: bool,
    /// OpenGL does that by adding 0.
    pub is_loaded_atomically: bool,
    /// Vulkan's memory model says these of each access, and GLSL of the variable.
    pub is_coherent: bool,
    pub is_volatile: bool,
    /// The least that any access promises.
    pub alignment: Option<u32>,
}

impl Survey {
    pub fn new(module: &Module) -> Self {
        let mut survey = Self {
            uses: count_uses(module),
            access: Table::new(module),
            images: ImageUses::new(module),
            is_divergent: Table::default(),
        };
        let locals = module.functions.iter().flat_map(|function| &function.variables);
        for &id in locals.chain(module.section(Section::Globals).iter().rev()) {
            let Inst { op, ty, .. } = module[id];
            if op != Op::Constant && (survey.uses[id] > 0 || !ty.is_some() || op == Op::Variable) {
                module.args(id).for_each(|operand| survey.uses[operand] += 1);
            }
        }
        module.code().for_each(|id| survey.note(module, id));
        survey
    }

    fn note(&mut self, module: &Module, id: Id) {
        if module[id].flags.contains(Flags::NON_UNIFORM) {
            self.note_divergence(module, id);
        }
        match module[id].op.class() {
            _ if let Some(Load { pointer, access }) = module.get(id) => {
                self.note_access(module, pointer, access).is_read = true
            }
            _ if let Some(Store { pointer, access, .. }) = module.get(id) => {
                self.note_access(module, pointer, access).is_written = true
            }
            Class::Image | Class::Function | Class::Atomic | Class::Extension => self.note_operands(module, id),
            _ => {}
        }
    }

    fn note_operands(&mut self, module: &Module, id: Id) {
        match module.view(id) {
            View::ImageRead(ImageRead { image, arguments, .. })
            | View::ImageWrite(ImageWrite { image, arguments, .. }) => {
                let access = &mut self.access[module.get(image).map_or(image, |it: Load<'_>| module.root(it.pointer))];
                let mask = arguments.mask;
                access.is_coherent |=
                    mask.intersects(ImageOperands::MakeTexelVisible | ImageOperands::MakeTexelAvailable);
                access.is_volatile |= mask.contains(ImageOperands::VolatileTexel);
            }
            View::Call(Call { arguments, .. }) => arguments.iter().for_each(|it| self.note_passed(module, it)),
            View::Atomic(it) if it.op == Op::AtomicLoad => {
                self.access[holder(module, it.pointer)].is_loaded_atomically = true
            }
            View::Atomic(_) | View::AtomicCompareExchange(_) | View::Glsl(_) => {
                module.args(id).for_each(|operand| self.note_passed(module, operand));
            }
            _ => {}
        }
    }

    fn note_passed(&mut self, module: &Module, operand: Id) {
        if module.storage_class(operand).is_some() {
            self.access[holder(module, operand)].is_passed = true;
        }
    }

    #[inline]
    fn note_access(&mut self, module: &Module, pointer: Id, operands: MemoryOperands<'_>) -> &mut Access {
        const COHERENT: MemoryAccess = MemoryAccess::MakePointerVisible.union(MemoryAccess::MakePointerAvailable);
        let access = &mut self.access[holder(module, pointer)];
        if !operands.mask.is_empty() {
            access.is_coherent |= operands.mask.intersects(COHERENT | MemoryAccess::NonPrivatePointer);
            access.is_volatile |= operands.mask.contains(MemoryAccess::Volatile);
            access.alignment = access.alignment.into_iter().chain(operands.alignment()).min();
        }
        access
    }

    fn note_divergence(&mut self, module: &Module, id: Id) {
        // From a sampled image, through a copy and a load, to a chain.
        const STEPS: usize = 4;
        let mut pending = vec![(id, 0)];
        while let Some((id, steps)) = pending.pop() {
            match module[id].op {
                Op::AccessChain | Op::InBoundsAccessChain => self.is_divergent[id] = true,
                Op::Load | Op::CopyObject | Op::Image | Op::SampledImage | Op::ImageTexelPointer if steps < STEPS => {
                    pending.extend(module.args(id).map(|operand| (operand, steps + 1)));
                }
                _ => {}
            }
        }
    }
}

/// What declares the memory behind a pointer: a variable, a parameter, or the type of a physical pointer.
#[inline]
fn holder(module: &Module, pointer: Id) -> Id {
    let root = module.root(pointer);
    let is_physical =
        module[root].op != Op::Variable && module.storage_class(root) == Some(StorageClass::PhysicalStorageBuffer);
    if is_physical { module[root].ty } else { root }
}
