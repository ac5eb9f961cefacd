//! The flags for MSL.

use spirant::spirv::translation::Language;
use spirant::spirv::translation::msl::Options;

use super::Flag;
use crate::personalities::table::flags;

/// SPIRV-Cross's defaults.
pub fn defaults() -> Options {
    Options::default()
}

flags! {
    pub static FLAGS = |to, from| {
        /// write MSL
        "--msl --metal" => to.options.language = Language::AnyMsl;
        /// the version, such as 20100 for 2.1
        "--msl-version", "<MMmmpp>" => to.options.msl.version = from.number()?;
        /// write for iOS
        "--msl-ios" => to.options.msl.ios = true;
    }
}
