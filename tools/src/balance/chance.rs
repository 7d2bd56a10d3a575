//! How far from the truth a few games can be.

/// The chance, on each side, that the truth lies outside an interval.
const TAIL: f64 = 0.005;

/// The chance of at most `count` successes in `tries`.
fn at_most(count: usize, tries: usize, chance: f64) -> f64 {
    // In logarithms, since the first term underflows for a few thousand tries.
    let (mut term, mut sum) = (tries as f64 * (1.0 - chance).ln(), 0.0);
    for successes in 0..=count {
        sum += term.exp();
        term +=
            ((tries - successes) as f64 / (successes + 1) as f64 * chance / (1.0 - chance)).ln();
    }
    sum
}

/// The exact (Clopper–Pearson) 99% interval of a win rate, from 0 to 1.
pub(super) fn of_rate(wins: usize, games: usize) -> (f64, f64) {
    let highest = |wins: usize| {
        let halve = |(low, high): (f64, f64), _| {
            let middle = (low + high) / 2.0;
            if at_most(wins, games, middle) > TAIL { (middle, high) } else { (low, middle) }
        };
        if wins == games { 1.0 } else { (0..40).fold((0.0, 1.0), halve).1 }
    };
    (1.0 - highest(games - wins), highest(wins))
}

/// Two of some sorted figures, between which the true median lies 99 times in 100; or nothing, with
/// fewer than eight of them.
pub(super) fn of_median(sorted: &[u64]) -> Option<(u64, u64)> {
    let ranks: Vec<_> = (0..sorted.len() / 2).collect();
    let rank =
        ranks.partition_point(|&below| at_most(below, sorted.len(), 0.5) <= TAIL).checked_sub(1)?;
    Some((sorted[rank], sorted[sorted.len() - 1 - rank]))
}
