//! What each declaration becomes.

use howdah_ext_gen::{Backend, Package, SourceFile, generate, manifest};

fn file(code: &str) -> [SourceFile; 1] {
    [SourceFile::new("area/file.php", format!("<?php\n{code}"))]
}

/// Expects the last trait method that the declarations ask for, or else their error.
fn check(code: &str, expected: &str) {
    for backend in [Backend::Linked, Backend::Loadable] {
        let actual = match generate(&file(code), backend) {
            Ok(generated) => {
                let method = generated.modules[0].text.lines().rfind(|line| line.starts_with("    fn ")).unwrap();
                method.trim().replace("cx: &mut api::Context", "cx").replace("api::", "")
            }
            Err(error) => error.to_string(),
        };
        assert_eq!(actual, expected, "{code}");
    }
}

#[test]
fn parameters() {
    for (php, rust) in [
        ("int $n", "n: i64"),
        ("float $camelCase = 1", "camel_case: f64"),
        ("bool $type", "r#type: bool"),
        ("string $self", "self_: &Str"),
        ("?array $a", "a: Option<&Array>"),
        ("null|Closure $a", "a: Option<&Object>"),
        ("callable $a", "a: &Callable"),
        ("int|string|null $a", "a: &Value"),
        ("$a", "a: &Value"),
        ("array &$a", "a: &Ref"),
        ("&$a = null", "a: Option<&Ref>"),
        ("#[PreferRef] &$a", "a: &Value"),
        ("#[Optional] ?int $a", "a: Option<Option<i64>>"),
        ("int ...$a", "a: &[Value]"),
    ] {
        check(&format!("#[Native] function f({php}): void {{}}"), &format!("fn f(cx, {rust}) -> Result<()>;"));
    }
}

#[test]
fn results() {
    for (php, rust) in [
        ("never", "()"),
        ("true", "()"),
        ("string", "Str"),
        ("?int", "Option<i64>"),
        ("array|false", "Option<Array>"),
        ("Closure", "Object"),
        ("string|false|null", "Value"),
        ("iterable", "Value"),
    ] {
        check(&format!("#[Native] function f(): {php} {{}}"), &format!("fn f(cx) -> Result<{rust}>;"));
    }
}

#[test]
fn members() {
    for (php, rust) in [
        ("#[Native] function __construct() {}", "construct(cx, this: This<'_, S>) -> Result<()>"),
        ("#[Native] function toISOString(): static {}", "to_iso_string(cx, this: This<'_, S>) -> Result<Object>"),
        ("#[Native] static function f(): int {}", "f(cx, class: &::std::cell::RefCell<C>) -> Result<i64>"),
        ("public int $total { #[Native] get {} }", "get_total(cx, this: This<'_, S>) -> Result<i64>"),
        ("public int $total { #[Native] set {} }", "set_total(cx, this: This<'_, S>, value: i64) -> Result<()>"),
        (
            "#[Native] function get() {} #[Native] function __get() {}",
            "magic_get(cx, this: This<'_, S>) -> Result<Value>",
        ),
        ("const MAX_SIZE = UNKNOWN;", "a_max_size(cx) -> Result<Value>"),
    ] {
        check(&format!("#[Native(instance: 'S', class: 'C')] class A {{ {php} }}"), &format!("fn {rust};"));
    }
}

#[test]
fn mistakes_name_their_file_and_line() {
    for (php, message) in [
        ("function f( {}", "syntax error, unexpected token \"{\", expecting variable"),
        ("echo 1;", "only declarations may stand in this file"),
        ("#[Native] function f() { return 1; }", "f is native, so its body must be empty"),
        ("#[Native(instance: 'S')] function f() {}", "here #[Native] takes only `alias: '...'` and `c: '...'`"),
        ("#[Native(alias: 'g')] function f() {}", "f is an alias of g, which has no native body in this file"),
        (
            "#[Native(alias: 'ok')] function f($a) {}",
            "f is an alias of ok, whose parameters or result have other types",
        ),
        ("#[Native(alias: 'ok')] function ok() {}", "ok is declared twice"),
        ("#[Native] function _ok() {}", "ok and _ok are both `ok` in Rust"),
        (
            "#[Native] function f(#[Optional] $a = 1) {}",
            "an #[Optional] parameter can neither have a default nor be variadic",
        ),
    ] {
        check(&format!("#[Native] function ok() {{}}\n{php}"), &format!("area/file.php:3: {message}"));
    }
}

#[test]
fn each_declaration_keeps_its_namespace_and_imports() {
    let code = "// extension: demo\ndeclare(strict_types=1);\nnamespace A\\B;\nuse C\\{D as E, function f};\n\
                #[X] final class G {}\nnamespace H;\nconst I = 1,\nJ = (2);";
    let records = [
        "class\ta\\b\\g\tdemo\tarea/file.php\t6\n<?php declare(strict_types=1);\
         namespace A\\B; use C\\D as E; use function C\\f; #[X] final class G {}\0",
        "constant\th\\I\tdemo\tarea/file.php\t8\n<?php declare(strict_types=1);namespace H; const I = 1;\0",
        "constant\th\\J\tdemo\tarea/file.php\t9\n<?php declare(strict_types=1);namespace H; const J = (2);\0",
    ];
    let written = manifest(&file(code), &Package::default()).unwrap();
    assert_eq!(written.declarations, records.concat());
    assert!(written.manifest.starts_with("extension\tdemo\tdemo\tarea/file.php\t1\n\0names\tfunction"), "{written:?}");
}

#[test]
fn a_manifest_takes_each_name_once() {
    let error = manifest(&file("class A {}\ninterface a {}"), &Package::default()).unwrap_err();
    assert_eq!(error.to_string(), "area/file.php:3: a is declared twice");
}

#[test]
fn an_optimizer_is_named_for_a_function() {
    let package = |name| Package { optimizers: vec![SourceFile::new(name, "<?php")], ..Package::default() };
    let files = file("#[Native] function foo_bar(): int {}");
    let records = manifest(&files, &package("FooBarOptimizer.php")).unwrap().manifest;
    assert!(records.contains("optimizer\tfoo_bar\t\tFooBarOptimizer.php\t1\n<?php\0"), "{records}");
    let error = manifest(&files, &package("BarOptimizer.php")).unwrap_err().to_string();
    assert!(error.starts_with("BarOptimizer.php:1: an optimizer is named for a function"), "{error}");
}

#[test]
fn a_function_in_c_gets_a_prototype() {
    let header = |code| generate(&file(code), Backend::Loadable).map(|code| code.c_header);
    let declared = header("#[Native(c: 'g')] function f(string $a, #[Mutable] string $b, bool $c): void {}").unwrap();
    assert!(declared.ends_with("void g(const char *, size_t, char *, size_t, bool);\n"), "{declared}");
    let error = header("#[Native(c: 'g')] function f(array $a): int {}").unwrap_err().to_string();
    assert!(error.starts_with("area/file.php:2: f is written in C"), "{error}");
}
