//! The flags that say what to compile for, and how far to go.

use spirant::{Api, SpirvVersion, Target, VulkanVersion};

use super::{Arguments, Flag, Invocation, Outcome, Stop, flags};

flags! {
    pub static TARGET = |to, from| {
        /// compile to SPIR-V for Vulkan; implies -l
        "-V", "[100]" => client_letter(to, from, Api::Vulkan)?;
        /// compile to SPIR-V for OpenGL; implies -l
        "-G", "[100]" => client_letter(to, from, Api::OpenGl)?;
        /// the same as -V or -G
        "--client", " {vulkan100 | opengl100}" => client(to, from)?;
        /// what the module is for; may be given twice
        "--target-env", " {vulkan1.0 ... vulkan1.4 | opengl | spirv1.0 ... spirv1.6}"
            => target_environment(to, from)?;
        /// relax Vulkan's rules: allow default uniforms, atomic counters, gl_VertexID and gl_InstanceID
        "-R" => to.options.glsl.target.is_relaxed = true;
        /// print the preprocessed source
        "-E" => to.preprocesses = true;
        /// link all files into one program
        "-l" => to.links = true;
        /// make a library, which exports its functions and has no entry point
        "--no-link" => to.options.glsl.compile_only = true;
        /// keep functions that are never called
        "--keep-uncalled --ku" => to.options.link.keep_uncalled = true;
        /// check that each stage's inputs are outputs of the one before
        "--validate-io" => to.options.link.validate_io = true;
        /// drop the inputs that a stage does not read, and the outputs that feed them
        "--lto" => to.options.link.optimize_io = true;
    }
}

pub fn set_api(invocation: &mut Invocation, api: Api) {
    invocation.options.glsl.target.api = api;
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
        *target = Target::vulkan(version).relaxed(target.is_relaxed);
    } else if let Some(version) = name.strip_prefix("spirv").and_then(SpirvVersion::parse) {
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
