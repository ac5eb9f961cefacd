//! Parts of values: elements, fields and swizzles, and whether they can be written.

use spirant_source::{did_you_mean, respellings, respelt_swizzle};
use spirant_tree::{NodeKind, Swizzle};

use super::{Arguments, Checker, Expr, Nature, Term, nature_of};
use crate::check::scope::Role;
use crate::modifiers::Words;
use crate::problems::*;
use crate::report::Span;
use crate::types::{Base, Numeric, Type};

const LANE_NAMES: [&str; 4] = ["xyzw", "rgba", "stpq", "LTRB"];

impl Checker {
    pub fn subscript(&mut self, base: Term, index: Expr, span: Span) -> Option<Term> {
        let Term::Type(element) = base else { return self.index(base.into_expr(span), index, span).map(Term::Value) };
        let size = self.coerce(index, Type::INT)?;
        let length = self.array_length(size)?;
        self.array(element, length, span).map(Term::Type)
    }

    fn index(&mut self, base: Expr, mut index: Expr, span: Span) -> Option<Expr> {
        let (ty, length) = match self.complete(base)?.ty {
            Type::Array(id) => (self.innermost(base.ty), self.tree[id].length.value),
            Type::Numeric(ty) if ty.is_matrix() => (ty.base.vector(ty.rows), ty.columns.into()),
            Type::Numeric(ty) if ty.is_vector() => (ty.base.vector(1), ty.rows.into()),
            _ => return self.refuse(base.span, NotIndexable { ty: base.ty }),
        };
        if !index.ty.numeric().is_some_and(|ty| ty.is_scalar() && ty.base.is_integer()) {
            index = self.coerce(index, Type::INT)?;
        }
        if let Some(known) = self.constant_integer(index) {
            let end = if length == 0 { i32::MAX.into() } else { i64::from(length) };
            self.forbid(!(0..end).contains(&known), index.span, IndexOutOfRange { index: known, ty: base.ty })?;
            if let Some(part) = self.constant_part(base, known as u64 * u64::from(self.contents(ty).scalars), ty, span)
            {
                return Some(part);
            }
        }
        self.forbid(self.rules.is_es2 && index.nature > Nature::Counted, index.span, VaryingIndex)?;
        if length == 0 && self.tree[base.node].variable().is_some() {
            let index = self.cast(index, Base::Int);
            let kind = self.view_element(base, index);
            return Some(self.add(kind, ty, nature_of(&[base, index]), span));
        }
        let kind = NodeKind::Index { base: base.node, index: index.node };
        Some(Expr { place: base.place, ..self.add(kind, ty, nature_of(&[base, index]), span) })
    }

    /// The value of type `ty` that starts at a scalar of `base`, if that is folded.
    fn constant_part(&mut self, base: Expr, start: u64, ty: Type, span: Span) -> Option<Expr> {
        let values = self.tree[base.node].values()?.slice(start, self.contents(ty).scalars.into())?;
        Some(self.constant(values, ty, span))
    }

    pub fn field(&mut self, base: Term, field: &str, span: Span) -> Option<Term> {
        if let Term::Capabilities = base {
            let Some(value) = self.settings.capability(field) else {
                return self.misspelt(span, UnknownCapability { flag: field }, field, |this| {
                    did_you_mean(field, respellings(field, |near| this.settings.capability(near).is_some()))
                });
            };
            return Some(Term::Value(self.boolean(value, span)));
        }
        let base = self.complete(base.into_expr(span))?;
        match base.ty {
            Type::Numeric(ty) if !ty.is_matrix() => return self.swizzle(base, ty, field, span).map(Term::Value),
            Type::Opaque(opaque) if opaque.is_child() => {
                if field != "eval" {
                    return self.misspelt(span, NoMethod { ty: base.ty, method: field }, field, |_| {
                        did_you_mean(field, ["eval"])
                    });
                }
                return Some(Term::Method(base));
            }
            Type::Struct(id) => {
                let record = &self.aggregates.structs[id];
                if let Some(&index) = self.names.find(field).and_then(|name| record.indices.get(&name)) {
                    let (ty, start) = record.fields[index as usize];
                    let kind = NodeKind::Member { base: base.node, index };
                    let part = self.constant_part(base, start.into(), ty, span);
                    return Some(Term::Value(
                        part.unwrap_or_else(|| Expr { place: base.place, ..self.add(kind, ty, base.nature, span) }),
                    ));
                }
            }
            _ => {}
        }
        self.no_field(base.ty, field, span)
    }

