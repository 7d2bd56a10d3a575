#!/usr/bin/env python3
"""Write THIRD-PARTY.txt: the crates that the game links, and their licences.

Run it after a change to Cargo.lock. Cargo fetches any sources that are missing, and builds nothing.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "THIRD-PARTY.txt"
WIDTH = 100
TARGETS = [
    f"{processor}-{system}"
    for processor in ("x86_64", "aarch64")
    for system in ("unknown-linux-gnu", "pc-windows-msvc", "apple-darwin")
] + ["wasm32-unknown-unknown"]

# Most preferred first. A text is known by its words, since a file's name says little.
# A licence that is not here stops the script, so that someone reads it before it ships.
LICENCES = {
    "MIT": r"free of charge, to any person obtaining a copy of this software.*shall be included",
    "Zlib": r"origin of this software must not be misrepresented",
    "ISC": r"distribute this software for any purpose with or without fee.*provided that",
    "BSD-2-Clause": r"Redistributions in binary form(?!.*endorse or promote)",
    "BSD-3-Clause": r"Redistributions in binary form.*endorse or promote",
    "BSL-1.0": r"Boost Software License",
    "CC0-1.0": r"CC0 1\.0 Universal",
    "Unlicense": r"free and unencumbered software released into the public domain",
    "Apache-2.0": r"Apache License.*TERMS AND CONDITIONS FOR USE",
    "Unicode-3.0": r"UNICODE LICENSE V3",
    "MPL-2.0": r"Mozilla Public License,? Version 2\.0",
    "OFL-1.1": r"SIL OPEN FONT LICENSE Version 1\.1",
    "Ubuntu-font-1.0": r"UBUNTU FONT LICENCE Version 1\.0",
}

# Fonts, data and borrowed code, with licences that lie below a crate's top folder.
BUNDLED = {
    "epaint_default_fonts": {
        "fonts/Hack-Regular.txt": "Hack",
        "fonts/OFL.txt": "Noto Emoji, Copyright 2013 Google Inc.",
        "fonts/UFL.txt": "Ubuntu Light, Copyright 2011 Canonical Ltd.",
        "fonts/emoji-icon-font-mit-license.txt": "emoji-icon-font and egui-icons",
    },
    "gilrs": {"SDL_GameControllerDB/LICENSE": "SDL_GameControllerDB"},
    "read-fonts": {"data/glyphlist.txt": "the Adobe Glyph List"},
    "tracing-core": {"src/spin/LICENSE": "spin"},
    "wayland-protocols": {"protocols/COPYING": "the protocols"},
    "wayland-protocols-plasma": {"plasma-wayland-protocols/COPYING.LIB": "the protocols"},
}

# Its third-party notice, of 33 KB, is for examples and tests, which are not linked.
UNLINKED = {("crossbeam-channel", "LICENSE-THIRD-PARTY")}

# Where terms begin that many crates share, each under a copyright line of its own.
SHARED_TERMS = re.compile(r"^(?=[ \t]*Permission is hereby granted, free of charge)", re.M)


def fail(message):
    print(f"notices.py: {message}", file=sys.stderr)
    sys.exit(2)


def cargo(*args):
    done = subprocess.run(
        ["cargo", *args, "--locked", "--color=never"], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8"
    )
    if done.returncode:
        fail(f"`cargo {args[0]}` failed")
    return done.stdout


def linked_crates(programs):
    # The graph in `cargo metadata` has the whole workspace's features, so it names too much.
    flags = ["--edges=normal,no-proc-macro", "--prefix=none"]
    flags += [f"--package={program}" for program in programs]
    flags += [f"--target={target}" for target in TARGETS]
    linked = set(re.findall(r"^(\S+) v(\S+)", cargo("tree", *flags), re.M))
    known = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    crates = [crate for crate in known if crate["source"] and (crate["name"], crate["version"]) in linked]
    return sorted(crates, key=label)


def label(crate):
    return f"{crate['name']} {crate['version']}"


def read(path):
    if not path.is_file():
        fail(f"{path} is gone: bring BUNDLED up to date")
    text = path.read_text(encoding="utf-8-sig")
    if path.name == "glyphlist.txt":
        # The licence is the data's opening comment.
        text = re.sub(r"^# ?", "", re.split(r"^# -+$", text, flags=re.M)[1], flags=re.M)
    return textwrap.dedent("\n".join(line.rstrip() for line in text.splitlines())).strip("\n")


def words(text):
    return " ".join(text.split())


def is_text_of(licence, text):
    return re.search(LICENCES[licence], words(text), re.I)


def chosen_licences(crate):
    """One licence from each choice that the crate's expression offers."""
    expression = crate["license"] or ""
    for part in expression.split(" AND "):
        # Only `(A OR B) AND C` is understood: any other nesting would be misread as a wider choice.
        if " AND " in expression and not re.fullmatch(r"\([^()]+\)|[^ ()/]+", part):
            fail(f"{label(crate)}: cannot read the licence expression `{expression}`")
        # A "+" allows later versions as well, so the one named will do.
        offered = [name.removesuffix("+") for name in re.split(r" OR | ?/ ?", part.strip("()"))]
        known = [licence for licence in LICENCES if licence in offered]
        if not known:
            fail(f"{label(crate)}: read its licence, `{expression}`, and add it to LICENCES")
        yield known[0]


