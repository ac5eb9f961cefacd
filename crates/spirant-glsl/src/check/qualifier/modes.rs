//! The layout qualifiers that set a mode of the whole stage (GLSL 4.60, 4.4.1 and 4.4.2).

use spirant_source::Pos;
use spirant_tree::*;

use crate::check::problems::*;
use crate::check::{Checker, Rules};
use crate::dialect::families::MESH_SHADER;
use crate::layout::{self, Word};
use crate::spelling::classic_storage;
use crate::{Ext, Limit, SpirvVersion};

/// The flags that `layout(...) in;` sets, as messages name them.
const INPUT_FLAGS: [(ModeFlags, &str); 8] = [
    (ModeFlags::POINT_MODE, "point_mode"),
    (ModeFlags::EARLY_FRAGMENT_TESTS, "early_fragment_tests"),
    (ModeFlags::EARLY_AND_LATE_FRAGMENT_TESTS, "early_and_late_fragment_tests_amd"),
    (ModeFlags::POST_DEPTH_COVERAGE, "post_depth_coverage"),
    (ModeFlags::NON_COHERENT_COLOR_READ, "non_coherent_color_attachment_readEXT"),
    (ModeFlags::NON_COHERENT_DEPTH_READ, "non_coherent_depth_attachment_readEXT"),
    (ModeFlags::NON_COHERENT_STENCIL_READ, "non_coherent_stencil_attachment_readEXT"),
    (ModeFlags::NON_COHERENT_TILE_READ, "non_coherent_attachment_readQCOM"),
];

/// Adds what a later `layout(...)` of the same declaration says.
pub(super) fn merge(modes: &mut Modes, later: Modes) {
    macro_rules! take {
        ($($field:ident),*) => { $(modes.$field = later.$field.or(modes.$field);)* };
    }
    take!(
        input_primitive,
        spacing,
        winding,
        depth,
        stencil,
        interlock,
        derivative_group,
        invocations,
        vertices,
        primitives,
        views
    );
    modes.flags |= later.flags;
    modes.blend_equations |= later.blend_equations;
    for axis in 0..3 {
        modes.local_size[axis] = later.local_size[axis].or(modes.local_size[axis]);
        modes.local_size_ids[axis] = later.local_size_ids[axis].or(modes.local_size_ids[axis]);
        modes.tile_shading_rate[axis] = later.tile_shading_rate[axis].or(modes.tile_shading_rate[axis]);
    }
}

/// Sets a mode that may be repeated but not changed. False if it had another value.
fn settle<T: PartialEq + Copy>(mode: &mut Option<T>, value: T) -> bool {
    *mode.get_or_insert(value) == value
}

impl Checker {
    pub fn set_initial_modes(&mut self) {
        let flags = &mut self.shader.modes.flags;
        flags.set(ModeFlags::STORAGE_BUFFER_CLASS, self.context.has_spirv(SpirvVersion::V1_3));
        flags.set(ModeFlags::ORIGIN_UPPER_LEFT, self.context.is_vulkan());
    }

    /// Reports the modes of a declaration that is more than qualifiers.
    #[inline]
    pub fn check_no_modes(&mut self, at: Pos, modes: Option<&Modes>) {
        if let Some(modes) = modes {
            self.report_modes(at, modes);
        }
    }

