/* declarations.h: what the body checker and lowering may ask about declarations. Every answer is worked out
 * when first asked for and then remembered, so a script pays only for the part of the library it uses.
 *
 * A `context` is the innermost declaration, closure or file around the code that asks. Mistakes are reported
 * once, and give the error type. */
#pragma once

#include "frontend/frontend.h"
#include "frontend/syntax/parser.h"

struct Checker {
    Module *module;
    Arena *arena;
    NameTable *names;
    TypeContext *types;
    DiagnosticLog *log;
    SyntaxContext syntax;
    Decl *script;       /* the user's file; `@main` adds a last statement to it */
    bool has_main_type; /* the script's globals then start on first use */
    DeclList library_files;
    struct DeclTables *declarations; /* the declaration checker's own */
    struct BodyTables *bodies;       /* the body checker's own */
};

/* ---- Types as written ---- */

/* Where inference can fill in `_` and omitted generic arguments. */
typedef struct TypeHoles {
    void *state;
    const Type *(*new_unknown)(void *state, Span span);
    /* A requirement, already substituted, on generic arguments that hold unknowns. May be NULL. */
    void (*require)(void *state, Requirement requirement, Span span);
} TypeHoles;

/* Reduced by the context's signature. `holes` may be NULL. `T!` gives `T?`; `Self` in a class gives the
 * class; `some P` gives an opaque type whose declaration is `context`. */
const Type *resolve_type(Checker *checker, Decl *context, const TypeSyntax *syntax, const TypeHoles *holes);
/* The same for one SYNTAX_NAMED, but NULL and no diagnostic if no type has that name. With a `base`, the name
 * is a member of it. `syntax->base` is ignored. A protocol's name gives its existential. */
const Type *lookup_type(Checker *checker, Decl *context, const Type *base, const TypeSyntax *syntax,
                        const TypeHoles *holes);
/* The type of a parameter written `syntax` with ParameterFlags, as an element of a function type. */
TypeElement resolve_parameter(Checker *checker, Decl *context, const TypeSyntax *syntax, uint32_t flags,
                              const TypeHoles *holes);
/* Makes a local struct, enum, class, protocol or alias visible to type names within `scope`. Call it on
 * entering the braces. */
void declare_local_type(Checker *checker, Decl *decl, Span scope);
/* The same for the members of local types, which see the functions around them but not the variables. */
void declare_local_function(Checker *checker, Decl *decl, Span scope);
DeclList lookup_local_functions(Checker *checker, const Decl *context, Name name, Span span);

/* ---- One declaration ---- */

/* Fills in `type`, `signature`, `self` and `overridden`, also of its parameters, and returns `type`:
 * - a variable without an annotation has its binding checked; an optional `var` member or global without a
 *   value is given `nil`;
 * - an initializer returns Self, or Self? if it can fail; a case without a payload has the enum's type;
 * - a getter is (indices) -> T, a setter or observer (indices, value) -> Void, `_modify` (indices) -> inout
 * T, each with parameters of its own;
 * - a type or alias gives the type it declares.
 * `self` is a metatype in a static member, and PARAMETER_INOUT in a mutating one or a value type's
 * initializer. The binding of a lazy property has a `self` too. */
const Type *decl_type(Checker *checker, Decl *decl);
/* Of any declaration, closure or file: all that is in scope inside it. */
const Signature *decl_signature(Checker *checker, Decl *decl);
/* What a use must prove: the signature's requirements, less those that every instance of the enclosing
 * struct, enum or class meets anyway. */
RequirementList decl_requirements(Checker *checker, Decl *decl);
/* The type or extension that `decl` is a member of (for an accessor, its storage), or NULL. */
Decl *decl_container(const Decl *decl);
/* The nominal of that container, or NULL. */
Nominal *decl_owner(Checker *checker, const Decl *decl);
/* Self inside `context`: the innermost enclosing type's declared type, or a protocol's Self. Else NULL. */
const Type *decl_self_type(Checker *checker, Decl *context);
/* Declared in a protocol itself, not in an extension. Also true of such a declaration's accessors. */
bool decl_is_requirement(const Decl *decl);
/* Static members and enum cases, and accessors of static storage. */
bool decl_is_static(const Decl *decl);
bool decl_is_type(const Decl *decl);
bool decl_is_designated(const Decl *decl);
/* A named declaration at file level, outside all braces. */
bool decl_is_global(const Checker *checker, const Decl *decl);
bool decl_is_library(const Checker *checker, const Decl *decl);
/* Whether `private` lets code in `context` use it, or with `to_write` also `private(set)`. */
bool decl_is_accessible(Checker *checker, const Decl *decl, const Decl *context, bool to_write);
/* `name` is without the `@`. NULL if it is absent. */
const Attribute *decl_attribute(const Decl *decl, const char *name);
/* As in `move(from:to:)`. */
const char *decl_full_name(Checker *checker, const Decl *decl);

/* Itself, or inside optionals and arrays: what `rethrows` depends on. */
bool type_holds_throwing_function(const Type *type);
bool parameter_has_default(const Decl *parameter);
/* Checked, over the signature of the parameter's function. For a memberwise initializer it is the very node
 * that is the property's initial value. */
