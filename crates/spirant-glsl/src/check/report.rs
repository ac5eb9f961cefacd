//! How the checker reports a problem, and how the types in one are spelt.

use spirant_source::{Diagnostic, Field, Message, Name, Names, Pos, Reach, Voice, did_you_mean};
use spirant_tree::{NodeId, Qualifier, Tree, Type};

use super::{Checker, Rules};
use crate::{Context, spelling};

/// What it takes to spell the fields of the checker's messages.
pub struct Speller<'a> {
    tree: &'a Tree,
    names: &'a Names,
    /// The classic wording spells types nearly as the source does.
    is_enhanced: bool,
}

/// A type in a message. We spell it as the source does, and the variant says what glslang makes of it.
#[derive(Clone, Copy)]
pub enum Spelt {
    /// All of it, with its qualifiers.
    Qualified(Type, Qualifier),
    /// What it is made of, such as `float` or `structure`.
    Basic(Type),
    /// The same, without telling samplers apart.
    Kind(Type),
    /// The word `constructor`. The type of a function stands for `nonuniformEXT`.
    Constructor(Type),
}

impl Field<Speller<'_>> for Spelt {
    fn spell(&self, text: &mut String, voice: Voice, &Speller { tree, names, is_enhanced }: &Speller<'_>) {
        let (Self::Qualified(ty, _) | Self::Basic(ty) | Self::Kind(ty) | Self::Constructor(ty)) = *self;
        let ours = || spelling::glsl_type(tree, names, ty);
        text.push_str(&match (voice, *self) {
            (Voice::Ours, Self::Constructor(Type::Function)) => "nonuniformEXT".into(),
            (Voice::Ours, _) => ours(),
            (_, Self::Qualified(_, qualifier)) if is_enhanced => spelling::enhanced_type(tree, names, ty, qualifier),
            (_, Self::Qualified(_, qualifier)) => spelling::classic_type(tree, names, ty, qualifier),
            (_, Self::Basic(_)) => spelling::classic_basic_type(tree, ty),
            (_, Self::Kind(_)) => spelling::classic_type_class(tree, ty).into(),
            (_, Self::Constructor(_)) if is_enhanced && ty != Type::Function => format!(" {} constructor", ours()),
            (_, Self::Constructor(_)) => "constructor".into(),
        });
    }
}

impl AsRef<Names> for Speller<'_> {
    fn as_ref(&self) -> &Names {
        self.names
    }
}

/// What a checker and its [`Rules`] both report with.
pub(crate) trait Report {
    fn context(&self) -> &Context;

    fn context_mut(&mut self) -> &mut Context;

    fn tree(&self) -> &Tree;

    /// Reports a problem where glslang does, and gives the diagnostic back for a better place, notes and labels.
    #[cold]
    #[inline(never)]
    fn report(&mut self, at: Pos, problem: impl for<'a> Message<Speller<'a>>) -> &mut Diagnostic {
        let diagnostic = self.describe(at, problem);
        self.context_mut().submit(diagnostic)
    }

    /// Reports each problem whose condition holds.
    ///
    /// The rules are copied only once one is broken, which lets the compiler leave their problems unbuilt until then.
    #[inline(always)]
    fn report_broken<const N: usize>(
        &mut self,
        at: Pos,
        rules: &[(bool, impl Copy + for<'a> Message<Speller<'a>>); N],
    ) {
        if rules.iter().fold(false, |is_any, &(is_broken, _)| is_any | is_broken) {
            self.report_each_broken(at, &{ *rules });
        }
    }

    #[cold]
    #[inline(never)]
    fn report_each_broken(&mut self, at: Pos, rules: &[(bool, impl Copy + for<'a> Message<Speller<'a>>)]) {
        for &(_, problem) in rules.iter().filter(|(is_broken, _)| *is_broken) {
            self.report(at, problem);
        }
    }

    /// Reports a problem that is about all of a condition, an index, a size or a side of an assignment.
    #[cold]
    #[inline(never)]
    fn report_clause(&mut self, at: Pos, node: NodeId, problem: impl for<'a> Message<Speller<'a>>) -> &mut Diagnostic {
        let clause = self.tree()[node].at.reaching(Reach::Clause);
        self.report(at, problem).point_at(clause)
    }

    /// Reports a problem that is about an argument of a call or a constructor.
    #[cold]
    #[inline(never)]
    fn report_argument(
        &mut self,
        at: Pos,
        node: NodeId,
        problem: impl for<'a> Message<Speller<'a>>,
    ) -> &mut Diagnostic {
        let argument = self.tree()[node].at.reaching(Reach::Item);
        self.report(at, problem).point_at(argument)
    }

    /// At an operator or a bracket, a problem is about the whole operation, call or prototype.
    fn describe(&self, at: Pos, problem: impl for<'a> Message<Speller<'a>>) -> Diagnostic {
        let is_word = self
            .context()
            .sources
            .text_from(at)
            .starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_');
        problem.describe(at.reaching(if is_word { Reach::Token } else { Reach::Operation }), &self.speller())
    }

    fn speller(&self) -> Speller<'_> {
        Speller {
            tree: self.tree(),
            names: &self.context().names,
            is_enhanced: self.context().options.enhanced_messages,
        }
    }

    /// The type of a node.
    fn spell_node(&self, node: NodeId) -> Spelt {
        Spelt::Qualified(self.tree()[node].ty, self.tree()[node].qualifier)
    }

    /// Both spellings of a type, the classic one first, for a message that is not the checker's.
    #[cold]
    fn spellings(&self, ty: Spelt) -> [String; 2] {
        [Voice::Classic, Voice::Ours].map(|voice| {
            let mut text = String::new();
            ty.spell(&mut text, voice, &self.speller());
            text
        })
    }

    /// The candidate that `name` is most likely a misspelling of.
    #[cold]
    fn nearest(&self, name: Name, candidates: impl Iterator<Item = Name>) -> Option<String> {
        let names = &self.context().names;
        self.context()
            .wants_notes()
            .then(|| did_you_mean(&names[name], candidates.map(|candidate| &names[candidate])))?
    }
}

impl Report for Checker {
    fn context(&self) -> &Context {
        &self.context
    }

    fn context_mut(&mut self) -> &mut Context {
        &mut self.context
    }

    fn tree(&self) -> &Tree {
        &self.tree
    }
}

impl Report for Rules<'_> {
    fn context(&self) -> &Context {
        self.context
    }

    fn context_mut(&mut self) -> &mut Context {
        self.context
    }

    fn tree(&self) -> &Tree {
        self.tree
    }
}
