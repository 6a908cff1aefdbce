//! The part of a program's output on which Howdah means to agree with PHP.

use std::sync::LazyLock;

use regex::Regex;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Objects' ids, and the order of the operands of a commutative operator.
static UNPORTABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\)#[0-9]+|operand types: [!-~]+ [*&|^] [!-~]+"));
/// An error that an operator has thrown, or that PHP throws in its place, and its line.
static OPERATOR_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m)^(?:DivisionByZeroError|ArithmeticError|TypeError: (?:Unsupported operand|Cannot assign null to ref)|Error: Object of class).* at ([0-9]+)$",
    )
});
static COMPOUND_ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r" (?:[-+*/%.&|^]|\*\*|<<|>>)= "));

/// An output without what Howdah is known to print otherwise than PHP.
///
/// It ends where a compound assignment may have thrown, since PHP can then overwrite a typed property; or else at
/// shutdown, when objects are destroyed in the order of their ids.
pub(crate) fn portable(output: &str, source: &str) -> String {
    let assigns = |line: &str| {
        let code = line.parse::<usize>().ok().and_then(|line| source.lines().nth(line.checked_sub(1)?));
        code.is_some_and(|code| COMPOUND_ASSIGNMENT.is_match(code))
    };
    let failure = OPERATOR_ERROR.captures_iter(output).find(|error| assigns(&error[1]));
    let end = failure.map(|error| error.get_match().start()).or_else(|| output.rfind("shutdown\n"));
    let end = end.unwrap_or(output.len());
    UNPORTABLE.replace_all(&output[..end], "~").into()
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
