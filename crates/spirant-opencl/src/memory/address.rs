//! Made-up addresses, for pointers that are cast to integers or whose bytes can be seen.
//!
//! Each object that needs one gets a window of addresses, with a margin on both sides. In 32 bits the windows of
//! buffers have to be as small as the buffers are, so they come last and are worked out as the kernel runs.

use hashbrown::HashMap;
use spirant_ir::{Build, Draft, Id};
use spirant_source::Pos;
use spirant_spirv::Op;

use super::{DEVICE_MEMORY, Memory, Storage, Tag};
use crate::code::Code;
use crate::limits;
use crate::problems::{Bound, Result};
use crate::types::Scalar;

/// The margin in 32 bits, and the alignment of every object.
const PAGE: u32 = 4096;
/// Small integers are no addresses.
const NARROW_START: u64 = 1 << 16;
/// No device has addresses here.
const WIDE_START: u64 = 0x7e << 56;
const WIDE_MARGIN: u64 = 1 << 32;

#[derive(Default)]
pub struct Addresses {
    /// The start and the length of each window that is known now.
    fixed: HashMap<Tag, (u64, u64)>,
    /// The sum of those lengths.
    taken: u64,
    /// For each kernel, the objects of the other windows.
    sized_later: HashMap<u32, Vec<Tag>>,
    /// What the initializers of static variables point to.
    pub pointees: Vec<Tag>,
}

struct Window {
    tag: Tag,
    start: Id,
    length: Id,
}

impl Memory {
    fn is_wide(&self) -> bool {
        self.options.address() == Scalar::U64
    }

    fn margin(&self) -> u64 {
        if self.is_wide() { WIDE_MARGIN } else { PAGE.into() }
    }

    /// Where the next window starts.
    fn next_start(&self) -> u64 {
        self.addresses.taken + if self.is_wide() { WIDE_START } else { NARROW_START }
    }

    /// Gives an object a window, unless it has one.
    pub(super) fn expose(&mut self, tag: Tag, at: Pos) -> Result<()> {
        let object = &self.objects[tag as usize];
        let length = match (&object.storage, object.kernel) {
            _ if tag == DEVICE_MEMORY || self.addresses.fixed.contains_key(&tag) => return Ok(()),
            _ if self.is_wide() => 4 * WIDE_MARGIN,
            (Storage::Buffer(_) | Storage::LocalArray(_), Some(kernel)) => {
                let later = self.addresses.sized_later.entry(kernel).or_default();
                if let Err(index) = later.binary_search(&tag) {
                    later.insert(index, tag);
                }
                return Ok(());
            }
            _ => u64::from(object.size).next_multiple_of(PAGE.into()) + 2 * self.margin(),
        };
        self.addresses.fixed.insert(tag, (self.next_start(), length));
        self.addresses.taken += length;
        if self.is_wide() { Ok(()) } else { limits::ADDRESSED_BYTES.check(self.addresses.taken, at) }
    }

    /// Adds the address of `target` to the offset that a static object starts with at `position`.
    pub fn relocate(&mut self, tag: Tag, position: u32, target: Tag, at: Pos) -> Result<()> {
        self.expose(target, at)?;
        self.addresses.pointees.push(target);
        let base = self.addresses.fixed[&target].0 + self.margin();
        let bytes = match &mut self.objects[tag as usize].storage {
            Storage::Table(bytes) => &mut bytes[..],
            Storage::Variable(start) => &mut self.variables[*start as usize..],
            _ => return Ok(()),
        };
        let mut carry = base;
        for byte in bytes.iter_mut().skip(position as usize).take(self.options.address().bytes() as usize) {
            carry += u64::from(*byte);
            (*byte, carry) = (carry as u8, carry >> 8);
        }
        Ok(())
    }

    /// The windows of some objects, whose tags are in order.
    fn windows(&mut self, code: &mut Code, tags: &[Tag], kernel: u32) -> Vec<Window> {
        let mut number = |value| code.number(code.address, value);
        let fixed = tags.iter().filter_map(|&tag| Some((tag, *self.addresses.fixed.get(&tag)?)));
        let mut windows: Vec<Window> =
            fixed.map(|(tag, (start, length))| Window { tag, start: number(start), length: number(length) }).collect();
        let mut start = number(self.next_start());
        for tag in self.addresses.sized_later.get(&kernel).cloned().unwrap_or_default() {
            if windows.len() == tags.len() {
                break;
            }
            let size = self.size(code, tag);
            let padded = code.with(Op::IAdd, size, 3 * PAGE - 1);
            let length = code.with(Op::BitwiseAnd, padded, !(PAGE - 1));
            windows.extend(tags.binary_search(&tag).is_ok().then_some(Window { tag, start, length }));
            start = code.integer(Op::IAdd, start, length);
        }
        windows
    }

    /// The bytes in a buffer or in a local argument.
    fn size(&mut self, code: &mut Code, tag: Tag) -> Id {
        if let Storage::LocalArray(count) = self.object(tag).storage {
            return code.with(Op::IMul, count, self.object(tag).size);
        }
        let view = self.view(code, tag);
        let count = code.add(code.uint, Draft::array_length(view.variable, 0));
        code.with(Op::IMul, count, view.stride())
    }

    /// Where the object starts that `tag` names, which is one of `tags`. Null and device memory start at 0.
    pub(super) fn address(&mut self, code: &mut Code, tags: &[Tag], tag: Id, kernel: u32) -> Id {
        let (zero, margin) = (code.number(code.address, 0), code.number(code.address, self.margin()));
        self.windows(code, tags, kernel).into_iter().fold(zero, |other, window| {
            let (is_it, base) = (code.test(Op::IEqual, tag, window.tag), code.integer(Op::IAdd, window.start, margin));
            code.select(is_it, base, other)
        })
    }

    /// Which of `tags` has `address` in its window.
    pub(super) fn locate(&mut self, code: &mut Code, tags: &[Tag], address: Id, kernel: u32) -> Id {
        self.windows(code, tags, kernel).into_iter().fold(code.word(DEVICE_MEMORY), |other, window| {
            let (distance, tag) = (code.integer(Op::ISub, address, window.start), code.word(window.tag));
            let is_it = code.emit(Op::ULessThan, code.bool, &[distance, window.length]);
            code.select(is_it, tag, other)
        })
    }
}
