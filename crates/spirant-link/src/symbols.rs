//! Matches imports with exports.

use hashbrown::HashMap;
use spirant_ir::view::{Call, FunctionHeader};
use spirant_ir::{Draft, Id, Module, Section, Table};
use spirant_spirv::{Decoration, LinkageType, Op};
use spirant_transform::rewrite::rewrite_each;

use crate::{Error, Options};

struct Symbol {
    id: Id,
    name: String,
    kind: LinkageType,
}

/// Says whether anything is still imported or exported.
pub fn resolve(module: &mut Module, options: Options) -> Result<bool, Error> {
    let declared = module.section(Section::Globals).iter().copied().chain(module.functions.iter().map(|it| it.id));
    let symbol = |id| module.linkage(id).map(|(name, kind)| Symbol { id, name: name.to_string(), kind });
    let symbols: Vec<Symbol> = declared.filter_map(symbol).collect();
    let targets = match_symbols(module, &symbols, options)?;
    let is_replaced = |id: Id| targets.or_same(id) != id;

    module.functions.retain(|function| !is_replaced(function.id));
    module.retain(Section::Globals, |_, id| !is_replaced(id));
    module.rename_everywhere(&targets);
    if options.allows_pointer_mismatch {
        cast_arguments(module);
    }
    let mut has_linkage = false;
    for symbol in symbols.iter().filter(|symbol| !is_replaced(symbol.id)) {
        if options.makes_library || symbol.kind == LinkageType::Import {
            has_linkage = true;
        } else {
            module.undecorate(symbol.id, Decoration::LinkageAttributes);
        }
    }
    Ok(has_linkage)
}

/// What stands for each symbol. GLSL exports all overloads under one name, so the type tells those apart.
fn match_symbols(module: &Module, symbols: &[Symbol], options: Options) -> Result<Table<Id>, Error> {
    let mut targets = Table::new(module);
    let mut by_type = HashMap::<(&str, Id), &Symbol>::new();
    let mut by_name = HashMap::<&str, Vec<Id>>::new();
    // A plain export counts before the definitions that may be repeated, and those before an import.
    let mut ranked: Vec<&Symbol> = symbols.iter().collect();
    ranked.sort_by_key(|symbol| (symbol.kind == LinkageType::Import, symbol.kind != LinkageType::Export));
    for symbol @ Symbol { id, name, kind } in ranked {
        let first = *by_type.entry((name, type_of(module, *id))).or_insert(symbol);
        let namesakes = by_name.entry(name).or_default();
        match *kind {
            LinkageType::Export if first.id != *id => return Err(Error::Ambiguous(name.clone())),
            LinkageType::Import if first.kind == LinkageType::Import => {
                let is_close =
                    |&export: &Id| options.allows_pointer_mismatch && differ_in_pointers(module, *id, export);
                targets[*id] = match namesakes.iter().copied().find(is_close) {
                    Some(export) => export,
                    None if options.allows_unresolved || module.built_in(*id).is_some() => first.id,
                    None if namesakes.is_empty() => return Err(Error::Unresolved(name.clone())),
                    None => return Err(Error::Mismatched(name.clone())),
                };
            }
            _ if first.id == *id => namesakes.push(*id),
            _ => targets[*id] = first.id,
        }
    }
    Ok(targets)
}

fn type_of(module: &Module, symbol: Id) -> Id {
    module.get(symbol).map_or(module[symbol].ty, |FunctionHeader { signature, .. }| signature)
}

/// Whether two functions have the same type, but for what their parameters point to.
fn differ_in_pointers(module: &Module, import: Id, export: Id) -> bool {
    let [ours, theirs] = [import, export].map(|symbol| type_of(module, symbol));
    let is_pointer = |ty: Id| module[ty].op == Op::TypePointer;
    [import, export].iter().all(|&symbol| module[symbol].op == Op::Function)
        && module[import].ty == module[export].ty
        && module.operands(ours).len() == module.operands(theirs).len()
        && module.args(ours).zip(module.args(theirs)).all(|(a, b)| a == b || is_pointer(a) && is_pointer(b))
}

fn cast_arguments(module: &mut Module) {
    rewrite_each(
        module,
        |module, id| module[id].op == Op::FunctionCall,
        |code, id| {
            let Some(Call { function, arguments }) = code.module.get(id) else { return id };
            let pairs: Vec<(Id, Id)> =
                code.module.args(type_of(code.module, function)).skip(1).zip(arguments.iter()).collect();
            let arguments: Vec<Id> = pairs.into_iter().map(|(ty, argument)| code.cast(ty, argument)).collect();
            code.module.rewrite(id, Draft::call(function, arguments));
            id
        },
    );
}
