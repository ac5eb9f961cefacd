//! The ways in which two declarations of one variable or block can differ.

use spirant_source::{Name, Pos, Reach, Text};
use spirant_tree::*;

use super::Pairing;
use crate::link::map::{interface_name, vertex_type};
use crate::link::{Linker, problems::*};
use crate::spelling::{TypeStyle, stage_name};

/// Flags that must be equal, with the classic name of the difference and ours.
#[rustfmt::skip]
const MEMORY_FLAGS: &[(Flags, &str, &str)] = &[
    (Flags::COHERENT,              "Memory coherent qualifier",            "`coherent`"),
    (Flags::DEVICE_COHERENT,       "Memory devicecoherent qualifier",      "`devicecoherent`"),
    (Flags::QUEUE_FAMILY_COHERENT, "Memory queuefamilycoherent qualifier", "`queuefamilycoherent`"),
    (Flags::WORKGROUP_COHERENT,    "Memory workgroupcoherent qualifier",   "`workgroupcoherent`"),
    (Flags::SUBGROUP_COHERENT,     "Memory subgroupcoherent qualifier",    "`subgroupcoherent`"),
    (Flags::SHADER_CALL_COHERENT,  "Memory shadercallcoherent qualifier",  "`shadercallcoherent`"),
    (Flags::NON_PRIVATE,           "Memory nonprivate qualifier",          "`nonprivate`"),
    (Flags::VOLATILE,              "Memory volatil qualifier",             "`volatile`"),
    (Flags::NON_TEMPORAL,          "Memory nontemporal qualifier",         "`nontemporal`"),
    (Flags::RESTRICT,              "Memory restrict qualifier",            "`restrict`"),
    (Flags::READ_ONLY,             "Memory readonly qualifier",            "`readonly`"),
    (Flags::WRITE_ONLY,            "Memory writeonly qualifier",           "`writeonly`"),
];

/// Two declarations under comparison, and which of their parts the classic log will show.
struct Comparison<'l, 'a> {
    linker: &'l mut Linker<'a>,
    pairing: Pairing,
    sides: [Variable; 2],
    name: Name,
    /// Whether a message is waiting for the two declarations to be printed below it.
    is_open: bool,
    shown: TypeStyle<'static>,
}

impl Linker<'_> {
    pub(super) fn compare(&mut self, pairing: Pairing, first: VariableId, second: VariableId) {
        let mut comparison = Comparison {
            pairing,
            sides: [self.tree[first], self.tree[second]],
            name: interface_name(self.tree, second),
            is_open: false,
            shown: TypeStyle { ty: false, ..TypeStyle::BARE },
            linker: self,
        };
        comparison.types();
        comparison.member_layouts();
        comparison.storage_and_names();
        comparison.qualifiers();
        comparison.layouts();
        comparison.values();
        comparison.close();
    }
}

impl Comparison<'_, '_> {
    fn report(&mut self, problem: InterfaceProblem) {
        let [first, second] = self.sides;
        let entry = self.linker.report(self.pairing.subject(), second.at, problem);
        entry.label(first.at.reaching(Reach::Declaration), "the other declaration");
        // Its value follows from the layouts, whose difference has been reported.
        if second.qualifier.built_in == Some(BuiltIn::WorkGroupSize) && second.at == Pos::NONE {
            entry.message.clear();
        }
    }

    /// Reports a difference, if there is one, and says whether there was.
    fn differ(&mut self, differs: bool, classic: &str, ours: &str) -> bool {
        if differs {
            self.report(Mismatch { aspect: Text::Worded { classic, ours }, name: self.name });
        }
        differs
    }

    fn qualifier_differs(&mut self, differs: bool, classic: &str, ours: &str) {
        if self.differ(differs, classic, ours) {
            (self.is_open, self.shown.qualifier) = (true, true);
        }
    }

    fn stage_names(&self) -> [&'static str; 2] {
        self.pairing.stages().map(stage_name)
    }

    fn types(&mut self) {
        let tree = &*self.linker.tree;
        let ([first, second], stages) = (self.sides, self.pairing.stages());
        let (ours, theirs) = if let Pairing::Varyings(..) = self.pairing {
            (vertex_type(tree, &first, stages[0]), vertex_type(tree, &second, stages[1]))
        } else {
            (first.ty, second.ty)
        };
        let is_open_ended = tree.is_unsized_array(ours) || tree.is_unsized_array(theirs);
        let lengths_match = same_lengths(tree, ours, theirs) || ours.is_array() && theirs.is_array() && is_open_ended;
        let differs = match (tree.innermost(ours), tree.innermost(theirs)) {
            (Type::Struct(ours), Type::Struct(theirs)) if tree[ours].name == tree[theirs].name => {
                if self.members_differ([ours, theirs]) {
                    return;
                }
                false
            }
            (ours, theirs) => !tree.same_type(ours, theirs),
        };
        if !self.differ(differs, "Types", "their types") && !lengths_match {
            self.report(LengthMismatch { name: self.name });
        }
        if differs || !lengths_match {
            (self.is_open, self.shown.ty) = (true, true);
        }
    }

