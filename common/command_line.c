#include "common/command_line.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Copies one word to `*to`, and returns what follows it, or NULL if a quote is left open. */
static const char *copy_word(const char *from, char **to)
{
    char quote = '\0';
    for (; *from && (quote || !strchr(" \t", *from)); from++) {
        bool escapes =
            *from == '\\' && from[1] && (!quote || (quote == '"' && strchr("\"\\$`", from[1])));
        if (escapes)
            *(*to)++ = *++from;
        else if (*from == quote)
            quote = '\0';
        else if (!quote && strchr("'\"", *from))
            quote = *from;
        else
            *(*to)++ = *from;
    }
    *(*to)++ = '\0';
    return quote ? NULL : from;
}

tt_status tt_command_line_split(const char *line, char ***words, tt_error *error)
{
    size_t most = strlen(line) / 2 + 2;
    *words = calloc(1, most * sizeof **words + strlen(line) + 1);
    if (!*words)
        return TT_FAIL_MEMORY(error);
    char *to = (char *)(*words + most);
    size_t count = 0;
    while (line && *(line += strspn(line, " \t"))) {
        (*words)[count++] = to;
        line = copy_word(line, &to);
    }
    if (line && count)
        return TT_OK;
    free(*words);
    *words = NULL;
    return TT_FAIL(error, TT_BAD_INPUT, line ? "no program is named" : "a quote is never closed");
}

size_t tt_placeholder_at(const char *text, const char *const *keys, size_t count)
{
    for (size_t i = 0; *text == '{' && i < count; i++) {
        size_t length = strlen(keys[i]);
        if (strncasecmp(text + 1, keys[i], length) == 0 && text[length + 1] == '}')
            return i;
    }
    return count;
}

char *tt_placeholders_fill(const char *word, const char *const *keys, const char *const *values,
                           size_t count)
{
    char *filled = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&filled, &size);
    if (!out)
        return NULL;
    while (*word) {
        size_t i = tt_placeholder_at(word, keys, count);
        if (i < count)
            fputs(values[i], out);
        else
            putc(*word, out);
        word += i < count ? strlen(keys[i]) + 2 : 1;
    }
    fclose(out);
    return filled;
}

void tt_shell_quote(const char *word, FILE *out)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (word[0] && !word[strspn(word, plain)]) {
        fputs(word, out);
        return;
    }
    putc('\'', out);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", out);
        putc(*word, out);
    }
    putc('\'', out);
}
