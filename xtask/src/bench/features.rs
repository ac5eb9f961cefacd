//! What is timed: each feature's inputs, and its command for each tool.

use super::inputs::{INPUTS, Input};
use super::tools::{TOOLS, Tool};

pub struct Feature {
    pub name: &'static str,
    /// What the chart calls it.
    pub title: &'static str,
    inputs: &'static str,
    /// Each starts with the word of one or more [`TOOLS`]. [`Files::expand`](super::inputs::Files::expand) says what
    /// the words in capitals stand for. `THEN` starts a command of a program on the `PATH`, and `<` comes before
    /// the file of standard input.
    commands: &'static [&'static str],
}

#[rustfmt::skip]
pub static FEATURES: &[Feature] = &[
    Feature { name: "compile", title: "Compile GLSL", inputs: "uber rays post tube matrix network", commands: &[
        "spirant VULKAN ALL", "build VULKAN ALL", "glslang VULKAN ALL", "glslc --target-env=vulkan1.2 -c ALL",
        "naga --input-kind glsl --shader-stage SUFFIX EACH out.spv", "libnaga ALL", "rust compile ALL", "libshaderc compile ALL",
        "python compile ALL", "spirant.h compile ALL",
    ] },
    Feature { name: "errors", title: "Report 1,000 errors", inputs: "errors", commands: &[
        "spirant ALL", "build ALL", "glslang -V -C ALL", "glslc -c ALL", "rust errors ALL", "libshaderc errors ALL",
    ] },
    Feature { name: "-E", title: "Preprocess (-E)", inputs: "uber post tube", commands: &[
        "spirant -E ALL", "glslang -E ALL", "glslc -E ALL", "rust -E ALL", "libshaderc -E ALL", "spirant.h -E ALL",
    ] },
    Feature { name: "-i", title: "Print the tree (-i)", inputs: "uber network", commands: &[
        "glslang VULKAN -i ALL", "rust -i ALL", "libglslang -i ALL",
    ] },
    Feature { name: "-q", title: "Reflect source (-q)", inputs: "uber", commands: &[
        "glslang VULKAN -l -q ALL", "rust -q ALL", "libglslang-peer -q ALL",
    ] },
    Feature { name: "-g", title: "Debug lines (-g)", inputs: "uber post", commands: &[
        "spirant VULKAN -g=lines ALL", "glslang VULKAN -g ALL", "glslc --target-env=vulkan1.2 -g -c ALL",
        "rust -g ALL", "libshaderc -g ALL",
    ] },
    Feature { name: "-gVS", title: "Debug symbols (-gVS)", inputs: "uber post", commands: &[
        "spirant VULKAN -g ALL", "build VULKAN -g ALL", "glslang VULKAN -gVS ALL", "rust -gVS ALL", "libglslang -gVS ALL",
    ] },
    Feature { name: "-O", title: "Compile with -O", inputs: "uber rays post tube matrix network", commands: &[
        "spirant VULKAN -O ALL", "build VULKAN -O ALL", "glslc --target-env=vulkan1.2 -O -c ALL",
        "rust -O ALL", "libshaderc -O ALL",
        "python -O ALL", "spirant.h -O ALL",
    ] },
    Feature { name: "project", title: "Build a project", inputs: "variants", commands: &["build -O", "ninja"] },
    Feature { name: "link", title: "Link", inputs: "units", commands: &[
        "spirant VULKAN -l ALL", "glslang VULKAN -l ALL", "rust link ALL", "libglslang link ALL",
    ] },
    Feature { name: "link-modules", title: "Link SPIR-V", inputs: "units", commands: &[
        "spirant link --library main.spv library.spv -o out.spv", "spirv-link --create-library main.spv library.spv -o out.spv",
        "rust link-modules main.spv library.spv",
    ] },
    Feature { name: "as", title: "Assemble", inputs: "uber network", commands: &[
        "spirant as in.spvasm -o out.spv", "spirv-as in.spvasm -o out.spv",
        "rust as in.spvasm", "libSPIRV-Tools as in.spvasm",
        "python as in.spvasm",
    ] },
    Feature { name: "dis", title: "Disassemble", inputs: "rays network", commands: &[
        "spirant dis in.spv", "spirv-dis in.spv", "rust dis in.spv", "libSPIRV-Tools dis in.spv",
        "python dis in.spv",
    ] },
    Feature { name: "val", title: "Validate", inputs: "uber matrix", commands: &[
        "spirant val VULKAN in.spv", "spirv-val VULKAN in.spv", "rust val in.spv", "libSPIRV-Tools val in.spv",
        "python val in.spv",
    ] },
    Feature { name: "opt", title: "Optimize SPIR-V", inputs: "uber post", commands: &[
        "spirant opt in.spv -o out.spv", "spirv-opt -O in.spv -o out.spv", "rust opt in.spv", "libSPIRV-Tools opt in.spv",
        "python opt in.spv",
    ] },
    Feature { name: "reflect", title: "Reflect SPIR-V", inputs: "uber rays", commands: &[
        "spirant reflect --json in.spv", "spirv-cross in.spv --reflect", "rust reflect in.spv", "libspirv-cross reflect in.spv",
    ] },
    Feature { name: "bindings", title: "Write host types", inputs: "uber", commands: &[
        "spirant bindings in.spv --format rust", "rust bindings in.spv",
    ] },
    Feature { name: "to-wgsl", title: "SPIR-V to WGSL", inputs: "matrix network", commands: &[
        "spirant in.spv --to wgsl -o out.wgsl", "naga in.spv out.wgsl", "rust to-wgsl in.spv", "libnaga in.spv",
        "python to-wgsl in.spv", "spirant.h to-wgsl in.spv",
    ] },
    Feature { name: "to-glsl", title: "SPIR-V to GLSL", inputs: "uber post matrix network", commands: &[
        "spirant in.spv --to glsl450 -o out.txt", "spirv-cross in.spv --version 450 --output out.txt",
        "rust to-glsl450 in.spv", "libspirv-cross to-glsl450 in.spv",
        "python to-glsl450 in.spv", "spirant.h to-glsl450 in.spv",
    ] },
    Feature { name: "to-hlsl", title: "SPIR-V to HLSL", inputs: "uber network", commands: &[
        "spirant in.spv --to hlsl51 -o out.txt", "spirv-cross in.spv --hlsl --shader-model 51 --output out.txt",
        "rust to-hlsl51 in.spv", "libspirv-cross to-hlsl51 in.spv",
    ] },
    Feature { name: "to-msl", title: "SPIR-V to MSL", inputs: "matrix network", commands: &[
        "spirant in.spv --to msl21 -o out.txt", "spirv-cross in.spv --msl --msl-version 20100 --output out.txt",
        "rust to-msl21 in.spv", "libspirv-cross to-msl21 in.spv",
    ] },
    Feature { name: "to-text", title: "GLSL source to ESSL", inputs: "uber post", commands: &[
        "spirant VULKAN ALL --to essl320 -o out.txt",
        "glslang-first VULKAN ALL -o out.spv THEN spirv-cross out.spv --es --version 320 --output out.txt",
    ] },
    Feature { name: "sksl-check", title: "Check SkSL", inputs: "effect", commands: &[
        "spirant check --target-env none ALL", "rust sksl-check ALL", "skia ALL",
    ] },
    Feature { name: "sksl", title: "Compile SkSL", inputs: "effect", commands: &[
        "spirant ALL", "spirant skslc ALL out.spirv", "build ALL", "rust sksl ALL", "spirant.h sksl ALL", "skia ALL",
    ] },
    Feature { name: "opencl", title: "Compile OpenCL C", inputs: "kernels darktable hashcat", commands: &[
        "spirant clspv -long-vector FLAGS EACH -o out.spv", "clang -x cl -O2 -c -emit-llvm -target spir FLAGS EACH -o out.bc",
        "rust-opencl opencl ALL",
    ] },
    Feature { name: "fmt", title: "Format", inputs: "uber effect kernels", commands: &[
        "spirant fmt -S SUFFIX - < ALL", "clang-format --style=WebKit < ALL", "rust fmt ALL",
    ] },
];

