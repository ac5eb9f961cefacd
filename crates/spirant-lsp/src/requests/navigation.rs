//! What a name means, where else it is, and renaming.

use lsp_server::ErrorCode;
use lsp_types::*;
use spirant::Language;

use super::edits;
use crate::server::{Answer, Server, refusal};

impl Server {
    pub fn hover(&mut self, parameters: HoverParams) -> Answer<Option<Hover>> {
        let (path, offset) = self.cursor(&parameters.text_document_position_params)?;
        let Some(hover) = self.workspace.hover(&path, offset) else { return Ok(None) };
        // Few editors color SkSL and OpenCL C under their own names.
        let coloring = if self.workspace.language(&path) == Language::OpenCl { "c" } else { "glsl" };
        let mut paragraphs = Vec::new();
        for description in hover.descriptions {
            let code = description.code;
            paragraphs.push(if self.client.reads_markdown { format!("```{coloring}\n{code}\n```") } else { code });
            paragraphs.extend(description.facts);
        }
        paragraphs.extend(hover.comment);
        let kind = if self.client.reads_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        let contents = HoverContents::Markup(MarkupContent { kind, value: paragraphs.join("\n\n") });
        Ok(Some(Hover { contents, range: Some(self.documents[&path].lines.range(&hover.bytes)) }))
    }

    pub fn definition(&mut self, parameters: GotoDefinitionParams) -> Answer<Option<GotoDefinitionResponse>> {
        let (path, offset) = self.cursor(&parameters.text_document_position_params)?;
        let places = self.workspace.definitions(&path, offset);
        Ok(Some(self.locations(&places).into()))
    }

    pub fn references(&mut self, parameters: ReferenceParams) -> Answer<Option<Vec<Location>>> {
        let (path, offset) = self.cursor(&parameters.text_document_position)?;
        let places = self.workspace.references(&path, offset, parameters.context.include_declaration);
        Ok(Some(self.locations(&places)))
    }

    pub fn prepare_rename(&mut self, at: TextDocumentPositionParams) -> Answer<Option<PrepareRenameResponse>> {
        let (path, offset) = self.cursor(&at)?;
        let bytes = self.workspace.renamable(&path, offset).map_err(|why| refusal(ErrorCode::RequestFailed, why))?;
        Ok(Some(PrepareRenameResponse::Range(self.documents[&path].lines.range(&bytes))))
    }

    pub fn rename(&mut self, parameters: RenameParams) -> Answer<Option<WorkspaceEdit>> {
        let (path, offset) = self.cursor(&parameters.text_document_position)?;
        let new = &parameters.new_name;
        let places = self.workspace.rename(&path, offset, new).map_err(|why| refusal(ErrorCode::RequestFailed, why))?;
        Ok(Some(edits(self.locations(&places), new)))
    }
}
