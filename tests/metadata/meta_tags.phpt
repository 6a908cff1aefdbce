--TEST--
get_meta_tags reads up to the end of the head
--FILE--
<?php
$page = '<meta name="Geo.Place name" content="here"><META CONTENT=\'a b\' NAME=order><meta name="bare">'
    . '<meta name="cut" content="<b>"><p name="no" content="tag"></head><meta name="late" content="x">';
print_r(get_meta_tags('data:;base64,' . base64_encode($page)));
--EXPECTF--
Array
(
    [geo_place_name] => here
    [order] => a b
    [bare] => 
    [cut] => 
)
