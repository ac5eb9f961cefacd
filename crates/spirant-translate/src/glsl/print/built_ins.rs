//! Names the built-in variables, and declares again those that need a size or a qualifier (GLSL 4.60, 7.1).

use spirant_ir::{Attribute, Id, Type};
use spirant_spirv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel as Stage, StorageClass};

use super::Printer;
use crate::glsl::Conventions;
use crate::glsl::passes::has_precision;
use crate::glsl::stage_variables::{is_arrayed, is_input, is_stage_variable, own_type};
use crate::glsl::tables::built_ins::{self, Owner};
use crate::glsl::tables::features;
use crate::{Origin, Resource, ResourceKind, Result};

/// The key under which the name of the base instance is kept, if it is a uniform wherever the driver has none.
pub(super) const BASE_INSTANCE: &str = "base instance";

#[derive(Clone, Copy)]
struct Used {
    variable: Id,
    built_in: BuiltIn,
    name: &'static str,
}

impl Printer<'_> {
    pub fn built_ins(&mut self) -> Result<()> {
        let module = self.module;
        let mut all = Vec::new();
        for variable in module.variables() {
            if let Some(built_in) = module.built_in(variable).filter(|_| is_stage_variable(module, variable))
                && self.facts.survey.uses[variable] > 0
            {
                self.at = variable;
                all.push(Used { variable, built_in, name: self.name_built_in(variable, built_in)? });
            }
        }
        all.sort_by_key(|used| used.built_in.0);
        all.dedup_by_key(|used| (used.name, is_input(module, used.variable)));
        for (class, owner) in [
            (StorageClass::Input, Owner::Vertex),
            (StorageClass::Output, Owner::Vertex),
            (StorageClass::Output, Owner::Primitive),
        ] {
            let is_member = |used: &Used| {
                module.storage_class(used.variable) == Some(class)
                    && built_ins::owner(used.built_in, self.target) == Some(owner)
                    && !self.target.is_fragment()
            };
            let (members, others): (Vec<Used>, Vec<Used>) = all.iter().partition(|used| is_member(used));
            if members.iter().any(|used| self.needs_block(used)) {
                self.built_in_block(&members, class, owner)?;
                all = others;
            }
        }
        all.into_iter().try_for_each(|used| self.redeclare(used))
    }

    fn name_built_in(&mut self, variable: Id, built_in: BuiltIn) -> Result<&'static str> {
        let target = self.target;
        let class = self.module.storage_class(variable).unwrap_or(StorageClass::Input);
        let Some(row) = built_ins::variable(built_in, class, target) else {
            return self.refuse(format!("built-in {built_in:?}"));
        };
        self.spellings[variable].scalar = Some(row.scalar);
        let has_base = !target.is_vulkan && !target.is_es;
        if built_in == BuiltIn::BaseInstance && has_base {
            let base = self.base_instance();
            self.names.set(variable, &base);
            return Ok(row.name);
        }
        self.require(row.needs)?;
        if built_in == BuiltIn::FragDepth && self.facts.entry.has_mode(self.module, ExecutionMode::EarlyFragmentTests) {
            self.require(&features::LATE_DEPTH)?;
        }
        match built_ins::owner(built_in, target).filter(|_| is_arrayed(self.module, variable, target)) {
            Some(owner) => {
                self.names.set(variable, built_ins::array_name(owner, class, target.stage));
                self.spellings[variable].member = Some(row.name);
            }
            None if built_in == BuiltIn::InstanceIndex && has_base && self.facts.options.base_instance => {
                let base = self.base_instance();
                self.names.set(variable, &format!("{} + {base}", row.name));
                self.spellings[variable].is_sum = true;
            }
            None => self.names.set(variable, &row.name.replace('*', if self.is_nv_rays() { "NV" } else { "EXT" })),
        }
        Ok(row.name)
    }

    fn base_instance(&mut self) -> String {
        if self.target.has_core(&features::DRAW_PARAMETERS) {
            return "gl_BaseInstance".into();
        }
        if let Some(name) = self.preamble.known.get(BASE_INSTANCE) {
            return name.clone();
        }
        let is_peers = self.facts.options.conventions == Conventions::SpirvCross;
        let name = self.host_name(if is_peers { "SPIRV_Cross_BaseInstance" } else { "base_instance" });
        self.line("#ifdef GL_ARB_shader_draw_parameters");
        self.line(&format!("#define {name} gl_BaseInstanceARB"));
        self.line("#else");
        self.line(&format!("uniform int {name};"));
        self.line("#endif");
        self.resources.push(Resource {
            name: name.clone(),
            origin: Origin::Named,
            kind: ResourceKind::Uniform,
            place: None,
        });
        self.preamble.known.insert(BASE_INSTANCE.into(), name.clone());
        name
    }

    fn is_sized_by_shader(used: &Used) -> bool {
        matches!(used.built_in, BuiltIn::ClipDistance | BuiltIn::CullDistance)
    }

    fn needs_block(&self, used: &Used) -> bool {
        let module = self.module;
        let is_captured = module.attributes(used.variable).any(|it| matches!(it, Attribute::Offset(_)))
            && self.facts.entry.has_mode(module, ExecutionMode::Xfb);
        let is_special = Self::is_sized_by_shader(used)
            || self.target.is_mesh() && module.has_decoration(used.variable, Decoration::Invariant);
        self.facts.options.separate_shader_objects
            && !self.target.is_es
            && self.target.has(&features::IO_BLOCKS)
            && !self.target.is_mesh()
            || is_captured
            || module.has_decoration(used.variable, Decoration::PassthroughNV)
            || is_special && is_arrayed(module, used.variable, self.target)
    }

    fn built_in_block(&mut self, members: &[Used], class: StorageClass, owner: Owner) -> Result<()> {
        let module = self.module;
        let (block, per_primitive) = match (self.target.stage, owner) {
            (Stage::MeshEXT, Owner::Vertex) => ("gl_MeshPerVertexEXT", ""),
            (Stage::MeshEXT, Owner::Primitive) => ("gl_MeshPerPrimitiveEXT", "perprimitiveEXT "),
            (Stage::MeshNV, Owner::Vertex) => ("gl_MeshPerVertexNV", ""),
            (Stage::MeshNV, Owner::Primitive) => ("gl_MeshPerPrimitiveNV", "perprimitiveNV "),
            _ => ("gl_PerVertex", ""),
        };
        self.require(&features::IO_BLOCKS)?;
        let first = members[0].variable;
        let is_own = |it: &Attribute| matches!(it, Attribute::Offset(_));
        let common: Vec<Attribute> = module.attributes(first).filter(|it| !is_own(it)).collect();
        let words = self.layout_words(first, &common)?;
        self.out.line();
        self.layout(&words);
        self.push(&format!("{per_primitive}{} {block}", if class == StorageClass::Input { "in" } else { "out" }));
        self.out.open();
        for used in members {
            let own: Vec<Attribute> = module.attributes(used.variable).filter(is_own).collect();
            let words = self.layout_words(used.variable, &own)?;
            self.out.line();
            self.layout(&words);
            let is_stated = |it| {
                matches!(it, Decoration::Invariant | Decoration::PerViewNV) && module.has_decoration(used.variable, it)
            };
            self.auxiliaries(used.variable, Id::NONE, is_stated)?;
            self.built_in_declarator(used)?;
        }
        self.out.close();
        if is_arrayed(module, first, self.target) {
            self.push(&format!(" {}[]", built_ins::array_name(owner, class, self.target.stage)));
        }
        self.put(";")
    }

    /// `float gl_ClipDistance[2];`
    fn built_in_declarator(&mut self, used: &Used) -> Result<()> {
        let ty = own_type(self.module, used.variable, self.target);
        let element = self.module.innermost(ty);
        self.push(if self.target.is_es && has_precision(self.module, ty) { "highp " } else { "" });
        let scalar = self.spellings[used.variable].scalar.unwrap_or(spirant_numeric::Scalar::F32);
        self.vector_name(scalar, self.module.component_count(element))?;
        self.push(" ");
        self.push(used.name);
        match self.module.ty(ty) {
            Type::Array { .. } if used.built_in == BuiltIn::SampleMask => self.push("[]"),
            _ => self.dimensions(ty)?,
        }
        self.put(";")
    }

    fn redeclare(&mut self, used: Used) -> Result<()> {
        let module = self.module;
        self.at = used.variable;
        let has_mode = |mode| self.facts.entry.has_mode(module, mode);
        let has = |decoration| module.has_decoration(used.variable, decoration);
        // These promises only make a shader faster, so they are no reason to need an extension.
        let is_depth = used.built_in == BuiltIn::FragDepth && self.target.has_core(&features::CONSERVATIVE_DEPTH);
        let layout = match () {
            _ if is_arrayed(module, used.variable, self.target) => return Ok(()),
            _ if is_depth && has_mode(ExecutionMode::DepthGreater) => Some(("depth_greater", &features::ALWAYS)),
            _ if is_depth && has_mode(ExecutionMode::DepthLess) => Some(("depth_less", &features::ALWAYS)),
            _ if is_depth && has_mode(ExecutionMode::DepthUnchanged) => Some(("depth_unchanged", &features::ALWAYS)),
            _ if used.built_in == BuiltIn::FragCoord && has_mode(ExecutionMode::PixelCenterInteger) => {
                Some(("pixel_center_integer", &features::PIXEL_CENTERS))
            }
            _ if has(Decoration::OverrideCoverageNV) => Some(("override_coverage", &features::OVERRIDE_COVERAGE)),
            _ if has(Decoration::ViewportRelativeNV) => Some(("viewport_relative", &features::VIEWPORT_MASKS)),
            _ if has(Decoration::SecondaryViewportRelativeNV) => return self.refuse("offsets of secondary views"),
            _ => None,
        };
        let is_input = is_input(module, used.variable);
        let is_invariant = has(Decoration::Invariant) && !is_input;
        if layout.is_some() || Self::is_sized_by_shader(&used) {
            self.out.line();
            if let Some((word, needs)) = layout {
                self.require(needs)?;
                self.layout(&[word.into()]);
            }
            self.push(if is_input { "in " } else { "out " });
            self.built_in_declarator(&used)?;
        }
        if is_invariant {
            self.line(&format!("invariant {};", used.name));
        }
        Ok(())
    }
}
