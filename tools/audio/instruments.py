"""The pitched instruments, at their General MIDI program numbers."""

import math
from typing import Callable, NamedTuple

from additive import Partial, sample
from sf2 import Preset, Zone

HARMONICS = range(1, 41)


def rolloff(frequency, corner):
    return 1 / math.sqrt(1 + (frequency / corner) ** 4)


def formant(frequency, centre, width):
    return 1 / (1 + ((frequency - centre) / width) ** 2)


def string(point, slope, bright, dark, time):
    """Plucked or struck at `point` of its length; dulls from `bright` to `dark` hertz."""

    def spectrum(f):
        for n in HARMONICS:
            level = (0.15 + abs(math.sin(math.pi * n * point))) / n**slope
            yield Partial(n, level * rolloff(n * f, bright),
                          0.6 * level * rolloff(n * f, max(dark, 1.5 * f)), time / n**0.4)

    return spectrum


def bar(*overtones):
    """A tuned bar: a lasting fundamental and (ratio, level, time) overtones."""
    return lambda _: [Partial(1, 1, 0.6, 0.06), *(Partial(r, a, 0, t) for r, a, t in overtones)]


def wind(slope, corner, even=1.0, formants=(), swell=0.012):
    """Blown or bowed: the high harmonics arrive after the low ones."""

    def spectrum(f):
        for n in HARMONICS:
            body = 1 + sum(gain * formant(n * f, centre, width) for centre, width, gain in formants)
            level = body * rolloff(n * f, corner) * (1 if n % 2 else even) / n**slope
            yield Partial(n, level / n**1.5, level, swell)

    return spectrum


def pulse(width):
    def spectrum(f):
        for n in HARMONICS:
            level = abs(math.sin(math.pi * n * width)) / n * rolloff(n * f, 4500)
            yield Partial(n, level, 0.8 * level, 0.02)

    return spectrum


def listed(*partials):
    return lambda _: [Partial(*partial) for partial in partials]


def dying(decay, release, **more):
    """The envelope of a note that fades while it is held, sooner when it is high."""
    return dict(decay=decay, fall=100, release=release, key_to_decay=25, **more)


def held(attack, release, vibrato=0, **more):
    """The envelope of a sustained note, with a vibrato that starts late."""
    return dict(attack=attack, decay=6, fall=2.5, release=release,
                vibrato=vibrato, vibrato_delay=0.22, vibrato_rate=5.4, **more)


def closing(cutoff, cents, time):
    """A low-pass filter that starts `cents` above `cutoff` and closes in `time`."""
    return dict(cutoff=cutoff, sweep=cents, sweep_time=time, sweep_fall=100, sweep_release=2)


class Instrument(NamedTuple):
    program: int
    roots: tuple  # the keys that are sampled
    spectrum: Callable
    onset: float
    settings: dict
    breath: float = 0.0
    scoop: float = 0.0
    spread: int = 0  # cents between a player and each of two neighbours


LOW, MIDDLE, HIGH = (36, 48), (52, 62, 72, 82), (66, 78, 90)

