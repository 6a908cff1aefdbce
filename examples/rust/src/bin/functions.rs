//! Uses the parser alone, to list the functions that a file declares at its top level.

use std::error::Error;

use howdah_syntax::ast::StmtKind;
use howdah_syntax::{Arena, Options, parse};

fn main() -> Result<(), Box<dyn Error>> {
    let (source, arena) = (std::fs::read(std::env::args_os().nth(1).ok_or("usage: functions FILE")?)?, Arena::new());
    let program = parse(&arena, &source, Options::default()).map_err(|error| error.to_string())?;
    for statement in program.statements {
        if let StmtKind::Function(function) = statement.kind {
            println!("{}", function.name.escape_ascii());
        }
    }
    Ok(())
}
