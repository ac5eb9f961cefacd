//! Combining qualifiers (GLSL 4.60, 4.12).

use spirant_source::Pos;
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::*;
use crate::spelling::classic_storage;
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
            self.report(at, TwoAuxiliary);
        }
        if both(Flags::INTERPOLATION) {
            self.report(at, TwoInterpolations);
        }
        let any_order = self.context.version >= if self.context.is_es() { 310 } else { 420 };
        if !any_order && !self.context.enabled(Ext::ARB_shading_language_420pack) {
            self.check_order(at, *earlier, later);
        }
        self.merge_storage(at, earlier, later);
        if earlier.precision == Precision::None {
            earlier.precision = later.precision;
        } else if later.precision != Precision::None {
            self.report(at, TwoPrecisions { precision: spelling::classic_precision(later.precision) });
        }
        if earlier.has(Flags::ANY_COHERENT) && later.has(Flags::ANY_COHERENT - earlier.flags) {
            self.report(at, TwoCoherences);
        }
        self.merge_layouts(at, earlier, later);
        if earlier.has(later.flags) {
            self.report(at, RepeatedQualifier);
        }
        earlier.flags |= later.flags;
    }

    /// Before GLSL 4.20 and ESSL 3.10 the order is fixed.
    fn check_order(&mut self, at: Pos, earlier: Qualifier, later: Qualifier) {
        let has_precision = earlier.precision != Precision::None;
        let follows = |flags| earlier.has(flags) || earlier.storage != Storage::Temporary || has_precision;
        let follows_direction = matches!(earlier.storage, Storage::ParameterIn | Storage::ParameterOut);
        if later.has(Flags::PRECISE) && follows(Flags::INVARIANT | Flags::INTERPOLATION | Flags::AUXILIARY) {
            self.report(at, PreciseNotFirst);
        }
        if later.has(Flags::INVARIANT) && follows(Flags::INTERPOLATION | Flags::AUXILIARY) {
            self.report(at, InvariantTooLate);
        } else if later.has(Flags::INTERPOLATION) && follows(Flags::AUXILIARY) {
            self.report(at, InterpolationTooLate);
        } else if later.has(Flags::AUXILIARY) && follows(Flags::empty()) {
            self.report(at, AuxiliaryTooLate);
        } else if later.storage != Storage::Temporary && has_precision {
            self.report(at, PrecisionNotLast);
        }
        if later.has(Flags::PRECISE) && (follows_direction || earlier.storage == Storage::Const) {
            self.report(at, PreciseNotFirst);
        }
        if later.storage == Storage::Const && follows_direction {
            self.report(at, ConstTooLate);
        }
    }

    fn merge_storage(&mut self, at: Pos, earlier: &mut Qualifier, later: Qualifier) {
        use Storage::*;
        earlier.storage = match (earlier.storage, later.storage) {
            (Temporary | Global, storage) | (storage, Temporary | Global) => storage,
            (ParameterIn, ParameterOut) | (ParameterOut, ParameterIn) => ParameterInOut,
            (ParameterIn, Const) | (Const, ParameterIn) => ReadOnly,
            (storage, _) => {
                self.report(at, TwoStorages { storage: classic_storage(later) });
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
