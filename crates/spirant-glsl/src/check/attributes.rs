//! `[[attributes]]` on selections, loops and functions (`GL_EXT_control_flow_attributes`).

use spirant_source::{Diagnostic, Name, Pos, Reach, did_you_mean};
use spirant_tree::*;

use super::problems::*;
use super::{Checker, Rules};
use crate::{Ext, SpirvVersion};

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub at: Pos,
    pub name: Name,
    pub argument: Option<NodeId>,
}

const FUNCTION_ATTRIBUTES: [Ext; 3] =
    [Ext::EXT_subgroup_uniform_control_flow, Ext::EXT_maximal_reconvergence, Ext::EXT_function_control_attributes];

/// The attributes that each kind of thing takes.
const OF_SELECTIONS: &str = "flatten branch dont_flatten";
const OF_LOOPS: &str = "unroll loop dont_unroll dependency_infinite dependency_length min_iterations max_iterations \
    iteration_multiple peel_count partial_count multiple_wait_queuesQCOM";
const OF_FUNCTIONS: &str = "subgroup_uniform_control_flow maximally_reconverges inline noinline";

impl Checker {
    #[cold]
    fn report_misplaced(&mut self, at: Pos, attribute: &Attribute, target: &str, known: &str) {
        let name = &self.attribute_name(attribute);
        self.rules()
            .report_attribute(at, attribute, AttributeMisplaced { name, target })
            .suggest(did_you_mean(name, known.split(' ')));
    }

    fn attribute_name(&self, attribute: &Attribute) -> String {
        self.context.names[attribute.name].to_owned()
    }

    /// Applies attributes to the `if`, `switch` or loop that follows them. `at` is their first bracket.
    pub fn attribute_statement(&mut self, at: Pos, attributes: &[Attribute], statement: NodeId) {
        let extensions =
            [Ext::EXT_control_flow_attributes, Ext::EXT_control_flow_attributes2, Ext::QCOM_multiple_wait_queues];
        // A `for` is a block that ends in its loop.
        let target = match self.tree[statement].kind {
            NodeKind::Block { statements, .. } => self.tree[statements].last().copied().unwrap_or(statement),
            _ => statement,
        };
        let is_loop = matches!(self.tree[target].kind, NodeKind::Loop(_));
        self.context.require_extensions(at, if is_loop { &extensions } else { &extensions[..1] }, "attribute");
        for attribute in attributes {
            match self.tree[target].kind {
                NodeKind::Loop(id) => {
                    self.tree[id].control = self.loop_control(self.tree[target].at, attribute, self.tree[id].control)
                }
                _ => self.attribute_selection(attribute, target),
            }
        }
    }

    fn attribute_selection(&mut self, attribute: &Attribute, statement: NodeId) {
        let name = self.attribute_name(attribute);
        let Node { at, kind: NodeKind::If { control, .. } | NodeKind::Switch { control, .. }, .. } =
            &mut self.tree[statement]
        else {
            return;
        };
        match (&*name, *at) {
            (_, at) if attribute.argument.is_some() => {
                _ = self.rules().report_attribute(at, attribute, AttributeWithArguments { name: &name })
            }
            ("flatten", _) => control.flatten = true,
            ("branch" | "dont_flatten", _) => control.dont_flatten = true,
            (_, at) => {
                let kind =
                    if matches!(self.tree[statement].kind, NodeKind::If { .. }) { "selection" } else { "switch" };
                self.report_misplaced(at, attribute, kind, OF_SELECTIONS);
            }
        }
    }

    fn loop_control(&mut self, at: Pos, attribute: &Attribute, mut control: LoopControl) -> LoopControl {
        let name = self.attribute_name(attribute);
        let flag = match &*name {
            "unroll" => &mut control.unroll,
            "loop" | "dont_unroll" => &mut control.dont_unroll,
            "dependency_infinite" => &mut control.dependency_infinite,
            _ => return self.counted_loop_control(at, &name, attribute, control),
        };
        match attribute.argument {
            Some(_) => _ = self.rules().report_attribute(at, attribute, AttributeTakesNothing { name: &name }),
            None => *flag = true,
        }
        control
    }

