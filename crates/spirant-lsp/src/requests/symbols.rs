//! The outline of a document.

#![expect(deprecated, reason = "the protocol's structs have such a field, which must be given")]

use lsp_types::*;
use spirant_ide::{Item, Sort};

use crate::positions::Lines;
use crate::server::{Answer, Server};

fn kind(sort: Sort) -> SymbolKind {
    match sort {
        Sort::Function => SymbolKind::FUNCTION,
        Sort::Constant | Sort::Macro => SymbolKind::CONSTANT,
        Sort::Member => SymbolKind::FIELD,
        Sort::Type => SymbolKind::STRUCT,
        _ => SymbolKind::VARIABLE,
    }
}

fn nested(item: Item, lines: &Lines) -> DocumentSymbol {
    let children: Vec<_> = item.members.into_iter().map(|member| nested(member, lines)).collect();
    DocumentSymbol {
        name: item.name,
        detail: None,
        kind: kind(item.sort),
        tags: None,
        deprecated: None,
        range: lines.range(&item.bytes),
        selection_range: lines.range(&item.name_bytes),
        children: Some(children).filter(|children| !children.is_empty()),
    }
}

impl Server {
    pub fn symbols(&mut self, parameters: DocumentSymbolParams) -> Answer<Option<DocumentSymbolResponse>> {
        let path = self.path(&parameters.text_document)?;
        let items = self.workspace.outline(&path);
        let document = &self.documents[&path];
        if self.client.nests_symbols {
            return Ok(Some(items.into_iter().map(|item| nested(item, &document.lines)).collect::<Vec<_>>().into()));
        }
        let flat = |item: &Item, container: Option<&Item>| SymbolInformation {
            name: item.name.clone(),
            kind: kind(item.sort),
            tags: None,
            deprecated: None,
            location: Location::new(document.uri.clone(), document.lines.range(&item.bytes)),
            container_name: container.map(|container| container.name.clone()),
        };
        let symbols = items.iter().flat_map(|item| {
            [flat(item, None)].into_iter().chain(item.members.iter().map(|member| flat(member, Some(item))))
        });
        Ok(Some(symbols.collect::<Vec<_>>().into()))
    }
}
