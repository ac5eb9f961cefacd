//! clspv's options. Each takes one dash or two, and has its value after `=` or as the next word.

use spirant_bridge::words::opencl::{choice, definition, set, split_value};

use super::{Product, Request};

impl Request {
    /// `None` if there is no such option, or its value is bad.
    pub(super) fn apply(&mut self, option: &str, rest: &mut impl Iterator<Item = String>) -> Option<()> {
        let (name, given) = match option.split_at_checked(1) {
            Some((name @ ("D" | "I"), joined)) => (name, Some(joined).filter(|joined| !joined.is_empty())),
            _ => split_value(option),
        };
        let mut value = || given.map(str::to_owned).or_else(|| rest.next());
        match name {
            "o" => self.output = Some(value()?.into()),
            "output-format" | "mfmt" => self.product = Product::of_format(&value()?)?,
            "E" => self.only_preprocesses = true,
            "create-library" => self.product = Product::Object,
            "I" => self.includer.search_path.push(value()?.into()),
            "D" => self.options.defines.push(definition(&value()?)),
            "x" => self.reads_objects = choice(&value()?, &["cl"], &["ir"])?,
            _ => set(&mut self.options, name, given, rest)?,
        }
        Some(())
    }
}
