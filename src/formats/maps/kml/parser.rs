//! From KML's XML to the lines and points of its placemarks.

use std::io::Read;

use super::coordinates;
use crate::formats::maps::lines::check_point_count;
use crate::formats::maps::node::Node;
use crate::formats::maps::salvage::Skipped;
use crate::formats::maps::trip::{FixFilter, join_parts};
use crate::formats::maps::xml::{Element, InnerText, XmlEvent, XmlReader};
use crate::formats::{Cause, ReadError};

/// Each figure has a copy of its name, so this bounds the memory.
const MAX_NAME_CHARS: usize = 200;

/// What a figure is drawn as.
#[derive(Clone, Copy, PartialEq)]
pub enum FigureKind {
    Point,
    /// A `LineString`, or a `LinearRing` that stands by itself.
    Line,
    /// A `gx:Track`, which a receiver has recorded.
    Track,
    /// The outer boundary of a polygon.
    Outline,
}

/// What a figure's altitudes are counted from.
#[derive(Clone, Copy, PartialEq)]
pub enum AltitudeMode {
    /// Sea level.
    Absolute,
    /// The ground, whose own height is not in the file.
    Ground,
}

/// One geometry of a placemark.
pub struct Figure {
    pub kind: FigureKind,
    pub nodes: Vec<Node>,
    /// `None` if the file does not say.
    pub altitude_mode: Option<AltitudeMode>,
    /// The name of its placemark, else of the folder that holds that.
    pub name: String,
}

/// The elements that matter, by the part that they play.
#[derive(Clone, Copy, PartialEq)]
enum KmlElement {
    /// A document, a folder or a placemark, which has a name.
    Feature,
    /// It holds the positions of one figure.
    Geometry(FigureKind),
    /// A polygon or a `MultiGeometry`, which holds other geometries.
    Group,
    /// A track in parts.
    MultiTrack,
    OuterBoundary,
    InnerBoundary,
    Other,
}

/// An element that is open, and what has been found in it.
struct OpenElement {
    kind: KmlElement,
    line: usize,
    /// How many figures there were before it. The later ones are inside it.
    first_figure: usize,
    name: String,
    altitude_mode: Option<AltitudeMode>,
    nodes: Vec<Node>,
    fixes: FixFilter,
}

/// What has been read of a KML file, or of all those in an archive.
pub struct Kml {
    pub figures: Vec<Figure>,
    /// It has a `NetworkLink`, which shows another file.
    pub has_link: bool,
    pub skipped: Skipped,
    /// The elements that are open, from the root's child down.
    open: Vec<OpenElement>,
    point_count: usize,
}

impl Kml {
    pub fn new() -> Self {
        Self {
            figures: Vec::new(),
            has_link: false,
            skipped: Skipped::new("Left out points with no position on the globe"),
            open: Vec::new(),
            point_count: 0,
        }
    }

    /// Adds the rest of a document whose root is `<kml>`. What came before an error is kept.
    pub fn add(&mut self, reader: XmlReader<impl Read>) -> Result<(), ReadError> {
        let reading = reader.walk(InnerText::Keep, |event| match event {
            XmlEvent::Open(element) => {
                self.open(&element);
                Ok(())
            }
            XmlEvent::Close { name, text, .. } => self.close(name, text),
        });
        // A recorder that is stopped early leaves its track open.
        while let Some(element) = self.open.pop() {
            self.finish(element);
        }
        reading
    }

