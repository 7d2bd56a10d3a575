//! Loading, and the title.

use egui::{Rect, vec2};
use rorocube_schemas::{
    Content, bundle, defaults, folder,
    model::{CueId, Pose, Word},
};

use super::{
    Go, Leaderboard, MoreGames, Question, Replays, Screen, StartMenu, crowd, help,
    leaderboard::ranked, named, settings::SettingsScreen, showcase::Showcase, start_menu, welcome,
};
use crate::{
    ScreenInfo,
    context::FrameContext,
    flow,
    paint::{color, rect},
};

/// Decodes the pictures, so that none has to be decoded during play. The other
/// games' backgrounds are left until they are shown.
#[derive(Default)]
pub(crate) struct Loading {
    done: usize,
}

impl Screen for Loading {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        const FRAMES: usize = 2;
        const LOOKS_AHEAD: usize = 128;
        const BITMAPS_IN_FLIGHT: usize = 4;
        let (theme, sprites) = (context.theme, &context.content.sprites);
        context.canvas.fill(context.canvas.visible(), 0.0, color(theme.palette.ink));
        context.canvas.sprite(context.logo(), rect(theme.layout.title.logo), context.canvas.look());
        let bar = rect(theme.layout.title.progress);
        context.canvas.panel(&theme.pictures.dark_panel, bar);
        let track = bar.shrink(bar.height() / 4.0);
        let share = (self.done as f32 / sprites.len().max(1) as f32).min(1.0);
        let filled = Rect::from_min_size(track.min, track.size() * vec2(share, 1.0));
        context.canvas.fill(filled, track.height() / 2.0, color(theme.palette.accent));
        context.canvas.text(
            context.word(Word::Loading),
            bar.translate(vec2(0.0, bar.height())),
            context.shout(theme.text.body),
        );

        let scenes = context.content.skins.values().flat_map(|skin| &skin.scenes);
        let files: Vec<_> = (sprites.iter())
            .map(|(id, sprite)| {
                let is_wanted_later = bundle::stands_in_for(&sprite.file).is_some()
                    || scenes.clone().any(|scene| scene.background == *id);
                (!is_wanted_later).then_some(&sprite.file)
            })
            .collect();
        let cache = &mut *context.canvas.texture_cache;
        for index in (self.done..files.len()).take(files.len().div_ceil(FRAMES)) {
            if files[index].is_some_and(|file| !cache.is_settled(file)) {
                let mut ahead: Vec<_> = files[index..].iter().flatten().take(LOOKS_AHEAD).collect();
                ahead.dedup_by_key(|file| file.hash);
                // Only a few bitmaps ahead, since a project's may not all fit in memory.
                let mut bitmaps = 0;
                let next = ahead.into_iter().take_while(|file| {
                    bitmaps += usize::from(folder::extension(&file.path) != "svg");
                    bitmaps <= BITMAPS_IN_FLIGHT
                });
                next.for_each(|file| cache.preload(file));
            }
            if files[index].is_some_and(|file| !cache.settle(file)) {
                break;
            }
            self.done += 1;
        }
        (self.done >= sprites.len()).then_some(Go::Back)
    }

    fn screen_info(&self) -> ScreenInfo {
        named("loading")
    }

    fn is_loading(&self) -> bool {
        true
    }

    /// It is over too soon to fade in, and must not hold the title up by fading out.
    fn fades(&self) -> bool {
        false
    }

    fn tune<'a>(&self, _: &'a Content) -> Option<Option<&'a CueId>> {
        Some(None)
    }
}

#[derive(Default)]
pub(crate) struct Title {
    cursor: usize,
    /// Seconds since the player last did anything.
    idle: f32,
    /// How many showcase duels the title has idled into, which picks the stage of the next.
    shown: usize,
}

