/* counting.c: retains and releases. They are in line where code is hot, and calls where it should be small.
 */
#include "jit/generate/emitter.h"

#include "runtime/counts.h"

enum { MOST_OWNERS_IN_LINE = 4 };

typedef enum Adjustment { ADJUSTMENT_RETAIN, ADJUSTMENT_RELEASE } Adjustment;

static void adjust(Emitter *emitter, Adjustment adjustment, Datum datum);

Expr generate_header(Emitter *emitter, Expr object) {
    return gcc_at(emitter->gcc, object, offsetof(ApusObject, header), SCALAR_HEADER);
}

Expr generate_is_shared(Emitter *emitter, Expr object) {
    return gcc_binary_constant(emitter->gcc, OPERATOR_GREATER_EQUAL, generate_header(emitter, object),
                               APUS_ONE_REFERENCE);
}

/* Under the collector a count only serves copy-on-write, which only the library does. */
static bool is_counted(const Emitter *emitter, Owner owner) {
    if (!emitter->generator->options.collects_garbage)
        return true;
    Builtin builtin = type_builtin(owner.type);
    return builtin == BUILTIN_BUFFER || builtin == BUILTIN_REFERENCE ||
           (type_is_class(owner.type) && owner.type->nominal->is_library);
}

static void add_to_tally(Gcc *gcc, Expr tallies, Expr row, ApusCounter counter, Expr amount) {
    Expr offset =
        gcc_binary_constant(gcc, OPERATOR_MULTIPLY, gcc_convert(gcc, row, SCALAR_INT64), sizeof(ApusTally));
    Expr count = gcc_at(gcc, gcc_advance(gcc, tallies, offset), counter * sizeof(uint64_t), SCALAR_HEADER);
    gcc_assign(gcc, count, gcc_binary(gcc, OPERATOR_ADD, count, amount));
}

/* What `apus_count_if_tracked` does. A call would triple the time of a loop that mostly retains. */
static void tally(Emitter *emitter, ApusCounter counter, Expr header) {
    Gcc *gcc = emitter->gcc;
    const Generator *generator = emitter->generator;
    header = gcc_hold(gcc, header);
    Expr flags = gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, header, __builtin_ctz(APUS_IS_TRACKED));
    Expr amount = gcc_binary_constant(gcc, OPERATOR_AND, flags, 1);
    add_to_tally(gcc, gcc_at(gcc, generator->tallies, offsetof(ApusTallies, by_site), SCALAR_POINTER),
                 gcc_at(gcc, generator->state, offsetof(ApusState, site), SCALAR_UINT32), counter, amount);
    add_to_tally(gcc, gcc_offset(gcc, generator->tallies, offsetof(ApusTallies, by_type)),
                 gcc_binary_constant(gcc, OPERATOR_AND, header, APUS_TYPE_MASK), counter, amount);
}

static void add_to_count(Emitter *emitter, Expr object, int64_t amount) {
    Expr header = generate_header(emitter, object);
    if (emitter->generator->options.counts)
        tally(emitter, amount > 0 ? APUS_RETAINS : APUS_RELEASES, header);
    gcc_assign(emitter->gcc, header,
               gcc_binary_constant(emitter->gcc, OPERATOR_ADD, header, amount * APUS_ONE_REFERENCE));
}

static Expr is_object(Emitter *emitter, Expr reference) {
    Expr word = gcc_convert(emitter->gcc, reference, SCALAR_INT64);
    return gcc_binary_constant(emitter->gcc, OPERATOR_GREATER_EQUAL, word, LAYOUT_FIRST_ADDRESS);
}

static GccBlock *if_object(Emitter *emitter, Owner owner, Expr reference) {
    return gcc_if(emitter->gcc, owner.may_be_no_address ? is_object(emitter, reference) : reference);
}

GccBlock *generate_if_last_release(Emitter *emitter, Owner owner, Expr reference) {
    Gcc *gcc = emitter->gcc;
    GccBlock *after = if_object(emitter, owner, reference);
    GccBlock *last = gcc_block(gcc);
    add_to_count(emitter, reference, -1);
    gcc_branch(gcc, gcc_binary_constant(gcc, OPERATOR_LESS, generate_header(emitter, reference), 0), last,
               after);
    gcc_enter(gcc, last);
    return after;
}

