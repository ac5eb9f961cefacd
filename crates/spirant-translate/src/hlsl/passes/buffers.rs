//! Gives each buffer the form that it has in HLSL.

use hashbrown::{HashMap, HashSet};
use spirant_ir::{Id, Image, ImageUsage, Module, Section, Table, Type};
use spirant_spirv::{Decoration, Op, StorageClass};

use super::blocks::Blocks;
use super::packing::{Packing, Padding};
use super::retype;
use super::words::{Words, byte_buffer_type, hold_registers};
use crate::hlsl::bindings::{Binding, Declared};
use crate::hlsl::{Conventions, Options, RegisterKind};
use crate::legalize::access_by_bytes;
use crate::{Refusal, ResourceKind, Result};

/// Makes each storage buffer a byte-address buffer.
pub fn lower_storage(module: &mut Module, bindings: &mut Vec<Binding>, own: &Options) -> Result<()> {
    let is_storage = |binding: &Binding| binding.kind == ResourceKind::StorageBuffer;
    let buffers: Vec<Id> = bindings.iter().filter(|it| is_storage(it)).map(Binding::variable).collect();
    by_words(module, &buffers, Words { options: own, is_constant: false })?;
    merge_aliases(module, bindings, own);
    let types = [false, true].map(|is_writable| byte_buffer_type(module, is_writable));
    for binding in bindings.iter().filter(|it| is_storage(it)) {
        let variable = binding.variable();
        if module.stated_name(variable).is_empty() {
            module.name(variable, &module.stated_name(module.innermost_held(variable)));
        }
        let is_writable = binding.register == Some(RegisterKind::UnorderedAccess);
        retype(module, variable, StorageClass::StorageBuffer, types[usize::from(is_writable)]);
    }
    Ok(())
}

fn by_words(module: &mut Module, variables: &[Id], mut words: Words<'_>) -> Result<()> {
    let mut is_chosen = Table::<bool>::new(module);
    variables.iter().for_each(|&variable| is_chosen[variable] = true);
    if variables.is_empty() { Ok(()) } else { access_by_bytes(module, |_, variable| is_chosen[variable], &mut words) }
}

/// Bytes have no type, so one declaration serves all the views that a module has of a buffer.
fn merge_aliases(module: &mut Module, bindings: &mut Vec<Binding>, own: &Options) {
    let is_ours = own.conventions == Conventions::Spirant;
    let mut firsts = HashMap::new();
    let mut kept: Vec<Binding> = Vec::new();
    for binding in bindings.drain(..) {
        let may_merge = binding.kind == ResourceKind::StorageBuffer && binding.is_bound && (is_ours || binding.is_live);
        let key = (binding.origin, binding.count, binding.register.filter(|_| !is_ours));
        let position = if may_merge { *firsts.entry(key).or_insert(kept.len()) } else { kept.len() };
        let Some(first) = kept.get_mut(position) else {
            kept.push(binding);
            continue;
        };
        first.is_used |= binding.is_used;
        first.is_live |= binding.is_live;
        first.register = first.register.max(binding.register);
        if module.has_decoration(binding.variable(), Decoration::Coherent) {
            module.decorate(first.variable(), Decoration::Coherent);
        }
        module.replace(binding.variable(), first.variable());
    }
    *bindings = kept;
    module.sweep();
}

/// Marks the storage images that are declared as textures, by a usage that nothing else has.
pub fn lower_read_only_images(module: &mut Module, bindings: &[Binding]) {
    for binding in bindings.iter().filter(|binding| binding.kind == ResourceKind::Texture) {
        if let Type::Image(image) = module.ty(module.innermost_held(binding.variable()))
            && image.usage == ImageUsage::Storage
        {
            let texture = module.image_type(Image { usage: ImageUsage::Unknown, ..image });
            retype(module, binding.variable(), StorageClass::UniformConstant, texture);
        }
    }
}

