//! The part of a program's output on which Howdah means to agree with PHP.

use std::sync::LazyLock;

use regex::{Captures, Regex};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Objects' ids, the order of the operands of a commutative operator, and the two wordings for a key of a wrong type.
static UNPORTABLE: LazyLock<Regex> = LazyLock::new(|| {
    let wrong_key = r"Cannot access offset of type [!-~]+ on array|array_key_exists\(\): .* offset type";
    pattern(&format!(r"\)#[0-9]+|operand types: [!-~]+ [*&|^] [!-~]+|{wrong_key}"))
});
/// An error that an operator has thrown, or that PHP throws in its place, and its line.
static OPERATOR_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^(?:DivisionByZeroError|ArithmeticError|TypeError: (?:Unsupported operand|Cannot assign null to ref|Value of type)|Error: Object of class).* at ([0-9]+)$",
    )
});
/// Warnings in a row. In a chain of `.`, PHP can give those about conversions to strings in another order.
static WARNINGS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)(?:^2: .*\n){2,}"));
static BOMB: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\nFatal error: Uncaught )?LogicException: bomb"));
/// What PHP goes on with after it has thrown: a compound assignment, and `str_replace` with its count.
static GOES_ON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r" (?:[-+*/%.&|^]|\*\*|<<|>>)= |str_replace\((?:[$'\w]+, ){3}"));

/// An output without what Howdah is known to print otherwise than PHP.
///
/// It ends at the first of these:
/// - What [`GOES_ON`] matches may have thrown, since PHP can then still write to a variable or leak a reference. A
///   `finally` block could show that before the error is printed, so with one nothing is left.
/// - A destructor throws in a program with fibers, since PHP loses the `catch` if a suspended one dies next.
/// - Shutdown, when objects are destroyed in the order of their ids.
pub(crate) fn portable(output: &str, source: &str) -> String {
    let goes_on = |line: &str| {
        let code = line.parse::<usize>().ok().and_then(|line| source.lines().nth(line.checked_sub(1)?));
        code.is_some_and(|code| GOES_ON.is_match(code))
    };
    let failure = OPERATOR_ERROR.captures_iter(output).find(|error| goes_on(&error[1]));
    let bomb = BOMB.find(output).filter(|_| source.contains("new Fiber"));
    if failure.is_some() && source.contains("finally") {
        return String::new();
    }
    let ends =
        [failure.map(|error| error.get_match().start()), bomb.map(|bomb| bomb.start()), output.rfind("shutdown\n")];
    let end = ends.into_iter().flatten().min().unwrap_or(output.len());
    let in_order = WARNINGS.replace_all(&output[..end], |run: &Captures| {
        let (conversions, others): (String, String) =
            run[0].split_inclusive('\n').partition(|line| line.contains("to string"));
        conversions + &others
    });
    UNPORTABLE.replace_all(&in_order, "~").into()
}

/// Whether PHP's line is Howdah's with a `&`, in a program where PHP is known to have one more holder of a reference.
///
/// Its `array_walk` leaves each element a reference, which `yield from` then holds. It leaks what `&__get` has returned
/// if `++` or `--` throws.
pub(crate) fn marks_a_spare_holder(own: &str, theirs: &str, source: &str) -> bool {
    let has_cause = source.contains("array_walk") && source.contains("yield from") || source.contains("&__get");
    theirs.trim_start().strip_prefix('&') == Some(own.trim_start()) && has_cause
}

/// Whether `var_dump` has met an array again on this line. That depends on which equal arrays are one in memory.
pub(crate) fn marks_recursion(line: &str) -> bool {
    line.trim_start() == "*RECURSION*"
}

#[cfg(test)]
mod tests {
    use super::portable;

    #[test]
    fn ends_only_at_a_compound_assignment_that_throws() {
        let output =
            "a\nDivisionByZeroError: Division by zero at 1\nb\nDivisionByZeroError: Division by zero at 2\nc\n";
        assert_eq!(portable(output, "$x = 1 / 0;\n$o->x /= 0;"), "a\nDivisionByZeroError: Division by zero at 1\nb\n");
    }
}
