typedef struct { double x, y; } Point;

int add(int a, int b) { return a + b; }
int first_byte(const char *text) { return text[0]; }
Point mirror(Point point) { return (Point){point.y, point.x}; }
int call_back(int (*function)(int), int value) { return function(value) + 1; }
