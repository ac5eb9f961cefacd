//! What evaluating an expression may write, itself or in the functions that it calls.
//!
//! Answers err toward "it may". Blocks with different bindings are taken not to overlap, as Vulkan takes them.

use smallvec::SmallVec;
use spirant_source::IndexVec;
use spirant_spirv::Op;

use crate::intrinsic::Operation;
use crate::*;

/// More regions than this count as everything, which keeps the analysis linear.
const MOST_REGIONS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    Variable(VariableId),
    /// Whatever a reference may point to.
    Physical,
    /// All that other invocations and other shaders can write.
    Outside,
    /// What no expression names as a place, such as a texel or the state of a ray query.
    Unnamed,
    Everything,
}

/// One step from a whole to a part of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Numbered(u64),
    /// A bit for each component of a vector.
    Lanes(u8),
    Unknown,
}

impl Step {
    fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Numbered(ours), Self::Numbered(theirs)) => ours == theirs,
            (Self::Lanes(ours), Self::Lanes(theirs)) => ours & theirs != 0,
            _ => true,
        }
    }
}

/// A part of memory.
#[derive(Clone, PartialEq, Eq)]
struct Region {
    root: Root,
    /// From the part back to the root.
    steps: SmallVec<[Step; 2]>,
}

impl Region {
    fn all_of(root: Root) -> Self {
        Self { root, steps: SmallVec::new() }
    }

    /// What an expression names, unless it is a mere value.
    fn of(tree: &Tree, mut node: NodeId) -> Option<Self> {
        let mut steps = SmallVec::new();
        loop {
            let (base, step) = match tree[node].kind {
                NodeKind::Variable(variable) => return Some(Self { root: Root::Variable(variable), steps }),
                NodeKind::Member { base, .. } if tree[base].ty.is_reference() => {
                    return Some(Self::all_of(Root::Physical));
                }
                NodeKind::Member { base, index } => (base, Some(Step::Numbered(index.into()))),
                NodeKind::Index { base, index } => match tree.scalar_constant(index).map(Value::as_u64) {
                    Some(lane) if tree[base].ty.is_vector() => (base, Some(Step::Lanes(1 << (lane % 4)))),
                    number => (base, Some(number.map_or(Step::Unknown, Step::Numbered))),
                },
                NodeKind::Swizzle { base, lanes } => {
                    // Later steps count the components of the swizzle, and not of its vector.
                    steps.clear();
                    (base, Some(Step::Lanes(lanes.iter().fold(0, |bits, lane| bits | 1 << lane))))
                }
                NodeKind::Comma(_, last) => (last, None),
                _ => return None,
            };
            steps.extend(step);
            node = base;
        }
    }

    fn overlaps(&self, tree: &Tree, place: &Self) -> bool {
        let is_buffer = |variable: VariableId| tree[variable].qualifier.storage == Storage::Buffer;
        match (self.root, place.root) {
            (Root::Everything, _) | (Root::Physical | Root::Outside, Root::Physical) => true,
            (Root::Variable(ours), Root::Variable(theirs)) if ours == theirs => {
                self.steps.iter().rev().zip(place.steps.iter().rev()).all(|(ours, &theirs)| ours.overlaps(theirs))
            }
            (Root::Variable(ours), Root::Variable(theirs)) => are_aliases(tree, ours, theirs),
            (Root::Variable(variable), Root::Physical) | (Root::Physical, Root::Variable(variable)) => {
                is_buffer(variable)
            }
            (Root::Outside, Root::Variable(variable)) => {
                !is_local(&tree[variable]) && tree[variable].qualifier.storage != Storage::Global
            }
            _ => false,
        }
    }
}

/// Buffers on one binding are one memory, and so are all `shared` blocks.
fn are_aliases(tree: &Tree, one: VariableId, other: VariableId) -> bool {
    let memory = |variable: VariableId| {
        let Variable { ty, qualifier, .. } = tree[variable];
        let layout = &tree[qualifier.layout];
        match qualifier.storage {
            Storage::Buffer if layout.binding.is_some() || layout.has(LayoutFlags::DESCRIPTOR_HEAP) => {
                Some((Storage::Buffer, layout.set.unwrap_or(0), layout.binding))
            }
            Storage::Shared if tree.is_block(ty) => Some((Storage::Shared, 0, None)),
            _ => None,
        }
    };
    memory(one).is_some() && memory(one) == memory(other)
}

