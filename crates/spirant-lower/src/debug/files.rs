//! The files of a shader, with their text.

use std::borrow::Cow;

use hashbrown::HashSet;
use spirant_source::{File, Pos, SourceName, Sources};
use spirant_spirv::build::{Id, Section};
use spirant_spirv::{Op, ShaderDebugInfo, Version, words};

use super::{DebugLevel, DebugOptions};
use crate::lowerer::Lowerer;
use crate::operands::Ids;

/// The most bytes of text that fit in an `OpSource`. Longer text is continued in further instructions.
const LONGEST_TEXT: usize = 4 * (u16::MAX as usize - 4) - 1;

/// Splits a text between characters. A string cannot hold a zero byte, so those become spaces.
fn pieces(mut text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    std::iter::from_fn(move || {
        let (piece, rest) = text.split_at(text.floor_char_boundary(LONGEST_TEXT));
        text = rest;
        (!piece.is_empty()).then(|| if piece.contains('\0') { piece.replace('\0', " ").into() } else { piece.into() })
    })
}

/// The file of the compilation unit that holds `at`, and then the files that it includes.
fn files_of_unit(sources: &Sources, at: Pos) -> Vec<&File> {
    let at = sources.anchor(at);
    let mut files: Vec<&File> = Vec::new();
    let is_preamble = |file: &File| matches!(file.source_name(), SourceName::Number(..0));
    for (_, file) in sources.files().filter(|(_, file)| !is_preamble(file)) {
        if file.included_at == Pos::NONE {
            if file.start > at && !files.is_empty() {
                break;
            }
            files.clear();
        }
        files.push(file);
    }
    files
}

impl<'a> Lowerer<'a> {
    /// Stands in for a plain `OpSource`.
    pub fn describe_files(&mut self, options: DebugOptions<'a>) {
        let entry_point = self.shader.entry_point.map_or(Pos::NONE, |function| self.tree[function].at);
        let mut files: Vec<[&str; 2]> = match options.originals {
            [] => files_of_unit(options.sources, entry_point).iter().map(|file| [&*file.path, &file.text]).collect(),
            originals => originals.iter().map(|[path, text]| [&**path, text]).collect(),
        };
        let mut paths = HashSet::new();
        files.retain(|&[path, _]| paths.insert(path));
        self.debug.location.file = self.debug_string(files.first().map_or("", |[path, _]| path));
        if options.level == DebugLevel::Lines {
            return files.into_iter().enumerate().for_each(|(index, file)| self.write_source(file, index == 0));
        }

        self.debug.has_symbols = true;
        self.module.extension("SPV_KHR_non_semantic_info");
        let may_stray = !self.options.compatibility.names_missing_lines()
            && options.sources.files().any(|(_, file)| file.is_renumbered());
        for [path, text] in files.into_iter().filter(|_| options.level == DebugLevel::SymbolsAndText) {
            let name = self.debug_string(path);
            self.debug_file(name, text);
            self.debug.last_lines.extend(may_stray.then(|| (name, text.lines().count() as u32)));
        }
        let (version, dwarf_version) = (self.uint(1), self.uint(4));
        let operands = [version, dwarf_version, self.current_file(), self.uint(self.options.source_language.0)];
        self.debug.unit = self.declare_debug(ShaderDebugInfo::DebugCompilationUnit, &operands);
        self.enter_debug_scope(self.debug.unit);
    }

    fn write_source(&mut self, [path, source]: [&'a str; 2], is_first: bool) {
        let options = self.options;
        let mut text = Cow::from(source);
        // SPIR-V 1.0 has no instruction for these, so they are comments.
        if is_first && !self.since(Version::V1_1) && !options.processes.is_empty() {
            let comments = options.processes.iter().flat_map(|process| ["// OpModuleProcessed ", process, "\n"]);
            text = comments.chain(["#line 1\n", source]).collect();
        }
        let head = words![options.source_language.0, options.source_version, self.debug_string(path)];
        let mut pieces = pieces(&text);
        match pieces.next() {
            Some(piece) => self.module.append_text(Section::Sources, Op::Source, &head, &piece, &[]),
            None => self.module.append(Section::Sources, Op::Source, &head),
        }
        pieces.for_each(|piece| self.module.append_text(Section::Sources, Op::SourceContinued, &[], &piece, &[]));
    }

    pub(super) fn current_file(&mut self) -> Id {
        self.debug_file(self.debug.location.file, "")
    }

    /// The `DebugSource` of the file that has this name. The text counts only the first time.
    pub(super) fn debug_file(&mut self, name: Id, text: &str) -> Id {
        if let Some(&file) = self.debug.files.get(&name) {
            return file;
        }
        let pieces: Ids = pieces(text).map(|piece| self.module.string(&piece)).collect();
        let operands = [name, pieces.first().copied().unwrap_or(Id::NONE)];
        let file = self.declare_debug(ShaderDebugInfo::DebugSource, &operands[..1 + pieces.len().min(1)]);
        for &piece in pieces.iter().skip(1) {
            self.declare_debug(ShaderDebugInfo::DebugSourceContinued, &[piece]);
        }
        self.debug.files.insert(name, file);
        file
    }
}
