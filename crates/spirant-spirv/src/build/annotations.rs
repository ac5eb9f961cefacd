//! Names and decorations. Saying the same thing twice writes it once.

use super::table::Hash;
use super::{Builder, Home, Id, Section, words};
use crate::{Decoration, Op};

impl Builder {
    pub fn name(&mut self, id: Id, name: &str) {
        self.append_text(Section::Names, Op::Name, &[id.0], name, &[]);
    }

    pub fn member_name(&mut self, id: Id, member: u32, name: &str) {
        self.append_text(Section::Names, Op::MemberName, &[id.0, member], name, &[]);
    }

    pub fn decorate(&mut self, id: Id, decoration: Decoration, literals: &[u32]) {
        self.annotate(Op::Decorate, &[id.0, decoration.0], literals);
    }

    pub fn decorate_member(&mut self, id: Id, member: u32, decoration: Decoration, literals: &[u32]) {
        self.annotate(Op::MemberDecorate, &[id.0, member, decoration.0], literals);
    }

    pub fn decorate_by_id(&mut self, id: Id, decoration: Decoration, value: Id) {
        self.annotate(Op::DecorateId, &[id.0, decoration.0], &[value.0]);
    }

    pub fn decorate_member_by_id(&mut self, id: Id, member: u32, decoration: Decoration, value: Id) {
        self.annotate(Op::MemberDecorateIdEXT, &[id.0, member, decoration.0], &[value.0]);
    }

    /// Any kind of decoration: `head` is its target, its member if it has one, and its number.
    pub fn annotate(&mut self, op: Op, head: &[u32], operands: &[u32]) {
        let hash = self.annotation_hash(head, operands);
        if !self.has_annotation(hash, op, head, operands) {
            let section = &mut self.sections[Section::Annotations as usize];
            self.annotations.insert(hash, section.end());
            section.push_parts(op, head, operands.iter().copied(), &[]);
        }
    }

    /// Whether an id has a decoration that takes no operands.
    pub fn has_decoration(&self, id: Id, decoration: Decoration) -> bool {
        let head = [id.0, decoration.0];
        self.has_annotation(self.annotation_hash(&head, &[]), Op::Decorate, &head, &[])
    }

    fn annotation_hash(&self, head: &[u32], operands: &[u32]) -> Hash {
        self.annotations.hash(head[0], head[1..].iter().fold(0, |both, word| both << 16 ^ word), operands)
    }

    fn has_annotation(&self, hash: Hash, op: Op, head: &[u32], operands: &[u32]) -> bool {
        let section = &self.sections[Section::Annotations as usize];
        let is_same = |start| {
            Op(section.words[start as usize] as u16) == op
                && section.operands(start + 1, 1).iter().eq(head.iter().chain(operands))
        };
        self.annotations.candidates(hash).any(is_same)
    }

    pub(super) fn drop_annotations_of_removed_code(&mut self) {
        let all = std::mem::take(&mut self.section(Section::Annotations).words);
        for (_, words) in words::instructions(&all) {
            if self.definitions[Id(words[1])].home != Home::Removed {
                self.section(Section::Annotations).words.extend_from_slice(words);
            }
        }
    }
}
