/*!
[config]
link_with: geometry.cl numbers.cl

[test]
name: calls and constants across objects
kernel_name: calls
arg_out: 0 buffer int[8] 63 -1 12 101 202 300 5 2

[test]
name: memory and barriers across objects
kernel_name: memory
global_size: 4
arg_out: 0 buffer int[4] 17 15 13 12

[test]
name: a kernel of another object
kernel_name: of_another_unit
arg_out: 0 buffer int[1] 101
!*/

#include "shapes.h"

static int own(void) { return 300; }

kernel void calls(global int *out) {
    Box box = grown((Box){ (float2)(1, 2), { 3, 5 } }, 2);
    struct Node last = { 7 }, first = { 5, &last };
    int results[] = { area(box), box.corner.x, total(&first), kind(1), kind(1.0f), own(), *third_prime, chosen() };
    for (int i = 0; i < 8; i++) out[i] = results[i];
}

kernel void memory(global int *out) {
    local int room[4];
    count_up(out, room, 10);
}
