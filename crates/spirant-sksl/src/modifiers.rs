//! The words that may stand before a type.

use bitflags::bitflags;

use crate::report::Span;

macro_rules! words {
    ($(#[$doc:meta])* $set:ident { $($flag:ident = $bit:literal, $word:literal;)* }) => {
        bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct $set: u32 {
                $(const $flag = 1 << $bit;)*
            }
        }

        impl $set {
            pub fn named(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$flag),)*
                    _ => None,
                }
            }

            /// The words of the set, in the order in which they are reported.
            pub fn words(self) -> impl Iterator<Item = &'static str> {
                self.iter().map(|flag| [$($word),*][flag.bits().trailing_zeros() as usize])
            }
        }
    };
}

words! {
    /// Modifiers other than `layout`.
    Words {
        CONST = 0, "const";
        IN = 1, "in";
        OUT = 2, "out";
        UNIFORM = 3, "uniform";
        FLAT = 4, "flat";
        NO_PERSPECTIVE = 5, "noperspective";
        PURE = 6, "$pure";
        INLINE = 7, "inline";
        NO_INLINE = 8, "noinline";
        HIGHP = 9, "highp";
        MEDIUMP = 10, "mediump";
        LOWP = 11, "lowp";
        EXPORT = 12, "$export";
        ES3 = 13, "$es3";
        WORKGROUP = 14, "workgroup";
        READ_ONLY = 15, "readonly";
        WRITE_ONLY = 16, "writeonly";
        BUFFER = 17, "buffer";
        PIXEL_LOCAL = 18, "pixel_local";
    }
}

impl Words {
    pub const IN_OUT: Self = Self::IN.union(Self::OUT);
    pub const PRECISION: Self = Self::HIGHP.union(Self::MEDIUMP).union(Self::LOWP);
    pub const ACCESS: Self = Self::READ_ONLY.union(Self::WRITE_ONLY);

    pub fn text(self) -> String {
        self.words().collect::<Vec<_>>().join(" ").replace("in out", "inout")
    }
}

words! {
    /// What may stand in `layout(...)`.
    Keys {
        ORIGIN_UPPER_LEFT = 0, "origin_upper_left";
        PUSH_CONSTANT = 1, "push_constant";
        ALL_BLEND_EQUATIONS = 2, "blend_support_all_equations";
        COLOR = 3, "color";
        LOCATION = 4, "location";
        OFFSET = 5, "offset";
        BINDING = 6, "binding";
        TEXTURE = 7, "texture";
        SAMPLER = 8, "sampler";
        INDEX = 9, "index";
        SET = 10, "set";
        BUILTIN = 11, "builtin";
        ATTACHMENT = 12, "input_attachment_index";
        LOCAL_SIZE_X = 13, "local_size_x";
        LOCAL_SIZE_Y = 14, "local_size_y";
        LOCAL_SIZE_Z = 15, "local_size_z";
        VULKAN = 16, "vulkan";
        METAL = 17, "metal";
        WEBGPU = 18, "webgpu";
        DIRECT3D = 19, "direct3d";
        RGBA8 = 20, "rgba8";
        RGBA32F = 21, "rgba32f";
        R32F = 22, "r32f";
    }
}

impl Keys {
    pub const BACK_ENDS: Self = Self::VULKAN.union(Self::METAL).union(Self::WEBGPU).union(Self::DIRECT3D);
    pub const FORMATS: Self = Self::RGBA8.union(Self::RGBA32F).union(Self::R32F);
    pub const LOCAL_SIZE: Self = Self::LOCAL_SIZE_X.union(Self::LOCAL_SIZE_Y).union(Self::LOCAL_SIZE_Z);

    /// Where [`Modifiers`] keeps the number of a key, if it takes one.
    fn slot(self) -> Option<usize> {
        let slot = self.bits().trailing_zeros().checked_sub(Self::LOCATION.bits().trailing_zeros())? as usize;
        (slot < NUMBERED_KEYS).then_some(slot)
    }
}

const NUMBERED_KEYS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Modifiers {
    pub words: Words,
    pub keys: Keys,
    numbers: [u32; NUMBERED_KEYS],
    pub span: Span,
}

impl Modifiers {
    pub fn new(words: Words, span: Span) -> Self {
        Self { words, keys: Keys::empty(), numbers: [0; NUMBERED_KEYS], span }
    }

    pub fn has(&self, words: Words) -> bool {
        self.words.intersects(words)
    }

    pub fn number(&self, key: Keys) -> Option<u32> {
        key.slot().filter(|_| self.keys.contains(key)).map(|slot| self.numbers[slot])
    }

    /// Adds a key, and gives the place for its number if it takes one.
    pub fn add(&mut self, key: Keys) -> Option<&mut u32> {
        self.keys |= key;
        key.slot().map(|slot| &mut self.numbers[slot])
    }
}
