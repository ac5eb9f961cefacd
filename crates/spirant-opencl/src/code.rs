//! The module being written, with the types and constants of OpenCL C. It builds as [`Build`] does.
//!
//! All integer types are unsigned in SPIR-V. One of 8 or 16 bits is held in 32, extended as its sign demands.

use smallvec::SmallVec;
use spirant_ir::view::Constant;
use spirant_ir::{Build, Cursor, Draft, Flags, Function, Id, Module, Section, Site};
use spirant_numeric::Value;
use spirant_source::Pos;
use spirant_spirv::{Capability, LoopControl, Op, Std450};

use crate::problems::{Bound, Result};
use crate::types::Scalar;
use crate::{Options, limits};

/// A value as its scalars.
pub type Lanes = SmallVec<[Id; 4]>;

pub struct Code {
    pub module: Module,
    /// The function being written.
    pub function: Function,
    pub cursor: Cursor,
    pub uint: Id,
    pub bool: Id,
    pub void: Id,
    /// The type of `size_t`, and of the offset in a pointer.
    pub address: Id,
    std450: Id,
}

impl Build for Code {
    #[inline]
    fn site(&mut self) -> Site<'_> {
        Site { module: &mut self.module, function: &mut self.function, cursor: &mut self.cursor }
    }
}

impl Code {
    pub fn new(options: &Options) -> Self {
        let mut module = Module::new(options.spirv_version());
        // The optimizer works on halves only where they are allowed. The interface drops this if there are none.
        module.declare(Draft::capability(Capability::Float16));
        let mut cursor = Cursor::default();
        cursor.is_precise = true;
        Self {
            std450: module.declare(Draft::import("GLSL.std.450")),
            uint: module.int_type(32, false),
            bool: module.bool_type(),
            void: module.void_type(),
            address: module.int_type(options.address().bits(), false),
            module,
            function: Function::default(),
            cursor,
        }
    }

    pub fn check_limits(&self, at: Pos) -> Result<()> {
        limits::CONSTRUCTS.check(self.cursor.depth(), at)?;
        limits::INSTRUCTIONS.check(self.module.bound(), at)
    }

    pub fn ty(&mut self, scalar: Scalar) -> Id {
        match scalar {
            Scalar::Bool => self.bool,
            _ if scalar.is_float() => self.module.float_type(scalar.bits()),
            _ if scalar.bits() == 64 => self.module.int_type(64, false),
            _ => self.uint,
        }
    }

    pub fn vector_type(&mut self, component: Id, lanes: usize) -> Id {
        if lanes == 1 { component } else { self.module.vector_type(component, lanes as u32) }
    }

    pub fn constant(&mut self, value: Value) -> Id {
        let ty = self.ty(value.scalar());
        if ty == self.uint { self.word(value.as_u64() as u32) } else { self.module.constant(ty, value) }
    }

    pub fn word(&mut self, value: u32) -> Id {
        self.number(self.uint, value.into())
    }

    /// A constant of an integer type.
    pub fn number(&mut self, ty: Id, value: u64) -> Id {
        self.module.constant_bits(ty, value)
    }

    /// A pointer whose object and offset are known.
    pub fn pointer(&mut self, tag: u32, offset: u64) -> [Id; 2] {
        [self.word(tag), self.number(self.address, offset)]
    }

    pub fn known(&self, id: Id) -> Option<u64> {
        self.module.get(id).map(|Constant { bits }| bits.as_u64())
    }

    /// An operation on two `uint`s that is done when the module is specialized.
    pub fn specialized(&mut self, op: Op, a: Id, b: Id) -> Id {
        self.module.add(Section::Globals, self.uint, Draft::specialized(Draft::binary(op, a, b)))
    }

    pub fn extended(&mut self, number: u32, ty: Id, ids: &[Id]) -> Id {
        let result = self.add(ty, Draft::extended(self.std450, number, ids.iter().copied()));
        if self.cursor.is_precise && number == Std450::Fma.0 {
            self.module[result].flags |= Flags::PRECISE;
        }
        result
    }

    /// Goes on only if `test` holds.
    pub fn exit_unless(&mut self, test: Id, exit: Id) {
        let next = self.module.label();
        self.branch_if(test, next, exit);
        self.begin(next);
    }
}

/// The labels of a loop.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub continuing: Id,
    pub exit: Id,
}

/// Control flow whose parts are written by whatever holds the [`Code`].
pub trait Flow: Sized {
    fn code(&mut self) -> &mut Code;

    /// Runs `arm(true)` or `arm(false)`, and gives its lanes.
    fn choose(&mut self, test: Id, mut arm: impl FnMut(&mut Self, bool) -> Result<Lanes>) -> Result<Lanes> {
        let [accept, reject, merge] = self.code().labels();
        self.code().head_selection(merge);
        self.code().branch_if(test, accept, reject);
        let mut run = |label| {
            self.code().begin(label);
            let (lanes, from) = (arm(self, label == accept)?, self.code().block().label);
            self.code().branch(merge);
            Ok((lanes, from))
        };
        let ((first, first_from), (second, second_from)) = (run(accept)?, run(reject)?);
        let code = self.code();
        code.begin(merge);
        let phi = |(&a, &b): (&Id, &Id)| code.phi(code.module[a].ty, &[(a, first_from), (b, second_from)]);
        Ok(first.iter().zip(&second).map(phi).collect())
    }

    fn when(&mut self, test: Id, mut body: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.choose(test, |this, holds| if holds { body(this) } else { Ok(()) }.map(|()| Lanes::new())).map(drop)
    }

    /// A loop. `step` runs at its continue target, and may give a test for going round again.
    fn repeat(
        &mut self,
        control: LoopControl,
        body: impl FnOnce(&mut Self, Cycle) -> Result<()>,
        step: impl FnOnce(&mut Self) -> Result<Option<Id>>,
    ) -> Result<()> {
        let code = self.code();
        let [header, start, continuing, exit] = code.labels();
        code.begin(header);
        code.head_loop(exit, continuing);
        let merge = code.block().merge;
        code.module.rewrite(merge, Draft::new(Op::LoopMerge, [exit, continuing]).with([control.0]));
        code.begin(start);
        body(self, Cycle { continuing, exit })?;
        self.code().begin(continuing);
        match step(self)? {
            Some(test) => self.code().branch_if(test, header, exit),
            None => self.code().branch(header),
        }
        self.code().begin(exit);
        Ok(())
    }
}
