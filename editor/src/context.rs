//! What a panel is given for a frame: the project to read, and somewhere to put what it wants done.

use std::{fmt::Debug, hash::Hash, sync::Arc};

use egui::{Button, Context, Id, Response, Ui};
use rorocube_game::SpritePainter;
use rorocube_schemas::{
    Content, Problem, Sources,
    model::{CueId, DifficultyId, LanguageId},
    ron::ValuePath,
};

use crate::{
    action::{Action, Request},
    command::Command,
    documents::Documents,
    findings::Findings,
    widgets::{Choice, picker_ui},
};

pub(crate) struct PanelContext<'a> {
    /// The files, with their unsaved edits.
    pub sources: &'a Sources,
    /// The last content that had no errors.
    pub content: Option<&'a Arc<Content>>,
    pub documents: &'a Documents,
    pub problems: &'a Findings,
    /// The first is the one that text is written in.
    pub languages: Vec<LanguageId>,
    /// The languages that the designer has hidden from the forms.
    pub hidden_languages: &'a [LanguageId],
    /// The cue being listened to, and since when.
    pub listening: Option<(CueId, f64)>,
    /// The difficulty that the preview and the bots play at.
    pub difficulty: DifficultyId,
    pub sprite_painter: &'a mut SpritePainter,
    pub actions: &'a mut Vec<Action>,
}

impl<'a> PanelContext<'a> {
    pub fn ask(&mut self, action: Action) {
        self.actions.push(action);
    }

    /// The problems of one value.
    pub fn problems_at(&self, file: &str, path: &ValuePath) -> Vec<&'a Problem> {
        self.problems.of(file).filter(|problem| problem.path == *path).collect()
    }

    /// The language that text is written in.
    pub fn source_language(&self) -> LanguageId {
        self.languages.first().cloned().unwrap_or_default()
    }

    /// Something that takes a look at every file. It is worked out again only when they, or `key`, change.
    pub fn memo<K, V>(
        &self,
        ctx: &Context,
        name: impl Hash + Debug,
        key: K,
        make: impl FnOnce() -> V,
    ) -> Arc<V>
    where
        K: Clone + PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
    {
        let id = Id::unique(("memo", name));
        let known = ctx.data(|data| data.get_temp::<(Sources, K, Arc<V>)>(id));
        if let Some((.., value)) =
            known.filter(|(sources, own, _)| sources.ptr_eq(self.sources) && *own == key)
        {
            return value;
        }
        let value = Arc::new(make());
        ctx.data_mut(|data| data.insert_temp(id, (self.sources.clone(), key, value.clone())));
        value
    }

    /// `content` as it is at the chosen difficulty.
    pub fn at_difficulty(&self, ctx: &Context, content: &Arc<Content>) -> Arc<Content> {
        if self.difficulty.is_original() {
            return content.clone();
        }
        let key = (self.difficulty.clone(), Arc::as_ptr(content).addr());
        self.memo(ctx, "at difficulty", key, || content.at_difficulty(&self.difficulty))
    }

    /// Picks the difficulty, if the game has several.
    pub fn difficulty_ui(&mut self, ui: &mut Ui, name: &str) {
        let ids = self.content.map(|it| it.game.difficulty_ids()).unwrap_or_default();
        let choices = || ids.iter().map(|id| Choice::plain(&id.0)).collect();
        if ids.len() > 1
            && let Some(id) = picker_ui(ui, name, self.difficulty.0.clone(), choices, None)
        {
            self.ask(Action::Preview(Request::Difficulty(DifficultyId(id))));
        }
    }

    /// A button that runs a command, with its keys as a hint.
    pub fn command_ui(&mut self, ui: &mut Ui, command: Command, enabled: bool) -> Response {
        let (mut button, keys) = (Button::new(command.label()), command.shortcuts());
        let keys = keys.first().map(|keys| ui.ctx().format_shortcut(keys));
        let is_in_menu = egui::containers::menu::is_in_menu(ui);
        if let Some(keys) = keys.as_ref().filter(|_| is_in_menu) {
            button = button.shortcut_text(keys.as_str());
        }
        let response = crate::widgets::named(ui.add_enabled(enabled, button), command.label());
        if response.clicked() {
            self.ask(Action::Run(command));
        }
        match keys.filter(|_| !is_in_menu) {
            Some(keys) => response.on_hover_text(keys),
            None => response,
        }
    }
}
