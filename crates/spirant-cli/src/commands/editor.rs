//! `spirant lsp`, and the check of a header, which finds its project in the same way.

use std::path::Path;
use std::process::ExitCode;

use spirant::{Diagnostic, Error};
use spirant_build::Project;
use spirant_ide::{Configure, Effort, Workspace};

use super::Result;
use super::build::project_of_manifest;
use super::flags::Reading;

#[derive(clap::Args)]
#[command(after_help = "An editor starts this, and speaks with it over standard input and output. Each file is checked
as the nearest spirant.toml says, and the flags add to that.")]
pub struct Arguments {
    #[command(flatten)]
    reading: Reading,
    /// Some editors add this by themselves.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn serve(arguments: Arguments) -> Result {
    spirant_lsp::serve(configure(arguments.reading)).map_err(|failure| failure.to_string())?;
    Ok(ExitCode::SUCCESS)
}

/// Gives the warnings of a header that has no errors.
pub fn check_header(path: &Path, bytes: &[u8], reading: &Reading) -> std::result::Result<Vec<Diagnostic>, Error> {
    let mut workspace = Workspace::new(Vec::from_iter(std::env::current_dir()), configure(reading.clone()));
    let path = workspace.open(path, spirant::decode(bytes), "");
    let report = workspace.report(&path, Effort::Saved);
    if report.has_errors() { Err(report.diagnostics.into()) } else { Ok(report.diagnostics) }
}

fn configure(reading: Reading) -> Box<Configure> {
    Box::new(move |manifest| {
        let mut project =
            manifest.map_or_else(|| Ok(Project::default()), |it| project_of_manifest(it.path, it.text))?;
        reading.add_to(&mut project);
        Ok(project)
    })
}
