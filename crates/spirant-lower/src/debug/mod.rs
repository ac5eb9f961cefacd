//! Debug information: `OpLine` and `OpSource`, or `NonSemantic.Shader.DebugInfo`.
//!
//! Lowering says where it is through [`Lowerer::locate`], and announces functions, scopes and variables. Each of those
//! steps is one test of a flag when no information is wanted.

mod files;
mod scopes;
mod types;

use std::sync::Arc;

use hashbrown::HashMap;
use spirant_source::{Pos, Sources};
use spirant_spirv::build::{Id, Mark};
use spirant_spirv::{Op, ShaderDebugInfo};
use spirant_tree::{Node, NodeId, NodeKind, Struct};

use crate::lowerer::Lowerer;
use crate::operands::Words;

const INSTRUCTION_SET: &str = "NonSemantic.Shader.DebugInfo.102";

/// How much a module tells of its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DebugLevel {
    /// Lines and the source text, in core instructions.
    Lines,
    /// Lines, scopes, types and variables, in non-semantic instructions.
    Symbols,
    /// Those, and the source text.
    SymbolsAndText,
}

#[derive(Clone, Copy, Debug)]
pub struct DebugOptions<'a> {
    pub level: DebugLevel,
    pub sources: &'a Sources,
    /// The compiler's name, its command line and its working directory, which symbols record.
    pub compiler: &'a str,
    pub arguments: &'a str,
    pub directory: &'a str,
    /// Names and texts to record in place of those that were parsed, if there are any. The shader's own comes first.
    pub originals: &'a [[Arc<str>; 2]],
}

/// A line of a file, whose name is an `OpString`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Location {
    file: Id,
    line: u32,
    column: u32,
}

#[derive(Default)]
pub(crate) struct Debug<'a> {
    has_symbols: bool,
    location: Location,
    strings: HashMap<&'a str, Id>,
    last_path: (&'a str, Id),
    /// The `DebugSource` of each file, by the string of its name.
    files: HashMap<Id, Id>,
    /// The last line of each file whose text the module holds, if a `#line` may lead past it.
    last_lines: HashMap<Id, u32>,
    unit: Id,
    /// The function or lexical block that is being lowered, or else the unit.
    scope: Id,
    /// The description of each type, and the first id that has not been looked at for one.
    types: HashMap<Id, Id>,
    next_type: Id,
    structs: HashMap<Id, &'a Struct>,
    call: Call<'a>,
}

/// The innermost call of a built-in function, or `return`, to whose position the code goes back after each argument.
#[derive(Clone, Copy, Default)]
pub(crate) struct Call<'a> {
    pub arguments: &'a [NodeId],
    pub at: Pos,
    /// It is treated as an operator, whose operands are read at their own positions.
    pub is_operator: bool,
}

impl<'a> Lowerer<'a> {
    /// Attributes the code that follows to a position.
    #[inline]
    pub fn locate(&mut self, at: Pos) {
        if self.options.debug.is_some() && at != Pos::NONE && !self.specializing {
            self.move_to(at);
        }
    }

    /// The same for an expression. `?:` has no line of its own before its condition.
    #[inline]
    pub fn locate_node(&mut self, node: &Node) {
        if self.options.debug.is_some() && !matches!(node.kind, NodeKind::Select { .. }) {
            self.locate(node.at);
        }
    }

    /// Lowers a call of a built-in function.
    #[inline]
    pub fn in_call(&mut self, call: impl FnOnce(&Self) -> Call<'a>, lower: impl FnOnce(&mut Self) -> Id) -> Id {
        let call = if self.options.debug.is_some() { call(self) } else { Call::default() };
        let outer = std::mem::replace(&mut self.debug.call, call);
        let result = lower(self);
        self.debug.call = outer;
        result
    }

    /// Goes back to the call that `node` is an argument of, if there is one.
    #[inline]
    pub fn resume_call(&mut self, node: NodeId) {
        if !self.debug.call.arguments.is_empty() && self.debug.call.arguments.contains(&node) {
            self.locate(self.debug.call.at);
        }
    }

