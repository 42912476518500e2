/* character.c: reading characters from text, and the table of clusters that they refer to. */
#include "runtime/support/character.h"

#include "runtime/support/grapheme.h"
#include "runtime/support/normal_form.h"

#include <stdlib.h>
#include <unistr.h>

enum { FIRST_TABLE_SIZE = 64, LONGEST_SCALAR = 4, RUN_SIZE = 256 };

/* Also kept for a single scalar that may not be normal, to remember its normal form. */
typedef struct Cluster {
    char *bytes;
    size_t count;
    ApusCharacter character;
} Cluster;

/* `slots` is open-addressed and holds indices plus one; `items` has room for half as many. */
static struct {
    Cluster *items;
    uint32_t count;
    uint32_t *slots;
    size_t slot_count;
} clusters;

static uint32_t *find_slot(const char *bytes, size_t count) {
    for (uint64_t i = apus_bytes_hash(bytes, count);; i++) {
        uint32_t *slot = &clusters.slots[i & (clusters.slot_count - 1)];
        if (*slot == 0)
            return slot;
        const Cluster *cluster = &clusters.items[*slot - 1];
        if (cluster->count == count && memcmp(cluster->bytes, bytes, count) == 0)
            return slot;
    }
}

static void grow_table(void) {
    clusters.slot_count = clusters.slot_count ? clusters.slot_count * 2 : FIRST_TABLE_SIZE;
    clusters.items = apus_resize_memory(clusters.items, clusters.slot_count / 2 * sizeof(Cluster));
    clusters.slots = apus_resize_memory(clusters.slots, clusters.slot_count * sizeof(uint32_t));
    memset(clusters.slots, 0, clusters.slot_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < clusters.count; i++)
        *find_slot(clusters.items[i].bytes, clusters.items[i].count) = i + 1;
}

static uint32_t add_cluster(const char *bytes, size_t count, uint32_t spelling) {
    if (clusters.count == clusters.slot_count / 2)
        grow_table();
    char *copy = memcpy(apus_resize_memory(NULL, count), bytes, count);
    clusters.items[clusters.count] = (Cluster){copy, count, {spelling, spelling}};
    *find_slot(bytes, count) = clusters.count + 1;
    return clusters.count++;
}

static ApusCharacter character_of(const char *bytes, size_t count) {
    ApusScalarStep step = apus_scalar_read(bytes, 0);
    uint32_t first = step.scalar;
    bool is_one_scalar = (size_t)step.offset == count;
    if (is_one_scalar && apus_scalar_is_stable(first))
        return (ApusCharacter){first, first};
    if (clusters.count == 0)
        add_cluster("\r\n", 2, APUS_FIRST_CLUSTER);
    uint32_t known = *find_slot(bytes, count);
    if (known != 0)
        return clusters.items[known - 1].character;
    uint32_t index = add_cluster(bytes, count, is_one_scalar ? first : APUS_FIRST_CLUSTER + clusters.count);
    ApusNormalForm normal = apus_normal_form(bytes, count);
    uint32_t canonical = character_of(normal.bytes, normal.count).spelling;
    free(normal.allocated);
    clusters.items[index].character.canonical = canonical;
    return clusters.items[index].character;
}

ApusCharacterStep apus_character_after(ApusString text, int64_t offset, int64_t end) {
    const char *bytes = apus_string_bytes(&text);
    ApusScalarStep step = apus_scalar_read(bytes, offset);
    if (apus_scalar_is_simple(step.scalar) &&
        (step.offset == end || apus_scalar_is_simple(apus_scalar_read(bytes, step.offset).scalar)))
        return (ApusCharacterStep){{step.scalar, step.scalar}, step.offset};
    int64_t stop = apus_grapheme_end(bytes, offset, end);
    return (ApusCharacterStep){character_of(bytes + offset, (size_t)(stop - offset)), stop};
}

ApusCharacterStep apus_character_before(ApusString text, int64_t offset, int64_t start) {
    const char *bytes = apus_string_bytes(&text);
    int64_t stop = apus_grapheme_start(bytes, offset, start);
    return (ApusCharacterStep){character_of(bytes + stop, (size_t)(offset - stop)), stop};
}

/* A scalar is spelled into `scratch`. */
static Cluster spell(uint32_t word, char scratch[LONGEST_SCALAR]) {
    if (word >= APUS_FIRST_CLUSTER)
        return clusters.items[word - APUS_FIRST_CLUSTER];
    return (Cluster){.bytes = scratch, .count = (size_t)u8_uctomb((uint8_t *)scratch, word, LONGEST_SCALAR)};
}

void apus_string_append_character(ApusString *target, ApusCharacter character) {
    if (character.spelling < APUS_FIRST_CLUSTER) {
        apus_string_append_scalar(target, character.spelling);
    } else {
        const Cluster *cluster = &clusters.items[character.spelling - APUS_FIRST_CLUSTER];
        apus_string_append_bytes(target, cluster->bytes, cluster->count);
    }
}

ApusBuffer *apus_text_characters(ApusBuffer *characters, ApusString text, int64_t start, int64_t end) {
    ApusCharacter *next = (ApusCharacter *)characters->elements;
    if (apus_string_is_plain(text)) {
        for (const char *bytes = apus_string_bytes(&text); start < end; start++)
            *next++ = (ApusCharacter){(uint32_t)bytes[start], (uint32_t)bytes[start]};
    }
    while (start < end) {
        ApusCharacterStep step = apus_character_after(text, start, end);
        *next++ = step.character;
        start = step.offset;
    }
    characters->count = next - (ApusCharacter *)characters->elements;
    return characters;
}

ApusString apus_string_from_characters(const ApusBuffer *characters) {
    const ApusCharacter *items = (const ApusCharacter *)characters->elements;
    ApusString text = APUS_STRING_EMPTY;
    for (int64_t i = 0; i < characters->count;) {
        char bytes[RUN_SIZE];
        size_t count = 0;
        for (; i < characters->count && count < RUN_SIZE && items[i].spelling < 0x80; i++)
            bytes[count++] = (char)items[i].spelling;
        apus_string_append_bytes(&text, bytes, count);
        for (; i < characters->count && items[i].spelling >= 0x80; i++)
            apus_string_append_character(&text, items[i]);
    }
    return text;
}

ApusString apus_character_text(ApusCharacter character) {
    if (character.spelling < 0x80 && character.spelling != '\r')
        return apus_string_of_word(character.spelling, 1);
    char scratch[LONGEST_SCALAR];
    Cluster cluster = spell(character.spelling, scratch);
    return apus_string_make(cluster.bytes, cluster.count);
}

bool apus_character_less(ApusCharacter a, ApusCharacter b) {
    char left_scratch[LONGEST_SCALAR], right_scratch[LONGEST_SCALAR];
    Cluster left = spell(a.canonical, left_scratch), right = spell(b.canonical, right_scratch);
    return apus_bytes_compare(left.bytes, left.count, right.bytes, right.count) < 0;
}

uint32_t apus_character_first_scalar(ApusCharacter character) {
    char scratch[LONGEST_SCALAR];
    Cluster cluster = spell(character.spelling, scratch);
    return apus_scalar_read(cluster.bytes, 0).scalar;
}
