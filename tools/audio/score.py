"""Reads a text score. docs/audio.md describes the notation."""

import re
from dataclasses import dataclass, field

import harmony
from instruments import INSTRUMENTS


class ScoreError(Exception):
    """A mistake in a score, with its place."""


@dataclass
class Track:
    instrument: str
    volume: int = 100
    pan: int = 0
    reverb: int = 40
    gate: int = 90
    low: int = 55


@dataclass
class Section:
    parts: dict = field(default_factory=dict)  # "chords" or a track's name: bars of text
    transpose: int = 0


@dataclass
class Score:
    name: str
    tempo: int = 120
    beats: int = 4
    swing: int = 50
    tracks: dict = field(default_factory=dict)
    sections: dict = field(default_factory=dict)
    form: list = field(default_factory=list)


SETTINGS = dict(tempo=(20, 400), beats=(2, 12), swing=(50, 75))
OPTIONS = dict(volume=(0, 127), pan=(-63, 63), reverb=(0, 127), gate=(1, 99))


def _number(name, text, limits):
    if not re.fullmatch(r"[+-]?\d+", text) or not limits[0] <= int(text) <= limits[1]:
        raise ValueError(f"{name} must be a whole number from {limits[0]} to {limits[1]}")
    return int(text)


def _known(kind, name, table):
    if name not in table:
        raise ValueError(f"unknown {kind} `{name}`; expected one of: {', '.join(table)}")
    return name


def _track(instrument, options):
    track = Track(_known("instrument", instrument, [*INSTRUMENTS, "drums"]))
    for option in options:
        name, _, value = option.partition("=")
        _known("option", name, [*OPTIONS, "low"])
        setattr(track, name, harmony.key(value) if name == "low" else _number(name, value, OPTIONS[name]))
    return track


def _octaves(bar, count):
    return re.sub(r"\b([a-g][#b]?)(\d)", lambda note: f"{note[1]}{int(note[2]) + count}", bar)


def _bars(text, patterns):
    """Split at bar lines, and expand patterns and repeats."""
    bars = []
    for item in text.split("|"):
        body, times = re.fullmatch(r"(.*?)\s*(?:\*(\d+))?", item.strip()).groups()
        if not body:
            raise ValueError("empty bar; write `.` for a silent one")
        if call := re.fullmatch(r"\$(\w+)([+-]\d)?", body):
            pattern = patterns[_known("pattern", call[1], patterns)]
            bars += [_octaves(bar, int(call[2] or 0)) for bar in pattern] * int(times or 1)
        else:
            bars += [body] * int(times or 1)
    return bars


def read(path):
    """Parse the score at `path`."""
    score, patterns, section, written = Score(path.stem), {}, None, set()
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            match re.sub(r"(^|\s)#.*", "", line).split():
                case []:
                    pass
                case [name, value] if name in SETTINGS:
                    setattr(score, name, _number(name, value, SETTINGS[name]))
                case ["track", name, instrument, *options]:
                    score.tracks[name] = _track(instrument, options)
                case ["pattern", name, *words]:
                    patterns[name] = patterns.get(name, []) + _bars(" ".join(words), patterns)
                case ["section", name]:
                    section = score.sections[name] = Section()
                    written = set()
                case ["section", name, "from", other]:
                    base = score.sections[_known("section", other, score.sections)]
                    section = score.sections[name] = Section(dict(base.parts), base.transpose)
                    written = set()
                case ["transpose", value] if section:
                    section.transpose = _number("transpose", value, (-12, 12))
                case ["form", *names]:
                    score.form = [_known("section", name, [*score.sections, "loop:"]) for name in names]
                    if names.count("loop:") > 1 or names[-1:] == ["loop:"]:
                        raise ValueError("`loop:` comes once, before a section")
                case [name, *words] if section:
                    _known("part", name, ["chords", *score.tracks])
                    earlier = section.parts[name] if name in written else []
                    section.parts[name] = earlier + _bars(" ".join(words), patterns)
                    written.add(name)
                case _:
                    raise ValueError("expected a setting, track, pattern, section or form")
        except ValueError as error:
            raise ScoreError(f"{path.name}:{number}: {error}") from None
    if not score.form:
        raise ScoreError(f"{path.name}: the score has no form")
    return score
