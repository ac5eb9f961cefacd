//! However an editor has saved the inputs, every command gives the same.

use crate::Folder;

/// An `@` stands for the last word of a comment. The line after each is needed, and `__LINE__` reaches the module.
const FILES: [(&str, &str); 11] = [
    (
        "my src/a.frag",
        "// @\n#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"a b.h\"\n\
         layout(location = 0) out int o; /* @*/ // @\nvoid main() { o = SUM + __LINE__ + gl_MaxDrawBuffers; }\n",
    ),
    ("my src/a b.h", "// @\n#define SUM \\\n  (1 + __LINE__) // @\n"),
    ("my src/a.cl", "// @\n#include \"a b.h\"\nkernel void k(global int *o) { // @\n*o = SUM + __LINE__; }\n"),
    ("my src/a.rts", "// @\nuniform half4 tint; /* @*/ // @\nhalf4 main(float2 p) { return tint; }\n"),
    ("a.spvasm", "; @\n; Version: 1.2\nOpCapability Shader ; @\nOpMemoryModel Logical GLSL450\n"),
    ("a.hex", "0x07230203, 0x00010000,\n0x00000000, 0x00000001, 0x00000000,\n0x00020011, 0x00000001\n"),
    ("a.conf", "MaxDrawBuffers 3\nMaxCombinedTextureImageUnits 80\n"),
    ("flags", "-O\n-flimit-file\na.conf\n'my src/a.frag'\n"),
    ("frag.toml", "# @\n[[shader]]\nsource = 'my src/a.frag' # @\nname = 'out'\n"),
    ("cl.toml", "[[shader]]\nsource = 'my src/a.cl'\nname = 'out'\n"),
    ("rts.toml", "[[shader]]\nsource = 'my src/a.rts'\nname = 'out'\n"),
];

/// Each with its words apart at `|`, and the file that it writes.
const COMMANDS: [(&str, &str); 15] = [
    ("my src/a.frag", "my src/a.frag.spv"),
    ("my src/a.cl", "my src/a.cl.spv"),
    ("my src/a.rts", "my src/a.rts.spv"),
    ("build|frag.toml", "spirv/out.spv"),
    ("build|cl.toml", "spirv/out.spv"),
    ("build|rts.toml", "spirv/out.spv"),
    ("as|a.spvasm", "a.spv"),
    ("dis|a.hex|-o|out", "out"),
    ("glslang|-V|a.conf|my src/a.frag", "frag.spv"),
    ("glslc|--response-file=flags", "a.spv"),
    ("glslc|a.spvasm", "a.spv"),
    ("clspv|my src/a.cl", "a.spv"),
    ("skslc|my src/a.rts|a.spirv", "a.spirv"),
    ("spirv-as|a.spvasm", "out.spv"),
    ("spirv-dis|a.hex|-o|out", "out"),
];

fn with_word(text: &str, word: &[u8]) -> Vec<u8> {
    text.split('@').map(str::as_bytes).collect::<Vec<_>>().join(word)
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('@', "表")).encode_utf16().flat_map(bytes).collect()
}

/// Saves a text as some editor would.
type Editor = fn(&str) -> Vec<u8>;

fn outputs(save: Editor) -> [Vec<u8>; COMMANDS.len()] {
    let folder = Folder::with(&[]);
    FILES.iter().for_each(|(name, text)| folder.write(name, save(text)));
    COMMANDS.map(|(arguments, output)| {
        folder.command().args(arguments.split('|')).assert().success();
        folder.read(output)
    })
}

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let editors: [(&str, Editor); 9] = [
        ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("CR", |text| text.replace('\n', "\r").into()),
        ("no last newline", |text| text.trim_end().into()),
        ("UTF-16 from Windows", |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("big-endian UTF-16", |text| utf16(text, u16::to_be_bytes)),
        ("Latin-1", |text| with_word(text, b"caf\xe9")),
        ("Shift-JIS", |text| with_word(text, b"\x95\\")),
        ("Shift-JIS that is partly UTF-8", |text| with_word(&text.replace('\n', "\r\n"), b"\x82\xcc\x95\\")),
    ];
    let expected = outputs(|text| text.into());
    for (name, editor) in editors {
        for ((found, expected), (arguments, _)) in outputs(editor).iter().zip(&expected).zip(COMMANDS) {
            assert!(found == expected, "{arguments} gives another result with {name}");
        }
    }
}

#[test]
fn an_error_is_shown_at_its_place_in_any_encoding() {
    let folder = Folder::with(&[]);
    folder.write("a.spvasm", utf16("; @\rOpCapability Shadr\r", u16::to_le_bytes));
    assert!(folder.errors("as a.spvasm", 1).contains("a.spvasm:2:14\n  |\n2 | OpCapability Shadr\n"));
    folder.write("a.frag", "#version 450\rvoid main() { x; }\r");
    assert!(folder.errors("a.frag", 1).contains("a.frag:2:15\n  |\n2 | void main() { x; }\n"));
}
