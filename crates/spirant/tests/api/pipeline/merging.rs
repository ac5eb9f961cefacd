use spirant::spirv;
use spirant::spirv::reflection::{Element, Reflection};

use super::{module, outcome};

fn linked_list(value: &str) -> String {
    format!(
        "layout(buffer_reference) buffer Node; layout(buffer_reference) buffer Node {{ Node next; {value} value; }};
        layout(push_constant) uniform P {{ Node head; }}; layout(binding = 0) uniform U {{ float u; }};
        layout(constant_id = 0) const int n = 1; | float x = head.next.value + u;"
    )
}

fn merged(vertex: &str, fragment: &str) -> Reflection {
    outcome(&[("a.vert", vertex), ("a.frag", fragment)]).unwrap().reflection
}

#[test]
fn one_module_keeps_its_reflection() {
    let file = ("a.frag", &*linked_list("float"));
    assert_eq!(outcome(&[file]).unwrap().reflection, spirv::reflect(&module(file)).unwrap());
}

#[test]
fn what_is_declared_alike_is_listed_once() {
    let all = merged(&linked_list("float"), &linked_list("float"));
    assert_eq!(
        [all.bindings.len(), all.push_constants.len(), all.spec_constants.len(), all.structs.len()],
        [1, 1, 1, 3]
    );
    assert_eq!([&all.bindings[0].used_by, &all.push_constants[0].used_by], [&[0, 1]; 2]);
}

#[test]
fn a_difference_behind_a_pointer_keeps_blocks_apart() {
    let all = merged(&linked_list("float"), &linked_list("int"));
    let pointee = |element| match element {
        Element::Struct { index } | Element::Pointer { index: Some(index) } => &all.structs[index],
        _ => panic!("{element:?} is no structure"),
    };
    let values = all.push_constants.iter().map(|block| {
        let head = pointee(pointee(block.ty.element).members[0].ty.element);
        (&*pointee(head.members[0].ty.element).members[1].ty.name, &block.used_by[..])
    });
    assert_eq!(Vec::from_iter(values), [("float", &[0][..]), ("int", &[1])]);
}
