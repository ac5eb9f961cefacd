//! The call graph, and what each function and variable inherits from the entry points that reach it.

use spirant_spirv::ExecutionMode;

use super::{EntryPoint, Function, Global, Index, Stages};
use crate::error::Check;

bitflags::bitflags! {
    /// Execution modes that some code needs and that an entry point does not have.
    #[derive(Clone, Copy, Default)]
    pub struct Lacks: u8 {
        const DERIVATIVE_GROUP = 1;
        const INTERLOCK = 1 << 1;
        const DEPTH_REPLACING = 1 << 2;
        /// The older floating-point controls, which `FPFastMathDefault` takes away.
        const OLD_FLOAT_CONTROLS = 1 << 3;
    }
}

/// What a set of entry points have between them, so that a rule about all of them is one test.
#[derive(Clone, Copy)]
pub struct Reach {
    pub stages: Stages,
    pub lacks: Lacks,
    /// The least `OutputVertices` and `OutputPrimitivesEXT`.
    pub mesh_outputs: [u32; 2],
}

impl Default for Reach {
    fn default() -> Self {
        Self { stages: Stages::empty(), lacks: Lacks::empty(), mesh_outputs: [u32::MAX; 2] }
    }
}

impl Reach {
    fn of(entry: &EntryPoint, index: &Index<'_>) -> Check<Self> {
        index.revisit(index.modes_of(entry.function).len())?;
        let mut reach = Self { stages: entry.stage, lacks: !Lacks::OLD_FLOAT_CONTROLS, ..Self::default() };
        reach.lacks.set(Lacks::DERIVATIVE_GROUP, entry.stage.intersects(Stages::GROUPED));
        for (mode, inst) in index.modes(entry) {
            match mode {
                any![ExecutionMode: DerivativeGroupQuadsKHR DerivativeGroupLinearKHR] => {
                    reach.lacks -= Lacks::DERIVATIVE_GROUP;
                }
                any![ExecutionMode: PixelInterlockOrderedEXT PixelInterlockUnorderedEXT SampleInterlockOrderedEXT
                    SampleInterlockUnorderedEXT ShadingRateInterlockOrderedEXT ShadingRateInterlockUnorderedEXT] => {
                    reach.lacks -= Lacks::INTERLOCK;
                }
                ExecutionMode::DepthReplacing => reach.lacks -= Lacks::DEPTH_REPLACING,
                ExecutionMode::FPFastMathDefault => reach.lacks |= Lacks::OLD_FLOAT_CONTROLS,
                ExecutionMode::OutputVertices => reach.mesh_outputs[0] = inst.word(3),
                ExecutionMode::OutputPrimitivesEXT => reach.mesh_outputs[1] = inst.word(3),
                _ => {}
            }
        }
        Ok(reach)
    }

    /// Returns whether anything was added.
    fn include(&mut self, other: Self) -> bool {
        let before = (self.stages, self.lacks.bits(), self.mesh_outputs);
        self.stages |= other.stages;
        self.lacks |= other.lacks;
        self.mesh_outputs = [0, 1].map(|which| self.mesh_outputs[which].min(other.mesh_outputs[which]));
        before != (self.stages, self.lacks.bits(), self.mesh_outputs)
    }
}

impl Index<'_> {
    /// The last function that starts at or before an offset.
    pub fn function_around(&self, offset: usize) -> Option<&Function> {
        self.functions[..self.functions.partition_point(|function| function.offset <= offset)].last()
    }

    fn function_number(&self, id: u32) -> Option<usize> {
        self.function(id).map(|_| self.definitions[id].place as usize)
    }

    /// The positions in `functions` of those that a function calls, with repeats.
    pub fn callees(&self, function: &Function) -> impl Iterator<Item = usize> {
        self.callees[function.callees.clone()].iter().filter_map(|&id| self.function_number(id))
    }

    /// The global variables that a function itself names.
    pub fn used_globals(&self, function: &Function) -> impl Iterator<Item = &Global> {
        self.used_globals[function.used_globals.clone()].iter().map(|&place| &self.globals[place as usize])
    }

    pub(super) fn spread_reach(&mut self) -> Check {
        let mut pending = Vec::new();
        for entry in &self.entry_points {
            let reach = Reach::of(entry, self)?;
            pending.extend(self.function_number(entry.function).map(|number| (number, reach)));
            for &id in &self.words[entry.offset..][..self.at(entry.offset).len()][entry.interface..] {
                if self.global(id).is_some() {
                    self.globals[self.definitions[id].place as usize].listed |= entry.stage;
                }
            }
        }
        while let Some((number, reach)) = pending.pop() {
            if self.functions[number].reach.include(reach) {
                self.revisit(self.functions[number].callees.len())?;
                pending.extend(self.callees(&self.functions[number]).map(|callee| (callee, reach)));
            }
        }
        for function in &self.functions {
            for &place in &self.used_globals[function.used_globals.clone()] {
                self.globals[place as usize].reach.include(function.reach);
            }
        }
        Ok(())
    }
}

/// Lists the functions under one entry point after another, in time that follows the length of each list.
pub struct CallWalk {
    seen: Vec<bool>,
    found: Vec<usize>,
}

impl CallWalk {
    pub fn new(index: &Index<'_>) -> Self {
        Self { seen: vec![false; index.functions.len()], found: Vec::new() }
    }

    pub fn under<'a>(&mut self, entry: &EntryPoint, index: &'a Index<'a>) -> Check<impl Iterator<Item = &'a Function>> {
        self.found.drain(..).for_each(|number| self.seen[number] = false);
        self.add(index.function_number(entry.function).into_iter());
        let mut next = 0;
        while let Some(&number) = self.found.get(next) {
            let function = &index.functions[number];
            index.revisit(1 + function.callees.len() + function.used_globals.len())?;
            self.add(index.callees(function));
            next += 1;
        }
        Ok(self.found.iter().map(|&number| &index.functions[number]))
    }

    fn add(&mut self, numbers: impl Iterator<Item = usize>) {
        self.found.extend(numbers.filter(|&number| !std::mem::replace(&mut self.seen[number], true)));
    }
}
