/* signature.c: what a generic signature implies about its parameters and their members.
 *
 * The paths T, T.A, T.A.B and so on are sorted into classes of equal types. Protocols can be recursive, so
 * there may be infinitely many: a class takes on its protocols' requirements only when a question reaches it.
 */
#include "ir/type_tables.h"

#include <string.h>

typedef struct Node Node;
typedef VECTOR(Node *) NodeList;

struct Node {
    Node *parent;          /* NULL for a parameter */
    Name name;             /* of the member */
    const Type *parameter; /* if there is no parent */
    Node *leader;          /* towards the node that speaks for the class; NULL in that node */

    /* Only in a leader. */
    NodeList children;
    NominalList protocols;
    uint32_t expanded_count; /* protocols whose requirements are applied */
    const Type *superclass;
    const Type *concrete;
    bool is_being_reduced;
};

typedef struct Graph {
    TypeContext *types;
    Map roots;
    Map reduced;
} Graph;

static void equate(Graph *graph, const Type *left, const Type *right);
static void add_requirement(Graph *graph, Requirement requirement);

static bool is_path(const Type *type) {
    return type_root(type)->kind == TYPE_PARAMETER;
}

static Node *leader_of(Node *node) {
    while (node->leader)
        node = node->leader;
    return node;
}

static const Type *path_of(Graph *graph, Node *node) {
    node = leader_of(node);
    if (!node->parent)
        return node->parameter;
    return type_unresolved_member(graph->types, path_of(graph, node->parent), node->name);
}

/* Shorter paths come first, then outer parameters, then names in order. */
static int compare_paths(const Type *left, const Type *right) {
    if (left->size != right->size)
        return left->size < right->size ? -1 : 1;
    if (left->kind == TYPE_PARAMETER)
        return (int)left->index - (int)right->index;
    int order = compare_paths(left->base, right->base);
    return order ? order : strcmp(left->name, right->name);
}

/* A member of a class that is fixed to a type, or to a subclass of one, may be fixed by that type. */
static void fix_child(Graph *graph, const Type *fixed, Node *child, Name name) {
    const Type *member = fixed ? type_member(graph->types, fixed, name) : NULL;
    if (member && !(member->contents & CONTAINS_ERROR))
        equate(graph, path_of(graph, child), member);
}

static Node *find_child(const Node *leader, Name name) {
    FOR_EACH (child, leader->children)
        if (child->name == name)
            return child;
    return NULL;
}

static Node *child_of(Graph *graph, Node *node, Name name) {
    node = leader_of(node);
    Node *child = find_child(node, name);
    if (!child) {
        child = ARENA_NEW(graph->types->arena, Node);
        *child = (Node){.parent = node, .name = name};
        VECTOR_PUSH(graph->types->arena, &node->children, child);
        fix_child(graph, node->concrete ? node->concrete : node->superclass, child, name);
    }
    return leader_of(child);
}

static Node *node_of(Graph *graph, const Type *path) {
    if (path->kind == TYPE_MEMBER)
        return child_of(graph, node_of(graph, path->base), path->name);
    Node *root = map_get(&graph->roots, path);
    if (!root) {
        root = ARENA_NEW(graph->types->arena, Node);
        root->parameter = path;
        map_put(graph->types->arena, &graph->roots, path, root);
    }
    return leader_of(root);
}

static void fix_children(Graph *graph, const Node *node, const Type *fixed) {
    NodeList children = node->children;
    FOR_EACH (child, children)
        fix_child(graph, fixed, child, child->name);
}

static void set_concrete(Graph *graph, Node *node, const Type *concrete) {
    node = leader_of(node);
    if (node->concrete) {
        equate(graph, node->concrete, concrete);
        return;
    }
    node->concrete = concrete;
    fix_children(graph, node, concrete);
}

static void set_superclass(Graph *graph, Node *node, const Type *superclass) {
    TypeContext *types = graph->types;
    node = leader_of(node);
    if (!type_is_class(superclass) ||
        (node->superclass && type_ancestor(types, node->superclass, superclass->nominal)))
        return;
    node->superclass = superclass;
    if (types->known[KNOWN_ANY_OBJECT])
        protocol_list_add(types, &node->protocols, types->known[KNOWN_ANY_OBJECT]);
    for (const Type *class = superclass; class; class = type_superclass(types, class)) {
        Nominal *nominal = nominal_header(types, class->nominal);
        FOR_EACH (conformance, nominal->conformances)
            if (conformance_conditions(types, conformance).count == 0)
                protocol_list_add(types, &node->protocols, conformance->protocol);
    }
    fix_children(graph, node, superclass);
}

