//! What a valid module may not ask for: more than SPIR-V's universal limits, or what its version lacks.

use super::Builder;
use crate::{Limit, Version};

impl Builder {
    #[inline]
    pub(super) fn count(&mut self, limit: Limit, count: usize) {
        if count > limit.most as usize {
            self.exceeded.get_or_insert(limit);
        }
    }

    /// Notes that `feature` is used, which came with version `first`.
    pub fn needs_version(&mut self, first: Version, feature: &str) {
        if first > self.version {
            self.too_new.get_or_insert_with(|| (first, feature.to_owned()));
        }
    }

    /// The first feature so far that the module's version lacks, with the version that has it.
    pub fn too_new(&self) -> Option<&(Version, String)> {
        self.too_new.as_ref()
    }

    /// The first limit that the module has passed so far.
    pub fn exceeded(&self) -> Option<Limit> {
        self.exceeded.or((self.bound().0 > Limit::IDS.most).then_some(Limit::IDS))
    }
}
