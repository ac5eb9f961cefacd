//! Combining qualifiers.

use spirant_source::Pos;
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::qualifiers::*;
use crate::{Ext, spelling};

impl Checker {
    /// Adds the qualifier that was written next.
    pub fn append_qualifier(&mut self, all: &mut Qualifiers, next: Qualifiers) {
        if let Some(modes) = next.modes {
            super::modes::merge(all.modes(), *modes);
        }
        self.merge_in_order(all.at, &mut all.qualifier, next.qualifier);
    }

    /// Adds `later` to `earlier`, where their order matters and only one may give a precision.
    pub fn merge_in_order(&mut self, at: Pos, earlier: &mut Qualifier, later: Qualifier) {
        let both = |flags| earlier.has(flags) && later.has(flags);
        if both(Flags::AUXILIARY) {
            report!(self, at, TWO_AUXILIARY);
        }
        if both(Flags::INTERPOLATION) {
            report!(self, at, TWO_INTERPOLATIONS);
        }
        let any_order = self.context.version >= if self.context.is_es() { 310 } else { 420 };
        if !any_order && !self.context.enabled(Ext::ARB_shading_language_420pack) {
            self.check_order(at, *earlier, later);
        }
        self.merge_storage(at, earlier, later);
        if earlier.precision == Precision::None {
            earlier.precision = later.precision;
        } else if later.precision != Precision::None {
            report!(self, at, TWO_PRECISIONS, spelling::classic_precision(later.precision));
        }
        if earlier.has(Flags::ANY_COHERENT) && later.has(Flags::ANY_COHERENT - earlier.flags) {
            report!(self, at, TWO_COHERENCES);
        }
        self.merge_layouts(at, earlier, later);
        if earlier.has(later.flags) {
            report!(self, at, REPEATED_QUALIFIER);
        }
        earlier.flags |= later.flags;
    }

    /// Before GLSL 4.20 and ESSL 3.10 the order is fixed.
    fn check_order(&mut self, at: Pos, earlier: Qualifier, later: Qualifier) {
        let has_precision = earlier.precision != Precision::None;
        let follows = |flags| earlier.has(flags) || earlier.storage != Storage::Temporary || has_precision;
        let follows_direction = matches!(earlier.storage, Storage::ParameterIn | Storage::ParameterOut);
        if later.has(Flags::PRECISE) && follows(Flags::INVARIANT | Flags::INTERPOLATION | Flags::AUXILIARY) {
            report!(self, at, PRECISE_NOT_FIRST);
        }
        if later.has(Flags::INVARIANT) && follows(Flags::INTERPOLATION | Flags::AUXILIARY) {
            report!(self, at, INVARIANT_TOO_LATE);
        } else if later.has(Flags::INTERPOLATION) && follows(Flags::AUXILIARY) {
            report!(self, at, INTERPOLATION_TOO_LATE);
        } else if later.has(Flags::AUXILIARY) && follows(Flags::empty()) {
            report!(self, at, AUXILIARY_TOO_LATE);
        } else if later.storage != Storage::Temporary && has_precision {
            report!(self, at, PRECISION_NOT_LAST);
        }
        if later.has(Flags::PRECISE) && (follows_direction || earlier.storage == Storage::Const) {
            report!(self, at, PRECISE_NOT_FIRST);
        }
        if later.storage == Storage::Const && follows_direction {
            report!(self, at, CONST_TOO_LATE);
        }
    }

    fn merge_storage(&mut self, at: Pos, earlier: &mut Qualifier, later: Qualifier) {
        use Storage::*;
        earlier.storage = match (earlier.storage, later.storage) {
            (Temporary | Global, storage) | (storage, Temporary | Global) => storage,
            (ParameterIn, ParameterOut) | (ParameterOut, ParameterIn) => ParameterInOut,
            (ParameterIn, Const) | (Const, ParameterIn) => ReadOnly,
            (storage, _) => {
                report!(self, at, TWO_STORAGES, self.spell_storage(later));
                storage
            }
        };
    }

    fn merge_layouts(&mut self, at: Pos, earlier: &mut Qualifier, later: Qualifier) {
        if earlier.layout == LayoutId::NONE {
            earlier.layout = later.layout;
        } else if later.layout != LayoutId::NONE {
            let mut added = self.tree[later.layout];
            if let (Some(ours), Some(theirs)) = (self.tree[earlier.layout].decorations, added.decorations) {
                added.decorations = Some(self.merge_decorations(at, ours, theirs));
            }
            self.edit_layout(earlier, |layout| layout.merge(&added));
        }
    }
}
