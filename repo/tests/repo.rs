//! Each option and each promise, on files in a scratch folder.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use howdah_repo::{FileKey, Options, Origin, Repo, SourceKey, StoredUnit};
use rusqlite::Connection;

const SCHEMA: &str = "0000000000000000000000000000000000000001";
const HOME_REPO: &str = ".hhvm.hhbc";
const LOCAL_REPO: &str = "main.php.hhbc";

type Settings<'a> = &'a [(&'a str, &'a str)];

/// A home folder with a script in it. In a setting's value, `~` stands for it.
struct Home(tempfile::TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A name in capitals is an environment variable.
    fn open_schema(&self, schema: &str, settings: Settings) -> Repo {
        let expand = |value: &str| value.replace('~', self.0.path().to_str().unwrap());
        let variable = |name| settings.iter().chain(&[("HOME", "~")]).find(|setting| setting.0 == name);
        let mut options = Options::from_environment(|name| Some(expand(variable(name)?.1).into())).unwrap();
        options.set_script(self.path("main.php"));
        for (name, value) in settings.iter().filter(|(name, _)| name.starts_with("Repo.")) {
            options.set(name, expand(value)).unwrap();
        }
        Repo::new(options, schema.parse().unwrap())
    }

    fn open(&self, settings: Settings) -> Repo {
        self.open_schema(SCHEMA, settings)
    }

    fn sqlite(&self, name: &str) -> Connection {
        Connection::open(self.path(name)).unwrap()
    }

    /// The files that have been written to.
    fn repos(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        let written = entries.filter(|entry| entry.metadata().unwrap().len() > 0);
        written.map(|entry| entry.file_name().into_string().unwrap()).collect()
    }
}

fn key(source: &str) -> SourceKey {
    SourceKey::new(b"", source.as_bytes())
}

fn bytecode(source: &str) -> Vec<u8> {
    source.repeat(1000).into()
}

fn store_from(repo: &mut Repo, source: &str, origin: Origin) {
    repo.store(&key(source), StoredUnit { bytecode: bytecode(source), ..StoredUnit::default() }, origin);
}

fn store(repo: &mut Repo, source: &str) {
    store_from(repo, source, Origin::File(None));
}

/// A lookup may miss, but must never give other bytes.
fn has(repo: &mut Repo, source: &str) -> bool {
    let found = repo.find_source(&key(source), &Origin::File(None));
    found.inspect(|found| assert!(*found == bytecode(source), "wrong bytecode for {source}")).is_some()
}

#[test]
fn units_go_where_the_options_say() {
    const NAMED: (&str, &str) = ("Repo.Central.Path", "~/named");
    const VARIABLE: (&str, &str) = ("HHVM_REPO_CENTRAL_PATH", "~/variable");
    const LOCAL: (&str, &str) = ("Repo.Local.Mode", "rw");
    const NO_FALLBACK: (&str, &str) = ("Repo.AllowFallbackPath", "false");
    let [file, eval]: [fn() -> Origin; 2] = [|| Origin::File(None), || Origin::Eval];
    let expanded = format!("{SCHEMA}.%{{schema}}");
    let cases: &[(Settings, _, &[&str])] = &[
        (&[], file, &[HOME_REPO]),
        (&[NAMED, VARIABLE], file, &["named"]),
        (&[("Repo.Central.Path", "~/missing/repo"), VARIABLE], file, &["variable"]),
        (&[("Repo.Central.Path", "~")], file, &[HOME_REPO]),
        (&[("Repo.Central.Path", "~/%{schema}.%{schema}")], file, &[&expanded]),
        (&[NO_FALLBACK, LOCAL], file, &[]),
        (&[NO_FALLBACK, VARIABLE], file, &["variable"]),
        (&[("Repo.Commit", "false")], file, &[]),
        (&[("Repo.Journal", "memory")], file, &[HOME_REPO]),
        (
            &[("Repo.Journal", "delete"), ("Repo.Commit", "true"), ("Repo.AllowFallbackPath", "true")],
            file,
            &[HOME_REPO],
        ),
        (&[("Repo.Local.Mode", "r-")], file, &[HOME_REPO]),
        (&[LOCAL], file, &[LOCAL_REPO]),
        (&[LOCAL, ("Repo.Local.Path", "~/%{schema}")], file, &[SCHEMA]),
        (&[LOCAL, ("Repo.Local.Path", "~/missing/repo")], file, &[HOME_REPO]),
        (&[LOCAL, ("Repo.Eval.Mode", "readonly")], eval, &[]),
        (&[("HHVM_REPO_LOCAL_MODE", "rw"), ("HHVM_REPO_LOCAL_PATH", "~/a")], file, &["a"]),
        (&[LOCAL, ("HHVM_REPO_LOCAL_PATH", "~/a"), ("Repo.Local.Path", "~/b")], file, &["b"]),
        (&[("HHVM_REPO_LOCAL_MODE", "rw"), ("Repo.Local.Mode", "--")], file, &[HOME_REPO]),
        (&[LOCAL], eval, &[]),
        (&[LOCAL, ("Repo.Eval.Mode", "local")], eval, &[LOCAL_REPO]),
        (&[("Repo.Eval.Mode", "local")], eval, &[HOME_REPO]),
        (&[LOCAL, ("Repo.Eval.Mode", "central")], eval, &[HOME_REPO]),
    ];
    for &(settings, origin, files) in cases {
        let home = Home::new();
        store_from(&mut home.open(settings), "a", origin());
        assert_eq!(home.repos(), files, "{settings:?}");
        assert_eq!(has(&mut home.open(settings), "a"), !files.is_empty(), "{settings:?}");
    }
}

