--TEST--
A rule-based NumberFormatter parses no currency
--EXTENSIONS--
intl
--FILE--
<?php
foreach ([NumberFormatter::SPELLOUT, NumberFormatter::ORDINAL, NumberFormatter::DURATION] as $style) {
    $formatter = new NumberFormatter('en_US', $style);
    echo json_encode([$formatter->parseCurrency($formatter->format(1), $currency), $currency, $formatter->getErrorCode()]), "\n";
}
$formatter = new NumberFormatter('en_US', NumberFormatter::CURRENCY);
echo json_encode([$formatter->parseCurrency('$1.50', $currency), $currency]), "\n";
--EXPECT--
[false,null,9]
[false,null,9]
[false,null,9]
[1.5,"USD"]
