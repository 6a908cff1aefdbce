//! Embeds PHP, so that a shop's pricing rule can be a script.

use howdah_embed::{Data, Error, Runtime};

const RULE: &str = r#"function price(string $item, int $count): int {
    echo "pricing $count of $item";
    return (int) (list_price($item) * $count * ($count >= 10 ? 0.9 : 1));
}"#;

fn list_price(arguments: &[Data]) -> Result<Data, String> {
    match arguments[0].as_str() {
        Some("saddle") => Ok(Data::Int(12_000)),
        _ => Err("no such item".into()),
    }
}

fn main() -> Result<(), Error> {
    let builder = Runtime::builder().memory_limit(16 << 20).time_limit(1);
    let mut php = builder.function("function list_price(string $item): int", list_price).build()?;
    let outcome = php.request(|request| {
        request.eval(RULE)?;
        request.call("price", &["saddle".into(), 10.into()])
    });
    println!("{}: {:?}", String::from_utf8_lossy(&outcome.output), outcome.result?);
    Ok(())
}
