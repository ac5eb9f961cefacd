//! Turns costs into ratios, and those into tables.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::features::Feature;
use super::inputs::{Input, Size};
use super::measure::Cost;
use super::tools::{Interface, Kind, Side, Tool};
use crate::Result;

/// What stands between these in a page is the benchmark's.
const MARKS: [&str; 2] = ["<!-- results -->\n", "<!-- end of results -->"];

const LEAST_RATIO: f64 = 2.0;
const MOST_GROWTH: f64 = 12.0;
const MOST_GROWTH_OPTIMIZING: f64 = 15.0;

/// The outcome for one interface on one input.
#[derive(Clone, Copy)]
pub struct Race {
    pub ours: Cost,
    pub peer: Option<(&'static str, Cost)>,
    /// The seconds of an empty process, or zero for a library.
    empty: f64,
}

impl Race {
    /// Sets the slowest of our tools for the interface against the fastest peer.
    pub fn judge(interface: Interface, costs: &[(&'static Tool, Cost)], empty: f64) -> Option<Self> {
        let of = |side| costs.iter().filter(move |(tool, _)| tool.side == side).map(|&(tool, cost)| (tool.label, cost));
        let by_time = |a: &(_, Cost), b: &(_, Cost)| a.1.seconds.total_cmp(&b.1.seconds);
        Some(Self {
            ours: of(Side::Ours(interface)).max_by(by_time)?.1,
            peer: of(Side::Peer(interface.kind())).min_by(by_time),
            empty: if interface.kind() == Kind::Process { empty } else { 0.0 },
        })
    }

    pub fn ratio(self) -> Option<f64> {
        Some(self.peer?.1.seconds / self.ours.seconds)
    }

    fn net_ratio(self) -> Option<f64> {
        Some((self.peer?.1.seconds - self.empty) / self.net_seconds())
    }

    fn net_seconds(self) -> f64 {
        self.ours.seconds - self.empty
    }
}

pub struct Row {
    pub feature: &'static Feature,
    pub input: &'static Input,
    pub interface: Interface,
    /// By [`Size`].
    pub races: [Option<Race>; 3],
}

impl Row {
    pub fn new(feature: &'static Feature, input: &'static Input, interface: Interface) -> Self {
        Self { feature, input, interface, races: [None; 3] }
    }

    pub fn race(&self, size: Size) -> Option<Race> {
        self.races[size as usize]
    }

    /// What ten times the input does to our time and to our memory.
    fn growth(&self) -> Option<[f64; 2]> {
        let (tenth, large) = (self.race(Size::Tenth)?, self.race(Size::Large)?);
        Some([large.net_seconds() / tenth.net_seconds(), large.ours.mebibytes / tenth.ours.mebibytes])
    }

    /// A figure that misses its goal is bold.
    fn markdown(&self) -> String {
        let (small, large) = (self.race(Size::Small), self.race(Size::Large));
        let bold_if = |is_missed, value| if is_missed { format!("**{}**", figure(value)) } else { figure(value) };
        let ratio = |value: f64| bold_if(value < LEAST_RATIO, value);
        let is_optimizing = ["-O", "opt", "project", "opencl"].contains(&self.feature.name);
        let growth = |value| bold_if(value > if is_optimizing { MOST_GROWTH_OPTIMIZING } else { MOST_GROWTH }, value);
        let time = |race: Option<Race>| race.map(|race| figure(race.ours.seconds * 1e3));
        let peer = |race: Option<Race>| Some(race?.peer?.0.to_owned());
        let small_ratio = small.and_then(|race| match self.interface.kind() {
            Kind::Process => Some(format!("{} ({})", figure(race.ratio()?), ratio(race.net_ratio()?))),
            Kind::Library => race.ratio().map(ratio),
        });
        let memory = large.map(|race| {
            let costs = [Some(race.ours), race.peer.map(|peer| peer.1)];
            costs.into_iter().flatten().map(|cost| figure(cost.mebibytes)).collect::<Vec<_>>().join(" / ")
        });
        let cells = [
            time(small),
            peer(small),
            small_ratio,
            time(large),
            peer(large),
            large.and_then(Race::ratio).map(ratio),
            memory,
            self.growth().map(|factors| factors.map(growth).join(", ")),
        ];
        format!(
            "| {} | {} | {} |\n",
            self.feature.name,
            self.input.name,
            cells.map(Option::unwrap_or_default).join(" | ")
        )
    }
}

pub fn tables(rows: &[Row], gaps: &BTreeSet<String>) -> String {
    const TITLES: [&str; 6] =
        ["The program", "`spirant build`", "The Rust library", "The C libraries", "`spirant.h`", "Python"];
    const HEAD: &str = "| Feature | Input | Small, ms | Peer | Ratio | Large, ms | Peer | Ratio | MiB | Growth |\n\
                        |---|---|--:|---|--:|--:|---|--:|--:|--:|\n";
    let mut text = format!("Measured on {}.", machine());
    let races = rows.iter().filter(|row| row.interface.kind() == Kind::Process).filter_map(|row| row.race(Size::Small));
    if let Some(empty) = races.map(|race| race.empty).min_by(f64::total_cmp) {
        text += &format!(" An empty process takes {} ms or more.", figure(empty * 1e3));
    }
    text.push('\n');
    for (interface, title) in Interface::ALL.into_iter().zip(TITLES) {
        let rows = rows.iter().filter(|row| row.interface == interface && row.races.iter().any(Option::is_some));
        let body: String = rows.map(Row::markdown).collect();
        if !body.is_empty() {
            text += &format!("\n### {title}\n\n{HEAD}{body}");
        }
    }
    if !gaps.is_empty() {
        text += "\n### Not measured\n\n";
        text.extend(gaps.iter().map(|gap| format!("- {gap}\n")));
    }
    text
}

pub fn replace_in(page: &Path, tables: &str) -> Result {
    let (text, [start, end]) = (fs::read_to_string(page)?, MARKS);
    let parts = text.split_once(start).and_then(|(before, rest)| Some((before, rest.split_once(end)?.1)));
    let (before, after) = parts.ok_or(format!("{} lacks the marks {MARKS:?}", page.display()))?;
    Ok(fs::write(page, format!("{before}{start}{tables}{end}{after}"))?)
}

/// Two significant digits, or a whole number.
pub fn figure(value: f64) -> String {
    // What rounds up to a power of ten has no more decimals than that.
    let decimals = (1.0 - (value.abs() / 0.995).log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}

fn machine() -> String {
    let facts = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = facts.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{cores} cores of {}", model.map_or("an unknown processor", |(_, name)| name))
}
