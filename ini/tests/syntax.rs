//! Texts, and what PHP reads from them.

use howdah_ini::{Item, Name, Parser};

fn check(text: &str, expected: &[&str]) {
    let resolve = |name: Name| match name {
        Name::Constant(b"E_ALL") => Some(b"30719".to_vec()),
        Name::Variable(b"USER") => Some(b"ann".to_vec()),
        _ => None,
    };
    let show = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut parser = Parser::new(text.as_bytes());
    let items = std::iter::from_fn(|| parser.next_item(&resolve)).map(|item| match item {
        Ok(Item::Section(name)) => format!("[{}]", show(&name)),
        Ok(Item::Setting { name, value, .. }) => format!("{}={}", show(name), show(&value)),
        Err(error) => format!("{}: {error}", error.line),
    });
    assert_eq!(items.collect::<Vec<_>>(), expected, "{text}");
}

#[test]
fn lines() {
    check("; note\n[PHP]\r\n a.b = c d ; note\nbare\nempty=\n", &["[PHP]", "a.b=c d", "empty="]);
}

#[test]
fn keywords() {
    check("a=On\nb=none\nc=\"off\"\nd=online", &["a=1", "b=", "c=off", "d=online"]);
}

#[test]
fn expressions() {
    check("a=E_ALL & ~(8 | 2)\nb=1 | 2 & 4\nc=!0\nd=E_NONE ^ -3", &["a=30709", "b=0", "c=1", "d=-3"]);
}

#[test]
fn strings() {
    check(r#"a="x;\"y\n" E_ALL 'E_ALL\'"#, &[r#"a=x;"y\n30719 E_ALL\"#]);
    check("a=\"C:\\\"\nb=\"two\nlines\"", &["a=C:\\", "b=two\nlines"]);
}

#[test]
fn variables() {
    check("a=/home/${USER}/x\nb=\"${NONE:-guest} \\${USER}\"\nc=$5", &["a=/home/ann/x", "b=guest ${USER}", "c=$5"]);
}

#[test]
fn reading_stops_at_an_error() {
    check("a=1\nb=c=d\ne=2", &["a=1", "2: syntax error, unexpected '='"]);
    check(
        "a=\"open",
        &["1: syntax error, unexpected end of file, expecting TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'"],
    );
    check(&format!("a={}", "(".repeat(100_000)), &["1: syntax error, unexpected '('"]);
}
