//! What holds for every language.

#[test]
fn cases() {
    crate::cases::check("shared", |_, _| false);
}
