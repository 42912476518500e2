/* types.c: checks the types of every instruction's operands and result. */
#include "ir/builder.h"
#include "ir/verify/verifier.h"

static bool is_lowered(const Verifier *verifier) {
    return verifier->function->form >= FORM_ADDRESS;
}

/* Tuple labels, and a function type's flags and `throws`, make no difference to a value. */
static bool types_agree(const Type *left, const Type *right) {
    if (left == right)
        return true;
    bool is_composite = left->kind == TYPE_NOMINAL || left->kind == TYPE_TUPLE ||
                        left->kind == TYPE_FUNCTION || left->kind == TYPE_ADDRESS ||
                        left->kind == TYPE_METATYPE;
    if (!is_composite || left->kind != right->kind || left->nominal != right->nominal ||
        left->elements.count != right->elements.count || left->arguments.count != right->arguments.count)
        return false;
    FOR_EACH (argument, left->arguments)
        if (!types_agree(argument, right->arguments.items[argument_index]))
            return false;
    FOR_EACH (element, left->elements)
        if (!types_agree(element.type, right->elements.items[element_index].type))
            return false;
    return !left->base || types_agree(left->base, right->base);
}

static void expect_type(Verifier *verifier, const Inst *inst, const Type *actual, const Type *expected) {
    if (!types_agree(actual, expected))
        verifier_require(verifier, false, inst, "expected type '%s' but found '%s'",
                         type_text(verifier->types, expected), type_text(verifier->types, actual));
}

/* How a value of this type travels in the function's form. */
static const Type *carrier(const Verifier *verifier, const Type *type) {
    bool is_indirect = is_lowered(verifier) && type_is_address_only(verifier->types, type);
    return is_indirect ? type_address(verifier->types, type) : type;
}

static const Type *operand_type(const Inst *inst, uint32_t index) {
    return ir_operand(inst, index)->type;
}

static uint32_t argument_count(const Inst *inst) {
    return inst->operand_count - ((inst->flags & INST_INDIRECT_RESULT) != 0);
}

static void expect_operand(Verifier *verifier, const Inst *inst, uint32_t index, const Type *expected) {
    expect_type(verifier, inst, operand_type(inst, index), carrier(verifier, expected));
}

/* The type of what the instruction makes, wherever it puts it. */
static const Type *made_type(const Verifier *verifier, const Inst *inst) {
    if (inst->flags & INST_INDIRECT_RESULT)
        return ir_pointee(operand_type(inst, inst->operand_count - 1));
    if (inst->result)
        return inst->result->type;
    ValueList arguments = inst->successors[0]->arguments;
    return arguments.count ? arguments.items[0]->type : type_void(verifier->types);
}

static const Type *in_context(const Verifier *verifier, const Type *type, TypeList substitutions) {
    return type_specialize(verifier->types, type, substitutions, verifier->function->signature);
}

/* The Self of a native protocol stands for a scalar until it is specialized. */
static bool is_scalar(const Type *type) {
    return (type_builtin(type) != BUILTIN_NONE && type_builtin(type) < BUILTIN_BUFFER) ||
           type_root(type)->kind == TYPE_PARAMETER;
}

static bool expect(Verifier *verifier, const Inst *inst, bool holds, const char *what) {
    return verifier_require(verifier, holds, inst, "expected %s", what);
}

static bool expect_address(Verifier *verifier, const Inst *inst, const Type *type) {
    return expect(verifier, inst, type->kind == TYPE_ADDRESS, "an address");
}

static void expect_bool(Verifier *verifier, const Inst *inst, const Type *type) {
    expect(verifier, inst, type_builtin(type) == BUILTIN_BOOL, "a Bool");
}

static bool is_enum(const Type *type) {
    return type->kind == TYPE_NOMINAL && type->nominal->kind == NOMINAL_ENUM;
}

static bool is_record(const Type *type) {
    return type->kind == TYPE_TUPLE || (type->kind == TYPE_NOMINAL && type->nominal->kind == NOMINAL_STRUCT);
}

static bool expect_index(Verifier *verifier, const Inst *inst, const Type *whole, int64_t index) {
    return verifier_require(verifier, index >= 0 && index < type_field_count(verifier->types, whole), inst,
                            "there is no field or case of that number");
}

