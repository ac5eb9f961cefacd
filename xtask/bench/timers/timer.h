/* The frame of a program that times a C library: `TIMER FEATURE FILE...` prints the seconds that one warm call takes. */

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_FILES = 8 };
static const double LEAST_SECONDS = 0.01;

typedef struct {
    const char* name;
    char* bytes;
    size_t size;
} File;

static const char* feature;

/* Each timer defines these two. `run` tells whether the library gave what it should. */
static void prepare(void);
static bool run(const File* files, int count);

static bool is(const char* name) { return !strcmp(feature, name); }

static File read_file(const char* name) {
    FILE* stream = fopen(name, "rb");
    if (!stream) {
        perror(name);
        exit(1);
    }
    fseek(stream, 0, SEEK_END);
    size_t size = ftell(stream);
    rewind(stream);
    char* bytes = malloc(size + 1);
    bytes[fread(bytes, 1, size, stream)] = 0;
    fclose(stream);
    return (File){name, bytes, size};
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argc, char** argv) {
    File files[MOST_FILES];
    int count = argc - 2, calls = 0;
    if (count < 1 || count > MOST_FILES) return 1;
    feature = argv[1];
    for (int index = 0; index < count; index++) files[index] = read_file(argv[index + 2]);
    prepare();
    if (!run(files, count)) return 1;
    double start = now();
    for (; now() - start < LEAST_SECONDS || !calls; calls++) run(files, count);
    printf("%.9f\n", (now() - start) / calls);
}
