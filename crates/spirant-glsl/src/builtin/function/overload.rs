//! Binds the generic signature of a row to the arguments of a call.

use smallvec::SmallVec;
use spirant_tree::*;

use super::signature::{Component, Parameter, Pattern, Shapes};
use super::{Row, Site, sampling};

/// A parameter of one overload, the user's or a built-in one.
#[derive(Clone, Copy, Debug)]
pub struct Formal {
    pub ty: Type,
    pub qualifier: Qualifier,
}

pub type Formals = SmallVec<[Formal; 4]>;

/// A row with a meaning for `T`. It has one formal for each argument of the call.
#[derive(Clone, Debug)]
pub struct Overload {
    pub row: &'static Row,
    pub formals: Formals,
    binding: Binding,
}

#[derive(Clone, Copy, Debug)]
struct Binding {
    scalar: Scalar,
    /// An argument that has the shape of `T`.
    shape: Option<Type>,
    texture: Option<Texture>,
}

/// The arguments of a call, and where it is.
pub struct Search<'a> {
    pub tree: &'a Tree,
    pub site: Site,
    pub arguments: &'a [Type],
}

impl Search<'_> {
    /// The overload whose parameters have exactly the types of the arguments.
    #[inline(always)]
    pub fn exact(&self, rows: &'static [Row]) -> Option<Overload> {
        for row in self.available(rows) {
            if let Some(scalar) = row.facts.domain.scalars(self.site, self.bound_scalar(row)).next()
                && let Some(overload) = self.bind(row, scalar)
                && overload.formals.iter().map(|formal| &formal.ty).eq(self.arguments)
            {
                return Some(overload);
            }
        }
        None
    }

    /// Every overload that takes as many arguments, and whose `T` has the shape that they ask for.
    pub fn candidates(&self, rows: &'static [Row]) -> impl Iterator<Item = Overload> {
        self.available(rows).flat_map(move |row| {
            row.facts.domain.scalars(self.site, None).filter_map(move |scalar| self.bind(row, scalar))
        })
    }

    #[inline]
    pub fn available(&self, rows: &'static [Row]) -> impl Iterator<Item = &'static Row> {
        rows.iter().filter(|row| row.facts.availability.holds_at(self.site))
    }

    /// The component type of the first argument that must have that of `T`.
    #[inline]
    fn bound_scalar(&self, row: &Row) -> Option<Scalar> {
        use {Component::Same, Pattern::*};
        row.parameters().iter().zip(self.arguments).find_map(|(parameter, &ty)| match (parameter.pattern, ty) {
            (Shaped(Same) | Sized(Same, _) | Array(Same, ..) | AnyVector, _) => self.tree.component(ty),
            (Texture(_), Type::Texture(texture)) => Some(texture.sampled),
            (Ruled, _) => self.arguments.get(1)?.scalar().filter(|&scalar| scalar == Scalar::F16).or(Some(Scalar::F32)),
            _ => None,
        })
    }

    #[inline(always)]
    fn bind(&self, row: &'static Row, scalar: Scalar) -> Option<Overload> {
        let mut overload =
            Overload { row, formals: Formals::new(), binding: Binding { scalar, shape: None, texture: None } };
        match (row.parameters(), self.arguments) {
            ([Parameter { pattern: Pattern::Ruled, .. }], &[Type::Texture(texture), coordinates, ..]) => {
                overload.binding.texture = Some(texture);
                let parameters = sampling::parameters(row, self.site, texture, scalar, coordinates.lanes())?;
                self.bind_parameters(&mut overload, &parameters)?;
            }
            (parameters, _) => self.bind_parameters(&mut overload, parameters)?,
        }
        Some(overload)
    }

    #[inline]
    fn bind_parameters(&self, overload: &mut Overload, parameters: &[Parameter]) -> Option<()> {
        let mut arguments = self.arguments.iter().copied();
        for parameter in parameters {
            let formal = |ty| Formal { ty, qualifier: parameter.qualifier(self.site) };
            if matches!(parameter.pattern, Pattern::Rest) {
                overload.formals.extend(arguments.by_ref().map(formal));
            } else if !overload.binding.omits(parameter.pattern) {
                let Some(argument) = arguments.next() else { return parameter.optional.then_some(()) };
                let ty = self.parameter_type(overload, parameter.pattern, argument)?;
                overload.formals.push(formal(ty));
            }
        }
        arguments.next().is_none().then_some(())
    }

    /// The type that a pattern stands for. What never converts must be the argument's own type.
    #[inline]
    fn parameter_type(&self, overload: &mut Overload, pattern: Pattern, argument: Type) -> Option<Type> {
        let (tree, binding) = (self.tree, &mut overload.binding);
        let fits = match (pattern, argument) {
            (Pattern::Shaped(component), _) => {
                if binding.shape.is_none() && !overload.row.facts.domain.shapes.intersects(self.shape_class(argument)) {
                    return None;
                }
                match (*binding.shape.get_or_insert(argument), component.of(binding.scalar)) {
                    (Type::Generic(shape), scalar) => tree.generic(argument).is_some_and(|generic| {
                        (generic.kind, generic.component) == (tree[shape].kind, Some(scalar))
                            && tree.same_sizes(&generic.arguments, &tree[shape].arguments)
                    }),
                    (shape, scalar) => return Some(shape.with_scalar(scalar)),
                }
            }
            // Nothing is converted to go with a long vector.
            (Pattern::Sized(Component::Same, 1), _) if matches!(binding.shape, Some(Type::Generic(_))) => {
                argument == Type::Scalar(binding.scalar)
            }
            (Pattern::AnyVector, Type::Vector(_, size)) => return Some(Type::Vector(binding.scalar, size)),
            (Pattern::Array(component, size, length), Type::Array(array)) => {
                tree[array].element == Type::vector(component.of(binding.scalar), size)
                    && (length == 0 || tree[array].length == Size::fixed(length.into()))
            }
            (Pattern::LongVector(scalar, length), Type::Generic(id)) => {
                (tree[id].kind, tree[id].component) == (GenericKind::LongVector, Some(scalar))
                    && tree[id].arguments[..] == [Size::fixed(length.into())]
            }
            (Pattern::Generic(kind), Type::Generic(id)) => tree[id].kind == kind,
            (Pattern::Footprint, Type::Struct(id)) => {
                let anchor = Type::Vector(Scalar::U32, binding.texture?.dim.coordinates());
                tree[id].at == spirant_source::Pos::NONE && tree[id].members.first()?.ty == anchor
            }
            (Pattern::Texture(class), Type::Texture(texture)) => {
                let first = *binding.texture.get_or_insert(texture);
                class.contains(texture) && self.site.has(first) && texture.sampled == binding.scalar
            }
            (Pattern::Buffer, Type::Array(_)) | (Pattern::Word, Type::INT | Type::UINT) => true,
            _ => return binding.plain_type(pattern),
        };
        fits.then_some(argument)
    }

    #[inline]
    fn shape_class(&self, ty: Type) -> Shapes {
        match ty {
            Type::Scalar(_) => Shapes::SCALAR,
            Type::Vector(..) => Shapes::VECTOR,
            Type::Matrix(_, columns, rows) if columns == rows => Shapes::SQUARE_MATRIX,
            Type::Matrix(..) => Shapes::OBLONG_MATRIX,
            _ => match self.tree.generic_kind(ty) {
                Some(GenericKind::LongVector) => Shapes::LONG_VECTOR,
                Some(GenericKind::CooperativeVector) => Shapes::COOPERATIVE_VECTOR,
                _ => Shapes::empty(),
            },
        }
    }
}

