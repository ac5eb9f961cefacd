//! Tells debuggers where inlined code was called from.

use hashbrown::HashMap;
use spirant_ir::view::{DebugInlinedAt, DebugLine, DebugScope, Line};
use spirant_ir::{Id, Module, Operand, Place, PlaceId, Section};
use spirant_spirv::ExtSet;

/// Of the calls that a callee had inlined already, a place keeps this many. Each is copied with every copy of it.
const LONGEST_CHAIN: usize = 16;

/// The scopes of one copy of a function.
pub(super) struct InlinedScopes {
    /// The `DebugInlinedAt` for the call.
    call: Id,
    /// The set that it is of.
    import: Id,
    places: HashMap<PlaceId, PlaceId>,
    /// Copies of the callee's own `DebugInlinedAt` chains that end in `call`.
    chains: HashMap<Id, Id>,
}

impl InlinedScopes {
    /// There is nothing to tell unless the call has a scope.
    pub fn new(module: &mut Module, call: Id) -> Option<Self> {
        let place = module.place(module[call].place);
        let DebugScope { import, scope, inlined_at } = module.get(place.scope)?;
        let number = module.get(place.line).map_or(0, |Line { line, .. }| line);
        let line = match module.get(place.debug_line) {
            _ if module.imported_set(import) != Some(ExtSet::ShaderDebugInfo) => Operand::Literal(number),
            Some(DebugLine { first_line, .. }) => first_line.into(),
            None => module.uint(number).into(),
        };
        let link = DebugInlinedAt { import, line, scope, outer: inlined_at };
        let call = module.add(Section::Globals, module[place.scope].ty, link.draft());
        Some(Self { call, import, places: HashMap::new(), chains: HashMap::new() })
    }

    pub fn relocate(&mut self, module: &mut Module, id: Id) {
        let old = module[id].place;
        if let Some(&new) = self.places.get(&old) {
            return module[id].place = new;
        }
        let place = module.place(old);
        let Some(scope) = module.get(place.scope).filter(|it: &DebugScope| it.import == self.import) else { return };
        let inlined_at = Some(self.chain(module, scope.inlined_at));
        let scope = module.create(module[place.scope].ty, DebugScope { inlined_at, ..scope }.draft());
        module[id].place = module.add_place(Place { scope, ..place });
        self.places.insert(old, module[id].place);
    }

    /// The copy of the chain that starts at `next`.
    fn chain(&mut self, module: &mut Module, mut next: Option<Id>) -> Id {
        let mut uncopied = Vec::new();
        while let Some(id) = next.filter(|id| !self.chains.contains_key(id) && uncopied.len() < LONGEST_CHAIN)
            && let Some(link) = module.get::<DebugInlinedAt>(id)
        {
            uncopied.push((id, link));
            next = link.outer;
        }
        let outermost = next.and_then(|id| self.chains.get(&id)).copied().unwrap_or(self.call);
        uncopied.into_iter().rev().fold(outermost, |outer, (id, link)| {
            let copy =
                module.add(Section::Globals, module[id].ty, DebugInlinedAt { outer: Some(outer), ..link }.draft());
            self.chains.insert(id, copy);
            copy
        })
    }
}
