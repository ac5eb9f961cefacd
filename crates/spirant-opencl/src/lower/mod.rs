//! From the tree to the optimizer's IR.
//!
//! A value is a list of scalars. A number has its lanes; a pointer has a tag and an offset; a struct or union is a
//! pointer to a copy of its own. An image has a tag, a channel order and a channel data type. A sampler has a tag and
//! a mask, and then both again for images that need normalized coordinates.

mod arithmetic;
mod call;
mod expression;
mod image;
mod jumps;
mod kernel;
mod place;
mod pointer;
mod primitive;
mod statement;
mod variable;

use hashbrown::HashMap;
use smallvec::smallvec;
use spirant_ir::Id;
use spirant_source::{Index, IndexVec, Names, Pos};

use self::call::Instance;
use self::place::Place;
use crate::code::{Code, Flow, Lanes};
use crate::interface::Interface;
use crate::memory::{Memory, Tag};
use crate::problems::{Bound, Result};
use crate::tree::{FunctionId, Tree, VariableId};
use crate::types::{Scalar, Type};
use crate::{Options, limits};

struct Lowerer<'a> {
    tree: &'a Tree,
    names: &'a Names,
    options: &'a Options,
    code: Code,
    memory: Memory,
    interface: Interface,
    places: IndexVec<VariableId, Option<Place>>,
    statics: HashMap<VariableId, Tag>,
    /// The number of the kernel being written.
    kernel: u32,
    push_constants: Tag,
    /// Each owner has its own copies of the functions that it calls, as those name its objects.
    instances: HashMap<(FunctionId, FunctionId), Instance>,
    /// The kernel, or the function that all kernels share, to which the code being written belongs.
    owner: FunctionId,
    pending: Vec<(FunctionId, Instance)>,
    frame: Frame,
    /// The place of the expression being written.
    at: Pos,
    /// How deeply that is nested.
    depth: u32,
}

/// What belongs to the function being written.
#[derive(Default)]
struct Frame {
    /// Where a result goes that no one value can hold: variables, or a pointer to an aggregate.
    result: Lanes,
    breaks: Vec<Id>,
    continues: Vec<Id>,
    /// What the places held that are being updated.
    current: Vec<Lanes>,
    /// Whether a jump could pass a declaration here.
    may_skip_declarations: bool,
    contracts: bool,
}

pub struct Lowered {
    pub code: Code,
    pub memory: Memory,
    pub interface: Interface,
}

pub fn lower(tree: &Tree, names: &Names, options: &Options) -> Result<Lowered> {
    let kernels = || tree.functions.iter().filter(|(_, function)| function.is_kernel && function.body.is_some());
    let mut code = Code::new(options);
    let has_fixed_sizes = !options.has_non_uniform_ranges() && kernels().all(|(_, kernel)| kernel.group_size.is_some());
    let mut lowerer = Lowerer {
        interface: Interface::new(&mut code, tree.needs, has_fixed_sizes, options),
        tree,
        names,
        options,
        code,
        memory: Memory::new(options),
        places: IndexVec::filled(tree.variables.len()),
        statics: HashMap::new(),
        kernel: 0,
        push_constants: 0,
        instances: HashMap::new(),
        owner: FunctionId::new(0),
        pending: Vec::new(),
        frame: Frame::default(),
        at: Pos::NONE,
        depth: 0,
    };
    for (id, _) in kernels() {
        lowerer.owner = id;
        lowerer.entry_point(id)?;
        while let Some((function, instance)) = lowerer.pending.pop() {
            lowerer.function(function, &instance)?;
        }
        lowerer.kernel += 1;
    }
    let Lowerer { code, memory, interface, .. } = lowerer;
    Ok(Lowered { code, memory, interface })
}

impl Lowerer<'_> {
    /// Runs a step that may recurse.
    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        limits::OPERAND_DEPTH.check(self.depth, self.at)?;
        self.code.check_limits(self.at)?;
        let result = step(self);
        self.depth -= 1;
        result
    }

    /// The type of each of the scalars that make up a value.
    fn lane_types(&mut self, ty: Type) -> Lanes {
        let count = match ty {
            Type::Void => 0,
            Type::Number(_, lanes) => lanes.into(),
            Type::Pointer(_) | Type::Array(..) | Type::Record(_) => {
                return smallvec![self.code.uint, self.code.address];
            }
            Type::Image(_) => 3,
            Type::Sampler => 4,
        };
        Lanes::from_elem(self.code.ty(ty.scalar()), count)
    }

    fn zero(&mut self, scalar: Scalar) -> Id {
        let ty = self.code.ty(scalar);
        self.code.module.zero(ty)
    }
}

impl Flow for Lowerer<'_> {
    fn code(&mut self) -> &mut Code {
        &mut self.code
    }
}
