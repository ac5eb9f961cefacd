// Answers each frame of JSON on standard input with one on standard output.

import { adapter, device } from './device.mjs';
import { Fault, checked } from './faults.mjs';
import { createPipeline } from './pipeline.mjs';

/** @param {Question} question */
async function answer(question) {
  const { memories, runs } = question.job;
  const record = await createPipeline(device, question);
  const readers = await checked(device, 'unsupported', () => {
    const encoder = device.createCommandEncoder();
    const downloads = runs.map((run) =>
      record(encoder, run).map((resource, index) => (memories[index].is_writable ? resource.download(encoder) : null)),
    );
    device.queue.submit([encoder.finish()]);
    return downloads;
  });
  // Dawn polls without a pause, which would take a core from the driver.
  const pause = setInterval(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3));
  const contents = readers.map((run) => Promise.all(run.map(async (read) => (await read?.())?.toString('hex') ?? '')));
  return Promise.all(contents).finally(() => clearInterval(pause));
}

/** @param {string} text */
function send(text) {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(Buffer.byteLength(text));
  process.stdout.write(Buffer.concat([length, Buffer.from(text)]));
}

send(`Dawn on ${adapter.info.description}`);
let frame = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  frame = Buffer.concat([frame, chunk]);
  if (frame.length < 4 || frame.length < 4 + frame.readUInt32LE()) continue;
  try {
    send(JSON.stringify({ contents: await answer(JSON.parse(frame.subarray(4).toString())) }));
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    send(JSON.stringify({ [fault.reply]: fault.message }));
  }
  frame = Buffer.alloc(0);
}
process.exit(0);
