//! Makes modules from GLSL, and has the validator watch the passes.

use spirant::{Compiler, Options, Source, SourceKind, Target, spirv};
use spirant_ir::view::Store;
use spirant_ir::{Function, Module};
use spirant_opt::{Goal, Preserved, Step};
use spirant_spirv::Op;
use spirant_translate::legalize::{self, Entry};

pub fn compile(stage: &str, text: &str) -> (Module, Entry) {
    let mut options = Options::default();
    options.target(Target::parse("vulkan1.2").unwrap());
    let source = Source::new(SourceKind::of_suffix(stage).unwrap(), "case", format!("#version 460\n{text}"));
    let compiled = Compiler::new(options).compile(&source).unwrap_or_else(|error| panic!("{error}"));
    let mut module = Module::read(&spirant_spirv::read::Module::from_words(compiled.words()).unwrap()).unwrap();
    let entry = legalize::isolate_entry_point(&mut module, &Default::default()).unwrap();
    (module, entry)
}

#[track_caller]
pub fn assert_valid(module: &Module) {
    let words = spirv::Module::from_vec(module.write().unwrap()).unwrap();
    spirv::validate(&words, &Default::default()).unwrap_or_else(|error| panic!("{error}"));
}

pub fn count(module: &Module, op: Op) -> usize {
    module.functions.iter().flat_map(Function::insts).filter(|&id| module[id].op == op).count()
}

/// A compute shader with these declarations, whose `main` is `body`. `put(x)` stores the next word of a buffer.
pub fn program(declarations: &str, body: &str) -> Module {
    let prelude = "layout(binding = 0) buffer Results { uint results[]; };\n#define put(x) results[next++] = uint(x)";
    compile("comp", &format!("{prelude}\n{declarations}\nvoid main() {{ int next = 0; {body} }}")).0
}

/// The words that a valid [`program`] stores, as the optimizer works them out.
#[track_caller]
pub fn results(mut module: Module) -> Vec<i32> {
    assert_valid(&module);
    Step::Optimize(Goal::Speed).run(&mut module, Preserved::default(), &mut |_, _| {}).unwrap();
    let stores = module.functions[0].body().filter_map(|id| module.get::<Store>(id));
    stores.map(|store| module.number(store.value).expect("a result is not constant").as_u64() as i32).collect()
}
