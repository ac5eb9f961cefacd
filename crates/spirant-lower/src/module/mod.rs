//! The module as a whole: its memory model, its entry point and the order of the work.

mod narrow;
mod stage;

use spirant_source::{Diagnostic, Message, Pos};
use spirant_spirv::build::{Id, Section, TooLong, Word};
use spirant_spirv::read::Module;
use spirant_spirv::{AddressingModel, Capability, Decoration, MemoryModel, Op, StorageClass, Version, words};
use spirant_tree::{ModeFlags, Storage};

pub(crate) use self::narrow::Narrow;
use crate::lowerer::Lowerer;
use crate::problem::Problem;

/// Spirant has no registered number as a generator yet.
const GENERATOR: u32 = 0;

impl Lowerer<'_> {
    pub fn write_module(&mut self) {
        self.describe_source();
        // A cooperative matrix that spans the work group must come after its size.
        let size_ids = self.declare_size_ids();
        self.describe_globals();
        // Constants come first and in order, so that a long chain of them does not become recursion.
        self.declare_interface(true);
        self.find_shared_temporaries();
        self.define_functions();
        self.declare_interface(false);
        // What the stage as a whole needs is reported at its entry point.
        self.advance_to(self.shader.entry_point.map_or(Pos::NONE, |function| self.tree[function].name_at));
        self.alias_shared_blocks();
        if let Some(function) = self.entry_point() {
            let id = self.function_id(function);
            self.declare_modes(id, size_ids);
            self.declare_entry_point(id);
        }
        self.declare_models();
        self.describe_new_types();
        self.require_narrow_operations();
        self.advance_to(Pos::NONE);
    }

    pub fn finish(self) -> Result<Module<'static>, Box<Diagnostic>> {
        let unplaced = |problem: Problem| Box::new(problem.describe(Pos::NONE.into(), self.names));
        match (self.progress.into_problem(), self.module.exceeded()) {
            (Some(problem), _) => Err(problem),
            (None, Some(limit)) => Err(unplaced(Problem::TooMany { most: limit.most, what: limit.what })),
            (None, None) => self
                .module
                .finish(GENERATOR)
                .map_err(|TooLong(op)| unplaced(Problem::TooLong { op: &format!("{op:?}") })),
        }
    }

    fn declare_models(&mut self) {
        let (mut addressing, mut memory) = (AddressingModel::Logical, MemoryModel::GLSL450);
        if self.has_mode(ModeFlags::PHYSICAL_ADDRESSES) {
            addressing = AddressingModel::PhysicalStorageBuffer64;
            let capability = Capability::PhysicalStorageBufferAddresses;
            self.require_before(Version::V1_5, capability, "SPV_KHR_physical_storage_buffer");
        }
        if self.has_mode(ModeFlags::VULKAN_MEMORY_MODEL) || self.module.has_capability(Capability::VulkanMemoryModel) {
            memory = MemoryModel::Vulkan;
            self.require_before(Version::V1_5, Capability::VulkanMemoryModel, "SPV_KHR_vulkan_memory_model");
        }
        self.module.append(Section::MemoryModel, Op::MemoryModel, &[addressing.0, memory.0]);

        if self.has_mode(ModeFlags::VARIABLE_POINTERS) {
            self.module.capability(Capability::VariablePointers);
        }
        if self.options.no_link {
            self.module.capability(Capability::Linkage);
        }
        self.require_stage();
        self.shader.spirv_capabilities.iter().for_each(|&number| self.module.capability(Capability(number)));
        self.shader.spirv_extensions.iter().for_each(|&name| self.module.extension(self.names[name].to_owned()));
    }

    fn describe_source(&mut self) {
        let options = self.options;
        if options.strip_names {
            return;
        }
        match options.debug {
            Some(debug) => self.describe_files(debug),
            None => {
                self.module.append(Section::Sources, Op::Source, &[options.source_language.0, options.source_version])
            }
        }
        for extension in options.source_extensions {
            self.module.append_text(Section::Sources, Op::SourceExtension, &[], extension, &[]);
        }
        for process in options.processes.iter().filter(|_| options.version >= Version::V1_1) {
            self.module.append_text(Section::Processes, Op::ModuleProcessed, &[], process, &[]);
        }
    }

    /// Declares the shader's specialization constants, or all else that it declares, whether it is used or not.
    fn declare_interface(&mut self, specialized: bool) {
        for &id in self.shader.interface.iter().filter(|&&id| Some(id) != self.shader.modes.opacity_micromap) {
            let variable = &self.tree[id];
            if self.is_heap_view(variable) {
                self.heap_variable(variable);
            } else if (variable.qualifier.is_specialization() && variable.qualifier.built_in.is_none()) == specialized
                && variable.qualifier.storage != Storage::Temporary
            {
                self.advance_to(variable.at);
                self.variable(id);
            }
        }
    }

    /// Blocks of work group memory all start at the same address.
    fn alias_shared_blocks(&mut self) {
        let shared = self
            .variables
            .globals()
            .iter()
            .filter(|&&(variable, _)| self.tree[variable].qualifier.storage == Storage::Shared);
        if self.module.has_capability(Capability::WorkgroupMemoryExplicitLayoutKHR) && shared.clone().count() > 1 {
            shared.for_each(|&(_, id)| self.module.decorate(id, Decoration::Aliased, &[]));
        }
    }

    fn declare_entry_point(&mut self, function: Id) {
        let is_listed = |&id: &Id| {
            let is_varying = matches!(self.module.storage_class(id), StorageClass::Input | StorageClass::Output);
            let pointee = self.module.pointee(id);
            let is_empty = self.module.part_count(self.module.scalar_type(pointee)) == 0;
            (is_varying || self.since(Version::V1_4)) && !is_empty
        };
        let heaps = self.places.heaps();
        let variables = heaps.chain(self.variables.globals().iter().map(|&(_, id)| id));
        let interface: Vec<u32> = variables.filter(is_listed).map(Id::word).collect();
        let head = words![self.execution_model().0, function];
        self.module.append_text(Section::EntryPoints, Op::EntryPoint, &head, self.options.entry_point, &interface);
    }
}