static void merge(Graph *graph, Node *kept, Node *lost) {
    kept = leader_of(kept);
    lost = leader_of(lost);
    if (kept == lost)
        return;
    if (compare_paths(path_of(graph, kept), path_of(graph, lost)) > 0) {
        merge(graph, lost, kept);
        return;
    }
    lost->leader = kept;
    FOR_EACH (protocol, lost->protocols)
        protocol_list_add(graph->types, &kept->protocols, protocol);
    FOR_EACH (child, lost->children) {
        Node *leader = leader_of(kept);
        Node *twin = find_child(leader, child->name);
        if (twin) {
            merge(graph, twin, child);
        } else {
            VECTOR_PUSH(graph->types->arena, &leader->children, child);
            fix_child(graph, leader->concrete ? leader->concrete : leader->superclass, child, child->name);
        }
    }
    if (lost->superclass)
        set_superclass(graph, kept, lost->superclass);
    if (lost->concrete)
        set_concrete(graph, kept, lost->concrete);
}

static void equate_parts(Graph *graph, const Type *left, const Type *right) {
    if (left->kind != right->kind || left->nominal != right->nominal ||
        left->arguments.count != right->arguments.count || left->elements.count != right->elements.count)
        return;
    if (left->base && right->base)
        equate(graph, left->base, right->base);
    FOR_EACH (argument, left->arguments)
        equate(graph, argument, right->arguments.items[argument_index]);
    FOR_EACH (element, left->elements)
        equate(graph, element.type, right->elements.items[element_index].type);
}

static void equate(Graph *graph, const Type *left, const Type *right) {
    if (left == right)
        return;
    if (is_path(left) && is_path(right)) {
        Node *first = node_of(graph, left);
        merge(graph, first, node_of(graph, right));
    } else if (is_path(left)) {
        set_concrete(graph, node_of(graph, left), right);
    } else if (is_path(right)) {
        set_concrete(graph, node_of(graph, right), left);
    } else {
        equate_parts(graph, left, right);
    }
}

/* `[T]: P` says of T whatever the conformance needs. */
static void add_conditions(Graph *graph, const Type *type, const Nominal *protocol) {
    TypeContext *types = graph->types;
    Conformance *conformance = type->nominal ? nominal_conformance(types, type->nominal, protocol) : NULL;
    if (!conformance || type_is_concrete(type))
        return;
    TypeList arguments = type_ancestor(types, type, conformance->nominal)->arguments;
    RequirementList conditions = conformance_conditions(types, conformance);
    FOR_EACH (condition, conditions)
        add_requirement(graph, requirement_substitute(types, condition, arguments));
}

static void add_requirement(Graph *graph, Requirement requirement) {
    if (requirement.kind == REQUIREMENT_SAME) {
        equate(graph, requirement.subject, requirement.other);
    } else if (requirement.kind == REQUIREMENT_SUPERCLASS) {
        if (is_path(requirement.subject))
            set_superclass(graph, node_of(graph, requirement.subject), requirement.other);
    } else if (is_path(requirement.subject)) {
        protocol_list_add(graph->types, &node_of(graph, requirement.subject)->protocols,
                          requirement.protocol);
    } else {
        add_conditions(graph, requirement.subject, requirement.protocol);
    }
}

/* Applies the requirements of the class's protocols. A concrete type meets them by itself. */
static Node *expand(Graph *graph, Node *node) {
    for (node = leader_of(node); !node->concrete && node->expanded_count < node->protocols.count;
         node = leader_of(node)) {
        Nominal *protocol = node->protocols.items[node->expanded_count++];
        const Type *self = path_of(graph, node);
        FOR_EACH (requirement, protocol->requirements)
            add_requirement(graph,
                            requirement_substitute(graph->types, requirement, (TypeList){&self, 1, 1}));
    }
    return node;
}

static Node *expanded_node_of(Graph *graph, const Type *path) {
    if (path->kind == TYPE_MEMBER)
        return expand(graph, child_of(graph, expanded_node_of(graph, path->base), path->name));
    return expand(graph, node_of(graph, path));
}

static const Type *expand_part(void *state, const Type *part) {
    if (!is_path(part))
        return NULL;
    expanded_node_of(state, part);
    return part;
}

