//! Making the IR without SPIR-V to start from.

use spirant_ir::{Attribute, Build, Builder, Draft, Function, Module};
use spirant_spirv::{
    AddressingModel, Capability, ExecutionModel, FunctionControl, MemoryModel, Op, StorageClass, Version, read, text,
};

#[test]
fn a_function_may_be_built_in_the_middle_of_another() {
    let mut module = Module::new(Version::V1_3);
    module.declare(Draft::capability(Capability::Shader));
    module.declare(Draft::memory_model(AddressingModel::Logical, MemoryModel::GLSL450));
    let void = module.void_type();
    let uint = module.int_type(32, false);
    let result = module.global_variable(StorageClass::Output, uint, None);
    module.name(result, "result");
    module.decorate(result, Attribute::Location(0));
    let [main, square] = [module.reserve(), module.reserve()];
    module.name(square, "square");
    module.declare(Draft::entry_point(ExecutionModel::Vertex, main, "main", &[result]));

    let mut function = Function::default();
    let mut builder = Builder::new(&mut module, &mut function);
    let outside = builder.begin_function(main, void, &[], FunctionControl::None);
    let [then, end] = builder.labels();
    let yes = builder.module.bool(true);
    builder.head_selection(end);
    builder.branch_if(yes, then, end);
    builder.begin(then);

    let caller = builder.begin_function(square, uint, &[uint], FunctionControl::None);
    let x = builder.function.parameters[0];
    let product = builder.emit(Op::IMul, uint, &[x, x]);
    builder.leave(Some(product));
    builder.emit(Op::IAdd, uint, &[x, x]); // Nothing reaches this.
    builder.end_function(caller);

    let seven = builder.module.uint(7);
    let value = builder.emit(Op::FunctionCall, uint, &[square, seven]);
    builder.store(result, value);
    assert_eq!(builder.cursor.depth(), 1);
    builder.begin(end);
    assert_eq!(builder.cursor.depth(), 0);
    builder.end_function(outside);

    module.normalize();
    let words = module.write().unwrap();
    crate::assert_valid(&words);
    let text = text::disassemble(&read::Module::from_words(&words).unwrap(), Default::default()).unwrap();
    let text = String::from_utf8(text).unwrap();
    let code = text.lines().skip_while(|line| !line.contains("%square = "));
    let opcodes: Vec<&str> = code.filter_map(|line| line.split(' ').find_map(|word| word.strip_prefix("Op"))).collect();
    assert_eq!(
        opcodes.join(" "),
        "Function FunctionParameter Label IMul ReturnValue FunctionEnd \
         Function Label SelectionMerge BranchConditional Label FunctionCall Store Branch Label Return FunctionEnd"
    );
}
