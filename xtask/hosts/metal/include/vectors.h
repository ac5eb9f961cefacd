// Vectors. Components are properties, so that, as in Metal, none has an address and no reference binds to one.

namespace metal {

template <typename T, int N> struct vec;
template <typename V> struct packed;
template <typename T, int C, int R> struct matrix;

namespace detail {

template <bool, typename T = int> struct only_if {};
template <typename T> struct only_if<true, T> { typedef T type; };
template <typename T> struct same { typedef T type; };

template <typename T> struct shape { static constexpr int count = __is_arithmetic(T) || __is_enum(T) ? 1 : 100; };
template <typename T, int N> struct shape<vec<T, N>> { static constexpr int count = N; };
template <typename V> struct shape<packed<V>> : shape<V> {};
template <typename T> constexpr bool is_float = __is_same(T, float) || __is_same(T, half);

constexpr int sum() { return 0; }
template <typename... Rest> constexpr int sum(int first, Rest... rest) { return first + sum(rest...); }

template <typename T, int N> struct of_count { typedef vec<T, N> type; };
template <typename T> struct of_count<T, 1> { typedef T type; };

template <typename T, typename only_if<shape<T>::count == 1>::type = 0> T at(T value, int) { return value; }
template <typename T, int N> T at(vec<T, N> value, int index) { return value.parts[index]; }
template <typename V> auto at(packed<V> value, int index) { return value.parts[index]; }

template <typename T, int N>
struct swizzles {
    template <int... I> typename of_count<T, sizeof...(I)>::type get() const {
        static_assert(sum((I >= N)...) == 0, "there is no such component");
        return typename of_count<T, sizeof...(I)>::type(((const T*)this)[I]...);
    }
    template <int... I, typename V> V put(V value) {
        static_assert(sum((I >= N)...) == 0, "there is no such component");
        static_assert(__builtin_popcount(sum((1 << I)...)) == sizeof...(I), "a component is written twice");
        int indices[] = {I...};
        for (int i = 0; i < int(sizeof...(I)); i++) ((T*)this)[indices[i]] = at(value, i);
        return value;
    }

#define SWIZZLE(count, name, ...) \
    typedef typename of_count<T, count>::type name##_type; \
    name##_type get_##name() const { return get<__VA_ARGS__>(); } \
    name##_type put_##name(name##_type value) { return put<__VA_ARGS__>(value); } \
    __declspec(property(get = get_##name, put = put_##name)) name##_type name;
#define FOURTH(name, ...) SWIZZLE(3, name, __VA_ARGS__) SWIZZLE(4, name##x, __VA_ARGS__, 0) \
    SWIZZLE(4, name##y, __VA_ARGS__, 1) SWIZZLE(4, name##z, __VA_ARGS__, 2) SWIZZLE(4, name##w, __VA_ARGS__, 3)
#define THIRD(name, ...) SWIZZLE(2, name, __VA_ARGS__) FOURTH(name##x, __VA_ARGS__, 0) \
    FOURTH(name##y, __VA_ARGS__, 1) FOURTH(name##z, __VA_ARGS__, 2) FOURTH(name##w, __VA_ARGS__, 3)
#define SECOND(name, i) SWIZZLE(1, name, i) THIRD(name##x, i, 0) THIRD(name##y, i, 1) THIRD(name##z, i, 2) \
    THIRD(name##w, i, 3)
    SECOND(x, 0) SECOND(y, 1) SECOND(z, 2) SECOND(w, 3)
#undef SWIZZLE
#undef FOURTH
#undef THIRD
#undef SECOND
};

}  // namespace detail

#define EACH(Result, count, value) \
    Result result; \
    for (int i = 0; i < count; i++) result.parts[i] = value; \
    return result;

template <typename T, int N>
struct alignas(sizeof(T) * (N == 3 ? 4 : N)) vec : detail::swizzles<T, N> {
    static_assert(N >= 2 && N <= 4, "a vector has 2 to 4 components");
    typedef T scalar;
    typedef vec<bool, N> truths;
    T parts[N == 3 ? 4 : N];

    vec() = default;
    vec(const vec&) = default;
    // A scalar spreads by itself, unless it would lose its fraction.
    template <typename S, typename detail::only_if<detail::shape<S>::count == 1
        && (detail::is_float<T> || !detail::is_float<S>)>::type = 0>
    vec(S value) { for (int i = 0; i < N; i++) parts[i] = T(value); }
    template <typename S, typename detail::only_if<!detail::is_float<T> && detail::is_float<S>, long>::type = 0>
    explicit vec(S value) : vec(T(value)) {}
    template <typename U> explicit vec(vec<U, N> other) { fill(0, other); }
    template <typename U> explicit vec(packed<vec<U, N>> other) { fill(0, other); }
    vec(packed<vec> other) { fill(0, other); }
    template <typename A, typename B, typename... Rest, typename detail::only_if<
        detail::sum(detail::shape<A>::count, detail::shape<B>::count, detail::shape<Rest>::count...) == N>::type = 0>
    vec(A a, B b, Rest... rest) { fill(0, a, b, rest...); }
    template <int = 0> vec(const volatile vec& other) { for (int i = 0; i < N; i++) parts[i] = other.parts[i]; }
    // The padding of a vector of three is left alone.
    vec& operator=(const vec& other) { return fill(0, other), *this; }
    template <int = 0> void operator=(vec other) volatile { for (int i = 0; i < N; i++) parts[i] = other.parts[i]; }

    void fill(int) {}
    template <typename A, typename... Rest> void fill(int start, A first, Rest... rest) {
        for (int i = 0; i < detail::shape<A>::count; i++) parts[start + i] = T(detail::at(first, i));
        fill(start + detail::shape<A>::count, rest...);
    }

    T& operator[](int index) { return parts[index]; }
    T operator[](int index) const { return parts[index]; }

    // A vector of 8 or 16 bits is not promoted, and so an unsigned one never overflows.
    static auto widen(T value) {
        if constexpr (sizeof(T) < 4 && __is_unsigned(T)) return uint(value); else return value;
    }
#define ARITHMETIC(op) \
    friend vec operator op(vec a, vec b) { EACH(vec, N, T(widen(a.parts[i]) op widen(b.parts[i]))) } \
    vec operator op##=(vec other) { return *this = *this op other; }
    ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/) ARITHMETIC(%)
    ARITHMETIC(&) ARITHMETIC(|) ARITHMETIC(^) ARITHMETIC(<<) ARITHMETIC(>>)
    template <int C> vec operator*=(matrix<T, C, N> other) { return *this = *this * other; }
#define TEST(op) friend truths operator op(vec a, vec b) { EACH(truths, N, a.parts[i] op b.parts[i]) }
    TEST(==) TEST(!=) TEST(<) TEST(<=) TEST(>) TEST(>=) TEST(&&) TEST(||)
#undef ARITHMETIC
#undef TEST
    friend vec operator-(vec a) { EACH(vec, N, T(-a.parts[i])) }
    friend vec operator~(vec a) { EACH(vec, N, T(~a.parts[i])) }
    friend truths operator!(vec a) { EACH(truths, N, !a.parts[i]) }
};

template <typename V>
struct packed : detail::swizzles<typename V::scalar, detail::shape<V>::count> {
    typedef typename V::scalar T;
    T parts[detail::shape<V>::count];

    packed() = default;
    packed(V value) { for (int i = 0; i < detail::shape<V>::count; i++) parts[i] = value.parts[i]; }
    template <typename... Parts> packed(T first, Parts... rest) : packed(V(first, rest...)) {}
    T& operator[](int index) { return parts[index]; }
    T operator[](int index) const { return parts[index]; }
#define UPDATE(op) V operator op##=(V other) { return *this = V(*this) op other; }
    UPDATE(+) UPDATE(-) UPDATE(*) UPDATE(/)
#undef UPDATE
};

#define VECTOR(T, N) \
    typedef vec<T, N> T##N; \
    typedef packed<T##N> packed_##T##N;
#define VECTORS(T) VECTOR(T, 2) VECTOR(T, 3) VECTOR(T, 4)
VECTORS(bool) VECTORS(half) VECTORS(float) VECTORS(char) VECTORS(uchar) VECTORS(short) VECTORS(ushort)
VECTORS(int) VECTORS(uint) VECTORS(long) VECTORS(ulong)
#undef VECTOR
#undef VECTORS

using ::uint;

template <bool Condition, typename T = void> using enable_if = detail::only_if<Condition, T>;
template <typename T> struct is_integral { static constexpr bool value = __is_integral(T); };
template <typename T, int N> struct is_integral<vec<T, N>> : is_integral<T> {};

template <typename T, size_t N>
struct array {
    T elements[N];
    T& operator[](size_t index) { return elements[index]; }
    const T& operator[](size_t index) const { return elements[index]; }
};

}  // namespace metal

template <typename To, typename From>
To as_type(From value) {
    static_assert(metal::detail::shape<From>::count <= 4 && metal::detail::shape<To>::count <= 4, "it is no number");
    static_assert(sizeof(To) == sizeof(From), "the sizes differ");
    const From* bits = &value;
    return *(const To*)bits;
}
