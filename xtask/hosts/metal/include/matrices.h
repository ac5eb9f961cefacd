// Matrices, which are columns of vectors.

namespace metal {

template <typename T, int C, int R>
struct matrix {
    typedef vec<T, R> column;
    typedef vec<T, C> row;
    column parts[C];

    matrix() = default;
    explicit matrix(T diagonal) {
        for (int i = 0; i < C * R; i++) parts[i / R][i % R] = i / R == i % R ? diagonal : T(0);
    }
    template <typename... Rest, typename detail::only_if<sizeof...(Rest) + 1 == C>::type = 0>
    matrix(column first, Rest... rest) : parts{first, rest...} {}
    template <typename U> explicit matrix(matrix<U, C, R> other) {
        for (int i = 0; i < C; i++) parts[i] = column(other[i]);
    }

    column& operator[](int index) { return parts[index]; }
    const column& operator[](int index) const { return parts[index]; }

    friend matrix operator+(matrix a, matrix b) { EACH(matrix, C, a[i] + b[i]) }
    friend matrix operator-(matrix a, matrix b) { EACH(matrix, C, a[i] - b[i]) }
    friend matrix operator*(matrix a, T b) { EACH(matrix, C, a[i] * b) }
    friend matrix operator*(T a, matrix b) { return b * a; }
    friend row operator*(column a, matrix b) { EACH(row, C, dot(a, b[i])) }
    friend column operator*(matrix a, row b) {
        column sum = a[0] * b[0];
        for (int i = 1; i < C; i++) sum += a[i] * b[i];
        return sum;
    }
    template <int K> matrix<T, K, R> operator*(matrix<T, K, C> other) const {
        typedef matrix<T, K, R> product;
        EACH(product, K, *this * other[i])
    }
    template <typename Other> matrix operator*=(Other other) { return *this = *this * other; }
};

template <typename T, int C, int R>
matrix<T, R, C> transpose(matrix<T, C, R> m) {
    matrix<T, R, C> result;
    for (int i = 0; i < C * R; i++) result[i % R][i / R] = m[i / R][i % R];
    return result;
}

template <typename T> T determinant(matrix<T, 2, 2> m) { return m[0][0] * m[1][1] - m[1][0] * m[0][1]; }

template <typename T, int N>
T determinant(matrix<T, N, N> m) {
    T sum = 0;
    for (int skipped = 0; skipped < N; skipped++) {
        matrix<T, N - 1, N - 1> minor;
        for (int c = 0; c < N - 1; c++) {
            for (int r = 0; r < N - 1; r++) minor[c][r] = m[c + (c >= skipped)][r + 1];
        }
        sum += (skipped % 2 ? -m[skipped][0] : m[skipped][0]) * determinant(minor);
    }
    return sum;
}

#define MATRICES(T, C) \
    typedef matrix<T, C, 2> T##C##x2; \
    typedef matrix<T, C, 3> T##C##x3; \
    typedef matrix<T, C, 4> T##C##x4;
MATRICES(float, 2) MATRICES(float, 3) MATRICES(float, 4) MATRICES(half, 2) MATRICES(half, 3) MATRICES(half, 4)
#undef MATRICES

}  // namespace metal
