//! The rules that span instructions. They run last, and may rely on every instruction being sound.

mod block_layout;
mod built_ins;
mod debug_sources;
mod decorations;
mod entry_points;
mod floats;
mod interfaces;
mod locations;
mod modes;
mod opengl;
mod textures;
mod variable_pointers;

use crate::error::Check;
use crate::index::Index;

pub fn check(index: &Index<'_>) -> Check {
    entry_points::check(index)?;
    modes::check(index)?;
    decorations::check(index)?;
    interfaces::check(index)?;
    block_layout::check(index)?;
    built_ins::check(index)?;
    variable_pointers::check(index)?;
    floats::check(index)?;
    textures::check(index)?;
    opengl::check(index)?;
    debug_sources::check(index)
}
