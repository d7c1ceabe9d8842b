//! Quick expressions that prove nothing: one tile after another, keeping only the few most promising values.

use super::cost;
use super::parts::Tile;
use super::steps::Steps;
use crate::math::{Expression, Number, Op};

/// A few small values that the tiles make at no cost.
pub(super) fn samples(tiles: &[Tile], steps: &Steps) -> Vec<Number> {
    let beam = beam(tiles, &Number::ONE, 6, steps, |result| cost::of_result(result) == 0);
    beam.into_iter().map(|(value, _)| value).collect()
}

/// An expression of all the tiles that is fairly near the target, for a search that was stopped with none.
pub(super) fn guess(tiles: &[Tile], target: &Number, steps: &Steps) -> Option<Expression> {
    let mut tiles = tiles.to_vec();
    if !steps.is_ordered {
        // Small numbers last can make small corrections.
        tiles.reverse();
    }
    beam(&tiles, target, 48, steps, |_| true).into_iter().next().map(|(_, expression)| expression)
}

/// Up to `width` values, the nearest to `aim` first, of steps whose results all pass `keep`.
fn beam(
    tiles: &[Tile],
    aim: &Number,
    width: usize,
    steps: &Steps,
    keep: impl Fn(&Number) -> bool,
) -> Vec<(Number, Expression)> {
    let mut beam = vec![(tiles[0].number.clone(), Expression::leaf(tiles[0].number.clone()))];
    for Tile { number, .. } in &tiles[1..] {
        let mut next = Vec::new();
        for (value, expression) in &beam {
            for &link in steps.links(false) {
                let (left, right) = link.order(number, value);
                let result =
                    steps.apply(left, link.op, right).filter(|made| steps.admits(made) && keep(made));
                next.extend(result.map(|result| (result.distance(aim), result, expression, link)));
            }
        }
        next.sort_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));
        next.dedup_by(|a, b| a.1 == b.1);
        let join = |op: Op, (left, right): (&Expression, &Expression)| left.clone().binary(op, right);
        let leaf = Expression::leaf(number.clone());
        let kept = next.into_iter().take(width);
        beam = kept
            .map(|(_, value, expression, link)| (value, join(link.op, link.order(&leaf, expression))))
            .collect();
    }
    beam
}
