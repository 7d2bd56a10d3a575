//! The actors of a scene, as they slide on and off.

use egui::{Color32, Rect};
use rorocube_schemas::model::{Area, Beat, CharacterId, Pose, Wing};
use rorocube_story::Page;

use crate::{
    context::FrameContext,
    paint::{color, ease, rect},
};

/// Who is in each of [`Wing::ALL`], and how far they have slid in: 0 is off screen, and 1 is in place.
#[derive(Default)]
pub(super) struct Actors([Option<(CharacterId, f32)>; Wing::ALL.len()]);

/// How far a place is from the left one towards the right one.
fn share(wing: Wing) -> f32 {
    match wing {
        Wing::Left => 0.0,
        Wing::InnerLeft => 0.25,
        Wing::Middle => 0.5,
        Wing::InnerRight => 0.75,
        Wing::Right => 1.0,
    }
}

/// A place's box, given those of the left and the right.
pub(super) fn between(left: Area, right: Area, wing: Wing) -> Rect {
    rect(left).lerp_towards(&rect(right), share(wing))
}

/// Where the speaker of a page stands.
pub(super) fn speaker(page: &Page) -> Option<Wing> {
    let who = page.beat.actor()?;
    Wing::ALL.into_iter().find(|wing| page.staging.actors[*wing as usize] == Some(who))
}

impl Actors {
    /// Draws those of `page`, with the speaker of `line` in front. With `at_once`, nobody slides.
    pub fn ui(
        &mut self,
        context: &mut FrameContext,
        (page, line): (&Page, Option<&Page>),
        player: &CharacterId,
        at_once: bool,
    ) {
        let (theme, layout) = (context.theme, &context.theme.layout.dialogue);
        let pace = match at_once || context.canvas.calm {
            true => 1.0,
            false => (context.seconds / theme.timing.entrance_ms.seconds()).min(1.0),
        };
        let speaker = line.and_then(speaker);
        let listeners = Wing::ALL.into_iter().filter(|wing| Some(*wing) != speaker);
        for wing in listeners.chain(speaker) {
            let (standing, wanted) = (
                &mut self.0[wing as usize],
                page.staging.actors[wing as usize].map(|it| it.resolve(player)),
            );
            let is_gone = standing.as_ref().is_none_or(|(_, presence)| *presence <= 0.0);
            if at_once || is_gone {
                *standing = wanted.clone().map(|who| (who, 0.0));
            }
            let Some((who, presence)) = standing else { continue };
            let stays = Some(&*who) == wanted.as_ref();
            *presence = (*presence + if stays { pace } else { -pace }).clamp(0.0, 1.0);
            let Some(character) = context.content.characters.get(who) else { continue };

            let (area, visible) =
                (between(layout.left, layout.right, wing), context.canvas.visible());
            let is_on_the_right = share(wing) > 0.5;
            let off_stage = if is_on_the_right {
                visible.right() - area.left()
            } else {
                visible.left() - area.right()
            };
            let pose = match line.filter(|_| stays && speaker == Some(wing)).map(|line| line.beat) {
                Some(Beat::Say(say)) => say
                    .own_pose
                    .as_ref()
                    .and_then(|it| character.own_poses.get(it))
                    .unwrap_or(&character.poses[say.pose]),
                Some(Beat::Quote(quote)) => &character.poses[quote.pose],
                _ => &character.poses[Pose::Idle],
            };
            let listens = speaker.is_some_and(|speaker| speaker != wing);
            let tint = if listens {
                color(theme.screens.characters.listener_tint)
            } else {
                Color32::WHITE
            };
            let mut look =
                context.canvas.look().mirrored(character.is_mirrored(is_on_the_right)).tinted(tint);
            look.pose.x = off_stage * (1.0 - ease(*presence));
            context.canvas.sprite(pose, area, look);
        }
    }
}
