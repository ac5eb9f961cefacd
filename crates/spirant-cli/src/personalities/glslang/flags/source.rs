//! The flags that say how to read the shaders.

use super::{Arguments, Flag, Invocation, Outcome, Stop, flags, no_hlsl};

flags! {
    pub static SOURCE = |to, from| {
        /// the stage of all files, whatever their names
        "-S", " <stage>" => to.stage = Some(from.word("no <stage> specified for -S")?);
        /// read the shader from standard input; needs -S
        "--stdin" => to.reads_stdin = true;
        /// define a macro; no space follows -D
        "-D --d --define-macro", " <name[=text]>" => define(to, from)?;
        /// undefine a macro; no space follows -U
        "-U --u --undef-macro", " <name>" => undefine(to, from)?;
        /// read a line before each shader; no space follows -P
        "-P --p --preamble-text", " <text>" => preamble(to, from)?;
        /// look for included files there too
        "-I", "<folder>" => include_folder(to, from)?;
        /// take a shader without #version as GLSL 1.10, not ESSL 1.00
        "-d" => to.options.glsl.defaults_to_desktop = true;
        /// use this version, whatever #version says: 450, 310es and so on
        "--glsl-version", " <version>"
            => to.options.glsl.version_override = Some(glsl_version(from)?);
        /// the name of the entry point in the module
        "-e --entry-point", " <name>"
            => to.options.glsl.entry_point = Some(from.word("no <name> provided for -e")?);
        /// the function that -e renames
        "--source-entrypoint --sep", " <name>"
            => to.options.glsl.source_entry_point = Some(from.word("no <entry-point> provided")?);
    }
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
    invocation.preamble_steps.push(format!("define-macro {definition}"));
    Ok(())
}

fn undefine(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let name = arguments.attached_or_word("-U<name>", "expects <name>")?;
    invocation.options.undefine(&name);
    invocation.preamble_steps.push(format!("undef-macro {name}"));
    Ok(())
}

fn preamble(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    let text = arguments.attached_or_word("-P<text>", "expects <text>")?;
    invocation.options.preamble_line(&text);
    invocation.preamble_steps.push(format!("preamble-text{text}"));
    Ok(())
}

fn include_folder(invocation: &mut Invocation, arguments: &mut Arguments) -> Outcome {
    invocation.search_path.push(arguments.attached_or_word("-I<dir> include path", "")?.into());
    Ok(())
}
