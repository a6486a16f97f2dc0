#include "common/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char **tt_text_list_copy(const char *const *texts, size_t count)
{
    size_t size = (count + 1) * sizeof(char *);
    for (size_t i = 0; i < count; i++)
        size += strlen(texts[i]) + 1;
    char **copy = malloc(size);
    if (!copy)
        return NULL;
    char *at = (char *)(copy + count + 1);
    for (size_t i = 0; i < count; i++) {
        copy[i] = at;
        at = stpcpy(at, texts[i]) + 1;
    }
    copy[count] = NULL;
    return copy;
}

char **tt_text_list_split(const char *text, size_t *count)
{
    size_t length = strlen(text);
    size_t most = length / 2 + 2;
    char **words = calloc(1, most * sizeof *words + length + 1);
    *count = 0;
    if (!words)
        return NULL;
    char *rest = memcpy(words + most, text, length + 1);
    for (char *word = NULL; (word = strsep(&rest, ", \t"));)
        if (word[0])
            words[(*count)++] = word;
    return words;
}

size_t tt_text_blank(const char *text)
{
    if (strncmp(text, "\xc2\xa0", 2) == 0)
        return 2;
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        return 3;
    return isspace((unsigned char)*text) ? 1 : 0;
}

char *tt_text_trim(char *text)
{
    while (tt_text_blank(text))
        text += tt_text_blank(text);
    char *end = text;
    for (char *c = text; *c;) {
        size_t blank = tt_text_blank(c);
        c += blank ? blank : 1;
        end = blank ? end : c;
    }
    *end = '\0';
    return text;
}

char *tt_text_lower(char *text)
{
    for (char *c = text; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    return text;
}
