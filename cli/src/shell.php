<?php
// The interactive shell. Its state is in a class, so that the globals are the user's alone.

namespace Howdah;

final class Shell
{
    public static string $code = '';

    /** Reads lines until they are whole statements. Says whether there are any. */
    public static function read(): bool
    {
        self::$code = '';
        do {
            if (stream_isatty(STDIN)) {
                echo self::$code === '' ? 'php > ' : 'php … ';
            }
            $line = fgets(STDIN);
            if ($line === false || (self::$code === '' && in_array(trim($line), ['exit', 'quit'], true))) {
                return false;
            }
            self::$code .= $line;
        } while (!self::isComplete());
        return true;
    }

    private static function isComplete(): bool
    {
        $depth = 0;
        $last = ';';
        foreach (\PhpToken::tokenize('<?php ' . self::$code) as $token) {
            if (!$token->isIgnorable() && !$token->is(T_ENCAPSED_AND_WHITESPACE)) {
                $depth += $token->is(['(', '[', '{', '${', '#[', T_START_HEREDOC]) - $token->is([')', ']', '}', T_END_HEREDOC]);
            }
            $last = $token->isIgnorable() ? $last : $token->text;
        }
        return $depth <= 0 && in_array($last, [';', '}'], true);
    }
}

echo "Interactive shell\n\n";
while (Shell::read()) {
    try {
        eval(Shell::$code);
    } catch (\Throwable $uncaught) {
        echo $uncaught instanceof \ParseError ? "\nParse error: {$uncaught->getMessage()}\n" : "\nWarning: Uncaught $uncaught\n";
        unset($uncaught);
    }
}
