//! The logical layout of a module: the order of its sections, and the shape of its functions and blocks.

use spirant_spirv::read::{Instruction, Parsed};
use spirant_spirv::{Class, ExtSet, Op, ShaderDebugInfo, StorageClass};

use crate::error::{Check, WholeModule};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    SamplerAddressing,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Annotations,
    Declarations,
    Functions,
    Graphs,
}

impl Section {
    fn describe(self) -> &'static str {
        match self {
            Self::Capabilities => "capabilities",
            Self::Extensions => "extensions",
            Self::Imports => "imports",
            Self::MemoryModel => "memory model",
            Self::SamplerAddressing => "sampler addressing mode",
            Self::EntryPoints => "entry points",
            Self::Modes => "execution modes",
            Self::Sources => "strings and sources",
            Self::Names => "names",
            Self::Processes => "OpModuleProcessed instructions",
            Self::Annotations => "decorations",
            Self::Declarations => "types, constants and global variables",
            Self::Functions => "functions",
            Self::Graphs => "graphs",
        }
    }
}

/// Where an instruction belongs.
enum Home {
    Section(Section),
    /// Among the declarations or in a block.
    Either,
    /// Anywhere from the declarations on.
    Line,
    /// Before the annotations or among the declarations: producers differ.
    Aliasing,
    Code,
}

/// How far a function has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Outside,
    Parameters,
    /// At the start of the first block.
    Variables,
    /// At the start of a later block.
    Phis,
    Body,
    /// Just after this merge instruction.
    Merge(Op),
    BetweenBlocks,
    Graph,
}

pub struct Layout {
    pub section: Section,
    state: State,
    has_memory_model: bool,
    has_definition: bool,
    /// Whether the instruction before gave source text, which another may continue.
    is_in_source: bool,
}

#[inline]
pub fn declares_type(parsed: &Parsed<'_, '_>) -> bool {
    parsed.class() == Class::TypeDeclaration
        || parsed.result != 0 && parsed.result_type == 0 && parsed.entry().name().starts_with("Type")
}

#[inline(always)]
pub fn ends_block(op: Op) -> bool {
    is!(op, Op: Branch BranchConditional Switch Return ReturnValue Kill Unreachable TerminateInvocation
        IgnoreIntersectionKHR TerminateRayKHR EmitMeshTasksEXT AbortKHR)
}

/// Whether it is one of those that only turn values into a value, or move one, as most instructions are.
#[inline(always)]
pub fn computes(parsed: &Parsed<'_, '_>) -> bool {
    use Class::{Arithmetic, Bit, Composite, Conversion, Image, RelationalAndLogical};
    matches!(parsed.class(), Arithmetic | Bit | Composite | Conversion | Image | RelationalAndLogical)
        || is!(parsed.instruction.op(), Op: Load Store AccessChain)
}

#[inline(always)]
fn home(parsed: &Parsed<'_, '_>) -> Home {
    let inst = parsed.instruction;
    Home::Section(match inst.op() {
        ops![Capability ConditionalCapabilityINTEL] => Section::Capabilities,
        ops![Extension ConditionalExtensionINTEL] => Section::Extensions,
        Op::ExtInstImport => Section::Imports,
        Op::MemoryModel => Section::MemoryModel,
        Op::SamplerImageAddressingModeNV => Section::SamplerAddressing,
        ops![EntryPoint ConditionalEntryPointINTEL] => Section::EntryPoints,
        ops![ExecutionMode ExecutionModeId] => Section::Modes,
        ops![String Source SourceContinued SourceExtension] => Section::Sources,
        ops![Name MemberName] => Section::Names,
        Op::ModuleProcessed => Section::Processes,
        Op::GraphEntryPointARM => Section::Graphs,
        ops![AsmTargetINTEL AsmINTEL ConstantPipeStorage] => Section::Declarations,
        ops![AliasDomainDeclINTEL AliasScopeDeclINTEL AliasScopeListDeclINTEL] => return Home::Aliasing,
        ops![Line NoLine] => return Home::Line,
        ops![Undef PoisonKHR] => return Home::Either,
        ops![Variable UntypedVariableKHR] if inst.word(3) == StorageClass::Function.0 => return Home::Code,
        ops![Variable UntypedVariableKHR] => Section::Declarations,
        ops![ExtInst ExtInstWithForwardRefsKHR] => return extended_home(parsed),
        _ if parsed.class() == Class::Annotation => Section::Annotations,
        op if super::is_constant(op) || parsed.class() == Class::ConstantCreation => Section::Declarations,
        _ if declares_type(parsed) => Section::Declarations,
        _ => return Home::Code,
    })
}

fn extended_home(parsed: &Parsed<'_, '_>) -> Home {
    match parsed.ext_set() {
        // The three sets of debug information number these instructions alike.
        Some(set) if set.is_debug_info() => match ShaderDebugInfo(parsed.instruction.word(4)) {
            any![ShaderDebugInfo: DebugScope DebugNoScope DebugDeclare DebugValue DebugLine DebugNoLine
                DebugFunctionDefinition] => Home::Code,
            _ => Home::Section(Section::Declarations),
        },
        Some(set) if set.is_non_semantic() => Home::Either,
        _ => Home::Code,
    }
}

impl Layout {
    pub fn new() -> Self {
        Self {
            section: Section::Capabilities,
            state: State::Outside,
            has_memory_model: false,
            has_definition: false,
            is_in_source: false,
        }
    }

    #[inline]
    pub fn in_function(&self) -> bool {
        !matches!(self.state, State::Outside | State::Graph)
    }

