//! `glslang_resource_t`, and `glslang/Public/resource_limits_c.h`.

use std::cell::UnsafeCell;
use std::ffi::{CString, c_char, c_int};
use std::sync::LazyLock;

use spirant::glsl::{Limit, Resources};

use crate::foreign::{Text, c_string};

const SWITCHES: usize = Limit::ALL.len() - Limit::NUMBERS;

#[repr(C)]
pub struct Limits {
    numbers: [c_int; Limit::NUMBERS],
    switches: [u8; SWITCHES],
}

impl Limits {
    const ZERO: Self = Self { numbers: [0; _], switches: [0; _] };

    fn new(resources: &Resources) -> Self {
        Self {
            numbers: std::array::from_fn(|index| resources[Limit::ALL[index]]),
            switches: std::array::from_fn(|index| (resources[Limit::ALL[Limit::NUMBERS + index]] != 0).into()),
        }
    }

    pub fn resources(&self) -> Resources {
        let mut resources = Resources::default();
        for (limit, value) in Limit::ALL.into_iter().zip(self.numbers.into_iter().chain(self.switches.map(i32::from))) {
            resources[limit] = value;
        }
        resources
    }
}

/// Limits for the caller to fill in.
#[unsafe(no_mangle)]
extern "C" fn glslang_resource() -> *mut Limits {
    struct Shared(UnsafeCell<Limits>);
    // SAFETY: only its address is taken here; callers order their own accesses.
    unsafe impl Sync for Shared {}
    static SHARED: Shared = Shared(UnsafeCell::new(Limits::ZERO));
    SHARED.0.get()
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn glslang_default_resource() -> &'static Limits {
    static DEFAULT: LazyLock<Limits> = LazyLock::new(|| Limits::new(&Resources::default()));
    &DEFAULT
}

#[unsafe(no_mangle)]
extern "C" fn glslang_default_resource_string() -> *const c_char {
    static TEXT: LazyLock<CString> = LazyLock::new(|| c_string(Resources::default().to_string()));
    TEXT.as_ptr()
}

crate::foreign::setters! {
    Limits;
    // A later line overrides an earlier one, so the limits that are not named keep their values.
    glslang_decode_resource_limits(to, text: Text) => {
        let lines = to.resources().to_string() + &spirant::decode(unsafe { text.bytes() }?);
        *to = Limits::new(&Resources::from_configuration(&lines).0);
    };
}
