"""The sound effects of the falling and swap games. Like the rest, pitched ones keep to a pentatonic scale."""

from dsp import (bandpass, burst, curve, decay, fade, glide, highpass, lowpass, mix, noise, ring, room, saturate,
                 shape, tone)
from effects import BRASSY, HOLLOW, bubble, chime, horns, mallet, pitch, run, thud, whoosh, wobble


def pluck(note, time=0.06, bend=1.0):
    """A string whose pitch drifts to `bend` times the note."""
    string = tone(5 * time, glide(pitch(note), bend * pitch(note), 2 * time), BRASSY[:6])
    return decay(lowpass(string, glide(6 * pitch(note), 1.5 * pitch(note), time / 2)), time, 0.003)


def knock(frequency, time):
    return ring(frequency, time, [(1, 1, 1), (1.6, 0.45, 0.6), (2.7, 0.25, 0.35)])


def heave(start, end, seconds):
    """A straining swell that opens up as it climbs."""
    strain = tone(seconds, wobble(curve((0, pitch(start)), (0.8 * seconds, pitch(end))), 0.025, 26), BRASSY)
    return fade(lowpass(strain, curve((0, 350), (0.7 * seconds, 1300)), 1.8), 0.35 * seconds, 0.35 * seconds)


def fruit_pineapple():
    """A music box that winds down: each note is later, lower and flatter."""
    notes = ((0, "a5"), (0.06, "g5"), (0.145, "e5"), (0.27, "d5"), (0.47, "a4"))
    return room(mix(*((start, 0.8 + 0.05 * i, pluck(note, 0.035 + 0.016 * i, 1 - 0.012 * i * i))
                      for i, (start, note) in enumerate(notes))), 0.2, 0.15)


def fruit_strawberry():
    """Steps that break into a sprint."""
    steps = [(0.56 * (1 - 0.74 ** i), 0.9 - 0.04 * i, mallet(note, 0.036 - 0.002 * i))
             for i, note in enumerate("c5 d5 e5 g5 a5 c6 d6 e6".split())]
    away = fade(tone(0.16, curve((0, pitch("e6")), (0.14, pitch("d7")))), 0.02, 0.11)
    return room(mix(*steps, (0.5, 0.4, away), (0.36, 0.22, whoosh(0.32, 1000, 4200))), 0.2, 0.15)


def fruit_orange():
    def shove(start, end):
        return mix((0, 1, heave(start, end, 0.24)), (0, 0.2, whoosh(0.22, 300, 700)),
                   (0.19, 0.7, thud(220, 110, 0.024)))

    return mix((0, 0.85, shove("g2", "d3")), (0.32, 1, shove("c3", "g3")))


def fruit_grape():
    def gurgle(start, end):
        bubbles = [(0.025 + 0.038 * i, 0.5 + 0.07 * i, bubble(ratio * pitch(end), 1.6 * ratio * pitch(end), 0.013))
                   for i, ratio in enumerate((2, 3, 2.5, 4))]
        return mix((0, 0.6, heave(start, end, 0.2)), *bubbles)

    return mix((0, 0.8, gurgle("a2", "e3")), (0.26, 0.9, gurgle("c3", "g3")), (0.52, 1, gurgle("e3", "a3")))


def fruit_apple():
    """The skin snaps, then the flesh tears, in uneven grains."""
    times = (0, 0.011, 0.027, 0.036, 0.056, 0.092, 0.103, 0.121, 0.132, 0.153, 0.178, 0.209)
    grains = [(start, 1 - 3.4 * start, burst(0.007, 1300 + 340 * (i * 3 % 7) - 2500 * start, 1.8, 20 + i))
              for i, start in enumerate(times)]
    flesh = decay(bandpass(noise(0.28, 11), glide(2000, 700, 0.1), 1.2), 0.09, 0.006)
    bite = mix((0, 1, mix(*grains)), (0, 0.35, flesh), (0, 0.4, knock(330, 0.016)), (0.092, 0.3, knock(262, 0.02)))
    return lowpass(saturate(bite, 1.8), 5500)


