//! Signatures in words, for the list of candidates under a call that matches none.

use spirant_source::Names;
use spirant_tree::{GenericKind, Scalar, Storage, Tree, Type};

use super::signature::{Component, Parameter, Pattern, Shapes};
use super::{Row, Search, sampling};
use crate::spelling::{glsl_type, scalar_name};

impl Search<'_> {
    /// A row's signature, such as `max(T, T)`, and what `T` may be.
    /// If the first argument is a sampler that a lookup cannot take, the lookup has none.
    #[cold]
    pub fn synopsis(&self, names: &Names, row: &Row) -> Option<String> {
        let ruled;
        let parameters = match (row.parameters(), self.arguments) {
            ([Parameter { pattern: Pattern::Ruled, .. }], &[Type::Texture(texture), ..]) => {
                ruled = sampling::parameters(row, self.site, texture, Scalar::F32, 0)?;
                &ruled[..]
            }
            (parameters, _) => parameters,
        };
        let mut text = format!("`{}(", row.name());
        for (index, parameter) in parameters.iter().enumerate() {
            let direction = match parameter.storage {
                Storage::ParameterOut => "out ",
                Storage::ParameterInOut => "inout ",
                _ => "",
            };
            let (bracket, comma) = (if parameter.optional { "[" } else { "" }, if index == 0 { "" } else { ", " });
            text += &format!("{bracket}{comma}{direction}{}", spell(self.tree, names, parameter.pattern));
        }
        text += &"]".repeat(parameters.iter().filter(|parameter| parameter.optional).count());
        Some(text + ")`" + &self.meaning(row, parameters))
    }

    /// What `T` and `S` stand for, if the parameters use them.
    fn meaning(&self, row: &Row, parameters: &[Parameter]) -> String {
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
            format!(", where T is {shape} of S: {scalars}")
        } else if uses(|pattern| matches!(pattern, Pattern::Sized(Component::Same, _) | Pattern::AnyVector)) {
            format!(", where S is one of {scalars}")
        } else {
            String::new()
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
