//! Gentle slopes, ice, and ladders that pass through floors.

use super::solving::solve;
use super::*;
use crate::base::grid::Turn;
use crate::model::terrain::Slope;

#[test]
fn gentle_slopes_are_walked_up_and_down_at_full_speed_without_leaving_the_floor() {
    for (row, run_of) in [("@.⢠⢾##⡷⡄....", 2.0), ("@.⢀⣠⣴⣾##⣷⣦⣄⡀....", 4.0)]
    {
        let mut run = Run::on(&[SKY, SKY, row, FLOOR]);
        run.hold(&[RIGHT], 0.2);
        while run.feet().x < 5.0 + 2.0 * run_of {
            assert_near(run.tap(&[RIGHT]).hero().speed.x.px(), 4.8, 0.01);
            // The hero stands by the corner of the box that is uphill.
            let x = run.feet().x;
            let from_foot = (x - 2.0).min(4.0 + 2.0 * run_of - x) + 18.0 / CELL;
            assert!(run.hero().is_standing());
            assert_near(3.0 - run.feet().y, (from_foot / run_of).clamp(0.0, 1.0), 0.001);
        }
    }
}

#[test]
fn a_gentle_slope_is_climbed_by_a_hero_who_can_hardly_jump() {
    let mut tuning = Tuning::default();
    tuning.movement = Movement { tapped: 0.1, held: 0.1, high_jump: false, ..tuning.movement };
    let tuning = game::Tuning::Platformer(tuning);
    let is_won =
        |row| solve(&draw(&["........", ".......G", row, "########"], &[]), &tuning, 100).is_some();
    assert_eq!(["@...⢠⢾##", "@.⢀⣠⣴⣾##", "@.....##"].map(is_won), [true, true, false]);
}

#[test]
fn every_gentle_slope_flips_and_is_read_back() {
    for slope in [2, 4].into_iter().flat_map(|run| Slope::ramp(true, run)) {
        let mut terrain = Terrain::Slope(slope);
        for turn in [Turn::FlipAcross, Turn::FlipDown, Turn::FlipAcross, Turn::FlipDown] {
            let mut text = String::new();
            terrain.push_letter(&mut text);
            assert_eq!((text.chars().count(), Terrain::read(&mut text.as_str())), (1, Ok(terrain)));
            assert_ne!(terrain.turned(turn), terrain);
            terrain = terrain.turned(turn);
        }
        assert_eq!(terrain, Terrain::Slope(slope));
    }
}

#[test]
fn the_hero_slides_ten_times_as_far_on_ice() {
    let slides = |floor: &str| {
        let mut run = Run::on(&[SKY, "@", &floor.repeat(40)]);
        let from = run.hold(&[RIGHT], 2.0).feet().x;
        run.wait(2.0).feet().x - from
    };
    assert_near(slides("I") / slides("#"), 11.0, 1.5);
}

#[test]
fn a_ladders_floor_is_walked_over_and_climbed_through_both_ways() {
    let rows = ["..H..", "..H..", "@.H..", "##T##", "..H..", "..H..", "#####"];
    let mut run = Run::on(&rows);
    assert_eq!(run.go_to(4).feet().y, 3.0);
    assert_eq!(run.go_to(2).hold(&[DOWN], 2.0).feet().y, 6.0);
    assert!(run.hold(&[UP], 1.5).feet().y < 2.0);
}
