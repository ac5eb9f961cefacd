//! Steps whose code is elsewhere.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use spirant_ir::Module;

use crate::Preserved;

type Apply = dyn Fn(&mut Module, Preserved) -> Result<(), String> + Send + Sync + RefUnwindSafe;

/// A change to a module that is wanted for its effect. It brings its code with it, so a program that makes no transform
/// links none.
#[derive(Clone)]
pub struct Transform {
    name: &'static str,
    apply: Arc<Apply>,
}

impl Transform {
    /// The error of `apply` is what it cannot handle. It may leave the globals in any order.
    #[doc(hidden)]
    pub fn new(
        name: &'static str,
        apply: impl Fn(&mut Module, Preserved) -> Result<(), String> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self {
            name,
            apply: Arc::new(move |module, preserved| apply(module, preserved).map(|()| module.sort_globals())),
        }
    }

    pub(crate) fn apply(&self, module: &mut Module, preserved: Preserved) -> Result<(), String> {
        (self.apply)(module, preserved)
    }
}

impl fmt::Debug for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name)
    }
}

impl PartialEq for Transform {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.apply, &other.apply)
    }
}

impl Eq for Transform {}
