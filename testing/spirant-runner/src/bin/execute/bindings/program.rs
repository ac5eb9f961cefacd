//! Writes host programs that fill blocks through the generated types, and print each as a line of hexadecimal bytes.

use super::block::{Block, TAIL_LENGTH, Value};
use super::header::Hop;
use super::host::Host;

const C: &str = r#"#include "bindings.h"
#include <stdio.h>
static void show(const void* start, size_t size) {
    for (size_t index = 0; index < size; index++) printf("%02x", ((const unsigned char*)start)[index]);
}
int main(void) {
"#;

const RUST: &str = r#"include!("bindings.rs");
fn show(value: &impl bytemuck::Pod) {
    bytemuck::bytes_of(value).iter().for_each(|byte| print!("{byte:02x}"));
}
"#;

const TYPESCRIPT: &str = r#"import * as bindings from "./bindings";
function show(view: bindings.View): void {
    console.log(Array.from(new Uint8Array(view.buffer), (byte) => byte.toString(16).padStart(2, "0")).join(""));
}
"#;

/// A block, and the host's way to each of its leaves.
pub struct Filling<'a> {
    pub shader: String,
    pub block: &'a Block,
    pub ways: Vec<Vec<Hop>>,
}

pub fn program(host: Host, fillings: &[Filling<'_>]) -> String {
    let each = |write: fn(&Filling<'_>) -> String| fillings.iter().map(write).collect::<String>();
    match host {
        Host::C => format!("{C}{}}}\n", each(in_c)),
        Host::Rust => {
            format!("{RUST}{}fn main() {{\n{}}}\n", each(in_rust), each(|one| format!("{}();\n", one.shader)))
        }
        Host::TypeScript => format!("{TYPESCRIPT}{}", each(in_typescript)),
    }
}

fn in_c(filling: &Filling<'_>) -> String {
    let shader = &filling.shader;
    let tail = filling.if_tail(format!("static {shader}_Block_tail tail[{TAIL_LENGTH}];"));
    let shown = filling.if_tail("show(tail, sizeof tail);".into());
    let stores = filling.stores(store);
    format!("{{\nstatic {shader}_Block block; {tail}\n{stores}show(&block, sizeof block); {shown} puts(\"\");\n}}\n")
}

fn in_rust(filling: &Filling<'_>) -> String {
    let shader = &filling.shader;
    let block = format!("let mut block = {shader}::Block::default();");
    let tail = filling.if_tail(format!("let mut tail = [{shader}::Block_tail::default(); {TAIL_LENGTH}];"));
    let shown = filling.if_tail("show(&tail);".into());
    format!("fn {shader}() {{\n{block} {tail}\n{}show(&block); {shown} println!();\n}}\n", filling.stores(store))
}

fn in_typescript(filling: &Filling<'_>) -> String {
    let class = format!("bindings.{}_Block", filling.shader);
    let block =
        if filling.block.has_tail { format!("{class}.withLength({TAIL_LENGTH})") } else { format!("new {class}()") };
    format!("{{\nconst block = {block};\n{}show(block);\n}}\n", filling.stores(store_in_view))
}

impl Filling<'_> {
    fn if_tail(&self, code: String) -> String {
        if self.block.has_tail { code } else { String::new() }
    }

    fn stores(&self, store: fn(&[Hop], &Value) -> String) -> String {
        self.ways.iter().zip(&self.block.leaves).map(|(hops, leaf)| store(hops, &leaf.value)).collect()
    }
}

/// In C and Rust, the run-time array is a variable of its own.
fn store(hops: &[Hop], value: &Value) -> String {
    let spell = |hop: &Hop| hop.indices.iter().fold(hop.field.clone(), |text, (index, _)| format!("{text}[{index}]"));
    let root = if hops[0].field == "tail" { "" } else { "block." };
    format!("{root}{} = {};\n", Vec::from_iter(hops.iter().map(spell)).join("."), value.literal)
}

/// Arrays of structs are methods, and arrays of numbers are flat.
fn store_in_view(hops: &[Hop], value: &Value) -> String {
    let mut text = String::from("block");
    for (position, Hop { field, indices }) in hops.iter().enumerate() {
        text += &if indices.is_empty() {
            format!(".{field}")
        } else if position + 1 == hops.len() {
            format!(".{field}[{}]", indices.iter().fold(0, |flat, (index, length)| flat * length + index))
        } else {
            format!(".{field}({})", Vec::from_iter(indices.iter().map(|(index, _)| index.to_string())).join(", "))
        };
    }
    format!("{text} = {}{};\n", value.literal, if value.is_wide_integer { "n" } else { "" })
}
