//! What may be written, and what may be read (GLSL 4.60, 5.8 and 4.10).

use spirant_source::{Diagnostic, Name, Pos, Reach, Text};
use spirant_tree::*;

use crate::Ext;
use crate::check::Checker;
use crate::check::problems::*;

const READ_ONLY_BUFFER: (&str, &str) = ("can't modify a readonly buffer", "it is `readonly`");

impl Checker {
    /// Whether `node` can be written by `operation`. If not, says why.
    pub fn check_writable(&mut self, at: Pos, operation: &str, node: NodeId) -> bool {
        self.check_place(at, operation, node, Reach::Clause)
    }

    /// The same for the argument of an `out` or `inout` parameter.
    pub fn check_output_argument(&mut self, at: Pos, node: NodeId) -> bool {
        self.check_place(at, "assign", node, Reach::Item)
    }

    fn check_place(&mut self, at: Pos, operation: &str, node: NodeId, reach: Reach) -> bool {
        let place = self.tree[node].at.reaching(reach);
        let mut part = node;
        let mut repeats_lane = false;
        loop {
            let kind = self.tree[part].kind;
            match kind {
                NodeKind::Swizzle { base, lanes } => {
                    repeats_lane |= (1..lanes.len()).any(|lane| lanes[..lane].contains(&lanes[lane]));
                    part = base;
                    continue;
                }
                NodeKind::Index { base, index } if self.stage() == Stage::TessControl => {
                    self.check_own_vertex(at, base, index);
                }
                // What a reference points to can be written wherever the reference itself is kept.
                NodeKind::Member { base, .. } if self.tree[base].ty.is_reference() => {
                    if !self.is_declared_read_only(part) && !self.points_to_read_only(base) {
                        break;
                    }
                    self.report_unwritable(at, operation, part, READ_ONLY_BUFFER).point_at(place);
                    return false;
                }
                _ => {}
            }
            if let Some(reason) = self.reason_not_to_write(part) {
                self.report_unwritable(at, operation, part, reason).point_at(place);
                return false;
            }
            match kind.access_base() {
                Some(base) => part = base,
                None if matches!(kind, NodeKind::Variable(_)) => break,
                None => {
                    self.report(at, NotAPlace { operation }).point_at(place);
                    return false;
                }
            }
        }
        if repeats_lane {
            self.report(at, RepeatedLaneWritten { operation }).point_at(place);
        }
        !repeats_lane
    }

    /// Whether the declaration of a variable or a member, or of the block that has the member, says `readonly`.
    fn is_declared_read_only(&self, node: NodeId) -> bool {
        let declared = match self.tree[node].kind {
            NodeKind::Variable(variable) => self.tree[variable].qualifier,
            NodeKind::Member { base, index } => match self.tree[base].ty {
                Type::Struct(id) | Type::Reference(id) => self.tree[id].members[index as usize].qualifier,
                _ => return false,
            },
            _ => return false,
        };
        declared.has(Flags::READ_ONLY)
    }

    /// Whether a reference is itself `readonly`. In a buffer, that word is about the memory that holds the reference.
    fn points_to_read_only(&self, mut reference: NodeId) -> bool {
        while let Some(whole) = self.moved_from(reference).or(match self.tree[reference].kind {
            NodeKind::Index { base, .. } => Some(base),
            _ => None,
        }) {
            reference = whole;
        }
        let storage = self.tree[reference].qualifier.storage;
        storage != Storage::Buffer && !storage.is_heap() && self.is_declared_read_only(reference)
    }

    /// A tessellation control shader may write only its own vertex of a per-vertex output.
    fn check_own_vertex(&mut self, at: Pos, base: NodeId, index: NodeId) {
        let (base, index) = (&self.tree[base], &self.tree[index]);
        let per_vertex = base.qualifier.storage == Storage::Out && !base.qualifier.has(Flags::PATCH);
        let is_own = index.variable().is_some() && index.qualifier.built_in == Some(BuiltIn::InvocationId);
        if per_vertex && base.variable().is_some() && !is_own {
            self.report(at, OtherVertexWritten);
        }
    }

