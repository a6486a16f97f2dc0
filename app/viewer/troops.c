#include "app/viewer/troops.h"

typedef enum buffer { PLACES, HEADINGS, NORMALS, COLOURS, BUFFERS } buffer;

typedef struct writer {
    FILE *out;
    tt_figurine_form form;
    buffer buffer;
} writer;

tt_figurine_form tt_troop_form(const tt_sim *sim, int troop)
{
    return troop < TT_PROP_TROOPS ? (tt_figurine_form)troop
                                  : tt_form_of_caste(tt_sim_caste(sim, troop - TT_PROP_TROOPS));
}

static void put_direction(FILE *out, tt_vec direction, bool flag)
{
    direction[3] = flag;
    for (int i = 0; i < 4; i++)
        putc_unlocked((int)(127 * direction[i]), out);
}

static void put_figurine(void *context, const tt_figurine *figurine)
{
    const writer *w = context;
    if (figurine->form != w->form)
        return;
    if (w->buffer == PLACES) {
        tt_vec place = figurine->place;
        place[3] = figurine->scale;
        fwrite(&place, sizeof place, 1, w->out);
    } else if (w->buffer == COLOURS) {
        for (int shift = 24; shift >= 0; shift -= 8)
            putc_unlocked((uint8_t)(figurine->colour << 8 >> shift), w->out);
    } else {
        put_direction(w->out, w->buffer == HEADINGS ? figurine->heading : figurine->normal,
                      figurine->loaded);
    }
}

void tt_troop_write(const tt_sim *sim, int troop, FILE *out)
{
    for (writer w = {out, tt_troop_form(sim, troop), PLACES}; w.buffer < BUFFERS; w.buffer++)
        if (troop < TT_PROP_TROOPS)
            tt_figurines_of_props(sim, put_figurine, &w);
        else
            tt_figurines_of_caste(sim, troop - TT_PROP_TROOPS, put_figurine, &w);
}
