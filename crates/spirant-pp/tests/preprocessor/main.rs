//! Text in, tokens and problems out, with a host that allows everything.

mod directives;
mod macros;
mod properties;
mod tokens;

use std::sync::Arc;

use spirant_pp::*;
use spirant_source::{Diagnostic, Message, Name, Names, Pos, SourceName, Sources};

#[derive(Default)]
struct Session {
    names: Names,
    sources: Sources,
    headers: Vec<(&'static str, &'static str)>,
    problems: Vec<Diagnostic>,
    tokens: Vec<Token>,
}

impl Host for Session {
    fn tables(&mut self) -> (&mut Names, &mut Sources) {
        (&mut self.names, &mut self.sources)
    }

    fn report(&mut self, at: Pos, problem: &dyn Message) -> &mut Diagnostic {
        self.problems.push_mut(problem.describe(at.into(), &self.names))
    }

    fn has_stopped(&self) -> bool {
        false
    }

    fn predefined(&self, name: Name) -> Option<Predefined> {
        match &self.names[name] {
            "__LINE__" => Some(Predefined::Line),
            "__FILE__" => Some(Predefined::File),
            "SEVEN" => Some(Predefined::Macro(7)),
            _ => None,
        }
    }

    fn check(&mut self, _: Pos, _: Usage) {}

    fn allows(&mut self, _: Pos, _: Request) -> bool {
        true
    }

    fn directive(&mut self, _: Pos, _: Directive<'_>) {}

    fn include(&mut self, request: &IncludeRequest<'_>) -> Option<Included> {
        let identity = request.header.trim_start_matches("./");
        let &(_, text) = self.headers.iter().find(|(name, _)| *name == identity)?;
        Some(Included { path: request.header.into(), identity: identity.into(), text: text.into() })
    }
}

fn run(text: &str, headers: &[(&'static str, &'static str)]) -> Session {
    let mut session = Session { headers: headers.to_vec(), ..Session::default() };
    let path: Arc<str> = "main".into();
    let file = session.sources.add(path.clone(), SourceName::Path(path), text.into(), Pos::NONE).unwrap();
    let dialect = Dialect { implies_final_newline: true, ..Dialect::default() };
    let mut preprocessor = Preprocessor::new(dialect, &[file], &session.sources);
    loop {
        match preprocessor.next(&mut session) {
            token if token.kind == TokenKind::End => return session,
            token => session.tokens.push(token),
        }
    }
}

impl Session {
    /// The first problem as `line: message`, or else the tokens with spaces between them.
    fn outcome(&self) -> String {
        if let Some(problem) = self.problems.first() {
            return format!("{}: {}", self.sources.place(problem.at).line, problem.message);
        }
        let spellings: Vec<_> = self.tokens.iter().map(|token| token.spelling(&self.names, &self.sources)).collect();
        spellings.join(" ")
    }
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(run(text, &[]).outcome(), expected, "for {text:?}");
}
