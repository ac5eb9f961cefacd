//! Sends a call to the rules of its family, and holds those that take a few lines.

use spirant_source::Text;
use spirant_spirv::{AmdShaderBallot, ExtSet, GroupOperation, Op, Scope, Std450};
use spirant_tree::intrinsic::{Located, Operation};
use spirant_tree::*;

use super::builtin::Call;
use crate::check::problems::*;
use crate::check::{Checker, Rules};
use crate::dialect::families::GPU_SHADER5;
use crate::{Ext, SpirvVersion};

impl Checker {
    /// Checks what a signature cannot say. A few functions then stand for another node than their own.
    #[inline]
    pub(super) fn apply_rules(&mut self, call: Call, node: NodeId) -> NodeId {
        match call.operation {
            Operation::Core(opcodes) => return self.check_instruction(call, Op(opcodes.float), node),
            Operation::Extended(set, opcodes) => {
                self.rules().check_extended_instruction(call, set, opcodes.float.into())
            }
            Operation::Select => self.rules().check_integer_mix(call),
            Operation::SaturatedConvert => self.check_saturated_convert(call, node),
            Operation::Atomic(opcodes) => self.check_atomic(call, Op(opcodes.signed)),
            Operation::Barrier(_, barrier) if barrier.scope == Scope::Subgroup => self.rules().check_subgroup(call),
            Operation::Barrier(op, _) => self.check_barrier(call, op),
            Operation::Subgroup(opcodes, how) => {
                self.rules().check_subgroup_operands(call, Op(opcodes.float), how);
                self.rules().check_subgroup(call);
            }
            Operation::QuadSwap(_) => self.rules().check_subgroup(call),
            Operation::Sample(sampling) => self.rules().check_lookup(call, sampling),
            Operation::GatherPattern(_, sampling) => {
                self.rules().check_gather(call, sampling | intrinsic::Sampling::GATHER)
            }
            Operation::Image(op, _) => self.rules().check_image_query(call, op),
            Operation::Located(..) => self.check_located_variable(call),
            Operation::Cooperative(op) => self.check_cooperative(call, op, node),
            Operation::MatrixFunction(op) => self.check_matrix_function(call, op),
            Operation::Printf => self.rules().check_format_string(call),
            Operation::Abort if !call.arguments.is_empty() => self.rules().check_format_string(call),
            _ => {}
        }
        node
    }

    #[inline]
    fn check_instruction(&mut self, call: Call, op: Op, node: NodeId) -> NodeId {
        match op {
            _ if intrinsic::is_derivative(op) => self.check_derivative(call),
            Op::EmitStreamVertex | Op::EndStreamPrimitive => self.check_stream(call),
            Op::BeginInvocationInterlockEXT => self.check_interlock(call, 0),
            Op::EndInvocationInterlockEXT => self.check_interlock(call, 1),
            _ if (Op::ImageSampleWeightedQCOM.0..=Op::ImageBlockMatchSADQCOM.0).contains(&op.0)
                && self.context.is_spirv() =>
            {
                self.context.require_spirv_version(call.at, SpirvVersion::V1_4, call.name);
            }
            Op::TraceNV => _ = self.rules().folded_argument(call, 10, "payload number"),
            Op::ExecuteCallableNV => _ = self.rules().folded_argument(call, 1, "callable data number"),
            Op::TensorQuerySizeARM => self.check_tensor_size(call),
            Op::CompositeConstructCoopMatQCOM
            | Op::CompositeExtractCoopMatQCOM
            | Op::BitCastArrayQCOM
            | Op::ExtractSubArrayQCOM => {
                return self.assign_to_last_argument(call, node);
            }
            _ if self.has_committed_argument(call) => _ = self.rules().folded_argument(call, 1, "committed"),
            _ => {}
        }
        node
    }

    /// Whether the call asks a ray query about its candidate or its committed intersection.
    #[inline]
    fn has_committed_argument(&self, call: Call) -> bool {
        matches!(*call.arguments, [query, which, ..]
            if self.tree[query].ty == Type::Opaque(Opaque::RayQuery) && self.tree[which].ty == Type::BOOL)
    }

