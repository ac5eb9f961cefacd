//! Compiles a shader in GLSL, SkSL or OpenCL C while Rust compiles, to SPIR-V or to another language.

use std::path::PathBuf;

use proc_macro::{Delimiter, Group, Ident, Literal, Punct, Spacing, Span, TokenStream, TokenTree};
#[cfg(feature = "opencl")]
use spirant_build::spirant::opencl::Standard;
use spirant_build::spirant::spirv::translation::{Language, Origin, Place};
use spirant_build::spirant::spirv::{Goal, TranslateOptions};
use spirant_build::spirant::{CompiledStage, Format, SourceKind, Target};
use spirant_build::{Project, word_list};

/// The SPIR-V of a shader, as a `&'static [u32]`. Paths start from the folder of the crate's `Cargo.toml`, and the
/// crate is compiled again when the shader or a header changes.
///
/// ```
/// const PLAIN: &[u32] = spirant_macros::include_spirv!("../../examples/histogram.comp");
/// let tuned =
///     spirant_macros::include_spirv!("../../examples/histogram.comp", target = "vulkan1.3", optimize = "speed");
/// assert_eq!((PLAIN[1], tuned[1]), (0x0001_0000, 0x0001_0600));
/// ```
///
/// | Option | Value |
/// |---|---|
/// | `target` | `"vulkan1.0"`, which is the default, to `"vulkan1.4"`, or `"opengl"` |
/// | `optimize` | `"speed"` or `"size"` |
/// | `stage` | A suffix such as `"frag"`, `"rts"` or `"cl"`, if the name does not tell it |
/// | `cl_std` | The version of OpenCL C, such as `"CL2.0"` |
/// | `define` | `"NAME"` or `"NAME=TEXT"`; may be repeated |
/// | `include` | A folder to search for headers; may be repeated |
///
/// An error in the shader is an error of the crate:
///
/// ```compile_fail
/// spirant_macros::include_spirv!("../../examples/histogram.comp", define = "main=");
/// ```
#[proc_macro]
pub fn include_spirv(input: TokenStream) -> TokenStream {
    expand(input, |CompiledStage { module, translations, .. }| match &translations[..] {
        [] => Ok(format!("const WORDS: &[u32] = &[{}]; WORDS", word_list(module.words(), 8, ","))),
        _ => Err("`to` is an option of `include_translation!`"),
    })
}

/// A shader in another language, as a `&'static str`. It takes the options of [`include_spirv!`] and these, of which
/// `to` must come first. Each language needs its feature, such as `to-wgsl`; all are on by default.
///
/// ```
/// const SKY: &str = spirant_macros::include_translation!("../../examples/lit.frag", to = "wgsl");
/// assert!(SKY.contains("@fragment"));
/// ```
///
/// | Option | Value |
/// |---|---|
/// | `to` | The language, such as `"wgsl"`, `"essl300"`, `"hlsl51"` or `"msl"` |
/// | `entry_point` | The kernel to translate, where there are several |
/// | `place` | Where a resource goes, such as `"0:1=2:0"`; may be repeated |
/// | `set` | A setting of the language, such as `"argument-buffers"`; may be repeated |
/// | `fix` | `"flip-y"` or `"clip-space"`; may be repeated |
#[proc_macro]
pub fn include_translation(input: TokenStream) -> TokenStream {
    expand(input, |stage| match &stage.translations[..] {
        [] => Err("expected a language, such as `to = \"wgsl\"`"),
        [translation] => Ok(format!("{:?}", translation.text)),
        _ => Err("there are several translations; give one `to`, and an `entry_point`"),
    })
}

/// Gives the expression that a compiled shader stands for.
type Spelling = fn(&CompiledStage) -> Result<String, &'static str>;

fn expand(input: TokenStream, spell: Spelling) -> TokenStream {
    project(input).and_then(|project| expansion(&project, spell)).unwrap_or_else(|message| {
        let message = TokenTree::from(Literal::string(&message));
        TokenStream::from_iter::<[TokenTree; 3]>([
            Ident::new("compile_error", Span::call_site()).into(),
            Punct::new('!', Spacing::Alone).into(),
            Group::new(Delimiter::Parenthesis, message.into()).into(),
        ])
    })
}

