//! Turns the blocks of each function into nested statements, and its values into expressions.
//!
//! Expressions stay in the IR: a value is either *inline*, and printed where it is used, or it has a name. Phis, and
//! the flags that exits need, become variables of the function, with plain loads and stores.
//!
//! | Step | Its job |
//! |---|---|
//! | `vectors` | Finds swizzles and splats again |
//! | `structure` | Follows the constructs. `choices` finds `&&`, `\|\|` and `?:` again, and `switches` does without what the target's `switch` lacks |
//! | `inline` | Decides what is inline, never moving a read past a write, a call or a barrier |
//! | `loops` | Finds `for`, `while` and `do` again |
//! | `declare` | Declares each name as late and as deep as it can be |
//!
//! Afterwards the blocks of the module mean nothing more, and only its instructions are of use.

mod choices;
mod declare;
mod inline;
mod loops;
mod memory;
mod order;
mod structure;
mod switches;
mod vectors;

use spirant_ir::{Id, Module, Table};
pub use spirant_transform::rewrite::is_nameless;

pub use self::loops::has_continue;
pub use self::vectors::{Run, Runs, Vector};
use crate::Result;

/// What regions must know of a target language.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub has_switch: bool,
    pub has_fall_through: bool,
    /// `continue` may stand within a `switch`.
    pub continues_in_switch: bool,
    pub has_do_while: bool,
    /// How many statements may follow the second semicolon of a `for`.
    pub most_steps: usize,
    /// `&&` and `||` evaluate their right operand only if they must.
    pub short_circuits: bool,
    /// Whether there is a `?:` for this type that evaluates only one arm.
    pub has_conditional: fn(&Module, Id) -> bool,
    /// How the printer writes an instruction that has a result.
    pub form: fn(&Module, Id) -> Form,
}

/// How a printer writes an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// An expression that has each operand once at most.
    Expression,
    /// The same, but it stays in its branch, as the target's `&&`, `||` and `?:` would evaluate it in any case.
    Eager,
    /// An expression that may have an operand more than once. No costly operand is then inline.
    Repeating,
    /// Statements of its own, so it is never inline. Its operands are treated as for `Repeating`.
    Statements,
    /// It cannot have a name, and is written anew wherever it is used. Pointers and handles are so, whatever
    /// [`Dialect::form`] says.
    Nameless,
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub enum Statement {
    /// An instruction that is there for its effect: a store, a call, a barrier, `OpKill` and so on. Any result is unused.
    Do(Id),
    /// Declares the name of a value, and computes it. It never changes.
    Let(Id),
    /// Computes a value whose name has been declared by [`Declare`](Self::Declare).
    Assign(Id),
    /// Declares a variable of the function, or the name of a value that is computed in an inner block.
    Declare {
        name: Id,
        value: Option<Id>,
    },
    /// `accept` is never empty.
    If {
        condition: Id,
        accept: Block,
        reject: Block,
    },
    Switch {
        selector: Id,
        cases: Vec<Case>,
    },
    Loop(Box<Loop>),
    /// Leaves the innermost loop or switch.
    Break,
    Continue,
    Return(Option<Id>),
}

/// One case is the default. Each is a scope of its own.
#[derive(Debug, Default)]
pub struct Case {
    /// The bits of its labels.
    pub values: Vec<u64>,
    pub is_default: bool,
    /// Unless it falls through, it does not reach its end.
    pub body: Block,
    pub falls_through: bool,
}

/// `for (start; condition; step) body`, or `do body while (condition)`.
#[derive(Debug, Default)]
pub struct Loop {
    /// The `OpLoopMerge`, which has the hints. A loop that stands for a `switch` has none.
    pub merge: Id,
    /// A [`Statement::Declare`] with a value.
    pub start: Option<Statement>,
    pub condition: Option<Id>,
    /// The condition comes after the body. There is then no `start` and no `step`.
    pub tests_last: bool,
    /// Stores and calls, as [`Statement::Do`].
    pub step: Block,
    pub body: Block,
}

