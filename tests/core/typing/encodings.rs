//! The bytes that editors make of the same text.

use super::*;

/// UTF-8 and both kinds of UTF-16, with and without a mark, and with each kind of line end.
fn in_every_unicode_form(text: &str) -> Vec<Vec<u8>> {
    let mut forms = Vec::new();
    for mark in ["", "\u{feff}", "\u{feff}\u{feff}"] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = format!("{mark}{}", text.replace('\n', line_end));
            forms.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            forms.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            forms.push(text.into_bytes());
        }
    }
    forms
}

/// The same as Windows-1252 for these letters.
fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[test]
fn every_unicode_form_gives_the_same_letters() {
    // In UTF-16, Т holds the byte of a quote, 上 that of a line end, and 中 two ASCII letters.
    for anchor in ["Door", "Tür", "Трап", "上中", "🚪", "\u{fffd}"] {
        let text = format!("// {anchor} (\n{}", with(ROLE, "Door", anchor));
        for bytes in in_every_unicode_form(&text) {
            assert_eq!(Role::from_ron_bytes(&bytes), Ok(role(anchor)), "{bytes:?}");
        }
    }
}

#[test]
fn a_fault_is_on_the_same_line_in_every_form() {
    for bytes in in_every_unicode_form(&with(PROFILE, "true", "maybe")) {
        assert_eq!(Profile::from_ron_bytes(&bytes).unwrap_err().line, 4);
    }
}

#[test]
fn a_one_byte_line_end_added_to_utf_16_does_no_harm() {
    let mut bytes: Vec<u8> = PROFILE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    bytes.push(b'\n');
    assert_eq!(Profile::from_ron_bytes(&bytes), Ok(profile()));
}

#[test]
fn a_code_page_does_no_harm_in_a_comment() {
    for comment in ["// Tür é\n", "/* Tür é*/", "/* /* ü */ \"ß\n */", "# Tür\n"] {
        let text = with(ROLE, "tether", &format!("{comment} tether"));
        assert_eq!(Role::from_ron_bytes(&latin_1(&text)), Ok(role("Door")));
    }
}

#[test]
fn a_code_page_anywhere_else_is_refused_with_its_line() {
    for (from, to, line) in [
        ("Door", "Tür", 4),
        ("Door", "Café", 4),
        ("Door", "a//ü", 4),
        ("open", "#ö", 5),
        ("tether: ", "tether:\u{a0}", 7),
    ] {
        let text = format!("// Für die Tür\n{}", with(ROLE, from, to));
        let error = Role::from_ron_bytes(&latin_1(&text)).unwrap_err();
        assert_eq!(error.line, line, "{text}");
        assert!(error.cause.contains("save the file as UTF-8"), "{error}");
    }
}
