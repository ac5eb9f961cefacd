//! Qualifiers that are added to what was declared before, as in `invariant gl_Position;` (GLSL 4.60, 4.8.1 and 4.9).

use spirant_pp::Token;
use spirant_source::recorder::Role;
use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::check::problems::*;
use crate::check::scope::Scopes;
use crate::check::{Checker, Qualifiers, Symbol};

impl Checker {
    /// `qualifiers first, second;`
    pub fn requalify_all(&mut self, Qualifiers { at, qualifier, modes }: Qualifiers, names: &[Token]) {
        self.check_no_modes(at, modes.as_deref());
        for &name in names {
            self.requalify(at, qualifier, name);
            if self.is_recording() {
                let is_reference = self.tree[qualifier.layout].has(LayoutFlags::BUFFER_REFERENCE);
                self.record_name(name.at, name.name(), if is_reference { Role::Declaration } else { Role::Use });
            }
        }
    }

    fn requalify(&mut self, at: Pos, added: Qualifier, token: Token) {
        let name = token.name();
        let Some(binding) = self.look_up(name) else {
            return match self.tree[added.layout].has(LayoutFlags::BUFFER_REFERENCE) {
                true => self.declare_reference_ahead(at, name, added),
                false => {
                    let meant = self.nearest_variable(name);
                    self.report(at, RequalifiedUndeclared { name }).point_at(token.at).suggest(meant);
                }
            };
        };
        if binding.symbol == Symbol::Functions {
            self.report(at, RequalifiedFunction { name }).point_at(token.at);
            return;
        }
        if binding.level == Scopes::BUILT_IN && self.requalify_built_in(name, added) {
            return;
        }
        let adds_others =
            added.has(Flags::AUXILIARY | Flags::MEMORY | Flags::INTERPOLATION) || added.precision != Precision::None;
        if adds_others || added.storage != Storage::Temporary || self.tree.has_layout(added) {
            self.report(at, RequalifiedWrongly { name });
            return;
        }
        let is_used = self.claims.was_accessed(name);
        let Some(qualifier) = self.qualifier_of(name) else { return };
        let word = if added.has(Flags::INVARIANT) { "invariant" } else { "precise" };
        qualifier.flags |= added.flags & (Flags::INVARIANT | Flags::PRECISE);
        let qualifier = *qualifier;
        if !added.has(Flags::INVARIANT | Flags::PRECISE) {
            self.report(at, UnknownRequalification);
        } else if is_used {
            self.report(at, RequalifiedAfterUse { word, name });
        }
        if added.has(Flags::INVARIANT) {
            self.rules().check_invariant(at, qualifier);
        }
    }

    /// The qualifier of the variable, or member of a block without an instance name, that `name` means.
    pub fn qualifier_of(&mut self, name: Name) -> Option<&mut Qualifier> {
        match self.scopes.find(name)?.symbol {
            Symbol::Variable(variable) => Some(&mut self.tree[variable].qualifier),
            Symbol::Member { block, index } => {
                let id = self.tree.struct_of(self.tree[block].ty)?;
                Some(&mut self.tree[id].members[index as usize].qualifier)
            }
            _ => None,
        }
    }
}
