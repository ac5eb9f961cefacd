//! Declares each variable and each named value, in the innermost block that holds all its uses.
//!
//! Where the first use there gives it a whole new value, that statement becomes the declaration. Otherwise it may
//! carry a value from one round of a loop to the next, so it is declared outside all loops.

use spirant_ir::view::{Store, Variable};
use spirant_ir::{Id, Module, Table};

use super::memory::is_local;
use super::{Block, Facts, Statement};

/// A statement, by the number of its block and its position there.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    scope: u32,
    position: u32,
}

#[derive(Clone, Copy)]
struct Scope {
    /// The statement that holds it.
    parent: Site,
    depth: u32,
    /// The outermost loop around it.
    outermost_loop: Option<Site>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    is_seen: bool,
    /// In the innermost block that holds all uses, the statements that hold the first and the last one.
    first: Site,
    last: u32,
    /// The first is a statement of that block which sets all of it.
    starts_whole: bool,
    /// It is used in the head of a loop.
    is_counter: bool,
}

#[derive(Default)]
pub(super) struct Scratch {
    uses: Table<Uses>,
    names: Vec<Id>,
    scopes: Vec<Scope>,
}

impl Scratch {
    pub fn new(module: &Module) -> Self {
        Self { uses: Table::new(module), ..Self::default() }
    }
}

struct Surveyor<'a> {
    module: &'a Module,
    facts: &'a Facts,
    scratch: &'a mut Scratch,
    is_in_loop_head: bool,
}

/// Where a name is declared, and whether the statement there becomes the declaration.
type Declaration = (Site, bool, Id);

pub(super) fn place(module: &Module, body: &mut Block, facts: &Facts, scratch: &mut Scratch) {
    let top = Scope { parent: Site::default(), depth: 0, outermost_loop: None };
    Surveyor { module, facts, scratch, is_in_loop_head: false }.block(body, top);
    let declaration = |name: Id| {
        let Uses { first, starts_whole, .. } = scratch.uses[name];
        let outside_loops = scratch.scopes[first.scope as usize].outermost_loop.filter(|_| !starts_whole);
        (outside_loops.unwrap_or(first), starts_whole, name)
    };
    let mut declarations: Vec<Declaration> = scratch.names.iter().copied().map(declaration).collect();
    declarations.sort_by_key(|&(site, replaces, _)| (site, replaces));
    Declarer { module, uses: &scratch.uses, declarations: &declarations, scopes: 0 }.block(body);
    scratch.names.clear();
    scratch.scopes.clear();
}

impl Surveyor<'_> {
    fn block(&mut self, block: &mut Block, scope: Scope) {
        let number = self.scratch.scopes.len() as u32;
        self.scratch.scopes.push(scope);
        for (statement, position) in block.iter_mut().zip(0..) {
            let site = Site { scope: number, position };
            let mut inner = Scope { parent: site, depth: scope.depth + 1, ..scope };
            if let Statement::Loop(repeated) = statement {
                inner.outermost_loop = scope.outermost_loop.or(Some(site));
                // The head of a loop can declare nothing, so what it uses counts as used by the loop as a whole.
                self.is_in_loop_head = true;
                repeated.condition.into_iter().for_each(|condition| self.operand(condition, site));
                repeated.step.iter().for_each(|step| self.statement(step, site));
                self.is_in_loop_head = false;
                self.block(&mut repeated.body, inner);
            } else {
                self.statement(statement, site);
                statement.blocks_mut().for_each(|block| self.block(block, inner));
            }
        }
    }

    fn statement(&mut self, statement: &Statement, site: Site) {
        match *statement {
            Statement::Do(id) => match self.module.get(id) {
                Some(Store { pointer, value, .. }) if is_local(self.module, pointer) => {
                    self.operand(value, site);
                    self.note(pointer, site, !self.is_in_loop_head);
                }
                _ => self.operands(id, site),
            },
            Statement::Assign(id) => {
                self.operands(id, site);
                self.note(id, site, true);
            }
            Statement::If { condition: id, .. }
            | Statement::Switch { selector: id, .. }
            | Statement::Return(Some(id)) => {
                self.operand(id, site);
            }
            _ => {}
        }
    }

    fn operands(&mut self, id: Id, site: Site) {
        super::vectors::for_each_operand(self.module, id, |operand| self.operand(operand, site));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn operand(&mut self, id: Id, site: Site) {
        let marks = self.facts.marks[id];
        if marks.is_inline {
            self.operands(id, site);
        } else if marks.is_named || is_local(self.module, id) {
            self.note(id, site, false);
        }
    }

    fn note(&mut self, name: Id, mut site: Site, sets_whole: bool) {
        let Scratch { uses, names, scopes } = &mut *self.scratch;
        let uses = &mut uses[name];
        uses.is_counter |= self.is_in_loop_head;
        if !std::mem::replace(&mut uses.is_seen, true) {
            names.push(name);
            (uses.first, uses.starts_whole) = (site, sets_whole);
        }
        while uses.first.scope != site.scope {
            let [ours, theirs] = [uses.first, site].map(|site| scopes[site.scope as usize]);
            if ours.depth >= theirs.depth {
                (uses.first, uses.starts_whole) = (ours.parent, false);
            } else {
                site = theirs.parent;
            }
        }
        uses.last = site.position;
    }
}

struct Declarer<'a> {
    module: &'a Module,
    uses: &'a Table<Uses>,
    declarations: &'a [Declaration],
    /// How many blocks it has met, in the surveyor's order.
    scopes: u32,
}

impl Declarer<'_> {
    fn block(&mut self, block: &mut Block) {
        let scope = self.scopes;
        self.scopes += 1;
        let start = self.declarations.partition_point(|(site, ..)| site.scope < scope);
        let mut here = self.declarations[start..].iter().take_while(|(site, ..)| site.scope == scope).peekable();
        if block.is_empty() {
            return;
        }
        let statements = std::mem::replace(block, Block::with_capacity(block.len()));
        for (mut statement, position) in statements.into_iter().zip(0..) {
            while let Some(&(_, replaces, name)) = here.next_if(|(site, ..)| site.position == position) {
                match statement {
                    Statement::Assign(id) if replaces => statement = Statement::Let(id),
                    Statement::Do(id) if replaces => {
                        statement =
                            Statement::Declare { name, value: self.module.get::<Store>(id).map(|store| store.value) };
                    }
                    _ => {
                        let value = self.module.get::<Variable>(name).and_then(|variable| variable.initializer);
                        block.push(Statement::Declare { name, value });
                    }
                }
            }
            if let Statement::Loop(repeated) = &mut statement {
                let is_counter = |last: &mut Statement| match *last {
                    Statement::Declare { name, value: Some(_) } => {
                        let uses = self.uses[name];
                        uses.is_counter && uses.first.scope == scope && uses.last == position
                    }
                    _ => false,
                };
                repeated.start = block.pop_if(|last| !repeated.tests_last && is_counter(last));
                self.block(&mut repeated.body);
            } else {
                statement.blocks_mut().for_each(|inner| self.block(inner));
            }
            block.push(statement);
        }
    }
}
