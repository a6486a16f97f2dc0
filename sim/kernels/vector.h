/* Vectors of LANES numbers. Only this file knows of instruction sets, and each intrinsic gives what
 * the plain form beside it does. A comparison gives a mask: -1 in a lane where it holds, else 0. */
#ifndef TT_SIM_KERNELS_VECTOR_H
#define TT_SIM_KERNELS_VECTOR_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifndef LANES
#define LANES 4
#endif

#if LANES == 16 && defined(__AVX512DQ__)
#include <immintrin.h>
#define X86(name) _mm512_##name
#elif LANES == 8 && defined(__AVX2__)
#include <immintrin.h>
#define X86(name) _mm256_##name
#elif LANES == 4 && defined(__SSE2__)
#include <emmintrin.h>
#define X86(name) _mm_##name
#endif

#define INLINE static inline __attribute__((always_inline, unused))

typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));

INLINE vf splat(float x)
{
    return x - (vf){0};
}

INLINE vf load(const float *from)
{
    vf v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE vi load_int(const int32_t *from)
{
    vi v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE vi load_bytes(const uint8_t *from)
{
#if defined(X86) && LANES == 4
    int32_t word;
    memcpy(&word, from, sizeof word);
    __m128i zero = _mm_setzero_si128();
    return (vi)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(word), zero), zero);
#else
    uint8_t __attribute__((vector_size(LANES))) v;
    memcpy(&v, from, sizeof v);
    return __builtin_convertvector(v, vi);
#endif
}

INLINE vi load_short(const uint16_t *from)
{
#if defined(X86) && LANES == 16
    return (vi)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)from));
#elif defined(X86) && LANES == 8
    return (vi)_mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from));
#else
    uint16_t __attribute__((vector_size(2 * LANES))) v;
    memcpy(&v, from, sizeof v);
    return __builtin_convertvector(v, vi);
#endif
}

INLINE vi load_signed_short(const int16_t *from)
{
#if defined(X86) && LANES == 16
    return (vi)_mm512_cvtepi16_epi32(_mm256_loadu_si256((const void *)from));
#elif defined(X86) && LANES == 8
    return (vi)_mm256_cvtepi16_epi32(_mm_loadu_si128((const void *)from));
#else
    int16_t __attribute__((vector_size(2 * LANES))) v;
    memcpy(&v, from, sizeof v);
    return __builtin_convertvector(v, vi);
#endif
}

INLINE void store(float *to, vf v)
{
    memcpy(to, &v, sizeof v);
}

INLINE vi lane_numbers(void)
{
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_int(numbers);
}

/* Stores the first `count` lanes, or all if there are fewer. */
INLINE void store_first(void *to, vi v, int count)
{
#if defined(X86) && LANES == 16
    _mm512_mask_storeu_epi32(to, (__mmask16)((1U << (count < LANES ? count : LANES)) - 1),
                             (__m512i)v);
#else
    if (count >= LANES) {
        memcpy(to, &v, sizeof v);
        return;
    }
#if defined(X86) && LANES == 8
    _mm256_maskstore_epi32(to, (__m256i)(lane_numbers() < count), (__m256i)v);
#else
    memcpy(to, &(vi[]){v}, (size_t)count * sizeof(int32_t));
#endif
#endif
}

INLINE vf to_float(vi v)
{
    return __builtin_convertvector(v, vf);
}

INLINE vi to_int(vf v)
{
    return __builtin_convertvector(v, vi);
}

INLINE vi pick_int(vi mask, vi yes, vi no)
{
    return (mask & yes) | (~mask & no);
}

INLINE vf pick(vi mask, vf yes, vf no)
{
#if defined(X86) && LANES == 16
    return _mm512_mask_mov_ps(no, _mm512_movepi32_mask((__m512i)mask), yes);
#elif defined(X86) && LANES == 8
    return _mm256_blendv_ps(no, yes, (vf)mask);
#else
    return (vf)pick_int(mask, (vi)yes, (vi)no);
#endif
}

/* `v` where the mask holds, else 0. */
INLINE vf only(vi mask, vf v)
{
    return (vf)(mask & (vi)v);
}