static void check_scalar(Verifier *verifier, const Inst *inst) {
    Opcode opcode = inst->opcode;
    const Type *type = operand_type(inst, 0);
    bool is_equality = opcode == OP_EQUAL || opcode == OP_NOT_EQUAL;
    if (!is_equality || type_is_integral(type))
        expect(verifier, inst, is_scalar(type), "a scalar");
    if (inst->operand_count == 2 && opcode != OP_SHIFT_LEFT && opcode != OP_SHIFT_RIGHT &&
        (!is_equality || type_is_integral(type)))
        expect_type(verifier, inst, operand_type(inst, 1), type);
    if ((opcode >= OP_EQUAL && opcode <= OP_GREATER_EQUAL) ||
        (opcode >= OP_ADD_OVERFLOWS && opcode <= OP_MULTIPLY_OVERFLOWS))
        expect_bool(verifier, inst, inst->result->type);
    else if (opcode == OP_CONVERT || (opcode >= OP_COUNT_ONES && opcode <= OP_TRAILING_ZEROS))
        expect(verifier, inst, is_scalar(inst->result->type), "a scalar result");
    else
        expect_type(verifier, inst, inst->result->type, type);
}

static void check_projection(Verifier *verifier, const Inst *inst) {
    Opcode opcode = inst->opcode;
    const Value *base = ir_operand(inst, 0);
    if (opcode == OP_TAKE_FIELD) {
        if (!expect(verifier, inst, ir_defined_by(base, OP_DESTRUCTURE), "the result of a 'destructure'"))
            return;
        base = ir_operand(base->inst, 0);
    }
    const Type *whole = ir_pointee(base->type);
    bool in_memory = opcode == OP_FIELD_ADDR || opcode == OP_ENUM_PAYLOAD_ADDR || opcode == OP_INIT_ENUM_ADDR;
    if (in_memory)
        expect_address(verifier, inst, base->type);
    else
        expect_type(verifier, inst, base->type, carrier(verifier, whole));
    if (opcode == OP_REF_FIELD_ADDR)
        expect(verifier, inst, type_is_class(whole), "an object");
    else if (opcode == OP_EXTRACT || opcode == OP_TAKE_FIELD || opcode == OP_FIELD_ADDR)
        expect(verifier, inst, is_record(whole), "a struct or tuple");
    else
        expect(verifier, inst, is_enum(whole), "an enum");
    if (!expect_index(verifier, inst, whole, inst->index))
        return;
    const Type *part = ir_projection_type(verifier->function, opcode, base, inst->index);
    expect_type(verifier, inst, made_type(verifier, inst), inst->result ? carrier(verifier, part) : part);
}

static void check_cell(Verifier *verifier, const Inst *inst) {
    const Type *whole = ir_operand(inst, 0)->type;
    if (!expect(verifier, inst, is_enum(whole), "an enum") ||
        !expect_index(verifier, inst, whole, inst->index))
        return;
    const Type *payload = type_field(verifier->types, whole, inst->index);
    if (expect(verifier, inst, payload && whole->nominal->fields.items[inst->index].is_indirect,
               "an indirect case") &&
        inst->result)
        expect_type(verifier, inst, inst->result->type,
                    inst->opcode == OP_CELL_ADDR ? type_address(verifier->types, payload) : whole);
}

static void check_construction(Verifier *verifier, const Inst *inst) {
    const Type *whole = made_type(verifier, inst);
    if (inst->opcode == OP_AGGREGATE) {
        if (!expect(verifier, inst, is_record(whole), "a struct or tuple") ||
            !expect(verifier, inst, inst->operand_count == type_field_count(verifier->types, whole),
                    "one operand for each field"))
            return;
        for (uint32_t i = 0; i < inst->operand_count; i++)
            expect_operand(verifier, inst, i,
                           in_context(verifier, type_field(verifier->types, whole, i), (TypeList){0}));
        return;
    }
    if (!expect(verifier, inst, is_enum(whole), "an enum") ||
        !expect_index(verifier, inst, whole, inst->index))
        return;
    const Type *payload = type_field(verifier->types, whole, inst->index);
    if (expect(verifier, inst, argument_count(inst) == (payload != NULL),
               "a payload only if the case has one") &&
        payload)
        expect_operand(verifier, inst, 0, in_context(verifier, payload, (TypeList){0}));
}

