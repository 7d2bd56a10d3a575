//! Content with one thing changed at random is either refused at a place, or plays.

use std::sync::Arc;

use rorocube_game::Destination;
use rorocube_schemas::{
    Content, Kind, SourceFile, link,
    ron::{self, Class},
};
use rorocube_sim::{Random, Stream};
use rorocube_testing::{Player, shipped};

const NUMBERS: [&str; 12] =
    ["0", "0", "1", "1", "2", "3", "63", "100", "128", "1000", "60000", "4294967295"];

fn mutated(file: &SourceFile, random: &mut Random) -> SourceFile {
    let mut text = file.text.as_deref().unwrap().to_owned();
    let tokens: Vec<_> = ron::tokens(&text).filter(|token| !token.class.is_comment()).collect();
    let is_number = |token: &&ron::Token| text[token.span.clone()].parse::<f64>().is_ok();
    let any = random.pick(tokens.iter()).unwrap();
    let (span, new) = match (random.below(8), random.pick(tokens.iter().filter(is_number))) {
        (0..=3, Some(number)) => {
            (number.span.clone(), random.pick(NUMBERS.into_iter()).unwrap().to_owned())
        }
        (4, _) => (any.span.clone(), String::new()),
        (5, _) => {
            let start = text[..any.span.start].rfind('\n').unwrap_or(0);
            let line = start..any.span.start + text[any.span.start..].find('\n').unwrap();
            (line.clone(), text[line].repeat(2 * random.below(2) as usize))
        }
        _ => {
            let values = || {
                tokens.iter().filter(|token| {
                    matches!(token.class, Class::Word | Class::Quoted)
                        && !text[token.span.end..].starts_with(':')
                })
            };
            let old = random.pick(values()).unwrap();
            let like = random.pick(values().filter(|token| token.class == old.class)).unwrap();
            (old.span.clone(), text[like.span.clone()].to_owned())
        }
    };
    text.replace_range(span, &new);
    file.with_text(&text)
}

/// Shows whatever the file has a part in, with a bot at the controls.
fn play(player: &mut Player, content: &Arc<Content>, file: &SourceFile, random: &mut Random) {
    player.game.set_content(content);
    let stage = match file.kind {
        Some(Kind::Stage) => file.id().into(),
        _ => random.pick(content.stages.keys()).unwrap().clone(),
    };
    player
        .game
        .set_autopilot(Some(if file.kind == Some(Kind::Bot) { file.id() } else { "good" }.into()));
    let mut places = vec![Destination::Stage(stage)];
    places.extend(
        Destination::showing(file, &format!("script/{}", random.below(8)).into(), content).pop(),
    );
    if matches!(file.kind, Some(Kind::Theme | Kind::Game)) {
        places.extend(Destination::tour(content).into_iter().map(|(_, place)| place));
    }
    places.extend(content.help.iter().filter(|_| file.kind == Some(Kind::Demo)).flat_map(
        |(id, help)| {
            let shows_it = |page: &usize| {
                help.pages[*page].demo.as_ref().is_some_and(|demo| demo.0 == file.id())
            };
            (0..help.pages.len())
                .filter(shows_it)
                .map(|page| Destination::HelpPage(id.clone(), page))
        },
    ));
    for (position, place) in places.iter().enumerate() {
        player.game.open(place);
        player.skip(if position == 0 { 900 } else { 0 });
        player.wait(0.1);
    }
}

#[test]
fn each_single_mutation_is_refused_with_a_place_or_plays() {
    let (content, mut random) = (shipped(), Random::new(6, Stream::Feed));
    let (mut player, mut refused, mut played) = (Player::new(content.clone(), [200, 150]), 0, 0);
    for _ in 0..600 {
        // By kind first, or the few files of figures would seldom be picked.
        let kinds = Kind::files()
            .filter(|kind| !matches!(kind, Kind::Scenario | Kind::Replay | Kind::Translations));
        let kind = random.pick(
            kinds.chain([Kind::Ruleset, Kind::Stage, Kind::Stage]).collect::<Vec<_>>().into_iter(),
        );
        let original =
            random.pick(content.sources.values().filter(|file| file.kind == kind)).unwrap();
        let (file, mut sources) =
            (Arc::new(mutated(original, &mut random)), content.sources.clone());
        sources.insert(file.path.clone(), file.clone());
        let report = link(&sources);
        let Some(changed) = report.content else {
            for problem in report.problems.iter().filter(|problem| problem.is_error()) {
                let lines = sources[&problem.file].text.as_deref().unwrap().lines().count();
                assert!(
                    (1..=lines + 1).contains(&problem.line) && !problem.help.is_empty(),
                    "{problem}"
                );
            }
            refused += 1;
            continue;
        };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            play(&mut player, &changed, &file, &mut random)
        }));
        assert!(
            outcome.is_ok(),
            "it panicked on {}:\n{}",
            file.path,
            file.text.as_deref().unwrap()
        );
        played += 1;
    }
    assert!(refused > 150 && played > 150, "{refused} were refused, and {played} played");
}
