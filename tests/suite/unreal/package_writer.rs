//! Writes small Unreal packages, in the layout of any version from 5.0 to 5.7.

/// The object versions of 5.0, 5.1, 5.3, 5.4, 5.5, 5.6 and 5.7.
pub const VERSIONS: [i32; 7] = [1004, 1008, 1009, 1012, 1013, 1017, 1018];

/// The object versions at which the layout changed.
const NO_EXPORT_GUID: i32 = 1005;
const INHERITED_FLAG: i32 = 1006;
const SOFT_PATH_LIST: i32 = 1008;
const PROPERTY_OFFSETS: i32 = 1010;
const TAG_EXTENSIONS: i32 = 1011;
const TYPE_TREES: i32 = 1012;
const SAVED_HASH: i32 = 1016;

/// The value of a property.
#[derive(Clone)]
pub enum Value {
    Float(f32),
    Bool(bool),
    Str(&'static str),
    Enum(&'static str),
    Object(i32),
    /// A soft reference, by its whole path.
    Soft(&'static str),
    Name(&'static str),
    Vector([f64; 3]),
    Rotator([f64; 3]),
    CurveKey(f32, f32),
    Struct(&'static str, Props),
    /// It has one element or more.
    Array(Vec<Value>),
}

/// A name given twice is a fixed array.
pub type Props = Vec<(&'static str, Value)>;

struct Export {
    class: i32,
    parent: i32,
    outer: i32,
    name: String,
    props: Props,
}

struct Import {
    outer: i32,
    name: String,
}

/// The bytes of one of a package's tables.
#[derive(Default)]
struct Table {
    count: usize,
    bytes: Vec<u8>,
}

/// A package under construction. Its objects are known by Unreal's numbers: exports count up from
/// 1, imports down from -1, and 0 is nothing.
pub struct Package {
    version: i32,
    names: Vec<String>,
    imports: Vec<Import>,
    soft_paths: Vec<&'static str>,
    exports: Vec<Export>,
}

fn ints(out: &mut Vec<u8>, numbers: &[i32]) {
    out.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
}

fn zeros(out: &mut Vec<u8>, count: usize) {
    out.resize(out.len() + count, 0);
}

fn string(out: &mut Vec<u8>, text: &str) {
    if text.is_ascii() {
        ints(out, &[text.len() as i32 + 1]);
        out.extend(text.bytes().chain([0]));
    } else {
        ints(out, &[-(text.encode_utf16().count() as i32) - 1]);
        out.extend(text.encode_utf16().chain([0]).flat_map(u16::to_le_bytes));
    }
}

impl Value {
    /// Its type, then the type's parameters.
    fn types(&self) -> Vec<&'static str> {
        match self {
            Self::Float(_) => vec!["FloatProperty"],
            Self::Bool(_) => vec!["BoolProperty"],
            Self::Str(_) => vec!["StrProperty"],
            Self::Enum(_) => vec!["EnumProperty", "EKind"],
            Self::Object(_) => vec!["ObjectProperty"],
            Self::Soft(_) => vec!["SoftObjectProperty"],
            Self::Name(_) => vec!["NameProperty"],
            Self::Vector(_) => vec!["StructProperty", "Vector"],
            Self::Rotator(_) => vec!["StructProperty", "Rotator"],
            Self::CurveKey(..) => vec!["StructProperty", "RichCurveKey"],
            Self::Struct(name, _) => vec!["StructProperty", name],
            Self::Array(elements) => [vec!["ArrayProperty"], elements[0].types()].concat(),
        }
    }
}

impl Package {
    pub fn new(version: i32) -> Self {
        Self {
            version,
            names: Vec::new(),
            imports: Vec::new(),
            soft_paths: Vec::new(),
            exports: Vec::new(),
        }
    }

    /// An object of another package, by a path such as `/Script/Engine.Actor`.
    pub fn import(&mut self, path: &str) -> i32 {
        path.split('.').fold(0, |outer, name| {
            self.imports.push(Import { outer, name: name.into() });
            -(self.imports.len() as i32)
        })
    }

    pub fn export(&mut self, class: &str, outer: i32, name: &str, props: Props) -> i32 {
        let class = self.import(class);
        self.exports.push(Export { class, parent: 0, outer, name: name.into(), props });
        self.exports.len() as i32
    }

    pub fn set(&mut self, export: i32, name: &'static str, value: Value) {
        self.exports[export as usize - 1].props.push((name, value));
    }

    /// A Blueprint's class, and its default object.
    pub fn blueprint(&mut self, name: &str, parent: &str, defaults: Props) -> (i32, i32) {
        let class = self.export(
            "/Script/Engine.BlueprintGeneratedClass",
            0,
            &format!("{name}_C"),
            Vec::new(),
        );
        self.exports[class as usize - 1].parent = self.import(parent);
        self.exports.push(Export {
            class,
            parent: 0,
            outer: 0,
            name: format!("Default__{name}_C"),
            props: defaults,
        });
        (class, self.exports.len() as i32)
    }

    fn name(&mut self, out: &mut Vec<u8>, name: &str) {
        let index = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        if index == self.names.len() {
            self.names.push(name.into());
        }
        ints(out, &[index as i32, 0]);
    }

    fn tag(&mut self, out: &mut Vec<u8>, name: &str, index: i32, value: &Value, size: usize) {
        let types = value.types();
        let truth = matches!(value, Value::Bool(true));
        self.name(out, name);
        if self.version >= TYPE_TREES {
            for (depth, kind) in types.iter().enumerate() {
                self.name(out, kind);
                ints(out, &[i32::from(depth + 1 < types.len())]);
            }
            ints(out, &[size as i32]);
            out.push(u8::from(index > 0) | (u8::from(truth) << 4));
            if index > 0 {
                ints(out, &[index]);
            }
        } else {
            self.name(out, types[0]);
            ints(out, &[size as i32, index]);
            if let Some(parameter) = types.get(1) {
                self.name(out, parameter);
            }
            match types[0] {
                "StructProperty" => zeros(out, 16),
                "BoolProperty" => out.push(u8::from(truth)),
                _ => {}
            }
            out.push(0);
        }
    }

    fn value(&mut self, value: &Value) -> Vec<u8> {
        let mut out = Vec::new();
        match value {
            Value::Float(number) => out.extend(number.to_le_bytes()),
            Value::Bool(_) => {}
            Value::Str(text) => string(&mut out, text),
            Value::Soft(path) if self.version < SOFT_PATH_LIST => self.soft_path(&mut out, path),
            Value::Soft(path) => {
                ints(&mut out, &[self.soft_paths.len() as i32]);
                self.soft_paths.push(path);
            }
            Value::Enum(name) | Value::Name(name) => self.name(&mut out, name),
            Value::Object(link) => ints(&mut out, &[*link]),
            Value::Vector(parts) | Value::Rotator(parts) => {
                out.extend(parts.iter().flat_map(|part| part.to_le_bytes()))
            }
            Value::CurveKey(time, value) => {
                out = [&[0; 3][..], &time.to_le_bytes(), &value.to_le_bytes(), &[0; 16]].concat()
            }
            Value::Struct(_, props) => out = self.list(props),
            Value::Array(elements) => {
                let body: Vec<_> =
                    elements.iter().flat_map(|element| self.value(element)).collect();
                ints(&mut out, &[elements.len() as i32]);
                if self.version < TYPE_TREES && elements[0].types()[0] == "StructProperty" {
                    self.tag(&mut out, "Inner", 0, &elements[0], body.len());
                }
                out.extend(body);
            }
        }
        out
    }

    fn list(&mut self, props: &Props) -> Vec<u8> {
        let mut out = Vec::new();
        for (place, (name, value)) in props.iter().enumerate() {
            let body = self.value(value);
            let index = props[..place].iter().filter(|(earlier, _)| earlier == name).count();
            self.tag(&mut out, name, index as i32, value, body.len());
            out.extend(body);
        }
        self.name(&mut out, "None");
        out
    }

    fn soft_path(&mut self, out: &mut Vec<u8>, path: &str) {
        let (asset, inside) = path.split_once(':').unwrap_or((path, ""));
        if self.version >= SOFT_PATH_LIST {
            for part in asset.split('.') {
                self.name(out, part);
            }
        } else {
            self.name(out, asset);
        }
        string(out, inside);
    }

    /// Writes `count` zeros if this version has what came with the version `first`.
    fn zeros_since(&self, out: &mut Vec<u8>, first: i32, count: usize) {
        if self.version >= first {
            zeros(out, count);
        }
    }

    /// The tables follow each other from the offset `start`, in the order of the arguments.
    fn summary(&self, start: usize, [names, soft, imports, exports]: [&Table; 4]) -> Vec<u8> {
        let soft_at = start + names.bytes.len();
        let imports_at = soft_at + soft.bytes.len();
        let exports_at = imports_at + imports.bytes.len();
        let legacy = if self.version >= SAVED_HASH { -9 } else { -8 };
        let mut out = vec![0xC1, 0x83, 0x2A, 0x9E];
        ints(&mut out, &[legacy, 864, 522, self.version, 0]);
        self.zeros_since(&mut out, SAVED_HASH, 20);
        zeros(&mut out, 8);
        string(&mut out, "None");
        ints(&mut out, &[0, names.count as i32, start as i32]);
        if self.version >= SOFT_PATH_LIST {
            ints(&mut out, &[soft.count as i32, soft_at as i32]);
        }
        zeros(&mut out, 12);
        ints(&mut out, &[exports.count as i32, exports_at as i32]);
        ints(&mut out, &[imports.count as i32, imports_at as i32]);
        out
    }

    /// Adds an export's entry to `table`, and gives its body, which will stand at `offset`.
    fn write_export(&mut self, table: &mut Table, export: &Export, offset: usize) -> Vec<u8> {
        let Export { class, parent, outer, name, props } = export;
        let mut body = Vec::new();
        self.zeros_since(&mut body, TAG_EXTENSIONS, 1);
        body.extend(self.list(props));
        let is_template = name.starts_with("Default__") || name.ends_with("_GEN_VARIABLE");
        let flags = if is_template { 0x30 } else { 0 };
        let out = table.entry();
        ints(out, &[*class, *parent, 0, *outer]);
        self.name(out, name);
        ints(out, &[flags, body.len() as i32, 0, offset as i32, 0]);
        zeros(out, if self.version < NO_EXPORT_GUID { 64 } else { 48 });
        self.zeros_since(out, INHERITED_FLAG, 4);
        self.zeros_since(out, PROPERTY_OFFSETS, 16);
        body
    }

    /// The whole file.
    pub fn bytes(mut self) -> Vec<u8> {
        let bodies_at = self.summary(0, [&Table::default(); 4]).len();
        let mut bodies = Vec::new();
        let mut exports = Table::default();
        for export in std::mem::take(&mut self.exports) {
            bodies.extend(self.write_export(&mut exports, &export, bodies_at + bodies.len()));
        }
        let mut imports = Table::default();
        for Import { outer, name } in std::mem::take(&mut self.imports) {
            let out = imports.entry();
            zeros(out, 16);
            ints(out, &[outer]);
            self.name(out, &name);
            self.name(out, "None");
            zeros(out, 4);
        }
        let mut soft = Table::default();
        for path in std::mem::take(&mut self.soft_paths) {
            self.soft_path(soft.entry(), path);
        }
        let mut names = Table::default();
        for name in &self.names {
            let out = names.entry();
            string(out, name);
            zeros(out, 4);
        }
        let summary = self.summary(bodies_at + bodies.len(), [&names, &soft, &imports, &exports]);
        [summary, bodies, names.bytes, soft.bytes, imports.bytes, exports.bytes].concat()
    }
}

impl Table {
    /// Where to write one more entry.
    fn entry(&mut self) -> &mut Vec<u8> {
        self.count += 1;
        &mut self.bytes
    }
}
