//! The forms in which add-ons and saves reach users: archives, encodings and line endings.

use skirmish_addon::{Addon, Contents, Identified, Library, Problem, identify};
use skirmish_archive::Problem as Packing;
use skirmish_import::Save;
use std::io::{Cursor, Write};

const FORD: &str = include_str!("../../../tests/saves/ford.cfg");
const PIKE: &str = "# A boy.\n[unit_type]\nid=Pike\nname=Пика\nhitpoints=21\n[/unit_type]\n";
const PICTURE: &[u8] = b"\x89PNG\0\0";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zip(files: Files) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn tar(files: Files) -> Vec<u8> {
    let mut writer = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        writer.append_data(&mut header, path, *bytes).unwrap();
    }
    writer.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut packer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

fn addon(file: &[u8]) -> Result<Addon, Problem> {
    Addon::from_file(Cursor::new(file), &mut |_| {})
}

fn read(addon: &Addon) -> Contents {
    Library::new(skirmish_data::core_catalog(), [addon]).contents(addon, &mut |_| {}).unwrap()
}

fn notes(contents: &Contents) -> Vec<String> {
    contents.notes.iter().map(ToString::to_string).collect()
}

fn units_on_map(file: &[u8]) -> Result<usize, String> {
    let game = Save::read(file).and_then(|save| save.open(skirmish_data::core_catalog()));
    game.map(|game| game.view.units().len()).map_err(|problem| problem.to_string())
}

fn told(file: &[u8]) -> String {
    match identify(Cursor::new(file), "my_file.tar.gz", &mut |_| {}) {
        Ok(Identified::Save) => "save".to_owned(),
        Ok(Identified::Units(_)) => "units".to_owned(),
        Ok(Identified::Addon(addon)) => format!("add-on {}", addon.name()),
        Ok(Identified::Saves(found, addon)) => {
            let paths: Vec<_> = found.saves.into_iter().map(|(path, _)| path).collect();
            format!("{paths:?}, {} unread, {:?}", found.unread.len(), addon.as_ref().map(Addon::name))
        }
        Err(problem) => problem.to_string(),
    }
}

#[test]
fn a_tar_holds_the_same_as_a_zip_however_it_is_packed() {
    let long_path = format!("Own/{}/pike.cfg", "deep/".repeat(40).trim_end_matches('/'));
    let main = format!("[units]{{~add-ons/{long_path}}}[/units]");
    let files = [("Own/_main.cfg", main.as_bytes()), ("Own/a.png", PICTURE), (&long_path, PIKE.as_bytes())];
    let (expected, plain) = (addon(&zip(&files)).unwrap(), tar(&files));
    assert_eq!(read(&expected).units[0].max_hp, 21);
    for packed in [gzip(&plain), bzip2(&plain), gzip(&bzip2(&plain)), gzip(&zip(&files)), plain] {
        assert_eq!(addon(&packed).as_ref(), Ok(&expected));
    }
}

#[test]
fn a_damaged_or_endless_tar_is_refused() {
    let plain = tar(&[("a.png", &[7; 2000]), ("a.cfg", PIKE.as_bytes())]);
    let mut wrong_sum = gzip(&plain);
    *wrong_sum.iter_mut().nth_back(5).unwrap() ^= 1;
    for damaged in [&plain[..1000], &plain[..3090], &bzip2(&plain)[..60], &wrong_sum] {
        assert_eq!(addon(damaged), Err(Packing::Damaged.into()));
    }
    let header = |kind, size| {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        [header.as_bytes(), &[b'a'; 2 << 20][..]].concat()
    };
    assert_eq!(addon(&header(tar::EntryType::Regular, 2 << 30)), Err(Packing::TooLarge.into()));
    assert_eq!(addon(&header(tar::EntryType::GNULongName, 2 << 30)), Err(Packing::Damaged.into()));
}

#[test]
fn what_cannot_be_unpacked_is_named() {
    let with_field = |offset: usize, value: u8| {
        let mut packed = zip(&[("a.cfg", FORD.as_bytes())]);
        let listed = packed.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        (packed[offset], packed[listed + offset + 2]) = (value, value);
        packed
    };
    for (file, words) in [
        (b"7z\xbc\xaf\x27\x1c\0\x04".to_vec(), "the format 7z"),
        (b"Rar!\x1a\x07\x01\0".to_vec(), "the format RAR"),
        (b"\xfd7zXZ\0".to_vec(), "the format xz"),
        (with_field(8, 14), "“a.cfg” in the zip has the unusual packing LZMA"),
        (with_field(8, 9), "the unusual packing Deflate64"),
        (with_field(6, 1), "“a.cfg” in the zip has a password"),
    ] {
        for said in [addon(&file).unwrap_err().to_string(), units_on_map(&file).unwrap_err(), told(&file)] {
            assert!(said.contains(words), "{said}");
        }
    }
}

