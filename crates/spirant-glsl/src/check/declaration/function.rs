//! Function prototypes and definitions (GLSL 4.60, 6.1).

use smallvec::SmallVec;
use spirant_source::{IndexVec, Name, Pos, Reach, index};
use spirant_tree::*;

use super::FullType;
use crate::check::problems::*;
use crate::check::{Checker, Symbol};
use crate::spelling::classic_storage;
use crate::{Recovery, spelling};

/// The user's functions, by name and by signature.
#[derive(Default)]
pub struct Overloads {
    by_name: IndexVec<Name, Option<FamilyId>>,
    families: IndexVec<FamilyId, Family>,
    by_symbol: IndexVec<Name, Option<FunctionId>>,
    scratch: String,
}

index! {
    struct FamilyId
}

/// The functions of one name.
#[derive(Default)]
struct Family {
    functions: SmallVec<[FunctionId; 4]>,
    /// How often the name has been declared, with repeats.
    declarations: u32,
}

impl Overloads {
    #[inline]
    pub fn named(&self, name: Name) -> &[FunctionId] {
        self.family(name).map_or(&[], |family| &family.functions)
    }

    #[inline]
    pub fn declarations_of(&self, name: Name) -> u32 {
        self.family(name).map_or(0, |family| family.declarations)
    }

    #[inline]
    fn family(&self, name: Name) -> Option<&Family> {
        self.by_name.get(name)?.map(|id| &self.families[id])
    }

    fn family_to_join(&mut self, name: Name) -> &mut Family {
        let id = *self.by_name.entry(name).get_or_insert_with(|| self.families.push(Family::default()));
        &mut self.families[id]
    }

    /// The function whose name and parameter types make up this [mangled name](Checker::mangled_name).
    #[inline]
    pub fn with_symbol(&self, symbol: Name) -> Option<FunctionId> {
        self.by_symbol.get(symbol).copied().flatten()
    }
}

/// A function up to the parenthesis that closes its parameters, which is `at`.
pub struct Prototype {
    pub at: Pos,
    pub name_at: Pos,
    pub name: Name,
    pub result: FullType,
    pub parameters: Vec<Variable>,
    pub flags: FunctionFlags,
    pub instruction: Option<SpirvInstruction>,
}

impl Checker {
    /// A function's name with the types of its parameters, as in `mix(vf3;vf3;f1;`.
    pub fn mangled_name(&mut self, name: Name, types: impl IntoIterator<Item = Type>) -> Name {
        let (text, names) = (&mut self.overloads.scratch, &mut self.context.names);
        text.clear();
        text.push_str(&names[name]);
        text.push('(');
        for ty in types {
            spelling::mangle(&self.tree, names, ty, text);
        }
        names.intern(text)
    }

    /// `result name(`, where `at` is the name.
    pub fn begin_prototype(&mut self, at: Pos, mut name: Name, result: FullType) -> Prototype {
        if !matches!(result.qualifier.storage, Storage::Global | Storage::Temporary) {
            self.report(at, QualifiedResult { storage: classic_storage(result.qualifier) });
        }
        self.check_sized(result.at, result.ty);
        if result.ty.is_array() {
            self.check_not_void(at, name, result.ty);
        }
        let options = &self.context.options;
        if options.source_entry_point.as_ref().is_some_and(|entry_point| *entry_point == self.context.names[name])
            && let Some(entry_point) = options.entry_point.clone()
        {
            name = self.context.names.intern(&entry_point);
        }
        Prototype {
            at,
            name_at: at,
            name,
            result,
            parameters: Vec::new(),
            flags: FunctionFlags::empty(),
            instruction: None,
        }
    }

