//! XML as a stream of elements, each with its line.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use quick_xml::events::{BytesStart, Event};

use crate::formats::{Cause, Located, ReadError};

const MAX_DEPTH: usize = 100;
/// The parser's messages quote the file, which may hold anything.
const MAX_MESSAGE_CHARS: usize = 200;

/// Reads an XML document once, from its start to its end.
pub struct XmlReader<R: Read> {
    reader: quick_xml::Reader<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    /// The bytes of the last event.
    buffer: Vec<u8>,
    line: usize,
}

/// One step through what a document holds below its root. Depth 1 is the root's children.
pub enum XmlEvent<'a> {
    Open(Element<'a>),
    Close {
        /// Without any namespace.
        name: &'a [u8],
        depth: usize,
        /// The text that the element held after its last child.
        text: &'a str,
    },
}

/// Whether a walk gathers the text between the tags, which costs time.
#[derive(Clone, Copy, PartialEq)]
pub enum InnerText {
    Keep,
    Skip,
}

/// An opening tag with its attributes.
pub struct Element<'a> {
    start: &'a BytesStart<'a>,
    pub depth: usize,
    pub line: usize,
}

impl Element<'_> {
    /// Its name without any namespace.
    pub fn name(&self) -> &[u8] {
        self.start.local_name().into_inner()
    }

    /// The values of some attributes as they are written, in one pass.
    pub fn raw<const N: usize>(&self, names: [&str; N]) -> [Option<Cow<'_, [u8]>>; N] {
        let mut values = [const { None }; N];
        for attribute in self.start.attributes().with_checks(false).map_while(Result::ok) {
            if let Some(place) = names.iter().position(|name| name.as_bytes() == attribute.key.0) {
                values[place] = Some(attribute.value);
            }
        }
        values
    }

    /// The value of an attribute.
    pub fn text(&self, name: &str) -> Option<String> {
        let [raw] = self.raw([name]);
        raw.map(|raw| unescaped(&String::from_utf8_lossy(&raw)))
    }

    /// The value of an attribute, if it is a finite number.
    pub fn number(&self, name: &str) -> Option<f64> {
        let [raw] = self.raw([name]);
        parsed(&raw).filter(|number: &f64| number.is_finite())
    }
}

/// Parses one of the values that [`Element::raw`] gives.
pub fn parsed<T: std::str::FromStr>(raw: &Option<Cow<[u8]>>) -> Option<T> {
    std::str::from_utf8(raw.as_deref()?).ok()?.trim().parse().ok()
}

/// An entity that a document declares for itself is left as it is written, and never expanded.
pub fn unescaped(raw: &str) -> String {
    quick_xml::escape::unescape(raw).map_or_else(|_| raw.into(), String::from)
}

fn cause_of(error: quick_xml::Error) -> Cause {
    match error {
        // An archive that is damaged shows it while its text is unpacked.
        quick_xml::Error::Io(error) if error.kind() == std::io::ErrorKind::InvalidData => {
            Cause::Damaged(error.to_string())
        }
        quick_xml::Error::Io(error) => Cause::Io(std::io::Error::other(error)),
        quick_xml::Error::Syntax(_) => Cause::CutOff,
        other => Cause::Syntax(other.to_string().chars().take(MAX_MESSAGE_CHARS).collect()),
    }
}

impl<R: Read> XmlReader<R> {
    pub fn new(bytes: R) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut reader = quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, decoded));
        // Some apps write a name or a link without escaping its ampersands.
        reader.config_mut().allow_dangling_amp = true;
        Self { reader, buffer: Vec::new(), line: 1 }
    }

    /// The next event, and the line that it begins on.
    fn next(&mut self) -> Result<(Event<'_>, usize), ReadError> {
        self.line += self.buffer.iter().filter(|&&byte| byte == b'\n').count();
        self.buffer.clear();
        match self.reader.read_event_into(&mut self.buffer) {
            Ok(event) => Ok((event, self.line)),
            Err(error) => Err(cause_of(error).at_line(self.line)),
        }
    }

    /// Reads up to the first element, and gives its name.
    pub fn root(&mut self) -> Result<String, ReadError> {
        loop {
            let (event, line) = self.next()?;
            match event {
                Event::Start(start) => {
                    return Ok(String::from_utf8_lossy(start.local_name().into_inner()).into());
                }
                Event::Empty(_) => {
                    return Err(Cause::NoRoad("its one element is empty".into()).into());
                }
                Event::Eof => return Err(Cause::CutOff.at_line(line)),
                _ => {}
            }
        }
    }

    /// Goes on from the root to its end. An error from `visit` stops the walk, and gets its line.
    pub fn walk(
        mut self,
        inner_text: InnerText,
        mut visit: impl FnMut(XmlEvent) -> Result<(), Cause>,
    ) -> Result<(), ReadError> {
        let keeps_text = inner_text == InnerText::Keep;
        let mut depth = 0;
        let mut text = String::new();
        loop {
            let (event, line) = self.next()?;
            let mut emit = |event: XmlEvent| visit(event).map_err(|cause| cause.at_line(line));
            match event {
                Event::Start(_) if depth == MAX_DEPTH => {
                    let why = format!("its elements are nested over {MAX_DEPTH} deep");
                    return Err(Cause::Impossible(why).at_line(line));
                }
                Event::Start(start) => {
                    depth += 1;
                    text.clear();
                    emit(XmlEvent::Open(Element { start: &start, depth, line }))?;
                }
                Event::Empty(start) => {
                    let depth = depth + 1;
                    let name = start.local_name().into_inner();
                    emit(XmlEvent::Open(Element { start: &start, depth, line }))?;
                    emit(XmlEvent::Close { name, depth, text: "" })?;
                }
                Event::End(_) if depth == 0 => return Ok(()),
                Event::End(end) => {
                    let name = end.local_name().into_inner();
                    emit(XmlEvent::Close { name, depth, text: text.trim() })?;
                    text.clear();
                    depth -= 1;
                }
                Event::Text(raw) if keeps_text => text += &String::from_utf8_lossy(&raw),
                Event::CData(raw) if keeps_text => text += &String::from_utf8_lossy(&raw),
                Event::GeneralRef(name) if keeps_text => {
                    text += &unescaped(&format!("&{};", String::from_utf8_lossy(&name)));
                }
                Event::Eof => return Err(Cause::CutOff.at_line(line)),
                _ => {}
            }
        }
    }
}