/* A mask of the lanes in which the bit is set. */
INLINE vi has_bit(vi v, int bit)
{
    return (vi)((vu)v << (31 - bit)) >> 31;
}

/* Byte 0, the lowest, to byte 3 of each lane. */
INLINE vi byte_of(vi v, int byte)
{
#if defined(X86) && LANES > 4
    typedef long long words __attribute__((vector_size(4 * LANES)));
    /* The shuffle counts bytes within each 128 bits, and gives 0 where the top bit is set. */
    if (byte == 1 || byte == 2)
        return (vi)X86(shuffle_epi8)((words)v, (words)(((lane_numbers() & 3) * 4 + byte) | -256));
#endif
    return (vi)((vu)v >> 8 * byte & 255);
}

/* `yes` in the lanes where the bit of `bits` is set, else `no`. */
INLINE vf pick_by_bit(vi bits, int bit, vf yes, vf no)
{
#if defined(X86) && LANES == 16
    return _mm512_mask_mov_ps(
        no, _mm512_test_epi32_mask((__m512i)bits, _mm512_set1_epi32((int)(1u << bit))), yes);
#elif defined(X86) && LANES == 8
    return _mm256_blendv_ps(no, yes, (vf)((vu)bits << (31 - bit)));
#else
    return pick(has_bit(bits, bit), yes, no);
#endif
}

/* `v` in the lanes where the bit of `bits` is set, else 0. */
INLINE vf only_with_bit(vi bits, int bit, vf v)
{
#if defined(X86) && LANES == 8
    if (bit < 31)
        return (vf)_mm256_sign_epi32((__m256i)v, (__m256i)(bits & (int32_t)(1U << bit)));
#endif
    return pick_by_bit(bits, bit, v, splat(0));
}

/* A bit for each lane of a mask. Lists are made from such bits: to append after each comparison
 * would mispredict a branch or hold up later loads. */
INLINE uint32_t lane_bits(vi mask)
{
#if defined(X86) && LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((vf)mask);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= (uint32_t)(mask[lane] & 1) << lane;
    return bits;
#endif
}

INLINE bool any(vi mask)
{
    return lane_bits(mask) != 0;
}

INLINE bool every(vi mask)
{
    return lane_bits(mask) == (1U << LANES) - 1;
}

/* These two give `b` if `a` is NaN. */
INLINE vf lesser(vf a, vf b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return pick(a < b, a, b);
#endif
}

INLINE vf greater(vf a, vf b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return pick(a > b, a, b);
#endif
}

INLINE vf clamp(vf v, float low, float high)
{
    return lesser(greater(v, splat(low)), splat(high));
}

INLINE vf root(vf v)
{
#ifdef X86
    return X86(sqrt_ps)(v);
#else
    for (int lane = 0; lane < LANES; lane++)
        v[lane] = sqrtf(v[lane]);
    return v;
#endif
}

/* Of two vectors that follow each other: the lanes from the last of `a` on, and from the second of
 * `a` on. They are cheaper than loads that straddle the two. */
INLINE vf last_then(vf a, vf b)
{
#if defined(X86) && LANES == 16
    return (vf)_mm512_alignr_epi32((__m512i)b, (__m512i)a, 15);
#elif defined(X86) && LANES == 8
    return (vf)_mm256_alignr_epi8((__m256i)b, (__m256i)_mm256_permute2f128_ps(a, b, 0x21), 12);
#elif defined(X86)
    return _mm_shuffle_ps(_mm_shuffle_ps(a, b, 0x4e), b, 0x99);
#else
    const vf both[2] = {a, b};
    return load((const float *)both + LANES - 1);
#endif
}

INLINE vf rest_then(vf a, vf b)
{
#if defined(X86) && LANES == 16
    return (vf)_mm512_alignr_epi32((__m512i)b, (__m512i)a, 1);
#elif defined(X86) && LANES == 8
    return (vf)_mm256_alignr_epi8((__m256i)_mm256_permute2f128_ps(a, b, 0x21), (__m256i)a, 4);
#elif defined(X86)
    return _mm_shuffle_ps(a, _mm_shuffle_ps(a, b, 0x4e), 0x99);
#else
    const vf both[2] = {a, b};
    return load((const float *)both + 1);
#endif
}

