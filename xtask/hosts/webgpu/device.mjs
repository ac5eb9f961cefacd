// Dawn, on the Vulkan device.

import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

// Unlike `import`, this looks in NODE_PATH too.
const location = pathToFileURL(createRequire(import.meta.url).resolve('webgpu'));
const { create, globals } = /** @type {typeof import('webgpu')} */ (await import(location.href));

// Dawn crashes if `gpu` is collected.
const gpu = create(['backend=vulkan', 'enable-dawn-features=allow_unsafe_apis']);
Object.assign(globalThis, globals, { gpu });
const found = await gpu.requestAdapter();
if (!found) throw new Error('Dawn finds no Vulkan device');
export const adapter = found;
/** @type {Record<string, number>} */
const requiredLimits = {};
for (const name in adapter.limits) requiredLimits[name] = Reflect.get(adapter.limits, name);
const requiredFeatures = /** @type {GPUFeatureName[]} */ ([...adapter.features]);
export const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });
