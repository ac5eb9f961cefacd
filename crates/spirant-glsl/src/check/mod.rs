//! The rules of GLSL. The parser calls the checker as it recognises each construct, and the checker builds the tree.
//!
//! Checking goes on after an error, with the placeholders that glslang's dump shows. A variable whose declaration
//! failed is poisoned: under our own recovery policy, a statement that uses one reports nothing more.

mod attributes;
mod built_ins;
mod call;
mod declaration;
mod editor;
mod environment;
mod expression;
mod inverted_y;
mod limitations;
mod narrow;
mod opengl;
mod pragmas;
pub(crate) mod problems;
mod qualifier;
mod relaxed;
mod report;
mod scope;
mod statement;

pub(crate) use attributes::Attribute;
pub(crate) use declaration::{
    Block, Declarator, FullType, GenericWord, Initializer, Prototype, Sizes, SpirvSettings, TypeArguments,
};
pub(crate) use qualifier::{QualifierWord, Qualifiers};
pub(crate) use scope::{Binding, Symbol};
pub(crate) use statement::Nesting;

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::{Context, auto_sampled, precise};

pub(crate) struct Checker {
    pub context: Context,
    pub tree: Tree,
    pub shader: Shader,
    scopes: scope::Scopes,
    overloads: declaration::Overloads,
    flow: statement::Flow,
    calls: call::Calls,
    precisions: qualifier::Precisions,
    defaults: qualifier::DefaultLayouts,
    claims: qualifier::Claims,
    aggregates: declaration::Aggregates,
    effects: Effects,
    built_ins: built_ins::BuiltIns,
    limitations: limitations::Limitations,
    default_blocks: relaxed::DefaultBlocks,
    start: opengl::UnitStart,
    /// Whether anything has been declared `precise`.
    has_precise: bool,
    /// How many blocks without an instance name there have been.
    anonymous_blocks: u32,
    /// Scratch space for walks down the tree.
    pending: Vec<NodeId>,
}

/// A checker that can only look and report. The rules that build nothing and remember nothing are its methods.
pub(crate) struct Rules<'a> {
    context: &'a mut Context,
    tree: &'a Tree,
}

impl Rules<'_> {
    fn stage(&self) -> Stage {
        self.context.stage
    }
}

impl Checker {
    pub fn new(context: Context, tree: Tree) -> Self {
        let mut checker = Self {
            shader: Shader::new(context.stage),
            scopes: scope::Scopes::default(),
            overloads: declaration::Overloads::default(),
            flow: statement::Flow::default(),
            calls: call::Calls::default(),
            precisions: qualifier::Precisions::new(&context),
            defaults: qualifier::DefaultLayouts::new(&context),
            claims: qualifier::Claims::default(),
            aggregates: declaration::Aggregates::default(),
            effects: Effects::default(),
            built_ins: built_ins::BuiltIns::default(),
            limitations: limitations::Limitations::default(),
            default_blocks: relaxed::DefaultBlocks::default(),
            start: opengl::UnitStart::of(&tree),
            has_precise: false,
            anonymous_blocks: 0,
            pending: Vec::new(),
            context,
            tree,
        };
        checker.set_initial_modes();
        checker
    }

    /// Ends the unit, with the checks that need all of it.
    pub fn finish(mut self, at: Pos) -> (Shader, Tree, Context) {
        self.apply_pragmas();
        self.check_restricted_indices();
        self.check_stage_requirements(at);
        self.finish_built_ins();
        if self.context.gathers_uniforms() {
            self.strip_opaque_members();
        }
        if let Some(port) = self.context.port.filter(|_| self.context.sink.errors() == 0) {
            self.finish_port(port);
        }
        if self.context.sink.errors() == 0 && self.has_precise {
            precise::propagate(&mut self.tree, &self.shader);
        }
        if self.context.sink.errors() == 0 && self.context.options.auto_sampled_textures {
            auto_sampled::combine_textures(&mut self.tree, &mut self.shader);
        }
        (self.shader, self.tree, self.context)
    }

    #[inline(always)]
    pub fn rules(&mut self) -> Rules<'_> {
        Rules { context: &mut self.context, tree: &self.tree }
    }

    pub fn is_at_global_scope(&self) -> bool {
        self.scopes.is_global()
    }

    /// What a name means, if the shader has declared or used it.
    #[inline(always)]
    pub fn binding(&self, name: Name) -> Option<&Binding> {
        self.scopes.binding(name)
    }

    pub fn stage(&self) -> Stage {
        self.shader.stage
    }

    /// What stands in for an expression that makes no sense.
    #[cold]
    pub fn placeholder(&mut self, at: Pos) -> NodeId {
        self.tree.add_scalar(Value::zero(Scalar::F32), at)
    }
}
