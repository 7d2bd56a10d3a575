//! Cubes that last through a hit. `joining.rs` finds what each chain hits, and clears those that do not last.

use bevy_ecs::prelude::*;
use rorocube_schemas::model::Blow;

use crate::{
    kinds::{Armor, Counts, Fate, Kind, KindEvent},
    turn::{
        Happening, Tuning,
        board::{Board, Maker},
        chains::Burst,
        happening::Log,
    },
};

pub(super) fn take_hits(
    tuning: Res<Tuning>,
    mut burst: ResMut<Burst>,
    mut armored: Query<(&Kind, &mut Armor)>,
    (mut board, commands): (Board, Commands),
    (mut counts, mut log): (ResMut<Counts>, ResMut<Log>),
) {
    let mut maker = Maker { commands, kinds: &tuning.cubes };
    for (index, hit, color) in std::mem::take(&mut burst.strikes) {
        let cube = board.grid.entity(index).and_then(|entity| armored.get_mut(entity).ok());
        let Some((&Kind(id), mut armor)) = cube else { continue };
        let Some(kind) = tuning.cubes.get(id) else { continue };
        let what = if let Blow::Changes(to) = kind.blow(hit, armor.hits_taken) {
            let token = tuning.cubes.changed(board.cube(index).into(), to, color.into());
            board.convert(&mut maker, index, token);
            counts.of_mut(id).cleared += 1;
            burst.bonus += u64::from(kind.points);
            Fate::Cleared
        } else {
            armor.hits_taken += 1;
            Fate::Hit
        };
        log.push(Happening::Kind(KindEvent { cell: board.geometry().cell(index), kind: id, what }));
    }
}
