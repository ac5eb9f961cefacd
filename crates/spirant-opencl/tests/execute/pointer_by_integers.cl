/*!
# One cast changes how a whole program keeps its pointers, so this one has a file to itself.
[config]
dimensions: 1

[test]
name: bytes that are reached through an integer
kernel_name: swap
arg_out: 0 buffer int[1] 2
!*/

kernel void swap(global int *out) {
    int a = 1, b = 2, *p = &a, *q = &b;
    uchar *to = (uchar *)(uintptr_t)&p, *from = (uchar *)(uintptr_t)&q;
    for (int i = 0; i < sizeof p; i++) to[i] = from[i];
    *out = *p;
}
