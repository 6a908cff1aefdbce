--TEST--
Converting a query and the output
--INI--
input_encoding=ISO-8859-1
output_encoding=UTF-7
--FILE--
<?php
ob_start('mb_output_handler');
mb_parse_str('caf%E9[]=cr%E8me+br%FBl%E9e&n=1', $result);
echo json_encode($result, JSON_UNESCAPED_UNICODE), ' ', mb_http_input(), ' ', mb_http_output(), "\n";
--EXPECT--
+AHsAIg-caf+AOkAIg:+AFsAIg-cr+AOg-me br+APs-l+AOk-e+ACIAXQ,+ACI-n+ACI:+ACI-1+ACIAfQ ISO-8859-1 UTF-7
