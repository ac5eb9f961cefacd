//! The flags that say how to read the shaders, and for what target.

use spirant::glsl::{AssumedVersion, Limit};
use spirant::{SpirvVersion, Stage, Target, VulkanVersion, shaderc};

use super::Value::{Attached, AttachedOrNext};
use super::{Arguments, Flag, Invocation, Result, flags};
use crate::personalities::glslc::read;

flags! {
    pub static SOURCE = |to, from| {
        /// define a macro
        "-D", Attached("<name>[=<text>]") => define(to, from)?;
        /// look for included files there too
        "-I", AttachedOrNext("folder") => to.search_path.push(from.value.clone().into());
        /// the stage of the files that follow: vertex or vert, fragment or frag, and so on
        "-fshader-stage=", Attached("<stage>") => to.stage = Some(forced_stage(&from.text())?);
        /// the language of the files that follow; only glsl can be compiled
        "-x", AttachedOrNext("language") => to.is_hlsl = Some(is_hlsl(&from.text())?);
        /// use this version, whatever #version says: 450core, 310es and so on
        "-std=", Attached("<version>")
            => to.settings.options.glsl.assumed_version = Some(from.choice(AssumedVersion::parse)?);
        /// what the module is for
        "--target-env=", Attached("{vulkan | vulkan1.0 ... vulkan1.4 | opengl | opengl4.5}")
            => to.settings.options.glsl.target = target(from)?;
        /// the version of SPIR-V, if not the latest that the target must take
        "--target-spv=", Attached("{spv1.0 ... spv1.6}")
            => to.settings.spirv = Some(from.choice(spirv_version)?);
        /// set resource limits
        "-flimit=", Attached("'<name> <number>...'")
            => limits(to, &from.text()).map_err(|fault| format!("-flimit error: {fault}"))?;
        /// read resource limits from a file
        "-flimit-file", AttachedOrNext("file") => limits_file(to, from)?;
        /// print no warnings
        "-w" => to.settings.options.glsl.suppress_warnings = true;
        /// make warnings errors
        "-Werror" => to.settings.warnings_are_errors = true;
    }
}

pub fn stage(name: &str) -> Option<Stage> {
    shaderc::stage_named(name).or_else(|| spirant::glsl::stage_of_suffix(name))
}

fn forced_stage(name: &str) -> Result<Stage> {
    stage(name).ok_or_else(|| format!("stage not recognized: '{name}'"))
}

fn is_hlsl(language: &str) -> Result<bool> {
    match language {
        "glsl" | "hlsl" => Ok(language == "hlsl"),
        _ => Err(format!("language not recognized: '{language}'")),
    }
}

fn spirv_version(name: &str) -> Option<SpirvVersion> {
    SpirvVersion::parse(name.strip_prefix("spv")?)
}

fn target(arguments: &Arguments) -> Result<Target> {
    if arguments.value == "opengl_compat" {
        return Err("opengl_compat is no longer supported".into());
    }
    arguments.choice(|name| match name {
        "vulkan" => Some(Target::default()),
        "opengl" | "opengl4.5" => Some(Target::OPENGL),
        _ => VulkanVersion::ALL.into_iter().find(|version| name == format!("vulkan{version}")).map(Target::vulkan),
    })
}

fn define(invocation: &mut Invocation, arguments: &mut Arguments) -> Result {
    let text = arguments.text();
    let flag = &arguments.flag;
    let (name, replacement) = text.split_once('=').unwrap_or((&text, ""));
    if text.is_empty() {
        return Err("argument to '-D' is missing".into());
    } else if name.starts_with("GL_") {
        return Err(format!("names beginning with 'GL_' cannot be defined: {flag}"));
    } else if name.contains("__") {
        crate::files::log(format!("glslc: warning: names containing consecutive underscores are reserved: {flag}\n"));
    }
    invocation.settings.macros.insert(name.into(), replacement.into());
    Ok(())
}

fn limits(invocation: &mut Invocation, text: &str) -> Result {
    let mut words = text.split_ascii_whitespace();
    while let Some(name) = words.next() {
        let known = Limit::spellings().take(Limit::NUMBERS).find(|(_, spelling)| spelling == name);
        let (limit, _) = known.ok_or_else(|| format!("invalid resource limit: {name}"))?;
        let word = words.next().ok_or_else(|| format!("missing value after limit: {name}"))?;
        invocation.settings.options.glsl.resources[limit] =
            word.parse().map_err(|_| format!("invalid integer: {word}"))?;
    }
    Ok(())
}

fn limits_file(invocation: &mut Invocation, arguments: &mut Arguments) -> Result {
    let bytes = read(arguments.value.as_ref())
        .map_err(|fault| format!("{fault}\nglslc: cannot read limits file: {}", arguments.text()))?;
    limits(invocation, &spirant::decode(&bytes)).map_err(|fault| format!("-flimit-file error: {fault}"))
}
