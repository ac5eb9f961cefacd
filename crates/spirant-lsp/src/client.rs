//! What the editor can do, and what we tell it that we can.

use std::path::PathBuf;

use lsp_types::*;

use crate::positions::Encoding;
use crate::uri;

/// All files that have a bearing on a check: shaders, headers and manifests.
const WATCHED: &str = "**/*.{toml,glsl,glslh,glsli,inc,h,vert,tesc,tese,geom,frag,comp,mesh,task,rgen,rint,rahit,rchit,\
    rmiss,rcall,sksl,agsl,rts,rtcf,rtb,privrts,mvert,mfrag,compute,cl,clh}";

#[derive(Clone, Copy)]
pub struct Client {
    pub encoding: Encoding,
    pub dims: bool,
    pub reads_markdown: bool,
    pub nests_symbols: bool,
    pub takes_label_offsets: bool,
    pub watches_files: bool,
}

impl Client {
    pub fn new(capabilities: &ClientCapabilities) -> Self {
        let encodings = capabilities.general.iter().flat_map(|general| &general.position_encodings).flatten();
        let text = capabilities.text_document.clone().unwrap_or_default();
        let tags = text.publish_diagnostics.and_then(|diagnostics| diagnostics.tag_support);
        let formats = text.hover.and_then(|hover| hover.content_format);
        let signatures = text.signature_help.and_then(|help| help.signature_information?.parameter_information);
        let watching = capabilities.workspace.as_ref().and_then(|workspace| workspace.did_change_watched_files);
        Self {
            encoding: encodings.filter_map(Encoding::of_kind).next().unwrap_or(Encoding::Utf16),
            dims: tags.is_some_and(|tags| tags.value_set.contains(&DiagnosticTag::UNNECESSARY)),
            reads_markdown: formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            nests_symbols: text.document_symbol.and_then(|it| it.hierarchical_document_symbol_support) == Some(true),
            takes_label_offsets: signatures.and_then(|parameters| parameters.label_offset_support) == Some(true),
            watches_files: watching.and_then(|watching| watching.dynamic_registration) == Some(true),
        }
    }

    pub fn server_capabilities(self) -> ServerCapabilities {
        let characters = |list: &str| Some(list.chars().map(String::from).collect());
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
        ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(sync.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(rename)),
            completion_provider: Some(CompletionOptions {
                trigger_characters: characters(".>#\"</"),
                ..Default::default()
            }),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: characters("(,"),
                ..Default::default()
            }),
            document_symbol_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(true.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            ..Default::default()
        }
    }
}

/// Asks to be told of changes on the disk.
pub fn watching() -> RegistrationParams {
    let method = <notification::DidChangeWatchedFiles as notification::Notification>::METHOD;
    let options = serde_json::json!({ "watchers": [{ "globPattern": WATCHED }] });
    let registration = Registration { id: "files".into(), method: method.into(), register_options: Some(options) };
    RegistrationParams { registrations: vec![registration] }
}

#[expect(deprecated, reason = "an editor without workspace folders gives only this root")]
pub fn roots(parameters: &InitializeParams) -> Vec<PathBuf> {
    let folders = parameters.workspace_folders.iter().flatten().map(|folder| &folder.uri);
    folders.chain(&parameters.root_uri).map(uri::to_path).collect()
}
