//! Searches everything from the keyboard: ids, commands, files, lines in any language, and all other text.

use egui::{Button, Key, Modifiers, RichText, ScrollArea, Ui};
use rorocube_schemas::{Kind, Role, Sources, defaults, folder, ron::ValuePath, text};
use rorocube_tools::project::Place;

use super::field_ui;
use crate::{
    action::Action, command::Command, context::PanelContext, names::kind_names, widgets::named,
};

const MOST: usize = 60;

#[derive(Default)]
pub(crate) struct Search {
    query: String,
    /// The query that `hits` answer.
    answered: Option<String>,
    hits: Vec<Hit>,
    cursor: usize,
}

struct Hit {
    title: String,
    detail: String,
    target: Result<Place, Command>,
}

impl Search {
    pub(super) fn ui(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        field_ui(ui, &mut self.query, t!("search.what-to-search-for"), f32::INFINITY, false);
        if self.answered.as_ref() != Some(&self.query) {
            (self.hits, self.cursor, self.answered) =
                (hits(&self.query, context.sources), 0, Some(self.query.clone()));
        }
        self.cursor = (self.cursor + usize::from(down))
            .saturating_sub(usize::from(up))
            .min(self.hits.len().saturating_sub(1));
        let mut chosen = self.hits.get(self.cursor).filter(|_| enter);
        ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
            for (index, hit) in self.hits.iter().enumerate() {
                let row = Button::selectable(index == self.cursor, hit.title.as_str())
                    .right_text(RichText::new(&hit.detail).small().weak())
                    .truncate();
                let row = named(
                    ui.add_sized([ui.available_width(), 24.0], row),
                    format!("{} ({})", hit.title, hit.detail),
                );
                if index == self.cursor && (up || down) {
                    row.scroll_to_me(None);
                }
                chosen = row.clicked().then_some(hit).or(chosen);
            }
            if self.hits.is_empty() {
                ui.weak(t!("search.nothing-has-all-those"));
            }
        });
        chosen
            .inspect(|hit| context.ask(hit.target.clone().map_or_else(Action::Run, Action::Go)))
            .is_none()
    }
}

/// Whatever has every word of the query. Ids come first, with an exact one at the top.
fn hits(query: &str, sources: &Sources) -> Vec<Hit> {
    let query = query.trim().to_lowercase();
    let words: Vec<_> = query.split_whitespace().collect();
    let fits = |text: &str| {
        let text = text.to_lowercase();
        words.iter().all(|word| text.contains(word))
    };
    let commands = Command::ALL
        .into_iter()
        .filter(|command| *command != Command::Search && fits(&command.label()));
    let commands = commands.map(|command| Hit {
        title: command.label(),
        detail: t!("search.command"),
        target: Err(command),
    });
    if words.is_empty() {
        return commands.collect();
    }

    let (mut things, mut lines, mut rest) = (Vec::new(), Vec::new(), Vec::new());
    let (mut paths, mut seen) = (Vec::new(), std::collections::HashSet::new());
    let standard = Kind::files().flat_map(|kind| {
        kind.with_defaults(sources).take_while(|file| defaults::is_default(&file.path))
    });
    let files = sources.values().chain(standard);
    for (file, kind) in files.filter_map(|file| Some((file, file.kind?))) {
        let mut thing = |kind: Kind, id: &str, place: &dyn Fn() -> Place| {
            let is_overridden = || {
                defaults::is_default(&file.path)
                    && kind.at_home(sources).any(|own| own.defines(kind, id))
            };
            if fits(&format!("{id} {kind}")) && !is_overridden() {
                let rank = (
                    id.to_lowercase() != query,
                    kind.is_test(),
                    !fits(id),
                    kind.is_entry(),
                    id.len(),
                );
                things.push((
                    rank,
                    Hit { title: id.to_owned(), detail: kind_names(kind).0, target: Ok(place()) },
                ));
            }
        };
        thing(kind, file.id(), &|| Place::of(file, ValuePath::default()));
        // A picture, a sound or a font is shown where it is named.
        let named = file.mentions().iter().filter(|mention| mention.role == Role::Path);
        let named = named
            .filter_map(|it| Some((folder::resolve(&file.path, &it.text)?, Some(it.span.clone()))));
        let own =
            Some((file.path.clone(), None)).filter(|_| !fits(&format!("{} {kind}", file.id())));
        for (path, span) in own.into_iter().chain(named) {
            if paths.len() < MOST && fits(defaults::own_path(&path)) && seen.insert(path.clone()) {
                let place = span.map_or_else(
                    || Place::of(file, ValuePath::default()),
                    |span| Place::at(file, span),
                );
                paths.push(Hit { title: path, detail: t!("search.file"), target: Ok(place) });
            }
        }
        for mention in file.mentions() {
            if let Role::Defines(kind) = mention.role {
                thing(kind, &mention.text, &|| Place::at(file, mention.span.clone()));
            }
        }
        let Some(text) = file
            .text
            .as_deref()
            .filter(|text| kind != Kind::Translations && lines.len() < MOST && fits(text))
        else {
            continue;
        };
        let mut taken = Vec::new();
        for line in text::lines(file) {
            for (language, words) in line.text.0.iter().filter(|(_, words)| fits(words)) {
                let place = Place::of(file, line.path.key(&language.0));
                taken.push(place.span.start);
                lines.push(Hit {
                    title: words.replace('\n', " "),
                    detail: file.id().to_owned(),
                    target: Ok(place),
                });
            }
        }
        let mut start = 0;
        for (number, row) in text.split_inclusive('\n').enumerate() {
            let span = start..start + row.len();
            start = span.end;
            if rest.len() < MOST && fits(row) && !taken.iter().any(|at| span.contains(at)) {
                let at = span.end - row.trim_start().len();
                rest.push(Hit {
                    title: row.trim().to_owned(),
                    detail: format!("{}:{}", file.path, number + 1),
                    target: Ok(Place::at(file, at..at)),
                });
            }
        }
    }
    let unnamed = sources
        .values()
        .filter(|file| file.kind.is_none() && fits(&file.path) && !seen.contains(&file.path));
    paths.extend(unnamed.take(MOST).map(|file| Hit {
        title: file.path.clone(),
        detail: t!("search.file"),
        target: Ok(Place::of(file, ValuePath::default())),
    }));
    things.sort_by_key(|(rank, _)| *rank);
    let (tests, things): (Vec<_>, Vec<_>) =
        things.into_iter().partition(|(rank, _)| rank.0 && rank.1);
    let [tests, things] = [tests, things].map(|hits| hits.into_iter().map(|(_, hit)| hit));
    things
        .take(MOST / 2)
        .chain(commands)
        .chain(paths.into_iter().take(MOST / 4))
        .chain(lines)
        .chain(tests.take(MOST / 4))
        .chain(rest)
        .take(MOST)
        .collect()
}
