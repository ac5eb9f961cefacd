use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spirant_pp::TokenKind;

use crate::run;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n#define A ", "\n#define F(a,b) ", "\n#define G(a) ", "\n#undef ", "\n#if ", "\n#ifndef ", "\n#elif ", "\n#else",
    "\n#endif", "\n#line ", "\n#include ", "\n#error ", "\n#pragma ", "\n#extension ", "\n#version ", "<h>", "A ", "F(",
    "G(", "a", "b", "defined ", "__LINE__", "SEVEN", "(", ")", ")", ",", "##", "#", " ", "\n", "\r", "\\", "\\\n", "\"",
    "/*", "*/", "//", "0", "1", "0x", ".", "e", "u", "-", "/", "é",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_public_tokens_and_places(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        let session = run(&pieces.concat(), &[("h", "#ifndef A\nF(\n#endif\nG")]);
        session.outcome();
        for token in &session.tokens {
            prop_assert!(!matches!(token.kind, TokenKind::Newline | TokenKind::Parameter | TokenKind::MacroEnd));
            prop_assert!(session.sources.span(session.sources.anchor(token.at)).is_some());
        }
    }
}
