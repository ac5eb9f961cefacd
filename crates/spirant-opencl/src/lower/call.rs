//! Functions and calls. A short vector is passed whole, and each lane of anything else on its own.

use spirant_ir::{Build, Id};
use spirant_spirv::{FunctionControl, Op, StorageClass};

use super::place::{Location, Place};
use super::{Frame, Lowerer};
use crate::code::Lanes;
use crate::limits;
use crate::memory::TagParameters;
use crate::problems::*;
use crate::tree::{ExprId, Function, FunctionId, List};
use crate::types::{ImageAccess, Type};

#[derive(Clone)]
pub struct Instance {
    id: Id,
    owner: FunctionId,
    /// The type of its result, if that is passed whole. Otherwise `void`.
    result: Id,
    /// The variables that take the lanes of any other result.
    slots: Lanes,
}

/// Whether a value is one of SPIR-V's.
fn is_whole(ty: Type) -> bool {
    matches!(ty, Type::Number(_, ..=4))
}

impl Lowerer<'_> {
    /// Whether a function reaches no memory by its parameters or its result.
    fn is_plain(&self, function: &Function) -> bool {
        let is_plain =
            |ty: Type| ty.is_number() || matches!(ty, Type::Image(image) if image.access == ImageAccess::Read);
        function.parameters.iter().all(|&id| is_plain(self.tree.variables[id].ty.ty))
            && (function.result.is_number() || function.result == Type::Void)
    }

    /// Tells `memory` which of the `values` that the function being written is given are tags.
    fn note_tags(&mut self, function: &Function, values: &[Lanes]) {
        let has_others = !function.result.is_number() && function.result != Type::Void;
        let mut tags = TagParameters { kernel: self.kernel, at: function.at, has_others, ..TagParameters::default() };
        for (&parameter, value) in function.parameters.iter().zip(values) {
            match self.tree.variables[parameter].ty.ty {
                Type::Number(..) => {}
                Type::Pointer(_) => tags.pointers.push(value[0]),
                Type::Image(image) if image.access == ImageAccess::Read => tags.images.push((value[0], image)),
                _ => tags.has_others = true,
            }
        }
        if tags.has_others || !tags.pointers.is_empty() || !tags.images.is_empty() {
            self.memory.tag_parameters.insert(self.code.function.id, tags);
        }
    }

    fn instance(&mut self, id: FunctionId) -> Instance {
        let function = &self.tree.functions[id];
        // Where the bytes of pointers are seen, any number may turn out to be one.
        let is_apart = !function.is_bound && (function.is_library || !self.tree.needs.pointer_bytes);
        let owner = if is_apart && !function.is_kernel && self.is_plain(function) { id } else { self.owner };
        let key = (id, owner);
        if let Some(instance) = self.instances.get(&key) {
            return instance.clone();
        }
        let (result, slots) = match self.lane_types(function.result)[..] {
            _ if is_whole(function.result) => (self.result_type(function.result), Lanes::new()),
            _ if function.result.is_aggregate() => (self.code.void, Lanes::new()),
            ref lanes => (
                self.code.void,
                lanes.iter().map(|&ty| self.code.module.global_variable(StorageClass::Private, ty, None)).collect(),
            ),
        };
        let instance = Instance { id: self.code.module.reserve(), owner, result, slots };
        self.pending.push((id, instance.clone()));
        self.instances.entry(key).or_insert(instance).clone()
    }

    pub(super) fn call(&mut self, id: FunctionId, lanes: Lanes) -> Lanes {
        let (instance, result) = (self.instance(id), self.tree.functions[id].result);
        let aggregate = result.is_aggregate().then(|| self.temporary(result).pointer);
        let mut arguments = Lanes::from_elem(instance.id, 1);
        let mut rest = &lanes[..];
        for &parameter in &self.tree.functions[id].parameters {
            let ty = self.tree.variables[parameter].ty.ty;
            let own;
            (own, rest) = rest.split_at(self.lane_types(ty).len());
            if is_whole(ty) { arguments.push(self.code.compose(own)) } else { arguments.extend_from_slice(own) }
        }
        arguments.extend(aggregate.into_iter().flatten());
        let call = self.code.emit(Op::FunctionCall, instance.result, &arguments);
        match aggregate {
            Some(pointer) => pointer.into_iter().collect(),
            None if instance.result != self.code.void => self.code.decompose(call),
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
            .map(|ty| if is_whole(ty) { Lanes::from_elem(self.result_type(ty), 1) } else { self.lane_types(ty) })
            .collect();
        self.owner = instance.owner;
        let flat: Lanes = types.iter().flatten().copied().collect();
        limits::PARAMETER_LANES.check(flat.len(), function.at)?;
        self.code.check_limits(function.at)?;
        let outer = self.code.begin_function(instance.id, instance.result, &flat, FunctionControl::None);
        self.code.module.name(instance.id, &self.names[function.name]);
        let mut parameters = self.code.function.parameters.clone().into_iter();
        let value =
            |types: &Lanes| parameters.by_ref().take(types.len()).flat_map(|it| self.code.decompose(it)).collect();
        let mut values: Vec<Lanes> = types.iter().map(value).collect();
        let result = hidden.and_then(|_| values.pop()).unwrap_or_else(|| instance.slots.clone());
        self.note_tags(function, &values);
        self.body(function, values, result)?;
        self.code.end_function(outer);
        Ok(())
    }

    pub(super) fn body(&mut self, function: &Function, arguments: Vec<Lanes>, result: Lanes) -> Result<()> {
        (self.frame, self.at) = (Frame { result, contracts: function.contracts, ..Frame::default() }, function.at);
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
        let (mut whole, result) = (None, self.frame.result.clone());
        match value.map(|value| (value, self.tree.type_of(value))) {
            None => {}
            Some((value, ty)) if is_whole(ty) => {
                whole = Some(self.value(value).map(|lanes| self.code.compose(&lanes))?)
            }
            Some((value, ty)) if ty.is_aggregate() => {
                self.assign(&Place::Memory(Location { pointer: [result[0], result[1]], ty: ty.into() }), value)?;
            }
            Some((value, _)) => self.assign(&Place::Variables(result), value)?,
        }
        self.code.leave(whole);
        Ok(())
    }
}
