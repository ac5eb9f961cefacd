//! What debug information records of a command line, in the words that tools know from glslang.

use spirant::glsl::ResourceKind;
use spirant::{Options, Provenance};

use super::Invocation;

const SHIFTS: [(ResourceKind, &str); 8] = [
    (ResourceKind::Sampler, "sampler"),
    (ResourceKind::Texture, "texture"),
    (ResourceKind::Image, "image"),
    (ResourceKind::UniformBuffer, "ubo"),
    (ResourceKind::StorageBuffer, "ssbo"),
    (ResourceKind::UnorderedAccess, "uav"),
    (ResourceKind::CombinedSampler, "combined-sampler"),
    (ResourceKind::AccelerationStructure, "as"),
];

impl Invocation {
    pub(super) fn provenance(&self) -> Provenance {
        let mut provenance = Provenance::default();
        provenance.compiler = "glslang".into();
        provenance.arguments = self.command_line.clone();
        provenance.directory = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned();
        provenance.steps = self.steps();
        provenance
    }

    fn steps(&self) -> Vec<String> {
        let Options { glsl, link, .. } = &self.options;
        let mapping = &link.mapping;
        let mut steps = Vec::from_iter(glsl.entry_point.as_ref().map(|name| format!("entry-point {name}")));
        steps.extend_from_slice(&self.preamble_steps);
        for (kind, word) in SHIFTS {
            for shift in mapping.shifts.iter().filter(|shift| shift.kind == kind && shift.base != 0) {
                let set = shift.set.map(|set| format!(" {set}")).unwrap_or_default();
                steps.push(format!("shift-{word}-binding {}{set}", shift.base));
            }
        }
        let when = |holds: bool, step: &str| holds.then(|| step.to_owned());
        let mapped = [
            when(self.no_storage_format, "no-storage-format"),
            mapping.default_sets.last().map(|(_, set)| format!("resource-set-binding {set}")),
            when(mapping.auto_bindings, "auto-map-bindings"),
            when(mapping.auto_locations, "auto-map-locations"),
            when(mapping.bindings_per_kind, "bindings-per-resource-type"),
        ];
        steps.extend(mapped.into_iter().flatten().chain(Provenance::target_steps(glsl.target)));
        let rest = [
            when(glsl.relaxed_errors, "relaxed-errors"),
            when(glsl.suppress_warnings, "suppress-warnings"),
            when(link.keep_uncalled, "keep-uncalled"),
            glsl.source_entry_point.as_ref().map(|name| format!("source-entrypoint {name}")),
            when(glsl.hlsl_offsets, "hlsl-offsets"),
            when(glsl.entry_point.is_none(), "entry-point main"),
        ];
        steps.into_iter().chain(rest.into_iter().flatten()).collect()
    }
}