    /// Declares a function, or checks the declaration against the one before. `has_body` is for a definition.
    pub fn declare_function(&mut self, prototype: &Prototype, has_body: bool) -> FunctionId {
        let &Prototype { at, name, .. } = prototype;
        if !self.scopes.is_global() {
            self.context.forbid_es(at, "local function declaration");
        }
        let types: SmallVec<[Type; 8]> = prototype.parameters.iter().map(|parameter| parameter.ty).collect();
        // Desktop GLSL may redefine one, but glslang compares precisions there too, and its built-ins have none.
        let compares = self.precisions.are_obeyed()
            && self.context.options.compatibility.protects_built_in_functions()
            && prototype.instruction.is_none();
        if (self.context.is_es() || compares) && self.has_builtin_overload(name, &types) {
            self.context.forbid_es(at, "redefinition of built-in function");
            for (parameter, position) in prototype
                .parameters
                .iter()
                .zip(1..)
                .filter(|(parameter, _)| parameter.qualifier.precision != Precision::None)
            {
                self.report(
                    at,
                    OtherParameter {
                        word: spelling::classic_precision(parameter.qualifier.precision),
                        kind: "precision",
                        position,
                    },
                );
            }
        }
        for (parameter, position) in prototype.parameters.iter().zip(1..) {
            if parameter.qualifier.has(Flags::LITERAL) && prototype.instruction.is_none() {
                self.report(at, LiteralWithoutInstruction { name, position });
            }
        }
        self.overloads.family_to_join(name).declarations += 1;
        let symbol = self.mangled_name(name, types);
        let earlier = self.overloads.with_symbol(symbol);
        if let Some(earlier) = earlier {
            self.check_against_earlier(prototype, earlier, has_body);
        }
        self.check_array_object(at, prototype.result.ty, "array in function return type");
        self.bind_function_name(at, name);
        let function = earlier.unwrap_or_else(|| self.add_function(prototype, symbol));
        self.add_function_flags(at, function, prototype.flags);
        if !has_body {
            self.tree[function].flags |= FunctionFlags::PROTOTYPED;
        }
        if self.is_recording() {
            self.record_function(prototype, function, has_body);
        }
        function
    }

    fn bind_function_name(&mut self, at: Pos, name: Name) {
        let is_taken = match self.scopes.find_here(name) {
            Some(Symbol::Functions) => false,
            Some(_) if self.has_separate_function_names() => return,
            Some(_) => true,
            None => self.scopes.is_global() && self.protects_built_in_functions() && self.is_builtin_function(name),
        };
        match is_taken {
            true => _ = self.report(at, FunctionNameTaken { name }),
            false => self.scopes.bind(name, Symbol::Functions),
        }
    }

    fn new_function(&mut self, prototype: &Prototype, symbol: Name) -> FunctionId {
        let parameters = prototype.parameters.iter().map(|&parameter| self.tree.variables.push(parameter)).collect();
        self.tree.functions.push(Function {
            name: prototype.name,
            symbol,
            at: prototype.at,
            name_at: prototype.name_at,
            result: prototype.result.ty,
            result_qualifier: prototype.result.qualifier,
            parameters,
            flags: FunctionFlags::empty(),
            body: None,
            end: Pos::NONE,
            instruction: prototype.instruction,
        })
    }

    fn add_function(&mut self, prototype: &Prototype, symbol: Name) -> FunctionId {
        let function = self.new_function(prototype, symbol);
        *self.overloads.by_symbol.entry(symbol) = Some(function);
        self.overloads.family_to_join(prototype.name).functions.push(function);
        function
    }

    fn add_function_flags(&mut self, at: Pos, function: FunctionId, flags: FunctionFlags) {
        self.tree[function].flags |= flags;
        if !flags.is_empty() && self.tree[function].flags.contains(FunctionFlags::INLINE | FunctionFlags::DONT_INLINE) {
            self.report(at, InlineAndNot { name: self.tree[function].name });
        }
    }