    fn check_stream(&mut self, call: Call) {
        if self.context.version == 150 {
            let classic = "if the verison is 150 , the EmitStreamVertex and EndStreamPrimitive only support at extension \
                GL_ARB_gpu_shader5/GL_NV_gpu_shader5";
            let name = self.context.names[call.name].to_owned();
            let feature = Text::Worded { classic, ours: &name };
            self.context.require_extensions(call.at, GPU_SHADER5, feature);
        }
        self.shader.modes.flags |= ModeFlags::MULTIPLE_STREAMS;
    }

    fn check_derivative(&mut self, call: Call) {
        let extensions: &[Ext] = match self.stage() {
            Stage::Fragment => return,
            Stage::Compute => &[Ext::NV_compute_shader_derivatives, Ext::KHR_compute_shader_derivatives],
            _ => &[Ext::KHR_compute_shader_derivatives],
        };
        if self.context.require_extensions(call.at, extensions, call.name)
            && self.shader.modes.derivative_group.is_none()
            && self.context.any_enabled(&[Ext::KHR_compute_shader_derivatives])
        {
            self.report(call.at, NoDerivativeGroup { name: call.name });
        }
    }

    fn check_saturated_convert(&mut self, call: Call, node: NodeId) {
        let &[target, value] = call.arguments else {
            self.report(call.at, SaturatedArgumentCount);
            return;
        };
        let [to, from] = [target, value].map(|argument| self.tree[argument].ty);
        let is_byte_float = |ty| matches!(self.tree.component(ty), Some(Scalar::E5M2 | Scalar::E4M3));
        let (is_target_valid, is_value_valid) = (is_byte_float(to), !is_byte_float(from));
        let same_shape = match (self.tree.generic(to), self.tree.generic(from)) {
            (Some(to), Some(from)) => {
                to.kind == from.kind
                    && to
                        .arguments
                        .iter()
                        .zip(&from.arguments)
                        .take(3)
                        .all(|(&to, &from)| self.tree.same_size(to, from))
            }
            _ => to.scalar().is_some() && to.with_scalar(Scalar::F32) == from.with_scalar(Scalar::F32),
        };
        if !is_target_valid {
            self.report_argument(call.at, target, SaturatedResult);
        }
        if !is_value_valid {
            self.report_argument(call.at, value, SaturatedValue);
        }
        if !same_shape {
            self.report(call.at, SaturatedShape);
        }
        self.check_writable(call.at, "assign", target);
        self.tree[node].ty = to;
    }

    /// A ray-tracing call names its payload by a location, which some variable must have.
    fn check_located_variable(&mut self, call: Call) {
        let Some((index, located)) = call.operation.location(call.arguments.len()) else { return };
        let is_nv = self.tree[call.arguments[0]].ty == Type::Opaque(Opaque::HitObjectNv);
        let (what, keywords) = match located {
            Located::Payload => ("payload number", "rayPayloadEXT/rayPayloadInEXT"),
            Located::CallableData => ("callable data number", "callableDataEXT/callableDataInEXT"),
            Located::HitObjectAttributes => {
                ("hitobjectattribute number", if is_nv { "hitObjectAttributeNV" } else { "hitObjectAttributeEXT" })
            }
        };
        if let Some(location) = self.rules().folded_argument(call, index, what)
            && located.find(&self.tree, &self.shader, location).is_none()
        {
            self.report(call.at, NoSuchLocation { storages: keywords, location: location.as_i64() });
        }
    }
}