    /// Takes the next instruction, which [`computes`], if it is within a block.
    #[inline(always)]
    pub fn take_computation(&mut self) -> bool {
        let is_in_block = matches!(self.state, State::Variables | State::Phis | State::Body);
        if is_in_block {
            self.state = State::Body;
        }
        is_in_block
    }

    /// Takes any other.
    #[inline(always)]
    pub fn advance(&mut self, parsed: &Parsed<'_, '_>) -> Check {
        let section = match home(parsed) {
            Home::Section(section) => section,
            Home::Line if !matches!(self.state, State::Merge(_)) => self.section.max(Section::Declarations),
            Home::Aliasing => self.section.clamp(Section::Annotations, Section::Declarations),
            Home::Either if self.section <= Section::Declarations => Section::Declarations,
            Home::Either if self.state == State::Outside && parsed.ext_set().is_some() => return Ok(()),
            Home::Line | Home::Either | Home::Code => return self.code(parsed),
        };
        self.enter(section, parsed.instruction)
    }

    #[inline(always)]
    fn enter(&mut self, section: Section, inst: Instruction<'_>) -> Check {
        let op = inst.op();
        ensure!(inst, section >= self.section, "Op{op:?} must come before the {}", self.section.describe());
        if section == Section::MemoryModel {
            ensure!(inst, !self.has_memory_model, "a module has only one OpMemoryModel");
            self.has_memory_model = true;
        }
        ensure!(inst, section < Section::MemoryModel || self.has_memory_model, "Op{op:?} must follow OpMemoryModel");
        ensure!(inst, op != Op::SourceContinued || self.is_in_source, "there is no OpSource to continue");
        self.is_in_source = is!(op, Op: Source SourceContinued);
        self.section = section;
        Ok(())
    }

    #[inline(always)]
    fn code(&mut self, parsed: &Parsed<'_, '_>) -> Check {
        let (inst, op) = (parsed.instruction, parsed.instruction.op());
        self.state = match (self.state, op) {
            (State::Outside, Op::Function) => self.enter(Section::Functions, inst).map(|()| State::Parameters)?,
            (State::Outside, Op::GraphARM) => self.enter(Section::Graphs, inst).map(|()| State::Graph)?,
            (State::Graph, Op::GraphEndARM) => State::Outside,
            (State::Graph, ops![GraphInputARM GraphSetOutputARM ExtInst CompositeExtract]) => State::Graph,
            (_, ops![GraphARM GraphEndARM GraphInputARM GraphSetOutputARM]) | (State::Graph, _) => {
                fail!(inst, "Op{op:?} is on the wrong side of the bounds of a graph")
            }
            (State::Outside, _) => fail!(inst, "Op{op:?} must be inside a function"),
            (_, Op::Function) => fail!(inst, "the function before this one lacks its OpFunctionEnd"),
            (State::Parameters, Op::FunctionParameter) => State::Parameters,
            (_, Op::FunctionParameter) => fail!(inst, "parameters must directly follow OpFunction"),
            (State::Parameters, Op::FunctionEnd) => {
                ensure!(inst, !self.has_definition, "functions without a body must come before those with one");
                State::Outside
            }
            (State::Parameters, Op::Label) => {
                self.has_definition = true;
                State::Variables
            }
            (State::BetweenBlocks, Op::Label) => State::Phis,
            (State::BetweenBlocks, Op::FunctionEnd) => State::Outside,
            (State::Parameters | State::BetweenBlocks, _) if parsed.ext_set().is_some_and(ExtSet::is_debug_info) => {
                self.state
            }
            (State::Parameters | State::BetweenBlocks, _) => fail!(inst, "Op{op:?} must be inside a block"),
            _ => self.within_block(parsed)?,
        };
        Ok(())
    }

    #[inline(always)]
    fn within_block(&self, parsed: &Parsed<'_, '_>) -> Check<State> {
        let (inst, op) = (parsed.instruction, parsed.instruction.op());
        Ok(match (self.state, op) {
            (_, ops![Label FunctionEnd]) => {
                fail!(inst, "the block before Op{op:?} does not end with a branch or a return")
            }
            (State::Merge(Op::SelectionMerge), ops![BranchConditional Switch]) => State::BetweenBlocks,
            (State::Merge(Op::LoopMerge), ops![Branch BranchConditional]) => State::BetweenBlocks,
            (State::Merge(merge), _) => fail!(inst, "Op{op:?} cannot follow Op{merge:?}, which needs its branch next"),
            (State::Variables, ops![Variable UntypedVariableKHR]) | (State::Phis, Op::Phi) => self.state,
            (_, ops![Variable UntypedVariableKHR]) => fail!(inst, "variables must start a function's first block"),
            (_, Op::Phi) => fail!(inst, "OpPhi must be at the start of a block other than the first"),
            (_, ops![SelectionMerge LoopMerge]) => State::Merge(op),
            _ if ends_block(op) => State::BetweenBlocks,
            (State::Variables, _) if parsed.ext_set().is_some_and(ExtSet::is_debug_info) => self.state,
            (State::Phis, _) if parsed.ext_set().is_some_and(|set| set.is_debug_info() && !set.is_non_semantic()) => {
                self.state
            }
            _ => State::Body,
        })
    }

    pub fn finish(&self) -> Check {
        ensure!(WholeModule, self.has_memory_model, "the module lacks OpMemoryModel");
        ensure!(WholeModule, self.state == State::Outside, "the module ends inside a function");
        Ok(())
    }
}
