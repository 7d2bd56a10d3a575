"""Converts between signals and 16-bit mono WAV files."""

import io
import struct
import wave

from dsp import RATE


def encode(signal):
    out = io.BytesIO()
    with wave.open(out, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(signal)}h", *(round(32767 * x) for x in signal)))
    return out.getvalue()


def decode(data):
    """The signal in a WAV file that already has the project's rate."""
    with wave.open(io.BytesIO(data)) as file:
        return [x / 32768 for (x,) in struct.iter_unpack("<h", file.readframes(file.getnframes()))]
