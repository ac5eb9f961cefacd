//! The constructs of structured control flow, as a tree.
//!
//! SPIR-V defines each construct as a set of blocks, and listing those sets takes quadratic time. Instead, one walk
//! gives each block its innermost construct, and each construct the few others that a branch in it may leave.

/// What the merge instruction of a block says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Header {
    #[default]
    None,
    Selection {
        merge: usize,
    },
    Switch {
        merge: usize,
    },
    Loop {
        merge: usize,
        continue_target: usize,
    },
}

impl Header {
    #[inline]
    pub fn merge(self) -> Option<usize> {
        match self {
            Self::None => None,
            Self::Selection { merge } | Self::Switch { merge } | Self::Loop { merge, .. } => Some(merge),
        }
    }

    #[inline]
    pub fn continue_target(self) -> Option<usize> {
        if let Self::Loop { continue_target, .. } = self { Some(continue_target) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConstructKind {
    /// What is in no other construct.
    #[default]
    Function,
    Selection,
    Switch,
    Case,
    Loop,
    Continue,
}

/// A node of the tree. What it says of loops and switches counts the construct itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Construct {
    pub kind: ConstructKind,
    /// Its place in [`Constructs::all`], and that of the construct around it.
    pub number: u32,
    pub parent: u32,
    /// The block with the merge instruction; for a case or a continue construct, that of its switch or loop.
    pub header: Option<usize>,
    /// The block at which it starts.
    pub entry: usize,
    /// The header of the innermost loop, and whether this is in that loop's continue construct.
    pub innermost_loop: Option<usize>,
    pub continues_innermost: bool,
    /// The header of the innermost switch within that loop.
    pub innermost_switch: Option<usize>,
    /// Whether this is in the continue construct of any loop.
    pub in_continue: bool,
    /// How many selections, switches and loops deep it is.
    pub depth: u32,
}

impl Construct {
    /// The header of the innermost loop or switch.
    #[inline]
    pub fn breakable(&self) -> Option<usize> {
        self.innermost_switch.or(self.innermost_loop)
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    header: Header,
    /// The latest headers that name the block.
    merge_of: Option<u32>,
    continue_target_of: Option<u32>,
    is_placed: bool,
    /// The numbers of the innermost construct around it, without and with the one that it heads.
    outer: u32,
    inner: u32,
}

/// The constructs of one function. Filling it anew reuses its memory.
///
/// After [`restart`](Self::restart) it takes all the headers, and then each block is [placed](Self::place).
#[derive(Default)]
pub struct Constructs {
    blocks: Vec<Facts>,
    constructs: Vec<Construct>,
}

impl Constructs {
    /// Starts over, for a function of `count` blocks.
    pub fn restart(&mut self, count: usize) {
        self.blocks.clear();
        self.blocks.resize(count, Facts::default());
        self.constructs.clear();
        self.constructs.reserve(1 + count / 2);
        self.constructs.push(Construct::default());
    }

    #[inline]
    pub fn set_header(&mut self, block: usize, header: Header) {
        self.blocks[block].header = header;
        if let Some(merge) = header.merge() {
            self.blocks[merge].merge_of = Some(block as u32);
        }
        if let Some(target) = header.continue_target() {
            self.blocks[target].continue_target_of = Some(block as u32);
        }
    }

    /// Puts a block in its construct, unless it has been placed before. Only the entry is `above` itself.
    ///
    /// `above` has been placed. It is the header whose merge block, continue target or case this is, or else a block
    /// that leads here without leaving a construct. The immediate dominator is such a block, if headers count as
    /// leading to what they name. In a valid function, so is the first in structured order that leads here.
    #[inline]
    pub fn place(&mut self, block: usize, above: usize) {
        if !self.blocks[block].is_placed {
            self.place_new(block, above);
        }
    }

    fn place_new(&mut self, block: usize, above: usize) {
        let Facts { header, outer, inner, .. } = self.blocks[above];
        let outer = match header {
            _ if block == above => 0,
            _ if header.merge() == Some(block) => outer,
            _ if header.continue_target() == Some(block) => self.open(ConstructKind::Continue, above, block, inner),
            Header::Switch { .. } => self.open(ConstructKind::Case, above, block, inner),
            _ => inner,
        };
        let inner = match self.blocks[block].header {
            Header::None => outer,
            Header::Selection { .. } => self.open(ConstructKind::Selection, block, block, outer),
            Header::Switch { .. } => self.open(ConstructKind::Switch, block, block, outer),
            Header::Loop { .. } => self.open(ConstructKind::Loop, block, block, outer),
        };
        self.blocks[block] = Facts { is_placed: true, outer, inner, ..self.blocks[block] };
    }

    #[inline]
    fn open(&mut self, kind: ConstructKind, header: usize, entry: usize, parent: u32) -> u32 {
        let number = self.constructs.len() as u32;
        let header = Some(header);
        let nested = Construct { kind, number, parent, header, entry, ..self.constructs[parent as usize] };
        let depth = nested.depth + 1;
        self.constructs.push(match kind {
            ConstructKind::Function | ConstructKind::Case => nested,
            ConstructKind::Selection => Construct { depth, ..nested },
            ConstructKind::Switch => Construct { depth, innermost_switch: header, ..nested },
            ConstructKind::Loop => Construct {
                depth,
                innermost_loop: header,
                continues_innermost: false,
                innermost_switch: None,
                ..nested
            },
            ConstructKind::Continue => Construct { continues_innermost: true, in_continue: true, ..nested },
        });
        number
    }

    /// The function comes first, and each construct after the one around it.
    pub fn all(&self) -> &[Construct] {
        &self.constructs
    }

    /// The innermost construct around a block, not counting the one that it heads.
    #[inline]
    pub fn around(&self, block: usize) -> &Construct {
        &self.constructs[self.blocks[block].outer as usize]
    }

    /// The construct that a block's terminator is in: the one that it heads, or else the one around it.
    #[inline]
    pub fn of_terminator(&self, block: usize) -> &Construct {
        &self.constructs[self.blocks[block].inner as usize]
    }

    #[inline]
    pub fn header(&self, block: usize) -> Header {
        self.blocks[block].header
    }

    /// The header whose merge block this is.
    #[inline]
    pub fn merge_of(&self, block: usize) -> Option<usize> {
        self.blocks[block].merge_of.map(|header| header as usize)
    }

    /// The header whose continue target this is.
    #[inline]
    pub fn continue_target_of(&self, block: usize) -> Option<usize> {
        self.blocks[block].continue_target_of.map(|header| header as usize)
    }

    /// Whether a block is a merge block or a continue target.
    #[inline]
    pub fn is_named(&self, block: usize) -> bool {
        self.merge_of(block).is_some() || self.continue_target_of(block).is_some()
    }

    /// The header of the loop or switch around `block` that a branch from it to `target` breaks from or continues.
    #[inline]
    pub fn jumped(&self, block: usize, target: usize) -> Option<usize> {
        let around = self.around(block);
        let names_target = |&header: &usize| {
            let header = self.header(header);
            header.merge() == Some(target) || header.continue_target() == Some(target)
        };
        around.innermost_switch.filter(names_target).or_else(|| around.innermost_loop.filter(names_target))
    }

    /// How deeply the deepest block is nested.
    pub fn depth(&self) -> u32 {
        (0..self.blocks.len()).map(|block| self.around(block).depth).max().unwrap_or(0)
    }
}
