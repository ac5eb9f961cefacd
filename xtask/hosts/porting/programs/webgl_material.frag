precision highp float;
struct Material { sampler2D albedo; vec2 shift; sampler2D glow; };
uniform Material material;
varying vec2 texel;
vec4 shade(Material of) {
    return mix(texture2D(of.albedo, texel * of.shift), texture2DProj(of.glow, vec3(texel, 2.0)), 0.5);
}
void main() {
    gl_FragColor = shade(material);
}
