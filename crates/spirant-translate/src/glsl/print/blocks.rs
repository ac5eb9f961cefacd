//! Blocks in memory: buffers, push constants, and what physical pointers point to.

use spirant_ir::{Attribute, Id, MatrixLayout, Member, Type};
use spirant_spirv::{Decoration, Op};

use super::Printer;
use super::access::POINTEE;
use crate::Result;
use crate::glsl::layout::{BlockLayout, Packing, Placed};
use crate::glsl::resources::BlockKind;
use crate::glsl::stage_variables::{attributes_by_member, is_block};
use crate::glsl::tables::features;
use crate::glsl::tables::qualifiers::MEMORY;

impl Printer<'_> {
    /// `words` are the first of its layout qualifiers.
    pub fn buffer(&mut self, variable: Id, kind: BlockKind, mut words: Vec<String>) -> Result<()> {
        let ty = self.module.innermost_held(variable);
        let (word, keyword, needs) = match kind {
            BlockKind::Uniform => (None, "uniform ", &features::UNIFORM_BLOCKS),
            BlockKind::Storage => (None, "buffer ", &features::STORAGE_BLOCKS),
            BlockKind::PushConstants => (Some("push_constant"), "uniform ", &features::ALWAYS),
            BlockKind::ShaderRecord if self.is_nv_rays() => (Some("shaderRecordNV"), "buffer ", self.rays()),
            BlockKind::ShaderRecord => (Some("shaderRecordEXT"), "buffer ", self.rays()),
            BlockKind::Shared => (None, "shared ", &features::SHARED_BLOCKS),
        };
        self.require(needs)?;
        words.extend(word.map(String::from));
        let name = self.members.get(variable, 0).unwrap_or_default().to_owned();
        self.block_in_memory(variable, ty, kind, words, &[keyword, &name].concat())?;
        if !self.spellings[variable].is_anonymous {
            self.require(&features::BLOCK_INSTANCES)?;
            self.push(" ");
            self.name(variable);
            self.dimensions(self.module.held_type(variable).unwrap_or_default())?;
        }
        self.push(";");
        self.out.blank_line();
        Ok(())
    }

    /// The block of a physical pointer. It may point to itself, so it is only declared now, and defined later.
    pub fn reference_name(&mut self, pointer: Id) -> Result<()> {
        if self.names.get(pointer).is_empty() {
            self.require(&features::REFERENCES)?;
            let Type::Pointer { pointee: Some(pointee), .. } = self.module.ty(pointer) else {
                return self.refuse("untyped pointers");
            };
            let stated = self.stated_name(pointee).filter(|_| is_block(self.module, pointee));
            let name = self.host_name(&stated.unwrap_or_else(|| "Pointer".into()));
            self.names.set(pointer, &name);
            self.define_first(|printer| printer.put(&format!("layout(buffer_reference) buffer {name};")))?;
            self.preamble.references.push(pointer);
        }
        self.name(pointer);
        Ok(())
    }

    pub fn reference_blocks(&mut self) -> Result<()> {
        while let Some(pointer) = self.preamble.references.pop() {
            self.at = pointer;
            let Type::Pointer { pointee: Some(pointee), .. } = self.module.ty(pointer) else { continue };
            let alignment = self.facts.survey.access[pointer].alignment.filter(|alignment| alignment.is_power_of_two());
            let mut words = vec!["buffer_reference".to_owned()];
            words.extend(alignment.map(|alignment| format!("buffer_reference_align = {alignment}")));
            self.block_in_memory(
                pointer,
                pointee,
                BlockKind::Storage,
                words,
                &format!("buffer {}", self.names.get(pointer)),
            )?;
            self.push(";");
        }
        Ok(())
    }

    /// From `layout` to the closing brace. If `ty` is no block, it is the type of the one member.
    fn block_in_memory(
        &mut self,
        holder: Id,
        ty: Id,
        kind: BlockKind,
        mut words: Vec<String>,
        head: &str,
    ) -> Result<()> {
        let module = self.module;
        let matrix = MatrixLayout::default();
        let alone = Member { ty, name: None, offset: Some(0), matrix, location: None, built_in: None };
        let members = module.members(ty).filter(|_| is_block(module, ty));
        let layout = self.packer.block(members.as_deref().unwrap_or(&[alone]), kind.packings(self.target));
        let Some(BlockLayout { packing, members: placed }) = layout else {
            return self.refuse("qualifiers for the layout of this block");
        };
        if packing == Packing::Scalar || packing == Packing::Std430 && kind == BlockKind::Uniform {
            self.require(&features::SCALAR_LAYOUT)?;
        }
        // Push constants have that packing in versions that lack the word.
        let is_implied = kind == BlockKind::PushConstants
            && packing == Packing::Std430
            && !self.target.has_core(&features::STORAGE_BLOCKS);
        words.extend((!is_implied).then(|| packing.name().into()));
        self.out.blank_line();
        self.out.line();
        self.layout(&words);

        let own = if members.is_some() { attributes_by_member(module, ty) } else { vec![Vec::new()] };
        let (common, single) = self.memory_of_block(holder, kind, &own);
        self.memory_qualifiers(|attribute| common.contains(&attribute));
        self.push(head);
        self.out.open();
        if placed.is_empty() {
            self.line("uint empty;");
        }
        // Mesa refuses offsets in a block that ends in an array without a length.
        let is_open = members.iter().flatten().any(|member| module[member.ty].op == Op::TypeRuntimeArray);
        let states_offsets = self.target.has_core(&features::OFFSETS) && (self.target.is_vulkan || !is_open);
        let block = head.rsplit(' ').next().unwrap_or(head);
        for member in placed {
            let attributes = &own[member.index as usize];
            self.start_member(&member, block, states_offsets);
            self.memory_qualifiers(|attribute| single.contains(&attribute) && attributes.contains(&attribute));
            if members.is_some() {
                self.member(ty, member.index, attributes)?;
            } else {
                self.element_name(ty, Id::NONE)?;
                self.push(&format!(" {POINTEE}"));
                self.dimensions(ty)?;
                self.push(";");
            }
        }
        self.out.close();
        Ok(())
    }

    /// Starts the line of a member, with what puts it in its place.
    fn start_member(&mut self, member: &Placed, block: &str, states_offsets: bool) {
        if let Some(start) = member.gap_start.filter(|_| !states_offsets) {
            self.pad(start, member.offset, block);
        }
        let offset = member.gap_start.filter(|_| states_offsets).map(|_| format!("offset = {}", member.offset));
        let words: Vec<String> = offset.into_iter().chain(member.is_row_major.then(|| "row_major".into())).collect();
        self.out.line();
        self.layout(&words);
    }

    /// The memory qualifiers of a whole block, and those that its members may have singly. `own` is what each has.
    fn memory_of_block(&self, holder: Id, kind: BlockKind, own: &[Vec<Attribute>]) -> (Vec<Attribute>, Vec<Attribute>) {
        let whole = self.memory_attributes(holder);
        let access = self.facts.survey.access[holder];
        // GLSL holds a shader to these promises even in code that never runs.
        let is_allowed = |attribute: Attribute| match attribute {
            _ if !matches!(kind, BlockKind::Storage | BlockKind::ShaderRecord) => false,
            Attribute::Other(Decoration::NonWritable) => {
                !(access.is_written || access.is_passed || access.is_loaded_atomically && !self.target.is_vulkan)
            }
            Attribute::Other(Decoration::NonReadable) => {
                !(access.is_read || access.is_passed || access.is_loaded_atomically)
            }
            _ => true,
        };
        let is_common =
            |it: Attribute| whole.contains(&it) || !own.is_empty() && own.iter().all(|own| own.contains(&it));
        let qualifiers = MEMORY.map(|row| Attribute::from(row.0));
        qualifiers.into_iter().filter(|&it| is_allowed(it)).partition(|&it| is_common(it))
    }

    /// Fills a gap with members that are named after their block and offsets, so that all stages agree.
    fn pad(&mut self, mut start: u64, end: u64, block: &str) {
        while start + 4 <= end {
            let vectors = if start.is_multiple_of(16) { (end - start) / 16 } else { 0 };
            let name = self.names.fresh_global(&format!("{block}_padding_{start}"));
            self.line(&match vectors {
                0 => format!("float {name};"),
                _ => format!("vec4 {name}[{vectors}];"),
            });
            start += (vectors * 16).max(4);
        }
    }
}
