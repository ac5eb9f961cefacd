//! Keeps the table in `docs/extensions.md` true. `UPDATE_DOCS=1 cargo test -p spirant` rewrites it.

use std::fs;

use spirant_glsl::dialect::{Ext, Row};

const HEADING: &str = "| Extension | Macro in GLSL | Macro in ESSL | Needs SPIR-V | Also turns on |\n";

fn line(row: &Row) -> String {
    let since = |version: u16| if version == 0 { String::new() } else { format!("from {version}") };
    let spirv = row.spirv.map(|version| version.to_string()).unwrap_or_default();
    let implied: Vec<_> = row.implies.iter().map(|extension| format!("`{}`", extension.name())).collect();
    format!(
        "| `{}` | {} | {} | {spirv} | {} |\n",
        row.name,
        since(row.defined.desktop),
        since(row.defined.es),
        implied.join(", ")
    )
}

#[test]
fn the_page_lists_every_extension() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/extensions.md");
    let page = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (introduction, table) = page.split_once(HEADING).unwrap();
    let expected = "|---|---|---|---|---|\n".to_owned() + &Ext::rows().iter().map(line).collect::<String>();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, [introduction, HEADING, &expected].concat()).unwrap();
    } else {
        assert!(table == expected, "docs/extensions.md is stale: run `UPDATE_DOCS=1 cargo test -p spirant`");
    }
}
