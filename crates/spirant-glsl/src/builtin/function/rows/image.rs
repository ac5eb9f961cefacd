//! Functions on storage images.

use spirant_tree::intrinsic::Sampling;
use spirant_tree::{Dim, Flags, TextureFlags, TextureKind};

use super::super::signature::Textures;
use super::atomic::{ADD, AND, COMPARE_EXCHANGE, EXCHANGE, HALF2, HALF4, LOAD, MAX, MIN, OR, SCOPE, STORE, XOR};
use super::texture::{ADDRESS, EXTENT, SAMPLE, TEXEL, TEXELS, class, image, with_levels};
use super::*;

const INTEGER_TEXELS: Domain = Domain::of(&[I32, U32, I64, U64]);
const FLOAT_TEXELS: Domain = Domain::of(&[F16, F32]);

const IMAGES: Textures = Textures::of(TextureKind::Image);
const SPARSE_IMAGES: Textures = IMAGES.except(Dim::D1).except(Dim::Buffer);
const IMAGE: Parameter = class(IMAGES).memory();

const BASIC: Availability = since(130, 300);
const ATOMIC_EXTENSION: &[Ext] = &[Ext::OES_shader_image_atomic];
const ATOMICS: Availability = since(130, 310).needs(ATOMIC_EXTENSION).core(0, 320);
const ES_ATOMICS: Availability = since(NEVER, 310).needs(ATOMIC_EXTENSION).core(0, 320);
const SIZES: Availability = since(420, 310).needs(&[Ext::ARB_shader_image_size]).core(430, 0);
const RESIDENCY: Availability = desktop(450).needs(&[Ext::ARB_sparse_texture2]);
const LEVELS: Availability = desktop(450).needs(&[Ext::AMD_shader_image_load_store_lod]);

const fn read(images: Textures) -> Parameter {
    class(images).memory().allowing(Flags::READ_ONLY)
}

const fn written(images: Textures) -> Parameter {
    class(images).memory().allowing(Flags::WRITE_ONLY)
}

const fn queried(images: Textures) -> Parameter {
    read(images).allowing(Flags::WRITE_ONLY)
}

functions! {
    imageLoad<TEXELS>(read(IMAGES), ADDRESS, SAMPLE) -> TEXEL, BASIC, SAME, image(Op::ImageRead);
    imageStore<TEXELS>(written(IMAGES), ADDRESS, SAMPLE, TEXEL) -> VOID, BASIC, SAME, image(Op::ImageWrite);
    imageSize<TEXELS>(queried(IMAGES)) -> EXTENT, SIZES, "imageQuerySize", image(Op::ImageQuerySize);
    imageSamples<TEXELS>(queried(IMAGES.with(TextureFlags::MULTISAMPLED))) -> INT,
        desktop(430), "imageQuerySamples", image(Op::ImageQuerySamples);
    sparseImageLoadARB<TEXELS>(read(SPARSE_IMAGES), ADDRESS, SAMPLE, TEXEL.out()) -> INT,
        RESIDENCY, "sparseImageLoad", Operation::Image(Op::ImageSparseRead, Sampling::SPARSE);
    imageLoadLodAMD<TEXELS>(read(with_levels(IMAGES)), ADDRESS, INT) -> TEXEL,
        LEVELS, "imageLoadLod", Operation::Image(Op::ImageRead, Sampling::LOD);
    imageStoreLodAMD<TEXELS>(written(with_levels(IMAGES)), ADDRESS, INT, TEXEL) -> VOID,
        LEVELS, "imageStoreLod", Operation::Image(Op::ImageWrite, Sampling::LOD);
    sparseImageLoadLodAMD<TEXELS>(read(with_levels(SPARSE_IMAGES)), ADDRESS, INT, TEXEL.out()) -> INT,
        LEVELS, "sparseImageLoadLod", Operation::Image(Op::ImageSparseRead, Sampling::SPARSE.union(Sampling::LOD));

    imageAtomicAdd<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, ADD;
    imageAtomicAdd<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, FLOAT, SCOPE, INT, INT) -> FLOAT, desktop(450), SAME, ADD;
    imageAtomicAdd<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF2) -> HALF2, desktop(430), SAME, ADD;
    imageAtomicAdd<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF4) -> HALF4, desktop(430), SAME, ADD;
    imageAtomicMin<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, MIN;
    imageAtomicMin<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, FLOAT, SCOPE, INT, INT) -> FLOAT, desktop(450), SAME, MIN;
    imageAtomicMin<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF2) -> HALF2, desktop(430), SAME, MIN;
    imageAtomicMin<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF4) -> HALF4, desktop(430), SAME, MIN;
    imageAtomicMax<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, MAX;
    imageAtomicMax<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, FLOAT, SCOPE, INT, INT) -> FLOAT, desktop(450), SAME, MAX;
    imageAtomicMax<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF2) -> HALF2, desktop(430), SAME, MAX;
    imageAtomicMax<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF4) -> HALF4, desktop(430), SAME, MAX;
    imageAtomicExchange<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, EXCHANGE;
    imageAtomicExchange<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, FLOAT, SCOPE, INT, INT) -> FLOAT,
        desktop(450), SAME, EXCHANGE;
    imageAtomicExchange<FLOAT_ONLY>(IMAGE, ADDRESS, SAMPLE, FLOAT) -> FLOAT, ES_ATOMICS, SAME, EXCHANGE;
    imageAtomicExchange<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF2) -> HALF2, desktop(430), SAME, EXCHANGE;
    imageAtomicExchange<FLOAT_TEXELS>(IMAGE, ADDRESS, SAMPLE, HALF4) -> HALF4, desktop(430), SAME, EXCHANGE;
    imageAtomicAnd<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, AND;
    imageAtomicOr<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, OR;
    imageAtomicXor<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, SCOPE, INT, INT) -> S, ATOMICS, SAME, XOR;

    imageAtomicCompSwap<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, S, SCOPE, INT, INT, INT, INT) -> S,
        ATOMICS, SAME, COMPARE_EXCHANGE;
    imageAtomicLoad<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, INT, INT, INT) -> S, since(130, 310), SAME, LOAD;
    imageAtomicLoad<FLOAT_TEXELS>(read(IMAGES), ADDRESS, SAMPLE, INT, INT, INT) -> FLOAT, desktop(450), SAME, LOAD;
    imageAtomicStore<INTEGER_TEXELS>(IMAGE, ADDRESS, SAMPLE, S, INT, INT, INT) -> VOID, since(130, 310), SAME, STORE;
    imageAtomicStore<FLOAT_TEXELS>(written(IMAGES), ADDRESS, SAMPLE, FLOAT, INT, INT, INT) -> VOID,
        desktop(450), SAME, STORE;
}
