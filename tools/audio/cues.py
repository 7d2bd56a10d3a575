"""Every cue, with its limits and level, and the manifest that lists them."""

from typing import Callable, NamedTuple

import effects

SOUNDFONT = "instruments.sf2"
CHARACTERS = ("foreman", "police", "fashionista", "boy", "teacher", "athlete")


class Cue(NamedTuple):
    name: str
    sound: Callable = None  # makes an effect; music has a score instead
    volume: int = 100
    looping: bool = False
    min_ms: int = None
    max_ms: int = None

    @property
    def stem(self):
        return self.name.replace(".", "-")

    @property
    def file(self):
        return f"effects/{self.stem}.wav" if self.sound else f"music/{self.stem}.mid"


CUES = [
    *(Cue(name, looping=True, min_ms=20000) for name in ("title", "select", "ending-1", "ending-2")),
    *(Cue(name, max_ms=5000) for name in ("chosen", "victory", "defeat")),
    *(Cue(f"play.{name}", looping=True) for name in CHARACTERS),
    Cue("page", effects.page, 50, max_ms=1000),
    Cue("ready", effects.ready, 80, max_ms=3000),
    Cue("turn", effects.turn, 32, max_ms=1000),
    Cue("clear", effects.clear, 85, max_ms=2000),
    Cue("cheer-1", effects.cheer_1, 90, max_ms=2000),
    Cue("cheer-2", effects.cheer_2, 80, max_ms=2000),
    Cue("top-out", effects.top_out, max_ms=1000),
    Cue("move", effects.move, 25),
    Cue("refuse", effects.refuse, 40),
    Cue("land", effects.land, 45),
    Cue("rise", effects.rise, 30),
    Cue("chain", effects.chain, 42),
    Cue("join", effects.join, 55),
    Cue("item", effects.item, 55),
    Cue("attack", effects.attack, 65),
    Cue("warning", effects.warning, 32),
    Cue("hit", effects.hit, 80),
    Cue("hurry", effects.hurry, 90),
    Cue("level", effects.level, 85),
    Cue("menu-move", effects.menu_move, 45),
    Cue("menu-ok", effects.menu_ok, 55),
    Cue("menu-back", effects.menu_back, 50),
]


def _entry(cue):
    fields = [f'file: "{cue.file}"']
    for name in ("volume", "looping", "min_ms", "max_ms"):
        if (value := getattr(cue, name)) != Cue._field_defaults[name]:
            fields.append(f"{name}: {str(value).lower()}")
    return f'        "{cue.name}": ({", ".join(fields)}),\n'


def manifest():
    """The text of cues.ron."""
    return f'Audio(\n    soundfont: "{SOUNDFONT}",\n    cues: {{\n{"".join(map(_entry, CUES))}    }},\n)\n'
