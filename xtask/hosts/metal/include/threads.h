// What threads share. They take turns, and change over only at barriers, so an atomic is a plain access.

// From runtime.c.
extern "C" void metal_wait();
extern "C" threadgroup void* metal_shared(int number, size_t size);
extern "C" bool metal_is_spurious();

namespace metal {

enum memory_order { memory_order_relaxed };

template <typename T> struct atomic { T value; };
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
typedef atomic<float> atomic_float;

#define UPDATE(space, name, formula) \
    template <typename T> \
    T atomic_##name##_explicit(volatile space atomic<T>* object, typename detail::same<T>::type y, memory_order) { \
        T x = object->value; \
        object->value = T(formula); \
        return x; \
    }
#define ATOMICS(space) \
    UPDATE(space, exchange, y) UPDATE(space, fetch_add, __is_same(T, int) ? T(uint(x) + uint(y)) : T(x + y)) \
    UPDATE(space, fetch_sub, __is_same(T, int) ? T(uint(x) - uint(y)) : T(x - y)) \
    UPDATE(space, fetch_min, y < x ? y : x) UPDATE(space, fetch_max, x < y ? y : x) \
    UPDATE(space, fetch_and, x & y) UPDATE(space, fetch_or, x | y) UPDATE(space, fetch_xor, x ^ y) \
    template <typename T> T atomic_load_explicit(const volatile space atomic<T>* object, memory_order) { \
        return object->value; \
    } \
    template <typename T> \
    void atomic_store_explicit(volatile space atomic<T>* object, typename detail::same<T>::type value, memory_order) { \
        object->value = value; \
    } \
    template <typename T> bool atomic_compare_exchange_weak_explicit(volatile space atomic<T>* object, \
        thread T* expected, typename detail::same<T>::type desired, memory_order, memory_order) { \
        bool is_stored = object->value == *expected && !metal_is_spurious(); \
        *expected = object->value; \
        if (is_stored) object->value = desired; \
        return is_stored; \
    }
ATOMICS(device)
ATOMICS(threadgroup)
#undef UPDATE
#undef ATOMICS

enum class mem_flags { mem_none, mem_device, mem_threadgroup, mem_texture = 4, mem_object_data = 8 };
inline mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
inline void threadgroup_barrier(mem_flags) { metal_wait(); }

// What has no body can be checked, but not run.
void simdgroup_barrier(mem_flags);

namespace detail {
template <typename T> struct scalar_of { typedef T type; };
template <typename T, int N> struct scalar_of<vec<T, N>> { typedef T type; };
template <typename S> constexpr bool moves = shape<S>::count == 1 && !__is_same(S, bool) && sizeof(S) <= 4;
template <typename T> using movable = typename only_if<moves<typename scalar_of<T>::type>, T>::type;
}  // namespace detail

#define MOVE(name, ...) template <typename T> detail::movable<T> name(T, ##__VA_ARGS__);
#define GROUP(g) \
    struct g##_vote { \
        typedef decltype(0ul) vote_t; \
        explicit operator vote_t() const; \
    }; \
    g##_vote g##_ballot(bool); \
    bool g##_is_first(); bool g##_all(bool); bool g##_any(bool); \
    MOVE(g##_broadcast, ushort) MOVE(g##_shuffle, ushort) MOVE(g##_shuffle_xor, ushort) MOVE(g##_shuffle_up, ushort) \
    MOVE(g##_shuffle_down, ushort) MOVE(g##_broadcast_first) MOVE(g##_sum) MOVE(g##_product) MOVE(g##_min) \
    MOVE(g##_max) MOVE(g##_and) MOVE(g##_or) MOVE(g##_xor) MOVE(g##_prefix_inclusive_sum) \
    MOVE(g##_prefix_exclusive_sum) MOVE(g##_prefix_inclusive_product) MOVE(g##_prefix_exclusive_product)
GROUP(simd)
GROUP(quad)
#undef MOVE
#undef GROUP

}  // namespace metal