impl Statement {
    /// The blocks directly within it, in the order in which they run.
    #[inline]
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (first, second, cases): (_, _, &mut [Case]) = match self {
            Self::If { accept, reject, .. } => (Some(accept), Some(reject), &mut []),
            Self::Loop(repeated) => (Some(&mut repeated.body), Some(&mut repeated.step), &mut []),
            Self::Switch { cases, .. } => (None, None, cases),
            _ => (None, None, &mut []),
        };
        let (mut pair, mut cases) = ([first, second], cases.iter_mut());
        std::iter::from_fn(move || pair[0].take().or_else(|| pair[1].take()).or_else(|| Some(&mut cases.next()?.body)))
    }
}

/// Whether control cannot reach the end of a block.
pub fn leaves(block: &[Statement]) -> bool {
    match block.last() {
        Some(Statement::Break | Statement::Continue | Statement::Return(_)) => true,
        Some(Statement::If { accept, reject, .. }) => leaves(reject) && leaves(accept),
        _ => false,
    }
}

pub struct Function {
    /// Its `OpFunction`.
    pub id: Id,
    pub parameters: Vec<Id>,
    /// If it has a result, this ends in a way that [`leaves`].
    pub body: Block,
}

/// A module as statements and expressions.
pub struct Program {
    pub module: Module,
    /// The entry point and all that it calls. Each comes after those that it calls, so the entry point is last.
    pub functions: Vec<Function>,
    marks: Table<Marks>,
}

impl Program {
    /// Lends `print` the program of a module. The module comes back in any case, so that a refusal can be traced.
    pub fn with<T>(
        module: &mut Module,
        entry_point: Id,
        dialect: &Dialect,
        print: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (functions, marks) = Self::functions(module, entry_point, dialect)?;
        let mut program = Self { module: std::mem::replace(module, Module::new(module.version)), functions, marks };
        let outcome = print(&mut program);
        *module = program.module;
        outcome
    }

    pub fn new(mut module: Module, entry_point: Id, dialect: &Dialect) -> Result<Self> {
        let (functions, marks) = Self::functions(&mut module, entry_point, dialect)?;
        Ok(Self { module, functions, marks })
    }

    fn functions(module: &mut Module, entry_point: Id, dialect: &Dialect) -> Result<(Vec<Function>, Table<Marks>)> {
        vectors::gather(module);
        let mut facts = Facts::new(module);
        let mut scratch = (inline::Scratch::new(module), declare::Scratch::new(module));
        let mut functions = Vec::new();
        for mut function in order::callees_first(module, entry_point)? {
            let mut body = structure::build(module, &mut function, dialect, &mut facts)?;
            inline::decide(module, function.id, &mut body, dialect, &mut facts, &mut scratch.0)?;
            loops::shape(module, &mut body, dialect, &mut facts);
            declare::place(module, &mut body, &facts, &mut scratch.1);
            functions.push(Function { id: function.id, parameters: function.parameters, body });
        }
        Ok((functions, facts.marks))
    }

    /// A new value that is printed where it is used, for a target that rewrites statements.
    pub fn add_inline(&mut self, ty: Id, draft: spirant_ir::Draft) -> Id {
        let id = self.module.create(ty, draft);
        self.marks[id].is_inline = true;
        id
    }

    /// Whether an instruction of a function is printed where it is used. Otherwise it has a name, as variables and
    /// parameters do. What becomes of a constant is for the printer to say.
    #[inline]
    pub fn is_inline(&self, id: Id) -> bool {
        self.marks[id].is_inline
    }
}

/// What the steps tell each other. One table serves all functions.
struct Facts {
    marks: Table<Marks>,
    /// How many operands name each id.
    uses: Table<u32>,
    after_loop: Table<structure::Reread>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    is_inline: bool,
    /// An instruction that has a statement of its own.
    is_named: bool,
    /// An operand of `&&`, `||` or `?:`, or a part of one, that came from a branch and may run only where that did.
    is_guarded: bool,
    /// An operator that has such an operand.
    is_guard: bool,
    /// A function whose calls change nothing.
    is_quiet: bool,
}

impl Facts {
    fn new(module: &Module) -> Self {
        Self { marks: Table::new(module), uses: Table::new(module), after_loop: Table::default() }
    }
}

impl Dialect {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn form_of(&self, module: &Module, id: Id) -> Form {
        if is_nameless(module, module[id].ty) { Form::Nameless } else { (self.form)(module, id) }
    }
}
