//! `spirant_result`: what a job has made and said, laid out for C.

use std::ffi::{CString, c_char, c_void};
use std::ptr::null;

use spirant::spirv::translation::Translation;
use spirant::{CompiledStage, Diagnostic, Format};
use spirant_bridge::{Cause, Compiled, Error, Result};

use crate::foreign::{BUG, c_string, guarded};

const EMPTY: *const c_char = c"".as_ptr();

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Ok,
    BadInput,
    BadOptions,
    Bug,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Module,
    Translation,
    Text,
}

#[repr(C)]
pub struct Output {
    pub kind: Kind,
    pub bytes: *const c_void,
    pub size: usize,
    stage: *const c_char,
    entry_point: *const c_char,
    json: *const c_char,
}

#[repr(C)]
enum Severity {
    Error,
    Warning,
}

#[repr(C)]
pub struct Message {
    severity: Severity,
    pub code: *const c_char,
    text: *const c_char,
    pub path: *const c_char,
    /// The line and the column of its start, and of its end.
    pub place: [u32; 4],
    rendered: *const c_char,
    json: *const c_char,
}

#[derive(Default)]
pub struct Outcome {
    pub status: Status,
    pub outputs: Vec<Output>,
    pub messages: Vec<Message>,
    included_files: Vec<*const c_char>,
    /// What all those point to.
    strings: Vec<CString>,
    modules: Vec<Vec<u32>>,
}

impl Outcome {
    pub fn of(job: impl FnOnce() -> Result<Self>) -> Box<Self> {
        let outcome = guarded(|| job().unwrap_or_else(Self::failure));
        Box::new(outcome.unwrap_or_else(|| Self { status: Status::Bug, ..Self::failure(Error::in_options(BUG)) }))
    }

    fn failure(Error { cause, messages }: Error) -> Self {
        let status = if cause == Cause::Options { Status::BadOptions } else { Status::BadInput };
        let mut outcome = Self { status, ..Self::default() };
        messages.iter().for_each(|message| outcome.add_message(message));
        outcome
    }

    pub fn compiled(Compiled { stages, warnings, included_files }: Compiled) -> Result<Self> {
        let mut outcome = Self::default();
        for CompiledStage { stage, module, translations, .. } in stages {
            let stage = outcome.keep(spirant::glsl::stage_names(stage).suffix);
            outcome.add_module(module.into_words(), stage);
            translations.into_iter().try_for_each(|translation| outcome.add_translation(translation, stage))?;
        }
        warnings.iter().for_each(|warning| outcome.add_message(warning));
        outcome.included_files = included_files.iter().map(|path| outcome.keep(&**path)).collect();
        Ok(outcome)
    }

    pub fn translations(translations: Vec<Translation>) -> Result<Self> {
        let mut outcome = Self::default();
        translations.into_iter().try_for_each(|translation| outcome.add_translation(translation, EMPTY))?;
        Ok(outcome)
    }

    pub fn module(words: Vec<u32>) -> Self {
        let mut outcome = Self::default();
        outcome.add_module(words, EMPTY);
        outcome
    }

    pub fn text(text: String) -> Self {
        let mut outcome = Self::default();
        let output = outcome.keep_text(text);
        outcome.outputs.push(output);
        outcome
    }

    fn keep(&mut self, text: impl Into<Vec<u8>>) -> *const c_char {
        self.strings.push_mut(c_string(text)).as_ptr()
    }

    fn keep_text(&mut self, text: String) -> Output {
        let text = self.strings.push_mut(c_string(text));
        let (bytes, size) = (text.as_ptr().cast(), text.count_bytes());
        Output { kind: Kind::Text, bytes, size, stage: EMPTY, entry_point: EMPTY, json: EMPTY }
    }

    fn add_module(&mut self, words: Vec<u32>, stage: *const c_char) {
        let words = self.modules.push_mut(words);
        let (bytes, size) = (words.as_ptr().cast(), size_of_val(&words[..]));
        self.outputs.push(Output { kind: Kind::Module, bytes, size, stage, entry_point: EMPTY, json: EMPTY });
    }

    fn add_translation(&mut self, translation: Translation, stage: *const c_char) -> Result<()> {
        let json = serde_json::to_string(&translation).map_err(|error| vec![Diagnostic::error(error.to_string())])?;
        let output = Output {
            kind: Kind::Translation,
            stage,
            entry_point: self.keep(translation.entry_point),
            json: self.keep(json),
            ..self.keep_text(translation.text)
        };
        self.outputs.push(output);
        Ok(())
    }

    fn add_message(&mut self, message: &spirant_bridge::Message) {
        let diagnostic = &message.0;
        let location = diagnostic.location.as_ref();
        let message = Message {
            severity: if diagnostic.severity == spirant::Severity::Error { Severity::Error } else { Severity::Warning },
            code: self.keep(diagnostic.code.as_deref().unwrap_or_default()),
            text: self.keep(&*diagnostic.message),
            path: self.keep(location.map_or("", |at| &at.path)),
            place: location.map_or([0; 4], |at| [at.line, at.column, at.end_line, at.end_column]),
            rendered: self.keep(message.rendered()),
            json: self.keep(diagnostic.render(Format::Json)),
        };
        self.messages.push(message);
    }
}

#[unsafe(no_mangle)]
extern "C" fn spirant_result_status(outcome: Option<&Outcome>) -> Status {
    outcome.map_or(Status::BadOptions, |outcome| outcome.status)
}

#[unsafe(no_mangle)]
extern "C" fn spirant_result_output(outcome: Option<&Outcome>, index: usize) -> Option<&Output> {
    outcome?.outputs.get(index)
}

#[unsafe(no_mangle)]
extern "C" fn spirant_result_message(outcome: Option<&Outcome>, index: usize) -> Option<&Message> {
    outcome?.messages.get(index)
}

#[unsafe(no_mangle)]
extern "C" fn spirant_result_included_file(outcome: Option<&Outcome>, index: usize) -> *const c_char {
    outcome.and_then(|outcome| outcome.included_files.get(index).copied()).unwrap_or(null())
}

#[unsafe(no_mangle)]
extern "C" fn spirant_result_free(_: Option<Box<Outcome>>) {}
