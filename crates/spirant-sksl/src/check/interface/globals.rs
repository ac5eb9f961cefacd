//! The storage and the decorations of global variables.

use spirant_source::Name;
use spirant_tree::{
    Flags, Format, Layout, LayoutFlags, MatrixOrder, Packing, Qualifier, Stage, Storage, TextureFlags, TextureKind,
    Variable, VariableId, round_up,
};

use crate::check::scope::Home;
use crate::check::{Checker, Declarator};
use crate::limits;
use crate::modifiers::{Keys, Modifiers, Words};
use crate::problems::*;
use crate::report::Span;
use crate::types::{Opaque, Type, texture};

impl Checker {
    /// The qualifier for a type with those of its layout keys that are among `keys`.
    pub(in crate::check) fn laid_out(
        &mut self,
        modifiers: &Modifiers,
        keys: Keys,
        ty: Type,
        storage: Storage,
    ) -> Qualifier {
        let number = |key| modifiers.number(key).filter(|_| keys.contains(key));
        let formats = [(Keys::RGBA8, Format::Rgba8), (Keys::RGBA32F, Format::Rgba32f), (Keys::R32F, Format::R32f)];
        let layout = Layout {
            location: number(Keys::LOCATION),
            index: number(Keys::INDEX),
            offset: number(Keys::OFFSET),
            set: number(Keys::SET),
            binding: number(Keys::BINDING).or(number(Keys::TEXTURE)).or(number(Keys::SAMPLER)),
            attachment: number(Keys::ATTACHMENT),
            format: formats
                .into_iter()
                .find(|&(key, _)| (modifiers.keys & keys).contains(key))
                .map(|(_, format)| format),
            ..Layout::NONE
        };
        Qualifier { layout: self.tree.add_layout(&layout), ..self.qualifier(ty, storage) }
    }

    fn add_global(&mut self, declarator: &Declarator, ty: Type, qualifier: Qualifier) -> VariableId {
        let variable = Variable::new(declarator.name, self.lowered(ty), qualifier, self.pos(declarator.name_span));
        let id = self.tree.variables.push(Variable { anonymous: declarator.name == Name::EMPTY, ..variable });
        if qualifier.storage != Storage::Global {
            self.shader.interface.push(id);
        }
        id
    }

    pub(in crate::check) fn global_home(&mut self, declarator: &Declarator, ty: Type) -> Home {
        let modifiers = &declarator.modifiers;
        if modifiers.keys.contains(Keys::METAL) {
            self.defer(declarator.span, ForeignBackEnd);
        }
        if modifiers.has(Words::PIXEL_LOCAL) {
            self.lacks_spirv("a 'pixel_local' variable", declarator.span);
        }
        if modifiers.has(Words::UNIFORM | Words::IN_OUT) {
            self.visit(self.innermost(ty), declarator.span);
        }
        let qualifier = match ty {
            Type::Opaque(opaque) if ty.is_handle() => return self.handle(declarator, opaque),
            _ if modifiers.has(Words::UNIFORM) => {
                self.interface.uniforms_end =
                    self.check_offset(declarator, Packing::Std140, self.interface.uniforms_end);
                let (block, member) = (self.uniform_block("_UniformBuffer"), self.member(declarator, ty));
                return Home::Member(block, self.append_member(block, member));
            }
            _ if modifiers.has(Words::IN_OUT) => {
                self.varying(declarator, ty, modifiers.number(Keys::LOCATION).is_some())
            }
            _ if modifiers.has(Words::WORKGROUP) => self.qualifier(ty, Storage::Shared),
            _ => self.qualifier(ty, Storage::Global),
        };
        Home::Own(self.add_global(declarator, ty, qualifier))
    }

    fn varying(&mut self, declarator: &Declarator, ty: Type, is_located: bool) -> Qualifier {
        let (modifiers, span) = (&declarator.modifiers, declarator.span);
        self.interface.needs_validation = true;
        if !is_located {
            self.lacks_spirv("an input or output without a location", span);
        }
        if self.contents(ty).has_bool {
            self.lacks_spirv("a 'bool' input or output", span);
        }
        let storage = if modifiers.has(Words::IN) { Storage::In } else { Storage::Out };
        let is_fragment = self.shader.stage == Stage::Fragment;
        let is_interpolated = is_fragment == (storage == Storage::In);
        let keys = if is_fragment && !is_interpolated { Keys::LOCATION | Keys::INDEX } else { Keys::LOCATION };
        let mut qualifier = self.laid_out(modifiers, keys, ty, storage);
        if is_interpolated {
            let has_integers = is_fragment && self.tree.contains_scalar(self.lowered(ty), |scalar| scalar.is_integer());
            qualifier.flags.set(Flags::FLAT, modifiers.has(Words::FLAT) || has_integers);
            qualifier.flags.set(Flags::NO_PERSPECTIVE, modifiers.has(Words::NO_PERSPECTIVE) && !has_integers);
        }
        qualifier
    }

