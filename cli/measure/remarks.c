/* remarks.c: orders the optimizer's remarks, and drops those that inlining and cloning repeated. */
#include "cli/measure/remarks.h"

#include <stdlib.h>
#include <string.h>

static int compare_remarks(const void *left, const void *right) {
    const Remark *first = left;
    const Remark *second = right;
    if (first->span.start != second->span.start)
        return first->span.start < second->span.start ? -1 : 1;
    if (first->is_missed != second->is_missed)
        return first->is_missed ? 1 : -1;
    int order = strcmp(first->message, second->message);
    return order ? order : strcmp(first->cause ? first->cause : "", second->cause ? second->cause : "");
}

void remarks_collect(Compilation *compilation) {
    compilation->optimizer.collects_remarks = true;
    compilation_optimize(compilation);
    Remark *remarks = compilation->report.remarks.items;
    uint32_t count = compilation->report.remarks.count;
    if (count == 0)
        return;
    qsort(remarks, count, sizeof *remarks, compare_remarks);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++)
        if (compare_remarks(&remarks[kept - 1], &remarks[i]) != 0)
            remarks[kept++] = remarks[i];
    compilation->report.remarks.count = kept;
}

static json_t *message_at(const SourceSet *sources, Span span, const char *message) {
    Position position = source_is_users(sources, span) ? source_position(sources, span) : (Position){0};
    return json_pack("{si si so}", "line", (int)position.line, "column", (int)position.column, "message",
                     json_from_text(message));
}

json_t *remarks_to_json(const Compilation *compilation) {
    static const char *const KINDS[] = {[REMARK_CLOSURE] = "closure",
                                        [REMARK_RETAIN] = "retain",
                                        [REMARK_GENERIC] = "generic",
                                        [REMARK_CHAIN] = "chain"};
    const SourceSet *sources = compilation->module->sources;
    json_t *array = json_array();
    FOR_EACH (remark, compilation->report.remarks) {
        json_t *object = message_at(sources, remark.span, remark.message);
        json_t *cause = remark.cause ? message_at(sources, remark.cause_span, remark.cause) : NULL;
        json_object_update_new(object, json_pack("{ss sb ss* so*}", "kind", KINDS[remark.kind], "missed",
                                                 remark.is_missed, "pass", remark.pass, "cause", cause));
        json_array_append_new(array, object);
    }
    return array;
}