    fn report_modes(&mut self, at: Pos, modes: &Modes) {
        let flag = |&(flag, name): &(ModeFlags, &'static str)| modes.flags.contains(flag).then_some(name);
        let mut names = vec![
            modes.input_primitive.map(Word::Primitive).map(layout::keyword),
            modes.spacing.map(Word::Spacing).map(layout::keyword),
            modes.winding.map(Word::Winding).map(layout::keyword),
            flag(&INPUT_FLAGS[0]),
            modes.invocations.and(Some("invocations")),
        ];
        for (size, id) in modes.local_size.iter().zip(modes.local_size_ids) {
            names.extend([size.filter(|&size| size > 1).and(Some("local_size")), id.and(Some("local_size id"))]);
        }
        names.push(modes.vertices.and(Some(self.vertices_name())));
        names.extend(INPUT_FLAGS[1..].iter().map(flag));
        names.extend([
            modes.primitives.and(Some("max_primitives")),
            (modes.blend_equations != 0).then_some("blend equation"),
            modes.views.and(Some("num_views")),
            modes.interlock.map(Word::Interlock).map(layout::keyword),
        ]);
        names.into_iter().flatten().for_each(|name| _ = self.report(at, OnlyStandalone { id: name }));
        if modes.flags.contains(ModeFlags::PRIMITIVE_CULLING) {
            self.report(at, CullingNotStandalone);
        }
    }

    fn vertices_name(&self) -> &'static str {
        if self.stage() == Stage::TessControl { "vertices" } else { "max_vertices" }
    }

    /// `layout(modes) in;` and `layout(modes) out;`
    pub(super) fn declare_modes(&mut self, at: Pos, qualifier: Qualifier, modes: &Modes) {
        type Count = fn(&mut Modes) -> &mut Option<u32>;
        let counts: [(_, Count, _, _); 3] = [
            (modes.vertices, |modes| &mut modes.vertices, Storage::Out, self.vertices_name()),
            (modes.primitives, |modes| &mut modes.primitives, Storage::Out, "max_primitives"),
            (modes.invocations, |modes| &mut modes.invocations, Storage::In, "invocations"),
        ];
        for (value, mode, storage, name) in counts {
            let Some(value) = value else { continue };
            self.rules().applies_to(at, qualifier, storage, name);
            if !settle(mode(&mut self.shader.modes), value) {
                self.report(at, ModeChanged { id: name, classic_what: "layout value" });
            }
            if self.stage() == Stage::TessControl {
                self.check_io_arrays(at);
            }
        }
        if let Some(primitive) = modes.input_primitive {
            self.declare_primitive(at, qualifier, primitive);
        }
        self.declare_choice(at, qualifier, modes.spacing, Word::Spacing, |modes| &mut modes.spacing, "vertex spacing");
        self.declare_choice(at, qualifier, modes.winding, Word::Winding, |modes| &mut modes.winding, "vertex order");
        self.declare_local_size(at, qualifier, modes);
        for (flag, name) in INPUT_FLAGS {
            if modes.flags.contains(flag) && self.rules().applies_to(at, qualifier, Storage::In, name) {
                self.shader.modes.flags |= flag;
            }
        }
        if modes.blend_equations != 0 {
            self.rules().applies_to(at, qualifier, Storage::Out, "blend equation");
        }
        let what = "fragment shader interlock ordering";
        self.declare_choice(at, qualifier, modes.interlock, Word::Interlock, |modes| &mut modes.interlock, what);
        if let Some(group) = modes.derivative_group {
            self.declare_derivative_group(at, qualifier, group);
        }
        if self.stage() == Stage::Mesh {
            self.check_io_arrays(at);
        }
        self.shader.modes.views = modes.views.or(self.shader.modes.views);
        if modes.flags.contains(ModeFlags::PRIMITIVE_CULLING) {
            match qualifier.storage {
                Storage::Temporary => self.shader.modes.flags |= ModeFlags::PRIMITIVE_CULLING,
                _ => _ = self.report(at, CullingWithStorage),
            }
        }
    }

    fn declare_choice<T: Copy + PartialEq>(
        &mut self,
        at: Pos,
        qualifier: Qualifier,
        choice: Option<T>,
        word: fn(T) -> Word,
        mode: fn(&mut Modes) -> &mut Option<T>,
        what: &str,
    ) {
        if let Some(choice) = choice
            && self.rules().applies_to(at, qualifier, Storage::In, layout::keyword(word(choice)))
            && !settle(mode(&mut self.shader.modes), choice)
        {
            self.report(at, ModeChanged { id: layout::keyword(word(choice)), classic_what: what });
        }
    }

