//! `glslang_shader_*`.

use std::ffi::{CString, c_char, c_int, c_uint};
use std::sync::Arc;

use spirant::glsl::{BindingShift, Compatibility, ResourceKind};
use spirant::{Options, Program, Source, Stage};

use super::input::{self, Bit, Input};
use super::unit::{Parsed, Unit};
use crate::foreign::{BUG, Text, c_string, guarded, row};

const RESOURCES: [ResourceKind; 9] = {
    use ResourceKind::*;
    [
        Sampler,
        Texture,
        Image,
        UniformBuffer,
        StorageBuffer,
        UnorderedAccess,
        CombinedSampler,
        AccelerationStructure,
        Tensor,
    ]
};

/// What the block of loose uniforms is called, and its set and binding, unless they are chosen.
const DEFAULT_BLOCK: (&str, u32, u32) = ("gl_DefaultUniformBlock", 0, 0);

pub struct Shader {
    stage: Stage,
    code: Arc<str>,
    options: Options,
    preprocessed: Option<CString>,
    /// The name and the text of each file that preprocessing has read.
    included: Vec<[Arc<str>; 2]>,
    pub parsed: Parsed,
    log: CString,
    dump: CString,
}

impl Shader {
    /// Runs a phase, which tells whether it succeeded.
    fn phase(&mut self, input: &Input<'_>, work: fn(&mut Self, &Input<'_>) -> bool) -> c_int {
        input.apply(&mut self.options);
        let outcome = if input.is_hlsl() {
            Err("HLSL is not supported: compile it with DXC or Slang")
        } else {
            guarded(|| work(self, input)).ok_or(BUG)
        };
        outcome.map_err(|message| self.log = c_string(format!("ERROR: {message}\n"))).unwrap_or(false).into()
    }

    fn preprocess(&mut self, input: &Input<'_>) -> bool {
        let mut options = self.options.clone();
        let session = Arc::new(input.callbacks.session());
        options.glsl.includer = Some(session.clone());
        let mut program = Program::new(&options);
        let listing = program.preprocess(&Source::decoded(self.stage, "", self.code.clone()));
        self.preprocessed = listing.ok().map(|text| c_string(version_first(text)));
        self.included = session.take_files();
        self.log = c_string(program.take_classic_log(input.messages.style()));
        self.preprocessed.is_some()
    }

    fn parse(&mut self, input: &Input<'_>) -> bool {
        if self.preprocessed.is_none() && !self.preprocess(input) {
            return false;
        }
        let text = self.preprocessed.as_deref().unwrap_or_default();
        let source = Source::new(self.stage, "", text.to_bytes());
        let mut options = self.options.clone();
        // The preamble is part of the text by now.
        options.glsl.preamble.clear();
        let mut program = Program::owning(options.clone());
        let is_valid = program.add(&source).is_ok();
        self.log = c_string(program.take_classic_log(input.messages.style()));
        if input.messages.has(Bit::Tree) {
            self.dump = c_string(program.dump_last_unit());
        }
        if is_valid {
            let code = if input.messages.has(Bit::DebugInformation) { self.code.clone() } else { Arc::default() };
            options.module.provenance.originals =
                [[Arc::default(), code]].into_iter().chain(self.included.clone()).collect();
            _ = self.parsed.set(Unit::new(source, options, program));
        }
        is_valid
    }

    fn shift(&mut self, kind: u32, set: Option<u32>, base: u32) {
        let shift = row(&RESOURCES, kind).map(|kind| BindingShift::new(kind, base).only(Some(self.stage), set));
        self.options.link.mapping.shifts.extend(shift);
    }

    fn default_block(&mut self) -> &mut (String, u32, u32) {
        let (name, set, binding) = DEFAULT_BLOCK;
        self.options.glsl.relaxed_blocks.uniforms.get_or_insert_with(|| (name.into(), set, binding))
    }
}

