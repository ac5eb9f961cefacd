//! Applies the layout qualifiers that take a value. [`crate::layout`] has their table.

use spirant_source::{Name, Pos, did_you_mean};
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::*;
use crate::layout::{self, BINDING_END, Row, SET_END, SETTINGS, Setting, Slot, Values};
use crate::{Ext, Limit};

const CONSTANT_ID_END: u32 = 0x7FF;
const XFB_BUFFER_END: u32 = 0xF;
const XFB_OFFSET_END: u32 = 0x1FFF;
const XFB_STRIDE_END: u32 = 0x3FFF;
const BANK_END: u32 = 0xF;

/// `name = value` in a layout.
#[derive(Clone, Copy)]
struct Given {
    at: Pos,
    name: &'static str,
    value: u32,
}

impl Given {
    /// What messages call it.
    #[cold]
    fn id(self) -> String {
        self.name.to_ascii_lowercase()
    }
}

impl Checker {
    /// `layout(name = node)`.
    pub fn layout_value(&mut self, at: Pos, name: Name, node: NodeId, into: &mut Qualifiers) {
        let row = layout::find(SETTINGS, &self.context.names[name], self.stage());
        if let Some(row @ Row { effect: Setting { slot: Slot::HeapOffset, .. }, .. }) = row {
            self.admit_layout(at, row);
            return self.heap_offset(at, node, into);
        }
        let folded = self.layout_number(at, node);
        let Ok(value) = u32::try_from(folded.unwrap_or(0)) else {
            self.report(at, NegativeLayoutValue { id: &self.context.names[name].to_ascii_lowercase() });
            return;
        };
        let Some(row) = row else { return self.unknown_setting(at, name) };
        self.admit_layout(at, row);
        if matches!(row.effect.values, Values::LocalSizeId) && !self.context.is_spirv() {
            return self.unknown_setting(at, name);
        }

        let given = Given { at, name: row.name, value };
        match (self.checked_value(given, row.effect.values), row.effect.slot) {
            (Some(value), Slot::Object(slot)) => {
                self.edit_layout(&mut into.qualifier, |layout| *slot(layout) = Some(value))
            }
            (value, Slot::Stage(slot)) => *slot(into.modes()) = value,
            _ => {}
        }
        if self.tree[into.qualifier.layout].constant_id.is_some() {
            into.qualifier.flags |= Flags::SPECIALIZATION;
        }
        if folded.is_none() {
            let id = if row.name.starts_with("local_size") { "local_size" } else { &given.id() };
            self.report(at, LayoutValueNotFixed { id });
        }
    }

    /// None for a specialization constant or a mistake.
    fn layout_number(&mut self, at: Pos, node: NodeId) -> Option<i32> {
        self.check_constant(node, "");
        self.check_integer(node, "layout-id value");
        let value = self.tree.scalar_constant(node)?;
        if !self.tree[node].is_literal() {
            self.context.need_enhanced_layouts(at, "non-literal layout-id value");
        }
        Some(value.as_i64() as i32)
    }

    #[cold]
    fn unknown_setting(&mut self, at: Pos, name: Name) {
        let id = &self.context.names[name].to_ascii_lowercase();
        let nearest = did_you_mean(id, layout::names(SETTINGS, self.stage()));
        self.report(at, UnknownLayoutSetting { id }).suggest(nearest);
    }

    fn heap_offset(&mut self, at: Pos, node: NodeId, into: &mut Qualifiers) {
        self.check_integer(node, "layout-id value");
        let root = self.tree[self.tree.access_root(node)].qualifier;
        if !root.is_constant() && root.storage != Storage::Uniform && !root.has(Flags::READ_ONLY) {
            self.report(at, HeapOffsetNotFixed);
        }
        self.edit_layout(&mut into.qualifier, |layout| layout.heap_offset = Some(node));
    }

