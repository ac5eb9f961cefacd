//! Gives the library the name by which programs ask for it when they start: that of SPIRV-Cross's own.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let flag = match &*std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default() {
        "linux" => "-soname,libspirv-cross-c-shared.so.0",
        "macos" => "-install_name,@rpath/libspirv-cross-c-shared.0.dylib",
        _ => return,
    };
    println!("cargo::rustc-cdylib-link-arg=-Wl,{flag}");
}
