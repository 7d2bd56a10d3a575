//! Kinds of cube made up at random, and stages that use them in every way that a designer can.

use std::sync::Arc;

use rorocube_schemas::{Content, model::FamilyKind};
use rorocube_sim::{Random, Stream};

use crate::with_files;

/// The id of the stage that [`invented`] adds.
pub const INVENTED: &str = "invented";
/// The marks of the kinds `k0`, `k1` and so on.
const MARKS: [&str; 5] = ["a", "b", "c", "|-", "ijkl"];

/// How much an invented stage may do.
#[derive(Clone, Copy, PartialEq)]
pub enum Liberty {
    /// Anything.
    Full,
    /// A still, drawn board with no goals, and nothing that hangs on time or chance, so that a forecast can follow it.
    Foreseeable,
}

struct Inventor {
    random: Random,
    liberty: Liberty,
    /// Whether each kind so far has a colour.
    colored: Vec<bool>,
}

/// The shipped content, with five random kinds and a stage of this family that uses them. `board` is the width
/// and the rows of the stage's drawing, and `fields` is added to the stage.
pub fn invented(
    seed: u64,
    family: FamilyKind,
    liberty: Liberty,
    (board, fields): ((u8, u8), &str),
) -> Arc<Content> {
    let mut inventor =
        Inventor { random: Random::new(seed, Stream::Items), liberty, colored: Vec::new() };
    // The check refuses some inventions, such as a kind that hits turn back into itself.
    for _ in 0..100 {
        inventor.colored.clear();
        let mut files: Vec<_> = (0..MARKS.len())
            .map(|index| (format!("cubes/k{index}.ron"), inventor.kind(index)))
            .collect();
        files.push(("attacks/invented.ron".into(), inventor.attacks()));
        files.push((format!("stages/{INVENTED}.ron"), inventor.stage(family, board, fields)));
        let report = with_files(&Vec::from_iter(
            files.iter().map(|(path, text)| (path.as_str(), text.as_bytes())),
        ));
        match report.content {
            Some(content) => return content,
            None => assert!(
                report.problems.iter().any(|it| it.code.name() == "endless"),
                "{files:#?} {:#?}",
                report.problems
            ),
        }
    }
    panic!("seed {seed} gives no sound invention");
}

impl Inventor {
    fn one_in(&mut self, chances: u32) -> bool {
        self.random.below(chances) == 0
    }

    fn pick<const N: usize>(&mut self, choices: [&str; N]) -> String {
        self.random.pick(choices.into_iter()).unwrap().to_owned()
    }

    fn id(&mut self) -> String {
        format!("\"k{}\"", self.random.below(MARKS.len() as u32))
    }

    fn count(&mut self, most: u32) -> u32 {
        1 + self.random.below(most)
    }

    fn several(&mut self, most: u32, make: impl Fn(&mut Self) -> String) -> String {
        Vec::from_iter((0..self.count(most)).map(|_| make(self))).join(", ")
    }

    fn kind(&mut self, index: usize) -> String {
        let matches = self
            .pick(["OwnColor", "OwnColor", "OwnColor", "AnyColor", "ByTouch", "Never", "Never"]);
        let keeps_color = matches != "ByTouch" && self.one_in(3);
        self.colored.push(matches == "OwnColor" || keeps_color);
        let mut fields = vec![format!(
            "matches: {matches}, keeps_color: {keeps_color}, points: {}",
            self.random.below(3) * 7
        )];
        for field in ["fixed", "floats", "exits", "escapes"] {
            fields.push(format!("{field}: {}", self.one_in(8)));
        }
        if self.one_in(2) {
            let hit_by = [
                ("Chain", matches != "Never"),
                ("Beside", self.one_in(2)),
                ("Item", self.one_in(2)),
            ];
            let hit_by =
                Vec::from_iter(hit_by.into_iter().filter(|it| it.1).map(|it| it.0)).join(", ");
            let other = format!("Becomes({})", self.id());
            let then = self.pick(["Clears", "Clears", "BecomesPlain", &other])
                + &self.pick(["", "", ", only_color: Red"]);
            fields.push(format!(
                "armor: (hits: {}, hit_by: [{hit_by}], then: {then})",
                self.count(3)
            ));
        }
        if self.one_in(6) {
            fields.push(format!("counts_as: {}", self.id()));
        }
        if self.one_in(2) {
            fields.push(format!("on_clear: [{}]", self.several(3, |it| it.action(false))));
        }
        if self.one_in(3) {
            let seconds = if self.liberty == Liberty::Full { "Seconds" } else { "Turns" };
            let after =
                format!("{}({})", self.pick(["Turns", "Moves", "Bursts", seconds]), self.count(3));
            fields.push(format!(
                "timer: (after: {after}, then: [{}])",
                self.several(2, |it| it.action(true))
            ));
        }
        format!("Cube(name: {{}}, mark: \"{}\", {})", MARKS[index], fields.join(", "))
    }

