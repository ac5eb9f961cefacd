//! What is done with a shape.

pub struct Job {
    pub name: &'static str,
    /// A name for several jobs.
    group: &'static str,
    /// A line of Bash that is not timed. As in `arguments`, `$SOURCES` are the files to compile.
    pub preparation: &'static str,
    pub arguments: &'static str,
    pub optimizes: bool,
}

pub const SERVER: &str = "lsp";

const MODULE: &str = "spirant --target-env vulkan1.2 $SOURCES -o in.spv";
const LIBRARIES: &str = "for it in $SOURCES; do spirant glslang -V --no-link -Dmain=start $it -o $it.spv || exit; done";
const OBJECTS: &str = "for it in $SOURCES; do spirant clspv $it --output-format=bc -o $it.bc || exit; done";

const fn job(name: &'static str, group: &'static str, arguments: &'static str) -> Job {
    Job { name, group, preparation: "", arguments, optimizes: false }
}

const fn on_module(name: &'static str, group: &'static str, arguments: &'static str) -> Job {
    Job { preparation: MODULE, ..job(name, group, arguments) }
}

pub static JOBS: &[Job] = &[
    job("compile", "compiler", "--target-env vulkan1.2 $SOURCES -o out"),
    Job { optimizes: true, ..job("-O", "compiler", "--target-env vulkan1.2 -O $SOURCES -o out") },
    job("porting", "", "--from-opengl --link $SOURCES"),
    job("warnings", "editor", "check --target-env vulkan1.2 $SOURCES"),
    job("fmt", "editor", "fmt --check $SOURCES"),
    job("server", "editor", SERVER),
    on_module("wgsl", "translators", "in.spv --to wgsl -o out"),
    on_module("glsl", "translators", "in.spv --to glsl450 -o out"),
    on_module("hlsl", "translators", "in.spv --to hlsl60 -o out"),
    on_module("msl", "translators", "in.spv --to msl24 -o out"),
    on_module("reflect", "host", "reflect --json --pipeline in.spv -o out"),
    on_module("spirv-cross", "host", "spirv-cross in.spv --reflect --output out"),
    on_module("rust", "host", "bindings in.spv --format rust -o out"),
    on_module("c", "host", "bindings in.spv --format c -o out"),
    on_module("ts", "host", "bindings in.spv --format ts -o out"),
    job("link", "", "--target-env vulkan1.2 --auto-map --link $SOURCES"),
    job("pipeline", "", "reflect --json --target-env vulkan1.2 $SOURCES -o out"),
    job("bindings", "", "bindings --format rust $SOURCES -o out"),
    Job { preparation: LIBRARIES, ..job("link-modules", "", "link --library *.spv -o out") },
    Job { preparation: OBJECTS, optimizes: true, ..job("link-objects", "", "clspv -x ir *.bc -o out") },
    Job { optimizes: true, ..job("opencl", "", "$SOURCES -o out") },
];

impl Job {
    pub fn goes_by(&self, word: &str) -> bool {
        word == self.name || word == self.group
    }
}
