//! The head of a package, which gives its version and says where its tables are.

use super::bytes::{Bytes, GUID_BYTES};
use crate::formats::Cause;
use crate::formats::unreal::property::Name;

/// The first bytes of every package.
pub const MAGIC: [u8; 4] = [0xC1, 0x83, 0x2A, 0x9E];
/// The first bytes of the file that Git LFS leaves in place of one that it has not fetched.
pub const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1";

/// The last UE4 object version, which every UE5 package states too.
const UE4_VERSION: i32 = 522;
/// The package flags for stripped editor data, for cooking, and for properties without tags.
const COOKED_FLAGS: u32 = 0x8000_0000 | 0x200 | 0x2000;

/// The UE5 object versions at which the layout changed.
pub mod since {
    pub const OPTIONAL_RESOURCES: i32 = 1003;
    pub const LARGE_COORDINATES: i32 = 1004;
    pub const NO_EXPORT_GUID: i32 = 1005;
    pub const INHERITED_FLAG: i32 = 1006;
    pub const SOFT_PATH_LIST: i32 = 1008;
    pub const PROPERTY_OFFSETS: i32 = 1010;
    pub const TAG_EXTENSIONS: i32 = 1011;
    pub const TYPE_TREES: i32 = 1012;
    pub const SAVED_HASH: i32 = 1016;
    pub const NEWEST: i32 = 1018;
}

/// A table's number of entries, and where it starts.
#[derive(Clone, Copy, Default)]
pub struct Table {
    pub count: usize,
    offset: usize,
}

/// As much of a package's head as is needed to find its objects.
pub struct Summary {
    /// The UE5 object version, which decides the layout. It is 0 in a package of UE4.
    pub version: i32,
    names: Table,
    /// The targets of its soft references, from Unreal 5.1 on.
    pub soft_paths: Table,
    pub exports: Table,
    pub imports: Table,
}

impl Table {
    fn read(bytes: &mut Bytes) -> Result<Self, Cause> {
        Ok(Self { count: bytes.size()?, offset: bytes.size()? })
    }

    /// Memory grows only as entries are really read, whatever the count claims.
    pub fn entries<T>(
        self,
        file: &[u8],
        mut entry: impl FnMut(&mut Bytes) -> Result<T, Cause>,
    ) -> Result<Vec<T>, Cause> {
        let mut bytes = Bytes::at(file, self.offset);
        (0..self.count).map(|_| entry(&mut bytes)).collect()
    }
}

impl Summary {
    pub fn read(file: &[u8]) -> Result<Self, Cause> {
        if file.is_empty() {
            return Err(Cause::Empty);
        }
        if file.starts_with(LFS_POINTER) {
            return Err(Cause::LfsPointer);
        }
        let bytes = &mut Bytes::at(file, 0);
        if bytes.take(MAGIC.len())? != MAGIC {
            let why = "it does not start as one does; \
                if it came out of a packaged game, open the project's own file";
            return Err(Cause::WrongKind { wanted: "an Unreal package", why: why.into() });
        }
        let version = read_version(bytes)?;
        bytes.skip_if(version >= since::SAVED_HASH, 20 + 4)?; // The hash and the header's size.
        let custom_versions = bytes.size()?;
        bytes.skip(custom_versions.saturating_mul(GUID_BYTES + 4))?;
        bytes.skip_if(version < since::SAVED_HASH, 4)?; // The header's size.
        let _package_name = bytes.string()?;
        if bytes.u32()? & COOKED_FLAGS != 0 {
            return Err(Cause::Cooked);
        }
        let names = Table::read(bytes)?;
        let soft_paths =
            if version >= since::SOFT_PATH_LIST { Table::read(bytes)? } else { Table::default() };
        let _localization_id = bytes.string()?;
        bytes.skip(8)?; // The table of texts to translate.
        let exports = Table::read(bytes)?;
        let imports = Table::read(bytes)?;
        Ok(Self { version, names, soft_paths, exports, imports })
    }

    /// The name table.
    pub fn names(&self, file: &[u8]) -> Result<Vec<Name>, Cause> {
        self.names.entries(file, |bytes| bytes.table_name().map(Name::from))
    }
}

/// Reads the version numbers, and gives the UE5 object version if its layout is known.
fn read_version(bytes: &mut Bytes) -> Result<i32, Cause> {
    // This one counts down: -7 is UE4, -8 is 5.0 and -9 is 5.6.
    let legacy = bytes.i32()?;
    match legacy {
        -9..=-7 => {}
        ..-9 => return Err(Cause::NewerUnreal),
        _ => return Err(Cause::OlderUnreal),
    }
    let _ue3 = bytes.i32()?;
    let ue4 = bytes.i32()?;
    let ue5 = if legacy <= -8 { bytes.i32()? } else { 0 };
    let licensee = bytes.i32()?;
    if ue4 == 0 && ue5 == 0 && licensee == 0 {
        Err(Cause::Cooked)
    } else if ue4 != UE4_VERSION {
        Err(Cause::OlderUnreal)
    } else if ue5 > since::NEWEST {
        Err(Cause::NewerUnreal)
    } else {
        Ok(ue5)
    }
}
