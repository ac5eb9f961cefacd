//! Gives each id a name that the target takes: the source's own where it can, and no name twice in a scope.

use hashbrown::HashMap;
use spirant_ir::{Id, Module, Table};

/// Longer names are cut. WebGL takes 256 characters, and a suffix may follow.
const LONGEST: usize = 200;

/// A part of [`Namer::text`].
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    end: u32,
}

/// The names of one scope, each with the last suffix that was tried for it.
pub type Taken = HashMap<String, u32>;

pub struct Namer {
    /// Whether the target has a meaning of its own for a word: a keyword, a type or a built-in function.
    is_reserved: fn(&str) -> bool,
    tidy: fn(&str) -> Option<String>,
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
        self.globals.entry_ref(name).or_insert(0);
        self.bind(id, name);
    }

    /// Takes exactly this name for something outside functions, if it is free.
    pub fn reserve(&mut self, name: &str) -> bool {
        let number = name.strip_prefix('_').and_then(|digits| digits.parse::<u32>().ok());
        let may_be_made_up = |number| self.first_made_up.is_some_and(|first| (first..=self.made_up).contains(&number));
        let is_free = !(self.is_reserved)(name)
            && !self.locals.contains_key(name)
            && number.is_none_or(|number| number <= u32::MAX / 2 && !may_be_made_up(number))
            && self.globals.try_insert(name.into(), 0).is_ok();
        self.made_up = self.made_up.max(number.filter(|_| is_free).unwrap_or(0));
        is_free
    }

    /// Names something outside functions after its `OpName`. All of those come before the first local.
    pub fn name_global(&mut self, module: &Module, id: Id) -> &str {
        self.name_global_after(id, &module.stated_name(id))
    }

    pub fn name_global_after(&mut self, id: Id, wanted: &str) -> &str {
        let name = self.fresh_global(wanted);
        self.bind(id, &name)
    }

    /// A name for something that has no id, such as a helper function.
    pub fn fresh_global(&mut self, wanted: &str) -> String {
        match (self.tidy)(wanted) {
            Some(stem) => unique(stem, self.is_reserved, &mut self.globals, &self.locals),
            None => self.make_up(),
        }
    }

    /// Names a parameter, a variable or a value of the function being printed.
    pub fn name_local(&mut self, module: &Module, id: Id) -> &str {
        let name = match (self.tidy)(&module.stated_name(id)) {
            Some(stem) => unique(stem, self.is_reserved, &mut self.locals, &self.globals),
            None => self.make_up(),
        };
        self.bind(id, &name)
    }

    /// A name for a local that has no id.
    pub fn make_up(&mut self) -> String {
        self.made_up += 1;
        self.first_made_up.get_or_insert(self.made_up);
        ["_", itoa::Buffer::new().format(self.made_up)].concat()
    }

    /// Lets the next function use the names of this one's locals.
    pub fn leave_function(&mut self) {
        self.locals.clear();
    }

    /// A name for member number `index` of a struct whose members have `taken` others so far.
    pub fn member(&self, wanted: &str, index: usize, taken: &mut Taken) -> String {
        unique((self.tidy)(wanted).unwrap_or_else(|| format!("m{index}")), self.is_reserved, taken, &Taken::new())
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
fn tidy(name: &str) -> Option<String> {
    let mut stem = String::with_capacity(name.len());
    for letter in name.chars().take_while(|&letter| letter != '(').take(LONGEST) {
        let letter = if letter.is_ascii_alphanumeric() { letter } else { '_' };
        if letter != '_' || !stem.ends_with('_') {
            stem.push(letter);
        }
    }
    let rest = stem.strip_prefix('_');
    if rest.unwrap_or(&stem).bytes().all(|byte| byte.is_ascii_digit() || byte == b'_') {
        return None;
    }
    let is_reserved = rest.is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_uppercase()))
        || stem.starts_with(|letter: char| letter.is_ascii_digit())
        || ["gl_", "GL_", "webgl_", "_webgl_"].iter().any(|prefix| stem.starts_with(prefix));
    if is_reserved {
        stem.insert(0, 'v');
    }
    Some(stem)
}

fn tidy_for_c(name: &str) -> Option<String> {
    let is_kept = name.len() <= LONGEST
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && name.contains(|letter: char| letter.is_ascii_alphabetic())
        && !name.starts_with(|first: char| first.is_ascii_digit())
        && !name.starts_with("__");
    if is_kept { Some(name.into()) } else { tidy(name) }
}

fn unique(stem: String, is_reserved: fn(&str) -> bool, taken: &mut Taken, others: &Taken) -> String {
    let mut suffix = taken.get(&stem).copied().unwrap_or(0);
    let mut name = stem.clone();
    while taken.contains_key(&name) || others.contains_key(&name) || is_reserved(&name) {
        suffix += 1;
        name = format!("{}_{suffix}", stem.trim_end_matches('_'));
    }
    if suffix > 0 {
        taken.insert(stem, suffix);
    }
    taken.insert(name.clone(), 0);
    name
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
