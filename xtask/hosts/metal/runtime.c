// Runs the threads of a kernel in turn. Each has a stack of its own, and gives way to the next at a barrier.

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { STACK_BYTES = 1 << 20, MOST_VARIABLES = 1024, ALIGNMENT = 64 };

typedef struct {
    unsigned group[3], groups[3], local[3], size[3], index;
    void **addresses;
} Invocation;

typedef struct {
    ucontext_t context;
    Invocation invocation;
    void *stack;
    bool has_ended, is_discarded;
} Thread;

typedef void (*Entry)(const Invocation *);

static Entry kernel;
static ucontext_t scheduler;
static Thread *current;
static void *shared[MOST_VARIABLES];

void metal_wait(void) { swapcontext(&current->context, &scheduler); }

void *metal_shared(int number, size_t size) {
    size = (size / ALIGNMENT + 1) * ALIGNMENT;
    if (!shared[number]) shared[number] = memset(aligned_alloc(ALIGNMENT, size), 0xa5, size);
    return shared[number];
}

void metal_discard(void) { current->is_discarded = true; }

bool metal_is_discarded(void) { return current->is_discarded; }

// The host keeps the images.
static void (*move_texel)(int, const unsigned *, void *, bool);
static unsigned (*extent)(int, int, unsigned);

void metal_connect(typeof(move_texel) texels, typeof(extent) extents) {
    move_texel = texels;
    extent = extents;
}

void metal_move_texel(int image, const unsigned *at, void *texel, bool writes) { move_texel(image, at, texel, writes); }

unsigned metal_extent(int image, int axis, unsigned level) { return extent(image, axis, level); }

// Every other weak exchange fails.
bool metal_is_spurious(void) {
    static bool is_spurious;
    return is_spurious = !is_spurious;
}

static void run_thread(void) {
    kernel(&current->invocation);
    current->has_ended = true;
}

static void run_group(Thread *threads, unsigned count) {
    for (Thread *thread = threads; thread < threads + count; thread++) {
        getcontext(&thread->context);
        thread->context.uc_stack = (stack_t){.ss_sp = thread->stack, .ss_size = STACK_BYTES};
        thread->context.uc_link = &scheduler;
        thread->has_ended = thread->is_discarded = false;
        makecontext(&thread->context, run_thread, 0);
    }
    for (bool is_running = true; is_running;) {
        is_running = false;
        for (current = threads; current < threads + count; current++) {
            if (!current->has_ended) swapcontext(&scheduler, &current->context);
            is_running |= !current->has_ended;
        }
    }
    for (int number = 0; number < MOST_VARIABLES; number++) {
        free(shared[number]);
        shared[number] = NULL;
    }
}

static void spread(unsigned index, const unsigned sides[3], unsigned position[3]) {
    position[0] = index % sides[0];
    position[1] = index / sides[0] % sides[1];
    position[2] = index / sides[0] / sides[1];
}

void metal_dispatch(Entry entry, const unsigned groups[3], const unsigned size[3], void **addresses) {
    unsigned count = size[0] * size[1] * size[2];
    Thread *threads = calloc(count, sizeof(Thread));
    kernel = entry;
    for (unsigned index = 0; index < count; index++) {
        Invocation *invocation = &threads[index].invocation;
        *invocation = (Invocation){.index = index, .addresses = addresses};
        memcpy(invocation->groups, groups, sizeof(invocation->groups));
        memcpy(invocation->size, size, sizeof(invocation->size));
        spread(index, size, invocation->local);
        threads[index].stack = malloc(STACK_BYTES);
    }
    for (unsigned group = 0; group < groups[0] * groups[1] * groups[2]; group++) {
        for (unsigned index = 0; index < count; index++) spread(group, groups, threads[index].invocation.group);
        run_group(threads, count);
    }
    for (unsigned index = 0; index < count; index++) free(threads[index].stack);
    free(threads);
}
