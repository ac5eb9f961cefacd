//! Reads the grammar files into one shape: opcodes, extended instructions and enumerants are all entries of a kind.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::Result;

/// The file and the Rust type of each extended instruction set.
const SETS: &[(&str, &str)] = &[
    ("glsl.std.450", "Std450"),
    ("opencl.std.100", "OpenClStd"),
    ("debuginfo", "DebugInfo"),
    ("opencl.debuginfo.100", "OpenClDebugInfo"),
    ("nonsemantic.shader.debuginfo", "ShaderDebugInfo"),
    ("nonsemantic.graph.debuginfo", "GraphDebugInfo"),
    ("nonsemantic.debugprintf", "DebugPrintf"),
    ("nonsemantic.debugbreak", "DebugBreak"),
    ("nonsemantic.clspvreflection", "ClspvReflection"),
    ("nonsemantic.vkspreflection", "VkspReflection"),
    ("spv-amd-gcn-shader", "AmdGcnShader"),
    ("spv-amd-shader-ballot", "AmdShaderBallot"),
    ("spv-amd-shader-explicit-vertex-parameter", "AmdExplicitVertexParameter"),
    ("spv-amd-shader-trinary-minmax", "AmdTrinaryMinMax"),
    ("arm.motion-engine.100", "ArmMotionEngine"),
    ("arm.experimental-ml-operations", "ArmMlOperations"),
    ("tosa.001000.1", "Tosa"),
];

/// The older debug sets reuse the kind names of `ShaderDebugInfo`, so theirs get a prefix.
const PREFIXED_KINDS: &[(&str, &str)] = &[("DebugInfo", "Legacy"), ("OpenClDebugInfo", "OpenCl")];

pub struct Grammar {
    pub kinds: Vec<Kind>,
    pub classes: Vec<String>,
    /// The registered producers of modules, by number.
    pub generators: Vec<(u32, String)>,
}

pub struct Kind {
    pub name: String,
    /// A variant of `Category` in `spirant-spirv`.
    pub category: String,
    /// Sorted by value.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub value: u32,
    /// The name, then its aliases.
    pub names: Vec<String>,
    /// Each operand's kind and quantifier.
    pub operands: Vec<(String, &'static str)>,
    pub capabilities: Vec<String>,
    pub extensions: Vec<String>,
    /// The major version in the high four bits and the minor in the low four; 0 for none.
    pub first_version: u8,
    pub last_version: u8,
    pub class: String,
}

impl Grammar {
    pub fn load(folder: &Path) -> Result<Self> {
        let read = |name: &str| fs::read_to_string(folder.join(name)).map_err(|error| format!("{name}: {error}"));
        let core: Value = serde_json::from_str(&read("spirv.core.grammar.json")?)?;
        let mut kinds = file_kinds(&core, "Op", "")?;
        for (file, name) in SETS {
            let json = serde_json::from_str(&read(&format!("extinst.{file}.grammar.json"))?)?;
            let prefix = PREFIXED_KINDS.iter().find(|(set, _)| set == name).map_or("", |(_, prefix)| prefix);
            kinds.extend(file_kinds(&json, name, prefix)?);
        }
        let classes = list(&core["instruction_printing_class"]).iter().map(|class| class_name(&class["tag"])).collect();
        Ok(Self { kinds, classes, generators: generators(&read("spir-v.xml")?)? })
    }
}

/// The instructions of one file as a kind called `name`, then its operand kinds.
fn file_kinds(json: &Value, name: &str, prefix: &str) -> Result<Vec<Kind>> {
    let own = list(&json["operand_kinds"]);
    let qualify = |kind: &Value| {
        let prefix = if own.iter().any(|own| own["kind"] == *kind) { prefix } else { "" };
        format!("{prefix}{}", text(kind))
    };
    let entries = |items: &Value| -> Result<Vec<Entry>> {
        let mut entries = list(items).iter().map(|item| entry(item, &qualify)).collect::<Result<Vec<_>>>()?;
        entries.sort_by_key(|entry| entry.value);
        Ok(entries)
    };
    let mut instructions = entries(&json["instructions"])?;
    if name == "Op" {
        for spelling in instructions.iter_mut().flat_map(|entry| &mut entry.names) {
            spelling.drain(.."Op".len());
        }
    }
    let mut kinds = vec![Kind { name: name.into(), category: "Instruction".into(), entries: instructions }];
    for kind in own {
        let (name, category) = (qualify(&kind["kind"]), text(&kind["category"]).into());
        kinds.push(Kind { name, category, entries: entries(&kind["enumerants"])? });
    }
    Ok(kinds)
}

fn entry(json: &Value, qualify: &impl Fn(&Value) -> String) -> Result<Entry> {
    let either = |instruction: &str, enumerant: &str| json.get(instruction).unwrap_or(&json[enumerant]);
    let strings = |key: &str| list(&json[key]).iter().map(|item| text(item).to_owned()).collect::<Vec<_>>();
    let operand = |operand: &Value| {
        let quantifier = match text(&operand["quantifier"]) {
            "?" => "Optional",
            "*" => "Any",
            _ => "One",
        };
        (qualify(&operand["kind"]), quantifier)
    };
    Ok(Entry {
        value: number(either("opcode", "value"))?,
        names: [vec![text(either("opname", "enumerant")).to_owned()], strings("aliases")].concat(),
        operands: list(either("operands", "parameters")).iter().map(operand).collect(),
        capabilities: strings("capabilities"),
        extensions: strings("extensions"),
        first_version: version(json["version"].as_str().unwrap_or("1.0"))?,
        last_version: version(text(&json["lastVersion"]))?,
        class: class_name(&json["class"]),
    })
}

fn generators(xml: &str) -> Result<Vec<(u32, String)>> {
    let mut generators = Vec::new();
    for id in roxmltree::Document::parse(xml)?.descendants().filter(|node| node.has_tag_name("id")) {
        let name: Vec<&str> = ["vendor", "tool"].into_iter().filter_map(|key| id.attribute(key)).collect();
        generators.push((id.attribute("value").unwrap_or_default().parse()?, name.join(" ")));
    }
    Ok(generators)
}

/// Turns `Relational_and_Logical` into `RelationalAndLogical`.
fn class_name(tag: &Value) -> String {
    match text(tag) {
        "" | "@exclude" => "Unclassified".into(),
        tag => tag.split(['-', '_']).map(|word| word[..1].to_uppercase() + &word[1..]).collect(),
    }
}

fn version(text: &str) -> Result<u8> {
    let Some((major, minor)) = text.split_once('.') else { return Ok(0) };
    Ok(major.parse::<u8>()? << 4 | minor.parse::<u8>()?)
}

fn number(json: &Value) -> Result<u32> {
    Ok(match (json.as_u64(), text(json).strip_prefix("0x")) {
        (Some(number), _) => number.try_into()?,
        (None, Some(digits)) => u32::from_str_radix(digits, 16)?,
        (None, None) => text(json).parse()?,
    })
}

fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_default()
}
