//! Content with one thing changed at random is either refused at a place, or plays.

use std::sync::Arc;

use rorocube_game::Destination;
use rorocube_schemas::{Content, Kind, SourceFile, link};
use rorocube_sim::{Random, Stream};
use rorocube_testing::{Player, all_own, mutated};

/// Shows whatever the file has a part in, with a bot at the controls.
fn play(player: &mut Player, content: &Arc<Content>, file: &SourceFile, random: &mut Random) {
    player.game.set_content(content);
    let stage = match file.kind {
        Some(Kind::Stage) => file.id().into(),
        _ => random.pick(Vec::from_iter(content.stages.keys()).into_iter()).unwrap().clone(),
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
    let (content, mut random) = (link(&all_own()).content.unwrap(), Random::new(6, Stream::Feed));
    let (mut player, mut refused, mut played) = (Player::new(content.clone(), [200, 150]), 0, 0);
    for _ in 0..600 {
        // By kind first, or the few files of figures would seldom be picked.
        let kinds = Kind::files().filter(|kind| !kind.is_test() && *kind != Kind::Translations);
        let kind = random.pick(
            kinds.chain([Kind::Ruleset, Kind::Stage, Kind::Stage]).collect::<Vec<_>>().into_iter(),
        );
        let original = random
            .pick(Vec::from_iter(kind.unwrap().at_home(&content.sources)).into_iter())
            .unwrap();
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
