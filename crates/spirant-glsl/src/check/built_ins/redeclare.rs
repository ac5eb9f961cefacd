//! Redeclarations of built-in variables: which may have one, and what it may change (GLSL 4.60, 4.4.1.3, 4.4.2.4 and
//! 7.1).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use super::OPACITY_MICROMAP;
use crate::Ext;
use crate::check::problems::*;
use crate::check::{Checker, FullType, Rules, Symbol};
use crate::dialect::families::IO_BLOCKS;

/// What a redeclaration is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// To state an output of a separate program, before there were blocks.
    Separation,
    Interpolation,
    Size,
    Origin,
    DepthTest,
    StencilTest,
    Coverage,
    Layer,
    Indices,
    /// To give the constant for opacity micromaps its value.
    Micromap,
    Nothing,
}

/// A redeclaration that is being checked.
#[derive(Clone, Copy)]
struct Redeclaration<'a> {
    at: Pos,
    name: Name,
    new: Qualifier,
    modes: &'a Modes,
    is_first: bool,
}

const MEMORY_OR_AUXILIARY: Flags = Flags::MEMORY.union(Flags::AUXILIARY);
const NOT_SMOOTH: Flags = Flags::FLAT.union(Flags::NO_PERSPECTIVE);

impl Checker {
    fn purpose(&self, name: Name) -> Option<Purpose> {
        let context = &self.context;
        let is_allowed = context.is_since(130, 320) || context.is_es() && context.any_enabled(IO_BLOCKS);
        let since = |desktop| is_allowed && (context.is_es() || context.version >= desktop);
        let separate = !context.is_since(150, 100) && context.enabled(Ext::ARB_separate_shader_objects);
        let conservative = context.is_es() && context.enabled(Ext::EXT_conservative_depth);
        Some(match &context.names[name] {
            "gl_TexCoord" => Purpose::Size,
            "gl_FragDepth" if since(420) || conservative => Purpose::DepthTest,
            _ if !is_allowed => return None,
            "gl_Position" | "gl_PointSize" | "gl_ClipVertex" | "gl_FogFragCoord" if separate => Purpose::Separation,
            "gl_FragCoord" if since(140) => Purpose::Origin,
            "gl_FragStencilRefARB" => Purpose::StencilTest,
            "gl_ClipDistance" | "gl_CullDistance" => Purpose::Size,
            "gl_FrontColor" | "gl_BackColor" | "gl_FrontSecondaryColor" | "gl_BackSecondaryColor" => {
                Purpose::Interpolation
            }
            "gl_SecondaryColor" => Purpose::Interpolation,
            "gl_Color" if context.stage == Stage::Fragment => Purpose::Interpolation,
            "gl_SampleMask" => Purpose::Coverage,
            "gl_Layer" => Purpose::Layer,
            "gl_PrimitiveIndicesNV" => Purpose::Indices,
            "gl_PrimitivePointIndicesEXT" | "gl_PrimitiveLineIndicesEXT" | "gl_PrimitiveTriangleIndicesEXT" => {
                Purpose::Nothing
            }
            "gl_ShadingRateEXT" | "gl_PrimitiveShadingRateEXT" => Purpose::Nothing,
            OPACITY_MICROMAP => Purpose::Micromap,
            _ => return None,
        })
    }

    /// If a declaration of `name` redeclares a built-in, checks its qualifiers and returns the built-in or the block
    /// that holds it, now global. Its type is left to the caller.
    pub fn redeclare_built_in(&mut self, at: Pos, name: Name, declared: &FullType) -> Option<VariableId> {
        let purpose = self.purpose(name).filter(|_| self.scopes.is_global())?;
        let symbol = self.look_up(name)?.symbol;
        let is_first = self.is_unadopted(name);
        let (Symbol::Variable(variable) | Symbol::Member { block: variable, .. }) = symbol else { return None };
        if is_first {
            self.adopt_into_interface(variable);
        }
        if let Symbol::Variable(_) = symbol {
            self.tree[variable].at = at;
        }
        let modes = declared.modes.as_deref().cloned().unwrap_or_default();
        let redeclaration = Redeclaration { at, name, new: declared.qualifier, modes: &modes, is_first };
        let old = *self.qualifier_of(name)?;
        *self.qualifier_of(name)? = self.requalified(purpose, redeclaration, old);
        Some(variable)
    }