/// `in.spv` is a part of the name `in.spvasm`, so it is made for that too.
const MODULES: [(&str, &str); 4] = [
    (" in.spv", "VULKAN FIRST -o in.spv"),
    (" in.spvasm", "dis in.spv -o in.spvasm"),
    (" main.spv", "glslang -V --no-link -Dmain=start main.frag -o main.spv"),
    (" library.spv", "glslang -V --no-link library.frag -o library.spv"),
];

impl Feature {
    pub fn cases(&'static self) -> impl Iterator<Item = (&'static Self, &'static Input)> {
        let inputs = INPUTS.iter().filter(|input| self.inputs.split(' ').any(|name| name == input.name));
        inputs.map(move |input| (self, input))
    }

    /// Each tool that offers it, with its arguments.
    pub fn tools(&self) -> impl Iterator<Item = (&'static Tool, &'static str)> {
        self.commands.iter().flat_map(|command| {
            let (word, arguments) = command.split_once(' ').unwrap_or((command, ""));
            TOOLS.iter().filter(move |tool| tool.word == word).map(move |tool| (tool, arguments))
        })
    }

    /// The arguments of our program that make the modules which its commands name.
    pub fn preparations(&self) -> impl Iterator<Item = &'static str> {
        let is_named = |file: &str| self.commands[0].contains(file);
        MODULES.iter().filter(move |(file, _)| is_named(file)).map(|&(_, arguments)| arguments)
    }

    pub fn finds_errors(&self) -> bool {
        self.inputs == "errors"
    }
}

#[test]
fn every_name_in_the_table_is_known() {
    for feature in FEATURES {
        assert_eq!(feature.cases().count(), feature.inputs.split(' ').count(), "{}", feature.name);
        for command in feature.commands {
            assert!(TOOLS.iter().any(|tool| command.split(' ').next() == Some(tool.word)), "{command}");
        }
    }
}
