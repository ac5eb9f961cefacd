//! Names and decorations. Saying the same thing twice writes it once.

use std::hash::BuildHasher;

use super::{Builder, Home, Id, Section, words};
use crate::{Decoration, Op};

impl Builder {
    pub fn name(&mut self, id: Id, name: &str) {
        self.append_text(Section::Names, Op::Name, &[id], name, &[]);
    }

    pub fn member_name(&mut self, id: Id, member: u32, name: &str) {
        self.append_text(Section::Names, Op::MemberName, &[id, member], name, &[]);
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, literals: &[u32]) {
        self.annotate(Op::Decorate, &[id, decoration.0], literals);
    }

    pub fn decorate_member(&mut self, id: Id, member: u32, decoration: Decoration, literals: &[u32]) {
        self.annotate(Op::MemberDecorate, &[id, member, decoration.0], literals);
    }

    /// Any kind of decoration: `head` is its target, its member if it has one, and its number.
    pub fn annotate(&mut self, op: Op, head: &[u32], operands: &[u32]) {
        let section = &mut self.sections[Section::Annotations as usize];
        let start = section.end();
        section.push(op, head, operands);
        let hash_at = |offset| self.hasher.hash_one(section.instruction(offset));
        let hash = hash_at(start);
        if self.annotations.find(hash, |&known| section.instruction(known) == section.instruction(start)).is_some() {
            section.words.truncate(start as usize);
        } else {
            self.annotations.insert_unique(hash, start, |&known| hash_at(known));
        }
    }

    /// Whether an id has a decoration that takes no operands.
    pub fn has_decoration(&self, id: Id, decoration: Decoration) -> bool {
        let wanted = &[3 << 16 | u32::from(Op::Decorate), id, decoration.0][..];
        let section = &self.sections[Section::Annotations as usize];
        self.annotations.find(self.hasher.hash_one(wanted), |&known| section.instruction(known) == wanted).is_some()
    }

    pub(super) fn drop_annotations_of_removed_code(&mut self) {
        let all = std::mem::take(&mut self.section(Section::Annotations).words);
        for (_, words) in words::instructions(&all) {
            if self.definitions[words[1] as usize].home != Home::Removed {
                self.section(Section::Annotations).words.extend_from_slice(words);
            }
        }
    }
}
