#version 150
in vec4 position;
out Data { noperspective vec2 place; } data;
void main() {
    data.place = position.xy;
    gl_Position = position;
}
