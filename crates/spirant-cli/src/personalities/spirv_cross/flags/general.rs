//! The flags that hold for every language.

use spirant::spirv::translation::Edit;

use super::Flag;
use crate::personalities::table::flags;

flags! {
    pub static FLAGS = |to, from| {
        /// where to write; the default is standard output
        "--output", "<file>" => to.output = from.path()?;
        /// write the module's interface as JSON, and no translation
        "--reflect", "[json]" => {
            from.skip("json");
            to.reflects = true;
        };
        /// the entry point to translate; the default is the first
        "--entry", "<name>" => to.options.entry_point = Some(from.text()?);
        /// its stage, such as vert, frag or comp
        "--stage", "<stage>" => to.options.stage = Some(from.stage()?);
        /// give an entry point another name, which --entry then takes
        "--rename-entry-point", "<old> <new> <stage>" =>
            to.options.edits.push(from.entry_point_renaming()?);
        /// name the input or output at a location
        "--rename-interface-variable", "<in|out> <location> <name>" => to.options.edits.push(from.renaming()?);
        /// leave out the inputs, outputs and resources that are not used
        "--remove-unused-variables" => to.options.edits.push(Edit::RemoveUnusedVariables);
        /// start variables at zero
        "--force-zero-initialized-variables" => to.options.edits.push(Edit::ZeroVariables);
        /// let comparisons, min, max and clamp ignore NaNs
        "--relax-nan-checks" => to.options.edits.push(Edit::RelaxNanChecks);
        /// take the z of the position from 0..w to -w..w for GLSL, and the other way for HLSL and MSL
        "--fixup-clipspace" => to.options.fix_clip_space = true;
        /// negate the y of the position
        "--flip-vert-y" => to.options.flip_y = true;
        /// translate this many times, for timing
        "--iterations", "<count>" => to.iterations = from.number()?.max(1);
        /// print the version
        "--revision" => to.answer = Some(format!("Spirant {}\n", env!("CARGO_PKG_VERSION")));
        /// print this text
        "--help" => to.answer = Some(super::usage());
    }
}
