// Builds the pipeline for a job, and records its dispatch or draw.

import { checked } from './faults.mjs';
import { slots } from './layout.mjs';
import { createBuffer, createTexture, holding } from './memory.mjs';

/** @type {GPUBlendComponent} */
const SECOND_SOURCE = { srcFactor: 'one', dstFactor: /** @type {GPUBlendFactor} */ (/** @type {string} */ ('src1')) };

/** @param {Memory} memory */
const colorLocation = ({ place }) => (typeof place === 'object' ? place.Color : undefined);

/**
 * @param {GPUDevice} device
 * @param {Question} question
 * @returns {Promise<(encoder: GPUCommandEncoder, run: Run) => Resource[]>} What records a run, with its memories.
 */
export async function createPipeline(device, { job, drawing }) {
  /** @param {string} code */
  const compile = (code) => checked(device, 'refused', () => device.createShaderModule({ code }));
  const stage = { module: await compile(job.text), entryPoint: job.entry_point, constants: constants(job) };
  const bound = slots(job, drawing ? GPUShaderStage.FRAGMENT : GPUShaderStage.COMPUTE);
  const groups = Array.from({ length: Math.max(0, ...bound.map(({ group }) => group + 1)) }, (_, number) =>
    bound.filter(({ group }) => group === number),
  );
  const bindGroupLayouts = await checked(device, 'unsupported', () =>
    groups.map((group) => device.createBindGroupLayout({ entries: group.map(({ entry }) => entry) })),
  );
  const layout = await checked(device, 'unsupported', () => device.createPipelineLayout({ bindGroupLayouts }));
  const vertex = drawing && (await compile(drawing.vertex.text));
  const pipeline = await checked(device, 'refused', () =>
    drawing && vertex
      ? device.createRenderPipeline({ layout, ...renderState(job, drawing, vertex, stage) })
      : device.createComputePipeline({ layout, compute: stage }),
  );

  return (encoder, run) => {
    const resources = job.memories.map((memory, index) => {
      const entry = bound.find(({ binding }) => binding.memory === index)?.entry;
      return createResource(device, memory, Buffer.from(run.contents[index], 'hex'), entry);
    });
    const spare = () =>
      device.createTexture({ size: run.size, format: 'r8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
    const pass = drawing ? beginDrawing(encoder, job, resources, spare) : encoder.beginComputePass();
    for (const [number, group] of groups.entries()) {
      const entries = group.map((slot) => ({ binding: slot.entry.binding, resource: view(device, slot, resources) }));
      pass.setBindGroup(number, device.createBindGroup({ layout: bindGroupLayouts[number], entries }));
    }
    if ('draw' in pass) {
      pass.setPipeline(/** @type {GPURenderPipeline} */ (pipeline));
      pass.setVertexBuffer(0, createBuffer(device, vertices(drawing?.attributes ?? [], run.first_vertex)).bound);
      pass.draw(3);
    } else {
      pass.setPipeline(/** @type {GPUComputePipeline} */ (pipeline));
      pass.dispatchWorkgroups(...run.groups);
    }
    pass.end();
    return resources;
  };
}

/** @param {Job} job */
function constants(job) {
  const declared = job.constants.filter(({ id }) => job.text.includes(`@id(${id})`));
  return Object.fromEntries(declared.map(({ id, literal }) => [id, literal === 'true' ? 1 : parseFloat(literal) || 0]));
}

/**
 * @param {GPUDevice} device
 * @param {Memory} memory
 * @param {Buffer} contents
 * @param {GPUBindGroupLayoutEntry | undefined} entry
 */
function createResource(device, memory, contents, entry) {
  if (!memory.image) return createBuffer(device, contents);
  const { RENDER_ATTACHMENT, STORAGE_BINDING, TEXTURE_BINDING } = GPUTextureUsage;
  const isTarget = memory.place === 'Depth' || colorLocation(memory) !== undefined;
  const usage = isTarget ? RENDER_ATTACHMENT : entry?.storageTexture ? STORAGE_BINDING : TEXTURE_BINDING;
  const isLine = (entry?.texture ?? entry?.storageTexture)?.viewDimension === '1d';
  return createTexture(device, memory.image, contents, usage, isLine ? '1d' : memory.image.dim === '3D' ? '3d' : '2d');
}

/**
 * @param {GPUDevice} device
 * @param {import('./layout.mjs').Slot} slot
 * @param {Resource[]} resources
 * @returns {GPUBindingResource}
 */
function view(device, { binding, entry }, resources) {
  if (entry.sampler) {
    const filter = binding.sampler?.is_linear ? 'linear' : 'nearest';
    return device.createSampler({
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      addressModeW: 'repeat',
      magFilter: filter,
      minFilter: filter,
      mipmapFilter: filter,
      compare: entry.sampler.type === 'comparison' ? 'less' : undefined,
    });
  }
  const { bound } = resources[binding.memory ?? 0];
  const dimension = (entry.texture ?? entry.storageTexture)?.viewDimension;
  return 'createView' in bound ? bound.createView({ dimension }) : { buffer: bound };
}

/**
 * Something for each color, at its location.
 * @template T
 * @param {Job} job
 * @param {(image: Picture, index: number) => T} make
 */
function byLocation(job, make) {
  /** @type {(T | null)[]} */
  const made = [];
  for (const [index, memory] of job.memories.entries()) {
    const location = colorLocation(memory);
    if (memory.image && location !== undefined) made[location] = make(memory.image, index);
  }
  return Array.from(made, (item) => item ?? null);
}

/**
 * @param {Job} job
 * @param {Drawing} drawing
 * @param {GPUShaderModule} module That of the vertex stage.
 * @param {GPUProgrammableStage} fragment
 * @returns {Omit<GPURenderPipelineDescriptor, 'layout'>}
 */
function renderState(job, drawing, module, fragment) {
  const attributes = drawing.attributes.map(({ scalar, count }, shaderLocation) => ({
    format: /** @type {GPUVertexFormat} */ (`${scalar}32${count > 1 ? `x${count}` : ''}`),
    offset: 16 * shaderLocation,
    shaderLocation,
  }));
  const blend = drawing.has_second_source ? { color: SECOND_SOURCE, alpha: SECOND_SOURCE } : undefined;
  const targets = byLocation(job, (image) => ({ format: holding(image).format, writeMask: image.mask, blend }));
  const depth = job.memories.find(({ place }) => place === 'Depth')?.image;
  return {
    vertex: {
      module,
      entryPoint: drawing.vertex.entry_point,
      buffers: [{ arrayStride: 16 * attributes.length, attributes }],
    },
    fragment: { ...fragment, targets: targets.length > 0 ? targets : [{ format: 'r8unorm', writeMask: 0 }] },
    depthStencil: depth
      ? { format: holding(depth).format, depthWriteEnabled: true, depthCompare: 'always' }
      : undefined,
  };
}

/**
 * @param {GPUCommandEncoder} encoder
 * @param {Job} job
 * @param {Resource[]} resources
 * @param {() => GPUTexture} spare Makes an image to draw into, for a shader that has no color.
 */
function beginDrawing(encoder, job, resources, spare) {
  /** @param {number} index */
  const target = (index) => /** @type {GPUTexture} */ (resources[index].bound).createView();
  const views = byLocation(job, (_, index) => target(index));
  const depth = job.memories.findIndex(({ place }) => place === 'Depth');
  return encoder.beginRenderPass({
    colorAttachments: (views.length > 0 ? views : [spare().createView()]).map(
      (color) => color && { view: color, loadOp: 'load', storeOp: 'store' },
    ),
    depthStencilAttachment: depth < 0 ? undefined : { view: target(depth), depthLoadOp: 'load', depthStoreOp: 'store' },
  });
}

/**
 * Three vertices, with 16 bytes for each attribute.
 * @param {Drawing['attributes']} attributes
 * @param {number} first
 */
function vertices(attributes, first) {
  const words = [first, first + 1, first + 2].flatMap((vertex) =>
    attributes.flatMap((attribute) =>
      [0, 1, 2, 3].map((index) => attribute.words[vertex * attribute.count + index] ?? 0),
    ),
  );
  return Buffer.from(Uint32Array.from(words).buffer);
}
