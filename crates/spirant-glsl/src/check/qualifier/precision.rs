//! Precision qualifiers and their defaults (GLSL 4.60, 4.7). ESSL and Vulkan obey them; other desktop GLSL only accepts
//! them.

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::Context;
use crate::check::Checker;
use crate::check::problems::*;

pub struct Precisions {
    obeyed: bool,
    /// Desktop fragment shaders are told once that their defaults are not ESSL's, unless they set both.
    unset_defaults: [bool; 2],
    /// The `precision` statements in force, oldest first, with the level of the scope that each is in.
    stated: Vec<(Type, Precision, u32)>,
    float: Precision,
    integer: Precision,
    is_es: bool,
}

impl Precisions {
    /// Whether precision qualifiers mean anything in this dialect.
    #[inline]
    pub fn are_obeyed(&self) -> bool {
        self.obeyed
    }

    pub fn new(context: &Context) -> Self {
        let (is_es, is_fragment) = (context.is_es(), context.stage == Stage::Fragment);
        let (float, integer) = if is_es && is_fragment {
            (Precision::None, Precision::Medium)
        } else {
            (Precision::High, Precision::High)
        };
        Self {
            obeyed: is_es || context.is_vulkan(),
            unset_defaults: [is_fragment && !is_es && context.is_vulkan(); 2],
            stated: Vec::new(),
            float,
            integer,
            is_es,
        }
    }

    /// The precision of a declaration that gives none, by the [`key_of`] its type.
    #[inline]
    fn default_for(&self, key: Type) -> Precision {
        if let Some(&(_, precision, _)) = self.stated.iter().rfind(|(stated, ..)| *stated == key) {
            return precision;
        }
        match key {
            Type::FLOAT => self.float,
            Type::INT => self.integer,
            Type::Texture(texture) if self.is_es => {
                let is_basic = matches!(texture.dim, Dim::D2 | Dim::Cube)
                    && (texture.flags - TextureFlags::EXTERNAL - TextureFlags::YUV).is_empty();
                let is_low = is_basic && texture.sampled == Scalar::F32 && texture.kind == TextureKind::Combined;
                if is_low { Precision::Low } else { Precision::None }
            }
            _ => Precision::High,
        }
    }

    fn state(&mut self, key: Type, precision: Precision, level: u32) {
        self.stated.retain(|&(stated, _, of)| (stated, of) != (key, level));
        self.stated.push((key, precision, level));
    }

    /// Forgets the statements of scopes deeper than `level`.
    #[inline]
    pub fn leave_to(&mut self, level: u32) {
        while self.stated.pop_if(|(.., of)| *of > level).is_some() {}
    }
}

/// The type whose `precision` statement covers `ty`, if it can have a precision.
#[inline(always)]
fn key_of(tree: &Tree, ty: Type) -> Option<Type> {
    match tree.innermost(ty) {
        // Textures and samplers go by the combined type of their shape.
        Type::Texture(texture) => Some(Type::Texture(match texture.kind {
            TextureKind::Separate | TextureKind::Sampler => Texture { kind: TextureKind::Combined, ..texture },
            _ => texture,
        })),
        counter @ Type::Opaque(Opaque::AtomicCounter) => Some(counter),
        Type::Generic(id) if tree[id].kind != GenericKind::CooperativeMatrixNv => None,
        other => match tree.component(other)? {
            Scalar::F32 => Some(Type::FLOAT),
            Scalar::I32 | Scalar::U32 => Some(Type::INT),
            _ => None,
        },
    }
}

impl Checker {
    /// What `lowp`, `mediump` or `highp` means here.
    pub fn precision_word(&mut self, at: Pos, precision: Precision, text: Name) -> Precision {
        if self.context.version < 130 {
            self.context.need_early(at, 130, &[], &*format!("{} precision qualifier", &self.context.names[text]));
        }
        if self.precisions.obeyed { precision } else { Precision::None }
    }

    pub(super) fn warn_about_default_precisions(&mut self, at: Pos) {
        if std::mem::take(&mut self.precisions.unset_defaults) != [false; 2] {
            self.report(at, DefaultsAreHigh);
        }
    }

    /// `precision highp float;`
    pub fn set_default_precision(&mut self, at: Pos, precision: Precision, ty: Type) {
        self.context.need_early(at, 130, &[], "precision statement");
        match (ty, key_of(&self.tree, ty)) {
            (Type::FLOAT | Type::INT | Type::Texture(_), Some(key)) => {
                if key.is_scalar() {
                    self.precisions.unset_defaults[usize::from(key == Type::INT)] = false;
                }
                self.precisions.state(key, precision, self.scopes.level());
            }
            (Type::Opaque(Opaque::AtomicCounter), _) if precision == Precision::High => {}
            (Type::Opaque(Opaque::AtomicCounter), _) => _ = self.report(at, CounterDefaultNotHigh),
            _ => _ = self.report(at, NoDefaultForType { ty: Spelt::Kind(ty) }),
        }
    }

    /// Gives a declaration the default precision if it has none, and checks that it may have the one it has.
    pub fn settle_precision(&mut self, at: Pos, ty: Type, qualifier: &mut Qualifier) {
        if !self.precisions.obeyed {
            return;
        }
        let Some(key) = key_of(&self.tree, ty) else {
            if qualifier.precision != Precision::None && self.tree.generic(self.tree.innermost(ty)).is_none() {
                self.report(at, PrecisionNotAllowed { ty: Spelt::Kind(ty) });
            }
            return;
        };
        if qualifier.precision == Precision::None {
            qualifier.precision = self.precisions.default_for(key);
        }
        if key == Type::Opaque(Opaque::AtomicCounter) && qualifier.precision != Precision::High {
            self.report(at, CounterNotHigh);
        }
        if qualifier.precision == Precision::None {
            let (ty, basic) = (Spelt::Kind(ty), Spelt::Basic(key));
            let is_assumed = self.context.options.relaxed_errors;
            self.report(at, if is_assumed { PrecisionAssumed { ty } } else { PrecisionMissing { ty, basic } });
            qualifier.precision = Precision::Medium;
            if key.is_scalar() {
                self.precisions.state(key, Precision::Medium, self.scopes.level());
            }
        }
    }
}
