#include <spirant.h>
#include <stdio.h>

#include "shaders.h"

int main(void) {
    const spirant_input module = {"tint", tint_frag, sizeof tint_frag};
    const spirant_output* text = spirant_result_output(spirant_disassemble(&module, NULL), 0);
    return fill_cl[1] != 0x10500 || !text || fputs(text->bytes, stdout) < 0;
}
