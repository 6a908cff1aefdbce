//! Call optimizers that are written in PHP.

use crate::Home;
use crate::extensions::loading;

/// What `howdah FLAGS… a.php` prints with the sample and the probe loaded.
fn output(home: &Home, flags: &[&str]) -> String {
    let (pi, probe) = (loading("pi"), loading("probe"));
    let quiet = ["-dlog_errors=0", "-dfatal_error_backtraces=0", "a.php"];
    let (output, errors, _) = home.run(&mut home.command(crate::HOWDAH, &[flags, &[&pi, &probe], &quiet].concat()), "");
    (output + &errors).trim().into()
}

#[track_caller]
fn check(flags: &[&str], code: &str, expected: &str) {
    assert_eq!(output(&Home::with(&[("a.php", &format!("<?php\n{code}"))]), flags), expected, "{code}");
}

#[test]
fn lint_shows_an_optimizers_errors() {
    let destination = "Calculated PI values only can be stored in double variables";
    for (code, message) in [
        ("calculate_pi();", "'calculate_pi' requires one parameter"),
        (r"namespace App; echo strlen(\calculate_pi(1, 2));", "'calculate_pi' requires one parameter"),
        ("function f(): int { return calculate_pi(1); }", destination),
        ("class A { function f() { $this->p = calculate_pi(1); } public ?string $p; }", destination),
        ("class A { function __construct(public int $p) { $this->p = calculate_pi(1); } }", destination),
        ("class A { static array $p; static function f() { self::$p = calculate_pi(1); } }", destination),
    ] {
        check(&["-l"], code, &format!("Fatal error: {message} in a.php on line 2\nErrors parsing a.php"));
    }
    let sound =
        "function f(): int|float { return calculate_pi(1); } function g(): int { return (int) calculate_pi(1); }";
    check(&["-l"], sound, "No syntax errors detected in a.php");
}

#[test]
fn the_dump_shows_the_direct_call() {
    let dump = output(&Home::with(&[("a.php", "<?php echo calculate_pi($argc);")]), &["repo", "dump"]);
    assert!(dump.contains("\"my_calculate_pi\"") && !dump.contains("\"calculate_pi\""), "{dump}");
}

#[test]
fn a_cached_unit_belongs_to_its_optimizers() {
    let home =
        Home::with(&[("a.php", "<?php try { echo calculate_pi(1); } catch (Error $e) { echo $e->getMessage(); }")]);
    for _ in 0..2 {
        assert_eq!(output(&home, &[]), "4");
        assert_eq!(home.output(&["a.php"]), "Call to undefined function calculate_pi()");
    }
}

#[test]
fn a_namespace_may_have_its_own_function() {
    let code = "namespace App;
        function both() {
            for ($i = 0, $sum = 0; $i < 50; $i++) $sum += calculate_pi(1);
            try { echo $sum, ' ', calculate_pi(), ' '; } catch (\\CompileError $e) { echo $e->getMessage(), ' '; }
        }
        both();
        if (true) { function calculate_pi() { return 3; } }
        both();";
    for mode in ["-dJit.Mode=off", "-dJit.Mode=eager"] {
        check(&[mode], code, "200 'calculate_pi' requires one parameter 150 3");
    }
    check(&[], "echo calculate_pi(terms: 1), calculate_pi(...[1]), array_map(calculate_pi(...), [1])[0];", "444");
}

#[test]
fn an_optimizer_sees_what_the_compiler_knows() {
    for (code, expected) in [
        (r"echo Probe\steer('decline');", "not optimized"),
        (r"function in_script() {} var_dump(Probe\steer('spy'));", "bool(false)"),
        (
            r#"function f($x): ?array { return Probe\steer('describe', -2 * 3, 1.5, ['\'' => "\0"], $x, (int) $x, "a$x"); }
               echo json_encode(f(1));"#,
            r#"[-6,1.5,{"'":"\u0000"},"()","(int)","(string)","?array"]"#,
        ),
        (r"echo Probe\steer('second', print 'a', print('b') . 'c', print 'd');", "abcd1"),
    ] {
        check(&[], code, expected);
    }
}

#[test]
fn a_faulty_optimizer_is_a_compile_error() {
    for (order, fault) in [
        ("result", r"calls Probe\halve(), which returns int, not float"),
        ("arity", r"calls Probe\halve(), which does not take 0 arguments"),
        ("constant", r"calls Probe\halve(), whose parameter $even does not take that constant"),
        ("foreign", "calls strlen(), which its extension does not declare"),
        ("throw", "failed: on purpose"),
        ("exit", "gave no answer: bye"),
    ] {
        let expected = format!("Fatal error: The optimizer ProbeSteerOptimizer.php {fault} in ~/a.php on line 2");
        check(&[], &format!(r"Probe\steer('{order}', 1);"), &expected);
    }
    let disorder =
        "Fatal error: An optimizer must pass a call's arguments in order, and each at most once in ~/a.php on line 2";
    check(&[], r"Probe\steer('reverse', 1, 2);", disorder);
}
