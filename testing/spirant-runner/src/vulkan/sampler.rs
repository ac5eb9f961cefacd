//! Describes a sampler to Vulkan.

use ash::vk;

use crate::job::{Addressing, Sampler};

pub fn sampler_info(sampler: Sampler, compares: bool) -> vk::SamplerCreateInfo<'static> {
    let (filter, mipmap) = match sampler.is_linear {
        true => (vk::Filter::LINEAR, vk::SamplerMipmapMode::LINEAR),
        false => (vk::Filter::NEAREST, vk::SamplerMipmapMode::NEAREST),
    };
    let mode = match sampler.addressing {
        Addressing::Repeat => vk::SamplerAddressMode::REPEAT,
        Addressing::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Addressing::Edge => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        Addressing::Zero => vk::SamplerAddressMode::CLAMP_TO_BORDER,
    };
    let info = vk::SamplerCreateInfo::default().mag_filter(filter).min_filter(filter);
    let info = info.address_mode_u(mode).address_mode_v(mode).address_mode_w(mode);
    let info = info.compare_enable(compares).compare_op(vk::CompareOp::LESS);
    match sampler.is_unnormalized {
        true => info.unnormalized_coordinates(true),
        false => info.mipmap_mode(mipmap).max_lod(vk::LOD_CLAMP_NONE),
    }
}
