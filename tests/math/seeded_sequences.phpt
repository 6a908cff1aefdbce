--TEST--
Seeded generators give PHP's sequences
--FILE--
<?php
mt_srand(42);
$values = range(1, 8);
shuffle($values);
echo json_encode([mt_rand(), mt_rand(1, 6), rand(9, 2), mt_rand(0, 1 << 40), mt_rand(PHP_INT_MIN, PHP_INT_MAX), $values]), "\n";
echo json_encode([str_shuffle('abcdef'), array_rand($values), array_rand($values, 2), array_rand($values, 7)]), "\n";
for ($i = $sum = 0; $i < 2000; $i++) $sum += mt_rand(0, 3000000000);
echo $sum, "\n";
foreach ([new Random\Engine\Mt19937(7), new Random\Engine\PcgOneseq128XslRr64(7), new Random\Engine\Xoshiro256StarStar(7)] as $engine) {
    if ($engine instanceof Random\Engine\PcgOneseq128XslRr64) $engine->jump(1000);
    if ($engine instanceof Random\Engine\Xoshiro256StarStar) { $engine->jump(); $engine->jumpLong(); }
    $random = unserialize(serialize(new Random\Randomizer($engine)));
    echo md5(serialize($random)), json_encode([
        $random->nextInt(), $random->nextFloat(), $random->getInt(-5, 5), bin2hex($random->getBytes(5)), $random->getBytesFromString('abcde', 9),
        $random->shuffleArray([1, 2, 3]), $random->pickArrayKeys($values, 3),
    ]), "\n";
    foreach (Random\IntervalBoundary::cases() as $boundary) echo $random->getFloat(0.1, 3, $boundary), ' ', $random->getFloat(-1e308, 1e300, $boundary), ' ';
    echo "\n";
}
--EXPECT--
[1281725962,5,3,919791315422,-751725336472940214,[2,1,4,8,6,5,3,7]]
["aebfcd",2,[4,5],[0,2,3,4,5,6,7]]
3027034973896
4b51dff12e5af6e6389df7d51d9e6f43[163870807,0.779918795737284,4,"43963b70d3","dbbeecbeb",[1,3,2],[0,1,6]]
2.1478255856093 -5.9485060034695E+307 0.94791616866305 -8.9366141915608E+307 2.7302377112598 -2.4377553771058E+307 0.21124062665851 -1.7179312673661E+307 
5a17c596f75dd9106269adabd429c802[6849608346190256064,0.8632690258876771,-1,"32a353fc9c","dacdaadbe",[1,3,2],[1,3,7]]
2.2146856756408 -2.7564457278989E+307 0.62494360175962 -9.4941326806588E+307 1.4724264415167 -8.205289616946E+307 1.6602472988006 -5.5838954394434E+307 
f5c5b6bd5570e62aa96a88b5d3438d67[5670803801300511805,0.33855469979093367,0,"17510ece90","abdbebbac",[1,3,2],[0,2,3]]
1.6508032184722 -4.9779003932227E+307 1.9182839006539 -8.5588042986885E+307 2.0279299121791 -2.7029419979946E+307 0.94163535355886 -9.4659210976062E+307
