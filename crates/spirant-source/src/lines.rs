//! Finds the line of a byte in constant time. Listings, dumps and debug information ask for that of every token.

const BLOCK_BYTES: usize = 32;

#[derive(Clone, Debug)]
pub struct Lines {
    /// The offset of each line, and then one that is past any.
    starts: Vec<u32>,
    /// For each block of the text, the index of the line that holds its first byte.
    firsts: Vec<u32>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let (mut starts, mut firsts) = (vec![0], Vec::with_capacity(text.len() / BLOCK_BYTES + 1));
        for (line, end) in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).enumerate() {
            firsts.resize(end / BLOCK_BYTES + 1, line as u32);
            starts.push(end as u32 + 1);
        }
        Self { starts, firsts }
    }

    /// The number of the line that holds an offset, from 1, and where it starts. The end of the text has a line too.
    #[inline]
    pub fn at(&self, offset: usize) -> (u32, usize) {
        let mut line = self.firsts[offset / BLOCK_BYTES] as usize;
        while self.starts[line + 1] as usize <= offset {
            line += 1;
        }
        (line as u32 + 1, self.starts[line] as usize)
    }
}

#[test]
fn every_offset_is_on_the_line_that_counting_gives() {
    let text: String = (0..3 * BLOCK_BYTES).map(|length| "x".repeat(length) + "\n\n").collect();
    for text in ["", "x", &text, text.trim_end()] {
        let lines = Lines::new(text);
        for offset in 0..=text.len() {
            let before = &text[..offset];
            assert_eq!(
                lines.at(offset),
                (before.split('\n').count() as u32, before.rfind('\n').map_or(0, |at| at + 1))
            );
        }
    }
}
