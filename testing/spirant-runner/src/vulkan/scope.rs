//! Owns Vulkan objects, and destroys them in reverse order.

use ash::vk;

use crate::job::Result;

type Destructor<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

pub struct Scope<'a> {
    device: &'a ash::Device,
    destructors: Vec<Box<dyn FnOnce() + 'a>>,
}

impl<'a> Scope<'a> {
    pub fn new(device: &'a ash::Device) -> Self {
        Self { device, destructors: Vec::new() }
    }

    /// Takes over an object that was just created.
    pub fn own<T: Copy + 'a>(&mut self, object: T, destroy: Destructor<T>) -> T {
        let device = self.device;
        self.destructors.push(Box::new(move || unsafe { destroy(device, object, None) }));
        object
    }

    /// Makes an object by a pair of Vulkan's functions.
    pub fn create<I, T: Copy + 'a>(
        &mut self,
        info: &I,
        create: unsafe fn(&ash::Device, &I, Option<&vk::AllocationCallbacks<'_>>) -> ash::prelude::VkResult<T>,
        destroy: Destructor<T>,
    ) -> Result<T> {
        let object = unsafe { create(self.device, info, None) }?;
        Ok(self.own(object, destroy))
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        self.destructors.drain(..).rev().for_each(|destroy| destroy());
    }
}
