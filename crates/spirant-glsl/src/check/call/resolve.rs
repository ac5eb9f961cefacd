//! Overload resolution (GLSL 4.60, 6.1): an exact match, or else the best that implicit conversions allow.

use smallvec::SmallVec;
use spirant_source::{Name, Pos, Reach, did_you_mean, limits};
use spirant_tree::Scalar::*;
use spirant_tree::intrinsic::Operation;
use spirant_tree::*;

use super::choices::{Choice, ChoiceId, Choices, Question};
use crate::builtin::function::{Formal, Formals, Overload, Row};
use crate::check::Checker;
use crate::check::expression::EXPLICIT_TYPES;
use crate::check::problems::*;

use crate::{Ext, spelling};

#[derive(Clone)]
pub enum Callee {
    User(FunctionId, Formals),
    BuiltIn(Overload),
}

impl Callee {
    fn formals(&self) -> &[Formal] {
        match self {
            Self::User(_, formals) => formals,
            Self::BuiltIn(overload) => &overload.formals,
        }
    }
}

/// How a version chooses among overloads that need conversions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ranking {
    /// It converts nothing.
    Exact,
    /// GLSL 1.20: only one may fit.
    Single,
    /// GLSL 4.00: a conversion to `float` beats one to `double`.
    Floats,
    /// `GL_NV_gpu_shader5`: as 4.00, but first comes the nearest wider type of the same family.
    Families,
    /// `GL_EXT_shader_explicit_arithmetic_types`: a promotion beats any other conversion.
    Promotions,
}

impl Ranking {
    /// Whether a parameter of the component type `ours` suits an argument of `from` better than one of `theirs` does.
    fn prefers(self, from: Scalar, ours: Scalar, theirs: Scalar) -> bool {
        let promotes = |to| matches!((from, to), (I8 | U8 | I16 | U16, I32) | (F16 | F32, F64));
        let is_kin = |to: Scalar| (to.is_float(), to.is_signed()) == (from.is_float(), from.is_signed());
        match self {
            _ if ours == from || theirs == from => theirs != from,
            Self::Promotions => promotes(ours) && !promotes(theirs),
            Self::Families if is_kin(ours) => !is_kin(theirs) || ours < theirs,
            _ => (ours, theirs) == (F32, F64),
        }
    }
}

