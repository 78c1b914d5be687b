//! A package's primitives. Every read is checked against the end of the bytes.

use crate::formats::Cause;

/// The size of a globally unique id.
pub const GUID_BYTES: usize = 16;

/// Unreal's own limit on a name.
const MAX_NAME_BYTES: usize = 4096;

/// A cursor over little-endian bytes.
#[derive(Clone)]
pub struct Bytes<'a> {
    all: &'a [u8],
    /// The offset of the next byte to be read.
    pub position: usize,
}

/// The error for a package that contradicts its own format.
pub fn damaged(why: &str) -> Cause {
    Cause::Damaged(why.into())
}

macro_rules! numbers {
    ($($type:ident),*) => {$(
        pub fn $type(&mut self) -> Result<$type, Cause> {
            let bytes = self.take(size_of::<$type>())?;
            Ok($type::from_le_bytes(bytes.try_into().expect("it has the size that was asked for")))
        }
    )*};
}

impl<'a> Bytes<'a> {
    pub fn at(all: &'a [u8], position: usize) -> Self {
        Self { all, position }
    }

    /// The number of bytes that have not been read.
    pub fn left(&self) -> usize {
        self.all.len().saturating_sub(self.position)
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        let rest = self.all.get(self.position..).ok_or(Cause::CutOff)?;
        let taken = rest.get(..count).ok_or(Cause::CutOff)?;
        self.position += count;
        Ok(taken)
    }

    pub fn skip(&mut self, count: usize) -> Result<(), Cause> {
        self.take(count)?;
        Ok(())
    }

    /// Skips some bytes, if the version has them.
    pub fn skip_if(&mut self, present: bool, count: usize) -> Result<(), Cause> {
        if present { self.skip(count) } else { Ok(()) }
    }

    numbers!(u8, i32, u32, i64, f32, f64);

    /// A count, a size or an offset.
    pub fn size(&mut self) -> Result<usize, Cause> {
        usize::try_from(self.i32()?).map_err(|_| damaged("a size is negative"))
    }

    /// A size or an offset that is stored in 64 bits.
    pub fn size64(&mut self) -> Result<usize, Cause> {
        usize::try_from(self.i64()?).map_err(|_| damaged("a size is negative"))
    }

    /// A string after its length, which is negative for UTF-16.
    pub fn string(&mut self) -> Result<String, Cause> {
        let count = self.i32()?;
        let (encoding, width) =
            if count < 0 { (encoding_rs::UTF_16LE, 2) } else { (encoding_rs::WINDOWS_1252, 1) };
        let bytes = self.take((count.unsigned_abs() as usize).saturating_mul(width))?;
        let (text, _had_errors) = encoding.decode_without_bom_handling(bytes);
        Ok(text.trim_end_matches('\0').into())
    }

    /// An entry of the name table. Its length is bounded, since each use may copy it.
    pub fn table_name(&mut self) -> Result<String, Cause> {
        let name = self.string()?;
        self.skip(4)?; // Two hashes.
        if name.len() > MAX_NAME_BYTES { Err(damaged("a name is too long")) } else { Ok(name) }
    }
}
