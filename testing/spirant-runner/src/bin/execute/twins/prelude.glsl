#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(binding = 0) buffer Results {
    uint64_t zero;
    int cells[14];
    uint64_t results[];
};

// The same value, of which neither the compiler nor the driver knows anything.
#define HIDDEN_INTEGER(T) T hidden(T x) { return x + T(zero); }
HIDDEN_INTEGER(int8_t) HIDDEN_INTEGER(int16_t) HIDDEN_INTEGER(int) HIDDEN_INTEGER(int64_t)
HIDDEN_INTEGER(uint8_t) HIDDEN_INTEGER(uint16_t) HIDDEN_INTEGER(uint) HIDDEN_INTEGER(uint64_t)
bool hidden(bool x) { return x != bool(zero); }
float16_t hidden(float16_t x) { return uint16BitsToFloat16(hidden(float16BitsToUint16(x))); }
float hidden(float x) { return uintBitsToFloat(hidden(floatBitsToUint(x))); }
double hidden(double x) { return uint64BitsToDouble(hidden(doubleBitsToUint64(x))); }

// The sign of a zero is left open by GLSL.
uint64_t bits(double x) { return x == 0.0lf ? 0ul : doubleBitsToUint64(x); }
uint64_t bits(uint64_t x) { return x; }

#ifdef PLAIN
#define V(x) hidden(x)
#define CONST
#else
#define V(x) x
#define CONST const
#endif
