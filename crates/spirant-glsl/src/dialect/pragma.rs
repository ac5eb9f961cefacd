//! `#pragma`.

use spirant_pp::Token;
use spirant_source::Pos;

use crate::report::problems::*;
use crate::{Context, SpirvVersion};

bitflags::bitflags! {
    /// The pragmas that change what a shader means.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Pragmas: u8 {
        /// `STDGL invariant(all)`
        const INVARIANT_ALL = 1;
        const USE_STORAGE_BUFFER = 1 << 1;
        const USE_VULKAN_MEMORY_MODEL = 1 << 2;
        const USE_VARIABLE_POINTERS = 1 << 3;
        const USE_REPLICATED_COMPOSITES = 1 << 4;
        const PROMOTE_UINT32_INDICES = 1 << 5;
        const SHADER_64BIT_INDEXING = 1 << 6;
        /// `glslang_binary_double_output`: the tree dump shows the bits of each floating-point constant too.
        const BINARY_DOUBLE_OUTPUT = 1 << 7;
    }
}

fn spirv_pragma(word: &str) -> Option<Pragmas> {
    Some(match word {
        "use_storage_buffer" => Pragmas::USE_STORAGE_BUFFER,
        "use_vulkan_memory_model" => Pragmas::USE_VULKAN_MEMORY_MODEL,
        "use_variable_pointers" => Pragmas::USE_VARIABLE_POINTERS,
        "use_replicated_composites" => Pragmas::USE_REPLICATED_COMPOSITES,
        "promote_uint32_indices" => Pragmas::PROMOTE_UINT32_INDICES,
        "shader_64bit_indexing" => Pragmas::SHADER_64BIT_INDEXING,
        _ => return None,
    })
}

impl Context {
    pub(crate) fn pragma(&mut self, at: Pos, tokens: &[Token]) {
        let Some((first, rest)) = tokens.split_first() else { return };
        let spell = |token: &Token| token.spelling(&self.names, &self.sources);
        match &*spell(first) {
            switch @ ("optimize" | "debug") => {
                let setting: Vec<_> = rest.iter().map(|token| spell(token).into_owned()).collect();
                let switch = if switch == "debug" { "debug" } else { "optimize" };
                self.switch_pragma(at, switch, &setting.iter().map(String::as_str).collect::<Vec<_>>());
            }
            "STDGL" if rest.iter().map(spell).eq(["invariant", "(", "all", ")"]) => {
                self.pragmas |= Pragmas::INVARIANT_ALL
            }
            "glslang_binary_double_output" => self.pragmas |= Pragmas::BINARY_DOUBLE_OUTPUT,
            "once" => _ = self.report(at, OnceInShader),
            word if let Some(pragma) = spirv_pragma(word).filter(|_| self.is_spirv()) => {
                let word = word.to_owned();
                self.obey_spirv_pragma(at, pragma, &word, rest);
            }
            _ => {}
        }
    }

    /// These switches mean nothing to us, but their syntax is checked.
    fn switch_pragma(&mut self, at: Pos, switch: &str, setting: &[&str]) {
        let problem = match setting {
            ["(", "on" | "off", ")"] => return,
            ["(", "on" | "off", _] => PragmaClosing { switch },
            ["(", _, _] if self.options.relaxed_errors => PragmaValue { switch },
            ["(", _, _] => return,
            [_, _, _] => PragmaOpening { switch },
            _ => PragmaSyntax { switch },
        };
        self.report(at, problem);
    }

    fn obey_spirv_pragma(&mut self, at: Pos, pragma: Pragmas, word: &str, rest: &[Token]) {
        if !rest.is_empty() {
            self.report(at, AfterPragma { pragma: word });
        }
        if pragma == Pragmas::USE_VARIABLE_POINTERS && !self.has_spirv(SpirvVersion::V1_3) {
            self.report(at, VariablePointersVersion);
        }
        if pragma == Pragmas::USE_VULKAN_MEMORY_MODEL && self.lacks_memory_model() {
            self.report(at, MemoryModelTooNew);
        }
        self.pragmas |= pragma;
    }
}
