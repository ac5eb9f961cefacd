//! `shaderc/shaderc.h`: compiling, and its results.

mod includes;
mod options;
#[cfg(test)]
pub mod tests;

use std::ffi::{CString, c_char, c_int, c_uint};

use spirant::Stage;
use spirant::glsl::{AssumedVersion, Profile};
use spirant::shaderc::{Failure, Input, Outcome, Output, Product, Settings, StageChoice};

use self::options::Choices;
use crate::foreign::{BUG, Text, c_string, guarded, row};

const PROFILES: [Profile; 4] = [Profile::None, Profile::Core, Profile::Compatibility, Profile::Es];

/// What each `shaderc_shader_kind` says about the stage.
const KINDS: [StageChoice; 30] = {
    use Stage::*;
    use StageChoice::{Forced, Stated};
    [
        Forced(Vertex),
        Forced(Fragment),
        Forced(Compute),
        Forced(Geometry),
        Forced(TessControl),
        Forced(TessEvaluation),
        Stated(None),
        Stated(Some(Vertex)),
        Stated(Some(Fragment)),
        Stated(Some(Compute)),
        Stated(Some(Geometry)),
        Stated(Some(TessControl)),
        Stated(Some(TessEvaluation)),
        Stated(None),
        Forced(RayGeneration),
        Forced(AnyHit),
        Forced(ClosestHit),
        Forced(Miss),
        Forced(Intersection),
        Forced(Callable),
        Stated(Some(RayGeneration)),
        Stated(Some(AnyHit)),
        Stated(Some(ClosestHit)),
        Stated(Some(Miss)),
        Stated(Some(Intersection)),
        Stated(Some(Callable)),
        Forced(Task),
        Forced(Mesh),
        Stated(Some(Task)),
        Stated(Some(Mesh)),
    ]
};

/// A compiler has no state. It has a size so that each has an address of its own.
#[repr(C)]
struct Compiler(u8);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success = 0,
    InvalidStage = 1,
    CompilationError = 2,
    InternalError = 3,
    NullResult = 4,
    InvalidAssembly = 5,
    ConfigurationError = 8,
}

struct Compilation {
    status: Status,
    words: Vec<u32>,
    text: CString,
    messages: CString,
    warnings: usize,
    errors: usize,
}

impl Compilation {
    fn of(work: impl FnOnce() -> Outcome) -> Box<Self> {
        let outcome = guarded(work);
        let is_bug = outcome.is_none();
        let Outcome { output, log, .. } =
            outcome.unwrap_or_else(|| Outcome::failure(Failure::Compilation, "shaderc", BUG));
        let status = match output {
            Ok(_) => Status::Success,
            Err(_) if is_bug => Status::InternalError,
            Err(Failure::NoStage) => Status::InvalidStage,
            Err(Failure::Assembly) => Status::InvalidAssembly,
            Err(Failure::Settings) => Status::ConfigurationError,
            Err(_) => Status::CompilationError,
        };
        let (words, text) = match output {
            Ok(Output::Words(words)) => (words, String::new()),
            Ok(Output::Text(text)) => (Vec::new(), text),
            Err(_) => Default::default(),
        };
        let text = c_string(text);
        let messages = c_string(log.text);
        Box::new(Self { status, words, text, messages, warnings: log.warnings, errors: log.errors })
    }
}

fn with_settings(choices: Option<&Choices>, work: impl FnOnce(&Settings) -> Outcome) -> Box<Compilation> {
    Compilation::of(|| match choices {
        Some(choices) => work(&choices.for_one_compilation()),
        None => work(&Settings::default()),
    })
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compiler_initialize() -> Box<Compiler> {
    Box::new(Compiler(0))
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_compiler_release(_: Option<Box<Compiler>>) {}

macro_rules! compile_functions {
    ($($name:ident => $product:ident,)*) => {$(
        /// The entry point of GLSL is `main`, whatever name is given.
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            _: Option<&Compiler>,
            source: Text,
            length: usize,
            kind: u32,
            name: Text,
            _entry_point: Text,
            choices: Option<&Choices>,
        ) -> Box<Compilation> {
            let (text, name) = unsafe { (source.counted(length), name.read()) };
            let stage = row(&KINDS, kind).unwrap_or(StageChoice::Stated(None));
            with_settings(choices, |settings| match &name {
                Some(name) => settings.compile(Input { name, text, stage }, Product::$product),
                None => Outcome::failure(Failure::Compilation, "shaderc", "the name of the input is null"),
            })
        }
    )*};
}

compile_functions! {
    shaderc_compile_into_spv => Module,
    shaderc_compile_into_spv_assembly => Assembly,
    shaderc_compile_into_preprocessed_text => Preprocessed,
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_assemble_into_spv(
    _: Option<&Compiler>,
    source: Text,
    length: usize,
    choices: Option<&Choices>,
) -> Box<Compilation> {
    with_settings(choices, |settings| settings.assemble("assembly", unsafe { source.counted(length) }))
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_release(_: Option<Box<Compilation>>) {}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_length(result: Option<&Compilation>) -> usize {
    result.map_or(0, |result| size_of_val(&result.words[..]) + result.text.count_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_bytes(result: Option<&Compilation>) -> *const c_char {
    result.map_or(std::ptr::null(), |result| match result.words.is_empty() {
        true => result.text.as_ptr(),
        false => result.words.as_ptr().cast(),
    })
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_num_warnings(result: Option<&Compilation>) -> usize {
    result.map_or(0, |result| result.warnings)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_num_errors(result: Option<&Compilation>) -> usize {
    result.map_or(0, |result| result.errors)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_compilation_status(result: Option<&Compilation>) -> Status {
    result.map_or(Status::NullResult, |result| result.status)
}

#[unsafe(no_mangle)]
extern "C" fn shaderc_result_get_error_message(result: Option<&Compilation>) -> *const c_char {
    result.map_or(c"", |result| &result.messages).as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_get_spv_version(version: *mut c_uint, revision: *mut c_uint) {
    for (place, value) in [(version, 0x0001_0600), (revision, 1)] {
        if !place.is_null() {
            unsafe { place.write(value) };
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn shaderc_parse_version_profile(text: Text, version: *mut c_int, profile: *mut c_uint) -> bool {
    let parsed = unsafe { text.read() }.and_then(|text| AssumedVersion::parse(&text));
    let Some(parsed) = parsed.filter(|_| !version.is_null() && !profile.is_null()) else { return false };
    let index = PROFILES.iter().position(|&profile| profile == parsed.profile).unwrap_or_default();
    unsafe {
        version.write(parsed.number.into());
        profile.write(index as c_uint);
    }
    true
}
