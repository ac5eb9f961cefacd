// Creates, fills and reads buffers and images.

import { Fault } from './faults.mjs';

const ROW_ALIGNMENT = 256;
const DEPTH_STEPS = 0xffff;

/**
 * @param {GPUDevice} device
 * @param {Buffer} contents
 * @returns {Resource & { bound: GPUBuffer }}
 */
export function createBuffer(device, contents) {
  const { UNIFORM, STORAGE, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const size = contents.length;
  const bound = device.createBuffer({ size, usage: UNIFORM | STORAGE | VERTEX | COPY_SRC | COPY_DST });
  device.queue.writeBuffer(bound, 0, new Uint8Array(contents));
  return {
    bound,
    download: (encoder) => staged(device, size, (to) => encoder.copyBufferToBuffer(bound, 0, to, 0, size)),
  };
}

/**
 * @param {GPUDevice} device
 * @param {number} size
 * @param {(to: GPUBuffer) => void} copy
 */
function staged(device, size, copy) {
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  copy(buffer);
  return async () => {
    await buffer.mapAsync(GPUMapMode.READ);
    const contents = Buffer.from(buffer.getMappedRange().slice(0));
    buffer.destroy();
    return contents;
  };
}

/**
 * How an image is held: its format, the bytes of a texel, and the conversions from and to a texel of the job.
 * @typedef {object} Holding
 * @property {GPUTextureFormat} format
 * @property {number} bytes
 * @property {(texel: Buffer, held: Buffer) => void} store
 * @property {(held: Buffer, texel: Buffer) => void} load
 */

/**
 * Depths are held in 16 bits, since no wider format can be filled by a copy. That is within the tolerance for floats.
 * A color has only the channels that the shader writes, as WebGPU demands.
 * @param {Picture} image
 * @returns {Holding}
 */
export function holding(image) {
  if (image.format === 'D32_SFLOAT') {
    return {
      format: 'depth16unorm',
      bytes: 2,
      store: (texel, held) => held.writeUInt16LE(Math.round(texel.readFloatLE() * DEPTH_STEPS)),
      load: (held, texel) => texel.writeFloatLE(held.readUInt16LE() / DEPTH_STEPS),
    };
  }
  const found = /^R(8|16|32)(G\1)?(B\1A\1)?_(\w+)$/.exec(image.format);
  if (!found || image.multisampled || image.dim === 'Buffer') {
    throw new Fault('unsupported', `such an image in the format ${image.format}`);
  }
  const [, bits, green, rest, number] = found;
  const channels = image.mask === 1 || !green ? 'r' : (image.mask && image.mask < 4) || !rest ? 'rg' : 'rgba';
  const format = /** @type {GPUTextureFormat} */ (channels + bits + number.toLowerCase().replace('sfloat', 'float'));
  /** @type {(from: Buffer, to: Buffer) => void} */
  const copy = (from, to) => from.copy(to);
  return { format, bytes: (channels.length * Number(bits)) / 8, store: copy, load: copy };
}

/**
 * @param {GPUDevice} device
 * @param {Picture} image
 * @param {Buffer} contents
 * @param {number} usage
 * @param {GPUTextureDimension} dimension
 * @returns {Resource}
 */
export function createTexture(device, image, contents, usage, dimension) {
  const { format, bytes, store, load } = holding(image);
  const levels = dimension === '1d' ? image.levels.slice(0, 1) : image.levels;
  const copies = GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({
    size: levels[0],
    mipLevelCount: levels.length,
    dimension,
    format,
    usage: usage | copies,
  });
  /** @param {number} index */
  const texel = (index) => contents.subarray(index * image.texel_bytes, (index + 1) * image.texel_bytes);
  let next = 0;
  for (const [mipLevel, [width, height, depth]] of levels.entries()) {
    const held = Buffer.alloc(width * height * depth * bytes);
    for (let at = 0; at < held.length; at += bytes) store(texel(next++), held.subarray(at, at + bytes));
    const layout = { bytesPerRow: width * bytes, rowsPerImage: height };
    device.queue.writeTexture({ texture, mipLevel }, held, layout, [width, height, depth]);
  }

  /** @param {GPUCommandEncoder} encoder */
  function download(encoder) {
    const [width, height, depth] = levels[0];
    const bytesPerRow = Math.ceil((width * bytes) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const read = staged(device, bytesPerRow * height * depth, (buffer) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: height }, levels[0]),
    );
    return async () => {
      const held = await read();
      for (let index = 0; index < width * height * depth; index++) {
        const at = Math.floor(index / width) * bytesPerRow + (index % width) * bytes;
        load(held.subarray(at, at + bytes), texel(index));
      }
      return contents;
    };
  }
  return { bound: texture, download };
}
