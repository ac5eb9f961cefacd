//! Names and decorations. Each is a *note*: an instruction that lacks its target, on a list that the target holds.

use spirant_spirv::decode::{Annotation, Word};
use spirant_spirv::{BuiltIn, Decoration, FunctionParameterAttribute, LinkageType, Op};

use crate::view::Text;
use crate::{Draft, Flags, Id, Module, Operand};

/// The decorations that are held as flags alone, since most instructions of some modules have them.
pub(crate) const FLAG_DECORATIONS: [(Flags, Decoration); 3] = [
    (Flags::RELAXED, Decoration::RelaxedPrecision),
    (Flags::PRECISE, Decoration::NoContraction),
    (Flags::NON_UNIFORM, Decoration::NonUniform),
];

/// Inputs that can change while an invocation runs, whether or not they are decorated `Volatile`.
const CHANGING_INPUTS: &[BuiltIn] = &[
    BuiltIn::HelperInvocation,
    BuiltIn::RayTmaxKHR,
    BuiltIn::HitTNV,
    BuiltIn::SMIDNV,
    BuiltIn::WarpIDNV,
    BuiltIn::SubgroupSize,
    BuiltIn::SubgroupLocalInvocationId,
    BuiltIn::SubgroupEqMask,
    BuiltIn::SubgroupGeMask,
    BuiltIn::SubgroupGtMask,
    BuiltIn::SubgroupLeMask,
    BuiltIn::SubgroupLtMask,
];

/// A row is a decoration that has one literal, the type of that, and what makes one of a word.
macro_rules! attributes {
    ($($name:ident($ty:ty) = $make:expr;)*) => {
        /// A decoration with its parameter.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Attribute {
            $($name($ty),)*
            /// One without parameters. When reading, also one whose parameters are not shown.
            Other(Decoration),
        }

        impl Attribute {
            #[inline]
            fn of(annotation: Annotation<'_, Operand>) -> Self {
                match (annotation.decoration, annotation.parameters) {
                    $((Decoration::$name, [parameter]) => Self::$name($make(parameter.as_literal())),)*
                    (decoration, _) => Self::Other(decoration),
                }
            }

            fn parts(self) -> (Decoration, Option<u32>) {
                match self {
                    $(Self::$name(parameter) => (Decoration::$name, Some(parameter.into())),)*
                    Self::Other(decoration) => (decoration, None),
                }
            }
        }
    };
}

attributes! {
    ArrayStride(u32) = u32::from;
    Binding(u32) = u32::from;
    BuiltIn(BuiltIn) = BuiltIn;
    Component(u32) = u32::from;
    DescriptorSet(u32) = u32::from;
    FuncParamAttr(FunctionParameterAttribute) = FunctionParameterAttribute;
    Index(u32) = u32::from;
    InputAttachmentIndex(u32) = u32::from;
    Location(u32) = u32::from;
    MatrixStride(u32) = u32::from;
    Offset(u32) = u32::from;
    SpecId(u32) = u32::from;
    Stream(u32) = u32::from;
    XfbBuffer(u32) = u32::from;
    XfbStride(u32) = u32::from;
}

impl Attribute {
    pub fn decoration(self) -> Decoration {
        self.parts().0
    }

    /// Completes a draft that has all that precedes the decoration.
    fn after(self, draft: Draft) -> Draft {
        let (decoration, parameter) = self.parts();
        debug_assert_eq!(decoration.entry().map(|entry| entry.operands().len()), Some(parameter.iter().len()));
        draft.with([decoration.0]).with(parameter)
    }
}

impl From<Decoration> for Attribute {
    fn from(decoration: Decoration) -> Self {
        Self::Other(decoration)
    }
}

/// Reading.
impl Module {
    /// The names and decorations of an id, the latest first. Copies of an instruction share them.
    #[inline]
    pub fn notes(&self, id: Id) -> impl Iterator<Item = Id> {
        let before = |&id: &Id| Some(self[id].notes).filter(|note| note.is_some());
        std::iter::successors(before(&id), before)
    }

