//! Has each host fill generated blocks through their bindings, and a shader read the bytes back.

use std::fs;

use spirant_runner::{Inputs, Place, Reference, Runner, Shader};

use super::block::{Block, Home, Leaf};
use super::header::Header;
use super::host::Host;
use super::in_batches;
use super::program::{Filling, program};
use crate::tally::{Outcome, Step, Tally, Verdict, failure};
use crate::tools::Tools;
use crate::{Options, Result};

const BUFFER: Place = Place::Binding { set: 0, binding: 0, element: 0 };
const RESULTS: Place = Place::Binding { set: 0, binding: 1, element: 0 };

/// The name of the shader's file, and its block.
type Case = (String, Block);

pub fn run(options: &Options, tools: &Tools, runner: &mut Runner) -> Result {
    let hosts = Host::chosen(options, tools)?;
    let mut tally = Tally::new(options);
    let mut cases = Vec::new();
    for seed in options.first..options.first + options.count {
        let file = format!("b{seed}.comp");
        if let Some(block) = tally.attempt(&file, || Ok(Block::new(seed))) {
            fs::write(tools.scratch().join(&file), &block.source)?;
            tools.keep(&file, block.source.as_bytes())?;
            cases.push((file, block));
        }
    }
    in_batches(&mut tally, &cases, |batch| {
        let printed = fill(tools, &hosts, batch)?;
        let check = |(index, case): (usize, &Case)| {
            let lines: Vec<_> = printed.iter().map(|lines| lines[index].as_str()).collect();
            read_back(tools, runner, case, &lines).unwrap_or_else(|verdict| verdict)
        };
        Ok(batch.iter().enumerate().map(check).collect())
    });
    tally.finish()
}

/// For each host, a line for each block.
fn fill(tools: &Tools, hosts: &[Host], batch: &[Case]) -> Step<Vec<Vec<String>>> {
    let files = || batch.iter().map(|(file, _)| file);
    let header = Host::C.generate(tools, files())?;
    let header = Header::read(&header);
    let mut fillings = Vec::new();
    for (file, block) in batch {
        let shader = file.replace('.', "_");
        let name = format!("{shader}_Block");
        let way = |leaf: &Leaf| header.hops(&name, &leaf.path).ok_or_else(|| leaf.access.clone());
        let ways = block.leaves.iter().map(way).collect::<std::result::Result<_, _>>();
        fillings.push(Filling { ways: ways.map_err(failure("the types lack a member"))?, shader, block });
    }
    let lines = |&host: &Host| {
        if host != Host::C {
            host.generate(tools, files())?;
        }
        let lines: Vec<_> = host.run(tools, &program(host, &fillings))?.lines().map(String::from).collect();
        if lines.len() == batch.len() {
            Ok(lines)
        } else {
            Err(failure("a host prints something else")(lines.concat()))
        }
    };
    hosts.iter().map(lines).collect()
}

fn read_back(tools: &Tools, runner: &mut Runner, (file, block): &Case, lines: &[&str]) -> Step<Verdict> {
    if lines.iter().any(|line| *line != lines[0]) {
        return Err(Outcome::Failed.because("the hosts write different bytes", lines.join("\n")));
    }
    let bytes = hex::decode(lines[0]).map_err(failure("a host prints something else"))?;
    let mut inputs = Inputs::default();
    inputs.contents.insert(RESULTS, vec![0; 8 * block.leaves.len()]);
    let place = match block.home {
        Home::Uniform | Home::Storage => BUFFER,
        Home::PushConstants => Place::PushConstants,
        Home::Pointee => {
            inputs.contents.insert(Place::PushConstants, vec![0; 8]);
            inputs.references.push(Reference { holder: Place::PushConstants, offset: 0, target: Place::Pointee(0) });
            Place::Pointee(0)
        }
    };
    inputs.contents.insert(place, bytes);

    let words =
        tools.module(tools.scratch(), &["--target-env", "vulkan1.2", file]).map_err(failure("has no module"))?;
    let outputs = runner.run(&Shader::new(words), &[inputs]).map_err(failure("does not run"))?;
    let results = outputs[0][&RESULTS].bytes.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes));
    match block.leaves.iter().zip(results).find(|(leaf, read)| leaf.value.expected != *read) {
        Some((leaf, read)) => {
            let detail = format!("block{} is {read:#x}, not {:#x}", leaf.access, leaf.value.expected);
            Err(Outcome::Failed.because("the shader reads another value", detail))
        }
        None => Ok(Outcome::Passed.because(&format!("the shader reads what was written, in {}", block.layout), "")),
    }
}
