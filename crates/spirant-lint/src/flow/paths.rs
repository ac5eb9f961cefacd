//! Whether control can get to the current step, and which earlier steps it must have passed.

use super::Exit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Construct {
    Choice,
    Loop,
    /// What `continue` leaves.
    LoopBody,
    Switch {
        has_default: bool,
    },
}

/// A step that concerns only control.
#[derive(Clone, Copy)]
pub enum Turn {
    Enter(Construct),
    Arm {
        is_possible: bool,
    },
    Label,
    /// The condition of a loop has been evaluated, to this value if that is known.
    Test(Option<bool>),
    Jump(Exit),
    Leave,
}

/// Code with one way in, such as an arm or a case. While one is open, each path to a step has passed those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stretch {
    depth: usize,
    serial: u64,
}

#[derive(Clone, Copy)]
struct Frame {
    construct: Construct,
    /// That of its current stretch.
    serial: u64,
    is_entered: bool,
    /// Control can get to what follows it.
    is_left: bool,
    /// It is a loop whose condition is not known.
    may_end: bool,
    /// The depths of the frames that `break` and `continue` leave.
    targets: [usize; 2],
    outermost_loop: Option<Stretch>,
}

#[derive(Default)]
pub struct Paths {
    pub is_reachable: bool,
    frames: Vec<Frame>,
    serial: u64,
}

impl Paths {
    /// There is none outside all constructs.
    pub fn stretch(&self) -> Option<Stretch> {
        self.frames.last().map(|frame| Stretch { depth: self.frames.len() - 1, serial: frame.serial })
    }

    pub fn outermost_loop(&self) -> Option<Stretch> {
        self.frames.last()?.outermost_loop
    }

    pub fn is_open(&self, stretch: Stretch) -> bool {
        self.frames.get(stretch.depth).is_some_and(|frame| frame.serial == stretch.serial)
    }

    pub fn take(&mut self, turn: Turn) {
        self.serial += 1;
        let was_reachable = self.is_reachable;
        self.is_reachable = match (turn, self.frames.last_mut()) {
            (Turn::Enter(construct), _) => {
                self.enter(construct);
                was_reachable && matches!(construct, Construct::Loop | Construct::LoopBody)
            }
            (Turn::Jump(Exit::Function), _) | (_, None) => false,
            (Turn::Jump(exit), Some(frame)) => {
                let target = frame.targets[usize::from(matches!(exit, Exit::Continue))];
                self.frames[target].is_left |= was_reachable;
                false
            }
            (Turn::Arm { is_possible }, Some(frame)) => {
                frame.serial = self.serial;
                frame.is_left |= was_reachable;
                frame.is_entered && is_possible
            }
            (Turn::Label, Some(frame)) => {
                frame.serial = self.serial;
                frame.is_entered
            }
            (Turn::Test(known), Some(frame)) => {
                frame.is_left |= was_reachable && known == Some(false);
                frame.may_end = known.is_none();
                was_reachable && known != Some(false)
            }
            // A loop that cannot get to its second round is taken to have a first.
            (Turn::Leave, Some(&mut Frame { construct, is_left, may_end, .. })) => {
                self.frames.pop();
                is_left || was_reachable && (construct != Construct::Loop || may_end)
            }
        };
    }

    fn enter(&mut self, construct: Construct) {
        let depth = self.frames.len();
        let [breaks, continues] = self.frames.last().map_or([0; 2], |outer| outer.targets);
        let own = (construct == Construct::Loop).then_some(Stretch { depth, serial: self.serial });
        self.frames.push(Frame {
            construct,
            serial: self.serial,
            is_entered: self.is_reachable,
            is_left: self.is_reachable && construct == Construct::Switch { has_default: false },
            may_end: false,
            targets: match construct {
                Construct::Choice => [breaks, continues],
                Construct::Loop | Construct::Switch { .. } => [depth, continues],
                Construct::LoopBody => [breaks, depth],
            },
            outermost_loop: self.outermost_loop().or(own),
        });
    }
}
