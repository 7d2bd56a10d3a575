//! The swap game's rules that no single scenario can pin. The rest are in `content/tests/swap`.

use std::sync::Arc;

use proptest::prelude::*;
use rorocube_bots::play_while;
use rorocube_schemas::model::{BoardSize, Cell, Goal, Jewel, Seconds, Setup, SwapSetup};
use rorocube_sim::{
    Matrix, Play, Random, Stream,
    swap::{Happening, lines, moves},
};
use rorocube_testing::shipped;

use crate::seeded;

fn setup(stage: &str) -> SwapSetup {
    let Setup::Swap(setup) = shipped().stages[stage].setup(0).clone() else {
        panic!("{stage} has no swaps")
    };
    SwapSetup::clone(&setup)
}

/// By looking at every three in a row, with none of the rules' own code.
fn has_three(board: &Matrix<Jewel>) -> bool {
    board.filled().any(|(Cell(x, y), jewel)| {
        [(1, 0), (0, 1)].iter().any(|(right, up)| {
            (1..3).all(|step| board.get(Cell(x + right * step, y + up * step)) == Some(jewel))
        })
    })
}

fn tried_moves(board: &Matrix<Jewel>) -> Vec<(Cell, Cell)> {
    let pairs = board
        .size()
        .cells()
        .flat_map(|Cell(x, y)| [(Cell(x, y), Cell(x + 1, y)), (Cell(x, y), Cell(x, y + 1))]);
    let lines_up = |(first, second): &(Cell, Cell)| {
        let mut after = board.clone();
        after.replace(*first, board.get(*second));
        after.replace(*second, board.get(*first));
        board.get(*second).is_some() && has_three(&after)
    };
    pairs.filter(lines_up).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_new_board_is_full_and_has_no_line_and_a_move(seed: u64) {
        let board = Play::new(shipped().stages["swap-1"].setup(0).clone(), seed).tray().unwrap().snapshot().jewels;
        prop_assert!(board.filled().count() == 64 && board.filled().all(|(_, jewel)| jewel.0 < 7));
        prop_assert!(!has_three(&board) && !tried_moves(&board).is_empty());
    }

    #[test]
    fn finding_lines_and_moves_agrees_with_trying_them_all(seed: u64, kinds in 4..9_u32) {
        let (mut random, size) = (Random::new(seed, Stream::Feed), BoardSize { width: 5, height: 4 });
        let mut board = Matrix::new(size);
        size.cells().for_each(|cell| _ = board.replace(cell, Some(Jewel(random.below(kinds) as u8))));
        prop_assert_eq!(lines(&board, 3).is_empty(), !has_three(&board));
        prop_assert!(has_three(&board) || moves(&board, 3).eq(tried_moves(&board)));
    }
}

#[test]
fn a_reshuffle_keeps_the_pieces_and_the_player_is_never_left_without_a_move() {
    // So small a board often runs out of moves.
    let mut small = setup("swap-1");
    Arc::make_mut(&mut small.rules).board = BoardSize { width: 5, height: 5 };
    small.terms.goals.clear();
    let (mut before, mut shuffles) = (Vec::new(), 0);
    play_while(Setup::Swap(small.into()), 1, &[shipped().bots["expert"].clone()], |play| {
        let (tray, board) = (play.tray().unwrap(), play.tray().unwrap().snapshot().jewels);
        let mut pieces: Vec<_> = board.filled().map(|(_, jewel)| jewel.0).collect();
        pieces.sort_unstable();
        if tray.happenings().contains(&Happening::Shuffled) {
            assert_eq!(pieces, before);
            shuffles += 1;
        }
        assert!(
            !tray.is_settled()
                || pieces.len() == 25 && !has_three(&board) && !tried_moves(&board).is_empty()
        );
        before = pieces;
        true
    });
    assert!(shuffles >= 3, "{shuffles}");
}

#[test]
fn there_are_five_levels_of_ninety_seconds_with_rising_targets() {
    let content = shipped();
    let target = |stage: &rorocube_schemas::model::StageId| {
        let SwapSetup { rules, terms } = setup(&stage.0);
        assert_eq!((terms.clock_s, terms.score, rules.kinds), (Some(Seconds(90)), 0, 7));
        let [Goal::Score(target)] = terms.goals[..] else { panic!("{stage} has no target") };
        target
    };
    let targets: Vec<_> = content.campaigns["swap-three"].stages().map(target).collect();
    assert!(targets.len() == 5 && targets.is_sorted_by(|easier, harder| easier < harder));
}
