/* Runs a client's session on many threads at once, and prints the transcript if all have the same. */

#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8 };

/* Prints what does not depend on the numbering of ids: the version, the count of instructions and the bindings. */
static void describe(FILE* out, const uint32_t* words, size_t count) {
    enum { HEADER = 5, DECORATE = 71, BINDING = 33 };
    size_t instructions = 0;
    uint32_t bindings = 0;
    for (size_t at = HEADER; at < count; at += words[at] >> 16, instructions++) {
        if ((words[at] & 0xffff) == DECORATE && words[at + 2] == BINDING) bindings |= 1u << words[at + 3];
    }
    if (count) fprintf(out, "version %x, %zu instructions, bindings %x\n", words[1], instructions, bindings);
}

static void session(FILE* out);

static void* transcribe(void* unused) {
    char* text;
    size_t length;
    FILE* out = open_memstream(&text, &length);
    session(out);
    fclose(out);
    return text;
}

static int run_threads(void) {
    pthread_t threads[THREADS];
    char* expected = transcribe(NULL);
    int differences = 0;
    for (int index = 0; index < THREADS; index++) pthread_create(&threads[index], NULL, transcribe, NULL);
    for (int index = 0; index < THREADS; index++) {
        void* text;
        pthread_join(threads[index], &text);
        differences += strcmp(text, expected) != 0;
        free(text);
    }
    fputs(expected, stdout);
    free(expected);
    return differences;
}