    fn handle(&mut self, declarator: &Declarator, opaque: Opaque) -> Home {
        let (modifiers, ty) = (&declarator.modifiers, Type::Opaque(opaque));
        let mut qualifier =
            self.laid_out(modifiers, Keys::all() - Keys::LOCATION - Keys::INDEX - Keys::OFFSET, ty, Storage::Uniform);
        match opaque {
            Opaque::ColorFilter | Opaque::Blender => qualifier.storage = Storage::Global,
            Opaque::Shader => {
                self.interface.children += 1;
                qualifier.layout =
                    self.tree.add_layout(&Layout { binding: Some(self.interface.children), ..Layout::NONE });
            }
            Opaque::Subpass | Opaque::SubpassMs if modifiers.number(Keys::ATTACHMENT).is_none() => {
                self.lacks_spirv("a subpass input without an 'input_attachment_index'", declarator.span);
            }
            _ => {}
        }
        self.interface.needs_validation |= modifiers.keys.contains(Keys::ATTACHMENT);
        let variable = self.add_global(declarator, ty, qualifier);
        if !opaque.is_combined_sampler() {
            return Home::Own(variable);
        }
        let is_split = modifiers.keys.intersects(Keys::WEBGPU | Keys::DIRECT3D);
        if self.interface.splits_samplers.replace(is_split) == Some(!is_split) {
            self.defer(Span::NONE, MixedSamplers);
        }
        if !is_split {
            return Home::Own(variable);
        }
        if !modifiers.keys.contains(Keys::TEXTURE | Keys::SAMPLER) {
            self.defer(declarator.span, UnsplitSampler);
        }
        let home = self.split(variable);
        if let Home::Split([_, sampler]) = home {
            self.tree[sampler].qualifier = self.laid_out(modifiers, Keys::SET | Keys::SAMPLER, ty, Storage::Uniform);
            self.shader.interface.push(sampler);
        }
        home
    }

    /// Turns a combined sampler into a texture, and adds a sampler like it.
    pub(in crate::check) fn split(&mut self, variable: VariableId) -> Home {
        let whole = self.tree[variable];
        let [image, sampler] =
            [("texture", TextureKind::Separate), ("sampler", TextureKind::Sampler)].map(|(suffix, kind)| {
                let name = self.names.intern(&format!("{}_{suffix}", &self.names[whole.name]));
                Variable { name, ty: texture(kind, TextureFlags::empty()), ..whole }
            });
        self.tree[variable] = image;
        Home::Split([variable, self.tree.variables.push(sampler)])
    }

    pub(in crate::check) fn block_variable(
        &mut self,
        instance: &Declarator,
        ty: Type,
        fields: &[Declarator],
    ) -> VariableId {
        let modifiers = &instance.modifiers;
        if modifiers.has(Words::IN_OUT) {
            let has_location = |declarator: &Declarator| declarator.modifiers.keys.contains(Keys::LOCATION);
            let qualifier = self.varying(instance, ty, has_location(instance) || fields.iter().all(has_location));
            return self.add_global(instance, ty, qualifier);
        }
        let storage = if modifiers.has(Words::BUFFER) { Storage::Buffer } else { Storage::Uniform };
        let is_pushed = modifiers.keys.contains(Keys::PUSH_CONSTANT);
        self.interface.needs_validation |= is_pushed || matches!(ty, Type::Array(_));
        let packing = if is_pushed || storage == Storage::Buffer { Packing::Std430 } else { Packing::Std140 };
        let mut qualifier = self.laid_out(modifiers, Keys::SET | Keys::BINDING, ty, storage);
        qualifier.layout = self.tree.edited_layout(qualifier.layout, |layout| {
            (layout.packing, layout.matrix) = (Some(packing), Some(MatrixOrder::ColumnMajor));
            layout.flags.set(LayoutFlags::PUSH_CONSTANT, is_pushed);
        });
        if let Some(binding) = modifiers.number(Keys::BINDING) {
            let set = modifiers.number(Keys::SET).unwrap_or(0);
            let is_taken = !self.interface.bindings.insert((set, binding));
            self.forbid(is_taken, modifiers.span, RepeatedBinding { set, binding });
        }
        let block = self.add_global(instance, ty, qualifier);
        if storage == Storage::Uniform && matches!(ty, Type::Struct(_)) {
            self.interface.first_block.get_or_insert(block);
        }
        self.check_offsets(fields, packing);
        block
    }

    pub(in crate::check) fn check_offsets(&mut self, fields: &[Declarator], packing: Packing) {
        fields.iter().fold(0, |end, field| self.check_offset(field, packing, end));
    }

    /// Checks the place of a field that follows `end`, and gives its own end.
    fn check_offset(&mut self, field: &Declarator, packing: Packing, end: u32) -> u32 {
        // After an error, a type may be too large to measure.
        let Some(ty) = field.ty.filter(|_| self.sink.errors() == 0 && end <= limits::BLOCK_BYTES) else { return end };
        self.interface.needs_validation |= field.modifiers.keys.contains(Keys::OFFSET);
        let extent = self.tree.extent(self.lowered(ty), packing, false);
        let offset = field.modifiers.number(Keys::OFFSET).unwrap_or(round_up(end, extent.align));
        if offset < end {
            self.defer(field.span, OverlappingOffset { field: field.name, least: end });
        } else if !offset.is_multiple_of(extent.align) {
            self.defer(field.span, UnalignedOffset { field: field.name, alignment: extent.align });
        }
        let end = offset.saturating_add(extent.size);
        if end > limits::BLOCK_BYTES {
            self.defer(field.span, HugeBlock { field: field.name, most: limits::BLOCK_BYTES });
        }
        end
    }
}
