--TEST--
Iterators that wrap other iterators
--FILE--
<?php
function show(Traversable $items) {
    foreach ($items as $key => $value) echo json_encode($key), '=', json_encode($value), ' ';
    echo "\n";
}
$letters = fn() => new ArrayIterator(['a', 'b', 'c', 'd']);
$tree = fn() => new RecursiveArrayIterator([1, [2, [3], []], 'k' => 4]);
show(new LimitIterator(new InfiniteIterator($letters()), 3, 4));
show(new CallbackFilterIterator($letters(), fn($value, $key) => $key % 2));
show(new RegexIterator($letters(), '/[bc]/', RegexIterator::GET_MATCH));
$chain = new AppendIterator();
foreach ([$letters(), new EmptyIterator(), (fn() => yield 'z')()] as $part) $chain->append($part);
show($chain);
foreach ([0, 1, 2] as $mode) show(new RecursiveIteratorIterator($tree(), $mode));
show(new RecursiveIteratorIterator(new ParentIterator($tree()), 1));
show(new RecursiveTreeIterator($tree()));
$pairs = new MultipleIterator(MultipleIterator::MIT_KEYS_ASSOC);
$pairs->attachIterator($letters(), 'letter');
$pairs->attachIterator(new ArrayIterator([1, 2]), 'number');
show($pairs);
foreach ($ahead = new CachingIterator($letters()) as $letter) echo $ahead, $ahead->hasNext() ? ', ' : "\n";
echo iterator_count($tree()), ' ', new IteratorIterator($letters())->count(), "\n";
--EXPECT--
3="d" 0="a" 1="b" 2="c" 
1="b" 3="d" 
1=["b"] 2=["c"] 
0="a" 1="b" 2="c" 3="d" 0="z" 
0=1 0=2 0=3 "k"=4 
0=1 1=[2,[3],[]] 0=2 1=[3] 0=3 2=[] "k"=4 
0=1 0=2 0=3 1=[3] 2=[] 1=[2,[3],[]] "k"=4 
1=[2,[3],[]] 1=[3] 2=[] 
0="|-1" 1="|-Array" 0="| |-2" 1="| |-Array" 0="| | \\-3" 2="| \\-Array" "k"="\\-4" 
{"letter":0,"number":0}={"letter":"a","number":1} {"letter":1,"number":1}={"letter":"b","number":2} {"letter":2,"number":null}={"letter":"c","number":null} {"letter":3,"number":null}={"letter":"d","number":null} 
a, b, c, d
3 4
