/* key_paths.c: a key path is an object that holds a closure to read it and perhaps one to write it. Its
 * indices are evaluated where it is formed, and captured. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/places.h"

#include <string.h>

typedef struct PathOrigin {
    Origin origin;
    Expr *chain;
    ExprList indices;
} PathOrigin;

typedef struct Path {
    PathOrigin code;
    const Type *root;
    const char *text;
    ValueList indices;
} Path;

static const char *component_text(Emitter *out, const Expr *component) {
    switch (component->kind) {
    case EXPR_PROPERTY: return arena_format(out->arena, ".%s", component->decl->name);
    case EXPR_ELEMENT: return arena_format(out->arena, ".%u", component->index);
    case EXPR_INDEX: return ".subscript";
    case EXPR_BIND_OPTIONAL: return "?";
    case EXPR_FORCE: return "!";
    default: return "";
    }
}

static void evaluate_components(Emitter *out, const Expr *component, Path *path) {
    Arena *arena = out->lowering->arena;
    if (component->kind == EXPR_KEY_PATH_ROOT) {
        path->root = lower_type(out, component->type);
        path->text = arena_format(arena, "\\%s", type_text(out->types, path->root));
        return;
    }
    evaluate_components(out, component->base, path);
    path->text = arena_format(arena, "%s%s", path->text, component_text(out, component));
    FOR_EACH (argument, component->arguments) {
        VECTOR_PUSH(arena, &path->code.indices, argument.value);
        VECTOR_PUSH(out->arena, &path->indices, lower_expr(out, argument.value));
    }
}

static void emit_path_accessor(Emitter *out, const Origin *origin) {
    const PathOrigin *path = (const PathOrigin *)origin;
    ValueList parameters = out->function->parameters;
    out->substitutions = origin->reference.substitutions;
    out->key_path_root = parameters.items[0];
    FOR_EACH (index, path->indices)
        map_put(out->arena, &out->evaluated, index,
                parameters.items[parameters.count - path->indices.count + index_index]);
    if (origin->reference.entry == ENTRY_SET)
        place_write(out, lower_place(out, path->chain, true), parameters.items[1]);
    Value *result =
        origin->reference.entry == ENTRY_SET ? build_void(&out->builder) : lower_expr(out, path->chain);
    target_jump(out, out->on_return, convert_value(out, result, out->function->result));
}

static Value *path_accessor(Emitter *out, Path *path, Entry entry, TypeList parameters, const Type *result) {
    TypeElementList elements = {0};
    FOR_EACH (type, parameters)
        VECTOR_PUSH(out->arena, &elements, (TypeElement){.type = type});
    path->code.origin = (Origin){emit_path_accessor, {.entry = entry, .substitutions = out->substitutions}};
    Function *thunk = thunk_new(out, path->text, true, &path->code, sizeof path->code);
    return thunk_close(out, thunk, type_function(out->types, elements, result, false), path->indices);
}

static Value *path_identity(Emitter *out, const Path *path) {
    Nominal *any_hashable = library_nominal(out->lowering->checker, "AnyHashable");
    const Type *element = type_nominal(out->types, any_hashable, NO_TYPES);
    ValueList indices = {0};
    FOR_EACH (index, path->indices)
        VECTOR_PUSH(out->arena, &indices, convert_value(out, index, element));
    return emit_array(out, element, indices);
}

Value *lower_key_path(Emitter *out, Expr *expr) {
    Path path = {.code.chain = expr->base};
    evaluate_components(out, expr->base, &path);
    emitter_locate(out, expr->span);
    const Type *type = lower_type(out, expr->type);
    const Type *value = lower_type(out, expr->base->type);
    Value *getter = path_accessor(out, &path, ENTRY_GET, TYPES(path.root), value);
    if (type->kind == TYPE_FUNCTION)
        return convert_value(out, getter, type);

    Value *text = emit_string(out, (Text){path.text, strlen(path.text)});
    Value *indices = path_identity(out, &path);
    Nominal *writable = library_nominal(out->lowering->checker, "WritableKeyPath");
    if (!type_ancestor(out->types, type, writable))
        return convert_value(
            out, call_library(out, "_makeKeyPath", TYPES(path.root, value), VALUES(text, indices, getter)),
            type);
    Value *setter = path_accessor(out, &path, ENTRY_SET, TYPES(type_address(out->types, path.root), value),
                                  type_void(out->types));
    return call_library(out, arena_format(out->arena, "_make%s", type->nominal->name),
                        TYPES(path.root, value), VALUES(text, indices, getter, setter));
}

Value *emit_key_path_read(Emitter *out, Value *root, Value *path) {
    static const char *const readers[] = {"_readAnyKeyPath", "_readPartialKeyPath", "_readKeyPath"};
    TypeList arguments = path->type->arguments;
    return call_library(out, readers[arguments.count], arguments, VALUES(root, path));
}

void emit_key_path_write(Emitter *out, Value *root_address, Value *path, Value *value) {
    const Type *root = path->type->arguments.items[0];
    /* The root of a path that goes through a reference may be of a subclass. */
    if (root_address->type->base != root)
        root_address =
            emit_temporary(out, convert_value(out, build_load(&out->builder, root_address, 0), root));
    call_library(out, "_writeKeyPath", path->type->arguments, VALUES(root_address, path, value));
}
