/* print_module.c: writes functions together with the declarations that they mention. */
#include "ir/print.h"
#include "ir/text/printer.h"

#include <stdlib.h>

/* Declarations may name opaque types, which the IR never does. */
static void print_revealed(Printer *printer, const Type *type) {
    printer_type(printer, type_specialize(printer->module->types, type, (TypeList){0}, NULL));
}

static void print_fields(Printer *printer, Nominal *nominal) {
    FieldList fields = nominal_fields(printer->module->types, nominal);
    FOR_EACH (field, fields) {
        printer_write(printer, "%s%s%s", field_index ? ", " : " { ", field.is_let ? "let " : "",
                      field.is_indirect ? "indirect " : "");
        printer_name(printer, field.name);
        if (field.type) {
            printer_write(printer, ": ");
            print_revealed(printer, field.type);
        }
    }
    printer_write(printer, "%s", fields.count ? " }" : "");
}

static void print_protocol_body(Printer *printer, const Nominal *protocol) {
    printer->scope = protocol->signature;
    printer_requirements(printer, protocol->requirements);
    FOR_EACH (name, protocol->associated_names) {
        printer_write(printer, name_index ? ", " : " { ");
        printer_name(printer, name);
    }
    printer_write(printer, "%s", protocol->associated_names.count ? " }" : "");
}

static void print_nominal(Printer *printer, Nominal *nominal) {
    nominal_header(printer->module->types, nominal);
    printer->scope = NULL;
    printer_write(printer, "%s ", spelled_nominal_kinds[nominal->kind]);
    printer_nominal_name(printer, nominal);
    if (nominal->kind != NOMINAL_PROTOCOL)
        printer_signature(printer, nominal->signature);
    if (nominal->kind == NOMINAL_CLASS && nominal->superclass) {
        printer_write(printer, ": ");
        printer_type(printer, nominal->superclass);
    }
    uint32_t count = 0;
    if (nominal->builtin)
        printer_attribute(printer, &count, spelled_builtins[nominal->builtin]);
    if (nominal->is_final)
        printer_attribute(printer, &count, "final");
    if (nominal->has_deinit)
        printer_attribute(printer, &count, "deinit");
    if (nominal->is_native)
        printer_attribute(printer, &count, "native");
    if (nominal->is_library)
        printer_attribute(printer, &count, "library");
    printer_end_attributes(printer, count);
    if (nominal->kind == NOMINAL_PROTOCOL)
        print_protocol_body(printer, nominal);
    else
        print_fields(printer, nominal);
    printer_write(printer, "\n");
}

static void print_conformance(Printer *printer, Nominal *nominal, Conformance *conformance) {
    TypeContext *types = printer->module->types;
    printer->scope = NULL;
    printer_write(printer, "conformance ");
    printer_nominal_name(printer, nominal);
    printer_write(printer, ": ");
    printer_nominal_name(printer, conformance->protocol);
    printer->scope = nominal->signature;
    printer_requirements(printer, conformance_conditions(types, conformance));
    const Nominal *protocol = nominal_header(types, conformance->protocol);
    uint32_t count = 0;
    FOR_EACH (name, protocol->associated_names) {
        const Type *type = conformance_associated_type(types, conformance, name);
        if (type->contents & CONTAINS_ERROR)
            continue;
        printer_write(printer, count++ ? ", " : " { ");
        printer_name(printer, name);
        printer_write(printer, " = ");
        print_revealed(printer, type);
    }
    printer_write(printer, count ? " }\n" : "\n");
}

/* Only those between two mentioned names: a library type has far more than any function needs. */
static void print_new_conformances(Printer *printer) {
    for (uint32_t i = 0, count = printer->nominals.count; i < count; i++) {
        Nominal *nominal = printer->nominals.items[i];
        FOR_EACH (conformance, nominal->conformances)
            if (map_get(&printer->nominal_names, conformance->protocol) &&
                map_add(&printer->arena, &printer->mentioned, conformance))
                print_conformance(printer, nominal, conformance);
    }
}

static void print_nominals(Printer *printer) {
    uint32_t printed = 0;
    while (printed < printer->nominals.count) {
        while (printed < printer->nominals.count)
            print_nominal(printer, printer->nominals.items[printed++]);
        print_new_conformances(printer);
    }
}

static void print_global(Printer *printer, const Global *global) {
    printer_write(printer, "global ");
    printer_symbol(printer, global->name);
    printer_write(printer, ": ");
    printer_type(printer, global->type);
    printer_write(printer, "%s", global->is_let ? " [let]" : "");
    if (global->initializer) {
        printer_write(printer, " = ");
        printer_function_name(printer, global->initializer);
    }
    printer_write(printer, "\n");
}

static void print_method(Printer *printer, const Method *method) {
    printer_write(printer, "method ");
    printer_symbol(printer, method->name);
    if (method->own_parameter_count)
        printer_write(printer, "<%u>", method->own_parameter_count);
    if (method->owner) {
        printer_write(printer, ": ");
        printer_nominal_name(printer, method->owner);
    }
    for (KnownMethod known = 0; known < KNOWN_METHOD_COUNT; known++)
        if (printer->module->known_methods[known] == method)
            printer_write(printer, " [%s]", spelled_known_methods[known]);
    printer_write(printer, "\n");
}

static void print_dispatch(Printer *printer, DispatchEntry entry) {
    printer_write(printer, "dispatch ");
    printer_method_name(printer, entry.method);
    printer_write(printer, ", ");
    if (type_is_concrete(entry.type))
        printer_type(printer, entry.type);
    else
        printer_nominal_name(printer, entry.type->nominal);
    printer_write(printer, " = ");
    printer_function_name(printer, entry.implementation.function);
    if (entry.implementation.owner) {
        printer_write(printer, ": ");
        printer_nominal_name(printer, entry.implementation.owner);
    }
    printer_write(printer, entry.implementation.takes_self_type ? " [self]\n" : "\n");
}

static void print_symbols(Printer *printer, const Map *defined) {
    printer->scope = NULL;
    if (printer->module->watches_counts.start)
        printer_write(printer, "watches_counts\n");
    FOR_EACH (entry, printer->module->dispatch)
        if (entry.implementation.function && map_get(defined, entry.implementation.function))
            print_dispatch(printer, entry);
    FOR_EACH (method, printer->methods)
        print_method(printer, method);
    FOR_EACH (global, printer->globals)
        print_global(printer, global);
    FOR_EACH (function, printer->functions)
        if (!map_get(defined, function))
            printer_function(printer, function, false);
}

/* Each part decides what the one above it holds, so they are written last first. */
void ir_print_module(FILE *stream, const Module *module, FunctionList functions) {
    char *bodies;
    char *symbols;
    size_t bodies_size;
    size_t symbols_size;
    Map defined = {0};
    Printer printer = {.stream = open_memstream(&bodies, &bodies_size), .module = module};
    FOR_EACH (function, functions) {
        if (function->entry && map_add(&printer.arena, &defined, function)) {
            printer_write(&printer, "\n");
            printer_function(&printer, function, true);
        }
    }
    fclose(printer.stream);
    printer.stream = open_memstream(&symbols, &symbols_size);
    print_symbols(&printer, &defined);
    fclose(printer.stream);
    printer.stream = stream;
    print_nominals(&printer);
    fwrite(symbols, 1, symbols_size, stream);
    fwrite(bodies, 1, bodies_size, stream);
    free(symbols);
    free(bodies);
    arena_free(&printer.arena);
}