impl Binding {
    #[inline]
    fn omits(self, pattern: Pattern) -> bool {
        match (pattern, self.texture) {
            (Pattern::Sample, Some(texture)) => !texture.is_multisampled(),
            (Pattern::Level, Some(texture)) => {
                texture.is_multisampled() || matches!(texture.dim, Dim::Rect | Dim::Buffer)
            }
            _ => false,
        }
    }

    /// The type of a pattern that depends on no argument of its own.
    #[inline]
    fn plain_type(self, pattern: Pattern) -> Option<Type> {
        let axes = || self.texture.map(|texture| texture.dim.coordinates() + u8::from(texture.is_arrayed()));
        Some(match pattern {
            Pattern::Fixed(ty) => ty,
            Pattern::Sized(component, size) => Type::vector(component.of(self.scalar), size),
            Pattern::Sample | Pattern::Level => Type::INT,
            Pattern::Point(scalar) => Type::vector(scalar, self.texture?.dim.coordinates()),
            Pattern::LayeredPoint => Type::vector(Scalar::F32, axes()?),
            // The third coordinate of a cube image counts both faces and layers.
            Pattern::Address => Type::vector(Scalar::I32, axes()?.min(3)),
            Pattern::Extent => Type::vector(Scalar::I32, axes()? - u8::from(self.texture?.dim == Dim::Cube)),
            _ => return None,
        })
    }
}

