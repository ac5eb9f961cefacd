//! The shape of the generated types. They are integers rather than enums, since a module may hold any value.

/// Declares the type of an opcode or enumerant. It must share its name with an `OperandKind`.
macro_rules! enumeration {
    ($name:ident, $repr:ty) => {
        #[doc = concat!("A value of the grammar's `", stringify!($name), "`.")]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(
            /// Its number.
            pub $repr,
        );

        impl $name {
            /// What the grammar says of this value, if it knows it.
            #[inline]
            #[doc(hidden)]
            pub fn entry(self) -> Option<&'static Entry> {
                OperandKind::$name.entry(self.into())
            }

            /// The name in the grammar, or `Unknown`.
            #[inline]
            pub fn name(self) -> &'static str {
                self.entry().map_or("Unknown", Entry::name)
            }
        }

        impl From<$name> for u32 {
            #[inline]
            fn from(value: $name) -> u32 {
                value.0.into()
            }
        }

        impl std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                OperandKind::$name.describe((*self).into(), f)
            }
        }
    };
}

/// Declares the type of a set of bits.
macro_rules! mask {
    ($name:ident) => {
        enumeration!($name, u32);

        impl $name {
            /// `|` for constants.
            #[inline]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self(0)
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                self.union(other)
            }
        }

        impl std::ops::BitOrAssign for $name {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }

        impl std::ops::BitAnd for $name {
            type Output = Self;

            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }
    };
}

pub(crate) use {enumeration, mask};

impl super::OperandKind {
    /// Writes the name of a value, or its number where it has no name.
    pub(crate) fn describe(self, value: u32, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.entry(value) {
            Some(entry) => f.write_str(entry.name()),
            None => write!(f, "{}({value})", self.name()),
        }
    }
}