    fn action(&mut self, is_timed: bool) -> String {
        match self.random.below(10) {
            0 => format!("Recolor(cells: {})", self.reach()),
            1 => format!("Recolor(cells: {}, to: Red)", self.reach()),
            2 => format!("Convert(cells: {}, to: {})", self.reach(), self.id()),
            3 => format!("Convert(cells: {})", self.reach()),
            4 => "Spread".into(),
            5 if self.one_in(6) => "Lose".into(),
            6 if self.liberty == Liberty::Full => format!("Run([{}])", self.effect()),
            _ if is_timed => {
                let other = format!("Become({})", self.id());
                let heading =
                    self.pick(["Upward", "Downward", "Leftward", "Forward", "Toward(Red)"]);
                let (step, take) = (format!("Move({heading})"), format!("Take({})", self.reach()));
                self.pick([
                    "Clear",
                    "BecomePlain",
                    "Cycle([Red, Blue])",
                    &other,
                    &step,
                    &step,
                    &take,
                ])
            }
            _ => format!("Take({})", self.reach()),
        }
    }

    fn reach(&mut self) -> String {
        let (kind, pattern) =
            (format!("Kind({})", self.id()), r##"Pattern([". # #", "# * .", ". . #"])"##);
        self.pick([
            "Row",
            "Column",
            "Ray",
            "BothWays",
            "Itself",
            "Neighbor(Blue)",
            "SameColor",
            "AllOf(Blue)",
            "Everything",
            &kind,
            pattern,
            pattern,
            pattern,
        ])
    }

    fn effect(&mut self) -> String {
        match self.random.below(5) {
            0 => format!("Give(Cube({}))", self.id()),
            1 => format!("DropCubes({}, {})", self.id(), self.count(3)),
            2 => format!("ConvertCubes({}, {})", self.id(), self.count(3)),
            3 => "AddTurns(1)".into(),
            _ => "AddPoints(base: 10)".into(),
        }
    }

    fn goal(&mut self) -> String {
        match self.random.below(7) {
            0 => format!("ClearColor(Red, {})", 10 * self.count(9)),
            1 => format!("ClearKind({}, {})", self.id(), 5 * self.count(9)),
            2 => format!("OnBoard({}, {})", self.id(), 9 + self.count(20)),
            3 => format!("Any([{}])", self.several(2, Self::goal)),
            4 => format!("All([RidOf({}), ClearMarked, {}])", self.id(), self.goal()),
            _ => format!("Score({})", 3000 * self.count(9)),
        }
    }

    fn event(&mut self) -> String {
        let (cleared, holds) =
            (format!("Cleared({})", self.id()), format!("Holds({})", self.goal()));
        let when = self.pick([
            "EveryTurns(3)",
            "EverySeconds(4)",
            "Chain(min: 5)",
            "Combo(min: 2)",
            &cleared,
            &holds,
        ]);
        format!("(when: {when}, then: [{}])", self.effect())
    }

    fn attacks(&mut self) -> String {
        let effect = format!("{}({})", self.pick(["Drop", "Infect"]), self.id());
        format!(
            r#"AttackTable(extends: "standard", rows: {{"own": (min_cells: 4, effect: {effect}, amount: (base: 2))}})"#
        )
    }

    fn cell(&mut self, colors: [&str; 4]) -> String {
        let (color, index) = (self.pick(colors), self.random.below(MARKS.len() as u32) as usize);
        let sign = self.random.pick(MARKS[index].chars()).unwrap();
        match self.random.below(24) {
            0 => self.pick(["=", "_", "#"]),
            1 => color + &self.pick(["+", "*", ">", "^"]),
            2..=7 if self.colored[index] => format!("{color}{sign}"),
            2..=7 => sign.into(),
            _ => color,
        }
    }

    fn stage(&mut self, family: FamilyKind, (width, rows): (u8, u8), fields: &str) -> String {
        let is_swap = family == FamilyKind::Swap;
        let colors = if is_swap { ["?", "?", "1", "2"] } else { ["R", "R", "B", "Y"] };
        let mut row = || Vec::from_iter((0..width).map(|_| self.cell(colors))).join(" ");
        let mut stage =
            format!("name: {{}}, board: {:?}, {fields}", Vec::from_iter((0..rows).map(|_| row())));
        if is_swap {
            let leaves =
                format!("(four: {}, five: {}, corner: {})", self.id(), self.id(), self.id());
            stage += &format!(
                r#"skin: "swap-three", swap: (extends: "swap-three", board: (width: {width}, height: {rows}), kinds: 4, leaves: {leaves}),"#
            );
        }
        if self.liberty == Liberty::Full {
            let marked = vec!["#"; width.into()].join(" ");
            let (fed, chance) = (self.id(), self.pick(["30", "200", "1000"]));
            stage += &format!(
                "marked: [\"{marked}\"], feed_cubes: {{{fed}: {chance}}}, events: [{}],",
                self.several(3, Self::event)
            );
            stage += &format!(
                "goals: [{}, WithinTurns({})], lose_when: [{}],",
                self.goal(),
                30 * self.count(9),
                self.goal()
            );
        }
        if self.liberty == Liberty::Full && !is_swap {
            let rewards = format!(
                "(waited: [Cube({})], combos: [(steps: 2, items: [Cube({})])])",
                self.id(),
                self.id()
            );
            stage += &format!(
                r#"rules: "rorocube-brisk", colors: [Red, Yellow, Blue, Purple], overrides: (attacks: "invented", rewards: {rewards}),"#
            );
            stage += &self.pick([
                "",
                "hazards: [(gap_s: (3, 9), strength: (0, 3))]",
                r#"opponent: (character: "boy", bot: "boy")"#,
            ]);
        }
        format!("Stage({stage})")
    }
}
