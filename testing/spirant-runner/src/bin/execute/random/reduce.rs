//! Shrinks a generated program by whole lines. The generator lays programs out so that this keeps them well defined.

/// Removes statements and blocks, and the braces around blocks, for as long as `still_fails` holds.
pub fn reduce(text: &str, mut still_fails: impl FnMut(&str) -> bool) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    loop {
        let before = lines.len();
        // Backwards, so that uses go before their declarations.
        for start in (0..before).rev() {
            let Some(end) = block_end(&lines, start) else { continue };
            let without = [&lines[..start], &lines[end + 1..]].concat();
            let unwrapped =
                (end > start).then(|| [&lines[..start], &lines[start + 1..end], &lines[end + 1..]].concat());
            if let Some(smaller) =
                std::iter::once(without).chain(unwrapped).find(|lines| still_fails(&lines.join("\n")))
            {
                lines = smaller;
            }
        }
        if lines.len() == before {
            return lines.join("\n") + "\n";
        }
    }
}

/// The line on which the braces that open at `start` are all closed. Directives and closing lines start nothing.
fn block_end(lines: &[&str], start: usize) -> Option<usize> {
    if lines.get(start)?.trim_start().starts_with(['#', '}']) {
        return None;
    }
    let mut depth = 0;
    let end = (start..lines.len()).find(|&index| {
        depth += lines[index].matches('{').count() as isize - lines[index].matches('}').count() as isize;
        depth <= 0
    });
    end.filter(|_| depth == 0)
}

#[test]
fn keeps_only_what_the_failure_needs() {
    let text = "#version 450\nvoid main() {\nint a;\nint b;\nif (b) {\nb;\nfault(a);\n}\nwhile (b) {\nb;\n}\n}\n";
    let still_fails = |text: &str| ["main", "int a", "fault"].iter().all(|part| text.contains(part));
    assert_eq!(reduce(text, still_fails), "#version 450\nvoid main() {\nint a;\nfault(a);\n}\n");
}
