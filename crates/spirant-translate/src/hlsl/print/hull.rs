//! Hull shaders.
//!
//! Direct3D computes what a patch has as a whole in a function of its own, and has no barrier. So that function runs
//! the invocations in turn. Where there are barriers it does so once for each phase between them: an invocation replays
//! its earlier phases from the outputs that each began with, runs the new one, and stops at the next barrier.

use spirant_ir::Id;
use spirant_spirv::{ExecutionMode as Mode, Op, StorageClass};

use super::Printer;
use crate::hlsl::interface::Group;
use crate::regions::Statement;
use crate::{Refusal, Result};

/// The text grows with the product of barriers and outputs.
const MOST_BARRIERS: usize = 8;

#[derive(Default)]
pub struct Phases {
    barriers: Vec<Id>,
    /// The variable that says which phase is being run.
    current: String,
    /// For each output, an array of what it held as each phase began. The first element is what it holds now.
    saved: Vec<(Id, String)>,
}

impl Printer<'_> {
    /// GLSL allows a barrier only at the top of `main`.
    pub(super) fn find_phases(&mut self) {
        let module = self.module;
        let body = self.program.functions.last().into_iter().flat_map(|function| &function.body);
        let barrier = |statement: &Statement| match *statement {
            Statement::Do(id) if module[id].op == Op::ControlBarrier => Some(id),
            _ => None,
        };
        self.phases.barriers = body.filter_map(barrier).take(MOST_BARRIERS).collect();
        if self.phases.barriers.is_empty() {
            return;
        }
        self.phases.current = self.names.fresh_global("phase");
        for output in
            module.variables().into_iter().filter(|&it| module.storage_class(it) == Some(StorageClass::Output))
        {
            if self.is_named(output) {
                let name = format!("saved_{}", self.names.get(output));
                self.phases.saved.push((output, self.names.fresh_global(&name)));
            }
        }
    }

    pub(super) fn phase_declarations(&mut self) -> Result<()> {
        let count = self.phases.barriers.len() + 1;
        for (output, name) in self.phases.saved.clone() {
            self.line(&["static "]);
            self.declarator_named(self.module.held_type(output).unwrap_or_default(), &format!("{name}[{count}]"))?;
            self.push(";");
        }
        if count > 1 {
            self.line(&[&format!("static uint {};", self.phases.current)]);
        }
        Ok(())
    }

    pub(super) fn hull_barrier(&mut self, id: Id) -> Result<()> {
        let position = self.phases.barriers.iter().position(|&barrier| barrier == id);
        let next =
            1 + position.ok_or_else(|| Refusal::new(id, "barrier in a hull shader, but at the top of `main`"))?;
        let current = self.phases.current.clone();
        self.push(&format!("if ({current} < {next}) return"));
        for (output, saved) in self.phases.saved.clone() {
            self.push(";");
            self.line(&[&format!("{} = {saved}[{current} == {next} ? 0 : {next}]", self.names.get(output))]);
        }
        Ok(())
    }

    /// Whether an invocation can be run without the others.
    pub(super) fn runs_alone(&self) -> bool {
        self.phases.barriers.is_empty()
    }

    pub(super) fn run_invocations(&mut self) -> Result<()> {
        let count = self.mode_number(Mode::OutputVertices).to_string();
        let phases = self.phases.barriers.len() + 1;
        for phase in 0..phases {
            if phases > 1 {
                self.line(&[&format!("{} = {phase};", self.phases.current)]);
            }
            if phase > 0 {
                self.save_outputs(phase);
            }
            self.each(["", "0", &count], |printer, _| {
                printer.call_body(&printer.stage.counter.clone());
                printer.save_outputs(0);
                Ok(())
            })?;
        }
        Ok(())
    }

    fn save_outputs(&mut self, element: usize) {
        for (output, saved) in self.phases.saved.clone() {
            self.line(&[&format!("{saved}[{element}] = {};", self.names.get(output))]);
        }
    }

    pub(super) fn patch_function(&mut self) -> Result<()> {
        self.stage.patch_function = self.names.fresh_global("patch_main");
        let head = format!("{} {}", self.stage.types[Group::PatchOutput as usize], self.stage.patch_function);
        self.paragraph(&[&head, "(", &self.input_parameters()?.join(", "), ")"]);
        self.text.open();
        self.spread_inputs()?;
        self.run_invocations()?;
        let output = self.gather_outputs(Group::PatchOutput, "")?;
        self.line(&["return ", &output, ";"]);
        self.text.close();
        Ok(())
    }
}
