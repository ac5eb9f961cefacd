/* The least that a process can do. It is linked statically, and without the C library's start-up. */

#include <unistd.h>

void _start(void) { _exit(0); }