    /// Reports the first difference between the members of two structs.
    fn members_differ(&mut self, structs: [StructId; 2]) -> bool {
        let (tree, names) = (&*self.linker.tree, self.linker.names);
        let (block, stages) = (tree[structs[0]].name, self.stage_names());
        let [ours, theirs] = [0, 1].map(|side| compared_members(tree, structs[side], self.sides[side].anonymous));
        // Redeclarations of `gl_PerVertex` may leave out different members.
        let is_lenient = &names[block] == "gl_PerVertex";
        let clash = ours.iter().zip(&theirs).find(|(ours, theirs)| match ours.name == theirs.name {
            true => !same_member_type(tree, ours, theirs),
            false => !is_lenient,
        });
        let extra = |longer: &[Member], shorter: &[Member]| {
            let has_moved = |member: &Member| is_lenient && shorter.iter().any(|other| other.name == member.name);
            longer.iter().skip(shorter.len()).find(|member| !member.hidden && !has_moved(member)).copied()
        };
        let extra = extra(&ours, &theirs).map(|member| (member, 0)).or(extra(&theirs, &ours).map(|member| (member, 1)));
        if let Some((ours, theirs)) = clash {
            let [ours, theirs] = [(ours, stages[0]), (theirs, stages[1])].map(|(member, stage)| {
                let name = &names[member.name];
                let text = match member.hidden {
                    true => format!(" unexpected {name}"),
                    false => TypeStyle { name, ..TypeStyle::BARE }.spell(tree, names, member.ty, member.qualifier),
                };
                format!("{stage} stage: \"{text}\"")
            });
            self.report(MemberMismatch { block, first: &ours, second: &theirs });
        } else if let Some((member, side)) = extra {
            self.report(ExtraMember { having: stages[side], lacking: stages[1 - side], block, member: member.name });
        }
        clash.is_some() || extra.is_some()
    }

    fn blocks(&self) -> Option<[StructId; 2]> {
        let tree = &*self.linker.tree;
        let [first, second] = self.sides.map(|side| tree.struct_of(side.ty).filter(|&id| tree[id].is_block));
        Some([first?, second?])
    }

    fn member_layouts(&mut self) {
        let Some(blocks) = self.blocks() else { return };
        let [ours, theirs] = blocks.map(|id| self.linker.tree[id].members.clone());
        let visible = |members: Vec<Member>| members.into_iter().filter(|member| !member.hidden);
        for (ours, theirs) in visible(ours).zip(visible(theirs)) {
            if !same_member_type(self.linker.tree, &ours, &theirs) {
                break;
            }
            let [first, second] = [ours, theirs].map(|member| self.linker.tree[member.qualifier.layout]);
            let mut is_open = false;
            for (word, differs) in [
                ("matrix", first.matrix != second.matrix),
                ("offset", first.offset != second.offset),
                ("align", first.align != second.align),
                ("location", first.location != second.location),
                ("component", first.component != second.component),
            ] {
                if differs {
                    let what = format!("the {word} layout of `{}`", &self.linker.names[theirs.name]);
                    is_open = self.differ(true, &format!("Interface block member layout {word} qualifier"), &what);
                }
            }
            for (member, stage) in [ours, theirs].into_iter().zip(self.stage_names()).filter(|_| is_open) {
                let (tree, names) = (&*self.linker.tree, self.linker.names);
                let style = TypeStyle { ty: false, precision: false, ..TypeStyle::ENHANCED };
                let (block, name) = (&names[tree[blocks[0]].name], &names[member.name]);
                let text = style.spell(tree, names, member.ty, member.qualifier);
                self.detail(format!("    {stage} stage: Block: {block}, Member: {name} \"{text}\""));
            }
        }
    }

    fn storage_and_names(&mut self) {
        let [first, second] = self.sides;
        let is_varying = matches!(self.pairing, Pairing::Varyings(..));
        self.qualifier_differs(
            first.qualifier.storage != second.qualifier.storage && !is_varying,
            "Storage qualifiers",
            "their storage",
        );
        if self.blocks().is_none() || is_varying {
            return;
        }
        if first.qualifier.storage.is_uniform_or_buffer() && first.anonymous != second.anonymous {
            self.report(HalfAnonymous { name: self.name });
            self.is_open = true;
        }
        if first.name != second.name && !(first.anonymous && second.anonymous) {
            self.report(InstanceNames { name: self.name });
            self.is_open = true;
        }
    }

