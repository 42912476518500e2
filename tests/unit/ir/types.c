/* types.c: tests interning, substitution, fields and the reduction of types under signatures. */
#include "ir/nominal.h"

#include <criterion/criterion.h>

static Arena arena;
static NameTable names = {.arena = &arena};
static TypeContext *types;
static Nominal *iterator;
static Nominal *collection;
static Nominal *list;
static const Type *integer;

static Name name(const char *text) {
    return name_of(&names, text);
}

static const Type *member(const Type *base, const char *text) {
    return type_member(types, base, name(text));
}

static const Type *list_of(const Type *element) {
    return type_nominal(types, list, (TypeList){&element, 1, 1});
}

static void conforms(RequirementList *requirements, const Type *subject, Nominal *protocol) {
    VECTOR_PUSH(&arena, requirements, (Requirement){REQUIREMENT_CONFORMS, subject, protocol, NULL});
}

static void same(RequirementList *requirements, const Type *left, const Type *right) {
    VECTOR_PUSH(&arena, requirements, (Requirement){REQUIREMENT_SAME, left, NULL, right});
}

static void declare_protocols(void) {
    iterator = nominal_new(types, NOMINAL_PROTOCOL, name("Iterating"));
    VECTOR_PUSH(&arena, &iterator->associated_names, name("Element"));
    collection = nominal_new(types, NOMINAL_PROTOCOL, name("Collecting"));
    VECTOR_PUSH(&arena, &collection->associated_names, name("Element"));
    VECTOR_PUSH(&arena, &collection->associated_names, name("Iterator"));
    VECTOR_PUSH(&arena, &collection->associated_names, name("Part"));
    const Type *self = type_new_parameter(types, name("Self"), 0);
    const Type *part = member(self, "Part");
    conforms(&collection->requirements, member(self, "Iterator"), iterator);
    same(&collection->requirements, member(member(self, "Iterator"), "Element"), member(self, "Element"));
    conforms(&collection->requirements, part, collection);
    same(&collection->requirements, member(part, "Element"), member(self, "Element"));
    same(&collection->requirements, member(part, "Part"), part);
}

/* struct List<Item>: Collecting { var first: Item } */
static void declare_list(void) {
    list = nominal_new(types, NOMINAL_STRUCT, name("List"));
    const Type *item = type_new_parameter(types, name("Item"), 0);
    VECTOR_PUSH(&arena, &list->fields, (Field){.name = name("first"), .type = item});
    Conformance *conformance = ARENA_NEW(&arena, Conformance);
    *conformance = (Conformance){.nominal = list, .protocol = collection};
    VECTOR_PUSH(&arena, &conformance->associated_types, (TypeElement){name("Element"), item, 0});
    VECTOR_PUSH(&arena, &conformance->associated_types, (TypeElement){name("Part"), list_of(item), 0});
    VECTOR_PUSH(&arena, &list->conformances, conformance);
}

static void set_up(void) {
    types = type_context_new(&arena, &names);
    Nominal *scalar = nominal_new(types, NOMINAL_STRUCT, name("Int"));
    scalar->builtin = BUILTIN_INT64;
    integer = type_nominal(types, scalar, (TypeList){0});
    declare_protocols();
    declare_list();
}

static void tear_down(void) {
    arena_free(&arena);
}

static const Type *add_collection(Signature *signature, const char *text) {
    const Type *parameter = type_new_parameter(types, name(text), signature->parameters.count);
    VECTOR_PUSH(&arena, &signature->parameters, parameter);
    conforms(&signature->requirements, parameter, collection);
    return parameter;
}

TestSuite(types, .init = set_up, .fini = tear_down);

Test(types, equal_types_are_one_pointer) {
    cr_assert_eq(list_of(integer), list_of(integer));
    TypeElement element = {.type = integer};
    TypeElementList elements = {&element, 1, 1};
    const Type *plain = type_function(types, elements, integer, false);
    cr_assert_neq(plain, type_function(types, elements, integer, true));
    element.flags = ELEMENT_NONESCAPING;
    cr_assert_neq(plain, type_function(types, elements, integer, false));
}

Test(types, substitution_resolves_members) {
    const Type *parameter = type_new_parameter(types, name("C"), 0);
    const Type *argument = list_of(integer);
    const Type *type = list_of(member(member(parameter, "Part"), "Element"));
    cr_assert_eq(type_substitute(types, type, (TypeList){&argument, 1, 1}), list_of(integer));
    cr_assert_str_eq(type_text(types, type), "List<C.Part.Element>");
}

Test(types, fields_decide_traits) {
    const Type *parameter = type_new_parameter(types, name("T"), 0);
    cr_assert_eq(type_field(types, list_of(integer), 0), integer);
    cr_assert(type_is_trivial(types, list_of(list_of(integer))));
    cr_assert_not(type_is_trivial(types, list_of(parameter)));
    cr_assert(type_is_address_only(types, list_of(type_any(types))));
}

Test(types, recursive_requirements_reduce) {
    Signature signature = {0};
    const Type *c = add_collection(&signature, "C");
    const Type *deep = member(member(member(c, "Part"), "Part"), "Part");
    cr_assert_eq(signature_reduce(types, &signature, deep), member(c, "Part"));
    cr_assert_eq(signature_reduce(types, &signature, member(member(deep, "Iterator"), "Element")),
                 member(c, "Element"));
    cr_assert(type_conforms(types, &signature, member(deep, "Iterator"), iterator));
    cr_assert_not(type_conforms(types, &signature, member(c, "Element"), iterator));
}

Test(types, same_type_requirements_spread) {
    Signature signature = {0};
    const Type *a = add_collection(&signature, "A");
    const Type *b = add_collection(&signature, "B");
    same(&signature.requirements, member(a, "Element"), member(member(b, "Iterator"), "Element"));
    same(&signature.requirements, member(b, "Part"), list_of(integer));
    cr_assert_eq(signature_reduce(types, &signature, member(member(a, "Part"), "Element")), integer);
    cr_assert_eq(signature_reduce(types, &signature, member(a, "Part")), member(a, "Part"));
}

Test(types, opaque_types_show_only_their_constraint) {
    TypeElement binding = {name("Element"), integer, 0};
    Opaque opaque = {.constraint = type_existential(types, (NominalList){&collection, 1, 1}, NULL,
                                                    (TypeElementList){&binding, 1, 1}),
                     .underlying = list_of(integer)};
    const Type *part = member(type_opaque(types, &opaque, (TypeList){0}), "Part");
    cr_assert_eq(part->kind, TYPE_MEMBER);
    cr_assert_eq(member(part, "Element"), integer);
    cr_assert_eq(type_specialize(types, part, (TypeList){0}, NULL), list_of(integer));
}
