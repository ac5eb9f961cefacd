//! Applies the layout qualifiers that take no value. [`crate::layout`] has their table.

use spirant_source::{Name, Pos, did_you_mean};
use spirant_tree::*;

use super::Qualifiers;
use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;
use crate::layout::{self, Row, WORDS, Word};

impl Checker {
    /// `layout(name)`.
    pub fn layout_name(&mut self, at: Pos, name: Name, into: &mut Qualifiers) {
        let text = &self.context.names[name];
        let Some(row) = layout::find(WORDS, text, self.stage()).copied().or_else(|| layout::format_named(text)) else {
            return self.unknown_layout(at, name);
        };
        match row.effect {
            // Relaxed rules leave the packing to Vulkan's defaults.
            Word::Packing(packing) if !packing.is_explicit() && self.context.gathers_uniforms() => return,
            Word::Derivatives(_, stages) if !stages.has(self.stage()) => {
                self.report(at, ComputeOnlyLayout { id: &row.name.to_ascii_lowercase() });
            }
            _ => {}
        }
        self.admit_layout(at, &row);
        self.apply_word(at, row.effect, into);
    }

    /// Checks that the dialect has a qualifier, and notes what its use implies.
    pub(super) fn admit_layout<Effect>(&mut self, at: Pos, row: &Row<Effect>) {
        self.context.require(at, row.needs, row.feature);
        self.shader.modes.flags |= row.implies;
    }

    fn apply_word(&mut self, at: Pos, word: Word, into: &mut Qualifiers) {
        let qualifier = &mut into.qualifier;
        match word {
            Word::Flag(flag) => self.edit_layout(qualifier, |layout| layout.flags |= flag),
            Word::Matrix(order) => self.edit_layout(qualifier, |layout| layout.matrix = Some(order)),
            Word::Packing(packing) => self.edit_layout(qualifier, |layout| layout.packing = Some(packing)),
            Word::Format(format) | Word::SizedFormat(format) => self.edit_layout(qualifier, |layout| {
                layout.format = Some(format);
                layout.flags.set(LayoutFlags::SIZED_FORMAT, word == Word::SizedFormat(format));
            }),
            Word::Mode(ModeFlags::POST_DEPTH_COVERAGE) if self.context.enabled(Ext::ARB_post_depth_coverage) => {
                into.modes().flags |= ModeFlags::POST_DEPTH_COVERAGE | ModeFlags::EARLY_FRAGMENT_TESTS;
            }
            Word::Mode(flags) => into.modes().flags |= flags,
            Word::Primitive(primitive) => into.modes().input_primitive = Some(primitive),
            Word::Spacing(spacing) => into.modes().spacing = Some(spacing),
            Word::Winding(winding) => into.modes().winding = Some(winding),
            Word::Depth(depth) => into.modes().depth = Some(depth),
            Word::Stencil(stencil) => into.modes().stencil = Some(stencil),
            Word::Interlock(interlock) => into.modes().interlock = Some(interlock),
            Word::Derivatives(group, _) => {
                if into.modes().derivative_group.replace(group).is_some_and(|before| before != group) {
                    self.report(at, TwoDerivativeGroups);
                }
            }
            Word::Blend(bit) => {
                self.shader.modes.blend_equations |= 1 << bit;
                into.modes().blend_equations |= 1 << bit;
            }
        }
    }

    #[cold]
    fn unknown_layout(&mut self, at: Pos, name: Name) {
        let id = &self.context.names[name].to_ascii_lowercase();
        let nearest = did_you_mean(id, layout::names(WORDS, self.stage()).chain(layout::format_names()));
        if self.stage() == Stage::Fragment && id.starts_with("blend_support") {
            self.report(at, UnknownBlendEquation { id }).suggest(nearest);
        } else {
            self.report(at, UnknownLayout { id }).suggest(nearest);
        }
    }

    /// Turns a format that gives only a size into the one for the image's type of texel.
    pub fn settle_sized_format(&mut self, qualifier: &mut Qualifier, ty: Type) {
        let is_sized = self.tree[qualifier.layout].has(LayoutFlags::SIZED_FORMAT);
        if let Some(texture) = self.tree.texture_of(ty).filter(|_| is_sized) {
            self.edit_layout(qualifier, |layout| {
                layout.format = layout::sized_format(layout.format, texture.sampled);
                layout.flags -= LayoutFlags::SIZED_FORMAT;
            });
        }
    }
}
