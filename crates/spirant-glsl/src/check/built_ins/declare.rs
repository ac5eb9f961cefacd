//! Making variables and types from the rows of the built-in tables.

use spirant_source::{Name, Pos, did_you_mean};
use spirant_tree::*;

use super::Gated;
use crate::builtin::variable::{self, Block, Constant, Length, Record, Row, Setting, Shape};
use crate::check::qualifier::DefaultLayouts;
use crate::check::report::Report;
use crate::check::scope::Scopes;
use crate::check::{Checker, Symbol};
use crate::dialect::{DESKTOP_VERSIONS, ES_VERSIONS};

use crate::{Profile, Stages};

/// What the dump calls the anonymous block until it is adopted.
const UNADOPTED_BLOCK: &str = "anon@1";

/// How many views the per-view members of built-in blocks have.
const VIEWS: u32 = 4;

impl Checker {
    pub(in crate::check) fn setting(&self) -> Setting {
        let context = &self.context;
        Setting {
            stage: context.stage,
            version: context.version,
            es: context.is_es(),
            compatibility: context.profile == Profile::Compatibility,
            spirv: context.is_spirv(),
            vulkan: context.is_vulkan(),
            relaxed: context.is_relaxed_vulkan(),
            ported: context.is_ported(),
        }
    }

    /// Binds `name` if it is that of a built-in variable, constant or struct, or of a member of the anonymous block.
    #[inline]
    pub fn declare_built_in(&mut self, name: Name) {
        if self.has_built_in_prefix(name) {
            self.declare_from_tables(name);
        }
    }

    #[inline(never)]
    fn declare_from_tables(&mut self, name: Name) {
        let (text, setting) = (&self.context.names[name], self.setting());
        if let Some(row) = variable::block_that_declares(text, &setting) {
            let made_up = self.context.names.intern(UNADOPTED_BLOCK);
            self.declare_row(made_up, row, true);
        } else if let Some((_, other)) = variable::aliases(&setting).iter().find(|(alias, _)| *alias == text) {
            if let Some((_, variable)) = self.built_in_named(other) {
                self.scopes.bind_at(Scopes::BUILT_IN, name, Symbol::Variable(variable));
            }
        } else if let Some(row) = variable::find(text, &setting) {
            match row.defined_type() {
                Some(record) => {
                    let ty = self.built_in_struct(record);
                    self.scopes.bind_at(Scopes::BUILT_IN, name, Symbol::Type(ty));
                }
                None => self.declare_row(name, row, false),
            }
        }
    }

    /// Advice on a name that means nothing here, but is that of a built-in elsewhere or close to one.
    #[cold]
    pub fn advise_on_built_in(&self, name: Name) -> Option<String> {
        let (text, here) = (&self.context.names[name], self.setting());
        let is_in = |setting: Setting| variable::names(setting).any(|known| known == text);
        if !text.starts_with("gl_") || !self.context.wants_notes() {
            return None;
        }
        let versions: &[u16] = if here.es { &ES_VERSIONS } else { &DESKTOP_VERSIONS };
        let mut having = versions.iter().filter(|&&version| is_in(Setting { version, ..here }));
        let stages = Stages::all().names().filter(|names| is_in(Setting { stage: names.stage, ..here }));
        let stages: Vec<_> = stages.map(|names| names.name).collect();
        if let Some(first) = having.clone().find(|&&version| version > here.version) {
            Some(format!("it needs `#version {first}{}` or later", if here.es { " es" } else { "" }))
        } else if let Some(last) = having.next_back() {
            Some(format!("the last version that has it is {last}"))
        } else {
            (!stages.is_empty()).then(|| format!("it exists in these stages: {}", stages.join(", ")))
        }
    }

    /// The variable, built in or declared, that an unknown name is most likely a misspelling of.
    #[cold]
    pub fn nearest_variable(&self, name: Name) -> Option<String> {
        if self.has_built_in_prefix(name) && self.context.wants_notes() {
            return did_you_mean(&self.context.names[name], variable::names(self.setting()));
        }
        let is_value = |symbol| matches!(symbol, Symbol::Variable(_) | Symbol::Member { .. });
        self.nearest(name, self.scopes.visible().filter(|&(_, symbol)| is_value(symbol)).map(|(name, _)| name))
    }

    fn declare_row(&mut self, name: Name, row: &'static Row, anonymous: bool) {
        let setting = self.setting();
        let qualifier = self.row_qualifier(row, row.storage, row.flags(&setting));
        let element = match row.shape {
            Shape::Basic(ty) => ty,
            Shape::Struct(record) => self.built_in_struct(record),
            Shape::Block(block) => self.built_in_block(block, qualifier, anonymous),
        };
        let ty = self.row_type(row, element);
        if setting.ported && row.storage == Storage::Uniform {
            return self.gather_built_in(name, ty, qualifier);
        }
        let value = row.value.map(|constant| InitialValue::Folded(self.row_values(constant, ty.lanes())));
        let variable = Variable { value, anonymous, ..Variable::new(name, ty, qualifier, Pos::NONE) };
        let variable = self.tree.variables.push(variable);
        self.note_gate(Gated::Variable(variable), row);
        for &(alias, original) in variable::aliases(&setting) {
            if original == &self.context.names[name] {
                self.shader.synonyms.push((variable, self.context.names.intern(alias)));
            }
        }
        self.bind_built_in(Scopes::BUILT_IN, variable);
    }

