//! The state of one lowering, and the small steps that every part of it uses.

use spirant_source::Names;
use spirant_spirv::build::{Builder, Id};
use spirant_spirv::{Capability, ExtSet, Std450, Version};
use spirant_tree::{Effects, Features, ModeFlags, Shader, Tree};

use crate::Options;
use crate::constant::Constants;
use crate::debug::Debug;
use crate::expression::Chains;
use crate::function::Functions;
use crate::place::Places;
use crate::progress::Progress;
use crate::statement::Statements;
use crate::types::Types;
use crate::variable::Variables;

/// The input, the module, and the state of each part. Only a part's own files can see into its state.
pub(crate) struct Lowerer<'a> {
    pub tree: &'a Tree,
    pub shader: &'a Shader,
    pub names: &'a Names,
    pub options: &'a Options<'a>,
    pub module: Builder,
    /// Whether operations on constants become specialization constants instead of code.
    pub specializing: bool,
    /// The import of `GLSL.std.450`, which every module has.
    std450: Id,

    pub chains: Chains,
    pub constants: Constants,
    pub debug: Debug<'a>,
    pub effects: Effects,
    pub functions: Functions,
    pub places: Places,
    pub progress: Progress,
    pub statements: Statements,
    pub types: Types,
    pub variables: Variables,
}

impl<'a> Lowerer<'a> {
    pub fn new(tree: &'a Tree, shader: &'a Shader, names: &'a Names, options: &'a Options<'a>) -> Self {
        let mut module = Builder::new(options.version);
        module.reserve_for(tree.nodes.len(), tree.value_count());
        Self {
            std450: module.import(ExtSet::Std450.import_name()),
            tree,
            shader,
            names,
            options,
            module,
            specializing: false,
            chains: Chains::default(),
            constants: Constants::default(),
            debug: Debug::default(),
            effects: Effects::default(),
            functions: Functions::default(),
            places: Places::default(),
            progress: Progress::default(),
            statements: Statements::default(),
            types: Types::default(),
            variables: Variables::new(tree.variables.len()),
        }
    }

    /// Whether the module's version is `version` or later.
    #[inline]
    pub fn since(&self, version: Version) -> bool {
        self.options.version >= version
    }

    #[inline]
    pub fn has_mode(&self, flags: ModeFlags) -> bool {
        self.shader.modes.flags.intersects(flags)
    }

    /// Whether the front end has turned on any of `features`.
    #[inline]
    pub fn has_feature(&self, features: Features) -> bool {
        self.options.features.intersects(features)
    }

    /// Declares a capability and the extension that provides it.
    pub fn require(&mut self, capability: Capability, extension: &'static str) {
        self.module.capability(capability);
        self.module.extension(extension);
    }

    /// As [`require`](Self::require), for an extension that became part of SPIR-V in version `core`.
    pub fn require_before(&mut self, core: Version, capability: Capability, extension: &'static str) {
        self.module.capability(capability);
        self.module.extension_before(core, extension);
    }

    pub fn name(&mut self, id: Id, name: &str) {
        if !self.options.strip_names {
            self.module.name(id, name);
        }
    }

    pub fn member_name(&mut self, id: Id, member: u32, name: &str) {
        if !self.options.strip_names {
            self.module.member_name(id, member, name);
        }
    }

    /// An instruction of `GLSL.std.450`.
    pub fn std450(&mut self, instruction: Std450, ty: Id, operands: &[Id]) -> Id {
        self.extended(ExtSet::Std450, instruction.0, ty, operands)
    }

    /// An instruction of a standard extended set.
    pub fn extended(&mut self, set: ExtSet, instruction: u32, ty: Id, operands: &[Id]) -> Id {
        let set = if set == ExtSet::Std450 { self.std450 } else { self.module.import(set.import_name()) };
        self.module.extended(ty, set, instruction, operands)
    }
}
