//! Signatures in words, for an editor and for the list of candidates under a call that matches none.

use spirant_source::Names;
use spirant_source::recorder::Description;
use spirant_tree::{GenericKind, Scalar, Storage, Tree, Type};

use super::signature::{Component, Parameter, Pattern, Shapes};
use super::{Row, Search, sampling};
use crate::spelling::{glsl_type, scalar_name};

impl Search<'_> {
    /// A row's signature, such as `max(T, T)`, and what `T` may be.
    /// If the first argument is a sampler that a lookup cannot take, the lookup has none.
    #[cold]
    pub fn synopsis(&self, names: &Names, row: &Row) -> Option<String> {
        let parameters = self.spelt_parameters(row)?;
        let mut text = format!("`{}(", row.name());
        for (index, parameter) in parameters.iter().enumerate() {
            let (bracket, comma) = (if parameter.optional { "[" } else { "" }, if index == 0 { "" } else { ", " });
            text += &format!("{bracket}{comma}{}", self.parameter_text(names, parameter));
        }
        text += &"]".repeat(parameters.iter().filter(|parameter| parameter.optional).count());
        let meaning = self.meaning(row, &parameters).map(|meaning| format!(", where {meaning}"));
        Some(text + ")`" + &meaning.unwrap_or_default())
    }

    /// The same for an editor, with the result.
    #[cold]
    pub fn description(&self, names: &Names, row: &Row) -> Option<Description> {
        let parameters = self.spelt_parameters(row)?;
        let result = match (row.facts.result.pattern, self.arguments) {
            (Pattern::Ruled, &[Type::Texture(texture), ..]) => {
                glsl_type(self.tree, names, sampling::result(row, texture))
            }
            (pattern, _) => spell(self.tree, names, pattern),
        };
        let texts = parameters.iter().map(|parameter| {
            let text = self.parameter_text(names, parameter);
            if parameter.optional { format!("[{text}]") } else { text }
        });
        let result = if result.ends_with("...") { "" } else { &result };
        Some(Description::callable(result, row.name(), texts).with_facts(self.meaning(row, &parameters)))
    }

    fn spelt_parameters(&self, row: &Row) -> Option<Vec<Parameter>> {
        Some(match (row.parameters(), self.arguments) {
            ([Parameter { pattern: Pattern::Ruled, .. }], &[Type::Texture(texture), ..]) => {
                sampling::parameters(row, self.site, texture, Scalar::F32, 0)?.into_vec()
            }
            (parameters, _) => parameters.to_vec(),
        })
    }

    fn parameter_text(&self, names: &Names, parameter: &Parameter) -> String {
        let direction = match parameter.storage {
            Storage::ParameterOut => "out ",
            Storage::ParameterInOut => "inout ",
            _ => "",
        };
        direction.to_owned() + &spell(self.tree, names, parameter.pattern)
    }

    /// What `T` and `S` stand for, if the parameters use them.
    fn meaning(&self, row: &Row, parameters: &[Parameter]) -> Option<String> {
        let uses = |test: fn(Pattern) -> bool| parameters.iter().any(|parameter| test(parameter.pattern));
        let domain = row.facts.domain;
        let scalars = domain.scalars(self.site, None).map(scalar_name).collect::<Vec<_>>().join(", ");
        if uses(|pattern| pattern == Pattern::Shaped(Component::Same)) {
            let shape = match domain.shapes {
                shapes if shapes.contains(Shapes::SCALAR) => "a scalar or vector",
                shapes if shapes.contains(Shapes::VECTOR) => "a vector",
                shapes if shapes.contains(Shapes::OBLONG_MATRIX) => "a matrix",
                _ => "a square matrix",
            };
            Some(format!("T is {shape} of S: {scalars}"))
        } else if uses(|pattern| matches!(pattern, Pattern::Sized(Component::Same, _) | Pattern::AnyVector)) {
            Some(format!("S is one of {scalars}"))
        } else {
            None
        }
    }
}

fn spell(tree: &Tree, names: &Names, pattern: Pattern) -> String {
    let component = |component| match component {
        Component::Is(scalar) => scalar_name(scalar),
        Component::Signed => "signed S",
        Component::Unsigned => "unsigned S",
        Component::Widened | Component::Resized(_) => "wider S",
        Component::Same => "S",
    };
    let sized = |of, size| match (of, size) {
        (Component::Is(scalar), _) => glsl_type(tree, names, Type::vector(scalar, size)),
        (_, 1) => component(of).to_owned(),
        _ => format!("vector of {size} {}", component(of)),
    };
    let word = match pattern {
        Pattern::Fixed(ty) => return glsl_type(tree, names, ty),
        Pattern::Shaped(Component::Same) => "T",
        Pattern::Shaped(of) => return format!("scalar or vector of {}", component(of)),
        Pattern::Sized(of, size) => return sized(of, size),
        Pattern::Array(of, size, 0) => return format!("{}[]", sized(of, size)),
        Pattern::Array(of, size, length) => return format!("{}[{length}]", sized(of, size)),
        Pattern::LongVector(scalar, length) => return format!("vector<{}, {length}>", scalar_name(scalar)),
        Pattern::Generic(kind) if kind.is_matrix() => "cooperative matrix",
        Pattern::Generic(kind) if kind.is_vector() => "cooperative vector",
        Pattern::Generic(GenericKind::TensorLayout) => "tensor layout",
        Pattern::Generic(GenericKind::TensorView) => "tensor view",
        Pattern::Generic(_) => "tensor",
        Pattern::AnyVector => "vector of S",
        Pattern::Word => "uint",
        Pattern::Buffer => "array",
        Pattern::Footprint => "footprint",
        Pattern::Texture(class) => class.noun(),
        Pattern::Address => "integer coordinates",
        Pattern::Sample => "sample if multisampled",
        Pattern::Level => "level if mipmapped",
        Pattern::Point(_) | Pattern::LayeredPoint => "coordinates",
        Pattern::Ruled => "sampler, coordinates, ...",
        _ => "...",
    };
    word.to_owned()
}
