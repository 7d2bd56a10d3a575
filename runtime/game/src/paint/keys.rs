//! Keyframes.

use egui::{
    Pos2,
    emath::{Rot2, ease_in_ease_out},
    lerp, vec2,
};
use rorocube_schemas::model::Key;

/// From 0 to 1 as `t` does, gently at both ends.
pub(crate) fn ease(t: f32) -> f32 {
    if t.is_nan() { 1.0 } else { ease_in_ease_out(t) }
}

/// The pose at a percentage of the length.
pub(crate) fn pose_at(keys: &[Key], percent: f32) -> Key {
    let next = keys.partition_point(|key| key.at <= percent);
    let (Some(from), Some(to)) = (keys.get(next.wrapping_sub(1)), keys.get(next)) else {
        return keys.get(next.saturating_sub(1)).copied().unwrap_or(Key::STILL);
    };
    let t = ease((percent - from.at) / (to.at - from.at));
    let mix = |part: fn(&Key) -> f32| lerp(part(from)..=part(to), t);
    Key {
        at: percent,
        x: mix(|key| key.x),
        y: mix(|key| key.y),
        turn: mix(|key| key.turn),
        scale_x: mix(|key| key.scale_x),
        scale_y: mix(|key| key.scale_y),
        opacity: mix(|key| key.opacity),
    }
}

/// Where a pose takes a point: scaled and turned about the pivot, then moved.
pub(super) fn posed(point: Pos2, pose: &Key, pivot: Pos2) -> Pos2 {
    let scaled = (point - pivot) * vec2(pose.scale_x, pose.scale_y);
    pivot + Rot2::from_angle(pose.turn.to_radians()) * scaled + vec2(pose.x, pose.y)
}
