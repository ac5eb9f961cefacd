//! Literals of floats.

use spirant_numeric::{Scalar, Value};

use super::Text;

impl Text {
    /// The shortest digits that read back as a finite float, with its sign, a point or an exponent, and no suffix.
    pub fn float(&mut self, value: Value) {
        let mut buffer = zmij::Buffer::new();
        self.push(match value.scalar() {
            Scalar::F64 => buffer.format(value.as_f64()),
            // A 16-bit float is a 32-bit one too.
            _ => buffer.format(value.as_f64() as f32),
        });
    }
}
