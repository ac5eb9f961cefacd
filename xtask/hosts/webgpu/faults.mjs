// What ends a job.

export class Fault extends Error {
  /**
   * @param {'refused' | 'unsupported' | 'broken'} reply
   * @param {string} message
   */
  constructor(reply, message) {
    super(message.replace(/\s+/g, ' ').slice(0, 400));
    this.reply = reply;
  }
}

/**
 * Does some work, and makes a validation error in it a fault. A limit of the device is no fault of the text.
 * @template T
 * @param {GPUDevice} device
 * @param {Fault['reply']} reply
 * @param {() => T} work
 */
export async function checked(device, reply, work) {
  device.pushErrorScope('validation');
  let result, error;
  try {
    result = work();
  } finally {
    error = await device.popErrorScope();
  }
  if (error) throw new Fault(/exceed|larger than the max/.test(error.message) ? 'unsupported' : reply, error.message);
  return result;
}
