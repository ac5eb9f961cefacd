//! Declarations that are qualifiers alone, such as `layout(std140) uniform;`, and the defaults that they set (GLSL
//! 4.60, 4.4.5).

use spirant_source::Pos;
use spirant_tree::*;

use super::Qualifiers;
use crate::check::Checker;
use crate::check::problems::*;
use crate::{Context, Ext};

pub struct DefaultLayouts {
    uniform: Layout,
    buffer: Layout,
    shared: Layout,
    output: Layout,
}

impl DefaultLayouts {
    pub fn new(context: &Context) -> Self {
        let packed =
            |packing| Layout { matrix: Some(MatrixOrder::ColumnMajor), packing: Some(packing), ..Layout::NONE };
        let for_spirv =
            |packing| packed(if context.is_spirv() || context.is_ported() { packing } else { Packing::Shared });
        Self {
            uniform: for_spirv(Packing::Std140),
            buffer: for_spirv(Packing::Std430),
            shared: packed(Packing::Std430),
            output: Layout {
                xfb_buffer: (context.stage <= Stage::Geometry).then_some(0),
                stream: (context.stage == Stage::Geometry).then_some(0),
                ..Layout::NONE
            },
        }
    }

    pub fn of(&self, storage: Storage) -> Layout {
        match storage {
            Storage::Uniform => self.uniform,
            Storage::Buffer => self.buffer,
            Storage::Shared => self.shared,
            Storage::Out => self.output,
            _ => Layout::NONE,
        }
    }
}

impl Checker {
    /// `qualifiers;`
    pub fn declare_defaults(&mut self, Qualifiers { at, mut qualifier, modes }: Qualifiers) {
        self.settle_storage(at, &mut qualifier, true);
        if !self.aggregates.has_blocks {
            self.check_uniform_std430(at, qualifier);
        }
        let culls = modes.as_ref().is_some_and(|modes| modes.flags.contains(ModeFlags::PRIMITIVE_CULLING));
        if let Some(modes) = modes {
            self.declare_modes(at, qualifier, &modes);
        }
        if culls {
            return;
        }
        let layout = self.tree[qualifier.layout];
        if qualifier.has(Flags::AUXILIARY | Flags::MEMORY | Flags::INTERPOLATION)
            || qualifier.precision != Precision::None
        {
            self.report(at, DefaultWithQualifier);
        }
        if layout.offset.or(layout.align).is_some() {
            self.report(at, DefaultWithOffset);
        }
        self.rules().check_layout(at, qualifier);
        let packing = Layout { matrix: layout.matrix, packing: layout.packing, ..Layout::NONE };
        match qualifier.storage {
            Storage::Uniform => self.defaults.uniform.merge(&packing),
            Storage::Buffer => self.defaults.buffer.merge(&packing),
            Storage::Shared => self.defaults.shared.merge(&packing),
            Storage::In => {}
            Storage::Out => {
                self.defaults.output.merge(&Layout {
                    stream: layout.stream,
                    xfb_buffer: layout.xfb_buffer,
                    ..Layout::NONE
                });
                if let Some((buffer, stride)) = self.defaults.output.xfb_buffer.zip(layout.xfb_stride) {
                    self.claim_xfb_stride(at, buffer, stride);
                }
            }
            _ => {
                self.report(at, DefaultStorage);
                return;
            }
        }
        let rules = [
            (
                layout.binding.is_some(),
                NoDefault { id: "binding", classic_advice: "include a type or full declaration" },
            ),
            (
                layout.has_any_location(),
                NoDefault { id: "location/component/index", classic_advice: "use a full declaration" },
            ),
            (layout.xfb_offset.is_some(), NoDefault { id: "xfb_offset", classic_advice: "use a full declaration" }),
            (
                layout.has(LayoutFlags::PUSH_CONSTANT),
                NoDefault { id: "push_constant", classic_advice: "can only be used on a block" },
            ),
            (
                layout.has(LayoutFlags::BUFFER_REFERENCE),
                NoDefault { id: "buffer_reference", classic_advice: "can only be used on a block" },
            ),
            (
                layout.constant_id.is_some(),
                NoDefault { id: "constant_id", classic_advice: "can only be used on a scalar" },
            ),
            (
                layout.has(LayoutFlags::SHADER_RECORD),
                NoDefault { id: "shaderRecordNV", classic_advice: "can only be used on a block" },
            ),
        ];
        self.report_broken(at, &rules);
    }

    /// Only buffers are `std430`, unless the scalar layout extension is on.
    fn check_uniform_std430(&mut self, at: Pos, qualifier: Qualifier) {
        if qualifier.storage == Storage::Uniform && self.tree[qualifier.layout].packing == Some(Packing::Std430) {
            self.context.need_extension(at, Ext::EXT_scalar_block_layout, "default std430 layout for uniform");
        }
    }

    /// An output goes to the default stream and transform feedback buffer unless it names its own.
    pub fn inherit_output_defaults(&mut self, qualifier: &mut Qualifier) {
        if qualifier.storage == Storage::Out {
            let mut layout = self.defaults.output;
            layout.merge(&self.tree[qualifier.layout]);
            qualifier.layout = self.tree.add_layout(&layout);
        }
    }
}