    /// glslang's reason, and ours.
    fn reason_not_to_write(&mut self, node: NodeId) -> Option<(&'static str, &'static str)> {
        let Node { ty, qualifier, .. } = self.tree[node];
        let by_storage = match qualifier.storage {
            Storage::Temporary | Storage::Global if ty.scalar().is_some() => return None,
            Storage::Const | Storage::ReadOnly => Some(("can't modify a const", "it is constant")),
            Storage::Uniform => Some(("can't modify a uniform", "it is a uniform")),
            Storage::Buffer if self.tree[qualifier.layout].has(LayoutFlags::SHADER_RECORD) => {
                Some(("can't modify a shaderrecordnv qualified buffer", "it is in a shader record"))
            }
            Storage::Buffer if qualifier.has(Flags::READ_ONLY) => Some(READ_ONLY_BUFFER),
            Storage::HitAttribute if self.stage() != Stage::Intersection => Some((
                "cannot modify hitAttributeNV in this stage",
                "only an intersection shader writes hit attributes",
            )),
            Storage::TaskPayload if self.stage() == Stage::Mesh => Some((
                "can't modify variable with storage qualifier taskPayloadSharedEXT in mesh shaders",
                "a mesh shader can only read the task payload",
            )),
            Storage::In => Some((input_reason(qualifier), "it is an input")),
            Storage::Out if qualifier.has(Flags::OWN_STORAGE) => self.note_fragment_write(qualifier.built_in),
            _ => None,
        };
        let opaque = |classic| Some((classic, "it is of an opaque type"));
        by_storage.or(match self.tree.innermost(ty) {
            Type::Void => Some(("can't modify void", "it has no value")),
            Type::Texture(_) if !self.context.enabled(Ext::ARB_bindless_texture) => opaque("can't modify a sampler"),
            Type::Opaque(Opaque::AtomicCounter) => opaque("can't modify an atomic_uint"),
            Type::Opaque(Opaque::AccelerationStructure) => opaque("can't modify accelerationStructureNV"),
            Type::Opaque(Opaque::RayQuery) => opaque("can't modify rayQueryEXT"),
            Type::Opaque(Opaque::HitObjectNv) => opaque("can't modify hitObjectNV"),
            Type::Opaque(Opaque::HitObjectExt) => opaque("can't modify hitObjectEXT"),
            _ => None,
        })
    }

    /// Records that the depth or the stencil reference is written, which early tests forbid in ESSL.
    fn note_fragment_write(&mut self, built_in: Option<BuiltIn>) -> Option<(&'static str, &'static str)> {
        let (flag, classic) = match built_in? {
            BuiltIn::FragDepth => {
                (ModeFlags::DEPTH_REPLACING, "can't modify gl_FragDepth if using early_fragment_tests")
            }
            BuiltIn::FragStencilRef => {
                (ModeFlags::STENCIL_REPLACING, "can't modify EvqFragStencil if using early_fragment_tests")
            }
            _ => return None,
        };
        self.shader.modes.flags |= flag;
        let is_early = self.shader.modes.flags.contains(ModeFlags::EARLY_FRAGMENT_TESTS);
        (self.context.is_es() && is_early).then_some((classic, "the shader has `early_fragment_tests`"))
    }

    #[cold]
    fn report_unwritable(
        &mut self,
        at: Pos,
        operation: &str,
        node: NodeId,
        (classic, ours): (&str, &str),
    ) -> &mut Diagnostic {
        let root = self.tree.root_variable(node);
        let reason = Text::Worded { classic, ours };
        let problem = match (self.tree[node].kind, root) {
            (NodeKind::Variable(_) | NodeKind::Member { .. }, Some(root)) => {
                let root = self.classic_root_name(root, false);
                NamedNotWritable { operation, reason, root, name: self.place_name(node) }
            }
            _ => NotWritable { operation, reason },
        };
        let declared = root.map_or(Pos::NONE, |root| self.tree[root].at);
        self.report(at, problem).label(declared.reaching(Reach::Declaration), "declared here")
    }

