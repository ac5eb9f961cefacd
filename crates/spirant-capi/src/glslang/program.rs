//! `glslang_program_*`.

use std::ffi::{CString, c_char, c_int, c_uint};

use spirant::glsl::Mapping;
use spirant::spirv::validate_for;
use spirant::{Api, Options, Stage};

use super::generation::Generation;
use super::input::{self, Bit, Messages};
use super::shader::Shader;
use super::unit::{self, Parsed, Unit};
use crate::foreign::{BUG, Text, c_string, guarded};

#[derive(Default)]
pub struct Program {
    shaders: Vec<Parsed>,
    /// It is there once the shaders have been linked without errors.
    linked: Option<Linked>,
    messages: Messages,
    is_mapped: bool,
    maps_across_stages: bool,
    originals: Vec<Original>,
    log: CString,
    dump: CString,
    words: Vec<u32>,
    generation_log: Option<CString>,
}

struct Linked {
    program: spirant::Program<'static>,
    /// What it was made with, of the options that may yet change.
    mapping: Mapping,
    is_library: bool,
}

/// What debug information is to say of the source of a stage.
struct Original {
    stage: Stage,
    name: String,
    text: Vec<u8>,
}

impl Program {
    fn units(&self) -> Vec<&Unit> {
        self.shaders.iter().filter_map(|shader| shader.get()).collect()
    }

    /// The options of `leader`, with the bindings that all units ask for.
    fn options(&self, leader: &Unit) -> Options {
        let mut options = leader.options.clone();
        let link = &mut options.link;
        link.keep_uncalled = self.messages.has(Bit::KeepUncalled);
        link.optimize_io = self.messages.has(Bit::OptimizeIo);
        link.validate_io = self.messages.has(Bit::ValidateIo);
        link.mapping = Mapping::default();
        link.mapping.across_stages = self.maps_across_stages;
        for mapping in self.units().into_iter().map(|unit| &unit.options.link.mapping) {
            link.mapping.auto_bindings |= mapping.auto_bindings;
            link.mapping.auto_locations |= mapping.auto_locations;
            link.mapping.bindings_per_kind |= mapping.bindings_per_kind;
            if self.is_mapped {
                link.mapping.shifts.extend(&mapping.shifts);
                link.mapping.default_sets.extend(&mapping.default_sets);
            }
        }
        options
    }

    /// The shaders as one program, which is not linked yet.
    fn join(&self, options: Options) -> Linked {
        let mapping = options.link.mapping.clone();
        let is_library = options.glsl.compile_only;
        let mut program = unit::join(&self.units(), options);
        // The shaders have had their say.
        program.take_classic_log(self.messages.style());
        Linked { program, mapping, is_library }
    }

    fn link(&mut self) -> bool {
        let linked = self.linked.take();
        let units = self.units();
        if units.len() < self.shaders.len() {
            self.log = c"ERROR: a shader of the program has not been parsed without errors\n".into();
            return false;
        }
        let Some(options) = units.first().map(|first| self.options(first)) else { return true };
        self.linked = linked.filter(|linked| linked.mapping == options.link.mapping);
        if self.linked.is_none() {
            let mut linked = self.join(options);
            let mut dump = String::new();
            let is_linked = linked.program.link(self.messages.has(Bit::Tree).then_some(&mut dump)).is_ok();
            self.log = c_string(linked.program.take_classic_log(self.messages.style()));
            self.dump = c_string(dump);
            self.linked = is_linked.then_some(linked);
        }
        self.linked.is_some()
    }

    fn guarded_link(&mut self) -> c_int {
        guarded(|| self.link()).ok_or_else(|| self.log = c_string(format!("ERROR: {BUG}\n"))).unwrap_or(false).into()
    }

    fn original(&mut self, stage: Stage) -> &mut Original {
        match self.originals.iter().position(|original| original.stage == stage) {
            Some(index) => &mut self.originals[index],
            None => self.originals.push_mut(Original { stage, name: String::new(), text: Vec::new() }),
        }
    }

