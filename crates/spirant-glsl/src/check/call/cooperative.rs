//! The rules of cooperative matrices and vectors, and of the functions that their calls take as arguments
//! (`GL_KHR_cooperative_matrix`, `GL_NV_cooperative_vector`).

use spirant_source::{Name, Pos, Text};
use spirant_spirv::Op;
use spirant_tree::*;

use super::builtin::Call;
use crate::Ext;
use crate::check::problems::*;
use crate::check::{Checker, Rules};

/// The places of a matrix type's arguments.
const ROWS: usize = 1;
const COLUMNS: usize = 2;
const USE: usize = 3;

/// What is wrong with a function that is passed, in glslang's words and in ours.
type Fault = (&'static str, &'static str);

const NOT_CONST_IN: Fault =
    ("function parameters must all be qualified 'const in'", "each parameter must be `const in`");
const WRONG_RESULT: Fault =
    ("return type must match cooperative matrix component type", "it must return the component type of the matrix");

impl Checker {
    pub(super) fn check_cooperative(&mut self, call: Call, op: Op, node: NodeId) {
        let has_array = call.arguments.get(1).is_some_and(|&array| self.tree[array].ty.is_array());
        if has_array
            && self.tree.is_cooperative_matrix(self.tree[call.arguments[0]].ty)
            && !self.is_shared_memory(call.arguments[1])
        {
            self.report(call.at, MatrixMemory { name: call.name });
        }
        if !op.has_result() && op != Op::TensorWriteARM {
            let buffer = call.arguments.iter().find(|&&argument| self.tree[argument].ty.is_array());
            buffer.into_iter().for_each(|&buffer| self.check_not_read_only(call.at, buffer));
        }
        match op {
            Op::CooperativeMatrixMulAddKHR => self.rules().check_multiply_add(call),
            Op::CooperativeMatrixLoadTensorNV => self.check_decoders(call),
            Op::CreateTensorLayoutNV | Op::CreateTensorViewNV => self.type_tensor_addressing(call, op, node),
            Op::TensorReadARM | Op::TensorWriteARM => self.check_tensor_access(call, op, node),
            _ => self.check_vector_call(call, op),
        }
    }

    /// Memory that others cannot see has been reported as such.
    fn check_not_read_only(&mut self, at: Pos, buffer: NodeId) {
        if self.is_shared_memory(buffer) {
            self.check_writable(at, "assign", buffer);
        }
    }

    fn check_vector_call(&mut self, call: Call, op: Op) {
        let constants: &[(usize, &str)] = match op {
            Op::CooperativeVectorMatrixMulNV => &[
                (2, "inputInterpretation"),
                (5, "matrixInterpretation"),
                (6, "M"),
                (7, "K"),
                (8, "matrixLayout"),
                (9, "transpose"),
            ],
            Op::CooperativeVectorMatrixMulAddNV => &[
                (2, "inputInterpretation"),
                (5, "matrixInterpretation"),
                (8, "biasInterpretation"),
                (9, "M"),
                (10, "K"),
                (11, "matrixLayout"),
                (12, "transpose"),
            ],
            Op::CooperativeVectorOuterProductAccumulateNV => &[(5, "matrixLayout"), (6, "matrixInterpretation")],
            _ => &[],
        };
        let component = |index: usize| self.tree.component(self.tree[call.arguments[index]].ty);
        if op == Op::CooperativeVectorOuterProductAccumulateNV && component(0) != component(1) {
            self.report(call.at, VectorComponentsDiffer { name: call.name });
        }
        for &(index, what) in constants {
            if !self.tree[call.arguments[index]].qualifier.is_constant() {
                self.report(call.at, ArgumentNotConstant { what });
            }
        }
        if matches!(op, Op::CooperativeVectorLoadNV | Op::CooperativeVectorStoreNV)
            && !self.is_shared_memory(call.arguments[1])
        {
            self.report(call.at, VectorMemory { name: call.name });
        }
    }

    fn function_argument(&self, argument: NodeId) -> Option<FunctionId> {
        if let NodeKind::Function(function) = self.tree[argument].kind { Some(function) } else { None }
    }