    fn counted_loop_control(
        &mut self,
        at: Pos,
        name: &str,
        attribute: &Attribute,
        mut control: LoopControl,
    ) -> LoopControl {
        let argument = attribute.argument;
        let (slot, minimum) = match name {
            "dependency_length" => (&mut control.dependency_length, 1),
            "min_iterations" => (&mut control.min_iterations, 0),
            "max_iterations" => (&mut control.max_iterations, 0),
            "iteration_multiple" => (&mut control.iteration_multiple, 1),
            "peel_count" => (&mut control.peel_count, 0),
            "partial_count" => (&mut control.partial_count, 0),
            "multiple_wait_queuesQCOM" => (&mut control.wait_queues, 0),
            _ => {
                self.report_misplaced(at, attribute, "loop", OF_LOOPS);
                return control;
            }
        };
        let (is_length, is_queues) = (name == "dependency_length", name == "multiple_wait_queuesQCOM");
        if !is_length && !is_queues && self.context.is_spirv() && !self.context.has_spirv(SpirvVersion::V1_4) {
            self.rules().report_attribute(at, attribute, AttributeNeedsSpirv { name });
        }
        let value = argument
            .and_then(|argument| self.tree.scalar_constant(argument))
            .filter(|value| value.scalar().is_integer());
        match value.map(Value::as_i64) {
            None if is_queues && argument.is_none() => *slot = Some(0),
            None => _ = self.rules().report_attribute(at, attribute, AttributeTakesInteger { name }),
            Some(value) if value < minimum && minimum > 0 => {
                self.rules().report_attribute(
                    at,
                    attribute,
                    AttributeTooSmall {
                        name,
                        classic_bound: if is_length { "positive" } else { "greater than or equal to 1" },
                    },
                );
            }
            Some(value) => *slot = Some(value as u32),
        }
        control
    }

    /// The flags that attributes give a function. Some set a mode of the whole stage instead.
    pub fn function_attributes(&mut self, at: Pos, attributes: &[Attribute]) -> FunctionFlags {
        let mut flags = FunctionFlags::empty();
        for attribute in attributes {
            let name = self.attribute_name(attribute);
            let extension = match &*name {
                _ if attribute.argument.is_some() => {
                    self.rules().report_attribute(at, attribute, AttributeWithArguments { name: &name });
                    continue;
                }
                "subgroup_uniform_control_flow" => {
                    self.shader.modes.flags |= ModeFlags::SUBGROUP_UNIFORM_CONTROL_FLOW;
                    Ext::EXT_subgroup_uniform_control_flow
                }
                "maximally_reconverges" => {
                    self.shader.modes.flags |= ModeFlags::MAXIMAL_RECONVERGENCE;
                    Ext::EXT_maximal_reconvergence
                }
                "inline" | "noinline" => {
                    flags |= if name == "inline" { FunctionFlags::INLINE } else { FunctionFlags::DONT_INLINE };
                    Ext::EXT_function_control_attributes
                }
                _ => {
                    self.context.require_extensions(at, &FUNCTION_ATTRIBUTES, "attribute");
                    self.report_misplaced(at, attribute, "function", OF_FUNCTIONS);
                    continue;
                }
            };
            self.context.need_extension(attribute.at, extension, "attribute");
        }
        flags
    }
}

impl Rules<'_> {
    /// glslang reports at what an attribute applies to.
    #[cold]
    fn report_attribute(&mut self, at: Pos, attribute: &Attribute, problem: StatementProblem) -> &mut Diagnostic {
        self.report(at, problem).point_at(attribute.at.reaching(Reach::Operation))
    }
}
