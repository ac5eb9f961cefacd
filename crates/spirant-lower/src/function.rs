//! Functions and their parameters.
//!
//! A handle is passed as a pointer to the caller's own variable, whose type may say more than the parameter's: the
//! format of an image, for one. So a function is written once for each list of pointer types that it is called with.

use smallvec::SmallVec;
use spirant_source::{IndexVec, limits};
use spirant_spirv::build::{Id, Limit, NO_OPERANDS, pack_string};
use spirant_spirv::{Decoration, FunctionControl, LinkageType, Op, StorageClass};
use spirant_tree::{Flags, FunctionFlags, FunctionId, NodeKind, Precision, Storage, Variable, VariableId};

use crate::lowerer::Lowerer;
use crate::operands::Ids;
use crate::problem::Problem;
use crate::variable::Target;

/// A function of the module.
#[derive(Clone, Copy)]
struct Instance {
    id: Id,
    ty: Id,
}

#[derive(Default)]
pub(crate) struct Functions {
    instances: IndexVec<FunctionId, SmallVec<[Instance; 1]>>,
    /// Every instance, in the order in which they are written.
    queue: Vec<(FunctionId, Instance)>,
    /// The added parameters, each of which is an index into the array that a declared one points to.
    indices: Vec<(VariableId, Id)>,
    /// The type and the precision that it returns.
    result: (Id, Precision),
}

impl Functions {
    /// The type and the precision that the function being lowered returns.
    pub fn result(&self) -> (Id, Precision) {
        self.result
    }

    /// The way from the array that a parameter points to, to the element that it stands for.
    pub fn indices_of(&self, parameter: VariableId) -> impl Iterator<Item = Id> {
        self.indices.iter().filter(move |&&(of, _)| of == parameter).map(|&(_, index)| index)
    }
}