#[test]
fn a_local_repo_is_read_unless_it_is_ignored() {
    let home = Home::new();
    store(&mut home.open(&[("Repo.Local.Mode", "rw")]), "a");
    assert!(has(&mut home.open(&[]), "a"));
    assert!(!has(&mut home.open(&[("Repo.Local.Mode", "--")]), "a"));
}

#[test]
fn bad_settings_name_the_valid_choices() {
    for (name, value, ending) in [
        ("Repo.Comit", "1", "Repo.DebugInfo, Repo.Authoritative"),
        ("Repo.Eval.Mode", "all", "expected one of readonly, local, central"),
        ("Repo.Journal", "wal", "expected one of delete, memory"),
        ("Repo.Commit", "maybe", "expected one of true, false"),
        ("Repo.Local.Mode", "w", "expected one of r-, rw, --"),
        ("Repo.Central.FileMode", "0999", "expected an octal mode, such as 0640"),
        ("Repo.Central.FileUser", "no such user", "expected a user's name or id"),
        ("Repo.Central.MaxSize", "99999999999G", "with or without K, M or G"),
    ] {
        let message = Options::default().set(name, value).unwrap_err().to_string();
        assert!(message.contains(name) && message.ends_with(ending), "{message}");
    }
}

#[test]
fn the_central_repo_gets_its_mode() {
    let home = Home::new();
    for (settings, mode) in [(&[][..], 0o600), (&[("Repo.Central.FileMode", "0640")], 0o640)] {
        store(&mut home.open(settings), "a");
        assert_eq!(home.path(HOME_REPO).metadata().unwrap().mode() & 0o777, mode);
    }
}

#[test]
fn the_central_repo_gets_its_owner_where_that_is_permitted() {
    let home = Home::new();
    store(&mut home.open(&[("Repo.Central.FileUser", "4321"), ("Repo.Central.FileGroup", "8765")]), "a");
    let owner = |name| home.path(name).metadata().map(|file| (file.uid(), file.gid())).unwrap();
    let is_root = owner(".").0 == 0;
    assert_eq!(owner(HOME_REPO), if is_root { (4321, 8765) } else { owner(".") });
    // A default repo that is another user's is not trusted.
    assert_eq!(has(&mut home.open(&[]), "a"), !is_root);
}

#[test]
fn the_local_repo_is_searched_first_and_evals_are_always_looked_up() {
    let home = Home::new();
    store(&mut home.open(&[]), "a");
    let local = StoredUnit { bytecode: b"local".into(), ..StoredUnit::default() };
    home.open(&[("Repo.Local.Mode", "rw")]).store(&key("a"), local, Origin::File(None));
    assert_eq!(home.open(&[]).find_source(&key("a"), &Origin::Eval), Some(b"local".into()));

    fs::set_permissions(home.path(LOCAL_REPO), fs::Permissions::from_mode(0o664)).unwrap();
    assert!(has(&mut home.open(&[]), "a"), "a local repo that its group can write is passed over");
}

#[test]
fn a_repo_that_others_can_write_is_used_only_if_named() {
    let home = Home::new();
    store(&mut home.open(&[]), "a");
    fs::set_permissions(home.path(HOME_REPO), fs::Permissions::from_mode(0o666)).unwrap();
    assert!(!has(&mut home.open(&[]), "a"));
    assert!(has(&mut home.open(&[("Repo.Central.Path", "~/.hhvm.hhbc")]), "a"));
}

#[test]
fn a_file_is_found_until_its_status_or_the_settings_change() {
    let file = |settings: &[u8], status| FileKey::new(settings, Path::new("/a.php"), status);
    let (home, original) = (Home::new(), file(b"", Some(b"old")));
    store(&mut home.open(&[]), "a");
    assert_eq!(home.open(&[]).find_file(&original), None);
    home.open(&[]).find_source(&key("a"), &Origin::File(Some(original.clone())));

    let mut repo = home.open(&[]);
    assert_eq!(repo.find_file(&original), Some(bytecode("a")));
    for other in [file(b"", Some(b"new")), file(b"", None), file(b"other", Some(b"old"))] {
        assert_eq!(repo.find_file(&other), None, "{other:?}");
    }
}

#[test]
fn finding_what_is_known_writes_nothing() {
    let (home, origin) = (Home::new(), Origin::File(Some(FileKey::new(b"", Path::new("/a.php"), None))));
    store_from(&mut home.open(&[]), "a", origin.clone());
    let before = fs::read(home.path(HOME_REPO)).unwrap();
    assert!(home.open(&[]).find_source(&key("a"), &origin).is_some());
    assert!(fs::read(home.path(HOME_REPO)).unwrap() == before);
}

