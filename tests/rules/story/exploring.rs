//! The explorer against brute force, on random small stories.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rorocube_schemas::model::Decision;
use rorocube_story::{Stop, Walk};
use rorocube_tools::story;

use super::*;

/// Writes a random story, from a xorshift stream.
struct Author {
    state: u64,
    ids: usize,
}

impl Author {
    fn below(&mut self, count: usize) -> usize {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        (self.state >> 32) as usize % count
    }

    fn id(&mut self) -> String {
        self.ids += 1;
        format!("n{}", self.ids)
    }

    /// A field that is written one time in `odds`.
    fn maybe(&mut self, odds: usize, name: &str, value: fn(&mut Self) -> String) -> String {
        if self.below(odds) == 0 { format!("{name}: {},", value(self)) } else { String::new() }
    }

    fn condition(&mut self) -> String {
        match self.below(12) {
            0..3 => format!(r#"Is("f{}")"#, self.below(2)),
            3 => format!(r#"AtLeast("n", {})"#, self.below(5) as i32 - 1),
            4 => format!(r#"AtMost("n", {})"#, self.below(4) as i32 - 2),
            5 => format!(r#"Won("s{}")"#, self.below(3)),
            6 => [r#"Stars("s0", 2)"#, "TotalStars(2)", r#"Playing("boy")"#][self.below(3)].into(),
            7..10 => format!("Not({})", self.condition()),
            kind => format!(
                "{}([{}, {}])",
                if kind == 10 { "All" } else { "Any" },
                self.condition(),
                self.condition()
            ),
        }
    }

    fn change(&mut self) -> String {
        match self.below(2) {
            0 => format!(r#"Set("f{}", {})"#, self.below(2), self.below(3) > 0),
            _ => format!(r#"Add("n", {})"#, [-5, -1, 1, 1, 2][self.below(5)]),
        }
    }

    fn script(&mut self) -> String {
        format!(r#""d{}""#, self.below(4))
    }

    fn beats(&mut self, depth: usize) -> String {
        let mut beats = Vec::new();
        for _ in 0..self.below(4) + usize::from(depth == 0) {
            beats.push(match self.below(if depth < 2 { 14 } else { 9 }) {
                0..4 => say(&self.id()),
                4..7 => self.change(),
                7 | 8 if depth == 0 => {
                    say(&self.id()).replace("text", r#"only: ["teacher"], text"#)
                }
                7 => format!("Jump({})", self.script()),
                8 => "End".into(),
                9..12 => format!(
                    "If(when: {}, then: [{}], otherwise: [{}])",
                    self.condition(),
                    self.beats(depth + 1),
                    self.beats(depth + 1)
                ),
                _ => {
                    let options = [(); 2].map(|()| {
                        option(
                            &self.id(),
                            &format!(
                                "{} then: [{}]",
                                self.maybe(2, "when", Self::condition),
                                self.beats(depth + 1)
                            ),
                        )
                    });
                    format!(r#"Choice(id: "{}", options: [{}])"#, self.id(), options.join(", "))
                }
            });
        }
        beats.join(", ")
    }

    fn moments(&mut self) -> String {
        let moments = [(); 2].map(|()| {
            let when = ["Start", "Reached(Bursts(1))", "Won", "Lost"][self.below(4)];
            format!(
                r#"(id: "{}", when: {when}, {} then: [{}])"#,
                self.id(),
                self.maybe(2, "only_if", Self::condition),
                self.change()
            )
        });
        format!("[{}]", moments.join(", "))
    }

    fn story(&mut self) -> Vec<(String, String)> {
        let mut files =
            Vec::from_iter((0..4).map(|index| dialogue(&format!("d{index}"), &self.beats(0))));
        for index in 0..3 {
            let scenes = ["dialogue", "after_win", "after_loss"]
                .map(|name| self.maybe(3, name, Self::script))
                .concat();
            let rest = self.maybe(3, "opens_when", Self::condition)
                + &self.maybe(5, "moments", Self::moments);
            files.push(stage(
                &format!("s{index}"),
                &(scenes + &rest + ["stars: [Win, Within(9)]", "stars: [Within(9)]", ""][index]),
            ));
        }
        let ending = |author: &mut Self| {
            let fields = author.maybe(2, "after", |it| format!(r#""s{}""#, it.below(3)))
                + &author.maybe(1, "when", Self::condition);
            format!(
                r#"[(id: "other", name: {{"en": "x"}}, {fields} dialogue: {})]"#,
                author.script()
            )
        };
        let fields = [
            self.maybe(2, "stage_select", |_| "true".into()),
            self.maybe(3, "opening", Self::script),
            self.maybe(1, "ending", Self::script),
            self.maybe(2, "endings", ending),
        ];
        let second =
            self.maybe(4, "opens_when", Self::condition) + &self.maybe(4, "opening", Self::script);
        files.push(campaign(
            &fields.concat(),
            &[r#"stages: ["s0", "s1"]"#.into(), second + r#"stages: ["s2"]"#],
        ));
        files.push(variables(
            r#""f0": Flag(false), "f1": Flag(true), "n": Counter(start: 0, min: -1, max: 2)"#,
        ));
        files
    }
}

/// What the real interpreter comes to, when every decision is tried in every state.
#[derive(Default)]
struct Everything {
    lines: BTreeSet<String>,
    /// The fewest decisions that reach each ending.
    endings: BTreeMap<String, usize>,
    is_stuck: bool,
}

/// Nothing, if there are too many states. A scene's choices are part of its state, so one that loops has no end of them.
fn brute_force(content: &Content) -> Option<Everything> {
    const MOST_STATES: usize = 2500;
    let (mut all, start) = (Everything::default(), (Walk::new(content), false));
    let (mut states, mut positions) = (vec![(start.clone(), 0)], HashMap::from([(start, 0)]));
    let mut steps = Vec::new();
    for index in 0.. {
        let Some(((walk, is_finished), distance)) = states.get(index).cloned() else { break };
        for decision in walk.decisions(content) {
            let mut next = (walk.clone(), is_finished);
            for visit in next.0.take(content, &decision).unwrap() {
                let scene =
                    visit.reading.play(content, &visit.progress, &visit.setting, usize::MAX);
                all.lines
                    .extend(scene.lines().map(|(file, id)| format!("dialogue/{file}/script/{id}")));
                all.is_stuck |= scene.stop == Stop::Endless;
                next.1 |= visit.ending.is_some();
                if let Some(id) = visit.ending {
                    let id = if id.0 == "main" {
                        "campaign/main".into()
                    } else {
                        format!("campaign/main/endings/{id}")
                    };
                    all.endings.entry(id).or_insert(distance + 1);
                }
            }
            let to = *positions.entry(next.clone()).or_insert_with(|| {
                states.push((next, distance + 1));
                states.len() - 1
            });
            steps.push((index, to));
        }
        if states.len() > MOST_STATES {
            return None;
        }
    }
    let mut can_finish = Vec::from_iter(states.iter().map(|((_, is_finished), _)| *is_finished));
    while steps
        .iter()
        .rev()
        .filter(|(from, to)| can_finish[*to] && !std::mem::replace(&mut can_finish[*from], true))
        .count()
        > 0
    {}
    all.is_stuck |= can_finish.contains(&false);
    Some(all)
}

#[test]
fn the_explorer_agrees_with_brute_force_on_random_small_stories() {
    let (mut compared, mut stuck, mut partly_reached) = (0, 0, 0);
    for seed in 1..=120_u64 {
        let files = Author { state: seed.wrapping_mul(0x9e37_79b9_7f4a_7c15), ids: 0 }.story();
        let content = linked(&files);
        let Some(expected) = brute_force(&content) else { continue };
        let found = story::explore(&content, None);
        assert!(found.complete);
        assert_eq!(BTreeSet::from_iter(found.reached), expected.lines, "seed {seed}: {files:#?}");
        let lengths =
            found.endings.iter().map(|it| (it.id.clone(), it.way.as_ref().unwrap().len()));
        assert_eq!(BTreeMap::from_iter(lengths), expected.endings, "seed {seed}: {files:#?}");
        assert_eq!(!found.stuck.is_empty(), expected.is_stuck, "seed {seed}: {files:#?}");
        for way in found.endings.iter().chain(&found.stuck).map(|it| it.way.as_ref().unwrap()) {
            let mut walk = Walk::new(&content);
            assert!(
                way.iter().all(|step: &Decision| walk.take(&content, step).is_some()),
                "seed {seed}: {way:?}"
            );
        }
        compared += 1;
        stuck += usize::from(expected.is_stuck);
        partly_reached += usize::from(!found.unreached.is_empty());
    }
    println!("{compared} compared, {stuck} stuck, {partly_reached} with lines unreached");
    assert!(compared >= 60 && (5..compared).contains(&stuck) && partly_reached >= 5);
}
