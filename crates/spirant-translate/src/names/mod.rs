//! Gives each id a name that the target takes: the source's own where it can, and no name twice in a scope.

mod taken;
mod words;

use std::borrow::Cow;

use spirant_ir::{Id, Module, Table};

use self::taken::Name;
pub use self::taken::Taken;
pub use self::words::{Words, after};

/// Longer names are cut. WebGL takes 256 characters, and a suffix may follow.
const LONGEST: usize = 200;

/// A part of [`Namer::text`].
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

pub struct Namer {
    /// Whether the target has a meaning of its own for a word: a keyword, a type or a built-in function.
    is_reserved: fn(&str) -> bool,
    tidy: fn(&str) -> Option<Cow<'_, str>>,
    text: String,
    spans: Table<Span>,
    globals: Taken,
    locals: Taken,
    /// How many names have been made up. Those are `_1`, `_2` and so on, a form that no other name is left in.
    made_up: u32,
    first_made_up: Option<u32>,
}

impl Namer {
    pub fn new(module: &Module, is_reserved: fn(&str) -> bool) -> Self {
        let spans = Table::new(module);
        Self {
            is_reserved,
            tidy,
            text: String::new(),
            spans,
            globals: Taken::new(),
            locals: Taken::new(),
            made_up: 0,
            first_made_up: None,
        }
    }

    /// For a language that takes every identifier that C does, so that hosts find `_MainTex` by its name.
    pub fn for_c(module: &Module, is_reserved: fn(&str) -> bool) -> Self {
        Self { tidy: tidy_for_c, ..Self::new(module, is_reserved) }
    }

    /// The name of an id; empty until it has been given one.
    #[inline]
    pub fn get(&self, id: Id) -> &str {
        let Span { start, end } = self.spans[id];
        &self.text[start as usize..end as usize]
    }

    /// Gives an id exactly this name, as for a built-in, and keeps all others from it.
    pub fn set(&mut self, id: Id, name: &str) {
        self.globals.insert(name);
        self.bind(id, name);
    }

    /// Takes exactly this name for something outside functions, if it is free.
    pub fn reserve(&mut self, name: &str) -> bool {
        let number = name.strip_prefix('_').and_then(|digits| digits.parse::<u32>().ok());
        let may_be_made_up = |number| self.first_made_up.is_some_and(|first| (first..=self.made_up).contains(&number));
        let is_free = !(self.is_reserved)(name)
            && !self.locals.contains(Name::new(name))
            && number.is_none_or(|number| number <= u32::MAX / 2 && !may_be_made_up(number))
            && self.globals.insert(name);
        self.made_up = self.made_up.max(number.filter(|_| is_free).unwrap_or(0));
        is_free
    }

    /// Names something outside functions after its `OpName`. All of those come before the first local.
    pub fn name_global(&mut self, module: &Module, id: Id) -> &str {
        module.name_of(id).unwrap_or_default().lend(|wanted| self.name_global_after(id, wanted))
    }

    pub fn name_global_after(&mut self, id: Id, wanted: &str) -> &str {
        let name = self.fresh_global(wanted);
        self.bind(id, &name)
    }

    /// A name for something that has no id, such as a helper function.
    pub fn fresh_global(&mut self, wanted: &str) -> String {
        match (self.tidy)(wanted) {
            Some(stem) => {
                self.globals.unique(&stem, |name| self.locals.contains(name) || (self.is_reserved)(name.text)).into()
            }
            None => self.make_up(),
        }
    }

    /// Names a parameter, a variable or a value of the function being printed.
    pub fn name_local(&mut self, module: &Module, id: Id) -> &str {
        let start = self.text.len() as u32;
        let name_after = |wanted: &str| {
            let is_ruled_out = |name: Name<'_>| self.globals.contains(name) || (self.is_reserved)(name.text);
            (self.tidy)(wanted).map(|stem| self.text.push_str(self.locals.unique(&stem, is_ruled_out)))
        };
        if module.name_of(id).and_then(|wanted| wanted.lend(name_after)).is_none() {
            let number = self.next_number();
            self.text.push('_');
            self.text.push_str(itoa::Buffer::new().format(number));
        }
        self.spans[id] = Span { start, end: self.text.len() as u32 };
        self.get(id)
    }

