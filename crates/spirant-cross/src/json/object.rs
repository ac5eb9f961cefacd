//! JSON whose objects keep the order of their keys.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::Value;

#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Plain(Value),
    Object(Object),
    Objects(Vec<Object>),
}

pub struct Object(Vec<(Cow<'static, str>, Json)>);

impl Default for Object {
    /// With room for the keys of a member or a resource.
    fn default() -> Self {
        Self(Vec::with_capacity(6))
    }
}

impl Object {
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.0.push((key.into(), Json::Plain(value.into())));
        self
    }

    pub fn with_some(self, key: &'static str, value: Option<impl Into<Value>>) -> Self {
        value.into_iter().fold(self, |object, value| object.with(key, value))
    }

    /// The key is left out unless it is true.
    pub fn with_flag(self, key: &'static str, is_set: bool) -> Self {
        self.with_some(key, is_set.then_some(true))
    }

    pub fn with_list(mut self, key: &'static str, list: Vec<Self>) -> Self {
        self.0.push((key.into(), Json::Objects(list)));
        self
    }

    /// The key is left out if the list is empty.
    pub fn with_any(self, key: &'static str, list: Vec<Self>) -> Self {
        if list.is_empty() { self } else { self.with_list(key, list) }
    }

    /// The key is left out if the object is empty.
    pub fn with_object(mut self, key: impl Into<Cow<'static, str>>, object: Self) -> Self {
        self.0.extend((!object.0.is_empty()).then(|| (key.into(), Json::Object(object))));
        self
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
