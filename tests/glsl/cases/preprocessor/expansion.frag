#version 300 es
precision highp float;
out vec4 color;
// An array of size 0 is an error, so each of these asserts its condition.
#define ASSERT(name, condition) int name[(condition) ? 1 : 0];
#define ADD(a, b) a + b
#define APPLY(f, x) f(x, x)
#define ALIAS ADD
#define EMPTY
#define TRAILING(a, b, ) a - b
const int itself = 4;
#define itself (itself + 1)
ASSERT(ungrouped, ADD(1, 2) * 3 == 7)
ASSERT(passed, APPLY(ADD, 4) == 8)
ASSERT(rescanned, ALIAS(1, ALIAS(2, 3)) == 6)
ASSERT(blank, ADD(EMPTY, 5) == 5)
ASSERT(once, itself == 5)
ASSERT(trailing, TRAILING(5, 3) == 2)
ASSERT(version, __VERSION__ == 300 && GL_ES == 1)
#line 90
ASSERT(renumbered, __LINE__ == 90)
#if defined(ADD) && !defined NOTHING && (1 << 4 | 1) == 17 || NOTHING / 0
const int spl\
it = 1;
#elif ' $ "
#else
#unheard of
#endif
void main() { color = vec4(split); }