Expr *parameter_default(Checker *checker, Decl *parameter);

/* ---- Storage: variables and subscripts ---- */

/* It has memory of its own, with or without observers; lazy ones too. */
bool storage_is_stored(const Decl *storage);
bool storage_has_observers(const Decl *storage);
/* Leaves aside that an initializer may set a `let`. */
bool storage_is_settable(const Decl *storage);
/* Whether a method, or reading or writing an instance's storage, needs a mutable `self`. */
bool decl_is_mutating(Checker *checker, Decl *decl);
bool storage_read_mutates(Checker *checker, Decl *storage);
bool storage_write_mutates(Checker *checker, Decl *storage);
/* What its memory holds, as in Nominal.fields: `_Weak<T>` for `weak var: T?`, `_Unowned<T>` for `unowned: T`,
 * `_OptionalUnowned<T>` for `unowned: T?`, `T?` for `lazy: T`. Works for locals that have their type. */
const Type *storage_type(Checker *checker, Decl *variable);
/* A nominal's own stored properties, or its cases, in order, each with `index` set. */
DeclList nominal_stored_members(Checker *checker, Nominal *nominal);

/* ---- Lookup of values. Each declaration found still needs `decl_type`. ---- */

typedef struct Member {
    Decl *decl;
    /* For the parameters of its container: the arguments of the base or of its superclass, or the base itself
     * as a protocol's Self (an existential base must then be opened). Its own generic parameters follow. */
    TypeList substitutions;
} Member;

typedef VECTOR(Member) MemberList;

/* Instance and static members, cases, "init" and "subscript" of `base`, which is not a metatype and may hold
 * variables. Leaves out types, what is overridden or shadowed by a member of the same type that is always
 * available, initializers that are not inherited, and the requirements of a nominal base's protocols, whose
 * witnesses are found instead. Does not test `decl_requirements`. */
MemberList lookup_members(Checker *checker, Decl *context, const Type *base, Name name);
/* Variables, functions and types at file level; the user's shadow the library's. */
DeclList lookup_globals(Checker *checker, Decl *context, Name name);
/* Every global or static function of that name, of any fixity, except members that only restate or witness a
 * protocol's requirement. */
DeclList lookup_operator_functions(Checker *checker, Decl *context, Name name);
/* `fixity` is MODIFIER_PREFIX, MODIFIER_POSTFIX, or 0 for infix. NULL if it is not declared. A script that
 * declares one of the library's again changes it for its own uses. */
Decl *lookup_operator(Checker *checker, Span use, Name name, uint32_t fixity);
/* A NULL name gives DefaultPrecedence. */
Decl *lookup_precedence_group(Checker *checker, Name name);
bool precedence_is_higher(Checker *checker, Decl *group, Decl *other);
/* For spelling suggestions: the names of `base`'s members, or with NULL those at file level. */
NameList lookup_visible_names(Checker *checker, Decl *context, const Type *base);
/* Reports a name that was not found as unsupported, if it is a well-known one outside the subset. */
bool report_if_outside_subset(Checker *checker, Name name, Span span);
/* Whether Swift is known to have such a member, which Apus lacks. */
bool label_is_outside_subset(Name label);
bool member_is_outside_subset(const Checker *checker, const Type *base, Name name);

/* The library's first declaration of that name. A fault if there is none. */
Decl *library_decl(Checker *checker, const char *name);
Nominal *library_nominal(Checker *checker, const char *name);
/* By full name, such as "init(integerLiteral:)", "next()" or "count", in the nominal or its extensions. */
Decl *library_member(Checker *checker, Nominal *nominal, const char *full_name);
/* Members as written, in the nominal itself and then in its extensions, with those that are synthesized. */
DeclList nominal_all_members(Checker *checker, Nominal *nominal);

/* ---- Dispatch ---- */

/* What meets `requirement` (a function, initializer, variable or subscript) for the nominal type `self`,
 * given the requirement's own generic arguments. The substitutions are for the witness's whole signature. It
 * may be a case, a global operator or a stored property, and may throw less, fail less or mutate less. Its
 * `decl` is NULL after a mistake. */
Member lookup_witness(Checker *checker, Decl *requirement, const Type *self, TypeList own_arguments);
/* The conforming nominal's parameters and conditions, followed by the requirement's own. */
const Signature *witness_signature(Checker *checker, Decl *requirement, Conformance *conformance);
/* What runs for the class member `member` on an instance of `subclass`: an override, or itself. */
Decl *lookup_override(Checker *checker, Decl *member, Nominal *subclass);
/* Whether a use of a class member must dispatch. Ask only once the script is checked. */
bool decl_is_dispatched(Checker *checker, Decl *member);

/* ---- Checking ---- */

/* Reports the mistakes of one of the user's functions, types, extensions or aliases, and has all the bodies
 * and initial values of a type's members checked. The body checker calls it for local declarations, and
 * checks a local function's body itself; `frontend_check` calls it for those at file level. */
void check_declaration(Checker *checker, Decl *decl);
/* Resolves every declaration of the library and checks its conformances, but not its bodies. */
void check_library_declarations(Checker *checker);