    #[cold]
    fn no_field(&mut self, ty: Type, field: &str, span: Span) -> Option<Term> {
        self.misspelt(span, NoField { ty, field }, field, |this| {
            let Type::Struct(id) = ty else { return None };
            did_you_mean(field, this.tree[id].members.iter().map(|member| &this.names[member.name]))
        })
    }

    fn swizzle(&mut self, base: Expr, ty: Numeric, mask: &str, span: Span) -> Option<Expr> {
        let at = Span { start: span.end - mask.len() as u32, end: span.end };
        self.forbid(mask.len() > 4, at, LongSwizzle)?;
        let meant = |_: &Self| respelt_swizzle(mask, &LANE_NAMES, ty.rows.into());
        let mut lanes = Swizzle::default();
        let mut used_set = None;
        for letter in mask.bytes().filter(|letter| !matches!(letter, b'0' | b'1')) {
            let found = LANE_NAMES
                .iter()
                .zip(0u8..)
                .find_map(|(names, set)| Some((set, names.bytes().position(|name| name == letter)? as u8)));
            let Some((set, lane)) = found.filter(|&(_, lane)| lane < ty.rows) else {
                return self.misspelt(at, BadLane { lane: letter.into(), ty: base.ty }, mask, meant);
            };
            if *used_set.get_or_insert(set) != set {
                return self.misspelt(at, MixedSwizzle { mask }, mask, meant);
            }
            lanes.push(lane);
        }
        self.forbid(lanes.is_empty(), at, ConstantSwizzle)?;
        let (base, component) = (self.settle(base), ty.base.concrete());
        let selected = self.lanes(base, component, lanes, span);
        if lanes.len() == mask.len() {
            return Some(selected);
        }

        // The constants are appended, and a second swizzle puts them in their places.
        let (mut parts, mut order, mut next) =
            (Arguments::from_slice(&[selected]), Swizzle::default(), [0, lanes.len() as u8]);
        for letter in mask.bytes() {
            let is_constant = letter.is_ascii_digit();
            if is_constant {
                parts.push(self.number((letter - b'0').into(), component, span));
            }
            order.push(next[usize::from(is_constant)]);
            next[usize::from(is_constant)] += 1;
        }
        let joined = self.compose(component.vector(mask.len() as u8), &parts, span);
        Some(self.lanes(joined, component, order, span))
    }

    pub(super) fn lanes(&mut self, base: Expr, component: Base, lanes: Swizzle, span: Span) -> Expr {
        let ty = component.vector(lanes.len() as u8);
        if let Some(values) = self.tree[base.node].values().and_then(|values| self.tree.fold_swizzle(values, lanes)) {
            return self.constant(values, ty, span);
        }
        let kind = match *lanes {
            _ if ty == base.ty && lanes.iter().copied().eq(0..lanes.len() as u8) => return Expr { span, ..base },
            _ if base.ty == component.vector(1) => return self.compose(ty, &[base], span),
            [lane] => NodeKind::Index { base: base.node, index: self.number(lane.into(), Base::Int, span).node },
            _ => NodeKind::Swizzle { base: base.node, lanes },
        };
        Expr { place: base.place, ..self.add(kind, ty, base.nature, span) }
    }

    /// Notes that an expression is written to, if it may be.
    pub(super) fn write(&mut self, target: Expr) -> Option<()> {
        let span = target.span;
        let id = target.place.or_else(|| self.refuse(span, NotAssignable))?;
        let (mut node, mut outermost_field) = (target.node, None);
        while let Some(base) = self.tree[node].kind.access_base() {
            match (self.tree[node].kind, self.tree[base].ty) {
                (NodeKind::Swizzle { lanes, .. }, _) => {
                    let repeats = (1..lanes.len()).any(|index| lanes[..index].contains(&lanes[index]));
                    self.forbid(repeats, span, RepeatedLane)?;
                }
                (NodeKind::Member { index, .. }, spirant_tree::Type::Struct(of)) if !self.tree[of].is_block => {
                    outermost_field = Some(self.tree[of].members[index as usize].name);
                }
                _ => {}
            }
            node = base;
        }
        self.slots[id].is_written = true;
        let slot = self.slots[id];
        if slot.words.intersects(Words::CONST | Words::UNIFORM | Words::READ_ONLY) {
            let path: Vec<_> = [slot.name].into_iter().chain(outermost_field).map(|name| &self.names[name]).collect();
            return self.refuse(span, Immutable { path: &path.join(".") });
        }
        self.forbid(
            slot.role != Role::Parameter && slot.words.contains(Words::IN),
            span,
            WrittenInput { name: slot.name },
        )?;
        self.forbid(slot.role == Role::LoopIndex, span, WrittenIndex)
    }
}
