//! Statements (GLSL 4.60, 6.2 to 6.4).

use hashbrown::HashMap;
use spirant_source::Pos;
use spirant_tree::*;

use super::problems::*;
use super::{Checker, Declarator, FullType, Initializer};
use crate::{Ext, Limit, Recovery};

/// Where in a function the checker is.
#[derive(Default)]
pub struct Flow {
    function: Option<FunctionId>,
    in_main: bool,
    returned_from_main: bool,
    /// How many conditions decide whether control gets here.
    depth: u32,
    /// What the function returns, unless that is `void`.
    result: Option<(Type, Precision)>,
    returns_value: bool,
    loops: u32,
    /// How many statements hold the current one.
    statements: u32,
    switches: Vec<Switch>,
}

impl Flow {
    pub fn function(&self) -> Option<FunctionId> {
        self.function
    }

    pub fn is_in_main(&self) -> bool {
        self.in_main
    }

    /// Whether `main` has had a `return` so far.
    pub fn has_returned_from_main(&self) -> bool {
        self.returned_from_main
    }

    /// Whether a condition decides if control gets here.
    pub fn is_conditional(&self) -> bool {
        self.depth > 0
    }
}

struct Switch {
    /// The value of [`Flow::statements`] in its body.
    level: u32,
    /// Its labels and the blocks between them.
    parts: Vec<NodeId>,
    /// Where each value has its label; `default` has no value.
    labels: HashMap<Option<i64>, Pos>,
}

/// What the parser can be inside of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    /// Braces.
    Block,
    /// A branch of an `if`.
    Branch,
    Loop,
    Switch,
}

impl Checker {
    /// Starts the branches of a `?:`.
    pub fn enter_condition(&mut self) {
        self.flow.depth += 1;
    }

    pub fn leave_condition(&mut self) {
        self.flow.depth -= 1;
    }

    #[inline]
    pub fn enter(&mut self, nesting: Nesting) {
        self.scopes.enter();
        self.flow.statements += 1;
        self.flow.depth += u32::from(nesting != Nesting::Block);
        match nesting {
            Nesting::Loop => self.flow.loops += 1,
            Nesting::Switch => {
                self.flow.switches.push(Switch {
                    level: self.flow.statements,
                    parts: Vec::new(),
                    labels: HashMap::new(),
                });
            }
            _ => {}
        }
    }

    #[inline]
    pub fn leave(&mut self, nesting: Nesting) {
        self.leave_scope();
        self.flow.statements -= 1;
        self.flow.depth -= u32::from(nesting != Nesting::Block);
        self.flow.loops -= u32::from(nesting == Nesting::Loop);
        if nesting == Nesting::Switch {
            self.flow.switches.pop();
        }
    }

    #[inline]
    fn leave_scope(&mut self) {
        self.scopes.leave();
        self.precisions.leave_to(self.scopes.level());
    }

    pub(super) fn enter_function(&mut self, function: FunctionId, in_main: bool, keeps_result: bool) {
        let Function { result, result_qualifier, .. } = self.tree[function];
        let result = (keeps_result && result != Type::Void).then_some((result, result_qualifier.precision));
        self.flow = Flow { function: Some(function), in_main, result, ..Flow::default() };
        self.scopes.enter();
    }

    /// The function, and whether it lacks a `return` with a value.
    pub fn leave_function(&mut self) -> Option<(FunctionId, bool)> {
        self.leave_scope();
        let flow = std::mem::take(&mut self.flow);
        Some((flow.function?, flow.result.is_some() && !flow.returns_value))
    }

    /// In ESSL 1.00 the body of a function is a scope within that of its parameters.
    pub fn has_separate_parameter_scope(&self) -> bool {
        self.context.is_es() && self.context.version == 100
    }

    /// A block of statements; none if there are none.
    #[inline]
    pub fn block_of(&mut self, at: Pos, statements: &[NodeId], scope: bool) -> Option<NodeId> {
        let list = self.tree.add_list(statements);
        (!list.is_empty()).then(|| self.tree.add_statement(NodeKind::Block { statements: list, scope }, at))
    }

