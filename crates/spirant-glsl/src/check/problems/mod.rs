//! The catalogue of what the checker can report, in glslang's words and in ours.

pub mod blocks;
pub mod built_ins;
pub mod calls;
pub mod declarations;
pub mod expressions;
pub mod layouts;
pub mod limitations;
pub mod qualifiers;
pub mod relaxed;
pub mod statements;