    fn requalified(&mut self, purpose: Purpose, redeclaration: Redeclaration, mut old: Qualifier) -> Qualifier {
        let Redeclaration { at, name, new, modes, .. } = redeclaration;
        let layout = self.tree[new.layout];
        match purpose {
            Purpose::Separation => {
                self.check_unused(at, name);
                self.rules().check_interpolation_alone(redeclaration, old);
                if !new.has(Flags::SMOOTH) {
                    self.report(at, RedeclaredInterpolation { name });
                }
            }
            Purpose::Interpolation => {
                self.rules().check_interpolation_alone(redeclaration, old);
                let changed = NOT_SMOOTH | Flags::SMOOTH;
                old.flags = (old.flags - changed) | (new.flags & changed);
            }
            Purpose::Size
                if self.tree.has_layout(new) || differs_beyond_layout(old, new) || old.storage != new.storage =>
            {
                self.report(at, RedeclaredQualifiers { name });
            }
            Purpose::Origin => self.redeclare_origin(redeclaration, old),
            Purpose::DepthTest => {
                self.redeclare_test(redeclaration, old, "depth", modes.depth, |modes| &mut modes.depth)
            }
            Purpose::StencilTest => {
                self.redeclare_test(redeclaration, old, "stencil", modes.stencil, |modes| &mut modes.stencil)
            }
            Purpose::Coverage => {
                if !modes.flags.contains(ModeFlags::OVERRIDE_COVERAGE) {
                    self.report(at, RedeclaredNeedlessly { name, layout: "override_coverage" });
                }
                self.shader.modes.flags |= ModeFlags::OVERRIDE_COVERAGE;
            }
            Purpose::Layer => {
                let relative = layout.has(LayoutFlags::VIEWPORT_RELATIVE);
                if !relative && layout.secondary_view_offset.is_none() {
                    self.report(
                        at,
                        RedeclaredNeedlessly { name, layout: "viewport_relative or secondary_view_offset" },
                    );
                }
                self.edit_layout(&mut old, |old| {
                    old.flags.set(LayoutFlags::VIEWPORT_RELATIVE, relative);
                    old.secondary_view_offset = layout.secondary_view_offset;
                });
            }
            Purpose::Indices => {
                if self.tree.has_layout(new) {
                    self.report(at, RedeclaredWithLayout { name });
                }
                self.rules().check_storage_kept(redeclaration, old);
            }
            Purpose::Micromap if layout.constant_id.is_some() => _ = self.report(at, MicromapRestated { name }),
            Purpose::Micromap if new.storage != Storage::Const => _ = self.report(at, MicromapNotConstant { name }),
            Purpose::Size | Purpose::Micromap | Purpose::Nothing => {}
        }
        old
    }

    fn check_unused(&mut self, at: Pos, name: Name) {
        if self.claims.was_accessed(name) {
            self.report(at, RedeclaredAfterUse { name });
        }
    }

    fn redeclare_origin(&mut self, redeclaration: Redeclaration, old: Qualifier) {
        const CONVENTIONS: ModeFlags = ModeFlags::ORIGIN_UPPER_LEFT.union(ModeFlags::PIXEL_CENTER_INTEGER);
        let Redeclaration { at, name, modes, is_first, .. } = redeclaration;
        if !self.shader.modes.flags.contains(ModeFlags::FRAG_COORD_REDECLARED) {
            self.check_unused(at, name);
        }
        self.rules().check_layout_alone(redeclaration, old);
        if !is_first && modes.flags & CONVENTIONS != self.shader.modes.flags & CONVENTIONS {
            self.report(at, RedeclaredDifferently { name });
        }
        self.shader.modes.flags |= modes.flags & CONVENTIONS | ModeFlags::FRAG_COORD_REDECLARED;
    }

    /// A redeclaration that may promise how a fragment's depth or stencil reference changes.
    fn redeclare_test<T: Copy + PartialEq>(
        &mut self,
        redeclaration: Redeclaration,
        old: Qualifier,
        test: &str,
        promise: Option<T>,
        mode: fn(&mut Modes) -> &mut Option<T>,
    ) {
        let Redeclaration { at, name, .. } = redeclaration;
        self.rules().check_layout_alone(redeclaration, old);
        if let Some(promise) = promise {
            self.check_unused(at, name);
            if *mode(&mut self.shader.modes).get_or_insert(promise) != promise {
                self.report(at, RedeclaredTest { name, test });
            }
        }
    }

    /// Prepares a built-in for `invariant name;` and its kin. `layout(constant_id = ...) name;` is dealt with in full,
    /// and then the result is true.
    pub fn requalify_built_in(&mut self, name: Name, added: Qualifier) -> bool {
        let Some(Symbol::Variable(variable) | Symbol::Member { block: variable, .. }) =
            self.scopes.find(name).map(|found| found.symbol)
        else {
            return false;
        };
        if self.is_unadopted(name) {
            self.adopt(variable);
        }
        let Variable { mut qualifier, ty, .. } = self.tree[variable];
        let id = self.tree[added.layout].constant_id.filter(|_| qualifier.is_constant() && ty.is_scalar());
        if id.is_some() {
            qualifier.make_specialization();
            self.edit_layout(&mut qualifier, |layout| layout.constant_id = id);
            self.tree[variable].qualifier = qualifier;
        }
        id.is_some()
    }
}

impl Rules<'_> {
    fn check_interpolation_alone(&mut self, Redeclaration { at, name, new, .. }: Redeclaration, old: Qualifier) {
        if self.tree.has_layout(new) {
            self.report(at, RedeclaredWithLayout { name });
        }
        if new.has(MEMORY_OR_AUXILIARY) || new.storage != old.storage {
            self.report(at, RedeclaredStorageOrAuxiliary { name });
        }
    }

    fn check_layout_alone(&mut self, redeclaration: Redeclaration, old: Qualifier) {
        if differs_beyond_layout(old, redeclaration.new) {
            self.report(redeclaration.at, RedeclaredBeyondLayout { name: redeclaration.name });
        }
        self.check_storage_kept(redeclaration, old);
    }

    fn check_storage_kept(&mut self, Redeclaration { at, name, new, .. }: Redeclaration, old: Qualifier) {
        if new.storage != old.storage {
            self.report(
                at,
                RedeclaredStorage { name, direction: if old.storage == Storage::In { "input" } else { "output" } },
            );
        }
    }
}

fn differs_beyond_layout(old: Qualifier, new: Qualifier) -> bool {
    new.has(MEMORY_OR_AUXILIARY) || old.flags & NOT_SMOOTH != new.flags & NOT_SMOOTH
}
