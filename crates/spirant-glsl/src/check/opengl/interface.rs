//! The built-in inputs and outputs that only OpenGL has.

use hashbrown::HashMap;
use spirant_tree::BuiltIn::*;
use spirant_tree::*;

use crate::check::Checker;
use crate::opengl::Port;

/// How many draw buffers `gl_FragData` has when its index is not a constant. Every desktop driver has as many.
const DRAW_BUFFERS: u32 = 8;

#[derive(Clone, Copy)]
enum Replacement {
    BuiltIn(BuiltIn),
    /// An input or output like the user's own.
    Plain,
    /// The same, under the name that the stage before knows it by.
    Renamed(&'static str),
    /// The output at location 0, for this source of blending.
    Color(Option<u32>),
    /// Only state that the other APIs lack would read it.
    Unread,
}

fn replacement(meaning: BuiltIn, stage: Stage, port: Port) -> Option<Replacement> {
    Some(match meaning {
        VertexId if port.leaves_opengl() => Replacement::BuiltIn(VertexIndex),
        InstanceId if port.leaves_opengl() => Replacement::BuiltIn(InstanceIndex),
        FragColor | FragData => Replacement::Color(None),
        SecondaryFragColor | SecondaryFragData => Replacement::Color(Some(1)),
        Color if stage == Stage::Fragment => Replacement::Renamed("gl_FrontColor"),
        SecondaryColor if stage == Stage::Fragment => Replacement::Renamed("gl_FrontSecondaryColor"),
        Vertex | Normal | Color | SecondaryColor | FogFragCoord | TexCoord | FrontColor | FrontSecondaryColor
        | MultiTexCoord0 | MultiTexCoord1 | MultiTexCoord2 | MultiTexCoord3 | MultiTexCoord4 | MultiTexCoord5
        | MultiTexCoord6 | MultiTexCoord7 => Replacement::Plain,
        ClipVertex | BackColor | BackSecondaryColor => Replacement::Unread,
        _ => return None,
    })
}

impl Checker {
    pub(super) fn replace_built_ins(&mut self, port: Port) {
        if port.leaves_opengl() {
            self.count_instances_from_zero();
        }
        self.shorten_frag_data();
        let mut replacements = HashMap::new();
        for variable in self.own_variables() {
            let meaning = self.tree[variable].qualifier.built_in;
            if let pending @ Some(_) = meaning.and_then(|meaning| replacement(meaning, self.stage(), port)) {
                replacements.insert(variable, pending);
            }
        }
        // Those that are never used go.
        self.shader.interface.retain(|variable| !replacements.contains_key(variable));
        for node in self.own_nodes() {
            let Some(variable) = self.tree[node].variable() else { continue };
            let Some(pending) = replacements.get_mut(&variable) else { continue };
            if let Some(replacement) = pending.take() {
                self.replace(variable, replacement);
            }
            self.tree[node].qualifier = self.tree[variable].qualifier;
        }
    }

    fn replace(&mut self, variable: VariableId, replacement: Replacement) {
        let mut qualifier = Qualifier { built_in: None, ..self.tree[variable].qualifier };
        qualifier.flags -= Flags::OWN_STORAGE;
        match replacement {
            Replacement::BuiltIn(meaning) => qualifier.built_in = Some(meaning),
            Replacement::Plain => {}
            Replacement::Renamed(name) => self.tree[variable].name = self.context.names.intern(name),
            Replacement::Color(index) => {
                self.edit_layout(&mut qualifier, |layout| (layout.location, layout.index) = (Some(0), index));
            }
            Replacement::Unread => qualifier = Qualifier::of(Storage::Global),
        }
        self.tree[variable].qualifier = qualifier;
        self.shader.interface.push(variable);
    }

    /// `gl_InstanceIndex` starts at the first instance. A shader that does not ask for that is taken to have 0 there.
    fn count_instances_from_zero(&mut self) {
        let Some(&base) = self.uses_of(BaseInstance).first() else { return };
        for instance in self.uses_of(InstanceId) {
            self.nodes(self.tree[instance].at).wrap(instance, |nodes, index| {
                let base = nodes.copy(base);
                nodes.binary(BinaryOp::Subtract, index, base)
            });
        }
    }

    /// Each element becomes an output, so the array ends with the last that is used.
    fn shorten_frag_data(&mut self) {
        let uses = self.uses_of(FragData);
        let Some(Type::Array(array)) = uses.first().map(|&node| self.tree[node].ty) else { return };
        let constant_index = |node: NodeId| match self.tree[node].kind {
            NodeKind::Index { base, index } if self.tree[base].ty == Type::Array(array) => {
                Some(self.tree.scalar_constant(index)?.as_u64() as u32)
            }
            _ => None,
        };
        let indices: Vec<u32> = self.own_nodes().filter_map(constant_index).collect();
        let least = if indices.len() == uses.len() { 1 } else { DRAW_BUFFERS };
        self.tree[array].length = Size::fixed(indices.into_iter().fold(least, |length, index| length.max(index + 1)));
    }
}
