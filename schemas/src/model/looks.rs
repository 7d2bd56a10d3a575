//! Which picture plays each part.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AttackKind, PerColor, Rgba, SpriteId};

/// The cubes' pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CubeLooks {
    /// Cubes with a colour.
    pub colors: PerColor<ColorLooks>,
    /// Greys.
    pub grey: Faces,
    /// A cube in a blind frame.
    pub blind: SpriteId,
    /// Pointing up; the game turns it.
    pub arrow: ItemLooks,
    /// The cross.
    pub cross: ItemLooks,
    /// The sun.
    pub sun: ItemLooks,
    /// Plays over a pair as it is glued.
    pub fuse: SpriteId,
}

/// One colour's pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ColorLooks {
    /// Of its particles.
    pub tint: Rgba,
    /// A plain cube.
    pub single: Faces,
    /// A plain cube in a turn.
    pub squeezed: SpriteId,
    /// A cube as it clears.
    pub bursting: SpriteId,
    /// Under an item.
    pub blank: SpriteId,
    /// Over the cube, when colour-blind symbols are on.
    pub symbol: SpriteId,
    /// A pair, side by side.
    pub wide: Faces,
    /// A pair, one above the other.
    pub tall: Faces,
    /// A rock.
    pub rock: Faces,
}

/// The states that every cube has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Faces {
    /// At rest.
    pub calm: SpriteId,
    /// About to shake, or about to clear.
    pub startled: SpriteId,
    /// In a chain.
    pub shaking: SpriteId,
}

/// An item's pictures, drawn over a blank cube.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemLooks {
    /// At rest.
    pub calm: SpriteId,
    /// In a chain.
    pub shaking: SpriteId,
}

/// The attacks' pictures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AttackLooks {
    /// The badge of greys.
    pub grey: SpriteId,
    /// The badge of a fence.
    pub fence: SpriteId,
    /// The badge of blindness.
    pub blind: SpriteId,
    /// The badge of glue.
    pub glue: SpriteId,
    /// The badge of a big frame.
    pub big_frame: SpriteId,
    /// The badge of rocks.
    pub rocks: SpriteId,
    /// The badge of a reversal.
    pub reverse: SpriteId,
    /// Flies from the attacker to the victim, pointing right.
    pub bolt: SpriteId,
    /// On the victim's board, until the attack lands.
    pub warning: SpriteId,
    /// On the board while the controls are reversed.
    pub reversed: SpriteId,
}

impl std::ops::Index<AttackKind> for AttackLooks {
    type Output = SpriteId;

    fn index(&self, kind: AttackKind) -> &SpriteId {
        match kind {
            // Where it can, the game shows the kind of cube instead.
            AttackKind::Grey | AttackKind::Drop(_) | AttackKind::Infect(_) => &self.grey,
            AttackKind::Fence => &self.fence,
            AttackKind::Blind => &self.blind,
            AttackKind::Glue => &self.glue,
            AttackKind::BigFrame => &self.big_frame,
            AttackKind::Rocks => &self.rocks,
            AttackKind::Reverse => &self.reverse,
        }
    }
}

/// The pictures of the interface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pictures {
    /// On the title, and beside the board.
    pub logo: SpriteId,
    /// The window's icon.
    pub icon: SpriteId,
    /// Behind the title.
    pub title_background: SpriteId,
    /// Behind the other menus.
    pub menu_background: SpriteId,
    /// A light panel.
    pub panel: SpriteId,
    /// A dark panel.
    pub dark_panel: SpriteId,
    /// A button.
    pub button: SpriteId,
    /// The button under the cursor.
    pub focused_button: SpriteId,
    /// Behind speech.
    pub bubble: SpriteId,
    /// A name plate, to be tinted.
    pub tag: SpriteId,
    /// A keycap.
    pub key: SpriteId,
    /// Around and behind a board.
    pub well: SpriteId,
    /// The 2x2 frame, with a twentieth of its side to spare all round.
    pub frame: SpriteId,
    /// A larger frame, likewise.
    pub large_frame: SpriteId,
    /// The diamond frame, likewise.
    pub diamond_frame: SpriteId,
    /// Beside the button under the cursor.
    pub pointer: SpriteId,
    /// At the end of a page.
    pub next: SpriteId,
    /// Points right, beside a setting.
    pub arrow: SpriteId,
    /// On a stage that is not open yet.
    pub lock: SpriteId,
    /// On a stage that has been won.
    pub star: SpriteId,
    /// Beside the clock.
    pub clock: SpriteId,
    /// Shows the way of a hinted turn, clockwise.
    pub turn_hint: SpriteId,
    /// Beside a record.
    pub medal: SpriteId,
    /// Behind "N combo".
    pub combo_popup: SpriteId,
    /// Behind "N chain".
    pub chain_popup: SpriteId,
    /// 0 to 9, to be tinted.
    #[schemars(length(min = 10, max = 10))]
    pub digits: Vec<SpriteId>,
    /// Goes with the digits.
    pub plus: SpriteId,
    /// Goes with the digits.
    pub minus: SpriteId,
    /// Goes with the digits.
    pub colon: SpriteId,
}
