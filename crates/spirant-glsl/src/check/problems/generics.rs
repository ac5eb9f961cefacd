//! Problems with types that take arguments, and with SPIR-V that a shader spells out.

use spirant_source::Name;

use super::Speller;
use super::Spelt;

spirant_source::messages! {
    pub enum GenericProblem<'a> in "glsl" with Speller<'_>;

    error TypeArgumentNotConstant { classic_kinds: &'a str }
        classic "'' : type parameter must be a constant integer{classic_kinds} expression"
        ours "this argument of a type must be a constant integer"
        example "GL_EXT_long_vector | int n; vector<int, n> a;";
    error TypeArgumentNegative
        classic "'' : type parameter must be a non-negative integer"
        ours "this argument of a type cannot be negative"
        example "GL_EXT_long_vector | vector<int, -1> a;";
    error UnexpectedTypeArguments { name: Name }
        covers Type
        classic "'{name}' : unexpected type parameters "
        ours "this type takes no arguments"
        example "vec2<1> a;";
    error TypeArgumentsExpected { name: Name, expectation: &'a str }
        classic "'{name}' : {expectation} "
        ours "the type of `{name}` has wrong arguments: {expectation}"
        example "comp GL_NV_cooperative_matrix | fcoopmatNV<32, 3> a;";
    error MatrixWithoutArguments
        classic "'' : coopmat missing type parameters "
        ours "write `coopmat<type, scope, rows, columns, use>`"
        example "coopmat | coopmat a;";
    error MatrixArgumentCount
        covers Type
        classic "'' : coopmat incorrect number of type parameters "
        ours "write `coopmat<type, scope, rows, columns, use>`"
        example "coopmat | coopmat<float, 3> a;";
    error MatrixComponent { component: &'a str }
        covers Type
        classic "'{component}' : coopmat invalid basic type "
        ours "a cooperative matrix holds numbers, not `{component}`"
        example "coopmat | coopmat<bool, 3, 8, 8, 0> a;";
    error MatrixUse
        covers Type
        classic "'' : coopmat invalid matrix Use "
        ours "the use is `gl_MatrixUseA`, `gl_MatrixUseB` or `gl_MatrixUseAccumulator`"
        example "coopmat | coopmat<float, 3, 8, 8, 3> a;";
    error VectorWithoutArguments
        classic "'' : vector type missing type parameters "
        ours "write `vector<type, length>`"
        example "GL_EXT_long_vector | vector a;";
    error VectorArgumentCount
        covers Type
        classic "'' : vector type requires exactly 1 element count "
        ours "write `vector<type, length>`"
        example "GL_EXT_long_vector | vector<int, 1, 2> a;";
    error VectorComponent { component: &'a str }
        covers Type
        classic "'{component}' : invalid element type for vector "
        ours "the first argument of `vector` must be a scalar type"
        example "GL_EXT_long_vector | vector<5> a;";
    error TensorLayoutWithoutArguments
        classic "'' : tensorLayout missing type parameters "
        ours "write `tensorLayoutNV<dimensions, clamp>`"
        example "coopmat | tensorLayoutNV a;";
    error TensorLayoutArgumentCount
        covers Type
        classic "'' : tensorLayout incorrect number of type parameters "
        ours "write `tensorLayoutNV<dimensions, clamp>`"
        example "coopmat | tensorLayoutNV<1, 2, 3> a;";
    error TensorViewWithoutArguments
        classic "'' : tensorView missing type parameters "
        ours "`tensorViewNV` takes one to seven arguments"
        example "coopmat | tensorViewNV a;";
    error TensorViewArgumentCount
        covers Type
        classic "'' : tensorView incorrect number of type parameters "
        ours "`tensorViewNV` takes one to seven arguments"
        example "coopmat | tensorViewNV<`7*1,` 1> a;";
    error TensorWithoutArguments
        classic "'' : tensor type is missing type parameters "
        ours "write `tensorARM<type, rank>`"
        example "GL_ARM_tensors | uniform tensorARM a;";
    error TensorArgumentCount
        covers Type
        classic "'' : tensor type requires exactly 1 rank specifier "
        ours "write `tensorARM<type, rank>`"
        example "GL_ARM_tensors | uniform tensorARM<int, 1, 2> a;";
    error TensorRank
        covers Type
        classic "'' : tensor rank must be greater than or equal to 1 "
        ours "the rank of a tensor is at least 1"
        example "GL_ARM_tensors | uniform tensorARM<int, 0> a;";

    error UnknownSpirvSetting { found: Name, wanted: &'a str }
        classic "'{found}' : unknown SPIR-V requirement "
        ours "expected `{wanted}`, found `{found}`"
        example "GL_EXT_spirv_intrinsics | spirv_instruction(ids = 1) void f();";
    error RepeatedSpirvSetting { name: Name }
        covers Item
        classic "'{name}' : too many SPIR-V requirements "
        ours "`{name}` is given twice"
        example "GL_EXT_spirv_intrinsics | spirv_instruction(id = 1, id = 2) void f();";
    error SpirvOperandType { ty: Spelt }
        classic "'{ty}' : this type not allowed "
        ours "an operand must be a constant or a variable"
        example "GL_EXT_spirv_intrinsics | int a; spirv_execution_mode_id(38, a + 1);";
    error RepeatedDecoration { classic_form: &'a str, decoration: u32 }
        covers Declaration
        classic "'spirv_decorate{classic_form}' : too many SPIR-V decorate qualifiers (decoration={decoration})"
        ours "decoration {decoration} is given twice"
        example "GL_EXT_spirv_intrinsics | spirv_decorate(0) spirv_decorate(0) int a;";
}