/* Tables are read with plain loads and blends, which take a fraction of the time of the gather
 * instructions. The indices should have been stored in an earlier pass. */
#if defined(X86) && LANES > 4
INLINE __m256 entry_everywhere(const char *table, int32_t index)
{
    float entry;
    memcpy(&entry, table + index * (ptrdiff_t)sizeof entry, sizeof entry);
    return _mm256_set1_ps(entry);
}

INLINE __m256 eight_entries(const void *table, const int32_t index[8])
{
    __m256 twos[4];
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < 4; i++)
        twos[i] = _mm256_blend_ps(entry_everywhere(table, index[2 * i]),
                                  entry_everywhere(table, index[2 * i + 1]), 0xaa);
    return _mm256_blend_ps(_mm256_blend_ps(twos[0], twos[1], 0xcc),
                           _mm256_blend_ps(twos[2], twos[3], 0xcc), 0xf0);
}
#endif

/* The 32-bit entry at each index. */
INLINE vi gather(const void *table, const int32_t index[LANES])
{
#if defined(X86) && LANES == 16
    return (vi)_mm512_insertf32x8(_mm512_castps256_ps512(eight_entries(table, index)),
                                  eight_entries(table, index + 8), 1);
#elif defined(X86) && LANES == 8
    return (vi)eight_entries(table, index);
#else
    vi v = {0};
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        int32_t entry;
        memcpy(&entry, (const int32_t *)table + index[lane], sizeof entry);
        v[lane] = entry;
    }
    return v;
#endif
}

/* The entry at each index of a table of eight; an index outside it gives the last. */
INLINE vi look_up(const int32_t table[8], vi index)
{
#if defined(X86) && LANES == 16
    return (vi)_mm512_permutexvar_epi32(
        _mm512_min_epu32((__m512i)index, _mm512_set1_epi32(7)),
        _mm512_castsi256_si512(_mm256_loadu_si256((const void *)table)));
#elif defined(X86) && LANES == 8
    return (vi)_mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)table),
                                           _mm256_min_epu32((__m256i)index, _mm256_set1_epi32(7)));
#else
    int32_t places[LANES];
    store_first(places, pick_int((vu)index < 7, index, 7 + (vi){0}), LANES);
    return gather(table, places);
#endif
}

#if defined(X86) && LANES > 4
INLINE __m256 four_pairs(const float *table, int a, int b, int c, int d)
{
    double pairs[4];
    memcpy(&pairs[0], table + a, sizeof(double));
    memcpy(&pairs[1], table + b, sizeof(double));
    memcpy(&pairs[2], table + c, sizeof(double));
    memcpy(&pairs[3], table + d, sizeof(double));
    __m256d low = _mm256_blend_pd(_mm256_set1_pd(pairs[0]), _mm256_set1_pd(pairs[1]), 2);
    __m256d high = _mm256_blend_pd(_mm256_set1_pd(pairs[2]), _mm256_set1_pd(pairs[3]), 8);
    return _mm256_castpd_ps(_mm256_blend_pd(low, high, 12));
}
#endif

/* table[index] and table[index + 1] for each lane. */
INLINE void gather_pairs(const float *table, const int32_t index[LANES], vf *first, vf *second)
{
#if defined(X86) && LANES > 4
    __m256 a = four_pairs(table, index[0], index[1], index[4], index[5]);
    __m256 b = four_pairs(table, index[2], index[3], index[6], index[7]);
#if LANES == 16
    __m256 c = four_pairs(table, index[8], index[9], index[12], index[13]);
    __m256 d = four_pairs(table, index[10], index[11], index[14], index[15]);
    vf even = _mm512_insertf32x8(_mm512_castps256_ps512(a), c, 1);
    vf odd = _mm512_insertf32x8(_mm512_castps256_ps512(b), d, 1);
#else
    vf even = a, odd = b;
#endif
    *first = X86(shuffle_ps)(even, odd, 0x88);
    *second = X86(shuffle_ps)(even, odd, 0xdd);
#else
    *first = (vf)gather(table, index);
    *second = (vf)gather(table + 1, index);
#endif
}

#endif