/* The Element of a _Buffer or the Value of a _Box; NULL for any other type. */
static const Type *expect_container(Verifier *verifier, const Inst *inst, const Type *type, Builtin builtin) {
    bool fits = type_builtin(type) == builtin && type->arguments.count == 1;
    return expect(verifier, inst, fits, builtin == BUILTIN_BOX ? "a box" : "a buffer")
               ? type->arguments.items[0]
               : NULL;
}

static void check_container(Verifier *verifier, const Inst *inst) {
    Opcode opcode = inst->opcode;
    bool is_new = opcode == OP_ALLOC_BOX || (opcode >= OP_BUFFER_EMPTY && opcode <= OP_BUFFER_ALLOCATE);
    const Type *container = is_new ? inst->result->type : operand_type(inst, 0);
    const Type *content =
        expect_container(verifier, inst, container, opcode <= OP_PROJECT_BOX ? BUILTIN_BOX : BUILTIN_BUFFER);
    if (!content)
        return;
    if (inst->operand_count == 2)
        expect(verifier, inst, type_is_integral(operand_type(inst, 1)), "an integer");
    if (opcode == OP_ALLOC_BOX)
        expect_operand(verifier, inst, 0, content);
    else if (opcode == OP_PROJECT_BOX || opcode == OP_BUFFER_ELEMENT_ADDR)
        expect_type(verifier, inst, inst->result->type, type_address(verifier->types, content));
    else if (opcode == OP_BUFFER_ELEMENT)
        expect_type(verifier, inst, inst->result->type, carrier(verifier, content));
    else if (opcode_info(opcode)->result == RESULT_OWNED)
        expect_type(verifier, inst, inst->result->type, container);
}

static bool expect_substitutions(Verifier *verifier, const Inst *inst, uint32_t opened_count) {
    const Signature *signature = inst->function->signature;
    uint32_t count = signature ? signature->parameters.count : 0;
    return verifier_require(verifier, inst->substitutions.count + opened_count == count, inst,
                            "the callee takes %u generic arguments", count);
}

/* The operands stand for the last parameters of the function. */
static void expect_arguments(Verifier *verifier, const Inst *inst, uint32_t first) {
    for (uint32_t i = 0; i < argument_count(inst); i++)
        expect_operand(verifier, inst, i,
                       in_context(verifier, ir_formal_type(inst->function, first + i), inst->substitutions));
}

static void check_closure(Verifier *verifier, const Inst *inst) {
    const Type *type = inst->result->type;
    const Function *body = inst->function;
    if (!expect(verifier, inst, type->kind == TYPE_FUNCTION, "a function type") ||
        !expect_substitutions(verifier, inst, 0) ||
        !expect(verifier, inst, type->elements.count + inst->operand_count == ir_formal_count(body),
                "an argument or a capture for each parameter"))
        return;
    FOR_EACH (element, type->elements)
        expect_type(verifier, inst, element.type,
                    in_context(verifier, ir_formal_type(body, element_index), inst->substitutions));
    expect_type(verifier, inst, type->base, in_context(verifier, body->result, inst->substitutions));
    expect_arguments(verifier, inst, type->elements.count);
}

static void check_closure_call(Verifier *verifier, const Inst *inst) {
    const Type *type = operand_type(inst, 0);
    if (!expect(verifier, inst, type->kind == TYPE_FUNCTION, "a function value") ||
        !expect(verifier, inst, type->elements.count + 1 == argument_count(inst),
                "an argument for each parameter"))
        return;
    FOR_EACH (element, type->elements)
        expect_operand(verifier, inst, element_index + 1, element.type);
    expect_type(verifier, inst, made_type(verifier, inst), type->base);
}

static void check_function_call(Verifier *verifier, const Inst *inst) {
    const Function *callee = inst->function;
    if (!expect_substitutions(verifier, inst, inst->callee == CALLEE_OPEN) ||
        !expect(verifier, inst, argument_count(inst) == ir_formal_count(callee),
                "an argument for each parameter"))
        return;
    verifier_require(verifier,
                     (inst->opcode == OP_BEGIN_APPLY) == ((callee->flags & FUNCTION_COROUTINE) != 0), inst,
                     "'begin_apply' calls coroutines, and nothing else does");
    if (inst->callee == CALLEE_OPEN)
        return;
    expect_arguments(verifier, inst, 0);
    expect_type(verifier, inst, made_type(verifier, inst),
                in_context(verifier, callee->result, inst->substitutions));
}

