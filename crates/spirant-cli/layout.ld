/* Puts the code that compiles GLSL in one place. The kernel maps a program in stretches of 64 KiB as it runs, and
   each that is touched costs as much as compiling several lines. A pattern that matches nothing does no harm. */
SECTIONS {
  .text.glsl : {
    /* What a plain compilation does not run. The first pattern that matches a function places it. */
    *(.text.unlikely.* .text.*spirant_glsl*dump* .text.*spirant_glsl*reflect* .text.*spirant_glsl*relaxed*)
    *(.text.*spirant_glsl*link*merge* .text.*spirant_glsl*spelling* .text.*spirant_lower*debug*)
    /* The compiler. */
    *(.text.*spirant_source* .text.*spirant_pp* .text.*spirant_glsl* .text.*spirant_tree* .text.*spirant_numeric*)
    *(.text.*spirant_lower* .text.*spirant_spirv*build*)
    /* The way there. */
    *(.text.main .text.*spirant*glslang* .text.*7spirant*program* .text.*7spirant*files* .text.*7spirant*source*)
    *(.text.*7spirant*module* .text.*7spirant*options* .text.*7spirant*diagnostic*)
    /* Libraries. */
    *(.text.*lexopt* .text.*tempfile* .text.*memchr* .text.*foldhash* .text.*hashbrown* .text.*smallvec*)
    *(.text.*5alloc* .text.*$LT$alloc* .text.*3std* .text.*4core3str* .text.*4core3fmt* .text.*rustc*)
    *crt*.o(.text .text.*)
  }
} INSERT BEFORE .text;
