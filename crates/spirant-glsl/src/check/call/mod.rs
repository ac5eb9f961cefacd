//! Calls of the user's functions and of built-in ones: from a name and arguments to a node.

mod arguments;
mod builtin;
mod choices;
mod cooperative;
mod lookup;
mod memory;
mod placement;
mod resolve;
mod rules;
mod tensor;

use spirant_source::{Name, Pos};
use spirant_tree::*;

use self::choices::{Choice, Choices};
pub(super) use self::resolve::Callee;
use super::problems::*;
use super::{Checker, Symbol};
use crate::Ext;
use crate::builtin::function::{Formals, Row, Search, Site};
use crate::dialect::families::PACK_420;

/// What the checker remembers of the calls so far.
#[derive(Default)]
pub struct Calls {
    /// A call takes them out while it is checked.
    choices: Option<Box<Choices>>,
    /// Scratch space for the types of the arguments.
    types: Vec<Type>,
    /// Whether the critical section of a fragment shader has been begun, and whether it has been ended.
    interlock: [bool; 2],
    /// How many of the user's overloads have been tried with conversions.
    trials: usize,
    /// Whether the expression being parsed is an error unless it is a constant.
    must_be_constant: bool,
}

impl Checker {
    /// `name(arguments)`. `at` is the closing parenthesis and `name_at` the name.
    pub fn call(&mut self, at: Pos, name_at: Pos, name: Name, arguments: &mut [NodeId]) -> NodeId {
        let binding = self.scopes.find(name).filter(|binding| binding.symbol != Symbol::Functions);
        if binding.is_some() && !self.has_separate_function_names() {
            self.report(at, VariableCalled { name }).point_at(name_at);
            return self.placeholder(at);
        }
        let mut types = std::mem::take(&mut self.calls.types);
        types.clear();
        types.extend(arguments.iter().map(|&argument| self.tree[argument].ty));
        let mut choices = self.calls.choices.take().unwrap_or_default();
        let choice = self.choose(&mut choices, [at, name_at], name, &types);
        self.calls.types = types;
        if self.is_recording() {
            self.record_call(name_at, name, choice.as_ref().ok().map(|choice| &choice.callee));
        }
        let call = match choice {
            Ok(Choice { callee: Callee::User(function, formals), .. }) => {
                self.call_function(at, *function, formals, arguments)
            }
            Ok(Choice { callee: Callee::BuiltIn(overload), intrinsic, .. }) => {
                self.call_builtin(at, name, overload, intrinsic, arguments)
            }
            Err(placeholder) => placeholder,
        };
        self.calls.choices = Some(choices);
        call
    }

    fn call_function(&mut self, at: Pos, function: FunctionId, formals: &Formals, arguments: &mut [NodeId]) -> NodeId {
        self.pass_arguments(at, formals, arguments, false);
        if self.tree[function].instruction.is_none() {
            if self.scopes.is_global() {
                self.context.forbid_es(at, "calling user function from global scope");
            }
            self.shader.calls.push((self.flow.function(), function));
            for &argument in &*arguments {
                self.check_not_sampler_constructor(at, "call argument", argument);
            }
        }
        let Function { result, result_qualifier, .. } = self.tree[function];
        let list = self.tree.add_list(arguments);
        let call = self.tree.add(NodeKind::Call(function, list), result, result_qualifier, at);
        let has_outputs = formals.iter().any(|formal| formal.qualifier.storage.is_written_parameter());
        if has_outputs { self.convert_outputs(call, list, formals, false) } else { call }
    }

    /// Says whether what is parsed next must be a constant. Returns what held before.
    #[inline]
    pub fn require_constants(&mut self, is_required: bool) -> bool {
        std::mem::replace(&mut self.calls.must_be_constant, is_required)
    }

    /// Whether a variable with this storage, declared here, can take only a constant as its initializer.
    pub fn needs_constant_initializer(&self, storage: Storage) -> bool {
        let (context, is_global) = (&self.context, self.scopes.is_global());
        match storage {
            Storage::Const => is_global || !(context.is_since(420, 0) || context.any_enabled(PACK_420)),
            Storage::Uniform => true,
            _ if context.is_ported() => false,
            _ => is_global && context.is_es() && !context.enabled(Ext::EXT_shader_non_constant_global_initializers),
        }
    }

    /// Whether this version and stage have a built-in function of this name.
    pub fn is_builtin_function(&self, name: Name) -> bool {
        self.search(&[]).available(self.rows_of(name)).next().is_some()
    }

    pub fn has_builtin_overload(&self, name: Name, parameters: &[Type]) -> bool {
        self.search(parameters).exact(self.rows_of(name)).is_some()
    }

    #[inline]
    fn rows_of(&self, name: Name) -> &'static [Row] {
        Row::named(&self.context.names[name])
    }

    #[inline]
    fn search<'a>(&'a self, arguments: &'a [Type]) -> Search<'a> {
        Search { tree: &self.tree, site: Site::of(&self.context), arguments }
    }
}
