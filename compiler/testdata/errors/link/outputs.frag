#version 130
// flags: -l
out vec4 own;
void main() {
    own = vec4(1.0);
    gl_FragColor = own; // ERROR "both gl_FragColor and an output of its own"
}
