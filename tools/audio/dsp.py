"""Signal building blocks. A signal is a list of floats at RATE samples a second."""

import math
import random

RATE = 44100
TAU = 2 * math.pi


def hertz(key):
    """The frequency of a MIDI key."""
    return 440 * 2 ** ((key - 69) / 12)


def curve(*points):
    """A function that passes smoothly through (x, y) points and is flat beyond them."""

    def at(x):
        if x <= points[0][0]:
            return points[0][1]
        for (x0, y0), (x1, y1) in zip(points, points[1:]):
            if x < x1:
                return y0 + (y1 - y0) * (1 - math.cos(math.pi * (x - x0) / (x1 - x0))) / 2
        return points[-1][1]

    return at


def glide(start, end, time):
    """A function of time that falls or rises exponentially from start towards end."""
    return lambda t: end + (start - end) * math.exp(-t / time)


def _function(value):
    return value if callable(value) else lambda _: value


def tone(seconds, frequency, harmonics=(1,)):
    """An oscillator. The frequency is a number or a function of time."""
    frequency, phase, out = _function(frequency), 0.0, []
    for i in range(round(seconds * RATE)):
        out.append(sum(a * math.sin(n * phase) for n, a in enumerate(harmonics, 1) if a))
        phase += TAU * frequency(i / RATE) / RATE
    return out


def noise(seconds, seed):
    """Repeatable white noise."""
    rng = random.Random(seed)
    return [2 * rng.random() - 1 for _ in range(round(seconds * RATE))]


def _biquad(signal, frequency, q, numerator):
    frequency, out = _function(frequency), []
    x1 = x2 = y1 = y2 = 0.0
    for i, x in enumerate(signal):
        if i % 16 == 0:
            w = TAU * frequency(i / RATE) / RATE
            cos, alpha = math.cos(w), math.sin(w) / (2 * q)
            b0, b1, b2 = numerator(cos, alpha)
        y = (b0 * x + b1 * x1 + b2 * x2 + 2 * cos * y1 - (1 - alpha) * y2) / (1 + alpha)
        x1, x2, y1, y2 = x, x1, y, y1
        out.append(y)
    return out


def lowpass(signal, frequency, q=0.707):
    return _biquad(signal, frequency, q, lambda c, _: ((1 - c) / 2, 1 - c, (1 - c) / 2))


def highpass(signal, frequency, q=0.707):
    return _biquad(signal, frequency, q, lambda c, _: ((1 + c) / 2, -1 - c, (1 + c) / 2))


def bandpass(signal, frequency, q=1.0):
    return _biquad(signal, frequency, q, lambda _, a: (a, 0, -a))


def shape(signal, gain):
    """Multiply by a function of time."""
    return [x * gain(i / RATE) for i, x in enumerate(signal)]


def fade(signal, attack=0.001, release=0.01):
    """Bring both ends to zero, so that neither clicks."""
    end = (len(signal) - 1) / RATE
    return shape(signal, curve((0, 0), (attack, 1), (end - release, 1), (end, 0)))


def decay(signal, time, attack=0.001):
    """A struck envelope, which falls to 1/e in `time` seconds."""
    return fade(shape(signal, glide(1, 0, time)), attack, len(signal) / RATE / 4)


def burst(time, frequency, q=1.0, seed=0):
    """A decaying puff of band-passed noise."""
    return decay(bandpass(noise(6 * time, seed), frequency, q), time)


def ring(frequency, time, modes):
    """A struck object. Each mode is (frequency ratio, gain, share of the decay time)."""
    return mix(*(
        (0, gain, decay(tone(5 * time * share, frequency * ratio), time * share))
        for ratio, gain, share in modes
        if frequency * ratio < 15000
    ))


def normalise(signal, peak=1.0):
    scale = peak / max(map(abs, signal))
    return [x * scale for x in signal]


def trim(signal):
    """Drop the end that is more than 60 dB below the peak."""
    floor = max(map(abs, signal)) / 1000
    return signal[:1 + max(i for i, x in enumerate(signal) if abs(x) > floor)]


def mix(*layers):
    """Sum (start in seconds, peak, signal) layers."""
    out = []
    for start, peak, signal in layers:
        first = round(start * RATE)
        out += [0.0] * (first + len(signal) - len(out))
        for i, x in enumerate(normalise(signal, peak), first):
            out[i] += x
    return out


def saturate(signal, drive):
    """Round off the peaks, which adds body."""
    return [math.tanh(x) for x in normalise(signal, drive)]


def room(signal, wet, tail):
    """Add a small reverberation that dies away in `tail` seconds."""
    dry = signal + [0.0] * round(tail * RATE)
    echoes = [0.0] * len(dry)
    for delay in (1013, 1237, 1429, 1621, 1867):
        feedback, line, damped = 0.001 ** (delay / RATE / tail), [0.0] * delay, 0.0
        for i, x in enumerate(dry):
            y = line[i % delay]
            damped += 0.6 * (y - damped)
            line[i % delay] = x + feedback * damped
            echoes[i] += y / 5
    for delay in (347, 113):
        line = [0.0] * delay
        for i, x in enumerate(echoes):
            echoes[i] = line[i % delay] - 0.6 * x
            line[i % delay] = x + 0.6 * echoes[i]
    return [x + wet * y for x, y in zip(dry, echoes)]
