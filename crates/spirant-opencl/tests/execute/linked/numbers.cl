#include "shapes.h"

static int own(void) { return 200; }

constant int primes[] = { 2, 3, 5, 7 };

int total(const struct Node *first) {
    int sum = 0;
    for (; first; first = first->next) sum += first->value;
    return sum;
}

void count_up(global int *out, local int *room, int first) {
    room[get_local_id(0)] = first + primes[get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = room[3 - get_local_id(0)];
}

__attribute__((overloadable)) int kind(float x) { return own() + 2; }
int chosen(void) { return 2; }

kernel void of_another_unit(global int *out) { *out = kind(1); }
