//! Positions as KML writes them: a longitude, a latitude and perhaps an altitude.

use crate::formats::maps::node::Node;

/// The node of one position, or `None` if its values are not a place on the globe.
fn node(values: &[&str]) -> Option<Node> {
    let [lon, lat, rest @ ..] = values else { return None };
    let height_m = match rest {
        [] => None,
        [height] => Some(height.parse().ok()?),
        _ => return None,
    };
    Some(Node { height_m, ..Node::at(lon.parse().ok()?, lat.parse().ok()?)? })
}

/// The node of a `<gx:coord>`, which has spaces between its values.
pub fn track_node(text: &str) -> Option<Node> {
    let values = text.split(|c: char| c == ',' || c.is_whitespace());
    node(&values.filter(|value| !value.is_empty()).collect::<Vec<_>>())
}

/// Each position of a `<coordinates>`, with `None` for one that cannot be read.
///
/// Commas part the values and spaces the positions, but many writers put spaces around commas too.
pub fn nodes(text: &str) -> impl Iterator<Item = Option<Node>> {
    let mut words = text.split_whitespace().peekable();
    let mut values = Vec::new();
    std::iter::from_fn(move || {
        values.clear();
        loop {
            let word = words.next()?;
            values.extend(word.split(',').filter(|value| !value.is_empty()));
            let goes_on = words.peek().is_some_and(|next| {
                let is_joined = word.ends_with(',') || next.starts_with(',');
                // Only an altitude can follow a latitude, so anything longer is the next position.
                let is_one_value = !next.trim_matches(',').contains(',');
                is_joined && (values.len() < 2 || (values.len() == 2 && is_one_value))
            });
            if !goes_on && !values.is_empty() {
                return Some(node(&values));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_around_commas_change_nothing() {
        let read = |text: &str| -> Vec<_> {
            nodes(text)
                .map(|node| node.map(|node| (node.place.to_array(), node.height_m)))
                .collect()
        };
        for text in ["1,2,3 4,5,6", "\n1, 2, 3\n\t4, 5, 6\n", "1 ,2 , 3 4 , 5 ,6", "1,2,3, 4,5,6,"]
        {
            let expected = [Some(([1.0, 2.0], Some(3.0))), Some(([4.0, 5.0], Some(6.0)))];
            assert_eq!(read(text), expected, "{text}");
        }
        for text in ["1,2 4,5", "1, 2 4, 5", "1,2, 4,5"] {
            assert_eq!(read(text), [Some(([1.0, 2.0], None)), Some(([4.0, 5.0], None))], "{text}");
        }
        assert_eq!(read("1 1,x 1,91 1,5,2,5,0"), [None; 4]);
    }
}