    fn qualifiers(&mut self) {
        let [first, second] = self.sides.map(|side| side.qualifier);
        let is_varying = matches!(self.pairing, Pairing::Varyings(..));
        if self.differ(first.precision != second.precision && !is_varying, "Precision qualifiers", "their precision") {
            (self.is_open, self.shown.precision) = (true, true);
        }
        let differs = |flags| (first.flags ^ second.flags).intersects(flags);
        if let Pairing::Units(_) = self.pairing {
            self.qualifier_differs(differs(Flags::INVARIANT), "Presence of invariant qualifier", "`invariant`");
            self.is_open |= self.differ(differs(Flags::PRECISE), "Presence of precise qualifier", "`precise`");
            let sampling = Flags::INTERPOLATION | Flags::CENTROID | Flags::SAMPLE | Flags::PATCH;
            self.qualifier_differs(
                differs(sampling),
                "Interpolation and auxiliary storage qualifiers",
                "their interpolation",
            );
        }
        for &(flag, classic, ours) in MEMORY_FLAGS {
            self.qualifier_differs(differs(flag), classic, ours);
        }
    }

    fn layouts(&mut self) {
        let [first, second] = self.sides.map(|side| self.linker.tree[side.qualifier.layout]);
        let both_differ =
            |first: Option<u32>, second: Option<u32>| first.zip(second).is_some_and(|(first, second)| first != second);
        for (word, differs) in [
            ("matrix", first.matrix != second.matrix),
            ("packing", first.packing != second.packing),
            ("location", both_differ(first.location, second.location)),
            ("component", first.component != second.component),
            ("index", first.index != second.index),
            ("binding", both_differ(first.binding, second.binding)),
            ("offset", first.binding.is_some() && first.offset != second.offset),
        ] {
            if differs {
                self.qualifier_differs(true, &format!("Layout {word} qualifier"), &format!("their {word} layout"));
            }
        }
    }

    fn values(&mut self) {
        let tree = &*self.linker.tree;
        if let [Some(InitialValue::Folded(first)), Some(InitialValue::Folded(second))] =
            self.sides.map(|side| side.value)
            && !self.is_open
            && tree[first] != tree[second]
        {
            self.report(InitializerMismatch { name: self.sides[0].name });
        }
    }

    fn close(&mut self) {
        if !self.is_open {
            return;
        }
        let are_blocks = self.blocks().is_some();
        for (side, stage) in self.sides.into_iter().zip(self.stage_names()) {
            let (tree, names) = (&*self.linker.tree, self.linker.names);
            let name = &names[side.name];
            let block = tree.struct_of(side.ty).filter(|_| are_blocks).map_or("", |id| &names[tree[id].name]);
            let text = TypeStyle { name, struct_name: block, ..self.shown }.spell(tree, names, side.ty, side.qualifier);
            self.detail(match (self.shown.ty, are_blocks) {
                (true, _) => format!("    {stage} stage: \"{text}\""),
                (false, true) => format!("    {stage} stage: Block: {block} Instance: {name}: \"{text}\""),
                (false, false) => format!("    {stage} stage: {name} \"{text}\""),
            });
        }
    }

    fn detail(&mut self, line: String) {
        self.linker.note(self.sides[1].at, MismatchDetail { line: &line });
    }
}

/// A block without an instance name keeps the places of the members that its redeclaration left out.
fn compared_members(tree: &Tree, of: StructId, is_anonymous: bool) -> Vec<Member> {
    // Whether `gl_PerVertex` has these depends on the extensions of each shader.
    let is_optional = |member: &Member| {
        matches!(member.qualifier.built_in, Some(BuiltIn::SecondaryPositionNv | BuiltIn::PositionPerViewNv))
    };
    tree[of].members.iter().filter(|member| (is_anonymous || !member.hidden) && !is_optional(member)).copied().collect()
}

fn same_lengths(tree: &Tree, first: Type, second: Type) -> bool {
    let lengths = |ty| tree.dimensions(ty).map(|array| array.length.value);
    lengths(first).eq(lengths(second))
}

/// The arrays in `gl_PerVertex` need not have one length in both stages.
fn same_member_type(tree: &Tree, first: &Member, second: &Member) -> bool {
    if first.hidden || second.hidden {
        return first.hidden == second.hidden;
    }
    let is_open_ended = tree.is_unsized_array(first.ty) || tree.is_unsized_array(second.ty);
    (same_lengths(tree, first.ty, second.ty) || is_open_ended && first.qualifier.built_in.is_some())
        && tree.same_type(tree.innermost(first.ty), tree.innermost(second.ty))
}
