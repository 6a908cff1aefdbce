//! What a machine keeps from one request to the next, and what it must not.

use std::path::Path;
use std::sync::Barrier;
use std::{fs, thread};

use howdah_interp::{Capture, CompilingLoader, Script, Source, Vm};
use howdah_jit::{Jit, Mode, Options};
use howdah_stdlib::StandardLibrary;

fn machine() -> Vm {
    Vm::new(vec![Box::new(StandardLibrary)], Box::new(CompilingLoader))
}

/// Runs one request, and returns its exit status and output.
fn run(vm: &mut Vm, source: Source) -> (i32, String) {
    let capture = Capture::default();
    let status = vm.run(Script { output: Some(Box::new(capture.clone())), ..Script::new(source) });
    (status, String::from_utf8(capture.take()).unwrap())
}

#[track_caller]
fn check(vm: &mut Vm, code: &str, expected: &str) {
    assert_eq!(run(vm, Source::Code(code.into())), (0, expected.into()));
}

#[track_caller]
fn check_file(vm: &mut Vm, path: &Path, expected: &str) {
    assert_eq!(run(vm, Source::File(path.into())), (0, expected.into()));
}

const LEAVES_TRACES: &str = r#"
    enum Suit { case Hearts; }
    class Counter { public static array $seen = []; const NOW = [Suit::Hearts]; }
    function calls(): int { static $count = 0; return ++$count; }
    echo json_encode([
        isset($global), defined('MARK'), calls(), count(Counter::$seen), spl_object_id(Counter::NOW[0]),
        ini_get('precision'), error_reporting(), get_error_handler(), spl_autoload_functions(), ob_get_level(),
        error_get_last(), isset($_SERVER['mark']),
    ]);
    $global = Counter::$seen[] = new stdClass;
    define('MARK', str_repeat('x', 100));
    $_SERVER['mark'] = @$undefined ?? 1;
    ini_set('precision', '3');
    error_reporting(0);
    set_error_handler(fn () => true);
    spl_autoload_register(fn () => null);
    ob_start();
"#;

