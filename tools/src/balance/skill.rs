//! One figure for how hard a stage is: the skill at which half its games are won.

use std::sync::Arc;

use rorocube_schemas::{
    Content,
    model::{BotProfile, DifficultyId, StageId},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::simulate::Trial;

/// The models of people, whose skills are 1, 2, 3 and 4.
pub const MODELS: [&str; 4] = ["casual", "regular", "good", "expert"];
/// All but the last, which is slow to play and wins nearly everything.
pub const QUICK_MODELS: &[&str] = MODELS.split_at(MODELS.len() - 1).0;
/// The least skill is the first model's at a quarter of its pace, and the most is the last's at twice its own.
const SKILLS: (f64, f64) = (0.25, 5.0);
/// The games that find the right part of the scale, and those whose skills are then averaged.
const GAMES: (u64, u64) = (12, 36);

/// How hard a stage is at one difficulty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rating {
    /// The stage.
    pub stage: StageId,
    /// The difficulty.
    pub difficulty: DifficultyId,
    /// The skill at which half the games are won.
    pub skill: f64,
}

/// A stage, and players of any skill to try it.
#[derive(Clone, Debug, PartialEq)]
pub struct SkillTrial {
    trial: Trial,
    models: Vec<Arc<BotProfile>>,
}

impl SkillTrial {
    /// Nothing, for a puzzle or a stage with nothing to win.
    pub fn of(content: &Content, stage: &StageId) -> Option<Self> {
        content.stages.get(stage).filter(|it| it.stage.has_win_rate())?;
        let models =
            MODELS.iter().map(|id| content.bots.get(*id).cloned()).collect::<Option<_>>()?;
        Some(Self { trial: Trial::of(content, stage, &MODELS[0].into())?, models })
    }

    /// The skill at which half the games are won; or nothing, once that is no longer `wanted`.
    ///
    /// It is a staircase: each win lowers the next game's skill and each loss raises it, by steps that shrink
    /// whenever the direction changes.
    pub fn rate(&self, seed: u64, wanted: impl Fn() -> bool) -> Option<f64> {
        let (mut trial, mut skill, mut sum) = (self.trial.clone(), 2.0, 0.0);
        let (mut reversals, mut last) = (0.0, None);
        for run in 0..GAMES.0 + GAMES.1 {
            trial.bots[0] = self.player(skill).into();
            let won = super::play(&trial, seed.wrapping_add(run), &wanted)?.won;
            reversals += f64::from(last.replace(won) == Some(!won));
            let step = (0.8 / (1.0 + reversals / 2.0)).max(0.1);
            skill = (skill + if won { -step } else { step }).clamp(SKILLS.0, SKILLS.1);
            sum += if run < GAMES.0 { 0.0 } else { skill };
        }
        Some((sum / GAMES.1 as f64 * 10.0).round() / 10.0)
    }

    fn player(&self, skill: f64) -> BotProfile {
        let at_speed =
            |model: usize, times: f64| self.models[model].at_speed((times * 100.0) as u32);
        match skill as usize {
            0 => at_speed(0, skill),
            whole if whole >= MODELS.len() => {
                at_speed(MODELS.len() - 1, 1.0 + skill - MODELS.len() as f64)
            }
            whole => {
                let (lower, upper) = (&self.models[whole - 1], &self.models[whole]);
                serde_json::from_value(blend(&json!(lower), &json!(upper), skill.fract()))
                    .unwrap_or_else(|_| BotProfile::clone(lower))
            }
        }
    }
}

/// Each figure this share of the way from one value to the other. What is no figure comes from the nearer.
fn blend(from: &Value, to: &Value, share: f64) -> Value {
    match (from, from.as_f64().zip(to.as_f64())) {
        (_, Some((from, to))) => json!((from + (to - from) * share).round() as i64),
        (Value::Object(fields), _) => {
            fields.iter().map(|(key, own)| (key.clone(), blend(own, &to[key], share))).collect()
        }
        _ => if share < 0.5 { from } else { to }.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_takes_figures_in_proportion_and_the_rest_from_the_nearer() {
        let from = json!({ "ms": 1000, "deep": { "weight": -20, "sees": false } });
        let to = json!({ "ms": 200, "deep": { "weight": 20, "sees": true } });
        let quarter = json!({ "ms": 800, "deep": { "weight": -10, "sees": false } });
        assert_eq!(blend(&from, &to, 0.25), quarter);
        assert_eq!(blend(&from, &to, 0.75)["deep"], json!({ "weight": 10, "sees": true }));
    }
}
