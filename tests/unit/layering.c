/* layering.c: part of every layer's test executable, so that a layer is linked whole even if it has no unit
 * tests of its own. Criterion supplies `main`. */
#include <criterion/criterion.h>
