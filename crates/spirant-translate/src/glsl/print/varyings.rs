//! The inputs and outputs that are not built in.

use spirant_ir::{Attribute, Id, Type};
use spirant_numeric::Scalar;
use spirant_spirv::{Decoration, Op};

use super::Printer;
use super::access::POINTEE;
use crate::Result;
use crate::glsl::VaryingNames;

use crate::glsl::resources::is_remapped;
use crate::glsl::stage_variables::{
    Numbers, Role, attributes_by_member, is_arrayed, is_block, is_decorated, is_input, is_stage_variable, own_type,
    role,
};
use crate::glsl::tables::features;
use crate::glsl::tables::qualifiers::{AUXILIARIES, NV_PER_PRIMITIVE};

impl Printer<'_> {
    fn role(&self, variable: Id) -> Role {
        role(self.module, variable, self.target.stage)
    }

    /// The name that both ends of a varying have, if they are matched by one that comes from their location.
    pub fn name_by_location(&self, variable: Id) -> Option<String> {
        let options = self.facts.options;
        let is_matched_by_name =
            !self.target.is_vulkan && !self.target.locates_varyings(options) && self.role(variable) == Role::Varying;
        let numbers = Numbers::of(self.module.attributes(variable));
        let location =
            numbers.location.filter(|_| is_matched_by_name && options.varying_names == VaryingNames::ByLocation)?;
        Some(
            numbers
                .component
                .map_or_else(|| format!("location{location}"), |component| format!("location{location}_{component}")),
        )
    }

    /// Whether each such varying is a block. Only that lets an input and an output of one stage have the same name.
    pub fn wraps_varyings(&self) -> bool {
        self.target.has_core(&features::IO_BLOCKS) && !self.facts.options.flatten_io_blocks
    }

    /// The inputs and outputs that are neither built in nor remapped.
    pub fn own_stage_variables(&self) -> Vec<Id> {
        let module = self.module;
        let is_own = |&id: &Id| {
            is_stage_variable(module, id)
                && module.built_in(id).is_none()
                && !is_remapped(module, id, self.facts.options)
        };
        module.variables().into_iter().filter(is_own).collect()
    }

    pub fn varyings(&mut self) -> Result<()> {
        let module = self.module;
        let mut variables = self.own_stage_variables();
        variables.sort_by_cached_key(|&id| (!is_input(module, id), module.location(id)));
        let kind = |id: Id| self.scalars[module.innermost_held(id)].map(|scalar| (scalar.is_float(), scalar.bits()));
        let slot = |id: Id| module.location(id).map(|location| (is_input(module, id), location));
        let is_mixed =
            |pair: &&[Id]| slot(pair[0]).is_some() && slot(pair[0]) == slot(pair[1]) && kind(pair[0]) != kind(pair[1]);
        if let Some(pair) = variables.windows(2).find(is_mixed).filter(|_| self.target.has(&features::COMPONENTS)) {
            self.at = pair[1];
            return self.refuse("locations whose components have different types");
        }
        for variable in variables {
            self.at = variable;
            match self.role(variable) {
                Role::Color if self.target.is_legacy() => self.old_color(variable)?,
                // Vulkan lets the earlier stage lack it.
                Role::Varying
                    if is_input(module, variable)
                        && self.facts.survey.uses[variable] == 0
                        && !self.target.is_vulkan => {}
                role => self.varying(variable, role)?,
            }
        }
        Ok(())
    }

    /// GLSL 1.20 and ESSL 1.00 declare no color outputs.
    fn old_color(&mut self, variable: Id) -> Result<()> {
        let ty = self.module.held_type(variable).unwrap_or_default();
        let numbers = Numbers::of(self.module.attributes(variable));
        if self.scalars[ty] != Some(Scalar::F32) {
            return self.refuse("color outputs that are not floats");
        }
        let location = numbers.location.unwrap_or(0);
        let (array, needs) = match (numbers.index, location) {
            (Some(_), _) => ("gl_SecondaryFragDataEXT", &features::DUAL_SOURCE),
            (None, 0) => ("gl_FragData", &features::ALWAYS),
            (None, _) => ("gl_FragData", &features::DRAW_BUFFERS),
        };
        self.require(needs)?;
        let first = numbers.component.unwrap_or(0) as usize;
        let components = "xyzw".get(first..first + self.module.component_count(ty) as usize).unwrap_or("xyzw");
        let swizzle = if components.len() == 4 { String::new() } else { format!(".{components}") };
        self.names.set(variable, &format!("{array}[{location}]{swizzle}"));
        Ok(())
    }

    fn varying(&mut self, variable: Id, role: Role) -> Result<()> {
        let module = self.module;
        let ty = own_type(module, variable, self.target);
        let attributes: Vec<Attribute> = module.attributes(variable).collect();
        self.require_arithmetic(ty)?;
        let words = self.layout_words(variable, &attributes)?;
        let wrapper = self.name_by_location(variable).filter(|_| self.wraps_varyings());
        self.out.line();
        self.layout(&words);
        if let Some(block) = wrapper {
            return self.wrapped_varying(variable, &block, &attributes);
        }
        if is_block(module, module.innermost(ty)) {
            return self.varying_block(variable, &attributes);
        }
        self.auxiliaries(variable, ty, |it| attributes.contains(&it.into()))?;
        self.direction(variable, role)?;
        self.precision(ty, module.has_decoration(variable, Decoration::RelaxedPrecision));
        let scalar = self.scalars[ty];
        if scalar == Some(Scalar::F64) && role == Role::Attribute {
            self.require(&features::DOUBLE_ATTRIBUTES)?;
        }
        // There all attributes are floats, which the host may convert from integers.
        let is_converted = self.target.is_legacy() && matches!(scalar, Some(Scalar::I32 | Scalar::U32));
        if is_converted {
            self.vector_name(Scalar::F32, module.component_count(ty))
        } else {
            self.element_name(ty, variable)
        }?;
        self.push(" ");
        self.end_varying(variable, ty)?;
        if let Some(name) = self.stated_name(variable).filter(|_| self.name_by_location(variable).is_some()) {
            let word: String = name.chars().filter(|&letter| letter.is_ascii_alphanumeric() || letter == '_').collect();
            self.push(&format!(" // {word}"));
        }
        if is_converted {
            let converted = self.spelt(|printer| printer.construct_from(ty, variable))?;
            self.names.set(variable, &converted);
        }
        Ok(())
    }

    /// The name, the dimensions and the semicolon.
    fn end_varying(&mut self, variable: Id, ty: Id) -> Result<()> {
        self.name(variable);
        if is_arrayed(self.module, variable, self.target) {
            self.push(if self.target.is_fragment() { "[3]" } else { "[]" });
            if self.module[ty].op == Op::TypeArray && !self.target.is_es {
                self.require(&features::ARRAYS_OF_ARRAYS)?;
            }
        }
        self.dimensions(ty)?;
        self.put(";")
    }

    fn direction(&mut self, variable: Id, role: Role) -> Result<()> {
        let is_fetched = self.facts.legal.fetches.iter().any(|fetch| fetch.output == variable);
        self.push(match role {
            Role::Attribute if self.target.is_legacy() => "attribute ",
            _ if self.target.is_legacy() => "varying ",
            _ if is_input(self.module, variable) => "in ",
            _ if is_fetched => "inout ",
            _ => "out ",
        });
        Ok(())
    }

    /// The layout qualifiers of a variable, or of one of its members.
    pub fn layout_words(&mut self, variable: Id, attributes: &[Attribute]) -> Result<Vec<String>> {
        let numbers = Numbers::of(attributes.iter().copied());
        let (is_located, locations) = match self.role(variable) {
            _ if self.module.built_in(variable).is_some() => (false, &features::ALWAYS),
            Role::Varying => (
                self.target.is_vulkan || self.target.locates_varyings(self.facts.options),
                &features::VARYING_LOCATIONS,
            ),
            _ => {
                let is_needed = self.target.is_vulkan || numbers.component.is_some();
                (is_needed || self.target.has_core(&features::ATTRIBUTE_LOCATIONS), &features::ATTRIBUTE_LOCATIONS)
            }
        };
        let is_output = !is_input(self.module, variable);
        let is_captured = is_output && self.facts.entry.has_mode(self.module, spirant_spirv::ExecutionMode::Xfb);
        let rows = [
            ("location", numbers.location.filter(|_| is_located), locations),
            ("component", numbers.component.filter(|_| is_located), &features::COMPONENTS),
            ("index", numbers.index, &features::DUAL_SOURCE),
            ("stream", numbers.stream.filter(|_| is_output), &features::STREAMS),
            ("xfb_buffer", numbers.feedback_buffer.filter(|_| is_captured), &features::FEEDBACK),
            ("xfb_stride", numbers.feedback_stride.filter(|_| is_captured), &features::FEEDBACK),
            ("xfb_offset", numbers.offset.filter(|_| is_captured), &features::FEEDBACK),
        ];
        let mut words = Vec::new();
        for (word, number, needs) in rows.into_iter().filter_map(|(word, number, needs)| Some((word, number?, needs))) {
            self.require(needs)?;
            words.push(format!("{word} = {number}"));
        }
        if attributes.contains(&Decoration::PassthroughNV.into()) {
            self.require(&features::PASSTHROUGH)?;
            words.push("passthrough".into());
        }
        if self.facts.options.noncoherent_fetch && self.facts.legal.fetches.iter().any(|fetch| fetch.output == variable)
        {
            words.push("noncoherent".into());
        }
        Ok(words)
    }

    /// `flat`, `centroid` and their kin, for a variable or a member of type `ty`.
    pub fn auxiliaries(&mut self, variable: Id, ty: Id, has: impl Fn(Decoration) -> bool) -> Result<()> {
        let is_varying = self.role(variable) == Role::Varying && self.module.built_in(variable).is_none();
        let is_input = is_input(self.module, variable);
        for row in &AUXILIARIES {
            let is_wanted = match row.decoration {
                // Before GLSL 4.30 both ends must agree, and Vulkan asks only the fragment shader to say so.
                Decoration::Flat
                    if is_varying && !has(Decoration::Patch) && !self.target.is_vulkan && self.must_be_flat(ty) =>
                {
                    true
                }
                Decoration::Flat | Decoration::NoPerspective | Decoration::Centroid | Decoration::Sample => {
                    is_varying && has(row.decoration) && !has(Decoration::Patch)
                }
                Decoration::Invariant => has(row.decoration) && (!is_input || is_varying && self.target.is_legacy()),
                decoration => has(decoration),
            };
            let is_nv = row.decoration == Decoration::PerPrimitiveEXT
                && self.module.has_capability(spirant_spirv::Capability::MeshShadingNV);
            let row = if is_nv { &NV_PER_PRIMITIVE } else { row };
            if is_wanted {
                self.require(row.needs)?;
                self.push(row.word);
                self.push(" ");
            }
        }
        Ok(())
    }

    fn must_be_flat(&self, ty: Id) -> bool {
        match self.module.ty(self.module.innermost(ty)) {
            Type::Struct { members } => {
                !is_block(self.module, self.module.innermost(ty)) && members.iter().any(|it| self.must_be_flat(it))
            }
            _ => self.scalars[self.module.innermost(ty)].is_some_and(|it| it.is_integer() || it == Scalar::F64),
        }
    }

    /// `in location0 { vec2 value; } uv;`
    fn wrapped_varying(&mut self, variable: Id, block: &str, attributes: &[Attribute]) -> Result<()> {
        let ty = own_type(self.module, variable, self.target);
        let is_patch = attributes.contains(&Decoration::Patch.into());

        self.push(if is_patch { "patch " } else { "" });
        self.direction(variable, Role::Varying)?;
        self.push(&format!("{block} {{ "));
        self.auxiliaries(variable, if is_patch { Id::NONE } else { ty }, |it| {
            !is_patch && attributes.contains(&it.into())
        })?;
        self.element_name(ty, variable)?;
        self.push(&format!(" {POINTEE}"));
        self.dimensions(ty)?;
        self.push("; } ");
        self.end_varying(variable, Id::NONE)?;
        if is_arrayed(self.module, variable, self.target) {
            self.spellings[variable].member = Some(POINTEE);
        } else {
            self.names.set(variable, &format!("{}.{POINTEE}", self.names.get(variable)));
        }
        Ok(())
    }

    fn varying_block(&mut self, variable: Id, attributes: &[Attribute]) -> Result<()> {
        const OF_THE_WHOLE: [Decoration; 4] =
            [Decoration::Patch, Decoration::PerTaskNV, Decoration::PerPrimitiveEXT, Decoration::PerVertexKHR];
        let module = self.module;
        let block = module.innermost_held(variable);
        self.require(&features::IO_BLOCKS)?;
        let is_patch = is_decorated(module, variable, Decoration::Patch);
        self.auxiliaries(variable, Id::NONE, |it| OF_THE_WHOLE.contains(&it) && is_decorated(module, variable, it))?;
        self.direction(variable, Role::Varying)?;
        self.out.push(self.members.get(variable, 0).unwrap_or_default());
        self.out.open();
        for (own, index) in attributes_by_member(module, block).iter().zip(0..) {
            let placing: Vec<Attribute> = own
                .iter()
                .copied()
                .filter(|it| !matches!(it, Attribute::XfbBuffer(_) | Attribute::XfbStride(_) | Attribute::Stream(_)))
                .collect();
            let words = self.layout_words(variable, &placing)?;
            if own.iter().any(|it| matches!(it, Attribute::Location(_))) && !words.is_empty() {
                self.require(&features::MEMBER_LOCATIONS)?;
            }
            let ty = module.element_type(block, index).filter(|_| !is_patch).unwrap_or_default();
            self.out.line();
            self.layout(&words);
            self.auxiliaries(variable, ty, |it| {
                !is_patch
                    && !OF_THE_WHOLE.contains(&it)
                    && (own.contains(&it.into()) || attributes.contains(&it.into()))
            })?;
            self.member(block, index, own)?;
        }
        self.out.close();
        if self.spellings[variable].is_anonymous {
            return self.put(";");
        }
        self.push(" ");
        self.end_varying(variable, own_type(module, variable, self.target))
    }
}