    /// A name for a local that has no id.
    pub fn make_up(&mut self) -> String {
        ["_", itoa::Buffer::new().format(self.next_number())].concat()
    }

    fn next_number(&mut self) -> u32 {
        self.made_up += 1;
        self.first_made_up.get_or_insert(self.made_up);
        self.made_up
    }

    /// Lets the next function use the names of this one's locals.
    pub fn leave_function(&mut self) {
        self.locals.clear();
    }

    /// A name for member number `index` of a struct whose members have `taken` others so far.
    pub fn member(&self, wanted: &str, index: usize, taken: &mut Taken) -> String {
        let stem = (self.tidy)(wanted).unwrap_or_else(|| format!("m{index}").into());
        taken.unique(&stem, |name| (self.is_reserved)(name.text)).into()
    }

    fn bind(&mut self, id: Id, name: &str) -> &str {
        let start = self.text.len() as u32;
        self.text.push_str(name);
        self.spans[id] = Span { start, end: self.text.len() as u32 };
        self.get(id)
    }
}

/// An identifier that every target takes, made of a name in SPIR-V; none if nothing of use is left.
///
/// The signature after a function's name goes, and so does all that some language reserves: doubled underscores, a
/// leading underscore before a capital, and the prefixes of GLSL and WebGL.
fn tidy(name: &str) -> Option<Cow<'_, str>> {
    let plain = plain_length(name);
    let length = plain + name.bytes().skip(plain).take_while(|&byte| byte != b'(').count();
    let cut = (length > LONGEST).then(|| name[..length].char_indices().nth(LONGEST)).flatten();
    let kept = &name[..cut.map_or(length, |(at, _)| at)];
    let mut stem = if kept.len() <= plain { kept.into() } else { plain_letters(kept) };
    let rest = stem.strip_prefix('_');
    if rest.unwrap_or(&stem).bytes().all(|byte| byte.is_ascii_digit() || byte == b'_') {
        return None;
    }
    let is_reserved = rest.is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_uppercase()))
        || stem.starts_with(|letter: char| letter.is_ascii_digit())
        || has_reserved_prefix(&stem);
    if is_reserved {
        stem.to_mut().insert(0, 'v');
    }
    Some(stem)
}

/// How many bytes at the start of a name are letters, digits and single underscores.
fn plain_length(name: &str) -> usize {
    let mut previous = 0;
    let mut is_plain =
        |byte: u8| std::mem::replace(&mut previous, byte) != b'_' && byte == b'_' || byte.is_ascii_alphanumeric();
    name.bytes().position(|byte| !is_plain(byte)).unwrap_or(name.len())
}

/// A name with one underscore for each run of anything but letters and digits.
pub fn plain_letters(name: &str) -> Cow<'_, str> {
    let first = plain_length(name);
    if first == name.len() {
        return name.into();
    }
    let mut word = name[..first].to_owned();
    for letter in name[first..].chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }) {
        if letter != '_' || !word.ends_with('_') {
            word.push(letter);
        }
    }
    word.into()
}

/// Whether GLSL or WebGL keeps the names that start so.
pub fn has_reserved_prefix(name: &str) -> bool {
    name.starts_with("gl_") || name.starts_with("GL_") || name.starts_with("webgl_") || name.starts_with("_webgl_")
}

fn tidy_for_c(name: &str) -> Option<Cow<'_, str>> {
    let is_kept = name.len() <= LONGEST
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.contains(|letter: char| letter.is_ascii_alphabetic())
        && !name.starts_with(|first: char| first.is_ascii_digit())
        && !name.starts_with("__");
    if is_kept { Some(name.into()) } else { tidy(name) }
}

#[cfg(test)]
mod tests {
    use spirant_spirv::Version;

    use super::*;

    #[test]
    fn names_step_round_each_other_and_the_reserved_ones() {
        let mut namer = Namer::new(&Module::new(Version::V1_0), |word| word == "loop");
        let wanted =
            ["shade(vf3;", "shade(f1;", "shade_1", "loop", "a__b", "gl_Foo", "_Up", "3d", "", "_7", "цвет", "x_", "x_"];
        let given =
            ["shade", "shade_1", "shade_1_1", "loop_1", "a_b", "vgl_Foo", "v_Up", "v3d", "_1", "_2", "_3", "x_", "x_1"];
        assert_eq!(wanted.map(|name| namer.fresh_global(name)), given);
    }
}
