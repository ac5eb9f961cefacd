//! A second opinion: launches a kernel's source on the first OpenCL platform, such as pocl.
//!
//! Each launch has a process of its own, whose end frees every object. The `unsafe` calls take only handles that
//! were just made, and pointers to vectors of the length that goes with them.

use std::ffi::CString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::{null, null_mut};

use cl3::command_queue::{
    create_command_queue, enqueue_nd_range_kernel, enqueue_read_buffer, enqueue_read_image, finish,
};
use cl3::error_codes::error_text;
use cl3::kernel::{self, create_kernel, get_kernel_arg_info, set_kernel_arg};
use cl3::types::{cl_command_queue, cl_context, cl_image_desc, cl_image_format, cl_kernel, cl_mem};
use cl3::{context, device, memory, platform, program, sampler};
use serde::{Deserialize, Serialize};

use super::call::{Argument, Call, Image, Kind, Results};
use crate::Result;
use crate::tools::Tools;

/// The task that [`serve`] answers.
pub const TASK: &str = "serve-opencl";

#[derive(Serialize, Deserialize)]
struct Job {
    source: PathBuf,
    flags: String,
    calls: Vec<Call>,
}

/// Runs each call on fresh memory. All that they print comes with the first.
pub fn launch(source: &Path, flags: &str, calls: Vec<Call>, tools: &Tools) -> Result<Vec<Results>> {
    let (file, job) = (tools.scratch().join("job"), Job { source: source.into(), flags: flags.into(), calls });
    fs::write(&file, postcard::to_stdvec(&job)?)?;
    let mut child = Command::new(std::env::current_exe()?);
    // On one thread, a kernel with a race gives the same on every run.
    let printed = tools.call(child.arg(TASK).arg(&file).env("POCL_MAX_PTHREAD_COUNT", "1"))?;
    let mut results: Vec<Results> = postcard::from_bytes(&fs::read(file)?)?;
    results[0].printed = printed;
    Ok(results)
}

/// The child's side: replaces the job in a file with its results.
pub fn serve(file: &Path) -> Result {
    let job: Job = postcard::from_bytes(&fs::read(file)?)?;
    let platform = *checked(platform::get_platform_ids())?.first().ok_or("there is no OpenCL platform")?;
    let devices = checked(device::get_device_ids(platform, device::CL_DEVICE_TYPE_DEFAULT))?;
    let device = *devices.first().ok_or("there is no OpenCL device")?;
    let context = checked(context::create_context(&[device], null(), None, null_mut()))?;
    let queue = checked(unsafe { create_command_queue(context, device, 0) })?;

    let text = String::from_utf8_lossy(&fs::read(&job.source)?).into_owned();
    let program = checked(program::create_program_with_source(context, &[&text]))?;
    let folder = job.source.parent().unwrap_or(&job.source).display();
    let flags = CString::new(format!("-w -cl-kernel-arg-info -I {folder} {}", job.flags))?;
    if program::build_program(program, &[device], &flags, None, null_mut()).is_err() {
        let log = checked(program::get_program_build_info(program, device, program::CL_PROGRAM_BUILD_LOG))?;
        return Err(String::from(log).into());
    }
    let run = |call: Call| {
        let kernel = checked(create_kernel(program, &CString::new(&*call.kernel)?))?;
        Launch { context, queue, kernel }.run(call)
    };
    let results = job.calls.into_iter().map(run).collect::<Result<Vec<_>>>()?;
    Ok(fs::write(file, postcard::to_stdvec(&results)?)?)
}

fn checked<T>(result: std::result::Result<T, i32>) -> Result<T> {
    Ok(result.map_err(error_text)?)
}

struct Launch {
    context: cl_context,
    queue: cl_command_queue,
    kernel: cl_kernel,
}

const COPIED: u64 = memory::CL_MEM_COPY_HOST_PTR;

