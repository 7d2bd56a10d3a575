"""Regenerates the sounds in content/audio and schemas/defaults/audio, or only the named cues and `instruments`."""

import argparse
import shutil
import sys
from pathlib import Path

import cues
import drums
import dsp
import instruments
import midi
import score
import sf2
import wav
from arrange import BEAT, arrange

HERE = Path(__file__).resolve().parent
OUTPUT = HERE.parents[1] / "content" / "audio"
DEFAULTS = HERE.parents[1] / "schemas" / "defaults" / "audio"
EFFECT_PEAK = 10 ** (-3.2 / 20)


def effect(cue):
    signal = dsp.trim(dsp.highpass(cue.sound(), 35))
    signal = dsp.normalise(dsp.fade(signal, 0.0005, 0.005), EFFECT_PEAK)
    return wav.encode(signal), len(signal) / dsp.RATE


def music(cue):
    written = score.read(HERE / "scores" / f"{cue.stem}.score")
    tune = arrange(written)
    if cue.looping != (tune.loop is not None):
        sys.exit(f"{cue.stem}.score: the form must {'' if cue.looping else 'not '}have `loop:`")
    return midi.encode(written, tune), tune.end / BEAT * 60 / written.tempo


def write(name, data, note=""):
    path = (DEFAULTS if (DEFAULTS / name).exists() else OUTPUT) / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    print(f"{name:28}{len(data):9} bytes  {note}".rstrip())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name")
    known = ["instruments", *(cue.name for cue in cues.CUES)]
    wanted = parser.parse_args().names or known
    if unknown := [name for name in wanted if name not in known]:
        parser.error(f"unknown name `{unknown[0]}`; expected one of: {', '.join(known)}")
    for program in ("espeak-ng", "sox"):
        if {"ready", "cheer-1", "cheer-2"} & set(wanted) and not shutil.which(program):
            sys.exit(f"the voices need {program}, which is not installed")

    if "instruments" in wanted:
        write(cues.SOUNDFONT, sf2.encode("ROROCUBE", [*instruments.presets(), drums.preset()]))
    for cue in cues.CUES:
        if cue.name in wanted:
            data, seconds = effect(cue) if cue.sound else music(cue)
            write(cue.file, data, f"{seconds:5.2f} s")


if __name__ == "__main__":
    try:
        main()
    except score.ScoreError as error:
        sys.exit(str(error))
