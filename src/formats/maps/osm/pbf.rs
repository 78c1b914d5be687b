//! OpenStreetMap's binary form.

use std::cell::Cell;
use std::io::{BufReader, Read};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use osmpbf::{Blob, BlobDecode, BlobReader, Element, RelMemberType};

use super::extract::Extract;
use super::restriction::Relation;
use crate::formats::maps::salvage::Salvaged;
use crate::formats::maps::tags::Tags;
use crate::formats::{Cause, Located, ReadError};

/// Reads a PBF file from its first byte.
pub fn read(
    bytes: impl Read + Send,
    name: String,
    warnings: &mut Vec<String>,
) -> Result<Salvaged, ReadError> {
    let mut extract = Extract::new();
    let reading = add_blocks(&mut extract, bytes);
    let network = extract.into_network(name, warnings);
    Salvaged::of(reading, network, warnings)
}

fn add_blocks(extract: &mut Extract, bytes: impl Read + Send) -> Result<(), ReadError> {
    let blobs = BlobReader::new(BufReader::with_capacity(1 << 16, bytes));
    for (number, blob) in (1..).zip(blobs) {
        // The library panics on a kind of member that it does not know, and on sums that
        // overflow, and has no way to ask first.
        let added = catch_quietly(|| add_block(extract, blob)).unwrap_or_else(|| {
            Err(Cause::Damaged("it holds a value that the format does not allow".into()))
        });
        added.map_err(|cause| cause.at(format_args!("block {number}")))?;
    }
    Ok(())
}

fn add_block(extract: &mut Extract, blob: osmpbf::Result<Blob>) -> Result<(), Cause> {
    let damaged = |error: osmpbf::Error| Cause::Damaged(error.to_string());
    if let BlobDecode::OsmData(block) = blob.map_err(damaged)?.decode().map_err(damaged)? {
        for element in block.elements() {
            add_element(extract, element)?;
        }
    }
    Ok(())
}

fn add_element(extract: &mut Extract, element: Element) -> Result<(), Cause> {
    match element {
        Element::Node(node) if node.info().visible() => {
            extract.add_node(node.id(), node.lon(), node.lat())?;
        }
        Element::DenseNode(node) if node.info().is_none_or(|info| info.visible()) => {
            extract.add_node(node.id(), node.lon(), node.lat())?;
        }
        Element::Way(way) if way.info().visible() => {
            let tags = tags_of(way.tags());
            if tags.is_drivable() {
                for (id, place) in way.refs().zip(way.node_locations()) {
                    extract.add_node(id, place.lon(), place.lat())?;
                }
                extract.add_way(way.id(), way.refs(), &tags);
            }
        }
        Element::Relation(stored) if stored.info().visible() => {
            let mut relation = Relation::new(stored.id());
            relation.tags = tags_of(stored.tags());
            for member in stored.members() {
                let kind = match member.member_type {
                    RelMemberType::Node => "node",
                    RelMemberType::Way => "way",
                    RelMemberType::Relation => continue,
                };
                let role = member.role().unwrap_or_default();
                relation.add_member(kind.as_bytes(), role.as_bytes(), member.member_id);
            }
            extract.add_relation(relation);
        }
        _ => {}
    }
    Ok(())
}

fn tags_of<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Tags {
    let mut tags = Tags::default();
    for (key, value) in pairs {
        tags.set(key.as_bytes(), || value.into());
    }
    tags
}

/// Gives `None` if `work` panics, and prints nothing. Other threads' panics are reported as ever.
fn catch_quietly<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                report(info);
            }
        }));
    });
    QUIET.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    QUIET.set(false);
    result.ok()
}
