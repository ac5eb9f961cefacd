//! Finds `#version` before anything else is read, and corrects it where it cannot be right.

use spirant_source::{FileId, Pos, Reach, Severity};

use super::stage_names;
use crate::opengl::looks_like_es;
use crate::report::problems::*;
use crate::{Context, Profile, Stage, Stages};

pub(crate) const DESKTOP_VERSIONS: [u16; 13] = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];
pub(crate) const ES_VERSIONS: [u16; 4] = [100, 300, 310, 320];

/// Whether the preprocessor may come across a `#version`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VersionDirective {
    Expected,
    Forbidden,
}

/// The first line that has the form of a `#version`.
struct Found {
    offset: usize,
    version: u16,
    profile: Profile,
    follows_comment_or_line: bool,
    follows_tokens: bool,
}

impl Context {
    pub(crate) fn settle_version(&mut self, prelude: Option<FileId>, file: FileId) {
        let in_prelude = prelude.and_then(|prelude| Some((prelude, Some(find(&self.sources[prelude].text)?))));
        let (stating, mut found) = in_prelude.unwrap_or_else(|| (file, find(&self.sources[file].text)));
        let start = self.sources[stating].start;
        let chosen = self.choose_version(found.as_mut(), start);
        let (version, profile) = chosen.unwrap_or_else(|| self.default_version(prelude.into_iter().chain([file])));
        (self.version, self.profile) = (self.options.version_override.unwrap_or(version), profile);

        let [profile, number, stage] = [self.correct_profile(), self.correct_number(), self.correct_for_stage()];
        // Drivers take comments before it.
        let must_be_first = self.is_since(0, 300) && !self.is_ported();
        let is_late = must_be_first && found.as_ref().is_some_and(|found| found.follows_comment_or_line);
        let problems = [profile, number, stage, is_late.then_some(EsVersionLate), self.correct_for_target()];
        for problem in problems.into_iter().flatten() {
            let mut diagnostic = self.describe(Pos::NONE, problem);
            match &found {
                Some(found) => diagnostic.point_at(start.advanced(found.offset).reaching(Reach::Line)),
                None => diagnostic
                    .point_at(start)
                    .note("a shader without `#version` has the oldest; start it with `#version 460`"),
            };
            if !self.options.compatibility.forgives_version() {
                diagnostic.severity = Severity::Error;
            }
            // The classic log counts all of these as one error.
            self.sink.add_to_first(diagnostic);
        }

        if let Some(found) = found
            && !is_late
            && (!found.follows_tokens || self.options.relaxed_errors)
        {
            self.version_directive = VersionDirective::Expected;
            if found.follows_tokens {
                self.report(Pos::NONE, TokensBeforeVersion)
                    .point_at(start.advanced(found.offset).reaching(Reach::Line));
            }
        }
    }

    fn default_version(&self, mut files: impl Iterator<Item = FileId>) -> (u16, Profile) {
        let is_es = match self.port {
            Some(port) if port.is_shadertoy => return (300, Profile::Es),
            Some(_) => files.any(|file| looks_like_es(&self.sources[file].text)),
            None => !self.options.defaults_to_desktop,
        };
        (if is_es { 100 } else { 110 }, Profile::None)
    }

    /// What the shader states or the options assume. Where a version is forced, `#version` may stand anywhere.
    fn choose_version(&mut self, found: Option<&mut Found>, start: Pos) -> Option<(u16, Profile)> {
        let assumed = self.options.assumed_version;
        let Some(found) = found else { return assumed.map(|assumed| (assumed.number, assumed.profile)) };
        let stated = (found.version, found.profile);
        let Some(forced) = assumed.filter(|assumed| assumed.is_forced) else { return Some(stated) };
        let forced = (forced.number, forced.profile);
        (found.follows_comment_or_line, found.follows_tokens) = (false, false);
        if forced != stated {
            let [forced, stated] = &[forced, stated].map(|(number, profile)| format!("({number}, {})", profile.name()));
            self.report(Pos::NONE, VersionForced { forced, stated })
                .point_at(start.advanced(found.offset).reaching(Reach::Line));
        }
        Some(forced)
    }

