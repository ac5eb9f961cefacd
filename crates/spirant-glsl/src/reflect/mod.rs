//! The resources that a linked program uses, named as OpenGL's program interface queries name them.
//!
//! This is what `glslang -q` prints. It reads the typed tree, so it needs no SPIR-V.

mod gl_type;
mod list;
mod pipeline;
mod uniforms;

use std::fmt;
use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use list::ResourceList;
use spirant_source::{Names, limits};
use spirant_tree::{LayoutId, NodeKind, Packing, Shader, Stage, Storage, StructId, Tree, VariableId};

/// The `--reflect-*` options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReflectionOptions {
    /// Name the elements of arrays in blocks as the OpenGL specification does.
    pub strict_array_suffix: bool,
    /// End the name of an array of numbers in `[0]`.
    pub basic_array_suffix: bool,
    /// Take the inputs of the first stage and the outputs of the last, whichever they are.
    pub intermediate_io: bool,
    /// List buffer blocks and their members apart from uniforms.
    pub separate_buffers: bool,
    /// List the unused members of a block that is used.
    pub all_block_variables: bool,
    /// List the members of input and output blocks.
    pub unwrap_io_blocks: bool,
    /// List unused inputs and outputs.
    pub all_io_variables: bool,
    /// List unused uniform blocks that are `shared` or `std140`.
    pub shared_std140_uniform_blocks: bool,
    /// List unused buffer blocks that are `shared` or `std140`.
    pub shared_std140_buffer_blocks: bool,
}

/// What a program uses. It prints as `glslang -q` does.
#[derive(Debug, Default)]
pub struct Reflection {
    uniforms: ResourceList,
    uniform_blocks: ResourceList,
    buffer_variables: ResourceList,
    buffer_blocks: ResourceList,
    inputs: ResourceList,
    outputs: ResourceList,
    local_size: [Option<u32>; 3],
    is_cut: bool,
}

/// Reflects the stages of a program, which must be in pipeline order.
pub fn reflect(tree: &Tree, names: &Names, stages: &[&Shader], options: ReflectionOptions) -> Reflection {
    let ends = match stages {
        [first, .., last] | [first @ last] if options.intermediate_io => (first.stage, last.stage),
        _ => (Stage::Vertex, Stage::Fragment),
    };
    let mut found = Reflection::default();
    for shader in stages {
        if shader.stage == Stage::Compute {
            found.local_size = shader.modes.local_size;
        }
        let mut reflector = Reflector {
            tree,
            names,
            options,
            ends,
            stage: shader.stage,
            found: &mut found,
            blocks: HashMap::new(),
            expanded: HashSet::new(),
            member_ranges: HashMap::new(),
            parts_left: limits::REFLECTED_PARTS,
        };
        reflector.code(shader);
        reflector.declarations(shader);
        if !options.all_block_variables {
            // glslang counts a stage as a user of all that the stages before it use.
            let stage = reflector.stage_bit();
            found.uniforms.add_stages(stage);
            found.buffer_variables.add_stages(stage);
        }
    }
    found
}

struct Reflector<'a> {
    tree: &'a Tree,
    names: &'a Names,
    options: ReflectionOptions,
    /// The stages whose inputs and whose outputs are the program's.
    ends: (Stage, Stage),
    stage: Stage,
    found: &'a mut Reflection,
    /// The place of each block that is listed for these stage bits.
    blocks: HashMap<(VariableId, u32), u32>,
    /// The blocks all of whose members are listed.
    expanded: HashSet<VariableId>,
    member_ranges: HashMap<(StructId, LayoutId), Vec<Range<u32>>>,
    parts_left: u32,
}

impl Reflector<'_> {
    fn stage_bit(&self) -> u32 {
        1 << self.stage as u32
    }

    /// Counts one more part of a variable. False once there have been too many.
    fn has_room(&mut self) -> bool {
        self.found.is_cut |= self.parts_left == 0;
        self.parts_left = self.parts_left.saturating_sub(1);
        !self.found.is_cut
    }

    fn code(&mut self, shader: &Shader) {
        let tree = self.tree;
        // A walk meets an access path from its last step back to its root, and the first that counts covers the rest.
        let mut covered = None;
        for &global in &shader.globals {
            tree.walk(global, |node| {
                let kind = tree[node].kind;
                if covered == Some(node) {
                    covered = kind.access_base();
                } else if let NodeKind::Variable(variable) = kind {
                    self.variable(variable, self.stage_bit());
                } else if self.uniform_access(node) {
                    covered = kind.access_base();
                }
                true
            });
        }
    }

    /// Adds what the options ask for even when it is unused.
    fn declarations(&mut self, shader: &Shader) {
        for &variable in &shader.interface {
            let unused_counts = self.options.all_io_variables && self.tree[variable].qualifier.storage.is_varying();
            if unused_counts || self.is_always_active(variable) {
                self.variable(variable, 0);
            }
        }
    }

    /// Whether the options list this block, and all of it, whatever the code uses.
    fn is_always_active(&self, variable: VariableId) -> bool {
        let qualifier = self.tree[variable].qualifier;
        let asked = match qualifier.storage {
            Storage::Uniform => self.options.shared_std140_uniform_blocks,
            Storage::Buffer => self.options.shared_std140_buffer_blocks,
            _ => false,
        };
        asked && matches!(self.tree[qualifier.layout].packing, Some(Packing::Shared | Packing::Std140))
    }

    fn variable(&mut self, variable: VariableId, stages: u32) {
        let declared = &self.tree[variable];
        match declared.qualifier.storage {
            Storage::Uniform if self.options.shared_std140_uniform_blocks || !self.tree.is_block(declared.ty) => {
                self.whole_uniform(variable, stages);
            }
            Storage::In if self.stage == self.ends.0 => self.pipeline_variable(variable),
            Storage::Out if self.stage == self.ends.1 => self.pipeline_variable(variable),
            _ if self.is_always_active(variable) => self.whole_uniform(variable, stages),
            _ => {}
        }
    }
}

impl fmt::Display for Reflection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = [
            ("Uniform", &self.uniforms),
            ("Uniform block", &self.uniform_blocks),
            ("Buffer variable", &self.buffer_variables),
            ("Buffer block", &self.buffer_blocks),
            ("Pipeline input", &self.inputs),
            ("Pipeline output", &self.outputs),
        ];
        for (title, list) in sections {
            writeln!(f, "{title} reflection:\n{list}")?;
        }
        if self.is_cut {
            writeln!(f, "The rest of the reflection is past the limit of {} parts.", limits::REFLECTED_PARTS)?;
        }
        // glslang mentions the work group only if it is wider than one invocation.
        if self.local_size[0] > Some(1) {
            for (axis, size) in "XYZ".chars().zip(self.local_size) {
                if let Some(size @ 2..) = size {
                    writeln!(f, "Local size {axis}: {size}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