fn string(token: &TokenTree) -> Result<String, String> {
    match token {
        // A literal that another macro has passed on comes wrapped.
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            group.stream().into_iter().map(|token| string(&token)).collect()
        }
        _ => match litrs::StringLit::parse(token.to_string()) {
            Ok(literal) => Ok(literal.value().to_owned()),
            Err(_) => Err(format!("expected a string, but found `{token}`")),
        },
    }
}

fn project(input: TokenStream) -> Result<Project, String> {
    let is = |token: &TokenTree, wanted| matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted);
    let tokens: Vec<_> = input.into_iter().collect();
    let mut arguments = tokens.split(|token| is(token, ',')).filter(|argument| !argument.is_empty());
    let Some([path]) = arguments.next() else { return Err("expected the path of a shader".into()) };
    let root = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").ok_or("CARGO_MANIFEST_DIR is not set")?);
    let path = root.join(string(path)?);
    if !path.is_file() {
        return Err(format!("{}: there is no such file", path.display()));
    }
    let mut project = Project::default();
    project.add(path);
    for argument in arguments {
        let (key, value) = match argument {
            [key, sign, value] if is(sign, '=') => (key.to_string(), string(value)?),
            _ => return Err("expected an option such as `target = \"vulkan1.3\"`".into()),
        };
        let unknown = || format!("`{key} = {value:?}` is not an option");
        match (key.as_str(), value.as_str()) {
            ("target", _) => project.target = Target::parse(&value).ok_or_else(unknown)?,
            ("optimize", "speed") => project.optimize = Some(Goal::Speed),
            ("optimize", "size") => project.optimize = Some(Goal::Size),
            ("stage", _) => project.jobs[0].kind = Some(SourceKind::of_suffix(&value).ok_or_else(unknown)?),
            #[cfg(feature = "opencl")]
            ("cl_std", _) => project.opencl_standard = Some(Standard::parse(&value).ok_or_else(unknown)?),
            ("include", _) => project.search_path.push(root.join(&value)),
            ("define", _) => {
                let (name, replacement) = value.split_once('=').unwrap_or((&value, "1"));
                project.define(name, replacement);
            }
            ("to", _) => _ = project.translate(Language::parse(&value).ok_or_else(unknown)?),
            _ => project.translations.last_mut().and_then(|to| adjust(to, &key, &value)).ok_or_else(unknown)?,
        }
    }
    Ok(project)
}

fn adjust(options: &mut TranslateOptions, key: &str, value: &str) -> Option<()> {
    match (key, value) {
        ("entry_point", _) => options.entry_point = Some(value.into()),
        ("place", _) => {
            let (from, to) = value.split_once('=')?;
            options.places.push((Origin::parse(from)?, Place::parse(to)?));
        }
        ("set", _) => options.set(value).then_some(())?,
        ("fix", "flip-y") => options.flip_y = true,
        ("fix", "clip-space") => options.fix_clip_space = true,
        _ => return None,
    }
    Some(())
}

fn expansion(project: &Project, spell: Spelling) -> Result<TokenStream, String> {
    let (stages, report) = project.compile_stages(|_, stage| Ok(stage), |_| {});
    let [stage] = &stages[..] else {
        let texts: Vec<_> = report.diagnostics.iter().map(|one| one.render(Format::Human { color: false })).collect();
        return Err(format!("the shader does not compile\n{}", texts.join("\n")));
    };
    // rustc tracks the files that `include_bytes!` reads.
    let tracked = report.inputs().map(|path| format!("const _: &[u8] = include_bytes!({:?});", path.to_string_lossy()));
    let code = format!("{{ {} {} }}", tracked.collect::<String>(), spell(stage)?);
    code.parse().map_err(|error: proc_macro::LexError| error.to_string())
}
