//! What can be chosen about MSL.

/// How to write MSL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The version, such as 20100 for 2.1.
    pub version: u32,
    /// Writes for iOS, and not for macOS.
    pub ios: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { version: 20400, ios: false }
    }
}