/// The city, the logo and the cast.
pub(super) fn backdrop_ui(context: &mut FrameContext) {
    let (theme, game) = (context.theme, &context.content.game);
    let layout = &theme.layout.title;
    context.canvas.background(&theme.pictures.title_background);
    let places = crowd::places(&layout.cast, game.cast.len(), context.canvas.center().x);
    let mut cast: Vec<_> =
        game.cast.iter().filter_map(|id| context.content.characters.get(id)).zip(places).collect();
    // Characters lower on the canvas are drawn later, so that they appear in front.
    cast.sort_by(|a, b| a.1.bottom().total_cmp(&b.1.bottom()));
    for (place, (character, area)) in cast.into_iter().enumerate() {
        let faces_left = character.is_mirrored(area.center().x > context.canvas.center().x);
        let ahead = place as f32 * theme.screens.characters.title_stagger_ms.seconds();
        let look = context.canvas.look().at(context.canvas.time + ahead).mirrored(faces_left);
        context.canvas.sprite(&character.poses[Pose::Idle], area, look);
    }
    context.canvas.sprite(context.logo(), rect(layout.logo), context.canvas.look());
    // A game's own logo already spells its name in the language that the game is written in.
    let (name, logo) =
        (context.line(&game.name), context.content.sprites.get(&theme.pictures.logo));
    let is_own = logo.is_some_and(|logo| !defaults::is_default(&logo.file.path));
    let lettered = game.name.0.get(game.languages[0].code.0.as_str()).filter(|_| is_own);
    if *context.logo() == theme.pictures.logo && lettered.is_none_or(|lettered| lettered != name) {
        context.canvas.text(name, rect(layout.name), context.shout(theme.text.heading));
    }
}

impl Screen for Title {
    fn ui(&mut self, context: &mut FrameContext) -> Option<Go> {
        backdrop_ui(context);
        let is_used = !context.presses.switches.is_empty()
            || context.ui.input(|input| input.pointer.is_moving() || input.pointer.any_click());
        self.idle = if is_used { 0.0 } else { self.idle + context.seconds };
        let mut words = vec![
            Word::Start,
            Word::MoreGames,
            Word::Leaderboard,
            Word::Replays,
            Word::Settings,
            Word::Help,
            Word::About,
            Word::Quit,
        ];
        let (content, game) = (context.content, &context.content.game);
        words.retain(|word| match word {
            Word::MoreGames => !game.more_games.is_empty(),
            Word::Leaderboard => !ranked(content).is_empty(),
            Word::Help => !game.help.is_empty(),
            Word::Quit => context.files.is_none(),
            _ => true,
        });
        let labels: Vec<_> = words.iter().map(|word| context.word(*word)).collect();
        let Some(chosen) =
            context.menu(rect(context.theme.layout.title.menu), &labels, &mut self.cursor)
        else {
            let showcase = context
                .content
                .game
                .showcase
                .as_ref()
                .filter(|showcase| self.idle >= showcase.after_s.0 as f32)?;
            let stage = &showcase.stages[self.shown % showcase.stages.len()];
            (self.idle, self.shown) = (0.0, self.shown + 1);
            return Showcase::new(stage, context.content).map(Go::into);
        };
        // A menu with one entry is skipped.
        let only = match words[chosen] {
            Word::Start if !start_menu::has_extras(game) => &game.campaigns[..],
            Word::MoreGames => &game.more_games,
            _ => &[],
        };
        if let [id] = only {
            let route = flow::enter(id, content, &context.save)?;
            return Some(welcome::before(route.open(content), context));
        }
        Some(match words[chosen] {
            Word::Start => welcome::before(Box::new(StartMenu::default()), context),
            Word::MoreGames => welcome::before(Box::new(MoreGames::default()), context),
            Word::Leaderboard => Go::into(Leaderboard::of((*ranked(content).first()?).clone())),
            Word::Replays => Go::into(Replays::default()),
            Word::Settings => Go::into(SettingsScreen::default()),
            Word::Help => Go::into(help::Topics::default()),
            Word::About => Go::into(help::About),
            _ => Go::into(Question::Quit.into_screen()),
        })
    }

    fn screen_info(&self) -> ScreenInfo {
        named("title")
    }

    fn tune<'a>(&self, content: &'a Content) -> Option<Option<&'a CueId>> {
        Some(Some(&content.theme.sounds.title))
    }
}
