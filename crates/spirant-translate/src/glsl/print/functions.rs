//! Functions, and a `main` around the entry point where that must do something first or last.

use spirant_ir::{Flags, Id};
use spirant_numeric::Scalar;
use spirant_spirv::{Op, StorageClass};

use super::Printer;
use crate::Result;
use crate::glsl::passes::Fetch;
use crate::glsl::tables::features;
use crate::glsl::tables::qualifiers::Position;
use crate::print;
use crate::regions::Function;

impl Printer<'_> {
    pub fn functions(&mut self) -> Result<()> {
        let Some((main, others)) = self.program.functions.split_last() else { return Ok(()) };
        self.names.set(main.id, "main");
        others.iter().for_each(|function| _ = self.names.name_global(self.module, function.id));
        for function in others {
            self.function(function)?;
        }
        if self.facts.legal.fetches.is_empty() && !self.facts.legal.is_interlocked {
            return self.function(main);
        }
        self.names.name_global_after(main.id, "shade");
        self.function(main)?;
        self.outer_main(main.id)
    }

    fn function(&mut self, function: &Function) -> Result<()> {
        let module = self.module;
        self.at = function.id;
        self.out.blank_line();
        self.out.line();
        self.require_arithmetic(module[function.id].ty)?;
        self.precision(module[function.id].ty, module[function.id].flags.contains(Flags::RELAXED));
        self.type_name(module[function.id].ty)?;
        self.push(" ");
        self.name(function.id);
        self.arguments(&function.parameters, |printer, &parameter| printer.parameter(parameter))?;
        if self.names.get(function.id) == "main" {
            self.attributes_of_main()?;
        }
        print::block(self, &function.body)?;
        self.names.leave_function();
        Ok(())
    }

    fn parameter(&mut self, parameter: Id) -> Result<()> {
        let access = self.facts.survey.access[parameter];
        let is_copied = self.module[self.module.innermost_held(parameter)].op != Op::TypeRayQueryKHR;
        if self.module.storage_class(parameter) == Some(StorageClass::Function)
            && is_copied
            && (access.is_written || access.is_passed)
        {
            self.push("inout ");
        }
        self.local(parameter)
    }

    fn outer_main(&mut self, shade: Id) -> Result<()> {
        let legal = self.facts.legal;
        self.out.blank_line();
        self.line("void main()");
        self.attributes_of_main()?;
        self.out.open();
        legal.fetches.iter().try_for_each(|fetch| self.fetch(fetch))?;
        if legal.is_interlocked {
            self.require(&features::INTERLOCK)?;
            self.line("beginInvocationInterlockARB();");
        }
        self.line(&format!("{}();", self.names.get(shade)));
        if legal.is_interlocked {
            self.line("endInvocationInterlockARB();");
        }
        self.out.close();
        Ok(())
    }

    fn attributes_of_main(&mut self) -> Result<()> {
        self.mode_words(Position::Main)?.iter().try_for_each(|word| self.put(&format!(" [[{word}]]")))
    }

    /// Copies what the framebuffer holds.
    fn fetch(&mut self, &Fetch { copy, output, location }: &Fetch) -> Result<()> {
        let is_noncoherent = self.facts.options.noncoherent_fetch;
        self.require(if is_noncoherent { &features::NONCOHERENT_FETCH } else { &features::FRAMEBUFFER_FETCH })?;
        self.line(&format!("{} = ", self.names.get(copy)));
        if self.target.is_legacy() {
            return self.put(&format!("gl_LastFragData[{location}];"));
        }
        let ty = self.module.held_type(output).unwrap_or_default();
        let scalar = self.module.component_scalar(ty).unwrap_or(Scalar::F32);
        self.as_texel(output, scalar, self.module.component_count(ty))?;
        self.put(";")
    }
}