static void check_call(Verifier *verifier, const Inst *inst) {
    if (inst->callee == CALLEE_CLOSURE)
        check_closure_call(verifier, inst);
    else if (inst->callee == CALLEE_DIRECT || inst->callee == CALLEE_OPEN)
        check_function_call(verifier, inst);
    else
        expect(verifier, inst, inst->substitutions.count == 1 + inst->method->own_parameter_count,
               "Self and the method's own generic arguments");
    if (inst->opcode == OP_BEGIN_APPLY)
        expect_address(verifier, inst, inst->result->type);
    if (inst->opcode != OP_TRY_APPLY)
        return;
    ValueList errors = inst->successors[1]->arguments;
    expect(verifier, inst,
           errors.count && type_is_known(verifier->types, ir_pointee(errors.items[0]->type), KNOWN_ERROR),
           "the error as the argument of successor 1");
}

static void check_switch(Verifier *verifier, const Inst *inst) {
    const Type *subject = operand_type(inst, 0);
    if (inst->opcode == OP_SWITCH_VALUE) {
        expect(verifier, inst, type_is_integral(subject), "an integer");
    } else if (expect(verifier, inst, is_enum(ir_pointee(subject)), "an enum")) {
        for (uint32_t i = 0; i < inst->case_count; i++)
            expect_index(verifier, inst, ir_pointee(subject), inst->cases[i]);
    }
}

static void check_exit(Verifier *verifier, const Inst *inst) {
    const Function *function = verifier->function;
    if (inst->opcode == OP_THROW) {
        verifier_require(verifier, function->flags & FUNCTION_THROWS, inst, "the function does not throw");
        expect(verifier, inst, type_is_known(verifier->types, ir_pointee(operand_type(inst, 0)), KNOWN_ERROR),
               "an error");
        return;
    }
    if (inst->opcode == OP_YIELD)
        verifier_require(verifier, function->flags & FUNCTION_COROUTINE, inst,
                         "the function is not a coroutine");
    bool gives_nothing =
        inst->opcode == OP_RETURN && (function->flags & (FUNCTION_COROUTINE | FUNCTION_INDIRECT_RESULT));
    const Type *nothing = type_void(verifier->types);
    expect_type(verifier, inst, inst->operand_count ? operand_type(inst, 0) : nothing,
                gives_nothing ? nothing : function->result);
}

static void check_memory(Verifier *verifier, const Inst *inst) {
    const Type *address = operand_type(inst, inst->opcode == OP_STORE);
    if (!expect_address(verifier, inst, address))
        return;
    if (inst->opcode == OP_STORE)
        expect_type(verifier, inst, operand_type(inst, 0), address->base);
    else if (inst->opcode == OP_LOAD || inst->opcode == OP_LOAD_BORROW)
        expect_type(verifier, inst, inst->result->type, address->base);
    else if (inst->opcode == OP_COPY_ADDR || inst->opcode == OP_MOVE_ELEMENTS)
        expect_type(verifier, inst, operand_type(inst, 1), address);
    else if (inst->opcode == OP_INJECT_ENUM_ADDR && expect(verifier, inst, is_enum(address->base), "an enum"))
        expect_index(verifier, inst, address->base, inst->index);
}

static void check_simple(Verifier *verifier, const Inst *inst) {
    const Type *result = inst->result ? inst->result->type : NULL;
    const Type *first = inst->operand_count ? operand_type(inst, 0) : NULL;
    switch (inst->opcode) {
    case OP_INTEGER:
    case OP_REAL: expect(verifier, inst, is_scalar(result), "a scalar"); break;
    case OP_METATYPE: expect(verifier, inst, result->kind == TYPE_METATYPE, "a metatype"); break;
    case OP_TRAP_IF:
    case OP_COND_BR: expect_bool(verifier, inst, first); break;
    case OP_SELECT:
        expect_bool(verifier, inst, first);
        expect_type(verifier, inst, operand_type(inst, 1), result);
        expect_type(verifier, inst, operand_type(inst, 2), result);
        expect(verifier, inst, type_is_trivial(verifier->types, result), "a trivial type");
        break;
    case OP_COPY_VALUE: expect_type(verifier, inst, first, result); break;
    case OP_RETYPE:
        expect(verifier, inst, (first->kind == TYPE_ADDRESS) == (result->kind == TYPE_ADDRESS),
               "two addresses or two values");
        break;
    case OP_ENUM_TAG: expect(verifier, inst, is_enum(ir_pointee(first)), "an enum"); break;
    case OP_INIT_EXISTENTIAL:
        expect(verifier, inst, result->kind == TYPE_EXISTENTIAL, "an existential");
        break;
    case OP_INIT_EXISTENTIAL_ADDR:
    case OP_EXISTENTIAL_VALUE:
        expect(verifier, inst, ir_pointee(first)->kind == TYPE_EXISTENTIAL, "an existential");
        break;
    case OP_CHECKED_CAST:
        expect(verifier, inst, type_wrapped(verifier->types, made_type(verifier, inst)),
               "an optional result");
        break;
    case OP_ALLOC_STACK: expect_address(verifier, inst, result); break;
    case OP_GLOBAL_ADDR:
        expect_type(verifier, inst, result, type_address(verifier->types, inst->global->type));
        break;
    case OP_ALLOC_REF: expect(verifier, inst, type_is_class(result), "a class"); break;
    case OP_BR:
        FOR_EACH (argument, inst->successors[0]->arguments)
            expect_type(verifier, inst, operand_type(inst, argument_index), argument->type);
        break;
    default: break;
    }
}

