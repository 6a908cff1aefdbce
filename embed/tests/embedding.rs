use howdah_embed::{Data, Error, Runtime};

fn runtime() -> Runtime {
    let builder = Runtime::builder().memory_limit(8 << 20).time_limit(1);
    let builder = builder.function("function same(mixed $value = 7): mixed", |arguments| Ok(arguments[0].clone()));
    builder.function("function refuse(string $why): never", |why| Err(why[0].as_str().unwrap().into())).build().unwrap()
}

fn exception(class: &str, message: &str) -> Result<Data, Error> {
    Err(Error::Exception { class: class.into(), message: message.into() })
}

#[test]
fn code_gives_values_or_errors() {
    let mut php = runtime();
    let map = Data::Map(vec![(b"5".into(), 1.5.into()), (b"k".into(), vec![Data::Null, true.into()].into())]);
    for (code, expected) in [
        ("return same([5 => 1.5, 'k' => [null, true]]);", Ok(map)),
        ("return same() + array_key_first(same([5 => 0]));", Ok(12.into())),
        ("return new class { public $a = 1; private $b = 2; };", Ok(Data::Map(vec![(b"a".into(), 1.into())]))),
        ("refuse(12);", exception("Exception", "12")),
        ("refuse([]);", exception("TypeError", "refuse(): Argument #1 ($why) must be of type string, array given")),
        ("return STDIN;", exception("TypeError", "Cannot pass a resource to Rust")),
        ("$a = [&$a]; return $a;", exception("ValueError", "Cannot pass a value nested more than 512 deep to Rust")),
        ("return 1 +;", exception("ParseError", "syntax error, unexpected token \";\"")),
        ("exit(3);", Err(Error::Exit)),
        ("for (;;);", Err(Error::Fatal("Maximum execution time of 1 second exceeded".into()))),
    ] {
        assert_eq!(php.request(|request| request.eval(code)).result, expected, "{code}");
    }
    let greedy = php.request(|request| request.eval("for ($a = []; ; $a = [$a, str_repeat('x', 999)]);"));
    assert!(
        matches!(greedy.result, Err(Error::Fatal(message)) if message.starts_with("Allowed memory size of 8388608"))
    );
}

#[test]
fn a_request_keeps_its_state_until_it_ends() {
    let mut php = runtime();
    let outcome = php.request(|request| {
        request.eval(
            "$n = 1; function add($by) { return $GLOBALS['n'] += $by; } register_shutdown_function('printf', 'end');",
        )?;
        assert!(request.call("add", &[]).is_err());
        assert_eq!(request.call("add", &[2.into()]), Ok(3.into()));
        assert_eq!(request.eval("echo $n; exit;"), Err(Error::Exit));
        request.eval("echo 'never';")
    });
    assert_eq!((outcome.result, outcome.output), (Err(Error::Exit), b"3end".to_vec()));
    let later = php.request(|request| request.eval("return function_exists('add') || isset($n);"));
    assert_eq!(later.result, Ok(false.into()));
}

#[test]
fn a_wrong_declaration_is_refused() {
    for (declaration, expected) in [
        ("function strlen($a)", "strlen() exists already"),
        ("function f(&$a)", "a Rust function cannot take a reference"),
        ("class A", "it must declare one function"),
    ] {
        let Err(Error::Declaration { problem, .. }) =
            Runtime::builder().function(declaration, |_| Ok(Data::Null)).build()
        else {
            panic!("{declaration} was taken");
        };
        assert_eq!(problem, expected);
    }
}