    pub fn if_statement(
        &mut self,
        at: Pos,
        condition: NodeId,
        accept: Option<NodeId>,
        reject: Option<NodeId>,
    ) -> NodeId {
        self.tree.add_statement(NodeKind::If { condition, accept, reject, control: SelectionControl::default() }, at)
    }

    /// glslang checks the condition of an `if` after its branches; our own messages come in source order.
    pub fn check_if_condition(&mut self, at: Pos, condition: NodeId, after_branches: bool) {
        if after_branches != (self.context.options.recovery == Recovery::Recover) {
            self.check_bool(at, condition);
        }
    }

    /// Some ESSL 1.00 implementations have only `for` loops.
    pub fn check_loop_kind(&mut self, at: Pos, tests_first: bool) {
        let (limit, kind) = if tests_first { (Limit::WhileLoops, "while") } else { (Limit::DoWhileLoops, "do-while") };
        if self.context.options.resources[limit] == 0 {
            self.report(at, LoopUnavailable { kind });
        }
    }

    /// `bool name = value` as the condition of a loop.
    pub fn declare_condition(
        &mut self,
        full: &FullType,
        declarator: &Declarator,
        value: Initializer,
    ) -> Option<NodeId> {
        if full.ty != Type::BOOL {
            self.report(declarator.at, BoolExpected { ty: Spelt::Qualified(full.ty, full.qualifier) });
        }
        self.declare_variable(full, declarator, Some(value))
    }

    pub fn loop_statement(&mut self, at: Pos, parts: Loop) -> NodeId {
        let id = self.tree.loops.push(parts);
        self.tree.add_statement(NodeKind::Loop(id), at)
    }

    /// `case value:` or `default:`; none if it is misplaced.
    pub fn label(&mut self, at: Pos, value: Option<NodeId>) -> Option<NodeId> {
        let word = if value.is_some() { "case" } else { "default" };
        match self.flow.switches.last() {
            None => _ = self.report(at, LabelOutsideSwitch { word }),
            Some(switch) if switch.level != self.flow.statements => _ = self.report(at, NestedLabel { word }),
            Some(_) => {
                if let Some(value) = value {
                    self.check_case_value(value);
                }
                return Some(self.tree.add_statement(NodeKind::Case(value), at));
            }
        }
        None
    }

    fn check_case_value(&mut self, value: NodeId) {
        self.check_constant(value, "case");
        if self.tree[value].qualifier.is_specialization() {
            self.report_clause(self.tree[value].at, value, SpecializedLabel);
        }
        self.check_integer(value, "case");
    }

    /// Adds to the innermost switch the statements since its last label, and the label that ends them.
    pub fn extend_switch(&mut self, statements: Option<NodeId>, label: Option<NodeId>) {
        let Some(switch) = self.flow.switches.last_mut() else { return };
        let is_unlabelled = switch.parts.is_empty();
        switch.parts.extend(statements.into_iter().chain(label));
        let repeated = label.and_then(|label| {
            let Node { kind: NodeKind::Case(value), at, .. } = self.tree[label] else { return None };
            let key = match value {
                Some(value) => Some(self.tree.scalar_constant(value)?.as_i64()),
                None => None,
            };
            Some((at, key, switch.labels.insert(key, at)?))
        });
        if let Some(statements) = statements.filter(|_| is_unlabelled) {
            self.report(self.tree[statements].at, StatementBeforeLabel);
        }
        if let Some((at, key, first)) = repeated {
            self.report(at, if key.is_some() { DuplicateCase } else { DuplicateDefault })
                .label(first, "first used here");
        }
    }

    /// The parts of the innermost switch, given the statements after its last label.
    pub fn finish_switch(&mut self, last: Option<NodeId>) -> Vec<NodeId> {
        self.extend_switch(last, None);
        self.flow.switches.last_mut().map(|switch| std::mem::take(&mut switch.parts)).unwrap_or_default()
    }

