//! The entry point, which declares all that was outside functions, and hands it down to those that it calls.

use spirant_ir::{Flags, Id, Module, Table, Type};
use spirant_spirv::{Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::{Printer, reserved};
use crate::msl::options::Since;
use crate::names::Taken;
use crate::print;
use crate::regions::{self, Block, Function, Statement};
use crate::{Refusal, Result};

/// Ids that stand for the statements which the entry point gains.
#[derive(Clone, Copy)]
pub(super) struct Markers {
    prologue: Id,
    epilogue: Id,
}

impl Markers {
    pub fn new(module: &mut Module) -> Self {
        Self { prologue: module.reserve(), epilogue: module.reserve() }
    }
}

/// The members of a struct that a stage takes or gives.
#[derive(Default)]
pub(super) struct Members {
    pub lines: Vec<String>,
    pub taken: Taken,
    /// The variables that are members.
    pub variables: Vec<Id>,
}

impl Members {
    /// Refuses an attribute that two members have. `at` is the entry point.
    pub fn check(&self, at: Id) -> Result<()> {
        let mut seen = hashbrown::HashSet::new();
        let mut attributes = self.lines.iter().filter_map(|line| line.split_once("[[")?.1.split("]]").next());
        match attributes.find(|&attribute| !seen.insert(attribute)) {
            Some(attribute) => Err(Refusal::new(at, format!("room for two inputs or outputs at `{attribute}`"))),
            None => Ok(()),
        }
    }
}

/// Something that a function may be handed.
struct Handed {
    name: String,
    parameter: String,
}

/// The text around the body of the entry point, as its parts are gathered.
#[derive(Default)]
pub(super) struct Frame {
    pub inputs: Members,
    pub outputs: Members,
    pub parameters: Vec<String>,
    /// Each attribute of a built-in parameter, with the name of that.
    pub built_ins: Vec<(&'static str, String)>,
    pub prologue: Vec<String>,
    /// What comes before each return.
    pub epilogue: Vec<String>,
    handed: Vec<Handed>,
    handed_as: Table<Option<usize>>,
    /// What a call adds to the arguments of each function.
    arguments: Vec<String>,
    arguments_of: Table<usize>,
}

/// A reference to a `ty` in an address space, which comes after a pointer and before anything else.
pub(super) fn reference(space: &str, ty: &str) -> String {
    if ty.ends_with('*') { format!("{ty} {space}&") } else { format!("{space} {ty}&") }
}

impl Frame {
    /// Says how functions get some variables, which go as one.
    pub fn hand_down(&mut self, variables: &[Id], name: &str, parameter: String) {
        variables.iter().for_each(|&variable| self.handed_as[variable] = Some(self.handed.len()));
        self.handed.push(Handed { name: name.into(), parameter });
    }

    /// The parameters that a function gains for the variables that it reaches.
    pub fn hand_to(&mut self, function: Id, variables: &[Id]) -> Vec<String> {
        let mut numbers: Vec<usize> = variables.iter().filter_map(|&variable| self.handed_as[variable]).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let handed = || numbers.iter().map(|&number| &self.handed[number]);
        self.arguments_of[function] = self.arguments.len();
        self.arguments.push(handed().map(|it| it.name.as_str()).collect::<Vec<_>>().join(", "));
        handed().map(|it| it.parameter.clone()).collect()
    }

    pub fn arguments_of(&self, function: Id) -> &str {
        &self.arguments[self.arguments_of[function]]
    }
}

impl Printer<'_> {
    /// The entry point is the last of the functions.
    pub fn all(&mut self, mut functions: Vec<Function>) -> Result<()> {
        let suffix = if reserved::is_in_library(&self.entry.name) { "0" } else { "" };
        let name = self.names.name_global_after(self.entry.function, &[&self.entry.name, suffix].concat()).to_owned();
        let [input, output] = ["in", "out"].map(|part| self.names.fresh_global(&format!("{name}_{part}")));
        self.name_resources();
        self.specialization_constants()?;
        self.declare_resources()?;
        match self.entry.stage {
            ExecutionModel::MeshEXT => self.mesh_outputs(&name)?,
            ExecutionModel::TaskEXT => self.frame.parameters.push("mesh_grid_properties mesh_grid".into()),
            _ => {}
        }
        self.varyings()?;
        self.frame.inputs.check(self.entry.function)?;
        self.frame.outputs.check(self.entry.function)?;
        self.own_variables()?;
        let result = self.stage_structs(&input, &output);

        let mut entry = functions.pop().expect("there is an entry point");
        functions.iter().try_for_each(|function| self.function(function))?;
        self.signature(result, &name);
        self.add_markers(&mut entry.body);
        print::block(self, &entry.body)?;
        self.define_pointees()
    }

    pub fn is_reached(&self, variable: Id) -> bool {
        self.plan.reach.of(self.entry.function).binary_search(&variable).is_ok()
    }

    /// A reserved word gains a 0, as hosts of SPIRV-Cross expect.
    pub fn name_variable(&mut self, variable: Id, wanted: &str) -> String {
        let suffix = if reserved::is_in_use(wanted) { "0" } else { "" };
        self.names.name_global_after(variable, &[wanted, suffix].concat()).into()
    }

    /// With an underscore for each letter that no identifier has, as in DXC's `$Globals`. Empty if it has no letter.
    pub fn identifier(&self, id: Id) -> String {
        let name = self.module.stated_name(id);
        let has_letter = name.contains(|letter: char| letter.is_ascii_alphabetic());
        if has_letter { name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_") } else { String::new() }
    }

    /// Declares a variable in the entry point, with a value or without, and returns its name.
    pub fn local(&mut self, variable: Id, wanted: &str, value: Option<&str>) -> Result<String> {
        let ty = self.type_name(self.module.held_type(variable).unwrap_or_default(), variable)?;
        let name = self.name_variable(variable, wanted);
        let space = self.space(variable);
        let reference = reference(space, &ty);
        let declaration = match value {
            Some(value) => format!("{ty} {name} = {value}"),
            None if space == "thread" => format!("{ty} {name}"),
            // Until 3.0 a matrix has no constructor in this address space.
            None if self.options.has(Since(30, 30)) || !holds_matrix(self.module, self.module[variable].ty) => {
                format!("{} {name}", reference.trim_end_matches('&'))
            }
            None => {
                let bytes = self.names.fresh_global(&format!("{name}_bytes"));
                self.frame.prologue.push(format!("threadgroup uint4 {bytes}[(sizeof({ty}) + 15) / 16]"));
                format!("{reference} {name} = ({reference}){bytes}")
            }
        };
        self.frame.prologue.push(declaration);
        self.frame.hand_down(&[variable], &name, format!("{reference} {name}"));
        Ok(name)
    }

    /// The variables that the host has no part in.
    fn own_variables(&mut self) -> Result<()> {
        let module = self.module;
        let reached = self.plan.reach.of(self.entry.function).iter().copied();
        let is_block = |&variable: &Id| {
            module.storage_class(variable) == Some(StorageClass::Workgroup)
                && module[module[variable].ty].flags.contains(Flags::LAID_OUT)
                && module.held_type(variable).is_some_and(|ty| module.has_decoration(ty, Decoration::Block))
        };
        let (blocks, others): (Vec<Id>, Vec<Id>) = reached.partition(is_block);
        for variable in others {
            match module.storage_class(variable) {
                _ if variable == self.plan.primitive_count => {}
                Some(StorageClass::Private | StorageClass::Workgroup) => {
                    _ = self.local(variable, &self.identifier(variable), None)?
                }
                Some(StorageClass::TaskPayloadWorkgroupEXT) => self.payload(variable)?,
                _ => {}
            }
        }
        self.overlay(&blocks)
    }

    /// The blocks of a workgroup all start at one address (`SPV_KHR_workgroup_memory_explicit_layout`).
    fn overlay(&mut self, blocks: &[Id]) -> Result<()> {
        let extent = |&block: &Id| self.plan.layouts.extent(self.module.held_type(block)?);
        let Some(size) = blocks.iter().filter_map(extent).map(|extent| extent.size).max() else { return Ok(()) };
        let bytes = self.names.fresh_global("workgroup_bytes");
        self.frame.prologue.push(format!("threadgroup uint4 {bytes}[{}]", size.div_ceil(16).max(1)));
        for &block in blocks {
            let ty = self.module.held_type(block).unwrap_or_default();
            if self
                .module
                .args(ty)
                .any(|member| self.module[member].op == Op::TypeArray && self.module.element_count(member).is_none())
            {
                return Err(Refusal::new(block, "blocks of a workgroup whose sizes are specialized"));
            }
            let reference = reference("threadgroup", &self.type_name(ty, block)?);
            let name = self.name_variable(block, &self.identifier(block));
            self.frame.prologue.push(format!("{reference} {name} = ({reference}){bytes}"));
            self.frame.hand_down(&[block], &name, format!("{reference} {name}"));
        }
        Ok(())
    }

    /// Declares `in` and `out`, and returns the type of the entry point's result.
    fn stage_structs<'s>(&mut self, input: &str, output: &'s str) -> &'s str {
        let [inputs, outputs] = [&mut self.frame.inputs, &mut self.frame.outputs].map(std::mem::take);
        if !inputs.lines.is_empty() {
            self.declare_struct(input, &inputs.lines);
            self.frame.parameters.insert(0, format!("{input} in [[stage_in]]"));
            self.frame.hand_down(&inputs.variables, "in", format!("thread {input}& in"));
        }
        if outputs.lines.is_empty() {
            return "void";
        }
        self.declare_struct(output, &outputs.lines);
        self.frame.prologue.insert(0, format!("{output} out = {{}}"));
        self.frame.hand_down(&outputs.variables, "out", format!("thread {output}& out"));
        if self.entry.stage == ExecutionModel::Vertex && !self.options.rasterizes {
            return "void";
        }
        self.frame.epilogue.push("return out".into());
        output
    }

    fn signature(&mut self, result: &str, name: &str) {
        let stage = match self.entry.stage {
            ExecutionModel::Vertex => "vertex",
            ExecutionModel::Fragment if self.tests_early() => "[[early_fragment_tests]] fragment",
            ExecutionModel::Fragment => "fragment",
            ExecutionModel::MeshEXT => "[[mesh]]",
            ExecutionModel::TaskEXT => "[[object]]",
            _ => "kernel",
        };
        self.text.blank_line();
        self.text.line();
        self.push(&format!("{stage} {result} {name}"));
        let parameters = std::mem::take(&mut self.frame.parameters);
        self.parameter_list(&parameters);
    }

    pub fn tests_early(&self) -> bool {
        [ExecutionMode::EarlyFragmentTests, ExecutionMode::PostDepthCoverage]
            .iter()
            .any(|&it| self.entry.has_mode(self.module, it))
    }

    fn add_markers(&mut self, body: &mut Block) {
        fn replace_returns(block: &mut Block, epilogue: Id) {
            for statement in block {
                match statement {
                    Statement::Return(_) => *statement = Statement::Do(epilogue),
                    _ => statement.blocks_mut().for_each(|inner| replace_returns(inner, epilogue)),
                }
            }
        }
        if !self.frame.epilogue.is_empty() {
            if !regions::leaves(body) {
                body.push(Statement::Return(None));
            }
            if self.frame.epilogue.last().is_some_and(|last| last != "return out") {
                self.frame.epilogue.push("return".into());
            }
            replace_returns(body, self.markers.epilogue);
        }
        if !self.frame.prologue.is_empty() {
            body.insert(0, Statement::Do(self.markers.prologue));
        }
    }

    /// Writes the statements that a marker stands for, and says whether `id` was one.
    pub fn entry_statement(&mut self, id: Id) -> bool {
        let lines = match id {
            _ if id == self.markers.prologue => &self.frame.prologue,
            _ if id == self.markers.epilogue => &self.frame.epilogue,
            _ => return false,
        };
        for (number, line) in lines.iter().enumerate() {
            self.text.push(line);
            if number + 1 < lines.len() {
                self.text.push(if line.ends_with("    }") { "" } else { ";" });
                self.text.line();
            }
        }
        true
    }
}

fn holds_matrix(module: &Module, ty: Id) -> bool {
    let mut seen = hashbrown::HashSet::new();
    let mut pending = vec![ty];
    while let Some(ty) = pending.pop() {
        match module.ty(ty) {
            Type::Matrix { .. } => return true,
            Type::Pointer { class: StorageClass::PhysicalStorageBuffer, .. } => {}
            _ => pending.extend(module.args(ty).filter(|&part| seen.insert(part))),
        }
    }
    false
}
