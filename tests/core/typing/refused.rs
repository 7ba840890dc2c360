//! Anything else is refused with its line and the fix.

use fastrand::Rng;

use super::*;

/// What is changed, into what, and the line and words of the message.
type Mistake = (&'static str, &'static str, usize, &'static str);

const IN_A_PROFILE: &[Mistake] = &[
    ("sight_range", "SIGHT_RANGE", 2, "mean `sight_range`"),
    ("sight_range", "sightRange", 2, "mean `sight_range`"),
    ("sight_range", "sight range", 2, "mean `sight_range`"),
    ("sight_range", "sight-range", 2, "only letters and `_`"),
    ("sight_range", "\"sight_range\"", 2, "name without quotes"),
    ("sight_range", "'sight_range'", 2, "name without quotes"),
    ("uses_cover", "field_promotion", 5, "twice; remove one"),
    (":", " =", 2, "`:` in place of `=`"),
    (":", "", 2, "write `:` and a value after `sight_range`"),
    (":", "：", 2, "full-width"),
    ("25.5,", "25.5;", 2, "`,` in place of `;`"),
    ("25.5,", "25.5", 2, "a `,` is missing"),
    ("25.5,\n", "25.5", 2, "a `,` is missing"),
    ("25.5,", "25.5,,", 2, "extra `,`"),
    ("25.5,", "25.5，", 2, "full-width"),
    ("25.5,", "25.5, ; far", 2, "comment with `//`"),
    ("25.5,", "25.5, -- far", 2, "comment with `//`"),
    ("25.5,", "25.5, / far", 2, "comment with `//`"),
    ("25.5", "25,5", 2, "with a point"),
    ("25.5", "1,000.5", 2, "1500, not 1,500"),
    ("25.5", "1 000", 2, "number alone"),
    ("25.5", "1'000", 2, "number alone"),
    ("25.5", "1.000.5", 2, "number alone"),
    ("25.5", "25.5m", 2, "no unit"),
    ("25.5", "25.5f", 2, "no unit"),
    ("25.5", "25.5 m/s", 2, "no unit"),
    ("25.5", "25°", 2, "no unit"),
    ("25.5", "25 %", 2, "no unit"),
    ("25.5", "51/2", 2, "number alone"),
    ("25.5", "\"25.5\"", 2, "a number without quotes"),
    ("25.5", "'25.5'", 2, "a number without quotes"),
    ("25.5", "far", 2, "`sight_range` must be a number"),
    ("25.5", "", 2, "`sight_range` must be a number"),
    ("25.5", "\u{2212}25.5", 2, "between 0 and 500"),
    ("3", "2.5", 3, "`max_helpers` must be a whole number"),
    ("3", "-1", 3, "a whole number"),
    ("3", "1e1", 3, "a whole number"),
    ("3", "99999999999", 3, "a whole number"),
    ("3", "\"3\"", 3, "a number without quotes"),
    ("3", "3x", 3, "number alone"),
    ("3", "101.0", 3, "between 0 and 100"),
    ("true", "yes", 4, "`field_promotion` must be `true` or"),
    ("true", "1", 4, "`true` or `false`"),
    ("true", "\"true\"", 4, "`false`, without quotes"),
    ("(", "{", 1, "`(` and `)` in place of `{`"),
    (")", "}", 6, "`(` and `)` in place of `{`"),
    ("(", "", 2, "between `(` and `)`"),
    ("(", "My guard\n(", 1, "`//` before any comment"),
    ("(", "[profile]", 1, "between `(` and `)`"),
    (")", "", 5, "a closing `)` is missing"),
    (")", "))", 6, "remove what follows"),
    (")", ");", 6, "remove what follows"),
    (PROFILE, "", 1, "empty"),
];

const IN_A_ROLE: &[Mistake] = &[
    ("\"Door\"", "“Door”", 3, "straight double quotes"),
    ("\"Door\"", "„Door“", 3, "straight double quotes"),
    ("\"Door\"", "'Door'", 3, "straight double quotes"),
    ("\"Door\"", "Door", 3, "`anchor` must be text between"),
    ("\"Door\"", "../Front Door", 3, "straight double quotes"),
    ("\"Door\"", "^\"Door\"", 3, "straight double quotes"),
    ("\"Door\"", "NodePath(\"Door\")", 3, "such as \"Door\""),
    ("\"Door\"", "\"Door”", 3, "a closing `\"` is missing"),
    ("\"Door\"", "\"Door", 3, "a closing `\"` is missing"),
    ("\"open\"", "\"open", 4, "a closing `\"` is missing"),
    ("Door", "the \"big\" door", 3, "is written `\\\"`"),
    ("Door", "Hall\\Door", 3, "`/` in a path"),
    ("\"Door\",", "\"Door\"", 3, "a `,` is missing"),
    ("\"Door\",", "\"Door\";", 3, "`,` in place of `;`"),
    ("Work", "Wrok", 3, "use GoTo, Face"),
    ("Work", "\"Wrok\"", 3, "use GoTo, Face"),
    ("Work", "StepKind::Work", 3, "use GoTo, Face"),
    ("Work", "'Work'", 3, "a name without quotes"),
    ("Work", "3", 3, "a name without quotes"),
    ("12", "12s", 3, "no unit"),
    ("12", "0:12", 3, "number alone"),
    ("12", "-12", 3, "`duration` is -12"),
    ("action: \"open\"", "duration: 1e9", 4, "between 0 and"),
    ("12),", "12)", 3, "a `,` is missing"),
    ("12),", "12,", 4, "a closing `)` is missing"),
    ("\"open\"),", "\"open\"", 5, "a closing `)` is missing"),
    ("(kind: Work", "kind: Work", 3, "between `(` and `)`"),
    ("(kind: Work", "{kind: Work", 3, "in place of `{`"),
    ("[", "(", 2, "a list between `[` and `]`"),
    ("],", "),", 5, "a closing `]` is missing"),
    ("],", "", 6, "a closing `]` is missing"),
];

/// Each would mislead a search of the raw text.
const REMARKS: [&str; 8] = [
    ":(",
    ":)))",
    "1,5",
    "it's \"so",
    "{a = b;}",
    "“x” ]",
    "duration: -1",
    "sight_range: 999",
];

type Reader = fn(&str) -> Option<TextError>;
const READ_PROFILE: Reader = |text| Profile::from_ron_bytes(text.as_bytes()).err();
const READ_ROLE: Reader = |text| Role::from_ron_bytes(text.as_bytes()).err();

/// Each mistaken text, its reader, and the line and words of its message.
fn mistakes() -> impl Iterator<Item = (String, Reader, usize, &'static str)> {
    let apply =
        |text, read, &(from, to, line, fix): &Mistake| (with(text, from, to), read, line, fix);
    let profiles = (IN_A_PROFILE.iter()).map(move |it| apply(PROFILE, READ_PROFILE, it));
    profiles.chain(IN_A_ROLE.iter().map(move |it| apply(ROLE, READ_ROLE, it)))
}

#[test]
fn each_mistake_gets_its_line_and_its_fix() {
    let mut wrong = Vec::new();
    for (text, read, line, fix) in mistakes() {
        let error = read(&text);
        if !(error.as_ref()).is_some_and(|it| it.line == line && it.cause.contains(fix)) {
            wrong.push(format!("{text}wants line {line}: {fix}\ngot {error:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn no_comment_changes_the_message() {
    for (text, read, ..) in mistakes() {
        for remark in REMARKS {
            for commented in [
                text.replace('\n', &format!(" // {remark}\n")),
                text.replace('\n', &format!(" # {remark}\n")),
                text.replace('\n', &format!(" /* {remark} */\n")),
                format!("/* {remark} /* {remark} */ */ {text}"),
            ] {
                assert_eq!(read(&commented), read(&text), "{commented}");
            }
        }
    }
}

#[test]
fn no_text_in_quotes_changes_the_message() {
    for (text, read, ..) in mistakes().filter(|(text, ..)| text.contains("\"open\"")) {
        for remark in REMARKS.into_iter().chain(["// /* #"]) {
            let reworded = text.replace("\"open\"", &format!("{remark:?}"));
            assert_eq!(read(&reworded), read(&text), "{reworded}");
        }
    }
}

#[test]
fn an_unclosed_comment_is_blamed_where_it_opens() {
    for (from, to) in [("3,", "3, /* few"), ("3", "/* /* few */ 3")] {
        let error = READ_PROFILE(&with(PROFILE, from, to)).unwrap();
        assert!(error.line == 3 && error.cause.contains("`*/`"), "{error}");
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for (text, read) in [(PROFILE, READ_PROFILE), (ROLE, READ_ROLE)] {
        for end in 0..text.trim_end().len() {
            assert!(read(&text[..end]).is_some(), "{}", &text[..end]);
        }
    }
}

#[test]
fn random_damage_is_read_in_range_or_refused_on_a_line_of_the_file() {
    let scraps: Vec<&str> = "( ) [ ] , : \" \\ r# r\" # #![ /* */ // \n ü \u{200b} \0 . - 9 kind"
        .split(' ')
        .collect();
    for seed in 0..20_000 {
        let mut random = Rng::with_seed(seed);
        let mut bytes = ROLE.as_bytes().to_vec();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..bytes.len());
            let end = bytes.len().min(start + random.usize(..4));
            bytes.splice(start..end, scraps[random.usize(..scraps.len())].bytes());
        }
        let lines = bytes.split(|&byte| byte == b'\n').count();
        match Role::from_ron_bytes(&bytes) {
            Ok(mut role) => assert_eq!(role.repair(), [], "seed {seed}"),
            Err(error) => assert!((1..=lines).contains(&error.line), "seed {seed}"),
        }
    }
}
