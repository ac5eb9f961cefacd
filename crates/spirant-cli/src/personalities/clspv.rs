//! `clspv`.

use std::path::PathBuf;
use std::process::ExitCode;

use spirant::opencl::{self, NarrowStorage, Options, PodPlacement, Standard};
use spirant::spirv::Version;
use spirant::{Diagnostic, FileIncluder, Format};

use super::spirv_tools::{self as tools, Failure, Result};
use crate::files;

const HELP: &str = "\
Usage: clspv [options] [FILE]

Compiles OpenCL C to SPIR-V for Vulkan. Without FILE, or with -, it reads standard input.
An option takes one dash or two, and a switch may end in =0 or =1. The manual lists them all.

Options:
  -o FILE                     Write to FILE, or with - to standard output. The default is a.spv.
  -D NAME[=TEXT], -I FOLDER   Define a macro; look for included files in a folder.
  -w, -Werror                 Hide warnings; make them errors.
  -cl-std=CL1.2               The language: CL1.0, CL1.1, CL1.2, CL2.0 or CL3.0.
  -spv-version=1.0            The version of SPIR-V, up to 1.6.
  -output-format=spv          With c, write a C initializer.
  -cl-native-math             Use the device's math functions, whatever their accuracy.
  -pod-ubo, -pod-pushconstant Where by-value arguments go.
  -enable-printf              Allow printf.
  --version, --help
";

/// Options that steer LLVM, or permit what is always permitted here. Those that start with `hack-` are such too.
#[rustfmt::skip]
const WITHOUT_EFFECT: &[&str] = &[
    "O", "O0", "O1", "O2", "O3", "Os", "Oz", "g", "inline-entry-points", "no-inline-single", "no-dra", "no-smsv",
    "vec3-to-vec4", "no-vec3-to-vec4", "images", "rewrite-packed-structs", "decorate-nonuniform",
    "scalar-block-layout", "relaxed-ubo-layout", "module-constants-in-storage-buffer", "keep-unused-arguments",
    "cl-arm-integer-dot-product", "cl-denorms-are-zero", "cl-finite-math-only", "cl-no-signed-zeros", "cl-opt-disable",
    "cl-strict-aliasing", "cl-mad-enable",
];

#[derive(Default)]
struct Request {
    options: Options,
    includer: FileIncluder,
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    writes_c: bool,
}

pub fn run(mut arguments: lexopt::Parser) -> ExitCode {
    let words = arguments.raw_args().into_iter().flatten().map(|word| word.to_string_lossy().into_owned());
    tools::finish(compile(words))
}

fn compile(mut words: impl Iterator<Item = String>) -> Result {
    let mut request = Request::default();
    request.options.has_long_vectors = false;
    while let Some(word) = words.next() {
        match word.strip_prefix("--").or(word.strip_prefix('-')).filter(|option| !option.is_empty()) {
            Some("h" | "help") => return tools::print(HELP),
            Some("version") => return tools::print_version(),
            Some(option) if request.apply(option, &mut words).is_some() => {}
            Some(_) => return Err(Failure::new(1, format_args!("unknown option, or bad value for it: {word}"))),
            None if request.input.replace(word.as_str().into()).is_none() => {}
            None => return Err(Failure::new(1, "there is more than one input file")),
        }
    }
    if request.options.has_physical_buffers && !request.options.has_wide_addresses {
        return Err(Failure::new(1, "-physical-storage-buffers needs -arch=spirv64"));
    }
    let path = request.input.unwrap_or_else(|| "-".into());
    let text = files::read(&path).map_err(|error| Failure::new(1, format_args!("{}: {error}", path.display())))?;
    let show = |diagnostics: &[Diagnostic]| {
        diagnostics.iter().for_each(|it| files::log(it.render(Format::Human { color: false }) + "\n\n"));
    };
    let includer = files::Recorded(request.includer);
    let compiled =
        opencl::compile(&path.to_string_lossy(), text, &request.options, Some(&includer)).map_err(|error| {
            show(&error.diagnostics);
            Failure::new(1, format_args!("cannot compile {}", path.display()))
        })?;
    show(&compiled.warnings);
    let output = request.output.unwrap_or_else(|| if request.writes_c { "a.spvinc" } else { "a.spv" }.into());
    match request.writes_c {
        true => {
            tools::write(&output, format!("{{{}}}\n", spirant_build::word_list(compiled.words(), 1, "\n")).as_bytes())
        }
        false => tools::write(&output, bytemuck::cast_slice(compiled.words())),
    }
}

