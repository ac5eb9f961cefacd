// What the three units of `kernels.cl` share.
#pragma once

typedef struct { float2 corner; short sides[2]; } Box;
struct Node { int value; struct Node *next; };

extern constant int primes[];
extern constant int *constant third_prime;

Box grown(Box box, int by);
int total(const struct Node *first);
void count_up(global int *out, local int *room, int first);
__attribute__((overloadable)) int kind(int x);
__attribute__((overloadable)) int kind(float x);
int chosen(void);

inline int area(Box box) { return box.sides[0] * box.sides[1]; }
