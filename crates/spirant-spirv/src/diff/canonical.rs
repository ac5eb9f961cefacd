//! Reduces a module to keys that depend on neither its numbering nor the order of its declarations.

use std::collections::VecDeque;

use hashbrown::{HashMap, HashSet};

use super::outline::{Outline, Role, fingerprint};
use crate::read::{IdMap, Module, ReadError};
use crate::{Decoration, Op};

/// An instruction to compare.
pub struct Line {
    pub key: u64,
    /// Its index in the outline.
    pub item: usize,
}

pub struct Function {
    pub id: u32,
    /// The fingerprint of its name, and how many functions of that name come before it.
    pub identity: (u64, usize),
    pub lines: Vec<Line>,
}

pub struct Canonical<'a> {
    pub outline: Outline<'a>,
    /// In the order of their first call, from the entry points.
    pub functions: Vec<Function>,
    /// The directives, and the global declarations that are in use.
    declarations: Vec<Line>,
}

impl<'a> Canonical<'a> {
    pub fn new(module: &'a Module<'_>) -> Result<Self, ReadError> {
        let outline = Outline::new(module)?;
        let mut walk = Walk {
            outline: &outline,
            keys: module.id_map(),
            lookalikes: HashMap::new(),
            unvisited: VecDeque::new(),
            locals: 0,
        };
        let (functions, declarations) = walk.module();
        Ok(Self { outline, functions, declarations })
    }

    /// The items that `other` lacks, with their attachments. Those that refer to another such item are left out,
    /// unless that leaves nothing.
    pub fn declarations_not_in(&self, other: &Canonical<'_>) -> Vec<usize> {
        let theirs: HashSet<u64> = other.declarations.iter().map(|line| line.key).collect();
        let missing: Vec<usize> =
            self.declarations.iter().filter(|line| !theirs.contains(&line.key)).map(|line| line.item).collect();
        let outline = &self.outline;
        let missing_ids: HashSet<u32> = missing.iter().map(|&item| outline.items[item].result).collect();
        let is_cause = |&item: &usize| !outline.uses(item).iter().any(|id| missing_ids.contains(id));
        let causes: Vec<usize> = missing.iter().copied().filter(is_cause).collect();
        let mut shown = if causes.is_empty() { missing } else { causes };
        shown.sort_unstable();
        let attachments = |item: usize| outline.attachments(outline.items[item].result).iter().copied();
        shown.into_iter().flat_map(|item| std::iter::once(item).chain(attachments(item))).collect()
    }
}

/// Visits all that is in use, in an order that the module's meaning fixes.
struct Walk<'o, 'a> {
    outline: &'o Outline<'a>,
    /// What stands for each id that has been met.
    keys: IdMap<Option<u64>>,
    /// How many variables and functions with each fingerprint have been met. They are distinct things, however alike.
    lookalikes: HashMap<u64, usize>,
    /// The ids that have been met and whose operands and attachments have not been visited, oldest first.
    unvisited: VecDeque<u32>,
    /// How many ids of the current function have been met.
    locals: usize,
}

impl Walk<'_, '_> {
    fn module(&mut self) -> (Vec<Function>, Vec<Line>) {
        let outline = self.outline;
        let (mut functions, mut declarations, mut namesakes) = (Vec::new(), Vec::new(), HashMap::new());
        let mut roots: Vec<usize> = (0..outline.items.len()).filter(|&item| self.is_root(item)).collect();
        roots.sort_by_cached_key(|&item| self.rank(item));
        let (entry_points, others) = roots.split_at(roots.partition_point(|&item| self.op(item) == Op::EntryPoint));
        // The code meets variables first. An interface lists them in any order.
        let called = entry_points.iter().map(|&item| outline.items[item].instruction.word(2));
        for id in called.chain(others.iter().map(|&item| outline.items[item].result).filter(|&id| id != 0)) {
            self.key(id);
            self.visit(&mut functions, &mut declarations);
        }
        for &item in roots.iter().filter(|&&item| outline.items[item].role == Role::Directive) {
            declarations.push(self.line(item));
        }
        self.visit(&mut functions, &mut declarations);
        for function in &mut functions {
            function.identity.1 = count(&mut namesakes, function.identity.0);
        }
        (functions, declarations)
    }