    /// Binds the name of a variable, or those of the members of an anonymous block. Names that the shader has
    /// declared for itself, which is an error, keep their meaning.
    pub(super) fn bind_built_in(&mut self, level: u32, variable: VariableId) {
        let Variable { name, ty, anonymous, .. } = self.tree[variable];
        let mut bind = |name, symbol| {
            if self.scopes.find(name).is_none_or(|binding| binding.level == Scopes::BUILT_IN) {
                self.scopes.bind_at(level, name, symbol);
            }
        };
        match ty {
            Type::Struct(id) if anonymous => (0..)
                .zip(&self.tree[id].members)
                .for_each(|(index, member)| bind(member.name, Symbol::Member { block: variable, index })),
            _ => bind(name, Symbol::Variable(variable)),
        }
    }

    pub fn built_in_struct(&mut self, record: Record) -> Type {
        if let Some(&(_, ty)) = self.built_ins.records.iter().find(|(known, _)| *known == record) {
            return ty;
        }
        let id = self.add_empty_struct(record.name(), false);
        for (name, row) in record.members() {
            self.add_row_member(id, name, row, row.storage, Flags::empty());
        }
        self.built_ins.records.push((record, Type::Struct(id)));
        Type::Struct(id)
    }

    fn built_in_block(&mut self, block: Block, qualifier: Qualifier, anonymous: bool) -> Type {
        let id = self.add_empty_struct(block.name(), true);
        for (name, row) in block.members(qualifier.storage, self.setting()) {
            let mut flags = qualifier.flags | row.member_flags();
            flags.set(Flags::OWN_STORAGE, anonymous && flags.contains(Flags::OWN_STORAGE));
            self.add_row_member(id, name, row, qualifier.storage, flags);
        }
        Type::Struct(id)
    }

    fn add_empty_struct(&mut self, name: &str, is_block: bool) -> StructId {
        let name = self.context.names.intern(name);
        self.tree.structs.push(Struct {
            name,
            at: Pos::NONE,
            members: Vec::new(),
            is_block,
            qualifier: Qualifier::TEMPORARY,
        })
    }

    fn add_row_member(&mut self, id: StructId, name: &str, row: &'static Row, storage: Storage, flags: Flags) {
        let Shape::Basic(element) = row.shape else { return };
        let name = self.context.names.intern(name);
        let mut ty = self.row_type(row, element);
        if flags.contains(Flags::PER_VIEW) {
            ty = self.tree.add_array(ty, Size::fixed(VIEWS));
        }
        let qualifier = self.row_qualifier(row, storage, flags);
        self.tree[id].members.push(Member { name, ty, qualifier, at: Pos::NONE, hidden: false });
        self.note_gate(Gated::Member(id, name), row);
    }

    fn note_gate(&mut self, gated: Gated, row: &'static Row) {
        let extensions = row.extensions(&self.setting());
        if !extensions.is_empty() {
            self.built_ins.gates.push((gated, extensions));
        }
    }

    fn row_qualifier(&mut self, row: &Row, storage: Storage, flags: Flags) -> Qualifier {
        // The defaults that the shader sets came too late for built-ins.
        let defaults =
            if storage == Storage::Out { DefaultLayouts::new(&self.context).of(storage) } else { Layout::NONE };
        let layout = self.tree.add_layout(&Layout { location: row.location.map(u32::from), ..defaults });
        Qualifier { storage, precision: row.precision_in(&self.setting()), built_in: row.meaning, flags, layout }
    }

    fn row_type(&mut self, row: &Row, element: Type) -> Type {
        let length = match row.length {
            Length::None => return element,
            Length::Unsized => Size::UNSIZED,
            Length::Fixed(length) => Size::fixed(length.into()),
            Length::Of(limit) => Size::fixed(self.context.options.resources[limit].max(1) as u32),
        };
        self.tree.add_array(element, length)
    }

    fn row_values(&mut self, constant: Constant, lanes: u8) -> Values {
        let of = |limit| Value::int(self.context.options.resources[limit]);
        match constant {
            Constant::Fixed(value) => self.tree.add_values(std::iter::repeat_n(value, lanes.into())),
            Constant::Limit(limit) => self.tree.add_values([of(limit)]),
            Constant::Limits(limits) => self.tree.add_values(limits.map(of)),
        }
    }
}
