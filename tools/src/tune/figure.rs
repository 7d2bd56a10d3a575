//! One whole number of a stage at one difficulty: its value, its range, and the edit that changes it.

use rorocube_schemas::{
    Content, Form, Kind, LinkedStage, Shape,
    model::{DifficultyId, Goal, Setup, StageId},
    ron::{Edit, Step, ValuePath},
    suggest,
};
use serde_json::{Value, json};

/// A figure that can be tuned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Its place among the stage's fields.
    pub path: ValuePath,
    /// What it is now.
    pub value: i64,
    pub(super) range: (i64, i64),
    /// Where the edit goes. That is the figure itself, unless it lies in a list that is inherited.
    target: ValuePath,
    /// What is at `target` now, and the way from there to the figure.
    holder: (Value, ValuePath),
}

/// A setup's rules, and the field of a stage that overrides them.
pub(crate) fn rules_of(setup: &Setup) -> (&'static str, Value) {
    match setup {
        Setup::Turn(setup) => ("overrides", json!(setup.rules)),
        Setup::Fall(setup) => ("fall", json!(setup.rules)),
        Setup::Swap(setup) => ("swap", json!(setup.rules)),
    }
}

/// The stage's fields, with all that it inherits written out.
fn resolved(stage: &LinkedStage) -> Value {
    let mut fields = json!(stage.stage);
    let (field, rules) = rules_of(stage.setup(0));
    fields[field] = rules;
    fields
}

impl Figure {
    /// Every figure that bears on play and can be changed at this difficulty. The score to reach comes first,
    /// or else a duel's `opponent.speed`.
    pub fn all(content: &Content, stage: &StageId, difficulty: &DifficultyId) -> Vec<Self> {
        let Some(linked) = content.stages.get(stage) else { return Vec::new() };
        let Some(written) = linked.file.parsed.as_ref().map(|it| &it.value) else {
            return Vec::new();
        };
        let (varied, place) = (linked.at_difficulty(difficulty), difficulty.place());
        let (fields, mut figures) = (resolved(varied), Vec::new());
        // Only a field that a difficulty can change bears on play, but for its bands.
        let variation = ValuePath::from("difficulties/any");
        let is_idle = |path: &ValuePath| {
            let is_turning_only = varied.setup(0).turn().is_none() || varied.stage.puzzle.is_some();
            path.is_within(&"balance".into())
                || is_turning_only && path.is_within(&"speed_steps".into())
        };
        Kind::Stage.shape().walk(&fields, &mut |path, _, value| {
            let shape = Kind::Stage.shape().at(&variation.join(path).0).map(Shape::unwrapped);
            let (Some(&Form::Int(least, most)), Some(value)) =
                (shape.map(|it| &it.form), value.as_i64())
            else {
                return;
            };
            let list = path.0.iter().position(|step| matches!(step, Step::Index(_)));
            let is_inherited = |length: &usize| {
                place
                    .join(&ValuePath(path.0[..*length].to_vec()))
                    .get(written)
                    .is_none_or(Value::is_null)
            };
            let (outer, inner) = path.0.split_at(list.filter(is_inherited).unwrap_or(path.0.len()));
            let (outer, inner) = (ValuePath(outer.to_vec()), ValuePath(inner.to_vec()));
            let holder = (outer.get(&fields).cloned().unwrap_or_default(), inner);
            let range = (least.max(0) as i64, most.min(u32::MAX.into()) as i64);
            let target = place.join(&outer);
            figures.extend((!is_idle(path)).then(|| Self {
                path: path.clone(),
                value,
                range,
                target,
                holder,
            }));
        });
        let usual = Self::usual_path(varied);
        figures.sort_by_key(|figure| Some(&figure.path) != usual.as_ref());
        figures
    }

    fn usual_path(stage: &LinkedStage) -> Option<ValuePath> {
        let goals = Goal::leaves(stage.setup(0).goals());
        let score = goals.iter().find(|(_, goal)| matches!(goal, Goal::Score(_)));
        let score = score.map(|(path, _)| ValuePath::from("goals").join(path).key("Score"));
        score.or(stage.stage.opponent.as_ref().map(|_| "opponent/speed".into()))
    }

    /// The figure that a person has named, such as `clock_s` or `overrides.feed.cube_ms`; or the usual one.
    /// An error says why there is none.
    pub fn named(
        content: &Content,
        stage: &StageId,
        difficulty: &DifficultyId,
        name: Option<&str>,
    ) -> Result<Self, String> {
        let all = Self::all(content, stage, difficulty);
        let names: Vec<_> = all.iter().map(|figure| figure.path.to_string()).collect();
        let usual = || Self::usual_path(content.stages.get(stage)?.at_difficulty(difficulty));
        let Some(path) = name.map(|it| it.replace(['.', '[', ']'], "/").into()).or_else(usual)
        else {
            let some = names[..names.len().min(3)].join("`, `");
            return Err(format!(
                "`{stage}` has no score to reach; name another figure with --field, such as `{some}`"
            ));
        };
        // The start of a path will do, where it leads to just one figure: `goals.0`, say.
        match Vec::from_iter(all.iter().filter(|figure| figure.path.is_within(&path)))[..] {
            [only] => Ok(only.clone()),
            [] => Err(format!(
                "`{stage}` has no figure `{path}` to tune; {}",
                suggest(&path.to_string(), names.iter().map(String::as_str))
            )),
            [first, second, ..] => Err(format!(
                "`{path}` holds several figures; name one, such as `{}` or `{}`",
                first.path, second.path
            )),
        }
    }

    /// The edit of the stage's file that gives it this value.
    pub fn edit(&self, value: i64) -> Edit {
        let (mut holder, inner) = self.holder.clone();
        let slot = inner.0.iter().fold(&mut holder, |value, step| match step {
            Step::Key(key) => &mut value[key],
            Step::Index(index) => &mut value[index],
        });
        *slot = value.into();
        Edit::Set(self.target.clone(), holder)
    }
}