    fn op(&self, item: usize) -> Op {
        self.outline.items[item].instruction.op()
    }

    /// Whether an item counts even if nothing refers to it.
    fn is_root(&self, index: usize) -> bool {
        let item = &self.outline.items[index];
        let is_spec_id = |&attachment: &usize| {
            self.op(attachment) == Op::Decorate
                && self.outline.items[attachment].instruction.word(2) == Decoration::SpecId.0
        };
        match (item.role, item.instruction.op()) {
            (Role::Declaration, _) if self.outline.ids[item.result].is_local => false,
            (Role::Declaration, Op::Function | Op::Variable | Op::UntypedVariableKHR | Op::ExtInst) => true,
            (Role::Declaration, _) => self.outline.attachments(item.result).iter().any(is_spec_id),
            (role, _) => role == Role::Directive,
        }
    }

    /// Orders the roots: entry points, then functions, then the rest.
    fn rank(&self, index: usize) -> (bool, bool, u64) {
        let (item, op) = (&self.outline.items[index], self.op(index));
        let own = if item.result == 0 { item.shape } else { self.outline.ids[item.result].fingerprint };
        (op != Op::EntryPoint, op != Op::Function, own)
    }

    fn visit(&mut self, functions: &mut Vec<Function>, declarations: &mut Vec<Line>) {
        let outline = self.outline;
        while let Some(id) = self.unvisited.pop_front() {
            let facts = outline.ids[id];
            let declaration = facts.item.filter(|&item| outline.items[item].role == Role::Declaration);
            for &item in declaration.iter().chain(outline.attachments(id)) {
                outline.uses(item).iter().for_each(|&operand| _ = self.key(operand));
            }
            match declaration {
                Some(item) if self.op(item) == Op::Function => functions.push(self.function(id)),
                Some(item) if !facts.is_local => declarations.push(Line { key: self.key(id), item }),
                _ => {}
            }
        }
    }

    fn function(&mut self, id: u32) -> Function {
        let outline = self.outline;
        self.locals = 0;
        let is_line = |&item: &usize| outline.items[item].role == Role::Code || outline.items[item].result == id;
        let lines = outline.bodies[&id].clone().filter(is_line).map(|item| self.line(item)).collect();
        let name = outline.attachments(id).iter().find(|&&item| self.op(item) == Op::Name);
        Function { id, identity: (name.map_or(0, |&item| outline.items[item].shape), 0), lines }
    }

    fn line(&mut self, index: usize) -> Line {
        let item = &self.outline.items[index];
        let mut key = if item.result == 0 { item.shape } else { fingerprint((item.shape, self.key(item.result))) };
        for (position, &id) in self.outline.uses(index).iter().enumerate() {
            let is_interface = item.instruction.op() == Op::EntryPoint && position > 0;
            key = if is_interface { key.wrapping_add(self.key(id)) } else { fingerprint((key, self.key(id))) };
        }
        Line { key, item: index }
    }

    /// What stands for an id. Meeting it for the first time puts it in use.
    fn key(&mut self, id: u32) -> u64 {
        if let Some(key) = self.keys[id] {
            return key;
        }
        let facts = self.outline.ids[id];
        let ordinal = match facts.item.map(|item| self.op(item)) {
            _ if facts.is_local => {
                self.locals += 1;
                self.locals
            }
            Some(Op::Function | Op::Variable | Op::UntypedVariableKHR) | None => {
                count(&mut self.lookalikes, facts.fingerprint)
            }
            Some(_) => 0,
        };
        self.unvisited.push_back(id);
        *self.keys[id].insert(fingerprint((facts.fingerprint, facts.is_local, ordinal)))
    }
}

/// How many times `key` was counted before.
fn count(counts: &mut HashMap<u64, usize>, key: u64) -> usize {
    *counts.entry(key).and_modify(|count| *count += 1).or_insert(0)
}
