/* printer.h: the state that the parts of the printer share. */
#pragma once

#include "ir/text/spelling.h"

typedef struct Printer {
    FILE *stream;
    Arena arena;
    const Module *module;
    const Signature *scope; /* names the generic parameters */
    uint32_t *value_numbers;
    uint32_t *block_numbers;

    /* What the text has mentioned so far, each once and in that order. */
    Map mentioned;
    NominalList nominals;
    FunctionList functions;
    VECTOR(Global *) globals;
    VECTOR(Method *) methods;

    Map nominal_names;
    BytesMap taken_names;
} Printer;

void printer_write(Printer *printer, const char *format, ...) __attribute__((format(printf, 2, 3)));
void printer_text(Printer *printer, Text text);
void printer_name(Printer *printer, Name name);
void printer_symbol(Printer *printer, Name name);
/* Adds a word to a list in square brackets. `count` starts at zero. */
void printer_attribute(Printer *printer, uint32_t *count, const char *word);
void printer_flags(Printer *printer, uint32_t *count, const char *const *words, uint32_t flags);
void printer_end_attributes(Printer *printer, uint32_t count);

void printer_nominal_name(Printer *printer, Nominal *nominal);
void printer_type(Printer *printer, const Type *type);
/* In angle brackets, unless the list is empty. */
void printer_type_arguments(Printer *printer, TypeList types);
void printer_requirements(Printer *printer, RequirementList requirements);
/* Also makes it the scope. */
void printer_signature(Printer *printer, const Signature *signature);

void printer_function_name(Printer *printer, Function *function);
void printer_method_name(Printer *printer, Method *method);
void printer_function(Printer *printer, const Function *function, bool with_body);