def fruit_persimmon():
    def plop(note):
        drop = tone(0.2, curve((0, 0.8 * pitch(note)), (0.014, 0.55 * pitch(note)), (0.07, pitch(note))), (1, 0.12))
        return decay(drop, 0.045, 0.005)

    return room(mix((0, 1, plop("d5")), (0.19, 1, plop("a4"))), 0.15, 0.12)


def fruit_watermelon():
    blade = mix((0, 1, whoosh(0.12, 1800, 5200)), (0.05, 0.2, chime("a7", 0.025)))
    spray = decay(lowpass(bandpass(noise(0.55, 12), glide(3200, 1100, 0.2), 0.9), 6000), 0.15, 0.025)
    drops = [(0.22 + 0.058 * i + 0.014 * (i * 2 % 3), 0.42 - 0.045 * i, bubble(low, 1.7 * low, 0.012))
             for i, low in enumerate((620, 980, 760, 1240, 860, 1420, 1080))]
    return room(mix((0, 0.65, blade), (0.115, 0.75, thud(300, 120, 0.03)), (0.14, 0.8, spray), *drops), 0.2, 0.18)


def fruit_banana():
    """A squeak of the heel, a slide whistle through the air, and a bouncy landing."""
    squeak = fade(tone(0.08, wobble(curve((0, 800), (0.08, 1250)), 0.06, 55), (1, 0.3, 0.1)), 0.008, 0.04)
    flight = wobble(curve((0, 440), (0.17, 1320), (0.38, 620)), 0.035, 17)
    boing = decay(tone(0.36, wobble(glide(150, 262, 0.05), 0.12, 21), BRASSY[:5]), 0.1, 0.004)
    return mix((0, 0.5, squeak), (0.07, 0.55, fade(tone(0.38, flight, (1, 0.08, 0.1)), 0.04, 0.12)),
               (0.45, 0.5, thud(230, 100, 0.025)), (0.45, 0.8, boing))


def fruit_cherry():
    def lock(note):
        bolt = ring(pitch(note), 0.034, [(1, 1, 1), (1.48, 0.5, 0.7), (2.76, 0.35, 0.45), (4.1, 0.12, 0.3)])
        return mix((0, 0.45, knock(1.5 * pitch(note), 0.005)), (0, 0.2, burst(0.003, 3200, 2)),
                   (0.048, 0.8, bolt), (0.048, 0.6, knock(0.3 * pitch(note), 0.013)),
                   (0.048, 0.35, burst(0.004, 2400, 2, 1)))

    return room(saturate(mix((0, 0.9, lock("e6")), (0.23, 1, lock("d6"))), 2), 0.15, 0.1)


def fruit_kiwi():
    whistle = tone(0.5, lambda t: pitch("a6") * 0.18 ** ((t / 0.5) ** 1.6), (1, 0.12))
    return mix((0, 0.5, fade(whistle, 0.05, 0.07)), (0.08, 0.25, whoosh(0.42, 3000, 500)),
               (0.48, 1, thud(200, 70, 0.045)), (0.48, 0.25, burst(0.018, 600)))


def fall_step():
    return knock(pitch("g5"), 0.006)


def fall_drop():
    """Short, because the piece lands at once."""
    streak = fade(tone(0.07, glide(1300, 260, 0.03), (1, 0.2)), 0.005, 0.03)
    return saturate(mix((0, 0.45, whoosh(0.07, 3600, 900)), (0, 0.4, streak),
                        (0.05, 1, thud(240, 85, 0.04)), (0.05, 0.35, burst(0.014, 1000))), 1.3)


def fall_turn():
    return mix((0, 0.6, pluck("d5", 0.01)), (0.03, 1, pluck("a5", 0.016)), (0, 0.14, whoosh(0.06, 1400, 2800)))


def fall_bump():
    rubber = tone(0.13, wobble(glide(250, 190, 0.03), 0.07, 42), (1, 0.5, 0.2))
    return decay(rubber, 0.03, 0.005)


def fall_lock():
    return mix((0, 0.5, knock(pitch("d5"), 0.007)), (0.028, 1, knock(pitch("g4"), 0.017)),
               (0.028, 0.55, thud(200, 131, 0.022)), (0.028, 0.18, burst(0.004, 1800, 1.5)))


