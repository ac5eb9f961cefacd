//! Times `spirant build -O` on many variants of one compute kernel, beside the `glslc` on the `PATH` under Ninja.
//!
//! Ninja's time grows in step with the count, so it may build an even sample of the variants and be scaled up.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use crate::Result;
use crate::process::{self, command, timed};

const FORMATS: usize = 45;
const STAGES: usize = 30;

const KERNEL: &str = "#version 450
#include \"formats.glsl\"
#include \"stages.glsl\"
layout(local_size_x = TILE) in;
shared vec4 partial[TILE];
void main() {
    uint lane = gl_LocalInvocationID.x;
    vec4 sum = vec4(0);
    for (uint at = lane; at < parameters.count; at += TILE) {
        sum += pipeline(decode(gl_WorkGroupID.x * parameters.count + at), at + SEED);
    }
    partial[lane] = sum;
    for (uint width = TILE / 2; width > 0; width /= 2) {
        barrier();
        if (lane < width) partial[lane] += partial[lane + width];
    }
    if (lane == 0) results[gl_WorkGroupID.x] = partial[0];
}
";

const BUFFERS: &str = "layout(push_constant) uniform Parameters { uint count; float gain; } parameters;
layout(binding = 1) readonly buffer Weights { vec4 weights[]; };
layout(binding = 2) writeonly buffer Results { vec4 results[]; };
";

/// One of these is chosen by a macro, as among the quantized formats of a library for machine learning.
const FORMAT: &str = "#if FORMAT == @
struct Block {
    float scale;
    float offset;
    uint quants[@ + 1];
};
layout(binding = 0) readonly buffer Blocks { Block blocks[]; };
vec4 decode(uint index) {
    uint block = index / (@ + 1);
    uint word = blocks[block].quants[index % (@ + 1)];
    uvec4 parts = uvec4(word, word >> 8, word >> 16, word >> 24);
    vec4 values = vec4(parts & (0xffu >> (@ % 4)));
    if ((word & 1u) != 0u) {
        values = -values;
    }
    return values * blocks[block].scale + blocks[block].offset;
}
#endif
";

/// All of these are compiled, and each variant calls a fifth of them.
const STAGE: &str = "vec4 stage@(vec4 value, uint at) {
    vec4 weight = weights[(at + @u) % parameters.count];
    vec4 total = vec4(0);
    for (int tap = 0; tap < 4; ++tap) {
        float phase = float(tap) * @.5 + weight[tap];
        total = fma(value, vec4(cos(phase)), total);
        if (total.x > @.0) {
            total.xy = total.yx * 0.5;
        }
    }
    float size = dot(total, total);
    if (size > 1.0) {
        total *= inversesqrt(size);
    } else {
        total += weight * parameters.gain;
    }
    vec4 gate = 1.0 / (1.0 + exp(-total));
    return mix(value, total, gate);
}
";

pub fn run(arguments: &[String]) -> Result {
    let number = |index: usize, default| arguments.get(index).map_or(Ok(default), |word| word.parse::<usize>());
    let count = number(0, 2000)?.max(1);
    let step = count.div_ceil(number(1, count)?.max(1));
    let (spirant, folder) = (process::release()?.join("spirant"), tempfile::tempdir()?);
    let (mut manifest, mut ninja) =
        (String::from("[[shader]]\nsource = 'kernel.comp'\n[shader.variants]\n"), String::new());
    ninja += "rule glslc\n  command = glslc -O $defines -MD -MF $out.d $in -o $out\n  depfile = $out.d\n  deps = gcc\n";
    for seed in 0..count {
        let (format, tile) = (seed % FORMATS, 32 << (seed / FORMATS % 4));
        writeln!(manifest, "v{seed} = {{ FORMAT = {format}, TILE = {tile}, SEED = {seed} }}")?;
        if seed % step == 0 {
            writeln!(
                ninja,
                "build peer/{seed}.spv: glslc kernel.comp\n  defines = -DFORMAT={format} -DTILE={tile} -DSEED={seed}"
            )?;
        }
    }
    let numbered =
        |text: &str, count| (0..count).map(|index: usize| text.replace('@', &index.to_string())).collect::<String>();
    let calls = numbered("#if (SEED + @) % 5 == 0\n    value = stage@(value, at);\n#endif\n", STAGES);
    let stages = format!(
        "{BUFFERS}{}vec4 pipeline(vec4 value, uint at) {{\n{calls}    return value;\n}}\n",
        numbered(STAGE, STAGES)
    );
    let sources =
        [("kernel.comp", KERNEL.into()), ("formats.glsl", numbered(FORMAT, FORMATS)), ("stages.glsl", stages)];
    let lines: usize = sources.iter().map(|(_, text)| text.lines().count()).sum();
    for (name, text) in sources.into_iter().chain([("spirant.toml", manifest), ("build.ninja", ninja)]) {
        fs::write(folder.path().join(name), text)?;
    }

    let (cores, sample) = (std::thread::available_parallelism()?, count.div_ceil(step));
    let ours = timed(Command::new(spirant).args(["build", "-O"]).current_dir(&folder))?;
    let peer = timed(&mut command(folder.path(), &format!("ninja -j{cores}")))?.mul_f64(count as f64 / sample as f64);
    println!("{count} variants of {lines} lines, on {cores} cores");
    println!("spirant build -O: {ours:.2?}\nglslc -O under Ninja: {peer:.1?}, from {sample} variants");
    println!("{:.0} times as fast", peer.div_duration_f64(ours));
    Ok(())
}
