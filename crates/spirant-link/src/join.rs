//! Reads all modules into one, and settles what holds for a whole module.

use hashbrown::HashSet;
use spirant_ir::view::{self, ConstantComposite, EntryPoint};
use spirant_ir::{Draft, Id, Module, Section};
use spirant_spirv::{AddressingModel, BuiltIn, Decoration, ExecutionMode, ExecutionModel, Version, read};

use crate::{Error, Options};

/// What one of the modules has brought.
struct Share {
    /// The functions of its entry points that have workgroups.
    kernels: Vec<Id>,
    /// Its constant that is decorated `WorkgroupSize`.
    size: Option<Id>,
}

pub fn join(modules: &[read::Module<'_>], options: Options) -> Result<Module, Error> {
    let first = modules.first().ok_or(Error::NoModules)?.version();
    let mut module = Module::new(first);
    let mut shares = Vec::new();
    for (index, source) in modules.iter().enumerate() {
        if source.version() != first && !options.allows_mixed_versions {
            return Err(Error::Versions(index, [first, source.version()]));
        }
        module.version = Version::max(module.version, source.version());
        let [entry_points, globals] = [Section::EntryPoints, Section::Globals].map(|it| module.section(it).len());
        module = module.join(source).map_err(Error::Unreadable)?;
        merge_models(&mut module).ok_or(Error::Models(index))?;
        let entries = module.section(Section::EntryPoints)[entry_points..].iter().filter_map(|&id| module.get(id));
        let kernels = entries.filter(has_workgroups).map(|entry| entry.function).collect();
        let is_size = |&id: &Id| module.built_in(id) == Some(BuiltIn::WorkgroupSize) && module.held_type(id).is_none();
        shares.push(Share { kernels, size: module.section(Section::Globals)[globals..].iter().copied().find(is_size) });
    }
    check_entry_points(&module)?;
    separate_workgroup_sizes(&mut module, &shares)?;
    Ok(module)
}

/// Leaves one `OpMemoryModel`, if the two that there may be agree. Device addresses only add to the logical model.
fn merge_models(module: &mut Module) -> Option<()> {
    let stated = module.section(Section::MemoryModel).iter().filter_map(|&id| Some((id, module.get(id)?)));
    let [(first, ours), (second, theirs)]: [(Id, view::MemoryModel); 2] = match stated.collect::<Vec<_>>().try_into() {
        Ok(pair) => pair,
        Err(_) => return Some(()),
    };
    let addressing = match (ours.addressing, theirs.addressing) {
        (AddressingModel::Logical, wider @ AddressingModel::PhysicalStorageBuffer64)
        | (wider @ AddressingModel::PhysicalStorageBuffer64, AddressingModel::Logical) => wider,
        (one, other) => (one == other).then_some(one)?,
    };
    module.rewrite(first, Draft::memory_model(addressing, (ours.memory == theirs.memory).then_some(ours.memory)?));
    module.retain(Section::MemoryModel, |_, id| id != second);
    Some(())
}

fn has_workgroups(entry: &EntryPoint<'_>) -> bool {
    use ExecutionModel as Stage;
    matches!(
        entry.model,
        Stage::GLCompute | Stage::Kernel | Stage::TaskNV | Stage::MeshNV | Stage::TaskEXT | Stage::MeshEXT
    )
}

fn check_entry_points(module: &Module) -> Result<(), Error> {
    let mut seen = HashSet::new();
    let mut entries = module.section(Section::EntryPoints).iter().filter_map(|&id| module.get::<EntryPoint>(id));
    match entries.find(|entry| !seen.insert((entry.model, entry.name.to_bytes()))) {
        Some(entry) => Err(Error::RepeatedEntryPoint(entry.name.to_string())),
        None => Ok(()),
    }
}

/// The built-in sets the size of every entry point in its module, so beside those of another module it becomes a mode.
fn separate_workgroup_sizes(module: &mut Module, shares: &[Share]) -> Result<(), Error> {
    let all: usize = shares.iter().map(|share| share.kernels.len()).sum();
    for (index, Share { kernels, size }) in shares.iter().enumerate() {
        let Some(size) = size.filter(|_| kernels.len() < all) else { continue };
        module.undecorate(size, Decoration::BuiltIn);
        if kernels.is_empty() {
            continue;
        }
        let known =
            module.get(size).and_then(|ConstantComposite { parts }| parts.iter().map(|it| module.index(it)).collect());
        let sizes: Vec<u32> = known.ok_or(Error::SharedWorkgroupSize(index))?;
        let kernels: HashSet<Id> = kernels.iter().copied().collect();
        module.retain(Section::Modes, |module, id| !sized_function(module, id).is_some_and(|it| kernels.contains(&it)));
        let mut kernels: Vec<Id> = kernels.into_iter().collect();
        kernels.sort_unstable();
        kernels
            .into_iter()
            .for_each(|it| _ = module.declare(Draft::execution_mode(it, ExecutionMode::LocalSize, &sizes)));
    }
    Ok(())
}

/// The function whose workgroup size a mode states.
fn sized_function(module: &Module, mode: Id) -> Option<Id> {
    match module.view(mode) {
        view::View::ExecutionMode(it) if it.mode == ExecutionMode::LocalSize => Some(it.function),
        view::View::ExecutionModeId(it) if it.mode == ExecutionMode::LocalSizeId => Some(it.function),
        _ => None,
    }
}
