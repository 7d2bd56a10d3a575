"""Writes an arranged score as a format 1 Standard MIDI File."""

import struct

from arrange import BEAT
from instruments import INSTRUMENTS
from score import ScoreError

DRUM_CHANNEL = 9
VOLUME, PAN, REVERB, LOOP_START, LOOP_END = 7, 10, 91, 116, 117
SETUP, OFF, MARK, ON, END = range(5)  # the order of events within one tick


def _varint(value):
    out = [value & 127]
    while value := value >> 7:
        out.insert(0, value & 127 | 128)
    return bytes(out)


def _meta(kind, data):
    return bytes([0xFF, kind]) + _varint(len(data)) + data


def _chunk(events):
    data, now = b"", 0
    for tick, _, message in sorted(events, key=lambda event: event[:2]):
        data += _varint(tick - now) + message
        now = tick
    return b"MTrk" + struct.pack(">I", len(data)) + data


def _conducting(score, tune, channel):
    """The tempo, metre and loop, which travel in the first track."""
    yield 0, SETUP, _meta(0x51, round(60e6 / score.tempo).to_bytes(3, "big"))
    yield 0, SETUP, _meta(0x58, bytes([score.beats, 2, 24, 8]))
    if tune.loop is not None:
        yield tune.loop, MARK, bytes([0xB0 | channel, LOOP_START, 0])
        yield tune.end, MARK, bytes([0xB0 | channel, LOOP_END, 0])


def _playing(track, notes, channel):
    program = 0 if channel == DRUM_CHANNEL else INSTRUMENTS[track.instrument].program
    yield 0, SETUP, bytes([0xC0 | channel, program])
    for controller, value in ((VOLUME, track.volume), (PAN, 64 + track.pan), (REVERB, track.reverb)):
        yield 0, SETUP, bytes([0xB0 | channel, controller, value])
    for note in notes:
        yield note.start, ON, bytes([0x90 | channel, note.key, note.velocity])
        yield note.end, OFF, bytes([0x80 | channel, note.key, 0])


def encode(score, tune):
    """The file's bytes. Each track has its own channel."""
    if not 1 <= len(score.tracks) <= DRUM_CHANNEL:
        raise ScoreError(f"{score.name}.score: a score has 1 to {DRUM_CHANNEL} tracks")
    out = b"MThd" + struct.pack(">I3H", 6, 1, len(score.tracks), BEAT)
    for index, (name, track) in enumerate(score.tracks.items()):
        channel = DRUM_CHANNEL if track.instrument == "drums" else index
        out += _chunk([
            (0, SETUP, _meta(0x03, name.encode())),
            *(_conducting(score, tune, channel) if index == 0 else ()),
            *_playing(track, tune.notes[name], channel),
            (tune.end, END, _meta(0x2F, b"")),
        ])
    return out
