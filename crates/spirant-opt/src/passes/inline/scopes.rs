//! Tells debuggers where inlined code was called from.

use hashbrown::HashMap;
use spirant_spirv::{ExtSet, Op, ShaderDebugInfo};

use spirant_ir::{Id, Module, Operand, Operands, Place, PlaceId, Section};

/// Of the calls that a callee had inlined already, a place keeps this many. Each is copied with every copy of it.
const LONGEST_CHAIN: usize = 16;

/// The scopes of one copy of a function.
pub(super) struct InlinedScopes {
    /// The `DebugInlinedAt` for the call.
    call: Id,
    places: HashMap<PlaceId, PlaceId>,
    /// Copies of the callee's own `DebugInlinedAt` chains that end in `call`.
    chains: HashMap<Id, Id>,
}

impl InlinedScopes {
    /// There is nothing to tell unless the call has a scope.
    pub fn new(module: &mut Module, call: Id) -> Option<Self> {
        let Place { line, debug_line, scope } = module.place(module[call].place);
        if !scope.is_some() {
            return None;
        }
        let line = match module.imported_set(module.arg(scope, 0)) {
            Some(ExtSet::ShaderDebugInfo) if debug_line.is_some() => module.arg(debug_line, 3).into(),
            Some(ExtSet::ShaderDebugInfo) => module.uint(module.word(line, 1)).into(),
            _ => Operand::Literal(module.word(line, 1)),
        };
        let mut operands = Operands::from(module.operands(scope));
        operands[1] = ShaderDebugInfo::DebugInlinedAt.0.into();
        operands.insert(2, line);
        let call = module.add(Section::Globals, Op::ExtInst, module[scope].ty, &operands);
        Some(Self { call, places: HashMap::new(), chains: HashMap::new() })
    }

    pub fn relocate(&mut self, module: &mut Module, id: Id) {
        let (old, place) = (module[id].place, module.place(module[id].place));
        if module.arg(place.scope, 0) != module.arg(self.call, 0) {
            return;
        }
        if !self.places.contains_key(&old) {
            let inlined_at = self.chain(module, module.arg(place.scope, 3));
            let scope = with_last_operand(module, place.scope, 3, inlined_at);
            self.places.insert(old, module.add_place(Place { scope, ..place }));
        }
        module[id].place = self.places[&old];
    }

    fn chain(&mut self, module: &mut Module, mut link: Id) -> Id {
        let mut uncopied = Vec::new();
        while link.is_some() && !self.chains.contains_key(&link) && uncopied.len() < LONGEST_CHAIN {
            uncopied.push(link);
            link = module.arg(link, 4);
        }
        let outermost = self.chains.get(&link).copied().unwrap_or(self.call);
        uncopied.into_iter().rev().fold(outermost, |outer, link| {
            let copy = with_last_operand(module, link, 4, outer);
            module.append(Section::Globals, copy);
            self.chains.insert(link, copy);
            copy
        })
    }
}

/// A copy of an extended instruction that has `last` at `index`.
fn with_last_operand(module: &mut Module, id: Id, index: usize, last: Id) -> Id {
    let operands: Operands = module.operands(id).iter().copied().take(index).chain([Operand::Id(last)]).collect();
    module.create(Op::ExtInst, module[id].ty, &operands)
}
