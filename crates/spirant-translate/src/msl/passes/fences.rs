//! Without a fence, a thread's read of a texture need not see its own earlier write.

use hashbrown::HashMap;
use spirant_ir::view::{Call, ImageRead, ImageWrite, Load, LoopMerge, View};
use spirant_ir::{Function, Id, Module, Table};
use spirant_spirv::Op;

use crate::{Refusal, Result};

/// The position of a block, and that of an instruction in it.
type Time = (usize, usize);

/// The reads and writes of one image.
struct Accesses {
    /// That which has them all, if one does.
    function: Option<Id>,
    first_write: Option<Time>,
    last_read: Option<(Time, Id)>,
}

#[derive(Default)]
struct Survey {
    images: HashMap<Id, Accesses>,
    /// For a function that is called from one place, outside loops, its caller. Otherwise itself.
    callers: Table<Id>,
}

/// Refuses a read that may follow a write. It is safe only if all reads come first, in a function that runs once.
pub(super) fn refuse_reads_after_writes(module: &Module) -> Result<()> {
    if !module.has_any(|op| op == Op::ImageWrite) {
        return Ok(());
    }
    let mut survey = Survey::default();
    module.functions.iter().for_each(|function| survey.function(module, function));
    let unordered = survey.images.values().filter_map(|accesses| {
        let (read_at, read) = accesses.last_read?;
        let is_ordered = read_at < accesses.first_write? && accesses.function.is_some_and(|it| survey.runs_once(it));
        (!is_ordered).then_some(read)
    });
    let lacked = "order between a write to a texture and a later read, unless `texture-fences` is set";
    unordered.min().map_or(Ok(()), |read| Err(Refusal::new(read, lacked)))
}

impl Survey {
    fn function(&mut self, module: &Module, function: &Function) {
        // The blocks of the outermost loop so far. Within it, a write counts as at its start, and a read as at its end.
        let mut span = 0..0;
        for (position, block) in function.blocks.iter().enumerate() {
            if let Some(LoopMerge { merge, .. }) = module.get(block.merge).filter(|_| !span.contains(&position)) {
                span = position..module.position(merge);
            }
            let is_in_loop = span.contains(&position);
            for (number, &id) in block.body.iter().enumerate() {
                let [early, late] =
                    if is_in_loop { [(span.start, 0), (span.end - 1, usize::MAX)] } else { [(position, number); 2] };
                match module.view(id) {
                    View::ImageWrite(ImageWrite { image, .. }) => {
                        _ = self.of(module, image, function).first_write.get_or_insert(early)
                    }
                    View::ImageRead(ImageRead { image, .. }) => {
                        self.of(module, image, function).last_read = Some((late, id))
                    }
                    View::Call(Call { function: callee, .. }) => {
                        self.callers[callee] =
                            if is_in_loop || self.callers[callee].is_some() { callee } else { function.id };
                    }
                    _ => {}
                }
            }
        }
    }

    fn of(&mut self, module: &Module, image: Id, function: &Function) -> &mut Accesses {
        let variable = module.get(image).map_or(image, |Load { pointer, .. }| module.root(pointer));
        let new = Accesses { function: Some(function.id), first_write: None, last_read: None };
        let accesses = self.images.entry(variable).or_insert(new);
        accesses.function = accesses.function.filter(|&known| known == function.id);
        accesses
    }

    /// A cycle of calls that the entry point reaches has a function with two callers, so this ends.
    fn runs_once(&self, mut function: Id) -> bool {
        while self.callers[function].is_some() && self.callers[function] != function {
            function = self.callers[function];
        }
        !self.callers[function].is_some()
    }
}
