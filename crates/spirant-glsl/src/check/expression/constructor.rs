//! Whether a constructor has the right arguments (GLSL 4.60, 5.4). `construction` then builds the value.

use spirant_source::{Pos, limits};
use spirant_tree::*;

use crate::Ext;
use crate::check::narrow::Narrow;
use crate::check::problems::*;
use crate::check::{Checker, Rules};

type Verdict = Result<(), ConstructorProblem>;

#[inline(always)]
fn require(condition: bool, problem: ConstructorProblem) -> Verdict {
    if condition { Ok(()) } else { Err(problem) }
}

impl Checker {
    /// `ty(arguments)`, where `at` is the closing parenthesis.
    pub fn construct(&mut self, at: Pos, ty: Type, arguments: &mut [NodeId]) -> NodeId {
        let verdict = match self.tree.innermost(ty) {
            Type::Void => return self.placeholder(at),
            Type::Texture(texture) => self.check_sampler_arguments(ty, texture, arguments),
            _ => self.check_arguments(at, ty, arguments),
        };
        if let Err(problem) = verdict {
            self.report(at, problem);
            return self.placeholder(at);
        }
        let mut qualifier = self.plain_qualifier();
        if arguments.iter().all(|&argument| self.tree[argument].qualifier.is_fixed_constant()) {
            qualifier.storage = Storage::Const;
        } else if self.are_specialized(arguments) {
            qualifier = Qualifier::TEMPORARY;
            if self.constructor_specializes(ty, arguments) {
                qualifier.make_specialization();
            }
        }
        self.assemble(at, ty, qualifier, arguments).unwrap_or_else(|| {
            self.report(at, CannotConstruct { ty: Spelt::Qualified(ty, qualifier) });
            self.placeholder(at)
        })
    }

    /// `(ty) operand`, from `GL_NV_explicit_typecast`.
    pub fn cast(&mut self, at: Pos, ty: Type, operand: NodeId) -> NodeId {
        self.context.need_extension(at, Ext::NV_explicit_typecast, "explicit typecast");
        if ty.scalar().is_none() && !ty.is_reference() {
            self.report(at, CastToAggregate);
            return operand;
        }
        if let NodeKind::Comma(..) = self.tree[operand].kind {
            self.report(at, CastOfSequence);
        }
        self.construct(at, ty, &mut [operand])
    }

    /// `nonuniformEXT(arguments)`.
    pub fn non_uniform(&mut self, at: Pos, arguments: &[NodeId]) -> NodeId {
        let &[operand] = arguments else {
            let made = Spelt::Constructor(Type::Function);
            let problem = if arguments.is_empty() { TooFewComponents { made } } else { TooManyArguments { made } };
            self.report(at, problem);
            return self.placeholder(at);
        };
        let Node { ty, qualifier, at, .. } = self.tree[operand];
        let mut qualifier = qualifier.temporary();
        qualifier.flags |= Flags::NON_UNIFORM;
        self.tree.add(NodeKind::Unary(UnaryOp::Copy, operand), ty, qualifier, at)
    }

    fn check_arguments(&mut self, at: Pos, ty: Type, arguments: &[NodeId]) -> Verdict {
        let made = Spelt::Constructor(ty);
        for &argument in arguments {
            let of_argument = self.tree[argument].ty;
            self.check_readable(at, "constructor", argument);
            require(!self.tree.is_unsized_array(of_argument), UnsizedArgument { made })?;
            require(of_argument != Type::String, StringConverted { made })?;
        }
        self.rules().check_narrow_constructor(at, ty, arguments);
        match ty {
            Type::Array(id) => {
                self.check_array_arguments(id, arguments)?;
                let given = self.scalars_in(arguments);
                require(given == 1 || given >= self.tree.scalar_count(ty), TooFewComponents { made })?;
            }
            Type::Struct(id) => {
                require(self.tree[id].members.len() == arguments.len(), WrongMemberCount { made })?;
                require(self.scalars_in(arguments) >= self.tree.scalar_count(ty), TooFewComponents { made })?;
            }
            _ => self.check_component_arguments(at, ty, arguments)?,
        }
        require(
            self.tree.scalar_count(ty) <= limits::CONSTANT_SCALARS,
            ConstructorTooLarge { made, most: limits::CONSTANT_SCALARS },
        )?;
        let &[only] = arguments else { return Ok(()) };
        match self.tree.innermost(self.tree[only].ty) {
            _ if self.tree.struct_of(ty).is_some() => Ok(()),
            Type::Texture(_) => require(
                ty == Type::Vector(Scalar::U32, 2) && self.context.enabled(Ext::ARB_bindless_texture),
                SamplerConverted { made },
            ),
            Type::Opaque(Opaque::AtomicCounter) => Err(CounterConverted { made }),
            Type::Void => Err(VoidConverted { made }),
            _ => Ok(()),
        }
    }

