//! What goes into a run and what comes out of it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Failure>;

/// All that decides a pipeline.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shader {
    /// A module that is valid for Vulkan.
    pub words: Vec<u32>,
    /// The module whose resources are bound, if not this one. An optimized module that is given its original sees
    /// the same inputs, whatever it has dropped.
    pub interface: Option<Vec<u32>>,
    /// The default is the first.
    pub entry_point: Option<String>,
    /// The bits of specialization constants, by id.
    pub spec_constants: BTreeMap<u32, u64>,
    /// Buffers that `words` reads and the interface lacks. The inputs must give their contents.
    pub added: Vec<AddedBuffer>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct AddedBuffer {
    pub set: u32,
    pub binding: u32,
    pub is_storage: bool,
}

impl Shader {
    pub fn new(words: Vec<u32>) -> Self {
        Self { words, ..Self::default() }
    }
}

/// One dispatch or draw.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inputs {
    /// Decides the fragment inputs, and all that `contents` leaves out: small integers, and short fractions.
    pub seed: u64,
    /// Cuts the seeded 32-bit floats of buffers to multiples of 1/4, on which short sums and products are exact.
    pub has_quarters: bool,
    /// A buffer is as long as its bytes. An image has one level, and its rows are tightly packed.
    pub contents: BTreeMap<Place, Vec<u8>>,
    /// Other images have `image_size` and their declared format: without one, that is four 32-bit components.
    pub images: BTreeMap<Place, ImageLayout>,
    /// Other samplers repeat, and are linear only where they are combined with a seeded image of floats.
    pub samplers: BTreeMap<Place, Sampler>,
    pub references: Vec<Reference>,
    /// Whether the only output is [`Place::Clock`].
    pub is_timed: bool,
    pub groups: [u32; 3],
    /// The width and height of images, and of what a fragment shader draws into.
    pub image_size: [u32; 2],
}

impl Default for Inputs {
    fn default() -> Self {
        let (contents, images, samplers, references) = Default::default();
        Self {
            seed: 0,
            has_quarters: false,
            contents,
            images,
            samplers,
            references,
            is_timed: false,
            groups: [1; 3],
            image_size: [8; 2],
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ImageLayout {
    /// The number of an `ImageFormat` of SPIR-V.
    pub format: u32,
    /// The width, the height, and the depth or the number of layers.
    pub size: [u32; 3],
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sampler {
    pub is_linear: bool,
    /// Whether coordinates count texels, and do not run from 0 to 1.
    pub is_unnormalized: bool,
    pub addressing: Addressing,
}

/// What a sampler finds outside its image.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Addressing {
    #[default]
    Repeat,
    Mirror,
    Edge,
    Zero,
}

/// Asks for the device address of the contents of `target` to be written into the given contents of `holder`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reference {
    pub holder: Place,
    pub offset: usize,
    pub target: Place,
}

/// Memory that a shader can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Place {
    Binding {
        set: u32,
        binding: u32,
        element: u32,
    },
    PushConstants,
    /// Where buffer references point. For seeded ones, the number is the index of their structure in the reflection.
    Pointee(u32),
    /// The fragment output at a location, as four 32-bit components a pixel.
    Color(u32),
    Depth,
    /// The nanoseconds from submitting the run to its end, as 64 bits. Only inputs that ask for it get it.
    Clock,
}

/// Every place that the shader may write, as the run left it.
pub type Outputs = BTreeMap<Place, Contents>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub bytes: Vec<u8>,
    /// The floating-point numbers among the bytes, for a comparison that allows for rounding.
    pub floats: Vec<Float>,
    /// Whether the run changed any byte.
    pub is_changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Float {
    pub offset: usize,
    /// In bytes.
    pub size: usize,
}

/// Why a run has no outputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    /// The shader needs this, and the device or the runner lacks it.
    Unsupported(String),
    /// There is no driver, or it returned an error.
    Driver(String),
    /// The child process ended in this way.
    Crash(String),
    Timeout,
}

pub fn unsupported<T>(what: impl Into<String>) -> Result<T> {
    Err(Failure::Unsupported(what.into()))
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(what) => write!(f, "needs {what}"),
            Self::Driver(error) => write!(f, "the driver fails: {error}"),
            Self::Crash(status) => write!(f, "the driver crashes: {status}"),
            Self::Timeout => write!(f, "the driver runs past the time limit"),
        }
    }
}

impl std::error::Error for Failure {}
