"""Turns a spectrum into a looped SoundFont sample.

A sample is an onset, in which every partial moves from its first level to its held
level, and then a loop of whole cycles. The sample rate is chosen to fit the loop, so
the pitch is exact and the loop has no seam.
"""

import math
import random
from typing import NamedTuple

from dsp import TAU, hertz, normalise
from sf2 import Sample

NOMINAL_RATE = 32000
HIGHEST_PARTIAL = 9000  # leaves room to transpose upwards without aliasing


class Partial(NamedTuple):
    ratio: float  # to the fundamental; a whole number unless `held` is 0
    first: float
    held: float
    time: float  # of the move from `first` to `held`


def sample(name, key, spectrum, onset, breath=0.0, scoop=0.0):
    """Render `spectrum(frequency)` at `key`.

    `breath` is the level of the noise in the attack, and `scoop` the cents by which
    the note starts flat.
    """
    frequency, rng = hertz(key), random.Random(key)
    cycles = math.ceil(256 * frequency / NOMINAL_RATE)
    length = round(cycles * NOMINAL_RATE / frequency)
    rate, start = round(frequency * length / cycles), round(onset * NOMINAL_RATE)
    count = start + length + 8

    settle = [math.cos(math.pi / 2 * (i / start) ** 2) ** 2 if i < start else 0 for i in range(count)]
    phases, phase = [], 0.0
    for i in range(count):
        phases.append(phase)
        flat = scoop * math.exp(-i / rate / 0.015) * settle[i]
        phase += TAU * cycles / length * 2 ** (-flat / 1200)

    points = [0.0] * count
    for ratio, first, held, time in spectrum(frequency):
        if ratio * frequency > HIGHEST_PARTIAL or max(first, held) < 0.002:
            continue
        if held and ratio != int(ratio):
            raise ValueError(f"{name}: the held partial {ratio} cannot loop")
        offset = 0.35 * (ratio - 1) ** 2  # spreads the energy over the cycle
        excess, step = first - held, math.exp(-1 / (time * rate))
        for i in range(count):
            points[i] += (held + excess * settle[i]) * math.sin(ratio * phases[i] + offset)
            excess *= step

    points, hiss = normalise(points), 0.0
    for i in range(start):
        hiss += 0.3 * (2 * rng.random() - 1 - hiss)
        points[i] += breath * hiss * math.exp(-i / rate / 0.02) * settle[i]
        points[i] *= min(1, i / 40)
    return Sample(f"{name} {key}", normalise(points, 0.97), rate, key, (start, start + length))
