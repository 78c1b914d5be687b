//! Reading text from a disk, and writing to it safely.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Cause, FileError, Located, ReadError};

/// The largest text file that is read.
const MAX_TEXT_MB: u64 = 256;
/// So many of a file's first bytes tell its kind.
const HEAD_BYTES: u64 = 512;
/// An output is gathered in memory up to this size, and on the disk beyond it.
const SPOOL_BYTES: usize = 32 << 20;
const UNREAL_EXTENSIONS: [&str; 3] = ["uproject", "umap", "uasset"];

/// Reads a file as text, and hands it to `parse`.
pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, ReadError>,
) -> Result<T, FileError> {
    let bytes = read_bytes(path, MAX_TEXT_MB).map_err(|cause| cause.in_file(path))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        Err(Cause::NotText.in_file(path))
    } else if text.trim().is_empty() {
        Err(Cause::Empty.in_file(path))
    } else {
        parse(&text).map_err(|error| error.in_file(path))
    }
}

/// The first bytes of a plain file, which tell its kind. A pipe is left unread.
pub fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        // A file that cannot be read has no kind, and says why when it is read in full.
        _ = file.take(HEAD_BYTES).read_to_end(&mut head);
    }
    head
}

/// Reads a whole file, unless it is larger than `max_mb`.
pub fn read_bytes(path: &Path, max_mb: u64) -> Result<Vec<u8>, Cause> {
    let max_size = max_mb << 20;
    let file = File::open(path)?;
    let stated_size = file.metadata()?.len();
    if stated_size > max_size {
        return Err(Cause::TooLarge(max_mb));
    }
    let mut bytes = Vec::with_capacity(stated_size as usize + 1);
    // A pipe states no size, so the read has a bound of its own.
    file.take(max_size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_size {
        return Err(Cause::TooLarge(max_mb));
    }
    Ok(bytes)
}

/// Checks that [`write`] may and can write to `path`, and gives the file that it would replace.
///
/// This changes nothing on the disk. Call it before any long work whose result goes there.
pub fn check_writable(path: &Path, inputs: &[PathBuf]) -> Result<PathBuf, FileError> {
    // Following links keeps them, and finds an input under another name.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    check_target(&target, inputs).map_err(|cause| cause.in_file(path))?;
    Ok(target)
}

fn check_target(target: &Path, inputs: &[PathBuf]) -> Result<(), Cause> {
    let is_input =
        inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target));
    if is_input || is_unreal_file(target) {
        return Err(Cause::IsInput);
    }
    if target.is_dir() || names_a_folder(target) {
        return Err(Cause::Folder);
    }
    match target.metadata() {
        // A rename would replace it regardless, and source control marks files so on purpose.
        Ok(about) if about.permissions().readonly() => return Err(Cause::ReadOnly),
        // Opening a pipe would wait for its reader, and closing it would end that.
        Ok(about) if !about.is_file() => return Ok(()),
        // Nor does a rename ask whose file it is.
        Ok(_) => drop(File::options().write(true).open(target)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    // Only trying tells whether a folder takes a new file.
    match tempfile::tempfile_in(folder_of(target)) {
        Ok(_) => Ok(()),
        // The library's message names the file that it tried, which means nothing to the user.
        Err(error) => Err(io::Error::from(error.kind()).into()),
    }
}

/// No output of ours belongs in one of Unreal's own files, whether or not it was read.
fn is_unreal_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    UNREAL_EXTENSIONS.iter().any(|own| extension.eq_ignore_ascii_case(own)) && path.exists()
}

/// Whether a path is spelt as a folder, as `out/` is. `Path` itself passes over such an ending.
fn names_a_folder(path: &Path) -> bool {
    let spelling = path.as_os_str().as_encoded_bytes();
    let last = spelling.rsplit(|&byte| std::path::is_separator(byte.into())).next();
    matches!(last, None | Some(b"" | b"." | b".."))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file, whole or not at all, with what `fill` writes. It must not be one of `inputs`.
pub fn write(
    path: &Path,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let target = check_writable(path, inputs)?;
    let written = if target.exists() && !target.is_file() {
        // A device or a pipe is written to, and never replaced.
        File::options().write(true).open(&target).and_then(|file| fill_buffered(file, fill))
    } else {
        replace(&target, fill)
    };
    written.map_err(|error| error.in_file(path))
}

fn fill_buffered(
    file: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    fill(&mut writer)?;
    writer.flush()
}

fn replace(target: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Filling can take minutes. The system removes the spool however the program ends, so Ctrl+C
    // in that time leaves nothing behind.
    let mut spool = tempfile::spooled_tempfile_in(SPOOL_BYTES, folder_of(target));
    fill_buffered(&mut spool, fill)?;
    spool.rewind()?;
    let mut file = AtomicWriteFile::open(target)?;
    io::copy(&mut io::BufReader::with_capacity(1 << 20, spool), &mut file)?;
    file.commit()
}

/// Like [`write`], for text that is at hand.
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

    #[test]
    fn nothing_has_a_name_in_the_folder_until_it_is_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("large.csv");
        let fill = |file: &mut dyn Write| {
            file.write_all(&vec![b'x'; SPOOL_BYTES + 1])?;
            // Windows shows a file that it will delete on closing.
            assert!(cfg!(windows) || std::fs::read_dir(folder.path())?.next().is_none());
            Ok(())
        };
        write(&path, &[], fill).unwrap();
        assert_eq!(path.metadata().unwrap().len(), SPOOL_BYTES as u64 + 1);
    }

    #[test]
    fn a_name_that_ends_as_a_folder_makes_no_file() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["new/", "new/.", "new/.."] {
            let error = write_text(&folder.path().join(name), &[], "text").unwrap_err();
            assert!(matches!(error.error.cause, Cause::Folder), "{name}: {error}");
        }
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
