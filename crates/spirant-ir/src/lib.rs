//! SPIR-V in a form that can be edited, for optimizing it, for making it and for translating it.
//!
//! | To | Use |
//! |---|---|
//! | Come from words and go back | [`Module::read`], [`Module::write`] |
//! | Look at an instruction | [`Module::view`] to match on any, [`Module::get`] to ask for one [form](view) |
//! | Look at a type, a layout or decorations | [`Module::ty`], [`Module::members`], [`Module::attributes`] |
//! | Know what an instruction may do | [`Module::purity`] |
//! | Follow control flow | [`flow`]: the graph, dominators and constructs |
//! | Change an instruction | [`Module::rewrite`] with a [`Draft`], [`Module::replace`], [`Module::remove`] |
//! | Add instructions, blocks and functions | [`Build`] |
//!
//! ```
//! use spirant_ir::view::{Binary, View};
//! use spirant_ir::{Build, Builder, Function, Module};
//! use spirant_spirv::{FunctionControl, Op, Version};
//!
//! let mut module = Module::new(Version::V1_3);
//! let id = module.reserve();
//! let uint = module.int_type(32, false);
//!
//! let mut function = Function::default();
//! let mut builder = Builder::new(&mut module, &mut function);
//! let outer = builder.begin_function(id, uint, &[uint], FunctionControl::None);
//! let x = builder.function.parameters[0];
//! let square = builder.emit(Op::IMul, uint, &[x, x]);
//! builder.leave(Some(square));
//! builder.end_function(outer);
//! module.normalize();
//!
//! let View::Binary(Binary { op: Op::IMul, left, right }) = module.view(square) else { panic!() };
//! assert_eq!((left, right), (x, x));
//! ```
//!
//! # Invariants
//!
//! - **A module is valid SPIR-V**, but for the time that a pass or a front end takes to make it so again. Nothing here
//!   checks that: validate before reading. On an invalid module a method may panic.
//! - **Every instruction has an [`Id`]**, whether or not it has a result, and all live in one vector. Sections and
//!   blocks are lists of ids. An id is never used again for something else, and no two functions share one, so one
//!   [`Table`] serves a whole module.
//! - **Each operand knows whether it is an id**, so code that copies, compares or follows instructions works for
//!   opcodes that it has never heard of. Such an opcode counts as having effects.
//! - **Operands are reached by name.** Their positions are known only to this crate's views and drafts, and a test
//!   holds the views against the grammar.
//! - **There are no lists of uses.** [`Module::replace`] leaves a forwarding address, and [`Function::sweep`] follows
//!   those in one walk. Until then, operands may name removed instructions.
//! - **Names, decorations and source lines belong to the instruction** that they describe, so they are copied with it
//!   and vanish with it. There are no decoration groups, and no block holds a line or scope instruction.
//! - **Undecorated types and constants are shared:** asking for one gives that which the module has. `OpUndef` is
//!   among them, outside functions.
//! - **A block keeps its phis, body, merge instruction and terminator apart**, and a function its variables.
//! - **Functions are in normal form**, which [`Function::normalize`] describes and restores after a change to their
//!   branches. In it a block is named by its position, and all of [`flow`] relies on it.
//! - **Nothing recurses on the module**, and no question about one instruction takes time that grows with the module.

mod binary;
mod builder;
mod constants;
mod debug;
mod decorations;
mod draft;
mod effects;
pub mod flow;
mod function;
mod inst;
mod intrinsic;
mod layout;
mod module;
mod sections;
mod table;
mod types;
mod uses;
mod variables;
pub mod view;

pub use binary::Reader;
pub use builder::{Build, Builder, Cursor, Site, Suspended};
pub use debug::{Place, PlaceId};
pub use decorations::Attribute;
pub use draft::Draft;
pub use effects::Purity;
pub use function::{Block, Function};
pub use inst::{Flags, Id, Inst, Operand, Operands};
pub use intrinsic::Intrinsic;
pub use layout::{MatrixLayout, Member};
pub use module::Module;
pub use sections::Section;
use spirant_spirv::Limit;
pub use spirant_spirv::decode::ImageUsage;
pub use table::Table;
pub use types::{Image, Type};
pub use uses::Use;

/// How many indexes into a type are followed or joined. Following any number would take quadratic time, and SPIR-V
/// limits those of one instruction.
pub const LONGEST_PATH: usize = 32;
/// How many predecessors one `OpPhi` can name.
pub const MOST_PHI_VALUES: usize = (Limit::INSTRUCTION_WORDS.most as usize - 3) / 2;
