//! Making the IR without SPIR-V to start from.

use spirant_ir::{FunctionBuilder, Id, Module, Operand, Operands, Section};
use spirant_opt::{Goal, Step, passes};
use spirant_spirv::{AddressingModel, Capability, Decoration, ExecutionModel, MemoryModel, Op, StorageClass, Version};

use crate::harness;

#[test]
fn a_module_that_is_built_directly_can_be_optimized() {
    let mut module = Module::new(Version::V1_3);
    module.add(Section::Capabilities, Op::Capability, Id::NONE, &[Capability::Shader.0.into()]);
    let model = [AddressingModel::Logical.0, MemoryModel::GLSL450.0].map(Operand::Literal);
    module.add(Section::MemoryModel, Op::MemoryModel, Id::NONE, &model);
    let (void, uint) = (module.intern(Op::TypeVoid, Id::NONE, &[]), module.int_type(32, false));
    let pointer = module.pointer_type(StorageClass::Output, uint);
    let result = module.add(Section::Globals, Op::Variable, pointer, &[StorageClass::Output.0.into()]);
    module.name(result, "result");
    module.decorate(result, Decoration::Location, &[0]);
    let (main, square) = (module.reserve(), module.reserve());
    let mut entry: Operands = [ExecutionModel::Vertex.0.into(), main.into()].into_iter().collect();
    entry.extend(Operand::string("main").chain([result.into()]));
    module.add(Section::EntryPoints, Op::EntryPoint, Id::NONE, &entry);

    let (start, seven) = (module.label(), module.uint(7));
    let mut body = FunctionBuilder::new(&mut module, main, void, &[]);
    body.begin(start);
    let value = body.emit(Op::FunctionCall, uint, &[square.into(), seven.into()]);
    body.emit(Op::Store, Id::NONE, &[result.into(), value.into()]);
    body.emit(Op::Return, Id::NONE, &[]);
    body.finish();

    let start = module.label();
    let mut body = FunctionBuilder::new(&mut module, square, uint, &[uint]);
    let (x, local) = (body.parameters()[0], body.variable(uint));
    body.begin(start);
    body.emit(Op::Store, Id::NONE, &[local.into(), x.into()]);
    let copy = body.emit(Op::Load, uint, &[local.into()]);
    let product = body.emit(Op::IMul, uint, &[x.into(), copy.into()]);
    body.emit(Op::ReturnValue, Id::NONE, &[product.into()]);
    body.finish();

    passes::normalize_all(&mut module);
    let text = harness::disassemble(&harness::run(&mut module, &[Step::Optimize(Goal::Speed)], Default::default()));
    assert!(text.contains("OpLabel\nOpStore %result %uint_49\nOpReturn\n"), "{text}");
}
