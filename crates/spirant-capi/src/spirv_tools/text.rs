//! Assembling and disassembling.

use std::io::{self, Write};

use spirant::spirv::{self, AssembleOptions, DisassembleOptions, Module};

use super::environments::Context;
use super::results::{Binary, Complaint, Failure, Listing, Status, answer};
use crate::foreign::{Out, Text, put, slice};

const PRESERVE_NUMERIC_IDS: u32 = 1 << 1;
const PRINT: u32 = 1 << 1;

/// `spv_binary_to_text_options_t`.
fn disassemble_options(bits: u32) -> DisassembleOptions {
    let has = |bit: u32| bits >> bit & 1 != 0;
    let mut options = DisassembleOptions::default();
    options.color = has(2);
    options.no_indent = !has(3);
    options.offsets = has(4);
    options.no_header = has(5);
    options.raw_ids = !has(6);
    options.comments = has(7);
    options.nested_indent = has(8);
    options.reorder_blocks = has(9);
    options.allow_unknown = has(10);
    options
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn spvTextToBinary(
    context: Option<&Context>,
    text: Text,
    length: usize,
    out: Out<'_, Box<Binary>>,
    complaint: Complaint<'_>,
) -> Status {
    unsafe { spvTextToBinaryWithOptions(context, text, length, 0, out, complaint) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn spvTextToBinaryWithOptions(
    context: Option<&Context>,
    text: Text,
    length: usize,
    bits: u32,
    out: Out<'_, Box<Binary>>,
    complaint: Complaint<'_>,
) -> Status {
    answer(complaint, || {
        let mut options = AssembleOptions::default();
        options.version = Some(context.ok_or_else(|| Failure::null("context"))?.version);
        options.preserve_numeric_ids = bits & PRESERVE_NUMERIC_IDS != 0;
        let out = out.ok_or_else(|| Failure::null("place for the module"))?;
        out.write(Binary::new(spirv::assemble(unsafe { text.counted(length) }, options)?));
        Ok(Status::SUCCESS)
    })
}

#[unsafe(no_mangle)]
pub(super) unsafe extern "C" fn spvBinaryToText(
    _: Option<&Context>,
    words: *const u32,
    count: usize,
    bits: u32,
    out: Out<'_, Box<Listing>>,
    complaint: Complaint<'_>,
) -> Status {
    answer(complaint, || {
        let module = Module::from_words(unsafe { slice(words, count) })?;
        let text = spirv::disassemble_to_bytes(&module, disassemble_options(bits));
        let text = text.map_err(|error| Failure::reading(&module, error))?;
        if bits & PRINT == 0 {
            put(out, Listing::new(text));
        } else {
            io::stdout().write_all(&text).map_err(|error| Failure::new(Status::INTERNAL, error))?;
        }
        Ok(Status::SUCCESS)
    })
}
