//! Describes types and the layouts of structures.
//!
//! Structures refer to each other by index, so a recursive or much-shared type is described once.

use hashbrown::HashMap;

use super::index::{Index, Target};
use super::{Dimension, Element, Extent, Member, ScalarKind, Struct, Type};
use crate::decode::{Image, ImageUsage, Type as Declared};
use crate::read::{Instruction, NumberType};
use crate::text::encoding_name;
use crate::{Decoration, Dim, Op};

/// An array with more dimensions is opaque from there on. So is one that an invalid module makes its own element.
const DIMENSION_LIMIT: usize = 256;
/// About what a dimension takes as JSON.
const DIMENSION_BYTES: usize = 256;

const RUNTIME_LENGTH: Extent = Extent { value: None, specialized: false, spec_id: None };

pub struct Types<'i, 'a> {
    index: &'i Index<'a>,
    /// The structures that have been referred to, in that order.
    structs: Vec<Instruction<'a>>,
    struct_indices: HashMap<u32, usize>,
    struct_sizes: HashMap<u32, u64>,
}

impl<'i, 'a> Types<'i, 'a> {
    pub fn new(index: &'i Index<'a>) -> Self {
        let mut types =
            Self { index, structs: Vec::new(), struct_indices: HashMap::new(), struct_sizes: HashMap::new() };
        // A structure follows its members, so their sizes are known by then.
        for &structure in index.globals.iter().filter(|global| global.op() == Op::TypeStruct) {
            let size = members(structure).try_fold(0, |size, (member, ty)| {
                let offset = index.decoration(member, Decoration::Offset)?;
                Some(types.member_size(member, ty)?.checked_add(offset.into())?.max(size))
            });
            types.struct_sizes.extend(size.map(|size| (structure.word(1), size)));
        }
        types
    }

    pub fn into_structs(mut self) -> Vec<Struct> {
        let mut structs = Vec::new();
        while let Some(&structure) = self.structs.get(structs.len()) {
            let members = members(structure).map(|(member, ty)| self.member(member, ty)).collect();
            structs.push(Struct {
                name: self.struct_name(structure.word(1)),
                size: self.struct_size(structure.word(1)),
                members,
            });
        }
        structs
    }

    pub fn struct_size(&self, id: u32) -> Option<u64> {
        self.struct_sizes.get(&id).copied()
    }

    fn member(&mut self, member: Target, ty: u32) -> Member {
        let offset = self.index.decoration(member, Decoration::Offset);
        Member {
            name: self.index.name(member),
            ty: self.describe(ty),
            offset,
            size: offset.and_then(|_| self.member_size(member, ty)),
            matrix_stride: self.index.decoration(member, Decoration::MatrixStride),
            row_major: self.index.has(member, Decoration::RowMajor),
            slot: self.index.slot(member),
        }
    }

    fn member_size(&self, member: Target, ty: u32) -> Option<u64> {
        let index = self.index;
        let (count, each) = match index.ty(ty) {
            Declared::Struct { .. } => return self.struct_size(ty),
            Declared::RuntimeArray { .. } => return Some(0),
            Declared::Pointer { .. } => return Some(8),
            Declared::Array { length, .. } => {
                (index.extent(length).value?, index.decoration(ty, Decoration::ArrayStride)?)
            }
            _ => match self.numeric(ty)? {
                Numeric { scalar, rows, columns: 1 } => (rows.into(), scalar?.width() / 8),
                Numeric { rows, columns, .. } => {
                    let vectors = if index.has(member, Decoration::RowMajor) { rows } else { columns };
                    (vectors.into(), index.decoration(member, Decoration::MatrixStride)?)
                }
            },
        };
        count.checked_mul(each.into())
    }

    /// The dimensions of a type, and the id of its element.
    pub fn peel(&self, mut id: u32) -> (Vec<Dimension>, u32) {
        let mut dimensions = Vec::new();
        while dimensions.len() < DIMENSION_LIMIT {
            let (element, length) = match self.index.ty(id) {
                Declared::Array { element, length } => (element, self.index.extent(length)),
                Declared::RuntimeArray { element } => (element, RUNTIME_LENGTH),
                _ => break,
            };
            dimensions.push(Dimension { length, stride: self.index.decoration(id, Decoration::ArrayStride) });
            id = element;
        }
        (dimensions, id)
    }

    pub fn describe(&mut self, id: u32) -> Type {
        let (dimensions, element) = self.peel(id);
        self.index.grow(dimensions.len() * DIMENSION_BYTES);
        let definition = self.index.definition(element);
        let (name, element) = definition.and_then(|definition| self.element(definition)).unwrap_or_else(|| {
            (definition.map_or("opaque", |other| other.op().name().trim_start_matches("Type")).into(), Element::Opaque)
        });
        Type { name, element, dimensions }
    }

    fn element(&mut self, definition: Instruction<'a>) -> Option<(String, Element)> {
        let id = definition.word(1);
        Some(match Declared::declared_by(definition) {
            Declared::Struct { .. } => (self.struct_name(id), Element::Struct { index: self.struct_index(definition) }),
            Declared::Pointer { pointee, .. } => {
                match pointee.and_then(|to| self.index.definition(to)).filter(|to| to.op() == Op::TypeStruct) {
                    Some(to) => {
                        (self.struct_name(to.word(1)) + "*", Element::Pointer { index: Some(self.struct_index(to)) })
                    }
                    None => ("void*".into(), Element::Pointer { index: None }),
                }
            }
            Declared::Image(image) => self.image(image, false),
            Declared::SampledImage { image } if let Declared::Image(image) = self.index.ty(image) => {
                self.image(image, true)
            }
            Declared::Sampler => ("sampler".into(), Element::Sampler),
            Declared::AccelerationStructure => ("accelerationStructureEXT".into(), Element::AccelerationStructure),
            Declared::Other if definition.op() == Op::TypeTensorARM => ("tensorARM".into(), Element::Tensor),
            Declared::Other => return None,
            _ => self.numeric(id)?.describe(),
        })
    }