static void adjust_in_line(Emitter *emitter, Adjustment adjustment, Owner owner, Expr reference) {
    if (reference.weight)
        reference = gcc_hold(emitter->gcc, reference);
    bool releases = adjustment == ADJUSTMENT_RELEASE;
    GccBlock *after = (releases ? generate_if_last_release : if_object)(emitter, owner, reference);
    if (releases)
        generate_destroy(emitter, owner.type, reference);
    else
        add_to_count(emitter, reference, 1);
    gcc_join(emitter->gcc, after);
}

static void adjust_reference(Emitter *emitter, Adjustment adjustment, Owner owner, Expr reference,
                             bool may_inline) {
    if (reference.is_constant || !is_counted(emitter, owner))
        return;
    if (may_inline && !emitter->is_cold)
        adjust_in_line(emitter, adjustment, owner, reference);
    else
        generate_runtime(emitter, adjustment == ADJUSTMENT_RETAIN ? "apus_retain" : "apus_release",
                         EXPRS(reference));
}

static void adjust_case(Emitter *emitter, Adjustment adjustment, Datum subject, uint32_t index) {
    ExprList pieces = generate_unpack_case(emitter, subject, index);
    if (shape_case_is_indirect(&emitter->generator->shapes, subject.type, index))
        adjust_reference(emitter, adjustment, (Owner){.type = subject.type}, pieces.items[0], true);
    else
        adjust(emitter, adjustment,
               (Datum){.type = type_field(emitter->types, subject.type, index), .pieces = pieces});
}

/* Cases that are adjusted alike share their code. */
static const Type *case_key(Emitter *emitter, const Type *type, uint32_t index) {
    return shape_case_is_indirect(&emitter->generator->shapes, type, index)
               ? type
               : type_field(emitter->types, type, index);
}

static void adjust_enum(Emitter *emitter, Adjustment adjustment, const Type *type) {
    Gcc *gcc = emitter->gcc;
    const Shape *shape = generate_shape(emitter, type);
    GccBlock *dispatch = gcc_block(gcc);
    GccBlock *done = gcc_block(gcc);
    gcc_jump(gcc, dispatch);
    VECTOR(GccCase) cases = {0};
    Map blocks = {0};
    for (uint32_t i = 0; i < shape->cases.case_count; i++) {
        const Shape *payload = shape_of_case(&emitter->generator->shapes, type, i);
        if (!payload || payload->owners.count == 0)
            continue;
        GccBlock *block = map_get(&blocks, case_key(emitter, type, i));
        if (!block) {
            block = gcc_block(gcc);
            map_put(emitter->arena, &blocks, case_key(emitter, type, i), block);
            gcc_enter(gcc, block);
            adjust_case(emitter, adjustment, (Datum){.type = type, .pieces = emitter->parameters}, i);
            gcc_jump(gcc, done);
        }
        VECTOR_PUSH(emitter->arena, &cases, (GccCase){i, block});
    }
    gcc_enter(gcc, dispatch);
    gcc_switch(gcc, emitter->parameters.items[shape->tag_piece], cases.items, cases.count, done);
    gcc_enter(gcc, done);
    gcc_return(gcc, NO_EXPRS);
}

static void generate_enum_retainer(Emitter *emitter, const Routine *routine) {
    adjust_enum(emitter, ADJUSTMENT_RETAIN, routine->type);
}

static void generate_enum_releaser(Emitter *emitter, const Routine *routine) {
    adjust_enum(emitter, ADJUSTMENT_RELEASE, routine->type);
}

static void call_enum_helper(Emitter *emitter, Adjustment adjustment, const Type *type, ExprList pieces) {
    Generator *generator = emitter->generator;
    bool retains = adjustment == ADJUSTMENT_RETAIN;
    Routine request = {.emit = retains ? generate_enum_retainer : generate_enum_releaser,
                       .type = type,
                       .is_cold = emitter->is_cold};
    Routine *routine = generator_find(generator, request);
    if (!routine) {
        const char *name =
            arena_format(emitter->arena, "%s %s", retains ? "retain" : "release", type->nominal->name);
        routine =
            generator_add(generator, request, name,
                          (Prototype){.parameters = shape_scalars(&generator->shapes, type)}, (Span){0});
    }
    gcc_call(emitter->gcc, routine->handle, pieces);
}

