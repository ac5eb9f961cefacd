//! The parameters of the call that is being written.

use std::ops::Range;
use std::sync::Arc;

use spirant_source::recorder::{Description, Topic};

use super::probe::Probe;
use crate::Workspace;
use crate::text::{Tokens, is_name, word_start};

/// One overload.
#[derive(Clone, Debug)]
pub struct Signature {
    /// It as a declaration.
    pub description: Description,
    /// Offsets in the code of that.
    pub parameters: Vec<Range<usize>>,
}

/// The overloads of what is being called.
#[derive(Clone, Debug)]
pub struct Signatures {
    /// At least one.
    pub overloads: Vec<Signature>,
    /// The index of the first that has enough parameters.
    pub likeliest: usize,
    /// The index of the argument at the place.
    pub argument: usize,
}

impl Workspace {
    /// Those of the innermost call around an offset that has any. The constructor of a vector has none.
    pub fn signatures(&mut self, path: &Arc<str>, offset: usize) -> Option<Signatures> {
        /// Each costs a check.
        const MOST_CALLS: usize = 3;
        let text = self.text(path)?;
        // The space keeps the marker apart from a number.
        let probe = Probe::new(&format!("{} ", &text[..word_start(&text, text.floor_char_boundary(offset))]));
        let (tokens, last) = probe.tokens()?;
        let brackets = tokens.ancestors(last).take_while(|&bracket| matches!(tokens.word(bracket), "(" | "["));
        let calls = brackets.filter(|&bracket| tokens.word(bracket) == "(" && is_name(tokens.word_before(bracket, 1)));
        calls.take(MOST_CALLS).find_map(|parenthesis| {
            let descriptions = self.overloads(path, &tokens, parenthesis - 1)?;
            let overloads: Vec<_> = descriptions.into_iter().filter_map(signature).collect();
            let is_own_comma = |&index: &usize| tokens.word(index) == "," && tokens.parent(index) == Some(parenthesis);
            let argument = (parenthesis..last).filter(is_own_comma).count();
            let likeliest = overloads.iter().position(|overload| overload.parameters.len() > argument).unwrap_or(0);
            (!overloads.is_empty()).then_some(Signatures { overloads, likeliest, argument })
        })
    }

    fn overloads(&mut self, path: &Arc<str>, tokens: &Tokens<'_>, name: usize) -> Option<Vec<Description>> {
        let callee = tokens.word(name);
        let topic = match callee {
            "if" | "for" | "while" | "switch" | "return" | "layout" => return None,
            _ if tokens.follows_dot(name) => Topic::Members,
            _ => Topic::Signatures(callee.into()),
        };
        let mut findings = self.ask(path, tokens, name, topic);
        findings.macros.retain(|defined| defined.name == callee);
        findings.answer.retain(|description| description.name == callee);
        let overloads = if findings.macros.is_empty() { findings.answer } else { findings.macros };
        (!findings.is_declaration).then_some(overloads)
    }
}

/// There is none if no parenthesis follows the name at once.
fn signature(mut description: Description) -> Option<Signature> {
    let code = &description.code;
    let tokens = Tokens::new(code);
    let follows_name =
        |&index: &usize| tokens.word(index) == "(" && code[..tokens.bytes(index).start].ends_with(&description.name);
    let opener = (0..tokens.len()).find(follows_name)?;
    let closer = tokens.partner(opener);
    let commas = (opener..closer).filter(|&index| tokens.word(index) == "," && tokens.parent(index) == Some(opener));
    let marks: Vec<_> = [opener].into_iter().chain(commas).chain([closer]).collect();
    let filled = marks.array_windows().filter(|[before, after]| before + 1 < *after);
    let parameters =
        filled.map(|[before, after]| tokens.bytes(before + 1).start..tokens.bytes(after - 1).end).collect();
    let end = tokens.bytes(closer).end;
    description.code.truncate(end);
    Some(Signature { description, parameters })
}
