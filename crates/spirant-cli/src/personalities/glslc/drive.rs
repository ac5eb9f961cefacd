//! Compiles each file, and writes what glslc would.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spirant::shaderc::{Failure, FileResolver, Input, Log, Outcome, Output, Product, StageChoice};
use spirant_build::{Role, make_rule};

use super::{File, Format, Invocation, Result, cannot_write, complain, read};
use crate::files::{self, Batch, Recorded, log};

impl Invocation {
    /// Tells whether every file was compiled.
    pub(super) fn run(mut self) -> Result<bool> {
        if let Some(answer) = &self.answer {
            return files::write("-".as_ref(), Role::DropIn, answer.as_bytes()).map(|()| true).map_err(cannot_write);
        }
        self.preprocesses |= self.prints_rules;
        self.refuse_conflicts()?;
        self.settings.resolver = Some(Arc::new(Recorded(FileResolver::new(&self.search_path))));
        let mut total = Log::default();
        let mut batch = Batch::default();
        let mut is_complete = true;
        for file in std::mem::take(&mut self.files) {
            self.settings.is_hlsl = file.is_hlsl;
            is_complete &= self.process(&file, &mut total, &mut batch).unwrap_or_else(|message| {
                complain(&message);
                false
            });
        }
        for fault in batch.write(Role::DropIn) {
            complain(&cannot_write(fault));
            is_complete = false;
        }
        log(summary(&total));
        Ok(is_complete)
    }

    fn refuse_conflicts(&self) -> Result {
        let is_several = self.files.len() > 1;
        let makes_text = self.preprocesses || self.disassembles;
        let names_rule = self.rule_file.is_some() || self.rule_target.is_some();
        let conflicts = [
            (
                self.prints_rules && self.writes_rules,
                "both -M (or -MM) and -MD are specified. Only one should be used at one time.",
            ),
            (self.files.is_empty(), "no input files"),
            (
                is_several && self.links(),
                "linking multiple files is not supported yet. Use -c to compile files individually.",
            ),
            (is_several && self.output.is_some(), "cannot specify -o when generating multiple output files"),
            (
                names_rule && !self.prints_rules && !self.writes_rules,
                "to generate dependencies you must specify either -M (-MM) or -MD",
            ),
            (
                names_rule && is_several,
                "to specify dependency info file name or dependency info target, only one input file is allowed.",
            ),
        ];
        if let Some((_, message)) = conflicts.into_iter().find(|&(holds, _)| holds) {
            return Err(message.into());
        }
        let form = match self.format.filter(|_| makes_text) {
            None => return Ok(()),
            Some(Format::Binary) => "a binary",
            Some(Format::Numbers) => "a list of hex numbers",
            Some(Format::Initializer) => "a C-style initializer list",
        };
        Err(format!("cannot emit output as {form} when only preprocessing the source"))
    }

    fn links(&self) -> bool {
        !(self.compiles_apart || self.disassembles || self.preprocesses)
    }

    fn process(&self, file: &File, total: &mut Log, batch: &mut Batch) -> Result<bool> {
        let text = read(&file.path)?;
        let name = files::name(&file.path);
        let product = match (self.preprocesses, self.disassembles) {
            (true, _) => Product::Preprocessed,
            (_, true) => Product::Assembly,
            _ => Product::Module,
        };
        let outcome = match file.stage {
            None if file.suffix() == "spvasm" && product != Product::Module => return Ok(true),
            None if file.suffix() == "spvasm" => self.settings.assemble(&name, &text),
            stage => {
                let stated = StageChoice::Stated(spirant::glsl::stage_of_suffix(file.suffix()));
                let stage = stage.map_or(stated, StageChoice::Forced);
                self.settings.compile(Input { name: &name, text: &text, stage }, product)
            }
        };
        log(&outcome.log.text);
        total.warnings += outcome.log.warnings;
        total.errors += outcome.log.errors;
        match &outcome.output {
            Ok(output) => {
                self.deliver(file, &name, output, &outcome, batch);
                Ok(true)
            }
            Err(Failure::NoStage) => Err(format!("'{}': {}", file.path.display(), file.why_no_stage())),
            Err(_) => Ok(false),
        }
    }

    fn deliver(&self, file: &File, name: &str, output: &Output, outcome: &Outcome, batch: &mut Batch) {
        let own_output = file.output_name(if self.disassembles && !self.preprocesses { "spvasm" } else { "spv" });
        let path = match &self.output {
            Some(path) => path,
            None if self.preprocesses => Path::new("-"),
            None if self.links() => Path::new("a.spv"),
            None => &own_output,
        };
        let target = self.output.as_ref().filter(|_| !self.prints_rules).unwrap_or(&own_output);
        let rule = || {
            let sources = [name].into_iter().chain(outcome.included_files.iter().map(|path| &**path));
            match &self.rule_target {
                // It is taken as written, so that it can be several targets or a variable of Make.
                Some(target) => target.clone() + &make_rule("", sources),
                None => make_rule(&target.to_string_lossy(), sources),
            }
        };
        match (output, self.format) {
            _ if self.prints_rules => batch.add(path, rule()),
            (Output::Text(text), _) => batch.add(path, text.as_str()),
            (Output::Words(words), None | Some(Format::Binary)) => batch.add(path, bytemuck::cast_slice(words)),
            (Output::Words(words), Some(Format::Numbers)) => batch.add(path, numbers(words) + "\n"),
            (Output::Words(words), Some(Format::Initializer)) => batch.add(path, format!("{{{}}}\n", numbers(words))),
        }
        if self.writes_rules {
            batch.add(self.rule_file.clone().unwrap_or_else(|| target.with_added_extension("d")), rule());
        }
    }
}

impl File {
    fn suffix(&self) -> &str {
        self.path.extension().and_then(|suffix| suffix.to_str()).unwrap_or_default()
    }

    /// A suffix that tells the stage is kept, and any other replaced.
    fn output_name(&self, suffix: &str) -> PathBuf {
        let name = Path::new(self.path.file_name().unwrap_or_default());
        match spirant::glsl::stage_of_suffix(self.suffix()) {
            Some(_) => name.with_added_extension(suffix),
            None => name.with_extension(suffix),
        }
    }

    fn why_no_stage(&self) -> &'static str {
        if self.suffix() == "glsl" {
            ".glsl file encountered but no -fshader-stage specified ahead"
        } else if files::is_stream(&self.path) {
            "-fshader-stage required when input is from standard input \"-\""
        } else {
            "file not recognized: File format not recognized"
        }
    }
}

fn numbers(words: &[u32]) -> String {
    spirant_build::word_list(words, 4, ",\n")
}

fn summary(total: &Log) -> String {
    let counts = [(total.warnings, "warning"), (total.errors, "error")].into_iter().filter(|&(count, _)| count > 0);
    let parts: Vec<_> =
        counts.map(|(count, noun)| format!("{count} {noun}{}", if count > 1 { "s" } else { "" })).collect();
    if parts.is_empty() { String::new() } else { parts.join(" and ") + " generated.\n" }
}
