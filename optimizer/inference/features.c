#include "optimizer/inference/features.h"

#include "termitune/common/maths.h"

size_t tt_features_linear(const tt_space *space, const double *point,
                          double features[TT_FEATURES_MAX])
{
    size_t count = 0, genes = tt_space_count(space);
    for (size_t i = 0; i < genes && count < TT_FEATURES_MAX; i++) {
        const tt_gene *gene = tt_space_gene(space, i);
        bool active = tt_space_active(space, point, i);
        size_t level = gene->levels ? tt_gene_level(gene, point[i]) : 0;
        double place = gene->levels ? ((double)level + 0.5) / (double)gene->levels : point[i];
        if (!gene->choices)
            features[count++] = active ? place : 0.5;
        /* A long list of words leaves room for the genes after it. */
        for (size_t word = 1;
             gene->choices && word < gene->levels && count + genes - i <= TT_FEATURES_MAX; word++)
            features[count++] = active && level == word;
    }
    return count;
}

size_t tt_features_extend(double features[TT_FEATURES_MAX], size_t linear, size_t most)
{
    size_t count = linear;
    most = TT_MIN(most, TT_FEATURES_MAX);
    for (size_t gap = 0; gap < linear; gap++)
        for (size_t i = 0; i + gap < linear && count < most; i++)
            features[count++] = features[i] * features[i + gap];
    for (size_t i = 0; i < linear && count < most; i++)
        features[count++] = features[i] * features[i] * features[i];
    return count;
}
