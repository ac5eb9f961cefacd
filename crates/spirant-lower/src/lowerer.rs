//! The state of one lowering, and the small steps that every part of it uses.
//!
//! Steps do not fail. One that meets a [`Problem`] records it and carries on with a stand-in, and the module is
//! thrown away at the end.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::SmallVec;
use spirant_source::{IndexVec, Names, Pos, limits};
use spirant_spirv::build::{Builder, Id, Limit};
use spirant_spirv::{Capability, Decoration, ExtSet, Op, Std450, Version};
use spirant_tree::{
    Effects, Features, Flags, ModeFlags, NodeId, Precision, Qualifier, Shader, Tree, Values, VariableId,
};

use crate::Options;
use crate::debug::Debug;
use crate::function::Functions;
use crate::place::Heaps;
use crate::problem::Problem;
use crate::statement::Exits;
use crate::types::Types;
use crate::variable::Use;

/// A short list of operands.
pub(crate) type Ids = SmallVec<[Id; 8]>;

/// Each level of nesting in the source may be a few levels of the tree.
pub(crate) const DEEPEST: u32 = 4 * limits::NESTING;

pub(crate) struct Lowerer<'a> {
    pub tree: &'a Tree,
    pub shader: &'a Shader,
    pub names: &'a Names,
    pub options: &'a Options<'a>,
    pub module: Builder,
    /// The import of `GLSL.std.450`, which every module has.
    pub std450: Id,
    pub types: Types,
    pub functions: Functions,
    /// The pointer to each variable, the value of one that has no memory, or the type of a view of a heap; 0 until
    /// it is first used.
    pub variables: IndexVec<VariableId, Id>,
    /// The global variables, in the order of their declarations in the module.
    pub globals: Vec<(VariableId, Id)>,
    pub uses: Option<IndexVec<VariableId, Use>>,
    /// The constant arrays and structs so far. Each use of a table would otherwise go through all its elements.
    pub tables: HashMap<(Values, Id), Id>,
    /// The first signed and unsigned integer constants; 0 until they are used.
    pub small_numbers: [[Id; 32]; 2],
    pub effects: Effects,
    pub heaps: Heaps,
    pub exits: Exits,
    pub debug: Debug<'a>,
    /// Whether operations on constants become specialization constants instead of code.
    pub specializing: bool,
    /// Where the statement or declaration being lowered is.
    pub at: Pos,
    /// The links of the chains and access paths that are being lowered, innermost last. For a link of a chain, whether
    /// what holds it is left to specialization.
    pub pending: Vec<(NodeId, bool)>,
    /// See [`Tree::read_ahead`].
    pub read_ahead: usize,
    pub problem: Option<(Problem, Pos)>,
    pub steps: Option<crate::origin::Steps>,
    depth: u32,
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
            types: Types::default(),
            functions: Functions::default(),
            variables: IndexVec::filled(tree.variables.len()),
            globals: Vec::new(),
            uses: None,
            tables: HashMap::new(),
            small_numbers: [[0; _]; _],
            effects: Effects::default(),
            heaps: Heaps::default(),
            exits: Exits::default(),
            debug: Debug::default(),
            specializing: false,
            at: Pos::NONE,
            pending: Vec::with_capacity(32),
            read_ahead: 0,
            problem: None,
            steps: None,
            depth: 0,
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

    /// Goes on to another statement or declaration. What the last one needed is reported at its place.
    #[inline]
    pub fn advance_to(&mut self, at: Pos) {
        if self.options.enforces_environment
            && let Some((first, feature)) = self.module.too_new()
        {
            self.problem.get_or_insert_with(|| (Problem::TooNew(*first, feature.clone()), self.at));
        }
        self.at = at;
        if self.steps.is_some() {
            self.note_step(at);
        }
    }

    /// Records a problem, and gives a value to carry on with.
    #[cold]
    pub fn fail(&mut self, problem: Problem) -> Id {
        self.problem.get_or_insert((problem, self.at));
        self.stand_in()
    }

    #[cold]
    pub fn stand_in(&mut self) -> Id {
        self.uint(0)
    }

    /// Runs a step that recurses, unless that has gone too deep or the module is lost anyway.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth == DEEPEST || self.problem.is_some() {
            self.too_deep();
            return None;
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        Some(result)
    }

    #[cold]
    fn too_deep(&mut self) {
        self.fail(Problem::TooDeep);
    }

    /// The numbers of the parts of a type, for an operation that must be written out for each. There are none if that
    /// would make the module too large.
    pub fn unrolled(&mut self, count: u32) -> Range<u32> {
        if self.module.bound().saturating_add(count) > Limit::IDS.most || self.problem.is_some() {
            self.fail(Problem::TooLarge);
            return 0..0;
        }
        0..count
    }

    /// The same for all parts of a type, whose number must not depend on specialization.
    pub fn parts_of(&mut self, ty: Id) -> Range<u32> {
        if self.module.op_of(ty) == Op::TypeArray && self.module.is_specialization(self.module.operand(ty, 1)) {
            self.fail(Problem::SpecializedLength);
        }
        self.unrolled(self.module.part_count(ty))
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

    /// Decorates a result with its precision.
    #[inline(always)]
    pub fn relax(&mut self, id: Id, precision: Precision) -> Id {
        if is_relaxed(precision) {
            self.module.decorate(id, Decoration::RelaxedPrecision, &[]);
        }
        id
    }

    /// Decorates a result as non-uniform if `flags` say that it is.
    #[inline(always)]
    pub fn mark_non_uniform(&mut self, id: Id, flags: Flags) -> Id {
        if flags.contains(Flags::NON_UNIFORM) {
            self.decorate_non_uniform(id);
        }
        id
    }

    #[cold]
    fn decorate_non_uniform(&mut self, id: Id) {
        self.require_descriptor_indexing(Capability::ShaderNonUniform);
        // With descriptor heaps, every access counts as non-uniform.
        if self.has_feature(Features::DESCRIPTOR_HEAP) {
            self.require(Capability::DescriptorHeapEXT, "SPV_EXT_descriptor_heap");
        } else {
            self.module.decorate(id, Decoration::NonUniform, &[]);
        }
    }

    pub fn require_descriptor_indexing(&mut self, capability: Capability) {
        self.require_before(Version::V1_5, capability, "SPV_EXT_descriptor_indexing");
    }

    /// Decorates a result with its precision and uniformity.
    #[inline(always)]
    pub fn mark(&mut self, id: Id, qualifier: Qualifier) -> Id {
        self.relax(id, qualifier.precision);
        self.mark_non_uniform(id, qualifier.flags)
    }

    /// As [`mark`](Self::mark), for an operation that may be `precise`.
    #[inline(always)]
    pub fn mark_operation(&mut self, id: Id, qualifier: Qualifier) -> Id {
        if qualifier.has(Flags::PRECISE) {
            self.module.decorate(id, Decoration::NoContraction, &[]);
        }
        self.mark(id, qualifier)
    }
}

#[inline]
pub(crate) fn is_relaxed(precision: Precision) -> bool {
    matches!(precision, Precision::Low | Precision::Medium)
}
