/* subset.c: the modules that Apus has, and the well-known names that it lacks. */
#include "frontend/check/decl/internal.h"

#include <string.h>

static const char *const modules[] = {"Swift", "Foundation", "Dispatch", "Glibc"};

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
    "Thread",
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
    "MemoryLayout",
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
    "Bundle",
    "ByteCountFormatter",
    "CGFloat",
    "CGPoint",
    "CGRect",
    "CGSize",
    "Calendar",
    "Data",
    "DateComponents*",
    "DateFormatter",
    "Decimal",
    "FileManager",
    "ISO8601DateFormatter",
    "IndexPath",
    "IndexSet",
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
    "UUID",
    "UserDefaults",
    "XMLParser",
    "CollectionDifference",
    "RangeSet",
    "Copyable",
    "Escapable",
    "BitwiseCopyable",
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

bool report_if_outside_subset(Checker *checker, Name name, Span span) {
    for (size_t i = 0; i < sizeof outside_names / sizeof *outside_names; i++)
        if (matches(outside_names[i], name)) {
            diag_unsupported(checker->log, span, arena_format(checker->arena, "'%s'", name));
            return true;
        }
    return false;
}
