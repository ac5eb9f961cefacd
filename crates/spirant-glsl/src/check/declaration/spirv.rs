//! Types, qualifiers and modes that are given as SPIR-V (`GL_EXT_spirv_intrinsics`).

use spirant_source::{Name, Pos};
use spirant_tree::*;

use crate::check::problems::*;
use crate::check::{Checker, Qualifiers};

/// The `name = value` pairs that open each of the extension's constructs.
#[derive(Debug, Default)]
pub struct SpirvSettings {
    pub extensions: Option<Vec<Name>>,
    pub capabilities: Option<Vec<u32>>,
    pub set: Option<Name>,
    pub opcode: Option<u32>,
}

impl Checker {
    /// Fills one setting, which must be the one called `expected` and must not have been given before.
    pub fn spirv_setting<T>(&mut self, at: Pos, name: Name, expected: &str, slot: &mut Option<T>, value: T) {
        if &self.context.names[name] != expected {
            self.report(at, UnknownSpirvSetting { found: name, wanted: expected }).suggest(Some(expected.into()));
        } else if slot.replace(value).is_some() {
            self.report(at, RepeatedSpirvSetting { name });
        }
    }

    /// Records the extensions and capabilities that a construct needs, and returns the instruction that it names.
    pub fn adopt_spirv_settings(&mut self, settings: SpirvSettings) -> SpirvInstruction {
        self.shader.spirv_extensions.extend(settings.extensions.into_iter().flatten());
        self.shader.spirv_capabilities.extend(settings.capabilities.into_iter().flatten());
        SpirvInstruction { set: settings.set.unwrap_or(Name::EMPTY), opcode: settings.opcode.unwrap_or(0) }
    }

    /// An operand is a constant, or a variable that is given by its id.
    pub fn check_spirv_operand(&mut self, node: NodeId) {
        if !self.tree[node].qualifier.is_constant() && self.tree[node].variable().is_none() {
            self.report_argument(self.tree[node].at, node, SpirvOperandType { ty: Spelt::Kind(self.tree[node].ty) });
        }
    }

    pub fn spirv_mode(&mut self, form: OperandForm, mode: u32, operands: &[NodeId]) {
        let operands = self.tree.add_list(operands);
        self.shader.modes.spirv.push(SpirvMode { form, mode, operands });
    }

    pub fn spirv_storage_class(&mut self, at: Pos, class: u32) -> Qualifiers {
        let mut qualifier = Qualifier::of(Storage::Spirv);
        self.edit_layout(&mut qualifier, |layout| layout.storage_class = Some(class));
        Qualifiers::new(at, qualifier)
    }

    pub fn spirv_decoration(&mut self, at: Pos, form: OperandForm, decoration: u32, operands: &[NodeId]) -> Qualifiers {
        let operands = self.tree.add_list(operands);
        let decorations = self.tree.decorations.push(vec![SpirvDecoration { form, decoration, operands }]);
        let mut qualifier = Qualifier::TEMPORARY;
        self.edit_layout(&mut qualifier, |layout| layout.decorations = Some(decorations));
        Qualifiers::new(at, qualifier)
    }

    pub fn merge_decorations(&mut self, at: Pos, earlier: DecorationsId, later: DecorationsId) -> DecorationsId {
        for added in self.tree[later].clone() {
            match self.tree[earlier]
                .binary_search_by_key(&(added.form, added.decoration), |known| (known.form, known.decoration))
            {
                Ok(_) => {
                    _ = self.report(
                        at,
                        RepeatedDecoration {
                            classic_form: ["", "_id", "_string"][added.form as usize],
                            decoration: added.decoration,
                        },
                    )
                }
                Err(place) => self.tree[earlier].insert(place, added),
            }
        }
        earlier
    }
}
