//! The lines above the tree: the version, the extensions and the layouts of the stage.

use std::fmt::Write;

use spirant_tree::{ModeFlags, Modes, Stage};

use crate::Unit;
use crate::layout::{self, Word};

const GENERAL_FLAGS: &[(ModeFlags, &str)] = &[
    (ModeFlags::TRANSFORM_FEEDBACK, "in xfb mode"),
    (ModeFlags::SUBGROUP_UNIFORM_CONTROL_FLOW, "subgroup_uniform_control_flow"),
    (ModeFlags::MAXIMAL_RECONVERGENCE, "maximally_reconverges"),
];

const FRAGMENT_FLAGS: &[(ModeFlags, &str)] = &[
    (ModeFlags::PIXEL_CENTER_INTEGER, "gl_FragCoord pixel center is integer"),
    (ModeFlags::ORIGIN_UPPER_LEFT, "gl_FragCoord origin is upper left"),
    (ModeFlags::EARLY_FRAGMENT_TESTS, "using early_fragment_tests"),
    (ModeFlags::POST_DEPTH_COVERAGE, "using post_depth_coverage"),
    (ModeFlags::NON_COHERENT_COLOR_READ, "using non_coherent_color_attachment_readEXT"),
    (ModeFlags::NON_COHERENT_DEPTH_READ, "using non_coherent_depth_attachment_readEXT"),
    (ModeFlags::NON_COHERENT_STENCIL_READ, "using non_coherent_stencil_attachment_readEXT"),
    TILE_READ,
];

const TILE_READ: (ModeFlags, &str) = (ModeFlags::NON_COHERENT_TILE_READ, "using non_coherent_attachment_readQCOM");

pub(super) fn push_header(unit: &Unit, text: &mut String) {
    _ = writeln!(text, "Shader version: {}", unit.version);
    let mut extensions = Vec::from_iter(unit.extensions.iter().map(|extension| extension.name()));
    extensions.sort_unstable();
    extensions.dedup();
    for extension in extensions {
        _ = writeln!(text, "Requested {extension}");
    }
    let mut header = Header { modes: &unit.shader.modes, text };
    header.flags(GENERAL_FLAGS);
    header.stage(unit.shader.stage);
}

struct Header<'a> {
    modes: &'a Modes,
    text: &'a mut String,
}

impl Header<'_> {
    fn stage(&mut self, stage: Stage) {
        let modes = self.modes;
        match stage {
            Stage::TessControl | Stage::TessEvaluation => self.tessellation(stage),
            Stage::Geometry => {
                self.count("invocations", modes.invocations);
                self.count("max_vertices", modes.vertices);
                self.keyword("input primitive", modes.input_primitive.map(Word::Primitive));
                self.keyword("output primitive", modes.output_primitive.map(Word::Primitive));
            }
            Stage::Fragment => self.fragment(),
            Stage::Mesh => {
                self.count("max_vertices", modes.vertices);
                self.count("max_primitives", modes.primitives);
                self.keyword("output primitive", modes.output_primitive.map(Word::Primitive));
                self.work_group();
            }
            Stage::Task | Stage::Compute => self.work_group(),
            _ => {}
        }
    }

    fn tessellation(&mut self, stage: Stage) {
        if stage == Stage::TessControl {
            return self.count("vertices", self.modes.vertices);
        }
        self.keyword("input primitive", self.modes.input_primitive.map(Word::Primitive));
        self.keyword("vertex spacing", self.modes.spacing.map(Word::Spacing));
        self.keyword("triangle order", self.modes.winding.map(Word::Winding));
        self.flags(&[(ModeFlags::POINT_MODE, "using point mode")]);
    }

    fn fragment(&mut self) {
        self.flags(FRAGMENT_FLAGS);
        if let Some(depth) = self.modes.depth {
            _ = writeln!(self.text, "using {}", layout::keyword(Word::Depth(depth)));
        }
        if self.modes.blend_equations != 0 {
            let used = (0..16).filter(|bit| self.modes.blend_equations & (1 << bit) != 0);
            self.text.push_str("using");
            self.text.extend(used.flat_map(|bit| [" ", layout::keyword(Word::Blend(bit))]));
            self.text.push('\n');
        }
        if self.modes.interlock.is_some() {
            self.keyword("interlock ordering", self.modes.interlock.map(Word::Interlock));
        }
    }

    fn work_group(&mut self) {
        self.triple("local_size", self.modes.local_size, 1);
        if self.modes.local_size_ids != [None; 3] {
            self.triple("local_size ids", self.modes.local_size_ids, -1);
        }
        self.flags(&[TILE_READ]);
        if self.modes.tile_shading_rate != [None; 3] {
            self.triple("shading_rateQCOM", self.modes.tile_shading_rate, 0);
        }
    }

    fn flags(&mut self, lines: &[(ModeFlags, &str)]) {
        let set = lines.iter().filter(|(flag, _)| self.modes.flags.contains(*flag));
        self.text.extend(set.flat_map(|(_, line)| [line, "\n"]));
    }

    fn count(&mut self, name: &str, value: Option<u32>) {
        _ = writeln!(self.text, "{name} = {}", value.map_or(-1, u32::cast_signed));
    }

    fn keyword(&mut self, name: &str, value: Option<Word>) {
        _ = writeln!(self.text, "{name} = {}", layout::keyword(value));
    }

    fn triple(&mut self, name: &str, values: [Option<u32>; 3], unset: i32) {
        let [x, y, z] = values.map(|value| value.map_or(unset, u32::cast_signed));
        _ = writeln!(self.text, "{name} = ({x}, {y}, {z})");
    }
}
