//! A script being read, page by page.

mod pages;

use egui::{Align2, Color32, Rect, Vec2, vec2};
use rorocube_schemas::{
    Content,
    model::{CharacterId, Control, CueId, DialogueId, LocalId, Pose, Wing, Word},
};

use self::pages::{Page, pages};
use super::{Go, RepaintPolicy, Screen};
use crate::{
    ScreenInfo,
    board::Demo,
    context::FrameContext,
    flow::{Journey, Then},
    paint::{Lettering, color, ease, rect},
};

pub(crate) struct Script {
    dialogue: DialogueId,
    journey: Journey,
    then: Then,
    page: usize,
    /// The id and words of the page last drawn. The id finds it again when lines are added above it.
    shown: Option<(Option<LocalId>, String)>,
    /// Seconds since the page opened.
    age: f32,
    /// Whether all of the page's words are out.
    is_written: bool,
    /// The actor on each side of the screen, indexed by `Wing`, and how far they have slid in: 0 is
    /// off screen, and 1 is in place.
    actors: [Option<(CharacterId, f32)>; 2],
    demo: Demo,
}

impl Script {
    pub fn new(dialogue: DialogueId, journey: Journey, then: Then) -> Self {
        Self {
            dialogue,
            journey,
            then,
            page: 0,
            shown: None,
            age: 0.0,
            is_written: false,
            actors: [None, None],
            demo: Demo::default(),
        }
    }

    /// Opens a script at a beat, with that page's words already out. When the script ends, it leads
    /// to the screen that follows it in the game.
    pub fn at_beat(
        id: &DialogueId,
        beat: usize,
        player: Option<&CharacterId>,
        content: &Content,
    ) -> Option<Self> {
        let (dialogue, named) = (content.dialogues.get(id)?, Some(id));
        let stage = content
            .stages
            .iter()
            .find(|(_, stage)| stage.stage.dialogue.as_ref() == named)
            .map(|(stage, _)| (stage, Then::Play));
        let in_campaign = content.campaigns.values().find_map(|campaign| match named {
            _ if campaign.opening.as_ref() == named => {
                Some((campaign.stages().next()?, Then::Stage))
            }
            _ if campaign.ending.as_ref() == named => {
                Some((campaign.stages().last()?, Then::Congratulations))
            }
            _ => None,
        });
        let (stage, then) = stage.or(in_campaign).or(content
            .stages
            .keys()
            .next()
            .map(|stage| (stage, Then::Play)))?;
        let mut journey = Journey::to_stage(stage, content)?;
        if let Some(player) = player {
            journey.player = player.clone();
        } else if pages(dialogue, &journey.player, content).iter().all(|page| page.beat != beat)
            && let Some(player) = pages::player_who_sees(dialogue, beat, content)
        {
            journey.player = player.clone();
        }
        let pages = pages(dialogue, &journey.player, content);
        let page = pages
            .iter()
            .position(|page| page.beat >= beat)
            .unwrap_or(pages.len().saturating_sub(1));
        let actors = pages.get(page)?.actors.clone().map(|actor| actor.map(|(who, _)| (who, 1.0)));
        Some(Self { page, age: 3600.0, actors, ..Self::new(id.clone(), journey, then) })
    }

    fn actors_ui(&mut self, context: &mut FrameContext, page: &Page) {
        let (theme, layout) = (context.theme, &context.theme.layout.dialogue);
        let pace = if context.canvas.calm {
            1.0
        } else {
            (context.seconds / theme.timing.entrance_ms.seconds()).min(1.0)
        };
        for (wing, area) in [(Wing::Left, layout.left), (Wing::Right, layout.right)] {
            let (standing, wanted) =
                (&mut self.actors[wing as usize], page.actors[wing as usize].as_ref());
            let stays = standing.as_ref().map(|(who, _)| who) == wanted.map(|(who, _)| who);
            if !stays && standing.as_ref().is_none_or(|(_, presence)| *presence <= 0.0) {
                *standing = wanted.map(|(who, _)| (who.clone(), 0.0));
            }
            let Some((who, presence)) = standing else { continue };
            *presence = (*presence + if stays { pace } else { -pace }).clamp(0.0, 1.0);
            let Some(character) = context.content.characters.get(who) else { continue };

            let (area, visible) = (rect(area), context.canvas.visible());
            let off_stage = if wing == Wing::Left {
                visible.left() - area.right()
            } else {
                visible.right() - area.left()
            };
            let pose = wanted.filter(|_| stays).map_or(Pose::Idle, |(_, pose)| *pose);
            let listens = page.speaker.is_some_and(|speaker| speaker != wing);
            let tint = if listens {
                color(theme.screens.characters.listener_tint)
            } else {
                Color32::WHITE
            };
            let is_mirrored = character.is_mirrored(wing == Wing::Right);
            let mut look = context.canvas.look().mirrored(is_mirrored).tinted(tint);
            look.pose.x = off_stage * (1.0 - ease(*presence));
            context.canvas.sprite(&character.poses[pose], area, look);
        }
    }

