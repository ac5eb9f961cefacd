#version 150
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
in Data { noperspective vec2 place; } data;
out vec4 pixel;
void main() {
    pixel = vec4(gl_FragCoord.xy / vec2(48, 32), fract(gl_FragCoord.y * 0.3), data.place.y);
}
