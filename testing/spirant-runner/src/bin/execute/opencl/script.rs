//! The tests that a kernel's file states in its first comment, in the format of piglit's `cl-program-tester`.

/// The keys and values of `[config]` or of a `[test]`.
type Section = Vec<(String, String)>;

#[derive(Default)]
pub struct Script {
    config: Section,
    tests: Vec<Section>,
}

#[derive(Clone, Copy)]
pub struct Test<'a> {
    config: &'a Section,
    own: &'a Section,
}

fn values<'a>(section: &'a Section, key: &str) -> impl Iterator<Item = &'a str> {
    section.iter().filter(move |entry| entry.0 == key).map(|entry| &*entry.1)
}

impl Script {
    pub fn parse(text: &str) -> Self {
        let text = text.split_once("/*!").and_then(|(_, rest)| rest.split_once("!*/")).map_or(text, |parts| parts.0);
        let lines: String =
            text.lines().flat_map(|line| [line.split('#').next().unwrap_or("").trim_end(), "\n"]).collect();
        let mut script = Self::default();
        for line in lines.replace("\\\n", " ").lines().map(str::trim) {
            if line == "[test]" {
                script.tests.push(Section::new());
            } else if let Some((key, value)) = line.split_once(':') {
                script.tests.last_mut().unwrap_or(&mut script.config).push((key.trim().into(), value.trim().into()));
            }
        }
        script
    }

    pub fn config(&self, key: &str) -> Option<&str> {
        values(&self.config, key).next()
    }

    pub fn tests(&self) -> impl Iterator<Item = Test<'_>> {
        self.tests.iter().map(|own| Test { config: &self.config, own })
    }
}

impl<'a> Test<'a> {
    /// The test's own value, or else that of its file.
    pub fn get(self, key: &str) -> Option<&'a str> {
        self.all(key).chain(values(self.config, key)).next()
    }

    pub fn all(self, key: &str) -> impl Iterator<Item = &'a str> {
        values(self.own, key)
    }
}
