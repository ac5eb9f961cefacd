//! Resources, as parameters of the entry point or as members of argument buffers.

use spirant_ir::{Attribute, Id, ImageUsage, Type};
use spirant_spirv::{Decoration, Dim, ExecutionMode, Op};

use super::Printer;
use super::entry::reference;
use super::types::Shape;
use crate::msl::options::Since;
use crate::msl::slots::{Bank, Role, Slot};
use crate::{Descriptor, Origin, Place, Refusal, Resource, ResourceKind, Result};

const INTERLOCKS: [ExecutionMode; 4] = [
    ExecutionMode::PixelInterlockOrderedEXT,
    ExecutionMode::PixelInterlockUnorderedEXT,
    ExecutionMode::SampleInterlockOrderedEXT,
    ExecutionMode::SampleInterlockUnorderedEXT,
];
const SIZES: &str = "spvBufferSizeConstants";
const OFFSETS: &str = "spvDynamicOffsets";

/// How one resource, or each of an array, is passed.
enum Element {
    /// A texture, a sampler or an acceleration structure, by value.
    Handle(String),
    /// Memory of this type, with its address space.
    Memory(String),
    /// Any number of those.
    Table(String),
}

impl Printer<'_> {
    /// Hosts may go by these names, so they are given before any other.
    pub fn name_resources(&mut self) {
        let slots = &self.plan.slots;
        for slot in &slots.list {
            let wanted = match (slot.role, slot.set) {
                (Role::SamplerOf(image), _) => format!("{}{}", self.names.get(image), self.options.sampler_suffix),
                (Role::TexelsOf(image), _) => format!("{}_atomic", self.names.get(image)),
                (Role::Sizes, None) => SIZES.into(),
                (Role::Sizes, Some(set)) => format!("{SIZES}{set}"),
                _ => self.identifier(slot.variable),
            };
            let wanted = match self.identifier(self.module.innermost_held(slot.variable)) {
                // A block without a name goes by that of its type. The underscore tells hosts that it is made up.
                ty if wanted.is_empty() => format!("_{}", lower_first(&ty)),
                ty if wanted == ty && slot.set.is_none() => format!("{ty}_1"),
                _ => wanted,
            };
            self.name_variable(slot.variable, &wanted);
        }
        for &attachment in &slots.attachments {
            self.name_variable(attachment, &self.identifier(attachment));
        }
    }

    pub fn declare_resources(&mut self) -> Result<()> {
        let slots = &self.plan.slots;
        let mut order: Vec<&Slot> = slots.list.iter().collect();
        order.sort_by_key(|slot| {
            (matches!(slot.role, Role::AliasOf(_)), slot.set.is_none().then_some(slot.bank), slot.index)
        });
        for &(set, index) in &slots.sets {
            self.argument_buffer(set, index, order.iter().copied().filter(|slot| slot.set == Some(set)))?;
        }
        for slot in order.into_iter().filter(|slot| slot.set.is_none()) {
            self.discrete(slot)?;
        }
        slots.attachments.iter().try_for_each(|&attachment| self.attachment(attachment))
    }

    fn element(&mut self, slot: &Slot) -> Result<Element> {
        let module = self.module;
        let held = module.held_type(slot.variable).unwrap_or_default();
        let is_array = slot.length.is_some() || !slot.is_block() && slot.bank == Bank::Buffer;
        let ty = module.element_type(held, 0).filter(|_| is_array).unwrap_or(held);
        let space = self.space(slot.variable);
        Ok(match module.ty(ty) {
            _ if module.is_handle(ty) => Element::Handle(self.handle_type(slot.variable, ty)?),
            Type::AccelerationStructure => Element::Handle(self.type_name(ty, slot.variable)?),
            _ if !slot.is_block() => Element::Table(format!("{space} {}", self.type_name(ty, slot.variable)?)),
            _ => {
                let constness = if space == "device" && self.is_read_only(slot.variable, ty) { "const " } else { "" };
                Element::Memory(format!("{constness}{space} {}", self.type_name(ty, slot.variable)?))
            }
        })
    }

    fn is_read_only(&self, variable: Id, block: Id) -> bool {
        let marked = self.module.member_attributes(block).filter(|&(_, it)| it == Decoration::NonWritable.into());
        self.module.has_decoration(variable, Decoration::NonWritable)
            || marked.count() >= self.module.operands(block).len()
    }

    /// `[[buffer(3)]]`, for the element at `offset` of an array.
    fn attribute(&self, slot: &Slot, offset: u32) -> String {
        let table = if slot.set.is_some() { "id" } else { slot.bank.attribute() };
        let is_written = matches!(self.kind(slot), ResourceKind::StorageBuffer | ResourceKind::StorageTexture);
        let is_ordered = is_written && INTERLOCKS.iter().any(|&mode| self.entry.has_mode(self.module, mode));
        format!("[[{table}({}){}]]", slot.index + offset, if is_ordered { ", raster_order_group(0)" } else { "" })
    }

    fn discrete(&mut self, slot: &Slot) -> Result<()> {
        let name = self.names.get(slot.variable).to_owned();
        let attribute = self.attribute(slot, 0);
        let (declaration, handed) = match (self.element(slot)?, slot.length) {
            (Element::Memory(ty), _) if let Role::AliasOf(owner) = slot.role => return self.alias(slot, &ty, owner),
            (Element::Memory(ty), None) if let Some(shared) = self.shared_name(slot) => {
                self.frame.prologue.push(format!("{ty}& {name} = {shared}"));
                (Some(format!("{ty}& {shared}")), format!("{ty}& {name}"))
            }
            (Element::Memory(ty), Some(length)) => {
                let names: Vec<String> =
                    (0..length).map(|index| self.names.fresh_global(&format!("{name}_{index}"))).collect();
                for (index, element) in (0..).zip(&names) {
                    self.frame.parameters.push(format!("{ty}* {element} {}", self.attribute(slot, index)));
                }
                self.frame.prologue.push(format!("{ty}* {name}[] = {{{}}}", names.join(", ")));
                (None, format!("{ty}* thread (&{name})[{length}]"))
            }
            (Element::Handle(ty), Some(length)) => {
                (Some(format!("array<{ty}, {length}> {name}")), format!("thread const array<{ty}, {length}>& {name}"))
            }
            (Element::Handle(ty), None) => (None, format!("{ty} {name}")),
            (Element::Memory(ty), None) => (None, format!("{ty}& {name}")),
            (Element::Table(ty), _) => (None, format!("{ty}* {name}")),
        };
        if declaration.is_some() || slot.length.is_none() {
            self.frame.parameters.push(format!("{} {attribute}", declaration.as_ref().unwrap_or(&handed)));
        }
        self.frame.hand_down(&[slot.variable], &name, handed);
        self.report(slot, name);
        Ok(())
    }

    /// What hosts of SPIRV-Cross know a buffer as, if it has several views.
    fn shared_name(&mut self, slot: &Slot) -> Option<String> {
        let is_shared = self.plan.slots.list.iter().any(|other| other.role == Role::AliasOf(slot.variable));
        let Descriptor { set, binding } = slot.descriptor().filter(|_| is_shared)?;
        Some(self.names.fresh_global(&format!("spvBufferAliasSet{set}Binding{binding}")))
    }

    /// A second view of the buffer of `owner`.
    fn alias(&mut self, slot: &Slot, ty: &str, owner: Id) -> Result<()> {
        if self.space(owner) != self.space(slot.variable) {
            return Err(Refusal::new(slot.variable, "buffers that are both uniform and storage"));
        }
        let name = self.names.get(slot.variable).to_owned();
        self.frame.prologue.push(format!("{ty}& {name} = *({ty}*)&{}", self.names.get(owner)));
        self.frame.hand_down(&[slot.variable], &name, format!("{ty}& {name}"));
        Ok(())
    }

    fn argument_buffer<'s>(&mut self, set: u32, index: u32, slots: impl Iterator<Item = &'s Slot>) -> Result<()> {
        let ty = self.names.fresh_global(&format!("spvDescriptorSetBuffer{set}"));
        let buffer = self.names.fresh_global(&format!("spvDescriptorSet{set}"));
        let space = if self.options.device_sets.contains(&set) { "const device" } else { "constant" };
        self.frame.parameters.push(format!("{space} {ty}& {buffer} [[buffer({index})]]"));
        self.report_added(&buffer, index);
        let mut members = Vec::new();
        for slot in slots {
            members.extend(self.argument(slot, &buffer, space)?);
        }
        self.declare_struct(&ty, &members);
        Ok(())
    }

    /// Gives a resource in an argument buffer a name of its own, and returns its member.
    fn argument(&mut self, slot: &Slot, buffer: &str, space: &str) -> Result<Option<String>> {
        let name = self.names.get(slot.variable).to_owned();
        let member = if slot.role == Role::Sizes { SIZES } else { &name };
        let value = format!("{buffer}.{member}");
        let is_inline = slot.descriptor().is_some_and(|it| self.options.inline_blocks.contains(&it));
        let mut brackets = String::new();
        let (ty, handed, value) = match (self.element(slot)?, slot.length) {
            (Element::Memory(ty), _) if let Role::AliasOf(owner) = slot.role => {
                return self.alias(slot, &ty, owner).map(|()| None);
            }
            (Element::Memory(ty), None) if is_inline => {
                let bare = ty.rsplit(' ').next().unwrap_or_default();
                (bare.into(), format!("{} {name}", reference(space, bare)), value)
            }
            (Element::Memory(ty), None) => {
                let address = self.offset_address(slot, &ty, value)?;
                (format!("{ty}*"), format!("{ty}& {name}"), format!("*{address}"))
            }
            (Element::Memory(ty), Some(length)) => {
                brackets = format!(" [{length}]");
                (format!("{ty}*"), format!("{ty}* {space} (&{name})[{length}]"), self.offset_address(slot, &ty, value)?)
            }
            (Element::Handle(ty), Some(length)) => {
                (format!("array<{ty}, {length}>"), format!("{space} array<{ty}, {length}>& {name}"), value)
            }
            (Element::Handle(ty), None) => (ty.clone(), format!("{ty} {name}"), value),
            (Element::Table(ty), _) => (format!("{ty}*"), format!("{ty}* {name}"), value),
        };
        let line = format!("{ty} {member} {}{brackets}", self.attribute(slot, 0));
        self.report(slot, format!("{buffer}.{member}"));
        self.frame.prologue.push(format!("{handed} = {value}"));
        self.frame.hand_down(&[slot.variable], &name, handed);
        Ok(Some(line))
    }

    /// The address of a buffer, after any dynamic offset.
    fn offset_address(&mut self, slot: &Slot, ty: &str, address: String) -> Result<String> {
        let dynamic = self.options.dynamic_buffers.iter().rfind(|pair| Some(pair.0) == slot.descriptor());
        let Some(&(_, position)) = dynamic else { return Ok(address) };
        if slot.length.is_some() {
            return Err(Refusal::new(slot.variable, "dynamic offsets for arrays of buffers"));
        }
        if !self.resources.iter().any(|resource| resource.name == OFFSETS) {
            self.frame.parameters.push(format!("constant uint* {OFFSETS} [[buffer({})]]", self.options.offsets_buffer));
            self.report_added(OFFSETS, self.options.offsets_buffer);
        }
        Ok(format!("({ty}*)(({} char*){address} + {OFFSETS}[{position}])", self.space(slot.variable)))
    }

    fn attachment(&mut self, variable: Id) -> Result<()> {
        self.options.require(Since(23, 20), variable, "framebuffer fetch")?;
        let texture = self.texture(variable, self.module.held_type(variable).unwrap_or_default())?;
        let mut attributes = self.module.attributes(variable);
        let index =
            attributes.find_map(|it| if let Attribute::InputAttachmentIndex(index) = it { Some(index) } else { None });
        let name = self.names.get(variable).to_owned();
        let parameter = format!("{} {name}", Shape { scalar: texture.texel, count: 4 });
        self.frame.parameters.push(format!("{parameter} [[color({})]]", index.unwrap_or(0)));
        self.frame.hand_down(&[variable], &name, parameter);
        Ok(())
    }

    fn kind(&self, slot: &Slot) -> ResourceKind {
        let module = self.module;
        let ty = module.innermost_held(slot.variable);
        match module.image(ty) {
            Some(image) if image.dim == Dim::SubpassData => ResourceKind::InputAttachment,
            Some(image) if image.usage == ImageUsage::Storage => ResourceKind::StorageTexture,
            Some(_) if self.texture(slot.variable, ty).is_ok_and(|texture| texture.is_depth) => {
                ResourceKind::DepthTexture
            }
            Some(_) => ResourceKind::Texture,
            None if slot.bank == Bank::Sampler => match self.plan.image_uses.of(module, slot.variable).compares {
                true => ResourceKind::ComparisonSampler,
                false => ResourceKind::Sampler,
            },
            None if module[ty].op == Op::TypeAccelerationStructureKHR => ResourceKind::AccelerationStructure,
            None if slot.origin == Origin::PushConstants => ResourceKind::PushConstants,
            None if self.space(slot.variable) == "device" => ResourceKind::StorageBuffer,
            None => ResourceKind::UniformBuffer,
        }
    }

    /// A member of an argument buffer is named after that, and its group is the number of its set.
    fn report(&mut self, slot: &Slot, name: String) {
        let origin = if matches!(slot.role, Role::TexelsOf(_)) { Origin::Named } else { slot.origin };
        let place = Some(Place { group: slot.set.unwrap_or(0), binding: slot.index });
        self.resources.push(Resource { name, origin, kind: self.kind(slot), place });
    }

    fn report_added(&mut self, name: &str, index: u32) {
        let place = Some(Place { group: 0, binding: index });
        self.resources.push(Resource {
            name: name.into(),
            origin: Origin::Named,
            kind: ResourceKind::UniformBuffer,
            place,
        });
    }
}

/// `UBO` gives `ubo`, and `Lights` gives `lights`.
fn lower_first(name: &str) -> String {
    let capitals = name.bytes().take_while(u8::is_ascii_uppercase).count();
    name[..capitals].to_ascii_lowercase() + &name[capitals..]
}
