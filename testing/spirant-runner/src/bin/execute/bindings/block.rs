//! Generates a block, a value for each scalar in it, and a shader that copies those out. It works out no offset.

use fastrand::Rng;

/// The length of the run-time array, which is called `tail`.
pub const TAIL_LENGTH: usize = 3;
const MOST_LEAVES: usize = 120;
const LAYOUTS: [&str; 3] = ["std140", "std430", "scalar"];

const OPENING: &str = "#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(buffer_reference) buffer Other { int unused; };
layout(binding = 1) buffer Results { uint64_t results[]; };
";

#[derive(Clone, Copy)]
enum Scalar {
    Bool,
    Signed(u32),
    Unsigned(u32),
    Float(u32),
    Address,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Uniform,
    Storage,
    PushConstants,
    /// Behind a buffer reference in the push constants.
    Pointee,
}

#[derive(Clone)]
pub enum Selector {
    Member(String),
    Index(usize),
}

/// One scalar of the block.
#[derive(Clone)]
pub struct Leaf {
    /// As a host goes there, which is by rows if the matrix is stored so.
    pub path: Vec<Selector>,
    /// As GLSL goes there.
    pub access: String,
    pub value: Value,
}

#[derive(Clone)]
pub struct Value {
    /// It is the same in all host languages.
    pub literal: String,
    pub is_wide_integer: bool,
    /// What the shader is to write, and the functions through which it gets that.
    pub expected: u64,
    conversion: &'static str,
}

pub struct Block {
    pub layout: &'static str,
    pub home: Home,
    pub has_tail: bool,
    pub leaves: Vec<Leaf>,
    pub source: String,
}

/// A type, with each way from it to a scalar.
struct Type {
    name: String,
    lengths: String,
    ways: Vec<Way>,
}

#[derive(Clone)]
struct Way {
    path: Vec<Selector>,
    access: String,
    scalar: Scalar,
}

struct Generator {
    rng: Rng,
    structs: Vec<String>,
    is_row_major: bool,
}

impl Block {
    pub fn new(seed: u64) -> Self {
        let mut generator = Generator { rng: Rng::with_seed(seed), structs: Vec::new(), is_row_major: false };
        loop {
            let block = generator.block(LAYOUTS[(seed % 3) as usize]);
            if block.leaves.len() <= MOST_LEAVES {
                return block;
            }
        }
    }
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn block(&mut self, layout: &'static str) -> Block {
        use Home::*;
        self.structs.clear();
        let home = self.pick(&[Uniform, Uniform, Uniform, Storage, Storage, Storage, Pointee, Pointee, PushConstants]);
        let has_tail = matches!(home, Storage | Pointee) && self.rng.bool();
        // Three vectors fit the 128 bytes of push constants that every device has.
        let (most, depth) = if home == PushConstants { (3, 0) } else { (6, 4) };
        let mut members = String::new();
        let mut ways = Vec::new();
        let names = (0..self.rng.usize(1..=most)).map(|index| format!("m{index}"));
        for name in names.chain(has_tail.then(|| "tail".into())) {
            self.is_row_major = self.rng.u8(..3) == 0;
            let order = if self.is_row_major { "row_major" } else { "column_major" };
            let is_aligned = layout != "scalar" && self.rng.u8(..8) == 0;
            let alignment = if is_aligned { ", align = 32" } else { "" };
            let ty = self.any(depth);
            let ty = if name == "tail" { ty.array(TAIL_LENGTH, "[]") } else { ty };
            members += &format!("    layout({order}{alignment}) {}\n", ty.declare(&name, &mut ways));
        }
        let (qualifier, instance) = match home {
            Uniform => ("binding = 0) uniform", " block;"),
            Storage => ("binding = 0) buffer", " block;"),
            PushConstants => ("push_constant) uniform", " block;"),
            Pointee => ("buffer_reference) buffer", ";\nlayout(push_constant) uniform Holder { Block block; };"),
        };
        let leaves: Vec<_> = ways.into_iter().map(|way| self.leaf(way)).collect();
        let mut source = OPENING.to_owned() + &self.structs.concat();
        source += &format!("layout({layout}, {qualifier} Block {{\n{members}}}{instance}\nvoid main() {{\n");
        for (index, Leaf { access, value, .. }) in leaves.iter().enumerate() {
            source += &format!("    results[{index}] = uint64_t({}(block{access}));\n", value.conversion);
        }
        Block { layout, home, has_tail, leaves, source: source + "}\n" }
    }

    fn any(&mut self, depth: u32) -> Type {
        match if depth == 0 { 0 } else { self.rng.u8(..10) } {
            0..4 => self.vector(),
            4 | 5 => self.matrix(),
            6 | 7 => {
                let length = self.rng.usize(1..=3);
                self.any(depth - 1).array(length, &format!("[{length}]"))
            }
            _ => self.structure(depth - 1),
        }
    }

