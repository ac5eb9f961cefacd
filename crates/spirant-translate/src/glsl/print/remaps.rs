//! Variables for which the user has named something of the driver's, or a place in pixel local storage.

use spirant_ir::Id;
use spirant_numeric::Scalar::{self, F32, I32, U32};
use spirant_spirv::{Dim, StorageClass};

use super::Printer;
use crate::Result;
use crate::glsl::stage_variables::is_stage_variable;
use crate::glsl::tables::features;

/// The formats of `GL_EXT_shader_pixel_local_storage`, with the type of each.
#[rustfmt::skip]
const FORMATS: [(&str, Scalar, u32); 12] = [
    ("r11f_g11f_b10f", F32, 3), ("r32f", F32, 1), ("rg16f", F32, 2), ("rg16", F32, 2), ("rgb10_a2", F32, 4),
    ("rgba8", F32, 4), ("rgba8i", I32, 4), ("rg16i", I32, 2),
    ("rgb10_a2ui", U32, 4), ("rgba8ui", U32, 4), ("rg16ui", U32, 2), ("r32ui", U32, 1),
];

impl Printer<'_> {
    pub fn remaps(&mut self) -> Result<()> {
        let options = self.facts.options;
        for (name, new, count) in &options.remapped_variables {
            if let Some(variable) = self.remappable(name)? {
                self.check_word(new)?;
                self.names.set(variable, new);
                self.spellings[variable].components = Some((*count).clamp(1, 4));
            }
        }
        self.local_storage(&options.local_storage_inputs, "__pixel_local_inEXT", "LocalInputs")?;
        self.local_storage(&options.local_storage_outputs, "__pixel_local_outEXT", "LocalOutputs")
    }

    /// The variable with a name, if there is one. It must be an input, an output or an input attachment.
    fn remappable(&mut self, name: &str) -> Result<Option<Id>> {
        let module = self.module;
        let Some(variable) = module.variables().into_iter().find(|&id| module.stated_name(id) == name) else {
            return Ok(None);
        };
        self.at = variable;
        let image = module.image(module.held_type(variable).unwrap_or_default());
        let fits = is_stage_variable(module, variable)
            || image.is_some_and(|image| image.dim == Dim::SubpassData && !image.is_multisampled);
        if fits { Ok(Some(variable)) } else { self.refuse("way to remap what is no input, output or input attachment") }
    }

    fn local_storage(&mut self, members: &[(String, String)], keyword: &str, block: &str) -> Result<()> {
        if members.is_empty() {
            return Ok(());
        }
        self.require(if self.target.is_fragment() { &features::LOCAL_STORAGE } else { &features::NO_LOCAL_STORAGE })?;
        let block = self.names.fresh_global(block);
        self.line(&format!("{keyword} {block}"));
        self.out.open();
        for (format, name) in members {
            let Some(&(_, scalar, count)) = FORMATS.iter().find(|row| row.0 == format) else {
                return self.refuse(format!("format {format:?} in pixel local storage"));
            };
            let own = self.host_name(name);
            if let Some(variable) = self.remappable(name)? {
                let ty = self.module.held_type(variable).unwrap_or_default();
                let is_attachment = self.module.storage_class(variable) == Some(StorageClass::UniformConstant);
                if !is_attachment
                    && (self.module.component_scalar(ty), self.module.component_count(ty)) != (Some(scalar), count)
                {
                    return self.refuse(format!("way to hold this type in the format {format}"));
                }
                self.names.set(variable, &own);
                self.spellings[variable].components = Some(count);
            }
            self.line(&format!("layout({format}) highp "));
            self.vector_name(scalar, count)?;
            self.push(&format!(" {own};"));
        }
        self.out.close();
        self.put(";")
    }

    /// A variable with `count` components, filled up as a texel is.
    pub fn as_texel(&mut self, variable: Id, scalar: Scalar, count: u32) -> Result<()> {
        let lacked = ["", ", 0, 0, 1", ", 0, 1", ", 1", ""][count.min(4) as usize];
        self.vector_name(scalar, 4)?;
        self.put(&format!("({}{lacked})", self.names.get(variable)))
    }

    /// Refuses a word of the user's that is to stand in the text, unless it is one identifier.
    pub fn check_word(&self, word: &str) -> Result<()> {
        let is_word = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && word.starts_with(|first: char| !first.is_ascii_digit());
        if is_word { Ok(()) } else { self.refuse(format!("name such as {word:?}")) }
    }
}
