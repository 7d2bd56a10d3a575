//! What earlier releases made public, under the names that they gave it.

use rorocube_headless::HeadlessRenderer;
use rorocube_schemas::SourceFile;

use crate::{Game, GlyphCoverage, ScreenInfo, SpritePainter, TextFit};

/// Whether a MIDI file has a loop that takes no time, which a sequencer would go round for ever.
#[deprecated(note = "use `rorocube_audio::measure`, and `Timing::own_loop`")]
pub fn has_empty_loop(bytes: &[u8]) -> bool {
    let file = SourceFile::new("tune.mid", bytes.into());
    rorocube_audio::measure(&file).is_ok_and(|timing| timing.own_loop().is_err())
}

/// Says why a file is not a font.
#[deprecated(note = "use `rorocube_assets::validate_font`, which also gives the fix")]
pub fn check_font(file: &SourceFile) -> Result<(), String> {
    rorocube_assets::validate_font(file).map_err(|unusable| unusable.cause)
}

/// The earlier name of [`HeadlessRenderer`].
#[deprecated(note = "use `rorocube_headless::HeadlessRenderer`")]
pub type Camera = HeadlessRenderer;

/// The earlier name of [`SpritePainter`].
#[deprecated(note = "use `SpritePainter`")]
pub type Easel = SpritePainter;

/// The earlier name of [`TextFit`].
#[deprecated(note = "use `TextFit`")]
pub type Ruler = TextFit;

/// The earlier name of [`GlyphCoverage`].
#[deprecated(note = "use `GlyphCoverage`")]
pub type Repertoire<'a> = GlyphCoverage<'a>;

/// The earlier name of [`ScreenInfo`].
#[deprecated(note = "use `ScreenInfo`")]
pub type Whereabouts = ScreenInfo;

/// Now in `rorocube_assets`.
#[deprecated(note = "use `rorocube_assets::LiveContent`")]
pub type LiveContent = rorocube_assets::LiveContent;

/// Now in `rorocube_assets`.
#[deprecated(note = "use `rorocube_assets::WatchError`")]
pub type WatchError = rorocube_assets::WatchError;

/// Now in `rorocube_assets`.
#[deprecated(note = "use `rorocube_assets::Picture`")]
pub type Picture = rorocube_assets::Picture;

impl Game {
    /// The earlier name of [`Game::screen_info`].
    #[deprecated(note = "use `screen_info`")]
    pub fn whereabouts(&self) -> ScreenInfo {
        self.screen_info()
    }
}
