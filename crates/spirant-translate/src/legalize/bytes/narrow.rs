//! Numbers of 8 or 16 bits, within the words of a buffer.

use spirant_ir::{Build, Id};
use spirant_spirv::{Op, Scope};

use super::{Address, ByteAccess};
use crate::Result;
use crate::legalize::Code;

pub(super) fn load(
    target: &mut (impl ByteAccess + ?Sized),
    code: &mut Code<'_>,
    address: Address,
    ty: Id,
) -> Result<Id> {
    let uint = code.module.int_type(32, false);
    let (address, shift) = within_word(code, address);
    let word = target.load(code, address, uint)?;
    let low = shifted(code, Op::ShiftRightLogical, word, shift);
    let unsigned = code.signed_type(ty, false);
    let narrow = code.resize(unsigned, low);
    Ok(code.cast(ty, narrow))
}

/// Other invocations may write the rest of the word meanwhile, so this takes two atomic steps.
pub(super) fn store(
    target: &mut (impl ByteAccess + ?Sized),
    code: &mut Code<'_>,
    address: Address,
    scalar: Id,
) -> Result<()> {
    let uint = code.module.int_type(32, false);
    let width = code.width(code.type_of(scalar));
    let ones = code.module.uint((1 << width) - 1);
    let narrow = code.with_sign(scalar, false);
    let bits = code.resize(uint, narrow);
    let (address, shift) = within_word(code, address);
    let [mask, bits] = [ones, bits].map(|low| shifted(code, Op::ShiftLeftLogical, low, shift));
    let others = code.unary(Op::Not, mask);
    let [device, relaxed] = [Scope::Device.0, 0].map(|number| code.module.uint(number));
    for (op, value) in [(Op::AtomicAnd, others), (Op::AtomicOr, bits)] {
        let pointer = target.pointer(code, address, uint)?;
        code.emit(op, uint, &[pointer, device, relaxed, value]);
    }
    Ok(())
}

fn shifted(code: &mut Code<'_>, op: Op, word: Id, shift: Id) -> Id {
    if code.module.index(shift) == Some(0) { word } else { code.binary(op, word, shift) }
}

/// The address of the word that holds a byte, and how many of its bits come before that.
fn within_word(code: &mut Code<'_>, address: Address) -> (Address, Id) {
    if address.moves_by(4) {
        return (Address { constant: address.constant & !3, ..address }, code.module.uint(address.constant % 4 * 8));
    }
    let offset = address.offset(code);
    let word = code.by(Op::BitwiseAnd, offset, !3u64);
    let byte = code.by(Op::BitwiseAnd, offset, 3u64);
    (Address { dynamic: Some(word), constant: 0, strides: 4, ..address }, code.by(Op::IMul, byte, 8u64))
}
