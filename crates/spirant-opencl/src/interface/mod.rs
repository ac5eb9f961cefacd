//! What the host sees of a module: entry points, specialization constants, push constants and reflection.

mod features;
mod reflection;

use hashbrown::{HashMap, HashSet};
use spirant_ir::view::{EntryPoint, Variable};
use spirant_ir::{Attribute, Draft, Function, Id, Module, Section};
use spirant_spirv::{BuiltIn, ClspvReflection, ExecutionMode, ExecutionModel, Op, StorageClass, Version};

use crate::Options;
use crate::code::Code;
use crate::memory::{Memory, Slot, Tag};
use crate::tree::{Needs, RangeField};
use crate::types::{ImageAccess, Space};

pub struct Kernel {
    pub entry: Id,
    pub name: String,
    pub attributes: String,
    pub group_size: Option<[u32; 3]>,
    /// One for each parameter.
    pub infos: Vec<ArgumentInfo>,
    pub arguments: Vec<Argument>,
    pub printf_buffer: Option<Tag>,
}

pub struct ArgumentInfo {
    pub name: String,
    pub type_name: String,
    pub space: Space,
    pub access: Option<ImageAccess>,
    /// The bits of `CL_KERNEL_ARG_TYPE_QUALIFIER`.
    pub qualifiers: u32,
}

/// A record about one parameter.
pub struct Argument {
    pub record: ClspvReflection,
    pub ordinal: usize,
    pub slot: Option<Slot>,
    /// What follows the set and the binding.
    pub numbers: Vec<u32>,
}

#[derive(Default)]
pub struct Interface {
    pub kernels: Vec<Kernel>,
    /// A bit for each [`RangeField`] in the push constants.
    pushed_fields: u8,
    /// Whether the address of the buffer for `printf` follows them.
    pushes_printf_buffer: bool,
    /// The specialization constants, unless every kernel has a required size.
    group_size: Option<[Id; 3]>,
    global_offset: Option<[(u32, Id); 3]>,
    work_dimensions: Option<(u32, Id)>,
    spec_ids: u32,
    inputs: Vec<(BuiltIn, Id)>,
    /// The text of each `printf` format, and the sizes of its arguments.
    formats: Vec<(String, Vec<u32>)>,
}

impl Interface {
    pub fn new(code: &mut Code, needs: Needs, has_fixed_sizes: bool, options: &Options) -> Self {
        let pushes_offset = options.pushes_global_offset || options.has_non_uniform_ranges();
        let mut interface = Self { pushed_fields: needs.range_fields & !u8::from(!pushes_offset), ..Self::default() };
        interface.pushes_printf_buffer = needs.printing && options.has_physical_buffers;
        if !has_fixed_sizes {
            let sizes = [1; 3].map(|size| interface.spec_constant(code, size).1);
            let ty = code.vector_type(code.uint, 3);
            let whole = code.module.add(Section::Globals, ty, Draft::new(Op::SpecConstantComposite, sizes));
            code.module.decorate(whole, Attribute::BuiltIn(BuiltIn::WorkgroupSize));
            interface.group_size = Some(sizes);
        }
        interface.spec_ids = 3;
        interface
    }

    /// A new specialization constant, after its id.
    pub fn spec_constant(&mut self, code: &mut Code, default: u32) -> (u32, Id) {
        let constant = code.module.add(Section::Globals, code.uint, Draft::new(Op::SpecConstant, [default]));
        code.module.decorate(constant, Attribute::SpecId(self.spec_ids));
        self.spec_ids += 1;
        (self.spec_ids - 1, constant)
    }

    /// The work-group size of the latest kernel.
    pub fn group_size(&self, code: &mut Code) -> [Id; 3] {
        let required = self.kernels.last().and_then(|kernel| kernel.group_size).unwrap_or([1; 3]);
        self.group_size.unwrap_or_else(|| required.map(|size| code.word(size)))
    }

