"""Every file that is generated. Volumes and limits are the designer's, in cues.ron."""

from typing import Callable, NamedTuple

import effects
import other_effects

SOUNDFONT = "instruments.sf2"
CHARACTERS = ("foreman", "police", "fashionista", "boy", "teacher", "athlete")
SCENES = (
    *("volcano", "desert", "autumn", "bakery", "savanna", "dragon", "lanterns", "circus", "beach", "mars"),
    *("snow", "reef", "space", "crystal", "bamboo", "rain", "aurora", "clouds", "circuit", "haunted"),
)


class Cue(NamedTuple):
    name: str
    sound: Callable = None  # makes an effect; music has a score instead
    looping: bool = False

    @property
    def stem(self):
        return self.name.replace(".", "-")

    @property
    def file(self):
        return f"effects/{self.stem}.wav" if self.sound else f"music/{self.stem}.mid"


CUES = [
    *(Cue(name, looping=True) for name in ("title", "select", "ending-1", "ending-2")),
    *(Cue(name) for name in ("chosen", "victory", "defeat")),
    *(Cue(f"play.{name}", looping=True) for name in CHARACTERS),
    *(Cue(f"scene.{name}", looping=True) for name in SCENES),
    *(Cue(f"play.{name}", looping=True) for name in ("classic", "pocket", "swap")),
    Cue("page", effects.page),
    Cue("ready", effects.ready),
    Cue("turn", effects.turn),
    Cue("clear", effects.clear),
    Cue("cheer-1", effects.cheer_1),
    Cue("cheer-2", effects.cheer_2),
    Cue("top-out", effects.top_out),
    Cue("move", effects.move),
    Cue("refuse", effects.refuse),
    Cue("land", effects.land),
    Cue("rise", effects.rise),
    Cue("chain", effects.chain),
    Cue("join", effects.join),
    Cue("item", effects.item),
    Cue("attack", effects.attack),
    Cue("warning", effects.warning),
    Cue("hit", effects.hit),
    Cue("hurry", effects.hurry),
    Cue("level", effects.level),
    Cue("menu-move", effects.menu_move),
    Cue("menu-ok", effects.menu_ok),
    Cue("menu-back", effects.menu_back),
    Cue("fruit.pineapple", other_effects.fruit_pineapple),
    Cue("fruit.strawberry", other_effects.fruit_strawberry),
    Cue("fruit.orange", other_effects.fruit_orange),
    Cue("fruit.grape", other_effects.fruit_grape),
    Cue("fruit.apple", other_effects.fruit_apple),
    Cue("fruit.persimmon", other_effects.fruit_persimmon),
    Cue("fruit.watermelon", other_effects.fruit_watermelon),
    Cue("fruit.banana", other_effects.fruit_banana),
    Cue("fruit.cherry", other_effects.fruit_cherry),
    Cue("fruit.kiwi", other_effects.fruit_kiwi),
    Cue("fall.step", other_effects.fall_step),
    Cue("fall.drop", other_effects.fall_drop),
    Cue("fall.turn", other_effects.fall_turn),
    Cue("fall.bump", other_effects.fall_bump),
    Cue("fall.lock", other_effects.fall_lock),
    Cue("fall.clear", other_effects.fall_clear),
    Cue("fall.level", other_effects.fall_level),
    Cue("fall.pause", other_effects.fall_pause),
    Cue("fall.over", other_effects.fall_over),
    Cue("swap.pick", other_effects.swap_pick),
    Cue("swap.slide", other_effects.swap_slide),
    Cue("swap.match", other_effects.swap_match),
    Cue("swap.shuffle", other_effects.swap_shuffle),
]
