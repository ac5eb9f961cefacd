/*!
[config]
dimensions: 1

[test]
name: nested_loops
kernel_name: nested_loops
arg_out: 0 buffer int[1] 70
arg_in: 1 buffer int[4] 1 -1 2 4
arg_in: 2 buffer int[4] 3 7 0 100

[test]
name: irreducible
kernel_name: irreducible
global_size: 4 0 0
arg_out: 0 buffer int[4] 2121 121 21 1

[test]
name: duff
kernel_name: duff
global_size: 4 0 0
arg_out: 0 buffer int[4] 4 5 6 7

[test]
name: barrier_in_loop
kernel_name: barrier_in_loop
global_size: 4 0 0
arg_out: 0 buffer int[4] 10 10 10 10
arg_in: 1 buffer int[4] NULL

[test]
name: barrier_after_goto
kernel_name: barrier_after_goto
global_size: 4 0 0
arg_out: 0 buffer int[4] 4 3 2 1

[test]
name: fall_through
kernel_name: fall_through
global_size: 4 0 0
arg_out: 0 buffer int[4] 111 110 1100 5
!*/

kernel void nested_loops(global int *out, global const int *a, global const int *b) {
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        if (a[i] < 0) continue;
        for (global const int *p = b;; p++) {
            if (!*p) break;
            sum += a[i] * *p;
        }
    }
    *out = sum;
}

kernel void irreducible(global int *out) {
    int id = get_global_id(0), left = 4 - id, trace = 0;
    if (id & 1) goto odd;
even:
    trace = trace * 10 + 2, left--;
odd:
    trace = trace * 10 + 1;
    if (--left > 0) goto even;
    out[id] = trace;
}

kernel void duff(global int *out) {
    int count = 4 + get_global_id(0), rounds = (count + 2) / 3, done = 0;
    switch (count % 3) {
    case 0: do { done++;
    case 2:      done++;
    case 1:      done++;
            } while (--rounds > 0);
    }
    out[get_global_id(0)] = done;
}

kernel void barrier_in_loop(global int *out, local int *shared) {
    int id = get_local_id(0), sum = id + 1;
    for (int step = 1; step < 4; step *= 2) {
        shared[id] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += shared[id ^ step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[id] = sum;
}

kernel void barrier_after_goto(global int *out) {
    local int shared[4];
    int id = get_local_id(0), count = 0;
again:
    if (count++ < id) goto again;
    shared[id] = count;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = shared[3 - id];
}

kernel void fall_through(global int *out) {
    int sum = 0;
    switch (get_global_id(0)) {
    case 2: sum += 1000; goto last;
    case 0: sum += 1;
    default: sum += 10;
    last: sum += 100; break;
    case 3: sum = ({ int two = 2; two + 3; });
    }
    out[get_global_id(0)] = sum;
}
