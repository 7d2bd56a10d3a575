#!/usr/bin/env python3
"""Regenerate the fonts in schemas/defaults/fonts/.

Install the sources, then run this script from the repository's root:

    sudo apt-get install fonts-noto-cjk python3-fonttools
    npm pack @fontsource/fredoka@5.3.1
    python3 tools/fonts/subset.py --fredoka fontsource-fredoka-5.3.1.tgz

It writes:

    noto-sans-sc.otf  Noto Sans CJK SC Bold, cut to GB2312
    noto-sans-tc.otf  Noto Sans CJK TC Bold, cut to Big5's symbols and level 1
    latin.ttf         Fredoka SemiBold, unpacked from WOFF (only with --fredoka)

It also writes the two Chinese fonts in their regular weight to editor/fonts/.

The Chinese fonts also hold COMMON, below: add to it if the game's text needs a
character that they lack. The same sources give the same bytes.

All three are under the SIL Open Font License 1.1, and the licences lie beside
them. Neither family declares a Reserved Font Name, so the copies keep their names.
"""

import argparse
import io
import tarfile
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

FONTS = Path(__file__).resolve().parents[2] / "schemas" / "defaults" / "fonts"
NOTO = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc")
FREDOKA = "package/files/fredoka-latin-600-normal.woff"

COMMON = {
    *range(0x0020, 0x007F),  # ASCII
    *range(0x00A0, 0x0100),  # the rest of Latin-1
    *range(0x2000, 0x2070),  # general punctuation
    *range(0x3000, 0x3020),  # CJK punctuation
    *range(0xFF01, 0xFF5F),  # full-width forms
    *map(ord, "←↑→↓×−"),
    *map(ord, "简体中文繁體中文"),  # the language menu shows both names in either font
}


def double_byte(codec, first, last):
    """Return the code points of a two-byte encoding's codes from first to last."""
    points = set()
    for code in range(first, last + 1):
        try:
            points.update(map(ord, code.to_bytes(2, "big").decode(codec)))
        except UnicodeDecodeError:
            pass  # an unassigned code
    return points


def cut_noto(collection, face, points, out):
    """Write the named face of the collection, with only these code points and COMMON."""
    fonts = TTCollection(collection, lazy=True, recalcTimestamp=False).fonts
    font = next((f for f in fonts if f["name"].getDebugName(4) == face), None)
    if font is None:
        raise SystemExit(f"{collection} has no face called {face}")
    # Regional and vertical alternates are left out: the game draws each face's defaults.
    options = subset.Options(layout_features=["kern"], name_IDs=["*"], hinting=False)
    options.notdef_outline = True
    options.drop_tables += ["vhea", "vmtx", "VORG"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=points | COMMON)
    subsetter.subset(font)
    save(font, out)


def unpack_fredoka(package, out):
    """Write the package's static weight 600 as plain TrueType."""
    with tarfile.open(package) as archive:
        font = TTFont(io.BytesIO(archive.extractfile(FREDOKA).read()), recalcTimestamp=False)
    font.flavor = None
    save(font, out)


def save(font, out):
    font.save(out)
    print(f"{out.name}: {len(font.getBestCmap())} characters, {out.stat().st_size} bytes")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--noto", type=Path, default=NOTO, help="NotoSansCJK-Bold.ttc")
    parser.add_argument("--fredoka", type=Path, help="the @fontsource/fredoka .tgz")
    parser.add_argument("--out", type=Path, default=FONTS, help="the folder to write to")
    args = parser.parse_args()
    for source in (args.noto, args.fredoka):
        if source and not source.is_file():
            parser.error(f"{source} not found; --help says how to get it")

    args.out.mkdir(parents=True, exist_ok=True)
    gb2312 = double_byte("gb2312", 0xA1A1, 0xF7FE)
    big5 = double_byte("big5", 0xA140, 0xC67E)
    cut_noto(args.noto, "Noto Sans CJK SC Bold", gb2312, args.out / "noto-sans-sc.otf")
    cut_noto(args.noto, "Noto Sans CJK TC Bold", big5, args.out / "noto-sans-tc.otf")
    regular, editor = args.noto.with_name("NotoSansCJK-Regular.ttc"), FONTS.parents[2] / "editor" / "fonts"
    cut_noto(regular, "Noto Sans CJK SC", gb2312, editor / "noto-sans-sc.otf")
    cut_noto(regular, "Noto Sans CJK TC", big5, editor / "noto-sans-tc.otf")
    if args.fredoka:
        unpack_fredoka(args.fredoka, args.out / "latin.ttf")


if __name__ == "__main__":
    main()
