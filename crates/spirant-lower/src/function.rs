//! Functions and their parameters.

use spirant_source::IndexVec;
use spirant_spirv::build::{Id, pack_string};
use spirant_spirv::{Decoration, FunctionControl, LinkageType, Op};
use spirant_tree::{Flags, FunctionFlags, FunctionId, NodeKind, Precision, Storage, Variable, VariableId};

use crate::lowerer::{Ids, Lowerer};
use crate::variable::Target;

#[derive(Default)]
pub(crate) struct Functions {
    ids: IndexVec<FunctionId, Id>,
    /// The type and the precision that the function being lowered returns.
    pub result: (Id, Precision),
}

impl Lowerer<'_> {
    pub fn function_id(&mut self, function: FunctionId) -> Id {
        if *self.functions.ids.entry(function) == 0 {
            self.functions.ids[function] = self.module.reserve();
        }
        self.functions.ids[function]
    }

    /// The function to call with these arguments.
    pub fn callee(&mut self, function: FunctionId, _arguments: &[Id]) -> Id {
        self.function_id(function)
    }

    /// Whether the callee gets a pointer to the argument itself, since that cannot be copied.
    pub fn is_passed_in_place(&self, parameter: &Variable) -> bool {
        self.tree.contains_opaque(parameter.ty) || parameter.qualifier.has(Flags::BY_REFERENCE)
    }

    /// Whether the callee gets a value. Other parameters are pointers, most of them to a copy.
    pub fn is_passed_by_value(&self, parameter: &Variable) -> bool {
        parameter.qualifier.storage == Storage::ReadOnly && !self.is_passed_in_place(parameter)
    }

    /// Writes every function of the shader, the entry point first.
    pub fn define_functions(&mut self) {
        let (tree, entry_point) = (self.tree, self.entry_point());
        let definitions = self.shader.globals.iter().filter_map(|&node| match tree[node].kind {
            NodeKind::Definition(function) => Some(function),
            _ => None,
        });
        for function in entry_point.into_iter().chain(definitions.filter(|&function| Some(function) != entry_point)) {
            self.define_function(function);
        }
    }

    pub fn entry_point(&self) -> Option<FunctionId> {
        self.shader.entry_point.filter(|_| !self.options.no_link)
    }

    fn define_function(&mut self, id: FunctionId) {
        let (tree, function) = (self.tree, &self.tree[id]);
        self.at = function.at;
        self.begin_function(id);
        let first_block = self.module.reserve();
        self.module.begin_block(first_block);
        if Some(id) == self.entry_point() {
            let initializers =
                self.shader.globals.iter().filter(|&&node| !matches!(tree[node].kind, NodeKind::Definition(_)));
            initializers.for_each(|&node| self.statement(node));
        }
        if let Some(body) = function.body {
            self.statement(body);
        }

        let (result, _) = self.functions.result;
        if self.module.op_of(result) == Op::TypeVoid {
            self.module.terminate(Op::Return, &[]);
        } else if self.module.is_open() {
            let nothing = self.module.emit(Op::Undef, result, &[]);
            self.module.terminate(Op::ReturnValue, &[nothing]);
        }
        self.module.end_function();
    }

    fn begin_function(&mut self, function_id: FunctionId) {
        let (tree, id) = (self.tree, self.function_id(function_id));
        let function = &tree[function_id];
        let mut signature = Ids::from_slice(&[self.qualified_type(function.result, function.result_qualifier)]);
        signature.extend(function.parameters.iter().map(|&parameter| self.parameter_type(&tree[parameter])));
        self.functions.result = (signature[0], function.result_qualifier.precision);

        let control = match function.flags {
            flags if flags.contains(FunctionFlags::INLINE) => FunctionControl::Inline,
            flags if flags.contains(FunctionFlags::DONT_INLINE) => FunctionControl::DontInline,
            _ => FunctionControl::None,
        };
        let ty = self.module.intern(Op::TypeFunction, 0, &signature);
        self.module.begin_function(id, control, ty);
        let is_entry_point = Some(function_id) == self.entry_point();
        self.name(id, if is_entry_point { self.options.entry_point } else { &self.names[function.symbol] });
        self.relax(id, function.result_qualifier.precision);
        if self.options.no_link {
            let linkage: Vec<u32> = pack_string(&self.names[function.name]).chain([LinkageType::Export.0]).collect();
            self.module.decorate(id, Decoration::LinkageAttributes, &linkage);
        }
        for (&parameter, &ty) in function.parameters.iter().zip(&signature[1..]) {
            self.declare_parameter(parameter, ty);
        }
    }

    fn parameter_type(&mut self, parameter: &Variable) -> Id {
        let ty = self.qualified_type(parameter.ty, parameter.qualifier);
        if self.is_passed_by_value(parameter) {
            return ty;
        }
        let class = self.storage_class(parameter.ty, parameter.qualifier);
        self.module.pointer_type(class, ty)
    }

    fn declare_parameter(&mut self, variable: VariableId, ty: Id) {
        let (parameter, id) = (&self.tree[variable], self.module.parameter(ty));
        self.variables[variable] = id;
        self.name(id, &self.names[parameter.name]);
        self.relax(id, parameter.qualifier.precision);
        self.decorate_memory(Target::Id(id), parameter.qualifier.flags);
        if self.tree.innermost(parameter.ty).is_reference() {
            let decoration = match (self.is_passed_by_value(parameter), parameter.qualifier.has(Flags::RESTRICT)) {
                (true, true) => Decoration::Restrict,
                (true, false) => Decoration::Aliased,
                (false, true) => Decoration::RestrictPointer,
                (false, false) => Decoration::AliasedPointer,
            };
            self.module.decorate(id, decoration, &[]);
        }
    }
}
