//! The kinds of programs.

#![deny(missing_docs, reason = "users see these items")]

use spirant_tree::Stage;

use crate::lexer::{Lexer, Token};
use crate::types::Type;

/// What an SkSL program is for, which decides its rules and its `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A fragment shader.
    Fragment,
    /// A vertex shader.
    Vertex,
    /// A compute shader.
    Compute,
    /// A runtime effect that gives the color at a position.
    Shader,
    /// The same, with what Skia allows only its own effects.
    PrivateShader,
    /// A runtime effect that makes one color from another.
    ColorFilter,
    /// A runtime effect that makes one color from two.
    Blender,
    /// The vertex program of a mesh, which can only be checked.
    MeshVertex,
    /// The fragment program of a mesh, which can only be checked.
    MeshFragment,
}

impl Kind {
    /// The kind that `skslc` takes a file with this extension for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "sksl" | "frag" => Self::Fragment,
            "vert" => Self::Vertex,
            "compute" => Self::Compute,
            "rts" => Self::Shader,
            "privrts" => Self::PrivateShader,
            "rtcf" => Self::ColorFilter,
            "rtb" => Self::Blender,
            "mvert" => Self::MeshVertex,
            "mfrag" => Self::MeshFragment,
            _ => return None,
        })
    }

    /// The kind of runtime effect that has a `main` like the one in `text`, if there is one.
    pub fn of_effect(text: &str) -> Option<Self> {
        match parameters_of_main(text)?[..] {
            [position] if position == Type::FLOAT2 => Some(Self::Shader),
            [color] if color.is_color() => Some(Self::ColorFilter),
            [source, destination] if source.is_color() && destination.is_color() => Some(Self::Blender),
            _ => None,
        }
    }

    /// The stage of its module.
    pub fn stage(self) -> Stage {
        match self {
            Self::Vertex | Self::MeshVertex => Stage::Vertex,
            Self::Compute => Stage::Compute,
            _ => Stage::Fragment,
        }
    }

    /// Whether the rules for runtime effects apply.
    pub fn is_effect(self) -> bool {
        !matches!(self, Self::Fragment | Self::Vertex | Self::Compute)
    }
}

/// The types of the parameters of `main`, if it returns a color. The kind decides how a program is parsed, so this goes
/// by tokens alone.
fn parameters_of_main(text: &str) -> Option<Vec<Type>> {
    let mut lexer = Lexer::new(text, true);
    let mut tokens = std::iter::repeat_with(|| lexer.next()).take_while(|&(token, _)| token != Token::End);
    let (mut result, mut name) = (tokens.next()?, tokens.next()?);
    loop {
        let next = tokens.next()?;
        if let (Token::Type(result), Token::Mark(b'(')) = (result.0, next.0)
            && &text[name.1.range()] == "main"
        {
            let parameters = tokens.map(|(token, _)| token).take_while(|&token| token != Token::Mark(b')'));
            let types = parameters.filter_map(|token| if let Token::Type(ty) = token { Some(ty) } else { None });
            return result.is_color().then(|| types.collect());
        }
        (result, name) = (name, next);
    }
}
