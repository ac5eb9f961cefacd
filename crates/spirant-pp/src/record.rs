//! What an editor is told of macros. See [`spirant_source::recorder`].

use std::ops::Range;

use spirant_source::Pos;
use spirant_source::recorder::{Description, Identity, Role, Sort};

use crate::macros::{MacroId, Meaning};
use crate::{Host, Preprocessor, Token, TokenKind};

/// How much of an expansion is shown.
const MOST_BYTES: usize = 2000;

impl Preprocessor {
    /// A name in a directive, which need not be that of a macro.
    #[cold]
    pub(crate) fn record_macro(&mut self, identifier: Token, role: Role, host: &mut impl Host) {
        let meaning = self.macros.meaning(identifier, host);
        let id = if let Meaning::Macro(id) = meaning { Some(id) } else { None };
        if self.mention_macro(identifier, id, role, host) {
            let description = self.describe_macro(identifier, id, host);
            host.tables().1.answer([description]);
        }
    }

    /// A call, whose replacement is all that is pending from `start` on.
    #[cold]
    pub(crate) fn record_call(&mut self, identifier: Token, id: MacroId, start: usize, host: &mut impl Host) {
        if !self.mention_macro(identifier, Some(id), Role::Use, host) {
            return;
        }
        let replacement = self.pending[start..].to_vec();
        self.pending.push(Token::new(TokenKind::End, identifier.at));
        self.pending.extend(replacement);
        let tokens = std::iter::repeat_with(|| self.expanded(host)).take_while(|token| token.kind != TokenKind::End);
        let tokens: Vec<_> = tokens.collect();
        let expansion = self.spell(&tokens, 0..0, host);
        let description = self.describe_macro(identifier, Some(id), host);
        let is_news = !description.code.ends_with(&format!(" {expansion}"));
        let fact = if expansion.is_empty() { "expands to nothing".into() } else { format!("expands to `{expansion}`") };
        host.tables().1.answer([description.with_facts(is_news.then_some(fact))]);
    }

    /// A parameter of the macro that is being defined.
    #[cold]
    pub(crate) fn record_parameter(&self, identifier: Token, role: Role, host: &mut impl Host) {
        let entity = Sort::MacroParameter.named(identifier.name(), Identity::Index(self.macros.definitions.len()));
        host.tables().1.mention(identifier.at, entity, role);
    }

    fn mention_macro(&self, identifier: Token, id: Option<MacroId>, role: Role, host: &mut impl Host) -> bool {
        let identity = Identity::Place(id.map_or(Pos::NONE, |id| self.macros.definitions[id].at));
        host.tables().1.mention(identifier.at, Sort::Macro.named(identifier.name(), identity), role)
    }

    fn describe_macro(&self, identifier: Token, id: Option<MacroId>, host: &mut impl Host) -> Description {
        let name = host.tables().0[identifier.name()].to_owned();
        let Some(definition) = id.map(|id| &self.macros.definitions[id]) else {
            return Description::declared(Sort::Macro, &[], &name).with_facts(["not defined here".into()]);
        };
        let parameters = definition.parameters.clone();
        let body = &self.macros.bodies[definition.body.clone()];
        let body = self.spell(body, parameters.clone().unwrap_or_default(), host);
        let names = &*host.tables().0;
        let list = parameters.map(|range| {
            let spelt: Vec<_> = self.macros.parameters[range].iter().map(|&parameter| &names[parameter]).collect();
            format!("({})", spelt.join(", ").replace("__VA_ARGS__", "..."))
        });
        let code = format!("#define {name}{} {body}", list.unwrap_or_default());
        Description::new(Sort::Macro, &name, code.trim_end().into())
    }

    fn spell(&self, tokens: &[Token], parameters: Range<usize>, host: &mut impl Host) -> String {
        let (names, sources) = host.tables();
        let mut text = String::new();
        for token in tokens {
            if text.len() > MOST_BYTES {
                return text + " ...";
            }
            let when = |holds, word| if holds { word } else { "" };
            let quote = when(token.kind == TokenKind::String, "\"");
            let spelling = match token.kind {
                TokenKind::Parameter => names[self.macros.parameters[parameters.start + token.value as usize]].into(),
                _ => token.spelling(names, sources),
            };
            text.push_str(when(token.has(Token::SPACED) && !text.is_empty(), " "));
            text.extend([when(token.has(Token::QUOTED), "#"), quote, &spelling, quote]);
            text.push_str(when(token.has(Token::PASTES), "##"));
        }
        text.replace("## ", " ## ")
    }
}