impl Launch {
    fn run(&self, Call { range, mut arguments, .. }: Call) -> Result<Results> {
        let objects = arguments.iter_mut().map(|(&ordinal, argument)| self.set(ordinal, argument));
        let objects = objects.collect::<Result<Vec<_>>>()?;
        let sizes = [range.offset, range.global, range.local].map(|sizes| sizes.map(|size| size as usize));
        let [offset, global, local] = sizes.each_ref().map(|sizes| sizes.as_ptr());
        checked(unsafe {
            enqueue_nd_range_kernel(self.queue, self.kernel, range.dimensions, offset, global, local, 0, null())
        })?;
        checked(finish(self.queue))?;
        let mut results = Results::default();
        for ((ordinal, argument), object) in arguments.into_iter().zip(objects) {
            if let Some(object) = object {
                results.memory.insert(ordinal, self.read(object, argument)?);
            }
        }
        Ok(results)
    }

    /// Sets an argument, and returns its memory if it has any.
    fn set(&self, ordinal: u32, Argument { kind, bytes }: &mut Argument) -> Result<Option<cl_mem>> {
        let set = |size, value| checked(unsafe { set_kernel_arg(self.kernel, ordinal, size, value) });
        let set_handle = |handle: cl_mem| set(size_of_val(&handle), (&raw const handle).cast());
        let space = checked(get_kernel_arg_info(self.kernel, ordinal, kernel::CL_KERNEL_ARG_ADDRESS_QUALIFIER))?;
        let object = match *kind {
            Kind::Value => return set(bytes.len(), bytes.as_ptr().cast()).map(|()| None),
            Kind::Buffer if u32::from(space) == kernel::CL_KERNEL_ARG_ADDRESS_LOCAL => {
                return set(bytes.len(), null()).map(|()| None);
            }
            Kind::Sampler(mask) => {
                let addressing = memory::CL_ADDRESS_NONE + mask.addressing_mode();
                let filter = if mask.is_linear() { memory::CL_FILTER_LINEAR } else { memory::CL_FILTER_NEAREST };
                let sampler = sampler::create_sampler(self.context, mask.is_normalized().into(), addressing, filter);
                return set_handle(checked(sampler)?).map(|()| None);
            }
            Kind::Buffer => self.buffer(bytes)?,
            Kind::Image(image) => self.image(image, bytes)?,
        };
        set_handle(object).map(|()| Some(object))
    }

    fn buffer(&self, bytes: &mut [u8]) -> Result<cl_mem> {
        checked(unsafe { memory::create_buffer(self.context, COPIED, bytes.len(), bytes.as_mut_ptr().cast()) })
    }

    fn image(&self, image: Image, bytes: &mut [u8]) -> Result<cl_mem> {
        let [image_width, image_height, last] = image.size.map(|side| side as usize);
        let (buffer, flags, texels) = match image.object_type {
            memory::CL_MEM_OBJECT_IMAGE1D_BUFFER => (self.buffer(bytes)?, 0, null_mut()),
            _ => (null_mut(), COPIED, bytes.as_mut_ptr().cast()),
        };
        let format =
            cl_image_format { image_channel_order: image.channel_order, image_channel_data_type: image.data_type };
        let description = cl_image_desc {
            image_type: image.object_type,
            image_width,
            image_height,
            image_depth: last,
            image_array_size: last,
            image_row_pitch: 0,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer,
        };
        checked(unsafe { memory::create_image(self.context, flags, &format, &description, texels) })
    }

    fn read(&self, object: cl_mem, Argument { kind, mut bytes }: Argument) -> Result<Vec<u8>> {
        let (target, blocks) = (bytes.as_mut_ptr().cast(), memory::CL_TRUE);
        if let Kind::Image(image) = kind {
            let mut region = image.size.map(|side| side as usize);
            if image.object_type == memory::CL_MEM_OBJECT_IMAGE1D_ARRAY {
                region.swap(1, 2);
            }
            let (origin, region) = ([0; 3], region.as_ptr());
            checked(unsafe {
                enqueue_read_image(self.queue, object, blocks, origin.as_ptr(), region, 0, 0, target, 0, null())
            })?;
        } else {
            checked(unsafe { enqueue_read_buffer(self.queue, object, blocks, 0, bytes.len(), target, 0, null()) })?;
        }
        Ok(bytes)
    }
}
