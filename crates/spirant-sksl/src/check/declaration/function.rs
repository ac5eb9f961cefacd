//! The signatures of functions, and their overloads.

use smallvec::SmallVec;
use spirant_source::Diagnostic;
use spirant_source::{Name, Pos};
use spirant_tree::{FunctionFlags, FunctionId, Storage};

use super::Declarator;
use crate::Kind;
use crate::builtin::intrinsics::{Action, Pattern};
use crate::check::Checker;
use crate::check::scope::Symbol;
use crate::limits;
use crate::modifiers::{Keys, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::{Base, Opaque, Type};

/// What the tree does not say about a function.
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub result: Type,
    /// The overload that was declared before it.
    pub previous: Option<FunctionId>,
    pub calls: Vec<(FunctionId, Span)>,
    /// Why it has no SPIR-V, which matters only if it is called.
    pub obstacles: Vec<Diagnostic>,
    pub body: Span,
    is_builtin: bool,
}

impl Function {
    pub fn new(parameters: Vec<Parameter>, result: Type) -> Self {
        Self {
            parameters,
            result,
            previous: None,
            calls: Vec::new(),
            obstacles: Vec::new(),
            body: Span::NONE,
            is_builtin: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Parameter {
    name: Name,
    pub ty: Type,
    /// Without an `in` that stands alone.
    pub words: Words,
    pub format: Keys,
    /// It is a sampler that is passed as a texture and a sampler.
    pub is_split: bool,
}

impl Checker {
    pub(in crate::check) fn overloads(&self, latest: Option<FunctionId>) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(latest, |&function| self.functions[function].previous)
    }

    pub(in crate::check) fn signature(&self, function: FunctionId) -> String {
        self.spell(self.tree[function].name, self.functions[function].result, &self.functions[function].parameters)
    }

    fn spell(&self, name: Name, result: Type, parameters: &[Parameter]) -> String {
        let spell = |parameter: &Parameter| {
            format!("{} {} {}", parameter.words.text(), self.type_name(parameter.ty), &self.names[parameter.name])
                .trim()
                .to_owned()
        };
        let parameters: Vec<_> = parameters.iter().map(spell).collect();
        format!("{} {}({})", self.type_name(result), &self.names[name], parameters.join(", "))
    }

    /// Declares a function, or finds the one that is declared again.
    pub fn function(&mut self, header: &Declarator, declarators: &[Declarator]) -> Option<FunctionId> {
        let (modifiers, span) = (&header.modifiers, header.span);
        self.permit(modifiers, Words::INLINE | Words::NO_INLINE, Keys::empty());
        self.forbid(modifiers.words.contains(Words::INLINE | Words::NO_INLINE), span, InlineAndNot);
        let parameters: Vec<_> = declarators.iter().filter_map(|declarator| self.parameter(declarator)).collect();
        let has_output = parameters.iter().any(|parameter| parameter.words.contains(Words::OUT));
        self.forbid(modifiers.has(Words::PURE) && has_output, span, PureWithOutput);
        let result = header.ty?;
        self.forbid(matches!(result, Type::Array(_)), span, ResultType { ty: result });
        self.forbid(
            self.rules.is_es2 && matches!(result, Type::Struct(_)) && self.contents(result).has_array,
            span,
            Es3Result,
        );
        self.forbid(self.is_opaque(result), span, OpaqueResult { ty: result });
        (parameters.len() == declarators.len()).then_some(())?;

        let is_main = &self.names[header.name] == "main";
        if is_main {
            self.check_main(header, result, &parameters)?;
        }
        let previous = match self.lookup(header.name) {
            Some(Symbol::Function(latest)) => latest,
            Some(_) => return self.refuse(header.name_span, Redefined { name: header.name }),
            None => None,
        };
        self.check_against_intrinsics(header, result, &parameters)?;
        let is_same = |&function: &FunctionId| {
            self.functions[function]
                .parameters
                .iter()
                .map(|known| known.ty)
                .eq(parameters.iter().map(|parameter| parameter.ty))
        };
        let same = self.overloads(previous).find(is_same);
        if let Some(function) = same {
            return self.redeclare(function, header, result, &parameters);
        }
        self.forbid(is_main && previous.is_some(), span, SecondMain)?;
        let is_full = self.overloads(previous).count() == limits::OVERLOADS;
        self.forbid(is_full, span, TooManyOverloads { name: header.name, most: limits::OVERLOADS })?;
        let declared = Function { previous, is_builtin: self.rules.is_trusted, ..Function::new(parameters, result) };
        let function = self.new_function(header.name, self.pos(header.name_span), declared);
        self.tree[function].flags.set(FunctionFlags::INLINE, modifiers.has(Words::INLINE));
        self.tree[function].flags.set(FunctionFlags::DONT_INLINE, modifiers.has(Words::NO_INLINE));
        self.scopes.bind(header.name, Symbol::Function(Some(function)));
        self.main = self.main.or(is_main.then_some(function));
        Some(function)
    }

    pub(in crate::check) fn new_function(&mut self, name: Name, at: Pos, function: Function) -> FunctionId {
        self.tree.functions.push(spirant_tree::Function {
            name,
            symbol: name,
            at,
            name_at: at,
            result: self.lowered(function.result),
            result_qualifier: self.qualifier(function.result, Storage::Temporary),
            parameters: SmallVec::new(),
            flags: FunctionFlags::empty(),
            body: None,
            end: at,
            instruction: None,
        });
        self.functions.push(function)
    }

    fn parameter(&mut self, declarator: &Declarator) -> Option<Parameter> {
        let (modifiers, ty, span) = (&declarator.modifiers, declarator.ty?, declarator.span);
        let is = |test: fn(Opaque) -> bool| ty.opaque().is_some_and(test);
        let directions = if ty.opaque().is_some() || self.is_unsized(ty) { Words::IN } else { Words::IN_OUT };
        let is_texture = is(Opaque::is_storage_texture);
        self.permit(modifiers, Words::CONST | directions, if is_texture { Keys::FORMATS } else { Keys::empty() });
        let format = modifiers.keys & Keys::FORMATS;
        self.forbid(is_texture && format.is_empty(), span, NoParameterFormat);
        let takes_children = self.kind == Kind::PrivateShader || self.rules.is_trusted;
        self.forbid(ty == Type::Void || is(Opaque::is_child) && !takes_children, span, ParameterType { ty })?;
        let words = if modifiers.has(Words::OUT) { modifiers.words } else { modifiers.words - Words::IN };
        let is_split = is(Opaque::is_combined_sampler) && self.interface.splits_samplers == Some(true);
        Some(Parameter { name: declarator.name, ty, words, format, is_split })
    }

    fn redeclare(
        &mut self,
        function: FunctionId,
        header: &Declarator,
        result: Type,
        parameters: &[Parameter],
    ) -> Option<FunctionId> {
        let known = &self.functions[function];
        let differing = known
            .parameters
            .iter()
            .zip(parameters)
            .position(|(old, new)| (old.words, old.format) != (new.words, new.format));
        if known.result != result {
            return self.refuse(
                header.span,
                ResultsDiffer {
                    signature: &self.spell(header.name, result, parameters),
                    earlier: &self.signature(function),
                },
            );
        }
        if let Some(index) = differing {
            return self.refuse(header.span, ModifiersDiffer { position: (index + 1) });
        }
        self.forbid(known.is_builtin, header.span, RedefinedIntrinsic { name: header.name })?;
        Some(function)
    }

    fn check_against_intrinsics(&mut self, header: &Declarator, result: Type, parameters: &[Parameter]) -> Option<()> {
        let types: SmallVec<[_; 4]> = parameters.iter().map(|parameter| parameter.ty).collect();
        let Some(form) = self.intrinsic_forms(header.name, &types).find(|form| form.parameters == types) else {
            return Some(());
        };
        // Skia compares a generic result loosely: any size of it will do.
        let is_generic = form.row.result == Pattern::T;
        if result != form.result && !(is_generic && result.numeric().is_some_and(|ty| ty.base == form.base)) {
            let family = if form.base == Base::Half { "$genHType" } else { "$genType" };
            let name = |pattern, ty| if pattern == Pattern::T { family.to_owned() } else { self.type_name(ty) };
            let list: Vec<_> =
                form.row.parameters.iter().zip(&types).map(|(&pattern, &ty)| name(pattern, ty)).collect();
            let known = format!(
                "$pure {} {}({})",
                name(form.row.result, form.result),
                &self.names[header.name],
                list.join(", ")
            );
            return self.refuse(
                header.span,
                ResultsDiffer { signature: &self.spell(header.name, result, parameters), earlier: &known },
            );
        }
        let is_output = |index| index == 1 && matches!(form.row.action, Action::Splitting(_));
        match parameters
            .iter()
            .enumerate()
            .position(|(index, parameter)| parameter.words.contains(Words::OUT) != is_output(index))
        {
            Some(index) => self.refuse(header.span, ModifiersDiffer { position: (index + 1) }),
            None => self.refuse(header.span, RedefinedIntrinsic { name: header.name }),
        }
    }
}
