//! Calls from machine code, which have no frame until they need one.

use howdah_jit::{Jit, Mode, Options};

use crate::machine::{check_on, machine};

/// Runs a script in the interpreter and under each eager mode. Returns whether a direct call had its frames written.
#[track_caller]
fn check(code: &str, expected: &str) -> bool {
    check_on(&mut machine(), code, expected);
    check_compiled(Mode::Stress, code, expected);
    check_compiled(Mode::Eager, code, expected)
}

#[track_caller]
fn check_compiled(mode: Mode, code: &str, expected: &str) -> bool {
    let (mut vm, jit) = (machine(), Jit::new(Options { mode, stats: true, ..Options::default() }));
    let statistics = jit.statistics();
    vm.set_jit(Box::new(jit));
    check_on(&mut vm, code, expected);
    statistics.to_string().contains("direct call needed its frame")
}

/// A script that runs `body` for each `$i` below 200 in a function, and then shows `$r`.
fn repeat(body: &str) -> String {
    format!("function run() {{ $r = 0; $c = new Counter; for ($i = 0; $i < 200; $i++) {{ {body} }} show($r); }} run();")
}

#[test]
fn a_body_that_leaves_its_context_alone_gets_no_frame() {
    for (body, expected) in [
        (r"$r = Probe\join($i, $i, $i > 0, 's' . $i);", r#""199 199 true s199 None 9""#),
        (r"$r = Probe\join(-1, .5, false, '', $i % 2 ? [$i] : null, $i);", r#""-1 0.5 false Some(1) 199""#),
        (r"$r = Probe\relay([$i, 1.5, 'a' . $i, null, [$i]][$i % 5], false);", "[199]"),
        (
            r"Probe\relay(new class { function __destruct() { $GLOBALS['n'] = ($GLOBALS['n'] ?? 0) + 1; } }, false); $r += $GLOBALS['n'] - $i;",
            "200",
        ),
        ("$r = $c->add() + Counter::created();", "201"),
        (r"$r += Probe\count_calls()[0] - $i;", "200"),
        ("$r += fdiv($i, 2) + strlen(str_repeat('ab', $i));", "49750"),
    ] {
        assert!(!check(&repeat(body), expected), "{body}");
    }
}

#[test]
fn frames_are_written_when_a_body_needs_them() {
    let handler = "set_error_handler(function () { \
        foreach (array_slice(debug_backtrace(), 1) as $frame) show($frame['function'], $frame['args']); });";
    let inlined = r"function inner($text, $i) { return $text . Probe\relay($text . '!', $i == 190); }";
    let trace = r#""Probe\\relay" ["a190!",true] "inner" ["a190",190] "run" [] 1580"#;
    assert!(check(&format!("{handler} {inlined} {}", repeat("$r += strlen(inner('a' . $i, $i));")), trace));

    for (body, expected) in [
        (r"Probe\relay([$i], $i == 190); $r++;", r"Warning: Probe\relay(): as asked 200"),
        (
            "try { $r = $c->add([1, PHP_INT_MAX][(int) ($i == 190)]); } catch (Error $e) { echo $e->getMessage(), ' '; }",
            "The counter has overflowed 199",
        ),
        (
            "try { $r += 1 + (int) log(1, [2, -1][(int) ($i == 190)]); } catch (Error $e) { echo $e->getMessage(), ' '; }",
            "log(): Argument #2 ($base) must be greater than 0 199",
        ),
        (r"$r += @Probe\relay($i, $i > 100);", "19900"),
    ] {
        assert!(check(&repeat(body), expected), "{body}");
    }
}

#[test]
fn a_pure_call_on_constants_is_folded_unless_it_complains() {
    let counted = |body| format!(r"Probe\halvings(); {} show(Probe\halvings() < 100);", repeat(body));
    check_compiled(Mode::Eager, &counted(r"$r += Probe\halve(4);"), "400 true");
    check(&counted(r"$r += Probe\halve(2 * $i);"), "19900 false");
    let warnings = "set_error_handler(function () use (&$n) { $n++; });";
    check(&format!(r"{warnings} {} show($n);", repeat(r"$r += Probe\halve(3);")), "200 200");
}
