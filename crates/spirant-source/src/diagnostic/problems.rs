//! The messages that all languages share.

use crate::Names;

crate::messages! {
    /// Input past a limit that holds for every language.
    pub enum Excess in "limit" with Names;

    error TooManyErrors { most: u32 }
        classic "'' : too many errors "
        ours "giving up after {most} errors"
        example "`101*#error\n`"
        example "sksl | `100*int a$ = 0.5;`"
        example "cl | `101*#error\n`";
    warning TooManyWarnings { most: u32 }
        classic "'' : too many warnings "
        ours "no more than {most} warnings are shown"
        example "`101*int a__$;`"
        example "cl | `101*#warning\n`";
    error SourceTooLarge { most: usize }
        classic "'' : source too large "
        ours "the source is larger than {most} bytes"
        example "GL_GOOGLE_include_directive | #include \"huge.h\"\n";
}
