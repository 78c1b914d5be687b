//! An export's tagged properties. Whatever is not needed is skipped by its size.

use glam::DVec3;

use super::bytes::{Bytes, damaged};
use super::object::{Entry, MAX_DEPTH, Name, Prop, Props};
use super::package::{Bodies, since};
use crate::formats::Cause;

/// The structs that are needed and are lists of properties. An old tag does not say which are.
const LISTS: &[&str] = &[
    "LandscapeSplineConnection",
    "LandscapeSplineSegmentConnection",
    "LandscapeSplineInterpPoint",
    "SplineCurves",
    "InterpCurveVector",
    "InterpCurveFloat",
    "InterpCurvePointVector",
    "InterpCurvePointFloat",
    "ChaosWheelSetup",
    "VehicleEngineConfig",
    "VehicleDifferentialConfig",
    "VehicleTransmissionConfig",
    "VehicleSteeringConfig",
    "VehicleInputRateConfig",
    "RuntimeFloatCurve",
    "RichCurve",
];

struct Tag {
    name: Name,
    /// The type, then its parameters: an array's element type, and a struct's name.
    types: Vec<Name>,
    size: usize,
    index: u32,
    /// A bool's value is in its tag.
    truth: bool,
    /// The value was not saved.
    absent: bool,
}

pub fn of_export(bodies: &Bodies, body: &[u8]) -> Result<Props, Cause> {
    let bytes = &mut Bytes::at(body, 0);
    if bodies.version >= since::TAG_EXTENSIONS {
        skip_extension(bytes, 1)?;
    }
    list(bodies, bytes, 0)
}

fn skip_extension(bytes: &mut Bytes, size: usize) -> Result<(), Cause> {
    match bytes.u8()? {
        flags @ (0 | 2) => bytes.skip_if(flags == 2, size),
        _ => Err(damaged("a property has an unknown extension")),
    }
}

fn list(bodies: &Bodies, bytes: &mut Bytes, depth: usize) -> Result<Props, Cause> {
    if depth > MAX_DEPTH {
        return Err(damaged("its properties are nested too deeply"));
    }
    let mut entries = Vec::new();
    while let Some(tag) = Tag::read(bodies, bytes)? {
        let body = &mut Bytes::at(bytes.take(tag.size)?, 0);
        if tag.absent {
            continue;
        }
        let value = match &*tag.types[0] {
            "BoolProperty" => Prop::Bool(tag.truth),
            "ArrayProperty" => array(bodies, body, &tag.types[1..], depth)?,
            "ByteProperty" if tag.size != 8 => Prop::Skipped,
            _ => value(bodies, body, &tag.types, depth)?,
        };
        if value != Prop::Skipped && body.left() > 0 {
            return Err(Cause::Damaged(format!(
                "property {} is not of the size that it states",
                tag.name
            )));
        }
        entries.push(Entry { name: tag.name, index: (tag.index > 0).then_some(tag.index), value });
    }
    Ok(Props(entries))
}

impl Tag {
    /// `None` at the end of a list.
    fn read(bodies: &Bodies, bytes: &mut Bytes) -> Result<Option<Self>, Cause> {
        let name = bodies.name(bytes)?;
        if &*name == "None" {
            return Ok(None);
        }
        let mut tag =
            Self { name, types: Vec::new(), size: 0, index: 0, truth: false, absent: false };
        if bodies.version >= since::TYPE_TREES {
            tag.read_new(bodies, bytes)
        } else {
            tag.read_old(bodies, bytes)
        }?;
        Ok(Some(tag))
    }

    fn read_new(&mut self, bodies: &Bodies, bytes: &mut Bytes) -> Result<(), Cause> {
        let mut nodes_left = 1_usize;
        while nodes_left > 0 {
            let node = bodies.name(bytes)?;
            self.types.extend((self.types.len() < 3).then_some(node));
            nodes_left = (nodes_left - 1).saturating_add(bytes.size()?);
        }
        self.size = bytes.size()?;
        let flags = bytes.u8()?;
        if flags & 0x01 != 0 {
            self.index = bytes.u32()?;
        }
        bytes.skip_if(flags & 0x02 != 0, 16)?;
        (self.truth, self.absent) = (flags & 0x10 != 0, flags & 0x20 != 0);
        if flags & 0x04 != 0 { skip_extension(bytes, 5) } else { Ok(()) }
    }

