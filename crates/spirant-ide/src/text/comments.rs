//! Comments.

use super::line_at;

/// The comment that ends on the line above an offset, or else the one that ends its own line, without its marks.
pub fn comment_above(text: &str, offset: usize) -> Option<String> {
    let line = line_at(text, offset);
    let above = text[..line.start].strip_suffix('\n').unwrap_or_default().trim_end_matches(['\r', ' ', '\t']);
    let mut lines: Vec<_> = match above.strip_suffix("*/").and_then(|before| before.rsplit_once("/*")) {
        Some((before, block)) if before.trim_end_matches([' ', '\t']).ends_with('\n') || before.is_empty() => {
            block.lines().map(|line| line.trim().trim_start_matches(['*', '!'])).collect()
        }
        _ => {
            let upwards = above.rsplit('\n').map_while(|line| line.trim().strip_prefix("//"));
            let mut lines: Vec<_> = upwards.collect();
            lines.reverse();
            lines
        }
    };
    if lines.is_empty() {
        lines.extend(text[offset..line.end].split_once("//").map(|(_, comment)| comment));
    }
    let lines: Vec<_> = lines.iter().map(|line| line.trim_start_matches(['/', '!']).trim()).collect();
    Some(lines.join("\n").trim().to_owned()).filter(|comment| !comment.is_empty())
}

/// Where the comment starts that is open at the end of a text.
pub fn open_comment(text: &str) -> Option<usize> {
    let mut end = 0;
    while let Some(slash) = text[end..].find('/').map(|distance| end + distance) {
        end = match text.as_bytes().get(slash + 1) {
            Some(b'/') => line_at(text, slash).end,
            Some(b'*') if let Some(length) = text[slash + 2..].find("*/") => slash + length + 4,
            Some(b'*') => return Some(slash),
            _ => slash + 1,
        };
    }
    None
}

#[test]
fn a_comment_counts_if_nothing_is_between() {
    let comment = |text: &str| comment_above(text, text.rfind("int").unwrap());
    assert_eq!(comment("// a\n\n/// b\r\n// c\r\nint x;").as_deref(), Some("b\nc"));
    assert_eq!(comment("/** a\n * b\n */\nint x;").as_deref(), Some("a\nb"));
    assert_eq!(comment("float y; // a\nint x; // b").as_deref(), Some("b"));
    assert_eq!([comment("// a\n\nint x;"), comment("float y; /* a */\nint x;")], [None, None]);
}
