//! Local variables that nothing names.

use spirant_source::{IndexVec, Pos, Sources};
use spirant_tree::*;

use super::{Mentions, written_functions};
use crate::problems::*;
use crate::text::Words;
use crate::{Lint, Linter};

impl Linter<'_> {
    /// A variable may be used only under an `#if`, or in an argument that a macro drops. So its name must be nowhere
    /// else in the text of its function.
    pub(super) fn check_unused(&mut self, tree: &Tree, mentions: &Mentions) {
        let sources = self.sources;
        let mut is_parameter = IndexVec::<VariableId, bool>::filled(tree.variables.len());
        tree.functions.iter().flat_map(|(_, function)| &function.parameters).for_each(|&id| is_parameter[id] = true);
        let is_unused = |&(id, variable): &(VariableId, &Variable)| {
            mentions[id] == 0
                && !is_parameter[id]
                && matches!(variable.qualifier.storage, Storage::Temporary | Storage::ReadOnly)
                && variable.at != Pos::NONE
                && !variable.at.is_expanded()
                && !self.names[variable.name].starts_with('_')
        };
        let mut unused: Vec<_> = tree.variables.iter().filter(is_unused).map(|(_, variable)| variable).collect();
        if unused.is_empty() || !self.lints.wants(Lint::UnusedVariable) {
            return;
        }
        unused.sort_by_key(|variable| variable.at);
        let mut functions: Vec<_> = written_functions(tree).collect();
        functions.sort_by_key(|function| sources.anchor(function.end));
        let mut end = Pos::NONE;
        for function in functions {
            // In SkSL a function has the place of its prototype.
            let start = sources.anchor(function.at).max(end);
            end = sources.anchor(function.end);
            let before = |at: Pos| unused.partition_point(|variable| variable.at < at);
            let own = unused.get(before(start)..before(end)).filter(|own| !own.is_empty());
            let Some((own, text)) = own.and_then(|own| Some((own, text_between(sources, start, end)?))) else {
                continue;
            };
            let words = Words::of([text]);
            for &&Variable { name, at, .. } in own {
                if words.count(&self.names[name]) == 1 {
                    self.report(at, UnusedVariable { name });
                }
            }
        }
    }
}

fn text_between(sources: &Sources, start: Pos, end: Pos) -> Option<&str> {
    let [start, end] = [sources.span(start)?, sources.span(end)?];
    sources[start.file].text.get(start.bytes.start..end.bytes.start).filter(|_| start.file == end.file)
}
