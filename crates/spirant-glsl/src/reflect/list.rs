//! Lists of resources in which a name occurs once.

use std::fmt;

use hashbrown::HashMap;

/// A variable or a block. What does not apply to it is `None` or zero.
#[derive(Clone, Debug, Default)]
pub(super) struct Resource {
    pub offset: Option<u32>,
    /// The OpenGL enumerant of its type; a block has none.
    pub gl_type: Option<u32>,
    /// The elements of a variable, or the bytes of a block.
    pub size: u32,
    /// The place in its list of the block that it is, or is in.
    pub block: Option<u32>,
    pub binding: Option<u32>,
    /// A bit for each stage that uses it.
    pub stages: u32,
    pub members: Option<u32>,
    pub array_stride: u32,
    pub top_level_stride: u32,
}

#[derive(Debug, Default)]
pub(super) struct ResourceList {
    entries: Vec<(String, Resource)>,
    places: HashMap<String, u32>,
}

impl ResourceList {
    /// The resource of this name. A new one is made from the place that it gets.
    pub fn entry(&mut self, name: &str, make: impl FnOnce(u32) -> Resource) -> &mut Resource {
        let place = *self.places.entry_ref(name).or_insert_with(|| {
            let place = self.entries.len() as u32;
            self.entries.push((name.to_owned(), make(place)));
            place
        });
        &mut self.entries[place as usize].1
    }

    pub fn add_stages(&mut self, stages: u32) {
        self.entries.iter_mut().for_each(|(_, resource)| resource.stages |= stages);
    }
}

impl fmt::Display for ResourceList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, resource) in &self.entries {
            let &Resource { size, stages, members, array_stride, top_level_stride, .. } = resource;
            let [offset, block, binding] =
                [resource.offset, resource.block, resource.binding].map(|value| value.map_or(-1, i64::from));
            let gl_type = resource.gl_type.unwrap_or(u32::MAX);
            write!(f, "{name}: offset {offset}, type {gl_type:x}, size {size}, ")?;
            write!(f, "index {block}, binding {binding}, stages {stages}")?;
            if let Some(members) = members {
                write!(f, ", numMembers {members}")?;
            }
            for (label, stride) in [("arrayStride", array_stride), ("topLevelArrayStride", top_level_stride)] {
                if stride != 0 {
                    write!(f, ", {label} {stride}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
