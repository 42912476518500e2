/* subset.c: the modules that Apus has, and the well-known names that it lacks. */
#include "frontend/check/decl/internal.h"

#include <string.h>

static const char *const modules[] = {"Swift", "Foundation", "CoreFoundation", "Dispatch", "Glibc"};

/* In these lists a space follows each name, and a final `*` matches any ending. */
static const char OUTSIDE_NAMES[] =
    /* Concurrency */
    "Actor AnyActor Async* CancellationError CheckedContinuation Clock MainActor Task TaskGroup "
    "withChecked* withTaskGroup withThrowingTaskGroup Dispatch* BlockOperation Operation OperationQueue "
    "RunLoop Timer pthread_* "
    /* Coding and reflection */
    "Codable CodingKey Decodable Decoder DecodingError Encodable Encoder EncodingError Keyed* JSONDecoder "
    "JSONEncoder JSONSerialization PropertyList* XML* CustomReflectable CustomLeafReflectable Mirror dump "
    /* Memory */
    "ManagedBuffer* OpaquePointer Unmanaged Unsafe* unsafeBitCast unsafeDowncast withUnsafe* "
    "withVaList InlineArray Span MutableSpan RawSpan Copyable Escapable "
    "BitwiseCopyable autoreleasepool "
    /* The rest of Swift */
    "Regex* AnyRegexOutput SIMD* pointwiseMin pointwiseMax Float16 Float80 Int128 UInt128 StaticBigInt "
    "FloatingPointClassification CollectionDifference RangeSet DiscontiguousSlice UTF32 UnicodeCodec "
    "transcode "
    /* C */
    "malloc calloc realloc free memcpy memmove memset memcmp fopen fclose fgets fgetc getc getline fread "
    "feof read write vprintf vfprintf vsnprintf qsort signal strdup strcpy strerror errno perror setenv "
    "setlocale localtime gmtime mktime strftime nanosleep getcwd getrusage rusage termios tcgetattr ioctl "
    /* Foundation */
    "NS* Attributed* Bundle ByteCountFormatter Calendar CocoaError CustomNSError DateComponents* "
    "DateFormatter DateInterval* ISO8601DateFormatter IndexPath IndexSet InputStream OutputStream "
    "Measurement* Notification* Pipe Process SortComparator SortDescriptor TimeZone Unit* "
    "URLComponents URLError URLQueryItem URLRequest URLSession* UserDefaults ";

/* Members that Swift's own types have. */
static const char OUTSIDE_MEMBERS[] =
    /* Memory */
    "withUnsafe* withContiguous* withUTF8* span mutableSpan utf8Span utf8Start makeContiguousUTF8 "
    "isContiguousUTF8 "
    /* Collections */
    "difference applying removeSubranges removingSubranges moveSubranges customMirror "
    /* Text */
    "matches firstMatch wholeMatch prefixMatch formatted localizedStringWithFormat localizedStandardRange "
    "enumerateSubstrings applyingTransform lineRange paragraphRange canBeConverted getCString getLineStart "
    "rangeOfComposed* precomposed* decomposed* maximumLengthOfBytes "
    /* Unicode */
    "generalCategory numericValue numericType canonicalCombiningClass titlecaseMapping isEmojiModifier* "
    "isID* isXID* isDash isQuotationMark isGrapheme* isVariationSelector isPattern* changesWhen* "
    "leadSurrogate trailSurrogate transcode* decode "
    /* Numbers */
    "floatingPointClass significandWidth signalingNaN isTotallyOrdered isCanonical ";

/* Labels of the overloads that Swift's library has beyond those here. */
static const char OUTSIDE_LABELS[] =
    "unsafeUninitializedCapacity initializingWith bytesNoCopy utf16CodeUnitsNoCopy decodingCString "
    "usedEncoding "
    "validating subrange representation buffer uuid nan exponentBitPattern strategy attoseconds "
    "secondsComponent locale options ";

bool module_is_supported(Name name) {
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++)
        if (strcmp(name, modules[i]) == 0)
            return true;
    return false;
}

static bool is_listed(const char *list, Name name) {
    for (size_t length; (length = strcspn(list, " ")); list += length + 1) {
        bool is_prefix = list[length - 1] == '*';
        if (strncmp(list, name, length - is_prefix) == 0 && (is_prefix || !name[length]))
            return true;
    }
    return false;
}

bool report_if_outside_subset(Checker *checker, Name name, Span span) {
    if (!is_listed(OUTSIDE_NAMES, name))
        return false;
    diag_unsupported(checker->log, span, arena_format(checker->arena, "'%s'", name));
    return true;
}

/* Apus has only a part of each of Foundation's types, so whatever is missing there is taken to exist. */
bool member_is_outside_subset(const Checker *checker, const Type *base, Name name) {
    if (base->kind != TYPE_NOMINAL || !base->nominal->is_library)
        return false;
    const SourceFile *file = source_file_at(checker->module->sources, base->nominal->span);
    return (file && strstr(file->path, "foundation/")) || is_listed(OUTSIDE_MEMBERS, name);
}

bool label_is_outside_subset(Name label) {
    return is_listed(OUTSIDE_LABELS, label);
}

bool report_if_reserved_conformance(Checker *checker, const Conformance *conformance) {
    const Decl *container = conformance->declaration;
    const Nominal *protocol = conformance->protocol;
    if (decl_is_library(checker, container) || !protocol->is_library ||
        !is_listed("BinaryInteger FloatingPoint StringProtocol ", protocol->name))
        return false;
    diag_unsupported(checker->log, container->span,
                     arena_format(checker->arena, "a new conformance to '%s'", protocol->name));
    return true;
}
