//! GLSL's side of the preprocessor: predefined macros, and what each version allows.

use spirant_pp::{Directive, Host, IncludeRequest, Included, Predefined, Request, Suffix, Usage};
use spirant_source::{Diagnostic, Message, Name, Names, Pos, Sources};

use super::extension::Behavior;
use super::families::{FLOAT16, INT16, INT64};
use super::{VersionDirective, stage_names};
use crate::report::problems::*;
use crate::{Context, Ext, Profile, Profiles, Recovery};

const STRINGS: &[Ext] = &[Ext::EXT_debug_printf, Ext::EXT_spirv_intrinsics, Ext::EXT_abort];
const INCLUDES: &[Ext] = &[Ext::GOOGLE_include_directive, Ext::ARB_shading_language_include];
const NAMED_LINES: &[Ext] = &[Ext::GOOGLE_cpp_style_line_directive];

impl Host for Context {
    fn tables(&mut self) -> (&mut Names, &mut Sources) {
        (&mut self.names, &mut self.sources)
    }

    fn report(&mut self, at: Pos, problem: &dyn Message) -> &mut Diagnostic {
        self.submit_from_preprocessor(problem.describe(at.into(), &self.names))
    }

    fn has_stopped(&self) -> bool {
        self.sink.stopped
    }

    #[inline]
    fn predefined(&self, name: Name) -> Option<Predefined> {
        if !matches!(self.names.bytes(name), [b'_', b'_', ..] | [b'G', b'L', b'_', ..] | b"VULKAN") {
            return None;
        }
        let semantics = Predefined::Macro(self.options.target.semantics);
        let (version, profile) = self.stated.unwrap_or((self.version, self.profile));
        let is_defined = match &self.names[name] {
            "__LINE__" => return Some(Predefined::Line),
            "__FILE__" => return Some(Predefined::File),
            "__VERSION__" => return Some(Predefined::Number(version.into())),
            "VULKAN" => return self.is_vulkan().then_some(semantics),
            text if text.starts_with('_') => false,
            "GL_SPIRV" => return self.is_opengl_spirv().then_some(semantics),
            "GL_ES" => self.is_es(),
            "GL_FRAGMENT_PRECISION_HIGH" => self.is_since(130, 100),
            "GL_core_profile" => !self.is_es() && version >= 150,
            "GL_compatibility_profile" => profile == Profile::Compatibility,
            text if self.ported_extension(text).is_some() => true,
            text if text == stage_names(self.stage).macro_name => !self.is_es(),
            text => Ext::from_name(text).is_some_and(|extension| {
                let defined = extension.row().defined;
                self.is_since(defined.desktop, defined.es)
                    && !(extension == Ext::ARB_bindless_texture && self.is_spirv())
            }),
        };
        is_defined.then_some(Predefined::Macro(1))
    }

    fn check(&mut self, at: Pos, usage: Usage) {
        match usage {
            Usage::Continuation => self.check_continuation(at),
            Usage::Suffix { suffix, radix } => self.check_suffix(at, suffix, radix),
            Usage::Paste => self.check_operator(at, "token pasting (##)"),
            Usage::Stringify => self.check_operator(at, "stringify (#)"),
            Usage::Include if self.options.implies_include && !self.any_enabled(INCLUDES) => {
                self.turn(at, Ext::GOOGLE_include_directive, Behavior::Enable);
            }
            Usage::Include => self.directive_needs(at, INCLUDES, "#include"),
            Usage::FileChange if self.any_enabled(NAMED_LINES) => {}
            Usage::FileChange => _ = Host::report(self, at, &FileChange),
            Usage::NamedLine => self.directive_needs(at, NAMED_LINES, "filename-based #line"),
            Usage::NamedFile => self.directive_needs(at, NAMED_LINES, "filename-based __FILE__"),
            Usage::MacroName { name, directive } => self.check_macro_name(at, name, directive),
            Usage::Version { is_repeated } => {
                if is_repeated || self.version_directive == VersionDirective::Forbidden {
                    Host::report(self, at, &VersionNotFirst);
                }
            }
            Usage::UndefinedInCondition(name) if self.is_es() => {
                self.report_unless_relaxed(at, UndefinedInCondition { name });
            }
            Usage::UndefinedInCondition(_) => {}
            Usage::DefinedFromMacro => {
                self.record(at, if self.options.relaxed_errors { DefinedNotPortable } else { DefinedFromMacro });
            }
            Usage::TokensAfter { directive } => self.report_unless_relaxed(at, TokensAfterDirective { directive }),
        }
    }

    fn allows(&mut self, at: Pos, request: Request) -> bool {
        match request {
            Request::StringLiteral => {
                self.require_extensions(at, STRINGS, "string literal") && self.any_enabled(STRINGS)
            }
            Request::ContinuationInComment => {
                let continues = self.has_continuations();
                self.report(at, if continues { CommentContinues } else { CommentEnds });
                continues
            }
        }
    }

    fn directive(&mut self, at: Pos, directive: Directive<'_>) {
        match directive {
            Directive::Extension { name, behavior } => self.extension_directive(name, behavior),
            Directive::Pragma(tokens) => self.pragma(at, tokens),
            _ => {}
        }
        self.list_directive(at, directive);
    }

