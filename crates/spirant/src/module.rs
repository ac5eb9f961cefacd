//! From the tree of any language to a module.

use spirant_source::{Diagnostic, Message, Names, Pos, Sources};
use spirant_tree::{Shader, Tree};

use crate::diagnostic::problems::InvalidStatement;
use crate::spirv::{optimize_compiled, validate_for};
use crate::{CompiledStage, Module, ModuleOptions, Target};

/// What a front end can say of the module that its tree will give.
#[derive(Clone, Copy)]
pub(crate) enum Validity {
    /// Its checks cover all the rules of SPIR-V that the shader could break.
    Checked,
    /// If the validator refuses it for this target, that is an error at the statement to blame.
    ToCheck(Target),
    /// It need not be valid.
    Unknown,
}

impl ModuleOptions {
    /// Lowers and optimizes a shader. `language` holds the options that its front end decides.
    pub(crate) fn make(
        &self,
        tree: &Tree,
        shader: &Shader,
        names: &Names,
        sources: &Sources,
        language: spirant_lower::Options,
        validity: Validity,
    ) -> Result<CompiledStage, Box<Diagnostic>> {
        if !language.version.is_known() {
            let reason = &format!("{:#010x} is not a version of SPIR-V", language.version.0);
            return Err(Box::new(InvalidStatement { reason }.describe(Pos::NONE.into(), names)));
        }
        let made = &self.provenance;
        let steps: Vec<_> = made.steps.iter().map(String::as_str).collect();
        let debug = self.debug.map(|level| spirant_lower::DebugOptions {
            level,
            sources,
            compiler: if made.compiler.is_empty() { "spirant" } else { &made.compiler },
            arguments: &made.arguments,
            directory: &made.directory,
            originals: &made.originals,
        });
        let options = spirant_lower::Options {
            nan_clamp: self.nan_clamp,
            discard_is_terminate: self.discard_is_terminate,
            strip_names: self.strip_names,
            processes: &steps,
            debug,
            ..language
        };
        let origin = |pick: &dyn Fn(&[u32]) -> Option<usize>| {
            let at = spirant_lower::find_origin(tree, shader, names, &options, pick);
            at.or(shader.entry_point.map(|function| tree[function].name_at)).unwrap_or(Pos::NONE)
        };
        if let Some(inquiry) = self.inquiry.as_ref().filter(|inquiry| inquiry.stage == shader.stage) {
            let at = origin(&|words| inquiry.culprit(words, self.optimize.as_ref()));
            return Err(Box::new(inquiry.problem().describe(at.into(), names)));
        }
        let mut module = spirant_lower::lower(tree, shader, names, &options)?;
        if let Validity::ToCheck(target) = validity
            && let Err(error) = validate_for(&module, target)
        {
            let at = origin(&|words| Some(validate_for(&Module::from_words(words).ok()?, target).err()?.offset));
            let mut diagnostic = InvalidStatement { reason: &error.message }.describe(at.into(), names);
            diagnostic.notes.extend(error.rule.into_iter().chain(error.instruction));
            return Err(Box::new(diagnostic));
        }
        if let Some(options) = &self.optimize {
            module = optimize_compiled(&module, !matches!(validity, Validity::Unknown), options)?;
        }
        Ok(CompiledStage::new(shader.stage, module))
    }
}
