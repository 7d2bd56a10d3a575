//! The second layout of every screen, for a window that is taller than it is wide.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;

use super::{
    Area, DrawnButton, HudStyle, Layout, Overrides, Readout, ScreenStyle, Shortcut, Skin, SpriteId,
    TextScales, TextSizes, Theme,
};

/// The screens in a window that is taller than it is wide, such as an upright phone's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TallTheme {
    /// The sizes of text, in canvas units.
    pub text: TextSizes,
    /// Where things go on the canvas.
    pub layout: Layout,
    /// Only what differs from the wide form.
    pub text_scales: Overrides<TextScales>,
    /// Only what differs from the wide form.
    pub screens: Overrides<ScreenStyle>,
    /// Only what differs from the wide form.
    pub hud: Overrides<HudStyle>,
}

/// A skin's layout in a window that is taller than it is wide. It has no menu bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TallSkin {
    /// Of the canvas.
    #[schemars(range(min = 100, max = 4000))]
    pub width: f32,
    /// Of the canvas.
    #[schemars(range(min = 100, max = 4000))]
    pub height: f32,
    /// The size of labels, which other text is in proportion to.
    #[schemars(range(min = 4, max = 200))]
    pub text: f32,
    /// In place of each scene's own, where that is drawn for the wide canvas.
    pub background: Option<SpriteId>,
    /// The cells, as large as fits.
    pub board: Area,
    /// Where the start, the pause and the results are shown.
    pub card: Area,
    /// Where help and the dialogs are shown.
    pub dialog: Area,
    /// What is shown around the board.
    #[schemars(length(max = 100))]
    pub readouts: Vec<Readout>,
    /// The buttons around the board.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub shortcuts: Vec<Shortcut>,
    /// The buttons that are part of the background's picture.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub drawn_buttons: Vec<DrawnButton>,
}

impl Theme {
    /// With its tall form in place of the wide one.
    pub(crate) fn made_tall(&self) -> serde_json::Result<Self> {
        let TallTheme { text, layout, text_scales, screens, hud } = &self.tall;
        Ok(Self {
            text: text.clone(),
            layout: layout.clone(),
            text_scales: overridden(&self.text_scales, text_scales)?,
            screens: overridden(&self.screens, screens)?,
            hud: overridden(&self.hud, hud)?,
            ..self.clone()
        })
    }
}

fn overridden<T: Serialize + DeserializeOwned>(
    wide: &T,
    tall: &Overrides<T>,
) -> serde_json::Result<T> {
    let mut value = json!(wide);
    tall.apply(&mut value);
    serde_json::from_value(value)
}

impl Skin {
    /// With its tall form in place of the wide one, if it has one.
    pub(crate) fn made_tall(&self) -> Option<Self> {
        let TallSkin {
            width,
            height,
            text,
            background,
            board,
            card,
            dialog,
            readouts,
            shortcuts,
            drawn_buttons,
        } = self.tall.clone()?;
        let mut skin = Self {
            width,
            height,
            text,
            card,
            dialog,
            readouts,
            shortcuts,
            drawn_buttons,
            menu_bar: None,
            ..self.clone()
        };
        skin.board.area = board;
        if let Some(background) = background {
            skin.scenes.iter_mut().for_each(|scene| scene.background = background.clone());
        }
        Some(skin)
    }
}
