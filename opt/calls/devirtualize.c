/* devirtualize.c: the pass `devirtualize`. Calls a class method directly where the object was made nearby or
 * its class is final, and opens an existential at compile time where it was filled nearby. */
#include "opt/calls/devirtualize.h"

#include "opt/calls/call.h"
#include "opt/scalar/origin.h"

static TypeList with_type_at(Pass *pass, TypeList types, uint32_t index, const Type *type) {
    TypeList copy = {0};
    for (uint32_t i = 0; i < types.count || i == index; i++)
        VECTOR_PUSH(pass->module->arena, &copy, i == index ? type : types.items[i]);
    return copy;
}

TypeList devirtualize_substitutions(Pass *pass, const Inst *call, Implementation implementation,
                                    const Type *self) {
    return implementation_substitutions(pass->module, implementation,
                                        with_type_at(pass, call->substitutions, 0, self));
}

bool devirtualize_method(Pass *pass, Inst *call, const Type *self) {
    Implementation implementation = module_implementation(pass->module, call->method, self->nominal);
    if (!implementation.function)
        return false;
    TypeList types = devirtualize_substitutions(pass, call, implementation, self);
    call_redirect(pass, call, (Target){implementation.function, types, ir_operands(pass->scratch, call)});
    return true;
}

void devirtualize_open(Pass *pass, Inst *call, Value *opened) {
    const Type *existential = ir_operand(call, call->index)->type;
    const Type *held = existential->kind == TYPE_EXISTENTIAL ? opened->type : opened->type->base;
    ValueList arguments = ir_operands(pass->scratch, call);
    arguments.items[call->index] = opened;
    TypeList types = with_type_at(pass, call->substitutions, call->substitutions.count, held);
    call_redirect(pass, call, (Target){call->function, types, arguments});
}

static bool open_known_existential(Pass *pass, Inst *call) {
    Value *existential = origin_of(ir_operand(call, call->index));
    Value *opened = NULL;
    if (ir_defined_by(existential, OP_INIT_EXISTENTIAL))
        opened = ir_operand(existential->inst, 0);
    else if (ir_defined_by(existential, OP_METATYPE))
        opened = existential;
    if (!opened || !origin_exact_type(opened))
        return false;
    if (type_is_class_bound(pass->types, ir_operand(call, call->index)->type) &&
        origin_exact_type(opened) != opened->type) {
        Builder builder = builder_before(call);
        opened = build_retype(&builder, opened, origin_exact_type(opened));
    }
    devirtualize_open(pass, call, opened);
    return true;
}

static bool call_known_class(Pass *pass, Inst *call) {
    const Type *type = origin_exact_type(ir_operand(call, 0));
    if (type && type->kind == TYPE_METATYPE)
        type = type->base;
    return type && type_is_class(type) && devirtualize_method(pass, call, type);
}

bool devirtualize(Pass *pass, Function *function) {
    bool changed = false;
    InstList calls = call_collect(pass, function);
    FOR_EACH (call, calls) {
        if (call->callee == CALLEE_CLASS)
            changed |= call_known_class(pass, call);
        else if (call->callee == CALLEE_OPEN)
            changed |= open_known_existential(pass, call);
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
