//! Leaves one entry point, and only the instructions that do something.

use spirant_ir::view::{self, Call, EntryPoint, ExtInst, Literals};
use spirant_ir::{Flags, Id, Module, Section, Table};
use spirant_spirv::{BuiltIn, ExecutionMode, ExecutionModel, ExtSet, Op};

use crate::{Options, Refusal, Result};

/// The entry point being translated.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its `OpEntryPoint`, which lists its interface.
    pub declaration: Id,
    pub function: Id,
    pub stage: ExecutionModel,
    pub name: String,
}

impl Entry {
    pub fn has_mode(&self, module: &Module, mode: ExecutionMode) -> bool {
        self.mode(module, mode).is_some()
    }

    /// The parameters of an execution mode whose parameters are literals, if it has that.
    pub fn mode<'m>(&self, module: &'m Module, mode: ExecutionMode) -> Option<Literals<'m>> {
        let mut modes = module.section(Section::Modes).iter().filter_map(|&id| module.get::<view::ExecutionMode>(id));
        modes.find(|it| it.function == self.function && it.mode == mode).map(|it| it.parameters)
    }

    /// Constants, or specialization constants. The built-in counts before the modes (SPIR-V 1.6, `WorkgroupSize`).
    pub fn workgroup_size(&self, module: &mut Module) -> [Id; 3] {
        let is_built_in = |&&id: &&Id| {
            module[id].flags.contains(Flags::DECORATED) && module.built_in(id) == Some(BuiltIn::WorkgroupSize)
        };
        let built_in = module.section(Section::Globals).iter().filter(is_built_in).map(|&id| module.args(id).collect());
        let modes = module.section(Section::Modes).iter().filter_map(|&id| module.get::<view::ExecutionModeId>(id));
        let by_id = modes.filter(|it| it.mode == ExecutionMode::LocalSizeId).map(|it| it.parameters.iter().collect());
        if let Some(sizes) = built_in.chain(by_id).find_map(|sizes: Vec<Id>| sizes.try_into().ok()) {
            return sizes;
        }
        let literals = self.mode(module, ExecutionMode::LocalSize);
        [0, 1, 2].map(|axis| literals.and_then(|sizes| sizes.get(axis)).unwrap_or(1)).map(|size| module.uint(size))
    }
}

/// Drops the other entry points with their modes, inputs and outputs, the functions that are never called, and debug
/// information. Resources stay, used or not, as hosts expect of a translator.
pub fn isolate_entry_point(module: &mut Module, options: &Options) -> Result<Entry> {
    let entry = choose(module, options)?;
    super::limits::check(module)?;
    let mut is_foreign = Table::<bool>::new(module);
    for &declaration in module.section(Section::EntryPoints) {
        let ours = declaration == entry.declaration;
        let variables = module.args(declaration).filter(|&id| !ours && is_stage_variable(module, id));
        variables.for_each(|variable| is_foreign[variable] = true);
    }
    module.args(entry.declaration).for_each(|variable| is_foreign[variable] = false);

    if module.section(Section::EntryPoints).len() > 1 {
        module.retain(Section::Globals, |_, id| !is_foreign[id]);
    }
    module.retain(Section::EntryPoints, |_, id| id == entry.declaration);
    module.retain(Section::Modes, |module, id| module.args(id).next() == Some(entry.function));
    module.retain(Section::Trailer, |_, _| false);
    keep_called_functions(module, entry.function);
    drop_descriptions(module);
    Ok(entry)
}

fn drop_descriptions(module: &mut Module) {
    if module.section(Section::Imports).iter().all(|&import| module.imported_set(import) == Some(ExtSet::Std450)) {
        return;
    }
    module.retain(Section::Globals, |module, id| !is_description(module, id));
    module.edit_functions(|module, function| {
        function.variables.retain(|&id| !is_description(module, id));
        function.blocks.iter_mut().for_each(|block| block.body.retain(|&id| !is_description(module, id)));
        true
    });
}

fn choose(module: &Module, options: &Options) -> Result<Entry> {
    let entries = module.section(Section::EntryPoints).iter().filter_map(|&declaration| {
        let EntryPoint { model, function, name, .. } = module.get(declaration)?;
        let name = name.to_string();
        Some(Entry { declaration, function, stage: model, name })
    });
    let mut wanted = entries.filter(|entry| {
        options.entry_point.as_ref().is_none_or(|name| *name == entry.name)
            && options.stage.is_none_or(|stage| stage == entry.stage)
    });
    wanted.next().ok_or_else(|| Refusal::new(Id::NONE, "shaders without an entry point"))
}

fn is_stage_variable(module: &Module, id: Id) -> bool {
    use spirant_spirv::StorageClass as Class;
    module[id].op == Op::Variable && matches!(module.storage_class(id), Some(Class::Input | Class::Output))
}

/// Whether it only describes the module. `debugPrintfEXT` is non-semantic too, but a target may have it.
fn is_description(module: &Module, id: Id) -> bool {
    if !matches!(module[id].op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR) {
        return false;
    }
    match module.get(id) {
        Some(ExtInst { set: ExtSet::DebugPrintf, .. }) => false,
        Some(ExtInst { set: ExtSet::DebugInfo | ExtSet::OpenClDebugInfo, .. }) => true,
        Some(ExtInst { set, .. }) => set.is_non_semantic(),
        // The validator takes no other set that is unknown.
        None => true,
    }
}

fn keep_called_functions(module: &mut Module, entry_point: Id) {
    if module.functions.len() == 1 {
        return;
    }
    let mut numbers = Table::<usize>::new(module);
    for (number, function) in module.functions.iter().enumerate() {
        numbers[function.id] = number;
    }
    let mut is_called = Table::<bool>::new(module);
    let mut pending = vec![entry_point];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_called[id], true) {
            let calls = module.functions[numbers[id]].body().filter_map(|id| module.get::<Call>(id));
            calls.for_each(|call| pending.push(call.function));
        }
    }
    module.functions.retain(|function| is_called[function.id]);
}
