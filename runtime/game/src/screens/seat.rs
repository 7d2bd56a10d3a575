//! One player's place at the game: their board, and their character's reactions to it.

use rorocube_schemas::model::{
    AttackKind, Character, CharacterId, CueId, LocalId, Millis, Occasion, Pose, SideLayout, Theme,
};
use rorocube_sim::turn::{Happening, Side};

use crate::{
    board::{BoardView, Well},
    context::FrameContext,
    journey::Journey,
    paint::rect,
    speech::own_line,
};

pub(super) struct Seat {
    pub character: CharacterId,
    pub board: BoardView,
    /// Where the board was last drawn.
    pub well: Option<Well>,
    /// The character's happy or excited pose after a clear, and the seconds since it began.
    cheer: Option<(Pose, f32)>,
    /// The line in the bubble, if the character has one for the occasion, and the seconds since it began.
    shout: Option<(Option<LocalId>, f32)>,
    /// The attacks flying from this board to the other, each with the seconds since it was sent.
    pub bolts: Vec<(AttackKind, f32)>,
    /// Extra time just earned: the seconds added to the clock, and the seconds since they were added.
    pub extra_time: Option<(u32, f32)>,
    /// Seconds since the level last rose.
    pub since_level: f32,
}

impl Seat {
    pub fn new(character: CharacterId, side: &Side) -> Self {
        let board = BoardView::new(side);
        Self {
            character,
            board,
            well: None,
            cheer: None,
            shout: None,
            bolts: Vec::new(),
            extra_time: None,
            since_level: f32::MAX,
        }
    }

    /// Updates the board's view after a tick, and starts the character's reactions to what happened
    /// in that tick. Gives the occasion for a line, if there is one.
    pub fn observe(&mut self, side: &Side, theme: &Theme, is_duel: bool) -> Option<Occasion> {
        let was_worried = self.is_worried(theme);
        self.board.observe(side, theme);
        let is_alarmed = self.is_worried(theme) && !was_worried && self.shout.is_none();
        let mut occasion = is_alarmed.then_some(Occasion::Danger);
        for happening in side.happenings() {
            match happening {
                Happening::Cleared(clear) => {
                    let cells: u32 = clear.chains.iter().map(|chain| chain.size()).sum();
                    self.cheer = Some((
                        if cells >= theme.moods.excited_cells {
                            Pose::Excited
                        } else {
                            Pose::Happy
                        },
                        0.0,
                    ));
                }
                Happening::Sent(attack) if is_duel => {
                    self.bolts.push((attack.kind, 0.0));
                    if attack.kind != AttackKind::Grey {
                        occasion = Some(Occasion::Attack);
                    }
                }
                Happening::TimeAdded(time) => {
                    let earlier = self
                        .extra_time
                        .filter(|(_, age)| *age == 0.0)
                        .map_or(0, |(seconds, _)| seconds);
                    self.extra_time = Some((earlier.saturating_add(time.0), 0.0));
                }
                Happening::LevelUp => self.since_level = 0.0,
                _ => {}
            }
        }
        occasion
    }

    /// Has the character say a line until they next have something to say.
    pub fn keep_saying(&mut self, line: &LocalId) {
        self.shout = Some((Some(line.clone()), f32::MIN));
    }

    pub fn say(&mut self, line: Option<LocalId>) {
        self.shout = Some((line, 0.0));
    }

    fn is_worried(&self, theme: &Theme) -> bool {
        self.board.state.stack_height() >= theme.moods.worried_rows
    }

    pub fn age(&mut self, seconds: f32, theme: &Theme) {
        let outlives = |age: &mut f32, life: Millis| {
            *age += seconds;
            *age >= life.seconds()
        };
        self.board.age(seconds, theme);
        self.cheer.take_if(|(_, age)| outlives(age, theme.timing.cheer_ms));
        self.shout.take_if(|(.., age)| outlives(age, theme.timing.bubble_ms));
        self.extra_time.take_if(|(_, age)| outlives(age, theme.effects.zoom.length_ms));
        self.bolts.retain_mut(|(_, age)| !outlives(age, theme.timing.bolt_ms));
        self.since_level += seconds;
    }

    /// Draws the character, their name plate and any shout. Once the game is over, `last` is the
    /// pose of their win or loss.
    pub fn character_ui(
        &self,
        context: &mut FrameContext,
        character: &Character,
        (layout, journey): (&SideLayout, &Journey),
        last: Option<Pose>,
    ) {
        let (theme, area) = (context.theme, rect(layout.portrait));
        let is_on_the_right = area.center().x > context.canvas.center().x;
        let look = context.canvas.look().mirrored(character.is_mirrored(is_on_the_right));
        let (pose, look) = match (last, self.cheer) {
            (Some(pose), _) => (pose, look),
            (None, Some((pose, age))) => (pose, look.at(age)),
            (None, None) if self.is_worried(theme) => (Pose::Worried, look),
            (None, None) => (Pose::Idle, look),
        };
        context.canvas.sprite(&character.poses[pose], area, look);
        context.name_plate(character, rect(layout.name));
        let shout = self.shout.as_ref().filter(|_| last.is_none());
        if let Some(line) = shout.and_then(|(line, _)| own_line(character, line)) {
            context.speech_bubble(
                &context.speech(line, &journey.setting(), self.board.state.tally.score),
                rect(layout.bubble),
                theme.text.small * theme.text_scales.remark,
            );
        }
    }
}

/// The sounds of a happening. `is_own` is false for a computer opponent's board, of which only the
/// clears are heard.
pub(super) fn sound_of<'a>(
    happening: &Happening,
    theme: &'a Theme,
    is_own: bool,
    is_duel: bool,
) -> Vec<&'a CueId> {
    let sounds = &theme.sounds;
    let cue = match happening {
        Happening::Cleared(clear) if is_own && clear.step > 1 => {
            return vec![
                &sounds.clear,
                if clear.step >= theme.moods.big_cheer_steps {
                    &sounds.big_cheer
                } else {
                    &sounds.cheer
                },
            ];
        }
        Happening::Cleared(_) => &sounds.clear,
        _ if !is_own => return Vec::new(),
        Happening::Sent(_) if is_duel => &sounds.attack,
        Happening::Moved => &sounds.step,
        Happening::TurnBegan => &sounds.turn,
        Happening::Refused => &sounds.refuse,
        Happening::Landed => &sounds.land,
        Happening::Rose { .. } => &sounds.rise,
        Happening::BurstBegan => &sounds.chain,
        Happening::Joined(_) => &sounds.join,
        Happening::Fired(_) => &sounds.item,
        Happening::Announced(_) => &sounds.warning,
        Happening::Struck(_) => &sounds.hit,
        Happening::LevelUp => &sounds.level,
        _ => return Vec::new(),
    };
    vec![cue]
}
