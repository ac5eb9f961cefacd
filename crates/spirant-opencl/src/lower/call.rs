//! Functions and calls. Each lane of an argument is a parameter of its own.

use spirant_ir::{Build, Id};
use spirant_spirv::{FunctionControl, Op, StorageClass};

use super::place::{Location, Place};
use super::{Frame, Lowerer};
use crate::code::Lanes;
use crate::limits;
use crate::problems::*;
use crate::tree::{ExprId, Function, FunctionId, List};
use crate::types::Type;

#[derive(Clone)]
pub struct Instance {
    id: Id,
    /// The type of its result, if that has one lane. Otherwise `void`.
    result: Id,
    /// The variables that take a result of several lanes.
    slots: Lanes,
}

impl Lowerer<'_> {
    fn instance(&mut self, id: FunctionId) -> Instance {
        let function = &self.tree.functions[id];
        let key = (id, (!function.is_pure).then_some(self.kernel));
        if let Some(instance) = self.instances.get(&key) {
            return instance.clone();
        }
        let (result, slots) = match self.lane_types(function.result)[..] {
            [only] => (only, Lanes::new()),
            _ if function.result.is_aggregate() => (self.code.void, Lanes::new()),
            ref lanes => (
                self.code.void,
                lanes.iter().map(|&ty| self.code.module.global_variable(StorageClass::Private, ty, None)).collect(),
            ),
        };
        let instance = Instance { id: self.code.module.reserve(), result, slots };
        self.pending.push((id, instance.clone()));
        self.instances.entry(key).or_insert(instance).clone()
    }

    pub(super) fn call(&mut self, id: FunctionId, mut arguments: Lanes) -> Lanes {
        let (instance, result) = (self.instance(id), self.tree.functions[id].result);
        let aggregate = result.is_aggregate().then(|| self.temporary(result).pointer);
        arguments.insert(0, instance.id);
        arguments.extend(aggregate.into_iter().flatten());
        let call = self.code.emit(Op::FunctionCall, instance.result, &arguments);
        match aggregate {
            Some(pointer) => pointer.into_iter().collect(),
            None if instance.result != self.code.void => Lanes::from_elem(call, 1),
            None => instance.slots.iter().map(|&slot| self.code.load(slot)).collect(),
        }
    }

    pub(super) fn call_lanes(&mut self, id: FunctionId, list: List, lanes: u8) -> Result<Lanes> {
        let (values, tree) = (self.values(list)?, self.tree);
        let call_lane = |lane: u8| {
            let mut arguments = Lanes::new();
            for (value, &argument) in values.iter().zip(tree.list(list)) {
                match tree.types.inner(tree.type_of(argument)).map(|inner| tree.types.size(inner.ty)) {
                    Some(size) => {
                        arguments.extend([value[0], self.code.with(Op::IAdd, value[1], size * u32::from(lane))])
                    }
                    None => arguments.push(value[usize::from(lane)]),
                }
            }
            self.call(id, arguments)[0]
        };
        Ok((0..lanes).map(call_lane).collect())
    }

    pub(super) fn function(&mut self, id: FunctionId, instance: &Instance) -> Result<()> {
        let (tree, function) = (self.tree, &self.tree.functions[id]);
        let hidden = function.result.is_aggregate().then_some(function.result);
        let types: Vec<Lanes> = function
            .parameters
            .iter()
            .map(|&id| tree.variables[id].ty.ty)
            .chain(hidden)
            .map(|ty| self.lane_types(ty))
            .collect();
        let is_plain = function.parameters.iter().all(|&id| tree.variables[id].ty.ty.is_number())
            && (function.result.is_number() || function.result == Type::Void);
        self.with_tags.extend((!is_plain).then_some(instance.id));
        let flat: Lanes = types.iter().flatten().copied().collect();
        limits::PARAMETER_LANES.check(flat.len(), function.at)?;
        self.code.check_limits(function.at)?;
        let outer = self.code.begin_function(instance.id, instance.result, &flat, FunctionControl::None);
        self.code.module.name(instance.id, &self.names[function.name]);
        let mut parameters = self.code.function.parameters.clone().into_iter();
        let mut values: Vec<Lanes> =
            types.iter().map(|lanes| parameters.by_ref().take(lanes.len()).collect()).collect();
        let result = hidden.and_then(|_| values.pop()).unwrap_or_else(|| instance.slots.clone());
        self.body(function, values, result)?;
        self.code.end_function(outer);
        Ok(())
    }

    pub(super) fn body(&mut self, function: &Function, arguments: Vec<Lanes>, result: Lanes) -> Result<()> {
        (self.frame, self.at) = (Frame { result, ..Frame::default() }, function.at);
        self.code.cursor.is_precise = !function.is_relaxed;
        for (&parameter, value) in function.parameters.iter().zip(arguments) {
            self.bind(parameter, value)?;
        }
        self.frame.may_skip_declarations = function.has_jumps;
        function
            .body
            .iter()
            .try_for_each(|body| if function.has_jumps { self.with_jumps(body) } else { self.statement(body) })
    }

    pub(super) fn return_value(&mut self, value: Option<ExprId>) -> Result<()> {
        let (mut scalar, result) = (None, self.frame.result.clone());
        match value.map(|value| (value, self.tree.type_of(value))) {
            None => {}
            Some((value, Type::Number(_, 1))) => scalar = Some(self.scalar(value)?),
            Some((value, ty)) if ty.is_aggregate() => {
                self.assign(&Place::Memory(Location { pointer: [result[0], result[1]], ty: ty.into() }), value)?;
            }
            Some((value, _)) => self.assign(&Place::Variables(result), value)?,
        }
        self.code.leave(scalar);
        Ok(())
    }
}
