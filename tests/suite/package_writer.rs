//! Writes small Unreal packages, in the layout of any version from 5.0 to 5.7.

/// The object versions of 5.0, 5.1, 5.3, 5.4, 5.5, 5.6 and 5.7.
pub const VERSIONS: [i32; 7] = [1004, 1008, 1009, 1012, 1013, 1017, 1018];

#[derive(Clone)]
pub enum Value {
    Float(f32),
    Bool(bool),
    Str(&'static str),
    Enum(&'static str),
    Object(i32),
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
    /// Its class, parent class and outer.
    links: [i32; 3],
    name: String,
    props: Props,
}

pub struct Package {
    version: i32,
    names: Vec<String>,
    imports: Vec<(i32, String)>,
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
        Self { version, names: Vec::new(), imports: Vec::new(), exports: Vec::new() }
    }

    /// An object of another package, by a path such as `/Script/Engine.Actor`.
    pub fn import(&mut self, path: &str) -> i32 {
        path.split('.').fold(0, |outer, name| {
            self.imports.push((outer, name.into()));
            -(self.imports.len() as i32)
        })
    }

    pub fn export(&mut self, class: &str, outer: i32, name: &str, props: Props) -> i32 {
        let links = [self.import(class), 0, outer];
        self.exports.push(Export { links, name: name.into(), props });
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
        self.exports[class as usize - 1].links[1] = self.import(parent);
        self.exports.push(Export {
            links: [class, 0, 0],
            name: format!("Default__{name}_C"),
            props: defaults,
        });
        (class, self.exports.len() as i32)
    }

    fn name(&mut self, out: &mut Vec<u8>, name: &str) {
        let index = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        self.names.extend((index == self.names.len()).then(|| name.into()));
        ints(out, &[index as i32, 0]);
    }

    fn tag(&mut self, out: &mut Vec<u8>, name: &str, index: i32, value: &Value, size: usize) {
        let (types, truth) = (value.types(), matches!(value, Value::Bool(true)));
        self.name(out, name);
        if self.version >= 1012 {
            for (depth, kind) in types.iter().enumerate() {
                self.name(out, kind);
                ints(out, &[i32::from(depth + 1 < types.len())]);
            }
            ints(out, &[size as i32]);
            out.push(u8::from(index > 0) | (u8::from(truth) << 4));
            ints(out, &Vec::from_iter((index > 0).then_some(index)));
        } else {
            self.name(out, types[0]);
            ints(out, &[size as i32, index]);
            types.get(1).inspect(|extra| self.name(out, extra));
            zeros(out, if types[0] == "StructProperty" { 16 } else { 0 });
            out.extend((types[0] == "BoolProperty").then_some(u8::from(truth)));
            out.push(0);
        }
    }

    fn value(&mut self, value: &Value) -> Vec<u8> {
        let mut out = Vec::new();
        match value {
            Value::Float(number) => out.extend(number.to_le_bytes()),
            Value::Bool(_) => {}
            Value::Str(text) => string(&mut out, text),
            Value::Enum(name) => self.name(&mut out, name),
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
                if self.version < 1012 && elements[0].types()[0] == "StructProperty" {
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
            let (body, index) = (
                self.value(value),
                props[..place].iter().filter(|(earlier, _)| earlier == name).count(),
            );
            self.tag(&mut out, name, index as i32, value, body.len());
            out.extend(body);
        }
        self.name(&mut out, "None");
        out
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let (version, exports) = (self.version, std::mem::take(&mut self.exports));
        let since = |first: i32, count: usize| if version >= first { count } else { 0 };
        let summary = |tables: [i32; 6]| {
            let mut out = vec![0xC1, 0x83, 0x2A, 0x9E];
            ints(&mut out, &[if version >= 1016 { -9 } else { -8 }, 864, 522, version, 0]);
            zeros(&mut out, since(1016, 20) + 8);
            string(&mut out, "None");
            ints(&mut out, &[0, tables[0], tables[1]]);
            zeros(&mut out, since(1008, 8) + 12);
            ints(&mut out, &tables[2..]);
            out
        };
        let start = summary([0; 6]).len();
        let (mut bodies, mut export_table, mut import_table, mut name_table) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for Export { links: [class, parent, outer], name, props } in &exports {
            let body = [vec![0; since(1011, 1)], self.list(props)].concat();
            ints(&mut export_table, &[*class, *parent, 0, *outer]);
            self.name(&mut export_table, name);
            let flags = if name.starts_with("Default__") || name.ends_with("_GEN_VARIABLE") {
                0x30
            } else {
                0
            };
            ints(
                &mut export_table,
                &[flags, body.len() as i32, 0, (start + bodies.len()) as i32, 0],
            );
            zeros(&mut export_table, 48 + 16 - since(1005, 16) + since(1006, 4) + since(1010, 16));
            bodies.extend(body);
        }
        for (outer, name) in std::mem::take(&mut self.imports) {
            zeros(&mut import_table, 16);
            ints(&mut import_table, &[outer]);
            [&name, "None"].iter().for_each(|name| self.name(&mut import_table, name));
            zeros(&mut import_table, 4);
        }
        for name in &self.names {
            string(&mut name_table, name);
            zeros(&mut name_table, 4);
        }
        let names_at = start + bodies.len();
        let (imports_at, exports_at) =
            (names_at + name_table.len(), names_at + name_table.len() + import_table.len());
        let tables = [
            self.names.len(),
            names_at,
            exports.len(),
            exports_at,
            import_table.len() / 40,
            imports_at,
        ];
        [
            summary(tables.map(|number| number as i32)),
            bodies,
            name_table,
            import_table,
            export_table,
        ]
        .concat()
    }
}
