//! Every name in the index leads to a sound unit that declares it, and to the Rust side of its natives.

use howdah_bytecode::{FunctionFlags, FunctionId};
use howdah_ext_api::linked::{Kind, cat};
use howdah_interp::{Builtin, Library};
use howdah_stdlib::StandardLibrary;

fn check(kind: Kind, name: &[u8]) {
    let Builtin { unit, natives, .. } = StandardLibrary.find(kind, name).unwrap();
    let check_function = |prefix: &[u8], id: FunctionId| {
        let function = &unit.functions[id.0 as usize];
        let key = cat!(prefix, function.name);
        let is_native = function.flags.contains(FunctionFlags::NATIVE);
        assert_eq!(natives.function(&key).is_some(), is_native, "{}", key.escape_ascii());
    };
    let declared = match kind {
        Kind::Function => {
            check_function(b"", unit.hoisted_functions[0]);
            &unit.functions[unit.hoisted_functions[0].0 as usize].name
        }
        Kind::Class => {
            let class = &unit.classes[unit.hoisted_classes[0].0 as usize];
            let hooks = class.properties.iter().flat_map(|property| [property.get_hook, property.set_hook]).flatten();
            class.methods.iter().copied().chain(hooks).for_each(|id| check_function(&cat!(class.name, "::"), id));
            &class.name
        }
        Kind::Constant => {
            let constant = &unit.constants[0];
            assert_eq!(natives.constant(&constant.name).is_some(), constant.value.is_none(), "{}", name.escape_ascii());
            &constant.name
        }
    };
    assert!(declared.eq_ignore_ascii_case(name), "{}", name.escape_ascii());
}

#[test]
fn every_name_is_backed() {
    for kind in [Kind::Function, Kind::Class, Kind::Constant] {
        let names = StandardLibrary.names(kind);
        assert!(!names.is_empty());
        names.into_iter().for_each(|name| check(kind, name));
    }
}

#[test]
fn each_kind_has_its_own_names() {
    assert!(StandardLibrary.contains(Kind::Class, b"exception"));
    assert!(!StandardLibrary.contains(Kind::Function, b"exception"));
    assert!(StandardLibrary.contains(Kind::Constant, b"PHP_EOL"));
    assert!(!StandardLibrary.contains(Kind::Constant, b"php_eol"));
}
