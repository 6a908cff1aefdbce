//! Extensions that are installed, and so need no setting.

use std::fs;

use howdah_interp::locate_extension;

use crate::{HOWDAH, Home};

/// Cargo puts an extension's `.so` beside the test's own binary.
fn built(name: &str) -> String {
    let own = std::env::current_exe().unwrap();
    locate_extension(name.as_ref(), own.parent()).display().to_string()
}

/// The flag that loads an extension at start-up.
pub fn loading(name: &str) -> String {
    format!("-dextension={}", built(name))
}

const FOLDER: &str = ".local/share/howdah/extensions";

fn with_probe() -> Home {
    let home = Home::with(&[]);
    assert_eq!(home.output(&["ext", "install", &built("probe")]), format!("Installed probe as ~/{FOLDER}/probe.so\n"));
    home
}

#[test]
fn an_installed_extension_is_opened_on_first_use() {
    let code = r"function is_open() { return preg_match('/r-xp.*probe.so/', file_get_contents('/proc/self/maps')) > 0; }
        echo json_encode([extension_loaded('probe'), ini_get('probe.fixed'), Howdah\services('shape'), is_open()]);
        echo Probe\halve(8), json_encode(is_open());";
    let home = with_probe();
    let mut command = home.command(HOWDAH, &["-dprobe.greeting=hi", "-r", code]);
    let expected = "[true,\"7\",{\"point\":\"Probe\\\\Point\"},false][hi at the start]4true[hi at the end]bye\n";
    home.check_command(command.env("PROBE_FAREWELL", "bye"), "", (expected, "", 0));
    home.check(&[&loading("probe"), "-r", r"echo Probe\halve(8);"], ("4", "", 0));
}

#[test]
fn extensions_are_listed_and_removed() {
    let home = with_probe();
    assert_eq!(home.output(&["ext", "list"]), format!("probe\t~/{FOLDER}/probe.so\n"));
    home.output(&["ext", "install", &built("probe")]);
    home.check(&["ext", "remove", "../probe"], ("", "howdah: '../probe' is no name for an extension\n", 1));
    assert_eq!(home.output(&["ext", "remove", "probe"]), "Removed probe\n");
    home.check(&["ext", "remove", "probe"], ("", "howdah: no extension named 'probe' is installed\n", 1));
    assert_eq!(home.output(&["ext", "list"]), "");
}

#[test]
fn a_file_that_does_not_load_gets_one_message() {
    let home = Home::with(&[("own/junk.so", "junk")]);
    let junk = "howdah: Unable to load extension 'own/junk.so': it is not a shared library\n";
    home.check(&["ext", "install", "own/junk.so"], ("", junk, 1));
    home.check(&["-dextension_dir=own", "-r", "echo 1;"], ("1", junk, 0));
    home.check(&["-dextension_dir=own", "-dextension=junk", "-r", "echo 1;"], ("1", junk, 0));

    let mut bytes = fs::read(built("pi")).unwrap();
    let (name, taken) = (b"function\tmy_calculate_pi\t", b"function\tarray_multisort\t");
    let start = bytes.windows(name.len()).position(|window| window == name).unwrap();
    bytes[start..][..name.len()].copy_from_slice(taken);
    fs::write(home.path("own/junk.so"), bytes).unwrap();
    let clash = "howdah: Unable to load extension 'own/junk.so': function array_multisort is already declared\n";
    let twice = "echo (int) function_exists('calculate_pi'), (int) function_exists('calculate_pi');";
    home.check(&["-dextension_dir=own", "-r", twice], ("00", clash, 0));
}

#[test]
fn a_sample_beside_the_binary_stays_out_of_the_way() {
    let home = Home::with(&[("bin/other.so", "junk")]);
    fs::copy(built("pi"), home.path("bin/pi.so")).unwrap();
    fs::hard_link(HOWDAH, home.path("bin/howdah"))
        .or_else(|_| fs::copy(HOWDAH, home.path("bin/howdah")).map(drop))
        .unwrap();
    for (flag, expected) in [("-dprecision=14", "0"), ("-dextension=pi", "1")] {
        let arguments = [flag, "-r", "echo (int) function_exists('calculate_pi');"];
        home.check_command(&mut home.command(home.path("bin/howdah"), &arguments), "", (expected, "", 0));
    }
}

#[test]
fn an_observer_sees_calls_and_lines_once_it_is_named() {
    let code = "<?php
        function inner($n) { return intdiv(1, $n); }
        class A { static function outer($n) { return inner($n); } }
        for ($i = 40; $i >= 0; $i--)
            try { A::outer($i); } catch (Error) {}";
    let home = Home::with(&[("a.php", code)]);
    home.output(&["ext", "install", &built("trace")]);
    assert_eq!(home.output(&["a.php"]), "");
    let pass = "~/a.php:5\n~/a.php:5\n-> A::outer\n  ~/a.php:3\n  -> inner\n    ~/a.php:2\n  <- inner\n<- A::outer\n";
    for mode in ["-dJit.Mode=off", "-dJit.Mode=eager"] {
        assert_eq!(home.output(&["-dextension=trace", mode, "a.php"]), format!("~/a.php:4\n{}", pass.repeat(41)));
    }
}

#[test]
fn an_extension_can_ask_the_repo() {
    let code = r"<?php echo json_encode(array_map(Probe\stored(...), [__DIR__, __DIR__ . '/./a.php', 'none']), 64);";
    let home = Home::with(&[("app/a.php", code)]);
    assert_eq!(home.output(&[&loading("probe"), "app/a.php"]), "[[false,null],[false,null],[false,null]]");
    home.output(&["compile", "app", "-o", "app/app.hhbc"]);
    let flags = [&loading("probe"), "-dRepo.Authoritative=true", "-dRepo.Local.Path=app/app.hhbc", "app/a.php"];
    assert_eq!(home.output(&flags), r#"[[true,"~/app/"],[true,"~/app/a.php"],[true,null]]"#);
}
