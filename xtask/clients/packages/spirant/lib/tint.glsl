const vec4 tint = vec4(0.5);
