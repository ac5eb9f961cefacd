//! Finds out what is done with each image and sampler.

use spirant_ir::view::{Call, SampledImage, View};
use spirant_ir::{Id, Module, Table};
use spirant_spirv::{Class, Op};
use spirant_transform::resources::is_handle_or_pointer;

/// What is done with an image or a sampler.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageUse {
    /// It samples or gathers with a reference, so it is a depth texture or a comparison sampler.
    pub compares: bool,
    /// It samples or gathers without one.
    pub samples: bool,
    pub reads: bool,
    pub writes: bool,
}

/// The uses of each variable and parameter. An argument and its parameter need one type, so they count as one.
pub struct ImageUses {
    leaders: Table<Id>,
    uses: Table<ImageUse>,
}

impl ImageUses {
    pub fn new(module: &Module) -> Self {
        let mut all = Self { leaders: Table::new(module), uses: Table::new(module) };
        if module.has_any(|op| matches!(op, Op::TypeImage | Op::TypeSampler)) {
            all.join_arguments(module);
            let is_on_image = |op: Op| op.class() == Class::Image || op == Op::ImageTexelPointer;
            module.code_with(is_on_image).for_each(|id| all.note(module, id));
        }
        all
    }

    /// `handle` is a variable or a parameter, or what is loaded from one.
    pub fn of(&self, module: &Module, handle: Id) -> ImageUse {
        self.uses[self.leader(module, handle)]
    }

    fn leader(&self, module: &Module, handle: Id) -> Id {
        let mut leader = handle;
        while matches!(module[leader].op, Op::Load | Op::CopyObject | Op::Image) || module[leader].is_access_chain() {
            leader = module.args(leader).next().unwrap_or_default();
        }
        while self.leaders[leader].is_some() {
            leader = self.leaders[leader];
        }
        leader
    }

    fn join_arguments(&mut self, module: &Module) {
        let mut parameters = module.functions.iter().flat_map(|function| &function.parameters);
        if !parameters.any(|&parameter| is_handle_or_pointer(module, parameter)) {
            return;
        }
        let mut numbers = Table::<usize>::new(module);
        (0..).zip(&module.functions).for_each(|(number, function)| numbers[function.id] = number);
        // Joining the smaller set to the larger keeps the paths to leaders short.
        let mut followers = Table::<u32>::new(module);
        let calls = module.code().filter_map(|id| module.get(id));
        for Call { function, arguments } in calls {
            for (argument, &parameter) in arguments.iter().zip(&module.functions[numbers[function]].parameters) {
                let mut pair = [argument, parameter].map(|handle| self.leader(module, handle));
                if is_handle_or_pointer(module, argument) && pair[0] != pair[1] {
                    pair.sort_by_key(|&leader| followers[leader]);
                    self.leaders[pair[0]] = pair[1];
                    followers[pair[1]] += followers[pair[0]] + 1;
                }
            }
        }
    }

    fn note(&mut self, module: &Module, id: Id) {
        let (handle, mark): (Id, fn(&mut ImageUse)) = match module.view(id) {
            View::ImageCompare(compare) => (compare.sampled_image, |it| it.compares = true),
            View::ImageSample(sample) => (sample.sampled_image, |it| it.samples = true),
            View::ImageGather(gather) => (gather.sampled_image, |it| it.samples = true),
            View::ImageRead(read) => (read.image, |it| it.reads = true),
            View::ImageWrite(write) => (write.image, |it| it.writes = true),
            View::ImageTexelPointer(texel) => (texel.image, |it| (it.reads, it.writes) = (true, true)),
            _ => return,
        };
        for part in module.get(handle).map_or([handle; 2], |SampledImage { image, sampler }| [image, sampler]) {
            let leader = self.leader(module, part);
            mark(&mut self.uses[leader]);
        }
    }
}