    /// The words of a stage, and what the validator has against them.
    fn generate(&mut self, stage: Option<Stage>, generation: Generation) -> Result<(Vec<u32>, Option<String>), String> {
        let leader = self.units().into_iter().find(|unit| Some(unit.source.stage) == stage);
        let leader = leader.filter(|_| self.linked.is_some());
        let leader = leader.ok_or("error: the program has not been linked with a shader of this stage\n")?;
        let stage = leader.source.stage;
        let mut options = self.options(leader);
        let target = options.glsl.target;
        if target.api == Api::None {
            return Err("error: SPIR-V needs Vulkan or OpenGL as the client\n".into());
        }
        generation.apply(&mut options);
        let Original { name, text: added, .. } = self.original(stage);
        if let Some([path, text]) = options.module.provenance.originals.first_mut() {
            *path = name.as_str().into();
            if !added.is_empty() {
                *text = spirant::decode(added);
            }
        }

        let linked = match self.linked.take().filter(|linked| linked.is_library == generation.compile_only) {
            Some(mut linked) => {
                linked.program.set_options(options);
                linked
            }
            None => self.join(options),
        };
        let program = &mut self.linked.insert(linked).program;
        let compiled = program.modules_of(|made| made == stage).into_iter().flatten().next();
        let module = compiled.ok_or_else(|| program.take_classic_log(self.messages.style()))?.module;
        let fault = generation.validate.then(|| validate_for(&module, target.as_glslang_validates()).err()).flatten();
        let log = fault.map(|fault| format!("error: SPIRV-Tools Validation Errors\nerror: {fault}\n"));
        Ok((module.into_words(), log))
    }

    fn keep_generated(&mut self, stage: u32, generation: Generation) {
        let outcome = guarded(|| self.generate(input::stage(stage), generation));
        let outcome = outcome.unwrap_or_else(|| Err(format!("error: {BUG}\n")));
        let (words, log) = outcome.unwrap_or_else(|log| (Vec::new(), Some(log)));
        (self.words, self.generation_log) = (words, log.map(c_string));
    }
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_program_create() -> Box<Program> {
    Box::default()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_delete(_: Option<Box<Program>>) {}

crate::foreign::setters! {
    Program;
    glslang_program_add_shader(to, shader: Option<&Shader>) => {
        to.shaders.push(shader?.parsed.clone());
        to.linked = None;
    };
    glslang_program_set_source_file(to, stage: u32, name: Text)
        => to.original(input::stage(stage)?).name = unsafe { name.read() }?.into();
    glslang_program_add_source_text(to, stage: u32, text: Text, length: usize)
        => to.original(input::stage(stage)?).text.extend(unsafe { text.counted(length) });
    glslang_program_SPIRV_generate(to, stage: u32) => to.keep_generated(stage, Generation::plain());
    glslang_program_SPIRV_generate_with_options(to, stage: u32, generation: Option<&Generation>)
        => to.keep_generated(stage, generation.copied().unwrap_or_default());
    glslang_program_SPIRV_get(to, out: *mut c_uint) => {
        let out = std::ptr::NonNull::new(out)?;
        unsafe { out.as_ptr().copy_from_nonoverlapping(to.words.as_ptr(), to.words.len()) };
    };
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_program_link(program: Option<&mut Program>, messages: Messages) -> c_int {
    let Some(program) = program else { return 0 };
    program.messages = messages;
    program.linked = None;
    program.guarded_link()
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_program_map_io(program: Option<&mut Program>) -> c_int {
    let Some(program) = program.filter(|program| program.linked.is_some()) else { return 0 };
    program.is_mapped = true;
    program.guarded_link()
}

/// A mapper or a resolver. The C interface makes only one kind of each, so they hold nothing.
#[repr(C)]
struct Token(u8);

#[unsafe(no_mangle)]
extern "C" fn glslang_program_map_io_with_resolver_and_mapper(
    program: Option<&mut Program>,
    _: Option<&Token>,
    _: Option<&Token>,
) -> c_int {
    let Some(program) = program else { return 0 };
    program.maps_across_stages = true;
    glslang_program_map_io(Some(program))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_mapper_create() -> Box<Token> {
    Box::new(Token(0))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_resolver_create(_: Option<&Program>, _stage: u32) -> Box<Token> {
    Box::new(Token(0))
}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_mapper_delete(_: Option<Box<Token>>) {}

#[unsafe(no_mangle)]
extern "C" fn glslang_glsl_resolver_delete(_: Option<Box<Token>>) {}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_program_SPIRV_get_size(program: Option<&Program>) -> usize {
    program.map_or(0, |program| program.words.len())
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_ptr(program: Option<&mut Program>) -> *mut c_uint {
    program.filter(|program| !program.words.is_empty()).map(|program| program.words.as_mut_ptr()).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_SPIRV_get_messages(program: Option<&Program>) -> *const c_char {
    program.and_then(|program| program.generation_log.as_deref()).map_or(std::ptr::null(), |log| log.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_get_info_log(program: Option<&Program>) -> *const c_char {
    program.map_or(c"", |program| &program.log).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_get_info_debug_log(program: Option<&Program>) -> *const c_char {
    program.map_or(c"", |program| &program.dump).as_ptr()
}
