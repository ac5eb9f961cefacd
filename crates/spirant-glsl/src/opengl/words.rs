//! A glance at a text, before it is known how to read it.

/// The names, keywords and numbers outside comments, in order.
pub(crate) fn words(mut text: &str) -> impl Iterator<Item = &str> {
    let is_of_word = |next: char| next.is_ascii_alphanumeric() || next == '_';
    std::iter::from_fn(move || {
        loop {
            text = &text[text.find(|next| is_of_word(next) || next == '/')?..];
            if let Some(comment) = text.strip_prefix("/*") {
                text = comment.split_once("*/")?.1;
            } else if text.starts_with("//") {
                text = text.split_once('\n')?.1;
            } else if let Some(rest) = text.strip_prefix('/') {
                text = rest;
            } else {
                let word;
                (word, text) = text.split_at(text.find(|next| !is_of_word(next)).unwrap_or(text.len()));
                return Some(word);
            }
        }
    })
}
