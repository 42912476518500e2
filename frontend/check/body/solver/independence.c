/* independence.c: tells whether a guess has any bearing on a failure that came after it.
 *
 * Unknowns and the constraints that mention them form a graph. No guess reaches beyond its own part of that
 * graph, so if the failure lies in another part, the guess's alternatives would all meet it again. */
#include "frontend/check/body/solver/solver.h"

typedef struct Graph {
    Visitor visitor;
    Solver *solver;
    Arena arena;
    Map leaders; /* union-find: from each node towards the one that stands for its part */
    Map constraints_seen;
    const void *node; /* of the constraint that is being added */
} Graph;

static const void *leader_of(Graph *graph, const void *node) {
    const void *next = map_get(&graph->leaders, node);
    const void *leader = next && next != node ? leader_of(graph, next) : node;
    map_put(&graph->arena, &graph->leaders, node, leader);
    return leader;
}

static void link_unknowns(Graph *graph, const Type *type) {
    type = type ? solver_head(graph->solver, type) : NULL;
    if (!type || !(type->contents & CONTAINS_VARIABLE))
        return;
    const Variable *variable = solver_variable(graph->solver, type);
    if (variable) {
        const void *leader = leader_of(graph, variable);
        map_put(&graph->arena, &graph->leaders, leader_of(graph, graph->node), leader);
    }
    link_unknowns(graph, type->base);
    FOR_EACH (argument, type->arguments)
        link_unknowns(graph, argument);
    FOR_EACH (element, type->elements)
        link_unknowns(graph, element.type);
}

/* A literal that has no type yet will make constraints on all that is inside it. */
static void link_contents(Visitor *visitor, Expr *expr) {
    Graph *graph = (Graph *)visitor;
    link_unknowns(graph, expr->kind == EXPR_VARIABLE ? expr->decl->type : expr->type);
    visit_expr_parts(visitor, expr);
}

static void add_constraint(Graph *graph, const Constraint *constraint) {
    if (constraint->is_done || !map_add(&graph->arena, &graph->constraints_seen, constraint))
        return;
    const Reference *reference = constraint->reference;
    bool is_literal = constraint->kind == CONSTRAINT_LITERAL;
    graph->node = reference ? (const void *)reference : constraint;
    if (is_literal || constraint->kind == CONSTRAINT_CLOSURE_BODY)
        graph->node = constraint->origin.expr;
    leader_of(graph, graph->node);
    link_unknowns(graph, constraint->first);
    link_unknowns(graph, constraint->second);
    if (is_literal || constraint->kind == CONSTRAINT_KEY_PATH_INDEX)
        visit_expr(&graph->visitor, constraint->origin.expr);
    if (!reference)
        return;
    link_unknowns(graph, reference->base);
    link_unknowns(graph, reference->output);
    for (uint32_t i = 0; reference->call && i < reference->call->arguments.count; i++)
        link_unknowns(graph, reference->call->arguments.items[i].value->type);
}

bool solver_are_independent(Solver *solver, const Constraint *choice, const void *guessed,
                            const void *failed) {
    Graph graph = {.visitor.expr = link_contents, .solver = solver};
    if (choice) {
        Constraint open = *choice;
        open.is_done = false;
        add_constraint(&graph, &open);
    }
    for (const Constraint *other = solver->choices; other; other = other->next)
        add_constraint(&graph, other);
    for (const Variable *variable = solver->first_variable; variable; variable = variable->next) {
        if (!variable->value)
            leader_of(&graph, variable);
        for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next)
            add_constraint(&graph, waiter->constraint);
    }
    /* What is not in the graph came about later, perhaps through the guess. */
    bool are_independent =
        map_get(&graph.leaders, failed) && leader_of(&graph, guessed) != leader_of(&graph, failed);
    enum { WORK_FOR_ONE_NODE = 16 };
    solver->work += graph.leaders.count * WORK_FOR_ONE_NODE;
    arena_free(&graph.arena);
    return are_independent;
}