    /// Or a scalar.
    fn vector(&mut self) -> Type {
        use Scalar::*;
        let bits = self.pick(&[8, 16, 32, 32, 32, 64]);
        let number = self.pick(&[Signed(bits), Unsigned(bits), Float(bits.max(16))]);
        let scalar = self.pick(&[number, number, number, number, number, number, Bool, Address]);
        let (name, prefix) = match scalar {
            Bool => ("bool".into(), "b".into()),
            Signed(bits) => (format!("int{bits}_t"), format!("i{bits}")),
            Unsigned(bits) => (format!("uint{bits}_t"), format!("u{bits}")),
            Float(bits) => (format!("float{bits}_t"), format!("f{bits}")),
            Address => return Type::scalar("Other".into(), scalar),
        };
        match self.pick(&[1, 1, 2, 3, 3, 4]) {
            1 => Type::scalar(name, scalar),
            length => Type::scalar(format!("{prefix}vec{length}"), scalar).array(length, ""),
        }
    }

    fn matrix(&mut self) -> Type {
        let bits = self.pick(&[16, 32, 32, 64]);
        let [columns, rows] = [(); 2].map(|()| self.rng.usize(2..=4));
        let scalar = Type::scalar(format!("f{bits}mat{columns}x{rows}"), Scalar::Float(bits));
        let mut matrix = scalar.array(rows, "").array(columns, "");
        if self.is_row_major {
            matrix.ways.iter_mut().for_each(|way| way.path.reverse());
        }
        matrix
    }

    fn structure(&mut self, depth: u32) -> Type {
        let mut ways = Vec::new();
        let count = self.rng.usize(1..=3);
        let members: Vec<_> =
            (0..count).map(|index| self.any(depth).declare(&format!("f{index}"), &mut ways)).collect();
        let name = format!("S{}", self.structs.len());
        self.structs.push(format!("struct {name} {{ {} }};\n", members.join(" ")));
        Type { name, lengths: String::new(), ways }
    }

    /// The values fill all bytes of their types, so that a wrong width or sign shows.
    fn leaf(&mut self, Way { path, access, scalar }: Way) -> Leaf {
        let random = self.rng.u64(..);
        let signed = |bits: u32| (random as i64 >> (64 - bits)) | 1;
        let unsigned = |number: u64, conversion| (format!("{number:#x}"), number, conversion);
        let (literal, expected, conversion) = match scalar {
            Scalar::Bool => unsigned(random & 1, ""),
            Scalar::Address => unsigned(random, ""),
            Scalar::Unsigned(bits) => unsigned(random >> (64 - bits), ""),
            Scalar::Signed(bits) => (signed(bits).to_string(), signed(bits) as u64, "int64_t"),
            // The bits of a normal number.
            Scalar::Float(16) => unsigned(random & 0xbfff | 0x0400, "float16BitsToUint16"),
            Scalar::Float(32) => {
                let number = signed(24) as f32 / 8.0;
                (format!("{:.3}", f64::from(number)), number.to_bits().into(), "floatBitsToUint")
            }
            Scalar::Float(_) => {
                let number = signed(53) as f64 / 8.0;
                (format!("{number:.3}"), number.to_bits(), "doubleBitsToUint64")
            }
        };
        let is_wide_integer = matches!(scalar, Scalar::Address | Scalar::Signed(64) | Scalar::Unsigned(64));
        Leaf { path, access, value: Value { literal, is_wide_integer, expected, conversion } }
    }
}

impl Type {
    fn scalar(name: String, scalar: Scalar) -> Self {
        Self { name, lengths: String::new(), ways: vec![Way { path: Vec::new(), access: String::new(), scalar }] }
    }

    fn array(self, length: usize, brackets: &str) -> Self {
        let element = |index| self.ways.iter().map(move |way| way.after(Selector::Index(index)));
        let ways = (0..length).flat_map(element).collect();
        Self { name: self.name, lengths: format!("{brackets}{}", self.lengths), ways }
    }

    /// Declares a member, and adds the ways through it to those of its holder.
    fn declare(&self, name: &str, ways: &mut Vec<Way>) -> String {
        ways.extend(self.ways.iter().map(|way| way.after(Selector::Member(name.into()))));
        format!("{} {name}{};", self.name, self.lengths)
    }
}

impl Way {
    fn after(&self, selector: Selector) -> Self {
        let access = match &selector {
            Selector::Member(name) => format!(".{name}{}", self.access),
            Selector::Index(index) => format!("[{index}]{}", self.access),
        };
        Self { path: [&[selector], &self.path[..]].concat(), access, scalar: self.scalar }
    }
}
