/* initializers.c: the initializers that a type has without writing them: default, memberwise and inherited.
 */
#include "frontend/check/decl/internal.h"

bool nominal_has_initial_values(Checker *checker, Nominal *nominal) {
    DeclList properties = nominal_stored_members(checker, nominal);
    FOR_EACH (property, properties)
        if (!property->binding->value)
            return false;
    return true;
}

static void add_default(Checker *checker, Decl *type) {
    SourceText text = {0};
    source_text_add(checker, &text, "init() {}");
    synthesize_member(checker, type, text);
}

static bool is_in_memberwise(const Decl *property) {
    const Decl *binding = property->binding;
    if (!binding->value)
        return true;
    const Pattern *pattern =
        binding->pattern->kind == PATTERN_TYPED ? binding->pattern->inner : binding->pattern;
    return pattern->kind == PATTERN_VARIABLE && !(property->modifiers & MODIFIER_LET);
}

/* The types in the text are only placeholders: each parameter takes that of its source. A lazy property's
 * parameter is optional, and is assigned once the rest is complete. */
static SourceText memberwise_text(Checker *checker, DeclList properties) {
    SourceText text = {0};
    source_text_add(checker, &text, "init(");
    FOR_EACH (property, properties)
        source_text_add(checker, &text, "%s`%s`: Any%s", property_index ? ", " : "", property->name,
                        property->modifiers & MODIFIER_LAZY ? " = nil" : "");
    source_text_add(checker, &text, ") {\n");
    FOR_EACH (property, properties)
        if (!(property->modifiers & MODIFIER_LAZY))
            source_text_add(checker, &text, "self.`%s` = `%s`\n", property->name, property->name);
    FOR_EACH (property, properties)
        if (property->modifiers & MODIFIER_LAZY)
            source_text_add(checker, &text, "if let given = `%s` { self.`%s` = given }\n", property->name,
                            property->name);
    source_text_add(checker, &text, "}");
    return text;
}

static void add_memberwise(Checker *checker, Decl *type) {
    DeclList properties = {0};
    DeclList stored = nominal_stored_members(checker, type->nominal);
    FOR_EACH (property, stored)
        if (is_in_memberwise(property))
            VECTOR_PUSH(checker->arena, &properties, property);
    if (nominal_has_initial_values(checker, type->nominal))
        add_default(checker, type);
    if (properties.count == 0)
        return;
    Decl *initializer = synthesize_member(checker, type, memberwise_text(checker, properties));
    initializer->is_memberwise = true;
    FOR_EACH (property, properties) {
        decl_state(checker, initializer->parameters.items[property_index])->source.decl = property;
        if (!(property->modifiers & MODIFIER_LAZY))
            initializer->modifiers |= property->modifiers & MODIFIER_PRIVATE;
    }
}

static SourceText inherited_text(Checker *checker, const Decl *original) {
    SourceText text = {0};
    source_text_add(checker, &text, "%s init%s(",
                    original->modifiers & MODIFIER_REQUIRED ? "required" : "override",
                    original->modifiers & MODIFIER_FAILABLE ? "?" : "");
    FOR_EACH (parameter, original->parameters)
        source_text_add(checker, &text, parameter->label ? "%s`%s` argument%u: Any" : "%s%s argument%u: Any",
                        parameter_index ? ", " : "", parameter->label ? parameter->label : "_",
                        parameter_index);
    bool throws = original->modifiers & MODIFIER_THROWS;
    source_text_add(checker, &text, ") %s super.init(",
                    !throws                                   ? "{"
                    : original->modifiers & MODIFIER_RETHROWS ? "rethrows { try"
                                                              : "throws { try");
    FOR_EACH (parameter, original->parameters) {
        source_text_add(checker, &text, "%s", parameter_index ? ", " : "");
        if (parameter->label)
            source_text_add(checker, &text, "`%s`: ", parameter->label);
        source_text_add(checker, &text, "%sargument%u%s",
                        parameter->parameter_flags & PARAMETER_INOUT ? "&" : "", parameter_index,
                        parameter->parameter_flags & PARAMETER_AUTOCLOSURE ? "()" : "");
    }
    source_text_add(checker, &text, ") }");
    return text;
}

static void add_inherited(Checker *checker, Decl *class, Decl *original) {
    Decl *initializer = synthesize_member(checker, class, inherited_text(checker, original));
    Member source = inherited_member(checker, class->nominal, original);
    DeclState *state = decl_state(checker, initializer);
    initializer->signature = signature_rebase(checker, decl_signature(checker, class), &source);
    state->parameters = initializer->signature ? initializer->signature->parameters : (TypeList){0};
    state->parameters.capacity = state->parameters.count;
    state->has_signature = state->has_parameters = true;
    FOR_EACH (parameter, initializer->parameters) {
        Decl *model = original->parameters.items[parameter_index];
        parameter->parameter_flags = model->parameter_flags;
        decl_state(checker, parameter)->source = (Member){model, source.substitutions};
    }
}

static void add_class_initializers(Checker *checker, Decl *class) {
    if (!nominal_has_initial_values(checker, class->nominal))
        return;
    const Type *superclass = nominal_header(checker->types, class->nominal)->superclass;
    if (!superclass) {
        add_default(checker, class);
        return;
    }
    DeclList inherited = own_members(checker, superclass->nominal, checker_name(checker, "init"));
    FOR_EACH (original, inherited)
        if (decl_is_designated(original) && !(original->modifiers & MODIFIER_PRIVATE) &&
            !class_overrides(checker, class->nominal, original))
            add_inherited(checker, class, original);
}

void synthesize_initializers(Checker *checker, Nominal *nominal) {
    Decl *type = nominal->declaration;
    FOR_EACH (member, type->members)
        if (member->kind == DECL_INITIALIZER && !(member->modifiers & MODIFIER_CONVENIENCE))
            return;
    if (type->kind == DECL_CLASS)
        add_class_initializers(checker, type);
    else if (type->kind == DECL_STRUCT && !nominal->builtin)
        add_memberwise(checker, type);
}