/// Moves `#version` before the directives of a preamble, and keeps the numbers of the lines after it.
fn version_first(listing: String) -> String {
    let parts = if listing.starts_with("#version") { None } else { listing.split_once("\n#version") };
    let Some((before, rest)) = parts.filter(|(before, _)| before.contains('#')) else { return listing };
    let (version, rest) = rest.split_once('\n').unwrap_or((rest, ""));
    let line = before.len() - before.trim_end_matches('\n').len() + 2;
    format!("#version{version}\n{before}\n#line {line}\n{rest}")
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn glslang_shader_create(input: Option<&Input<'_>>) -> Option<Box<Shader>> {
    let input = input?;
    let mut options = Options::default();
    let glsl = &mut options.glsl;
    glsl.target = input.target();
    glsl.compatibility = Compatibility::Glslang;
    glsl.enforces_environment = false;
    glsl.numbers_source = true;
    glsl.includer = None;
    Some(Box::new(Shader {
        stage: input::stage(input.stage)?,
        code: spirant::decode(unsafe { input.code.bytes() }?),
        options,
        preprocessed: None,
        included: Vec::new(),
        parsed: Parsed::default(),
        log: CString::default(),
        dump: CString::default(),
    }))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_delete(_: Option<Box<Shader>>) {}

crate::foreign::setters! {
    Shader;
    glslang_shader_set_preamble(to, text: Text) => to.options.glsl.preamble = format!("{}\n", unsafe { text.read() }?);
    glslang_shader_set_entry_point(to, name: Text)
        => to.options.glsl.entry_point = Some(unsafe { name.read() }?.into());
    glslang_shader_set_source_entry_point(to, name: Text)
        => to.options.glsl.source_entry_point = Some(unsafe { name.read() }?.into());
    glslang_shader_set_invert_y(to, on: bool) => to.options.glsl.inverts_y = on;
    glslang_shader_set_glsl_version(to, version: c_int)
        => to.options.glsl.version_override = version.try_into().ok().filter(|&version| version != 0);
    glslang_shader_set_preprocessed_code(to, code: Text) => to.preprocessed = Some(c_string(unsafe { code.bytes() }?));
    glslang_shader_shift_binding(to, kind: u32, base: c_uint) => to.shift(kind, None, base);
    glslang_shader_shift_binding_for_set(to, kind: u32, base: c_uint, set: c_uint) => to.shift(kind, Some(set), base);
    glslang_shader_set_default_uniform_block_name(to, name: Text)
        => to.default_block().0 = unsafe { name.read() }?.into();
    glslang_shader_set_default_uniform_block_set_and_binding(to, set: c_uint, binding: c_uint) => {
        let block = to.default_block();
        (block.1, block.2) = (set, binding);
    };
    // The longer form names registers, which GLSL lacks.
    glslang_shader_set_resource_set_binding(to, words: *const Text, count: c_uint) => {
        let set = unsafe { (count == 1).then_some(words)?.as_ref()?.read() }?.parse().ok()?;
        to.options.link.mapping.default_sets.push((Some(to.stage), set));
    };
    glslang_shader_set_options(to, bits: c_int) => {
        let mapping = &mut to.options.link.mapping;
        mapping.auto_bindings |= bits & 1 != 0;
        mapping.auto_locations |= bits & 2 != 0;
        to.options.glsl.target.is_relaxed |= bits & 4 != 0;
        mapping.bindings_per_kind |= bits & 8 != 0;
    };
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_shader_preprocess(shader: Option<&mut Shader>, input: Option<&Input<'_>>) -> c_int {
    shader.zip(input).map_or(0, |(shader, input)| shader.phase(input, Shader::preprocess))
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_shader_parse(shader: Option<&mut Shader>, input: Option<&Input<'_>>) -> c_int {
    shader.zip(input).map_or(0, |(shader, input)| shader.phase(input, Shader::parse))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_preprocessed_code(shader: Option<&Shader>) -> *const c_char {
    shader.and_then(|shader| shader.preprocessed.as_deref()).unwrap_or_default().as_ptr()
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_shader_get_info_log(shader: Option<&Shader>) -> *const c_char {
    shader.map_or(c"", |shader| &shader.log).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_shader_get_info_debug_log(shader: Option<&Shader>) -> *const c_char {
    shader.map_or(c"", |shader| &shader.dump).as_ptr()
}
