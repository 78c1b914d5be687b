//! Random drivers that are valid C++ with one meaning: nothing in them is undefined or unsequenced.

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    Floating,
}

struct Generator {
    random: Pcg32,
    /// Without them, 32-bit lanes give exactly what one car does.
    with_floats: bool,
    variables: Vec<(String, Kind)>,
    /// The loop counters in scope, which are only read.
    counters: Vec<String>,
    /// The helpers that have been written, and so may be called.
    helpers: usize,
    names_made: usize,
    returns_value: bool,
}

/// A driver with the parameter `Seed`, all of whose state is signals.
pub fn random_driver(seed: u64, with_floats: bool) -> String {
    let mut members = vec![("I", Kind::Whole), ("J", Kind::Whole), ("bFlag", Kind::Whole)];
    let mut text = String::from(
        "UPROPERTY(EditAnywhere) int32 Seed = 5;
UPROPERTY(VisibleAnywhere) int32 I = 3, J = -8;
UPROPERTY(VisibleAnywhere) bool bFlag = false;
UPROPERTY(VisibleAnywhere) int32 Table[4] = {1, 2};
UPROPERTY(VisibleAnywhere) float F = 0.3f;
UPROPERTY(VisibleAnywhere) double D = -1.7;
UPROPERTY(VisibleAnywhere) FVector V = FVector(1, 2, 3);\n",
    );
    if with_floats {
        members.extend(["F", "D", "V.X", "V.Y"].map(|name| (name, Kind::Floating)));
    }
    let mut generator = Generator {
        random: Pcg32::seed_from_u64(seed),
        with_floats,
        variables: members.into_iter().map(|(name, kind)| (name.into(), kind)).collect(),
        counters: vec!["Seed".into()],
        helpers: 0,
        names_made: 0,
        returns_value: true,
    };
    for helper in 0..2 {
        generator.variables.extend(["Ref", "Copy"].map(|name| (name.into(), Kind::Whole)));
        let body = generator.block(2, false);
        text += &format!(
            "int32 Helper{helper}(int32& Ref, int32 Copy) {{ {body} return Ref - Copy; }}\n"
        );
        generator.variables.truncate(generator.variables.len() - 2);
        generator.helpers += 1;
    }
    generator.returns_value = false;
    let body = generator.block(3, false) + &generator.block(3, false);
    let mix = "(I + J * 3 + bFlag + Table[0] + Table[1] * 5 + Table[2] * 7 + Table[3] * 11) % 1024";
    text + &format!(
        "void Tick(float Dt) {{ Movement->SetSteeringInput({mix} / 1024.f); I = (I + Seed) % 97;\n{body} }}\n"
    )
}

