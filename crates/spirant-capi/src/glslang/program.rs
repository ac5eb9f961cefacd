//! `glslang_program_*`.

use std::ffi::{CString, c_char, c_int, c_uint};

use spirant::glsl::Mapping;
use spirant::spirv::{Goal, validate_for};
use spirant::{Api, DebugLevel, ModuleOptions, Options, Provenance, Source, Stage};

use super::input::{self, Bit, Messages};
use super::shader::{Parsed, Shader, Unit};
use crate::foreign::{BUG, Text, c_string, guarded};

#[derive(Default)]
pub struct Program {
    shaders: Vec<Parsed>,
    /// The shaders, once they have been linked without errors.
    linked: Vec<Unit>,
    messages: Messages,
    is_mapped: bool,
    maps_across_stages: bool,
    file_names: Vec<(Stage, String)>,
    log: CString,
    dump: CString,
    words: Vec<u32>,
    generation_log: Option<CString>,
}

/// The part of `glslang_spv_options_t` that is read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Generation {
    debug: bool,
    strip: bool,
    disables_optimizer: bool,
    for_size: bool,
    for_speed: bool,
    disassemble: bool,
    validate: bool,
    symbols: bool,
    symbols_and_text: bool,
    compile_only: bool,
}

impl Generation {
    fn module_options(self, options: &Options) -> ModuleOptions {
        let levels = [
            (self.symbols && self.symbols_and_text, DebugLevel::SymbolsAndText),
            (self.symbols, DebugLevel::Symbols),
            (self.debug, DebugLevel::Lines),
        ];
        let goal = if self.for_size { Some(Goal::Size) } else { self.for_speed.then_some(Goal::Speed) };
        let debug = levels.into_iter().find(|row| row.0).map(|row| row.1);
        let mut module = ModuleOptions::default();
        module.debug = debug;
        module.strip_names = self.strip;
        module.optimize = goal.filter(|_| !self.disables_optimizer).map(Into::into);
        module.provenance.steps = Provenance::target_steps(options.glsl.target).filter(|_| debug.is_some()).collect();
        module
    }
}

impl Program {
    /// The options of `leader`, with the bindings that all of `units` ask for.
    fn options(&self, leader: &Unit, units: &[Unit]) -> Options {
        let mut options = leader.options.clone();
        let link = &mut options.link;
        link.keep_uncalled = self.messages.has(Bit::KeepUncalled);
        link.optimize_io = self.messages.has(Bit::OptimizeIo);
        link.validate_io = self.messages.has(Bit::ValidateIo);
        link.mapping = Mapping::default();
        link.mapping.across_stages = self.maps_across_stages;
        for mapping in units.iter().map(|unit| &unit.options.link.mapping) {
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

    /// Reads the units again. They have had their say, so only the linker's log is left in the result.
    fn read<'a>(&self, options: &'a Options, units: &[Unit]) -> spirant::Program<'a> {
        let mut program = spirant::Program::new(options);
        for Unit { source, .. } in units {
            let name = self.file_names.iter().rfind(|(stage, _)| *stage == source.stage);
            _ = program.add(&Source::decoded(source.stage, name.map_or("", |(_, name)| name), source.text.clone()));
        }
        program.take_classic_log(self.messages.style());
        program
    }

    fn link(&mut self) -> bool {
        let units: Option<Vec<_>> = self.shaders.iter().map(|shader| shader.get().cloned()).collect();
        let Some(units) = units else {
            self.log = c"ERROR: a shader of the program has not been parsed without errors\n".into();
            return false;
        };
        let Some(first) = units.first() else { return true };
        let options = self.options(first, &units);
        let (mut program, mut dump) = (self.read(&options, &units), String::new());
        let is_linked = program.link(self.messages.has(Bit::Tree).then_some(&mut dump)).is_ok();
        (self.log, self.dump) = (c_string(program.take_classic_log(self.messages.style())), c_string(dump));
        self.linked = if is_linked { units } else { Vec::new() };
        is_linked
    }

    fn guarded_link(&mut self) -> c_int {
        guarded(|| self.link()).ok_or_else(|| self.log = c_string(format!("ERROR: {BUG}\n"))).unwrap_or(false).into()
    }

    /// The words of a stage, and what the validator has against them.
    fn generate(&self, stage: Option<Stage>, generation: Generation) -> Result<(Vec<u32>, Option<String>), String> {
        let leader = self.linked.iter().find(|unit| Some(unit.source.stage) == stage);
        let leader = leader.ok_or("error: the program has not been linked with a shader of this stage\n")?;
        let mut options = self.options(leader, &self.linked);
        if options.glsl.target.api == Api::None {
            return Err("error: SPIR-V needs Vulkan or OpenGL as the client\n".into());
        }
        options.module = generation.module_options(&options);
        options.glsl.compile_only = generation.compile_only;
        let mut program = self.read(&options, &self.linked);
        let compiled = program.modules().into_iter().flatten().find(|compiled| Some(compiled.stage) == stage);
        let module = compiled.ok_or_else(|| program.take_classic_log(self.messages.style()))?.module;
        let target = options.glsl.target.as_glslang_validates();
        let fault = generation.validate.then(|| validate_for(&module, target).err()).flatten();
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
    glslang_program_add_shader(to, shader: Option<&Shader>) => to.shaders.push(shader?.parsed.clone());
    glslang_program_set_source_file(to, stage: u32, name: Text) => to.file_names.push((input::stage(stage)?, unsafe { name.read() }?.into()));
    // Debug information holds the text that was parsed.
    glslang_program_add_source_text(_to, _stage: u32, _text: Text, _length: usize) => ();
    glslang_program_SPIRV_generate(to, stage: u32) => to.keep_generated(stage, Generation { validate: true, ..Generation::default() });
    glslang_program_SPIRV_generate_with_options(to, stage: u32, generation: Option<&Generation>) => to.keep_generated(stage, generation.copied().unwrap_or_default());
    glslang_program_SPIRV_get(to, out: *mut c_uint) => {
        let out = std::ptr::NonNull::new(out)?;
        unsafe { out.as_ptr().copy_from_nonoverlapping(to.words.as_ptr(), to.words.len()) };
    };
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_program_link(program: Option<&mut Program>, messages: Messages) -> c_int {
    let Some(program) = program else { return 0 };
    program.messages = messages;
    program.guarded_link()
}

#[unsafe(no_mangle)]
extern "C" fn glslang_program_map_io(program: Option<&mut Program>) -> c_int {
    let Some(program) = program.filter(|program| !program.linked.is_empty()) else { return 0 };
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
