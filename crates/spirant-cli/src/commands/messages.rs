//! How errors and warnings are shown.

use std::io;

use clap::ColorChoice;
use spirant::{Diagnostic, Format};

use super::opencl;
use crate::files;

#[derive(clap::Args)]
pub struct Messages {
    /// How to show errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// When to use color
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MessageFormat {
    /// With the source marked
    Human,
    /// One line each
    Short,
    /// One JSON object on each line, on standard output
    Json,
}

impl Messages {
    pub fn show(&self, diagnostics: &[Diagnostic]) {
        if diagnostics.is_empty() {
            return;
        }
        let mut diagnostics = diagnostics.to_vec();
        diagnostics.iter_mut().for_each(|one| one.notes.extend(opencl::advice(one)));
        let text = |format, end: &str| diagnostics.iter().map(|one| one.render(format) + end).collect::<String>();
        match self.message_format {
            MessageFormat::Json => files::print(text(Format::Json, "\n")),
            MessageFormat::Short => files::log(text(Format::Short, "\n")),
            MessageFormat::Human => {
                let color = uses_color(self.color, files::is_screen(io::stderr()));
                files::log(text(Format::Human { color }, "\n\n"));
            }
        }
    }
}

pub fn uses_color(choice: ColorChoice, is_terminal: bool) -> bool {
    choice == ColorChoice::Always
        || choice == ColorChoice::Auto && is_terminal && std::env::var_os("NO_COLOR").is_none()
}
