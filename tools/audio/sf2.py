"""Writes SoundFont 2.01 files."""

import math
import struct
from dataclasses import dataclass

INSTRUMENT, KEY_RANGE, SAMPLE_ID, SAMPLE_MODES = 41, 43, 53, 54
GUARD = 46  # silent points that the format demands after each sample


def _timecents(seconds):
    return round(1200 * math.log2(seconds))


def _cents(hertz):
    return round(1200 * math.log2(hertz / 8.176))


def _tenths(value):
    return round(10 * value)


# Setting: (generator number, conversion from seconds, hertz, cents, decibels or percent).
GENERATORS = {
    "vibrato": (6, round),
    "cutoff": (8, _cents),
    "sweep": (11, round),
    "pan": (17, _tenths),
    "vibrato_delay": (23, _timecents),
    "vibrato_rate": (24, _cents),
    "sweep_time": (28, _timecents),
    "sweep_fall": (29, _tenths),
    "sweep_release": (30, _timecents),
    "attack": (34, _timecents),
    "decay": (36, _timecents),
    "fall": (37, _tenths),
    "release": (38, _timecents),
    "key_to_decay": (40, round),
    "quieter": (48, lambda decibels: round(25 * decibels)),  # players scale this one by 0.4
    "detune": (52, round),
    "choke": (57, round),
    "root": (58, round),
}


@dataclass(eq=False)
class Sample:
    name: str
    points: list
    rate: int
    root: int
    loop: tuple = None


@dataclass
class Zone:
    low: int
    high: int
    sample: Sample
    settings: dict


@dataclass
class Preset:
    name: str
    bank: int
    program: int
    zones: list


def _chunk(tag, data):
    return tag.encode() + struct.pack("<I", len(data)) + data


def _list(kind, **chunks):
    return _chunk("LIST", kind.encode() + b"".join(_chunk(*item) for item in chunks.items()))


def _text(text):
    return text.encode() + b"\0" * (2 - len(text) % 2)


def _generators(zone, sample_id):
    """A zone's generators: the key range must come first, and the sample last."""
    settings = sorted((GENERATORS[k][0], GENERATORS[k][1](v)) for k, v in zone.settings.items())
    pairs = [
        (KEY_RANGE, zone.low | zone.high << 8),
        *settings,
        (SAMPLE_MODES, 1 if zone.sample.loop else 0),
        (SAMPLE_ID, sample_id),
    ]
    return b"".join(struct.pack("<Hh", *pair) for pair in pairs)


def _samples(samples):
    data = headers = b""
    for sample in samples:
        start, count = len(data) // 2, len(sample.points)
        first, last = sample.loop or (8, count - 8)
        headers += struct.pack(
            "<20s5IBbHH", sample.name.encode()[:19], start, start + count,
            start + first, start + last, sample.rate, sample.root, 0, 0, 1,
        )
        data += struct.pack(f"<{count}h", *(round(32767 * x) for x in sample.points))
        data += bytes(2 * GUARD)
    return data, headers + struct.pack("<46s", b"EOS")


def encode(name, presets):
    """The bytes of a SoundFont in which each preset has one instrument."""
    samples = list(dict.fromkeys(zone.sample for preset in presets for zone in preset.zones))
    phdr = pbag = pgen = inst = ibag = igen = b""
    for i, preset in enumerate([*presets, Preset("EOP", 0, 0, [])]):
        label = preset.name.encode()[:19]
        phdr += struct.pack("<20s3H12x", label, preset.program, preset.bank, i)
        pbag += struct.pack("<2H", i, 0)
        pgen += struct.pack("<2H", INSTRUMENT, i) if preset.zones else bytes(4)
        inst += struct.pack("<20sH", label if preset.zones else b"EOI", len(ibag) // 4)
        for zone in preset.zones:
            ibag += struct.pack("<2H", len(igen) // 4, 0)
            igen += _generators(zone, samples.index(zone.sample))
    ibag += struct.pack("<2H", len(igen) // 4, 0)
    smpl, shdr = _samples(samples)
    return _chunk("RIFF", b"".join([
        b"sfbk",
        _list("INFO", ifil=struct.pack("<2H", 2, 1), isng=_text("EMU8000"), INAM=_text(name)),
        _list("sdta", smpl=smpl),
        _list("pdta", phdr=phdr, pbag=pbag, pmod=bytes(10), pgen=pgen,
              inst=inst, ibag=ibag, imod=bytes(10), igen=igen + bytes(4), shdr=shdr),
    ]))
