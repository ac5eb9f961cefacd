//! Calls the functions as C does. `cargo xtask clients PREFIX spirv-cross` compares them with the original's.

use std::fmt::Write;
use std::mem::MaybeUninit;
use std::path::Path;

use spirant::{Source, Stage};
use spirant_spirv::{Decoration, OperandKind};

use crate::compiler::*;
use crate::context::*;
use crate::foreign::{Bool, Out, Status, Text};
use crate::options::{self, *};
use crate::reflection::decorations::*;
use crate::reflection::resources::*;

const HEADER: &str = include_str!("../include/spirv_cross/spirv_cross_c.h");
const GLSL: u32 = 1;
const HLSL: u32 = 2;
const SHADER: &str = "#version 450
    layout(set = 1, binding = 2) uniform Light { vec4 tint; } light;
    layout(location = 0) out vec4 color;
    void main() { color = light.tint; }";

/// What a call that must succeed hands out.
#[track_caller]
fn got<T>(call: impl FnOnce(Out<'_, T>) -> Status) -> T {
    let mut place = MaybeUninit::uninit();
    assert_eq!(call(Out(Some(&mut place))), Status::Success);
    unsafe { place.assume_init() }
}

fn read(text: Text) -> String {
    text.read().ok().unwrap().into()
}

fn option(name: &str) -> u32 {
    options::all().find(|row| row.2 == name).unwrap().0
}

fn with_compiler(backend: u32, test: impl FnOnce(Option<&'static Context>, Option<&'static Handle<Compiler>>)) {
    let compiled = spirant::Compiler::default().compile(&Source::new(Stage::Fragment, "a.frag", SHADER)).unwrap();
    let words = compiled.words();
    let owner = got(|out| spvc_context_create(out));
    let context = unsafe { owner.as_ref() };
    let module = got(|out| unsafe { spvc_context_parse_spirv(context, words.as_ptr(), words.len(), out) });
    test(context, Some(got(|out| spvc_context_create_compiler(context, backend, Some(module), 0, out))));
    spvc_context_destroy(Some(unsafe { Box::from_raw(owner) }));
}

#[test]
fn a_new_binding_and_name_reach_the_text() {
    with_compiler(GLSL, |_, compiler| unsafe {
        let resources = got(|out| spvc_compiler_create_shader_resources(compiler, out));
        let block = *got(|out| spvc_resources_get_resource_list_for_type(Some(resources), 1, out, Out(None)));
        assert_eq!(read(block.name), "Light");
        assert_eq!(spvc_compiler_get_decoration(compiler, block.id, Decoration::Binding), 2);
        spvc_compiler_unset_decoration(compiler, block.id, Decoration::DescriptorSet);
        spvc_compiler_set_decoration(compiler, block.id, Decoration::Binding, 7);
        spvc_compiler_set_name(compiler, block.element, Text::new(c"Lamp"));
        let text = read(got(|out| spvc_compiler_compile(compiler, out)));
        assert!(text.contains("binding = 7") && text.contains("uniform Lamp"), "{text}");
    });
}

#[test]
fn a_refused_option_stops_the_translation_until_it_is_reset() {
    with_compiler(HLSL, |context, compiler| unsafe {
        let options = Some(got(|out| spvc_compiler_create_compiler_options(compiler, out)));
        let set = |name, value| spvc_compiler_options_set_bool(options, option(name), Bool(value));
        assert_eq!(set("MSL_ARGUMENT_BUFFERS", 1), Status::InvalidArgument);
        for (value, status) in [(1, Status::Unsupported), (0, Status::Success)] {
            assert_eq!(set("FORCE_TEMPORARY", value), status);
            spvc_compiler_install_compiler_options(compiler, options);
            assert_eq!(spvc_compiler_compile(compiler, Out(None)), status);
        }
        let message = read(spvc_context_get_last_error_string(context));
        assert_eq!(message, "SPVC_COMPILER_OPTION_FORCE_TEMPORARY = 1 is not supported by Spirant");
    });
}

#[test]
fn nulls_and_wrong_ids_are_errors() {
    with_compiler(GLSL, |context, compiler| unsafe {
        assert_eq!(spvc_compiler_compile(None, Out(None)), Status::InvalidArgument);
        assert_eq!(spvc_context_parse_spirv(context, std::ptr::null(), 9, Out(None)), Status::InvalidModule);
        assert_eq!(spvc_compiler_install_compiler_options(compiler, None), Status::InvalidArgument);
        assert!(crate::reflection::types::spvc_compiler_get_type_handle(compiler, u32::MAX).is_none());
        assert_eq!(read(spvc_compiler_get_name(compiler, u32::MAX)), "");
    });
}

#[test]
fn the_header_has_the_number_of_each_option() {
    for (number, family, name) in options::all() {
        let bit = family.map_or("COMMON".into(), |family| family.name().to_ascii_uppercase());
        let line = format!("SPVC_COMPILER_OPTION_{name} = {} | SPVC_COMPILER_OPTION_{bit}_BIT,", number & 0xff_ffff);
        assert!(HEADER.contains(&line), "{line}");
    }
}

/// `SPIRANT_BLESS=1` rewrites it.
#[test]
fn the_header_for_spirv_follows_the_grammar() {
    use OperandKind as Kind;
    let mut text = String::from(
        "/* Generated from SPIR-V's grammar: the enumerations that spirv_cross_c.h needs, \
         unless Khronos's are at hand. */\n\n\
         #if !defined(spirv_H) && defined(__has_include)\n#if __has_include(<spirv/unified1/spirv.h>)\n\
         #include <spirv/unified1/spirv.h>\n#endif\n#endif\n\n#ifndef spirv_H\n#define spirv_H\n\n\
         typedef unsigned SpvId;\n",
    );
    let kinds = [Kind::ExecutionModel, Kind::ExecutionMode, Kind::StorageClass, Kind::Dim, Kind::ImageFormat];
    for kind in kinds.into_iter().chain([Kind::AccessQualifier, Kind::Decoration, Kind::BuiltIn, Kind::Capability]) {
        let name = kind.name();
        writeln!(text, "\ntypedef enum Spv{name}_ {{").unwrap();
        kind.entries()
            .iter()
            .for_each(|entry| writeln!(text, "    Spv{name}{} = {},", entry.name(), entry.value).unwrap());
        writeln!(text, "    Spv{name}Max = 0x7fffffff\n}} Spv{name};").unwrap();
    }
    text.push_str("\n#endif\n");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("include/spirv_cross/spirv.h");
    if std::env::var_os("SPIRANT_BLESS").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().replace('\r', "") == text, "spirv.h is stale");
}
