//! Assembly in, a verdict out.

mod case;
mod mutation;
mod scale;

use case::Case;

macro_rules! subjects {
    ($($name:ident)+) => {
        const SUBJECTS: &[&str] = &[$(include_str!(concat!("cases/", stringify!($name), ".txt"))),+];
        $(#[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".txt")));
        })+
    };
}

subjects!(structure declarations types values floats memory pointers descriptors images synchronization control_flow
    layouts interfaces extensions debug_info kernels opengl);

fn check(file: &'static str) {
    let failure = |case: Case| {
        let verdict = case::verdict(&case.words(), &case.options);
        (verdict != case.expected).then(|| format!("== {}\n-> {verdict}\n", case.title))
    };
    let failures: String = Case::all_in(file).filter_map(failure).collect();
    assert!(failures.is_empty(), "these verdicts are not the expected ones:\n{failures}");
}