impl Generator {
    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options.choose(&mut self.random).unwrap()
    }

    fn name(&mut self) -> String {
        self.names_made += 1;
        format!("Local{}", self.names_made)
    }

    fn variable(&mut self, kind: Kind) -> String {
        let of_kind: Vec<_> = self.variables.iter().filter(|(_, it)| *it == kind).collect();
        of_kind.choose(&mut self.random).unwrap().0.clone()
    }

    /// An `int32` that can be written, and so be referred to.
    fn place(&mut self) -> String {
        match self.variable(Kind::Whole) {
            flag if flag == "bFlag" => format!("Table[{} & 3]", self.whole(1)),
            variable => variable,
        }
    }

    fn whole(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.gen_range(0..4) {
                0 => self.random.gen_range(0..20).to_string(),
                1 => self.counters.choose(&mut self.random).unwrap().clone(),
                _ => self.variable(Kind::Whole),
            };
        };
        let [a, b] = [self.whole(depth), self.whole(depth)];
        match self.random.gen_range(0..if self.with_floats { 10 } else { 8 }) {
            0 | 1 => format!(
                "({a} {} {b})",
                self.pick(&["+", "-", "&", "|", "^", "+ 2 *", "< 3 ==", "- 1 -"])
            ),
            2 => format!("({a} * {b} % 101)"),
            3 => format!("({b} != 0 ? {a} {} {b} : 1)", self.pick(&["/", "%"])),
            4 => {
                format!("({a} {} {b})", self.pick(&["<", "<=", ">", ">=", "==", "!=", "&&", "||"]))
            }
            5 => format!("({}{a})", self.pick(&["-", "!", "~"])),
            6 => format!("({a} {} ({b} & 3))", self.pick(&["<<", ">>"])),
            7 => format!("Table[{a} & 3]"),
            8 => format!("({} < {a})", self.floating(depth)),
            _ => {
                let rounding = self.pick(&[
                    "(int32)",
                    "static_cast<int32>",
                    "FMath::FloorToInt",
                    "FMath::RoundToInt",
                ]);
                format!("{rounding}({})", self.bounded(depth))
            }
        }
    }

    fn floating(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return match self.random.gen_range(0..3) {
                0 => {
                    format!("{:.2}{}", self.random.gen_range(0.0..9.0), self.pick(&["", "f", "f"]))
                }
                _ => self.variable(Kind::Floating),
            };
        };
        let [a, b] = [self.floating(depth), self.floating(depth)];
        match self.random.gen_range(0..9) {
            0..=2 => format!("({a} {} {b})", self.pick(&["+", "-", "*", "* 0.1f +"])),
            3 => format!("({a} / (FMath::Abs({b}) + 1))"),
            4 => format!("({a} {} {})", self.pick(&["+", "*"]), self.whole(depth)),
            5 => format!("({} ? {a} : {b})", self.whole(depth)),
            6 => format!("FMath::{}({a}, {b})", self.pick(&["Min", "Max", "Fmod"])),
            7 => format!(
                "{}({a})",
                self.pick(&["float", "double", "FMath::Sin", "FMath::Sign", "- "])
            ),
            _ => format!("(V ^ FVector({a}, {b}, 1)).Size()"),
        }
    }

    fn bounded(&mut self, depth: u32) -> String {
        format!("FMath::Fmod({}, 50.f)", self.floating(depth))
    }

    fn block(&mut self, depth: u32, in_loop: bool) -> String {
        let count = self.variables.len();
        let statements: String = (0..self.random.gen_range(1..5))
            .map(|_| self.statement(depth, in_loop) + "\n")
            .collect();
        self.variables.truncate(count);
        format!("{{ {statements} }}")
    }

    fn statement(&mut self, depth: u32, in_loop: bool) -> String {
        let value = format!("{} % 199", self.whole(2));
        match self.random.gen_range(0..if depth == 0 { 8 } else { 13 }) {
            0 | 1 if self.with_floats => {
                format!("{} = {};", self.variable(Kind::Floating), self.bounded(3))
            }
            0 => format!("bFlag = {value};"),
            1 | 2 => format!("{} {} {value};", self.place(), self.pick(&["=", "^=", "&="])),
            3 => format!("{}{};", self.place(), self.pick(&["++", "--"])),
            4 => self.declaration(value),
            5 if self.helpers > 0 => {
                let helper = self.random.gen_range(0..self.helpers);
                format!(
                    "J = ({} && Helper{helper}({}, {value}) > 0) + 2;",
                    self.whole(1),
                    self.place()
                )
            }
            5 | 6 => format!("({} ? I : J) = {value};", self.whole(1)),
            7 => {
                let leave =
                    if self.returns_value { format!("return {value}") } else { "return".into() };
                let exit = if in_loop { self.pick(&["break", "continue", &leave]) } else { &leave };
                format!("if ({} % 3 == 1) {exit};", self.whole(1))
            }
            8 => format!("if ({value} > 2) {}", self.block(depth - 1, in_loop)),
            9 | 10 => format!(
                "if ({value} & 1) {} else {}",
                self.block(depth - 1, in_loop),
                self.block(depth - 1, in_loop)
            ),
            _ => self.repeat(depth - 1),
        }
    }

    fn declaration(&mut self, value: String) -> String {
        let name = self.name();
        let (text, kind) = match self.random.gen_range(0..if self.with_floats { 3 } else { 2 }) {
            0 => (format!("int32 {name} = {value};"), Kind::Whole),
            1 => (format!("auto& {name} = {};", self.place()), Kind::Whole),
            _ => (
                format!("{} {name} = {};", self.pick(&["float", "auto"]), self.bounded(2)),
                Kind::Floating,
            ),
        };
        self.variables.push((name, kind));
        text
    }

    fn repeat(&mut self, depth: u32) -> String {
        let counter = self.name();
        let turns =
            if self.random.r#gen() { "3".into() } else { format!("({} & 3)", self.whole(1)) };
        self.counters.push(counter.clone());
        let body = self.block(depth, true);
        self.counters.pop();
        if self.random.r#gen() {
            format!("for (int32 {counter} = 0; {counter} < {turns}; ++{counter}) {body}")
        } else {
            format!("int32 {counter} = 0; while ({counter}++ < {turns}) {body}")
        }
    }
}