def fall_clear():
    """A sweep along the row, which ends on a bright fifth."""
    sweep = run(lambda note: pluck(note, 0.04), "g4 c5 d5 g5 a5", 0.032)
    return room(mix((0, 0.8, sweep), (0, 0.3, whoosh(0.26, 700, 4500)), (0.16, 0.7, mallet("c6", 0.09)),
                    (0.175, 0.45, chime("g6", 0.1))), 0.3, 0.2)


def fall_level():
    call = [(start, 0.65, horns(notes, 0.11))
            for start, notes in ((0, "g4 d5"), (0.11, "a4 e5"), (0.22, "g4 d5"), (0.33, "d5 g5"))]
    return room(mix(*call, (0.5, 1, horns("d4 a4 d5 a5", 0.62)), (0.5, 0.4, thud(220, 98, 0.04)),
                    (0.56, 0.35, run(lambda note: chime(note, 0.1), "d6 e6 a6 d7", 0.07))), 0.3, 0.25)


def fall_pause():
    def glass(note, time):
        return decay(tone(5 * time, pitch(note), (1, 0.1, 0.04)), time, 0.008)

    return room(mix((0, 0.8, glass("d6", 0.05)), (0.12, 1, glass("a5", 0.085)), (0.12, 0.45, glass("d5", 0.085))),
                0.2, 0.15)


def fall_over():
    """The stack tumbles, and a reed sighs its way down to a minor chord."""
    blocks = [(0.055 * i + 0.006 * i * i, 0.8 - 0.08 * i, knock(frequency, 0.02))
              for i, frequency in enumerate((660, 440, 523, 330, 392))]
    sighs = [(0.3 + 0.19 * i, 0.5, fade(tone(0.18, glide(1.04 * pitch(note), pitch(note), 0.03), HOLLOW), 0.02, 0.08))
             for i, note in enumerate("e5 c5 d5".split())]
    last = fade(tone(0.8, wobble(glide(pitch("c5"), pitch("a4"), 0.05), 0.012, 6), HOLLOW), 0.03, 0.6)
    chord = run(lambda note: pluck(note, 0.17), "a2 e3 c4", 0.035)
    return room(mix((0, 0.7, thud(210, 75, 0.05)), *blocks, *sighs, (0.9, 0.5, last), (0.9, 0.55, chord)), 0.25, 0.2)


def swap_pick():
    return mix((0, 1, bubble(700, pitch("e6"), 0.012)), (0.012, 0.45, chime("e6", 0.028)))


def swap_slide():
    """Two pieces that pass each other: one tone climbs as the other falls."""
    def passing(start, end):
        return fade(tone(0.17, curve((0, pitch(start)), (0.15, pitch(end))), (1, 0.1)), 0.04, 0.1)

    return mix((0, 1, whoosh(0.18, 800, 2200)), (0, 0.45, passing("d5", "a5")), (0, 0.25, passing("a5", "d5")))


def swap_match():
    bells = run(lambda note: chime(note, 0.11), "a5 e6 a6", 0.045)
    glints = [(0.12 + 0.042 * i, 0.24 - 0.032 * i, mallet(note, 0.04))
              for i, note in enumerate("e7 a7 d7 g7 e7 a7".split())]
    return room(mix((0, 1, bells), (0, 0.3, mallet("a4", 0.06)), *glints), 0.4, 0.25)


def swap_shuffle():
    """Beads swirl round a bowl, then settle."""
    notes = "g5 d6 a5 e6 c6 g5 e6 a5 g6 d6 c6 e6 a5".split()
    swell = curve((0, 0.4), (6, 0.85), (12, 0.45))
    beads = [(0.042 * i + 0.007 * (i * 2 % 3), swell(i), knock(pitch(note), 0.011)) for i, note in enumerate(notes)]
    swirl = highpass(mix((0, 1, whoosh(0.3, 700, 2600)), (0.26, 1, whoosh(0.3, 2600, 900))), 400)
    return room(mix(*beads, (0, 0.35, swirl), (0.6, 0.6, mallet("g5")), (0.6, 0.45, mallet("d6"))), 0.2, 0.12)
