//! The types that take arguments in angle brackets: cooperative matrices and vectors, long vectors and tensors.

use smallvec::SmallVec;
use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::check::problems::*;
use crate::check::{Checker, Rules};
use crate::{Ext, spelling};

/// The keyword of a generic type. NVIDIA's matrices have one for each family of components.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GenericWord {
    pub kind: GenericKind,
    pub component: Option<Scalar>,
}

/// `<type, a, b>` or `<a, b>`.
#[derive(Debug, Default)]
pub struct TypeArguments {
    pub ty: Option<Type>,
    pub sizes: SmallVec<[Size; 4]>,
}

const MATRIX_USES: u32 = 3;
const TENSOR_DIMENSIONS: u32 = 5;

impl Checker {
    /// One number among a type's arguments.
    pub fn type_argument(&mut self, at: Pos, node: NodeId) -> Size {
        let takes_bool = self.context.enabled(Ext::NV_cooperative_matrix2);
        let is_suitable =
            matches!(self.tree[node].ty, Type::INT | Type::UINT) || takes_bool && self.tree[node].ty == Type::BOOL;
        match self.constant_size(node).filter(|_| is_suitable) {
            Some((value @ 0..=0x7FFF_FFFF, node)) => return Size { value: value as u32, node },
            Some(_) => {
                self.report(at, TypeArgumentNegative);
                return Size::fixed(0);
            }
            None => {
                self.report(at, TypeArgumentNotConstant { classic_kinds: if takes_bool { " or boolean" } else { "" } })
            }
        };
        Size::fixed(1)
    }

    /// `word<arguments>`.
    pub fn generic_type(&mut self, at: Pos, word: GenericWord, arguments: Option<TypeArguments>) -> Type {
        let GenericWord { kind, mut component } = word;
        let TypeArguments { ty, sizes: mut arguments } = arguments.unwrap_or_default();
        match kind {
            GenericKind::CooperativeMatrixNv => {
                let bits = arguments.first().map_or(32, |bits| bits.value);
                component = component.map(|family| match (family, bits) {
                    (Scalar::F32, 16) => Scalar::F16,
                    (Scalar::I32 | Scalar::U32, 8 | 16) => Scalar::integer(bits, family.is_signed()),
                    _ => family,
                });
            }
            GenericKind::TensorLayout if arguments.len() == 1 => arguments.push(Size::fixed(0)),
            GenericKind::TensorView if !arguments.is_empty() => {
                // No dimensions of its own, and the identity as its permutation.
                let defaults = [0, 0].into_iter().chain(0..TENSOR_DIMENSIONS).skip(arguments.len());
                arguments.extend(defaults.map(Size::fixed));
            }
            _ => component = ty.and_then(Type::scalar),
        }
        let spirv_component = match ty {
            Some(Type::Spirv(id)) if kind == GenericKind::CooperativeMatrix => Some(id),
            _ => None,
        };
        let id = self.tree.generics.push(Generic { kind, component, spirv_component, arguments });
        self.rules().check_generic(at, id);
        Type::Generic(id)
    }

    /// The arguments of a variable's type are checked against its name, as glslang does.
    #[inline]
    pub(super) fn check_generic_variable(&mut self, at: Pos, name: Name, ty: Type) {
        if let Type::Generic(id) = self.tree.innermost(ty) {
            for (_, expected) in self.generic_expectations(id).into_iter().filter(|&(is_met, _)| !is_met) {
                self.report(at, TypeArgumentsExpected { name, expectation: expected });
            }
            if self.tree[id].kind.is_matrix() || self.tree[id].kind == GenericKind::CooperativeVector {
                self.need_memory_model(at);
                self.shader.modes.flags |= ModeFlags::STORAGE_BUFFER_CLASS;
            }
            if matches!(self.tree[id].kind, GenericKind::Tensor | GenericKind::LongVector) {
                self.shader.modes.flags |= ModeFlags::STORAGE_BUFFER_CLASS;
            }
            self.rules().check_tensor_component(at, id);
        }
    }

