//! Compiles the bindings of every shader in a list of cases that has a block.

use std::fs;
use std::path::Path;

use spirant_runner::Runner;
use spirant_spirv::read::Module;
use spirant_spirv::reflect::{DescriptorKind, reflect_with_records};

use super::host::Host;
use super::in_batches;
use crate::tally::{Outcome, Step, Tally, failure};
use crate::tools::{Tools, bytes};
use crate::{Options, Result};

/// The groups whose commands make a valid module.
const GROUPS: [&str; 3] = ["as", "core", "extensions"];

pub fn run(options: &Options, tools: &Tools, _: &mut Runner) -> Result {
    let hosts = Host::chosen(options, tools)?;
    let mut tally = Tally::new(options);
    let mut cases = Vec::new();
    for listing in &options.paths {
        let text = fs::read_to_string(listing).map_err(|error| format!("{}: {error}", listing.display()))?;
        let listing = std::path::absolute(listing)?;
        for command in text.lines().filter_map(command) {
            let file = format!("case{}.spv", cases.len());
            let folder = listing.parent().unwrap_or(&listing);
            if tally.attempt(command, || write_module(tools, folder, command, &file)).is_some() {
                cases.push((command.to_owned(), file));
            }
        }
    }
    in_batches(&mut tally, &cases, |batch| {
        for host in &hosts {
            host.generate(tools, batch.iter().map(|(_, file)| file))?;
            host.run(tools, host.empty_program())?;
        }
        Ok(vec![Outcome::Passed.because("its bindings compile", ""); batch.len()])
    });
    tally.finish()
}

fn command(line: &str) -> Option<&str> {
    let mut fields = line.split('\t');
    fields.next().filter(|group| GROUPS.contains(group))?;
    Some(fields.next()?.trim_end_matches(" -o out.spv"))
}

fn write_module(tools: &Tools, folder: &Path, command: &str, file: &str) -> Step<()> {
    let arguments: Vec<_> = command.split_whitespace().collect();
    let words =
        tools.module(folder, &arguments).map_err(|error| Outcome::LeftOut.because("does not compile", error))?;
    if !has_block(&words).map_err(failure("cannot be read"))? {
        return Err(Outcome::LeftOut.because("has no block", ""));
    }
    fs::write(tools.scratch().join(file), bytes(&words)).map_err(failure("cannot be written"))
}

fn has_block(words: &[u32]) -> Result<bool> {
    let (reflection, shader_records) = reflect_with_records(&Module::from_words(words)?)?;
    let mut kinds = reflection.bindings.iter().map(|binding| binding.kind);
    let has_buffer = kinds.any(|kind| matches!(kind, DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer));
    Ok(has_buffer || !reflection.push_constants.is_empty() || !shader_records.is_empty())
}
