//! What stands on a dark square. It always shows the square's name, so that a move can be typed from the picture.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use super::canvas::Canvas;
use super::shape::{Point, Shape, point};
use super::text::square_name;
use super::theme::{Ink, Livery, Theme};
use crate::rules::{Piece, Square};

/// The side of a square, in pixels.
pub(super) const SQUARE: usize = 100;
/// How far a piece reaches from the middle of its square.
pub(super) const RADIUS: f32 = 41.0;
const EDGE: f32 = 2.5;

/// A plain dark square with its piece, drawn once and then copied.
pub(super) fn tile(theme: Theme, square: Square, piece: Option<Piece>) -> &'static Canvas {
    const KINDS: usize = 5;
    const TILES: usize = Theme::COUNT * 32 * KINDS;
    static DRAWN: [OnceLock<Canvas>; TILES] = [const { OnceLock::new() }; TILES];
    let kind = piece.map_or(0, |piece| 1 + 2 * piece.color().index() + usize::from(piece.is_king()));
    DRAWN[(theme as usize * 32 + usize::from(square.number() - 1)) * KINDS + kind].get_or_init(|| {
        let mut canvas = Canvas::new(SQUARE, SQUARE, theme, Ink::DarkSquare);
        let centre = point(0.5, 0.5) * SQUARE as f32;
        match piece {
            Some(piece) => standing(&mut canvas, centre, square, piece),
            None => canvas.stamp(square_name(square), centre, Ink::Label),
        }
        canvas
    })
}

/// A man is a grooved disc. A king has a gold rim and a crown, so it differs in shape as well as in colour.
pub(super) fn standing(canvas: &mut Canvas, centre: Point, square: Square, piece: Piece) {
    let livery = Livery::of(piece.color());
    let (top, base) = (centre - point(0.0, 2.5), centre + point(0.0, 2.5));
    let radius = RADIUS - EDGE;
    canvas.glaze(&Shape::Dot(base + point(1.0, 3.0)), RADIUS + 0.5, Ink::Outline, 0.25);
    if piece.is_king() {
        canvas.outlined(&Shape::Dot(base), radius + 2.0, EDGE, Ink::Gold);
        canvas.outlined(&Shape::Dot(top), radius + 2.0, EDGE, Ink::Gold);
        canvas.outlined(&Shape::Dot(top), radius - 4.0, 1.2, livery.face);
        canvas.stamp(square_name(square), top + point(0.0, 13.0), livery.name);
        crown(canvas, top + point(0.0, -4.0));
    } else {
        canvas.outlined(&Shape::Dot(base), radius, EDGE, livery.edge);
        canvas.outlined(&Shape::Dot(top), radius, EDGE - 0.5, livery.face);
        canvas.paint(&Shape::Circle(top, radius - 7.0), 1.2, livery.edge);
        canvas.stamp(square_name(square), top, livery.name);
    }
}

/// A three-pointed crown standing on `foot`.
fn crown(canvas: &mut Canvas, foot: Point) {
    let corners = [(-17.0, 0.0), (-23.0, -24.0), (-9.5, -14.0), (0.0, -31.0), (9.5, -14.0), (23.0, -24.0), (17.0, 0.0)];
    let corners = corners.map(|(x, y)| foot + point(x, y));
    let body = Shape::Polygon(corners.to_vec());
    for (grown, ink) in [(EDGE, Ink::Outline), (0.0, Ink::Gold)] {
        canvas.paint(&body, grown, ink);
        for tip in [1, 3, 5] {
            canvas.paint(&Shape::Dot(corners[tip]), 3.5 + grown, ink);
        }
    }
}

/// A piece just taken: faded, with a dotted rim and a cross.
pub(super) fn ghost(canvas: &mut Canvas, centre: Point, square: Square, piece: Piece) {
    const DOTS: u8 = 20;
    let radius = RADIUS - 4.0;
    canvas.paint(&Shape::Dot(centre), radius, Livery::of(piece.color()).ghost);
    for dot in 0..DOTS {
        let (sin, cos) = (TAU * f32::from(dot) / f32::from(DOTS)).sin_cos();
        let at = Shape::Dot(centre + point(cos, sin) * radius);
        if piece.is_king() {
            canvas.outlined(&at, 2.6, 1.2, Ink::Gold);
        } else {
            canvas.paint(&at, 2.0, Ink::Outline);
        }
    }
    canvas.stamp(square_name(square), centre + point(0.0, 13.0), Ink::Outline);
    let middle = centre - point(0.0, 15.0);
    let strokes = [point(8.5, 8.5), point(8.5, -8.5)].map(|arm| Shape::Segment(middle - arm, middle + arm));
    for (reach, ink) in [(4.8, Ink::Outline), (2.8, Ink::Paper)] {
        strokes.iter().for_each(|stroke| canvas.paint(stroke, reach, ink));
    }
}

/// The exclamation mark of a piece that must capture, for those who cannot see the colour of its square.
pub(super) fn alert(canvas: &mut Canvas, centre: Point) {
    let badge = centre + point(33.0, -33.0);
    canvas.outlined(&Shape::Dot(badge), 13.5, EDGE, Ink::Paper);
    canvas.paint(&Shape::Segment(badge - point(0.0, 7.0), badge + point(0.0, 0.5)), 2.7, Ink::Outline);
    canvas.paint(&Shape::Dot(badge + point(0.0, 7.5)), 2.7, Ink::Outline);
}

/// The ring around a square that the text speaks of.
pub(super) fn ring(canvas: &mut Canvas, centre: Point) {
    canvas.outlined(&Shape::Circle(centre, RADIUS + 3.5), 3.5, 2.0, Ink::Advice);
}