static Graph *graph_of(TypeContext *types, const Signature *signature) {
    Graph *graph = map_get(&types->tables->graphs, signature);
    if (graph)
        return graph;
    graph = ARENA_NEW(types->arena, Graph);
    graph->types = types;
    map_put(types->arena, &types->tables->graphs, signature, graph);
    FOR_EACH (requirement, signature->requirements)
        add_requirement(graph, requirement);
    /* Whatever the signature mentions may join classes that a later question does not pass through. */
    FOR_EACH (requirement, signature->requirements) {
        type_rewrite(types, requirement.subject, expand_part, graph);
        if (requirement.other)
            type_rewrite(types, requirement.other, expand_part, graph);
    }
    return graph;
}

static const Type *reduce_part(void *state, const Type *part) {
    Graph *graph = state;
    if (type_is_concrete(part))
        return part;
    if (!is_path(part))
        return NULL;
    Node *node = expanded_node_of(graph, part);
    if (!node->concrete)
        return path_of(graph, node);
    if (node->is_being_reduced) /* T == [T] */
        return type_error(graph->types);
    node->is_being_reduced = true;
    const Type *reduced = type_rewrite(graph->types, node->concrete, reduce_part, graph);
    node->is_being_reduced = false;
    return reduced;
}

const Type *signature_reduce(TypeContext *types, const Signature *signature, const Type *type) {
    if (!signature || type_is_concrete(type) || signature->requirements.count == 0)
        return type;
    Graph *graph = graph_of(types, signature);
    const Type *reduced = map_get(&graph->reduced, type);
    if (!reduced) {
        reduced = type_rewrite(types, type, reduce_part, graph);
        map_put(types->arena, &graph->reduced, type, reduced);
    }
    return reduced;
}

void requirements_add_constraint(TypeContext *types, RequirementList *list, const Type *subject,
                                 const Type *constraint) {
    const Type *superclass = constraint->kind == TYPE_EXISTENTIAL ? constraint->base : constraint;
    if (superclass && type_is_class(superclass))
        VECTOR_PUSH(types->arena, list, (Requirement){REQUIREMENT_SUPERCLASS, subject, NULL, superclass});
    if (constraint->kind != TYPE_EXISTENTIAL)
        return;
    FOR_EACH (protocol, constraint->protocols)
        VECTOR_PUSH(types->arena, list, (Requirement){REQUIREMENT_CONFORMS, subject, protocol, NULL});
    FOR_EACH (binding, constraint->elements)
        VECTOR_PUSH(
            types->arena, list,
            (Requirement){REQUIREMENT_SAME, type_member(types, subject, binding.label), NULL, binding.type});
}

/* The signature of the declaration, and a last parameter that stands for the opaque type. That one has the
 * highest index, so a member equal to one of the declaration's parameters is spelled as the parameter. */
static const Signature *signature_of_opaque(TypeContext *types, Opaque *opaque) {
    Signature *signature = map_get(&types->tables->opaque_signatures, opaque);
    if (signature)
        return signature;
    signature = ARENA_NEW(types->arena, Signature);
    if (opaque->signature) {
        FOR_EACH (parameter, opaque->signature->parameters)
            VECTOR_PUSH(types->arena, &signature->parameters, parameter);
        FOR_EACH (requirement, opaque->signature->requirements)
            VECTOR_PUSH(types->arena, &signature->requirements, requirement);
    }
    const Type *self = type_new_parameter(types, name_of(types->names, "Self"), UINT16_MAX);
    VECTOR_PUSH(types->arena, &signature->parameters, self);
    requirements_add_constraint(types, &signature->requirements, self, opaque->constraint);
    map_put(types->arena, &types->tables->opaque_signatures, opaque, signature);
    return signature;
}

static const Type *with_root(TypeContext *types, const Type *path, const Type *root) {
    if (path->kind != TYPE_MEMBER)
        return root;
    return type_unresolved_member(types, with_root(types, path->base, root), path->name);
}

typedef struct OpaqueUse {
    TypeContext *types;
    const Type *type; /* the TYPE_OPAQUE */
    const Signature *signature;
} OpaqueUse;

static OpaqueUse opaque_use_of(TypeContext *types, const Type *path) {
    const Type *root = type_root(path);
    return (OpaqueUse){types, root, signature_of_opaque(types, root->opaque)};
}

static const Type *enter_opaque(const OpaqueUse *use, const Type *path) {
    return with_root(use->types, path, VECTOR_LAST(&use->signature->parameters));
}

static const Type *leave_opaque(void *state, const Type *part) {
    const OpaqueUse *use = state;
    if (!is_path(part))
        return NULL;
    if (type_root(part) == VECTOR_LAST(&use->signature->parameters))
        return with_root(use->types, part, use->type);
    return type_substitute(use->types, part, use->type->arguments);
}