    fn correct_profile(&mut self) -> Option<VersionProblem<'static>> {
        let written = self.profile;
        let (profile, problem) = match (self.version, written) {
            (300 | 310 | 320, Profile::Es) => (Profile::Es, None),
            (300 | 310 | 320, Profile::None) => (Profile::Es, Some(EsProfileMissing)),
            (300 | 310 | 320, _) => (Profile::Es, Some(EsProfileOnly)),
            (100, _) => (Profile::Es, (written != Profile::None).then_some(ProfileTooEarly)),
            (..150, _) => (Profile::None, (written != Profile::None).then_some(ProfileTooEarly)),
            (_, Profile::Es) => (Profile::Core, Some(NotEsVersion)),
            (_, Profile::None) => (Profile::Core, None),
            _ => (written, None),
        };
        self.profile = profile;
        problem
    }

    fn correct_number(&mut self) -> Option<VersionProblem<'static>> {
        if is_known_version(self.version) {
            return None;
        }
        (self.version, self.profile) = (450, Profile::Core);
        Some(UnknownVersion)
    }

    fn correct_for_stage(&mut self) -> Option<VersionProblem<'static>> {
        let stage = stage_names(self.stage).name;
        let (desktop, es, problem) = match self.stage {
            Stage::Geometry => (150, 310, GeometryVersion { stage }),
            Stage::TessControl | Stage::TessEvaluation => (150, 310, TessellationVersion { stage }),
            Stage::Compute => (420, 310, ComputeVersion { stage }),
            Stage::Task | Stage::Mesh => (450, 320, MeshVersion { stage }),
            other if Stages::RAY_TRACING.has(other) => (460, 0, RayTracingVersion { stage }),
            _ => return None,
        };
        if self.is_since(desktop, es) {
            return None;
        }
        // Tessellation at 1.50 needs an extension, so the correction goes to the version that needs none.
        let desktop = if Stages::TESSELLATION.has(self.stage) { 400 } else { desktop };
        if self.is_ported() && !self.is_es() {
            // Drivers have these stages in earlier versions, by extensions.
            self.raise_version(if self.stage == Stage::Compute { 430 } else { desktop });
            return None;
        }
        (self.version, self.profile) = match self.profile {
            Profile::Es if es != 0 => (es, Profile::Es),
            Profile::Compatibility => (desktop, Profile::Compatibility),
            _ => (desktop, Profile::Core),
        };
        Some(problem)
    }

    fn correct_for_target(&mut self) -> Option<VersionProblem<'static>> {
        let (first, problem) = match self.profile {
            _ if !self.is_spirv() => return None,
            Profile::Compatibility => return Some(CompatibilitySpirv),
            Profile::Es => (310, EsSpirvVersion),
            _ if self.is_vulkan() => (140, VulkanVersion),
            _ => (330, OpenglVersion),
        };
        if self.version >= first {
            return None;
        }
        self.version = first;
        if first == 330 {
            self.profile = Profile::Core;
        }
        Some(problem)
    }
}

pub(crate) fn is_known_version(number: u16) -> bool {
    DESKTOP_VERSIONS.contains(&number) || ES_VERSIONS.contains(&number)
}

pub(crate) fn profile_named(word: &str) -> Option<Profile> {
    [Profile::Es, Profile::Core, Profile::Compatibility].into_iter().find(|profile| profile.name() == word)
}

fn find(text: &str) -> Option<Found> {
    let mut rest = text;
    let mut follows_tokens = false;
    loop {
        rest = after_space(rest);
        let offset = text.len() - rest.len();
        if let Some((version, profile)) = directive(rest) {
            let follows_comment_or_line = !after_blanks(&text[..offset]).is_empty();
            return Some(Found { offset, version, profile, follows_comment_or_line, follows_tokens });
        }
        follows_tokens = true;
        rest = &rest[rest.find(['\n', '\r'])?..];
    }
}

fn after_blanks(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn after_space(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
        } else if text.starts_with("//") {
            let is_continued = |end: usize| text[..end].strip_suffix('\r').unwrap_or(&text[..end]).ends_with('\\');
            text = text
                .match_indices(['\n', '\r'])
                .find(|&(end, _)| !is_continued(end))
                .map_or("", |(end, _)| &text[end..]);
        } else {
            return text;
        }
    }
}

fn directive(text: &str) -> Option<(u16, Profile)> {
    let text = after_blanks(after_blanks(text.strip_prefix('#')?).strip_prefix("version")?);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let version = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(u16::MAX) };
    let word = after_blanks(rest).split(|character: char| !character.is_ascii_alphabetic()).next();
    let profile = word.and_then(profile_named).unwrap_or(Profile::None);
    (version != 0).then_some((version, profile))
}