    fn read_old(&mut self, bodies: &Bodies, bytes: &mut Bytes) -> Result<(), Cause> {
        let kind = bodies.name(bytes)?;
        (self.size, self.index) = (bytes.size()?, bytes.u32()?);
        self.types.push(kind.clone());
        if let "StructProperty" | "ByteProperty" | "EnumProperty" | "ArrayProperty"
        | "SetProperty" | "OptionalProperty" = &*kind
        {
            self.types.push(bodies.name(bytes)?);
        }
        bytes.skip_if(matches!(&*kind, "StructProperty" | "MapProperty"), 16)?;
        self.truth = &*kind == "BoolProperty" && bytes.u8()? != 0;
        let has_guid = bytes.u8()? != 0;
        bytes.skip_if(has_guid, 16)?;
        if bodies.version == since::TAG_EXTENSIONS { skip_extension(bytes, 5) } else { Ok(()) }
    }
}

fn array(bodies: &Bodies, bytes: &mut Bytes, types: &[Name], depth: usize) -> Result<Prop, Cause> {
    let count = bytes.size()?;
    let types = match types.first().map(|kind| &**kind) {
        Some("StructProperty") if bodies.version < since::TYPE_TREES && bytes.left() > 0 => {
            Tag::read(bodies, bytes)?.ok_or_else(|| damaged("an array has no tag"))?.types
        }
        Some("StructProperty" | "ObjectProperty" | "FloatProperty" | "DoubleProperty") => {
            types.to_vec()
        }
        _ => return Ok(Prop::Skipped),
    };
    let mut elements = Vec::new();
    for _ in 0..count {
        let before = bytes.position;
        elements.push(value(bodies, bytes, &types, depth)?);
        if bytes.position == before {
            return Ok(Prop::Skipped);
        }
    }
    Ok(Prop::Array(elements))
}

/// Reads nothing for a type that is not needed.
fn value(bodies: &Bodies, bytes: &mut Bytes, types: &[Name], depth: usize) -> Result<Prop, Cause> {
    let mut real = || {
        if bodies.version >= since::LARGE_COORDINATES {
            bytes.f64()
        } else {
            bytes.f32().map(f64::from)
        }
    };
    Ok(match (&*types[0], types.get(1).map_or("", |name| name)) {
        ("StructProperty", "Vector" | "Rotator") => {
            Prop::Vector(DVec3::new(real()?, real()?, real()?))
        }
        ("StructProperty", "RichCurveKey") => {
            let (_modes, time, value, _tangents) =
                (bytes.take(3)?, bytes.f32()?, bytes.f32()?, bytes.take(16)?);
            let member = |name: &str, number: f32| Entry {
                name: name.into(),
                index: None,
                value: Prop::Number(number.into()),
            };
            Prop::Struct(Props(vec![member("Time", time), member("Value", value)]))
        }
        ("StructProperty", name) if LISTS.contains(&name) => {
            Prop::Struct(list(bodies, bytes, depth + 1)?)
        }
        ("FloatProperty", _) => Prop::Number(bytes.f32()?.into()),
        ("DoubleProperty", _) => Prop::Number(bytes.f64()?),
        ("IntProperty", _) => Prop::Number(bytes.i32()?.into()),
        ("NameProperty" | "EnumProperty" | "ByteProperty", _) => Prop::Text(bodies.name(bytes)?),
        ("StrProperty", _) => Prop::Text(bytes.string()?.into()),
        ("ObjectProperty" | "ClassProperty", _) => {
            bodies.link(bytes)?.map_or(Prop::Skipped, Prop::Link)
        }
        _ => Prop::Skipped,
    })
}
