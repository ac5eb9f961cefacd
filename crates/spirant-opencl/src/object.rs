//! The object form, which keeps checked translation units until they are linked.
//!
//! A unit is kept as its text after preprocessing, with the options that decide what that means. Checking it again
//! costs little beside making its code, and no reader has to trust a tree that comes from a file.
//!
//! ```text
//! object = "Spirant OpenCL object " VERSION " " CHECKSUM "\n" { unit }
//! unit   = LENGTH " " STANDARD { " " SWITCH | " native=" FUNCTION } "\n" TEXT
//! ```
//!
//! The checksum is the 64-bit FNV-1a hash of all that follows its line, in hexadecimal.

use std::fmt::{self, Write};

use crate::{Options, Standard};

const MAGIC: &str = "Spirant OpenCL object ";
const VERSION: u32 = 1;
const LLVM_MAGICS: [&[u8]; 2] = [b"BC\xc0\xde", b"\xde\xc0\x17\x0b"];

type Switch = fn(&mut Options) -> &mut bool;

/// What a unit keeps of the options that it was compiled with. The linker's say what the device and the host have.
const SWITCHES: [(&str, Switch); 8] = [
    ("long-vectors", |options| &mut options.has_long_vectors),
    ("printf", |options| &mut options.has_printf),
    ("single-precision-constants", |options| &mut options.has_single_precision_constants),
    ("relaxed-arithmetic", |options| &mut options.has_relaxed_arithmetic),
    ("native-math", |options| &mut options.has_native_math),
    ("rounded-division", |options| &mut options.rounds_division),
    ("flushing", |options| &mut options.prefers_flushing),
    ("argument-info", |options| &mut options.has_argument_info),
];

/// One or more translation units of OpenCL C that have been compiled, and are yet to be linked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Object {
    pub(crate) units: Vec<Unit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unit {
    /// They are the default ones but for those that are kept.
    own: Options,
    pub text: String,
}

/// Why some bytes are no [`Object`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectError {
    /// They are something else.
    Foreign,
    /// They are what clspv writes for an object.
    Bitcode,
    /// They are in this version of the form, which cannot be read.
    Version(u32),
    /// They have been changed or cut short.
    Damaged,
}

impl Object {
    pub(crate) fn of_unit(text: String, options: &Options) -> Self {
        let mut given = options.clone();
        let mut own = Options { standard: given.standard, ..Options::default() };
        SWITCHES.iter().for_each(|(_, switch)| *switch(&mut own) = *switch(&mut given));
        let is_name = |name: &String| name.bytes().all(|byte| byte.is_ascii_graphic());
        own.native_functions = given.native_functions.into_iter().filter(is_name).collect();
        Self { units: vec![Unit { own, text }] }
    }

    /// Makes a library, which is an object with the units of all these.
    pub fn join(objects: impl IntoIterator<Item = Self>) -> Self {
        Self { units: objects.into_iter().flat_map(|object| object.units).collect() }
    }

    /// The bytes to keep it as.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = String::new();
        for Unit { own, text } in &self.units {
            let mut own = own.clone();
            _ = write!(body, "{} {}", text.len(), own.standard.name());
            body.extend(SWITCHES.iter().filter(|(_, switch)| *switch(&mut own)).flat_map(|(name, _)| [" ", name]));
            body.extend(own.native_functions.iter().flat_map(|name| [" native=", name]));
            body.extend(["\n", text]);
        }
        format!("{MAGIC}{VERSION} {}\n{body}", checksum(&body)).into()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ObjectError> {
        use ObjectError::*;
        let is_bitcode = LLVM_MAGICS.iter().any(|magic| bytes.starts_with(magic));
        let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(if is_bitcode { Bitcode } else { Foreign })?;
        let rest = String::from_utf8_lossy(rest);
        let (version, rest) = rest.split_once(' ').ok_or(Damaged)?;
        match version.parse().map_err(|_| Damaged)? {
            VERSION => {}
            other => return Err(Version(other)),
        }
        let (_, mut body) = rest.split_once('\n').filter(|(sum, body)| *sum == checksum(body)).ok_or(Damaged)?;
        let mut units = Vec::new();
        while !body.is_empty() {
            units.push(Unit::read(&mut body).ok_or(Damaged)?);
        }
        Ok(Self { units })
    }
}

impl Unit {
    fn read(body: &mut &str) -> Option<Self> {
        let (line, rest) = body.split_once('\n')?;
        let mut words = line.split(' ');
        let text;
        (text, *body) = rest.split_at_checked(words.next()?.parse().ok()?)?;
        let standard = Standard::parse(words.next()?)?;
        let mut own = Options { standard, has_long_vectors: false, ..Options::default() };
        for word in words {
            match word.strip_prefix("native=") {
                Some(name) => own.native_functions.push(name.into()),
                None => *SWITCHES.iter().find(|row| row.0 == word)?.1(&mut own) = true,
            }
        }
        Some(Self { own, text: text.into() })
    }

    /// The options to read it by, in a module that has these.
    pub fn options(&self, module: &Options) -> Options {
        let mut own = self.own.clone();
        let mut options = Options { standard: own.standard, ..module.clone() };
        SWITCHES.iter().for_each(|(_, switch)| *switch(&mut options) |= *switch(&mut own));
        // This says what the text means, and the linker has no say in that.
        options.has_single_precision_constants = own.has_single_precision_constants;
        options.native_functions.append(&mut own.native_functions);
        options
    }
}

/// The options of a module: the linker's, and what its units need of the whole.
pub(crate) fn module_options(objects: &[(&str, Object)], linker: &Options) -> Options {
    let mut options = linker.clone();
    let mut units = objects.iter().flat_map(|(_, object)| &object.units).map(|unit| &unit.own);
    for own in units.clone() {
        options.standard = options.standard.max(own.standard);
        options.has_argument_info |= own.has_argument_info;
    }
    options.prefers_flushing |= units.all(|own| own.prefers_flushing);
    options.non_uniform_ranges = Some(options.has_non_uniform_ranges());
    // Warnings were given when the units were compiled.
    Options { hides_warnings: true, lints: Default::default(), ..options }
}

fn checksum(text: &str) -> String {
    let hash =
        text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

impl fmt::Display for ObjectError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Foreign => write!(formatter, "this is no object of Spirant's OpenCL C compiler"),
            Self::Bitcode => {
                write!(formatter, "this is LLVM bitcode, which Spirant cannot link; compile its source again")
            }
            Self::Version(version) => write!(
                formatter,
                "this object is of version {version}, and Spirant reads version {VERSION}; compile its source again"
            ),
            Self::Damaged => write!(formatter, "this object is damaged or cut short"),
        }
    }
}

impl std::error::Error for ObjectError {}
