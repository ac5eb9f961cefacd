//! WGSL. Its own settings are those of [`Options::set`](spirant::spirv::translation::wgsl::Options::set).

#[test]
fn cases() {
    crate::cases::check("wgsl", |word, options| options.wgsl.set(word));
}
