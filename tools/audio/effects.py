"""The sound effects. Pitched ones keep to fifths and pentatonic runs, to sit over any tune."""

import math
import random

import drums
from dsp import (RATE, TAU, bandpass, burst, curve, decay, fade, glide, hertz, highpass, lowpass,
                 mix, noise, ring, room, saturate, shape, tone)
from harmony import key
from voice import call

HOLLOW = (1, 0, 0.25, 0, 0.08)
BRASSY = (1, 0.7, 0.55, 0.4, 0.28, 0.18, 0.1, 0.05)


def pitch(note):
    return hertz(key(note))


def mallet(note, time=0.05):
    return ring(pitch(note), time, [(1, 1, 1), (4, 0.25, 0.3), (9.9, 0.05, 0.12)])


def chime(note, time=0.12):
    return ring(pitch(note), time, [(1, 1, 1), (2, 0.2, 0.7), (2.76, 0.15, 0.4), (5.4, 0.06, 0.2)])


def horns(notes, seconds):
    players = [(0, 1, tone(seconds, glide(0.97 * pitch(n), pitch(n), 0.015), BRASSY)) for n in notes.split()]
    return decay(lowpass(mix(*players), curve((0, 900), (0.03, 4500), (seconds, 1200))), seconds / 2, 0.008)


def run(sound, notes, gap):
    return mix(*((i * gap, 1, sound(note)) for i, note in enumerate(notes.split())))


def bubble(start, end, time):
    return decay(tone(5 * time, glide(start, end, time), (1, 0.15)), time, 0.002)


def thud(start, end, time):
    return decay(tone(5 * time, glide(start, end, time / 2), (1, 0.35, 0.15)), time, 0.002)


def whoosh(seconds, start, end):
    air = bandpass(noise(seconds, 7), curve((0, start), (seconds, end)), 2.5)
    return shape(lowpass(air, 6000), curve((0, 0), (0.55 * seconds, 1), (seconds, 0)))


def wobble(centre, depth, rate):
    return lambda t: centre(t) * (1 + depth * math.sin(TAU * rate * t))


