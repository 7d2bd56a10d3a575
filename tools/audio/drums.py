"""The drum kit, on its General MIDI keys, and the letter that each drum has in scores."""

import functools
import random

from dsp import (RATE, bandpass, burst, curve, decay, fade, glide, highpass, lowpass, mix,
                 noise, normalise, ring, saturate, shape, tone)
from sf2 import Preset, Sample, Zone


def kick():
    body = decay(tone(0.24, glide(175, 54, 0.022)), 0.07)
    return saturate(mix((0, 1, body), (0, 0.2, burst(0.005, 2500))), 1.6)


def snare():
    wires = decay(lowpass(highpass(noise(0.24, 1), 1100), 8000), 0.055)
    return saturate(mix((0, 0.7, decay(tone(0.15, glide(260, 185, 0.012)), 0.035)), (0, 1, wires)), 1.7)


def clap():
    hands = [(0.009 * i, 0.8, burst(0.004, 1300, 1.3, i)) for i in range(3)]
    return saturate(mix(*hands, (0.026, 1, burst(0.035, 1500, 1.1, 4))), 1.5)


def rim():
    return mix((0, 1, ring(480, 0.014, [(1, 1, 1), (3.6, 0.8, 0.7)])), (0, 0.4, burst(0.004, 3000)))


def tom():
    return mix((0, 1, decay(tone(0.34, glide(200, 125, 0.04), (1, 0.2)), 0.09)), (0, 0.2, burst(0.01, 1400)))


def cymbal(seconds, time, lowest):
    """Noise with a cluster of metallic partials above `lowest` hertz."""
    rng = random.Random(lowest)
    metal = mix(*((0, 1, tone(seconds, lowest * 2.2 ** rng.random())) for _ in range(18)))
    wash = highpass(mix((0, 1, noise(seconds, lowest)), (0, 0.7, metal)), lowest)
    return decay(lowpass(wash, 11500), time)


def closed_hat():
    return cymbal(0.08, 0.017, 6000)


def open_hat():
    return cymbal(0.3, 0.09, 5800)


def crash():
    return cymbal(1.3, 0.36, 3200)


def ride():
    return mix((0, 1, cymbal(0.5, 0.16, 4600)), (0, 0.4, burst(0.004, 6000)))


def shaker():
    return shape(bandpass(noise(0.08, 5), 6500, 1.5), curve((0, 0), (0.012, 1), (0.04, 0.2), (0.08, 0)))


def block():
    return ring(880, 0.02, [(1, 1, 1), (2.4, 0.35, 0.5), (4.1, 0.15, 0.3)])


def anvil():
    return ring(1319, 0.07, [(1, 1, 1), (1.51, 0.6, 0.8), (2.74, 0.7, 0.6), (4.2, 0.4, 0.4), (5.9, 0.3, 0.2)])


def whistle():
    pea = tone(0.2, 34)
    return fade(tone(0.2, lambda t: 2350 + 130 * pea[round(t * RATE)]), 0.012, 0.04)


# Letter: (key, sound, settings). A root above the key lowers the pitch.
KIT = {
    "k": (36, kick, {}),
    "r": (37, rim, dict(quieter=5)),
    "s": (38, snare, dict(quieter=1)),
    "p": (39, clap, dict(quieter=3)),
    "h": (42, closed_hat, dict(quieter=9, pan=18, choke=1)),
    "l": (45, tom, dict(quieter=2, pan=-20, root=50)),
    "o": (46, open_hat, dict(quieter=11, pan=18, choke=1)),
    "m": (47, tom, dict(quieter=2)),
    "c": (49, crash, dict(quieter=6, pan=-18)),
    "t": (50, tom, dict(quieter=2, pan=20, root=45)),
    "y": (51, ride, dict(quieter=11, pan=22)),
    "a": (67, anvil, dict(quieter=7, pan=-22)),
    "z": (70, shaker, dict(quieter=12, pan=-22)),
    "e": (71, whistle, dict(quieter=16, pan=12)),
    "w": (76, block, dict(quieter=6, pan=20)),
    "v": (77, block, dict(quieter=6, pan=-20, root=82)),
}


@functools.cache
def _sample(sound):
    return Sample(sound.__name__, normalise(sound(), 0.97), RATE, 60)


def preset():
    """The kit, as program 0 of bank 128. Drums ring on after their notes end."""
    return Preset("drums", 128, 0, [
        Zone(key, key, _sample(sound), dict(root=key, release=30) | settings)
        for key, sound, settings in KIT.values()
    ])