impl Overload {
    /// The type and qualifier of a call.
    #[inline]
    pub fn result(&self, tree: &mut Tree, site: Site) -> (Type, Qualifier) {
        let (result, binding) = (self.row.facts.result, self.binding);
        let formal = |index: usize| self.formals[index].ty;
        let ty = match (result.pattern, binding.shape, binding.texture) {
            (Pattern::Shaped(component), Some(shape), _) => match component.of(binding.scalar) {
                scalar if tree.component(shape) == Some(scalar) => shape,
                scalar => tree.with_component(shape, scalar),
            },
            (Pattern::Transposed, Some(Type::Matrix(_, columns, rows)), _) => {
                Type::Matrix(binding.scalar, rows, columns)
            }
            (Pattern::Outer, ..) => Type::Matrix(binding.scalar, formal(1).lanes(), formal(0).lanes()),
            (Pattern::Argument(index), ..) => formal(index.into()),
            (Pattern::Ruled, _, Some(texture)) => sampling::result(self.row, texture),
            (Pattern::LongVector(scalar, length), ..) => {
                let arguments = [Size::fixed(length.into())].into_iter().collect();
                Type::Generic(tree.generics.push(Generic {
                    spirv_component: None,
                    kind: GenericKind::LongVector,
                    component: Some(scalar),
                    arguments,
                }))
            }
            (pattern, ..) => binding.plain_type(pattern).unwrap_or(Type::Void),
        };
        (ty, Qualifier::of(Storage::Global).with_precision(result.qualifier(site).precision))
    }

    /// A bit for each argument that the call writes.
    #[inline]
    pub fn written(&self) -> u16 {
        let formals = self.formals.iter().take(16).enumerate();
        formals
            .fold(0, |bits, (index, formal)| bits | u16::from(formal.qualifier.storage.is_written_parameter()) << index)
    }
}

impl Parameter {
    #[inline]
    fn qualifier(&self, site: Site) -> Qualifier {
        let is_stated = site.es || site.is_vulkan() && !self.es_precision;
        let precision = if is_stated { self.precision } else { Precision::None };
        Qualifier { flags: self.memory, ..Qualifier::of(self.storage).with_precision(precision) }
    }
}

impl Row {
    /// Whether the function takes any number of arguments, of any types.
    pub fn is_variadic(&self) -> bool {
        matches!(self.parameters(), [Parameter { pattern: Pattern::Rest, .. }])
    }

    /// Whether glslang makes a unary operation of a call, which then stands where its operand does.
    pub fn is_unary(&self, argument_count: usize) -> bool {
        argument_count == 1 && !self.is_variadic()
    }

    /// The argument whose type the result has, if the row says so.
    #[inline]
    pub fn result_argument(&self) -> Option<usize> {
        if let Pattern::Argument(index) = self.facts.result.pattern { Some(index.into()) } else { None }
    }

    /// Whether this is one of GLSL 1.10's lookups, which name the shape of their sampler, or an extension's variant.
    pub fn is_legacy_lookup(&self) -> bool {
        let first = self.parameters().first().map(|parameter| &parameter.pattern);
        matches!(first, Some(Pattern::Fixed(Type::Texture(texture))) if !texture.is_arrayed())
    }

    /// Whether `T` may be a long vector.
    pub fn takes_long_vectors(&self) -> bool {
        self.facts.domain.shapes.contains(Shapes::LONG_VECTOR)
            && self.parameters().iter().any(|parameter| matches!(parameter.pattern, Pattern::Shaped(_)))
    }
}