impl Checker {
    /// The function that a call means, or else what stands in for the call.
    #[inline]
    pub(super) fn choose<'a>(
        &mut self,
        choices: &'a mut Choices,
        [at, name_at]: [Pos; 2],
        name: Name,
        types: &[Type],
    ) -> Result<&'a mut Choice, NodeId> {
        let changes = self.context.extension_directives() + self.overloads.declarations_of(name);
        let question = Question { name, changes, arguments: types };
        let id = choices.find(question).or_else(|hash| self.choose_anew(choices, [at, name_at], question, hash))?;
        Ok(choices.get(id))
    }

    #[inline(never)]
    fn choose_anew(
        &mut self,
        choices: &mut Choices,
        [at, name_at]: [Pos; 2],
        question: Question,
        hash: u64,
    ) -> Result<ChoiceId, NodeId> {
        let Question { name, arguments: types, .. } = question;
        let (callee, is_clear) = if let Some(function) = self.exact_function(name, types) {
            (self.user_callee(function), true)
        } else if let Some(overload) = self.search(types).exact(self.rows_of(name)) {
            (Callee::BuiltIn(overload), true)
        } else {
            self.resolve_with_conversions(at, name_at, name, types)?
        };
        let choice = choices.add(question, callee);
        // An array without a length may still be given one.
        if is_clear && !types.iter().any(|&ty| self.tree.is_unsized_array(ty)) {
            choices.keep(choice, hash);
        }
        Ok(choice)
    }

    /// A name may have thousands of overloads, so the one that takes these types is found by its symbol.
    fn exact_function(&mut self, name: Name, types: &[Type]) -> Option<FunctionId> {
        self.overloads.named(name).first()?;
        let symbol = self.mangled_name(name, types.iter().copied());
        let function = self.overloads.with_symbol(symbol)?;
        let mut pairs = self.tree[function].parameters.iter().zip(types);
        pairs.all(|(&parameter, &ty)| self.tree.same_type(self.tree[parameter].ty, ty)).then_some(function)
    }

    #[inline]
    fn user_callee(&self, function: FunctionId) -> Callee {
        let formal =
            |&parameter: &VariableId| Formal { ty: self.tree[parameter].ty, qualifier: self.tree[parameter].qualifier };
        Callee::User(function, self.tree[function].parameters.iter().map(formal).collect())
    }

    /// Also tells whether the choice is clear. If it is not, that has been reported.
    #[inline(never)]
    fn resolve_with_conversions(
        &mut self,
        at: Pos,
        name_at: Pos,
        name: Name,
        types: &[Type],
    ) -> Result<(Callee, bool), NodeId> {
        self.calls.trials += self.overloads.named(name).len();
        if self.calls.trials > limits::OVERLOAD_TRIALS {
            self.report(at, TooManyTrials { name, most: limits::OVERLOAD_TRIALS }).point_at(name_at);
            self.context.sink.stopped = true;
            return Err(self.placeholder(at));
        }
        let ranking = self.ranking();
        let mut viable = self.viable_callees(ranking, name, types);
        if viable.is_empty() {
            return Err(self.report_no_overload(at, name_at, name, types));
        }
        // An offset into a buffer takes 64 bits only if it does not fit the row for 32, which comes first.
        if let Callee::BuiltIn(overload) = &viable[0]
            && let Operation::Cooperative(_) = overload.row.facts.operation
        {
            viable.truncate(1);
        }
        let (best, is_clear) = self.best_callee(ranking, &viable, types);
        if is_clear {
            return Ok((viable.swap_remove(best), true));
        }
        // glslang goes on with one of them, and which one depends on the order of their symbols.
        viable.sort_by_cached_key(|callee| self.mangled(callee.formals()));
        let arguments = &self.spell_list(types);
        let (problem, count) = match ranking {
            Ranking::Single => (SeveralOverloads { name, arguments }, viable.len() - 1),
            _ => (NoBestOverload { name, arguments }, 1),
        };
        let notes: Vec<_> =
            viable.iter().map(|callee| format!("candidate: {}", self.synopsis(name, callee.formals()))).collect();
        (0..count).for_each(|_| self.report_call(at, name_at, problem, &notes));
        Ok((viable.swap_remove(self.best_callee(ranking, &viable, types).0), false))
    }

    fn ranking(&self) -> Ranking {
        let context = &self.context;
        match (context.is_es(), context.version) {
            (true, _) | (false, 400..) if context.any_enabled(EXPLICIT_TYPES) => Ranking::Promotions,
            (true, _) if context.enabled(Ext::EXT_shader_implicit_conversions) => Ranking::Single,
            (true, _) | (false, ..120) => Ranking::Exact,
            _ if context.enabled(Ext::NV_gpu_shader5) => Ranking::Families,
            (false, 400..) => Ranking::Floats,
            _ if context.any_enabled(&[Ext::ARB_gpu_shader_fp64, Ext::ARB_gpu_shader5]) => Ranking::Floats,
            _ => Ranking::Single,
        }
    }

    /// The overloads that the arguments convert to. The user's functions hide the built-in ones of their name.
    fn viable_callees(&self, ranking: Ranking, name: Name, types: &[Type]) -> SmallVec<[Callee; 4]> {
        let mut viable = SmallVec::<[Callee; 4]>::new();
        let mut consider = |callee: Callee| {
            let formals = callee.formals();
            let is_repeat =
                |known: &Callee| known.formals().iter().zip(formals).all(|(known, formal)| known.ty == formal.ty);
            if formals.len() == types.len()
                && formals.iter().zip(types).all(|(formal, &ty)| self.can_pass(ty, formal))
                && (matches!(callee, Callee::User(..)) || !viable.iter().any(is_repeat))
            {
                viable.push(callee);
            }
        };
        match self.overloads.named(name) {
            _ if ranking == Ranking::Exact => {}
            [] => self.search(types).candidates(self.rows_of(name)).map(Callee::BuiltIn).for_each(consider),
            functions => functions.iter().for_each(|&function| consider(self.user_callee(function))),
        }
        viable
    }

    fn can_pass(&self, argument: Type, formal: &Formal) -> bool {
        let storage = formal.qualifier.storage;
        self.tree.same_type(argument, formal.ty)
            || (storage == Storage::ParameterOut || self.converts(argument, formal.ty))
                && (!storage.is_written_parameter() || self.converts(formal.ty, argument))
    }

    fn converts(&self, from: Type, to: Type) -> bool {
        let (Some(from_scalar), Some(to_scalar)) = (self.tree.component(from), self.tree.component(to)) else {
            return false;
        };
        let has_same_shape = match (self.tree.generic(from), self.tree.generic(to)) {
            (Some(from), Some(to)) => {
                [from.kind, to.kind] == [GenericKind::LongVector; 2]
                    && self.tree.same_sizes(&from.arguments, &to.arguments)
            }
            _ => from.with_scalar(to_scalar) == to,
        };
        has_same_shape && self.promotes(from_scalar, to_scalar)
    }

    /// The best overload, and whether it beats every other.
    fn best_callee(&self, ranking: Ranking, viable: &[Callee], types: &[Type]) -> (usize, bool) {
        if ranking == Ranking::Single {
            return (0, viable.len() == 1);
        }
        let wins_somewhere = |ours: usize, theirs: usize| {
            let pairs = viable[ours].formals().iter().zip(viable[theirs].formals());
            pairs.zip(types).any(|((ours, theirs), &ty)| {
                matches!([ty, ours.ty, theirs.ty].map(|ty| self.tree.component(ty)),
                    [Some(from), Some(ours), Some(theirs)] if ranking.prefers(from, ours, theirs))
            })
        };
        let beats = |ours, theirs| wins_somewhere(ours, theirs) && !wins_somewhere(theirs, ours);
        let best = (1..viable.len()).fold(0, |best, other| if beats(other, best) { other } else { best });
        (best, (0..viable.len()).all(|other| other == best || beats(best, other)))
    }

    #[cold]
    fn mangled(&self, formals: &[Formal]) -> String {
        let mut symbol = String::new();
        formals.iter().for_each(|formal| spelling::mangle(&self.tree, &self.context.names, formal.ty, &mut symbol));
        symbol
    }

    #[cold]
    fn report_no_overload(&mut self, at: Pos, name_at: Pos, name: Name, types: &[Type]) -> NodeId {
        let (search, rows, functions) = (self.search(types), self.rows_of(name), self.overloads.named(name));
        if functions.is_empty() && search.available(rows).next().is_none() {
            self.report_unknown_function(at, name_at, name);
            return self.placeholder(at);
        }
        let ours = functions.iter().map(|&function| self.synopsis(name, self.user_callee(function).formals()));
        let built_in = search.available(rows).filter_map(|row| search.synopsis(&self.context.names, row));
        let candidates = self.context.wants_notes().then(|| ours.chain(built_in)).into_iter().flatten();
        let notes: Vec<_> = candidates.map(|synopsis| format!("candidate: {synopsis}")).collect();
        let arguments = &self.spell_list(types);
        let has_long_vector = types.iter().any(|&ty| self.tree.generic_kind(ty) == Some(GenericKind::LongVector));
        if has_long_vector && functions.is_empty() && search.available(rows).any(Row::takes_long_vectors) {
            self.report_call(at, name_at, LongVectorMismatch { name, arguments }, &notes);
            return self.tree.add_statement(NodeKind::Block { statements: List::EMPTY, scope: false }, at);
        }
        self.report_call(at, name_at, NoOverload { name, arguments }, &notes);
        self.placeholder(at)
    }

    #[cold]
    fn report_unknown_function(&mut self, at: Pos, name_at: Pos, name: Name) {
        let is_elsewhere = !self.rows_of(name).is_empty();
        let meant = (!is_elsewhere && self.context.wants_notes()).then(|| self.nearest_function(name)).flatten();
        let diagnostic = self.report(at, UnknownFunction { name }).point_at(name_at).suggest(meant);
        if is_elsewhere {
            diagnostic.note("it is a built-in function of another version, stage or target");
        }
    }

    fn nearest_function(&self, name: Name) -> Option<String> {
        let names = &self.context.names;
        let search = self.search(&[]);
        let is_callable = |symbol| matches!(symbol, super::Symbol::Functions | super::Symbol::Type(_));
        let declared = self.scopes.visible().filter(|&(_, symbol)| is_callable(symbol)).map(|(name, _)| &names[name]);
        let constructors = crate::parse::constructors_near(&names[name]).collect::<Vec<_>>();
        let built_in = search.available(Row::all()).map(|row| row.name());
        did_you_mean(&names[name], declared.chain(built_in).chain(constructors.iter().map(|name| &**name)))
    }

    #[cold]
    fn spell_list(&self, types: &[Type]) -> String {
        let spelt: Vec<_> = types.iter().map(|&ty| spelling::glsl_type(&self.tree, &self.context.names, ty)).collect();
        spelt.join(", ")
    }

    #[cold]
    fn report_call(&mut self, at: Pos, name_at: Pos, problem: CallProblem, notes: &[String]) {
        const MOST_CANDIDATES: usize = 8;
        let diagnostic = self.report(at, problem).point_at(name_at.reaching(Reach::Operation));
        diagnostic.notes.extend(notes.iter().take(MOST_CANDIDATES).cloned());
        if notes.len() > MOST_CANDIDATES {
            diagnostic.note(format!("and {} more", notes.len() - MOST_CANDIDATES));
        }
    }

    #[cold]
    fn synopsis(&self, name: Name, formals: &[Formal]) -> String {
        let spell = |formal: &Formal| {
            let direction = match formal.qualifier.storage {
                Storage::ParameterOut => "out ",
                Storage::ParameterInOut => "inout ",
                _ => "",
            };
            direction.to_owned() + &spelling::glsl_type(&self.tree, &self.context.names, formal.ty)
        };
        format!("`{}({})`", &self.context.names[name], formals.iter().map(spell).collect::<Vec<_>>().join(", "))
    }
}
