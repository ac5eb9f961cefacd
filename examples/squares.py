"""Runs a kernel in GLSL through wgpu-py, once as SPIR-V and once as WGSL: `pip install spirant wgpu`."""

from array import array

import spirant
import wgpu

KERNEL = """
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Numbers { int numbers[]; };

void main() {
    numbers[gl_GlobalInvocationID.x] *= numbers[gl_GlobalInvocationID.x];
}
"""


def run(device: wgpu.GPUDevice, code: bytes | str, numbers: list[int]) -> list[int]:
    module = device.create_shader_module(code=code)
    pipeline = device.create_compute_pipeline(layout="auto", compute={"module": module, "entry_point": "main"})
    usage = wgpu.BufferUsage.STORAGE | wgpu.BufferUsage.COPY_SRC
    buffer = device.create_buffer_with_data(data=array("i", numbers), usage=usage)
    entries = [{"binding": 0, "resource": buffer}]
    encoder = device.create_command_encoder()
    commands = encoder.begin_compute_pass()
    commands.set_pipeline(pipeline)
    commands.set_bind_group(0, device.create_bind_group(layout=pipeline.get_bind_group_layout(0), entries=entries))
    commands.dispatch_workgroups(len(numbers) // 8)
    commands.end()
    device.queue.submit([encoder.finish()])
    return list(device.queue.read_buffer(buffer).cast("i"))


if __name__ == "__main__":
    device = wgpu.gpu.request_adapter_sync().request_device_sync()
    print(run(device, spirant.compile(KERNEL, "squares.comp"), list(range(8))))
    print(run(device, spirant.compile(KERNEL, "squares.comp", to="wgsl"), list(range(8))))
