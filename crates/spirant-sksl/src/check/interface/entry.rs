//! The entry point, and what can be settled only once it is known which functions it reaches.

use spirant_source::Diagnostic;
use spirant_source::Pos;
use spirant_tree::{FunctionId, Layout, Member, NodeKind, Packing, Qualifier, VariableId};

use crate::check::Checker;
use crate::check::scope::{Home, Symbol};
use crate::report::Span;
use crate::types::Type;
use crate::{Kind, Translation, parse};

/// Where `skslc` puts `u_skRTFlip` in its block.
const FLIP_OFFSET: u32 = 16384;

const ADJUSTED_VERTEX: &str = "void $entry() {
    main();
    float4 p = sk_Position;
    sk_Position = float4(p.xy * sk_RTAdjust.xz + p.ww * sk_RTAdjust.yw, 0, p.w);
}";
const SHADER: &str = "void $entry() { sk_FragColor = main($pixel()); }";
const COLOR_FILTER: &str = "uniform shader sk_Source;
    void $entry() { sk_FragColor = main(sk_Source.eval($pixel())); }";
const BLENDER: &str = "uniform shader sk_Source, sk_Destination;
    void $entry() { sk_FragColor = main(sk_Source.eval($pixel()), sk_Destination.eval($pixel())); }";

impl Checker {
    pub fn into_translation(mut self) -> Result<Translation, Vec<Diagnostic>> {
        let (entry, entry_point) = self.entry_point();
        let reached = entry.map_or(Vec::new(), |entry| self.reached(entry));
        let mut obstacles = std::mem::take(&mut self.interface.obstacles);
        reached.iter().for_each(|&function| obstacles.append(&mut self.functions[function].obstacles));
        obstacles.into_iter().for_each(|obstacle| self.add_error(obstacle));
        self.verdict()?;
        self.shader.entry_point = entry;
        self.define_views();
        if let Some(flip) = self.interface.flip {
            self.place_flip(flip, &reached);
        }
        if self.settings.declare_front_facing && self.kind == Kind::Fragment {
            let name = self.names.intern("sk_Clockwise");
            if let Some(Symbol::Variable(slot)) = self.trusted(|this| this.builtin(name))
                && let Home::Own(variable) = self.slots[slot].home
            {
                self.shader.interface.push(variable);
            }
        }
        let Self { tree, shader, names, interface, .. } = self;
        Ok(Translation {
            tree,
            shader,
            names,
            entry_point,
            extensions: interface.extensions,
            needs_validation: interface.needs_validation,
        })
    }

    /// The function that the device calls, and its name. Unless that is `main`, it is written here.
    fn entry_point(&mut self) -> (Option<FunctionId>, &'static str) {
        let main = self.main.map(|main| &self.functions[main]);
        let (is_void, takes_position) =
            main.map_or((true, false), |main| (main.result == Type::Void, !main.parameters.is_empty()));
        let is_adjusted =
            matches!(self.names.find("sk_RTAdjust").and_then(|name| self.scopes.find(name)), Some(Symbol::Variable(_)));
        let (source, name) = match (self.kind, is_void, takes_position) {
            (Kind::Fragment, true, true) => ("void $entry() { main(float2(0)); }", "main"),
            (Kind::Fragment, false, true) => ("void $entry() { sk_FragColor = main(float2(0)); }", "_entrypoint"),
            (Kind::Fragment, false, false) => ("void $entry() { sk_FragColor = main(); }", "_entrypoint"),
            (Kind::Vertex, ..) if is_adjusted => (ADJUSTED_VERTEX, "main"),
            (Kind::Fragment | Kind::Vertex | Kind::Compute, ..) => return (self.main, "main"),
            (Kind::Shader | Kind::PrivateShader, ..) => (SHADER, "main"),
            (Kind::ColorFilter, ..) => (COLOR_FILTER, "main"),
            (Kind::Blender, ..) => (BLENDER, "main"),
            (Kind::MeshVertex | Kind::MeshFragment, ..) => {
                self.lacks_spirv("a mesh program", Span::NONE);
                return (None, "main");
            }
        };
        self.trusted(|this| parse::program(source, this));
        let entry = self.names.intern("$entry");
        (if let Some(Symbol::Function(entry)) = self.scopes.find(entry) { entry } else { None }, name)
    }

    /// Gives `u_skRTFlip` a place in a block if it is read, and has its readers look there.
    fn place_flip(&mut self, flip: VariableId, reached: &[FunctionId]) {
        let mut readers = Vec::new();
        for body in reached.iter().filter_map(|&function| self.tree[function].body) {
            self.tree.walk(body, |node| {
                readers.extend((self.tree[node].variable() == Some(flip)).then_some(node));
                true
            });
        }
        if readers.is_empty() {
            return;
        }
        let block = self.interface.first_block.unwrap_or_else(|| self.uniform_block("sksl_synthetic_uniforms"));
        let is_free = self.tree.extent(self.tree[block].ty, Packing::Std140, false).size <= FLIP_OFFSET;
        let layout = self.tree.add_layout(&Layout { offset: is_free.then_some(FLIP_OFFSET), ..Layout::NONE });
        let (name, qualifier) = (self.names.intern("u_skRTFlip"), Qualifier { layout, ..Qualifier::TEMPORARY });
        let index =
            self.append_member(block, Member { name, ty: self.tree[flip].ty, qualifier, at: Pos::NONE, hidden: false });
        for reader in readers {
            self.tree[reader].kind = NodeKind::Member { base: self.tree.add_use(block, Pos::NONE), index };
            self.tree[reader].qualifier = Qualifier::TEMPORARY;
        }
    }
}
