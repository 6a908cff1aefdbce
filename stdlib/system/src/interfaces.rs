//! The machine's network interfaces.

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::{reason, refuse};

use crate::c_library::{self, Binding};

howdah_ext_api::declarations!("interfaces");

fn has_flag(binding: &Binding, flag: i32) -> bool {
    binding.flags & flag.cast_unsigned() != 0
}

fn describe(binding: &Binding) -> Array {
    let mut facts = Array::new();
    facts.set("flags", i64::from(binding.flags));
    binding.family.inspect(|&family| facts.set("family", i64::from(family)));
    let destination = |flag| binding.destination.filter(|_| has_flag(binding, flag));
    let addresses = [
        ("address", binding.address),
        ("netmask", binding.netmask),
        ("broadcast", destination(libc::IFF_BROADCAST)),
        ("ptp", destination(libc::IFF_POINTOPOINT)),
    ];
    for (name, address) in addresses {
        address.inspect(|address| facts.set(name, address.to_string().as_str()));
    }
    facts
}

impl Functions for Natives {
    fn net_get_interfaces(cx: &mut Context) -> Result<Option<Array>> {
        let bindings = match c_library::bindings() {
            Ok(bindings) => bindings,
            Err(error) => return refuse(cx, cat!("getifaddrs() failed: ", reason(&error))),
        };
        let mut interfaces = Array::new();
        for first in &bindings {
            if !interfaces.contains_key(&first.interface) {
                let own = bindings.iter().filter(|binding| binding.interface == first.interface);
                let mut interface = Array::new();
                interface.set("unicast", Array::from_iter(own.map(describe)));
                interface.set("up", has_flag(first, libc::IFF_UP));
                interfaces.set(&first.interface, interface);
            }
        }
        Ok(Some(interfaces))
    }
}
