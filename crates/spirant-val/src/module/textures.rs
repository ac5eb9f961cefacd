//! Qualcomm's textures for image processing and its tile attachments, which only some image instructions take.

use hashbrown::HashSet;
use spirant_spirv::{Class, Decoration, Op, StorageClass};

use crate::error::Check;
use crate::index::{Index, Inst};

const FOR_PROCESSING: [Decoration; 3] =
    [Decoration::WeightTextureQCOM, Decoration::BlockMatchTextureQCOM, Decoration::BlockMatchSamplerQCOM];

pub fn check(index: &Index<'_>) -> Check {
    let processed = index.decorations.all().iter().filter(|one| FOR_PROCESSING.contains(&one.decoration));
    check_users(index, processed.map(|one| one.target).collect(), |user, id| {
        let processes = user.op().name().ends_with("QCOM") && user.op() != Op::ImageGatherQCOM;
        ensure!(user, processes, "%{id} is decorated for image processing, and so is for nothing else");
        Ok(())
    })?;
    let tiles = index.globals.iter().filter(|global| global.storage == StorageClass::TileAttachmentQCOM);
    check_users(index, tiles.map(|global| global.id).collect(), |user, _| {
        let queries = user.op().name().starts_with("ImageQuery");
        ensure!(user, !queries, rule "TileAttachmentQCOM-10697", "a tile attachment cannot be queried");
        Ok(())
    })
}

/// Checks each image instruction that takes what one of some variables holds.
fn check_users(index: &Index<'_>, mut derived: HashSet<u32>, check: fn(Inst<'_>, u32) -> Check) -> Check {
    if derived.is_empty() {
        return Ok(());
    }
    index.for_each_use(|user, id| {
        match user.op() {
            _ if !derived.contains(&id) => {}
            ops![Load SampledImage Image CopyObject AccessChain] => _ = derived.insert(user.word(2)),
            op if op.class() == Class::Image => check(user, id)?,
            _ => {}
        }
        Ok(())
    })
}
