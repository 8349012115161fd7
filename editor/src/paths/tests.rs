use super::shapes::Shape;
use super::{freehand, reshape, svg};
use std::f32::consts::TAU;
use triptych_core::base::math::Rect;
use triptych_core::model::path::{Path, Point, Route};
use triptych_core::{Vec2, vec2};

const AREA: Rect = Rect { min: vec2(100.0, 100.0), max: vec2(500.0, 300.0) };

fn through(places: &[(f32, f32)]) -> Path {
    Path::through(places.iter().map(|(x, y)| Point::smooth(vec2(*x, *y))))
}

fn places(path: &Path) -> Vec<(f32, f32)> {
    path.points.iter().map(|point| point.at.into()).collect()
}

fn outline(path: &Path) -> Vec<Vec2> {
    Route::new(path).unwrap().outline().collect()
}

#[test]
fn each_shape_fills_its_area_and_the_circle_is_round() {
    for shape in Shape::ALL {
        let bounds = Rect::around(outline(&shape.within(AREA))).unwrap();
        assert!(
            AREA.grown(Vec2::splat(20.0)).encloses(bounds) && bounds.size().y > 160.0,
            "{shape:?}"
        );
    }
    let circle = outline(&Shape::Circle.within(AREA));
    assert!(circle.iter().all(|at| (at.distance(AREA.centre()) - 100.0).abs() < 1.0));
}

#[test]
fn a_shaky_stroke_becomes_a_few_points_that_keep_to_it() {
    let shake = |index: u16| Vec2::from_angle(f32::from(index) * 2.4) * 1.5;
    let place = |index: u16| vec2(f32::from(index), 120.0 * (f32::from(index) / 600.0 * TAU).sin());
    let stroke = Vec::from_iter((0..=600).map(|index| (place(index) + shake(index), 0.0)));
    let path = freehand::fit(&stroke, 6.0, false).unwrap();
    assert!((4..=9).contains(&path.points.len()) && !path.closed, "{}", path.points.len());
    assert!((0..=600).all(|index| path.nearest(place(index), 8.0).is_some()));
    assert_eq!(freehand::fit(&stroke[..3], 6.0, false), None);
}

#[test]
fn a_stroke_that_comes_back_is_closed_and_can_keep_its_pace() {
    let place = |index: u16| Vec2::from_angle(f32::from(index) / 200.0 * TAU) * 100.0;
    // The second half is drawn four times as slowly.
    let second = |index: u16| f64::from(index + 3 * index.saturating_sub(100)) / 100.0;
    let stroke = Vec::from_iter((0..=200).map(|index| (place(index), second(index))));
    let path = freehand::fit(&stroke, 4.0, true).unwrap();
    assert!(path.closed && (path.speed - 2.0).abs() < 0.3, "{}", path.speed);
    let speed =
        |side: f32| path.points.iter().find(|point| point.at.y * side > 60.0).unwrap().speed;
    assert!(speed(1.0) > 3.0 * speed(-1.0));
}

#[test]
fn a_bent_segment_passes_through_the_place_that_it_was_pulled_to() {
    let mut path = through(&[(0.0, 0.0), (300.0, 0.0)]);
    let held = path.curves().next().unwrap().at(0.3);
    reshape::bend(&mut path, 0, 0.3, vec2(10.0, 50.0));
    assert!(path.curves().next().unwrap().at(0.3).abs_diff_eq(held + vec2(10.0, 50.0), 0.01));
    assert_eq!(places(&path), [(0.0, 0.0), (300.0, 0.0)]);
}

#[test]
fn a_path_that_is_cut_and_joined_is_as_it_was() {
    let whole = through(&[(0.0, 0.0), (100.0, 80.0), (200.0, 0.0), (300.0, 90.0)]);
    let mut first = whole.clone();
    let mut second = reshape::cut(&mut first, 1).unwrap();
    assert_eq!((first.points.len(), second.points.len()), (2, 3));
    second.reverse(&[0, 1, 2]);
    reshape::join(&mut first, second);
    assert_eq!(places(&first), places(&whole));
    assert!(outline(&first).iter().all(|at| whole.nearest(*at, 0.5).is_some()));
    let mut ring = Shape::Circle.within(AREA);
    assert_eq!(
        (reshape::cut(&mut ring, 2), ring.closed, ring.first() == ring.last()),
        (None, false, true)
    );
}

#[test]
fn a_symmetric_path_mirrors_what_is_moved_added_or_deleted_in_either_half() {
    let mut path = through(&[(0.0, 0.0), (40.0, 50.0), (100.0, 90.0)]);
    reshape::make_symmetric(&mut path);
    path.drawing.symmetric = true;
    let mut after = |change: fn(&mut Path)| {
        let before = path.clone();
        change(&mut path);
        reshape::keep_symmetric(&mut path, &before);
        Vec::from_iter(path.points.iter().map(|point| point.at.x))
    };
    assert_eq!(after(|path| path.points[3].at.x = 170.0), [0.0, 30.0, 100.0, 170.0, 200.0]);
    assert_eq!(after(|path| path.points[2].at.x = 5.0), [0.0, 30.0, 100.0, 170.0, 200.0]);
    assert_eq!(after(|path| _ = path.points.remove(4)), [30.0, 100.0, 170.0]);
    assert_eq!(
        after(|path| path.points.insert(1, Point::smooth(vec2(60.0, 9.0)))),
        [30.0, 60.0, 100.0, 140.0, 170.0]
    );
}

#[test]
fn an_angle_snaps_to_fifteen_degrees() {
    let to = reshape::at_even_angle(vec2(10.0, 10.0), vec2(110.0, 105.0)) - 10.0;
    assert!((to.x - to.y).abs() < 0.01 && (to.length() - 137.93).abs() < 0.01);
}

#[test]
fn an_svgs_shapes_become_paths_and_anything_else_is_named() {
    let text = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><g transform="translate(20)"><circle cx="10" cy="10" r="10"/></g><path d="M0 0L10 20" stroke="red"/></svg>"#;
    let paths = svg::read("a.svg", text.as_bytes(), AREA).unwrap();
    assert_eq!(
        (paths[0].closed, paths[0].points.len(), paths[0].points[0].corner),
        (true, 4, false)
    );
    assert!(
        outline(&paths[0]).iter().all(|at| (at.distance(vec2(400.0, 200.0)) - 100.0).abs() < 1.0)
    );
    assert_eq!(places(&paths[1]), [(100.0, 100.0), (200.0, 300.0)]);
    let fault = |text: &str| svg::read("b.svg", text.as_bytes(), AREA).unwrap_err().to_string();
    assert!(
        fault("<svg").contains("b.svg")
            && fault(r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#).contains("no lines")
    );
}

#[test]
fn a_symmetric_path_that_has_been_turned_keeps_its_other_half() {
    let mut before = through(&[(0.0, 0.0), (90.0, 100.0), (0.0, 200.0)]);
    before.drawing.symmetric = true;
    let mut path = before.clone();
    path.points[0].wait = 5;
    reshape::keep_symmetric(&mut path, &before);
    assert_eq!((&path.points[1..], path.drawing.symmetric), (&before.points[1..], false));
}