def texts_of(crate):
    """The crate's texts as (whom it covers, text), and the licences that it ships no text for."""
    folder = Path(crate["manifest_path"]).parent
    found, candidates, missing = [], [], []
    for path in sorted(folder.iterdir(), key=lambda path: path.name):
        if not path.is_file() or (crate["name"], path.name) in UNLINKED:
            continue
        # These apply whichever licence is chosen.
        if re.match(r"notice|licen[cs]e-third-party", path.name, re.I):
            found.append((label(crate), read(path)))
        elif re.match(r"licen[cs]e|copying|copyright", path.name, re.I):
            candidates.append(read(path))
    bundled = BUNDLED.get(crate["name"], {})
    found += [(f"{label(crate)} ({what})", read(folder / path)) for path, what in bundled.items()]
    for licence in chosen_licences(crate):
        if matching := [text for text in candidates if is_text_of(licence, text)]:
            found += [(label(crate), text) for text in matching]
        # A gift to the public domain asks for no notice.
        elif licence == "Unlicense":
            pass
        # A bundled work's MIT text names that work's authors, so it cannot stand for the crate's.
        elif licence == "MIT" or not any(is_text_of(licence, text) for _, text in found):
            missing.append(licence)
    return found, missing


class Texts:
    """Licence texts, merged where they differ only in layout or in the lines above their terms."""

    def __init__(self):
        self.covered = defaultdict(lambda: defaultdict(set))
        self.layout = {}

    def add(self, who, text):
        parts = SHARED_TERMS.split(text)
        # Boost's terms open with the same words, and a text that also cites Apache's is best read whole.
        plain = len(parts) == 2 and is_text_of("MIT", text) and "Apache" not in parts[0]
        self.add_parts(who, *(parts if plain else ("", text)))

    def add_parts(self, who, heading, terms):
        heading = "\n".join(line for line in heading.splitlines() if line)
        for text in (heading, terms):
            self.layout.setdefault(words(text), text)
        self.covered[words(terms)][words(heading)].add(who)

    def usual_terms(self, licence):
        if licence == "Apache-2.0":
            return read(ROOT / "LICENSE-APACHE")
        # Other licences' texts can name a holder, who would be the wrong one.
        if licence not in ("MIT", "BSL-1.0"):
            return None
        uses = Counter({terms: len(by) for terms, by in self.covered.items() if is_text_of(licence, terms)})
        return self.layout[uses.most_common(1)[0][0]] if uses else None

    def sections(self):
        for terms, headings in self.covered.items():
            heads = [
                f"{wrap('For ' + ', '.join(sorted(who)) + ':')}\n{self.layout[heading]}".rstrip()
                for heading, who in headings.items()
            ]
            yield "\n\n".join(["-" * WIDTH, *heads, self.layout[terms]])


def wrap(text):
    return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def title(text):
    return f"{text}\n{'=' * len(text)}"


def source(crate):
    return crate["repository"] or crate["homepage"] or "(its manifest names no repository)"


def credit(crate):
    authors = ", ".join(re.sub(r"\s*<.*", "", author) for author in crate["authors"])
    return wrap("Published without a licence text." + (f" Authors: {authors}" if authors else ""))


def render(programs):
    crates = linked_crates(programs)
    texts, textless = Texts(), []
    for crate in crates:
        found, missing = texts_of(crate)
        for who, text in found:
            texts.add(who, text)
        textless += [(crate, licence) for licence in missing]
    for crate, licence in textless:
        terms = texts.usual_terms(licence) or fail(f"{label(crate)} has no text for {licence}")
        texts.add_parts(label(crate), credit(crate), terms)

    parts = [
        title(f"Third-party software in {', '.join(programs)}"),
        wrap(
            "These are the Rust crates linked on any of Linux, Windows, macOS and the web. Where a crate offers a "
            "choice of licences, the text of one is given. Where it was published without a text, the "
            "usual terms of the licence that it names are given. Crates that share terms are listed above "
            "them, each with its own copyright lines. Written by tools/notices.py."
        ),
        title("Crates"),
        "\n".join(f"{label(crate)} | {crate['license']} | {source(crate)}" for crate in crates),
    ]
    if mozilla := [crate for crate in crates if "MPL-2.0" in chosen_licences(crate)]:
        parts += [
            title("Source of the MPL-2.0 crates"),
            "These are used unchanged. Their source is to be had, under that licence, from:",
            "\n".join(f"{label(crate)} | {source(crate)}" for crate in mozilla),
        ]
    return "\n\n".join([*parts, title("Licence texts"), *texts.sections()]) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if out of date")
    mode.add_argument("--tools", type=Path, metavar="FILE", help="cover all three programs, in FILE instead")
    args = parser.parse_args()

    notices = render(["rorocube", "rorocube-web"] + (["rorocube-editor", "roro"] if args.tools else [])).encode()
    if not args.check:
        (args.tools or OUTPUT).write_bytes(notices)
    elif not OUTPUT.is_file() or OUTPUT.read_bytes() != notices:
        sys.exit(f"{OUTPUT.name} is out of date: run tools/notices.py")


if __name__ == "__main__":
    main()