    /// Notes that a function is called through a built-in one, and gives the types of its parameters.
    fn accept_callback(&mut self, call: Call, function: FunctionId) -> Vec<Type> {
        self.shader.calls.push((self.flow.function(), function));
        let parameters: Vec<_> = self.tree[function].parameters.iter().map(|&parameter| self.tree[parameter]).collect();
        for parameter in &parameters {
            self.rules().require_of(call, function, parameter.qualifier.storage == Storage::ReadOnly, NOT_CONST_IN);
        }
        parameters.iter().map(|parameter| parameter.ty).collect()
    }

    fn check_decoders(&mut self, call: Call) {
        let component = self.tree.component(self.tree[call.arguments[0]].ty);
        let decoders: Vec<_> = call.arguments.iter().filter_map(|&argument| self.function_argument(argument)).collect();
        for (index, &decoder) in decoders.iter().enumerate() {
            if index == 1 {
                self.context.need_extension(call.at, Ext::NV_cooperative_matrix_decode_vector, "decodeVectorFunc");
            }
            let (parameters, result) = (self.accept_callback(call, decoder), self.tree[decoder].result);
            let is_coordinates = |&ty: &Type| self.tree.element(ty) == Some(Type::UINT) && ty.is_array();
            let length = self.tree.scalar_count(result);
            #[rustfmt::skip]
            let requirements = [
                (parameters.len() == 3,
                    ("must have three parameters", "it must take a block and two arrays of coordinates")),
                (parameters.first().is_none_or(|ty| ty.is_reference()),
                    ("first parameter must be buffer reference type", "it must take a buffer reference first")),
                (parameters.iter().skip(1).all(is_coordinates),
                    ("coordinate parameters must be uint32_t", "its coordinates must be arrays of `uint`")),
                (index == 1 || result.is_scalar() && result.scalar() == component,
                    ("decodeFunc return type must be the cooperative matrix component type (scalar)", WRONG_RESULT.1)),
                (index == 0 || self.tree.component(result) == component,
                    ("decodeVectorFunc return type component must match cooperative matrix component type",
                        "it must return a vector of the component type of the matrix")),
                (index == 0 || matches!(length, 2 | 4 | 8),
                    ("decodeVectorFunc return vector length must be 2, 4, or 8",
                        "it must return 2, 4 or 8 components")),
            ];
            requirements.into_iter().for_each(|(holds, fault)| self.rules().require_of(call, decoder, holds, fault));
        }
    }

    pub(super) fn check_matrix_function(&mut self, call: Call, op: Op) {
        match (op, call.arguments) {
            (Op::CooperativeMatrixReduceEXT, &[_, matrix, _, combine]) => {
                self.rules().folded_argument(call, 2, "reduceMask");
                let Some(function) = self.function_argument(combine) else { return };
                let (parameters, element) =
                    (self.accept_callback(call, function), self.tree.element(self.tree[matrix].ty));
                self.rules().require_of(
                    call,
                    function,
                    parameters.len() == 2,
                    ("must have two parameters", "it must take two components"),
                );
                for ty in parameters {
                    let fault = (
                        "parameter types must match cooperative matrix component type",
                        "it must take the component type of the matrix",
                    );
                    self.rules().require_of(call, function, Some(ty) == element, fault);
                }
                let returns_element = Some(self.tree[function].result) == element;
                self.rules().require_of(call, function, returns_element, WRONG_RESULT);
            }
            (Op::CooperativeMatrixPerElementOpEXT, &[result, matrix, function, ref extras @ ..])
                if [result, matrix].iter().all(|&node| self.tree.is_cooperative_matrix(self.tree[node].ty))
                    && self.tree[function].ty == Type::Function =>
            {
                self.check_writable(call.at, "assign", result);
                self.check_per_element(call, [result, matrix].map(|node| self.tree[node].ty), function, extras);
            }
            (Op::CooperativeMatrixPerElementOpEXT, _) => {
                self.report(call.at, PerElementArguments { name: call.name });
            }
            _ => {}
        }
    }

