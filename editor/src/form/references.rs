//! Values that name something else: picked from what there is, shown, heard and followed.

use egui::{Painter, Rect, RichText, Sense, Ui, Vec2, vec2};
use rorocube_game::SpritePainter;
use rorocube_schemas::{
    Content, Kind, Role, defaults, folder,
    model::{Actor, Pose, SpriteId},
    ron::Edit,
};
use rorocube_tools::{list, project::ContentRef};

use super::{Form, Slot};
use crate::{
    action::{Action, Request},
    widgets::{Choice, Icon, Portray, named, picker_ui},
};

/// A character's head and shoulders, or a sprite.
fn portray(
    sprite_painter: &mut SpritePainter,
    painter: &Painter,
    content: &Content,
    (kind, id): (Kind, &str),
    pose: Pose,
    area: Rect,
) {
    match content.characters.get(id).filter(|_| kind == Kind::Character) {
        Some(character) => head_ui(sprite_painter, painter, content, &character.poses[pose], area),
        None if kind == Kind::Sprite => {
            sprite_painter.sprite(painter, content, &id.into(), area, 0.0)
        }
        None => {}
    }
}

fn head_ui(
    sprite_painter: &mut SpritePainter,
    painter: &Painter,
    content: &Content,
    pose: &SpriteId,
    area: Rect,
) {
    let figure = Rect::from_min_size(
        area.min - vec2(area.width() * 0.14, 0.0),
        area.size() * vec2(1.28, 1.6),
    );
    sprite_painter.sprite(&painter.with_clip_rect(area), content, pose, figure, 0.0);
}

impl Form<'_, '_> {
    pub fn reference_ui(&mut self, ui: &mut Ui, slot: &Slot, role: Role) {
        let current = slot.shown().and_then(|value| value.as_str());
        let kind = match role {
            Role::Refers(kind) => kind,
            Role::Actor => Kind::Character,
            _ => {
                let choices =
                    || self.paths(current).iter().map(|path| Choice::plain(path)).collect();
                let picked = picker_ui(
                    ui,
                    &slot.path.to_string(),
                    current.unwrap_or_default(),
                    choices,
                    None,
                );
                if let Some(path) = picked {
                    self.set(slot, path.into());
                }
                return;
            }
        };
        let target = current.filter(|id| role != Role::Actor || *id != Actor::PLAYER);
        if let Some(id) = target.filter(|_| matches!(kind, Kind::Sprite | Kind::Character)) {
            self.portrait_ui(ui, (kind, id), Pose::Idle, ui.spacing().interact_size.y);
        }
        let shown = current.map_or(RichText::new(t!("references.none")).weak(), RichText::new);
        let extra = (role == Role::Actor).then(|| Choice {
            hint: t!("common.whoever-being-played"),
            ..Choice::plain(Actor::PLAYER)
        });
        if let Some(id) = self
            .pick_ui(ui, &slot.path.to_string(), shown, kind, Vec::from_iter(extra))
            .filter(|id| Some(id.as_str()) != current)
        {
            self.set(slot, id.into());
        }
        let Some(id) = target else { return };
        if kind == Kind::Cue {
            self.listen_ui(ui, id);
        }
        if named(Icon::GoTo.ui(ui, &t!("common.go-to-id", id = id)), format!("go to {}", slot.path))
            .clicked()
        {
            self.context.ask(Action::GoTo(ContentRef::new(kind, id)));
        }
    }

    /// Picks one of a kind, or one of the `extra` choices before them.
    pub fn pick_ui(
        &mut self,
        ui: &mut Ui,
        name: &str,
        shown: RichText,
        kind: Kind,
        mut extra: Vec<Choice>,
    ) -> Option<String> {
        let (sources, content, sprite_painter) =
            (self.context.sources, self.context.content, &mut *self.context.sprite_painter);
        let choices = || {
            extra.extend(
                list::of_kind(sources, kind).iter().map(|listing| Choice::plain(&listing.id)),
            );
            extra
        };
        let mut picture = |painter: &Painter, id: &str, area| {
            if let Some(content) = content {
                portray(sprite_painter, painter, content, (kind, id), Pose::Idle, area);
            }
        };
        picker_ui(
            ui,
            name,
            shown,
            choices,
            matches!(kind, Kind::Sprite | Kind::Character).then_some(&mut picture as Portray),
        )
    }

