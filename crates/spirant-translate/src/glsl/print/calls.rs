//! Calls: of the module's functions, of built-in ones, and of our helpers.

use spirant_ir::view::{Call, DebugString, ExtInst, Glsl};
use spirant_ir::{Id, Type};
use spirant_spirv::{Class, Dim, ExecutionMode, ExtSet, Op, Scope};

use super::Printer;
use crate::Result;
use crate::glsl::Precision;
use crate::glsl::tables::features;
use crate::glsl::tables::functions::{self, Function, Kind};
use crate::glsl::tables::helpers::{self, Helper};
use crate::print::{Precedence, Syntax};

impl<'a> Printer<'a> {
    pub fn call(&mut self, Call { function, arguments }: Call<'_>) -> Result<()> {
        self.name(function);
        self.arguments(arguments.iter(), |printer, argument| printer.expression(argument, Precedence::Any))
    }

    /// The operands of an instruction, less the set of an extended one.
    fn operands_of(&self, id: Id) -> impl Iterator<Item = Id> + use<'a> {
        let module = self.module;
        module.args(id).skip(usize::from(module[id].op == Op::ExtInst))
    }

    pub fn built_in_call(&mut self, id: Id, function: &Function, least: Precedence) -> Result<()> {
        self.require(function.needs)?;
        if self.module[id].op.class() == Class::Derivative {
            self.require_quads()?;
        }
        if matches!(self.module[id].op, Op::GroupNonUniformQuadAllKHR | Op::GroupNonUniformQuadAnyKHR) {
            self.require(&features::SUBGROUP_VOTE)?;
        }
        if function.name.starts_with("subgroup") {
            self.operands_of(id).try_for_each(|argument| self.require_in_subgroups(argument))?;
        }
        let ty = self.module[id].ty;
        let written: &[Option<u32>] = match function.result {
            Kind::Written => &[None],
            Kind::Pair => &[Some(1)],
            Kind::HighAndLow => &[Some(1), Some(0)],
            _ => &[],
        };
        if function.result == Kind::Pair {
            self.result_part(id, Some(0));
            self.push(" = ");
        }
        let write = |printer: &mut Self, _| {
            let kinds = function.operands.iter().copied().chain(std::iter::repeat(Kind::Any));
            let given = printer.operands_of(id).zip(kinds).filter(|&(_, kind)| kind != Kind::Omitted);
            printer.push(function.name);
            printer.arguments(given.map(Ok).chain(written.iter().map(Err)), |printer, argument| match argument {
                Ok((variable, Kind::Located)) => {
                    printer.out.integer(printer.spellings[variable].location);
                    Ok(())
                }
                Ok((value, kind)) => printer.operand(value, kind, Precedence::Any),
                Err(&member) => {
                    printer.result_part(id, member);
                    Ok(())
                }
            })
        };
        match self.scalars[ty] {
            Some(scalar) if function.result != Kind::Any => self.yielding(id, function.result.of(scalar), least, write),
            _ => write(self, least),
        }
    }

    /// Refuses unless invocations have neighbours to take differences with.
    pub fn require_quads(&self) -> Result<()> {
        let has = |mode| self.facts.entry.has_mode(self.module, mode);
        let has_quads = self.target.is_fragment()
            || has(ExecutionMode::DerivativeGroupQuadsKHR)
            || has(ExecutionMode::DerivativeGroupLinearKHR);
        if has_quads {
            Ok(())
        } else {
            self.refuse("derivatives outside fragment shaders, unless invocations are grouped")
        }
    }

    /// The name of a result, or a member of it.
    pub fn result_part(&mut self, id: Id, member: Option<u32>) {
        self.name(id);
        if let Some(member) = member {
            self.push(".");
            self.member_name(self.module[id].ty, member);
        }
    }

    /// An instruction whose name or operands follow no row of a table.
    pub fn special_call(&mut self, id: Id, least: Precedence) -> Result<()> {
        let module = self.module;
        let (word, needs) = match module[id].op {
            Op::Kill | Op::TerminateInvocation => ("discard", &features::ALWAYS),
            Op::DemoteToHelperInvocation => ("demote", &features::DEMOTION),
            Op::IgnoreIntersectionKHR => ("ignoreIntersectionEXT", &features::RAYS),
            Op::TerminateRayKHR => ("terminateRayEXT", &features::RAYS),
            Op::ReportIntersectionKHR => {
                let name = if self.is_nv_rays() { "reportIntersectionNV" } else { "reportIntersectionEXT" };
                let row = Function { name, operands: &[Kind::Any, Kind::Uint], result: Kind::Any, needs: self.rays() };
                return self.built_in_call(id, &row, least);
            }
            Op::FragmentMaskFetchAMD | Op::FragmentFetchAMD => return self.fetch_fragment(id, least),
            Op::ReadClockKHR => return self.clock(id, least),
            Op::PtrEqual | Op::PtrNotEqual => return self.refuse("comparisons of pointers"),
            Op::GroupNonUniformQuadSwap | Op::GroupNonUniformRotateKHR | Op::SubgroupBallotKHR => {
                return self.subgroup_call(id, least);
            }
            op if let Some(function) = functions::of_amd_scan(op) => return self.amd_scan(id, function, least),
            _ if let Some(ExtInst { set: ExtSet::DebugPrintf, .. }) = module.get(id) => return self.printf(id),
            _ if let Some(ExtInst { set, number, .. }) = module.get(id) => {
                let name = set.instruction(number).map_or("an unknown instruction", |entry| entry.name());
                return self.refuse(format!("counterpart of {name} in {}", set.import_name()));
            }
            op => return self.refuse(format!("counterpart of Op{op:?}")),
        };
        self.require(needs)?;
        self.put(word)
    }

    /// An attachment takes no coordinate.
    fn fetch_fragment(&mut self, id: Id, least: Precedence) -> Result<()> {
        let image = self.image_of(self.operands_of(id).next().unwrap_or_default())?;
        let operands = if image.dim == Dim::SubpassData {
            &[Kind::Any, Kind::Omitted, Kind::Uint]
        } else {
            &[Kind::Any, Kind::Int, Kind::Uint]
        };
        let (name, result) = match self.module[id].op {
            Op::FragmentMaskFetchAMD => ("fragmentMaskFetchAMD", Kind::Uint),
            _ => ("fragmentFetchAMD", Kind::Any),
        };
        self.built_in_call(id, &Function { name, operands, result, needs: &features::FRAGMENT_MASKS }, least)
    }

    fn clock(&mut self, id: Id, least: Precedence) -> Result<()> {
        let is_local = self.operands_of(id).all(|scope| self.module.index(scope) == Some(Scope::Subgroup.0));
        let (name, needs) = match (is_local, self.module.is_vector(self.module[id].ty)) {
            (true, true) => ("clock2x32ARB", &features::CLOCK),
            (true, false) => ("clockARB", &features::CLOCK),
            (false, true) => ("clockRealtime2x32EXT", &features::REAL_TIME),
            (false, false) => ("clockRealtimeEXT", &features::REAL_TIME),
        };
        self.built_in_call(id, &Function { name, operands: &[Kind::Omitted], result: Kind::Unsigned, needs }, least)
    }

    fn printf(&mut self, id: Id) -> Result<()> {
        self.require(&features::PRINTF)?;
        self.push("debugPrintfEXT");
        self.arguments(self.operands_of(id), |printer, argument| {
            let Some(DebugString { text }) = printer.module.get(argument) else {
                return printer.expression(argument, Precedence::Any);
            };
            let escape = |byte: u8| match byte {
                b'"' | b'\\' => format!("\\{}", byte as char),
                b'\n' => "\\n".into(),
                b' '..=b'~' => (byte as char).into(),
                _ => format!("\\{byte:03o}"),
            };
            let escaped: String = text.to_bytes().into_iter().map(escape).collect();
            printer.put(&format!("\"{escaped}\""))
        })
    }

    /// The function that stands for an instruction in GLSL 1.20 and ESSL 1.00, if one does.
    pub fn helper_of(&self, id: Id) -> Option<&'static Helper> {
        match self.module.get(id) {
            Some(Glsl { function, .. }) => helpers::of_standard(function),
            None => helpers::of_core(self.module[id].op),
        }
    }

    pub fn call_helper(&mut self, id: Id, helper: &Helper) -> Result<()> {
        for value in self.operands_of(id).chain([id]) {
            if let Type::Int { width: 8 | 16 | 64, .. } = self.module.ty(self.module[value].ty) {
                self.require_scalar(self.scalar(value)?, true)?;
            }
        }
        self.define_helper(helper);
        self.push(helper.name);
        self.arguments(self.operands_of(id), |printer, argument| printer.expression(argument, Precedence::Any))
    }

    fn define_helper(&mut self, helper: &Helper) {
        if self.preamble.known.insert(helper.name.into(), String::new()).is_some() {
            return;
        }
        helper.calls.iter().for_each(|called| self.define_helper(called));
        let options = self.facts.options;
        let mut text = helper.text.to_owned();
        for (word, default) in [("int ", options.int_precision), ("float ", options.float_precision)] {
            if self.target.is_es && default != Precision::High {
                text = text.replace(word, &format!("highp {word}"));
            }
        }
        self.preamble.helpers.blank_line();
        self.preamble.helpers.line();
        self.preamble.helpers.push(&text);
    }
}
