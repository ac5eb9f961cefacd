//! Literals and names (GLSL 4.60, 4.1.3, 4.1.4 and 4.2).

use spirant_pp::{Suffix, Token, TokenKind};
use spirant_source::{Name, Pos, did_you_mean};
use spirant_tree::*;

use crate::Recovery;
use crate::check::problems::*;
use crate::check::scope::{Binding, Scopes};
use crate::check::{Checker, Symbol};

impl Checker {
    /// An integer or floating-point literal.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(&mut self, token: Token) -> NodeId {
        let scalar = match (token.suffix, token.kind) {
            (Suffix::None, TokenKind::Integer) => Scalar::I32,
            (Suffix::None | Suffix::Float, _) => Scalar::F32,
            (suffix, _) => self.suffixed_scalar(token.at, suffix),
        };
        let value = match scalar {
            Scalar::F32 | Scalar::F16 if self.context.is_es() => {
                Value::float(scalar, within_float_range(token.float()))
            }
            _ if scalar.is_float() => Value::float(scalar, token.float()),
            _ => Value::integer(scalar, token.integer()),
        };
        self.literal(token.at, value)
    }

    #[inline(never)]
    fn suffixed_scalar(&mut self, at: Pos, suffix: Suffix) -> Scalar {
        let (scalar, feature) = match suffix {
            Suffix::None | Suffix::Float => (Scalar::F32, ""),
            Suffix::Uint => (Scalar::U32, "unsigned literal"),
            Suffix::Int16 => (Scalar::I16, "16-bit integer literal"),
            Suffix::Uint16 => (Scalar::U16, "16-bit unsigned integer literal"),
            Suffix::Int64 => (Scalar::I64, "64-bit integer literal"),
            Suffix::Uint64 => (Scalar::U64, "64-bit unsigned integer literal"),
            Suffix::Double => (Scalar::F64, "double literal"),
            Suffix::Float16 => (Scalar::F16, "half float literal"),
            Suffix::FloatE2M1 => (Scalar::E2M1, "floate2m1 literal"),
            Suffix::FloatE3M2 => (Scalar::E3M2, "floate3m2 literal"),
            Suffix::FloatE2M3 => (Scalar::E2M3, "floate2m3 literal"),
            Suffix::FloatUE8M0 => (Scalar::UE8M0, "floatue8m0 literal"),
            Suffix::FloatMxInt8 => (Scalar::MxInt8, "floatmxint8 literal"),
        };
        if scalar == Scalar::F64 {
            self.context.only_profiled(at, feature);
        }
        self.need_scalar(at, scalar, feature);
        scalar
    }

    #[inline(always)]
    pub fn literal(&mut self, at: Pos, value: Value) -> NodeId {
        let values = self.tree.add_values([value]);
        self.tree.add(
            NodeKind::Constant { values, origin: Origin::Literal },
            Type::Scalar(value.scalar()),
            Qualifier::CONST,
            at,
        )
    }

    pub fn string(&mut self, at: Pos, text: Name) -> NodeId {
        self.tree.add(NodeKind::String(text), Type::String, Qualifier::CONST, at)
    }

    /// `(node)` and `+node`: the same value, but no longer a literal.
    #[inline]
    pub fn parenthesized(&mut self, node: NodeId) -> NodeId {
        if let NodeKind::Constant { origin, .. } = &mut self.tree[node].kind {
            *origin = origin.wrapped();
        }
        node
    }

    /// A name that is used as a value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn name(&mut self, at: Pos, name: Name) -> NodeId {
        match self.scopes.find(name) {
            Some(Binding { symbol: Symbol::Variable(variable), level })
                if level != Scopes::BUILT_IN && self.tree[variable].qualifier.built_in.is_none() =>
            {
                self.use_variable(at, variable)
            }
            _ => self.other_name(at, name),
        }
    }

    /// A name that is not simply a variable of the user's.
    #[inline(never)]
    fn other_name(&mut self, at: Pos, name: Name) -> NodeId {
        let Some(binding) = self.look_up(name) else {
            // No earlier mistake in the statement can be the cause of this one.
            self.context.sink.muted = false;
            return self.undeclared(at, name);
        };
        let declared = match binding.symbol {
            Symbol::Variable(variable) => self.tree[variable].qualifier,
            Symbol::Member { block, index } => self.anonymous_member(block, index).qualifier,
            Symbol::Functions => return self.function_as_value(at, name),
            Symbol::Type(_) | Symbol::BlockName(_) => {
                self.report(at, BlockNameUsed { name });
                return self.undeclared(at, name);
            }
        };
        let mut symbol = binding.symbol;
        if binding.level == Scopes::BUILT_IN || declared.built_in.is_some() {
            self.use_built_in(at, name, symbol);
            symbol = self.scopes.find(name).map_or(symbol, |binding| binding.symbol);
        }
        match symbol {
            Symbol::Member { block, index } => self.use_anonymous_member(at, block, index),
            Symbol::Variable(variable) => self.use_variable(at, variable),
            _ => self.placeholder(at),
        }
    }

    #[inline(always)]
    fn use_variable(&mut self, at: Pos, id: VariableId) -> NodeId {
        let &Variable { name, ty, qualifier, ref value, .. } = &self.tree[id];
        let kind = match *value {
            Some(InitialValue::Folded(values)) if qualifier.is_fixed_constant() => {
                NodeKind::Constant { values, origin: Origin::Computed }
            }
            _ => NodeKind::Variable(id),
        };
        if self.scopes.is_poisoned(id) && self.context.options.recovery == Recovery::Recover {
            self.context.sink.muted = true;
        }
        if qualifier.storage.is_varying() || qualifier.storage.is_uniform_or_buffer() {
            self.claims.note_access(name);
        }
        if qualifier.has(Flags::ANY_COHERENT | Flags::NON_PRIVATE | Flags::VOLATILE)
            && self.tree.innermost(ty).is_reference()
        {
            self.need_memory_model(at);
        }
        self.tree.add(kind, ty, qualifier, at)
    }

    pub fn anonymous_member(&self, block: VariableId, index: u32) -> Member {
        let id = self.tree.struct_of(self.tree[block].ty).expect("only blocks have anonymous members");
        self.tree[id].members[index as usize]
    }

    fn use_anonymous_member(&mut self, at: Pos, block: VariableId, index: u32) -> NodeId {
        let member = self.anonymous_member(block, index);
        if member.hidden {
            self.report(at, MemberNotRedeclared { name: member.name });
        }
        self.claims.note_access(member.name);
        let base = self.tree.add_use(block, at);
        self.tree.add(
            NodeKind::Member { base, index },
            if member.hidden { Type::Void } else { member.ty },
            member.qualifier,
            at,
        )
    }

    /// Some built-in functions of cooperative matrices take a function as an argument.
    fn function_as_value(&mut self, at: Pos, name: Name) -> NodeId {
        match self.overloads.named(name).first() {
            Some(&function) => self.tree.add(NodeKind::Function(function), Type::Function, Qualifier::TEMPORARY, at),
            None => self.undeclared(at, name),
        }
    }

    /// Reports a name that means nothing, and declares it as a `float` so that it is reported only once.
    #[cold]
    pub fn undeclared(&mut self, at: Pos, name: Name) -> NodeId {
        let text = &self.context.names[name];
        let for_vulkan = match text {
            "gl_VertexID" if self.context.is_vulkan() => Some("gl_VertexIndex"),
            "gl_InstanceID" if self.context.is_vulkan() => Some("gl_InstanceIndex"),
            _ => None,
        };

        let note = if for_vulkan.is_some() {
            Some("Vulkan numbers vertices and instances from a base".into())
        } else {
            self.advise_on_built_in(name)
        };
        let meant = for_vulkan.map(str::to_owned).or_else(|| note.is_none().then(|| self.nearest_variable(name))?);
        let hint = for_vulkan.map(|name| format!("(Did you mean {name}?)")).unwrap_or_default();
        self.report(at, Undeclared { name, classic_hint: &hint }).suggest(meant).notes.extend(note);
        let variable = self.declare_poisoned(at, name);
        self.tree.add_use(variable, at)
    }

    fn declare_poisoned(&mut self, at: Pos, name: Name) -> VariableId {
        let variable = self.tree.variables.push(Variable::new(name, Type::FLOAT, Qualifier::TEMPORARY, at));
        self.scopes.poison(variable);
        self.declare_name(name, Symbol::Variable(variable));
        variable
    }

    /// `name declared`. True if that is reported as an unknown type, which glslang knows only as a syntax error.
    #[cold]
    pub fn report_unknown_type(&mut self, at: Pos, name: Name, declared: Name, note: Option<String>) -> bool {
        let is_unknown = self.context.options.recovery == Recovery::Recover && self.look_up(name).is_none();
        if is_unknown {
            let names = &self.context.names;
            let own = self
                .scopes
                .visible()
                .filter(|(_, symbol)| matches!(symbol, Symbol::Type(_)))
                .map(|(name, _)| &names[name]);
            let built_in = crate::parse::types_near(&names[name]);
            let candidates = own.chain(built_in.iter().map(String::as_str));
            let meant = did_you_mean(&names[name], candidates).filter(|_| note.is_none());
            self.report(at, UnknownType { name }).suggest(meant).notes.extend(note);
            self.declare_poisoned(at, declared);
        }
        is_unknown
    }

    /// `callee(arguments)`, where the callee is no name.
    #[cold]
    pub fn call_expression(&mut self, at: Pos, callee: NodeId, arguments: &mut [NodeId]) -> NodeId {
        let name = self.tree[callee].variable().map_or(Name::EMPTY, |variable| self.tree[variable].name);
        if name == Name::EMPTY {
            self.report(self.tree[callee].at, NotCallable);
        }
        self.call(at, self.tree[callee].at, name, arguments)
    }
}

/// ESSL turns a literal that no `float` can hold into an infinity or a zero.
fn within_float_range(value: f64) -> f64 {
    match value {
        _ if value >= 2f64.powi(128) => f64::INFINITY,
        _ if value < 2f64.powi(-127) => 0.0,
        _ => value,
    }
}
