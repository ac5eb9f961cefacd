//! `#extension`, and which extensions are on.

use spirant_pp::Token;
use spirant_source::{Pos, did_you_mean};

use crate::report::problems::*;
use crate::{Context, Ext, Profiles, Stages};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Behavior {
    #[default]
    Disable,
    Warn,
    Enable,
    Require,
}

#[derive(Clone, Debug)]
pub(crate) struct Extensions {
    behaviors: [Behavior; Ext::COUNT],
    /// Those that were ever turned on by name, sorted.
    requested: Vec<Ext>,
    pub(super) were_all_on: bool,
    directives: u32,
}

impl Default for Extensions {
    fn default() -> Self {
        Self { behaviors: [Behavior::Disable; Ext::COUNT], requested: Vec::new(), were_all_on: false, directives: 0 }
    }
}

impl Context {
    #[inline]
    pub(crate) fn behavior(&self, extension: Ext) -> Behavior {
        self.extensions.behaviors[extension as usize]
    }

    /// Whether the extension is on at this point: by `enable`, `require` or `warn`.
    #[inline]
    pub fn enabled(&self, extension: Ext) -> bool {
        self.behavior(extension) != Behavior::Disable
    }

    #[inline]
    pub fn any_enabled(&self, extensions: &[Ext]) -> bool {
        extensions.iter().any(|&extension| self.enabled(extension))
    }

    /// The extensions that the shader has ever turned on, in the order of their names.
    pub fn requested_extensions(&self) -> &[Ext] {
        &self.extensions.requested
    }

    /// How many `#extension` directives there have been.
    #[inline]
    pub(crate) fn extension_directives(&self) -> u32 {
        self.extensions.directives
    }

    pub(crate) fn extension_directive(&mut self, name: Token, behavior: Token) {
        self.extensions.directives += 1;
        let at = behavior.at;
        let behavior = match &self.names[behavior.name()] {
            "require" => Behavior::Require,
            "enable" => Behavior::Enable,
            "warn" => Behavior::Warn,
            "disable" => Behavior::Disable,
            word => {
                let meant = did_you_mean(word, ["require", "enable", "warn", "disable"]);
                self.report(at, UnknownBehavior { behavior: behavior.name() }).suggest(meant);
                return;
            }
        };
        let ported = self.ported_extension(&self.names[name.name()]);
        if let Some(row) = ported.filter(|_| behavior != Behavior::Disable) {
            self.enable_ported_extension(at, row);
        }
        let text = &self.names[name.name()];
        match Ext::from_name(text) {
            None if ported.is_some() => {}
            Some(extension) => {
                let first = self.sink.kept().len();
                self.turn(at, extension, behavior);
                self.sink.kept()[first..].iter_mut().for_each(|diagnostic| _ = diagnostic.point_at(name.at));
            }
            None if text != "all" => {
                let meant = did_you_mean(text, Ext::rows().iter().map(|row| row.name));
                let unknown = self.describe(at, UnknownExtension { extension: name.name() });
                self.submit(unknown.tolerated_if(behavior != Behavior::Require)).point_at(name.at).suggest(meant);
            }
            None if matches!(behavior, Behavior::Require | Behavior::Enable) => _ = self.report(at, AllEnabled),
            None => {
                self.extensions.behaviors.fill(behavior);
                self.extensions.were_all_on |= behavior == Behavior::Warn;
            }
        }
    }

    pub(crate) fn turn(&mut self, at: Pos, extension: Ext, behavior: Behavior) {
        match extension {
            Ext::NV_mesh_shader => self.check_mesh_extension(at, extension, Ext::EXT_mesh_shader),
            Ext::EXT_mesh_shader => self.check_mesh_extension(at, extension, Ext::NV_mesh_shader),
            Ext::ARB_bindless_texture
                if self.is_spirv() && matches!(behavior, Behavior::Enable | Behavior::Require) =>
            {
                self.report(at, ExtensionWithoutSpirv { extension: extension.name() });
            }
            _ => {}
        }
        let row = extension.row();
        if let Some(first) = row.spirv {
            self.require_spirv_version(at, first, row.name);
        }
        self.extensions.behaviors[extension as usize] = behavior;
        if behavior != Behavior::Disable
            && let Err(index) = self.extensions.requested.binary_search(&extension)
        {
            self.extensions.requested.insert(index, extension);
        }
        row.implies.iter().for_each(|&implied| self.turn(at, implied, behavior));
    }

    fn check_mesh_extension(&mut self, at: Pos, extension: Ext, rival: Ext) {
        let feature = format!("#extension {}", extension.name());
        self.require_stage(at, Stages::MESH_SHADING | Stages::FRAGMENT, &*feature);
        self.require_version(at, Profiles::CORE, 450, &[], &*feature);
        self.require_version(at, Profiles::ES, 320, &[], &*feature);
        if self.enabled(rival) {
            self.report(at, RivalExtensions { rival: rival.name(), extension: extension.name() });
        }
    }
}