    fn generic_expectations(&self, id: GenericId) -> [(bool, &'static str); 2] {
        const NUMBER: &str = "expected 8, 16, 32, or 64 bit signed or unsigned integer or 16, 32, or 64 bit float type";
        let Generic { kind, component, spirv_component, ref arguments } = self.tree[id];
        let is_number = spirv_component.is_some() || component.is_some_and(|scalar| scalar != Scalar::Bool);
        let first = arguments.first().copied();
        match kind {
            GenericKind::CooperativeMatrix => [
                (arguments.len() == 4, "unexpected number type parameters"),
                (is_number || arguments.is_empty(), NUMBER),
            ],
            GenericKind::CooperativeMatrixNv => {
                let (widths, expected) = match component.is_some_and(Scalar::is_float) {
                    true => ([16, 32, 64], "expected 16, 32, or 64 bits for first type parameter"),
                    false => ([8, 16, 32], "expected 8, 16, or 32 bits for first type parameter"),
                };
                [
                    (arguments.len() == 4, "expected four type parameters"),
                    (first.is_none_or(|bits| widths.contains(&bits.value)), expected),
                ]
            }
            GenericKind::CooperativeVector | GenericKind::LongVector => {
                let is_positive = first.is_none_or(|size| size.value > 0 || size.node.is_some());
                let second = match kind == GenericKind::LongVector || is_number || arguments.len() != 1 {
                    true => (is_positive, "expected positive number of components"),
                    false => (false, NUMBER),
                };
                [(arguments.len() == 1, "expected two type parameters"), second]
            }
            GenericKind::Tensor => [
                (arguments.len() == 1, "expected two type parameters"),
                (
                    component.is_some() || arguments.is_empty(),
                    "expected bool, integer or floating point type parameter",
                ),
            ],
            GenericKind::TensorLayout | GenericKind::TensorView => [(true, ""); 2],
        }
    }
}

impl Rules<'_> {
    /// Whether a generic type has the arguments that its kind takes. If not, says so.
    pub fn check_generic(&mut self, at: Pos, id: GenericId) -> bool {
        use GenericKind::*;
        let Generic { kind, component, spirv_component, ref arguments } = self.tree[id];
        let (is_bare, count) = (component.is_none() && arguments.is_empty(), arguments.len());
        let [is_matrix, is_vector, is_tensor] = [CooperativeMatrix, LongVector, Tensor].map(|known| kind == known);
        let name = component.map_or("void", spelling::scalar_name);
        let rules = [
            (is_matrix && is_bare, MatrixWithoutArguments),
            (
                is_matrix
                    && !is_bare
                    && spirv_component.is_none()
                    && component.is_none_or(|scalar| scalar == Scalar::Bool),
                MatrixComponent { component: name },
            ),
            (is_matrix && !is_bare && count != 4, MatrixArgumentCount),
            (is_matrix && count == 4 && arguments[3].value >= MATRIX_USES, MatrixUse),
            (is_vector && is_bare, VectorWithoutArguments),
            (is_vector && !is_bare && component.is_none(), VectorComponent { component: name }),
            (is_vector && component.is_some() && count != 1, VectorArgumentCount),
            (kind == TensorLayout && is_bare, TensorLayoutWithoutArguments),
            (kind == TensorLayout && count > 2, TensorLayoutArgumentCount),
            (kind == TensorView && is_bare, TensorViewWithoutArguments),
            (kind == TensorView && count > 2 + TENSOR_DIMENSIONS as usize, TensorViewArgumentCount),
            (is_tensor && is_bare, TensorWithoutArguments),
            (is_tensor && !is_bare && count != 1, TensorArgumentCount),
            (is_tensor && count == 1 && arguments[0].value == 0, TensorRank),
        ];
        self.report_broken(at, &rules);
        !rules.iter().any(|&(is_broken, _)| is_broken)
    }

    /// Arguments that follow a type that takes none.
    #[cold]
    pub fn report_unexpected_arguments(&mut self, at: Pos, name: Name) {
        self.report(at, UnexpectedTypeArguments { name });
    }

    fn check_tensor_component(&mut self, at: Pos, id: GenericId) {
        let (extension, feature) = match (self.tree[id].kind, self.tree[id].component) {
            (GenericKind::Tensor, Some(Scalar::BFloat16)) => (Ext::ARM_tensors_bfloat16, "tensor with bfloat16_t type"),
            (GenericKind::Tensor, Some(Scalar::E5M2)) => (Ext::ARM_tensors_float_e5m2, "tensor with floate5m2_t type"),
            (GenericKind::Tensor, Some(Scalar::E4M3)) => (Ext::ARM_tensors_float_e4m3, "tensor with floate4m3_t type"),
            _ => return,
        };
        self.context.need_extension(at, extension, feature);
    }
}
