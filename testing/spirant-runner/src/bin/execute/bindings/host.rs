//! The compilers of the host languages.

use std::fs;
use std::process::Command;

use crate::tally::{Step, failure};
use crate::tools::Tools;
use crate::{Options, Result};

/// `Pod` can be derived only for a struct without implicit padding.
const MANIFEST: &str = r#"
[package]
name = "host"
edition = "2024"

[[bin]]
name = "host"
path = "main.rs"

[dependencies]
bytemuck = { version = "1", features = ["derive", "min_const_generics"] }

[lints.rust]
warnings = "deny"

[profile.dev]
debug = false
incremental = false

[workspace]
"#;

const C_WARNINGS: &str = "-Wall -Wextra -Wpedantic -Wpadded -Werror";
const TS_CHECKS: &str = "--strict --noUnusedLocals --noImplicitOverride --erasableSyntaxOnly";

#[derive(Clone, Copy, PartialEq)]
pub enum Host {
    C,
    Rust,
    TypeScript,
}

impl Host {
    const ALL: [Self; 3] = [Self::C, Self::Rust, Self::TypeScript];

    /// Those that the options ask for. Each has shown that it can run a program, so a later failure is a case's.
    pub fn chosen(options: &Options, tools: &Tools) -> Result<Vec<Self>> {
        let find = |name: &String| Self::ALL.into_iter().find(|host| host.format() == name);
        let hosts: Option<Vec<_>> = options.formats.iter().map(find).collect();
        let hosts = hosts.ok_or("the formats are c, rust and ts")?;
        let hosts = if hosts.is_empty() { Self::ALL.into() } else { hosts };
        fs::write(tools.scratch().join("Cargo.toml"), MANIFEST)?;
        for host in &hosts {
            fs::write(tools.scratch().join(host.files()[0]), "")?;
            host.execute(tools, host.empty_program())?;
        }
        Ok(hosts)
    }

    pub fn format(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Rust => "rust",
            Self::TypeScript => "ts",
        }
    }

    /// The generated file, and the program.
    fn files(self) -> [&'static str; 2] {
        match self {
            Self::C => ["bindings.h", "main.c"],
            Self::Rust => ["bindings.rs", "main.rs"],
            Self::TypeScript => ["bindings.ts", "main.ts"],
        }
    }

    pub fn empty_program(self) -> &'static str {
        match self {
            Self::C => "#include \"bindings.h\"\nint main(void) { return 0; }\n",
            Self::Rust => "include!(\"bindings.rs\");\nfn main() {}\n",
            Self::TypeScript => "export {};\n",
        }
    }

    /// Writes the bindings for some files of the scratch folder, and returns them.
    pub fn generate<'a>(self, tools: &Tools, files: impl Iterator<Item = &'a String>) -> Step<String> {
        let mut command = tools.spirant();
        command.current_dir(tools.scratch()).args(["bindings", "--format", self.format(), "-o", self.files()[0]]);
        if self == Self::Rust {
            command.args(["--derive", "bytemuck,PartialEq"]);
        }
        tools.call(command.args(files)).map_err(failure("has no bindings"))?;
        fs::read_to_string(tools.scratch().join(self.files()[0])).map_err(failure("has no bindings"))
    }

    /// What a program prints that uses the last bindings.
    pub fn run(self, tools: &Tools, program: &str) -> Step<String> {
        self.execute(tools, program).map_err(failure(format!("does not compile or run as {}", self.format())))
    }

    fn execute(self, tools: &Tools, program: &str) -> Result<String> {
        fs::write(tools.scratch().join(self.files()[1]), program)?;
        // Cargo's target folder is kept, so that `bytemuck` is built once.
        let target = std::env::current_exe()?.with_file_name("bindings");
        let call = |line: &str| {
            let mut words = line.split(' ');
            let mut command = Command::new(words.next().unwrap_or_default());
            tools.call(command.args(words).current_dir(tools.scratch()).env("CARGO_TARGET_DIR", &target))
        };
        match self {
            Self::C => {
                call(&format!("c++ -std=c++11 {C_WARNINGS} -fsyntax-only -x c++ main.c"))?;
                call(&format!("cc -std=c11 {C_WARNINGS} -o main main.c"))?;
                tools.call(&mut Command::new(tools.scratch().join("main")))
            }
            Self::Rust => call("cargo run --quiet"),
            Self::TypeScript => {
                call(&format!("tsc {TS_CHECKS} --target es2020 --module commonjs bindings.ts main.ts"))?;
                call("node main.js")
            }
        }
    }
}
