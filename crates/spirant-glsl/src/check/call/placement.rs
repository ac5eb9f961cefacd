//! The calls that every invocation must reach: a tessellation barrier, and the ends of a critical section (GLSL 4.60,
//! 8.16).

use spirant_tree::{Interlock, Stage};

use super::builtin::Call;
use crate::check::Checker;
use crate::check::problems::*;

impl Checker {
    pub(super) fn check_barrier_placement(&mut self, call: Call) {
        if self.stage() == Stage::TessControl {
            let subject = "tessellation control barrier()";
            self.check_outside_flow_control(call, subject);
            self.check_in_entry_point(call, subject);
        }
    }

    /// `end` is 0 for the beginning of the section and 1 for its end.
    pub(super) fn check_interlock(&mut self, call: Call, end: usize) {
        let subject = format!("{}()", &self.context.names[call.name]);
        self.check_in_entry_point(call, &subject);
        self.check_outside_flow_control(call, &subject);
        if self.calls.interlock[end] {
            self.report(call.at, CalledTwice { classic_call: &subject, name: call.name });
        }
        if end == 0 && self.calls.interlock[1] {
            self.report(call.at, InterlockOrder);
        }
        self.calls.interlock[end] = true;
        if end == 0 {
            self.shader.modes.interlock.get_or_insert(Interlock::PixelOrdered);
        }
    }

    fn check_outside_flow_control(&mut self, call: Call, subject: &str) {
        if self.flow.is_conditional() {
            self.report(call.at, InFlowControl { classic_call: subject, name: call.name });
        }
    }

    fn check_in_entry_point(&mut self, call: Call, subject: &str) {
        if !self.flow.is_in_main() {
            self.report(call.at, OutsideMain { classic_call: subject, name: call.name });
        } else if self.flow.has_returned_from_main() {
            self.report(call.at, AfterReturn { classic_call: subject, name: call.name });
        }
    }
}
