//! Declarations, and which modifiers each may have.

mod aggregate;
mod body;
mod entry;
mod function;
mod variable;

use spirant_source::Name;

pub use self::body::Frame;
pub use self::function::Function;
use super::Checker;
use crate::Kind;
use crate::modifiers::{Keys, Modifiers, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::Type;

/// One declared name: a variable, a field, a parameter, or a function with its result.
pub struct Declarator {
    pub modifiers: Modifiers,
    /// It has none after an error.
    pub ty: Option<Type>,
    pub name: Name,
    pub name_span: Span,
    pub span: Span,
}

impl Checker {
    /// Reports the modifiers that are not among `words` and `keys`, or that do not go together.
    fn permit(&mut self, modifiers: &Modifiers, words: Words, mut keys: Keys) {
        let (given, span) = (modifiers.keys, modifiers.span);
        (modifiers.words - words).words().for_each(|word| self.report(span, MisplacedModifier { modifier: word }));
        if given.is_empty() {
            return;
        }
        for (rivals, what) in [(Keys::BACK_ENDS, "backend"), (Keys::FORMATS, "pixel format")] {
            self.forbid((given & rivals).bits().count_ones() > 1, span, RivalQualifiers { kind: what });
        }
        let parts = Keys::TEXTURE | Keys::SAMPLER;
        self.forbid(given.intersects(parts) && given.contains(Keys::BINDING), span, BindingAndParts);
        if !given.intersects(Keys::BACK_ENDS - Keys::VULKAN) {
            keys -= parts;
        }
        if !given.intersects(Keys::VULKAN | Keys::WEBGPU) || given.intersects(Keys::SET | Keys::BINDING) {
            keys -= Keys::PUSH_CONSTANT;
        }
        if given.contains(Keys::METAL) {
            keys -= Keys::SET;
        }
        (given - keys).words().for_each(|key| self.report(span, MisplacedKey { key }));
    }

    /// A declaration such as `layout(local_size_x = 8) in;`.
    pub fn lone_modifiers(&mut self, modifiers: &Modifiers) -> Option<()> {
        let span = modifiers.span;
        self.forbid(self.kind.is_effect(), span, LoneModifiers)?;
        if !modifiers.keys.intersects(Keys::LOCAL_SIZE) {
            return Some(());
        }
        let sizes =
            [Keys::LOCAL_SIZE_X, Keys::LOCAL_SIZE_Y, Keys::LOCAL_SIZE_Z].map(|key| (key, modifiers.number(key)));
        self.forbid(sizes.iter().any(|&(_, size)| size == Some(0)), span, ZeroLocalSize)?;
        self.forbid(self.kind != Kind::Compute, span, LocalSizeOutsideCompute)?;
        self.forbid(modifiers.words != Words::IN, span, LocalSizeNotIn)?;
        for (axis, (key, size)) in sizes.into_iter().enumerate() {
            if size.and_then(|size| self.shader.modes.local_size[axis].replace(size)).is_some() {
                self.report(span, RepeatedLocalSize { key: key.words().next()? });
            }
        }
        Some(())
    }
}
