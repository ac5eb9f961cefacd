#define R iResolution.xy
mat2 turn(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

void mainImage(out vec4 O, vec2 U) {
    U = (U + U - R) / R.y * turn(iTime) + vec2(0.2, 0.5);
    O = vec4(0);
    for (float i = 1.0; i < 4.0; i++) O += 0.3 * smoothstep(0.4, 0.0, abs(length(U) - 0.4 * i)) * vec4(i, 4.0 - i, U);
}
