"""Turns a score's bars into timed notes."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import harmony
from drums import KIT
from score import ScoreError

BEAT = 480  # ticks
VOICES = "ABCDEFGHI"


class Note(NamedTuple):
    start: int
    end: int
    key: int
    velocity: int


@dataclass
class Tune:
    notes: dict  # a track's name: its notes
    chords: list = field(default_factory=list)  # (start, end, chord), as they sound
    loop: int = None
    end: int = 0


def _steps(bar, beats):
    """Share a bar equally among its steps, and a [bracketed] step among its contents."""
    steps = re.findall(r"\[[^\[\]]+\]|\S+", bar)
    if len(steps) not in (1, beats, 2 * beats, 3 * beats, 4 * beats) and (len(steps), beats % 2) != (2, 0):
        raise ValueError(f"{len(steps)} steps do not fit {beats} beats in `{bar}`")
    for step in steps:
        inner = step[1:-1].split() if step[0] + step[-1] == "[]" else [step]
        for token in inner:
            yield token, beats * BEAT / len(steps) / len(inner)


def _spans(bars, beats):
    """(start, end, token) for everything that sounds, with holds joined on."""
    spans, now = [], 0
    for bar in bars:
        for token, length in _steps(bar, beats):
            if token != "-":
                spans.append([round(now), None, token])
            elif not spans:
                raise ValueError("`-` has nothing to hold")
            now += length
            spans[-1][1] = round(now)
    return [span for span in spans if span[2] != "."]


def _chord_at(chords, tick):
    for start, end, chord in chords:
        if start <= tick < end:
            return chord
    raise ValueError("a step needs a chord, and there is none")


def _keys(token, track, chords, start, end):
    if track.instrument == "drums":
        if not token or set(token) - set(KIT):
            raise ValueError(f"`{token}` is not made of the drums {''.join(KIT)}")
        return [KIT[letter][0] for letter in token]
    if "+" in token:
        return [key for part in token.split("+") for key in _keys(part, track, chords, start, end)]
    if token == "X":
        return _chord_at(chords, start).voicing(track.low)
    if token in list(VOICES):
        voicing = _chord_at(chords, start).voicing(track.low)
        octave, voice = divmod(VOICES.index(token), len(voicing))
        return [voicing[voice] + 12 * octave]
    if token == ">":
        return [_chord_at(chords, end).degree(1, track.low) - 1]
    if re.fullmatch(r"[135678],?", token):
        return [_chord_at(chords, start).degree(int(token[0]), track.low) - 12 * token.count(",")]
    return [harmony.key(token)]


def _swung(tick, swing):
    """Give the first half of each beat `swing` percent of its time. Triplets stay even."""
    if tick % (BEAT // 4):
        return tick
    within = tick % BEAT
    return round(tick + min(within, BEAT - within) * (swing - 50) / 50)


def _velocity(marks, tick):
    metrical = 112 if tick % BEAT == 0 else 106 if tick % (BEAT // 2) == 0 else 100
    return 125 if "!" in marks else metrical - 32 * ("?" in marks)


def _notes(score, section, name, bars, chords):
    track, written = score.tracks[name], section.parts[name]
    if bars % len(written):
        raise ValueError(f"{len(written)} bars do not fit a section of {bars}")
    shift = 0 if track.instrument == "drums" else section.transpose
    for start, end, token in _spans(written * (bars // len(written)), score.beats):
        body = token.rstrip("!?'")
        marks = token[len(body):]
        on, off = _swung(start, score.swing), _swung(end, score.swing)
        gate = 50 if "'" in marks else track.gate
        gap = min(off - on, BEAT) * (100 - gate) // 100
        for key in _keys(body, track, chords, start, end):
            if not 0 <= key + shift <= 127:
                raise ValueError(f"`{token}` is out of range")
            yield Note(on, off - max(gap, 1), key + shift, _velocity(marks, start))


def arrange(score):
    """Play through the form. A section is as long as its line of chords."""
    tune = Tune({name: [] for name in score.tracks})
    for label in score.form:
        if label == "loop:":
            tune.loop = tune.end
            continue
        section, name, now = score.sections[label], "chords", tune.end
        try:
            if "chords" not in section.parts:
                raise ValueError("missing")
            bars = len(section.parts["chords"])
            length = bars * score.beats * BEAT
            chords = [(a, b, harmony.Chord.parse(c)) for a, b, c in _spans(section.parts["chords"], score.beats)]
            wrapped = chords + [(a + length, b + length, chord) for a, b, chord in chords[:1]]
            for name in filter(section.parts.get, score.tracks):
                for note in _notes(score, section, name, bars, wrapped):
                    tune.notes[name].append(note._replace(start=now + note.start, end=now + note.end))
        except ValueError as error:
            raise ScoreError(f"{score.name}.score: section {label}, {name}: {error}") from None
        for a, b, chord in chords:
            moved = chord._replace(root=chord.root + section.transpose, bass=chord.bass + section.transpose)
            tune.chords.append((now + a, now + b, moved))
        tune.end += length
    return tune