    fn open(&mut self, element: &Element) {
        self.has_link |= element.name() == b"NetworkLink";
        let parent = self.open.last().map(|parent| parent.kind);
        let kind = match (element.name(), parent) {
            (b"Document" | b"Folder" | b"Placemark", _) => KmlElement::Feature,
            (b"Point", _) => KmlElement::Geometry(FigureKind::Point),
            (b"Track", _) => KmlElement::Geometry(FigureKind::Track),
            (b"LinearRing", Some(KmlElement::InnerBoundary)) => KmlElement::Other,
            (b"LinearRing", Some(KmlElement::OuterBoundary)) => {
                KmlElement::Geometry(FigureKind::Outline)
            }
            (b"LineString" | b"LinearRing", _) => KmlElement::Geometry(FigureKind::Line),
            (b"Polygon" | b"MultiGeometry", _) => KmlElement::Group,
            (b"MultiTrack", _) => KmlElement::MultiTrack,
            (b"outerBoundaryIs", _) => KmlElement::OuterBoundary,
            (b"innerBoundaryIs", _) => KmlElement::InnerBoundary,
            _ => KmlElement::Other,
        };
        self.open.push(OpenElement {
            kind,
            line: element.line,
            first_figure: self.figures.len(),
            name: String::new(),
            altitude_mode: None,
            nodes: Vec::new(),
            fixes: FixFilter::default(),
        });
    }

    fn close(&mut self, name: &[u8], text: &str) -> Result<(), Cause> {
        let Some(mut element) = self.open.pop() else { return Ok(()) };
        if let Some(parent) = self.open.last_mut() {
            match (name, parent.kind) {
                (b"name", KmlElement::Feature) => parent.name = text.into(),
                (b"altitudeMode", KmlElement::Feature) => {}
                (b"altitudeMode", _) if text == "absolute" => {
                    parent.altitude_mode = Some(AltitudeMode::Absolute);
                }
                (b"altitudeMode", _) => parent.altitude_mode = Some(AltitudeMode::Ground),
                (b"coordinates", KmlElement::Geometry(_)) => {
                    for node in coordinates::nodes(text) {
                        self.add_node(node, element.line)?;
                    }
                }
                // An empty one stands for a time with no position.
                (b"coord", KmlElement::Geometry(_)) if !text.is_empty() => {
                    self.add_node(coordinates::track_node(text), element.line)?;
                }
                _ => {}
            }
        }
        // Some writers do not repeat a ring's first point at its end.
        if name == b"LinearRing"
            && let [first, .., last] = element.nodes[..]
            && first.place != last.place
        {
            element.nodes.push(first);
        }
        self.finish(element);
        Ok(())
    }

    /// Adds a position to the geometry that is open.
    fn add_node(&mut self, node: Option<Node>, line: usize) -> Result<(), Cause> {
        let Some(geometry) = self.open.last_mut() else { return Ok(()) };
        let is_recorded = geometry.kind == KmlElement::Geometry(FigureKind::Track);
        match node.filter(|node| !is_recorded || geometry.fixes.accepts(node)) {
            Some(node) => geometry.nodes.push(node),
            None => self.skipped.add(format_args!("in the element on line {line}")),
        }
        self.point_count += 1;
        check_point_count(self.point_count)
    }

    /// Makes an element's figure, and gives the figures inside it what they lack of their own.
    fn finish(&mut self, element: OpenElement) {
        let OpenElement { kind, first_figure, name, altitude_mode, nodes, .. } = element;
        match kind {
            KmlElement::Geometry(kind) if !nodes.is_empty() => {
                self.figures.push(Figure { kind, nodes, altitude_mode, name: String::new() });
            }
            KmlElement::MultiTrack => self.join_tracks(first_figure),
            _ => {}
        }
        for figure in &mut self.figures[first_figure..] {
            figure.altitude_mode = figure.altitude_mode.or(altitude_mode);
            if figure.name.is_empty() {
                figure.name = name.chars().take(MAX_NAME_CHARS).collect();
            }
        }
    }

    /// Joins the tracks from `first` on, wherever one begins where the one before it ends.
    fn join_tracks(&mut self, first: usize) {
        let parts = self.figures.split_off(first);
        let altitude_mode = parts.iter().find_map(|part| part.altitude_mode);
        for nodes in join_parts(parts.into_iter().map(|part| part.nodes)) {
            let name = String::new();
            self.figures.push(Figure { kind: FigureKind::Track, nodes, altitude_mode, name });
        }
    }
}
