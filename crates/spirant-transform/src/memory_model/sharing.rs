//! Which pointers and images may lead to memory that is `Coherent` or `Volatile`.

use hashbrown::HashMap;
use spirant_ir::view::{AccessChain, Call, PtrAccessChain, Return, Store, View};
use spirant_ir::{Attribute, Function, Id, Module, Section, Table, Type};
use spirant_spirv::{Class, Decoration, Op, StorageClass};

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Traits: u8 {
        const COHERENT = 1;
        const VOLATILE = 1 << 1;
    }
}

impl From<Attribute> for Traits {
    fn from(attribute: Attribute) -> Self {
        match attribute {
            Attribute::Other(Decoration::Coherent) => Self::COHERENT,
            Attribute::Other(Decoration::Volatile) => Self::VOLATILE,
            _ => Self::empty(),
        }
    }
}

pub(super) struct Sharing {
    /// For a pointer or an image, what is said on the way to it. For a type, what is said of any member within it.
    traits: Table<Traits>,
    members: HashMap<(Id, u32), Traits>,
}

impl Sharing {
    pub fn new(module: &Module) -> Self {
        let mut sharing = Self { traits: Table::new(module), members: HashMap::new() };
        module.section(Section::Globals).iter().for_each(|&id| sharing.declare(module, id));
        let mut heirs = HashMap::<Id, Vec<Id>>::new();
        let mut numbers = Table::<usize>::new(module);
        (0..).zip(&module.functions).for_each(|(number, function)| numbers[function.id] = number);
        for function in &module.functions {
            for id in function.parameters.iter().copied().chain(function.insts()) {
                sharing.traits[id] = stated(module, id) | sharing.of_path(module, id);
                let callee = |id: Id| &module.functions[numbers[id]];
                inherit(module, function, id, callee, |from, to| heirs.entry(from).or_default().push(to));
            }
        }
        let mut pending: Vec<Id> = heirs.keys().copied().collect();
        while let Some(id) = pending.pop() {
            let traits = sharing.traits[id];
            for &heir in heirs.get(&id).into_iter().flatten() {
                if !sharing.traits[heir].contains(traits) {
                    sharing.traits[heir] |= traits;
                    pending.push(heir);
                }
            }
        }
        sharing
    }

    /// What holds for an access to all that a pointer or an image leads to.
    pub fn of(&self, module: &Module, accessed: Id) -> Traits {
        let within = module.held_type(accessed).map_or(Traits::empty(), |ty| self.traits[ty]);
        // Shared variables are coherent without saying so (GLSL 4.60, 4.3.8).
        let is_shared = module.storage_class(accessed) == Some(StorageClass::Workgroup);
        self.traits[accessed] | within | if is_shared { Traits::COHERENT } else { Traits::empty() }
    }

    fn declare(&mut self, module: &Module, id: Id) {
        let mut traits = stated(module, id);
        for (member, attribute) in module.member_attributes(id) {
            *self.members.entry((id, member)).or_default() |= attribute.into();
            traits |= attribute.into();
        }
        if matches!(module[id].op, Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray) {
            module.args(id).for_each(|part| traits |= self.traits[part]);
        }
        self.traits[id] = traits;
    }

    /// What is said of the members that an access chain passes through.
    fn of_path(&self, module: &Module, chain: Id) -> Traits {
        let (View::AccessChain(AccessChain { base, indices, .. })
        | View::PtrAccessChain(PtrAccessChain { base, indices, .. })) = module.view(chain)
        else {
            // An untyped chain names its type, and is taken to reach any member.
            let types = module.args(chain).filter(|&used| module[used].op.class() == Class::TypeDeclaration);
            return types.map(|ty| self.traits[ty]).collect();
        };
        let mut ty = module.held_type(base).unwrap_or_default();
        let mut traits = Traits::empty();
        for index in indices.iter().map(|index| module.index(index).unwrap_or(0)) {
            traits |= self.members.get(&(ty, index)).copied().unwrap_or_default();
            ty = module.element_type(ty, index).unwrap_or_default();
        }
        traits
    }
}

fn stated(module: &Module, id: Id) -> Traits {
    module.attributes(id).map(Traits::from).collect()
}

/// Reports each pointer or image that an instruction hands on, and what gets it.
fn inherit<'m>(
    module: &Module,
    function: &Function,
    id: Id,
    callee: impl Fn(Id) -> &'m Function,
    mut report: impl FnMut(Id, Id),
) {
    let leads_on = |value: Id| {
        matches!(module.ty(module[value].ty), Type::Pointer { .. } | Type::Image(_) | Type::SampledImage { .. })
    };
    let is_address = |value: Id| module.storage_class(value) == Some(StorageClass::PhysicalStorageBuffer);
    match module.view(id) {
        View::Call(Call { function, arguments }) => {
            let pairs = arguments.iter().zip(&callee(function).parameters).filter(|pair| leads_on(pair.0));
            pairs.for_each(|(argument, &parameter)| report(argument, parameter));
            report(function, id);
        }
        View::Return(Return { value: Some(value) }) if leads_on(value) => report(value, function.id),
        View::Store(Store { pointer, value, .. }) if leads_on(value) && !is_address(value) => {
            report(value, module.root(pointer));
        }
        // What is said of the memory that holds an address is not said of the memory at that address.
        View::Load(_) if is_address(id) => {}
        _ if leads_on(id) => module.args(id).filter(|&used| leads_on(used)).for_each(|used| report(used, id)),
        _ => {}
    }
}