fn is_local(variable: &Variable) -> bool {
    match variable.qualifier.storage {
        // A global that is declared only `nonuniformEXT` has this storage too.
        Storage::Temporary => !variable.qualifier.has(Flags::NON_UNIFORM),
        storage => storage.is_read_parameter() || storage.is_written_parameter(),
    }
}

/// Who could write a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Nobody: it is constant, or a mere value.
    None,
    /// Only the code of its own function.
    Function,
    /// Any function.
    Shader,
}

impl Tree {
    #[inline]
    pub fn reach(&self, mut place: NodeId) -> Reach {
        loop {
            place = match self[place].kind {
                NodeKind::Variable(variable) => {
                    return match self[variable].qualifier.storage {
                        Storage::Const | Storage::ReadOnly | Storage::Uniform | Storage::In => Reach::None,
                        _ if is_local(&self[variable]) => Reach::Function,
                        _ => Reach::Shader,
                    };
                }
                NodeKind::Member { base, .. } if self[base].ty.is_reference() => return Reach::Shader,
                NodeKind::Comma(_, last) => last,
                kind => match kind.access_base() {
                    Some(base) => base,
                    None => return Reach::None,
                },
            };
        }
    }
}

/// The memory that some code may write.
#[derive(Clone, Default)]
pub struct Writes(Vec<Region>);

impl Writes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the value of `place` may be another after the code.
    pub fn may_change(&self, tree: &Tree, place: NodeId) -> bool {
        !self.is_empty()
            && tree.reach(place) != Reach::None
            && Region::of(tree, place).is_some_and(|place| self.0.iter().any(|written| written.overlaps(tree, &place)))
    }

    fn add(&mut self, region: Region) {
        if self.0.len() == MOST_REGIONS || region.root == Root::Everything {
            self.0 = vec![Region::all_of(Root::Everything)];
        } else if !self.0.iter().any(|known| *known == region || known.root == Root::Everything) {
            self.0.push(region);
        }
    }

    fn include(&mut self, other: &Self) {
        other.0.iter().cloned().for_each(|region| self.add(region));
    }
}

/// Works out [`Writes`], and keeps those of the functions that it has looked into.
#[derive(Default)]
pub struct Effects {
    functions: IndexVec<FunctionId, Option<Writes>>,
}

impl Effects {
    /// Adds what `expression` writes, as far as that matters to places of this `reach`.
    pub fn gather(&mut self, tree: &Tree, expression: NodeId, reach: Reach, writes: &mut Writes) {
        let callees = direct_writes(tree, expression, |region| writes.add(region));
        if reach == Reach::Shader {
            callees.into_iter().for_each(|callee| writes.include(self.of_function(tree, callee)));
        }
    }

    /// All that an expression writes.
    pub fn of(&mut self, tree: &Tree, expression: NodeId) -> Writes {
        let mut writes = Writes::default();
        self.gather(tree, expression, Reach::Shader, &mut writes);
        writes
    }

    /// What a call writes besides its arguments. Calls may nest deeply, so this keeps a stack of its own.
    fn of_function(&mut self, tree: &Tree, function: FunctionId) -> &Writes {
        let mut open: Vec<(FunctionId, Writes, Callees)> = Vec::new();
        let mut next = Some(function).filter(|&function| self.functions.entry(function).is_none());
        loop {
            if let Some(entered) = next.take() {
                // This stands while the function is open, and so is what a recursive call gets.
                *self.functions.entry(entered) = Some(Writes(vec![Region::all_of(Root::Everything)]));
                let (writes, callees) = own_writes(tree, &tree[entered]);
                open.push((entered, writes, callees));
            }
            let Some((caller, writes, callees)) = open.last_mut() else { break };
            match callees.last().map(|&callee| (callee, &*self.functions.entry(callee))) {
                Some((callee, None)) => next = Some(callee),
                Some((_, Some(known))) => {
                    writes.include(known);
                    callees.pop();
                }
                None => {
                    *self.functions.entry(*caller) = Some(std::mem::take(writes));
                    open.pop();
                }
            }
        }
        self.functions.entry(function).get_or_insert_default()
    }
}