    pub fn global_offset(&mut self, code: &mut Code) -> [Id; 3] {
        let constants = self.global_offset.unwrap_or_else(|| [0; 3].map(|offset| self.spec_constant(code, offset)));
        self.global_offset.insert(constants).map(|constant| constant.1)
    }

    pub fn work_dimensions(&mut self, code: &mut Code) -> Id {
        let constant = self.work_dimensions.unwrap_or_else(|| self.spec_constant(code, 3));
        self.work_dimensions.insert(constant).1
    }

    pub fn input(&mut self, code: &mut Code, input: BuiltIn, ty: Id) -> Id {
        if let Some(known) = self.inputs.iter().find(|known| known.0 == input) {
            return known.1;
        }
        let variable = code.module.global_variable(StorageClass::Input, ty, None);
        code.module.decorate(variable, Attribute::BuiltIn(input));
        self.inputs.push_mut((input, variable)).1
    }

    /// The number of a new `printf` format.
    pub fn format(&mut self, code: &mut Code, text: &str, sizes: Vec<u32>) -> Id {
        self.formats.push((text.to_owned(), sizes));
        code.word(self.formats.len() as u32 - 1)
    }

    /// Each field is three words on a boundary of four.
    fn field_offset(&self, index: u8) -> Option<u32> {
        (self.pushed_fields >> index & 1 != 0).then(|| 16 * (self.pushed_fields & ((1 << index) - 1)).count_ones())
    }

    pub fn range_offset(&self, field: RangeField) -> Option<u32> {
        self.field_offset(field as u8)
    }

    /// Where the address of the buffer for `printf` is pushed, if that is no descriptor.
    pub fn printf_offset(&self) -> Option<u32> {
        self.pushes_printf_buffer.then(|| 16 * self.pushed_fields.count_ones())
    }

    /// Where the module-wide push constants end, and those of a kernel may start.
    pub fn range_end(&self) -> u32 {
        16 * self.pushed_fields.count_ones() + 8 * u32::from(self.pushes_printf_buffer)
    }

    /// Names the entry points, which keeps them through optimization.
    pub fn add_entry_points(&self, module: &mut Module, options: &Options) {
        for kernel in &self.kernels {
            module.declare(Draft::entry_point(ExecutionModel::GLCompute, kernel.entry, &kernel.name, &[]));
            for (mode, _, width) in features::float_modes(options) {
                module.declare(Draft::execution_mode(kernel.entry, mode, &[width]));
            }
            if let Some(size) = kernel.group_size.filter(|_| self.group_size.is_none()) {
                module.declare(Draft::execution_mode(kernel.entry, ExecutionMode::LocalSize, &size));
            }
        }
    }

    /// Completes a module whose code is final.
    pub fn describe(&self, code: &mut Code, memory: &Memory, options: &Options) {
        list_variables(&mut code.module);
        features::declare(&mut code.module, options);
        reflection::write(self, code, memory, options);
    }
}

/// Adds to each entry point the variables that it must list.
fn list_variables(module: &mut Module) {
    let functions: HashMap<Id, &Function> = module.functions.iter().map(|function| (function.id, function)).collect();
    let is_listed = |Variable { class, .. }| {
        class != StorageClass::Function && (class == StorageClass::Input || module.version >= Version::new(1, 4))
    };
    let completed = |&entry: &Id| {
        let EntryPoint { function, .. } = module.get(entry)?;
        let (mut listed, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = vec![function];
        while let Some(function) = pending.pop() {
            for used in functions[&function].body().flat_map(|id| module.args(id)) {
                if module[used].op == Op::Function && seen.insert(used) {
                    pending.push(used);
                } else if module.get(used).is_some_and(is_listed) && seen.insert(used) {
                    listed.push(used);
                }
            }
        }
        Some((entry, module.draft_of(entry).with(listed)))
    };
    let entries: Vec<_> = module.section(Section::EntryPoints).iter().filter_map(completed).collect();
    drop(functions);
    entries.into_iter().for_each(|(entry, draft)| module.rewrite(entry, draft));
}