    fn struct_index(&mut self, structure: Instruction<'a>) -> usize {
        *self.struct_indices.entry(structure.word(1)).or_insert_with(|| {
            self.structs.push(structure);
            self.structs.len() - 1
        })
    }

    fn struct_name(&self, id: u32) -> String {
        Some(self.index.name(id)).filter(|name| !name.is_empty()).unwrap_or_else(|| format!("_struct_{id}"))
    }

    fn numeric(&self, id: u32) -> Option<Numeric> {
        let (id, columns) =
            if let Declared::Matrix { column, count } = self.index.ty(id) { (column, count) } else { (id, 1) };
        let (id, rows) =
            if let Declared::Vector { component, count } = self.index.ty(id) { (component, count) } else { (id, 1) };
        let definition = self.index.definition(id)?;
        let scalar = if definition.op() == Op::TypeBool { None } else { Some(NumberType::declared_by(definition)?) };
        Some(Numeric { scalar, rows, columns })
    }

    fn image(&self, image: Image<u32>, with_sampler: bool) -> (String, Element) {
        let Image { dim, format, is_arrayed: arrayed, is_multisampled: multisampled, .. } = image;
        let shadow = image.is_depth == Some(true);
        let storage = image.usage == ImageUsage::Storage;
        let texel = self.numeric(image.texel);
        let prefix = texel.as_ref().map(Numeric::prefix).unwrap_or_default();
        let (scalar, bits) = texel.map_or((ScalarKind::Float, 32), |texel| (texel.kind().0, texel.bits()));
        let family = if with_sampler {
            "sampler"
        } else if storage {
            "image"
        } else {
            "texture"
        };
        let (family, shape) = match dim {
            Dim::SubpassData => ("subpassInput", ""),
            Dim::TileImageDataEXT => ("attachmentEXT", ""),
            Dim::Rect => (family, "2DRect"),
            _ => (family, dim.name()),
        };
        let suffixes = [(multisampled, "MS"), (arrayed, "Array"), (shadow && with_sampler, "Shadow")];
        let [samples, layers, depths] = suffixes.map(|(applies, suffix)| if applies { suffix } else { "" });
        let name = [&prefix, family, shape, samples, layers, depths].concat();
        (name, Element::Image { scalar, bits, dim, shadow, arrayed, multisampled, storage, with_sampler, format })
    }
}

/// Each member of a structure, and its type.
pub fn members(structure: Instruction<'_>) -> impl Iterator<Item = (Target, u32)> {
    (0..).zip(structure.words_from(2)).map(move |(member, &ty)| (Target(structure.word(1), Some(member)), ty))
}

struct Numeric {
    /// `None` for Booleans.
    scalar: Option<NumberType>,
    rows: u32,
    columns: u32,
}

impl Numeric {
    fn kind(&self) -> (ScalarKind, &'static str) {
        match self.scalar {
            None => (ScalarKind::Bool, "bool"),
            Some(NumberType::Integer { signed: true, .. }) => (ScalarKind::Int, "int"),
            Some(NumberType::Integer { signed: false, .. }) => (ScalarKind::Uint, "uint"),
            Some(NumberType::Float { .. }) => (ScalarKind::Float, "float"),
        }
    }

    fn bits(&self) -> u32 {
        self.scalar.map_or(32, NumberType::width)
    }

    fn encoding(&self) -> Option<&'static str> {
        if let Some(NumberType::Float { encoding, .. }) = self.scalar { encoding_name(encoding?) } else { None }
    }

    /// What precedes `vec`, `mat` or `sampler`.
    fn prefix(&self) -> String {
        match (self.encoding(), self.kind(), self.bits()) {
            (Some(encoding), ..) => encoding.into(),
            (_, (ScalarKind::Float, _), 32) => String::new(),
            (_, (ScalarKind::Float, _), 64) => "d".into(),
            (_, (_, name), 32) => name[..1].into(),
            (_, (_, name), bits) => format!("{}{bits}", &name[..1]),
        }
    }

    fn describe(&self) -> (String, Element) {
        let (rows, columns, bits) = (self.rows, self.columns, self.bits());
        let (scalar, scalar_name) = self.kind();
        let name = match (columns, rows, self.encoding(), bits) {
            (1, 1, Some(encoding), _) => format!("{encoding}_t"),
            (1, 1, None, 32) => scalar_name.into(),
            (1, 1, None, 64) if scalar == ScalarKind::Float => "double".into(),
            (1, 1, None, _) => format!("{scalar_name}{bits}_t"),
            (1, ..) => [&self.prefix(), "vec", itoa::Buffer::new().format(rows)].concat(),
            _ if columns == rows => format!("{}mat{rows}", self.prefix()),
            _ => format!("{}mat{columns}x{rows}", self.prefix()),
        };
        (name, Element::Numeric { scalar, bits, rows, columns })
    }
}
