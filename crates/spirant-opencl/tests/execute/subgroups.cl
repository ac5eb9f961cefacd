/*!
# The size of a subgroup is the device's, so each kernel checks against a loop. The last subgroup is not full.
[config]
build_options: -cl-std=CL2.0
clspv_options: -spv-version=1.3
dimensions: 1
global_size: 70

[test]
name: ids and sizes
kernel_name: ids
arg_out: 0 buffer int[70] repeat 0

[test]
name: reductions and scans
kernel_name: arithmetic
arg_out: 0 buffer int[70] repeat 0

[test]
name: votes
kernel_name: votes
arg_out: 0 buffer int[70] repeat 0

[test]
name: exchanges
kernel_name: exchanges
arg_out: 0 buffer int[70] repeat 0

[test]
name: ballots
kernel_name: ballots
arg_out: 0 buffer int[70] repeat 0

[test]
name: votes of some
kernel_name: divergent
arg_out: 0 buffer int[70] repeat 0
!*/

#define PROLOGUE \
    uint own = get_sub_group_local_id(), size = get_sub_group_size(), group = get_sub_group_id(); \
    global int *failed_line = &out[get_global_id(0)]; \
    *failed_line = 0;
#define CHECK(condition) if (!(condition)) *failed_line = __LINE__

kernel void ids(global int *out) {
    PROLOGUE
    uint most = get_max_sub_group_size();
    CHECK(own < size && size <= most);
    CHECK(get_num_sub_groups() == (70 + most - 1) / most);
    CHECK(size == (group + 1 < get_num_sub_groups() ? most : 70 - group * most));
    CHECK(size == sub_group_reduce_add(1u));
}

int term(uint group, uint lane) { return (int)((group * 5 + lane * 7) % 11) - 5; }

#define FOLD(T, name, combine, identity) { \
    T before = identity, whole = identity, x = (T)term(group, own); \
    for (uint lane = 0; lane < size; lane++) { \
        if (lane == own) before = whole; \
        whole = combine(whole, (T)term(group, lane)); \
    } \
    CHECK(sub_group_reduce_##name(x) == whole); \
    CHECK(sub_group_scan_exclusive_##name(x) == before); \
    CHECK(sub_group_scan_inclusive_##name(x) == combine(before, x)); \
}
#define ADD(a, b) ((a) + (b))

kernel void arithmetic(global int *out) {
    PROLOGUE
    FOLD(int, add, ADD, 0)
    FOLD(int, min, min, INT_MAX)
    FOLD(int, max, max, INT_MIN)
    FOLD(uint, min, min, UINT_MAX)
    FOLD(uint, max, max, 0)
    FOLD(long, add, ADD, 0)
    FOLD(ulong, max, max, 0)
    FOLD(float, add, ADD, 0)
    FOLD(float, min, fmin, INFINITY)
    FOLD(float, max, fmax, -INFINITY)
}

kernel void votes(global int *out) {
    PROLOGUE
    CHECK(sub_group_all(size * 2));
    CHECK(!sub_group_all(own));
    CHECK(sub_group_any(own == size - 1));
    CHECK(!sub_group_any(own == size));
    CHECK(!!sub_group_elect() == (own == 0));
    CHECK(sub_group_ballot(own == 1).x == 2);
}

kernel void exchanges(global int *out) {
    PROLOGUE
    local int shared[70];
    CHECK(sub_group_broadcast(term(group, own), size - 1) == term(group, size - 1));
    CHECK(sub_group_broadcast((long)own << 40, 1) == 1L << 40);
    CHECK(sub_group_shuffle((char)own, size - 1 - own) == size - 1 - own);
    CHECK(sub_group_shuffle_xor((float)own, 1) == (own ^ 1));
    CHECK(sub_group_clustered_rotate(own, -1, 2) == (own ^ 1));
    uint rotated = sub_group_rotate(own, 1), next = (own + 1) % get_max_sub_group_size();
    CHECK(next >= size || rotated == next);
    shared[group * get_max_sub_group_size() + own] = own;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(shared[group * get_max_sub_group_size() + (own ^ 1)] == (own ^ 1));
}

kernel void ballots(global int *out) {
    PROLOGUE
    uint4 odd = sub_group_ballot(own & 1);
    uint every = (uint)((1UL << min(get_max_sub_group_size(), 32u)) - 1), below = own < 32 ? (1u << own) - 1 : every;
    CHECK(!!sub_group_inverse_ballot(odd) == (own & 1));
    CHECK(sub_group_ballot_bit_extract(odd, 1) && !sub_group_ballot_bit_extract(odd, 0));
    CHECK(sub_group_ballot_bit_count(odd) == size / 2);
    CHECK(sub_group_ballot_inclusive_scan(odd) == (own + 1) / 2);
    CHECK(sub_group_ballot_exclusive_scan(odd) == own / 2);
    CHECK(sub_group_ballot_find_lsb(odd) == 1 && sub_group_ballot_find_msb(odd) == size - 1);
    CHECK(get_sub_group_lt_mask().x == below && get_sub_group_ge_mask().x == (every & ~below));
    CHECK(get_sub_group_le_mask().x == (below | get_sub_group_eq_mask().x));
    CHECK(get_sub_group_gt_mask().x == (every & ~get_sub_group_le_mask().x));
}

kernel void divergent(global int *out) {
    PROLOGUE
    if (own & 1) {
        CHECK(sub_group_non_uniform_all(own & 1));
        CHECK(!sub_group_non_uniform_any(own == 0));
        CHECK(sub_group_non_uniform_all_equal((float)(own & 1)));
        CHECK(!!sub_group_non_uniform_all_equal((char)own) == (size < 4));
        CHECK(sub_group_broadcast_first((long)own) == 1);
        CHECK(all(sub_group_non_uniform_broadcast((short2)(own, -1), size - 1) == (short2)(size - 1, -1)));
    }
}
