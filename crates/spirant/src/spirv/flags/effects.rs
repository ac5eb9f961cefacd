//! The flags that are wanted for their effect and take an argument. Each function reads that, and gives the change.

use spirant_ir::Module;
use spirant_transform::{Result, interface, resources};

pub(super) type Change = Box<dyn Fn(&mut Module) -> Result<()> + Send + Sync + std::panic::RefUnwindSafe>;

fn pair(text: &str) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(':')?;
    first.parse().ok().zip(second.parse().ok())
}

pub(super) fn combine_samplers(argument: &str) -> Option<Change> {
    let places: Vec<(u32, u32)> = argument.split_whitespace().map(pair).collect::<Option<_>>()?;
    Some(Box::new(move |module| resources::combine_samplers(module, &places)))
}

pub(super) fn move_descriptor_set(argument: &str) -> Option<Change> {
    let (from, to) = pair(argument)?;
    Some(Box::new(move |module| {
        resources::move_descriptor_set(module, from, to);
        Ok(())
    }))
}

pub(super) fn set_reconvergence(argument: &str) -> Option<Change> {
    let is_wanted = [("add", true), ("remove", false)].into_iter().find(|row| row.0 == argument)?.1;
    Some(Box::new(move |module| {
        interface::set_maximal_reconvergence(module, is_wanted);
        Ok(())
    }))
}