    /// What glslang calls the variable that an access path starts from.
    fn classic_root_name(&self, root: VariableId, is_read: bool) -> Name {
        let Variable { name, ty, anonymous, .. } = self.tree[root];
        let block = self.tree.struct_of(ty).map(|id| self.tree[id].name);
        block.filter(|&block| anonymous && (is_read || self.has_built_in_prefix(block))).unwrap_or(name)
    }

    /// The name that the user wrote last in an access path.
    fn place_name(&self, node: NodeId) -> Name {
        match self.tree[node].kind {
            NodeKind::Variable(variable) => self.tree[variable].name,
            NodeKind::Member { base, index } => match self.tree[base].ty {
                Type::Struct(id) | Type::Reference(id) => self.tree[id].members[index as usize].name,
                _ => Name::EMPTY,
            },
            kind => kind.access_base().map_or(Name::EMPTY, |base| self.place_name(base)),
        }
    }

    /// Reports it if `operation` may not read `node`.
    #[inline(always)]
    pub fn check_readable(&mut self, at: Pos, operation: &str, node: NodeId) {
        let mut part = &self.tree[node];
        let mut flags = part.qualifier.flags & (Flags::WRITE_ONLY | Flags::EXPLICIT_INTERPOLATION);
        let is_size = part.qualifier.built_in == Some(BuiltIn::WorkGroupSize);
        // Only a swizzle loses the `writeonly` of the whole, so there is no need to look further down.
        while let NodeKind::Swizzle { base, .. } | NodeKind::Index { base, .. } = part.kind {
            part = &self.tree[base];
            flags |= part.qualifier.flags & Flags::WRITE_ONLY;
        }
        if is_size || !flags.is_empty() {
            self.check_restricted_read(at, operation, node);
        }
    }

    #[cold]
    fn check_restricted_read(&mut self, at: Pos, operation: &str, node: NodeId) {
        let Node { qualifier, kind, .. } = self.tree[node];
        let write_only = self.tree.access_path(node).find(|&part| self.tree[part].qualifier.has(Flags::WRITE_ONLY));
        if let Some(part) = write_only {
            let name = self.tree.root_variable(part).map_or(Name::EMPTY, |root| self.classic_root_name(root, true));
            self.report(at, WriteOnlyRead { operation, root: name, name: self.place_name(part) });
        } else if let NodeKind::Variable(variable) = kind
            && qualifier.has(Flags::EXPLICIT_INTERPOLATION)
        {
            self.report(at, ExplicitlyInterpolatedRead { operation, name: self.tree[variable].name });
        }
        let modes = &self.shader.modes;
        if qualifier.built_in == Some(BuiltIn::WorkGroupSize)
            && modes.local_size.iter().chain(&modes.local_size_ids).all(Option::is_none)
        {
            self.report(at, WorkGroupSizeTooEarly { operation });
        }
    }
}

fn input_reason(qualifier: Qualifier) -> &'static str {
    match qualifier.built_in.filter(|_| qualifier.has(Flags::OWN_STORAGE)) {
        Some(BuiltIn::InstanceId) => "can't modify gl_InstanceID",
        Some(BuiltIn::VertexId) => "can't modify gl_VertexID",
        Some(BuiltIn::FrontFacing) => "can't modify gl_FrontFace",
        Some(BuiltIn::FragCoord) => "can't modify gl_FragCoord",
        Some(BuiltIn::PointCoord) => "can't modify gl_PointCoord",
        _ => "can't modify shader input",
    }
}
