#include <spirv_cross_c.h>

int main(void) {
    spvc_context context;
    return spvc_context_create(&context);
}
