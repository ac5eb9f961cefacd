//! `#pragma shader_stage`.

use super::Log;
use crate::Stage;

pub(super) const PRAGMA: &str = "shader_stage";

const NAMES: [(&str, Stage); 14] = [
    ("vertex", Stage::Vertex),
    ("tesscontrol", Stage::TessControl),
    ("tesseval", Stage::TessEvaluation),
    ("geometry", Stage::Geometry),
    ("fragment", Stage::Fragment),
    ("compute", Stage::Compute),
    ("raygen", Stage::RayGeneration),
    ("intersect", Stage::Intersection),
    ("anyhit", Stage::AnyHit),
    ("closest", Stage::ClosestHit),
    ("miss", Stage::Miss),
    ("callable", Stage::Callable),
    ("task", Stage::Task),
    ("mesh", Stage::Mesh),
];

/// How the stage of a shader is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageChoice {
    /// This one, whatever the shader states.
    Forced(Stage),
    /// The one that `#pragma shader_stage` states, or else this one.
    Stated(Option<Stage>),
}

impl StageChoice {
    pub(super) fn presumed(self) -> Option<Stage> {
        match self {
            Self::Forced(stage) => Some(stage),
            Self::Stated(fallback) => fallback,
        }
    }
}

/// The stage that the pragma knows by a name such as `fragment`.
pub fn stage_named(name: &str) -> Option<Stage> {
    NAMES.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// The stage that a preprocessed shader states.
pub(super) fn stated(listing: &str, name: &str, log: &mut Log) -> Option<Stage> {
    let mut file = name;
    let mut next_line = 1_i64;
    let mut follows_code = false;
    let mut first: Option<(&str, String)> = None;
    for line in listing.lines().map(str::trim) {
        let number = next_line;
        next_line = next_line.saturating_add(1);
        if let Some(rest) = line.strip_prefix("#line ") {
            let (number, source) = rest.split_once(' ').unwrap_or((rest, file));
            (next_line, file) = (number.parse().unwrap_or(next_line), source.trim_matches('"'));
        } else if let Some(rest) = line.strip_prefix("#pragma ").and_then(|rest| rest.strip_prefix(PRAGMA)) {
            let word = rest.trim_matches(['(', ')']);
            let place = format!("{file}:{number}");
            let mut complain = |message: &str| log.error(&place, &format!("'#pragma': {message}"));
            if let Some((was, at)) = &first {
                if *was != word {
                    complain(&format!("conflicting stages for '{PRAGMA}' #pragma: '{word}' (was '{was}' at {at})"));
                }
                continue;
            }
            if follows_code {
                complain(&format!("the first '{PRAGMA}' #pragma must appear before any non-preprocessing code"));
            }
            if stage_named(word).is_none() {
                complain(&format!("invalid stage for '{PRAGMA}' #pragma: '{word}'"));
            }
            first = Some((word, place));
        } else {
            follows_code |= !line.is_empty() && !line.starts_with('#');
        }
    }
    stage_named(first?.0)
}
