//! Runs the phases that a command line asks for, and prints what glslang would.

use std::io::ErrorKind;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use spirant::glsl::Resources;
use spirant::{Module, Program, Source, Stage, spirv};
use spirant_build::{Role, WriteError, make_rule};

use super::{Invocation, Stop, texts};
use crate::files::{self, Output, log, print};

const SUCCESS: u8 = 0;
const COMPILE_FAILED: u8 = 2;
const LINK_FAILED: u8 = 3;

impl Invocation {
    pub(super) fn run(mut self) -> Result<u8, Stop> {
        if let Some(answer) = &self.answer {
            print(answer);
            return Ok(SUCCESS);
        }
        let sources = self.read_sources()?;
        if let Some(path) = &self.configuration {
            let (resources, faults) = Resources::from_configuration(&spirant::decode(&read(path)?));
            faults.iter().for_each(|fault| print(format!("{fault}\n")));
            self.options.glsl.resources = resources;
        }
        if self.links {
            return self.link(&sources);
        }
        let work = if self.preprocesses { Self::preprocess } else { Self::check };
        let failures = sources.iter().filter(|source| !work(&self, source)).count();
        Ok(if failures == 0 { SUCCESS } else { COMPILE_FAILED })
    }

    fn read_sources(&self) -> Result<Vec<Source>, Stop> {
        let source = |name: &Path, path: &Path| {
            let bytes = read(path)?;
            if name.extension().is_some_and(|extension| extension == "hlsl") {
                return Err(super::flags::no_hlsl());
            }
            let stage = self
                .stage
                .as_deref()
                .map_or_else(|| spirant::glsl::stage_of_path(name), spirant::glsl::stage_of_suffix);
            Ok(Source::new(stage.ok_or(Stop::Usage)?, &name.to_string_lossy(), bytes))
        };
        match &self.files[..] {
            _ if self.reads_stdin => Ok(vec![source("stdin".as_ref(), "-".as_ref())?]),
            [] => Err(Stop::Usage),
            paths => paths.iter().map(|path| source(path, path)).collect(),
        }
    }

    fn preprocess(&self, source: &Source) -> bool {
        let mut program = Program::new(&self.options);
        let text = program.preprocess(source);
        log(paragraph(program.take_classic_log(self.style)));
        text.map(|text| print(paragraph(text))).is_ok()
    }

    /// Without linking, each file stands alone and its log goes to standard output.
    fn check(&self, source: &Source) -> bool {
        let mut program = Program::new(&self.options);
        let is_valid = program.add(source).is_ok();
        let text = program.take_classic_log(self.style) + &self.dump_last_unit(&program);
        if !self.is_silent && (self.files.len() > 1 || !text.is_empty()) {
            print(format!("{}\n{}", source.path, paragraph(text)));
        }
        is_valid
    }

    fn dump_last_unit(&self, program: &Program) -> String {
        if self.dumps_tree { program.dump_last_unit() } else { String::new() }
    }

    fn link(&self, sources: &[Source]) -> Result<u8, Stop> {
        // The process is about to end, which frees the memory faster.
        let mut program = ManuallyDrop::new(Program::new(&self.options));
        let log = |text: String| {
            if !self.is_silent && !text.is_empty() {
                log(text)
            }
        };
        let mut is_valid = true;
        for source in sources {
            is_valid &= program.add(source).is_ok();
            let name = if self.is_quiet { String::new() } else { format!("{}\n", source.path) };
            log(name + &paragraph(program.take_classic_log(self.style)) + &paragraph(self.dump_last_unit(&program)));
        }
        let mut dump = String::new();
        let is_linked = program.link(self.dumps_tree.then_some(&mut dump)).is_ok();
        log(paragraph(program.take_classic_log(self.style)) + &paragraph(dump));
        if self.reflects && is_linked {
            print(program.reflection(self.reflection));
        }

        let modules =
            if self.generates_spirv() { program.modules().ok() } else { (is_valid && is_linked).then(Vec::new) };
        let Some(modules) = modules else {
            log(paragraph(program.take_classic_log(self.style)));
            if self.generates_spirv() {
                print("SPIR-V is not generated for failed compile or link\n");
            }
            return Ok(if is_linked || !is_valid { COMPILE_FAILED } else { LINK_FAILED });
        };
        let paths: Vec<_> = modules.iter().map(|compiled| self.output_path(compiled.stage)).collect();
        let all: Vec<_> = paths.iter().chain(&self.depfile).map(PathBuf::as_path).collect();
        let outputs = files::approve(&all, Role::DropIn)?;
        for (compiled, output) in modules.iter().zip(&outputs) {
            self.write_module(&compiled.module, output)?;
        }
        if let Some(depfile) = outputs.get(modules.len()) {
            let read = || sources.iter().map(|source| &source.path).chain(program.included_files());
            let rules: String = paths.iter().map(|path| make_rule(&path.to_string_lossy(), read())).collect();
            depfile.write(rules.as_bytes())?;
        }
        Ok(SUCCESS)
    }

    fn output_path(&self, stage: Stage) -> PathBuf {
        self.output.clone().unwrap_or_else(|| format!("{}.spv", spirant::glsl::stage_names(stage).suffix).into())
    }

    fn write_module(&self, module: &Module, output: &Output) -> Result<(), Stop> {
        let words = module.words();
        let unreadable = |error: spirv::ReadError| Stop::Error(error.to_string());
        if self.validates
            && let Err(error) = spirv::validate_for(module, self.options.glsl.target.as_glslang_validates())
        {
            print(format!("error: SPIRV-Tools Validation Errors\nerror: {error}\n\n"));
        }
        if self.disassembles {
            print(spirv::disassemble_to_bytes(module, Default::default()).map_err(unreadable)?);
        }
        let heading = || format!("\t// {}\n", texts::VERSION.replace(':', ""));
        match &self.variable_name {
            Some(name) => {
                let lines = word_lines(words);
                let text = format!("{}\t #pragma once\nconst uint32_t {name}[] = {{\n{lines}}};\n", heading());
                output.write(text.as_bytes())?;
            }
            None if self.writes_text => output.write((heading() + &word_lines(words)).as_bytes())?,
            None => output.write(module.bytes())?,
        }
        if self.lists && !self.disassembles {
            print(spirv::listing(module).map_err(unreadable)?);
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Stop> {
    files::read(path).map_err(|_| Stop::Error("unable to open input file".into()))
}

impl From<WriteError> for Stop {
    fn from(error: WriteError) -> Self {
        // glslang's own line gives no reason.
        if error.reason.kind() != ErrorKind::NotFound {
            log(format!("error: {error}\n"));
        }
        Self::Complaint(format!("ERROR: Failed to open file: {}", error.path.display()))
    }
}

/// The words of a module as C literals, eight to a line.
fn word_lines(words: &[u32]) -> String {
    format!("\t{}\n", spirant_build::word_list(words, 8, ",\n\t"))
}

/// Each text that is not empty is followed by an empty line.
fn paragraph(text: String) -> String {
    if text.is_empty() { text } else { text + "\n" }
}
