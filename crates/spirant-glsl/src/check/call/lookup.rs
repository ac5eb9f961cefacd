//! The rules of texture lookups: constant offsets and components, and the forms that need an extension (GLSL 4.60,
//! 8.9).

use spirant_spirv::Op;
use spirant_tree::intrinsic::{Operation, Role, Sampling};
use spirant_tree::*;

use super::builtin::Call;
use crate::Ext;
use crate::check::Rules;
use crate::check::problems::*;
use crate::dialect::families::{GPU_SHADER5, GPU_SHADER5_ES};
use crate::resources::Limit;

impl Rules<'_> {
    #[inline]
    pub(super) fn check_lookup(&mut self, call: Call, sampling: Sampling) {
        let Type::Texture(texture) = self.tree[call.arguments[0]].ty else { return };
        if sampling.contains(Sampling::GATHER) {
            return self.check_gather(call, sampling);
        }
        if sampling.contains(Sampling::OFFSET) {
            self.check_offset(call, sampling);
        }
        if texture.is_shadow() && texture.dim != Dim::D1 && (texture.is_arrayed() || texture.dim == Dim::Cube) {
            self.check_shadow_level(call, sampling, texture);
        }
        // A texel buffer has no sampler to lack.
        let is_plain_buffer = texture.dim == Dim::Buffer && sampling == Sampling::FETCH;
        if texture.kind == TextureKind::Separate && !is_plain_buffer && !sampling.contains(Sampling::SPARSE) {
            self.context.require_extensions(call.at, &[Ext::EXT_samplerless_texture_functions], call.name);
        }
    }

    pub(super) fn check_image_query(&mut self, call: Call, op: Op) {
        let Type::Texture(texture) = self.tree[call.arguments[0]].ty else { return };
        if op == Op::ImageQuerySamples {
            self.context.need_desktop(
                call.at,
                450,
                &[Ext::ARB_shader_texture_image_samples],
                "textureSamples and imageSamples",
            );
        }
        if texture.kind == TextureKind::Separate {
            self.context.require_extensions(call.at, &[Ext::EXT_samplerless_texture_functions], call.name);
        }
    }

    /// The argument of a lookup that has this role, if the call gives one.
    fn argument_for(&self, call: Call, sampling: Sampling, role: Role) -> Option<NodeId> {
        let &[texture, coordinates, ref rest @ ..] = call.arguments else { return None };
        let roles = sampling.roles(self.tree.texture_of(self.tree[texture].ty)?, self.tree[coordinates].ty.scalar());
        roles.zip(rest).find_map(|(found, &argument)| (found == role).then_some(argument))
    }

    fn check_offset(&mut self, call: Call, sampling: Sampling) {
        let Some(offset) = self.argument_for(call, sampling, Role::Offset) else { return };
        let qualifier = self.tree[offset].qualifier;
        if !qualifier.is_constant()
            && !self.context.any_enabled(&[Ext::EXT_texture_offset_non_const, Ext::NV_gpu_shader5])
        {
            self.report_argument(call.at, offset, ArgumentNotConstant { what: "texel offset" });
        }
        let [least, most] = [Limit::MinProgramTexelOffset, Limit::MaxProgramTexelOffset]
            .map(|limit| self.context.options.resources[limit]);
        for index in 0..self.tree.constant(offset).map_or(0, <[_]>::len) {
            let value = self.tree.constant(offset).map_or(0, |values| values[index].as_i64());
            if !(least.into()..=most.into()).contains(&value) {
                self.report_argument(call.at, offset, TexelOffsetRange { offset: value, least, most });
            }
        }
    }

    /// Shadow samplers of four coordinates take a level or a bias only through `GL_EXT_texture_shadow_lod`.
    fn check_shadow_level(&mut self, call: Call, sampling: Sampling, texture: Texture) {
        let has_bias = texture.is_arrayed() && self.argument_for(call, sampling, Role::Bias).is_some();
        let feature = match sampling {
            _ if sampling.is_empty() && has_bias => "texture(..., float bias)",
            Sampling::LOD => "textureLod(..., float lod)",
            Sampling::OFFSET if has_bias => "textureOffset for sampler2DArrayShadow",
            Sampling::OFFSET if !self.context.is_since(430, 0) => {
                self.report(
                    call.at,
                    LayeredShadowOffset {
                        classic_versions: if self.context.is_es() { "ES Profile" } else { "version <= 420" },
                    },
                );
                return;
            }
            _ if sampling == Sampling::LOD | Sampling::OFFSET => "textureLodOffset for sampler2DArrayShadow",
            _ => return,
        };
        self.context.need_extension(call.at, Ext::EXT_texture_shadow_lod, feature);
        let has_cube_arrays =
            self.context.any_enabled(&[Ext::EXT_texture_cube_map_array, Ext::OES_texture_cube_map_array]);
        if self.context.is_es()
            && self.context.version < 320
            && !sampling.contains(Sampling::OFFSET)
            && !has_cube_arrays
        {
            self.report(call.at, ShadowLodTooOld { feature, classic_profile: "ES " });
        }
    }

    pub(super) fn check_gather(&mut self, call: Call, sampling: Sampling) {
        let is_standard = !sampling.intersects(Sampling::SPARSE | Sampling::LOD);
        if is_standard {
            self.check_gather_version(call, sampling);
        }
        if let Some(offsets) = self.argument_for(call, sampling, Role::Offsets)
            && !self.tree[offsets].is_folded()
        {
            if sampling.contains(Sampling::SPARSE) {
                self.report_argument(call.at, offsets, ArgumentNotConstant { what: "offsets" });
            } else if !is_standard || !self.context.enabled(Ext::NV_gpu_shader5) {
                self.report_argument(call.at, offsets, GatherNotConstant { name: call.name, what: "offsets" });
            }
        }
        if let Some(component) = self
            .argument_for(call, sampling, Role::Component)
            .filter(|_| is_standard || sampling.contains(Sampling::LOD))
        {
            match self.tree.scalar_constant(component).map(Value::as_i64) {
                Some(0..=3) => {}
                Some(_) => _ = self.report_argument(call.at, component, GatherComponent { name: call.name }),
                None => {
                    _ = self.report_argument(
                        call.at,
                        component,
                        GatherNotConstant { name: call.name, what: "component" },
                    )
                }
            }
        }
        if self.argument_for(call, sampling, Role::Bias).is_some() {
            let feature = format!("{}with bias argument", &self.context.names[call.name]);
            self.context.need_extension(call.at, Ext::AMD_texture_gather_bias_lod, feature.as_str());
        }
    }

    /// `GL_ARB_texture_gather` has the simplest forms, and the others came with `GL_ARB_gpu_shader5`.
    fn check_gather_version(&mut self, call: Call, sampling: Sampling) {
        let Type::Texture(texture) = self.tree[call.arguments[0]].ty else { return };
        let feature = format!("{}(...)", &self.context.names[call.name]);
        let is_simple = texture.dim != Dim::Rect
            && !texture.is_shadow()
            && !sampling.contains(Sampling::OFFSETS)
            && self.argument_for(call, sampling, Role::Component).is_none();
        self.context.need_es(call.at, 310, &[], feature.as_str());
        let (version, extensions): (_, &[Ext]) = match call.operation {
            Operation::GatherPattern(..) => (0, &[Ext::QCOM_image_processing3]),
            _ if is_simple => (400, &[Ext::ARB_texture_gather, Ext::ARB_gpu_shader5, Ext::NV_gpu_shader5]),
            _ => (400, GPU_SHADER5),
        };
        self.context.need_desktop(call.at, version, extensions, feature.as_str());
        let offset =
            self.argument_for(call, sampling, Role::Offset).filter(|_| matches!(call.operation, Operation::Sample(_)));
        if offset.is_some_and(|offset| !self.tree[offset].is_folded()) {
            self.context.need_es(call.at, 320, GPU_SHADER5_ES, "non-constant offset argument");
        }
    }
}