    fn declare_primitive(&mut self, at: Pos, qualifier: Qualifier, primitive: Primitive) {
        use Primitive::*;
        let (name, is_mesh, modes) =
            (layout::keyword(Word::Primitive(primitive)), self.stage() == Stage::Mesh, &mut self.shader.modes);
        match (qualifier.storage, primitive) {
            (Storage::In, _) if is_mesh || matches!(primitive, LineStrip | TriangleStrip) => {
                self.report(at, PrimitiveStorage { id: name, classic_joint: " input", classic_storage: "" });
            }
            (Storage::In, _) if !settle(&mut modes.input_primitive, primitive) => {
                self.report(at, ModeChanged { id: name, classic_what: "input primitive" });
            }
            (Storage::In, _) => self.check_io_arrays(at),
            (Storage::Out, _) if !is_mesh && !matches!(primitive, Points | LineStrip | TriangleStrip) => {
                self.report(at, PrimitiveStorage { id: name, classic_joint: " 'out'", classic_storage: "" });
            }
            (Storage::Out, _) if !settle(&mut modes.output_primitive, primitive) => {
                self.report(at, ModeChanged { id: name, classic_what: "output primitive" });
            }
            (Storage::Out, _) => {}
            _ => {
                _ = self.report(
                    at,
                    PrimitiveStorage { id: name, classic_joint: ":", classic_storage: classic_storage(qualifier) },
                )
            }
        }
    }

    fn declare_local_size(&mut self, at: Pos, qualifier: Qualifier, modes: &Modes) {
        for axis in 0..3 {
            if let Some(size) = modes.local_size[axis]
                && self.rules().applies_to(at, qualifier, Storage::In, "local_size")
            {
                match settle(&mut self.shader.modes.local_size[axis], size) {
                    true => self.rules().check_local_size_limit(at, axis, size),
                    false => _ = self.report(at, ModeChanged { id: "local_size", classic_what: "size" }),
                }
                self.update_work_group_size();
            }
            if let Some(id) = modes.local_size_ids[axis] {
                if self.rules().applies_to(at, qualifier, Storage::In, "local_size id")
                    && !settle(&mut self.shader.modes.local_size_ids[axis], id)
                {
                    self.report(at, ModeChanged { id: "local_size", classic_what: "size" });
                }
                self.update_work_group_size();
            }
            if let Some(rate) = modes.tile_shading_rate[axis]
                && self.rules().applies_to(at, qualifier, Storage::In, "shading_rate_*QCOM")
                && !settle(&mut self.shader.modes.tile_shading_rate[axis], rate)
            {
                self.report(at, ModeChanged { id: "shading_rate_*QCOM", classic_what: "size" });
            }
        }
    }

    fn declare_derivative_group(&mut self, at: Pos, qualifier: Qualifier, group: DerivativeGroup) {
        let name = if group == DerivativeGroup::Quads { "derivative_group_quads" } else { "derivative_group_linear" };
        if self.rules().applies_to(at, qualifier, Storage::In, name)
            && !settle(&mut self.shader.modes.derivative_group, group)
        {
            self.report(at, TwoDerivativeGroups);
        }
    }

    /// What a stage must have declared, or enabled, by the end of the unit.
    pub fn check_stage_requirements(&mut self, at: Pos) {
        let (is_es, version) = (self.context.is_es(), self.context.version);
        match self.stage() {
            Stage::Geometry if is_es && version == 310 => {
                self.context.require_extensions(
                    at,
                    &[Ext::EXT_geometry_shader, Ext::OES_geometry_shader],
                    "geometry shaders",
                );
            }
            Stage::TessControl | Stage::TessEvaluation if is_es && version == 310 => {
                self.context.require_extensions(
                    at,
                    &[Ext::EXT_tessellation_shader, Ext::OES_tessellation_shader],
                    "tessellation shaders",
                );
            }
            Stage::TessControl | Stage::TessEvaluation if !is_es && version < 400 => {
                self.context.need_extension(at, Ext::ARB_tessellation_shader, "tessellation shaders");
            }
            Stage::Compute if !is_es && version < 430 => {
                self.context.need_extension(at, Ext::ARB_compute_shader, "compute shaders")
            }
            Stage::Task => _ = self.context.require_extensions(at, MESH_SHADER, "task shaders"),
            Stage::Mesh => _ = self.context.require_extensions(at, MESH_SHADER, "mesh shaders"),
            _ => {}
        }
        self.check_derivative_group(at);
        self.complete_passthrough_modes();
    }

