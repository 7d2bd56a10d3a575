"""Note names, chord symbols, and the pitches that a chord offers an accompaniment."""

import re
from typing import NamedTuple

LETTERS = dict(c=0, d=2, e=4, f=5, g=7, a=9, b=11)
QUALITIES = {
    "": (0, 4, 7), "m": (0, 3, 7), "sus4": (0, 5, 7), "aug": (0, 4, 8),
    "6": (0, 4, 7, 9), "m6": (0, 3, 7, 9), "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11), "m7b5": (0, 3, 6, 10), "dim7": (0, 3, 6, 9),
    "9": (0, 4, 7, 10, 14), "m9": (0, 3, 7, 10, 14), "maj9": (0, 4, 7, 11, 14),
}


def _pitch_class(name):
    return LETTERS[name[0].lower()] + {"": 0, "#": 1, "b": -1}[name[1:]]


def _above(pitch_class, floor):
    return floor + (pitch_class - floor) % 12


def key(name):
    """The MIDI key of a name such as f#4; c4 is 60."""
    if not re.fullmatch(r"[a-g][#b]?[0-8]", name):
        raise ValueError(f"`{name}` is not a note")
    return _pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


class Chord(NamedTuple):
    root: int
    intervals: tuple
    bass: int

    @classmethod
    def parse(cls, symbol):
        found = re.fullmatch(r"([A-G][#b]?)(\w*)(?:/([A-G][#b]?))?", symbol)
        if not found or found[2] not in QUALITIES:
            raise ValueError(f"`{symbol}` is not a chord")
        return cls(_pitch_class(found[1]), QUALITIES[found[2]], _pitch_class(found[3] or found[1]))

    def voicing(self, floor):
        """Close position above `floor`. Chords of four notes or more leave the root to the bass."""
        intervals = self.intervals[1:] if len(self.intervals) > 3 else self.intervals
        return sorted(_above(self.root + interval, floor) for interval in intervals)

    def degree(self, number, floor):
        """1 is the bass note, 8 its octave, and 3, 5, 6 and 7 the tones between them."""
        bass = _above(self.bass, floor)
        if number in (1, 8):
            return bass + 12 * (number == 8)
        seventh = self.intervals[3] if len(self.intervals) > 3 else 10
        interval = {3: self.intervals[1], 5: self.intervals[2], 6: 9, 7: seventh}[number]
        return _above(self.root + interval, bass)