fn switch<'a>(options: &'a mut Options, name: &str) -> Option<&'a mut bool> {
    Some(match name {
        "w" => &mut options.hides_warnings,
        "Werror" => &mut options.warnings_are_errors,
        "long-vector" => &mut options.has_long_vectors,
        "int8" => &mut options.has_int8,
        "fp16" => &mut options.has_half,
        "fp64" => &mut options.has_double,
        "work-dim" => &mut options.has_work_dim,
        "enable-printf" => &mut options.has_printf,
        "global-offset" => &mut options.has_global_offset,
        "global-offset-push-constant" => &mut options.pushes_global_offset,
        "cluster-pod-kernel-args" => &mut options.clusters_pods,
        "constant-args-ubo" => &mut options.constants_in_uniform_buffers,
        "std430-ubo-layout" => &mut options.has_std430_uniforms,
        "distinct-kernel-descriptor-sets" => &mut options.has_distinct_descriptor_sets,
        "physical-storage-buffers" => &mut options.has_physical_buffers,
        "cl-kernel-arg-info" => &mut options.has_argument_info,
        "cl-single-precision-constant" => &mut options.has_single_precision_constants,
        "cl-native-math" => &mut options.has_native_math,
        "cl-unsafe-math-optimizations" | "cl-fast-relaxed-math" => &mut options.has_relaxed_arithmetic,
        _ => return None,
    })
}

fn forbid(storage: &mut NarrowStorage, places: &str) -> Option<()> {
    for place in places.split(',') {
        match place {
            "ssbo" => storage.storage_buffers = false,
            "ubo" => storage.uniform_buffers = false,
            "pushconstant" => {}
            _ => return None,
        }
    }
    Some(())
}

impl Request {
    fn apply(&mut self, option: &str, rest: &mut impl Iterator<Item = String>) -> Option<()> {
        let (name, given) = match option.split_at_checked(1) {
            Some((name @ ("D" | "I"), joined)) => (name, Some(joined).filter(|joined| !joined.is_empty())),
            _ => option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value))),
        };
        let options = &mut self.options;
        if let Some(switch) = switch(options, name) {
            *switch = [("1", true), ("true", true), ("0", false), ("false", false)]
                .iter()
                .find(|row| row.0 == given.unwrap_or("1"))?
                .1;
            if *switch && name == "cl-fast-relaxed-math" {
                options.defines.push(("__FAST_RELAXED_MATH__".into(), "1".into()));
            }
            return Some(());
        }
        let mut value = || given.map(str::to_owned).or_else(|| rest.next());
        let names =
            |list: String| list.split(',').filter(|name| !name.is_empty()).map(str::to_owned).collect::<Vec<_>>();
        match name {
            "o" => self.output = Some(value()?.into()),
            "I" => self.includer.search_path.push(value()?.into()),
            "D" => {
                let definition = value()?;
                let (name, text) = definition.split_once('=').unwrap_or((&definition, "1"));
                options.defines.push((name.into(), text.into()));
            }
            "x" => value().filter(|language| language == "cl").map(drop)?,
            "enable-feature-macros" => {
                options.defines.extend(names(value()?).into_iter().map(|name| (name, "1".into())))
            }
            "use-native-builtins" => options.native_functions.extend(names(value()?)),
            "rounding-mode-rte" => {
                let width = |name: &String| name.parse().ok().filter(|width| [16, 32, 64].contains(width));
                options.nearest_rounding = names(value()?).iter().map(width).collect::<Option<_>>()?;
            }
            "cl-std" => options.standard = Standard::parse(&value()?)?,
            "spv-version" => {
                options.spirv = Version::new(1, value()?.strip_prefix("1.")?.parse().ok().filter(|&minor| minor <= 6)?)
            }
            "arch" => {
                options.has_wide_addresses =
                    value().filter(|it| ["spir", "spir64", "spirv32", "spirv64"].contains(&&**it))?.ends_with("64")
            }
            "output-format" | "mfmt" => self.writes_c = value().filter(|it| ["spv", "c"].contains(&&**it))? == "c",
            "max-pushconstant-size" => options.max_push_constant_size = value()?.parse().ok()?,
            "max-ubo-size" => options.max_uniform_buffer_size = value()?.parse().ok()?,
            "printf-buffer-size" => options.printf_buffer_size = value()?.parse().ok()?,
            "no-8bit-storage" => forbid(&mut options.storage_8bit, &value()?)?,
            "no-16bit-storage" => forbid(&mut options.storage_16bit, &value()?)?,
            "pod-ubo" => options.pod_placement = Some(PodPlacement::UniformBuffer),
            "pod-pushconstant" => options.pod_placement = Some(PodPlacement::PushConstants),
            "cl-arm-non-uniform-work-group-size" => options.non_uniform_ranges = Some(true),
            "uniform-workgroup-size" | "cl-uniform-work-group-size" => options.non_uniform_ranges = Some(false),
            _ => (name.starts_with("hack-") || WITHOUT_EFFECT.contains(&name)).then_some(())?,
        }
        Some(())
    }
}
