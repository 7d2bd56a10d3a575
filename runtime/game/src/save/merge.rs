//! Joins what two copies of the game have done to one save.

use std::collections::{BTreeMap, BTreeSet};

use super::{Records, Save, Settings};

impl Save {
    /// A three-way merge: `stored`, with the changes from `base` to `self` applied. Wins and records only
    /// grow. Where both sides changed one setting, the change in `self` holds.
    pub fn merged(&self, base: &Self, stored: &Self) -> Self {
        // Progress that has moved to a new id must not come back under the old one.
        if stored == base && self.renamed != base.renamed {
            return self.clone();
        }
        let Self {
            settings,
            progress,
            owed,
            fewest_turns,
            climbs,
            records,
            skins,
            suspended,
            losses,
            kept_replays,
            renamed,
        } = self;
        let mut all = stored.records.clone();
        for (pace, own) in records {
            all.entry(pace.clone()).or_default().add(own, base.records.get(pace));
        }
        let mut both = stored.progress.clone();
        both.won.extend(progress.won.iter().cloned());
        both.stars = joined(&progress.stars, &both.stars, u32::max);
        both.variables.0 =
            latest_entries(&progress.variables.0, &base.progress.variables.0, &both.variables.0);
        Self {
            settings: settings.merged(&base.settings, &stored.settings),
            progress: both,
            owed: latest(owed, &base.owed, &stored.owed).clone(),
            fewest_turns: joined(fewest_turns, &stored.fewest_turns, u32::min),
            climbs: latest_entries(climbs, &base.climbs, &stored.climbs),
            records: all,
            skins: latest_entries(skins, &base.skins, &stored.skins),
            suspended: latest_entries(suspended, &base.suspended, &stored.suspended),
            losses: latest(losses, &base.losses, &stored.losses).clone(),
            kept_replays: (kept_replays | &stored.kept_replays)
                .into_iter()
                .filter(|it| {
                    latest(
                        kept_replays.contains(it),
                        base.kept_replays.contains(it),
                        stored.kept_replays.contains(it),
                    )
                })
                .collect(),
            renamed: latest(renamed, &base.renamed, &stored.renamed).clone(),
        }
    }
}

impl Settings {
    fn merged(&self, base: &Self, stored: &Self) -> Self {
        macro_rules! each {
            ($($field:ident),*) => {
                Self { $($field: latest(&self.$field, &base.$field, &stored.$field).clone()),* }
            };
        }
        each!(
            language,
            muted,
            full_screen,
            music,
            effects,
            pace,
            difficulty,
            name,
            symbols,
            reduced_motion,
            auto_advance,
            repeat_delay_ms,
            repeat_every_ms,
            bindings,
            player_bindings,
            key_labels
        )
    }
}

impl Records {
    fn add(&mut self, own: &Self, base: Option<&Self>) {
        self.best = joined(&own.best, &self.best, u64::max);
        self.quickest = joined(&own.quickest, &self.quickest, u32::min);
        self.longest = joined(&own.longest, &self.longest, u32::max);
        self.combos = joined(&own.combos, &self.combos, u32::max);
        for (campaign, rows) in &own.leaderboards {
            let before = base
                .and_then(|base| base.leaderboards.get(campaign))
                .map_or(&[][..], Vec::as_slice);
            let stored = self.leaderboards.entry(campaign.clone()).or_default();
            if stored == before {
                stored.clone_from(rows);
                continue;
            }
            // The merged leaderboard may be too long. That is harmless: the extra rows are not shown, and the
            // next score to be added drops them.
            for row in rows {
                match stored.iter_mut().find(|other| other.is_same_game(row)) {
                    Some(other) if !before.contains(row) => other.clone_from(row),
                    Some(_) => {}
                    None => stored.push(row.clone()),
                }
            }
            stored.sort_by_key(|row| std::cmp::Reverse(row.score));
        }
    }
}

fn latest<T: PartialEq>(own: T, base: T, stored: T) -> T {
    if own == base { stored } else { own }
}

fn latest_entries<K: Ord + Clone, V: PartialEq + Clone>(
    own: &BTreeMap<K, V>,
    base: &BTreeMap<K, V>,
    stored: &BTreeMap<K, V>,
) -> BTreeMap<K, V> {
    let keys: BTreeSet<_> = own.keys().chain(stored.keys()).collect();
    keys.into_iter()
        .filter_map(|key| {
            Some((key.clone(), latest(own.get(key), base.get(key), stored.get(key))?.clone()))
        })
        .collect()
}

fn joined<K: Ord + Clone, V: Copy>(
    own: &BTreeMap<K, V>,
    stored: &BTreeMap<K, V>,
    better: fn(V, V) -> V,
) -> BTreeMap<K, V> {
    let mut all = stored.clone();
    for (key, &value) in own {
        all.entry(key.clone()).and_modify(|other| *other = better(*other, value)).or_insert(value);
    }
    all
}