    fn check_derivative_group(&mut self, at: Pos) {
        let modes = &self.shader.modes;
        let [x, y, z] = std::array::from_fn(|axis| match modes.local_size_ids[axis] {
            Some(_) => 0,
            None => u64::from(modes.local_size[axis].unwrap_or(1)),
        });
        match modes.derivative_group {
            Some(DerivativeGroup::Quads) if x % 2 != 0 || y % 2 != 0 => _ = self.report(at, QuadsOfOddSize),
            Some(DerivativeGroup::Linear) if (x * y).wrapping_mul(z) % 4 != 0 => _ = self.report(at, LinearOfOddSize),
            None if self.stage() >= Stage::Compute && self.context.enabled(Ext::KHR_compute_shader_derivatives) => {
                self.report(at, DerivativeGroupMissing);
            }
            _ => {}
        }
    }

    /// A pass-through geometry shader puts out what it takes in.
    fn complete_passthrough_modes(&mut self) {
        let modes = &mut self.shader.modes;
        if self.context.enabled(Ext::NV_geometry_shader_passthrough)
            && let Some(input) = modes.input_primitive
        {
            let output = match input {
                Primitive::Points => Primitive::Points,
                Primitive::Lines => Primitive::LineStrip,
                Primitive::Triangles => Primitive::TriangleStrip,
                _ => return,
            };
            modes.output_primitive.get_or_insert(output);
            modes.vertices.get_or_insert(input.vertex_count());
        }
    }
}

impl Rules<'_> {
    /// Whether `qualifier` has the storage that the mode `name` goes with. If not, says so.
    fn applies_to(&mut self, at: Pos, qualifier: Qualifier, storage: Storage, name: &str) -> bool {
        if qualifier.storage != storage {
            self.report(at, ModeStorage { id: name, storage: if storage == Storage::In { "in" } else { "out" } });
        }
        qualifier.storage == storage
    }

    fn check_local_size_limit(&mut self, at: Pos, axis: usize, size: u32) {
        use Limit::*;
        #[rustfmt::skip]
        let (limits, name) = match (self.stage(), self.context.enabled(Ext::EXT_mesh_shader)) {
            (Stage::Mesh, true) => ([MaxMeshWorkGroupSizeX_EXT, MaxMeshWorkGroupSizeY_EXT, MaxMeshWorkGroupSizeZ_EXT], ", see gl_MaxMeshWorkGroupSizeEXT"),
            (Stage::Mesh, false) => ([MaxMeshWorkGroupSizeX_NV, MaxMeshWorkGroupSizeY_NV, MaxMeshWorkGroupSizeZ_NV], ", see gl_MaxMeshWorkGroupSizeNV"),
            (Stage::Task, true) => ([MaxTaskWorkGroupSizeX_EXT, MaxTaskWorkGroupSizeY_EXT, MaxTaskWorkGroupSizeZ_EXT], ", see gl_MaxTaskWorkGroupSizeEXT"),
            (Stage::Task, false) => ([MaxTaskWorkGroupSizeX_NV, MaxTaskWorkGroupSizeY_NV, MaxTaskWorkGroupSizeZ_NV], ", see gl_MaxTaskWorkGroupSizeNV"),
            _ => ([MaxComputeWorkGroupSizeX, MaxComputeWorkGroupSizeY, MaxComputeWorkGroupSizeZ], "; see gl_MaxComputeWorkGroupSize"),
        };
        let limit = self.context.options.resources[limits[axis]];
        if i64::from(size) > limit.into() {
            self.report(at, LocalSizeTooLarge { classic_detail: name, size, limit });
        }
    }
}
