/*!
# The tolerances are the bounds of the specification.
[config]
dimensions: 1
global_size: 3

[test]
name: sqrt
kernel_name: of_sqrt
arg_in: 0 buffer double[3] 2 1e-300 0.3
arg_out: 0 buffer double[3] 1.4142135623730951 1e-150 0.5477225575051661

[test]
name: fma
kernel_name: of_fma
arg_in: 0 buffer double[3] 1.0000000009313226 3 0.9999999999999999
arg_out: 0 buffer double[3] 1.8626451500983188e-09 8.0 -2.220446049250313e-16

[test]
name: length
kernel_name: of_length
arg_in: 0 buffer double[3] 1 1e+300 1e-300
arg_out: 0 buffer double[3] 2.23606797749979 2.23606797749979e+300 2.2360679774997897e-300 tolerance 4 ulp

[test]
name: exp
kernel_name: of_exp
arg_in: 0 buffer double[3] 1 700.5 -30
arg_out: 0 buffer double[3] 2.718281828459045 1.6721859620674984e+304 9.357622968840175e-14 tolerance 3 ulp

[test]
name: log
kernel_name: of_log
arg_in: 0 buffer double[3] 2 1.0000000000009095 1e+300
arg_out: 0 buffer double[3] 0.6931471805599453 9.094947017725146e-13 690.7755278982137 tolerance 3 ulp

[test]
name: log1p
kernel_name: of_log1p
arg_in: 0 buffer double[3] 1e-10 -0.5 9
arg_out: 0 buffer double[3] 9.999999999500001e-11 -0.6931471805599453 2.302585092994046 tolerance 2 ulp

[test]
name: pow
kernel_name: of_pow
arg_in: 0 buffer double[3] 1.41 0.75 1
arg_out: 0 buffer double[3] 2.3100200767577496e+298 1.531073894732594e-250 1.0 tolerance 16 ulp

[test]
name: cbrt
kernel_name: of_cbrt
arg_in: 0 buffer double[3] 2 27 1e-200
arg_out: 0 buffer double[3] 1.2599210498948732 3.0 2.1544346900318838e-67 tolerance 2 ulp

[test]
name: sin
kernel_name: of_sin
arg_in: 0 buffer double[3] 0.5 3.141592653589793 1e+300
arg_out: 0 buffer double[3] 0.479425538604203 1.2246467991473532e-16 -0.8178819121159085 tolerance 4 ulp

[test]
name: tan
kernel_name: of_tan
arg_in: 0 buffer double[3] 1 1.5707963267948966 -1e+22
arg_out: 0 buffer double[3] 1.5574077246549023 1.633123935319537e+16 1.6287782256068988 tolerance 5 ulp

[test]
name: cospi
kernel_name: of_cospi
arg_in: 0 buffer double[3] 0.1 1.25 77.7
arg_out: 0 buffer double[3] 0.9510565162951535 -0.7071067811865476 0.5877852522924804 tolerance 4 ulp

[test]
name: atan
kernel_name: of_atan
arg_in: 0 buffer double[3] 0.49 1.7 -1000000000.0
arg_out: 0 buffer double[3] 0.4556156532112245 1.039072259536091 -1.5707963257948967 tolerance 5 ulp

[test]
name: acos
kernel_name: of_acos
arg_in: 0 buffer double[3] 0.3 -0.9 0.9999999999990905
arg_out: 0 buffer double[3] 1.2661036727794992 2.6905658417935308 1.3486991523487112e-06 tolerance 4 ulp

[test]
name: sinh
kernel_name: of_sinh
arg_in: 0 buffer double[3] 1e-05 15 -700
arg_out: 0 buffer double[3] 1.0000000000166668e-05 1634508.6862359024 -5.0711602736750225e+303 tolerance 4 ulp

[test]
name: erfc
kernel_name: of_erfc
arg_in: 0 buffer double[3] 0.5 0.8 25
arg_out: 0 buffer double[3] 0.4795001221869535 0.2578990352923395 8.300172571196523e-274 tolerance 16 ulp

[test]
name: tgamma
kernel_name: of_tgamma
arg_in: 0 buffer double[3] 0.5 170.3 -20.5
arg_out: 0 buffer double[3] 1.772453850905516 1.99158755723589e+305 -2.834656574391335e-19 tolerance 16 ulp
!*/

#define APPLY(name, value) \
    kernel void name(global double *p) { \
        double x = p[get_global_id(0)]; \
        p[get_global_id(0)] = value; \
    }

APPLY(of_sqrt, sqrt(x))
APPLY(of_fma, fma(x, x, -1.0))
APPLY(of_length, length((double2)(x, 2 * x)))
APPLY(of_exp, exp(x))
APPLY(of_log, log(x))
APPLY(of_log1p, log1p(x))
APPLY(of_pow, pow(x, 1999.5))
APPLY(of_cbrt, cbrt(x))
APPLY(of_sin, sin(x))
APPLY(of_tan, tan(x))
APPLY(of_cospi, cospi(x))
APPLY(of_atan, atan(x))
APPLY(of_acos, acos(x))
APPLY(of_sinh, sinh(x))
APPLY(of_erfc, erfc(x))
APPLY(of_tgamma, tgamma(x))
