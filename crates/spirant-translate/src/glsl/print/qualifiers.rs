//! The qualifiers that declarations share.

use spirant_ir::{Attribute, Id};
use spirant_spirv::Decoration;

use super::Printer;
use crate::glsl::tables::features;
use crate::glsl::tables::qualifiers::MEMORY;
use crate::{Place, Result};

impl Printer<'_> {
    /// `layout(a, b) `, or nothing.
    pub fn layout(&mut self, words: &[String]) {
        if !words.is_empty() {
            self.push("layout(");
            self.push(&words.join(", "));
            self.push(") ");
        }
    }

    pub fn place_words(&mut self, place: Option<Place>) -> Result<Vec<String>> {
        let Some(Place { group, binding }) = place else { return Ok(Vec::new()) };
        self.require(&features::BINDINGS)?;
        let set = self.target.is_vulkan.then(|| format!("set = {group}"));
        Ok(set.into_iter().chain([format!("binding = {binding}")]).collect())
    }

    /// The decorations of a variable or of the type of a physical pointer, with those that its accesses imply.
    pub fn memory_attributes(&self, holder: Id) -> Vec<Attribute> {
        let access = self.facts.survey.access[holder];
        let implied = [(access.is_coherent, Decoration::Coherent), (access.is_volatile, Decoration::Volatile)];
        self.module.attributes(holder).chain(implied.into_iter().filter(|row| row.0).map(|row| row.1.into())).collect()
    }

    pub fn memory_qualifiers(&mut self, is_wanted: impl Fn(Attribute) -> bool) {
        for (_, word) in MEMORY.into_iter().filter(|row| is_wanted(row.0.into())) {
            self.push(word);
            self.push(" ");
        }
    }
}
