//! Reads the shapes of the types from a generated C header, as a user would, to learn where they have helper structs.

use std::collections::HashMap;

use super::block::{Selector, TAIL_LENGTH};

/// A field, and the indices that follow it, each with the length of its array.
pub struct Hop {
    pub field: String,
    pub indices: Vec<(usize, usize)>,
}

#[derive(Clone)]
struct Shape<'a> {
    element: &'a str,
    /// Innermost first.
    lengths: Vec<usize>,
}

#[derive(Default)]
pub struct Header<'a> {
    /// By the names of the struct and the field.
    fields: HashMap<(&'a str, &'a str), Shape<'a>>,
    aliases: HashMap<&'a str, Shape<'a>>,
}

impl<'a> Header<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut header = Self::default();
        let mut structure = "";
        for line in text.lines() {
            if let Some(rest) = line.strip_prefix("typedef struct ") {
                structure = rest.trim_end_matches(" {");
            } else if let Some((name, shape)) = line.strip_prefix("typedef ").and_then(|rest| header.declared(rest)) {
                header.aliases.insert(name, shape);
            } else if let Some((name, shape)) = line.strip_prefix("    ").and_then(|rest| header.declared(rest)) {
                header.fields.insert((structure, name), shape);
            }
        }
        header
    }

    /// Takes the likes of `float m0[3][4];` apart.
    fn declared(&self, text: &'a str) -> Option<(&'a str, Shape<'a>)> {
        let (element, declarator) = text.split_once(';')?.0.split_once(' ')?;
        let mut parts = declarator.split('[');
        let name = parts.next()?;
        let lengths = parts.rev().map(|part| part.trim_end_matches(']').parse().ok()).collect::<Option<_>>()?;
        Some((name, Shape { element: self.resolved(element), lengths }))
    }

    fn resolved(&self, name: &'a str) -> &'a str {
        self.aliases.get(name).map_or(name, |shape| shape.element)
    }

    /// The host's way along `path`, from the struct `block`.
    pub fn hops(&self, block: &'a str, path: &[Selector]) -> Option<Vec<Hop>> {
        let shape = Shape { element: self.resolved(block), lengths: Vec::new() };
        let mut walk = Walk { header: self, shape, hops: Vec::new() };
        for selector in path {
            match selector {
                Selector::Member(name) if name == "tail" => {
                    walk.shape = self.aliases.get(&*format!("{block}_tail"))?.clone();
                    walk.shape.lengths.push(TAIL_LENGTH);
                    walk.hops.push(Hop { field: name.clone(), indices: Vec::new() });
                }
                Selector::Member(name) => walk.enter(name)?,
                Selector::Index(index) => walk.index(*index)?,
            }
            while walk.enter("value").is_some() {}
        }
        Some(walk.hops)
    }
}

struct Walk<'h, 'a> {
    header: &'h Header<'a>,
    shape: Shape<'a>,
    hops: Vec<Hop>,
}

impl<'a> Walk<'_, 'a> {
    fn field(&self, name: &str) -> Option<Shape<'a>> {
        let fields: &HashMap<(&str, &str), Shape<'a>> = &self.header.fields;
        fields.get(&(self.shape.element, name)).filter(|_| self.shape.lengths.is_empty()).cloned()
    }

    fn enter(&mut self, name: &str) -> Option<()> {
        self.shape = self.field(name)?;
        self.hops.push(Hop { field: name.into(), indices: Vec::new() });
        Some(())
    }

    fn index(&mut self, index: usize) -> Option<()> {
        match self.field("first") {
            Some(first) if first.lengths.last() == Some(&index) => return self.enter("last"),
            Some(_) => self.enter("first")?,
            None => {}
        }
        let length = self.shape.lengths.pop()?;
        self.hops.last_mut()?.indices.push((index, length));
        Some(())
    }
}
