//! An export's tagged properties. Whatever is not needed is skipped by its size.

use glam::DVec3;

use super::bytes::{Bytes, GUID_BYTES, damaged};
use super::summary::since;
use super::tables::Tables;
use crate::formats::Cause;
use crate::formats::unreal::property::{Entry, MAX_DEPTH, Name, Prop, Props};

/// The structs that are needed and are lists of properties. An old tag does not say which are.
const LISTS: &[&str] = &[
    "BPVariableDescription",
    "LandscapeSplineConnection",
    "LandscapeSplineSegmentConnection",
    "LandscapeSplineInterpPoint",
    "SplineCurves",
    "InterpCurveVector",
    "InterpCurveFloat",
    "InterpCurveQuat",
    "InterpCurvePointVector",
    "InterpCurvePointFloat",
    "InterpCurvePointQuat",
    "ChaosWheelSetup",
    "VehicleEngineConfig",
    "VehicleDifferentialConfig",
    "VehicleTransmissionConfig",
    "VehicleSteeringConfig",
    "VehicleInputRateConfig",
    "RuntimeFloatCurve",
    "RichCurve",
];

/// The types whose old tag names one more type: a struct, an enum or an element.
const WITH_PARAMETER: [&str; 6] = [
    "StructProperty",
    "ByteProperty",
    "EnumProperty",
    "ArrayProperty",
    "SetProperty",
    "OptionalProperty",
];

/// The types of element whose arrays are read.
const ELEMENTS: [&str; 8] = [
    "StructProperty",
    "ObjectProperty",
    "ClassProperty",
    "SoftObjectProperty",
    "SoftClassProperty",
    "NameProperty",
    "FloatProperty",
    "DoubleProperty",
];

/// An array, its element's type and that struct's name are all that is needed of a type tree.
const MAX_TYPES: usize = 3;
/// A name is an index and a number.
const NAME_BYTES: usize = 8;
/// The sizes of the extension that an export, and a tag, may have.
const EXPORT_EXTENSION_BYTES: usize = 1;
const TAG_EXTENSION_BYTES: usize = 5;

/// The flags of a tag from Unreal 5.4 on.
mod flag {
    pub const HAS_INDEX: u8 = 0x01;
    pub const HAS_GUID: u8 = 0x02;
    pub const HAS_EXTENSION: u8 = 0x04;
    pub const IS_TRUE: u8 = 0x10;
    pub const NOT_SAVED: u8 = 0x20;
}

/// What stands before each value.
#[derive(Default)]
struct Tag {
    name: Name,
    /// The type, then its parameters: an array's element type, and a struct's name.
    types: Vec<Name>,
    /// The size of the value in bytes.
    size: usize,
    /// The value's place in a fixed array.
    index: u32,
    /// The value of a bool, which is kept in its tag.
    truth: bool,
    /// The value was not saved.
    absent: bool,
}

/// The properties at the start of an export's body.
pub fn of_export(tables: &Tables, body: &[u8]) -> Result<Props, Cause> {
    let bytes = &mut Bytes::at(body, 0);
    if tables.version >= since::TAG_EXTENSIONS {
        skip_extension(bytes, EXPORT_EXTENSION_BYTES)?;
    }
    list(tables, bytes, 0)
}

fn skip_extension(bytes: &mut Bytes, size: usize) -> Result<(), Cause> {
    match bytes.u8()? {
        0 => Ok(()),
        2 => bytes.skip(size),
        _ => Err(damaged("a property has an unknown extension")),
    }
}

fn list(tables: &Tables, bytes: &mut Bytes, depth: usize) -> Result<Props, Cause> {
    if depth > MAX_DEPTH {
        return Err(damaged("its properties are nested too deeply"));
    }
    let mut entries = Vec::new();
    while let Some(tag) = Tag::read(tables, bytes)? {
        let body = &mut Bytes::at(bytes.take(tag.size)?, 0);
        if tag.absent {
            continue;
        }
        let value = match &*tag.types[0] {
            "BoolProperty" => Prop::Bool(tag.truth),
            "ArrayProperty" => array(tables, body, &tag.types[1..], depth)?,
            // A plain byte, and not the name of an enum's value.
            "ByteProperty" if tag.size != NAME_BYTES => Prop::Skipped,
            _ => value(tables, body, &tag.types, depth)?,
        };
        if value != Prop::Skipped && body.left() > 0 {
            let name = tag.name;
            return Err(damaged(&format!("property {name} is not of the size that it states")));
        }
        entries.push(Entry { name: tag.name, index: (tag.index > 0).then_some(tag.index), value });
    }
    Ok(Props::from(entries))
}

impl Tag {
    /// `None` at the end of a list.
    fn read(tables: &Tables, bytes: &mut Bytes) -> Result<Option<Self>, Cause> {
        let name = tables.name(bytes)?;
        if &*name == "None" {
            return Ok(None);
        }
        let mut tag = Self { name, ..Self::default() };
        if tables.version >= since::TYPE_TREES {
            tag.read_new(tables, bytes)?;
        } else {
            tag.read_old(tables, bytes)?;
        }
        Ok(Some(tag))
    }