    #[inline]
    fn annotations(&self, id: Id) -> impl Iterator<Item = Annotation<'_, Operand>> {
        self.notes(id).filter_map(|note| Annotation::decode(self[note].op, self.operands(note)))
    }

    /// The decorations of an id itself, less the three that are among its [`Flags`].
    #[inline]
    pub fn attributes(&self, id: Id) -> impl Iterator<Item = Attribute> {
        self.annotations(id).filter(|annotation| annotation.member.is_none()).map(Attribute::of)
    }

    /// The decorations of a structure's members, each after the index of its member.
    pub fn member_attributes(&self, ty: Id) -> impl Iterator<Item = (u32, Attribute)> {
        self.annotations(ty).filter_map(|annotation| Some((annotation.member?, Attribute::of(annotation))))
    }

    pub fn has_decoration(&self, id: Id, decoration: Decoration) -> bool {
        match FLAG_DECORATIONS.iter().find(|row| row.1 == decoration) {
            Some(&(flag, _)) => self[id].flags.contains(flag),
            None => self.annotations(id).any(|it| it.decoration == decoration && it.member.is_none()),
        }
    }

    /// Whether anything has been given one of the three decorations that are [`Flags`], in the form of a decoration.
    pub fn states_any(&self, flags: Flags) -> bool {
        self.stated_flags.intersects(flags)
    }

    #[inline]
    pub fn built_in(&self, id: Id) -> Option<BuiltIn> {
        self.attributes(id).find_map(|it| if let Attribute::BuiltIn(built_in) = it { Some(built_in) } else { None })
    }

    pub fn location(&self, id: Id) -> Option<u32> {
        self.attributes(id).find_map(|it| if let Attribute::Location(location) = it { Some(location) } else { None })
    }

    pub fn offset(&self, id: Id) -> Option<u32> {
        self.attributes(id).find_map(|it| if let Attribute::Offset(offset) = it { Some(offset) } else { None })
    }

    pub fn binding(&self, id: Id) -> Option<u32> {
        self.attributes(id).find_map(|it| if let Attribute::Binding(binding) = it { Some(binding) } else { None })
    }

    pub fn descriptor_set(&self, id: Id) -> Option<u32> {
        self.attributes(id).find_map(|it| if let Attribute::DescriptorSet(set) = it { Some(set) } else { None })
    }

    /// The name under which an id is imported or exported, and which of those it is.
    pub fn linkage(&self, id: Id) -> Option<(Text<'_>, LinkageType)> {
        let annotation = self.annotations(id).find(|it| it.decoration == Decoration::LinkageAttributes)?;
        annotation.parameters.split_last().map(|(kind, name)| (Text(name), LinkageType(kind.as_literal())))
    }

    pub fn spec_id(&self, id: Id) -> Option<u32> {
        self.attributes(id).find_map(|it| if let Attribute::SpecId(number) = it { Some(number) } else { None })
    }

    /// Whether an id is imported or exported.
    pub fn is_linked(&self, id: Id) -> bool {
        self.has_decoration(id, Decoration::LinkageAttributes)
    }

    #[inline]
    pub fn name_of(&self, id: Id) -> Option<Text<'_>> {
        self.notes(id).find(|&note| self[note].op == Op::Name).map(|note| Text(self.operands(note)))
    }

    /// The same as text, which is empty if there is none.
    pub fn stated_name(&self, id: Id) -> String {
        self.name_of(id).unwrap_or_default().lend(str::to_owned)
    }

    pub(crate) fn member_names(&self, ty: Id) -> impl Iterator<Item = (u32, Text<'_>)> {
        let names = self.notes(ty).filter(|&note| self[note].op == Op::MemberName);
        names.filter_map(|note| self.operands(note).split_first()).map(|(index, name)| (index.as_literal(), Text(name)))
    }
}

/// Changing.
impl Module {
    pub fn name(&mut self, target: Id, name: &str) {
        self.annotate_with(target, Draft::new(Op::Name, Operand::string(name)));
    }

    /// Gives a name in place of any other.
    pub fn rename(&mut self, target: Id, name: &str) {
        self.retain_notes_of(target, |op, _| op != Op::Name);
        self.name(target, name);
    }

