//! Publishes diagnostics, and offers their fixes.

use std::sync::Arc;

use lsp_types::*;
use spirant::Severity;
use spirant_ide::{Effort, Problem};

use crate::requests::edits;
use crate::server::{Answer, Server};

const SOURCE: &str = "spirant";

impl Server {
    /// Checks one document that is due, and tells whether there was one. What the user types in comes first.
    pub fn publish_next(&mut self) -> bool {
        let due = self.documents.iter().filter(|(_, document)| document.is_due);
        let Some((path, _)) = due.min_by_key(|(_, document)| document.effort == Effort::Saved) else { return false };
        self.publish(&path.clone());
        true
    }

    fn publish(&mut self, path: &Arc<str>) {
        let Some(document) = self.documents.get_mut(path).filter(|document| document.is_due) else { return };
        document.is_due = false;
        let report = self.workspace.report(path, document.effort);
        document.has_errors = report.has_errors();
        let mut diagnostics = Vec::new();
        let mut fixes = Vec::new();
        for problem in report.diagnostics.iter().map(|diagnostic| self.workspace.problem(path, diagnostic)) {
            let diagnostic = diagnostics.push_mut(self.diagnostic(path, &problem));
            fixes.extend(problem.fixes.into_iter().map(|fix| (diagnostic.clone(), fix)));
        }
        let Some(document) = self.documents.get_mut(path) else { return };
        let inactive = report.inactive.iter().filter(|_| self.client.dims);
        diagnostics.extend(inactive.map(|bytes| dimming(document.lines.range(bytes))));
        document.read = report.read;
        document.fixes = fixes;
        let parameters = PublishDiagnosticsParams::new(document.uri.clone(), diagnostics, Some(document.version));
        self.notify::<notification::PublishDiagnostics>(parameters);
    }

    fn diagnostic(&self, path: &str, problem: &Problem) -> Diagnostic {
        let related = problem.related.iter().filter_map(|(place, message)| {
            let location = self.locations(std::slice::from_ref(place)).pop()?;
            Some(DiagnosticRelatedInformation { location, message: message.clone() })
        });
        let is_error = problem.severity == Severity::Error;
        Diagnostic {
            range: self.documents[path].lines.range(&problem.bytes),
            severity: Some(if is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: problem.code.clone().map(NumberOrString::String),
            source: Some(SOURCE.into()),
            message: problem.message.clone(),
            related_information: Some(related.collect()).filter(|related: &Vec<_>| !related.is_empty()),
            ..Default::default()
        }
    }

    pub fn code_actions(&mut self, parameters: CodeActionParams) -> Answer<Option<CodeActionResponse>> {
        let path = self.path(&parameters.text_document)?;
        self.publish(&path);
        let CodeActionParams { range: asked, context, .. } = parameters;
        if context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QUICKFIX)) {
            return Ok(None);
        }
        let is_near = |range: Range| range.start.line <= asked.end.line && asked.start.line <= range.end.line;
        let fixes = self.documents[&path].fixes.iter().filter(|(diagnostic, _)| is_near(diagnostic.range));
        let mut actions: Vec<CodeAction> = Vec::new();
        for (diagnostic, fix) in fixes {
            let edit = Some(edits(self.locations(std::slice::from_ref(&fix.place)), &fix.replacement));
            if actions.iter().all(|action| action.edit != edit) {
                let kind = Some(CodeActionKind::QUICKFIX);
                let diagnostics = Some(vec![diagnostic.clone()]);
                actions.push(CodeAction { title: fix.title.clone(), kind, diagnostics, edit, ..Default::default() });
            }
        }
        Ok(Some(actions.into_iter().map(Into::into).collect()))
    }
}

/// Editors fade the text of a diagnostic with this tag.
fn dimming(range: Range) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::HINT),
        code: Some(NumberOrString::String("inactive".into())),
        source: Some(SOURCE.into()),
        message: "inactive text".into(),
        tags: Some(vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