    fn scalars_in(&self, arguments: &[NodeId]) -> u64 {
        arguments.iter().map(|&argument| self.tree.scalar_count(self.tree[argument].ty)).fold(0, u64::saturating_add)
    }

    /// Also gives unsized dimensions their lengths.
    #[inline(never)]
    fn check_array_arguments(&mut self, id: ArrayId, arguments: &[NodeId]) -> Verdict {
        let made = Spelt::Constructor(Type::Array(id));
        let &[first, ..] = arguments else { return Err(EmptyArrayConstructor { made }) };
        if self.tree[id].is_unsized() {
            self.tree[id].length = Size::fixed(arguments.len() as u32);
        }
        let Array { element, length, .. } = self.tree[id];
        require(length.value as usize == arguments.len(), WrongElementCount { made })?;
        if element.is_array() {
            let given = self.tree[first].ty;
            require(
                self.tree.dimensions(element).count() == self.tree.dimensions(given).count(),
                WrongElementDimensions { made },
            )?;
            self.adopt_lengths(element, given);
            return Ok(());
        }
        require(
            element.is_struct() || !arguments.iter().any(|&argument| self.tree[argument].ty.is_array()),
            ArrayAsComponents { made },
        )
    }

    /// Gives each unsized dimension of `ty` the length that `from` has in its place.
    #[inline(always)]
    pub fn adopt_lengths(&mut self, mut ty: Type, mut from: Type) {
        while let (Type::Array(ours), Type::Array(theirs)) = (ty, from) {
            if self.tree[ours].is_unsized() {
                self.tree[ours].length = Size::fixed(self.tree[theirs].length.value);
            }
            (ty, from) = (self.tree[ours].element, self.tree[theirs].element);
        }
    }

