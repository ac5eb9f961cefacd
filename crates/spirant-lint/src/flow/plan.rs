//! What statements and expressions do, in terms that all the languages share.

use spirant_source::Pos;

use super::paths::{Construct, Turn};

/// Where a jump leads.
#[derive(Clone, Copy)]
pub enum Exit {
    Break,
    Continue,
    /// Out of the function, or out of the invocation.
    Function,
}

pub(super) enum Step<Node> {
    Node(Node),
    Read(usize, Pos),
    Write(usize),
    /// The end of a statement that drops a value, and how many effects there had been before it.
    Dropped {
        at: Pos,
        effects: u64,
    },
    Turn(Turn),
}

/// The steps that are still to be taken. A condition comes with its value, if that is known.
pub struct Plan<Node> {
    pub(super) steps: Vec<Step<Node>>,
    pub(super) effects: u64,
}

impl<Node> Default for Plan<Node> {
    fn default() -> Self {
        Self { steps: Vec::new(), effects: 0 }
    }
}

impl<Node: Copy> Plan<Node> {
    #[inline]
    pub fn node(&mut self, node: Node) {
        self.steps.push(Step::Node(node));
    }

    #[inline]
    pub fn nodes(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.steps.extend(nodes.into_iter().map(Step::Node));
    }

    /// A read of any part of a variable that starts without a value.
    #[inline]
    pub fn read(&mut self, variable: usize, at: Pos) {
        self.steps.push(Step::Read(variable, at));
    }

    /// What may set any part of a variable, now or later.
    #[inline]
    pub fn write(&mut self, variable: usize) {
        self.steps.push(Step::Write(variable));
    }

    /// The node does more than give a value.
    #[inline]
    pub fn effect(&mut self) {
        self.effects += 1;
    }

    /// An expression whose value is dropped. It must be the first step of its statement.
    pub fn dropped(&mut self, expression: Node, at: Pos) {
        self.node(expression);
        // A macro may be defined to do nothing.
        if at != Pos::NONE && !at.is_expanded() {
            self.steps.push(Step::Dropped { at, effects: self.effects });
        }
    }

    fn turn(&mut self, turn: Turn) {
        self.steps.push(Step::Turn(turn));
    }

    /// An `if` with any number of `else if`, a `?:`, or a `&&`.
    pub fn choice(&mut self, arms: impl IntoIterator<Item = (Node, Option<bool>, Option<Node>)>, last: Option<Node>) {
        let mut count = 0;
        for (condition, known, body) in arms {
            self.node(condition);
            self.turn(Turn::Enter(Construct::Choice));
            self.turn(Turn::Arm { is_possible: known != Some(false) });
            self.nodes(body);
            self.turn(Turn::Arm { is_possible: known != Some(true) });
            count += 1;
        }
        self.nodes(last);
        (0..count).for_each(|_| self.turn(Turn::Leave));
    }

    /// A loop of any kind.
    pub fn repeat(&mut self, test: Option<(Node, Option<bool>)>, tests_first: bool, [body, step]: [Option<Node>; 2]) {
        let add_test = |plan: &mut Self| {
            if let Some((condition, known)) = test {
                plan.node(condition);
                plan.turn(Turn::Test(known));
            }
        };
        self.turn(Turn::Enter(Construct::Loop));
        if tests_first {
            add_test(self);
        }
        self.turn(Turn::Enter(Construct::LoopBody));
        self.nodes(body);
        self.turn(Turn::Leave);
        self.nodes(step);
        if !tests_first {
            add_test(self);
        }
        self.turn(Turn::Leave);
    }

    /// Each [`label`](Self::label) must be directly in the body.
    pub fn switch(&mut self, selector: Node, body: Node, has_default: bool) {
        self.node(selector);
        self.turn(Turn::Enter(Construct::Switch { has_default }));
        self.node(body);
        self.turn(Turn::Leave);
    }

    pub fn label(&mut self) {
        self.turn(Turn::Label);
    }

    pub fn jump(&mut self, exit: Exit) {
        self.turn(Turn::Jump(exit));
    }
}
