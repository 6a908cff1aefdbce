//! Functions, classes, constants and hooks. The cases of one test are requests on one machine.

use crate::machine::{check, check_on, machine};

#[test]
fn arguments_follow_the_declaration() {
    check(&[
        (r"echo Probe\describe('7');", "1: 7 1.0 None None []"),
        (r"echo Probe\describe(1, string: 2);", r#"3: 1 1.0 Some("2") None []"#),
        (
            r"echo Probe\describe(1, 2, null, 0, [], 'a', 1.5, null, 1);",
            "9: 1 2.0 None Some(false) [Array, Str, Float, Null, Int]",
        ),
        (
            r"attempt(fn() => Probe\describe([]));",
            r"TypeError: Probe\describe(): Argument #1 ($int) must be of type int, array given",
        ),
        (
            r"attempt(fn() => Probe\describe());",
            r"ArgumentCountError: Probe\describe() expects at least 1 argument, 0 given",
        ),
        (r"show(Probe\position('abc', 'c'), Probe\position('abc', 'x'), Probe\locate('abc'));", "2 false 1"),
        (
            r"attempt(fn() => Probe\locate('a', ''));",
            r"ValueError: Probe\locate(): Argument #2 ($needle) must not be empty",
        ),
        (r"$n = 1; Probe\increment($n); Probe\increment($n, $old); show($n, $old);", "3 2"),
        (r"show(Probe\named(1, a: 2), Probe\named(1));", r#"{"a":2} null"#),
    ]);
}

#[test]
fn constants_and_enums() {
    check(&[(r"show(Probe\ANSWER, Probe\SUPPLIED, Probe\Suit::from('h')->shout());", r#"42 [42,null] "HEARTS""#)]);
}

#[test]
fn arrays_and_conversions() {
    check(&[
        (r"$x = 'r'; $a = ['a' => '5', 3 => &$x, 4 => 0]; unset($a[4]); show(Probe\flip($a));", r#"{"5":"a","r":3}"#),
        (
            r"foreach ([0, 31, 32, 33, 100] as $n) show(Probe\flip(Probe\squares($n)) === array_flip(Probe\squares($n)));",
            "true true true true true",
        ),
        (r"show(array_sum(Probe\squares(100)));", "328350"),
        (
            r"$a = ['k' => 1, 2]; show(Probe\rotate($a, 'k'), Probe\rotate($a, 9), $a);",
            r#"[2,1] {"k":1,"0":2} {"k":1,"0":2}"#,
        ),
        (
            r"attempt(fn() => Probe\flip([1.5]));",
            r"TypeError: Probe\flip(): Argument #1 ($array) must be of type key[], float given",
        ),
        (r"show(Probe\casts('1.5x'));", r#"[true,1,1.5,"1.5x",["1.5x"]]"#),
        (
            r"show(Probe\comparisons(1, '1'), Probe\comparisons([1], [2]), Probe\comparisons('a', 'a'));",
            "[0,true,false] [-1,false,false] [0,true,true]",
        ),
        (
            r"ini_set('memory_limit', '4M'); Probe\squares(1 << 20);",
            "Fatal error: Allowed memory size of 4194304 bytes exhausted (tried to allocate 16777248 bytes)",
        ),
    ]);
}

#[test]
fn calls_into_php() {
    check(&[
        (r"show(Probe\map(fn($value, $key) => $key . $value, ['a' => 1, 'b' => 2]));", r#"["a1","b2"]"#),
        (r"function ones() { for (;;) yield 1; } show(Probe\map(max(...), ones(), 4));", "[1,1,2,3]"),
        (
            r"show(Probe\apply('str_repeat', ['times' => 2, 'string' => 'ab']), Probe\apply(null, []));",
            r#""abab" null"#,
        ),
        (
            r"attempt(fn() => Probe\apply('nope', []));",
            r#"TypeError: Probe\apply(): Argument #1 ($callback) must be a valid callback or null, function "nope" not found or invalid function name"#,
        ),
        (r"var_dump(Probe\make_point('3'));", r#"object(Probe\Point)#1 (1) { ["x":"Probe\Point":private]=> int(3) }"#),
        (
            r"class Two { function count() { return 2; } } Probe\announce(new Two);",
            r"TWO #1 2 Warning: Probe\announce(): announced",
        ),
    ]);
}

#[test]
fn exceptions_cross_in_both_directions() {
    check(&[
        (
            r"$e = Probe\attempt(fn() => Probe\fail('no', 3)); show($e->getCode(), $e instanceof RuntimeException);",
            "3 true",
        ),
        (r"attempt(fn() => Probe\attempt(fn() => throw new LogicException('mine')));", "LogicException: mine"),
        (r"attempt(fn() => Probe\map(fn() => throw new Error('in a loop'), [1]));", "Error: in a loop"),
        (r"Probe\attempt(fn() => exit('gone')); echo 'still here';", "gone"),
        (r"attempt(fn() => Probe\abort('Enough')); echo 'still here';", "Fatal error: Enough"),
    ]);
}

#[test]
fn a_panic_becomes_an_error() {
    check(&[
        (r"attempt(fn() => Probe\panic(1)); echo 'alive';", r"Error: Probe\panic() panicked: on purpose alive"),
        (r"attempt(fn() => Probe\panic([1]));", r"Error: Probe\panic() panicked: at a Int"),
    ]);
}

#[test]
fn native_classes() {
    check(&[
        ("$c = new Counter(1); $c->total += 2; show($c->add(), $c->addTwice(10), $c->total);", "4 24 24"),
        ("$c = new Countdown(5); show($c->addTwice(2), $c->add(9), $c instanceof Counter);", "1 0 true"),
        ("new Counter; new Countdown; show(Counter::created(), Countdown::created());", "2 2"),
        ("show(Counter::created());", "0"),
        (
            "class Big extends Counter { function add(int $step = 1): int { return parent::add($step * 100); } } show(new Big()->addTwice(1));",
            "200",
        ),
        (
            "$a = new Counter(1); $b = clone $a; $b->add(); show($a->total, $b->total, $a <=> $b, $a == new Counter(1));",
            "1 2 -1 true",
        ),
        ("attempt(fn() => new Counter(PHP_INT_MAX)->add());", "ArithmeticError: The counter has overflowed"),
        (
            r"attempt(fn() => clone new Probe\Cell);",
            r"Error: Trying to clone an uncloneable object of class Probe\Cell",
        ),
        (
            r"$c = new Probe\Cell; show($c->takeFrom(new Counter), $c->takeFrom(new Probe\Cell()->put(5)), $c);",
            r#"false true {"value":5}"#,
        ),
    ]);
}

#[test]
fn the_collector_sees_what_a_state_holds() {
    let class = "class D { public $cell; function __destruct() { echo 'freed '; } }";
    check(&[
        (&format!(r"{class} new Probe\Cell()->put(new D); echo 'end';"), "freed end"),
        (
            &format!(
                r"{class} $d = new D; $d->cell = new Probe\Cell()->put($d); $d = null; echo 'kept '; gc_collect_cycles(); echo 'end';"
            ),
            "kept freed end",
        ),
    ]);
}

#[test]
fn nothing_of_a_request_reaches_the_next() {
    check(&[
        (r"show(Probe\count_calls(), Probe\count_calls());", "[1,1] [2,2]"),
        (r"show(Probe\count_calls());", "[1,3]"),
        (
            r"Probe\hoard([str_repeat('a', 2)], fn() => 1); show(Probe\hoarded_array(), Probe\call_hoarded());",
            r#"["aa"] 1"#,
        ),
        (
            r"show(Probe\hoarded_array()); attempt(Probe\call_hoarded(...));",
            r"[] Error: Probe\call_hoarded() used a value from an earlier request",
        ),
    ]);
}

#[test]
fn settings_and_hooks() {
    check(&[
        ("show(ini_get('probe.fixed'), ini_set('probe.fixed', '8'), ini_get('probe.greeting'));", r#""7" false """#),
        ("ini_set('probe.greeting', 'Bye');", "[Bye at the end]"),
        ("show(extension_loaded('probe'), extension_loaded('example3'), count(ini_get_all('probe')));", "true true 2"),
    ]);
    let mut vm = machine();
    vm.configure("probe.greeting", b"Hi");
    check_on(&mut vm, r"Probe\abort('No');", "[Hi at the start] Fatal error: No [Hi at the end]");
}

#[test]
fn a_native_class_defines_operators_and_casts() {
    check(&[
        (
            r"$a = new Probe\Amount(2); show((int) ($a + $a), (float) (3 * $a), (int) -$a, $a == 2, 2.5 > $a);",
            "4 6 -2 true true",
        ),
        (r"$a = new class(2) extends Probe\Amount {}; $a += 3; $a++; show((int) $a);", "6"),
        (r"attempt(fn() => new Probe\Amount(2) - 1);", r"TypeError: Unsupported operand types: Probe\Amount - int"),
        (
            "class Own { static function __operate() { return 1; } } attempt(fn() => new Own + 1);",
            "TypeError: Unsupported operand types: Own + int",
        ),
        (r"$m = new Probe\Mirror; show($m->name, $m[7], [...$m]);", r#""name" 7 ["only"]"#),
    ]);
}

#[test]
fn a_service_can_be_a_session_handler() {
    let start = "session_module_name('printing'); session_save_path('p');";
    let expected = r#"path|s:1:"p";n|i:1;"#;
    check(&[
        (&format!("{start} session_start(); $_SESSION['n'] = 1;"), expected),
        (
            &format!("{start} session_set_save_handler(new SessionHandler); session_start(); $_SESSION['n'] = 1;"),
            expected,
        ),
    ]);
}

#[test]
fn a_service_can_be_a_stream_wrapper() {
    check(&[
        ("show(in_array('echo', stream_get_wrappers()), fgets(fopen('echo://hi', 'r')));", r#"true "hi""#),
        ("show(stream_wrapper_unregister('echo'), @fopen('echo://hi', 'r'));", "true false"),
    ]);
}
