// Needs no C library. native.cs must print the same whether this is a wasm object or a shared library under dotnet.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void *malloc(size_t);
double sin(double);

typedef struct { int32_t x, y; } Pair;
typedef struct { struct { double value; } inner; } Boxed;
typedef struct { uint8_t tag; int64_t wide; float scale; int16_t list[5]; } Mixed;

static int started;
__attribute__((constructor(200))) static void second(void) { started = started * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { started = started * 10 + 1; }
int start_order(void) { return started; }

__attribute__((weak)) int absent(void);
__attribute__((weak)) extern int absent_data;
int weak_symbols(void) { return (absent ? absent() : 40) + (&absent_data ? absent_data : 2); }

double scalars(int8_t a, uint16_t b, int64_t c, float d, double e) { return a + b + c + d + e; }
int wide_result(void) { return 0x1280; }
double half_sine(double x) { return sin(x) / 2; }
int truthy(int flag) { return flag ? 256 : 0; }
bool negate(bool flag) { return !flag; }

Pair swap(Pair pair) { return (Pair){pair.y, pair.x}; }
Boxed twice(Boxed boxed) { return (Boxed){{boxed.inner.value * 2}}; }
Mixed spoil(Mixed mixed) { mixed.wide += mixed.tag + mixed.list[4]; mixed.scale *= 2; return mixed; }
void divide(int a, int b, int *quotient, Pair *both) { *quotient = a / b; both->x += a; both->y = a % b; }
void squares(int *items, int count) { for (int i = 0; items && i < count; i++) items[i] *= items[i]; }

int bytes_in(const char *text) { int n = 0; if (!text) return -1; for (const volatile char *p = text; *p; p++) n++; return n; }
int last_unit(const uint16_t *text) { while (text[1]) text++; return *text; }
char *shout(const char *text) {
    int length = bytes_in(text);
    char *copy = malloc(length + 1);
    for (int i = 0; i <= length; i++) copy[i] = text[i] >= 'a' && text[i] <= 'z' ? text[i] - 32 : text[i];
    return copy;
}

// The frame must survive the callback, and the items any collection in it.
int fold(const int *items, int count, int (*step)(int, int)) {
    volatile int partial[8] = {0};
    for (int i = 0; i < count; i++) partial[i + 1] = step(partial[i], items[i]);
    return partial[count] + partial[1];
}
Pair through(Pair (*function)(Boxed, Pair)) { return function((Boxed){{2.5}}, (Pair){3, 4}); }
Pair (*swapper(void))(Pair) { return swap; }
