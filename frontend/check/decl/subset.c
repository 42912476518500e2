/* subset.c: the modules that Apus has, and the well-known names that it lacks. */
#include "frontend/check/decl/internal.h"

#include <string.h>

static const char *const modules[] = {"Swift", "Foundation", "CoreFoundation", "Dispatch", "Glibc"};

/* A final `*` matches any ending. */
static const char *const outside_names[] = {
    "Actor",
    "AnyActor",
    "AsyncIteratorProtocol",
    "AsyncSequence",
    "AsyncStream",
    "AsyncThrowingStream",
    "CancellationError",
    "CheckedContinuation",
    "ContinuousClock",
    "Duration",
    "MainActor",
    "SuspendingClock",
    "Task",
    "TaskGroup",
    "withCheckedContinuation",
    "withTaskGroup",
    "withThrowingTaskGroup",
    "DispatchGroup",
    "DispatchQueue",
    "DispatchSemaphore",
    "DispatchSource",
    "DispatchWorkItem",
    "Operation",
    "OperationQueue",
    "RunLoop",
    "Timer",
    "pthread_*",
    "Codable",
    "CodingKey",
    "Decodable",
    "Decoder",
    "DecodingError",
    "Encodable",
    "Encoder",
    "EncodingError",
    "JSONDecoder",
    "JSONEncoder",
    "JSONSerialization",
    "PropertyList*",
    "CustomReflectable",
    "Mirror",
    "dump",
    "Regex*",
    "SIMD*",
    "Float16",
    "Float80",
    "Int128",
    "UInt128",
    "ManagedBuffer*",
    "OpaquePointer",
    "Unmanaged",
    "Unsafe*",
    "unsafeBitCast",
    "unsafeDowncast",
    "withUnsafe*",
    "malloc",
    "calloc",
    "realloc",
    "free",
    "memcpy",
    "memset",
    "fopen",
    "fgets",
    "getline",
    "fread",
    "vprintf",
    "withVaList",
    "qsort",
    "signal",
    "TextOutputStreamable",
    "Bundle",
    "ByteCountFormatter",
    "Calendar",
    "DateComponents*",
    "DateFormatter",
    "Decimal",
    "ISO8601DateFormatter",
    "IndexPath",
    "IndexSet",
    "KeyPathComparator",
    "SortDescriptor",
    "Locale",
    "Measurement",
    "NS*",
    "Notification*",
    "NumberFormatter",
    "Pipe",
    "Process",
    "Scanner",
    "TimeZone",
    "URLComponents",
    "URLRequest",
    "URLSession*",
    "UserDefaults",
    "XMLParser",
    "CollectionDifference",
    "RangeSet",
    "Copyable",
    "Escapable",
    "BitwiseCopyable",
};

/* Members that Swift's library has and Apus's lacks. */
static const char *const outside_members[] = {
    "withUnsafe*",
    "withContiguous*",
    "withUTF8",
    "matches",
    "firstMatch",
    "wholeMatch",
    "prefixMatch",
    "regularExpression",
    "difference",
    "applying",
    "formatted",
    "localized*",
    "enumerateSubstrings",
    "applyingTransform",
    "removeSubranges",
    "moveSubranges",
    "generalCategory",
    "numericValue",
    "numericType",
    "utf16*",
    "utf32*",
    "floatingPointClass",
    "significandWidth",
    "signalingNaN",
    "isTotallyOrdered",
    "customMirror",
    "contentsOfDirectory",
    "createDirectory",
    "attributesOfItem",
    "activeProcessorCount",
    "processorCount",
    "detachNewThread",
    "span",
};

bool module_is_supported(Name name) {
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++)
        if (strcmp(name, modules[i]) == 0)
            return true;
    return false;
}

static bool matches(const char *pattern, Name name) {
    size_t length = strlen(pattern);
    return pattern[length - 1] == '*' ? strncmp(pattern, name, length - 1) == 0 : strcmp(pattern, name) == 0;
}

static bool is_listed(const char *const *patterns, size_t count, Name name) {
    for (size_t i = 0; i < count; i++)
        if (matches(patterns[i], name))
            return true;
    return false;
}

bool report_if_outside_subset(Checker *checker, Name name, Span span) {
    if (!is_listed(outside_names, sizeof outside_names / sizeof *outside_names, name))
        return false;
    diag_unsupported(checker->log, span, arena_format(checker->arena, "'%s'", name));
    return true;
}

bool member_is_outside_subset(const Type *base, Name name) {
    return base->kind == TYPE_NOMINAL && base->nominal->is_library &&
           is_listed(outside_members, sizeof outside_members / sizeof *outside_members, name);
}