impl Rules<'_> {
    #[inline]
    fn check_extended_instruction(&mut self, call: Call, set: ExtSet, number: u32) {
        match (set, Std450(number), AmdShaderBallot(number)) {
            (
                ExtSet::Std450,
                Std450::InterpolateAtCentroid | Std450::InterpolateAtSample | Std450::InterpolateAtOffset,
                _,
            ) => {
                self.check_interpolant(call);
            }
            (ExtSet::AmdExplicitVertexParameter, ..) => {
                self.check_interpolant(call);
                if !self.tree[call.arguments[0]].qualifier.has(Flags::EXPLICIT_INTERPOLATION) {
                    self.report(call.at, NotExplicitlyInterpolated);
                } else if self.folded_argument(call, 1, "vertex index").is_some_and(|index| index.as_u64() > 2) {
                    self.report(call.at, VertexIndexRange);
                }
            }
            (ExtSet::AmdShaderBallot, _, AmdShaderBallot::SwizzleInvocationsAMD) => {
                _ = self.folded_argument(call, 1, "offset")
            }
            (ExtSet::AmdShaderBallot, _, AmdShaderBallot::SwizzleInvocationsMaskedAMD) => {
                _ = self.folded_argument(call, 1, "mask")
            }
            _ => {}
        }
    }

    /// The first scalar of an argument that must be a constant which specialization cannot change.
    pub(super) fn folded_argument(&mut self, call: Call, index: usize, what: &str) -> Option<Value> {
        let argument = *call.arguments.get(index)?;
        let value = self.tree.scalar_constant(argument);
        if value.is_none() {
            self.report_argument(call.at, argument, ArgumentNotConstant { what });
        }
        value
    }

    /// The first argument must be an input, or a part of one that this version can interpolate.
    fn check_interpolant(&mut self, call: Call) {
        let (mut part, is_es) = (call.arguments[0], self.context.is_es());
        if self.tree[part].qualifier.storage == Storage::In {
            return;
        }
        let mut is_allowed = true;
        while let Some(base) = self.tree[part].kind.access_base() {
            let is_component = self.tree[base].ty.is_vector() || self.tree[base].ty.is_scalar();
            is_allowed &= !is_component || self.context.is_since(440, 0);
            if is_es && is_allowed && self.tree[base].ty.is_struct() && !self.tree.is_block(self.tree[base].ty) {
                self.report(call.at, PartOfInterpolant { name: call.name });
                return;
            }
            part = base;
        }
        if !is_allowed || self.tree[part].qualifier.storage != Storage::In {
            self.report(call.at, NotAnInterpolant { name: call.name });
        }
    }

    fn check_integer_mix(&mut self, call: Call) {
        if self.tree.component(self.tree[call.arguments[0]].ty).is_some_and(Scalar::is_float)
            || self.context.is_since(450, 310)
        {
            return;
        }
        match self.context.is_es() {
            true => {
                self.context.need_extension(call.at, Ext::EXT_shader_integer_mix, "specific signature of builtin mix")
            }
            false => _ = self.context.require_extensions(call.at, &[Ext::EXT_shader_integer_mix], call.name),
        }
    }

    fn check_format_string(&mut self, call: Call) {
        if call.arguments.first().is_none_or(|&first| self.tree[first].ty != Type::String) {
            self.report(call.at, FormatStringExpected { name: call.name });
        }
        for &argument in call.arguments.iter().skip(1) {
            if matches!(self.tree[argument].ty, Type::Void | Type::Function) {
                self.report_argument(
                    call.at,
                    argument,
                    NotPrintable { name: call.name, ty: self.spell_node(argument) },
                );
            }
        }
    }

    fn check_subgroup_operands(&mut self, call: Call, op: Op, how: Option<GroupOperation>) {
        match op {
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast
                if !self.context.has_spirv(SpirvVersion::V1_5) =>
            {
                self.folded_argument(call, 1, "id");
            }
            _ if how == Some(GroupOperation::ClusteredReduce) => match self.folded_argument(call, 1, "cluster size") {
                Some(size) if (size.as_i64() as i32) < 1 => _ = self.report(call.at, ClusterTooSmall),
                Some(size) if !size.as_u64().is_power_of_two() => _ = self.report(call.at, ClusterNotPower),
                _ => {}
            },
            _ => {}
        }
    }

    fn check_subgroup(&mut self, call: Call) {
        if self.context.is_spirv() && !self.context.has_spirv(SpirvVersion::V1_3) {
            self.report(call.at, SubgroupsTooEarly { name: call.name });
        }
        let Some(&value) = call.arguments.first() else { return };
        let extension = match self.tree.component(self.tree[value].ty) {
            Some(Scalar::I8 | Scalar::U8) => Ext::EXT_shader_subgroup_extended_types_int8,
            Some(Scalar::I16 | Scalar::U16) => Ext::EXT_shader_subgroup_extended_types_int16,
            Some(Scalar::I64 | Scalar::U64) => Ext::EXT_shader_subgroup_extended_types_int64,
            Some(Scalar::F16) => Ext::EXT_shader_subgroup_extended_types_float16,
            _ => return,
        };
        if !self.context.enabled(extension) {
            let [classic, ours] = &self.spellings(self.spell_node(value));
            self.context.require_extensions(call.at, &[extension], Text::Worded { classic, ours });
        }
    }
}
