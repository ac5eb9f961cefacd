precision highp float;
struct Light { vec3 direction; float power; vec3 color; bool is_on; };
uniform Light lights[3];
uniform int count;
uniform float weights[3];
varying vec3 direction;
void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        if (i >= count || !lights[i].is_on) break;
        sum += lights[i].color * lights[i].power * weights[i] * pow(dot(normalize(direction), lights[i].direction), 2.0);
    }
    gl_FragData[0] = vec4(sum, 1.0);
}
