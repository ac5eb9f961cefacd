//! Appending to text. It is held as bytes, because the strings in a module need not be UTF-8.

use std::fmt::Arguments;
use std::io::Write;

pub(crate) trait Output {
    fn put(&mut self, text: &str);
    fn put_integer(&mut self, value: impl itoa::Integer);
    fn put_spaces(&mut self, count: usize);
    fn put_fmt(&mut self, arguments: Arguments<'_>);
}

impl Output for Vec<u8> {
    #[inline]
    fn put(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn put_integer(&mut self, value: impl itoa::Integer) {
        self.put(itoa::Buffer::new().format(value));
    }

    #[inline]
    fn put_spaces(&mut self, count: usize) {
        self.resize(self.len() + count, b' ');
    }

    fn put_fmt(&mut self, arguments: Arguments<'_>) {
        // Writing to a vector cannot fail.
        _ = self.write_fmt(arguments);
    }
}
