kernel void fill(global int *cells) {
    *cells = missing;
}
