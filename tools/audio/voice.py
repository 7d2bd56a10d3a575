"""Voices. eSpeak NG says a word on one pitch, and its cycles are laid out again along a
melody (pitch-synchronous overlap-add), so that the word is called out with feeling."""

import functools
import math
import operator
import subprocess

import wav
from dsp import RATE, TAU, fade, normalise


def _run(command, data=None):
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def _speak(word, speaker):
    speech = _run(["espeak-ng", "-v", f"en-us+{speaker}", "-s", "110", "-a", "70", "-m", "--stdout",
                   f'<prosody range="0">{word}</prosody>'])
    signal = normalise(wav.decode(_run(
        ["sox", "-V1", "-R", "-D", "-t", "wav", "-", "-t", "wav", "-r", str(RATE), "-"], speech)))
    audible = [i for i, x in enumerate(signal) if abs(x) > 0.04]
    return signal[audible[0]:audible[-1]]


def _likeness(signal, a, b, half):
    return sum(map(operator.mul, signal[a - half:a + half], signal[b - half:b + half]))


@functools.cache
def _cycles(word, speaker):
    """The padded word, its period, and a mark on each of its cycles."""
    margin = 1500
    signal = [0.0] * margin + _speak(word, speaker) + [0.0] * margin
    loudest = max(range(len(signal)), key=lambda i: abs(signal[i]))
    period = max(range(RATE // 260, RATE // 70), key=lambda lag: _likeness(signal, loudest, loudest + lag, 700))
    lags = range(round(0.9 * period), round(1.1 * period))
    marks = [loudest]
    for direction in (1, -1):
        mark = loudest
        while margin < mark < len(signal) - margin:
            mark = max((mark + direction * lag for lag in lags),
                       key=functools.partial(_likeness, signal, mark, half=period // 2))
            marks.append(mark)
    return signal, period, sorted(marks)


def call(word, speaker, seconds, pitch, size=1.0, vibrato=5.5, pace=lambda x: x):
    """`word` stretched over `seconds`.

    `pitch` maps progress, 0 to 1, to hertz, and `pace` maps it to the place in the
    spoken word. A `size` below 1 raises the formants, as a smaller throat does.
    """
    signal, period, marks = _cycles(word, speaker)
    reach = int(period * size)
    count = round(seconds * RATE)
    out, now = [0.0] * (count + 2 * reach + 2), 0.0
    while now < count:
        progress = now / count
        step = RATE / (pitch(progress) * (1 + 0.014 * progress * math.sin(TAU * vibrato * now / RATE)))
        index, blend = divmod(min(pace(progress), 0.999) * (len(marks) - 1), 1)
        # A grain narrower than the old period carries the vowel without the old pitch.
        half, centre = min(reach, 1.2 * step), now + reach
        for i in range(math.ceil(centre - half), int(centre + half)):
            offset, part = divmod((i - centre) / size, 1)
            window = math.cos(math.pi / 2 * (i - centre) / half) ** 2
            for mark, weight in ((marks[int(index)], 1 - blend), (marks[int(index) + 1], blend)):
                at = mark + int(offset)
                out[i] += window * weight * (signal[at] + part * (signal[at + 1] - signal[at]))
        now += step
    return fade(out[reach // 2:], 0.003, 0.05)