const Type *signature_opaque_member(TypeContext *types, const Type *base, Name name) {
    OpaqueUse use = opaque_use_of(types, base);
    const Type *member = type_unresolved_member(types, enter_opaque(&use, base), name);
    /* A binding to a longer path, as in `some Sequence<T.A.B>`, is still the spelling that callers know. */
    const Type *reduced = signature_reduce(types, use.signature, member);
    FOR_EACH (binding, use.type->opaque->constraint->elements)
        if (reduced == signature_reduce(types, use.signature,
                                        type_member(types, enter_opaque(&use, use.type), binding.label)))
            return type_substitute(types, binding.type, use.type->arguments);
    return type_rewrite(types, reduced, leave_opaque, &use);
}

NominalList signature_protocols(TypeContext *types, const Signature *signature, const Type *type) {
    if (type_root(type)->kind == TYPE_OPAQUE) {
        OpaqueUse use = opaque_use_of(types, type);
        return signature_protocols(types, use.signature, enter_opaque(&use, type));
    }
    if (!signature || !is_path(type))
        return (NominalList){0};
    NominalList protocols = expanded_node_of(graph_of(types, signature), type)->protocols;
    protocols.capacity = protocols.count;
    return protocols;
}

const Type *signature_superclass(TypeContext *types, const Signature *signature, const Type *type) {
    if (type_root(type)->kind == TYPE_OPAQUE) {
        OpaqueUse use = opaque_use_of(types, type);
        const Type *superclass = signature_superclass(types, use.signature, enter_opaque(&use, type));
        return superclass ? type_rewrite(types, superclass, leave_opaque, &use) : NULL;
    }
    if (!signature || !is_path(type))
        return NULL;
    const Type *superclass = expanded_node_of(graph_of(types, signature), type)->superclass;
    return superclass ? signature_reduce(types, signature, superclass) : NULL;
}

static bool nominal_type_conforms(TypeContext *types, const Signature *signature, const Type *type,
                                  const Nominal *protocol) {
    if (protocol == types->known[KNOWN_ANY_OBJECT])
        return type_is_class(type);
    Conformance *conformance = nominal_conformance(types, type->nominal, protocol);
    if (!conformance)
        return false;
    RequirementList conditions = conformance_conditions(types, conformance);
    FOR_EACH (condition, conditions)
        if (!requirement_holds(types, signature, condition,
                               type_ancestor(types, type, conformance->nominal)->arguments))
            return false;
    return true;
}

bool type_conforms(TypeContext *types, const Signature *signature, const Type *type,
                   const Nominal *protocol) {
    type = signature_reduce(types, signature, type);
    switch (type_root(type)->kind) {
    case TYPE_ERROR:
    case TYPE_VARIABLE: return true;
    case TYPE_NOMINAL: return nominal_type_conforms(types, signature, type, protocol);
    case TYPE_EXISTENTIAL:
        return (type_is_known(types, type, KNOWN_ERROR) || type_is_known(types, type, KNOWN_ANY_OBJECT)) &&
               type->protocols.items[0] == protocol;
    case TYPE_PARAMETER:
    case TYPE_OPAQUE: {
        NominalList protocols = signature_protocols(types, signature, type);
        FOR_EACH (known, protocols)
            if (known == protocol)
                return true;
        const Type *superclass = signature_superclass(types, signature, type);
        return superclass && nominal_type_conforms(types, signature, superclass, protocol);
    }
    default: return false;
    }
}

Requirement requirement_substitute(TypeContext *types, Requirement requirement, TypeList substitutions) {
    requirement.subject = type_substitute(types, requirement.subject, substitutions);
    if (requirement.other)
        requirement.other = type_substitute(types, requirement.other, substitutions);
    return requirement;
}

bool requirement_holds(TypeContext *types, const Signature *signature, Requirement requirement,
                       TypeList substitutions) {
    requirement = requirement_substitute(types, requirement, substitutions);
    if (requirement.kind == REQUIREMENT_CONFORMS)
        return type_conforms(types, signature, requirement.subject, requirement.protocol);
    const Type *subject = signature_reduce(types, signature, requirement.subject);
    const Type *other = signature_reduce(types, signature, requirement.other);
    if (subject == other || (subject->contents | other->contents) & CONTAINS_VARIABLE)
        return true;
    if (requirement.kind == REQUIREMENT_SAME || !type_is_class(other))
        return false;
    const Type *class = type_is_class(subject) ? subject : signature_superclass(types, signature, subject);
    const Type *ancestor = class ? type_ancestor(types, class, other->nominal) : NULL;
    return ancestor && signature_reduce(types, signature, ancestor) == other;
}
