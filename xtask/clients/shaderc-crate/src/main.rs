//! Uses the published `shaderc` crate, and prints who made its module.

use shaderc::{CompileOptions, Compiler, Error, OptimizationLevel, ResolvedInclude, ShaderKind};

fn main() -> Result<(), Error> {
    let (compiler, mut options) = (Compiler::new()?, CompileOptions::new()?);
    options.add_macro_definition("WIDTH", Some("8"));
    options.set_optimization_level(OptimizationLevel::Performance);
    options.set_include_callback(|name, _, _, _| {
        Ok(ResolvedInclude { resolved_name: name.into(), content: "layout(local_size_x = WIDTH) in;".into() })
    });
    let compile = |text| compiler.compile_into_spirv(text, ShaderKind::Compute, "a.comp", "main", Some(&options));
    assert!(matches!(compile("#version 450\nvoid main() { missing; }"), Err(Error::CompilationError(1, _))));
    let module = compile("#version 450\n#include \"size.glsl\"\nvoid main() {}")?;
    println!("generator {}", module.as_binary()[2]);
    Ok(())
}
