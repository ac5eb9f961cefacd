//! Functions, lexical blocks and variables.

use spirant_source::Pos;
use spirant_spirv::build::{Id, Mark, Section};
use spirant_spirv::{DebugInfoFlags, Op, ShaderDebugInfo, words};
use spirant_tree::{Function, Storage, Variable, VariableId};

use crate::lowerer::Lowerer;
use crate::operands::Ids;

impl<'a> Lowerer<'a> {
    /// Meets signatures and then globals in source order, which decides the line that each type is attributed to.
    pub fn describe_globals(&mut self) {
        let tree = self.tree;
        if self.options.debug.is_none() {
            return;
        }
        for function in self.shader.definitions(tree) {
            self.locate(tree[function].at);
            self.function_id(function);
        }
        for &id in if self.debug.has_symbols { &self.shader.interface[..] } else { &[] } {
            let block = tree.struct_of(tree[id].ty).map(|block| &tree[block]).filter(|block| block.is_block);
            let at = block.map_or(tree[id].at, |block| block.at);
            let first_member = block.and_then(|block| block.members.first());

            if at != Pos::NONE
                && !self.is_heap_view(&tree[id])
                && first_member.is_none_or(|member| member.qualifier.built_in.is_none())
            {
                self.locate(at);
                self.variable(id);
            }
        }
    }

    /// Comes before the `OpFunction`.
    pub fn locate_function(&mut self, at: Pos) {
        self.locate(at);
        if self.options.debug.is_some() && !self.debug.has_symbols {
            let location = self.debug.location;
            self.module.append(Section::Functions, Op::Line, &words![location.file, location.line, location.column]);
        }
    }

    /// Comes at the start of the function's own code, which in an entry point follows the initializers of globals.
    pub fn describe_function(&mut self, function: &'a Function, [id, ty]: [Id; 2], is_entry_point: bool) {
        self.locate(function.at);
        let Some(options) = self.options.debug.filter(|_| self.debug.has_symbols) else { return };
        let name =
            self.debug_string(if is_entry_point { self.options.entry_point } else { &self.names[function.name] });
        let (ty, [file, line, column], unit) = (self.debug_type(ty), self.debug_position(), self.debug.unit);
        let operands = [name, ty, file, line, column, unit, name, self.uint(DebugInfoFlags::FlagIsPublic.0), line];
        let described = self.declare_debug(ShaderDebugInfo::DebugFunction, &operands);
        if is_entry_point {
            let [compiler, arguments, directory] =
                [options.compiler, options.arguments, options.directory].map(|text| self.debug_string(text));
            self.declare_debug(ShaderDebugInfo::DebugEntryPoint, &[described, unit, compiler, arguments, directory]);
        }
        self.enter_debug_scope(described);
        for (&parameter, number) in function.parameters.iter().zip(1..) {
            let variable = &self.tree[parameter];
            let is_pointer = !self.is_passed_by_value(variable);
            self.describe_local(variable, self.variables.id(parameter), is_pointer, Some(number));
        }
        // It must be in the first block, which an initializer that branches has left by now.
        let void = self.module.void_type();
        let operands = self.debug_operands(ShaderDebugInfo::DebugFunctionDefinition, &[described, id]);
        self.module.emit_in_first_block(Op::ExtInst, void, &operands);
    }

    /// Comes after the `OpFunctionEnd`.
    pub fn leave_debug_function(&mut self) {
        if self.debug.has_symbols {
            self.enter_debug_scope(self.debug.unit);
        }
    }

    pub(super) fn enter_debug_scope(&mut self, scope: Id) {
        self.debug.scope = scope;
        self.set_debug_mark(Mark::Scope, ShaderDebugInfo::DebugScope, &[scope]);
    }

    /// Lowers some statements, within a lexical block if they have names of their own.
    #[inline]
    pub fn in_lexical_block(&mut self, is_scope: bool, at: Pos, lower: impl FnOnce(&mut Self)) {
        let outer = (is_scope && self.debug.has_symbols).then(|| self.open_lexical_block(at));
        lower(self);
        if let Some(outer) = outer {
            self.enter_debug_scope(outer);
        }
    }

    /// Returns the scope that holds the new one.
    #[cold]
    fn open_lexical_block(&mut self, at: Pos) -> Id {
        let (outer, location) = (self.debug.scope, self.location_of(at));
        let operands =
            [self.debug_file(location.file, ""), self.uint(location.line), self.uint(location.column), outer];
        let block = self.declare_debug(ShaderDebugInfo::DebugLexicalBlock, &operands);
        self.enter_debug_scope(block);
        outer
    }

    /// Describes a variable or a named constant that has just been declared.
    #[inline]
    pub fn describe_variable(&mut self, declared: VariableId) {
        if !self.debug.has_symbols {
            return;
        }
        let (variable, id) = (&self.tree[declared], self.variables.id(declared));
        let is_pointer = !self.module.is_constant(id);
        let is_local = matches!(variable.qualifier.storage, Storage::Temporary | Storage::Const | Storage::ReadOnly);
        if is_local && self.debug.scope != self.debug.unit {
            self.describe_local(variable, id, is_pointer, None);
        } else if self.module.is_global(id) && self.module.type_op(id) != Op::TypeUntypedPointerKHR {
            let (name, ty) = self.name_and_type(variable, id, is_pointer);
            let ([file, line, column], flags) = (self.debug_position(), self.uint(DebugInfoFlags::FlagIsDefinition.0));
            let synonyms = self.shader.synonyms.iter().filter(|&&(of, _)| of == declared);
            let synonyms: Ids = synonyms.map(|&(_, synonym)| self.debug_string(&self.names[synonym])).collect();
            for name in [name].into_iter().chain(synonyms) {
                let operands = [name, ty, file, line, column, self.debug.unit, name, id, flags];
                self.declare_debug(ShaderDebugInfo::DebugGlobalVariable, &operands);
            }
        }
    }

    fn name_and_type(&mut self, variable: &Variable, id: Id, is_pointer: bool) -> (Id, Id) {
        let name = self.debug_string(if variable.anonymous { "" } else { &self.names[variable.name] });
        (name, self.debug_type(if is_pointer { self.module.pointee(id) } else { self.module.type_of(id) }))
    }

    fn describe_local(&mut self, variable: &Variable, id: Id, is_pointer: bool, parameter: Option<u32>) {
        let ((name, ty), [file, line, column]) = (self.name_and_type(variable, id, is_pointer), self.debug_position());
        let flags = self.uint(DebugInfoFlags::FlagIsLocal.0);
        let mut operands = Ids::from_slice(&[name, ty, file, line, column, self.debug.scope, flags]);
        operands.extend(parameter.map(|number| self.uint(number)));
        let local = self.declare_debug(ShaderDebugInfo::DebugLocalVariable, &operands);
        let expression = self.intern_debug(ShaderDebugInfo::DebugExpression, &[]);
        let instruction = if is_pointer { ShaderDebugInfo::DebugDeclare } else { ShaderDebugInfo::DebugValue };
        self.emit_debug(instruction, &[local, id, expression]);
    }
}
