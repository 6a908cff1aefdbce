--TEST--
Arrays made from keys keep every element when a key needs converting, or comes twice
--FILE--
<?php
foreach ([['a', 'b', 1.5, 'c', 7, 'a'], ['a', true, 'b', null, '5', 5], range(3, 1), [...range('a', 'z'), ...range('A', 'Z'), 2.5, 'k', 'last']] as $keys) {
    $filled = array_fill_keys($keys, 0);
    $filled[] = 1;
    echo md5(serialize([$filled, array_combine($keys, array_keys($keys)), @array_flip($keys), array_merge($filled, $filled, @array_flip($keys))])), "\n";
}
--EXPECT--
297cb55a6fe95cee5bb0803edb7749d5
337c6772fdb9799e0259903b16c778af
b3bf1cf2143e3b9efaf533faa027c868
45cbce8b94e2236f6090b367fa61416e
