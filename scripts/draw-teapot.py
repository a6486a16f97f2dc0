#!/usr/bin/python3
"""Prints experiments/shapes/teapot.obj: three tubes that overlap, in millimetres with z up."""

import math

Ring = tuple[float, float, float]  # x and z of its centre, and its radius

SIDES = 16
BODY: list[Ring] = [(0, 0, 36), (0, 10, 46), (0, 24, 53), (0, 38, 54), (0, 52, 49), (0, 64, 39),
                    (0, 72, 26), (0, 77, 9), (0, 83, 8), (0, 88, 12), (0, 94, 11), (0, 98, 4)]
SPOUT: list[Ring] = [(40, 24, 15), (58, 32, 13), (70, 46, 10), (77, 62, 8.5), (90, 76, 8)]
HANDLE = [(-55 - 31 * math.sin(turn), 42 - 26 * math.cos(turn), 8.5)
          for turn in (math.radians(degrees) for degrees in range(-30, 211, 24))]


def tube(rings: list[Ring], first: int) -> int:
    """Prints a closed tube whose first corner has that number, and returns the next number."""
    for i, (x, z, radius) in enumerate(rings):
        before, after = rings[max(i - 1, 0)], rings[min(i + 1, len(rings) - 1)]
        lean = math.atan2(after[0] - before[0], after[1] - before[1])
        for side in range(SIDES):
            out = radius * math.cos(2 * math.pi * side / SIDES)
            across = radius * math.sin(2 * math.pi * side / SIDES)
            print(f"v {x + out * math.cos(lean):.1f} {across:.1f} {z - out * math.sin(lean):.1f}")
    last = first + SIDES * (len(rings) - 1)
    for ring in range(first, last, SIDES):
        for side in range(SIDES):
            a, b = ring + side, ring + (side + 1) % SIDES
            print("f", a, b, b + SIDES, a + SIDES)
    print("f", *reversed(range(first, first + SIDES)))
    print("f", *range(last, last + SIDES))
    return last + SIDES


if __name__ == "__main__":
    print("# A teapot, drawn by scripts/draw-teapot.py.")
    tube(HANDLE, tube(SPOUT, tube(BODY, 1)))
