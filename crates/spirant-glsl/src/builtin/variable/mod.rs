//! The built-in variables, blocks, structs and constants, as tables.
//!
//! A name may have several rows; the first that a shader's [`Setting`] is offered counts. Nothing is declared in
//! advance: the checker looks a name up here when its scopes do not have it.

mod aggregates;
mod compute;
mod enumerants;
mod fixed_function;
mod graphics;
mod limits;
mod rays;
mod row;
mod spelling;
mod table;

use aggregates::anonymous_block;
pub(crate) use aggregates::{Block, Record};
use row::Table;
pub(crate) use row::{Constant, Length, Row, Setting, Shape};
pub(crate) use spelling::{dump_name, own_storage_name};
use spirant_tree::Stage;

/// The tables, those with the commonest names first.
fn tables() -> [Table; 10] {
    [
        compute::work_groups(),
        graphics::before_rasterization(),
        graphics::fragment(),
        compute::subgroups(),
        compute::meshes(),
        rays::variables(),
        enumerants::constants(),
        limits::constants(),
        fixed_function::variables(),
        aggregates::type_names(),
    ]
}

fn entries() -> impl Iterator<Item = (&'static str, &'static Row)> {
    tables().into_iter().flat_map(Table::entries)
}

/// The row of a variable, a constant or a struct type, whose name is not empty.
/// The members of the anonymous block have none.
pub(crate) fn find(name: &str, setting: &Setting) -> Option<&'static Row> {
    tables().into_iter().find_map(|table| table.find(name, |row| row.is_offered(setting)))
}

/// The names that stand for another variable, each with that variable.
pub(crate) fn aliases(setting: &Setting) -> &'static [(&'static str, &'static str)] {
    match setting.stage {
        Stage::AnyHit | Stage::ClosestHit => &[("gl_HitTEXT", "gl_RayTmaxEXT"), ("gl_HitTNV", "gl_RayTmaxNV")],
        Stage::Vertex if setting.relaxed => &[("gl_VertexID", "gl_VertexIndex"), ("gl_InstanceID", "gl_InstanceIndex")],
        _ => &[],
    }
}

fn anonymous_members(setting: Setting) -> impl Iterator<Item = &'static str> {
    let members = anonymous_block(&setting).and_then(|row| match row.shape {
        Shape::Block(block) => Some(block.members(row.storage, setting)),
        _ => None,
    });
    members.into_iter().flatten().map(|(name, _)| name)
}

/// The row of the block without an instance name, if `name` is one of its members.
pub(crate) fn block_that_declares(name: &str, setting: &Setting) -> Option<&'static Row> {
    anonymous_block(setting).filter(|_| anonymous_members(*setting).any(|member| member == name))
}

/// The names of all variables and constants, some more than once.
pub(crate) fn names(setting: Setting) -> impl Iterator<Item = &'static str> {
    let offered = entries().filter(move |(_, row)| row.is_offered(&setting) && row.defined_type().is_none());
    offered.map(|(name, _)| name).chain(anonymous_members(setting))
}
