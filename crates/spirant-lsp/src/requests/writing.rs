//! Help with what is being written: completions and signatures.

use lsp_types::*;
use spirant_ide::{Completions, Description, Signature, Sort, Trigger};

use crate::server::{Answer, Server};

fn kind(sort: Sort) -> CompletionItemKind {
    match sort {
        Sort::Function => CompletionItemKind::FUNCTION,
        Sort::Variable | Sort::Parameter | Sort::MacroParameter => CompletionItemKind::VARIABLE,
        Sort::Constant | Sort::Macro => CompletionItemKind::CONSTANT,
        Sort::Member => CompletionItemKind::FIELD,
        Sort::Type => CompletionItemKind::STRUCT,
        Sort::Label | Sort::Keyword => CompletionItemKind::KEYWORD,
    }
}

fn documentation(facts: &[String]) -> Option<Documentation> {
    (!facts.is_empty()).then(|| Documentation::String(facts.join("\n")))
}

fn word_item(Description { sort, name, code, facts }: Description) -> CompletionItem {
    let detail = code.lines().next().map(|line| line.trim_end_matches(" {").into()).filter(|_| code != name);
    CompletionItem {
        label: name,
        kind: Some(kind(sort)),
        detail,
        documentation: documentation(&facts),
        ..Default::default()
    }
}

fn path_item(name: String, typed: Range) -> CompletionItem {
    CompletionItem {
        kind: Some(if name.ends_with('/') { CompletionItemKind::FOLDER } else { CompletionItemKind::FILE }),
        text_edit: Some(TextEdit::new(typed, name.clone()).into()),
        label: name,
        ..Default::default()
    }
}

impl Server {
    pub fn completion(&mut self, parameters: CompletionParams) -> Answer<Option<CompletionResponse>> {
        let (path, offset) = self.cursor(&parameters.text_document_position)?;
        let is_marked = parameters.context.is_some_and(|context| context.trigger_character.is_some());
        let items =
            match self.workspace.completions(&path, offset, if is_marked { Trigger::Mark } else { Trigger::Word }) {
                Completions::Words(words) => words.into_iter().map(word_item).collect(),
                Completions::Paths { typed, names } => {
                    let typed = self.documents[&path].lines.range(&typed);
                    names.into_iter().map(|name| path_item(name, typed)).collect()
                }
            };
        Ok(Some(CompletionResponse::Array(items)))
    }

    pub fn signature_help(&mut self, parameters: SignatureHelpParams) -> Answer<Option<SignatureHelp>> {
        let (path, offset) = self.cursor(&parameters.text_document_position_params)?;
        Ok(self.workspace.signatures(&path, offset).map(|found| SignatureHelp {
            signatures: found.overloads.into_iter().map(|overload| self.signature(overload)).collect(),
            active_signature: Some(found.likeliest as u32),
            active_parameter: Some(found.argument as u32),
        }))
    }

    fn signature(&self, Signature { description, parameters }: Signature) -> SignatureInformation {
        let Description { code, facts, .. } = description;
        let parameters = parameters.into_iter().map(|bytes| {
            let label = match self.client.takes_label_offsets {
                true => ParameterLabel::LabelOffsets(
                    [bytes.start, bytes.end].map(|end| self.client.encoding.length(&code[..end])),
                ),
                false => ParameterLabel::Simple(code[bytes].into()),
            };
            ParameterInformation { label, documentation: None }
        });
        let parameters = Some(parameters.collect());
        SignatureInformation { label: code, documentation: documentation(&facts), parameters, active_parameter: None }
    }
}
