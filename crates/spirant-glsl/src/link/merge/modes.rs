//! Joining the stage-wide layouts of two units.

use spirant_source::{Pos, Text};
use spirant_tree::{ModeFlags, Modes, Stage, XfbBuffer};

use crate::link::{Linker, Subject, problems::*};

const FRAG_COORD_LAYOUT: ModeFlags = ModeFlags::ORIGIN_UPPER_LEFT.union(ModeFlags::PIXEL_CENTER_INTEGER);

/// Takes over a setting that only the other unit states. Returns whether both state it, and differently.
fn clash<T: Copy + PartialEq>(ours: &mut Option<T>, theirs: Option<T>) -> bool {
    *ours = ours.or(theirs);
    theirs.is_some() && *ours != theirs
}

impl Linker<'_> {
    pub(super) fn merge_modes(&mut self, stage: Stage, ours: &mut Modes, theirs: &Modes) {
        let mut check = |clashes: bool, classic: &str, what: &str| {
            if clashes {
                self.report(
                    Subject::Stage(stage),
                    Pos::NONE,
                    Contradiction { subject: Text::Worded { classic, ours: what } },
                );
            }
        };
        let invocations = "number of invocations must match between compilation units";
        check(clash(&mut ours.invocations, theirs.invocations), invocations, "`invocations`");
        let vertices = if stage == Stage::TessControl { "vertices" } else { "max_vertices" };
        let classic = format!("Contradictory layout {vertices} values");
        check(clash(&mut ours.vertices, theirs.vertices), &classic, &format!("`{vertices}`"));
        check(
            clash(&mut ours.primitives, theirs.primitives),
            "Contradictory layout max_primitives values",
            "`max_primitives`",
        );
        let input = clash(&mut ours.input_primitive, theirs.input_primitive);
        check(input, "Contradictory input layout primitives", "the input primitive");
        let output = clash(&mut ours.output_primitive, theirs.output_primitive);
        check(output, "Contradictory output layout primitives", "the output primitive");
        let origin = (ours.flags ^ theirs.flags).intersects(FRAG_COORD_LAYOUT);
        check(origin, "gl_FragCoord redeclarations must match across shaders", "the layout of `gl_FragCoord`");
        check(clash(&mut ours.spacing, theirs.spacing), "Contradictory input vertex spacing", "the vertex spacing");
        check(clash(&mut ours.winding, theirs.winding), "Contradictory triangle ordering", "the vertex order");
        for axis in 0..3 {
            let size = clash(&mut ours.local_size[axis], theirs.local_size[axis]);
            check(size, "Contradictory local size", "the work group size");
            let id = clash(&mut ours.local_size_ids[axis], theirs.local_size_ids[axis]);
            check(id, "Contradictory local size specialization ids", "the constant ids of the work group size");
            clash(&mut ours.tile_shading_rate[axis], theirs.tile_shading_rate[axis]);
        }
        check(clash(&mut ours.depth, theirs.depth), "Contradictory depth layouts", "the layout of `gl_FragDepth`");
        ours.xfb_buffers.resize(ours.xfb_buffers.len().max(theirs.xfb_buffers.len()), XfbBuffer::default());
        for (ours, theirs) in ours.xfb_buffers.iter_mut().zip(&theirs.xfb_buffers) {
            check(clash(&mut ours.stride, theirs.stride), "Contradictory xfb_stride", "an `xfb_stride`");
            ours.ranges.extend(theirs.ranges.iter().cloned());
            ours.widest_component = ours.widest_component.max(theirs.widest_component);
        }
        ours.flags |= theirs.flags - FRAG_COORD_LAYOUT;
        ours.blend_equations |= theirs.blend_equations;
        ours.stencil = ours.stencil.or(theirs.stencil);
        ours.interlock = ours.interlock.or(theirs.interlock);
        ours.derivative_group = ours.derivative_group.or(theirs.derivative_group);
        ours.views = ours.views.or(theirs.views);
        ours.opacity_micromap = ours.opacity_micromap.or(theirs.opacity_micromap);
        ours.spirv.extend(&theirs.spirv);
    }
}
