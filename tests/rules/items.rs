//! The feed's choices, and where items come from and go.

use std::collections::HashSet;

use rorocube_schemas::model::{Cell, Direction, Input, Item};
use rorocube_sim::{Play, turn::Happening};

use crate::{run, stage};

#[test]
fn new_cubes_differ_from_their_neighbours_and_fill_from_the_left() {
    let setup = stage("colors: [Red, Yellow, Blue]");
    for seed in 0..50 {
        let mut play = Play::new(setup.clone(), seed);
        run(&mut play, &[Input::Build], 1 + 4 * 60);
        let state = play.sides()[0].snapshot();
        assert_eq!(state.waiting.iter().map(|cube| cube.cell.0).collect::<Vec<_>>(), [0, 1, 2, 3]);
        let rows: Vec<Vec<_>> = [&state.waiting[..]]
            .into_iter()
            .chain(state.cubes.chunks(6))
            .map(|row| row.iter().map(|cube| cube.cube.color).collect())
            .collect();
        assert_eq!(rows.len(), 7);
        assert!(
            rows.iter().flatten().all(|color| setup
                .turn()
                .unwrap()
                .terms
                .colors
                .contains(&color.unwrap()))
        );
        assert!(rows.iter().all(|row| row.windows(2).all(|pair| pair[0] != pair[1])));
        assert!(
            rows.windows(2)
                .all(|pair| pair[0].iter().zip(&pair[1]).all(|(below, above)| below != above))
        );
    }
}

#[test]
fn speed_steps_stop_at_a_cycle_of_two_seconds() {
    // 0.93^10 = 0.48398: 29.04, 58.08 and 34.85 ticks. The floor is 2000/9200: 13.04, 26.09 and 15.65.
    for (steps, cycle) in [(10, 6 * 30 + 59 + 35), (22, 6 * 14 + 27 + 16), (500, 6 * 14 + 27 + 16)]
    {
        let log =
            run(&mut Play::new(stage(&format!("board: [], speed_steps: {steps}")), 1), &[], 400);
        assert_eq!(log[0], (cycle, Happening::Rose { built: false }));
    }
}

#[test]
fn rewards_take_the_waiting_row_from_the_left_and_the_rest_wait() {
    let [mut given, mut plain] =
        ["events: [(when: EverySeconds(2), then: [Give(Sun), Give(Cross), Give(Arrow)])]", ""]
            .map(|events| Play::new(stage(events), 1));
    let row = |play: &mut Play, tick| {
        run(play, &[], tick);
        play.sides()[0]
            .snapshot()
            .waiting
            .iter()
            .map(|cube| (cube.cube.color, cube.cube.item))
            .unzip::<_, _, Vec<_>, Vec<_>>()
    };
    assert_eq!(
        row(&mut given, 121),
        (row(&mut plain, 121).0, vec![Some(Item::Sun), Some(Item::Cross)])
    );
    assert!(matches!(row(&mut given, 180).1[2], Some(Item::Arrow(_))));
}

#[test]
fn a_new_arrow_points_any_way() {
    let setup = stage("events: [(when: EverySeconds(1), then: [Give(Arrow)])]");
    let first = |seed| {
        let mut play = Play::new(setup.clone(), seed);
        run(&mut play, &[], 61);
        play.sides()[0].snapshot().waiting[0].cube.item.unwrap()
    };
    assert_eq!((0..40).map(first).collect::<HashSet<_>>(), Direction::ALL.map(Item::Arrow).into());
}

#[test]
fn items_take_in_their_order_a_fifth_of_a_second_apart() {
    let cases: [(&str, &[(u8, u8)]); 3] = [
        (
            r#""R . . . . .", "R . . . . .", "R> Y . B . O", "R B . Y . P""#,
            &[(1, 1), (3, 1), (5, 1)],
        ),
        (
            r#""Y B O . . .", "P R+ Y . . .", "R R R . . .""#,
            &[(1, 2), (2, 2), (2, 1), (0, 1), (0, 2)],
        ),
        (
            r#""R . . R . .", "B . . Y . R", "Y R . B . O", "B O . Y . P", "R R R R* B R""#,
            &[(0, 4), (3, 4), (5, 3), (1, 2), (5, 0)],
        ),
    ];
    for (board, order) in cases {
        let log =
            run(&mut Play::new(stage(&format!("feed: false, board: [{board}]")), 1), &[], 100);
        let joins: Vec<_> = log
            .into_iter()
            .filter(|(_, happening)| matches!(happening, Happening::Joined(_)))
            .collect();
        let expected: Vec<_> = (1..)
            .zip(order)
            .map(|(count, &(x, y))| (1 + 12 * count, Happening::Joined(Cell(x, y))))
            .collect();
        assert_eq!(joins, expected, "{board}");
    }
}
