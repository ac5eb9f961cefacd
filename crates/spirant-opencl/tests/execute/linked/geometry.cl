#include "shapes.h"

// Each unit has its own.
static int own(void) { return 100; }

constant int *constant third_prime = &primes[2];

Box grown(Box box, int by) {
    box.corner -= by;
    box.sides[0] += 2 * by;
    box.sides[1] += area(box) ? 2 * by : own();
    return box;
}

__attribute__((overloadable)) int kind(int x) { return own() + 1; }
__attribute__((weak)) int chosen(void) { return 1; }