    fn check_against_earlier(&mut self, prototype: &Prototype, earlier: FunctionId, has_body: bool) {
        let (at, earlier) = (prototype.at, self.tree[earlier].clone());
        if earlier.flags.contains(FunctionFlags::PROTOTYPED) && !has_body {
            self.context.need_es(at, 300, &[], "multiple prototypes for same function");
        }
        if earlier.instruction != prototype.instruction {
            self.report(at, OtherInstruction { name: prototype.name }).label(earlier.name_at, "declared here");
        }
        for ((&before, now), position) in earlier.parameters.iter().zip(&prototype.parameters).zip(1..) {
            let (before, now) = (self.tree[before].qualifier, now.qualifier);
            if before.storage != now.storage {
                self.report(at, OtherParameter { word: classic_storage(now), kind: "storage", position })
                    .label(earlier.name_at, "declared here");
            }
            if before.precision != now.precision {
                self.report(
                    at,
                    OtherParameter { word: spelling::classic_precision(now.precision), kind: "precision", position },
                )
                .label(earlier.name_at, "declared here");
            }
        }
        if !self.tree.same_type(earlier.result, prototype.result.ty) {
            self.report(at, OtherResult { name: prototype.name }).label(earlier.name_at, "declared here");
        }
    }

    /// Opens the scope of a function's body, with its parameters in it.
    pub fn begin_definition(&mut self, prototype: &Prototype) {
        let &Prototype { at, name, .. } = prototype;
        let mut function = self.declare_function(prototype, true);
        let is_bound = self.scopes.find_here(name) == Some(Symbol::Functions) || self.has_separate_function_names();
        let is_first = !self.tree[function].flags.contains(FunctionFlags::DEFINED);
        if !is_first {
            let earlier = self.tree[function].at;
            self.report(at, SecondBody { name }).label(earlier.reaching(Reach::Operation), "first defined here");
            function = self.new_function(prototype, self.tree[function].symbol);
        } else if !is_bound {
            let types: Vec<_> = prototype.parameters.iter().map(|parameter| parameter.ty).collect();
            self.report(
                at,
                if self.has_builtin_overload(name, &types) { SecondBody { name } } else { UnboundFunction { name } },
            );
        }
        let defined = &mut self.tree[function];
        (defined.at, defined.result_qualifier) = (at, prototype.result.qualifier);
        defined.flags |= FunctionFlags::DEFINED;
        let is_main = self.is_entry_point(name);
        if is_main {
            self.define_entry_point(prototype, function);
        }
        // glslang checks the body of a function that it refused as if it returned nothing.
        let keeps_result = is_first && is_bound || self.context.options.recovery == Recovery::Recover;
        self.enter_function(function, is_main, keeps_result);
        for (index, &parameter) in prototype.parameters.iter().enumerate() {
            let variable = self.tree[function].parameters[index];
            self.tree[variable] = parameter;
            if parameter.name != Name::EMPTY && !self.declare_name(parameter.name, Symbol::Variable(variable)) {
                self.report_redefinition(at, parameter.name, "");
            }
        }
    }

    fn is_entry_point(&self, name: Name) -> bool {
        let options = &self.context.options;
        self.context.names.bytes(name)
            == options.source_entry_point.as_ref().and(options.entry_point.as_deref()).unwrap_or("main").as_bytes()
    }

    fn define_entry_point(&mut self, prototype: &Prototype, function: FunctionId) {
        if !prototype.parameters.is_empty() {
            self.report(prototype.at, MainWithParameters { name: prototype.name });
        }
        if prototype.result.ty != Type::Void {
            self.report(prototype.at, MainWithResult { ty: Spelt::Basic(prototype.result.ty) });
        }
        if self.context.options.compile_only {
            self.report(prototype.at, MainInLibrary { name: prototype.name });
        }
        self.shader.entry_point = Some(function);
    }

    /// The `}` of a definition, which is `end`.
    pub fn end_definition(&mut self, body: Option<NodeId>, end: Pos) {
        let Some((function, lacks_return)) = self.leave_function() else { return };
        let body =
            body.map(|body| if self.context.is_ported() { self.start_outputs_at_zero(function, body) } else { body });
        let defined = &mut self.tree[function];
        (defined.body, defined.end) = (body, end);
        let Function { at, name, result, result_qualifier, .. } = *defined;
        if lacks_return {
            self.report(at, NoReturn { name });
        }
        let definition = self.tree.add(NodeKind::Definition(function), result, result_qualifier, at);
        self.shader.globals.push(definition);
    }
}
