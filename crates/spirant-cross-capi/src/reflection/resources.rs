//! The lists of resources, and which of them are used.

use spirant_cross::{Category, Shader, VariableSet};
use spirant_spirv::BuiltIn;

use crate::compiler::Compiler;
use crate::context::{Context, Handle};
use crate::foreign::{Error, Out, Status, Text, exports, given};

/// The last enumerator of `spvc_resource_type`.
const LAST_CATEGORY: u32 = 16;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Resource {
    pub id: u32,
    pub element: u32,
    pub pointer: u32,
    pub name: Text,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct BuiltInResource {
    built_in: BuiltIn,
    value_type: u32,
    resource: Resource,
}

#[repr(C)]
pub struct BufferRange {
    member: u32,
    offset: usize,
    size: usize,
}

/// As they were when the client asked for them.
pub struct Resources {
    plain: Vec<(Category, Resource)>,
    built_in: Vec<(Category, BuiltInResource)>,
}

impl Resources {
    fn new(context: &Context, shader: &Shader, among: Option<&VariableSet>) -> Self {
        let convert = |one: &spirant_cross::Resource| Resource {
            id: one.id,
            element: one.element,
            pointer: one.pointer,
            name: context.name(&one.name),
        };
        let convert_built_in = |one: &spirant_cross::BuiltInResource| {
            let resource = convert(&one.resource);
            (one.resource.category, BuiltInResource { built_in: one.built_in, value_type: one.value_type, resource })
        };
        Self {
            plain: shader.resources(among).iter().map(|one| (one.category, convert(one))).collect(),
            built_in: shader.built_in_resources(among).iter().map(convert_built_in).collect(),
        }
    }
}

fn of_category<T: Copy>(all: &[(Category, T)], category: u32) -> impl Iterator<Item = T> {
    all.iter().filter(move |one| one.0 as u32 == category).map(|one| one.1)
}

exports! {
    |context, compiler: Compiler|

    fn spvc_compiler_create_shader_resources(resources: Out<'_, &'static Handle<Resources>>) -> Status {
        resources.set(context.handle(Resources::new(context, &compiler.shader, None)))
    }

    fn spvc_compiler_get_active_interface_variables(set: Out<'_, &'static Handle<VariableSet>>) -> Status {
        set.set(context.handle(compiler.shader.active_variables()?))
    }

    fn spvc_compiler_create_shader_resources_for_active_variables(
        resources: Out<'_, &'static Handle<Resources>>,
        set: Option<&Handle<VariableSet>>,
    ) -> Status {
        resources.set(context.handle(Resources::new(context, &compiler.shader, Some(&given(set)?.value.borrow()))))
    }

    fn spvc_compiler_get_active_buffer_ranges(
        id: u32,
        first: Out<'_, *const BufferRange>,
        count: Out<'_, usize>,
    ) -> Status {
        let convert = |one: spirant_cross::BufferRange| BufferRange {
            member: one.member,
            offset: one.offset as usize,
            size: one.size as usize,
        };
        context.list(compiler.shader.active_ranges(id)?.into_iter().map(convert), first, count)
    }
}

exports! {
    |context, resources: Resources|

    fn spvc_resources_get_resource_list_for_type(
        category: u32,
        first: Out<'_, *const Resource>,
        count: Out<'_, usize>,
    ) -> Status {
        if !(1..=LAST_CATEGORY).contains(&category) {
            return Err(Error::argument(format!("there is no type of resource {category}")));
        }
        context.list(of_category(&resources.plain, category), first, count)
    }

    fn spvc_resources_get_builtin_resource_list_for_type(
        direction: u32,
        first: Out<'_, *const BuiltInResource>,
        count: Out<'_, usize>,
    ) -> Status {
        let category = match direction {
            1 => Category::Input,
            2 => Category::Output,
            _ => return Err(Error::argument(format!("there is no type of built-in resource {direction}"))),
        };
        context.list(of_category(&resources.built_in, category as u32), first, count)
    }
}
