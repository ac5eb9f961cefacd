//! Questions about types whose answers are in the tree.

use hashbrown::HashSet;
use smallvec::SmallVec;

use crate::*;

impl Tree {
    pub fn add_array(&mut self, element: Type, length: Size) -> Type {
        Type::Array(self.arrays.push(Array { element, length, implicit_length: 0, variably_indexed: false }))
    }

    /// The outermost dimension of an array type.
    #[inline]
    pub fn array(&self, ty: Type) -> Option<&Array> {
        if let Type::Array(id) = ty { Some(&self[id]) } else { None }
    }

    /// The dimensions of a type, outermost first; none if it is not an array.
    pub fn dimensions(&self, ty: Type) -> impl Iterator<Item = &Array> {
        std::iter::successors(self.array(ty), |array| self.array(array.element))
    }

    /// The type without any of its dimensions.
    #[inline]
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let Type::Array(id) = ty {
            ty = self[id].element;
        }
        ty
    }

    /// The same dimensions, as new ones, around another innermost type.
    pub fn with_innermost(&mut self, ty: Type, innermost: Type) -> Type {
        let Some(&array) = self.array(ty) else { return innermost };
        let element = self.with_innermost(array.element, innermost);
        Type::Array(self.arrays.push(Array { element, ..array }))
    }

    pub fn is_unsized_array(&self, ty: Type) -> bool {
        self.array(ty).is_some_and(Array::is_unsized)
    }

    /// The product of all dimensions: 1 for a type that is not an array, and 0 for an unsized one.
    pub fn element_count(&self, ty: Type) -> u32 {
        self.dimensions(ty).fold(1, |count, array| count.saturating_mul(array.length.value))
    }

    #[inline]
    pub fn generic(&self, ty: Type) -> Option<&Generic> {
        if let Type::Generic(id) = ty { Some(&self[id]) } else { None }
    }

    pub fn generic_kind(&self, ty: Type) -> Option<GenericKind> {
        self.generic(ty).map(|generic| generic.kind)
    }

    pub fn is_cooperative_matrix(&self, ty: Type) -> bool {
        self.generic_kind(ty).is_some_and(GenericKind::is_matrix)
    }

    /// Whether this is a cooperative vector or a long vector.
    pub fn is_generic_vector(&self, ty: Type) -> bool {
        self.generic_kind(ty).is_some_and(GenericKind::is_vector)
    }

    /// The struct or block that a type is, or is an array of.
    pub fn struct_of(&self, ty: Type) -> Option<StructId> {
        if let Type::Struct(id) = self.innermost(ty) { Some(id) } else { None }
    }

    /// Whether this is a block or an array of blocks.
    pub fn is_block(&self, ty: Type) -> bool {
        self.struct_of(ty).is_some_and(|id| self[id].is_block)
    }

    /// The sampler, texture or image type that a type is, or is an array of.
    pub fn texture_of(&self, ty: Type) -> Option<Texture> {
        if let Type::Texture(texture) = self.innermost(ty) { Some(texture) } else { None }
    }

    /// The component type of a scalar, vector, matrix or generic type, or of an array of those.
    #[inline(always)]
    pub fn component(&self, ty: Type) -> Option<Scalar> {
        ty.scalar().or_else(|| self.inner_component(ty))
    }

    #[inline(never)]
    fn inner_component(&self, ty: Type) -> Option<Scalar> {
        match self.innermost(ty) {
            Type::Generic(id) => self[id].component,
            other => other.scalar(),
        }
    }

    /// The same shape with another component type.
    #[inline]
    pub fn with_component(&mut self, ty: Type, scalar: Scalar) -> Type {
        if ty.scalar().is_some() { ty.with_scalar(scalar) } else { self.with_inner_component(ty, scalar) }
    }

    fn with_inner_component(&mut self, ty: Type, scalar: Scalar) -> Type {
        match ty {
            Type::Array(_) => {
                let innermost = self.with_component(self.innermost(ty), scalar);
                self.with_innermost(ty, innermost)
            }
            Type::Generic(id) => {
                Type::Generic(self.generics.push(Generic { component: Some(scalar), ..self[id].clone() }))
            }
            _ => ty,
        }
    }

    /// What indexing gives: an element, a column or a component.
    #[inline(always)]
    pub fn element(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Array(id) => Some(self[id].element),
            Type::Matrix(scalar, _, rows) => Some(Type::Vector(scalar, rows)),
            Type::Vector(scalar, _) => Some(Type::Scalar(scalar)),
            Type::Generic(id) if self[id].kind != GenericKind::Tensor => self[id].component.map(Type::Scalar),
            _ => None,
        }
    }

    /// Whether values of this type, or the elements of this array, are handles to resources.
    pub fn is_opaque(&self, ty: Type) -> bool {
        let ty = self.innermost(ty);
        matches!(ty, Type::Texture(_) | Type::Opaque(_)) || self.generic_kind(ty) == Some(GenericKind::Tensor)
    }

    /// Whether `test` holds for this type or any element or member type within it. References are not followed.
    ///
    /// Of the parts that are alike but for a name or a length, `test` may see only one.
    #[inline]
    pub fn contains(&self, ty: Type, test: impl Fn(Type) -> bool) -> bool {
        test(ty) || matches!(ty, Type::Array(_) | Type::Struct(_)) && self.any_part(ty, &test)
    }

    fn any_part(&self, ty: Type, test: &dyn Fn(Type) -> bool) -> bool {
        match ty {
            Type::Array(id) => test(self[id].element) || self.any_part(self[id].element, test),
            Type::Struct(id) if let Some(parts) = self.sorts_of_parts(id) => parts.iter().any(|&part| test(part)),
            Type::Struct(id) => {
                let mut found = false;
                self.visit_members(id, &mut |part| found |= test(part));
                found
            }
            _ => false,
        }
    }

    /// Visits what is within the members of a struct, and those themselves.
    pub(crate) fn visit_members(&self, id: StructId, visit: &mut dyn FnMut(Type)) {
        let members = self.member_types(id).inspect(|&ty| visit(ty));
        self.visit_parts(members.filter(|ty| ty.is_array() || ty.is_struct()).collect(), visit);
    }

    fn member_types(&self, id: StructId) -> impl Iterator<Item = Type> {
        self[id].members.iter().filter(|member| !member.hidden).map(|member| member.ty)
    }

    fn visit_parts(&self, mut pending: SmallVec<[Type; 8]>, visit: &mut dyn FnMut(Type)) {
        // Structs that each hold the one before twice would otherwise take exponential time.
        let mut nested = HashSet::new();
        while let Some(outer) = pending.pop() {
            let mut enter = |part: Type| {
                visit(part);
                if part.is_array() || part.is_struct() && nested.insert(part) {
                    pending.push(part);
                }
            };
            match outer {
                Type::Array(id) => enter(self[id].element),
                Type::Struct(id) => match self.sorts_of_parts(id) {
                    Some(parts) => parts.iter().copied().for_each(&mut *visit),
                    None => self.member_types(id).for_each(enter),
                },
                _ => {}
            }
        }
    }

    /// Whether any component within the type passes `test`.
    #[inline]
    pub fn contains_scalar(&self, ty: Type, test: impl Fn(Scalar) -> bool) -> bool {
        self.contains(ty, |part| !part.is_array() && self.component(part).is_some_and(&test))
    }

    pub fn contains_opaque(&self, ty: Type) -> bool {
        self.contains(ty, |part| self.is_opaque(part))
    }

    /// How many scalars a constant of this type has.
    #[inline(always)]
    pub fn scalar_count(&self, ty: Type) -> u64 {
        match ty {
            Type::Vector(_, size) => size.into(),
            Type::Matrix(_, columns, rows) => u64::from(columns * rows),
            Type::Array(_) | Type::Struct(_) | Type::Generic(_) => self.aggregate_scalar_count(ty),
            _ => 1,
        }
    }

    fn aggregate_scalar_count(&self, ty: Type) -> u64 {
        match ty {
            Type::Array(id) => self.scalar_count(self[id].element).saturating_mul(self[id].length.value.into()),
            Type::Struct(id) => {
                let counts = self[id].members.iter().map(|member| self.scalar_count(member.ty));
                let count = || counts.fold(0, u64::saturating_add);
                match self.summary(id) {
                    Some(summary) => *summary.scalar_count.get_or_init(count),
                    None => count(),
                }
            }
            Type::Generic(id) if self[id].kind.is_vector() => {
                self[id].arguments.first().map_or(1, |size| size.value.max(1).into())
            }
            _ => 1,
        }
    }

    /// Whether two types are the same to the language: equal dimensions, and structs of equal names and members.
    #[inline(always)]
    pub fn same_type(&self, left: Type, right: Type) -> bool {
        match (left, right) {
            (Type::Scalar(left), Type::Scalar(right)) => left == right,
            (Type::Vector(ours, left), Type::Vector(theirs, right)) => (ours, left) == (theirs, right),
            _ => self.same_structure(left, right),
        }
    }

    #[inline(never)]
    fn same_structure(&self, left: Type, right: Type) -> bool {
        match (left, right) {
            _ if left == right => true,
            (Type::Array(left), Type::Array(right)) => {
                self.same_size(self[left].length, self[right].length)
                    && self.same_type(self[left].element, self[right].element)
            }
            (Type::Struct(left), Type::Struct(right)) => self.same_members(&self[left], &self[right]),
            // A block may point to itself, so references go by name.
            (Type::Reference(left), Type::Reference(right)) => self[left].name == self[right].name,
            (Type::Generic(left), Type::Generic(right)) => {
                let (left, right) = (&self[left], &self[right]);
                (left.kind, left.component) == (right.kind, right.component)
                    && self.same_sizes(&left.arguments, &right.arguments)
                    && left
                        .spirv_component
                        .zip(right.spirv_component)
                        .is_none_or(|(left, right)| self.same_spirv_type(&self[left], &self[right]))
            }
            (Type::Vector(scalar, size), Type::Generic(long)) | (Type::Generic(long), Type::Vector(scalar, size)) => {
                (self[long].kind, self[long].component) == (GenericKind::LongVector, Some(scalar))
                    && self[long].arguments[..] == [Size::fixed(size.into())]
            }
            (Type::Spirv(left), Type::Spirv(right)) => self.same_spirv_type(&self[left], &self[right]),
            _ => false,
        }
    }

    fn same_members(&self, left: &Struct, right: &Struct) -> bool {
        let [ours, theirs] = [left, right].map(|one| one.members.iter().filter(|member| !member.hidden));
        (left.name, left.is_block) == (right.name, right.is_block)
            && ours.clone().count() == theirs.clone().count()
            && ours.zip(theirs).all(|(ours, theirs)| ours.name == theirs.name && self.same_type(ours.ty, theirs.ty))
    }

    fn same_spirv_type(&self, left: &SpirvType, right: &SpirvType) -> bool {
        use SpirvTypeOperand::*;
        left.instruction == right.instruction
            && left.operands.len() == right.operands.len()
            && left.operands.iter().zip(&right.operands).all(|pair| match pair {
                (&Constant(left), &Constant(right)) => self.constant(left) == self.constant(right),
                (&Type(left), &Type(right)) => self.same_type(left, right),
                _ => false,
            })
    }

    /// Sizes that depend on specialization are the same only if they are one expression or one constant.
    pub fn same_size(&self, left: Size, right: Size) -> bool {
        left.value == right.value
            && match (left.node, right.node) {
                (Some(left), Some(right)) => {
                    left == right
                        || self[left].variable().is_some_and(|variable| self[right].variable() == Some(variable))
                }
                (left, right) => left == right,
            }
    }

    pub fn same_sizes(&self, left: &[Size], right: &[Size]) -> bool {
        left.len() == right.len() && left.iter().zip(right).all(|(&left, &right)| self.same_size(left, right))
    }
}
