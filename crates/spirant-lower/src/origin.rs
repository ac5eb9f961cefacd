//! Finds the source of an instruction, by lowering the shader again and noting what each statement adds.

use spirant_source::{Names, Pos};
use spirant_spirv::Op;
use spirant_spirv::build::{Builder, Id};
use spirant_tree::{Shader, Tree};

use crate::Options;
use crate::lowerer::Lowerer;

/// Where each statement or declaration is, with the first id that it made. In a function, an `OpLine` counts them.
pub(crate) struct Steps {
    file: Id,
    starts: Vec<(Id, Pos)>,
}

impl Steps {
    #[cold]
    pub fn note(&mut self, module: &mut Builder, at: Pos) {
        self.starts.push((module.bound(), at));
        module.set_line(self.file, self.starts.len() as u32);
    }
}

/// The statement or declaration behind the instruction that `pick` gives the offset of, in words.
pub fn find_origin(
    tree: &Tree,
    shader: &Shader,
    names: &Names,
    options: &Options,
    pick: impl FnOnce(&[u32]) -> Option<usize>,
) -> Option<Pos> {
    let options = Options { debug: None, ..*options };
    let mut lowerer = Lowerer::new(tree, shader, names, &options);
    lowerer.progress.trace(Steps { file: lowerer.module.string(""), starts: Vec::new() });
    lowerer.write_module();
    let starts = lowerer.progress.take_trace()?.starts;
    let globals = lowerer.variables.globals().to_vec();
    let module = lowerer.finish().ok()?;
    let offset = pick(module.words())?;

    let before = module.instructions().take_while(|instruction| instruction.offset() < offset);
    let in_code = match before.filter(|instruction| matches!(instruction.op(), Op::Line | Op::FunctionEnd)).last() {
        Some(line) if line.op() == Op::Line => starts.get(line.word(2) as usize - 1).map(|&(_, at)| at),
        _ => None,
    };
    // A decoration has no result, and names its target first.
    let instruction = module.instructions_from(offset).next()?;
    let id = Id::from_word(instruction.result().unwrap_or(instruction.word(1)));
    let declared = globals.iter().find(|&&(_, global)| global == id).map(|&(variable, _)| tree[variable].at);
    let made = starts.iter().rfind(|&&(first, _)| first <= id).map(|&(_, at)| at);
    [in_code, declared, made].into_iter().flatten().find(|&at| at != Pos::NONE)
}