    fn include(&mut self, request: &IncludeRequest<'_>) -> Option<Included> {
        let request = if self.is_trusted { request.trusted() } else { *request };
        let included = self.options.includer.as_ref().and_then(|includer| includer.include(&request));
        self.included.extend(included.as_ref().map(|included| included.path.clone()));
        // Without the file, all that it declares would be reported as missing.
        if included.is_none() && self.options.recovery == Recovery::Recover && !self.sources.is_recording() {
            (self.sink.stopped, self.sink.muted) = (true, true);
        }
        included
    }
}

impl Context {
    /// Under relaxed errors it is a warning.
    fn report_unless_relaxed(&mut self, at: Pos, problem: DirectiveProblem) {
        self.submit_from_preprocessor(self.describe(at, problem).tolerated_if(self.options.relaxed_errors));
    }

    fn has_continuations(&self) -> bool {
        self.is_since(420, 300) || self.is_ported() || !self.is_es() && self.enabled(Ext::ARB_shading_language_420pack)
    }

    fn check_continuation(&mut self, at: Pos) {
        // Drivers and browsers join lines in every version.
        if self.is_ported() {
            return;
        }
        if !self.options.relaxed_errors {
            self.require_version(at, Profiles::ES, 300, &[], "line continuation");
            self.require_version(at, Profiles::DESKTOP, 420, &[Ext::ARB_shading_language_420pack], "line continuation");
        } else if !self.has_continuations() {
            self.report(at, ContinuationTolerated);
        }
    }

    fn check_suffix(&mut self, at: Pos, suffix: Suffix, radix: u8) {
        let (feature, extensions) = match (suffix, radix) {
            (Suffix::None | Suffix::Uint, _) => return,
            (Suffix::Int64 | Suffix::Uint64, 16) => ("64-bit hexadecimal literal", INT64),
            (Suffix::Int64 | Suffix::Uint64, 8) => ("64-bit octal literal", INT64),
            (Suffix::Int64 | Suffix::Uint64, _) => ("64-bit literal", INT64),
            (Suffix::Int16 | Suffix::Uint16, 16) => ("16-bit hexadecimal literal", INT16),
            (Suffix::Int16 | Suffix::Uint16, 8) => ("16-bit octal literal", INT16),
            (Suffix::Int16 | Suffix::Uint16, _) if self.is_es() => ("16-bit  literal", INT16),
            (Suffix::Int16 | Suffix::Uint16, _) => ("16-bit literal", INT16),
            _ => return self.check_float_suffix(at, suffix),
        };
        self.require_profile(at, Profiles::DESKTOP, feature);
        self.require_version(at, Profiles::DESKTOP, 0, extensions, feature);
    }

    fn check_float_suffix(&mut self, at: Pos, suffix: Suffix) {
        match suffix {
            Suffix::Double => {
                let extensions = &[Ext::ARB_gpu_shader_fp64, Ext::ARB_vertex_attrib_64bit];
                let extensions = &extensions[..if self.stage == crate::Stage::Vertex { 2 } else { 1 }];
                self.require_version(at, Profiles::MODERN, 400, extensions, "double floating-point suffix");
            }
            Suffix::Float16 => _ = self.require_extensions(at, FLOAT16, "half floating-point suffix"),
            _ => {
                self.require_version(at, Profiles::ES, 300, &[], "floating-point suffix");
                if !self.options.relaxed_errors {
                    self.require_version(at, Profiles::DESKTOP, 120, &[], "floating-point suffix");
                }
            }
        }
    }

    fn check_operator(&mut self, at: Pos, feature: &str) {
        self.require_profile(at, Profiles::DESKTOP, feature);
        self.require_version(at, Profiles::DESKTOP, 130, &[], feature);
    }

    /// Like [`Context::require_extensions`], but an error even where the shader is only preprocessed.
    fn directive_needs(&mut self, at: Pos, extensions: &[Ext], feature: &str) {
        if !extensions.iter().any(|&extension| matches!(self.behavior(extension), Behavior::Enable | Behavior::Require))
        {
            self.lack_extensions(at, extensions, feature.into(), Self::submit_from_preprocessor);
        }
    }

    fn check_macro_name(&mut self, at: Pos, name: Name, directive: &str) {
        // The command line may define any name.
        if self.file.is_some_and(|file| at < self.sources[file].start) {
            return;
        }
        let text = self.names.bytes(name);
        let is_free = self.enabled(Ext::EXT_spirv_intrinsics);
        let problem = match text {
            _ if text.starts_with(b"GL_") && !is_free => GlMacro { directive, name },
            b"defined" if self.options.relaxed_errors => DefinedMacroTolerated { directive, name },
            b"defined" => DefinedMacro { directive, name },
            _ if is_free || !self.names.has_double_underscore(name) => return,
            b"__LINE__" | b"__FILE__" | b"__VERSION__" if self.is_since(0, 300) => PredefinedMacro { directive, name },
            _ if self.is_es() && self.version < 300 && !self.options.relaxed_errors => {
                MacroUnderscoresForbidden { directive, name }
            }
            _ => MacroUnderscoresReserved { directive, name },
        };
        Host::report(self, at, &problem);
    }
}
