//! The host's types and constants, for all shaders of a project.

use std::sync::Arc;

use spirant::bindings::{Interface, Options, generate};
use spirant::{Error, Lints};

use super::{Destination, Pending, Share};
use crate::inputs::Inputs;
use crate::{Project, Report};

impl Project {
    /// A file for each language, if every job has its share.
    pub(super) fn bindings_files(
        &self,
        threads: usize,
        inputs: &Arc<Inputs>,
        shares: &[Share],
        to: &Destination,
        report: &mut Report,
    ) -> Vec<Pending> {
        if self.bindings.is_empty() || report.has_errors() {
            return Vec::new();
        }
        let interfaces = match self.interfaces(threads, inputs, shares) {
            Ok(interfaces) => interfaces,
            Err(error) => {
                report.diagnostics.extend(error.diagnostics);
                return Vec::new();
            }
        };
        let file = |options: &Options| (to.bindings_path(options.language), generate(&interfaces, options).into());
        self.bindings.iter().map(file).collect()
    }

    /// Stripping and optimizing drop names and unused blocks. The host's code must compile in every configuration, so
    /// the shaders are compiled again without either.
    fn interfaces(&self, threads: usize, inputs: &Arc<Inputs>, shares: &[Share]) -> Result<Vec<Interface>, Error> {
        let mut plain = self.clone();
        plain.optimize = None;
        plain.strip_names = false;
        plain.lints = Lints::default();
        plain.translations.clear();
        let (modules, report) = plain.compile_on(threads, inputs, |_, stage| Ok(stage.module), |_| {});
        if report.has_errors() {
            return Err(report.diagnostics.into());
        }
        let interfaces = self.jobs.iter().zip(modules).zip(shares).map(|((job, module), share)| {
            Interface::new(&job.name, &module, &share.translations).map_err(|error| Error::in_file(&job.source, error))
        });
        interfaces.collect()
    }
}
