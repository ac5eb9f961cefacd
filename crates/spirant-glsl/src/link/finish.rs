//! The checks and defaults that need a whole stage.

use spirant_source::{IndexVec, Pos, Text};
use spirant_tree::*;

use super::{Linker, Subject, Unit, problems::*};
use crate::spelling::stage_name;

type Named = (BuiltIn, &'static str);

/// Built-in variables that one stage cannot use together, the rarer one second.
#[rustfmt::skip]
const EXCLUSIVE_BUILT_INS: &[(Named, Named, Exclusion)] = {
    use BuiltIn::*;
    
    &[
        ((ClipDistance, "gl_ClipDistance"), (ClipVertex, "gl_ClipVertex"), Exclusion::ClipVertex),
        ((CullDistance, "gl_CullDistance"), (ClipVertex, "gl_ClipVertex"), Exclusion::ClipVertex),
        ((FragColor, "gl_FragColor"), (FragData, "gl_FragData"), Exclusion::FragmentOutputs),
        ((Position, "gl_Position"), (PositionPerViewNv, "gl_PositionPerViewNV"), Exclusion::PerView),
        ((ClipDistance, "gl_ClipDistance"), (ClipDistancePerViewNv, "gl_ClipDistancePerViewNV"), Exclusion::PerView),
        ((CullDistance, "gl_CullDistance"), (CullDistancePerViewNv, "gl_CullDistancePerViewNV"), Exclusion::PerView),
        ((Layer, "gl_Layer"), (LayerPerViewNv, "gl_LayerPerViewNV"), Exclusion::PerView),
        ((ViewportMaskNv, "gl_ViewportMask"), (ViewportMaskPerViewNv, "gl_ViewportMaskPerViewNV"), Exclusion::PerView),
    ]
};

/// Why two built-in variables exclude each other.
#[derive(Clone, Copy)]
enum Exclusion {
    ClipVertex,
    FragmentOutputs,
    PerView,
}

impl Linker<'_> {
    pub(super) fn finish_stage(&mut self, unit: &mut Unit, extra_push_constants: Option<Pos>) {
        let (is_es, shader) = (unit.is_es(), &mut unit.shader);
        let subject = Subject::Stage(shader.stage);
        if shader.entry_point.is_none() {
            self.report(subject, Pos::NONE, NoEntryPoint { stage: stage_name(shader.stage) });
        }
        let reached = self.check_calls(shader);
        if is_es && shader.stage == Stage::Fragment {
            self.check_output_locations(shader);
        }
        if let Some(at) = extra_push_constants {
            self.report(subject, at, SeveralPushConstants);
        }
        self.check_exclusive_uses(shader);
        self.settle_xfb_strides(shader);
        self.settle_layouts(shader);
        self.check_single_declarations(shader);
        if !self.options.keep_uncalled {
            self.drop_uncalled(shader, &reached);
        }
    }

    fn drop_uncalled(&self, shader: &mut Shader, reached: &IndexVec<FunctionId, bool>) {
        let entry_symbol = shader.entry_point.map(|function| self.tree[function].symbol);
        shader.globals.retain(|&global| match self.tree[global].kind {
            NodeKind::Definition(function) => reached[function] || Some(self.tree[function].symbol) == entry_symbol,
            _ => true,
        });
    }

    fn declared<'s>(&'s self, shader: &'s Shader, storage: Storage) -> impl Iterator<Item = &'s Variable> + Clone {
        let variables = shader.interface.iter().map(|&id| &self.tree[id]);
        variables.filter(move |variable| variable.qualifier.storage == storage)
    }

    /// The place of the second declaration that passes `test`.
    fn second(&self, shader: &Shader, test: impl Fn(Qualifier, &Layout) -> bool) -> Option<Pos> {
        let variables = shader.interface.iter().map(|&id| &self.tree[id]);
        let mut passing = variables.filter(|variable| test(variable.qualifier, &self.tree[variable.qualifier.layout]));
        passing.nth(1).map(|variable| variable.at)
    }

    pub(super) fn second_push_constants(&self, unit: &Unit) -> Option<Pos> {
        self.second(&unit.shader, |_, layout| layout.has(LayoutFlags::PUSH_CONSTANT) && layout.bank.is_none())
    }

    fn check_output_locations(&mut self, shader: &Shader) {
        let outputs = self.declared(shader, Storage::Out).filter(|output| output.qualifier.built_in.is_none());
        let unplaced = outputs.clone().find(|output| !self.tree[output.qualifier.layout].has_any_location()).copied();
        if let Some(output) = unplaced.filter(|_| outputs.count() > 1) {
            self.report(Subject::Stage(shader.stage), output.at, OutputWithoutLocation { name: output.name });
        }
    }

    fn check_exclusive_uses(&mut self, shader: &Shader) {
        let subject = Subject::Stage(shader.stage);
        let is_mesh = shader.stage == Stage::Mesh;
        let is_mentioned = |name: &&str| self.names.find(name).is_some();
        if !is_mesh && !["gl_ClipVertex", "gl_FragColor", "gl_FragData"].iter().any(is_mentioned) {
            return;
        }
        let (mut built_ins, mut own_output) = (Vec::<(BuiltIn, Pos)>::new(), None);
        for &global in &shader.globals {
            self.tree.walk(global, |node| {
                let Node { kind, qualifier, at, .. } = self.tree[node];
                match (qualifier.built_in, kind) {
                    (Some(meaning), _) if built_ins.iter().all(|used| used.0 != meaning) => {
                        built_ins.push((meaning, at))
                    }
                    (None, NodeKind::Variable(id)) if qualifier.storage == Storage::Out => {
                        // For SPIR-V, the old outputs are ordinary ones at location 0.
                        match &self.names[self.tree[id].name] {
                            "gl_FragColor" => built_ins.push((BuiltIn::FragColor, at)),
                            "gl_FragData" => built_ins.push((BuiltIn::FragData, at)),
                            "gl_SecondaryFragColorEXT" | "gl_SecondaryFragDataEXT" => {}
                            _ => own_output = Some(id),
                        }
                    }
                    _ => {}
                }
                true
            });
        }
        let use_of = |meaning| built_ins.iter().find(|used| used.0 == meaning).map(|used| used.1);
        if let Some((output, at)) = own_output.zip(use_of(BuiltIn::FragColor).or(use_of(BuiltIn::FragData))) {
            self.report(subject, at, OldAndNewOutputs { name: self.tree[output].name });
        }
        for &((one, first), (other, second), exclusion) in EXCLUSIVE_BUILT_INS {
            let Some(at) = use_of(one).and(use_of(other)) else { continue };
            let problem = match exclusion {
                Exclusion::ClipVertex => WithClipVertex { first, second },
                Exclusion::FragmentOutputs => BothFragmentOutputs { first, second },
                Exclusion::PerView if is_mesh => WithPerView { first, second },
                Exclusion::PerView => continue,
            };
            self.report(subject, at, problem);
        }
    }

    fn settle_xfb_strides(&mut self, shader: &mut Shader) {
        let subject = Subject::Stage(shader.stage);
        for (number, buffer) in shader.modes.xfb_buffers.iter_mut().enumerate() {
            let align = buffer.widest_component.max(1);
            let end = buffer.ranges.iter().map(|range| range.end).max().unwrap_or(0);
            let needed = end.checked_next_multiple_of(align).unwrap_or(end);
            let stride = *buffer.stride.get_or_insert(needed);
            if stride < needed {
                self.report(subject, Pos::NONE, XfbStrideTooSmall { buffer: number, stride, needed });
            }
            if stride % align != 0 {
                let reason = match align {
                    8 => " for buffer holding a double or 64-bit integer",
                    2 => " for buffer holding a half float or 16-bit integer",
                    _ => "",
                };
                let problem = XfbStrideMisaligned { buffer: number, stride, alignment: align, classic_reason: reason };
                self.report(subject, Pos::NONE, problem);
            }
            let limit = self.options.max_xfb_components;
            if stride > limit.saturating_mul(4) {
                self.report(subject, Pos::NONE, XfbStrideTooLarge { buffer: number, components: stride / 4, limit });
            }
        }
    }

    /// Reports the layouts that a stage must state and does not, and fills in those that have a default.
    fn settle_layouts(&mut self, shader: &mut Shader) {
        let (stage, modes) = (shader.stage, &mut shader.modes);
        let input = (modes.input_primitive.is_some(), "an input layout primitive", "its input primitive");
        let output = (modes.output_primitive.is_some(), "an output layout primitive", "its output primitive");
        let patch = (modes.vertices.is_some(), "an output layout(vertices=...)", "`layout(vertices = ...) out;`");
        let vertices =
            (modes.vertices.is_some(), "a layout(max_vertices = value)", "`layout(max_vertices = ...) out;`");
        let primitives =
            (modes.primitives.is_some(), "a layout(max_primitives = value)", "`layout(max_primitives = ...) out;`");
        let required: &[_] = match stage {
            Stage::TessControl => &[patch],
            Stage::TessEvaluation => &[input],
            Stage::Geometry => &[input, output, vertices],
            Stage::Mesh => &[output, vertices, primitives],
            _ => &[],
        };
        for &(_, classic, ours) in required.iter().filter(|(is_stated, ..)| !is_stated) {
            let problem = MissingLayout { layout: Text::Worded { classic, ours }, stage: stage_name(stage) };
            self.report(Subject::Stage(stage), Pos::NONE, problem);
        }
        match stage {
            Stage::TessEvaluation => {
                modes.spacing.get_or_insert(Spacing::Equal);
                modes.winding.get_or_insert(Winding::CounterClockwise);
            }
            Stage::Geometry => _ = modes.invocations.get_or_insert(1),
            _ => {}
        }
        if modes.flags.contains(ModeFlags::POST_DEPTH_COVERAGE)
            && !modes.flags.contains(ModeFlags::EARLY_FRAGMENT_TESTS)
        {
            self.report(Subject::Stage(stage), Pos::NONE, CoverageWithoutEarlyTests);
        }
    }

    fn check_single_declarations(&mut self, shader: &Shader) {
        let mut shared = self.declared(shader, Storage::Shared);
        let is_block = shared.next().map(|first| self.tree.is_block(first.ty));
        let odd_shared = shared.find(|variable| Some(self.tree.is_block(variable.ty)) != is_block).map(|odd| odd.at);
        drop(shared);
        let faults = [
            (self.second(shader, |_, layout| layout.has(LayoutFlags::SHADER_RECORD)), SeveralShaderRecords),
            (self.second(shader, |qualifier, _| qualifier.has(Flags::PER_TASK)), SeveralTaskBlocks),
            (self.second(shader, |qualifier, _| qualifier.storage == Storage::TaskPayload), SeveralTaskPayloads),
            (odd_shared, MixedShared),
        ];
        for (at, problem) in faults {
            if let Some(at) = at {
                self.report(Subject::Stage(shader.stage), at, problem);
            }
        }
    }
}
