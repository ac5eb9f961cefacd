//! The flags that say what to print: reflection, messages, and facts about the program itself.

use spirant::glsl::{Recovery, Resources};

use super::{Flag, Stop, flags};
use crate::personalities::glslang::texts;

flags! {
    pub static REFLECTION = |to, from| {
        /// print the uniforms, blocks, inputs and outputs that the program uses; needs -l
        "-q" => to.reflects = true;
        /// name array elements as the OpenGL specification does
        "--reflect-strict-array-suffix" => to.reflection.strict_array_suffix = true;
        /// end the name of an array of numbers in [0]
        "--reflect-basic-array-suffix" => to.reflection.basic_array_suffix = true;
        /// list the inputs of the first stage and the outputs of the last
        "--reflect-intermediate-io" => to.reflection.intermediate_io = true;
        /// list buffer blocks apart from uniforms
        "--reflect-separate-buffers" => to.reflection.separate_buffers = true;
        /// list the unused members of blocks
        "--reflect-all-block-variables" => to.reflection.all_block_variables = true;
        /// list the members of input and output blocks
        "--reflect-unwrap-io-blocks" => to.reflection.unwrap_io_blocks = true;
        /// list unused inputs and outputs
        "--reflect-all-io-variables" => to.reflection.all_io_variables = true;
        /// list unused uniform blocks that are shared or std140
        "--reflect-shared-std140-ubo" => to.reflection.shared_std140_uniform_blocks = true;
        /// list unused buffer blocks that are shared or std140
        "--reflect-shared-std140-ssbo" => to.reflection.shared_std140_buffer_blocks = true;
    }
}

flags! {
    pub static MESSAGES = |to, from| {
        /// go on after an error
        "-C" => to.options.glsl.recovery = Recovery::Cascade;
        /// make some errors warnings
        "-r --relaxed-errors" => to.options.glsl.relaxed_errors = true;
        /// print no warnings, but for those of `#extension : warn`
        "-w --suppress-warnings" => to.options.glsl.suppress_warnings = true;
        /// print no errors or warnings
        "-s" => to.is_silent = true;
        /// do not print the name of each file
        "--quiet" => to.is_quiet = true;
        /// spell types as GLSL does, and stop after one error
        "--enhanced-msgs" => to.options.glsl.enhanced_messages = true;
        /// give the column of each error
        "--error-column" => to.style.columns = true;
        /// give absolute paths in errors
        "--absolute-path" => to.style.absolute_paths = true;
    }
}

flags! {
    pub static ANSWERS = |to, from| {
        /// print the default resource limits, as a .conf file
        "-c" => to.answer = Some(Resources::default().to_string());
        /// print versions
        "-v --version" => to.answer = Some(texts::version());
        /// print the bare version
        "-dumpversion -dumpfullversion" => to.answer = Some(format!("{}\n", texts::VERSION));
        /// print this text
        "-h --help" => Err(Stop::Usage)?;
    }
}
