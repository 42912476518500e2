/* existentials.c: fills and opens existentials, and asks the runtime about dynamic types. */
#include "jit/generate/emitter.h"

#include "runtime/object.h"

static bool is_held_in_line(Emitter *emitter, const Type *type) {
    const Shape *shape = generate_shape(emitter, type);
    return shape->is_fixed && layout_fits_existential(shape->layout);
}

static Expr held_type(Emitter *emitter, Expr existential) {
    return gcc_at(emitter->gcc, existential, offsetof(ApusExistential, type), SCALAR_POINTER);
}

static Expr held_words(Emitter *emitter, Expr existential) {
    return gcc_offset(emitter->gcc, existential, offsetof(ApusExistential, bytes));
}

void generate_init_existential(Emitter *emitter, Inst *inst) {
    Expr existential = generate_scalar(emitter, inst, 0);
    const Type *type = inst->result->type->base;
    Expr descriptor = generate_descriptor(emitter, type);
    if (is_held_in_line(emitter, type)) {
        gcc_assign(emitter->gcc, held_type(emitter, existential), descriptor);
        generate_result(emitter, inst, held_words(emitter, existential));
    } else {
        generate_result(emitter, inst,
                        generate_runtime_value(emitter, "apus_existential_begin", SCALAR_POINTER,
                                               EXPRS(existential, descriptor)));
    }
}

void generate_existential_is(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Datum subject = generate_operand(emitter, inst, 0);
    Expr type = subject.type->kind == TYPE_METATYPE ? generate_identity(emitter, subject)
                                                    : gcc_hold(gcc, held_type(emitter, subject.address));
    generate_result(
        emitter, inst,
        gcc_binary(gcc, OPERATOR_EQUAL, type, generate_descriptor(emitter, inst->substitutions.items[0])));
}

void generate_existential_value(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Expr existential = generate_scalar(emitter, inst, 0);
    const Type *type = inst->result->type;
    bool may_change = type->kind == TYPE_ADDRESS && !(inst->flags & INST_READ_ONLY);
    type = type->kind == TYPE_ADDRESS ? type->base : type;
    Expr value = held_words(emitter, existential);
    if (!generate_shape(emitter, type)->is_fixed || (may_change && !is_held_in_line(emitter, type))) {
        const char *name = may_change ? "apus_existential_mutable_value" : "apus_existential_value";
        value = generate_runtime_value(emitter, name, SCALAR_POINTER, EXPRS(existential));
    } else if (!is_held_in_line(emitter, type)) {
        value = gcc_offset(gcc, gcc_hold(gcc, gcc_at(gcc, value, 0, SCALAR_POINTER)), sizeof(ApusObject));
    }
    generate_result_at(emitter, inst, value);
}

bool generate_class_test(Emitter *emitter, const Inst *inst) {
    const Expr *index = map_get(&emitter->type_indices, ir_operand(inst, 0));
    const Inst *wanted = ir_defined_by(ir_operand(inst, 1), OP_METATYPE);
    if (inst->opcode != OP_EQUAL || !index || !wanted || !type_is_concrete(wanted->result->type))
        return false;
    uint32_t known = tables_term(&emitter->generator->tables, wanted->result->type->base)->type_index;
    generate_result(emitter, inst, gcc_binary_constant(emitter->gcc, OPERATOR_EQUAL, *index, known));
    return true;
}

void generate_dynamic_type(Emitter *emitter, Inst *inst) {
    Datum subject = generate_operand(emitter, inst, 0);
    TypeKind kind = subject.type->kind;
    if (type_is_class(subject.type)) {
        Expr index =
            gcc_hold(emitter->gcc, generate_type_index(emitter, generate_identity(emitter, subject)));
        map_put(emitter->arena, &emitter->type_indices, inst->result,
                arena_copy(emitter->arena, &index, sizeof index));
        generate_result(emitter, inst, generate_type_at_index(emitter, index));
    } else if (kind == TYPE_NOMINAL || kind == TYPE_TUPLE || kind == TYPE_FUNCTION) {
        generate_result(emitter, inst, generate_descriptor(emitter, subject.type));
    } else {
        /* A generic value that turns out to be an existential is not looked into. */
        const char *name = kind == TYPE_EXISTENTIAL ? "apus_dynamic_type" : "apus_own_dynamic_type";
        ExprList arguments =
            EXPRS(generate_address(emitter, subject), generate_descriptor(emitter, subject.type));
        generate_result(emitter, inst, generate_runtime_value(emitter, name, SCALAR_POINTER, arguments));
    }
}

void generate_checked_cast(Emitter *emitter, Inst *inst) {
    Datum source = generate_operand(emitter, inst, 0);
    Datum result = generate_destination_in_memory(emitter, inst);
    emitter->generator->tables.tests_all_protocols = true;
    generate_runtime(emitter, "apus_cast",
                     EXPRS(result.address, generate_address(emitter, source),
                           generate_descriptor(emitter, source.type),
                           generate_descriptor(emitter, result.type)));
    generate_finish_result(emitter, inst, result);
}
