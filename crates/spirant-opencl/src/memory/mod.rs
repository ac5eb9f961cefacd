//! Objects, and the placeholders that stand for accesses to them until it is known which objects those reach.

mod address;
mod descriptors;
mod image;
mod parameters;
mod placeholder;
mod resolve;
mod targets;
mod transfer;
mod view;

use hashbrown::HashMap;
use spirant_ir::{Build, Id};
use spirant_source::Pos;
use spirant_spirv::Op;

use self::address::Addresses;
pub use self::descriptors::Slot;
use self::parameters::ImageParameter;
pub use self::parameters::TagParameters;
use self::placeholder::Placeholder;
use self::view::{Usage, View};
use crate::code::Code;
use crate::problems::*;
use crate::tree::ImageOperation;
use crate::types::{Image, Scalar, Space};
use crate::{Options, Standard, limits};

/// The number of an object.
pub type Tag = u32;

/// The object that holds all physical buffers, so that an offset in it is a device address. Null is its start.
pub const DEVICE_MEMORY: Tag = 0;

/// Each program-scope variable starts on a boundary that suits any type.
const VARIABLE_ALIGNMENT: usize = 32;

pub enum Storage {
    Private,
    /// Program-scope constants.
    Table(Vec<u8>),
    /// The same, which start here in the buffer that the host fills with them.
    Uploaded(u32),
    Local,
    /// A specialization constant counts its elements, each of which has the object's size.
    LocalArray(Id),
    /// A program-scope variable, which starts here in the buffer of them all.
    Variable(u32),
    Buffer(Slot),
    Uniform(Slot),
    PushConstants,
    /// See [`DEVICE_MEMORY`].
    Physical,
    Image(Slot, Image),
    Sampler(Slot),
}

pub struct Object {
    pub storage: Storage,
    pub space: Space,
    pub size: u32,
    /// The kernel that it belongs to. What is at program scope belongs to all.
    pub kernel: Option<u32>,
    usage: Usage,
    view: Option<View>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Load,
    Store,
    /// The flag says whether it orders other accesses.
    Atomic(Op, bool),
    /// These reach the array beside an object that has the tags of the pointers in it.
    LoadTag,
    StoreTag,
    /// Marks a place where a pointer is kept as its address, which not every object can do.
    CheckPointer,
    /// Sets a whole private object to zero.
    Clear,
    /// Marks the function in which a private object lives.
    Declare,
    /// Gives the address at which an object starts.
    Address,
    /// Gives the tag of the object at an address, which stands in place of the tag.
    Locate {
        is_cast: bool,
    },
    /// Whether an object is in the space of the access.
    IsIn,
    Image(ImageOperation),
}

/// What a placeholder does.
#[derive(Clone, Copy)]
pub struct Access {
    pub action: Action,
    pub scalar: Scalar,
    pub lanes: u8,
    pub align: u32,
    pub space: Space,
    pub is_volatile: bool,
    pub kernel: u32,
    pub at: Pos,
}

pub struct Memory {
    options: Options,
    objects: Vec<Object>,
    addresses: Addresses,
    /// What the buffer of program-scope variables starts as.
    pub variables: Vec<u8>,
    /// The same for the constants that the host uploads.
    pub constants: Vec<u8>,
    prints: bool,
    /// The kernels that have an argument with a descriptor, in order.
    pub kernels_with_descriptors: Vec<u32>,
    accesses: Vec<Access>,
    /// The mask and the tag of each, in the order of their bindings.
    pub literal_samplers: Vec<(u32, Tag)>,
    /// For each kernel, whether it has a barrier, a fence or an atomic operation, by which its work-items may hand data
    /// to each other.
    pub synchronizes: Vec<bool>,
    /// The variable of each image or sampler, for each type that it is used as.
    handles: HashMap<(Tag, Scalar), Id>,
    /// The value of each of those in each function.
    loaded_handles: HashMap<(Id, Id), Id>,
    /// By function, for those that take or give tags.
    pub tag_parameters: HashMap<Id, TagParameters>,
    image_parameters: HashMap<Id, ImageParameter>,
    /// For a type, the block through which it is accessed coherently in device memory.
    coherent_blocks: HashMap<Id, Id>,
}

impl Memory {
    pub fn new(options: &Options) -> Self {
        let mut memory = Self {
            options: options.clone(),
            objects: Vec::new(),
            addresses: Addresses::default(),
            variables: Vec::new(),
            constants: Vec::new(),
            prints: false,
            kernels_with_descriptors: Vec::new(),
            accesses: Vec::new(),
            literal_samplers: Vec::new(),
            synchronizes: Vec::new(),
            handles: HashMap::new(),
            loaded_handles: HashMap::new(),
            tag_parameters: HashMap::new(),
            image_parameters: HashMap::new(),
            coherent_blocks: HashMap::new(),
        };
        memory.add(Storage::Physical, Space::Global, 0, None);
        memory
    }

    pub fn add(&mut self, storage: Storage, space: Space, size: u32, kernel: Option<u32>) -> Tag {
        self.prints |= matches!(storage, Storage::Buffer(Slot::Printf));
        self.objects.push(Object { storage, space, size, kernel, usage: Usage::default(), view: None });
        self.objects.len() as Tag - 1
    }

    fn object(&self, tag: Tag) -> &Object {
        &self.objects[tag as usize]
    }

    /// Makes room for a program-scope variable.
    pub fn program_variable(&mut self, bytes: &[u8], at: Pos) -> Result<Storage> {
        if !self.options.has_program_variables && self.options.standard >= Standard::V3_0 {
            let option = "the feature __opencl_c_program_scope_global_variables";
            return fail(at, NeedsOption { what: "a program-scope variable that is not constant", option });
        }
        append(&mut self.variables, bytes)
            .map_or_else(|| limits::VARIABLE_BYTES.fail(at), |at| Ok(Storage::Variable(at)))
    }

    /// Hands the host the constants that are indexed at run time, as far as they fit. The others can be folded.
    fn upload_constants(&mut self) {
        for object in self.objects.iter_mut().filter(|object| object.usage.is_indexed && object.space != Space::Private)
        {
            if let Storage::Table(bytes) = &object.storage
                && let Some(start) = append(&mut self.constants, bytes)
            {
                object.storage = Storage::Uploaded(start);
            }
        }
    }

    pub fn literal_sampler(&mut self, mask: u32) -> Tag {
        if let Some(known) = self.literal_samplers.iter().find(|known| known.0 == mask) {
            return known.1;
        }
        let slot = Slot::LiteralSampler(self.literal_samplers.len() as u32);
        let tag = self.add(Storage::Sampler(slot), Space::Private, 0, None);
        self.literal_samplers.push_mut((mask, tag)).1
    }

    /// Writes a placeholder. `ty` is that of its result, if it has one.
    pub fn access(&mut self, code: &mut Code, access: Access, ty: Id, ids: &[Id]) -> Id {
        self.accesses.push(access);
        code.add(ty, Placeholder::draft(self.accesses.len() - 1, ids))
    }
}

/// Adds an object to a buffer that the host fills, and says where it starts. The reflection can hold only so much.
fn append(buffer: &mut Vec<u8>, bytes: &[u8]) -> Option<u32> {
    let start = buffer.len();
    let end = (start + bytes.len().max(1)).next_multiple_of(VARIABLE_ALIGNMENT);
    limits::VARIABLE_BYTES.admit(end).ok()?;
    buffer.extend(bytes);
    buffer.resize(end, 0);
    Some(start as u32)
}