#[test]
fn a_matching_md5_is_not_enough() {
    let home = Home::new();
    store(&mut home.open(&[]), "a");
    store(&mut home.open(&[]), "b");
    let give_b_the_md5_of_a =
        format!("UPDATE OR REPLACE Unit_{SCHEMA} SET md5 = (SELECT md5 FROM Unit_{SCHEMA} WHERE unitSn = 1)");
    home.sqlite(HOME_REPO).execute_batch(&give_b_the_md5_of_a).unwrap();
    assert!(!has(&mut home.open(&[]), "a"));
    store(&mut home.open(&[]), "a");
    assert!(has(&mut home.open(&[]), "a"));
}

#[test]
fn nobody_waits_for_a_lock_and_nobody_keeps_one() {
    let home = Home::new();
    store(&mut home.open(&[]), "a");
    let (other, mut repo, start) = (home.sqlite(HOME_REPO), home.open(&[]), Instant::now());
    other.busy_timeout(Duration::ZERO).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert!(has(&mut repo, "a"), "until it has something to store, it takes no lock");
    store(&mut repo, "b");
    repo.flush();
    assert!(!has(&mut repo, "a"));
    assert!(start.elapsed() < Duration::from_secs(4), "SQLite's own timeout is five seconds");
    other.execute_batch("COMMIT").unwrap();
    assert!(has(&mut repo, "a"));
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
}

#[test]
fn racing_writers_leave_whole_units() {
    let home = Home::new();
    let sources: Vec<_> = (0..16).map(|number| format!("source {number}")).collect();
    std::thread::scope(|scope| {
        for source in &sources {
            scope.spawn(|| {
                while !has(&mut home.open(&[]), source) {
                    store(&mut home.open(&[]), source);
                }
            });
        }
    });
    assert!(sources.iter().all(|source| has(&mut home.open(&[]), source)));
}

#[test]
fn a_writer_notices_tables_that_were_made_after_it_opened() {
    let home = Home::new();
    let mut early = home.open(&[]);
    store(&mut early, "a");
    store(&mut home.open(&[]), "b");
    early.flush();
    assert!(has(&mut home.open(&[]), "a") && has(&mut home.open(&[]), "b"));
}

#[test]
fn damage_only_causes_misses() {
    let home = Home::new();
    let sources = ["first", "second", "third"];
    sources.iter().for_each(|source| store(&mut home.open(&[]), source));
    let intact = fs::read(home.path(HOME_REPO)).unwrap();
    let mut misses = 0;
    for at in (0..200).chain((200..intact.len()).step_by(211)) {
        let mut flipped = intact.clone();
        flipped[at] ^= 0x55;
        for damaged in [&flipped, &intact[..at]] {
            fs::write(home.path(HOME_REPO), damaged).unwrap();
            let mut repo = home.open(&[]);
            misses += sources.iter().filter(|source| !has(&mut repo, source)).count();
            // The default repo mends itself, at the latest after a run that met the damage.
            let is_mended = (0..3).any(|_| {
                store(&mut home.open(&[]), "first");
                has(&mut home.open(&[]), "first")
            });
            assert!(is_mended, "damage at byte {at} of {}", damaged.len());
        }
    }
    assert!(misses > 0);
}

#[test]
fn a_named_file_that_is_no_database_is_left_alone() {
    for content in ["\n", "notes", &"long notes".repeat(1000)] {
        let home = Home::new();
        fs::write(home.path("notes"), content).unwrap();
        store(&mut home.open(&[("Repo.Central.Path", "~/notes"), ("Repo.Central.FileMode", "0400")]), "a");
        assert_eq!(fs::read_to_string(home.path("notes")).unwrap(), content);
        assert!(!home.path("notes").metadata().unwrap().permissions().readonly());
    }
}

#[test]
fn the_oldest_schemas_and_units_go_but_no_other_products() {
    let home = Home::new();
    let schema = |number: u32| format!("{number:040x}");
    let foreign = format!("magic_{}", schema(99));
    store(&mut home.open(&[]), "a");
    home.sqlite(HOME_REPO).execute_batch(&format!("CREATE TABLE {foreign} AS SELECT 'other' AS product")).unwrap();

    (2..=9).for_each(|number| store(&mut home.open_schema(&schema(number), &[]), "a"));
    let kept = || (1..=9).filter(|&number| has(&mut home.open_schema(&schema(number), &[]), "a")).collect::<Vec<_>>();
    assert_eq!(kept(), Vec::from_iter(2..=9));

    let source = |number| format!("source {number}");
    let small = || home.open(&[("Repo.Central.MaxSize", "200K")]);
    (0..60).for_each(|number| store(&mut small(), &source(number)));
    assert_eq!(kept(), []);
    assert!(!has(&mut small(), &source(0)) && has(&mut small(), &source(59)));
    assert!(home.path(HOME_REPO).metadata().unwrap().len() < 240 << 10);
    assert!(home.sqlite(HOME_REPO).table_exists(None, foreign.as_str()).unwrap());
}