    /// The form from Unreal 5.4 on, whose type is a tree that is stored depth first.
    fn read_new(&mut self, tables: &Tables, bytes: &mut Bytes) -> Result<(), Cause> {
        let mut nodes_left = 1_usize;
        while nodes_left > 0 {
            let node = tables.name(bytes)?;
            if self.types.len() < MAX_TYPES {
                self.types.push(node);
            }
            let children = bytes.size()?;
            nodes_left = (nodes_left - 1).saturating_add(children);
        }
        self.size = bytes.size()?;
        let flags = bytes.u8()?;
        self.truth = flags & flag::IS_TRUE != 0;
        self.absent = flags & flag::NOT_SAVED != 0;
        if flags & flag::HAS_INDEX != 0 {
            self.index = bytes.u32()?;
        }
        bytes.skip_if(flags & flag::HAS_GUID != 0, GUID_BYTES)?;
        if flags & flag::HAS_EXTENSION != 0 {
            skip_extension(bytes, TAG_EXTENSION_BYTES)?;
        }
        Ok(())
    }

    fn read_old(&mut self, tables: &Tables, bytes: &mut Bytes) -> Result<(), Cause> {
        let kind = tables.name(bytes)?;
        self.size = bytes.size()?;
        self.index = bytes.u32()?;
        self.types.push(kind.clone());
        if WITH_PARAMETER.contains(&&*kind) {
            self.types.push(tables.name(bytes)?);
        }
        match &*kind {
            "StructProperty" => bytes.skip(GUID_BYTES)?,
            "MapProperty" => bytes.skip(2 * NAME_BYTES)?,
            "BoolProperty" => self.truth = bytes.u8()? != 0,
            _ => {}
        }
        let has_guid = bytes.u8()? != 0;
        bytes.skip_if(has_guid, GUID_BYTES)?;
        if tables.version >= since::TAG_EXTENSIONS {
            skip_extension(bytes, TAG_EXTENSION_BYTES)?;
        }
        Ok(())
    }
}

/// `types` are those of an element.
fn array(tables: &Tables, bytes: &mut Bytes, types: &[Name], depth: usize) -> Result<Prop, Cause> {
    let count = bytes.size()?;
    let types = match types.first().map(|kind| &**kind) {
        // An old array of structs names the struct in a tag of its own.
        Some("StructProperty") if tables.version < since::TYPE_TREES && bytes.left() > 0 => {
            Tag::read(tables, bytes)?.ok_or_else(|| damaged("an array has no tag"))?.types
        }
        Some(kind) if ELEMENTS.contains(&kind) => types.to_vec(),
        _ => return Ok(Prop::Skipped),
    };
    let mut elements = Vec::new();
    for _ in 0..count {
        let before = bytes.position;
        elements.push(value(tables, bytes, &types, depth)?);
        if bytes.position == before {
            return Ok(Prop::Skipped);
        }
    }
    Ok(Prop::Array(elements))
}

/// Reads nothing for a type that is not needed.
fn value(tables: &Tables, bytes: &mut Bytes, types: &[Name], depth: usize) -> Result<Prop, Cause> {
    Ok(match &*types[0] {
        "StructProperty" => match types.get(1).map_or("", |name| name) {
            "Vector" | "Rotator" => Prop::Vector(vector(tables, bytes)?),
            "Quat" => quaternion(tables, bytes)?,
            "RichCurveKey" => curve_key(bytes)?,
            name if LISTS.contains(&name) => Prop::Struct(list(tables, bytes, depth + 1)?),
            _ => Prop::Skipped,
        },
        "FloatProperty" => Prop::Number(bytes.f32()?.into()),
        "DoubleProperty" => Prop::Number(bytes.f64()?),
        "IntProperty" => Prop::Number(bytes.i32()?.into()),
        "NameProperty" | "EnumProperty" | "ByteProperty" => Prop::Text(tables.name(bytes)?),
        "StrProperty" => Prop::Text(bytes.string()?.into()),
        "ObjectProperty" | "ClassProperty" => tables.link(bytes)?.map_or(Prop::Skipped, Prop::Link),
        "SoftObjectProperty" | "SoftClassProperty" => {
            tables.soft_link(bytes)?.map_or(Prop::Skipped, Prop::Link)
        }
        _ => Prop::Skipped,
    })
}

fn coordinate(tables: &Tables, bytes: &mut Bytes) -> Result<f64, Cause> {
    if tables.version >= since::LARGE_COORDINATES {
        bytes.f64()
    } else {
        bytes.f32().map(f64::from)
    }
}

fn vector(tables: &Tables, bytes: &mut Bytes) -> Result<DVec3, Cause> {
    let mut next = || coordinate(tables, bytes);
    Ok(DVec3::new(next()?, next()?, next()?))
}

/// Reads a quaternion as the struct of numbers that text gives.
fn quaternion(tables: &Tables, bytes: &mut Bytes) -> Result<Prop, Cause> {
    let mut members = Vec::new();
    for name in ["X", "Y", "Z", "W"] {
        members.push(Entry::new(name, Prop::Number(coordinate(tables, bytes)?)));
    }
    Ok(Prop::Struct(Props::from(members)))
}

fn curve_key(bytes: &mut Bytes) -> Result<Prop, Cause> {
    bytes.skip(3)?; // Its modes of interpolation, tangent and weight.
    let time = Prop::Number(bytes.f32()?.into());
    let value = Prop::Number(bytes.f32()?.into());
    bytes.skip(16)?; // Its two tangents and their weights.
    Ok(Prop::Struct(Props::from(vec![Entry::new("Time", time), Entry::new("Value", value)])))
}
