//! glslang's flags, one row each.

use spirant::{Api, Recovery, SpirvVersion, Target, VulkanVersion};

use super::arguments::Arguments;
use super::{Invocation, Stop, texts};

type Outcome = Result<(), Stop>;

pub struct Flag {
    /// Its spellings, with spaces between them.
    pub names: &'static str,
    /// What the usage shows after the names.
    pub value: &'static str,
    /// A flag without help is left out of the usage.
    pub help: &'static str,
    pub apply: fn(&mut Invocation, &mut Arguments) -> Outcome,
}

/// A row either sets a field of the [`Invocation`], to `true` unless it says otherwise, or names a function to call.
macro_rules! flags {
    (@apply set $($field:ident).+) => { flags!(@apply set $($field).+ = |_| true) };
    (@apply set $($field:ident).+ = |$arguments:pat_param| $value:expr) => {
        |invocation, $arguments| {
            invocation.$($field).+ = $value;
            Ok(())
        }
    };
    (@apply call $function:expr) => { $function };
    ($($names:literal $value:literal $help:literal => [$($action:tt)+];)*) => {
        pub static FLAGS: &[Flag] =
            &[$(Flag { names: $names, value: $value, help: $help, apply: flags!(@apply $($action)+) }),*];
    };
}

flags! {
    "-V" "[100]" "compile to SPIR-V for Vulkan; implies -l" => [call |to, from| client_letter(to, from, Api::Vulkan)];
    "-G" "[100]" "compile to SPIR-V for OpenGL; implies -l" => [call |to, from| client_letter(to, from, Api::OpenGl)];
    "--client" " {vulkan100 | opengl100}" "the same as -V or -G" => [call client];
    "--target-env" " {vulkan1.0 ... vulkan1.4 | opengl | spirv1.0 ... spirv1.6}" "what the module is for; may be given twice" => [call target_environment];
    "-R" "" "relax Vulkan's rules: allow default uniforms, atomic counters, gl_VertexID and gl_InstanceID" => [set options.glsl.target.is_relaxed];
    "-E" "" "print the preprocessed source" => [set preprocesses];
    "-l" "" "link all files into one program" => [set links];

    "-S" " <stage>" "the stage of all files, whatever their names" => [set stage = |from| Some(from.word("no <stage> specified for -S")?)];
    "--stdin" "" "read the shader from standard input; needs -S" => [set reads_stdin];
    "-D --d --define-macro" " <name[=text]>" "define a macro; no space follows -D" => [call define];
    "-U --u --undef-macro" " <name>" "undefine a macro; no space follows -U" => [call undefine];
    "-P --p --preamble-text" " <text>" "read a line before each shader; no space follows -P" => [call preamble];
    "-I" "<folder>" "look for included files there too" => [call include_folder];
    "-d" "" "take a shader without #version as GLSL 1.10, not ESSL 1.00" => [set options.glsl.defaults_to_desktop];
    "--glsl-version" " <version>" "use this version, whatever #version says: 450, 310es and so on" => [set options.glsl.version_override = |from| Some(glsl_version(from)?)];
    "-e --entry-point" " <name>" "the name of the entry point in the module" => [set options.glsl.entry_point = |from| Some(from.word("no <name> provided for -e")?)];
    "--source-entrypoint --sep" " <name>" "the function that -e renames" => [set options.glsl.source_entry_point = |from| Some(from.word("no <entry-point> provided")?)];

    "-C" "" "go on after an error" => [set options.glsl.recovery = |_| Recovery::Cascade];
    "-r --relaxed-errors" "" "make some errors warnings" => [set options.glsl.relaxed_errors];
    "-w --suppress-warnings" "" "print no warnings, but for those of `#extension : warn`" => [set options.glsl.suppress_warnings];
    "-s" "" "print no errors or warnings" => [set is_silent];
    "--quiet" "" "do not print the name of each file" => [set is_quiet];
    "--enhanced-msgs" "" "spell types as GLSL does, and stop after one error" => [set options.glsl.enhanced_messages];
    "--error-column" "" "give the column of each error" => [set style.columns];
    "--absolute-path" "" "give absolute paths in errors" => [set style.absolute_paths];

    "-v --version" "" "print versions" => [set answer = |_| Some(texts::version())];
    "-dumpversion -dumpfullversion" "" "print the bare version" => [set answer = |_| Some(format!("{}\n", texts::VERSION))];
    "-h --help" "" "print this text" => [call |_, _| Err(Stop::Usage)];
}

