//! What characters say: which line, with what filled in, and a record of it.

use std::collections::{HashMap, VecDeque};

use egui::{Rect, vec2};
use rorocube_schemas::{
    Kind,
    model::{
        Character, CharacterId, CueId, Ink, LocalId, Occasion, SpriteId, Text, Variable, Word,
    },
    text::{Piece, pieces, plain},
};
use rorocube_story::{Facts, Setting, Variables};

use crate::{
    context::FrameContext,
    paint::{Lettering, Look, Span, color},
};

/// The log forgets its oldest pages beyond this many.
const MOST_LOGGED: usize = 500;

/// What has been said since the game started.
#[derive(Default)]
pub(crate) struct Said {
    /// The ids of each character's own lines that they have used, the latest last.
    used: HashMap<CharacterId, Vec<LocalId>>,
    pub log: VecDeque<Logged>,
    /// The voice to start in place of the last, or silence, until the host takes it.
    pub voice: Option<Option<CueId>>,
    /// Whether the host is still playing a voice.
    pub is_speaking: bool,
}

pub(crate) struct Logged {
    /// The narrator has none.
    pub speaker: Option<CharacterId>,
    pub words: String,
    pub is_choice: bool,
}

/// A line as it is shown.
#[derive(Default)]
pub(crate) struct Speech {
    pub words: String,
    /// From which byte on the words are stressed, and in which colour.
    styles: Vec<(usize, bool, Option<Ink>)>,
    /// After how many characters each pause comes.
    pub pauses: Vec<usize>,
}

impl Said {
    pub fn add_to_log(&mut self, entry: Logged) {
        self.log.push_back(entry);
        self.log.drain(..self.log.len().saturating_sub(MOST_LOGGED));
    }
}

impl Speech {
    pub fn spans(&self, is_on_dark: bool) -> Vec<Span> {
        let shade = |ink: Ink| color(if is_on_dark { ink.on_dark } else { ink.on_light });
        self.styles
            .iter()
            .map(|&(start, is_bold, ink)| Span { start, is_bold, color: ink.map(shade) })
            .collect()
    }
}

/// The words of one of a character's own lines.
pub(crate) fn own_line<'a>(character: &'a Character, id: &Option<LocalId>) -> Option<&'a Text> {
    character.lines.iter().find(|line| Some(&line.id) == id.as_ref()).map(|line| &line.text)
}

impl FrameContext<'_> {
    /// Picks what a character says on an occasion: of the lines whose conditions hold, the one that has waited longest.
    pub fn next_line(
        &mut self,
        who: &CharacterId,
        occasion: Occasion,
        setting: &Setting,
    ) -> Option<LocalId> {
        let (facts, used) = (
            Facts::new(self.content, &self.save.progress, setting),
            self.said.used.entry(who.clone()).or_default(),
        );
        let lines = facts.lines(&self.content.characters.get(who)?.lines, occasion);
        let id =
            lines.map(|line| &line.id).min_by_key(|id| used.iter().position(|it| it == *id))?;
        used.retain(|it| it != id);
        used.push(id.clone());
        Some(id.clone())
    }

    /// A line with its braces worked out, from the player's stored variables.
    pub fn speech(&self, text: &Text, setting: &Setting, score: u64) -> Speech {
        self.speech_with(text, setting, score, &self.save.progress.variables)
    }

    pub fn speech_with(
        &self,
        text: &Text,
        setting: &Setting,
        score: u64,
        variables: &Variables,
    ) -> Speech {
        let (content, mut speech) = (self.content, Speech::default());
        let name = |text| plain(self.line(text));
        let stage_name =
            |id: &str| content.stages.get(id).map(|it| name(&it.stage.name)).unwrap_or_default();
        for piece in pieces(self.line(text)) {
            let (_, is_bold, ink) = speech.styles.last().copied().unwrap_or_default();
            let (at, words) = (speech.words.len(), &mut speech.words);
            match piece {
                Piece::Words(own) => words.push_str(own),
                Piece::Emphasis(is_bold) => speech.styles.push((at, is_bold, ink)),
                Piece::Color(name) => speech.styles.push((
                    at,
                    is_bold,
                    name.and_then(|it| self.theme.screens.story.colors.get(it).copied()),
                )),
                Piece::Pause => speech.pauses.push(words.chars().count()),
                Piece::Player => {
                    words.extend(content.characters.get(&setting.player).map(|it| name(&it.name)))
                }
                Piece::Score => words.push_str(&score.to_string()),
                Piece::Stage => words.extend(setting.stage.as_ref().map(|id| stage_name(&id.0))),
                Piece::Named(Kind::Stage, id) => words.push_str(&stage_name(id)),
                Piece::Named(_, id) => {
                    match (content.story.variables.get(id), variables.get(content, &id.into())) {
                        (Some(Variable::Flag(_)), value) => {
                            words.push_str(self.word(if value == 0 { Word::No } else { Word::Yes }))
                        }
                        (Some(Variable::Counter(_)), value) => words.push_str(&value.to_string()),
                        (None, _) => {}
                    }
                }
                Piece::Plural(_, forms) => {
                    let number = match piece.subject() {
                        Piece::Named(Kind::Variable, id) => {
                            variables.get(content, &id.into()).to_string()
                        }
                        _ => score.to_string(),
                    };
                    words.push_str(&forms.worded(&number, self.language_of(text)));
                }
                Piece::Other(name) => words.push_str(&self.with_keys(&format!("{{{name}}}"))),
                _ => {}
            }
        }
        speech
    }

    /// A line in a speech bubble.
    pub fn speech_bubble(&mut self, speech: &Speech, area: Rect, size: f32) {
        let theme = self.theme;
        self.canvas.panel(&theme.pictures.bubble, area);
        let inside = area.shrink2(vec2(theme.layout.gap * 1.5, theme.layout.gap));
        self.canvas.styled_text(
            &speech.words,
            &speech.spans(false),
            inside,
            Lettering::new(size, theme.palette.ink),
        );
    }

    /// A character's head and shoulders: their picture is drawn larger than `window`, and clipped.
    pub fn head_ui(&mut self, pose: &SpriteId, window: Rect, look: Look) {
        let style = &self.theme.screens.characters;
        let size = vec2(style.card_figure_width, style.card_figure_height) * window.height();
        let figure = Rect::from_min_size(window.center_top() - vec2(size.x / 2.0, 0.0), size);
        self.canvas.clipped(window, |canvas| canvas.sprite(pose, figure, look));
    }
}
