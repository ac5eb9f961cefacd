// The macros that every program starts with. A title in quotes is a section of The OpenCL C Specification.

// "Preprocessor Directives and Macros". Those that depend on the options are in `host.rs`.
#define VULKAN 100
#define __STDC__ 1
#define __STDC_VERSION__ 199901
#define __ENDIAN_LITTLE__ 1
#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define CL_VERSION_2_0 200
#define CL_VERSION_3_0 300
#define NULL ((void *)0)
#define __kernel_exec(size, type) __kernel
#define kernel_exec(size, type) __kernel

// "Extensions" and "Features"
#define cl_khr_byte_addressable_store 1
#define cl_khr_global_int32_base_atomics 1
#define cl_khr_global_int32_extended_atomics 1
#define cl_khr_local_int32_base_atomics 1
#define cl_khr_local_int32_extended_atomics 1
#define __opencl_c_int64 1

// "Integer Macros"
#define CHAR_BIT 8
#define CHAR_MAX 127
#define CHAR_MIN (-128)
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 0xffffffff
#define LONG_MAX 0x7fffffffffffffffL
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 0xffffffffffffffffUL

// "Floating-point Macros and Pragmas"
#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_MAX_10_EXP 38
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MIN_EXP (-125)
#define FLT_RADIX 2
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f

#define DBL_DIG 15
#define DBL_MANT_DIG 53
#define DBL_MAX_10_EXP 308
#define DBL_MAX_EXP 1024
#define DBL_MIN_10_EXP (-307)
#define DBL_MIN_EXP (-1021)
#define DBL_RADIX 2
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52

#define HALF_DIG 3
#define HALF_MANT_DIG 11
#define HALF_MAX_10_EXP 4
#define HALF_MAX_EXP 16
#define HALF_MIN_10_EXP (-4)
#define HALF_MIN_EXP (-13)
#define HALF_RADIX 2
#define HALF_MAX 0x1.ffcp15h
#define HALF_MIN 0x1p-14h
#define HALF_EPSILON 0x1p-10h

#define MAXFLOAT FLT_MAX
#define INFINITY as_float(0x7f800000)
#define NAN as_float(0x7fc00000)
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MAX

#define M_E 2.718281828459045
#define M_E_F 2.71828183f
#define M_E_H 2.71828h
#define M_LOG2E 1.4426950408889634
#define M_LOG2E_F 1.44269504f
#define M_LOG2E_H 1.44269h
#define M_LOG10E 0.4342944819032518
#define M_LOG10E_F 0.434294482f
#define M_LOG10E_H 0.43429h
#define M_LN2 0.6931471805599453
#define M_LN2_F 0.693147181f
#define M_LN2_H 0.69314h
#define M_LN10 2.302585092994046
#define M_LN10_F 2.30258509f
#define M_LN10_H 2.30258h
#define M_PI 3.141592653589793
#define M_PI_F 3.14159265f
#define M_PI_H 3.14159h
#define M_PI_2 1.5707963267948966
#define M_PI_2_F 1.57079633f
#define M_PI_2_H 1.57079h
#define M_PI_4 0.7853981633974483
#define M_PI_4_F 0.785398163f
#define M_PI_4_H 0.78539h
#define M_SQRT2 1.4142135623730951
#define M_SQRT2_F 1.41421356f
#define M_SQRT2_H 1.41421h
#define M_SQRT1_2 0.7071067811865476
#define M_SQRT1_2_F 0.707106781f
#define M_SQRT1_2_H 0.70710h
#define M_1_PI 0.3183098861837907
#define M_1_PI_F 0.318309886f
#define M_1_PI_H 0.31830h
#define M_2_PI 0.6366197723675814
#define M_2_PI_F 0.636619772f
#define M_2_PI_H 0.63661h
#define M_2_SQRTPI 1.1283791670955126
#define M_2_SQRTPI_F 1.12837917f
#define M_2_SQRTPI_H 1.12837h

// "Synchronization Functions" and "Samplers"
#define CLK_LOCAL_MEM_FENCE 1
#define CLK_GLOBAL_MEM_FENCE 2
#define CLK_IMAGE_MEM_FENCE 4
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 6
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#define CLK_FILTER_NEAREST 0x10
#define CLK_FILTER_LINEAR 0x20

// "Built-in Image Query Functions"
#define CLK_R 0x10b0
#define CLK_A 0x10b1
#define CLK_RG 0x10b2
#define CLK_RA 0x10b3
#define CLK_RGB 0x10b4
#define CLK_RGBA 0x10b5
#define CLK_BGRA 0x10b6
#define CLK_ARGB 0x10b7
#define CLK_INTENSITY 0x10b8
#define CLK_LUMINANCE 0x10b9
#define CLK_Rx 0x10ba
#define CLK_RGx 0x10bb
#define CLK_RGBx 0x10bc
#define CLK_DEPTH 0x10bd
#define CLK_DEPTH_STENCIL 0x10be
#define CLK_sRGB 0x10bf
#define CLK_sRGBx 0x10c0
#define CLK_sRGBA 0x10c1
#define CLK_sBGRA 0x10c2
#define CLK_ABGR 0x10c3

#define CLK_SNORM_INT8 0x10d0
#define CLK_SNORM_INT16 0x10d1
#define CLK_UNORM_INT8 0x10d2
#define CLK_UNORM_INT16 0x10d3
#define CLK_UNORM_SHORT_565 0x10d4
#define CLK_UNORM_SHORT_555 0x10d5
#define CLK_UNORM_INT_101010 0x10d6
#define CLK_SIGNED_INT8 0x10d7
#define CLK_SIGNED_INT16 0x10d8
#define CLK_SIGNED_INT32 0x10d9
#define CLK_UNSIGNED_INT8 0x10da
#define CLK_UNSIGNED_INT16 0x10db
#define CLK_UNSIGNED_INT32 0x10dc
#define CLK_HALF_FLOAT 0x10dd
#define CLK_FLOAT 0x10de
#define CLK_UNORM_INT24 0x10df

#if __OPENCL_C_VERSION__ >= 300 && defined cl_khr_fp64
#define __opencl_c_fp64 1
#endif

// "Atomic Functions"
#if __OPENCL_C_VERSION__ >= 200 && defined cl_khr_fp64
typedef double atomic_double;
#endif

#if __OPENCL_C_VERSION__ >= 200
#define cl_khr_subgroups 1
#define ATOMIC_VAR_INIT(value) (value)
#define ATOMIC_FLAG_INIT 0
typedef int atomic_int, atomic_flag;
typedef uint atomic_uint;
typedef long atomic_long;
typedef ulong atomic_ulong;
typedef float atomic_float;
typedef size_t atomic_size_t, atomic_uintptr_t;
typedef ptrdiff_t atomic_ptrdiff_t, atomic_intptr_t;
typedef enum {
    memory_order_relaxed, memory_order_acquire = 2, memory_order_release, memory_order_acq_rel, memory_order_seq_cst
} memory_order;
typedef enum {
    memory_scope_work_item, memory_scope_work_group, memory_scope_device, memory_scope_all_svm_devices,
    memory_scope_sub_group, memory_scope_all_devices = memory_scope_all_svm_devices
} memory_scope;
#endif