/// Makes each uniform buffer a `cbuffer`, or an array of `ConstantBuffer`s. One whose layout HLSL cannot state is read
/// as words.
pub fn lower_constant(
    module: &mut Module,
    bindings: &mut Vec<Binding>,
    blocks: &mut Blocks,
    own: &Options,
) -> Result<Padding> {
    let is_constant = |binding: &Binding| binding.register == Some(RegisterKind::ConstantBuffer);
    let is_no_block =
        |it: &Binding| is_constant(it) && module[module.innermost_held(it.variable())].op != Op::TypeStruct;
    if let Some(binding) = bindings.iter().find(|binding| binding.is_used && is_no_block(binding)) {
        return Err(Refusal::new(binding.variable(), "buffers that are not structs"));
    }
    bindings.retain(|binding| !is_no_block(binding));
    let mut packing = Packing::new(own);
    let mut misfits = Vec::new();
    let names = block_names(module, bindings.iter().filter(|it| is_constant(it)).map(Binding::variable));
    for binding in bindings.iter().filter(|it| is_constant(it)) {
        let variable = binding.variable();
        let block = module.innermost_held(variable);
        let roots = if binding.kind == ResourceKind::PushConstants { &own.root_constants[..] } else { &[] };
        let start_of = |offset| roots.iter().find(|it| it.bytes.contains(&offset)).map_or(0, |it| it.bytes.start);
        let fits = match binding.count {
            None => packing.fits_cbuffer(module, block, start_of),
            Some(_) => packing.fits_struct(module, block),
        };
        if !fits && roots.iter().any(|root| root.bytes.start > 0) {
            return Err(Refusal::new(variable, "root constants with this layout"));
        }
        misfits.extend((!fits).then_some(variable));
    }
    by_words(module, &misfits, Words { options: own, is_constant: true })?;
    misfits.into_iter().for_each(|variable| hold_registers(module, variable));

    for binding in std::mem::take(bindings) {
        if is_constant(&binding) && binding.count.is_none() {
            let name = names.get(&binding.variable()).cloned().unwrap_or_default();
            declare_block(module, binding, name, blocks, own, bindings)?;
        } else {
            bindings.push(binding);
        }
    }
    Ok(packing.padding)
}

/// What each buffer is called as a `cbuffer`: after its block, unless a struct or an earlier one has that name.
fn block_names(module: &Module, buffers: impl Iterator<Item = Id>) -> HashMap<Id, String> {
    let is_struct = |&&id: &&Id| module[id].op == Op::TypeStruct && !module.has_decoration(id, Decoration::Block);
    let structs = module.section(Section::Globals).iter().filter(is_struct);
    let structs = structs.filter(|&&id| !module.has_decoration(id, Decoration::BufferBlock));
    let mut taken: HashSet<String> = structs.map(|&id| module.stated_name(id)).collect();
    let name = |variable: Id| {
        let [block, instance] = [module.innermost_held(variable), variable].map(|id| module.stated_name(id));
        (
            variable,
            if !block.is_empty() && taken.insert(block.clone()) || instance.is_empty() { block } else { instance },
        )
    };
    buffers.map(name).collect()
}

fn declare_block(
    module: &mut Module,
    binding: Binding,
    name: String,
    blocks: &mut Blocks,
    own: &Options,
    into: &mut Vec<Binding>,
) -> Result<()> {
    let instance = module.stated_name(binding.variable());
    let members = blocks.split(module, binding.variable(), &instance);
    let members: Vec<_> = members.iter().map(|&member| (member, module.offset(member).unwrap_or_default())).collect();
    if binding.kind != ResourceKind::PushConstants || own.root_constants.is_empty() {
        into.push(Binding { declared: Declared::Block { name, members }, ..binding });
        return Ok(());
    }
    let root_of = |offset: u32| own.root_constants.iter().position(|root| root.bytes.contains(&offset));
    if let Some(&(stray, offset)) = members.iter().find(|member| root_of(member.1).is_none()) {
        return Err(Refusal::new(stray, format!("root constants for byte {offset} of the push constants")));
    }
    for (number, root) in own.root_constants.iter().enumerate() {
        let within = members.iter().filter(|member| root_of(member.1) == Some(number));
        let members: Vec<_> = within.map(|&(member, offset)| (member, offset - root.bytes.start)).collect();
        let declared = Declared::Block { name: format!("SPIRV_CROSS_RootConstant_{instance}"), members };
        into.push(Binding { declared, place: Some(root.place), ..binding.clone() });
    }
    Ok(())
}
