//! The inputs of a fragment shader that depend on which way up the window is.

use spirant_source::Pos;
use spirant_tree::*;

use crate::Surface;
use crate::check::Checker;
use crate::opengl::{Port, shadertoy};

impl Checker {
    pub(super) fn adapt_window_inputs(&mut self, port: Port) {
        self.adapt_frag_coord(port);
        // A sprite has its origin at the top in every API, so it is upside down when the picture is.
        if port.leaves_opengl() && !port.reverses_rows() {
            self.turn_over(BuiltIn::PointCoord, "point_coord");
        }
        if port.reverses_rows() {
            self.turn_over(BuiltIn::SamplePosition, "sample_position");
        }
    }

    fn adapt_frag_coord(&mut self, port: Port) {
        let flags = &mut self.shader.modes.flags;
        let is_from_top = flags.contains(ModeFlags::ORIGIN_UPPER_LEFT);
        let has_integer_centers = flags.contains(ModeFlags::PIXEL_CENTER_INTEGER);
        *flags -= ModeFlags::ORIGIN_UPPER_LEFT | ModeFlags::PIXEL_CENTER_INTEGER;
        let uses = self.uses_of(BuiltIn::FragCoord);
        // The uniforms are the same for all APIs, so the height is among them if any API needs it.
        let needs_height = !uses.is_empty() && (is_from_top || port.surface == Surface::Screen);
        let height = needs_height.then(|| self.height(port)).filter(|_| is_from_top != port.reverses_rows());
        self.read_copy(&uses, "frag_coord", height, has_integer_centers);
    }

    fn height(&mut self, port: Port) -> NodeId {
        if !port.is_shadertoy {
            return self.named(Pos::NONE, "gl_TargetHeight");
        }
        let resolution = self.named(Pos::NONE, shadertoy::RESOLUTION);
        self.nodes(Pos::NONE).lane(resolution, 1)
    }

    /// For an input whose `y` runs from 0 to 1.
    fn turn_over(&mut self, meaning: BuiltIn, name: &str) {
        let one = self.nodes(Pos::NONE).floats(&[1.0]);
        self.read_copy(&self.uses_of(meaning), name, Some(one), false);
    }

    /// Has the `uses` of an input read a copy, whose `y` counts back from `height`, and which may be less by a half.
    fn read_copy(&mut self, uses: &[NodeId], name: &str, height: Option<NodeId>, drops_half: bool) {
        let Some(&first) = uses.first().filter(|_| height.is_some() || drops_half) else { return };
        let name = self.context.names.intern(name);
        let Node { ty, at, .. } = self.tree[first];
        let mut nodes = self.nodes(at);
        let mut lanes: Vec<_> = (0..ty.lanes()).map(|lane| nodes.lane(first, lane.into())).collect();
        if let Some(height) = height {
            lanes[1] = nodes.binary(BinaryOp::Subtract, height, lanes[1]);
        }
        for lane in lanes.iter_mut().take(if drops_half { 2 } else { 0 }) {
            let half = nodes.floats(&[0.5]);
            *lane = nodes.binary(BinaryOp::Subtract, *lane, half);
        }
        let value = nodes.construct(ty, &lanes);
        let copy = nodes.variable(name, ty, Storage::Global);
        let assignment = nodes.assign(copy, value);
        let initializer = nodes.block(&[assignment]);
        self.shader.globals.insert(0, initializer);
        for &node in uses {
            self.tree[node] = Node { at: self.tree[node].at, ..self.tree[copy] };
        }
    }
}