    fn check_component_arguments(&mut self, at: Pos, ty: Type, arguments: &[NodeId]) -> Verdict {
        let made = Spelt::Constructor(ty);
        let wanted = self.tree.scalar_count(ty);
        let (mut given, mut has_unused, mut has_matrix) = (0, false, false);
        for &argument in arguments {
            let of_argument = self.tree[argument].ty;
            require(!of_argument.is_array(), ArrayAsComponents { made })?;
            has_unused |= given >= wanted;
            has_matrix |= of_argument.is_matrix();
            given = self.tree.scalar_count(of_argument).saturating_add(given);
        }
        if let Some(scalar) = self.tree.component(ty).filter(|&scalar| scalar >= Scalar::E2M1) {
            let is_allowed = |node: &Node| node.is_folded() || self.tree.component(node.ty) == Some(scalar);
            require(
                arguments.iter().all(|&argument| is_allowed(&self.tree[argument])),
                MicroscaledFromVariable { made },
            )?;
        }
        if has_matrix && ty.is_matrix() {
            self.context.need_early(at, 120, &[], "constructing matrix from matrix");
            if arguments.len() != 1 {
                self.report(at, MatrixAmongArguments { made });
            }
            return Ok(());
        }
        require(!has_unused, TooManyArguments { made })?;
        require(given == 1 || given >= wanted, TooFewComponents { made })?;
        match self.tree.generic(ty).filter(|generic| generic.kind.is_matrix()) {
            Some(matrix) => self.check_cooperative_argument(made, matrix, self.tree[arguments[0]].ty),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn check_cooperative_argument(&self, made: Spelt, matrix: &Generic, argument: Type) -> Verdict {
        let Some(from) = self.tree.generic(argument).filter(|from| from.kind.is_matrix()) else {
            return require(argument.is_scalar(), CooperativeMatrixArgument { made });
        };
        let changes_use =
            self.context.any_enabled(&[Ext::NV_cooperative_matrix2, Ext::EXT_cooperative_matrix_maintenance1]);
        let compared = match matrix.kind {
            GenericKind::CooperativeMatrixNv => 1..4,
            _ if changes_use => 0..3,
            _ => 0..4,
        };
        let same_shape = match (matrix.arguments.get(compared.clone()), from.arguments.get(compared)) {
            (Some(ours), Some(theirs)) => self.tree.same_sizes(ours, theirs),
            _ => false,
        };
        require(matrix.kind == from.kind && same_shape, CooperativeMatrixShape { made })
    }

    #[inline(never)]
    fn check_sampler_arguments(&self, ty: Type, wanted: Texture, arguments: &[NodeId]) -> Verdict {
        let made = Spelt::Basic(ty);
        let (texture, sampler) = match *arguments {
            [handle] => {
                require(self.context.enabled(Ext::ARB_bindless_texture), SamplerFromHandle { made })?;
                return require(
                    matches!(self.tree[handle].ty, Type::Vector(Scalar::I32 | Scalar::U32, 2)),
                    SamplerHandleType { made },
                );
            }
            [texture, sampler] => (self.tree[texture].ty, self.tree[sampler].ty),
            _ => return Err(SamplerArgumentCount { made }),
        };
        require(!ty.is_array(), SamplerArrayConstructed { made })?;
        let Type::Texture(texture @ Texture { kind: TextureKind::Separate, .. }) = texture else {
            return Err(TextureExpected { made });
        };
        let shape = |texture: Texture| (texture.sampled, texture.dim, texture.flags - TextureFlags::SHADOW);
        require(shape(texture) == shape(wanted), TextureMismatch { made })?;
        require(matches!(sampler, Type::Texture(Texture { kind: TextureKind::Sampler, .. })), SamplerExpected { made })
    }
}

impl Rules<'_> {
    /// The type that `ty(` constructs, as soon as the type has been read.
    #[inline]
    pub fn constructor_type(&mut self, at: Pos, ty: Type) -> Type {
        if ty.is_array() {
            self.context.need_array_objects(at, "arrayed constructor");
        }
        let can_construct = match self.tree.innermost(ty) {
            Type::Texture(texture) => {
                texture.kind == TextureKind::Combined || self.context.enabled(Ext::ARB_bindless_texture)
            }
            Type::Opaque(opaque) => opaque == Opaque::AccelerationStructure,
            Type::Generic(id) if !self.check_generic(at, id) => return Type::Void,
            Type::Generic(id) => self.tree[id].kind.is_matrix() || self.tree[id].kind.is_vector(),
            other => other.scalar().is_some() || other.is_struct() || other.is_reference(),
        };
        if can_construct {
            return ty;
        }
        let note = self.tree.texture_of(ty).map(|_| "to sample a texture, call `texture`".to_owned());
        let is_old_function = self.context.options.enhanced_messages && self.tree.texture_of(ty).is_some();
        self.report(
            at,
            if is_old_function {
                OldTextureFunction { ty: Spelt::Kind(ty) }
            } else {
                NotConstructible { ty: Spelt::Kind(ty) }
            },
        )
        .notes
        .extend(note);
        Type::FLOAT
    }

    /// The storage extensions construct narrow scalars and convert whole vectors, and no more.
    #[inline]
    fn check_narrow_constructor(&mut self, at: Pos, ty: Type, arguments: &[NodeId]) {
        let bits = |narrow| if narrow == Narrow::Int8 { 8 } else { 16 };
        if self.tree.struct_of(ty).is_some() {
            for &argument in arguments {
                self.need_arithmetic(at, self.tree[argument].ty, |narrow| {
                    format!("constructor: can't construct structure containing {}-bit type", bits(narrow))
                });
            }
            return;
        }
        if ty.is_array() {
            self.need_arithmetic(at, ty, |narrow| format!("constructor: {}-bit arrays not supported", bits(narrow)));
        }
        if self.tree.innermost(ty).is_vector() && arguments.len() != 1 {
            self.need_arithmetic(at, ty, |narrow| {
                format!("constructor: {}-bit vectors only take vector types", bits(narrow))
            });
        }
    }
}