    /// Draws the box, and tells whether all its words are out.
    fn text_ui(&self, context: &mut FrameContext, page: &Page, text: &str) -> bool {
        let (theme, layout) = (context.theme, &context.theme.layout.dialogue);
        let (panel, ink, align) = match page.speaker {
            Some(_) => (&theme.pictures.panel, theme.palette.ink, Align2::LEFT_TOP),
            None => (&theme.pictures.dark_panel, theme.palette.paper, Align2::CENTER_CENTER),
        };
        context.canvas.panel(panel, rect(layout.text_box));
        let speaker = page.speaker.and_then(|wing| {
            Some((wing, context.content.characters.get(&page.actors[wing as usize].as_ref()?.0)?))
        });
        if let Some((wing, character)) = speaker {
            context.name_plate(
                character,
                rect(if wing == Wing::Left { layout.left_name } else { layout.right_name }),
            );
        }
        let is_instant = context.canvas.calm || theme.timing.letter_ms.0 == 0;
        let letters = if is_instant {
            usize::MAX
        } else {
            (self.age / theme.timing.letter_ms.seconds()) as usize
        };
        context.canvas.text(
            text,
            rect(layout.text),
            Lettering::new(theme.text.body * theme.text_scales.dialogue, ink)
                .aligned(align)
                .up_to(letters),
        );
        let is_complete = letters >= text.chars().count();
        if is_complete {
            let size = theme.layout.row * 0.7;
            let marker = Rect::from_center_size(
                rect(layout.text_box).right_bottom() - vec2(size, size),
                Vec2::splat(size),
            );
            context.canvas.sprite(&theme.pictures.next, marker, context.canvas.look());
        }
        is_complete
    }
}

impl Screen for Script {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        let (content, theme) = (context.content, context.theme);
        let dialogue = content.dialogues.get(&self.dialogue)?;
        context.canvas.background(&dialogue.background);
        let pages = pages(dialogue, &self.journey.player, content);
        let onward =
            |script: &Self| Some(Go::Instead(script.journey.clone().screen(script.then, content)));
        let Some(page) = pages.get(self.page) else { return onward(self) };
        if self.age == 0.0 {
            page.sounds.iter().for_each(|cue| context.play(cue));
        }
        self.age += context.seconds.max(f32::EPSILON);

        let player = content
            .characters
            .get(&self.journey.player)
            .map_or("", |character| context.line(&character.name));
        let text = context.with_keys(context.line(page.text)).replace("{player}", player);
        self.actors_ui(context, page);
        if let Some(demo) = page.demo {
            self.demo.ui(context, demo, rect(theme.layout.dialogue.demo));
        } else {
            self.demo = Demo::default();
        }
        let is_complete = self.text_ui(context, page, &text);
        self.is_written = is_complete;
        let clicked = context.pointer_response(context.canvas.visible(), &text).clicked;
        self.shown = Some((page.id.cloned(), text));

        let skip = context.name_with_key(Word::Skip, Control::Pause);
        let skips = context.side_button(rect(theme.layout.dialogue.skip), &skip)
            || context.pressed(Control::Pause);
        let forward = clicked || context.confirmed();
        if skips || forward && is_complete && self.page + 1 == pages.len() {
            context.play(&theme.sounds.page);
            return onward(self);
        }
        if forward && !is_complete {
            self.age = 3600.0;
        } else if forward || context.pressed(Control::Ccw) && self.page > 0 {
            (self.page, self.age, self.shown) =
                (if forward { self.page + 1 } else { self.page - 1 }, 0.0, None);
            context.play(&theme.sounds.page);
        }
        None
    }

    fn repaint_policy(&self) -> RepaintPolicy {
        if self.is_written && !self.demo.is_new() {
            RepaintPolicy::Looping
        } else {
            RepaintPolicy::Busy
        }
    }

    fn screen_info(&self) -> ScreenInfo {
        let page = self.shown.clone().map(|(id, text)| (self.dialogue.clone(), id, text));
        ScreenInfo { screen: "script", stage: Some(self.journey.stage.clone()), page }
    }

    fn reload(&mut self, content: &Content) -> bool {
        let Some(dialogue) = content.dialogues.get(&self.dialogue) else { return false };
        let pages = pages(dialogue, &self.journey.player, content);
        let same_line = self.shown.as_ref().and_then(|(id, _)| {
            pages.iter().position(|page| id.is_some() && page.id == id.as_ref())
        });
        self.page = same_line.unwrap_or(self.page.min(pages.len().saturating_sub(1)));
        self.journey.exists_in(content)
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        match self.then {
            Then::Stage => None,
            Then::Play => Some(self.journey.host(content).map(|host| &host.tune)),
            Then::Congratulations => {
                Some(content.characters.get(&self.journey.player).map(|player| &player.ending_tune))
            }
        }
    }
}
