//! The declarations of structs. Those that differ only in what WGSL cannot say become one.

use hashbrown::HashMap;
use spirant_ir::{Id, Module, Table};
use spirant_spirv::Op;

use super::Printer;
use crate::Result;
use crate::legalize::Field;
use crate::names::{Namer, Taken};
use crate::print::Text;
use crate::wgsl::reserved::is_keyword;

/// The most that Tint takes.
const MOST_MEMBERS: usize = 16383;

pub struct Structs {
    pub text: Text,
    /// For members, which hide nothing.
    pub namer: Namer,
    /// For each struct, where its members start in `members`.
    first_member: Table<u32>,
    members: Vec<String>,
    /// By the name that each wanted, and the text of its members.
    declared: HashMap<(String, String), Id>,
}

impl Structs {
    pub fn new(module: &Module) -> Self {
        Self {
            text: Text::default(),
            namer: Namer::new(module, is_keyword),
            first_member: Table::new(module),
            members: Vec::new(),
            declared: HashMap::new(),
        }
    }

    fn name_members(&mut self, module: &Module, ty: Id, is_wrapper: bool) {
        self.first_member[ty] = self.members.len() as u32;
        let members = module.members(ty).unwrap_or_default();
        let unnamed = if is_wrapper { "value" } else { "" };
        let wanted = members.iter().map(|member| member.name.map_or(unnamed.into(), |name| name.to_string()));
        let mut taken = Taken::new();
        // There is one more, for a member that only takes room.
        for (index, wanted) in wanted.chain(["padding".into()]).enumerate() {
            self.members.push(self.namer.member(&wanted, index, &mut taken));
        }
    }
}

impl Printer<'_> {
    /// Names a struct and its members, and declares it after those that it holds, unless that has been done.
    pub(super) fn declare_struct(&mut self, ty: Id) -> Result<()> {
        if !self.need(ty) {
            return Ok(());
        }
        if self.module.operands(ty).len() >= MOST_MEMBERS {
            return Err(self.refusal("structs with so many members"));
        }
        let is_wrapper = self.lowered.layouts.is_wrapper(ty);
        self.structs.name_members(self.module, ty, is_wrapper);
        let outer = std::mem::take(&mut self.text);
        self.text.open();
        match self.lowered.layouts.fields(self.module, ty) {
            Some(fields) => self.placed_members(ty, &fields)?,
            None => self.members(ty)?,
        }
        self.text.close();
        let body = std::mem::replace(&mut self.text, outer).finish();

        let stated = self.module.name_of(ty).map(|name| name.to_string()).filter(|name| !name.is_empty());
        let key = (stated.unwrap_or_else(|| if is_wrapper { "Padded" } else { "Struct" }.into()), body);
        if let Some(&same) = self.structs.declared.get(&key) {
            let name = self.names.get(same).to_owned();
            self.names.set(ty, &name);
            return Ok(());
        }
        let text = &mut self.structs.text;
        text.blank_line();
        text.line();
        ["struct ", self.names.name_global_after(ty, &key.0), key.1.trim_end()].iter().for_each(|part| text.push(part));
        self.structs.declared.insert(key, ty);
        Ok(())
    }

    pub(super) fn member(&mut self, ty: Id, index: u32) -> Result<()> {
        self.declare_struct(ty)?;
        self.text.push(&self.structs.members[(self.structs.first_member[ty] + index) as usize]);
        Ok(())
    }

    fn members(&mut self, ty: Id) -> Result<()> {
        if self.module.operands(ty).is_empty() {
            return self.padding(ty, None, "u32");
        }
        (0..).zip(self.module.args(ty)).try_for_each(|(index, member)| self.declare_member(ty, index, member, None))
    }

    fn placed_members(&mut self, ty: Id, fields: &[Field]) -> Result<()> {
        let whole = self.lowered.layouts.extent(ty).unwrap_or_default();
        match fields.first().map_or(0, |first| first.offset) {
            0 => {}
            gap if gap < 4 || whole.align < 4 => self.padding(ty, Some(gap), "f16")?,
            gap => self.padding(ty, Some(gap), "u32")?,
        }
        let alignments = fields.iter().skip(1).map(|next| next.extent.align).chain([whole.align]);
        for (field, next_align) in fields.iter().zip(alignments) {
            // Atomics that stand for a vector are less aligned than it was.
            let next_align = if self.lowered.is_atomic[ty] { 1 } else { next_align };
            let natural = (field.offset + field.extent.size).next_multiple_of(next_align) - field.offset;
            let has_gap = field.room != natural && self.module[field.ty].op != Op::TypeRuntimeArray;
            self.declare_member(ty, field.index, field.ty, has_gap.then_some(field.room))?;
        }
        Ok(())
    }

    fn start_member(&mut self, ty: Id, index: u32, size: Option<u32>) -> Result<()> {
        self.text.line();
        if let Some(size) = size {
            self.push("@size(");
            self.text.integer(size);
            self.push(") ");
        }
        self.member(ty, index)?;
        self.push(": ");
        Ok(())
    }

    fn declare_member(&mut self, ty: Id, index: u32, member: Id, size: Option<u32>) -> Result<()> {
        self.start_member(ty, index, size)?;
        self.ty(member)?;
        self.push(",");
        Ok(())
    }

    fn padding(&mut self, ty: Id, size: Option<u32>, scalar: &str) -> Result<()> {
        self.start_member(ty, self.module.operands(ty).len() as u32, size)?;
        self.push(scalar);
        self.push(",");
        Ok(())
    }
}
