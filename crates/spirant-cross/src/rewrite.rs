//! Puts a module and its changes together, and translates the result.

use spirant::spirv::translation::{Descriptor, Edit, Translation};
use spirant::spirv::{self, TranslateError, TranslateOptions};
use spirant_spirv::read::{Instruction, Module};
use spirant_spirv::{Class, Decoration, Op};

use crate::index::{Key, declarations};
use crate::shader::{has_parameter, has_text, instruction};
use crate::{Shader, Target};

/// The parts of a module that changes go into, and those between them (SPIR-V 2.4).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Modes,
    Names,
    Processes,
    Annotations,
    Globals,
}

fn section(op: Op) -> Section {
    match (op, op.class()) {
        (Op::ExtInst | Op::Line | Op::NoLine, _) => Section::Globals,
        (Op::ModuleProcessed, _) => Section::Processes,
        (_, Class::ModeSetting | Class::Extension) => Section::Modes,
        (_, Class::Debug) => Section::Names,
        (_, Class::Annotation) => Section::Annotations,
        _ => Section::Globals,
    }
}

fn applies_group(op: Op) -> bool {
    matches!(op, Op::GroupDecorate | Op::GroupMemberDecorate)
}

impl Shader {
    /// Translates the chosen entry point, whichever the options name.
    pub fn translate(&self, options: TranslateOptions) -> Result<Translation, TranslateError> {
        self.hand_to(spirv::translate, options)
    }

    /// Gives a translator the module with its changes, and options that choose the entry point.
    pub(crate) fn hand_to<T>(
        &self,
        translator: fn(&Module<'_>, &TranslateOptions) -> Result<T, TranslateError>,
        mut options: TranslateOptions,
    ) -> Result<T, TranslateError> {
        if let Some(entry) = self.entry_point() {
            options.entry_point = Some(entry.module_name.clone());
            options.stage = Some(entry.stage);
            let old = entry.module_name.clone();
            options.edits.push(Edit::RenameEntryPoint { old, new: entry.name.clone(), stage: entry.stage });
        }
        if self.changes.is_empty() {
            translator(&self.index.module, &options)
        } else {
            translator(&Module::from_vec(self.words())?, &options)
        }
    }

    /// What translations call a resource.
    pub fn descriptor(&self, id: u32) -> Descriptor {
        let number = |decoration| self.decoration(id, decoration).unwrap_or(0);
        Descriptor { set: number(Decoration::DescriptorSet), binding: number(Decoration::Binding) }
    }

    fn words(&self) -> Vec<u32> {
        let old = self.index.module.words();
        let mut copied = self.index.module.instructions().next().map_or(old.len(), Instruction::offset);
        let mut words = Vec::with_capacity(old.len());
        words.extend(&old[..copied]);
        let mut statements = self.statements().peekable();
        for declaration in declarations(&self.index.module) {
            let here = section(declaration.op());
            while let Some(statement) = statements.next_if(|statement| section(statement.op()) < here) {
                words.extend(statement.words());
            }
            match Key::of(declaration).and_then(|key| Some((key, self.changes.get(&key)?))) {
                Some((Key::Definition(_), new)) => words.extend(new),
                Some(_) => {}
                None if applies_group(declaration.op()) => self.spell_out(declaration, &mut words),
                None => words.extend(declaration.words()),
            }
            copied += declaration.words().len();
        }
        words.extend(&old[copied..]);
        words
    }

    /// The new modes, names and decorations of what is in the module. Strings may need an extension that it lacks, and
    /// no translator reads them.
    fn statements(&self) -> impl Iterator<Item = Instruction<'_>> {
        let changes = self.changes.iter().filter(|(key, _)| !matches!(key, Key::Definition(_)));
        let statements = changes.filter_map(|(_, words)| Instruction::at(words, 0));
        statements.filter(|&statement| statement.word(1) < self.index.module.bound() && !has_text(statement))
    }

    /// Writes what a group applies as decorations of their own, so that one can be changed alone.
    fn spell_out(&self, application: Instruction<'_>, words: &mut Vec<u32>) {
        let (op, stride) =
            if application.op() == Op::GroupDecorate { (Op::Decorate, 1) } else { (Op::MemberDecorate, 2) };
        for one in self.index.decorations.one_of_each_kind(application.word(1)) {
            for target in application.words_from(2).chunks_exact(stride) {
                let key = Key::Decoration(Target(target[0], target.get(1).copied()), one.decoration.0);
                if !self.changes.contains_key(&key) {
                    let parameter = has_parameter(one.decoration).then_some(one.value);
                    words.extend(instruction(op, target.iter().copied().chain([one.decoration.0]).chain(parameter)));
                }
            }
        }
    }
}
