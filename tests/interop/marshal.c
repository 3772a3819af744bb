// What marshal.cs converts its arguments for. Like native.c, it needs no C library.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void *malloc(size_t);
void free(void *);

static int length(const char *text) { int n = 0; for (const volatile char *p = text; p && *p; p++) n++; return n; }
static char *copy(const char *text) {
    int count = length(text) + 1;
    volatile char *block = malloc(count);
    for (int i = 0; i < count; i++) block[i] = text[i];
    return (char *)block;
}

typedef struct { int32_t flag; char letter; } Tag;
typedef struct { char *name; double score; int32_t active; char code[6]; int16_t marks[3]; Tag tag; } Person;
typedef struct { const char *text; } Label;
typedef struct { uint16_t title[4]; const uint16_t *rest; uint16_t unit; } Wide;
typedef struct { int32_t x; int64_t y; } Point;
typedef int (*Step)(int);
typedef struct { Step step; int start; } Machine;

int describe(Person person) { return length(person.name) + (int)person.score + person.active + length(person.code) + person.marks[2] + person.tag.flag + person.tag.letter; }
void rename_person(Person *person) {
    free(person->name);
    person->name = copy("Zoë");
    person->active = 256;
    person->code[0] = 'Q';
    person->marks[1] += 5;
    person->tag = (Tag){!person->tag.flag, 'k'};
}
Tag make_tag(char letter) { return (Tag){2, letter + 1}; }
char next_letter(char letter) { return letter + 1; }
int label_length(Label label) { return length(label.text); }
Label make_label(void) { return (Label){copy("made")}; }
int widen(Wide *wide) { wide->title[0] = wide->unit; return wide->title[3] + wide->rest[1]; }
int move(Point *point) { if (!point) return -1; point->x++; point->y *= 2; return 0; }
int total_length(char **texts, int count) { int sum = 0; for (int i = 0; i < count; i++) sum += length(texts[i]); return sum; }
void flip_all(int32_t *flags, int count) { for (int i = 0; i < count; i++) flags[i] = !flags[i]; }
void bump_tags(Tag *tags, int count) { for (int i = 0; i < count; i++) tags[i].letter++; }
void give_name(char **name, int32_t *found) { *name = copy("given"); *found = 2; }

int append(char *buffer) { if (!buffer) return -1; int n = length(buffer); buffer[n] = '!'; buffer[n + 1] = 0; return n; }
void append_wide(volatile uint16_t *buffer) { while (*buffer) buffer++; buffer[0] = 0x20ac; buffer[1] = 0; }

int *open_counter(int start) { if (start < 0) return 0; int *counter = malloc(sizeof(int)); *counter = start; return counter; }
void open_into(int start, int **counter) { *counter = open_counter(start); }
int add_counters(int *left, int *right) { return *left += *right; }
int during(int *counter, Step step) { int result = step(*counter); return result + *counter; }
int close_counter(int *counter) { int last = *counter; free(counter); return last; }

static Step kept;
int keep(Step step) { int is_same = step == kept; kept = step; return is_same; }
Step kept_step(void) { return kept; }
int apply(Step step, int value) { return step ? step(step(value)) : -1; }
static int negate_number(int value) { return -value; }
Step negation(void) { return negate_number; }
int run_machine(Machine machine) { return machine.step(machine.start); }
int visit(int32_t (*visitor)(const char *, int32_t, Tag, double *, char **)) {
    double number = 1.5;
    char *answer = 0;
    int result = visitor("café", 4, (Tag){7, 'z'}, &number, &answer);
    result += (int)number + length(answer);
    free(answer);
    return result;
}
int ask(Tag (*question)(const uint16_t *)) { Tag tag = question(u"€uro"); return tag.flag + tag.letter; }
int (*measure(void))(const char *) { return length; }