#[test]
fn a_save_is_found_among_other_files() {
    let (save, readme) = (gzip(FORD.as_bytes()), ("readme.txt", &b"Look at turn 3."[..]));
    assert_eq!(units_on_map(&zip(&[readme, ("shot.png", PICTURE), ("saves/ford.gz", &save)])), Ok(3));
    assert_eq!(units_on_map(&bzip2(&tar(&[("ford", FORD.as_bytes()), readme]))), Ok(3));
    let refusal = |files: Files| units_on_map(&zip(files)).unwrap_err();
    assert_eq!(refusal(&[readme]), "This archive holds no saved game.");
    assert_eq!(refusal(&[("a.gz", &save[..99])]), "The file “a.gz” in the archive is damaged.");
    assert!(refusal(&[("a.gz", &save), ("b.gz", &save)]).contains("several saved games: a.gz, b.gz."));
}

#[test]
fn a_file_is_told_by_its_content() {
    let (save, pike) = (gzip(FORD.as_bytes()), PIKE.as_bytes());
    let list = r#"{"format": "skirmish-units", "version": 1, "units": []}"#;
    for (file, expected) in [
        (save.clone(), "save"),
        (FORD[..150].into(), "save"),
        (utf16(list, u16::to_le_bytes), "units"),
        (gzip(pike), "add-on Pike"),
        (tar(&[("units/a.cfg", pike)]), "add-on my file"),
        (zip(&[("Own/_main.cfg", pike), ("Own/test.gz", &save)]), "add-on Own"),
        (zip(&[("Own/_main.cfg", pike), ("a.gz", &save)]), r#"["a.gz"], 0 unread, Some("Own")"#),
        (zip(&[("a.cfg", FORD.as_bytes()), ("b.gz", &save[..99])]), r#"["a.cfg"], 1 unread, None"#),
        (zip(&[("a.png", PICTURE)]), "This archive holds no saved game, and no .cfg file of an add-on."),
        (PICTURE.into(), &Problem::UnknownFile.to_string()),
        (Vec::new(), "The file is empty."),
    ] {
        assert_eq!(told(&file), expected);
    }
}

#[test]
fn text_reads_alike_alone_and_in_a_zip() {
    let forms = |text: &str| {
        [
            format!("\u{feff}{text}").into_bytes(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            utf16(text, u16::to_le_bytes),
            utf16(&text.replace('\n', "\r\n"), u16::to_be_bytes),
        ]
    };
    for file in forms(PIKE).into_iter().flat_map(|form| [zip(&[("a.cfg", &form)]), form]) {
        let contents = read(&addon(&file).unwrap());
        assert_eq!((contents.units[0].type_name(), contents.units[0].max_hp, contents.notes), ("Пика", 21, vec![]));
    }
    assert_eq!(forms(FORD).map(|form| units_on_map(&form).unwrap()), [3; 5]);
}

#[test]
fn a_file_that_is_not_valid_text_is_named() {
    let windows_1251 = b"[unit_type]\nid=Pike\nname=\xcf\xe8\xea\xe0\n[/unit_type]";
    let addon = addon(&zip(&[("Own/pike.cfg", windows_1251), ("Own/readme.txt", b"\xcf\xe8")])).unwrap();
    let note = "“Own/pike.cfg” is not valid UTF-8, so some of its letters are lost. Save it as UTF-8.";
    assert_eq!(notes(&read(&Addon::from_stored(&addon.to_stored()).unwrap())), [note]);
    let game =
        Save::read(&[b"# \xcf\xe8\n", FORD.as_bytes()].concat()).unwrap().open(skirmish_data::core_catalog()).unwrap();
    assert!(game.notes.first().unwrap().to_string().contains("not valid UTF-8"));
}

#[test]
fn no_unit_is_an_error_that_gives_its_cause() {
    let check = |main: &str| read(&addon(&zip(&[("Own/_main.cfg", main.as_bytes())])).unwrap()).check_has_units();
    assert_eq!(check("#define A\n#enddef").unwrap_err().to_string(), "No unit type was found in it.");
    assert_eq!(
        check("{./units}").unwrap_err().to_string(),
        "No unit type was found in it: Own/_main.cfg:1: The file “./units” is missing."
    );
    assert_eq!(check("[era]\nid=e\n[multiplayer_side]\nrecruit=Mage\n[/multiplayer_side][/era]"), Ok(()));
}

#[test]
fn the_first_stored_format_is_read() {
    let (parts, files) = (vec![("Own", "Own", "1.0")], vec![("~add-ons/Own/a.cfg", PIKE)]);
    let stored = [&b"skirmish add-on\x01"[..], &gzip(&postcard::to_stdvec(&(parts, files)).unwrap())].concat();
    let addon = Addon::from_stored(&stored).unwrap();
    assert_eq!((addon.version(), read(&addon).units[0].max_hp), ("1.0", 21));
}