#[test]
fn a_request_sees_nothing_of_the_one_before() {
    let mut vm = machine();
    for _ in 0..3 {
        check(&mut vm, LEAVES_TRACES, r#"[false,false,1,0,1,"14",30719,null,[],0,null,false]"#);
    }
    check(&mut vm, "echo json_encode([class_exists('Counter'), function_exists('calls')]);", "[false,false]");
}

#[test]
fn a_request_reuses_the_classes_that_an_earlier_one_linked() {
    let mut vm = machine();
    let code = "class Base {} class Derived extends Base {} echo get_parent_class(new Derived);";
    check(&mut vm, code, "Base");
    let linked = vm.linked_class_count();
    check(&mut vm, code, "Base");
    assert!(linked >= 2);
    assert_eq!(vm.linked_class_count(), linked);
}

#[test]
fn a_request_reuses_classes_and_machine_code_but_no_state() {
    let jit = Jit::new(Options { mode: Mode::Eager, ..Options::default() });
    let (mut vm, statistics) = (machine(), jit.statistics());
    vm.set_jit(Box::new(jit));
    let code =
        "class Tally { static $calls = 0; public $sum = 0; function add($n) { self::$calls++; $this->sum += $n; } }
        function fill(Tally $tally) { for ($i = 0; $i < 1000; $i++) $tally->add($i); return $tally->sum; }
        $tally ??= new Tally;
        echo fill($tally), ' ', Tally::$calls;";
    check(&mut vm, code, "499500 1000");
    let linked = vm.linked_class_count();
    assert!(statistics.compiled() > 0 && statistics.loaded() == 0);
    check(&mut vm, code, "499500 1000");
    assert!(statistics.loaded() > 0);
    assert_eq!(vm.linked_class_count(), linked);

    // What runs once in a request takes a few of them to become hot. After that, nothing is compiled again.
    (0..5).for_each(|_| check(&mut vm, code, "499500 1000"));
    let compiled = statistics.compiled();
    check(&mut vm, code, "499500 1000");
    assert_eq!(statistics.compiled(), compiled);
}

#[test]
fn machine_code_follows_what_each_request_binds_a_name_to() {
    let folder = tempfile::tempdir().unwrap();
    let sum = folder.path().join("sum.php");
    fs::write(&sum, "<?php for ($i = $sum = 0; $i < 1000; $i++) $sum += step() + new Step()->size + STEP; echo $sum;")
        .unwrap();
    let mut vm = machine();
    vm.set_jit(Box::new(Jit::new(Options { mode: Mode::Eager, ..Options::default() })));
    for (step, before) in [(1, ""), (2, "public $other = 9;"), (1, "")] {
        let code = format!(
            "function step() {{ return {step}; }} class Step {{ {before} public $size = {step}; }} const STEP = {step};
            require {sum:?};"
        );
        check(&mut vm, &code, &(3000 * step).to_string());
    }
}

#[test]
fn a_type_follows_what_each_request_makes_an_alias_of() {
    let folder = tempfile::tempdir().unwrap();
    let typed = folder.path().join("typed.php");
    let source = "<?php class Given {} class Other {} class_alias($original, 'Wanted');
        function take(Wanted $object) { return 'taken'; }
        try { echo take(new Given); } catch (TypeError) { echo 'refused'; }";
    fs::write(&typed, source).unwrap();
    let mut vm = machine();
    for (original, expected) in [("Given", "taken"), ("Other", "refused")] {
        check(&mut vm, &format!("$original = '{original}'; require {typed:?};"), expected);
    }
}

#[test]
fn a_class_is_linked_again_when_its_parent_differs() {
    let folder = tempfile::tempdir().unwrap();
    let child = folder.path().join("child.php");
    fs::write(&child, "<?php class Child extends Base { function name() { return $this->name; } }").unwrap();
    let mut vm = machine();
    for (members, expected) in [("public $name = 'one';", "one"), ("public $first, $name = 'two';", "two")] {
        check(&mut vm, &format!("class Base {{ {members} }} require {child:?}; echo new Child()->name();"), expected);
    }
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script.php");
    let mut vm = machine();
    for digit in ["1", "2", "1"] {
        fs::write(&script, format!("<?php echo {digit};")).unwrap();
        fs::File::open(&script).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        check_file(&mut vm, &script, digit);
    }
}

#[test]
fn a_machine_recovers_from_however_a_request_ends() {
    let mut vm = machine();
    vm.configure("memory_limit", b"4M");
    for (code, status) in [
        ("function f() { exit(3); } array_map('f', [1]);", 3),
        ("function g() { yield throw new Exception; } foreach (g() as $v);", 255),
        ("function f() { f(); } f();", 255),
        ("ob_start(); for ($a = []; ; $a[] = new stdClass);", 255),
        ("class A implements Countable {}", 255),
        ("(", 255),
    ] {
        assert_eq!(run(&mut vm, Source::Code(code.into())).0, status, "{code}");
        check(&mut vm, "echo spl_object_id(new stdClass), count(debug_backtrace());", "10");
    }
}

#[test]
fn two_threads_each_own_a_machine() {
    let start = Barrier::new(2);
    let serve = |step: u32| {
        let code = format!(
            "class Total {{ static $sum = 0; const STEP = {step}; }}
            for ($i = 0; $i < 20000; $i++) {{ $row = ['step' => Total::STEP]; Total::$sum += $row['step']; }}
            echo Total::$sum;"
        );
        let mut vm = machine();
        start.wait();
        (0..3).for_each(|_| check(&mut vm, &code, &(20000 * step).to_string()));
    };
    thread::scope(|scope| {
        scope.spawn(|| serve(1));
        scope.spawn(|| serve(2));
    });
}