INSTRUMENTS = {
    "piano": Instrument(0, (44, *MIDDLE), string(0.12, 1.1, 3800, 1700, 0.16), 0.24,
                        dying(6, 0.35, **closing(1500, 2800, 1.6)), breath=0.15, spread=2),
    "epiano": Instrument(4, MIDDLE, listed((1, 1, 0.75, 0.1), (2, 0.5, 0.22, 0.1), (3, 0.3, 0.08, 0.08),
                                           (4, 0.15, 0.02, 0.06), (7, 0.16, 0, 0.04), (14, 0.08, 0, 0.02)),
                         0.2, dying(7, 0.3)),
    "harpsichord": Instrument(6, MIDDLE, string(0.11, 0.8, 6000, 3200, 0.12), 0.12,
                              dying(4, 0.25), breath=0.2),
    "bell": Instrument(9, HIGH, bar((2, 0.1, 0.2), (2.76, 0.3, 0.12), (5.4, 0.2, 0.05), (8.93, 0.1, 0.02)),
                       0.3, dying(5, 2.2)),
    "marimba": Instrument(12, (54, 66, 78), bar((4, 0.5, 0.04), (9.9, 0.16, 0.012)), 0.14,
                          dying(1.7, 0.9), breath=0.15),
    "xylophone": Instrument(13, HIGH, bar((3, 0.6, 0.03), (6.2, 0.3, 0.01)), 0.1,
                            dying(1.3, 0.8), breath=0.3),
    "organ": Instrument(16, (56, 72), listed((1, 1, 1, 1), (2, 0.7, 0.7, 1), (3, 1, 0.5, 0.05), (4, 0.3, 0.3, 1),
                                             (6, 0.16, 0.16, 1), (8, 0.12, 0.12, 1)),
                        0.12, held(0.004, 0.1), breath=0.1, spread=5),
    "guitar": Instrument(27, (42, *MIDDLE), string(0.17, 0.9, 4000, 1900, 0.1), 0.16,
                         dying(4.5, 0.16), breath=0.2),
    "upright": Instrument(32, LOW, string(0.25, 1.2, 1200, 450, 0.1), 0.2, dying(3.2, 0.16), breath=0.08),
    "bass": Instrument(33, LOW, string(0.18, 1.1, 2000, 700, 0.1), 0.2, dying(5, 0.1), breath=0.05),
    "synthbass": Instrument(38, LOW, pulse(0.35), 0.04, held(0.002, 0.08, **closing(520, 2800, 0.18))),
    "pizzicato": Instrument(45, (42, 54, 66), string(0.3, 1.1, 2200, 700, 0.06), 0.14,
                            dying(1.3, 0.7), breath=0.1),
    "harp": Instrument(46, (54, 66, 78), string(0.38, 1.5, 3500, 1100, 0.12), 0.18, dying(4, 1.8)),
    "strings": Instrument(48, MIDDLE, wind(1.15, 3800, formants=[(500, 200, 0.6), (2400, 700, 0.7)]),
                          0.05, held(0.06, 0.7, 7), spread=8),
    "trumpet": Instrument(56, MIDDLE, wind(0.85, 3000, formants=[(1250, 600, 1.6)], swell=0.018),
                          0.1, held(0.008, 0.18, 13), breath=0.08, scoop=55),
    "tuba": Instrument(58, LOW, wind(0.8, 480, formants=[(250, 130, 1)], swell=0.02),
                       0.1, held(0.012, 0.16), scoop=60),
    "brass": Instrument(61, MIDDLE, wind(0.95, 3000, formants=[(950, 600, 1)], swell=0.02),
                        0.1, held(0.01, 0.2, 5), scoop=45, spread=6),
    "sax": Instrument(65, MIDDLE, wind(1.05, 3600, 0.75, [(750, 300, 1.4), (2100, 450, 1.8)]),
                      0.1, held(0.012, 0.15, 18), breath=0.2, scoop=80),
    "bassoon": Instrument(70, (44, 54, 64), wind(0.7, 1500, formants=[(480, 140, 3), (1150, 220, 1.3)]),
                          0.07, held(0.01, 0.13, 8), breath=0.06, scoop=25),
    "clarinet": Instrument(71, MIDDLE, wind(0.95, 2600, 0.12), 0.07, held(0.016, 0.18, 5), breath=0.08),
    "flute": Instrument(73, HIGH, wind(1.9, 3500), 0.1, held(0.025, 0.25, 14), breath=0.4, scoop=15),
    "square": Instrument(80, (58, *HIGH), pulse(0.5), 0.05, held(0.003, 0.12, 16)),
    "saw": Instrument(81, MIDDLE, wind(1, 4500, swell=0.003), 0.03, held(0.003, 0.16, 12), spread=7),
    "pulse": Instrument(84, (58, *HIGH), pulse(0.25), 0.05, held(0.003, 0.1, 16)),
    "pad": Instrument(89, (56, 72), wind(1.4, 1500), 0.03, held(0.25, 1.4, 5), spread=9),
}


def _players(spread):
    """Extra settings for each layer. The centre leads, so beating never cancels the note."""
    if not spread:
        return [{}]
    return [dict(quieter=2), dict(detune=-spread, pan=-35, quieter=11),
            dict(detune=spread + 1, pan=35, quieter=11)]


def presets():
    """One preset for each instrument, covering the whole keyboard."""
    for name, it in INSTRUMENTS.items():
        splits = [0, *((a + b) // 2 + 1 for a, b in zip(it.roots, it.roots[1:])), 128]
        zones = []
        for root, low, beyond in zip(it.roots, splits, splits[1:]):
            recorded = sample(name, root, it.spectrum, it.onset, it.breath, it.scoop)
            zones += [Zone(low, beyond - 1, recorded, it.settings | p) for p in _players(it.spread)]
        yield Preset(name, 0, it.program, zones)
