/*!
[config]
dimensions: 1

[test]
name: copied_by_bytes
kernel_name: copied_by_bytes
global_size: 4 0 0
arg_in: 0 buffer int[4] 0 0 0 0
arg_out: 0 buffer int[4] 0 8 0 8
arg_in: 1 buffer int[4] 0 0 0 0
arg_out: 1 buffer int[4] 7 0 7 0

[test]
name: through_a_union
kernel_name: through_a_union
global_size: 2 0 0
arg_out: 0 buffer int[2] 20 30
arg_in: 1 buffer int[3] 10 20 30

[test]
name: through_integers
kernel_name: through_integers
arg_out: 0 buffer int[6] 50 6 9 1 12345 8
arg_in: 1 buffer int[6] 10 20 30 40 50 60
arg_in: 2 buffer int[4] NULL
arg_in: 3 int 12345

[test]
name: linked_list
kernel_name: linked_list
arg_out: 0 buffer int[1] 321
arg_in: 1 int 3

[test]
name: ordered
kernel_name: ordered
arg_out: 0 buffer int[3] 4321 1 -1
arg_in: 1 buffer int[4] 1 2 3 4

[test]
name: in_constants
kernel_name: in_constants
global_size: 3 0 0
arg_out: 0 buffer int4[3] 110 5 1 4  119 7 2 4  114 9 1 4
!*/

void copy_bytes(void *to, const void *from, size_t count) {
    while (count--) ((uchar *)to)[count] = ((const uchar *)from)[count];
}

kernel void copied_by_bytes(global int *a, global int *b) {
    int id = get_global_id(0), value = 7 + (id & 1);
    struct { global int *to; int *from; } first = { (id & 1 ? a : b) + id, &value }, second;
    copy_bytes(&second, &first, sizeof first);
    *second.to = *second.from;
}

kernel void through_a_union(global int *out, global int *in) {
    union { global int *pointer; size_t number; ushort halves[4]; } first = { in + 1 }, second;
    first.number += get_global_id(0) * sizeof(int);
    for (int i = 0; i < 4; i++) second.halves[i] = first.halves[i];
    out[get_global_id(0)] = *second.pointer;
}

kernel void through_integers(global int *out, global int *in, local int *shared, int cookie) {
    int own[2] = { 5, 6 };
    out[0] = *(global int *)((uintptr_t)(in + 1) + 15 & ~(uintptr_t)15);
    out[1] = *(int *)((uintptr_t)own + sizeof(int));
    *(local int *)((uintptr_t)shared + 12) = 9;
    out[2] = shared[3];
    out[3] = (uintptr_t)in != (uintptr_t)out && (global int *)(uintptr_t)(out + 6) == out + 6;
    out[4] = (uintptr_t)(void *)(uintptr_t)cookie;
    char offset[(size_t)&((struct { int a, b, c; } *)0)->c];
    out[5] = sizeof offset;
}

kernel void linked_list(global int *out, int count) {
    struct Node { void *next; int value; } nodes[4], *head = NULL;
    for (int i = 0; i < count; i++) {
        nodes[i] = (struct Node){ head, i + 1 };
        head = &nodes[i];
    }
    for (*out = 0; head; head = head->next) *out = *out * 10 + head->value;
}

kernel void ordered(global int *out, global int *in) {
    global int *p = in + 3;
    for (out[0] = 0; p >= in; p--) out[0] = out[0] * 10 + *p;
    out[1] = in + 4 <= out || out + 3 <= in;
    out[2] = p - in;
}

typedef struct { int number; constant int *more; } Entry;
constant char *constant NAMES[] = { "one", "two", "three" };
constant int NUMBERS[] = { 3, 5, 7, 9 };
constant Entry FIRST = { 0, &NUMBERS[1] }, ENTRIES[] = { FIRST, (Entry){ NUMBERS[0], NUMBERS + 2 }, [2].more = NUMBERS + 3 };
struct Ring { constant struct Ring *next; int value; };
constant struct Ring RING[2] = { { RING + 1, 1 }, { RING, 2 } };

kernel void in_constants(global int4 *out) {
    int id = get_global_id(0);
    constant struct Ring *ring = RING;
    for (int i = 0; i < id; i++) ring = ring->next;
    out[id] = (int4)(NAMES[id][1 + id / 2], *ENTRIES[id].more, ring->value, ENTRIES[1].number + 1);
}
