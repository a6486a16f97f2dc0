"""The fields and agents of experiments/bench.ini in vectorised NumPy, as a yardstick.

The agents walk on flat ground and neither dig nor build, which flatters NumPy.
"""
import time

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

SHAPE = (32, 64, 64)
GROUND = 8
AGENTS = 300
DIFFUSION = (0.16, 0.1, 0.1)
DECAY = (0.001, 0.004, 0.001)
PERMEABILITY = 0.1
LOW = [tuple(slice(None, -1) if a == axis else slice(None) for a in range(3)) for axis in range(3)]
HIGH = [tuple(slice(1, None) if a == axis else slice(None) for a in range(3)) for axis in range(3)]


class World:
    def __init__(self) -> None:
        self.random = np.random.default_rng(1)
        self.fields = [self.random.random(SHAPE, np.float32) for _ in DIFFUSION]
        kappa = np.ones(SHAPE, np.float32)
        kappa[:GROUND] = PERMEABILITY
        self.faces = [[rate * np.minimum(kappa[low], kappa[high]) for low, high in zip(LOW, HIGH)]
                      for rate in DIFFUSION]
        self.x, self.y = self.random.random((2, AGENTS), np.float32) * 63
        self.heading = self.random.random(AGENTS, np.float32) * 6.283

    def diffuse(self) -> None:
        for field, faces, decay in zip(self.fields, self.faces, DECAY):
            fluxes = [face * (field[high] - field[low])
                      for face, low, high in zip(faces, LOW, HIGH)]
            for flux, low, high in zip(fluxes, LOW, HIGH):
                field[low] += flux
                field[high] -= flux
            field *= 1 - decay

    def corners(self, length: float, angle: float) -> tuple[NDArray[np.intp], Floats]:
        x = np.clip(self.x + length * np.cos(self.heading + angle), 0, 62.999)
        y = np.clip(self.y + length * np.sin(self.heading + angle), 0, 62.999)
        (u, i), (v, j) = np.modf(x), np.modf(y)
        index = (j * 64 + i).astype(np.intp) + np.array([[0], [1], [64], [65]])
        return index, np.stack([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v])

    def walk(self) -> None:
        antennae = [self.corners(2, 0.6), self.corners(2, -0.6)]
        turn = (self.random.random(AGENTS, np.float32) - 0.5) * 0.7
        for field in self.fields:
            left, right = [(field[GROUND].ravel()[at] * weight).sum(0) for at, weight in antennae]
            turn += 0.2 * (left - right) / (left + right + 1e-4)
        self.heading += np.clip(turn, -0.8, 0.8)
        self.x = (self.x + 0.5 * np.cos(self.heading)) % 63
        self.y = (self.y + 0.5 * np.sin(self.heading)) % 63
        at, weight = self.corners(0, 0)
        np.add.at(self.fields[1][GROUND].ravel(), at, 0.02 * weight)


def microseconds_a_step(steps: int = 200) -> float:
    world = World()
    start = time.perf_counter()
    for _ in range(steps):
        world.walk()
        world.diffuse()
    return (time.perf_counter() - start) / steps * 1e6