    pub fn portrait_ui(&mut self, ui: &mut Ui, thing: (Kind, &str), pose: Pose, side: f32) {
        let (area, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        if let Some(content) = self.context.content.filter(|_| ui.is_rect_visible(area)) {
            portray(self.context.sprite_painter, ui.painter(), content, thing, pose, area);
        }
    }

    /// Picks a pose, showing `character` in each. With a slot for one of their own, those are offered too.
    pub fn pose_ui(&mut self, ui: &mut Ui, (slot, own): (&Slot, Option<Slot>), character: &str) {
        /// Starts the value of a choice that is one of the character's own poses.
        const OWN: char = '+';
        let found = self
            .context
            .content
            .and_then(|content| Some((content, content.characters.get(character)?)));
        let (rorocube_schemas::Form::Enum(variants), Some((content, character))) =
            (&slot.shape.form, found)
        else {
            return self.inline_ui(ui, slot);
        };
        let choices = || {
            let usual =
                variants.iter().map(|it| Choice::labelled(&it.name, crate::names::label(&it.name)));
            let more = character.own_poses.keys().filter(|_| own.is_some());
            usual
                .chain(more.map(|id| Choice::labelled(&format!("{OWN}{id}"), id.0.clone())))
                .collect()
        };
        let mut picture = |painter: &Painter, name: &str, area| {
            let usual =
                || &character.poses[serde_json::from_value(name.into()).unwrap_or_default()];
            let sprite = name
                .strip_prefix(OWN)
                .and_then(|id| character.own_poses.get(id))
                .unwrap_or_else(usual);
            head_ui(self.context.sprite_painter, painter, content, sprite, area);
        };
        let chosen = own.as_ref().and_then(|own| own.shown()?.as_str());
        let usual =
            || crate::names::label(slot.shown().and_then(|pose| pose.as_str()).unwrap_or_default());
        let shown = chosen.map_or_else(usual, str::to_owned);
        let Some(pose) = picker_ui(ui, &slot.path.to_string(), shown, choices, Some(&mut picture))
        else {
            return;
        };
        match (pose.strip_prefix(OWN), own) {
            (Some(id), Some(own)) => self.set(&own, id.into()),
            (_, own) => {
                self.edits.extend(
                    own.filter(|own| own.written.is_some()).map(|own| Edit::Remove(own.path)),
                );
                self.set(slot, pose.into());
            }
        }
    }

    /// Starts or stops a cue.
    pub fn listen_ui(&mut self, ui: &mut Ui, id: &str) {
        let is_playing = self.context.listening.as_ref().is_some_and(|(cue, _)| cue.0 == id);
        let (icon, hint) = if is_playing {
            (Icon::Stop, t!("references.stop-id", id = id))
        } else {
            (Icon::Play, t!("references.listen-to-id", id = id))
        };
        if icon.ui(ui, &hint).clicked() {
            self.context.ask(Action::Preview(Request::Listen((!is_playing).then(|| id.into()))));
        }
    }

    /// The pictures, sounds or fonts that this file could name in place of `like`, as it would write them.
    pub(super) fn paths(&self, like: Option<&str>) -> Vec<String> {
        let usual = match self.file.kind {
            Some(Kind::Art) => folder::PICTURES,
            Some(Kind::Audio) => folder::SOUNDS,
            _ => folder::FONTS,
        };
        let is_among =
            |family: &[&str], path: &str| family.contains(&folder::extension(path).as_str());
        let family = folder::ASSETS
            .into_iter()
            .find(|family| like.is_some_and(|like| is_among(family, like)))
            .unwrap_or(usual);
        let own = defaults::own_path(&self.file.path);
        let home = own.rfind('/').map_or("", |slash| &own[..=slash]);
        let relative = |path: &String| {
            path.strip_prefix(home)
                .map_or_else(|| "../".repeat(home.matches('/').count()) + path, str::to_owned)
        };
        let own = self.context.sources.keys().map(relative);
        own.chain(defaults::files().keys().cloned()).filter(|path| is_among(family, path)).collect()
    }
}
