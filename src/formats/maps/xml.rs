//! XML as a stream of elements, each with its line.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use quick_xml::events::{BytesStart, Event};

use crate::formats::{Cause, Located, ReadError};

const MAX_DEPTH: usize = 100;

pub struct Document<R: Read> {
    reader: quick_xml::Reader<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    buffer: Vec<u8>,
    line: usize,
}

/// What a document holds below its root. Depth 1 is the root's children.
pub enum Part<'a> {
    Open(Element<'a>),
    /// With the text that it held, if it held no elements.
    Close {
        name: &'a [u8],
        depth: usize,
        text: &'a str,
    },
}

pub struct Element<'a> {
    start: &'a BytesStart<'a>,
    pub depth: usize,
    pub line: usize,
}

impl Element<'_> {
    /// Without any namespace.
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

    pub fn text(&self, name: &str) -> Option<String> {
        let [raw] = self.raw([name]);
        raw.map(|raw| unescaped(&String::from_utf8_lossy(&raw)))
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        let [raw] = self.raw([name]);
        parsed(&raw).filter(|number: &f64| number.is_finite())
    }
}

pub fn parsed<T: std::str::FromStr>(raw: &Option<Cow<[u8]>>) -> Option<T> {
    std::str::from_utf8(raw.as_deref()?).ok()?.trim().parse().ok()
}

/// An entity that a document declares for itself is left as it is written, and never expanded.
pub fn unescaped(raw: &str) -> String {
    quick_xml::escape::unescape(raw).map_or_else(|_| raw.into(), String::from)
}

fn cause_of(error: quick_xml::Error) -> Cause {
    match error {
        quick_xml::Error::Io(error) => Cause::Io(std::io::Error::other(error)),
        quick_xml::Error::Syntax(_) => Cause::CutOff,
        other => Cause::Syntax(other.to_string().chars().take(200).collect()),
    }
}

impl<R: Read> Document<R> {
    pub fn new(bytes: R) -> Self {
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bytes);
        Self {
            reader: quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, decoded)),
            buffer: Vec::new(),
            line: 1,
        }
    }

    fn count_lines(&mut self) {
        self.line += self.buffer.iter().filter(|&&byte| byte == b'\n').count();
        self.buffer.clear();
    }

    pub fn root(&mut self) -> Result<String, ReadError> {
        loop {
            self.count_lines();
            match self
                .reader
                .read_event_into(&mut self.buffer)
                .map_err(|error| cause_of(error).at_line(self.line))?
            {
                Event::Start(start) => {
                    return Ok(String::from_utf8_lossy(start.local_name().into_inner()).into());
                }
                Event::Empty(_) => {
                    return Err(Cause::NoRoad("its one element is empty".into()).into());
                }
                Event::Eof => return Err(Cause::CutOff.at_line(self.line)),
                _ => {}
            }
        }
    }

    /// Goes on from the root to its end. Text is gathered only `with_text`.
    pub fn walk(
        mut self,
        with_text: bool,
        mut visit: impl FnMut(Part) -> Result<(), Cause>,
    ) -> Result<(), ReadError> {
        let (mut depth, mut text) = (0, String::new());
        let keep = |text: &mut String, more: &str| {
            text.push_str(more);
            Ok(())
        };
        loop {
            self.count_lines();
            let (line, event) = (self.line, self.reader.read_event_into(&mut self.buffer));
            let visited = match event.map_err(|error| cause_of(error).at_line(line))? {
                Event::Start(_) if depth == MAX_DEPTH => {
                    Err(Cause::Impossible(format!("its elements are nested over {MAX_DEPTH} deep")))
                }
                Event::Start(start) => {
                    depth += 1;
                    text.clear();
                    visit(Part::Open(Element { start: &start, depth, line }))
                }
                Event::Empty(start) => {
                    visit(Part::Open(Element { start: &start, depth: depth + 1, line })).and_then(
                        |()| {
                            visit(Part::Close {
                                name: start.local_name().into_inner(),
                                depth: depth + 1,
                                text: "",
                            })
                        },
                    )
                }
                Event::End(_) if depth == 0 => return Ok(()),
                Event::End(end) => {
                    depth -= 1;
                    visit(Part::Close {
                        name: end.local_name().into_inner(),
                        depth: depth + 1,
                        text: std::mem::take(&mut text).trim(),
                    })
                }
                Event::Text(raw) if with_text => keep(&mut text, &String::from_utf8_lossy(&raw)),
                Event::CData(raw) if with_text => keep(&mut text, &String::from_utf8_lossy(&raw)),
                Event::GeneralRef(name) if with_text => {
                    keep(&mut text, &unescaped(&format!("&{};", String::from_utf8_lossy(&name))))
                }
                Event::Eof => Err(Cause::CutOff),
                _ => Ok(()),
            };
            visited.map_err(|cause| cause.at_line(line))?;
        }
    }
}
