//! How command lines, manifests and reports write origins and places.

use std::fmt;

use crate::{Descriptor, Origin, Place, Resource, Target, Translation};

fn pair(text: &str) -> Option<(u32, u32)> {
    let (first, second) = text.split_once(':')?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

fn descriptor(text: &str) -> Option<Descriptor> {
    pair(text).map(|(set, binding)| Descriptor { set, binding })
}

/// `SET:BINDING[INDEX]`
fn element(text: &str) -> Option<(Descriptor, u32)> {
    let (array, index) = text.strip_suffix(']')?.split_once('[')?;
    Some((descriptor(array)?, index.parse().ok()?))
}

impl Origin {
    /// Reads what an origin displays as, with each descriptor as `SET:BINDING`: `0:1`, `0:1:sampler` for the sampler
    /// of that, `0:1[2]` and `0:1[2]:sampler` for an element of an array, `0:1+0:2` for an image joined with a sampler,
    /// `0:1+none`, or `push-constants`.
    pub fn parse(text: &str) -> Option<Self> {
        if text == "push-constants" {
            Some(Self::PushConstants)
        } else if let Some(combined) = text.strip_suffix(":sampler") {
            let of_element = element(combined).map(|(array, index)| Self::SamplerOfElement { array, index });
            of_element.or_else(|| descriptor(combined).map(Self::SamplerOf))
        } else if let Some((array, index)) = element(text) {
            Some(Self::Element { array, index })
        } else if let Some((image, sampler)) = text.split_once('+') {
            let sampler = if sampler == "none" { None } else { Some(descriptor(sampler)?) };
            Some(Self::Joined { image: descriptor(image)?, sampler })
        } else {
            descriptor(text).map(Self::Descriptor)
        }
    }
}

impl Place {
    /// Reads `GROUP:BINDING`, or a binding alone for group 0.
    pub fn parse(text: &str) -> Option<Self> {
        let (group, binding) = pair(text).or_else(|| Some((0, text.parse().ok()?)))?;
        Some(Self { group, binding })
    }
}

impl fmt::Display for Descriptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.set, self.binding)
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Descriptor(descriptor) => descriptor.fmt(f),
            Self::SamplerOf(descriptor) => write!(f, "{descriptor}:sampler"),
            Self::Element { array, index } => write!(f, "{array}[{index}]"),
            Self::SamplerOfElement { array, index } => write!(f, "{array}[{index}]:sampler"),
            Self::Joined { image, sampler: Some(sampler) } => write!(f, "{image}+{sampler}"),
            Self::Joined { image, sampler: None } => write!(f, "{image}+none"),
            Self::PushConstants => f.write_str("push-constants"),
            Self::Named => f.write_str("by name"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.group, self.binding)
    }
}

impl Translation {
    /// Its resources as `spirant reflect` shows them.
    pub fn resource_table(&self) -> String {
        let rows = self.resources.iter().map(|resource| cells(resource).into());
        format!("Resources of {} in {}\n{}", self.entry_point, self.language, table(&HEADINGS, rows))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.resources.iter().map(|shared| {
            let stages = Vec::from_iter(shared.stages.iter().map(|stage| stage.name())).join(", ");
            cells(&shared.resource).into_iter().chain([stages]).collect()
        });
        write!(f, "Resources in {}\n{}", self.language, table(&[&HEADINGS[..], &["stages"]].concat(), rows))
    }
}

const HEADINGS: [&str; 4] = ["from", "to", "kind", "name"];

fn cells(resource: &Resource) -> [String; 4] {
    let place = resource.place.map_or("by name".into(), |place| place.to_string());
    [resource.origin.to_string(), place, format!("{:?}", resource.kind), resource.name.clone()]
}

fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    /// A cell that is wider pushes only its own row out of line.
    const WIDEST: usize = 60;
    let rows = Vec::from_iter(std::iter::once(headings.iter().map(ToString::to_string).collect()).chain(rows));
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0).min(WIDEST);
    let widths = Vec::from_iter((0..headings.len()).map(width));
    let line = |row: &Vec<String>| {
        let cells: String = row.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}")).collect();
        format!("{}\n", cells.trim_end())
    };
    if rows.len() == 1 { "  none\n".into() } else { rows.iter().map(line).collect() }
}

#[cfg(test)]
mod tests {
    use crate::{Origin, Place};

    #[test]
    fn origins_are_read_back() {
        for text in ["0:1", "2:3:sampler", "0:1[2]", "0:1[2]:sampler", "0:1+4:5", "0:1+none", "push-constants"] {
            assert_eq!(Origin::parse(text).unwrap().to_string(), text);
        }
        for text in ["", "1", "0:1:2", "0:-1", "0:1+", "sampler", "by name"] {
            assert_eq!(Origin::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_place_may_leave_out_its_group() {
        assert_eq!(Place::parse("7"), Some(Place { group: 0, binding: 7 }));
        assert_eq!(Place::parse("1:7"), Some(Place { group: 1, binding: 7 }));
        assert_eq!(Place::parse("1:"), None);
    }
}