    /// Gives a decoration in place of any other of its kind.
    pub fn redecorate(&mut self, target: Id, attribute: Attribute) {
        self.undecorate(target, attribute.decoration());
        self.decorate(target, attribute);
    }

    /// Drops one kind of decoration from an id and its members. What [`Flags`] say of it stays.
    pub fn undecorate(&mut self, target: Id, kind: Decoration) {
        self.retain_notes_of(target, |op, rest| Annotation::decode(op, rest).is_none_or(|it| it.decoration != kind));
    }

    /// Keeps some of an id's names and decorations, by their opcodes and what follows their target. Copies of the
    /// instruction keep all.
    pub fn retain_notes_of(&mut self, target: Id, mut keep: impl FnMut(Op, &[Operand]) -> bool) {
        let kept: Vec<Id> = self.notes(target).filter(|&note| keep(self[note].op, self.operands(note))).collect();
        self[target].notes = Id::NONE;
        for &note in kept.iter().rev() {
            let copy = self.duplicate(note);
            self[copy].notes = std::mem::replace(&mut self[target].notes, copy);
        }
    }

    pub fn name_member(&mut self, ty: Id, member: u32, name: &str) {
        self.annotate_with(ty, Draft::new(Op::MemberName, [member]).with(Operand::string(name)));
    }

    pub fn decorate(&mut self, target: Id, attribute: impl Into<Attribute>) {
        self.annotate_with(target, attribute.into().after(Draft::bare(Op::Decorate)));
    }

    pub fn decorate_member(&mut self, ty: Id, member: u32, attribute: impl Into<Attribute>) {
        self.annotate_with(ty, attribute.into().after(Draft::new(Op::MemberDecorate, [member])));
    }

    fn annotate_with(&mut self, target: Id, draft: Draft) {
        self.annotate(target, draft.op, &draft.operands);
    }

    /// Attaches a name or decoration of any form. `operands` are those that follow the target.
    pub(crate) fn annotate(&mut self, target: Id, op: Op, operands: &[Operand]) {
        if let Some(annotation) = Annotation::decode(op, operands) {
            let flag = FLAG_DECORATIONS.iter().find(|row| row.1 == annotation.decoration);
            if let Some(&(flag, _)) = flag.filter(|_| annotation.member.is_none()) {
                self.stated_flags |= flag;
                return self[target].flags |= flag;
            }
            let implied = match Attribute::of(annotation) {
                Attribute::Other(Decoration::Volatile | Decoration::Coherent) => {
                    self.has_volatile = true;
                    Flags::VOLATILE
                }
                Attribute::BuiltIn(built_in) if CHANGING_INPUTS.contains(&built_in) => Flags::CHANGING,
                Attribute::Other(Decoration::BufferBlock) => Flags::CHANGING,
                Attribute::Offset(_) | Attribute::ArrayStride(_) => Flags::LAID_OUT,
                Attribute::Other(Decoration::Block) => Flags::LAID_OUT,
                _ => Flags::empty(),
            };
            self[target].flags |= Flags::DECORATED | implied;
        }
        let note = self.create_from(op, Id::NONE, operands);
        self[note].notes = std::mem::replace(&mut self[target].notes, note);
    }

    /// Makes `to` `RelaxedPrecision` if `from` is.
    #[inline]
    pub fn share_precision(&mut self, from: Id, to: Id) {
        let relaxed = self[from].flags & Flags::RELAXED;
        self[to].flags |= relaxed;
    }

    /// Drops the names of all ids and members.
    pub fn remove_names(&mut self) {
        self.retain_notes(|op, _| !matches!(op, Op::Name | Op::MemberName));
    }

    /// Drops some kinds of decoration from all ids and members. What [`Flags`] say of them stays.
    pub fn remove_decorations(&mut self, kinds: &[Decoration]) {
        self.retain_notes(|op, rest| Annotation::decode(op, rest).is_none_or(|it| !kinds.contains(&it.decoration)));
    }

    fn retain_notes(&mut self, keep: impl Fn(Op, &[Operand]) -> bool) {
        for id in self.ids() {
            let kept = self.notes(id).find(|&note| keep(self[note].op, self.operands(note)));
            self[id].notes = kept.unwrap_or_default();
        }
    }
}