static ExprList pieces_of_owner(Emitter *emitter, Datum datum, Owner owner) {
    uint32_t count = owner.is_enum ? generate_shape(emitter, owner.type)->pieces.count : 1;
    if (!datum_is_in_memory(datum))
        return (ExprList){datum.pieces.items + owner.piece, count, 0};
    const Piece *pieces = generate_shape(emitter, datum.type)->pieces.items + owner.piece;
    ExprList loaded = {0};
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(emitter->arena, &loaded, generate_piece_at(emitter, datum.address, pieces[i]));
    return loaded;
}

static void adjust_address_only(Emitter *emitter, Adjustment adjustment, Datum datum) {
    bool retains = adjustment == ADJUSTMENT_RETAIN;
    if (datum.type->kind == TYPE_EXISTENTIAL)
        generate_runtime(emitter, retains ? "apus_existential_retain" : "apus_existential_release",
                         EXPRS(datum.address));
    else
        generate_runtime(emitter, retains ? "apus_value_retain" : "apus_value_release",
                         EXPRS(datum.address, generate_descriptor(emitter, datum.type)));
}

static void adjust(Emitter *emitter, Adjustment adjustment, Datum datum) {
    if (type_is_address_only(emitter->types, datum.type)) {
        adjust_address_only(emitter, adjustment, datum);
        return;
    }
    const Shape *shape = generate_shape(emitter, datum.type);
    FOR_EACH (owner, shape->owners) {
        ExprList pieces = pieces_of_owner(emitter, datum, owner);
        if (owner.is_enum)
            call_enum_helper(emitter, adjustment, owner.type, pieces);
        else
            adjust_reference(emitter, adjustment, owner, pieces.items[0],
                             shape->owners.count <= MOST_OWNERS_IN_LINE);
    }
}

void generate_retain(Emitter *emitter, Datum datum) {
    adjust(emitter, ADJUSTMENT_RETAIN, datum);
}

void generate_release(Emitter *emitter, Datum datum) {
    adjust(emitter, ADJUSTMENT_RELEASE, datum);
}

void generate_count_adjustment(Emitter *emitter, Inst *inst) {
    adjust(emitter, inst->opcode == OP_RETAIN_VALUE ? ADJUSTMENT_RETAIN : ADJUSTMENT_RELEASE,
           generate_operand(emitter, inst, 0));
}

void generate_is_unique(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Expr reference = generate_identity(emitter, generate_operand(emitter, inst, 0));
    Expr result = gcc_local(gcc, SCALAR_FLAG);
    gcc_assign(gcc, result, gcc_integer(gcc, SCALAR_FLAG, false));
    GccBlock *after = gcc_if(gcc, is_object(emitter, reference));
    gcc_assign(gcc, result, gcc_negate(gcc, generate_is_shared(emitter, reference)));
    gcc_join(gcc, after);
    generate_result(emitter, inst, result);
}

static bool may_be_counted(const Inst *inst) {
    switch (inst->opcode) {
    case OP_ALLOC_STACK:
    case OP_STORE: return false;
    case OP_ENUM:
    case OP_TAKE_PAYLOAD:
    case OP_OPEN_CELL:
    case OP_FREE_CELL:
    case OP_PARTIAL_APPLY:
    case OP_CHECKED_CAST:
    case OP_INIT_EXISTENTIAL_ADDR:
    case OP_EXISTENTIAL_VALUE:
    case OP_RETAIN_VALUE: return true;
    default: return opcode_info(inst->opcode)->effects & (EFFECT_CALLS | EFFECT_RELEASES | EFFECT_IDENTITY);
    }
}

/* Library code that was not inlined charges the site that was current when it was entered. */
void generate_charge(Emitter *emitter, const Inst *inst) {
    if (!emitter->entry_site.node || !may_be_counted(inst))
        return;
    Generator *generator = emitter->generator;
    const Site *place = site_in_user_code(generator->module, inst->site);
    uint32_t site = place ? tables_site(&generator->tables, emitter->line, place->function) : 0;
    if (site != emitter->known_site)
        gcc_assign(emitter->gcc,
                   gcc_at(emitter->gcc, generator->state, offsetof(ApusState, site), SCALAR_UINT32),
                   place ? generate_integer(emitter, site) : emitter->entry_site);
    bool runs_other_code = opcode_info(inst->opcode)->effects & (EFFECT_CALLS | EFFECT_RELEASES);
    emitter->known_site = runs_other_code ? APUS_NONE : site;
}
