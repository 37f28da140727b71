use crate::addon::{Intake, MAX_FILES};
use crate::{Addon, Problem, Progress, Report, Stage};
use std::io::{Read, Seek, SeekFrom};
use zip::ZipArchive;
use zip::result::ZipError;

const MAX_ZIP: u64 = 1 << 30;

impl Addon {
    /// Only the text is read and inflated, so the zip need not be in memory.
    pub fn from_zip(mut zip: impl Read + Seek, report: Report) -> Result<Self, Problem> {
        if zip.seek(SeekFrom::End(0)).map_err(|_| Problem::NotAZip)? > MAX_ZIP {
            return Err(Problem::ZipTooLarge);
        }
        let mut start = [0; 2];
        zip.rewind()
            .and_then(|()| zip.read_exact(&mut start))
            .ok()
            .filter(|()| start == *b"PK")
            .ok_or(Problem::NotAZip)?;
        let mut archive = ZipArchive::new(zip).map_err(|_| Problem::DamagedZip)?;
        let (total, mut intake, mut bytes) = (archive.len(), Intake::default(), Vec::new());
        if total > MAX_FILES {
            return Err(Problem::TooManyFiles);
        }
        for done in 0..total {
            report(Progress { stage: Stage::Unpacking, done, total });
            let path = archive.name_for_index(done).and_then(Result::ok).ok_or(Problem::DamagedZip)?.into_owned();
            bytes.clear();
            if Self::is_text(&path) {
                let file = archive.by_index(done).map_err(|error| match error {
                    ZipError::Io(_) | ZipError::InvalidArchive(_) => Problem::DamagedFile(path.clone()),
                    _ => Problem::Locked(path.clone()),
                })?;
                if file.size() > intake.room() as u64 {
                    return Err(Problem::TooMuchText(path));
                }
                // The stated size may be a lie.
                let read = file.take(intake.room() as u64 + 1).read_to_end(&mut bytes);
                read.map_err(|_| Problem::DamagedFile(path.clone()))?;
            }
            if !path.ends_with(['/', '\\']) {
                intake.add(&path, &bytes)?;
            }
        }
        intake.finish()
    }
}
