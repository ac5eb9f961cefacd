//! The stretch of text that a message is about.
//!
//! A node of a tree has one position, and a folded constant has no parts left. To record both ends of every
//! expression would slow the compile of a correct shader. So a message names a token and how far it reaches, and the
//! ends are found in the text when the message is shown. Our languages all have the operators and brackets of C.

mod declaration;
mod excerpt;
mod expression;
mod lexemes;

use std::ops::Range;

use self::excerpt::Excerpt;
pub use self::lexemes::lexemes;
use self::lexemes::token_length;
use crate::Pos;

/// A token, and how much around it is meant. A [`Pos`] converts into the token alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub at: Pos,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Token,
    /// So many bytes, for a front end that knows them.
    Bytes(u32),
    /// The token is an operator, a bracket of a call or an index, or the name in a call: that with its operands.
    Operation,
    /// The item of a list that holds the token, such as an argument or `binding = 4`.
    Item,
    /// The whole condition, index, size, returned value or side of an assignment that holds the token.
    Clause,
    /// The token starts a type, or is a declared name: that with its arguments and dimensions.
    Type,
    /// The qualifiers, the type and the name among which the token stands, without a body or an initializer.
    Declaration,
    /// The line of the token, for a directive.
    Line,
}

impl From<Pos> for Extent {
    #[inline]
    fn from(at: Pos) -> Self {
        at.reaching(Reach::Token)
    }
}

impl Extent {
    /// Its offsets in the file that starts at `start`, if it is an exact stretch of that.
    pub fn offsets(self, start: Pos) -> Option<Range<usize>> {
        let Reach::Bytes(length) = self.reach else { return None };
        let offset = self.at.0.checked_sub(start.0)? as usize;
        Some(offset..offset + length as usize)
    }
}

impl Pos {
    #[inline]
    pub fn reaching(self, reach: Reach) -> Extent {
        Extent { at: self, reach }
    }
}

impl Reach {
    /// The bytes that are meant, where the token is at `start`.
    pub(crate) fn bytes(self, text: &str, start: usize) -> Range<usize> {
        let widened = |widen: fn(&Excerpt, usize) -> Range<usize>| {
            let (excerpt, index) = Excerpt::around(text, start)?;
            Some(excerpt.bytes(widen(&excerpt, index)))
        };
        let bytes = match self {
            Self::Token => None,
            Self::Bytes(length) => Some(start..text.ceil_char_boundary(start + length as usize)),
            Self::Operation => widened(|excerpt, index| excerpt.operation(index)),
            Self::Item => widened(|excerpt, index| excerpt.item(index)),
            Self::Clause => widened(|excerpt, index| excerpt.clause(index)),
            Self::Type => widened(|excerpt, index| excerpt.ty(index)),
            Self::Declaration => widened(|excerpt, index| excerpt.declaration(index)),
            Self::Line => widened(|excerpt, index| excerpt.line(index)),
        };
        bytes.unwrap_or_else(|| start..start + token_length(&text[start..]))
    }
}

#[cfg(test)]
mod tests {
    use super::Reach::{self, *};

    /// `@` marks the token, and `«»` what it reaches.
    #[track_caller]
    fn check(reach: Reach, marked: &str) {
        let plain = marked.replace(['«', '»'], "");
        let mut text = plain.replace('@', "");
        let bytes = reach.bytes(&text, plain.find('@').unwrap());
        text.insert(bytes.end, '»');
        text.insert(bytes.start, '«');
        assert_eq!(text, marked.replace('@', ""));
    }

    #[test]
    fn an_operation_takes_the_operands_that_precedence_gives_it() {
        check(Operation, "x = «a - b * c @+ -d.e[1] / f(g, h)» - i;");
        check(Operation, "x = a + «(b + c) @* d++» < e;");
        check(Operation, "if (a) «b @= c = d ? 1 : 2»;");
        check(Operation, "return «(float)a @% 1.5e-3»;");
        check(Operation, "x = «a || b @? c ? 1 : 2 : d», y;");
        check(Operation, "x = a - «@-b.c» * 2;");
        check(Operation, "x = -«a[0]@++» * 2;");
        check(Operation, "x = 1 + «float[2](a, b@)».c;");
        check(Operation, "x = «vector<int, 5>(1@)» + 2;");
        check(Operation, "x = «@f(a, b)».c;");
        check(Operation, "x = 1 + «a.b@[2]»[3];");
        check(Operation, "x = «a /* ; */ @+ // ;\n b»;");
        check(Operation, "y\n#define F(x) «x @+ 1»\nz;");
    }

    #[test]
    fn a_clause_takes_in_all_parentheses_but_those_of_its_statement() {
        check(Clause, "if («float(@i) * (1 + 2)») x;");
        check(Clause, "for (;«-@1»;) x;");
        check(Clause, "int a[«(@1 + 2) * 0»];");
        check(Clause, "x = «a ? vec2(@1, 2).x : b», y;");
        check(Clause, "f(«a.@b» = 1);");
        check(Clause, "f(a = «@b + 1»);");
        check(Clause, "x = «@a + 1» ? b : c;");
        check(Clause, "#define A «(-@1)»\n");
        check(Clause, "case «@1 + 2»: x;");
        check(Clause, "layout(set = «@1 + 2», binding = 1) x;");
    }

    #[test]
    fn an_item_ends_at_commas_and_a_type_at_its_dimensions() {
        check(Item, "f(a, «(@b + 1) * c», d);");
        check(Item, "f(«@b») + 1;");
        check(Item, "layout(«@set = 1 + 2», binding = 1) x;");
        check(Type, "in «@vector<float, (2 > 1)>[2][]» a[3];");
    }

    #[test]
    fn a_declaration_ends_before_its_body_and_a_line_before_its_comment() {
        check(Declaration, "#version 460\n«layout(@set = 1, binding = 2) uniform B» { int a; };");
        check(Declaration, "int a; «layout(location = 0) in vector<int, 5> @b[2]» = c, d;");
        check(Declaration, "void f(int a, «@out int b») {}");
        check(Line, "a\n «#@pragma debug(on)» // b\nc");
    }

    #[test]
    fn any_run_of_tokens_has_an_extent_around_each() {
        const WORDS: [&str; 16] =
            ["a ", "(", ")", "[", "]", "<", "> ", "-", "=", "?", ":", ",", "#define ", "\n", "/*", "é"];
        for number in 0..WORDS.len().pow(3) {
            let text: String =
                [number % 16, number / 16 % 16, number / 256, number * 7 % 13].map(|index| WORDS[index]).concat();
            for start in (0..=text.len()).filter(|&start| text.is_char_boundary(start)) {
                for reach in [Token, Operation, Item, Clause, Type, Declaration, Line] {
                    let bytes = reach.bytes(&text, start);
                    assert!(
                        bytes.start <= start && start <= bytes.end && text.get(bytes).is_some(),
                        "{reach:?} in {text:?}"
                    );
                }
            }
        }
    }
}