    /// `switch (selector) { parts }`.
    pub fn switch_statement(&mut self, at: Pos, selector: NodeId, mut parts: Vec<NodeId>) -> NodeId {
        self.context.need_glsl_130(at, "switch statements");
        if !matches!(self.tree[selector].ty, Type::INT | Type::UINT) {
            self.report_clause(at, selector, SelectorType { ty: self.spell_node(selector) });
        }
        let Some(&last) = parts.last() else { return selector };
        if let NodeKind::Case(_) = self.tree[last].kind {
            // The specifications dropped this rule and then took it up again.
            let (version, relaxed) = (self.context.version, self.context.options.relaxed_errors);
            let is_error =
                if self.context.is_es() { version != 310 && !relaxed } else { !(440..460).contains(&version) };
            self.context.submit(self.describe(at, LabelAtEnd).tolerated_if(!is_error));
            let exit = self.tree.add_statement(NodeKind::Jump(Jump::Break, None), at);
            parts.extend(self.block_of(at, &[exit], false));
        }
        let statements = self.tree.add_list(&parts);
        let body = self.tree.add_statement(NodeKind::Block { statements, scope: false }, at);
        self.tree.add_statement(NodeKind::Switch { selector, body, control: SelectionControl::default() }, at)
    }

    /// A jump without a value.
    pub fn jump(&mut self, at: Pos, jump: Jump) -> NodeId {
        match jump {
            Jump::Continue if self.flow.loops == 0 => _ = self.report(at, ContinueOutsideLoop),
            Jump::Break if self.flow.loops == 0 && self.flow.switches.is_empty() => {
                _ = self.report(at, BreakOutsideLoop)
            }
            Jump::Break | Jump::Continue => {}
            Jump::Return => {
                if self.flow.result.is_some() {
                    self.report(at, ReturnWithoutValue);
                }
                self.flow.returned_from_main |= self.flow.in_main;
            }
            Jump::Discard => self.context.need_stage(at, &[Stage::Fragment], "discard"),
            Jump::TerminateInvocation => self.context.need_stage(at, &[Stage::Fragment], "terminateInvocation"),
            Jump::Demote => {
                self.context.need_stage(at, &[Stage::Fragment], "demote");
                self.context.need_extension(at, Ext::EXT_demote_to_helper_invocation, "demote");
            }
            Jump::TerminateRay => self.context.need_stage(at, &[Stage::AnyHit], "terminateRayEXT"),
            Jump::IgnoreIntersection => self.context.need_stage(at, &[Stage::AnyHit], "ignoreIntersectionEXT"),
        }
        self.tree.add_statement(NodeKind::Jump(jump, None), at)
    }

    /// `return value;`
    pub fn return_value(&mut self, at: Pos, value: NodeId) -> NodeId {
        let ty = self.tree[value].ty;
        self.flow.returns_value = true;
        if ty.scalar().is_none() {
            self.check_aggregate_arithmetic(at, ty, "return");
        }
        let Some((wanted, precision)) = self.flow.result else {
            self.report_clause(at, value, ReturnFromVoid);
            return self.tree.add_statement(NodeKind::Jump(Jump::Return, None), at);
        };
        let converted = self.convert_implicitly(value, wanted);
        if !self.tree.same_type(ty, wanted) {
            if converted.is_none_or(|converted| !self.tree.same_type(self.tree[converted].ty, wanted)) {
                let (wanted, found) = (Spelt::Basic(wanted), self.spell_node(value));
                let problem = match converted {
                    Some(_) => ReturnOfOtherShape { wanted, found },
                    None => ReturnOfOtherType { wanted, found },
                };
                self.report_clause(at, value, problem);
            }
            if converted.is_some() && self.context.version < 420 {
                self.report_clause(at, value, ReturnConverted);
            }
        } else if self.tree.texture_of(ty).is_some()
            && (self.context.is_spirv() || !self.context.enabled(Ext::ARB_bindless_texture))
        {
            self.report(at, if self.context.is_spirv() { SamplerReturnedInSpirv } else { SamplerReturned });
        }
        let value = converted.unwrap_or(value);
        if self.has_precision(self.tree[value].ty) {
            self.propagate_precision(value, precision);
        }
        self.tree.add_statement(NodeKind::Jump(Jump::Return, Some(value)), at)
    }
}
