/*!
[config]
clspv_options: -enable-printf -printf-buffer-size=256
dimensions: 1

[test]
name: scalars
kernel_name: scalars
arg_in: 0 char -3
arg_in: 1 long -5000000000
arg_in: 2 float 1.5
prints: 100%
prints: -3 253 4294967293 fffffffd
prints: -5000000000 A 1.500000 0.75
prints: one and two

[test]
name: vectors
kernel_name: vectors
arg_in: 0 int4 1 -2 3 4
prints: 1,-2,3,4 1,-2,3 7
prints: 1,-2 1,254,3 1,-2 8
prints: 1.0,-2.0,3.0,4.0,1.0,-2.0,3.0,4.0

[test]
name: each work-item, in a loop and a function
kernel_name: items
global_size: 3
arg_out: 0 buffer int[3] 0 0 0
prints: 1 of 1
prints: 1 of 2
prints: 2 of 2

[test]
name: a kernel that does not print
kernel_name: silent
arg_out: 0 buffer int[1] 1

[test]
name: a full buffer
kernel_name: overflow
arg_out: 0 buffer int[2] 3 -1
prints: 0
prints: 1
prints: 2
!*/

kernel void scalars(char small, long large, float real) {
    printf("100%%\n");
    printf("%d %hhu %u %x\n", small, small, small, small);
    printf("%ld %c %f %.2f\n", large, 'A', real, real / 2);
    printf("%s and " "%s\n", "one", "two");
}

kernel void vectors(int4 v) {
    printf("%v4hld %v3hld %d\n", v, v.xyz, 7);
    printf("%v2hd %v3hhu %v2ld %d\n", convert_short2(v.xy), convert_uchar3(v.xyz), convert_long2(v.xy), 8);
    printf("%.1v8hlf\n", convert_float8((int8)(v, v)));
}

int count(int last) {
    int status = 0;
    for (int i = 1; i <= last; i++) status |= printf("%d of %d\n", i, last);
    return status;
}

kernel void items(global int *out) { out[get_global_id(0)] = count(get_global_id(0)); }

kernel void silent(global int *out) { *out = 1; }

// A call takes 18 of the 63 words that follow the buffer's counter.
kernel void overflow(global int *out) {
    int calls = 0;
    while (calls < 9 && (out[1] = printf("%d\n", calls, (int16)0)) == 0) calls++;
    out[0] = calls;
}
