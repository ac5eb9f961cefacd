use crate::{check, run};

#[test]
fn arguments_are_expanded_and_the_result_is_read_again() {
    check("#define F(a, b) [b a]\n#define N 3\nF((1, N), F(x,\n y))", "[ [ y x ] ( 1 , 3 ) ]");
    check("#define CALL F\n#define F(a) -a\nCALL(2)", "- 2");
    check("#define F(a) [a]\n#define G() g\nF() G()", "[ ] g");
}

#[test]
fn a_name_without_parentheses_is_no_call() {
    check("#define rgb() rgb\n#define GET() v.rgb;\nGET()", "v . rgb ;");
    check("#define F(a) a\nF\n#define N 1\nN", "F 1");
}

#[test]
fn a_macro_does_not_expand_inside_itself() {
    check("#define A A B\n#define B A\nA", "A A");
    check("#define ID(a) a\n#define X ID(X) + 1\nID(X)", "X + 1");
    check("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
}

#[test]
fn pasting() {
    let paste = |call: &str, expected| {
        check(
            &format!(
                "#define P(a, b) a##b\n#define T(a, b, c) a ## b ## c\n#define Q(a, b) P(a, b)\n#define N 4\n{call}"
            ),
            expected,
        );
    };
    paste("P(vec, N) Q(vec, N) P(N,) P(,N) P(,)", "vecN vec4 4 4");
    paste("P(a b, c d) Q(x, a b)", "a bc d xa b");
    paste("P(1, 2) P(1.5, f) T(1, e, 3) P(0x, ff) T(<, <, =)", "12 1.5f 1e3 0xff <<=");
    paste("P(image, 2D) P(rgba, 32f) P(r, 08) Q(image, P(2, D))", "image2D rgba32f r08 image2D");
    paste("T(a,,c) T(,,c) T(a,,) x T(,b,)", "ac c a x b");
    paste("P(+, -)", "5: pasting gives `+-`, which is not one token");
    check("#define A_B_ON 1\n#define ON(a, b) a ## b ## _ON\n#if ON(A_, B)\nyes\n#endif", "yes");
}

#[test]
fn stringizing() {
    check("#define S(a) #a\nS(  f (1,2)+ x )", "f (1,2)+ x");
    check("#define S(a) #b", "1: expected a parameter of the macro after `#`");
}

#[test]
fn predefined_macros_come_from_the_host() {
    check("SEVEN\n#define AT __LINE__\nAT __FILE__\n#undef SEVEN\nSEVEN", "7 3 \"main\" SEVEN");
}

#[test]
fn a_redefinition_must_be_the_same() {
    check("#define A(x) x + 1\n#define A(x)   x  + /**/ 1\nA(2)", "2 + 1");
    check("#define A x + 1\n#define A x+1", "2: the macro `A` is defined again, and differently");
}

#[test]
fn bad_calls() {
    check("#define F(a, b)\nF(1)", "2: too few arguments for the macro `F`: it takes 2, not 1");
    check("#define F()\nF(1)", "2: too many arguments for the macro `F`: it takes 0, not 1");
    check("#define F(a)\nF(1\n\n", "2: the arguments of the macro `F` are never closed");
}

#[test]
fn limits() {
    check(
        &format!("#define F(a) a\n{}1{}", "F(".repeat(300), ")".repeat(300)),
        "2: macro calls nest more than 200 deep",
    );
    let wide = format!("#define W(a){}\nW(W(W(W(1))))", " a".repeat(100));
    check(&wide, "2: macros produce more than 16777216 tokens");
}

#[test]
fn a_token_out_of_a_macro_knows_where_it_is_written_and_called() {
    let session = run("#define IN a\n#define OUT(x) IN x\nOUT(\nb\n)", &[]);
    let describe = |index: usize| {
        let at = session.tokens[index].at;
        let chain: Vec<_> = session.sources.macro_chain(at).map(|call| &session.names[call.name]).collect();
        (session.sources.place(at).line, session.sources.span(at).unwrap().bytes, chain)
    };
    assert_eq!(describe(0), (5, 11..12, vec!["IN", "OUT"]));
    assert_eq!(describe(1), (5, 38..39, vec![]));
}
