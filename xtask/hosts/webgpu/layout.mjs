// The layout of each binding. Its place is the reported one; what a layout needs of its type comes from the text.

import { Fault } from './faults.mjs';

/** @type {Record<string, GPUTextureSampleType>} */
const SAMPLE_TYPES = { f32: 'float', i32: 'sint', u32: 'uint' };
/** @type {Record<string, GPUStorageTextureAccess>} */
const ACCESSES = { read: 'read-only', write: 'write-only', read_write: 'read-write' };

/** @typedef {{ binding: Binding, group: number, entry: GPUBindGroupLayoutEntry }} Slot */

/**
 * @param {Job} job
 * @param {number} visibility
 * @returns {Slot[]}
 */
export function slots(job, visibility) {
  return job.bindings.map((binding) => {
    if (binding.element > 0 || (binding.memory === null && !binding.sampler)) {
      throw new Fault('unsupported', `contents for ${binding.name}`);
    }
    const declared = new RegExp(`^[@\\w() ]*var(?:<([^>]*)>)? ${binding.name} ?: ?([^;]*);`, 'm').exec(job.text);
    if (!declared || !binding.place) throw new Fault('broken', `${binding.name} is reported, but has no place`);
    const image = binding.memory === null ? null : job.memories[binding.memory].image;
    const entry = { binding: binding.place.binding, visibility, ...layout(binding, image, declared[1], declared[2]) };
    return { binding, group: binding.place.group, entry };
  });
}

/**
 * @param {Binding} binding
 * @param {Picture | null} image
 * @param {string | undefined} space What follows `var` in angle brackets.
 * @param {string} type
 * @returns {Partial<GPUBindGroupLayoutEntry>}
 */
function layout(binding, image, space, type) {
  const [, shape, first, second] = /^texture_(?:storage_|depth_)?(\w+)(?:<(\w+)(?:, ?(\w+))?>)?/.exec(type) ?? [];
  const viewDimension = /** @type {GPUTextureViewDimension} */ (shape?.replace('_', '-'));
  if (shape?.includes('multisampled')) throw new Fault('unsupported', 'multisampled images');
  switch (binding.kind) {
    case 'uniform_buffer':
      return { buffer: { type: 'uniform' } };
    case 'storage_buffer':
      return { buffer: { type: space?.includes('read_write') ? 'storage' : 'read-only-storage' } };
    case 'sampler':
      return { sampler: { type: binding.sampler?.is_linear ? 'filtering' : 'non-filtering' } };
    case 'comparison_sampler':
      return { sampler: { type: 'comparison' } };
    case 'storage_texture':
      return {
        storageTexture: { viewDimension, format: /** @type {GPUTextureFormat} */ (first), access: ACCESSES[second] },
      };
    case 'depth_texture':
      return { texture: { viewDimension, sampleType: 'depth' } };
    case 'texture':
    case 'input_attachment':
      return {
        texture: { viewDimension, sampleType: image?.format[0] === 'D' ? 'unfilterable-float' : SAMPLE_TYPES[first] },
      };
    default:
      throw new Fault('unsupported', binding.kind);
  }
}