type Callees = SmallVec<[FunctionId; 4]>;

/// What the statements of a function write that its caller can see.
fn own_writes(tree: &Tree, function: &Function) -> (Writes, Callees) {
    let mut writes = Writes::default();
    if function.instruction.is_some() {
        writes.add(Region::all_of(Root::Unnamed));
    } else if !function.flags.contains(FunctionFlags::DEFINED) {
        writes.add(Region::all_of(Root::Everything));
    }
    let keep_visible = |region: Region| match region.root {
        Root::Variable(variable) if is_local(&tree[variable]) => {}
        _ => writes.add(region),
    };
    let callees = function.body.map(|body| direct_writes(tree, body, keep_visible));
    (writes, callees.unwrap_or_default())
}

/// Gives `found` each region that the code below `root` writes. Returns the functions that it calls.
fn direct_writes(tree: &Tree, root: NodeId, mut found: impl FnMut(Region)) -> Callees {
    use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
    let mut callees = Callees::new();
    tree.walk(root, |node| {
        let mut write = |target: NodeId| Region::of(tree, target).into_iter().for_each(&mut found);
        match tree[node].kind {
            NodeKind::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement, target)
            | NodeKind::Assign(_, target, _) => write(target),
            NodeKind::Function(function) => callees.push(function),
            NodeKind::Call(function, arguments) => {
                callees.push(function);
                for (&parameter, &argument) in tree[function].parameters.iter().zip(&tree[arguments]) {
                    let qualifier = tree[parameter].qualifier;
                    if qualifier.storage.is_written_parameter() || qualifier.has(Flags::BY_REFERENCE) {
                        write(argument);
                    }
                }
            }
            NodeKind::Intrinsic { intrinsic, arguments, .. } => {
                let (intrinsic, arguments) = (&tree[intrinsic], &tree[arguments]);
                for (index, &argument) in arguments.iter().enumerate() {
                    if writes_argument(intrinsic, index, tree[argument].ty) {
                        write(argument);
                    }
                }
                other_effect(tree, intrinsic.operation, node, arguments)
                    .map(Region::all_of)
                    .into_iter()
                    .for_each(&mut found);
            }
            NodeKind::Jump(jump, _) if !matches!(jump, Jump::Break | Jump::Continue | Jump::Return) => {
                found(Region::all_of(Root::Unnamed));
            }
            _ => {}
        }
        true
    });
    callees
}

fn writes_argument(intrinsic: &Intrinsic, index: usize, ty: Type) -> bool {
    match intrinsic.operation {
        _ if intrinsic.writes(index) => true,
        Operation::Cooperative(Op::TensorReadARM) => index == 2,
        Operation::Cooperative(op) => !op.has_result() && ty.is_array(),
        Operation::MatrixFunction(_) => index == 0,
        _ => false,
    }
}

/// What a call of an intrinsic changes besides its arguments.
fn other_effect(tree: &Tree, operation: Operation, call: NodeId, arguments: &[NodeId]) -> Option<Root> {
    let takes_handle = || arguments.iter().any(|&argument| matches!(tree[argument].ty, Type::Opaque(_)));
    match operation {
        Operation::Barrier(..) | Operation::Located(..) => Some(Root::Outside),
        // These leave the outputs undefined.
        Operation::Core(opcodes) if matches!(Op(opcodes.float), Op::EmitVertex | Op::EmitStreamVertex) => {
            Some(Root::Outside)
        }
        Operation::Atomic(_) => Some(Root::Unnamed),
        _ => (tree[call].ty == Type::Void || takes_handle()).then_some(Root::Unnamed),
    }
}
