//! Times each feature, through each interface that offers it, beside its peers. `docs/benchmark.md` gives the method.
//!
//! Three tables say what is timed: [`inputs::INPUTS`], [`features::FEATURES`] and [`tools::TOOLS`].

mod chart;
mod features;
mod inputs;
mod measure;
mod options;
mod report;
mod tools;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use self::features::{FEATURES, Feature};
use self::inputs::{Files, Input, Size};
use self::measure::{Cost, Entrant, summary};
use self::options::Options;
use self::report::{Race, Row};
use self::tools::{Side, Tool, Toolbox};
use crate::{Result, dist, root};

pub fn run(arguments: &[String]) -> Result {
    let options = Options::parse(arguments)?;
    if let Some(folder) = &options.inputs {
        return inputs::write_all(folder, &options);
    }
    let scratch = tempfile::tempdir()?;
    let dist = options.dist.clone().map_or_else(dist::make, Ok)?;
    let toolbox = Toolbox::new(&dist, scratch.path())?;
    let mut bench = Bench { options: &options, toolbox, scratch: scratch.path(), gaps: BTreeSet::new() };
    let mut rows = Vec::new();
    for (feature, input) in FEATURES.iter().flat_map(Feature::cases).filter(|&case| options.selects(case)) {
        eprintln!("{} {}", feature.name, input.name);
        match bench.case(feature, input) {
            Ok(more) => rows.extend(more),
            Err(error) => _ = bench.gaps.insert(format!("{} on {}: {error}", feature.name, input.name)),
        }
    }
    let tables = report::tables(&rows, &bench.gaps);
    println!("{tables}");
    if options.writes_docs {
        report::replace_in(&root().join("docs/benchmark.md"), &tables)?;
        fs::write(root().join("docs/speed.svg"), chart::draw(&rows))?;
    }
    if bench.gaps.is_empty() { Ok(()) } else { Err("not everything was measured".into()) }
}

struct Bench<'a> {
    options: &'a Options,
    toolbox: Toolbox,
    scratch: &'a Path,
    /// Why something that should have been timed was not.
    gaps: BTreeSet<String>,
}

impl Bench<'_> {
    /// A row for each of our interfaces that offers the feature.
    fn case(&mut self, feature: &'static Feature, input: &'static Input) -> Result<Vec<Row>> {
        let mut rows: Vec<_> = self.options.interfaces().into_iter().map(|it| Row::new(feature, input, it)).collect();
        rows.retain(|row| feature.tools().any(|(tool, _)| tool.side == Side::Ours(row.interface)));
        if rows.is_empty() {
            return Ok(rows);
        }
        for &size in input.sizes() {
            let folder = tempfile::tempdir_in(self.scratch)?;
            let files = input.write(size, folder.path(), self.options)?;
            let (costs, empty) = self.race(feature, input, &files, |side| match side {
                Side::Ours(interface) => rows.iter().any(|row| row.interface == interface),
                Side::Peer(kind) => size != Size::Tenth && rows.iter().any(|row| row.interface.kind() == kind),
            })?;
            for row in &mut rows {
                row.races[size as usize] = Race::judge(row.interface, &costs, empty);
            }
        }
        Ok(rows)
    }

    /// What the feature costs with each tool that takes part, and the time of an empty process among them.
    fn race(
        &mut self,
        feature: &Feature,
        input: &Input,
        files: &Files,
        takes_part: impl Fn(Side) -> bool,
    ) -> Result<(Vec<(&'static Tool, Cost)>, f64)> {
        feature.preparations().try_for_each(|arguments| self.toolbox.make_module(files, arguments))?;
        let (mut tools, mut entrants) = (Vec::new(), vec![self.toolbox.empty_process()]);
        for (tool, arguments) in feature.tools().filter(|(tool, _)| takes_part(tool.side) && tool.accepts(input)) {
            match self.toolbox.start(tool) {
                Ok(start) => {
                    let lines = files.expand(arguments).into_iter().map(|line| tools::commands(start, &line));
                    let commands = lines.collect::<Result<Vec<_>>>()?.concat();
                    tools.push(tool);
                    entrants.push(Entrant::new(commands, tool.side.kind(), feature.finds_errors()));
                }
                Err(error) => {
                    _ = self.gaps.insert(format!("{} is missing: {}", tool.label, summary(&error.to_string())))
                }
            }
        }
        let mut outcomes = measure::take_turns(entrants, &files.folder)?.into_iter();
        let empty = outcomes.next().ok_or("no empty process ran")??.seconds;
        let mut costs = Vec::new();
        for (tool, outcome) in tools.into_iter().zip(outcomes) {
            match outcome {
                Ok(cost) => costs.push((tool, cost)),
                Err(error) => _ = self.gaps.insert(format!("{} on {}: {error}", feature.name, input.name)),
            }
        }
        Ok((costs, empty))
    }
}