impl Lowerer<'_> {
    /// A function with the types that it declares.
    pub fn function_id(&mut self, function: FunctionId) -> Id {
        self.callee(function, &[])
    }

    /// The function to call with these arguments.
    pub fn callee(&mut self, function: FunctionId, arguments: &[Id]) -> Id {
        let (tree, declared) = (self.tree, &self.tree[function]);
        let mut signature = Ids::from_slice(&[self.qualified_type(declared.result, declared.result_qualifier)]);
        match arguments {
            [] => signature.extend(declared.parameters.iter().map(|&parameter| self.parameter_type(&tree[parameter]))),
            _ => signature.extend(arguments.iter().map(|&argument| self.module.type_of(argument))),
        }
        let ty = self.module.intern(Op::TypeFunction, Id::NONE, &signature);
        let instances = self.functions.instances.entry(function);
        if let Some(known) = instances.iter().find(|instance| instance.ty == ty) {
            return known.id;
        }
        if instances.len() == limits::FUNCTION_INSTANCES as usize {
            return self.fail(Problem::TooManyInstances { most: limits::FUNCTION_INSTANCES });
        }
        let instance = Instance { id: self.module.reserve(), ty };
        instances.push(instance);
        self.functions.queue.push((function, instance));
        instance.id
    }

    /// Whether the callee gets a pointer to the argument itself, since that cannot be copied.
    pub fn is_passed_in_place(&self, parameter: &Variable) -> bool {
        self.tree.contains_opaque(parameter.ty)
    }

    /// A call may take a pointer to one element of an array only if that holds descriptors. For ray queries and
    /// counters it takes the whole array, and the indices after all other arguments.
    pub fn indexes_in_callee(&self, parameter: &Variable, pointer: Id) -> bool {
        self.extra_dimensions(parameter, pointer) > 0
    }

    fn extra_dimensions(&self, parameter: &Variable, pointer: Id) -> usize {
        if !self.tree.is_opaque(parameter.ty) || self.module.storage_class(pointer) == StorageClass::UniformConstant {
            return 0;
        }
        let levels =
            std::iter::successors(Some(self.module.pointee(pointer)), |&ty| Some(self.module.part_type(ty, 0)));
        let dimensions = levels.take_while(|&ty| self.module.op_of(ty) == Op::TypeArray).count();
        dimensions.saturating_sub(self.tree.dimensions(parameter.ty).count())
    }

    /// Whether the callee gets a value. Other parameters are pointers, most of them to a copy.
    pub fn is_passed_by_value(&self, parameter: &Variable) -> bool {
        parameter.qualifier.storage == Storage::ReadOnly && !self.is_passed_in_place(parameter)
    }

    /// Writes the entry point and all that it calls, and then the shader's other functions.
    pub fn define_functions(&mut self) {
        if self.options.no_link {
            self.import_functions();
        }
        let mut written = 0;
        for function in self.entry_point().into_iter().chain(self.shader.definitions(self.tree)) {
            if self.functions.instances.entry(function).is_empty() {
                self.function_id(function);
            }
            while let Some(&(function, instance)) = self.functions.queue.get(written) {
                self.define_function(function, instance);
                written += 1;
            }
        }
    }

    /// Declares the functions that a library calls and lacks. They precede all definitions (SPIR-V 1.6, 2.4).
    fn import_functions(&mut self) {
        for &(_, function) in &self.shader.calls {
            let is_defined = self.tree[function].flags.contains(FunctionFlags::DEFINED);
            if !is_defined && self.functions.instances.entry(function).is_empty() {
                self.function_id(function);
                // It has no body to write later.
                self.functions.queue.pop();
                self.begin_function(function, self.functions.instances[function][0]);
                self.module.end_function();
                self.variables.forget_locals();
            }
        }
    }

    pub fn entry_point(&self) -> Option<FunctionId> {
        self.shader.entry_point.filter(|_| !self.options.no_link)
    }

    fn define_function(&mut self, id: FunctionId, instance: Instance) {
        let (tree, function) = (self.tree, &self.tree[id]);
        self.advance_to(function.at);
        self.check_limits();
        self.locate_function(function.at);
        self.begin_function(id, instance);
        let first_block = self.module.reserve();
        self.module.begin_block(first_block);
        if Some(id) == self.entry_point() {
            let initializers =
                self.shader.globals.iter().filter(|&&node| !matches!(tree[node].kind, NodeKind::Definition(_)));
            initializers.for_each(|&node| self.statement(node));
        }
        self.describe_function(function, [instance.id, instance.ty], Some(id) == self.entry_point());
        if let Some(body) = function.body {
            self.statement(body);
            self.locate(function.end);
        }

        let (result, _) = self.functions.result;
        if self.module.op_of(result) == Op::TypeVoid {
            self.module.terminate(Op::Return, &[]);
        } else if self.module.is_open() {
            let nothing = self.module.emit(Op::Undef, result, NO_OPERANDS);
            self.module.terminate(Op::ReturnValue, &[nothing]);
        }
        self.module.end_function();
        self.leave_debug_function();
        self.variables.forget_locals();
        // The parameters of a callee are counted at its first call, and are its own fault.
        if self.module.exceeded().is_some_and(|limit| limit != Limit::PARAMETERS) {
            self.advance_to(function.at);
            self.check_limits();
        }
    }

    fn check_limits(&mut self) {
        if let Some(limit) = self.module.exceeded() {
            self.fail(Problem::TooMany { most: limit.most, what: limit.what });
        }
    }

    fn begin_function(&mut self, function_id: FunctionId, Instance { id, ty }: Instance) {
        let function = &self.tree[function_id];
        self.functions.result = (self.module.operand_id(ty, 0), function.result_qualifier.precision);
        let control = match function.flags {
            flags if flags.contains(FunctionFlags::INLINE) => FunctionControl::Inline,
            flags if flags.contains(FunctionFlags::DONT_INLINE) => FunctionControl::DontInline,
            _ => FunctionControl::None,
        };
        self.module.begin_function(id, control, ty);
        let is_entry_point = Some(function_id) == self.entry_point();
        self.name(id, if is_entry_point { self.options.entry_point } else { &self.names[function.symbol] });
        self.relax(id, function.result_qualifier.precision);
        if self.options.no_link {
            let is_defined = function.flags.contains(FunctionFlags::DEFINED);
            let kind = if is_defined { LinkageType::Export } else { LinkageType::Import };
            let linkage: Vec<u32> = pack_string(&self.names[function.name]).chain([kind.0]).collect();
            self.module.decorate(id, Decoration::LinkageAttributes, &linkage);
        }
        for (&parameter, position) in function.parameters.iter().zip(1..) {
            self.declare_parameter(parameter, self.module.operand_id(ty, position));
        }
        self.functions.indices.clear();
        for &parameter in &function.parameters {
            for _ in 0..self.extra_dimensions(&self.tree[parameter], self.variables.id(parameter)) {
                let position = 1 + function.parameters.len() + self.functions.indices.len();
                self.functions.indices.push((parameter, self.module.parameter(self.module.operand_id(ty, position))));
            }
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
        self.variables.bind(variable, id);
        self.name(id, &self.names[parameter.name]);
        self.relax(id, parameter.qualifier.precision);
        if self.options.compatibility.decorates_value_parameters() || !self.is_passed_by_value(parameter) {
            self.decorate_memory(Target::Id(id), self.memory_flags(parameter.ty, parameter.qualifier));
        }
        if self.tree.innermost(parameter.ty).is_reference() {
            let decoration = match (self.is_passed_by_value(parameter), parameter.qualifier.has(Flags::RESTRICT)) {
                (true, _) if parameter.ty.is_array() => return,
                (true, true) => Decoration::Restrict,
                (true, false) => Decoration::Aliased,
                (false, true) => Decoration::RestrictPointer,
                (false, false) => Decoration::AliasedPointer,
            };
            self.module.decorate(id, decoration, &[]);
        }
    }
}