    /// The same, before the argument is read from its place.
    #[inline]
    pub fn resume_call_to_read(&mut self, node: NodeId) {
        if !self.debug.call.is_operator {
            self.resume_call(node);
        }
    }

    #[inline(never)]
    fn move_to(&mut self, at: Pos) {
        if self.debug.has_symbols {
            // A type is attributed to the line that first needed it.
            self.describe_new_types();
        }
        let location = self.location_of(at);
        if location.line == 0 {
            return;
        }
        let before = std::mem::replace(&mut self.debug.location, location);
        if (before.file, before.line) == (location.file, location.line) {
            return;
        }
        if self.debug.has_symbols {
            let (file, line, zero) = (self.current_file(), self.uint(location.line), self.uint(0));
            self.set_debug_mark(Mark::Line, ShaderDebugInfo::DebugLine, &[file, line, line, zero, zero]);
        } else {
            self.module.set_line(location.file, location.line);
        }
    }

    /// A source that has only a number continues the current file. In a preprocessed text, it is the shader's own.
    fn location_of(&mut self, at: Pos) -> Location {
        let Some(options) = self.options.debug else { return Location::default() };
        let place = options.sources.place(at);
        let file = match place.source {
            spirant_source::SourceName::Path(path) => self.path_string(path),
            spirant_source::SourceName::Number(_) => match options.originals.first() {
                Some([path, _]) => self.path_string(path),
                None => self.debug.location.file,
            },
        };
        let line = place.line.cast_unsigned();
        // Symbols may name no line or column that the text lacks.
        match self.debug.last_lines.get(&file) {
            Some(&last)
                if line > last
                    && let Some(span) = options.sources.span(options.sources.anchor(at)) =>
            {
                let real = &options.sources[span.file];
                Location { file: self.path_string(&real.path), line: real.line_at(span.bytes.start).0, column: 0 }
            }
            Some(_) => Location { file, line, column: 0 },
            None => Location { file, line, column: place.column },
        }
    }

    /// Each node asks for its path, which is nearly always that of the node before.
    fn path_string(&mut self, path: &'a str) -> Id {
        if !std::ptr::eq(self.debug.last_path.0, path) {
            self.debug.last_path = (path, self.debug_string(path));
        }
        self.debug.last_path.1
    }

    fn debug_string(&mut self, text: &'a str) -> Id {
        *self.debug.strings.entry(text).or_insert_with(|| self.module.string(text))
    }

    #[inline(always)]
    fn debug_operands(&mut self, instruction: ShaderDebugInfo, operands: &[Id]) -> Words {
        let mut all = Words::default();
        all.push(self.module.import(INSTRUCTION_SET));
        all.push(instruction.0);
        all.extend(operands.iter().copied());
        all
    }

    fn set_debug_mark(&mut self, mark: Mark, instruction: ShaderDebugInfo, operands: &[Id]) {
        let operands = self.debug_operands(instruction, operands);
        self.module.set_extended_mark(mark, &operands);
    }

    /// A global instruction that stands for one thing in the source.
    fn declare_debug(&mut self, instruction: ShaderDebugInfo, operands: &[Id]) -> Id {
        let (void, operands) = (self.module.void_type(), self.debug_operands(instruction, operands));
        self.module.declare(Op::ExtInst, void, &operands)
    }

    /// A global instruction that is the same as any other with its operands.
    fn intern_debug(&mut self, instruction: ShaderDebugInfo, operands: &[Id]) -> Id {
        let (void, operands) = (self.module.void_type(), self.debug_operands(instruction, operands));
        self.module.intern(Op::ExtInst, void, &operands)
    }

    fn emit_debug(&mut self, instruction: ShaderDebugInfo, operands: &[Id]) {
        let (void, operands) = (self.module.void_type(), self.debug_operands(instruction, operands));
        self.module.emit(Op::ExtInst, void, &operands);
    }

    /// The operands that name the current file and line, and no column.
    fn debug_position(&mut self) -> [Id; 3] {
        [self.current_file(), self.uint(self.debug.location.line), self.uint(0)]
    }
}
