// Draws what `porting/pictures.py` describes on standard input, and writes the rows of the picture.

import { readFileSync, writeSync } from 'node:fs';

import { device } from './device.mjs';

/**
 * @typedef {object} Picture Contents are in hexadecimal.
 * @property {[number, number]} size
 * @property {number} textureSize
 * @property {[number, number]} counts Of vertices and of instances.
 * @property {GPUFrontFace} frontFace
 * @property {{ vert: string, frag: string }} sources
 * @property {[number, string][]} attributes The location and the contents of each.
 * @property {[string, number, string][]} resources The kind, the binding and the contents of each.
 */

/** @type {Picture} */
const job = JSON.parse(readFileSync(0, 'utf8'));
const BYTES_PER_ROW = 256;

/**
 * @param {string} contents
 * @param {number} usage
 */
function makeBuffer(contents, usage) {
  const buffer = device.createBuffer({ size: contents.length / 2, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Buffer.from(contents, 'hex'));
  return buffer;
}

/**
 * @param {string} kind
 * @param {string} contents
 * @returns {[Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>, GPUBindingResource]}
 */
function makeResource(kind, contents) {
  if (kind === 'uniform_buffer') return [{ buffer: {} }, { buffer: makeBuffer(contents, GPUBufferUsage.UNIFORM) }];
  if (kind === 'sampler') return [{ sampler: {} }, device.createSampler({ magFilter: 'linear', minFilter: 'linear' })];
  const size = [job.textureSize, job.textureSize];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage });
  device.queue.writeTexture({ texture }, Buffer.from(contents, 'hex'), { bytesPerRow: 4 * job.textureSize }, size);
  return [{ texture: {} }, texture.createView()];
}

device.pushErrorScope('validation');
const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
const resources = job.resources.map(([kind, binding, contents]) => {
  const [layout, resource] = makeResource(kind, contents);
  return { layout: { binding, visibility, ...layout }, entry: { binding, resource } };
});
const layout = device.createBindGroupLayout({ entries: resources.map((one) => one.layout) });
const pipeline = device.createRenderPipeline({
  layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
  vertex: {
    module: device.createShaderModule({ code: job.sources.vert }),
    buffers: job.attributes.map(([shaderLocation]) => ({
      arrayStride: 16,
      attributes: [{ shaderLocation, offset: 0, format: 'float32x4' }],
    })),
  },
  fragment: { module: device.createShaderModule({ code: job.sources.frag }), targets: [{ format: 'rgba8unorm' }] },
  primitive: { frontFace: job.frontFace },
  depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' },
});

const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
const color = device.createTexture({ size: job.size, format: 'rgba8unorm', usage });
const depth = device.createTexture({ size: job.size, format: 'depth32float', usage });
const encoder = device.createCommandEncoder();
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }],
  depthStencilAttachment: { view: depth.createView(), depthLoadOp: 'clear', depthClearValue: 1, depthStoreOp: 'store' },
});
pass.setPipeline(pipeline);
pass.setBindGroup(0, device.createBindGroup({ layout, entries: resources.map((one) => one.entry) }));
job.attributes.forEach(([, contents], slot) => pass.setVertexBuffer(slot, makeBuffer(contents, GPUBufferUsage.VERTEX)));
pass.draw(...job.counts);
pass.end();

const [width, height] = job.size;
const buffer = device.createBuffer({
  size: BYTES_PER_ROW * height,
  usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
});
encoder.copyTextureToBuffer({ texture: color }, { buffer, bytesPerRow: BYTES_PER_ROW }, job.size);
device.queue.submit([encoder.finish()]);
const error = await device.popErrorScope();
if (error) throw new Error(error.message);
await buffer.mapAsync(GPUMapMode.READ);
const rows = buffer.getMappedRange();
for (let row = 0; row < height; row++) writeSync(1, new Uint8Array(rows, row * BYTES_PER_ROW, 4 * width));
process.exit(0);