pub fn no_hlsl() -> Stop {
    Stop::Error("HLSL is not supported: compile it with DXC or Slang".into())
}

fn set_api(invocation: &mut Invocation, api: Api) {
    let target = &mut invocation.options.glsl.target;
    (target.api, target.spirv) = (api, target.spirv.max(SpirvVersion::V1_0));
}

fn client_letter(invocation: &mut Invocation, arguments: &mut Arguments, api: Api) -> Outcome {
    let letter = &arguments.flag[..2];
    match arguments.attached.parse() {
        _ if arguments.attached.is_empty() => {}
        Ok(100) => {}
        Ok(1..) => return Err(Stop::Error(format!("unknown client version for {letter}, should be 100"))),
        Ok(0u32) | Err(_) => {
            return Err(Stop::Complaint(format!(
                "{letter}<num> client input semantics: expected attached non-0 number"
            )));
        }
    }
    set_api(invocation, api);
    Ok(())
}

fn client(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    const EXPECTED: &str = "expects vulkan100 or opengl100";
    match arguments.word(EXPECTED)?.as_str() {
        "vulkan100" => set_api(invocation, Api::Vulkan),
        "opengl100" => set_api(invocation, Api::OpenGl),
        _ => return Err(arguments.refusal(EXPECTED)),
    }
    Ok(())
}

fn target_environment(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let name = arguments.word("").map_err(|_| Stop::Usage)?;
    let target = &mut invocation.options.glsl.target;
    if let Some(version) = VulkanVersion::ALL.into_iter().find(|version| name == format!("vulkan{version}")) {
        *target = Target { is_relaxed: target.is_relaxed, ..Target::vulkan(version) };
    } else if let Some(version) = SpirvVersion::ALL.into_iter().find(|version| name == format!("spirv{version}")) {
        invocation.spirv = Some(version);
    } else if name == "opengl" {
        *target = Target::OPENGL;
    } else {
        return Err(Stop::Error(
            "--target-env expected one of: vulkan1.0, vulkan1.1, vulkan1.2,\nvulkan1.3, vulkan1.4, opengl, spirv1.0, \
             spirv1.1, spirv1.2, spirv1.3,\nspirv1.4, spirv1.5 or spirv1.6"
                .into(),
        ));
    }
    Ok(())
}

fn glsl_version(arguments: &mut Arguments) -> Result<u16, Stop> {
    const VERSIONS: &str = "100, 110, 120, 130, 140, 150,\n300es, 310es, 320es, 330\n400, 410, 420, 430, 440, 450, 460";
    let known = |word: &str| VERSIONS.split([',', ' ', '\n']).find(|&version| version == word)?.get(..3)?.parse().ok();
    arguments.optional(known).ok_or_else(|| Stop::Error(format!("--glsl-version expected one of: {VERSIONS}")))
}

fn define(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    if arguments.flag == "-D" {
        return Err(no_hlsl());
    }
    let definition = arguments.attached_or_word("-D<name[=def]>", "expects <name[=def]>")?;
    let (name, replacement) = definition.split_once('=').unwrap_or((&definition, ""));
    invocation.options.define(name, replacement);
    Ok(())
}

fn undefine(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    invocation.options.undefine(&arguments.attached_or_word("-U<name>", "expects <name>")?);
    Ok(())
}

fn preamble(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    invocation.options.preamble_line(&arguments.attached_or_word("-P<text>", "expects <text>")?);
    Ok(())
}

fn include_folder(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    invocation.search_path.push(arguments.attached_or_word("-I<dir> include path", "")?.into());
    Ok(())
}
