//! Finds the value at which a noisy measurement meets an aim, with no idea of which way it runs.

/// The most times that a value is doubled, or halved, in search of the far side of the aim.
const DOUBLINGS: usize = 10;

/// A value that has been tried, and by how much it missed the aim, in tolerances.
#[derive(Clone, Copy, Debug)]
struct Point {
    value: i64,
    miss: f64,
}

/// Tries values within `range`, from `start`, and gives the one that missed least. `miss` gives nothing for a value
/// that is not allowed.
pub(super) fn nearest(
    start: i64,
    range: (i64, i64),
    mut miss: impl FnMut(i64) -> Option<f64>,
) -> Option<i64> {
    let mut point = |value| Some(Point { value, miss: miss(value)? });
    let first = point(start)?;
    // Of two that miss alike the later is kept, as the one further toward the aim.
    let nearer = |a: Point, b: Point| if b.miss.abs() <= a.miss.abs() { b } else { a };
    let is_met = |point: Point| point.miss.abs() <= 1.0;
    let (mut best, mut bracket) = (first, None);
    // The lowest value tried and the highest, each with the steps that it has left.
    let mut ends = [(first, DOUBLINGS); 2];
    while bracket.is_none() && !is_met(best) {
        // The end that has come nearest goes on. While they are level, they take turns.
        let rank = |side: &usize| (ends[*side].0.miss.abs(), DOUBLINGS - ends[*side].1);
        let open = (0..2).filter(|side| ends[*side].1 > 0);
        let Some(side) = open.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a }) else { break };
        let from = ends[side].0;
        let further = if side == 0 { from.value / 2 } else { (from.value * 2).max(1) };
        let value = rounded(further).clamp(range.0, range.1);
        let Some(next) = (value != from.value).then(|| point(value)).flatten() else {
            ends[side].1 = 0;
            continue;
        };
        (ends[side], best) = ((next, ends[side].1 - 1), nearer(best, next));
        bracket = (next.miss.signum() != first.miss.signum()).then_some((from, next));
    }
    while let Some((near, far)) = bracket.filter(|_| !is_met(best)) {
        let value = rounded(near.value.midpoint(far.value));
        let is_between = near.value.min(far.value) < value && value < near.value.max(far.value);
        let Some(middle) = is_between.then(|| point(value)).flatten() else { break };
        best = nearer(best, middle);
        let is_near = middle.miss.signum() == near.miss.signum();
        bracket = Some(if is_near { (middle, far) } else { (near, middle) });
    }
    Some(best.value)
}

/// A figure such as a designer would write, which differs from `value` by about a hundredth at most.
fn rounded(value: i64) -> i64 {
    let scales = (0..10).map(|power| 10_i64.pow(power));
    let steps = scales.flat_map(|scale| [scale, 5 * scale]);
    let step = steps.take_while(|step| step * 40 <= value).last().unwrap_or(1);
    (value + step / 2) / step * step
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_aim_in_either_direction_and_across_flat_ground() {
        // Level at 100 up to 3000, down to 0 at 5000, and aiming at 50 ± 2: 3960 to 4040.
        let falling =
            |value: i64| Some((((5000 - value) as f64 / 20.0).clamp(0.0, 100.0) - 50.0) / 2.0);
        for start in [10, 4500, 900_000] {
            assert_eq!(nearest(start, (1, 1_000_000), falling), Some(4000), "from {start}");
        }
        assert_eq!(nearest(0, (0, 1000), |value| Some((value - 7) as f64 * 3.0)), Some(7));
    }

    #[test]
    fn it_keeps_to_the_range_and_to_allowed_values() {
        assert_eq!(nearest(10, (1, 30), |value| Some((value - 100) as f64)), Some(30));
        let allowed = |value: i64| (value < 50).then_some((value - 100) as f64);
        assert_eq!(nearest(10, (1, 1000), allowed), Some(40));
    }
}
