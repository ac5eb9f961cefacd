//! Whether two stages' blocks take the bytes that they share for the same values.
//!
//! Vulkan leaves that to the host, but one buffer cannot suit both if they do not. The rules are those by which the
//! linker compares sources, so that modules fare the same: a block may leave out members, and names need not agree.

use hashbrown::{HashMap, HashSet};

use super::{Claim, Entry, quoted};
use crate::Limit;
use crate::reflect::{Dimension, Element, Member, Struct, Type};

/// A declaration is compared with this many before it. Only a pipeline that traces rays can have more.
const MOST_COMPARED: usize = 8;

/// Each of some declarations with those before it.
pub(super) fn pairs<T>(declarations: &[T]) -> impl Iterator<Item = [&T; 2]> {
    declarations.iter().enumerate().flat_map(|(position, second)| {
        declarations[..position.min(MOST_COMPARED)].iter().map(move |first| [first, second])
    })
}

pub(super) struct Blocks<'r> {
    structs: &'r [Struct],
    /// How many members have been looked at.
    work: usize,
}

impl<'r> Blocks<'r> {
    pub fn new(structs: &'r [Struct]) -> Self {
        Self { structs, work: 0 }
    }

    /// Past the limit all blocks agree, so that the comparison soon ends.
    pub fn check_work(&self) -> Result<(), Limit> {
        Limit::REVISITS.admit(self.work)
    }

    /// What two stages have in the first members on which their blocks disagree.
    pub fn compare(&mut self, stages: [&Entry<'_>; 2], types: [&Type; 2]) -> Option<[Claim; 2]> {
        let [Element::Struct { index: ours }, Element::Struct { index: theirs }] = types.map(|ty| ty.element) else {
            return None;
        };
        if ours == theirs {
            return None;
        }
        let [ours, theirs] = self.visit([ours, theirs])?.map(|block| {
            let mut members = Vec::from_iter(&block.members);
            members.sort_by_key(|member| member.offset);
            members
        });
        let is_one_block = types[0].name == types[1].name;
        let members = self.overlapping([&ours, &theirs]).or_else(|| moved(&ours, &theirs).filter(|_| is_one_block))?;
        Some([0, 1].map(|side| stages[side].has(describe(members[side]))))
    }

    fn visit(&mut self, indices: [usize; 2]) -> Option<[&'r Struct; 2]> {
        let pair = indices.map(|index| &self.structs[index]);
        self.work = self.work.saturating_add(pair[0].members.len() + pair[1].members.len());
        self.check_work().ok().map(|()| pair)
    }

    /// Two members that disagree about the bytes that they share.
    fn overlapping(&mut self, blocks: [&[&'r Member]; 2]) -> Option<[&'r Member; 2]> {
        let [mut ours, mut theirs] = blocks;
        while let (&[first, ..], &[second, ..]) = (ours, theirs) {
            if start(first) < end(second) && start(second) < end(first) && !self.read_alike(first, second) {
                return Some([first, second]);
            }
            let earlier = if end(first) <= end(second) { &mut ours } else { &mut theirs };
            earlier.split_off_first();
        }
        None
    }

    /// One may see fewer of the values than the other: a part of a vector, or a shorter array.
    fn read_alike(&mut self, first: &Member, second: &Member) -> bool {
        if let [Some(ours), Some(theirs)] = [first, second].map(component) {
            return ours == theirs;
        }
        let mut pending = Vec::new();
        let mut seen = HashSet::new();
        let mut is_alike = lie_alike(first, second, 1, &mut pending);
        while is_alike && let Some(indices) = pending.pop() {
            if indices[0] != indices[1]
                && seen.insert(indices)
                && let Some([ours, theirs]) = self.visit(indices)
            {
                let mut members = ours.members.iter().zip(&theirs.members);
                is_alike = ours.members.len() == theirs.members.len()
                    && members.all(|(first, second)| lie_alike(first, second, 0, &mut pending));
            }
        }
        is_alike
    }
}

/// Compares all but names, and the lengths of the `free` outermost arrays. Two structures are left to the caller.
fn lie_alike(first: &Member, second: &Member, free: usize, structures: &mut Vec<[usize; 2]>) -> bool {
    let [ours, theirs] = [first, second].map(|member| {
        let level = |(depth, it): (usize, &Dimension)| (it.stride, it.length.value.filter(|_| depth >= free));
        let levels = Vec::from_iter(member.ty.dimensions.iter().enumerate().map(level));
        (member.offset, member.matrix_stride, member.row_major, levels)
    });
    ours == theirs
        && match (first.ty.element, second.ty.element) {
            (Element::Struct { index: ours }, Element::Struct { index: theirs }) => {
                structures.push([ours, theirs]);
                true
            }
            (Element::Pointer { .. }, Element::Pointer { .. }) => true,
            (ours, theirs) => ours == theirs,
        }
}

/// The type of a scalar, or of a vector's components.
fn component(member: &Member) -> Option<Element> {
    let Element::Numeric { scalar, bits, columns: 1, .. } = member.ty.element else { return None };
    member.ty.dimensions.is_empty().then_some(Element::Numeric { scalar, bits, rows: 1, columns: 1 })
}

/// Two members of one name at different offsets.
fn moved<'r>(ours: &[&'r Member], theirs: &[&'r Member]) -> Option<[&'r Member; 2]> {
    let named = ours.iter().filter(|member| !member.name.is_empty());
    let by_name: HashMap<_, _> = named.map(|&member| (&member.name, member)).collect();
    let mut pairs = theirs.iter().filter_map(|&second| Some([*by_name.get(&second.name)?, second]));
    pairs.find(|[first, second]| first.offset != second.offset)
}

fn start(member: &Member) -> u64 {
    member.offset.unwrap_or(0).into()
}

/// A run-time array has all the rest. Where only specialization tells the size, the first byte is certain.
fn end(member: &Member) -> u64 {
    match member.size {
        Some(0) if !member.ty.dimensions.is_empty() => u64::MAX,
        size => start(member).saturating_add(size.unwrap_or(1)),
    }
}

fn describe(member: &Member) -> String {
    let mut text = format!("{} at offset {}", quoted(&member.ty, &member.name), start(member));
    let stride = member.ty.dimensions.first().map_or(member.matrix_stride, |outermost| outermost.stride);
    text.extend(stride.map(|stride| format!(" with stride {stride}")));
    text + if member.row_major { " by rows" } else { "" }
}