    /// The value to keep, after reporting it if it is not among `values`.
    fn checked_value(&mut self, given: Given, values: Values) -> Option<u32> {
        let Given { at, value, .. } = given;
        let options = &self.context.options;
        let relaxed = |end| if options.relax_set_binding_limits { u32::MAX } else { end };
        match values {
            Values::Below(end, what) => return self.below(given, end, what),
            Values::Binding => return self.below(given, relaxed(BINDING_END), "binding"),
            Values::Set => return self.descriptor_set(given, relaxed(SET_END)),
            Values::ConstantId => return self.constant_id(given),
            Values::XfbBuffer | Values::XfbStride | Values::XfbOffset => return self.capture_value(given, values),
            Values::Positive if value == 0 => {
                self.report(at, BelowOne { id: &given.id() });
                return None;
            }
            Values::PatchSize if value == 0 => {
                self.report(at, NotAboveZero { id: given.name });
                return None;
            }
            Values::PowerOfTwo if !value.is_power_of_two() => {
                self.report(at, NotAPowerOfTwo { id: &given.id() });
                return None;
            }
            Values::Index if value > 1 => {
                self.report(at, IndexNotBinary);
                return Some(0);
            }
            Values::Bank if value >= BANK_END => _ = self.report(at, BankOutOfRange { most: BANK_END - 1 }),
            Values::AtMost(limit, constant) => self.check_count(given, limit, [constant, ""]),
            Values::MeshCount([_, limit], constant) if self.context.enabled(Ext::EXT_mesh_shader) => {
                self.check_count(given, limit, [constant, "EXT"]);
            }
            Values::MeshCount([limit, _], constant) => self.check_count(given, limit, [constant, "NV"]),
            Values::Stream if value > 0 => self.shader.modes.flags |= ModeFlags::MULTIPLE_STREAMS,
            _ => {}
        }
        Some(value)
    }

    fn below(&mut self, given: Given, end: u32, classic_what: &str) -> Option<u32> {
        if given.value >= end {
            self.report(given.at, LayoutValueTooLarge { id: given.name, classic_what, most: end - 1 });
            return None;
        }
        Some(given.value)
    }

    /// `constant` is the name of the built-in constant that holds the limit, in two parts.
    fn check_count(&mut self, given: Given, limit: Limit, constant: [&str; 2]) {
        if i64::from(given.value) > self.context.options.resources[limit].into() {
            self.report(given.at, CountTooLarge { id: given.name, limit: &constant.concat() });
        }
    }

    fn descriptor_set(&mut self, given: Given, end: u32) -> Option<u32> {
        let set = self.below(given, end, "set");
        if given.value != 0 {
            self.context.require_vulkan(given.at, "descriptor set");
        }
        set
    }

    fn constant_id(&mut self, given: Given) -> Option<u32> {
        let id = self.below(given, CONSTANT_ID_END, "specialization-constant id")?;
        if !self.claims.claim_constant_id(id) {
            self.report(given.at, ConstantIdReused { id });
        }
        Some(id)
    }

    /// GLSL 4.60, 4.4.2.1.
    fn capture_value(&mut self, Given { at, name, value }: Given, values: Values) -> Option<u32> {
        let buffers = self.context.options.resources[Limit::MaxTransformFeedbackBuffers];
        let components = self.context.options.resources[Limit::MaxTransformFeedbackInterleavedComponents];
        let (end, classic_what) = match values {
            Values::XfbBuffer => {
                if i64::from(value) >= buffers.into() {
                    self.report(at, XfbBufferTooLarge { buffers });
                }
                (XFB_BUFFER_END, "buffer")
            }
            Values::XfbStride => {
                if i64::from(value) > 4 * i64::from(components) {
                    self.report(at, XfbStrideTooLarge { components });
                }
                (XFB_STRIDE_END, "stride")
            }
            _ => (XFB_OFFSET_END, "offset"),
        };
        if value >= end {
            self.report(at, XfbValueTooLarge { id: name, classic_what, most: end - 1 });
            return None;
        }
        Some(value)
    }
}