def crowd(seed, speakers, words, lowest, highest, size):
    """A dozen voices that each whoop in their own time, over applause."""
    rng = random.Random(seed)

    def between(a, b):
        return a + (b - a) * rng.random()

    layers = []
    for i in range(12):
        top = lowest * (highest / lowest) ** (i / 11)
        melody = curve((0, 0.7 * top), (between(0.15, 0.3), top), (0.6, between(0.93, 1.03) * top),
                       (1, between(0.68, 0.82) * top))
        shout = call(words[i % len(words)], speakers[i * len(speakers) // 12], between(0.8, 1.15), melody,
                     size * between(0.95, 1.05), between(4.5, 7))
        layers.append((between(0, 0.14), between(0.6, 1), fade(shout, 0.03, 0.3)))
    claps = [(0.15 + 0.025 * i + between(0, 0.03), between(0.4, 1) * (1 - i / 52),
              burst(0.007, between(1000, 2400), 1.5, i)) for i in range(46)]
    return room(mix((0, 1, highpass(mix(*layers), 180)), (0, 0.3, mix(*claps))), 0.6, 0.45)


def ready():
    """A rising "ready", three taps and a roll, and "go" at 1.5 s."""
    asking = call("ready", "f2", 0.55, curve((0, 196), (0.2, 262), (0.45, 235), (0.65, 235), (0.92, 330)))
    vowel = call("go", "f2", 0.55, curve((0, 248), (0.2, 332), (0.5, 320), (1, 240)),
                 pace=lambda x: 0.1 + 0.9 * x)
    # Changing the pitch smears the "g", so it gets a fresh burst.
    going = mix((0, 0.45, burst(0.009, 1500, 3, 2)), (0.022, 1, vowel))
    roll = mix(*((0.047 * i, 0.3 + 0.1 * i, drums.snare()) for i in range(5)))
    cue = room(mix(
        (0, 0.9, saturate(highpass(asking, 160), 1.1)),
        (0.75, 0.3, mallet("g5")), (0.9375, 0.3, mallet("a5")), (1.125, 0.34, mallet("b5")),
        (1.125, 0.13, roll),
        (1.5, 1, saturate(highpass(going, 160), 1.2)),
        (1.5, 0.15, drums.kick()), (2.0625, 0.3, drums.kick()), (2.0625, 0.12, drums.crash()),
        (2.0625, 0.6, horns("c4 g4 c5 e5", 0.55)),
        (2.0625, 0.3, run(chime, "c6 e6 g6 c7", 0.05)),
    ), 0.22, 0.3)
    return fade(cue[:round(2.8 * RATE)], release=0.3)


def page():
    return mix((0, 0.3, whoosh(0.09, 1200, 3200)), (0.01, 0.8, bubble(450, 800, 0.018)),
               (0.07, 1, bubble(700, 1190, 0.026)))


def turn():
    rubber = tone(0.12, curve((0, 340), (0.055, 610), (0.12, 500)), (1, 0.35, 0.12))
    squeezed = shape(rubber, curve((0, 0), (0.01, 0.8), (0.045, 1), (0.12, 0)))
    return mix((0, 1, squeezed), (0, 0.12, whoosh(0.08, 900, 2000)))


def clear():
    cracks = [(0.016 * i, 0.75 - 0.12 * i, burst(0.009, 1500 + 370 * (i * 2 % 5), 2, i)) for i in range(5)]
    sparkle = run(lambda note: chime(note, 0.09), "g5 c6 d6 g6", 0.04)
    pop = mix((0, 1, lowpass(mix(*cracks), 5000)), (0, 0.8, bubble(260, 720, 0.03)), (0.04, 0.7, sparkle))
    return room(saturate(pop, 1.3), 0.3, 0.2)


def cheer_1():
    return crowd(1, ["m3", "m1", "f2"], ["yeah", "hey", "yay", "whoa"], 175, 390, 1.0)


def cheer_2():
    return crowd(2, ["f2", "f1"], ["yay", "yay", "yeah"], 390, 580, 0.85)


def top_out():
    bonk = ring(311, 0.05, [(1, 1, 1), (2.3, 0.6, 0.6), (3.9, 0.3, 0.3)])
    spring = decay(tone(0.75, wobble(glide(400, 140, 0.3), 0.14, 15), BRASSY[:4]), 0.25, 0.01)
    return mix((0, 0.8, thud(190, 70, 0.06)), (0, 1, bonk), (0.07, 0.55, spring),
               (0.3, 0.13, run(lambda note: chime(note, 0.05), "g6 e6 g6 e6", 0.1)))


def move():
    return ring(1175, 0.007, [(1, 1, 1), (2.1, 0.2, 0.6)])


def refuse():
    return run(lambda note: fade(tone(0.07, pitch(note), (1, 0.5, 0.5, 0.2, 0.2)), 0.006, 0.03), "a3 f3", 0.09)


def land():
    return mix((0, 1, thud(270, 125, 0.026)), (0, 0.2, burst(0.008, 800)))


def rise():
    heave = tone(0.26, wobble(curve((0, 98), (0.22, 165)), 0.03, 30), (1, 0.7, 0.4, 0.2))
    return mix((0, 1, fade(heave, 0.04, 0.12)), (0, 0.35, whoosh(0.24, 300, 800)))


def chain():
    shiver = tone(0.32, wobble(curve((0, 587), (0.3, 880)), 0.04, 24), (1, 0.2, 0.1))
    shiver = shape(shiver, lambda t: 1 + 0.6 * math.cos(TAU * 24 * t))
    return mix((0, 1, mallet("d5", 0.03)), (0, 0.8, fade(shiver, 0.02, 0.2)))


def join():
    return mix((0, 0.8, bubble(500, 900, 0.018)), (0.035, 1, mallet("d6", 0.04)))


def item():
    return room(run(lambda note: chime(note, 0.07), "d6 g6 a6 d7 g7", 0.05), 0.35, 0.2)


def attack():
    zap = fade(tone(0.32, wobble(curve((0, 260), (0.32, 1400)), 0.05, 38), HOLLOW), 0.01, 0.18)
    return room(mix((0, 0.7, thud(260, 110, 0.03)), (0, 0.6, zap), (0, 1, whoosh(0.42, 500, 3800))), 0.3, 0.15)


def warning():
    return run(lambda note: fade(tone(0.11, pitch(note), HOLLOW), 0.008, 0.04), "a5 eb5 a5 eb5", 0.125)


def hit():
    rubble = decay(lowpass(noise(0.35, 3), glide(3500, 300, 0.07)), 0.08)
    return saturate(mix((0, 1, thud(240, 65, 0.075)), (0, 0.9, rubble), (0, 0.4, bubble(900, 200, 0.04))), 1.8)


def hurry():
    return mix((0, 1, ring(1568, 0.016, [(1, 1, 1), (0.5, 0.6, 1.3), (2.3, 0.3, 0.5)])), (0, 0.3, burst(0.003, 3000)))


def level():
    return room(mix((0, 0.7, run(lambda note: horns(note, 0.1), "g4 c5 d5", 0.085)),
                    (0.255, 1, horns("c5 d5 g5", 0.45)), (0.255, 0.4, chime("g6"))), 0.3, 0.2)


def menu_move():
    return mallet("g5", 0.022)


def menu_ok():
    return mix((0, 0.8, mallet("g5", 0.035)), (0.065, 1, mallet("d6", 0.06)), (0.065, 0.2, chime("d7", 0.05)))


def menu_back():
    return run(lambda note: mallet(note, 0.035), "g5 c5", 0.07)
