//! A driver as it stands in an Unreal project.

/// The names under which a driver is found in a project and exported to one.
#[derive(Clone, Copy, Debug)]
pub struct Component<'a> {
    /// Its usual class, without Unreal's prefix.
    pub class: &'a str,
    /// The Details category that holds its properties.
    pub category: &'a str,
    /// The struct of a DataTable's row of its values.
    pub row_struct: &'a str,
    /// A class with this in its name is taken for it.
    pub class_hint: &'a str,
    /// In a config file, a section with this in its name is preferred to any other that has its values.
    pub section_hint: &'a str,
    /// Those of its properties that other components have too, and that alone prove nothing.
    pub common_names: &'a [&'a str],
    /// Its whole law as C++, in which `@PARAMS@`, `@RULES@` and `@NAME@` are to be filled in.
    pub header: &'a str,
    /// What the user does with that header.
    pub how_to_use_header: &'a str,
}
