//! Shaders that have been parsed, and their way into one program.

use std::sync::{Arc, Mutex, OnceLock};

use spirant::{Options, Program, Source};

/// What a program needs of a shader. The shader may be parsed after it is added, and deleted before the program.
pub type Parsed = Arc<OnceLock<Unit>>;

pub struct Unit {
    pub source: Source,
    pub options: Options,
    /// A program of this shader alone. Linking changes it, so it serves only the first who asks.
    checked: Mutex<Option<Program<'static>>>,
}

impl Unit {
    pub fn new(source: Source, options: Options, checked: Program<'static>) -> Self {
        Self { source, options, checked: Mutex::new(Some(checked)) }
    }

    fn add_to(&self, program: &mut Program<'_>, is_library: bool) {
        let mut options = self.options.clone();
        options.glsl.compile_only = is_library;
        program.set_options(options);
        _ = program.add(&self.source);
    }

    fn take_checked(&self) -> Option<Program<'static>> {
        self.checked.lock().ok()?.take()
    }
}

/// A program of all the units, with `options` for what follows.
///
/// Units that are linked must share a tree, so only one can bring its own, and the rest are parsed into that. The
/// longest does, of those that come first in their stage: the order of a stage's units shows in its module.
pub fn join(units: &[&Unit], options: Options) -> Program<'static> {
    let is_library = options.glsl.compile_only;
    let leads = |&index: &usize| units[..index].iter().all(|earlier| earlier.source.stage != units[index].source.stage);
    let longest = (0..units.len()).filter(leads).max_by_key(|&index| units[index].source.text.len());
    let (host, mut program) = match longest.filter(|_| !is_library).and_then(|index| units[index].take_checked()) {
        Some(program) => (longest, program),
        None => (None, Program::owning(options.clone())),
    };
    for (_, unit) in units.iter().enumerate().filter(|&(index, _)| Some(index) != host) {
        unit.add_to(&mut program, is_library);
    }
    program.set_options(options);
    program
}