    fn check_per_element(&mut self, call: Call, [result, matrix]: [Type; 2], function: NodeId, extras: &[NodeId]) {
        let Some(function) = self.function_argument(function) else { return };
        if !self.tree.same_type(result, matrix) {
            self.report(call.at, MatrixResult);
        }
        let (parameters, element) = (self.accept_callback(call, function), self.tree.element(matrix));
        let count = (
            "number of parameters must match call to cooperative matrix per-element operation",
            "it must take a row, a column, a component and each extra argument",
        );
        self.rules().require_of(call, function, parameters.len() == extras.len() + 3, count);
        let indices = ("row/column parameter types must be uint32_t", "its row and column must be `uint`");
        self.rules().require_of(call, function, parameters.iter().take(2).all(|&ty| ty == Type::UINT), indices);
        let component = (
            "third parameter must match cooperative matrix component type",
            "its third parameter must have the component type of the matrix",
        );
        self.rules().require_of(call, function, parameters.get(2).is_none_or(|&ty| Some(ty) == element), component);
        for (&extra, &parameter) in extras.iter().zip(parameters.iter().skip(3)) {
            let ty = self.tree[extra].ty;
            let is_matrix = self.tree.is_cooperative_matrix(ty);
            if is_matrix && !self.tree.same_type(ty, matrix) {
                let fault = (
                    "optional cooperative matrix types must match the input matrix type",
                    "each extra matrix must have the type of the input",
                );
                self.rules().require_of(call, function, false, fault);
            } else {
                let fault = (
                    "parameter types must match or be cooperative matrix component type",
                    "its parameters must have the types of the extra arguments",
                );
                let fits = if is_matrix { Some(parameter) == element } else { self.tree.same_type(parameter, ty) };
                self.rules().require_of(call, function, fits, fault);
            }
        }
        let returns_element = Some(self.tree[function].result) == element;
        self.rules().require_of(call, function, returns_element, WRONG_RESULT);
    }

    /// `convertQCOM(from, to)` means `to = convertQCOM(from)`.
    pub(super) fn assign_to_last_argument(&mut self, call: Call, node: NodeId) -> NodeId {
        let [operands @ .., target] = call.arguments else { return node };
        self.check_writable(call.at, "assign", *target);
        let (list, Node { ty, qualifier, .. }) = (self.tree.add_list(operands), self.tree[*target]);
        let value = &mut self.tree[node];
        (value.ty, value.qualifier) = (ty, Qualifier::TEMPORARY.with_precision(qualifier.precision));
        if let NodeKind::Intrinsic { arguments, .. } = &mut value.kind {
            *arguments = list;
        }
        self.add_assignment(call.at, None, *target, node).unwrap_or(node)
    }
}

impl Rules<'_> {
    fn check_multiply_add(&mut self, call: Call) {
        let size = |matrix: usize, place: usize| {
            let generic = self.tree.generic(self.tree[call.arguments[matrix]].ty);
            generic.and_then(|generic| generic.arguments.get(place).copied()).unwrap_or(Size::UNSIZED)
        };
        let [a, b, c] = [0, 1, 2].map(|matrix| [size(matrix, ROWS), size(matrix, COLUMNS)]);
        let uses = [0, 1, 2].map(|matrix| size(matrix, USE));
        let spell = |sizes: [Size; 2]| {
            sizes.map(|size| if size.node.is_some() { "spec_const".into() } else { size.value.to_string() }).join(" x ")
        };
        let name = |checker: &Self, matrix: usize| {
            checker.tree[call.arguments[matrix]].variable().map_or(Name::EMPTY, |variable| checker.tree[variable].name)
        };
        if !self.tree.same_size(a[1], b[0]) {
            self.report(
                call.at,
                MatrixSizes { name: name(self, 0), verb: "multiply", left: &spell(a), right: &spell(b) },
            );
        } else if !self.tree.same_sizes(&[a[0], b[1]], &c) {
            self.report(
                call.at,
                MatrixSizes { name: name(self, 2), verb: "add", left: &spell([a[0], b[1]]), right: &spell(c) },
            );
        } else if let Some(matrix) =
            (0..3).find(|&matrix| uses[matrix].node.is_none() && uses[matrix].value != matrix as u32)
        {
            self.report(
                call.at,
                MatrixOperandUse {
                    name: name(self, matrix),
                    operand: ["A", "B", "C"][matrix],
                    found: uses[matrix].value,
                    wanted: matrix,
                },
            );
        }
        self.folded_argument(call, 3, "matrixOperands");
    }

    fn require_of(&mut self, call: Call, function: FunctionId, holds: bool, (classic, ours): Fault) {
        if !holds {
            let Function { symbol, name, name_at, .. } = self.tree[function];
            self.report(call.at, BadCallback { symbol, fault: Text::Worded { classic, ours }, name })
                .label(name_at, "declared here");
        }
    }
}
