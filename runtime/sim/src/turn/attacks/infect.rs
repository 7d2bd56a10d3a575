//! An attack that makes plain cubes another kind.

use rorocube_schemas::model::{CubeId, Token};

use crate::{
    Random, kinds,
    turn::{
        Happening,
        board::{Board, Maker},
    },
};

pub(super) fn infect_one(
    id: CubeId,
    random: &mut Random,
    board: &mut Board,
    maker: &mut Maker,
) -> Option<Happening> {
    let plain_color = |index| {
        let token = Token::from(board.cube(index));
        Some((index, token.color.filter(|_| token.mark.is_none())?))
    };
    let (index, color) =
        random.pick((board.grid.resting - board.grid.bonded).filter_map(plain_color))?;
    board.convert(maker, index, kinds::deal(maker.kinds.get(id)?, color, random));
    Some(Happening::Changed(board.geometry().cell(index)))
}
