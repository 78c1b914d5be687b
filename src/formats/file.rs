//! Reading text from a disk, and writing to it safely.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Cause, FileError, Located, ReadError};

const MAX_MB: u64 = 256;

/// Reads a file as text, and hands it to `parse`.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ReadError>,
) -> Result<T, FileError> {
    let read = || {
        let bytes = read_bytes(path, MAX_MB)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.contains('\0') {
            Err(Cause::NotText.into())
        } else if text.trim().is_empty() {
            Err(Cause::Empty.into())
        } else {
            parse(&text)
        }
    };
    read().map_err(|error| error.in_file(path))
}

/// The first bytes of a plain file, which tell its kind. A pipe is left unread.
pub fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    path.is_file().then(|| File::open(path).and_then(|file| file.take(512).read_to_end(&mut head)));
    head
}

pub fn read_bytes(path: &Path, most_mb: u64) -> Result<Vec<u8>, Cause> {
    let (file, most) = (File::open(path)?, most_mb << 20);
    let stated = file.metadata()?.len();
    let mut bytes = Vec::with_capacity(if stated > most { 0 } else { stated as usize + 1 });
    // A pipe states no length, so the read has a bound of its own.
    if stated > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(Cause::TooLarge(most_mb));
    }
    Ok(bytes)
}

/// The file that writing to `path` would replace, unless it is one of `inputs` or has no folder.
pub fn check_writable(path: &Path, inputs: &[PathBuf]) -> Result<PathBuf, FileError> {
    // Following links keeps them, and finds an input under another name.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    // No output of ours belongs in one of Unreal's own files, whether or not it was read.
    let of_unreal = target.exists()
        && target.extension().is_some_and(|end| {
            ["uproject", "umap", "uasset"].iter().any(|own| end.eq_ignore_ascii_case(own))
        });
    if of_unreal
        || inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target))
    {
        return Err(Cause::IsInput.in_file(path));
    }
    match target.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if target.is_dir() => Err(Cause::Folder.in_file(path)),
        // A rename would replace it regardless, and source control marks files so on purpose.
        _ if target.metadata().is_ok_and(|about| about.permissions().readonly()) => {
            Err(Cause::ReadOnly.in_file(path))
        }
        Some(folder) if !folder.is_dir() => Err(Cause::Missing.in_file(path)),
        _ => Ok(target),
    }
}

/// Replaces a file whole or not at all, unless it is one of `inputs`.
pub fn write(
    path: &Path,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let target = check_writable(path, inputs)?;
    let buffered = |file: &mut dyn Write| {
        let mut writer = BufWriter::with_capacity(1 << 16, file);
        fill(&mut writer).and_then(|()| writer.flush())
    };
    let written = if target.exists() && !target.is_file() {
        // A device or a pipe is written to, and never replaced.
        File::options().write(true).open(&target).and_then(|mut file| buffered(&mut file))
    } else {
        AtomicWriteFile::open(&target)
            .and_then(|mut file| buffered(&mut file).and_then(|()| file.commit()))
    };
    written.map_err(|error| error.in_file(path))
}

pub fn write_text(path: &Path, inputs: &[PathBuf], text: &str) -> Result<(), FileError> {
    write(path, inputs, |file| file.write_all(text.as_bytes()))
}

/// A file's name without its folder or extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        write_text(&path, &[], "old").unwrap();
        let failed = write(&path, &[], |file| {
            file.write_all(&[0; 1 << 17]).and(Err(io::ErrorKind::StorageFull.into()))
        });
        assert!(failed.is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
