//! What the files of an installation are called.

/// The names that the program answers to. `cargo xtask clients` holds them against `spirant install-links`.
pub const COMMANDS: &[&str] = &[
    "clspv",
    "glslang",
    "glslangValidator",
    "glslc",
    "skslc",
    "spirv-as",
    "spirv-cross",
    "spirv-dis",
    "spirv-link",
    "spirv-opt",
    "spirv-val",
];

pub struct Library {
    /// What Cargo calls it.
    pub built: &'static str,
    /// The first is the one that it carries, by its crate's `build.rs`.
    pub names: &'static [Name],
    pub headers: &'static str,
}

/// A name by which clients link or load a library.
pub struct Name {
    pub stem: &'static str,
    /// What existing programs ask for after the stem.
    pub version: Option<u32>,
    /// It is installed on Windows too, where each name costs a copy.
    pub is_on_windows: bool,
}

const fn everywhere(stem: &'static str, version: Option<u32>) -> Name {
    Name { stem, version, is_on_windows: true }
}

const fn on_unix(stem: &'static str, version: Option<u32>) -> Name {
    Name { stem, version, is_on_windows: false }
}

pub const COMPILER: Library = Library {
    built: "shaderc_shared",
    names: &[
        everywhere("shaderc_shared", Some(1)),
        on_unix("shaderc", Some(1)),
        everywhere("glslang", Some(16)),
        everywhere("glslang-default-resource-limits", Some(16)),
        on_unix("SPIRV", Some(16)),
        everywhere("SPIRV-Tools-shared", None),
        everywhere("spirant", None),
        // The parts of a static glslang, which builds list one by one.
        on_unix("GenericCodeGen", None),
        on_unix("MachineIndependent", None),
        on_unix("OGLCompiler", None),
        on_unix("OSDependent", None),
        on_unix("SPVRemapper", None),
    ],
    headers: "crates/spirant-capi/include",
};

/// Further names of the compiler, under which Mesa's drivers load the originals for their C++ interface.
pub const SHARED_WITH_DRIVERS: [&str; 2] = ["SPIRV-Tools", "SPIRV-Tools-opt"];

pub const CROSS: Library = Library {
    built: "spirv_cross_c_shared",
    names: &[everywhere("spirv-cross-c-shared", Some(0))],
    headers: "crates/spirant-cross-capi/include",
};

pub const LIBRARIES: [Library; 2] = [COMPILER, CROSS];

/// What an installation is for. In a pattern, `NAME` stands for a stem and `VERSION` for its version.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Platform {
    /// As Rust calls the system.
    pub system: &'static str,
    pub program: &'static str,
    /// Where shared libraries go, and their patterns.
    pub shared_folder: &'static str,
    pub shared: &'static str,
    pub versioned: Option<&'static str>,
    /// The pattern of the file in `lib` through which a shared library is linked, if that is not the library itself.
    /// Whoever makes the archive adds these.
    pub import: Option<&'static str>,
    /// What the static library needs of the system.
    pub system_libraries: &'static [&'static str],
    /// Further names are symbolic links, and not copies.
    pub has_links: bool,
}

impl Platform {
    pub const LINUX: Self = Self {
        system: "linux",
        program: "NAME",
        shared_folder: "lib",
        shared: "libNAME.so",
        versioned: Some("libNAME.so.VERSION"),
        import: None,
        system_libraries: &["m", "pthread", "dl"],
        has_links: true,
    };

    pub const MACOS: Self = Self {
        system: "macos",
        shared: "libNAME.dylib",
        versioned: Some("libNAME.VERSION.dylib"),
        system_libraries: &[],
        ..Self::LINUX
    };

    /// As built with MinGW.
    pub const WINDOWS: Self = Self {
        system: "windows",
        program: "NAME.exe",
        shared_folder: "bin",
        shared: "NAME.dll",
        versioned: None,
        import: Some("NAME.lib"),
        system_libraries: &["ntdll", "userenv", "ws2_32", "dbghelp"],
        has_links: false,
    };

    pub const ALL: [Self; 3] = [Self::LINUX, Self::MACOS, Self::WINDOWS];

    /// Those of a library's names that it has here.
    pub fn names(self, library: &Library) -> impl Iterator<Item = &'static Name> {
        library.names.iter().filter(move |name| self.has_links || name.is_on_windows)
    }

    /// The files in `shared_folder` that stand for a library. The first is the real one.
    pub fn files(self, library: &Library) -> Vec<String> {
        let files = self.names(library).flat_map(|Name { stem, version, .. }| {
            let versioned = self.versioned.zip(*version);
            let versioned = versioned.map(|(pattern, version)| pattern.replace("VERSION", &version.to_string()));
            versioned.into_iter().chain([self.shared.into()]).map(|pattern| spell(&pattern, stem))
        });
        files.collect()
    }
}

pub fn spell(pattern: &str, stem: &str) -> String {
    pattern.replace("NAME", stem)
}