typedef void (*Check)(Verifier *verifier, const Inst *inst);

static Check check_for(Opcode opcode) {
    if (opcode >= OP_ADD && opcode <= OP_CONVERT)
        return check_scalar;
    if (opcode == OP_ALLOC_BOX || opcode == OP_PROJECT_BOX ||
        (opcode >= OP_BUFFER_EMPTY && opcode <= OP_BUFFER_SET_COUNT))
        return check_container;
    switch (opcode) {
    case OP_EXTRACT:
    case OP_TAKE_FIELD:
    case OP_ENUM_PAYLOAD:
    case OP_TAKE_PAYLOAD:
    case OP_FIELD_ADDR:
    case OP_REF_FIELD_ADDR:
    case OP_ENUM_PAYLOAD_ADDR:
    case OP_INIT_ENUM_ADDR: return check_projection;
    case OP_OPEN_CELL:
    case OP_CELL_ADDR:
    case OP_FREE_CELL: return check_cell;
    case OP_AGGREGATE:
    case OP_ENUM: return check_construction;
    case OP_LOAD:
    case OP_LOAD_BORROW:
    case OP_STORE:
    case OP_COPY_ADDR:
    case OP_DESTROY_ADDR:
    case OP_INJECT_ENUM_ADDR:
    case OP_MOVE_ELEMENTS:
    case OP_IS_UNIQUE:
    case OP_CHECK_ACCESS:
    case OP_BEGIN_ACCESS:
    case OP_END_APPLY: return check_memory;
    case OP_PARTIAL_APPLY:
    case OP_THIN_TO_THICK: return check_closure;
    case OP_APPLY:
    case OP_BEGIN_APPLY:
    case OP_TRY_APPLY: return check_call;
    case OP_SWITCH_ENUM:
    case OP_SWITCH_VALUE: return check_switch;
    case OP_RETURN:
    case OP_THROW:
    case OP_YIELD: return check_exit;
    default: return check_simple;
    }
}

static void check_value(Verifier *verifier, const Value *value, const Inst *inst) {
    const Type *type = value->type;
    if (!verifier_require(verifier,
                          !(type->contents & (CONTAINS_VARIABLE | CONTAINS_OPAQUE | CONTAINS_ERROR)), inst,
                          "a type is unresolved"))
        return;
    verifier_require(verifier, verifier->function->signature || type_is_concrete(type), inst,
                     "a type is generic, but the function is not");
    if (is_lowered(verifier))
        verifier_require(verifier, !type_is_address_only(verifier->types, type), inst,
                         "an address-only value is not in memory");
}

void verify_types(Verifier *verifier) {
    FOR_EACH (parameter, verifier->function->parameters)
        verifier_require(verifier,
                         is_lowered(verifier) || parameter->type->kind != TYPE_ADDRESS ||
                             parameter->ownership == OWNERSHIP_NONE,
                         NULL, "'inout' parameter %u has an ownership", parameter_index);
    FOR_EACH (block, verifier->flow->order) {
        FOR_EACH (argument, block->arguments)
            check_value(verifier, argument, block->first);
        FOR_INSTS (inst, block) {
            if (inst->result)
                check_value(verifier, inst->result, inst);
            if (verifier->problem)
                return;
            check_for(inst->opcode)(verifier, inst);
        }
    }
}
