//! Where a built-in function exists, and which extensions a call of it needs.

use spirant_tree::{Dim, Stage, Texture, TextureKind};

use crate::{Context, Ext, Profile, Stages};

/// What decides which functions a shader sees.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub es: bool,
    pub version: u16,
    pub compatibility: bool,
    pub stage: Stage,
    pub target: Targets,
}

impl Site {
    #[inline]
    pub fn of(context: &Context) -> Self {
        let target = match context.is_vulkan() {
            true if context.is_relaxed_vulkan() => Targets::RELAXED_VULKAN,
            true => Targets::VULKAN,
            false if context.is_ported() => Targets::VALIDATION | Targets::RELAXED_VULKAN,
            false if context.is_spirv() => Targets::OPENGL,
            false => Targets::VALIDATION,
        };
        let compatibility = context.profile == Profile::Compatibility;
        Self { es: context.is_es(), version: context.version, compatibility, stage: context.stage, target }
    }

    /// Whether any function takes this type. Declaring one that none takes is an error too.
    #[inline]
    pub fn has(self, texture: Texture) -> bool {
        let (desktop, es) = match texture.dim {
            _ if texture.kind == TextureKind::Separate && !self.is_vulkan() => (NEVER, NEVER),
            _ if texture.is_multisampled() && texture.is_image() && texture.sampled.bits() < 64 => (140, NEVER),
            _ if texture.is_multisampled() => (140, 310),
            Dim::Rect if texture.sampled.is_integer() => (140, NEVER),
            Dim::D1 | Dim::Rect => (0, NEVER),
            Dim::Buffer => (140, 310),
            Dim::Cube if texture.is_arrayed() => (0, 310),
            _ => (0, 0),
        };
        self.version >= if self.es { es } else { desktop }
    }

    pub fn is_spirv(self) -> bool {
        !self.target.contains(Targets::VALIDATION)
    }

    pub fn is_vulkan(self) -> bool {
        self.target == Targets::VULKAN || self.target == Targets::RELAXED_VULKAN
    }
}

bitflags::bitflags! {
    /// What a shader is compiled for.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Targets: u8 {
        const VALIDATION = 1 << 0;
        const OPENGL = 1 << 1;
        const VULKAN = 1 << 2;
        const RELAXED_VULKAN = 1 << 3;
    }
}

/// A version past all others: `since(450, NEVER)` leaves ESSL out.
pub const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Availability {
    /// For GLSL, then for ESSL.
    profiles: [Versions; 2],
    stages: Stages,
    targets: Targets,
    extensions: [Ext; 3],
    extension_count: u8,
    /// An extension that a call needs besides.
    pub prerequisite: Option<Ext>,
}

#[derive(Clone, Copy, Debug)]
struct Versions {
    first: u16,
    /// The compatibility profile keeps what this version removes.
    removed: u16,
    /// Before this version no extension is asked for.
    first_gated: u16,
    /// From this version on no extension is needed.
    core: u16,
    /// The stages in which the extensions are asked for.
    gated: Stages,
}

/// From these versions of GLSL and ESSL on.
pub const fn since(desktop: u16, es: u16) -> Availability {
    let profile = Versions { first: desktop, removed: NEVER, first_gated: 0, core: 0, gated: Stages::all() };
    Availability {
        profiles: [profile, Versions { first: es, ..profile }],
        stages: Stages::all(),
        targets: Targets::all(),
        extensions: [Ext::ARB_gpu_shader5; 3],
        extension_count: 0,
        prerequisite: None,
    }
}

/// From this version of GLSL on, and not in ESSL.
pub const fn desktop(version: u16) -> Availability {
    since(version, NEVER)
}

pub const ALWAYS: Availability = since(0, 0);

impl Availability {
    pub const fn removed(mut self, desktop: u16, es: u16) -> Self {
        (self.profiles[0].removed, self.profiles[1].removed) = (desktop, es);
        self
    }

    pub const fn stages(self, stages: Stages) -> Self {
        Self { stages, ..self }
    }

    pub const fn targets(self, targets: Targets) -> Self {
        Self { targets, ..self }
    }

    /// A call needs one of these extensions.
    pub const fn needs(mut self, extensions: &[Ext]) -> Self {
        self.extensions.split_at_mut(extensions.len()).0.copy_from_slice(extensions);
        self.extension_count = extensions.len() as u8;
        self.core(NEVER, NEVER)
    }

    pub const fn and_needs(self, extension: Ext) -> Self {
        Self { prerequisite: Some(extension), ..self }
    }

    /// From these versions on the extensions are not needed.
    pub const fn core(mut self, desktop: u16, es: u16) -> Self {
        (self.profiles[0].core, self.profiles[1].core) = (desktop, es);
        self
    }

    pub const fn gated_since(mut self, desktop: u16, es: u16) -> Self {
        (self.profiles[0].first_gated, self.profiles[1].first_gated) = (desktop, es);
        self
    }

    /// Only in these stages are the extensions asked for.
    pub const fn gated_in(mut self, stages: Stages) -> Self {
        (self.profiles[0].gated, self.profiles[1].gated) = (stages, stages);
        self
    }

    /// In ESSL, glslang asks for the extensions in fragment shaders alone, and shaders rely on that.
    pub const fn es_fragment_gate(mut self) -> Self {
        self.profiles[1].gated = Stages::FRAGMENT;
        self
    }

    /// In ESSL, glslang asks for the extensions in all but fragment shaders.
    pub const fn es_vertex_gate(mut self) -> Self {
        self.profiles[1].gated = Stages::FRAGMENT.complement();
        self
    }

    #[inline]
    pub fn holds_at(&self, site: Site) -> bool {
        let profile = &self.profiles[usize::from(site.es)];
        site.version >= profile.first
            && (site.version < profile.removed || site.compatibility)
            && self.stages.has(site.stage)
            && self.targets.intersects(site.target)
    }

    /// The extensions of which a call needs one; none if it needs none.
    #[inline]
    pub fn extensions_at(&self, site: Site) -> &[Ext] {
        let profile = &self.profiles[usize::from(site.es)];
        let is_gated = (profile.first_gated..profile.core).contains(&site.version) && profile.gated.has(site.stage);
        &self.extensions[..if is_gated { self.extension_count.into() } else { 0 }]
    }
}
